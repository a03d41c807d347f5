"""What can happen. A force is named as the event's audience knows it."""

from enum import StrEnum

import msgspec
from msgspec import UNSET, UnsetType

from pbem.engine.dice import Contest, Roll
from pbem.engine.events import Event
from pbem.games.coral_sea.model.reports import Report, Truth
from pbem.games.coral_sea.model.state import SeenShip
from pbem.games.coral_sea.model.tables import Kind, Mission


class InitiativeRolled(Event, frozen=True):
    contest: Contest


class MissionGiven(Event, frozen=True):
    mission: Mission | None
    rolls: tuple[Roll, ...]
    """All but the last were rolled again."""


class MissionEnded(Event, frozen=True):
    side: str
    mission: Mission
    flown: bool


class Arrived(Event, frozen=True):
    side: str
    ships: tuple[str, ...]
    port: str
    for_holding_all_areas: bool


class NightMove(Event, frozen=True):
    side: str


class Moved(Event, frozen=True):
    side: str
    name: str
    start: str
    """Empty for an enemy force that came out of a port."""
    route: tuple[str, ...]
    standby: bool
    to_attack: bool
    kinds: tuple[Kind, ...]
    """The ship types of a group too small for a marker."""


class Landed(Event, frozen=True):
    roll: Roll
    ashore: tuple[str, ...]
    lost: tuple[str, ...]


class Reconnoitred(Event, frozen=True):
    side: str
    name: str
    area: str
    ships: tuple[SeenShip, ...]


class DummyExposed(Event, frozen=True):
    side: str
    name: str
    area: str
    drew_off: tuple[str, ...]
    by_submarine: bool = False
    sails_on: bool | UnsetType = UNSET
    """Set if only land bombers met it (CS-71)."""

    @property
    def is_sent_home(self) -> bool:
        return not (self.by_submarine or self.sails_on is True)


class WildCardTurnedUp(Event, frozen=True):
    name: str
    area: str
    real: bool


class SubmarineFound(Event, frozen=True):
    side: str
    name: str
    area: str
    roll: Roll | None
    """Only the searcher sees it, since its modifier tells what was searching."""


class Sortie(Event, frozen=True):
    """One of our strikes in a blind game. If it found a target, its action comes next."""

    units: tuple[str, ...]
    origins: tuple[str, ...]
    area: str
    found: bool


class Ditched(Event, frozen=True):
    """Air units of ours that lost a step, by hunting too long for ships that were not there."""

    units: tuple[str, ...]
    area: str


class Misreported(Event, frozen=True):
    """Told to nobody. The replay shows it."""

    side: str
    report: Report
    truth: Truth


class ActionKind(StrEnum):
    INTERCEPTION = "interception"
    ATTACK = "attack"
    DAWN = "dawn"
    AIR_ATTACK = "air attack"
    RAID = "raid"
    HUNT = "hunt"
    CARRIER_STRIKE = "carrier strike"


class Party(msgspec.Struct, frozen=True, gc=False):
    side: str
    name: str
    ships: tuple[SeenShip, ...]


class ActionBegan(Event, frozen=True):
    """The events up to the next `ActionEnded` belong to this action."""

    kind: ActionKind
    place: str
    """The base for a raid, and otherwise a sea area."""
    attacker: str
    parties: tuple[Party, ...] = ()
    aircraft: tuple[str, ...] = ()
    flown_from: str = ""


class ActionEnded(Event, frozen=True):
    pass


class FirstStrike(Event, frozen=True):
    contest: Contest


class RoundBegan(Event, frozen=True):
    number: int


class CaughtRearming(Event, frozen=True):
    side: str
    name: str


class GunRange(StrEnum):
    """Why ships with carriers among them came within it."""

    BY_ORDER = "by order"
    BY_NIGHT = "by night"
    AIRCRAFT_SPENT = "aircraft spent"


class RangeClosed(Event, frozen=True):
    why: GunRange
    sides: tuple[str, ...] = ()
    """Those that were ordered to close."""


class StrikeLaunched(Event, frozen=True):
    side: str
    bombers: int
    escorts: int
    fighters: int


class Harm(StrEnum):
    NONE = "none"
    DAMAGED = "damaged"
    DESTROYED = "destroyed"


class Dogfight(Event, frozen=True):
    side: str
    fighter: str
    victim: str
    roll: Roll
    harm: Harm
    over_port: str
    against_fighter: bool


class TargetDrawn(Event, frozen=True):
    attacker: str
    ship: str
    roll: Roll


class Weapon(StrEnum):
    BOMB = "bomb run"
    TORPEDO = "torpedo"
    DEPTH_CHARGE = "depth charge"
    GUN = "gunnery"


class Shot(Event, frozen=True):
    weapon: Weapon
    side: str
    firer: str
    ship: str
    roll: Roll
    harm: Harm


class BaseBombed(Event, frozen=True):
    side: str
    bomber: str
    facility: str
    roll: Roll
    flak: Harm


class Withdrew(Event, frozen=True):
    side: str
    name: str
    deadlock: bool


class ControlChecked(Event, frozen=True):
    area: str
    before: str | None
    after: str | None


class Reason(StrEnum):
    SHIP_LOST = "ship lost"
    AIR_LOST = "air unit lost"
    REPLACEMENT = "replacement"
    REPAIR = "repair"
    UNREPAIRED = "unrepaired"
    CONTROL = "control"
    MISSION = "mission"
    ALL_AREAS = "all areas"
    ALL_AREAS_LOST = "all areas lost"


class Scored(Event, frozen=True):
    side: str
    points: int
    reason: Reason
    subject: str = ""


class Result(StrEnum):
    """What came of an order."""

    REGROUPED = "regrouped"
    DISSOLVED = "dissolved"
    STAFF_ORDER = "staff order"
    STAYED_IN_PORT = "stayed in port"
    ON_STANDBY = "on standby"
    PAST_HALF = "past half"
    WITHDREW = "withdrew"
    SUNK = "sunk"
    EXPOSED = "exposed"
    PUT_AWAY = "put away"
    INTERCEPTED = "intercepted"
    DRAWN_OFF = "drawn off"
    NOTHING_TO_INTERCEPT = "nothing to intercept"
    ATTACKED = "attacked"
    FOUGHT = "fought"
    FEINTED = "feinted"
    NO_TARGET = "no target"
    TARGET_GONE = "target gone"
    RELOADING = "reloading"
    NO_AIRCRAFT = "no aircraft"
    DEFENDED = "defended"
    GROUNDED = "grounded"
    STOOD_DOWN = "stood down"
    OUT_OF_ACTION = "out of action"
    ON_STATION = "on station"
    CANNOT_STAY = "cannot stay"
    RETURNED = "returned"
    PORT_WRECKED = "port wrecked"
    CUT_SHORT = "cut short"
    FOUND_NOTHING = "found nothing"
    HIT_FIRST = "hit first"
    DREW_A_STRIKE = "drew a strike"
    SEARCHED = "searched"


class OrderResult(Event, frozen=True):
    unit: str
    result: Result
    where: str = ""


CoralSeaEvent = (
    InitiativeRolled
    | MissionGiven
    | MissionEnded
    | Arrived
    | NightMove
    | Moved
    | Landed
    | Reconnoitred
    | DummyExposed
    | WildCardTurnedUp
    | SubmarineFound
    | Sortie
    | Ditched
    | Misreported
    | ActionBegan
    | ActionEnded
    | FirstStrike
    | RoundBegan
    | CaughtRearming
    | RangeClosed
    | StrikeLaunched
    | Dogfight
    | TargetDrawn
    | Shot
    | BaseBombed
    | Withdrew
    | ControlChecked
    | Scored
    | OrderResult
)
