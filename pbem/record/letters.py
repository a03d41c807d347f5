"""What a host and its seats send each other, and the files that carry it."""

import hashlib
import secrets
from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, UnsetType

from pbem.engine.orders.review import Problem
from pbem.engine.scenario import Slug
from pbem.engine.view import Motion
from pbem.envelope import armour, parcel
from pbem.envelope.keys import Keys, PublicKeys
from pbem.errors import Refusal
from pbem.record.entries import Party
from pbem.record.members import MemberSignature
from pbem.record.signed import Digest, Document, Signed, Whole, parse

LETTER_FILE = "letter.json"
SIGNATURE_FILE = "letter.json.sig"
TEXT_FILE = "report.txt"
ARCHIVE_FILE = "archive.zip"
PROOF_FILES = ("opened_by.json", "seated_by.json")

_LETTER_PADDING = 4 * 2**10
_REPORT_PADDING = 32 * 2**10
_DETAILS = {
    Motion.DRAW: set(),
    Motion.PAUSE: {"until"},
    Motion.DEADLINE: {"until"},
    Motion.HOLIDAY: {"days"},
}

Moment = Annotated[int, msgspec.Meta(ge=0, lt=2**36)]
"""In seconds since 1970."""


def new_salt() -> str:
    return secrets.token_hex(16)


class Letter(Document, frozen=True, kw_only=True):
    exchange: Whole
    sender: Slug
    recipient: Slug
    revision: Whole = 0
    opened_by: Digest
    """The hash of the entry that opened the exchange."""
    salt: str = msgspec.field(default_factory=new_salt)


class Invitation(Letter, frozen=True, kw_only=True):
    """Its revision counts the players who held the side before."""

    terms: Signed
    token: str
    reply_to: str | None = None


class Answer(Letter, frozen=True, kw_only=True):
    """A player's part in exchange 0, the set-up. It signs the terms by quoting their hash."""

    party: Party
    token: str
    link: Digest
    member: MemberSignature | UnsetType = UNSET
    """Only in a game that will be published."""

    @property
    def is_vouched_for_falsely(self) -> bool:
        seat = (self.opened_by, self.sender, self.party.keys)
        return bool(self.member and not self.member.is_for(*seat))


class Contents(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a player has to say in an exchange."""

    orders: dict[str, Any]
    messages: dict[str, str]
    link: Digest


class Orders(Letter, frozen=True, kw_only=True):
    """It has `contents`, or in a two-step game a `box` of them and the hash of its key."""

    contents: Contents | None = None
    box: str | None = None
    key_hash: Digest | None = None
    draft: bool = False
    """Asks the host not to play the exchange before its deadline."""


class Key(Letter, frozen=True, kw_only=True):
    """Its revision is that of the orders that it unlocks."""

    lock: Digest
    key: Digest


class Resignation(Letter, frozen=True, kw_only=True):
    reason: str


class Stance(StrEnum):
    OFFER = "offer"
    ACCEPT = "accept"
    DECLINE = "decline"
    WITHDRAW = "withdraw"


class Proposal(Letter, frozen=True, kw_only=True):
    """Of a side's proposals with one motion, the highest revision is its last word."""

    motion: Motion
    stance: Stance
    until: Moment | None = None
    days: Annotated[int, msgspec.Meta(ge=1, le=1000)] | None = None
    against: Slug | None = None

    def __post_init__(self) -> None:
        given = {name for name in ("until", "days", "against") if getattr(self, name) is not None}
        if given != _DETAILS.get(self.motion, {"against"}):
            raise ValueError(f"these are not the details of a {self.motion}")
        if self.motion is Motion.HOLIDAY and self.stance is not Stance.OFFER:
            raise ValueError("a holiday needs no answer")

    @property
    def name(self) -> str:
        """Such as `offer of a draw`."""
        if self.motion is Motion.HOLIDAY:
            return "notice of a holiday"
        what = {"deadline": "later deadline", "computer": "handover", "newcomer": "replacement"}
        how = {"accept": "acceptance", "decline": "refusal", "withdraw": "withdrawal"}
        return f"{how.get(self.stance, 'offer')} of a {what.get(self.motion, self.motion)}"

    @property
    def substance(self) -> object:
        """Equal for two letters about the very same thing."""
        return self.motion, self.until, self.against


class Request(Letter, frozen=True, kw_only=True):
    """Asks for whatever the host has sent since the entry that it quotes."""


class RecoveryReply(Letter, frozen=True, kw_only=True, tag="recap"):
    """Answers a recovery request with what the host may have lost."""

    request: Digest = msgspec.field(name="recall")
    papers: tuple[Signed, ...]
    """The host's: each entry since, and the open exchange's notices, lock and last bulletin."""
    recovery_records: tuple[str, ...] = msgspec.field(name="keepsakes")
    """Those that came with the entries and the lock."""
    letters: tuple[Signed, ...]
    """This side's latest orders and key for the open exchange, proposals and resignation."""


class Receipt(Letter, frozen=True, kw_only=True):
    """Its exchange and revision are those of the letter that it answers."""

    answers: Digest
    of: str
    """That letter's kind."""
    refused: str | None
    counts: Whole | None
    """The highest revision of orders accepted for that exchange so far."""
    dropped: tuple[Problem, ...] = ()

    @property
    def promises(self) -> int:
        """The lowest revision of orders that can now count, or 0."""
        is_for_orders = self.of == "orders" and self.refused is None
        return max(self.counts or 0, self.revision if is_for_orders else 0)


class Call(Letter, frozen=True, kw_only=True):
    """The call for keys, with the recipient's own locked letter if it has one."""

    lock: Signed
    locked: Signed | None
    recovery_record: str = msgspec.field(name="keepsake")


class RecoveryRequest(Letter, frozen=True, kw_only=True, tag="recall"):
    """From a host that was restored from a copy, and has nothing since the entry it quotes."""


class Bulletin(Letter, frozen=True, kw_only=True):
    """The open exchange's notices and deadline. A higher revision outdates a lower."""

    notices: tuple[Signed, ...]
    due: Moment | None
    paused: bool
    time_off_until: Moment | UnsetType = UNSET
    """The end of the players' latest pause or holiday."""


class Report(Letter, frozen=True, kw_only=True):
    entries: tuple[Signed, ...]
    shares: tuple[str, ...]
    """This side's share of each entry."""
    recovery_records: dict[Digest, str] = msgspec.field(name="keepsakes")
    """By the hash of each entry that may be new: what only a restored host can read."""
    enclosures: dict[str, Digest]
    """The hash of each other file in the parcel: the text report, and at the end the archive."""


FromSeat = Answer | Orders | Key | Resignation | Proposal | Request | RecoveryReply
AnyLetter = FromSeat | Invitation | Receipt | Call | RecoveryRequest | Bulletin | Report


class Opened(msgspec.Struct, frozen=True):
    """A letter out of its envelope. Who signed it has still to be checked."""

    letter: AnyLetter
    document: Signed
    enclosures: dict[str, bytes]

    @property
    def proofs(self) -> list[Signed]:
        """The entries that a seat says it is answering, and was seated by."""
        texts = {name: part.decode(errors="replace") for name, part in self.enclosures.items()}
        return [
            Signed(texts[name], texts.get(f"{name}.sig", ""))
            for name in PROOF_FILES
            if name in texts
        ]


def quoting(*entries: Signed) -> dict[str, bytes]:
    return {
        f"{name}{ending}": part.encode()
        for name, entry in zip(PROOF_FILES, entries, strict=False)
        for ending, part in (("", entry.text), (".sig", entry.signature))
    }


def write_invitation(letter: Signed) -> str:
    """Signed but not encrypted, since its reader has no key yet."""
    return armour.wrap(armour.INVITATION, parcel.pack(_members(letter)))


def seal(letter: Signed, recipient: PublicKeys, enclosures: Mapping[str, bytes] = {}) -> str:
    padding = _REPORT_PADDING if TEXT_FILE in enclosures else _LETTER_PADDING
    packed = parcel.pack({**_members(letter), **enclosures}, padding)
    return armour.wrap(armour.SEALED, parcel.encrypt(packed, recipient))


def hashes(enclosures: Mapping[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(content).hexdigest() for name, content in enclosures.items()}


def unseal(block: armour.Block, keys: Keys, reader: str) -> Opened:
    is_sealed = block.label == armour.SEALED
    return read_parcel(parcel.decrypt(block.content, keys, reader) if is_sealed else block.content)


def read_parcel(content: bytes) -> Opened:
    members = parcel.unpack(content)
    text, signature = members.pop(LETTER_FILE, b""), members.pop(SIGNATURE_FILE, b"")
    letter: AnyLetter = parse(text, AnyLetter)
    if isinstance(letter, Report) and hashes(members) != letter.enclosures:
        raise Refusal("What it encloses is not what was signed.", "Ask for it again.")
    return Opened(letter, Signed(text.decode(), signature.decode(errors="replace")), members)


def _members(letter: Signed) -> dict[str, bytes]:
    return {LETTER_FILE: letter.text.encode(), SIGNATURE_FILE: letter.signature.encode()}
