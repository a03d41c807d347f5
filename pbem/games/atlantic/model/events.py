"""What a side can be told."""

from enum import StrEnum

import msgspec
from msgspec import UNSET, UnsetType

from pbem.engine.dice import Roll
from pbem.engine.events import Event
from pbem.games.atlantic.model.orders import Spend
from pbem.games.atlantic.model.state import Arrival, Passage, Seen, Situation, Tally
from pbem.games.atlantic.model.terms import Alliance, CombatType, Impulse, Power, Result, Weather


class TurnBegan(Event, frozen=True):
    turn: int


class WarDeclared(Event, frozen=True):
    by: Power
    against: Power


class Aligned(Event, frozen=True):
    country: str


class InitiativeWon(Event, frozen=True):
    winner: Alliance
    winning: Roll
    losing: Roll


class WeatherRolled(Event, frozen=True):
    round: int
    weather: Weather
    roll: Roll


class TurnCutShort(Event, frozen=True):
    roll: Roll


class ActionChanged(Event, frozen=True):
    power: Power
    round: int
    taken: Impulse
    for_want_of_gas: bool


class Hindrance(StrEnum):
    NEUTRAL = "neutral"
    SPENT = "spent"
    OUT_OF_REACH = "out of reach"
    NO_MOVE = "no move"
    NO_MISSION = "no mission"
    STORM = "storm"
    SHORT_TURN = "short turn"
    AIRBORNE = "airborne"
    PORT_CLOSED = "port closed"


class ForceEvent(Event, frozen=True):
    power: Power
    force: str
    units: tuple[str, ...]


class Sailed(ForceEvent, frozen=True):
    round: int
    way: tuple[str, ...]
    box: int | None
    """None for a move to another port."""
    intercepted: bool = False


class Covered(ForceEvent, frozen=True):
    area: str


class Held(ForceEvent, frozen=True):
    cause: Hindrance


class LayLow(ForceEvent, frozen=True):
    area: str
    round: int
    asw: int | None
    """The escort that deterred it, or None if there was no convoy to attack."""


class Withdrew(ForceEvent, frozen=True):
    area: str


class Returned(ForceEvent, frozen=True):
    area: str
    port: str
    despite_orders: Hindrance | None
    could_not_stay: bool


class Stayed(ForceEvent, frozen=True):
    area: str
    box: int


class ConvoysMoved(Event, frozen=True):
    power: Power
    round: int
    origin: str | None
    """None for the ports."""
    area: str
    points: int


class Intercepted(Event, frozen=True):
    by: Alliance
    area: str
    round: int
    units: tuple[str, ...]
    roll: Roll


class Searched(Event, frozen=True):
    """A search that led to no combat, whatever the reason."""

    area: str
    round: int
    roll: Roll


class Avoided(Event, frozen=True):
    area: str
    round: int
    by: Alliance


class Fate(StrEnum):
    SUNK = "sunk"
    DAMAGED = "damaged"
    ABORTED = "aborted"
    UNHARMED = "unharmed"


class Casualty(ForceEvent, frozen=True):
    """How a combat ended a unit's patrol."""

    fate: Fate
    place: str
    """The port that it was driven to, or else the area."""


class Blow(msgspec.Struct, frozen=True, omit_defaults=True):
    """One result, on a ship or else on convoy points."""

    result: Result
    ship: Seen | None = None
    fate: Fate = Fate.UNHARMED
    save: Roll | None = None
    sunk: int = 0
    aborted: int = 0


class Dogfight(msgspec.Struct, frozen=True):
    bomber: Seen
    roll: Roll
    fate: Fate


class Share(msgspec.Struct, frozen=True):
    """One side's part in a combat."""

    alliance: Alliance
    units: tuple[Seen, ...]
    convoy_points: int
    search_roll: int
    found: bool
    surprise: int
    bought: tuple[Spend, ...]
    dogfights: tuple[Dogfight, ...]
    """Those that its own bombers faced."""
    factors: int
    column: int
    targets: int
    results: str
    blows: tuple[Blow, ...]
    """Those that it dealt."""
    pack: int | UnsetType = UNSET
    """The columns that its patrol line added to its attack, if any."""
    screened: int | UnsetType = UNSET
    """The columns that a convoy's escort took off its attack, if any."""


class Combat(Event, frozen=True):
    area: str
    round: int
    type: CombatType
    weather: Weather
    shares: tuple[Share, ...]

    def share(self, alliance: Alliance) -> Share:
        return next(each for each in self.shares if each.alliance == alliance)


class LineLocated(Event, frozen=True):
    area: str
    submarines: int
    roll: Roll


class ConvoysStruck(Event, frozen=True):
    """Each Ally's points at sea before a turn's first hit on a convoy, and at its end."""

    situation: Situation
    before: dict[Power, dict[str, int]]
    after: dict[Power, dict[str, int]]


class TurnEnded(Event, frozen=True):
    """In an exchange of several turns, what a view would otherwise have only of the last."""

    stations: tuple[Seen, ...]
    passages: tuple[Passage, ...]
    shortfalls: dict[str, int]


class Scored(Event, frozen=True):
    tally: Tally


class Refuelled(Event, frozen=True):
    oil: int
    left_spent: tuple[str, ...]
    convoys_left_spent: int


class Earned(Event, frozen=True):
    power: Power
    points: int
    allowance: int


class Lent(Event, frozen=True):
    power: Power
    points: int
    ordered: int


class Bought(Event, frozen=True):
    power: Power
    item: str
    unit: str
    cost: int
    due: int
    scrapped: tuple[str, ...] = ()


class Skipped(Event, frozen=True):
    power: Power
    item: str
    unit: str
    cost: int | None
    """None if there was none to be had."""


class Arrived(Event, frozen=True):
    power: Power
    arrival: Arrival


class Joined(ForceEvent, frozen=True):
    port: str


class PortsChanged(Event, frozen=True):
    power: Power
    gained: tuple[str, ...]
    lost: tuple[str, ...]


class Evacuated(Event, frozen=True):
    power: Power
    units: tuple[str, ...]
    port: str


AtlanticEvent = (
    TurnBegan
    | WarDeclared
    | Aligned
    | InitiativeWon
    | WeatherRolled
    | TurnCutShort
    | ActionChanged
    | Sailed
    | Covered
    | Held
    | LayLow
    | Withdrew
    | Casualty
    | Returned
    | Stayed
    | ConvoysMoved
    | Intercepted
    | Searched
    | Avoided
    | Combat
    | LineLocated
    | ConvoysStruck
    | TurnEnded
    | Scored
    | Refuelled
    | Earned
    | Lent
    | Bought
    | Skipped
    | Arrived
    | Joined
    | PortsChanged
    | Evacuated
)
