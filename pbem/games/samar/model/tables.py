"""The parts of a scenario file: its classes, groups and tables."""

from enum import StrEnum
from typing import Annotated

import msgspec

from pbem.engine.scenario import Count, Data, Positive
from pbem.games.samar.model.orders import Signal

ALLIES, JAPAN = SIDES = ("allies", "japan")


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
        return PLURALS[self]

    @property
    def is_small(self) -> bool:
        return self in (Kind.DESTROYER, Kind.ESCORT)

    @property
    def is_heavy(self) -> bool:
        return self in (Kind.BATTLESHIP, Kind.HEAVY_CRUISER)

    @property
    def makes_smoke(self) -> bool:
        return self.is_small or self is Kind.LIGHT_CRUISER


PLURALS = {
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
    carriers_to_sink: Count = 0
    lead_to_win: tuple[Positive, ...] = ()
    """In points, by the rounds that Japan had. With none, any lead will do, and has no grade."""
    decisive_margin: Positive = 30
    cripples_score_half: bool = False
    shaken_by_blows: tuple[Positive, ...] = ()
    """Kurita takes 1 from his roll for each of these numbers that the blows have reached."""
    steady_rounds: Count = 2
    """No blow alters his roll after these."""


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
    turn_away_cycles: Annotated[int, msgspec.Meta(ge=0, le=5)] = 0
    """For how long torpedoes keep the heavy ships in a hex from making headway."""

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
    evasions_that_scatter: Count = 0
    """So many by one ship make every ship in her hex evade. With 0, none do."""
    sunk_ships_throw_flak: bool = True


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
