"""Ed25519 signatures in OpenSSH's SSHSIG framing, as `ssh-keygen -Y sign` writes them."""

import base64
import hashlib

from cryptography.exceptions import InvalidSignature

from pbem.envelope.armour import wrap
from pbem.envelope.keys import Keys, PublicKeys

_MAGIC = b"SSHSIG"
_VERSION = (1).to_bytes(4)
_HASH = b"sha512"
_SIGNATURE_SIZE = 64


def sign(keys: Keys, namespace: str, message: bytes) -> str:
    return _framed(keys.public, namespace, keys.signing.sign(_signed_data(namespace, message)))


def is_signed_by(signer: PublicKeys, namespace: str, message: bytes, signature: str) -> bool:
    """Trusts only `signer`, never the key that the signature carries."""
    try:
        raw = base64.b64decode("".join(signature.splitlines()[1:-1]))[-_SIGNATURE_SIZE:]
        signer.verifier().verify(raw, _signed_data(namespace, message))
    except (InvalidSignature, ValueError):
        return False
    return signature == _framed(signer, namespace, raw)


def _strings(*parts: bytes) -> bytes:
    return b"".join(len(part).to_bytes(4) + part for part in parts)


def _signed_data(namespace: str, message: bytes) -> bytes:
    return _MAGIC + _strings(namespace.encode(), b"", _HASH, hashlib.sha512(message).digest())


def _framed(signer: PublicKeys, namespace: str, raw: bytes) -> str:
    fields = _strings(signer.blob, namespace.encode(), b"", _HASH, _strings(b"ssh-ed25519", raw))
    return wrap("SSH SIGNATURE", _MAGIC + _VERSION + fields, width=70)
