"""What a host and its seats send each other, and the files that carry it."""

import secrets
from typing import Any

import msgspec

from pbem.engine.orders.review import Problem
from pbem.engine.scenario import Slug
from pbem.envelope import armour, parcel
from pbem.envelope.keys import Keys, PublicKeys
from pbem.errors import Refusal
from pbem.record.entries import Party
from pbem.record.signed import Digest, Document, Signed, Whole, digest, parse

LETTER_FILE = "letter.json"
SIGNATURE_FILE = "letter.json.sig"
TEXT_FILE = "report.txt"

_LETTER_PADDING = 4 * 2**10
_REPORT_PADDING = 32 * 2**10


class Letter(Document, frozen=True, kw_only=True):
    exchange: Whole
    sender: Slug
    recipient: Slug
    revision: Whole = 0
    opened_by: Digest
    """The hash of the entry that opened the exchange."""
    salt: str = msgspec.field(default_factory=lambda: secrets.token_hex(16))


class Invitation(Letter, frozen=True, kw_only=True):
    terms: Signed
    token: str


class Answer(Letter, frozen=True, kw_only=True):
    """A player's part in exchange 0, the set-up. It signs the terms by quoting their hash."""

    party: Party
    token: str
    link: Digest


class Orders(Letter, frozen=True, kw_only=True):
    orders: dict[str, Any]
    messages: dict[str, str]
    link: Digest


class Receipt(Letter, frozen=True, kw_only=True):
    """Its exchange and revision are those of the letter that it answers."""

    answers: Digest
    refused: str | None
    counts: Whole | None
    """The highest revision accepted for that exchange so far."""
    dropped: tuple[Problem, ...] = ()


class Report(Letter, frozen=True, kw_only=True):
    entries: tuple[Signed, ...]
    shares: tuple[str, ...]
    """This side's share of each entry."""
    text_digest: Digest


FromSeat = Answer | Orders
AnyLetter = Invitation | Answer | Orders | Receipt | Report


def write_invitation(letter: Signed) -> str:
    """Signed but not encrypted, since its reader has no key yet."""
    return armour.wrap(armour.INVITATION, parcel.pack(_members(letter)))


def seal(letter: Signed, recipient: PublicKeys, report_text: str | None = None) -> str:
    members, padding = _members(letter), _LETTER_PADDING
    if report_text is not None:
        members[TEXT_FILE], padding = report_text.encode(), _REPORT_PADDING
    return armour.wrap(armour.SEALED, parcel.encrypt(parcel.pack(members, padding), recipient))


def unseal(block: armour.Block, keys: Keys, reader: str) -> tuple[AnyLetter, Signed]:
    """Open a block. The caller must still check who signed the letter."""
    is_sealed = block.label == armour.SEALED
    return read_parcel(parcel.decrypt(block.content, keys, reader) if is_sealed else block.content)


def read_parcel(content: bytes) -> tuple[AnyLetter, Signed]:
    members = parcel.unpack(content)
    letter: AnyLetter = parse(members.get(LETTER_FILE, b""), AnyLetter)
    text, signature = members[LETTER_FILE].decode(), members.get(SIGNATURE_FILE, b"")
    report_text = members.get(TEXT_FILE, b"").decode(errors="replace")
    if isinstance(letter, Report) and digest(report_text) != letter.text_digest:
        raise Refusal("Its text report is not the one that was signed.", "Ask for it again.")
    return letter, Signed(text, signature.decode(errors="replace"))


def _members(letter: Signed) -> dict[str, bytes]:
    return {LETTER_FILE: letter.text.encode(), SIGNATURE_FILE: letter.signature.encode()}
