"""All the cryptography that pbem asks of a library, and the one place that chooses the library.

Keys for age are spelt as age spells them. Every other key is 32 plain bytes.
"""

import sys
from typing import Protocol


class Primitives(Protocol):
    def public_key(self, seed: bytes) -> bytes:
        """Of the Ed25519 key that this seed makes."""

    def sign(self, seed: bytes, message: bytes) -> bytes: ...

    def verify(self, public_key: bytes, message: bytes, signature: bytes) -> bool: ...

    def lock(self, key: bytes, nonce: bytes, plain: bytes) -> bytes:
        """With ChaCha20-Poly1305."""

    def unlock(self, key: bytes, nonce: bytes, box: bytes) -> bytes | None: ...

    def new_identity(self) -> str: ...

    def recipient_of(self, identity: str) -> str | None:
        """None if it is no age identity."""

    def is_recipient(self, recipient: str) -> bool: ...

    def encrypt(self, plain: bytes, recipient: str) -> bytes: ...

    def decrypt(self, sealed: bytes, identity: str) -> bytes | None:
        """None if it is for someone else. Raises ValueError if it is damaged."""


library: Primitives
if sys.platform == "emscripten":
    from pbem.envelope.in_browser import in_this_worker

    library = in_this_worker()
else:
    from pbem.envelope import native

    library = native
