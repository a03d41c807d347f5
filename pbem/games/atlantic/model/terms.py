"""The game's fixed vocabulary."""

from enum import StrEnum
from functools import cached_property

DIE = 10
SEASONS = ("Jan/Feb", "Mar/Apr", "May/Jun", "Jul/Aug", "Sep/Oct", "Nov/Dec")

# What a build list can name besides the scenario's own ships and classes.
CONVOY_POINT = "convoy point"
PILOT = "pilot"
COMPLETE = "complete"
REPAIR = "repair"


class Alliance(StrEnum):
    ALLIES = "allies"
    AXIS = "axis"

    @cached_property
    def enemy(self) -> "Alliance":
        return Alliance.AXIS if self is Alliance.ALLIES else Alliance.ALLIES

    @cached_property
    def powers(self) -> tuple["Power", "Power"]:
        if self is Alliance.ALLIES:
            return Power.COMMONWEALTH, Power.USA
        return Power.GERMANY, Power.ITALY


class Power(StrEnum):
    COMMONWEALTH = "commonwealth"
    USA = "usa"
    GERMANY = "germany"
    ITALY = "italy"

    @cached_property
    def alliance(self) -> Alliance:
        return Alliance.ALLIES if self in (Power.COMMONWEALTH, Power.USA) else Alliance.AXIS

    @cached_property
    def partner(self) -> "Power":
        first, second = self.alliance.powers
        return second if self is first else first


class Arm(StrEnum):
    """A force holds units of one arm."""

    SUBMARINES = "submarines"
    SHIPS = "ships"
    AIRCRAFT = "aircraft"


class Kind(StrEnum):
    CARRIER = "carrier"
    BATTLESHIP = "battleship"
    CRUISER = "cruiser"
    ESCORT = "escort"
    TRANSPORT = "transport"
    SUBMARINE = "submarine"
    NAVAL_BOMBER = "naval bomber"
    LAND_BOMBER = "land bomber"
    FIGHTER = "fighter"
    CARRIER_PLANE = "carrier plane"

    @cached_property
    def arm(self) -> Arm:
        if self is Kind.SUBMARINE:
            return Arm.SUBMARINES
        return Arm.AIRCRAFT if self in _AIRCRAFT else Arm.SHIPS


_AIRCRAFT = frozenset((Kind.NAVAL_BOMBER, Kind.LAND_BOMBER, Kind.FIGHTER, Kind.CARRIER_PLANE))


class Impulse(StrEnum):
    NAVAL = "naval"
    COMBINED = "combined"
    IDLE = "idle"
    PASS = "pass"


class Weather(StrEnum):
    FINE = "fine"
    POOR = "poor"
    STORM = "storm"


class CombatType(StrEnum):
    AIR = "air"
    SUBMARINE = "submarine"
    SURFACE = "surface"


class Result(StrEnum):
    """From the combat table, worst first."""

    DESTROY = "X"
    DAMAGE = "D"
    ABORT = "A"
