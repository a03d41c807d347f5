"""The scenario's tables of costs, modifiers and results."""

from bisect import bisect_right
from enum import StrEnum
from operator import itemgetter
from typing import Annotated

import msgspec

from pbem.engine.checklist import Checklist
from pbem.engine.scenario import Count, Data, Positive

Numbers = Annotated[tuple[int, ...], msgspec.Meta(min_length=1)]
Pairs = Annotated[tuple[tuple[Positive, Positive], ...], msgspec.Meta(min_length=1)]


class Result(StrEnum):
    """The results of the fire table, mildest first (TA-B4)."""

    NONE = "none"
    PIN_CHECK = "PTC"
    CHECK = "NMC"
    CHECK_1 = "1MC"
    CHECK_2 = "2MC"
    CHECK_3 = "3MC"
    CASUALTY = "K/3"
    KILL = "KIA"

    @property
    def severity(self) -> int:
        return _RESULTS.index(self)

    @property
    def check_modifier(self) -> int:
        return min(self.severity, Result.CHECK_3.severity) - Result.CHECK.severity


_RESULTS = tuple(Result)


class TerrainEffects(Data, frozen=True):
    cost: Positive
    cover: Count
    height: Count


class Movement(Data, frozen=True):
    tank_wading_at_low_tide: Positive
    tank_wading: Positive
    tank_landing: Positive
    swimming: Positive
    amphibian_in_wire: Positive
    amphibian_landing: Positive
    ticks: Positive
    infantry: Positive
    leader: Positive
    wounded_leader: Positive
    routing: Positive
    leader_bonus: Count
    double_time: Count
    free_load: Count
    tiring_advance: Positive
    vehicle_climb: Count
    squads_in_a_hex: Positive
    vehicles_in_a_hex: Positive
    bogs_on: Positive
    bog_landing: int
    bog_wire: int
    bog_jungle: int
    bog_trench: int
    frees_up_to: Count
    safer_ways: bool = False


class Fire(Data, frozen=True):
    columns: Pairs
    results: Annotated[tuple[Result, ...], msgspec.Meta(min_length=1)]
    most_shots: Positive
    ocean: int
    moving: int
    in_the_open: int
    exhausted: int
    in_wire: int
    uphill: int
    trench: int
    gun_shield: int
    aboard: int
    charge: Positive
    thrown: int
    thrower: int
    clears_wire: Result
    bunker: Count = 0
    surprise: int = 0
    surprise_range: Count = 0

    def __post_init__(self) -> None:
        with Checklist() as check:
            cause = "the columns of the fire table must run from the weakest up"
            check.require(list(self.columns) == sorted(self.columns), cause, "columns")

    def column(self, firepower: float, shift: int = 0) -> tuple[int, int] | None:
        """The firepower and number of the column that this reaches, if any."""
        index = bisect_right(self.columns, firepower, key=itemgetter(0)) - 1 - shift
        return self.columns[index] if index >= 0 else None

    def result(self, margin: int) -> Result:
        return Result.NONE if margin < 0 else self.results[min(margin, len(self.results) - 1)]

    def killed(self, margin: int) -> int:
        return margin - len(self.results) + 2

    def margin_for(self, wanted: Result) -> int:
        enough = (m for m, each in enumerate(self.results) if each.severity >= wanted.severity)
        return next(enough, len(self.results))


class Ordnance(Data, frozen=True):
    range_band: Positive
    vehicles: dict[str, Numbers]
    infantry: dict[str, Numbers]
    gun_turning: int
    turret_turning: int
    advancing: int
    firer_moved: int
    pinned: int
    buttoned_up: int
    moving_vehicle: int
    concealed: int
    large_target: int
    close_range: Numbers
    most_acquisition: Count


class Morale(Data, frozen=True):
    desperation: int
    self_rally: int
    rally_in_cover: int
    wound_kills_from: Positive


class CloseCombat(Data, frozen=True):
    odds: Pairs
    hand_to_hand: int
    broken_target: int
    ambush_margin: Positive
    ambush_concealed: int
    squad_against_vehicle: int
    half_squad_against_vehicle: int
    open_topped: int

    def kill_number(self, attack: float, defence: float) -> int:
        return sum(attack * theirs >= defence * ours for ours, theirs in self.odds)
