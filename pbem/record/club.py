"""What a seat and a club say to each other, and the links that lead to one (docs/formats.md)."""

import re
import secrets
import time
from typing import Annotated, ClassVar, Self, TypeVar
from urllib.parse import urlsplit

import msgspec

from pbem.engine.scenario import Slug
from pbem.envelope.keys import Keys, PublicKeys
from pbem.envelope.signatures import is_signed_by, sign
from pbem.errors import Refusal
from pbem.record.members import MemberSignature
from pbem.record.schedule import DAY
from pbem.record.signed import GameName, Signed

ROUTES = "/club/1/"
LARGEST_REQUEST = 4 * 2**20
MOST_LETTERS = 20
LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")

_LINK = re.compile(r"(https?://[\w.:\[\]-]+)/?#(join|member|me)=([\w.-]{1,2000}\w)", re.ASCII)
_INVITATION = re.compile(r"([a-z0-9-]+)\.([a-z0-9-]+)\.([0-9a-f]{32})")
_TOKEN = re.compile(r"[0-9a-f]{32}")
_SECRETS = re.compile(r"[0-9a-f]{64}(\.[0-9a-f]{64})*")
Short = Annotated[str, msgspec.Meta(max_length=254)]
T = TypeVar("T")


class Request(msgspec.Struct, frozen=True, kw_only=True):
    """It is sent signed by these keys, for its own route alone, and is good for a day."""

    route: ClassVar[str]
    keys: PublicKeys
    time: int = msgspec.field(default_factory=lambda: int(time.time()))

    def as_signed(self, keys: Keys) -> Signed:
        text = msgspec.json.encode(self)
        return Signed(text.decode(), sign(keys, f"pbem-club-{self.route}", text))

    def signed_by(self, keys: Keys) -> bytes:
        return msgspec.json.encode(self.as_signed(keys))

    @classmethod
    def read(cls, body: bytes, now: float) -> Self:
        request = cls.check(read_json(body, Signed))
        if abs(request.time - now) > DAY:
            raise Refusal("This device's clock is over a day from the club's.", "Set the clock.")
        return request

    @classmethod
    def check(cls, document: Signed) -> Self:
        """However old it is."""
        request, text = read_json(document.text, cls), document.text.encode()
        if not is_signed_by(request.keys, f"pbem-club-{cls.route}", text, document.signature):
            raise Refusal("The request is not signed by the key that it names.", "Send it again.")
        return request


class Act(Request, frozen=True, kw_only=True):
    """A request that changes something. The club acts on each text only once."""

    nonce: Short = msgspec.field(default_factory=lambda: secrets.token_hex(8))


class Visit(Request, frozen=True, kw_only=True):
    """A seat hands in its letters, and asks for those that it lacks."""

    route = "letters"
    game: GameName
    after: Short = ""
    """The bookmark that came with the last letters that it took."""
    letters: Annotated[dict[Short, str], msgspec.Meta(max_length=MOST_LETTERS)] = {}
    """By any names."""
    member: Short = ""
    """The signing key that may list this seat. It counts with the seat's answer."""
    member_signature: MemberSignature | None = None
    """With the answer. A side that is kept for a member needs it."""


class Post(msgspec.Struct, frozen=True):
    """The reply to a visit."""

    bookmark: str
    letters: list[str] = []
    has_more: bool = False
    taken: dict[str, str | None] = {}
    """Each letter that was handed in, with why it got no receipt if it did not."""
    closed: str | None = None
    """Why this seat will get nothing more, if it will not."""


class SeatsRequest(Request, frozen=True, kw_only=True):
    route = "seats"


class KeptSeat(msgspec.Struct, frozen=True):
    terms: Signed
    answer: Signed


class Seats(msgspec.Struct, frozen=True):
    seats: list[KeptSeat]
    address: str | None
    is_confirmed: bool
    name: str | None = None
    """If the key is a member's."""


class AddressRequest(Act, frozen=True, kw_only=True):
    route = "address"
    address: Short | None
    """None stops the mail."""


class InvitationRequest(msgspec.Struct, frozen=True):
    game: GameName
    side: Slug
    token: Short


class Offer(msgspec.Struct, frozen=True):
    invitation: str
    is_taken: bool


class Errand(msgspec.Struct, frozen=True):
    """One request, for whoever has a network to post."""

    url: str
    body: str

    @classmethod
    def to(cls, club: str, route: str, body: bytes) -> Self:
        return cls(f"{club}{ROUTES}{route}", body.decode())


class Link(msgspec.Struct, frozen=True):
    """To a side, into the club, or a player's own. Its secret follows the #, so is never sent."""

    club: str
    invitation: InvitationRequest | None = None
    secrets: tuple[bytes, ...] = ()
    admission: str | None = None
    """The token that lets a new member in."""

    def __str__(self) -> str:
        if self.admission:
            return f"{self.club}/#member={self.admission}"
        if asked := self.invitation:
            return f"{self.club}/#join={asked.game}.{asked.side}.{asked.token}"
        return f"{self.club}/#me={'.'.join(each.hex() for each in self.secrets)}"

    @classmethod
    def find(cls, text: str) -> Self | None:
        if (found := _LINK.search(text)) is None:
            return None
        club, kind, words = club_url(found[1]), found[2], found[3]
        if kind == "join" and (parts := _INVITATION.fullmatch(words)):
            return cls(club, InvitationRequest(*parts.groups()))
        if kind == "member" and _TOKEN.fullmatch(words):
            return cls(club, admission=words)
        if kind == "me" and _SECRETS.fullmatch(words):
            return cls(club, secrets=tuple(map(bytes.fromhex, words.split("."))))
        raise Refusal("This link is cut short or altered.", "Copy the whole of it again.")


def club_url(typed: str) -> str:
    """As a browser would spell its origin."""
    remedy = "Give its address as https://club.example.org, with nothing after the name."
    try:
        parts = urlsplit(typed.strip())
        port = {"http": 80, "https": 443}.get(parts.scheme) == parts.port
    except ValueError:
        raise Refusal(f"{typed} is not a club's address.", remedy) from None
    is_plain = re.fullmatch(r"[\w.:\[\]-]+", parts.netloc, re.ASCII) and parts.path in ("", "/")
    if not (is_plain and parts.scheme in ("http", "https")) or parts.query or parts.fragment:
        raise Refusal(f"{typed} is not a club's address.", remedy)
    if parts.scheme == "http" and parts.hostname not in LOOPBACK_NAMES:
        raise Refusal("A club needs HTTPS, or anyone on the way could change its page.", remedy)
    name = parts.netloc.rpartition(":")[0] if port else parts.netloc
    return f"{parts.scheme}://{name.lower()}"


def read_json(text: str | bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        cause = f"That is not as a pbem club speaks: {str(error)[:200]}."
        raise Refusal(cause, "Check the club's address, or upgrade pbem.") from None
