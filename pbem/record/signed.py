"""Signed documents: exact bytes, and a signature whose namespace is the document's kind."""

import hashlib
from typing import Annotated, Any, TypeVar

import msgspec

from pbem.engine.canonical import canonical
from pbem.envelope.keys import Keys, PublicKeys
from pbem.envelope.signatures import is_signed_by, sign
from pbem.errors import UPGRADE, Refusal, TooNew

FORMAT = 2
"""That of new games. Each game keeps the format of its terms, in every document."""

Digest = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Whole = Annotated[int, msgspec.Meta(ge=0, lt=2**53)]
GameName = Annotated[str, msgspec.Meta(pattern=r"\A[a-z][a-z0-9-]{0,49}\Z")]
T = TypeVar("T")


class Document(
    msgspec.Struct,
    frozen=True,
    kw_only=True,
    forbid_unknown_fields=True,
    tag=str.lower,
    tag_field="kind",
):
    format: int
    game: GameName

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class _Version(msgspec.Struct):
    format: int = 1


class Signed(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    signature: str

    @property
    def digest(self) -> str:
        return digest(self.text)

    def is_by(self, signer: PublicKeys, document: Document) -> bool:
        return is_signed_by(signer, _namespace(document), self.text.encode(), self.signature)


def signed(document: Document, keys: Keys) -> Signed:
    text = canonical(document)
    return Signed(text.decode(), sign(keys, _namespace(document), text))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def parse(text: str | bytes, expected: type[T] | Any) -> T:
    """Read JSON that came from outside. This checks its shape, and not who wrote it."""
    try:
        if msgspec.json.decode(text, type=_Version).format > FORMAT:
            raise TooNew("It was made by a newer pbem.", UPGRADE)
        value: T = msgspec.json.decode(text, type=expected)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        detail = ascii(str(error))[1:-1][:200]
        raise Refusal(
            f"Its contents are not what pbem writes ({detail}).", "Ask for it again."
        ) from None
    return value


def _namespace(document: Document) -> str:
    return f"pbem-{document.kind}"
