"""The record: entries that every side sees, and the secrets whose hashes they hold."""

from collections.abc import Mapping
from typing import Literal

import msgspec

from pbem import catalog
from pbem.engine.briefing import Masthead, Signer
from pbem.engine.rules import AnyRules
from pbem.engine.scenario import Slug
from pbem.engine.view import Outcome
from pbem.envelope.keys import PublicKeys
from pbem.errors import Refusal
from pbem.record.signed import Digest, Document, Signed, Whole
from pbem.text import is_one_plain_line

LONGEST_NAME = 60


def check_name(name: str) -> str:
    """A display name, tidied."""
    tidy = " ".join(name.split())
    if not (0 < len(tidy) <= LONGEST_NAME and is_one_plain_line(name)):
        raise Refusal(
            "That name cannot be used.", f"Give one line of 1 to {LONGEST_NAME} characters."
        )
    return tidy


class Party(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    keys: PublicKeys
    dice_tip: Digest

    def __post_init__(self) -> None:
        check_name(self.name)


class Terms(Document, frozen=True, kw_only=True):
    """The first entry: what every player agrees to on joining."""

    number: Literal[0] = 0
    rules: Slug
    edition: int
    scenario: msgspec.Raw
    """Whole, with its options."""
    missed_turn: Literal["standing orders"] = "standing orders"
    host_plays: Slug | None
    host: Party

    def bind(self) -> AnyRules:
        """The rules to play by."""
        installed = catalog.game(self.rules).rules.edition
        if installed != self.edition:
            raise Refusal(
                f"This game is played under edition {self.edition} of the {self.rules} rules, "
                f"and edition {installed} is installed.",
                "Use the same release of pbem as the host.",
            )
        return catalog.bind(self.rules, bytes(self.scenario))


class Exchange(Document, frozen=True, kw_only=True):
    """The entry that closes one exchange and opens the next. It holds no time and no secret."""

    number: Whole
    previous: Digest
    exchange: Whole
    roster: dict[Slug, Party] = {}
    """In the set-up's entry, the players."""
    absent: tuple[Slug, ...]
    shares: dict[Slug, Digest]
    umpire: Digest
    outcome: Outcome | None


class Share(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One side's part of an exchange. The entry holds its hash, and the report its text."""

    exchange: Whole
    side: Slug
    salt: Digest
    counted: Digest | None
    """The hash of the side's letter that counted."""
    revision: Whole | None
    view: msgspec.Raw


class Umpire(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The host's part of an exchange, which only the archive opens."""

    exchange: Whole
    salt: Digest
    links: dict[Slug, Digest | None]
    """The host's link, and that of each side that had a part in the dice."""
    seed: Digest
    state: msgspec.Raw
    events: msgspec.Raw


def signers(
    terms: Terms, roster: Mapping[str, Party], names: Mapping[str, str]
) -> tuple[Signer, ...]:
    parties = [
        ("Host", terms.host),
        *((names.get(side, side), party) for side, party in roster.items()),
    ]
    return tuple(Signer(role, party.name, party.keys.fingerprint) for role, party in parties)


def masthead(terms: Terms, roster: Mapping[str, Party], entry: Signed, share: Share) -> Masthead:
    names = {side.id: side.name for side in terms.bind().scenario.sides}
    return Masthead(
        game=terms.game,
        signers=signers(terms, roster, names),
        entry=entry.digest,
        revision=share.revision,
        host_plays=names[terms.host_plays] if terms.host_plays else None,
    )
