"""What a member and a club say to each other about challenges (docs/formats.md)."""

from enum import StrEnum
from typing import Annotated, Any, Self

import msgspec
from msgspec import UNSET

from pbem.engine.canonical import canonical
from pbem.engine.prose import plain_word
from pbem.engine.scenario import Scenario, Side, Slug
from pbem.envelope.keys import Keys
from pbem.record.club import Act, KeptSeat, Request, Short
from pbem.record.entries import Party, Terms
from pbem.record.schedule import DAY, MissedTurn, Schedule
from pbem.record.signed import FORMAT, Digest, GameName, Signed, Whole

LARGEST_ROOM_REQUEST = 16 * 2**10
MOST_HANDOVERS = 5
DAYS_OPEN = 30
"""After this a challenge lapses."""
DAYS_TO_SIT_DOWN = 7
"""After this a side that its member's device has not joined is offered to the others."""

_MISSES_BEFORE_A_CLAIM = 2
_HOLIDAY_DAYS_BY_PACE = ((2 * DAY, 7), (4 * DAY, 14))
_MOST_HOLIDAY_DAYS = 28


class Policy(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A game's terms beyond its scenario, under the names that `Terms` gives them."""

    schedule: Schedule | None = None
    missed_turn: MissedTurn = MissedTurn.STANDING_ORDERS
    two_step: bool = False
    forfeit_after: Whole | None = None
    claim_after: Whole | None = None
    holiday_days: Whole = 0
    battle_days: Whole | None = None
    published: bool = False
    rated: bool = False

    @classmethod
    def for_pace(cls, deadline: str | None, *, published: bool, rated: bool) -> Self:
        """With a reminder, holidays and claims to suit the deadline."""
        if deadline is None:
            return cls(missed_turn=MissedTurn.WAIT, published=published or rated, rated=rated)
        schedule = Schedule.read(deadline)
        pace = schedule.interval or 7 * DAY // len(schedule.weekdays)
        holidays = (days for longest, days in _HOLIDAY_DAYS_BY_PACE if pace <= longest)
        return cls(
            schedule=msgspec.structs.replace(schedule, reminder=min(DAY, pace // 3)),
            claim_after=_MISSES_BEFORE_A_CLAIM,
            holiday_days=next(holidays, _MOST_HOLIDAY_DAYS),
            published=published or rated,
            rated=rated,
        )

    @classmethod
    def of(cls, terms: Terms) -> Self:
        given = {name: getattr(terms, name) for name in cls.__struct_fields__}
        return cls(**{name: value for name, value in given.items() if value is not UNSET})

    def as_terms(self) -> Terms:
        """With no game, scenario or host yet."""
        return Terms(
            format=FORMAT,
            game="",
            rules="",
            edition=0,
            scenario=msgspec.Raw(b"{}"),
            host=Party("Nobody", Keys.derive(b"", "nobody").public, ""),
            host_plays=None,
            schedule=self.schedule,
            missed_turn=self.missed_turn,
            two_step=self.two_step,
            forfeit_after=self.forfeit_after,
            claim_after=self.claim_after or UNSET,
            holiday_days=self.holiday_days or UNSET,
            battle_days=self.battle_days or UNSET,
            published=self.published or UNSET,
            rated=self.rated or UNSET,
        )


class ProposedGame(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """All that a member agrees to by posting or taking a challenge."""

    scenario: Slug
    title: Short
    sides: tuple[Side, ...]
    options: dict[str, Any]
    policy: Policy
    admits_operator: bool
    """Whether whoever runs the club may be one of the players."""

    @classmethod
    def of(cls, scenario: Scenario, policy: Policy, *, admits_operator: bool) -> Self:
        options = msgspec.json.decode(canonical(scenario.options))
        return cls(scenario.name, scenario.title, scenario.sides, options, policy, admits_operator)

    @property
    def side_ids(self) -> tuple[str, ...]:
        return tuple(side.id for side in self.sides)

    def side_name(self, side: str | None) -> str:
        return next((each.name for each in self.sides if each.id == side), "a side by lot")

    def in_words(self) -> list[str]:
        said = self.policy.as_terms().policy()
        if not self.policy.rated:
            said.append("It is not rated." if self.policy.published else "It is not published.")
        if self.admits_operator:
            said.append("Whoever runs the club may play, on their honour not to dig for secrets.")
        options = ", ".join(f"{key}: {plain_word(value)}" for key, value in self.options.items())
        return [*said, f"Its options are {options}."] if options else said


class Handover(Request, frozen=True, kw_only=True):
    """By a replaced member key, naming its successor. It travels inside a room request."""

    route = "handover"
    to: Short


class RoomRequest(Request, frozen=True, kw_only=True):
    route = "room"
    after: Short = ""
    """The stamp of the room as it was last seen."""
    handovers: Annotated[tuple[Signed, ...], msgspec.Meta(max_length=MOST_HANDOVERS)] = ()


class Admission(Act, frozen=True, kw_only=True):
    route = "admission"
    token: Short
    name: Short


class PlayedGame(msgspec.Struct, frozen=True):
    name: GameName
    terms: Digest


class Posting(Act, frozen=True, kw_only=True):
    route = "challenge"
    proposal: ProposedGame
    side: Slug | None
    """The poster's own. With none, every side is drawn by lot."""
    to: Annotated[tuple[Short, ...], msgspec.Meta(max_length=20)] = ()
    """Members' names. Any other side is open to all."""
    rematch_of: PlayedGame | None = None


class Taking(Act, frozen=True, kw_only=True):
    route = "take"
    challenge: Short
    proposal: ProposedGame
    side: Slug | None
    game: GameName | None = None
    """If it is a vacant seat."""


class Withdrawal(Act, frozen=True, kw_only=True):
    """Takes a challenge down, declines it, or gives up a place in it."""

    route = "withdraw"
    challenge: Short


class SeatRequest(Request, frozen=True, kw_only=True):
    route = "seat"
    challenge: Short


class Consent(msgspec.Struct, frozen=True):
    """A member's own posting or taking, as they signed it."""

    route: str
    request: Signed


class Seating(msgspec.Struct, frozen=True):
    """The reply to a seat request: the invitation, or else the seat that has answered it."""

    challenge: Short
    name: str
    consent: Consent
    invitation: str | None = None
    kept: KeptSeat | None = None


class State(StrEnum):
    OPEN = "open"
    TAKEN = "taken"
    """Its sides are drawn, and its game is yet to be made."""
    MADE = "made"
    PLAYED = "played"
    ENDED = "ended"
    """It was withdrawn or declined, or it lapsed."""


class ShownPlace(msgspec.Struct, frozen=True):
    name: str
    side: Slug | None
    has_agreed: bool = True


class ShownChallenge(msgspec.Struct, frozen=True):
    id: Short
    state: State
    proposal: ProposedGame
    places: list[ShownPlace]
    """The poster's first. For a vacant seat, those of the players who remain."""
    sides: list[Slug | None]
    """Those that the asker may take, with null for one by lot."""
    is_rematch: bool = False
    game: GameName | None = None
    """If it is a vacant seat."""
    exchange: int = 0
    remark: str = ""
    """Why it ended, or why the asker cannot take it."""


class ShownMember(msgspec.Struct, frozen=True):
    id: str
    name: str
    is_operator: bool


class Room(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that one member may see. If it is as they last saw it, it has only its stamp."""

    stamp: str = ""
    name: str = ""
    members: list[ShownMember] = []
    challenges: list[ShownChallenge] = []
    seats: list[Short] = []
    """The challenges that have given the member a side in a game that is not over."""
    closed: str | None = None
    """Why this key is no longer a member's."""


def side_in_rematch(terms: Terms, sides: tuple[str, ...], side: str) -> str:
    """Two partnerships change places. Otherwise each player moves on by one side."""
    teams = terms.partnerships or ()
    if len(teams) == 2 and len(teams[0]) == len(teams[1]) == len(sides) / 2:
        return dict(zip(teams[0] + teams[1], teams[1] + teams[0], strict=True))[side]
    return sides[(sides.index(side) + 1) % len(sides)]
