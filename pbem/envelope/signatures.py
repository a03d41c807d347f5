"""Ed25519 signatures in OpenSSH's SSHSIG framing, as `ssh-keygen -Y sign` writes them."""

import hashlib

from pbem.envelope import primitives
from pbem.envelope.armour import wrap
from pbem.envelope.keys import Keys, PublicKeys
from pbem.envelope.openssh import KEY_KIND, LINE_WIDTH, strings, unwrap

_MAGIC = b"SSHSIG"
_VERSION = (1).to_bytes(4)
_HASH = b"sha512"
_SIGNATURE_SIZE = 64


def sign(keys: Keys, namespace: str, message: bytes) -> str:
    raw = primitives.library.sign(keys.seed, _signed_data(namespace, message))
    return _framed(keys.public, namespace, raw)


def is_signed_by(signer: PublicKeys, namespace: str, message: bytes, signature: str) -> bool:
    """Trusts only `signer`, never the key that the signature carries."""
    try:
        raw = unwrap(signature)[-_SIGNATURE_SIZE:]
    except ValueError:
        return False
    is_sound = primitives.library.verify(
        signer.verifying_key, _signed_data(namespace, message), raw
    )
    return is_sound and signature == _framed(signer, namespace, raw)


def _signed_data(namespace: str, message: bytes) -> bytes:
    return _MAGIC + strings(namespace.encode(), b"", _HASH, hashlib.sha512(message).digest())


def _framed(signer: PublicKeys, namespace: str, raw: bytes) -> str:
    fields = strings(signer.blob, namespace.encode(), b"", _HASH, strings(KEY_KIND, raw))
    return wrap("SSH SIGNATURE", _MAGIC + _VERSION + fields, LINE_WIDTH)
