"""The Battle of the Atlantic under the engine's contract."""

from pbem.engine.orders.fields import Orders
from pbem.engine.parts import (
    ComputerParts,
    Parts,
    ReportParts,
    RulesFromParts,
    SearchParts,
    UmpireParts,
)
from pbem.games.atlantic.model.events import AtlanticEvent
from pbem.games.atlantic.model.scenario import OPTIONS, AtlanticScenario
from pbem.games.atlantic.model.state import State
from pbem.games.atlantic.model.terms import Alliance
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.orders.check import Checker
from pbem.games.atlantic.orders.forecast import Forecaster
from pbem.games.atlantic.orders.form import FormMaker
from pbem.games.atlantic.rules import victory
from pbem.games.atlantic.rules.view import AtlanticView, Known, observe, unveiled


def _umpire() -> UmpireParts[Theatre, State, Known, AtlanticEvent, Orders]:
    from pbem.games.atlantic.rules import invariants
    from pbem.games.atlantic.rules.sequence import resolve
    from pbem.games.atlantic.rules.setup import set_up
    from pbem.games.atlantic.twins import Secrets

    return UmpireParts(
        setup=lambda theatre, dice: set_up(theatre),
        resolve=resolve,
        observe=observe,
        validate=invariants.validate,
        outcome=lambda theatre, state: victory.outcome(theatre, state.history),
        census=invariants.census,
        losses=victory.losses,
        twins=lambda theatre: Secrets(theatre).twins(),
    )


def _report() -> ReportParts[Theatre, Known, AtlanticEvent, Orders]:
    from pbem.games.atlantic.report.briefing import Briefer
    from pbem.games.atlantic.report.chart import Cartographer
    from pbem.games.atlantic.report.draft import draft_charts, survey
    from pbem.games.atlantic.report.luck import luck
    from pbem.games.atlantic.report.scenes import Director

    return ReportParts(
        brief=lambda theatre, view: Briefer(theatre, view).brief(),
        charts=lambda theatre, view: [Cartographer(theatre, view).chart()],
        luck=luck,
        scenes=lambda theatre, view: Director(theatre, view).scenes(),
        draft_charts=draft_charts,
        survey=survey,
    )


def _computer() -> ComputerParts[Theatre, Known]:
    from pbem.games.atlantic.computer.plans import advise, misjudge

    return ComputerParts(advise=advise, misjudge=misjudge)


def _search() -> SearchParts[Theatre, State, Known, AtlanticEvent]:
    from pbem.games.atlantic.computer.evaluation import budget, evaluate
    from pbem.games.atlantic.computer.imagination import assumptions, imagine
    from pbem.games.atlantic.computer.plans import plans
    from pbem.games.atlantic.computer.prospects import prospects

    return SearchParts(
        imagine=imagine,
        plans=plans,
        evaluate=evaluate,
        budget=budget,
        prospects=prospects,
        assumptions=assumptions,
    )


class Atlantic(RulesFromParts[AtlanticScenario, Theatre, State, Known, AtlanticEvent]):
    edition = 2
    older_editions = (1,)
    options = OPTIONS
    scenario_type = AtlanticScenario
    state_type = State
    known_type = Known
    event_type = AtlanticEvent
    parts = Parts(
        theatre=Theatre,
        orders_type=Orders,
        form=lambda theatre, known: FormMaker(theatre, known).form(),
        check=lambda theatre, known, orders: Checker(theatre, known).problems(orders),
        forecast=lambda theatre, view, orders: Forecaster(theatre, view, orders).lines(),
        umpire=_umpire,
        report=_report,
        computer=_computer,
        search=_search,
        score=lambda theatre, known: victory.score(theatre, known.history),
        turns=lambda view: len(view.known.history),
        partnerships=lambda theatre: map(theatre.sides_of, Alliance),
    )

    def unveil(self, view: AtlanticView, state: State) -> AtlanticView:
        return unveiled(self.theatre, view, state)
