"""The record: entries that every side sees, and the secrets whose hashes they hold."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec import UNSET, UnsetType

from pbem.engine.briefing import Masthead, Signer
from pbem.engine.prose import counted, listed
from pbem.engine.rules import AnyRules
from pbem.engine.scenario import Slug
from pbem.engine.view import Outcome, Ruling
from pbem.envelope.keys import PublicKeys
from pbem.errors import UPGRADE, Refusal, UnusableFolder
from pbem.installed import bind, game, installed_rules
from pbem.record.schedule import MissedTurn, Schedule
from pbem.record.signed import Digest, Document, Signed, Whole, parse
from pbem.referee.amendment import Change
from pbem.text import is_one_plain_line

LONGEST_NAME = 60
LONGEST_REASON = 500
USUAL_BATTLE_DAYS = 14
RULED = "by the host's ruling"
"""The grade of an outcome that the host imposed."""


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
    two_step: bool
    schedule: Schedule | None
    missed_turn: MissedTurn
    forfeit_after: Whole | None
    """The number of missed exchanges at which a side forfeits."""
    host_plays: Slug | None
    host: Party
    partnerships: tuple[tuple[Slug, ...], ...] | UnsetType = UNSET
    """Sides that win together. This and the rest are unset if unused, and always in format 1."""
    holiday_days: Whole | UnsetType = UNSET
    """By how many days in all each player may put deadlines back, unasked."""
    claim_after: Whole | UnsetType = UNSET
    """The number of exchanges missed in a row after which the others may act against a side."""
    battle_days: Whole | UnsetType = UNSET
    """How much longer than usual the players have for a battle on the table."""
    published: bool | UnsetType = UNSET
    """The finished game, with its messages, may be shown to anyone."""
    rated: bool | UnsetType = UNSET
    operator_plays: tuple[Slug, ...] | UnsetType = UNSET
    """The sides of whoever runs the club, by their own declaration."""

    def __post_init__(self) -> None:
        if self.two_step and self.host_plays and self.missed_turn is not MissedTurn.WAIT:
            raise Refusal(
                "A two-step game in which the host plays must wait for missed turns: the host "
                "could otherwise see the other orders and then withhold its own key.",
                "Use --missed-turn wait.",
            )

    @property
    def zone(self) -> str:
        return self.schedule.zone if self.schedule else "UTC"

    def on_a_miss(self, *, at_a_stop: bool) -> MissedTurn:
        """No game waits for a side's word on a battle, or its loser could stall for ever."""
        is_lifted = at_a_stop and self.missed_turn is MissedTurn.WAIT
        return MissedTurn.STANDING_ORDERS if is_lifted else self.missed_turn

    def policy(self) -> list[str]:
        """The terms beyond the scenario, in words."""
        missed = {
            MissedTurn.WAIT: "the game waits for it",
            MissedTurn.STANDING_ORDERS: "its standing orders are played",
            MissedTurn.COMPUTER: "the computer plays it",
        }[self.missed_turn]
        said = [f"Orders are due {self.schedule}." if self.schedule else "There is no deadline."]
        said.append(f"If a side misses an exchange, {missed}.")
        if self.forfeit_after:
            said.append(f"A side forfeits on missing {counted(self.forfeit_after, 'exchange')}.")
        if self.claim_after:
            said.append(
                f"Once a side has missed {counted(self.claim_after, 'exchange')} running, the "
                "others may claim the game, or have the computer or a newcomer take that side."
            )
        if self.holiday_days:
            said.append(f"Each player may take {counted(self.holiday_days, 'day')} of holiday.")
        if self.battle_days and self.schedule:
            said.append(f"A battle on the table has {counted(self.battle_days, 'day')} more.")
        if self.battle_days and self.missed_turn is MissedTurn.WAIT:
            when = "at the deadline" if self.schedule else "when the host chooses to go on"
            said.append(f"It does not wait for a battle: a result still unanswered {when} stands.")
        if self.two_step:
            said.append("It is a two-step game: orders are locked first, and unlocked together.")
        if self.host_plays:
            said.append(
                f"The host plays {self.host_plays}, on their honour not to dig for secrets."
            )
        if self.operator_plays:
            said.append(
                f"Whoever runs the club plays {listed(self.operator_plays)}, on their honour not "
                "to dig for secrets."
            )
        if self.published:
            said.append("Once over, the game will be published, with all its messages.")
        if self.rated:
            said.append("It counts for the ladder.")
        return said

    def bind(self, edition: int = 0) -> AnyRules:
        """The rules of the game's own edition or, if those are no longer played, the latest."""
        installed, needed = game(self.rules).rules.edition, max(edition, self.edition)
        if installed < needed:
            raise UnusableFolder(
                f"This game is played under edition {needed} of the {self.rules} rules, "
                f"and edition {installed} is installed.",
                UPGRADE,
            )
        return bind(self.rules, bytes(self.scenario), needed)

    def allows(self, before: int, after: int) -> bool:
        """Whether a game under one edition may go on under another."""
        if after == before or self.rules not in installed_rules():
            return after >= before
        return after > before and before not in game(self.rules).rules.older_editions


class Notice(Document, frozen=True, kw_only=True):
    """A ruling that leaves the exchange open. The entry that closes it repeats every notice."""

    exchange: Whole
    opened_by: Digest
    index: Whole
    ruling: Ruling
    proof: Signed | None = None
    """For a resignation or a proposal, the player's own letter."""


class Lock(Document, frozen=True, kw_only=True):
    """In a two-step game, the hash of each side's letter that will count."""

    exchange: Whole
    opened_by: Digest
    letters: dict[Slug, Digest]


class Exchange(Document, frozen=True, kw_only=True):
    """The entry that closes one exchange and opens the next. It holds no time and no secret."""

    number: Whole
    previous: Digest
    exchange: Whole
    edition: Whole
    """Of the rules that resolved it."""
    roster: dict[Slug, Party] = {}
    """The players who take their seats with this entry."""
    notices: tuple[Signed, ...] = ()
    ruling: Ruling | None = None
    """What closed the exchange, if it was not played."""
    lock: Signed | None = None
    absent: tuple[Slug, ...] = ()
    withheld: tuple[Slug, ...] = ()
    """Sides whose orders were locked and never unlocked."""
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
    computer: dict[Slug, dict[str, Any]]
    """The orders that the computer wrote."""
    changes: tuple[Change, ...]
    state: msgspec.Raw
    events: msgspec.Raw
    throws: msgspec.Raw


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
    record: Exchange = parse(entry.text, Exchange)
    return Masthead(
        edition=record.edition,
        game=terms.game,
        signers=signers(terms, roster, names),
        entry=entry.digest,
        revision=share.revision,
        host_plays=names[terms.host_plays] if terms.host_plays else None,
    )


def reason_fault(reason: str) -> str | None:
    """Why these words cannot go on the record, if they cannot."""
    if len(reason) > LONGEST_REASON or not is_one_plain_line(reason):
        return f"A reason must be one line of at most {LONGEST_REASON} characters."
    return None
