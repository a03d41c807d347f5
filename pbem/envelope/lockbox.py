"""A two-step game's inner envelope: contents under a one-time key that is sent later."""

import base64
import hashlib
import hmac
import zlib

from pbem.envelope import primitives
from pbem.envelope.parcel import padded

_PADDING = 2 * 2**10
_LARGEST_CONTENTS = 1_000_000
# Each key locks one box, so one nonce serves for all.
_NONCE = bytes(12)


def one_time_key(secret: bytes, salt: str) -> str:
    """Derived, so that any copy of a seat can release the key to any box that the seat locked."""
    return hmac.digest(secret, f"pbem key {salt}".encode(), "sha256").hex()


def key_hash(key: str) -> str:
    """Signed with the box, since a crafted ciphertext could otherwise open under two keys."""
    return hashlib.sha256(bytes.fromhex(key)).hexdigest()


def lock(contents: bytes, key: str) -> str:
    plain = padded(zlib.compress(contents), _PADDING)
    return base64.b64encode(primitives.library.lock(bytes.fromhex(key), _NONCE, plain)).decode()


def unlock(box: str, key: str) -> bytes | None:
    """The contents, or None if this is not a box that the key opens."""
    try:
        plain = primitives.library.unlock(bytes.fromhex(key), _NONCE, base64.b64decode(box))
        return None if plain is None else zlib.decompressobj().decompress(plain, _LARGEST_CONTENTS)
    except (ValueError, zlib.error):
        return None
