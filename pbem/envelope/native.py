"""The primitives from `cryptography` and pyrage. The first is slow to import, so it waits."""

import pyrage
from pyrage import x25519


def public_key(seed: bytes) -> bytes:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    return Ed25519PrivateKey.from_private_bytes(seed).public_key().public_bytes_raw()


def sign(seed: bytes, message: bytes) -> bytes:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    return Ed25519PrivateKey.from_private_bytes(seed).sign(message)


def verify(public_key: bytes, message: bytes, signature: bytes) -> bool:
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        Ed25519PublicKey.from_public_bytes(public_key).verify(signature, message)
    except (InvalidSignature, ValueError):
        return False
    return True


def lock(key: bytes, nonce: bytes, plain: bytes) -> bytes:
    from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

    return ChaCha20Poly1305(key).encrypt(nonce, plain, None)


def unlock(key: bytes, nonce: bytes, box: bytes) -> bytes | None:
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

    try:
        return ChaCha20Poly1305(key).decrypt(nonce, box, None)
    except (InvalidTag, ValueError):
        return None


def new_identity() -> str:
    return str(x25519.Identity.generate())


def recipient_of(identity: str) -> str | None:
    try:
        return str(x25519.Identity.from_str(identity).to_public())
    except pyrage.IdentityError:
        return None


def is_recipient(recipient: str) -> bool:
    try:
        x25519.Recipient.from_str(recipient)
    except pyrage.RecipientError:
        return False
    return True


def encrypt(plain: bytes, recipient: str) -> bytes:
    sealed: bytes = pyrage.encrypt(plain, [x25519.Recipient.from_str(recipient)])
    return sealed


def decrypt(sealed: bytes, identity: str) -> bytes | None:
    try:
        plain: bytes = pyrage.decrypt(sealed, [x25519.Identity.from_str(identity)])
    except (pyrage.DecryptError, OSError) as error:
        if "no matching keys" in str(error).lower():
            return None
        raise ValueError("damaged") from None
    return plain
