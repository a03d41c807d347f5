"""The Battle of the Atlantic under the engine's contract."""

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
from pbem.games.atlantic.computer.allies import AlliedStaff
from pbem.games.atlantic.computer.axis import AxisStaff
from pbem.games.atlantic.model.events import AtlanticEvent
from pbem.games.atlantic.model.scenario import OPTIONS, AtlanticScenario
from pbem.games.atlantic.model.state import State
from pbem.games.atlantic.model.terms import Alliance
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.orders.check import Checker
from pbem.games.atlantic.orders.forecast import Forecaster
from pbem.games.atlantic.orders.form import FormMaker
from pbem.games.atlantic.report.briefing import Briefer
from pbem.games.atlantic.report.chart import Cartographer
from pbem.games.atlantic.report.luck import luck
from pbem.games.atlantic.rules import invariants, victory
from pbem.games.atlantic.rules.sequence import play_turn
from pbem.games.atlantic.rules.setup import set_up
from pbem.games.atlantic.rules.standing_orders import adopt
from pbem.games.atlantic.rules.turn import Turn
from pbem.games.atlantic.rules.view import AtlanticView, Known, observe
from pbem.games.atlantic.twins import Secrets


class Atlantic(Rules[AtlanticScenario, State, Known, AtlanticEvent]):
    edition = 1
    options = OPTIONS
    scenario_type = AtlanticScenario
    state_type = State
    known_type = Known
    event_type = AtlanticEvent

    def __init__(self, scenario: AtlanticScenario) -> None:
        super().__init__(scenario)
        self.theatre = Theatre(scenario)

    def setup(self, dice: Dice, journal: Journal[AtlanticEvent]) -> State:
        return set_up(self.theatre)

    def resolve(
        self,
        state: State,
        orders: Mapping[str, Orders],
        dice: Dice,
        journal: Journal[AtlanticEvent],
    ) -> None:
        for side in self.scenario.side_ids:
            adopt(self.theatre, state.situation.turn, state.navies, side, orders[side])
        for _ in range(self.scenario.options["turns per exchange"]):
            if self.outcome(state) is None:
                turn_dice = dice.within("turn", state.situation.turn)
                play_turn(Turn(self.theatre, state, turn_dice, journal))

    def observe(self, state: State, side: str) -> Known:
        return observe(self.theatre, state, side)

    def validate(self, state: State) -> Iterable[str]:
        return invariants.validate(self.theatre, state)

    def outcome(self, state: State) -> Outcome | None:
        return victory.outcome(self.theatre, state.history)

    def form(self, view: AtlanticView) -> Section:
        return FormMaker(self.theatre, view.known).form()

    def check(self, view: AtlanticView, orders: Orders) -> Sequence[Problem]:
        return tuple(Checker(self.theatre, view.known).problems(orders))

    def forecast(self, view: AtlanticView, orders: Orders) -> Sequence[Forecast]:
        return tuple(Forecaster(self.theatre, view, orders).lines())

    def brief(self, view: AtlanticView) -> Briefing:
        return Briefer(self.theatre, view).brief()

    def charts(self, view: AtlanticView) -> Sequence[Chart]:
        return [Cartographer(self.theatre, view).chart()]

    def advise(self, view: AtlanticView, rng: Random) -> Orders:
        staff = AlliedStaff if view.known.alliance is Alliance.ALLIES else AxisStaff
        return staff(self.theatre, view.known, rng).orders()

    def luck(self, view: AtlanticView) -> Iterable[Luck]:
        return luck(view)

    def losses(self, state: State) -> Iterable[tuple[str, str]]:
        for power, lost in state.losses.items():
            for kind, number in lost.items():
                yield from [(self.scenario.players[power], kind)] * number

    def turns(self, view: AtlanticView) -> int:
        return len(view.known.history)

    def census(self, state: State) -> Iterable[str]:
        return invariants.census(self.theatre, state)

    def twins(self) -> Sequence[Twin[State]]:
        return Secrets(self.theatre).twins()
