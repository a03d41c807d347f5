"""A party's keys: one to sign with, one to be written to, and the secret behind its dice."""

import base64
import hashlib
import hmac
import secrets
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import msgspec

from pbem.envelope import openssh, primitives
from pbem.envelope.openssh import KEY_SIZE

SIGNING_KEY_FILE = "signing_key"
AGE_KEY_FILE = "age_key.txt"
DICE_SECRET_FILE = "dice_secret.txt"
KEY_FILES = (SIGNING_KEY_FILE, AGE_KEY_FILE, DICE_SECRET_FILE)


class PublicKeys(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    signing: str
    """As in an `authorized_keys` line: `ssh-ed25519 AAAA...`."""
    age: str

    def __post_init__(self) -> None:
        try:
            key = self.verifying_key
        except ValueError:
            key = b""
        is_signing_key = len(key) == KEY_SIZE and openssh.public_line(key) == self.signing
        if not (is_signing_key and primitives.library.is_recipient(self.age)):
            raise ValueError("these are not an ssh-ed25519 key and an age recipient")

    @property
    def verifying_key(self) -> bytes:
        return self.blob[-KEY_SIZE:]

    @property
    def blob(self) -> bytes:
        return base64.b64decode(self.signing.partition(" ")[2])

    @property
    def fingerprint(self) -> str:
        """As `ssh-keygen -l` prints it."""
        return "SHA256:" + base64.b64encode(hashlib.sha256(self.blob).digest()).decode().rstrip("=")


@dataclass(frozen=True)
class Keys:
    seed: bytes = field(repr=False)
    """Of the Ed25519 key."""
    identity: str = field(repr=False)
    dice_secret: bytes = field(repr=False)

    @classmethod
    def generate(cls) -> Self:
        identity = primitives.library.new_identity()
        return cls(secrets.token_bytes(KEY_SIZE), identity, secrets.token_bytes(KEY_SIZE))

    @classmethod
    def derive(cls, secret: bytes, purpose: str) -> Self:
        """The same keys wherever the secret is known. No part of them tells of another."""
        import bech32

        seed, age, dice = (
            hmac.digest(secret, f"pbem {part} {purpose}".encode(), "sha256")
            for part in ("signing", "age", "dice")
        )
        identity = bech32.bech32_encode("age-secret-key-", bech32.convertbits(age, 8, 5) or [])
        return cls(seed, identity.upper(), dice)

    @cached_property
    def public(self) -> PublicKeys:
        signing = openssh.public_line(primitives.library.public_key(self.seed))
        return PublicKeys(signing, primitives.library.recipient_of(self.identity) or "")

    def as_files(self) -> dict[str, bytes]:
        """In the forms that stock `ssh-keygen` and `age` read."""
        return {
            SIGNING_KEY_FILE: openssh.private_file(self.seed, self.public.verifying_key).encode(),
            AGE_KEY_FILE: f"{self.identity}\n".encode(),
            DICE_SECRET_FILE: f"{self.dice_secret.hex()}\n".encode(),
        }

    @classmethod
    def from_files(cls, files: dict[str, bytes]) -> Self:
        """Raises ValueError if any is damaged."""
        seed, public_key = openssh.read_private_file(files[SIGNING_KEY_FILE].decode())
        identity = files[AGE_KEY_FILE].decode().strip()
        keys = cls(seed, identity, bytes.fromhex(files[DICE_SECRET_FILE].decode()))
        if len(seed) != KEY_SIZE or keys.public.verifying_key != public_key:
            raise ValueError("the halves of the signing key do not belong together")
        return keys
