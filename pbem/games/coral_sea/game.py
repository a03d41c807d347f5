"""Coral Sea under the engine's contract."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from pbem.engine.briefing import Briefing
from pbem.engine.chart import Chart
from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.orders.fields import Orders, Section
from pbem.engine.orders.review import Forecast, Problem
from pbem.engine.rules import Luck, Rules, Twin
from pbem.engine.view import Outcome
from pbem.games.coral_sea.computer.player import Advisor
from pbem.games.coral_sea.model.events import CoralSeaEvent
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.orders import typed
from pbem.games.coral_sea.model.scenario import OPTIONS, CoralSeaScenario
from pbem.games.coral_sea.model.state import State
from pbem.games.coral_sea.model.units import ships_of
from pbem.games.coral_sea.orders.check import check
from pbem.games.coral_sea.orders.forecast import forecast
from pbem.games.coral_sea.orders.form import FormMaker
from pbem.games.coral_sea.report.briefing import brief
from pbem.games.coral_sea.report.chart import chart
from pbem.games.coral_sea.report.luck import luck
from pbem.games.coral_sea.rules import control, invariants
from pbem.games.coral_sea.rules.missions import see_to_mission
from pbem.games.coral_sea.rules.phase import Phase
from pbem.games.coral_sea.rules.plan import make_plan
from pbem.games.coral_sea.rules.sequence import play_phase
from pbem.games.coral_sea.rules.setup import set_up
from pbem.games.coral_sea.rules.view import CoralSeaView, Known, observe
from pbem.games.coral_sea.twins import Secrets


class CoralSea(Rules[CoralSeaScenario, State, Known, CoralSeaEvent]):
    edition = 1
    options = OPTIONS
    scenario_type = CoralSeaScenario
    state_type = State
    known_type = Known
    event_type = CoralSeaEvent

    def __init__(self, scenario: CoralSeaScenario) -> None:
        super().__init__(scenario)
        self.theatre = Theatre(scenario)

    def setup(self, dice: Dice, journal: Journal[CoralSeaEvent]) -> State:
        return set_up(self.theatre, dice)

    def resolve(
        self,
        state: State,
        orders: Mapping[str, Orders],
        dice: Dice,
        journal: Journal[CoralSeaEvent],
    ) -> None:
        phase = Phase(self.theatre, state, dice.within("phase", state.phase), journal)
        play_phase(phase, {side: typed(given) for side, given in orders.items()})

    def observe(self, state: State, side: str) -> Known:
        return observe(self.theatre, state, side)

    def validate(self, state: State) -> Iterable[str]:
        return invariants.validate(self.theatre, state)

    def outcome(self, state: State) -> Outcome | None:
        return control.outcome(self.scenario, state)

    def form(self, view: CoralSeaView) -> Section:
        return FormMaker(self.theatre, view.known).form()

    def check(self, view: CoralSeaView, orders: Orders) -> Sequence[Problem]:
        return check(self.theatre, view.known, typed(orders))

    def forecast(self, view: CoralSeaView, orders: Orders) -> Sequence[Forecast]:
        plan = make_plan(self.theatre, view.known, typed(orders))
        see_to_mission(plan)
        return tuple(forecast(plan))

    def brief(self, view: CoralSeaView) -> Briefing:
        return brief(self.theatre, view)

    def charts(self, view: CoralSeaView) -> Sequence[Chart]:
        return [chart(self.theatre, view)]

    def advise(self, view: CoralSeaView, rng: Random) -> Orders:
        return Advisor(self.theatre, view.known, rng).orders()

    def luck(self, view: CoralSeaView) -> Iterable[Luck]:
        return luck(view)

    def losses(self, state: State) -> Iterable[tuple[str, str]]:
        yield from ((ship.side, ship.kind) for ship in state.sunk)
        ships = (*ships_of(state.forces), *state.sunk)
        for unit in (*state.land_air, *(unit for ship in ships for unit in ship.air)):
            if not unit.steps:
                yield unit.side, "air unit"

    def census(self, state: State) -> Iterable[str]:
        return invariants.census(state)

    def twins(self) -> Sequence[Twin[State]]:
        return Secrets(self.theatre).twins()
