"""Samar under the engine's contract."""

from pbem.engine.parts import Parts, RulesFromParts
from pbem.games.samar.computer.player import advise
from pbem.games.samar.model.events import SamarEvent
from pbem.games.samar.model.orders import SideOrders
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.scenario import OPTIONS, SamarScenario
from pbem.games.samar.model.state import State
from pbem.games.samar.orders.check import check, forecast
from pbem.games.samar.orders.form import form
from pbem.games.samar.report.briefing import brief
from pbem.games.samar.report.chart import charts
from pbem.games.samar.report.luck import luck
from pbem.games.samar.rules import ending, invariants
from pbem.games.samar.rules.sequence import resolve
from pbem.games.samar.rules.setup import first_state
from pbem.games.samar.rules.view import Known, observe
from pbem.games.samar.twins import Secrets


class Samar(RulesFromParts[SamarScenario, Roster, State, Known, SamarEvent]):
    edition = 1
    options = OPTIONS
    scenario_type = SamarScenario
    state_type = State
    known_type = Known
    event_type = SamarEvent
    parts = Parts(
        theatre=Roster,
        orders_type=SideOrders,
        setup=first_state,
        resolve=resolve,
        observe=lambda roster, state, side: observe(state, side),
        validate=invariants.validate,
        outcome=ending.outcome,
        census=lambda roster, state: [ship.name for ship in state.ships],
        losses=ending.losses,
        twins=lambda roster: Secrets(roster).twins(),
        form=form,
        check=check,
        forecast=lambda roster, view, orders: forecast(roster, view.known, orders),
        advise=advise,
        brief=brief,
        charts=charts,
        luck=luck,
        turns=lambda view: max(0, view.exchange - 1),  # The first exchange is the set-up.
    )
