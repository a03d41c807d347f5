"""Tarawa under the engine's contract."""

from pbem.engine.parts import (
    ComputerParts,
    Parts,
    ReportParts,
    RulesFromParts,
    SearchParts,
    UmpireParts,
)
from pbem.games.tarawa.model.events import TarawaEvent
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import SideOrders
from pbem.games.tarawa.model.scenario import OPTIONS, TarawaScenario
from pbem.games.tarawa.model.state import State
from pbem.games.tarawa.orders.check import checker_for
from pbem.games.tarawa.orders.forecast import forecast
from pbem.games.tarawa.orders.form import form
from pbem.games.tarawa.rules.view import Known, TarawaView, observe


def _umpire() -> UmpireParts[Island, State, Known, TarawaEvent, SideOrders]:
    from pbem.games.tarawa.rules import invariants, victory
    from pbem.games.tarawa.rules.garrison import drawn_state
    from pbem.games.tarawa.rules.sequence import resolve
    from pbem.games.tarawa.twins import Secrets

    return UmpireParts(
        setup=drawn_state,
        resolve=resolve,
        observe=lambda island, state, side: observe(island.ground, state, side),
        validate=invariants.validate,
        outcome=lambda island, state: victory.outcome(island.scenario, state),
        census=lambda island, state: [unit.name for unit in state.units],
        losses=victory.losses,
        twins=lambda island: Secrets(island).twins(),
    )


def _report() -> ReportParts[Island, Known, TarawaEvent, SideOrders]:
    from pbem.games.tarawa.report.briefing import brief
    from pbem.games.tarawa.report.chart import charts
    from pbem.games.tarawa.report.draft import draft_charts
    from pbem.games.tarawa.report.luck import luck
    from pbem.games.tarawa.report.scenes import scenes
    from pbem.games.tarawa.report.survey import survey

    return ReportParts(
        brief=lambda island, view: brief(island.with_works(view.known.works), view),
        charts=lambda island, view: charts(island.with_works(view.known.works), view),
        luck=luck,
        scenes=scenes,
        draft_charts=draft_charts,
        survey=survey,
    )


def _computer() -> ComputerParts[Island, Known]:
    from pbem.games.tarawa.computer.player import advise
    from pbem.games.tarawa.computer.styles import BEGINNER

    return ComputerParts(
        advise=lambda island, known, rng: advise(checker_for(island, known).staff, rng),
        misjudge=lambda island, known, rng: advise(checker_for(island, known).staff, rng, BEGINNER),
    )


def _search() -> SearchParts[Island, State, Known, TarawaEvent]:
    from pbem.games.tarawa.computer.evaluation import evaluate
    from pbem.games.tarawa.computer.imagination import assumptions, imagine
    from pbem.games.tarawa.computer.prospects import prospects
    from pbem.games.tarawa.computer.variations import budget, plans

    return SearchParts(
        imagine=imagine,
        plans=plans,
        evaluate=evaluate,
        budget=budget,
        prospects=prospects,
        assumptions=assumptions,
    )


def _score(island: Island, known: Known) -> dict[str, int]:
    from pbem.games.tarawa.rules.victory import score

    return score(known)


class Tarawa(RulesFromParts[TarawaScenario, Island, State, Known, TarawaEvent]):
    edition = 2
    older_editions = (1,)
    options = OPTIONS
    scenario_type = TarawaScenario
    state_type = State
    known_type = Known
    event_type = TarawaEvent
    parts = Parts(
        theatre=Island,
        orders_type=SideOrders,
        form=lambda island, known: form(island.with_works(known.works), known),
        check=lambda island, known, orders: checker_for(island, known).check(orders),
        forecast=lambda island, view, orders: forecast(
            checker_for(island, view.known).staff, orders
        ),
        umpire=_umpire,
        report=_report,
        computer=_computer,
        search=_search,
        score=_score,
        turns=lambda view: view.known.turn,
    )

    def unveil(self, view: TarawaView, state: State) -> TarawaView:
        from pbem.games.tarawa.computer.imagination import unveil

        return unveil(view, state)
