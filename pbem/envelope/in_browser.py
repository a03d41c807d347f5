"""The primitives in a browser, where `primitives.js` has them from the noble libraries."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

Value = bytes | str | bool | None


class JavaScriptLibrary:
    """`call` takes the name of a function in `primitives.js`, and then its arguments."""

    def __init__(self, call: Callable[..., Any]) -> None:
        self._call = call

    def public_key(self, seed: bytes) -> bytes:
        return bytes(self._call("publicKey", seed))

    def sign(self, seed: bytes, message: bytes) -> bytes:
        return bytes(self._call("sign", seed, message))

    def verify(self, public_key: bytes, message: bytes, signature: bytes) -> bool:
        return self._call("verify", public_key, message, signature) is True

    def lock(self, key: bytes, nonce: bytes, plain: bytes) -> bytes:
        return bytes(self._call("lock", key, nonce, plain))

    def unlock(self, key: bytes, nonce: bytes, box: bytes) -> bytes | None:
        plain = self._call("unlock", key, nonce, box)
        return None if plain is None else bytes(plain)

    def new_identity(self) -> str:
        return str(self._call("newIdentity"))

    def recipient_of(self, identity: str) -> str | None:
        recipient: str | None = self._call("recipientOf", identity)
        return recipient

    def is_recipient(self, recipient: str) -> bool:
        return self._call("isRecipient", recipient) is True

    def encrypt(self, plain: bytes, recipient: str) -> bytes:
        return bytes(self._call("encrypt", plain, recipient))

    def decrypt(self, sealed: bytes, identity: str) -> bytes | None:
        plain = self._call("decrypt", sealed, identity)
        if plain is False:
            raise ValueError("damaged")
        return None if plain is None else bytes(plain)


def in_this_worker() -> JavaScriptLibrary:
    """The page's worker gives Python the script as a module, before it imports pbem."""
    script, ffi = import_module("pbem_primitives"), import_module("pyodide.ffi")

    def call(name: str, *values: Value) -> Value:
        result = getattr(script, name)(*map(ffi.to_js, values))
        answer: Value = result.to_bytes() if isinstance(result, ffi.JsProxy) else result
        return answer

    return JavaScriptLibrary(call)
