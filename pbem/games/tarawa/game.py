"""Tarawa under the engine's contract."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from random import Random

from pbem.engine.briefing import Briefing
from pbem.engine.chart import Chart
from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.orders.fields import Orders, Section
from pbem.engine.orders.review import Forecast, Problem
from pbem.engine.rules import Luck, Rules, Twin
from pbem.engine.view import Outcome
from pbem.games.tarawa.computer.player import advise
from pbem.games.tarawa.model.events import TarawaEvent
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import typed
from pbem.games.tarawa.model.scenario import OPTIONS, TarawaScenario
from pbem.games.tarawa.model.state import State
from pbem.games.tarawa.orders.check import Checker
from pbem.games.tarawa.orders.forecast import forecast
from pbem.games.tarawa.orders.form import form
from pbem.games.tarawa.orders.rehearsal import Staff
from pbem.games.tarawa.report.briefing import brief
from pbem.games.tarawa.report.chart import charts
from pbem.games.tarawa.report.luck import luck
from pbem.games.tarawa.rules import invariants, victory
from pbem.games.tarawa.rules.battle import Battle
from pbem.games.tarawa.rules.garrison import Draw
from pbem.games.tarawa.rules.sequence import play_exchange
from pbem.games.tarawa.rules.setup import first_state
from pbem.games.tarawa.rules.view import Known, TarawaView, observe
from pbem.games.tarawa.twins import Secrets


class Tarawa(Rules[TarawaScenario, State, Known, TarawaEvent]):
    edition = 1
    options = OPTIONS
    scenario_type = TarawaScenario
    state_type = State
    known_type = Known
    event_type = TarawaEvent

    def __init__(self, scenario: TarawaScenario) -> None:
        super().__init__(scenario)
        self.island = Island(scenario)
        self._checkers: dict[str, Checker] = {}

    def setup(self, dice: Dice, journal: Journal[TarawaEvent]) -> State:
        draws = count()

        def below(bound: int) -> int:
            return dice.roll("set-up", next(draws), sides=bound).total - 1

        return first_state(self.island, Draw(self.island, below).set_up())

    def resolve(
        self, state: State, orders: Mapping[str, Orders], dice: Dice, journal: Journal[TarawaEvent]
    ) -> None:
        battle = Battle(self.island, state, dice, journal)
        play_exchange(battle, {side: typed(given) for side, given in orders.items()})

    def observe(self, state: State, side: str) -> Known:
        return observe(self.island.ground, state, side)

    def validate(self, state: State) -> Iterable[str]:
        return invariants.validate(self.island, state)

    def outcome(self, state: State) -> Outcome | None:
        return victory.outcome(self.scenario, state)

    def form(self, view: TarawaView) -> Section:
        return form(self.island.with_works(view.known.works), view.known)

    def check(self, view: TarawaView, orders: Orders) -> Sequence[Problem]:
        return self._checker(view).check(typed(orders))

    def forecast(self, view: TarawaView, orders: Orders) -> Sequence[Forecast]:
        return tuple(forecast(self._checker(view).staff, typed(orders)))

    def brief(self, view: TarawaView) -> Briefing:
        return brief(self.island.with_works(view.known.works), view)

    def charts(self, view: TarawaView) -> Sequence[Chart]:
        return charts(self.island.with_works(view.known.works), view)

    def advise(self, view: TarawaView, rng: Random) -> Orders:
        return advise(self._checker(view).staff, rng)

    def luck(self, view: TarawaView) -> Iterable[Luck]:
        return luck(view)

    def losses(self, state: State) -> Iterable[tuple[str, str]]:
        """By what each was at the start, since a squad is mostly a half-squad when it dies."""
        musters = (*self.scenario.marines, *self.scenario.garrison)
        kinds = {each.name: self.scenario.types[each.type].kind.value for each in musters}
        return [(unit.side, kinds[unit.name]) for unit in state.units if unit.lost]

    def turns(self, view: TarawaView) -> int:
        return view.known.turn

    def census(self, state: State) -> Iterable[str]:
        return [unit.name for unit in state.units]

    def twins(self) -> Sequence[Twin[State]]:
        return Secrets(self.island).twins()

    def _checker(self, view: TarawaView) -> Checker:
        """The one for this very view, so that what it has worked out serves again."""
        checker = self._checkers.get(view.side)
        if checker is None or checker.known is not view.known:
            checker = self._checkers[view.side] = Checker(Staff(self.island, view.known))
        return checker
