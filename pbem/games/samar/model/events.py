"""What happens in a round. Both sides see all of it but `Hindered`, which would betray orders."""

from enum import StrEnum

import msgspec

from pbem.engine.dice import Contest, Roll
from pbem.engine.events import Event
from pbem.engine.hexes import Hex
from pbem.engine.pools import Pool
from pbem.games.samar.model.state import Engines
from pbem.games.samar.model.tables import Aircraft, Box, Evasion


class Hit(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """One roll on a damage table, and what it did."""

    ship: str
    roll: int = 0
    """It is 0 if the hit was never rolled for: the ship was lucky, or had already sunk."""
    scatter: Roll | None = None
    """How a Long Lance found this ship among those in the hex."""
    shrugged_off: bool = False
    superficial: bool = False
    bounced_off: Box | None = None
    lost: Box | None = None
    boxes: int = 0
    flooding: Roll | None = None
    speed: int = 0
    stopped: bool = False
    bridge: bool = False
    magazine: bool = False
    sank: bool = False
    critical: "Hit | None" = None

    def with_critical(self) -> list["Hit"]:
        return [self, self.critical] if self.critical else [self]


class Cut(StrEnum):
    """Why a weapon threw fewer dice than it has boxes."""

    SMALL_TARGET = "small target"
    UNWIELDY = "unwieldy guns"
    SMOKE = "smoke"
    LONG_RANGE = "long range"
    BOW = "over the bow"
    STERN = "over the stern"


class Hindrance(StrEnum):
    LEFT = "left"
    LEFT_EVADING = "left evading"
    LOST_MOVE = "lost move"
    WAITED = "waited"
    HEX_FULL = "hex full"
    OBJECT_GONE = "object gone"
    SWITCHED = "switched"
    SILENT = "silent"
    BRIDGE_OUT = "bridge out"
    TURNING_AWAY = "turning away"
    NO_SIGHT = "no sight"
    IN_SIGHT = "in sight"
    ADRIFT = "adrift"


class Timed(Event, frozen=True, gc=False):
    impulse: int


class Deployed(Timed, frozen=True):
    pass


class Initiative(Timed, frozen=True):
    contest: Contest


class AirAttack(Timed, frozen=True):
    flight: str
    aircraft: Aircraft
    make_up_roll: int
    target: str
    flak: Pool | None
    steps_left: int
    bombs: Pool | None
    hits: tuple[Hit, ...]


class Evaded(Timed, frozen=True):
    flight: str
    target: str
    roll: Roll
    result: Evasion | None


class Scattered(Timed, frozen=True):
    """The others in a hex, who had to keep clear of a ship that was dodging several flights."""

    ships: tuple[str, ...]
    target: str
    result: Evasion


class Moved(Timed, frozen=True):
    side: str
    ships: tuple[str, ...]
    start: Hex
    end: Hex


class SmokeLaid(Timed, frozen=True):
    side: str
    ships: tuple[str, ...]
    hexes: tuple[Hex, ...]


class SquallRolled(Timed, frozen=True):
    at: Hex
    roll: Roll


class Salvo(Timed, frozen=True):
    side: str
    ship: str
    weapon: Box
    target: str
    start: Hex
    end: Hex
    cuts: tuple[Cut, ...]
    dice: Pool
    hits: tuple[Hit, ...]


class NerveTested(Timed, frozen=True):
    ship: str
    attacker: str
    roll: Roll


class TurnedAway(Timed, frozen=True):
    ships: tuple[str, ...]
    attacker: str


class RestartTried(Timed, frozen=True):
    ship: str
    roll: Roll
    engines: Engines


class Exited(Timed, frozen=True):
    ship: str


class BreakOffRolled(Timed, frozen=True):
    roll: Roll


class Hindered(Timed, frozen=True):
    """Why a ship did other than its orders say, or what it cost to obey them."""

    ship: str
    cause: Hindrance


SamarEvent = (
    Deployed
    | Initiative
    | AirAttack
    | Evaded
    | Scattered
    | Moved
    | SmokeLaid
    | SquallRolled
    | Salvo
    | NerveTested
    | TurnedAway
    | RestartTried
    | Exited
    | BreakOffRolled
    | Hindered
)
