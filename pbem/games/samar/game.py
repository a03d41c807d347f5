"""Samar under the engine's contract."""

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
from pbem.games.samar.computer.player import advise
from pbem.games.samar.model.events import SamarEvent
from pbem.games.samar.model.orders import typed
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.scenario import OPTIONS, SamarScenario
from pbem.games.samar.model.state import Fate, State
from pbem.games.samar.orders.check import check, forecast
from pbem.games.samar.orders.form import form
from pbem.games.samar.report.briefing import brief
from pbem.games.samar.report.chart import charts
from pbem.games.samar.report.luck import luck
from pbem.games.samar.rules import ending, invariants
from pbem.games.samar.rules.battle import Battle
from pbem.games.samar.rules.sequence import play_exchange
from pbem.games.samar.rules.setup import first_state
from pbem.games.samar.rules.view import Known, SamarView, observe
from pbem.games.samar.twins import Secrets


class Samar(Rules[SamarScenario, State, Known, SamarEvent]):
    edition = 1
    options = OPTIONS
    scenario_type = SamarScenario
    state_type = State
    known_type = Known
    event_type = SamarEvent

    def __init__(self, scenario: SamarScenario) -> None:
        super().__init__(scenario)
        self.roster = Roster(scenario)

    def setup(self, dice: Dice, journal: Journal[SamarEvent]) -> State:
        return first_state(self.roster, dice)

    def resolve(
        self, state: State, orders: Mapping[str, Orders], dice: Dice, journal: Journal[SamarEvent]
    ) -> None:
        battle = Battle(self.roster, state, dice, journal)
        play_exchange(battle, {side: typed(given) for side, given in orders.items()})

    def observe(self, state: State, side: str) -> Known:
        return observe(state, side)

    def validate(self, state: State) -> Iterable[str]:
        return invariants.validate(self.roster, state)

    def outcome(self, state: State) -> Outcome | None:
        return ending.outcome(self.roster, state)

    def form(self, view: SamarView) -> Section:
        return form(self.roster, view.known)

    def check(self, view: SamarView, orders: Orders) -> Sequence[Problem]:
        return check(self.roster, view.known, typed(orders))

    def forecast(self, view: SamarView, orders: Orders) -> Sequence[Forecast]:
        return tuple(forecast(self.roster, view.known, typed(orders)))

    def brief(self, view: SamarView) -> Briefing:
        return brief(self.roster, view)

    def charts(self, view: SamarView) -> Sequence[Chart]:
        return charts(self.roster, view)

    def advise(self, view: SamarView, rng: Random) -> Orders:
        return advise(self.roster, view.known, rng)

    def luck(self, view: SamarView) -> Iterable[Luck]:
        return luck(view)

    def losses(self, state: State) -> Iterable[tuple[str, str]]:
        return [(ship.side, ship.kind) for ship in state.ships if ship.fate is Fate.SUNK]

    def turns(self, view: SamarView) -> int:
        """Each exchange but the set-up."""
        return max(0, view.exchange - 1)

    def census(self, state: State) -> Iterable[str]:
        return [ship.name for ship in state.ships]

    def twins(self) -> Sequence[Twin[State]]:
        return Secrets(self.roster).twins()
