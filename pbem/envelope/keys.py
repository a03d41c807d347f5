"""A party's keys: one to sign with, one to be written to, and the secret behind its dice."""

import base64
import hashlib
import secrets
from dataclasses import dataclass, field
from typing import Self

import msgspec
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from pyrage import IdentityError, RecipientError, x25519

SIGNING_KEY_FILE = "signing_key"
AGE_KEY_FILE = "age_key.txt"
DICE_SECRET_FILE = "dice_secret.txt"
KEY_FILES = (SIGNING_KEY_FILE, AGE_KEY_FILE, DICE_SECRET_FILE)

# OpenSSH frames a key as two strings, each after its length: its kind, and its 32 bytes.
_BLOB_START = b"\0\0\0\x0bssh-ed25519\0\0\0\x20"


class PublicKeys(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    signing: str
    """As in an `authorized_keys` line: `ssh-ed25519 AAAA...`."""
    age: str

    def __post_init__(self) -> None:
        try:
            x25519.Recipient.from_str(self.age)
            usable = _openssh(self.verifier()) == self.signing
        except (RecipientError, ValueError):
            usable = False
        if not usable:
            raise ValueError("these are not an ssh-ed25519 key and an age recipient")

    def verifier(self) -> Ed25519PublicKey:
        return Ed25519PublicKey.from_public_bytes(self.blob.removeprefix(_BLOB_START))

    @property
    def blob(self) -> bytes:
        return base64.b64decode(self.signing.partition(" ")[2])

    @property
    def fingerprint(self) -> str:
        """As `ssh-keygen -l` prints it."""
        return "SHA256:" + base64.b64encode(hashlib.sha256(self.blob).digest()).decode().rstrip("=")


@dataclass(frozen=True)
class Keys:
    signing: Ed25519PrivateKey = field(repr=False)
    identity: x25519.Identity = field(repr=False)
    dice_secret: bytes = field(repr=False)

    @classmethod
    def generate(cls) -> Self:
        return cls(
            Ed25519PrivateKey.generate(), x25519.Identity.generate(), secrets.token_bytes(32)
        )

    @property
    def public(self) -> PublicKeys:
        return PublicKeys(_openssh(self.signing.public_key()), str(self.identity.to_public()))

    def as_files(self) -> dict[str, bytes]:
        """In the forms that stock `ssh-keygen` and `age` read."""
        from cryptography.hazmat.primitives import serialization

        signing = self.signing.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.OpenSSH,
            serialization.NoEncryption(),
        )
        return {
            SIGNING_KEY_FILE: signing,
            AGE_KEY_FILE: f"{self.identity}\n".encode(),
            DICE_SECRET_FILE: f"{self.dice_secret.hex()}\n".encode(),
        }

    @classmethod
    def from_files(cls, files: dict[str, bytes]) -> Self:
        """Raises ValueError if any is damaged."""
        # Slow to import, and not needed to check orders.
        from cryptography.hazmat.primitives.serialization import load_ssh_private_key

        try:
            signing = load_ssh_private_key(files[SIGNING_KEY_FILE], password=None)
            identity = x25519.Identity.from_str(files[AGE_KEY_FILE].decode().strip())
        except (IdentityError, TypeError, UnsupportedAlgorithm) as error:
            raise ValueError("unreadable key") from error
        if not isinstance(signing, Ed25519PrivateKey):
            raise ValueError("not an Ed25519 key")
        return cls(signing, identity, bytes.fromhex(files[DICE_SECRET_FILE].decode()))


def _openssh(key: Ed25519PublicKey) -> str:
    return f"ssh-ed25519 {base64.b64encode(_BLOB_START + key.public_bytes_raw()).decode()}"
