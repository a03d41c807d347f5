"""The Solomons campaign under the engine's contract."""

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
from pbem.games.solomons.computer.player import Advisor
from pbem.games.solomons.model.events import SolomonsEvent
from pbem.games.solomons.model.orders import typed
from pbem.games.solomons.model.scenario import OPTIONS, SolomonsScenario
from pbem.games.solomons.model.state import State
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders.check import problems
from pbem.games.solomons.orders.forecast import forecast
from pbem.games.solomons.orders.form import FormMaker
from pbem.games.solomons.report.briefing import brief
from pbem.games.solomons.report.chart import charts
from pbem.games.solomons.report.luck import luck
from pbem.games.solomons.rules import invariants
from pbem.games.solomons.rules.sequence import Exchange
from pbem.games.solomons.rules.setup import set_up
from pbem.games.solomons.rules.view import Known, SolomonsView, observe
from pbem.games.solomons.twins import Secrets


class Solomons(Rules[SolomonsScenario, State, Known, SolomonsEvent]):
    edition = 1
    options = OPTIONS
    scenario_type = SolomonsScenario
    state_type = State
    known_type = Known
    event_type = SolomonsEvent

    def __init__(self, scenario: SolomonsScenario) -> None:
        super().__init__(scenario)
        self.theatre = Theatre(scenario)

    def setup(self, dice: Dice, journal: Journal[SolomonsEvent]) -> State:
        return set_up(self.scenario)

    def resolve(
        self,
        state: State,
        orders: Mapping[str, Orders],
        dice: Dice,
        journal: Journal[SolomonsEvent],
    ) -> None:
        exchange = Exchange(self.theatre, state, dice, journal)
        exchange.play({side: typed(given) for side, given in orders.items()})

    def observe(self, state: State, side: str) -> Known:
        return observe(self.theatre, state, side)

    def validate(self, state: State) -> Iterable[str]:
        return invariants.validate(self.theatre, state)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def form(self, view: SolomonsView) -> Section:
        return FormMaker(self.theatre, view.known).form()

    def check(self, view: SolomonsView, orders: Orders) -> Sequence[Problem]:
        return problems(self.theatre, view.known, typed(orders))

    def forecast(self, view: SolomonsView, orders: Orders) -> Sequence[Forecast]:
        return tuple(forecast(self.theatre, view.known, typed(orders)))

    def brief(self, view: SolomonsView) -> Briefing:
        return brief(self.theatre, view)

    def charts(self, view: SolomonsView) -> Sequence[Chart]:
        return charts(self.theatre, view)

    def advise(self, view: SolomonsView, rng: Random) -> Orders:
        return Advisor(self.theatre, view.known, rng).orders()

    def luck(self, view: SolomonsView) -> Iterable[Luck]:
        return luck(view)

    def turns(self, view: SolomonsView) -> int:
        return view.known.turn - 1

    def losses(self, state: State) -> Iterable[tuple[str, str]]:
        return [
            (loss.side, self.theatre.catalogue[loss.side][loss.name or loss.card].kind)
            for loss in state.sunk
        ]

    def census(self, state: State) -> Iterable[str]:
        return invariants.census(self.theatre, state)

    def twins(self) -> Sequence[Twin[State]]:
        return Secrets(self.theatre).twins()
