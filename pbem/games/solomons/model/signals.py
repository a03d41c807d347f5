"""The entries of a side's log, and why play stopped. `orders/log_lines.py` puts them into words.

A place is an island's name or a hex's number.
"""

from enum import StrEnum

import msgspec

from pbem.engine.dice import Roll
from pbem.engine.events import Event
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.scenario import Base


class Entry(Event, frozen=True, omit_defaults=True):
    turn: int


class ForceEntry(Entry, frozen=True):
    """About one of the reader's own forces."""

    force: str


class Arrived(ForceEntry, frozen=True):
    place: str
    is_back: bool = False
    """It had been driven from there."""


class FellBack(ForceEntry, frozen=True):
    place: str
    returns_to: str = ""


class Joined(ForceEntry, frozen=True):
    other: str


class Rearmed(ForceEntry, frozen=True):
    pass


class Patched(ForceEntry, frozen=True):
    pass


class Recalled(ForceEntry, frozen=True):
    pass


class Loaded(ForceEntry, frozen=True):
    troops: int = 0
    cargo: int = 0
    squadrons: tuple[str, ...] = ()


class TroopsLanded(ForceEntry, frozen=True):
    island: str
    troops: int


class CargoLanded(ForceEntry, frozen=True):
    island: str
    base: Base
    cargo: int
    still_wanted: int
    finished_in: int | None
    """The turn, once no more is wanted."""


class SquadronLanded(ForceEntry, frozen=True):
    island: str
    squadron: str


class Snag(StrEnum):
    IN_DEBT = "in debt"
    RELEASE_AWAY = "release away"
    QUARRY_GONE = "quarry gone"
    PARTNER_GONE = "partner gone"
    BOATS_APART = "boats apart"
    CARGO_AWAY = "cargo away"
    OPEN_SEA = "open sea"
    REARM_AT_SEA = "rearm at sea"
    PATCH_AT_SEA = "patch at sea"
    NO_CARGO_SHIP = "no cargo ship"
    AWAITS_TROOPS = "awaits troops"
    NO_TROOPS = "no troops"
    NO_ROOM = "no room"
    NOTHING_TO_FERRY = "nothing to ferry"
    OPPOSED = "opposed"
    NO_BASE = "no base"
    NOTHING_TO_UNLOAD = "nothing to unload"
    HOME_PORT = "home port"
    NOT_HELD = "not held"
    CARGO_UNWANTED = "cargo unwanted"


class Hitch(ForceEntry, frozen=True):
    """A step of its plan was held up, or could not be done."""

    snag: Snag
    place: str
    subject: str = ""
    """The step, force, contact, aircraft or base in question."""


class Crossed(ForceEntry, frozen=True):
    """Submarines rolled to get into position."""

    contact: str
    place: str
    roll: Roll


class Lot(msgspec.Struct, frozen=True, array_like=True):
    unit: str
    count: int
    purpose: str


class Bought(Entry, frozen=True):
    lots: tuple[Lot, ...]
    points: int


class Released(Entry, frozen=True):
    units: tuple[str, ...]
    points: int
    in_dockyard: tuple[tuple[str, int], ...] = ()
    """Each ship that must wait, and the turn for which it can be bought back."""


class PurchaseDropped(Entry, frozen=True):
    unit: str
    purpose: str


class Transferred(Entry, frozen=True):
    squadron: str
    start: str
    end: str


class TransferDropped(Entry, frozen=True):
    squadron: str
    end: str


class TargetsDropped(Entry, frozen=True):
    hunter: str
    contacts: tuple[str, ...]
    has_others: bool


class Searched(Entry, frozen=True):
    contact: str
    squadrons: tuple[str, ...]
    roll: Roll


class FoundNothing(Entry, frozen=True):
    place: str
    is_raid: bool


class Supported(Entry, frozen=True):
    island: str
    squadrons: tuple[str, ...]


class LoadSunk(Entry, frozen=True):
    ship: str
    troops: int
    cargo: int


class LoadLost(Entry, frozen=True):
    """From a ship that stayed afloat, in a battle fought by hand."""

    ship: str
    troops: int
    cargo: int


class DeckLost(Entry, frozen=True):
    """A squadron's ship sank. One that was being ferried gets no roll."""

    squadron: str
    ship: str
    refuge: str = ""
    roll: Roll | None = None


class Overrun(Entry, frozen=True):
    island: str
    squadrons: tuple[str, ...]


class Sighted(Entry, frozen=True):
    contact: str
    kind: Kind
    place: str
    leaves_port: bool


class EnteredPort(Entry, frozen=True):
    contact: str
    place: str


class Merged(Entry, frozen=True):
    contact: str
    into: str


class Change(StrEnum):
    CONTESTED = "contested"
    TAKEN = "taken"
    HELD = "held"
    """The fighting is over, and the holder is the same."""


class IslandChanged(Entry, frozen=True):
    island: str
    change: Change
    holder: str | None


class Surrendered(Entry, frozen=True):
    island: str
    side: str
    troops: int


class BaseFinished(Entry, frozen=True):
    island: str
    base: Base
    holder: str | None


class Cause(StrEnum):
    GAME_OVER = "game over"
    ASKED = "asked"
    ENEMY_ASKED = "enemy asked"
    FIGHT = "fight"
    LANDING = "landing"
    CAPTURE = "capture"
    FIGHTING_OVER = "fighting over"
    CONTACT_SAILED = "contact sailed"
    CONTACT_NEAR = "contact near"


class Reason(msgspec.Struct, frozen=True, omit_defaults=True):
    cause: Cause
    place: str = ""
    """For a contact, it may be one of the reader's forces."""
    kind: str = ""
    """Of the action, or of the contact."""
    contact: str = ""
    within: int = 0


class PlayStopped(Event, frozen=True):
    first_turn: int
    reason: Reason


AnyEntry = (
    Arrived | FellBack | Joined | Rearmed | Patched | Recalled | Loaded | TroopsLanded | CargoLanded
    | SquadronLanded | Hitch | Crossed | Bought | Released | PurchaseDropped | Transferred
    | TransferDropped | TargetsDropped | Searched | FoundNothing | Supported | LoadSunk | DeckLost
    | Overrun | Sighted | EnteredPort | Merged | IslandChanged | Surrendered | BaseFinished
    | LoadLost
)  # fmt: skip
