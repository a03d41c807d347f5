"""One phase while it is being played: the state, and what lasts only until the phase ends."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.games.coral_sea.model.events import (
    CoralSeaEvent,
    Ditched,
    OrderResult,
    Reason,
    Result,
    Scored,
)
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.scenario import CoralSeaScenario
from pbem.games.coral_sea.model.state import State
from pbem.games.coral_sea.model.units import FULL_STEPS, AirUnit, Force, Ship
from pbem.games.coral_sea.rules.plan import Plan


@dataclass
class Phase:
    theatre: Theatre
    state: State
    dice: Dice
    journal: Journal[CoralSeaEvent]
    plans: dict[str, Plan] = field(default_factory=dict)
    sailing_order: dict[str, list[Force]] = field(default_factory=dict)
    spent: list[Force | AirUnit] = field(default_factory=list)
    """Interceptors that have had their turn in the move now being made."""
    passed: set[str] = field(default_factory=set)
    """The areas that a marker has entered in the move now being made."""
    rearming: list[Force] = field(default_factory=list)
    """Carrier forces that have flown a strike (CS-68)."""
    scouts: dict[Force, list[AirUnit]] = field(default_factory=dict)
    """The air units that each carrier force keeps for its searches (CS-73)."""
    found: set[str] = field(default_factory=set)
    """Submarines that have been found or have fired."""
    fired: set[str] = field(default_factory=set)
    entered_by_night: set[str] = field(default_factory=set)
    raided: set[str] = field(default_factory=set)
    bombed: set[str] = field(default_factory=set)
    """The raided bases that a bomber reached."""
    results: dict[str, list[OrderResult]] = field(default_factory=lambda: defaultdict(list))
    """What each side has been told of its orders."""

    @cached_property
    def scenario(self) -> CoralSeaScenario:
        return self.theatre.scenario

    @property
    def sides(self) -> tuple[str, str]:
        """The side with the initiative first."""
        return self.state.initiative, self.enemy_of(self.state.initiative)

    def enemy_of(self, side: str) -> str:
        return self.theatre.enemies[side]

    def announce(self, event: CoralSeaEvent) -> None:
        self.journal.tell(self.theatre.sides, event)

    def tell_each(self, as_seen_by: Callable[[str], CoralSeaEvent]) -> None:
        for side in self.theatre.sides:
            self.journal.tell(side, as_seen_by(side))

    def note(self, unit: Force | AirUnit, result: Result, where: str = "") -> None:
        """Tell a unit's owner what came of its orders."""
        self.report(unit.side, OrderResult(unit.name, result, where))

    def report(self, side: str, result: OrderResult) -> None:
        self.results[side].append(result)
        self.journal.tell(side, result)

    def score(self, side: str, points: int, reason: Reason, subject: str = "") -> None:
        self.state.commands[side].score += points
        self.announce(Scored(side, points, reason, subject))

    def begin_move(self) -> None:
        """Interceptors are free again in each side's move, and in each side's attacks."""
        self.spent.clear()
        self.passed.clear()

    def rearm(self, forces: Iterable[Force]) -> None:
        if self.scenario.combat.carriers_rearm:
            self.rearming += [force for force in forces if force.air]

    def draw_off(self, forces: Sequence[Force], area: str) -> None:
        """They went for a dummy. Those that were rearming already had no strike to waste."""
        ready = [force for force in forces if force not in self.rearming]
        self.waste_a_strike((unit for force in ready for unit in force.air), area)
        self.rearm(ready)

    def waste_a_strike(self, flown: Iterable[AirUnit], area: str) -> None:
        """Only units at full strength suffer, since a loss would show in the score (CS-79)."""
        fresh = [unit for unit in flown if unit.steps == FULL_STEPS]
        if units := fresh[: self.scenario.combat.steps_lost_by_a_wasted_strike]:
            for unit in units:
                unit.steps -= 1
            self.journal.tell(units[0].side, Ditched(tuple(unit.name for unit in units), area))

    def is_free(self, unit: Force | AirUnit) -> bool:
        return unit not in self.spent

    def loaded(self, boats: Force) -> list[Ship]:
        """The submarines of a force that have not fired in this phase."""
        return [boat for boat in boats.ships if boat.name not in self.fired]

    def can_fight(self, force: Force) -> bool:
        return not force.is_submarine or bool(self.loaded(force))

    def bombers(self, side: str) -> list[AirUnit]:
        return self.theatre.bombers(self.state.land_air, side, self.state.wrecked)

    def flying(self, side: str) -> list[AirUnit]:
        air, wrecked = self.state.land_air, self.state.wrecked
        return [unit for unit in air if unit.side == side and self.theatre.can_fly(unit, wrecked)]
