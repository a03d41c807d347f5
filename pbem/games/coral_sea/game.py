"""Coral Sea under the engine's contract."""

from pbem.engine.parts import (
    ComputerParts,
    Parts,
    ReportParts,
    RulesFromParts,
    SearchParts,
    UmpireParts,
)
from pbem.games.coral_sea.model.events import CoralSeaEvent
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.orders import SideOrders
from pbem.games.coral_sea.model.scenario import OPTIONS, CoralSeaScenario
from pbem.games.coral_sea.model.state import State
from pbem.games.coral_sea.orders.check import check
from pbem.games.coral_sea.orders.forecast import forecast
from pbem.games.coral_sea.orders.form import form
from pbem.games.coral_sea.rules.view import CoralSeaView, Known, observe


def _umpire() -> UmpireParts[Theatre, State, Known, CoralSeaEvent, SideOrders]:
    from pbem.games.coral_sea.rules import control, invariants
    from pbem.games.coral_sea.rules.sequence import resolve
    from pbem.games.coral_sea.rules.setup import set_up
    from pbem.games.coral_sea.twins.blind import BlindSecrets
    from pbem.games.coral_sea.twins.markers import Secrets

    return UmpireParts(
        setup=set_up,
        resolve=resolve,
        observe=observe,
        validate=invariants.validate,
        outcome=control.outcome,
        census=lambda theatre, state: invariants.census(state),
        losses=control.losses,
        twins=lambda theatre: (BlindSecrets if theatre.is_blind else Secrets)(theatre).twins(),
    )


def _report() -> ReportParts[Theatre, Known, CoralSeaEvent, SideOrders]:
    from pbem.games.coral_sea.report.briefing import brief
    from pbem.games.coral_sea.report.chart import chart, draft_chart
    from pbem.games.coral_sea.report.intelligence import false_reports
    from pbem.games.coral_sea.report.luck import luck
    from pbem.games.coral_sea.report.scenes import scenes

    return ReportParts(
        brief=brief,
        charts=lambda theatre, view: [chart(theatre, view)],
        luck=luck,
        false_reports=false_reports,
        scenes=scenes,
        draft_charts=lambda theatre, view, orders: [draft_chart(theatre, view, orders)],
    )


def _computer() -> ComputerParts[Theatre, Known]:
    from pbem.games.coral_sea.computer.levels import advise, misjudge

    return ComputerParts(advise=advise, misjudge=misjudge)


def _search() -> SearchParts[Theatre, State, Known, CoralSeaEvent]:
    from pbem.engine.search import Budget
    from pbem.games.coral_sea.computer import blind_imagination, imagination
    from pbem.games.coral_sea.computer.evaluation import evaluate
    from pbem.games.coral_sea.computer.levels import plans
    from pbem.games.coral_sea.computer.prospects import prospects

    def kind(theatre: Theatre) -> type[imagination.Imagination]:
        return blind_imagination.BlindImagination if theatre.is_blind else imagination.Imagination

    return SearchParts(
        imagine=lambda theatre, views, rng: kind(theatre)(theatre, views, rng).state(),
        plans=plans,
        evaluate=evaluate,
        budget=lambda theatre, known: Budget(steps=1400, plans=6 if theatre.is_blind else 16),
        prospects=prospects,
        assumptions=lambda theatre, known: kind(theatre).assumptions,
    )


class CoralSea(RulesFromParts[CoralSeaScenario, Theatre, State, Known, CoralSeaEvent]):
    edition = 2
    older_editions = (1,)
    options = OPTIONS
    scenario_type = CoralSeaScenario
    state_type = State
    known_type = Known
    event_type = CoralSeaEvent
    parts = Parts(
        theatre=Theatre,
        orders_type=SideOrders,
        form=form,
        check=check,
        forecast=lambda theatre, view, orders: forecast(theatre, view.known, orders),
        umpire=_umpire,
        report=_report,
        computer=_computer,
        search=_search,
        score=lambda theatre, known: known.score,
    )

    def unveil(self, view: CoralSeaView, state: State) -> CoralSeaView:
        from pbem.games.coral_sea.computer.unveiling import unveil

        return unveil(self.theatre, view, state)
