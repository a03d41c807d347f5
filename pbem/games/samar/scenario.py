"""The scenario file: the ships, the tables and every number that the rules use."""

import math
from enum import StrEnum
from typing import Annotated

import msgspec

from pbem.engine.checklist import Checklist
from pbem.engine.hexes import COMPASS, Hex
from pbem.engine.orders.fields import Choice, Flag, Section
from pbem.engine.scenario import Count, Data, Positive, Scenario
from pbem.games.samar.orders import Signal

ALLIES, JAPAN = SIDES = ("allies", "japan")
EVERY_ROUND, EVERY_CYCLE = "every round", "every cycle"

OPTIONS = Section(
    {
        "myoko": Flag(rule="SA-2", help="Give Japan the cruiser that had been sent home."),
        "orders": Choice(
            (EVERY_ROUND, EVERY_CYCLE),
            default=EVERY_ROUND,
            rule="SA-G20",
            help="How often the players write orders.",
        ),
        "facing": Flag(rule="SA-B7", help="Fewer guns bear over the bow and stern."),
    },
    noun="option",
)


class Kind(StrEnum):
    BATTLESHIP = "BB"
    HEAVY_CRUISER = "CA"
    LIGHT_CRUISER = "CL"
    DESTROYER = "DD"
    ESCORT = "DE"
    CARRIER = "CVE"

    @property
    def plural(self) -> str:
        """The word by which orders name every ship of this kind."""
        return _PLURALS[self]

    @property
    def is_small(self) -> bool:
        return self in (Kind.DESTROYER, Kind.ESCORT)

    @property
    def makes_smoke(self) -> bool:
        return self.is_small or self is Kind.LIGHT_CRUISER


_PLURALS = {
    Kind.BATTLESHIP: "battleships",
    Kind.HEAVY_CRUISER: "cruisers",
    Kind.LIGHT_CRUISER: "light cruisers",
    Kind.DESTROYER: "destroyers",
    Kind.ESCORT: "escorts",
    Kind.CARRIER: "carriers",
}


class Box(StrEnum):
    """A row of a damage sheet. All but the hull are weapons too."""

    PRIMARY = "primary"
    SECONDARY = "secondary"
    TERTIARY = "tertiary"
    TORPEDO = "torpedo"
    HULL = "hull"


GUNS = (Box.PRIMARY, Box.SECONDARY, Box.TERTIARY)


class Armor(StrEnum):
    HEAVY = "heavy"
    LIGHT = "light"


class Trait(StrEnum):
    UNWIELDY = "unwieldy"  # SA-22
    TIMID = "timid"  # SA-23
    CHARMED = "charmed"  # SA-24
    LUCKY = "lucky"  # SA-25


class Aircraft(StrEnum):
    FIGHTER = "FM-2"
    UNARMED = "unarmed TBM"
    ARMED = "armed TBM"


class ShipClass(Data, frozen=True):
    kind: Kind
    hull: Positive
    speed: Positive
    points: Count
    primary: Count = 0
    secondary: Count = 0
    tertiary: Count = 0
    torpedo: Count = 0
    flak: Count = 0
    armor: dict[Box, Armor] = {}

    def boxes(self) -> dict[Box, int]:
        return {box: getattr(self, box) for box in Box}


class Entry(Data, frozen=True):
    name: str
    ship_class: str = msgspec.field(name="class")
    traits: tuple[Trait, ...] = ()
    option: str = ""
    """The option without which the ship is absent."""


class Group(Data, frozen=True):
    name: str
    side: str
    starts: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    heading: str
    orders: Signal
    ships: tuple[Entry, ...]
    divided: bool = False
    """Whether its ships are shared evenly among the start hexes, rather than set up together."""


class Sea(Data, frozen=True):
    sighting: Positive
    squall_from: Positive
    ships_in_a_hex: Positive
    restart_from: Positive
    engines_lost_up_to: Count


class Ending(Data, frozen=True):
    break_off_up_to: tuple[Count, ...]
    last_round: Annotated[int, msgspec.Meta(ge=1, le=8)]
    """Any longer, and ships could sail past the last hex number."""
    carriers_to_sink: Count


class Fire(Data, frozen=True):
    hit_on: Annotated[int, msgspec.Meta(ge=1, le=6)]
    gun_ranges: dict[Box, Count]
    torpedo_range: Count
    long_lance_divisors: tuple[Positive, ...]
    point_blank: Count
    bonus_cap: Count
    allied_bonus: Count
    allied_bonus_cap: Count
    small_target_divisor: Positive
    unwieldy_divisor: Positive
    flees_up_to: Count
    smoke_divisor: Positive
    smoke_hexes_that_block: Positive
    bow_percent: Positive
    stern_percent: Positive
    primary_hull_boxes: Positive
    japanese_reloads: Count

    def torpedo_reach(self, side: str) -> int:
        return self.torpedo_range + (len(self.long_lance_divisors) if side == JAPAN else 0)


class Evasion(Data, frozen=True):
    at_least: int
    slowed: Positive
    silent_until: Count


class Air(Data, frozen=True):
    flights: Count
    steps: Positive
    make_up: Annotated[tuple[Aircraft, ...], msgspec.Meta(min_length=6, max_length=6)]
    bomb_dice: tuple[Positive, ...]
    modifier_limit: Count
    evasion: Annotated[tuple[Evasion, ...], msgspec.Meta(min_length=1)]


class Result(Data, frozen=True):
    """One line of a damage table."""

    superficial: bool = False
    box: Box | None = None
    hull: Count = 0
    hull_dice: Count = 0
    speed: Count = 0
    stopped: bool = False
    bridge: bool = False
    magazine: bool = False
    critical: bool = False


DamageTable = Annotated[tuple[Result, ...], msgspec.Meta(min_length=11, max_length=11)]


class DamageTables(Data, frozen=True):
    gunnery: DamageTable
    torpedo: DamageTable
    critical: DamageTable


class SamarScenario(Scenario, frozen=True):
    own_words = COMPASS

    start_hexes: dict[str, Hex]
    cycles: Annotated[tuple[tuple[Positive, ...], ...], msgspec.Meta(min_length=1, max_length=5)]
    sea: Sea
    ending: Ending
    fire: Fire
    air: Air
    damage: DamageTables
    classes: dict[str, ShipClass]
    groups: tuple[Group, ...]

    def cross_check(self, check: Checklist) -> None:
        ships = [ship for group in self.groups for ship in group.ships]
        check.sides_are(SIDES, self.side_ids)
        check.each_once("ship or group", [g.name for g in self.groups] + [s.name for s in ships])
        check.all_known("class", (ship.ship_class for ship in ships), self.classes)
        for group in self.groups:
            check.all_known("side", [group.side], SIDES)
            check.all_known("heading", [group.heading], COMPASS)
            check.all_known("start hex", group.starts, self.start_hexes)
        check.stop_if_any()
        self._check_forces(check)
        self._check_tables(check)

    def _check_forces(self, check: Checklist) -> None:
        sides = {group.side for group in self.groups}
        check.require(sides == {*SIDES}, "each side needs a group", "groups")
        designs = [self.classes[ship.ship_class] for group in self.groups for ship in group.ships]
        carriers = sum(design.kind is Kind.CARRIER for design in designs)
        is_in_reach = self.ending.carriers_to_sink <= carriers
        cause = f"carriers to sink can be {carriers} at most"
        check.require(is_in_reach, cause, "ending", "carriers to sink")
        crowds = {
            group.name: math.ceil(len(group.ships) / (len(group.starts) if group.divided else 1))
            for group in self.groups
        }
        name = max(crowds, key=crowds.__getitem__)
        cause = f"ships in a hex must be {crowds[name]} or more, for {name} to set up"
        check.require(crowds[name] <= self.sea.ships_in_a_hex, cause, "sea", "ships in a hex")

    def _check_tables(self, check: Checklist) -> None:
        fastest = max(speed for cycle in self.cycles for speed in cycle)
        for name, design in self.classes.items():
            cause = f"{name} is faster than any cycle moves: {fastest} at most"
            check.require(design.speed <= fastest, cause, design, "speed")
        has_all = set(self.fire.gun_ranges) == {*GUNS}
        check.require(has_all, "gun ranges needs all three calibres", "fire", "gun ranges")
        cause = f"bomb dice needs a number for each of the {self.air.steps} steps"
        check.require(len(self.air.bomb_dice) == self.air.steps, cause, "air", "bomb dice")
        for result in self.damage.critical:
            check.require(not result.critical, "a critical hit cannot cause another", result)


def enemy_of(side: str) -> str:
    return JAPAN if side == ALLIES else ALLIES
