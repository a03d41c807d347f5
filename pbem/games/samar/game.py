"""Samar under the engine's contract."""

from pbem.engine.parts import (
    ComputerParts,
    Parts,
    ReportParts,
    RulesFromParts,
    SearchParts,
    UmpireParts,
)
from pbem.games.samar.model.events import SamarEvent
from pbem.games.samar.model.orders import SideOrders
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.scenario import OPTIONS, SamarScenario
from pbem.games.samar.model.state import State
from pbem.games.samar.model.tables import Kind
from pbem.games.samar.orders.check import check
from pbem.games.samar.orders.forecast import forecast
from pbem.games.samar.orders.form import form
from pbem.games.samar.rules.victory import score
from pbem.games.samar.rules.view import Known, observe


def _umpire() -> UmpireParts[Roster, State, Known, SamarEvent, SideOrders]:
    from pbem.games.samar.rules import invariants, victory
    from pbem.games.samar.rules.sequence import resolve
    from pbem.games.samar.rules.setup import first_state
    from pbem.games.samar.twins import Secrets

    return UmpireParts(
        setup=first_state,
        resolve=resolve,
        observe=lambda roster, state, side: observe(state, side),
        validate=invariants.validate,
        outcome=victory.outcome,
        census=lambda roster, state: [ship.name for ship in state.ships],
        losses=victory.losses,
        twins=lambda roster: Secrets(roster).twins(),
    )


def _report() -> ReportParts[Roster, Known, SamarEvent, SideOrders]:
    from pbem.games.samar.report.briefing import brief
    from pbem.games.samar.report.chart import charts, draft_charts
    from pbem.games.samar.report.luck import luck
    from pbem.games.samar.report.scenes import scenes
    from pbem.games.samar.report.survey import survey

    return ReportParts(
        brief=brief,
        charts=charts,
        luck=luck,
        scenes=scenes,
        draft_charts=draft_charts,
        survey=survey,
    )


def _computer() -> ComputerParts[Roster, Known]:
    from pbem.games.samar.computer.player import advise, misjudge

    return ComputerParts(advise=advise, misjudge=misjudge)


def _search() -> SearchParts[Roster, State, Known, SamarEvent]:
    from pbem.games.samar.computer.evaluation import evaluate
    from pbem.games.samar.computer.imagination import assumptions, imagine
    from pbem.games.samar.computer.plans import budget, plans
    from pbem.games.samar.computer.prospects import prospects

    return SearchParts(
        imagine=imagine,
        plans=plans,
        evaluate=evaluate,
        budget=budget,
        prospects=prospects,
        assumptions=assumptions,
    )


class Samar(RulesFromParts[SamarScenario, Roster, State, Known, SamarEvent]):
    edition = 2
    older_editions = (1,)
    options = OPTIONS
    scenario_type = SamarScenario
    state_type = State
    known_type = Known
    event_type = SamarEvent
    parts = Parts(
        theatre=Roster,
        orders_type=SideOrders,
        form=form,
        check=check,
        forecast=lambda roster, view, orders: forecast(roster, view.known, orders),
        umpire=_umpire,
        report=_report,
        computer=_computer,
        search=_search,
        score=lambda roster, known: score(roster, known.ships),
        turns=lambda view: max(0, view.exchange - 1),  # The first exchange is the set-up.
    )

    def kind_in_words(self, kind: str) -> str:
        return Kind(kind).plural
