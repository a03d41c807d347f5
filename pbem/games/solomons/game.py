"""The Solomons campaign under the engine's contract."""

from collections.abc import Iterable
from typing import ClassVar

from pbem.engine.briefing import BattleWords
from pbem.engine.orders.fields import Orders
from pbem.engine.parts import (
    ComputerParts,
    Parts,
    ReportParts,
    RulesFromParts,
    SearchParts,
    UmpireParts,
)
from pbem.engine.tabletop.battles import Result, Situation
from pbem.engine.tabletop.rules import FoughtByHand
from pbem.games.solomons.model.events import SolomonsEvent
from pbem.games.solomons.model.orders import BY_HAND, SideOrders
from pbem.games.solomons.model.scenario import OPTIONS, SolomonsScenario
from pbem.games.solomons.model.state import State
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders.by_hand import unmarked_fire
from pbem.games.solomons.orders.check import problems
from pbem.games.solomons.orders.forecast import forecast
from pbem.games.solomons.orders.form import FormMaker
from pbem.games.solomons.rules.victory import score_of
from pbem.games.solomons.rules.view import Known, SolomonsView, observe


def _umpire() -> UmpireParts[Theatre, State, Known, SolomonsEvent, SideOrders]:
    from pbem.games.solomons.rules import first_edition, invariants, sequence
    from pbem.games.solomons.rules.setup import set_up
    from pbem.games.solomons.rules.victory import losses
    from pbem.games.solomons.twins import Secrets

    return UmpireParts(
        setup=lambda theatre, dice: set_up(theatre.scenario),
        resolve=lambda theatre, *exchange: (
            first_edition.resolve if theatre.edition == 1 else sequence.resolve
        )(theatre, *exchange),
        observe=observe,
        validate=invariants.validate,
        outcome=lambda theatre, state: state.outcome,
        census=invariants.census,
        losses=losses,
        twins=lambda theatre: Secrets(theatre).twins(),
    )


def _report() -> ReportParts[Theatre, Known, SolomonsEvent, SideOrders]:
    from pbem.games.solomons.report.briefing import brief
    from pbem.games.solomons.report.chart import charts, draft_charts
    from pbem.games.solomons.report.luck import luck
    from pbem.games.solomons.report.scenes import scenes
    from pbem.games.solomons.report.survey import survey

    return ReportParts(
        brief=brief,
        charts=charts,
        luck=luck,
        scenes=scenes,
        draft_charts=draft_charts,
        survey=survey,
    )


def _computer() -> ComputerParts[Theatre, Known]:
    from pbem.games.solomons.computer.player import ComputerPlayer
    from pbem.games.solomons.computer.style import beginner

    return ComputerParts(
        advise=lambda theatre, known, rng: ComputerPlayer(theatre, known, rng).orders(),
        misjudge=lambda theatre, known, rng: ComputerPlayer(
            theatre, known, rng, beginner(rng)
        ).orders(),
    )


def _search() -> SearchParts[Theatre, State, Known, SolomonsEvent]:
    from pbem.games.solomons.computer.evaluation import evaluate
    from pbem.games.solomons.computer.imagination import assumptions, imagine
    from pbem.games.solomons.computer.plans import budget, plans
    from pbem.games.solomons.computer.prospects import prospects

    return SearchParts(
        imagine=imagine,
        plans=plans,
        evaluate=evaluate,
        budget=budget,
        prospects=prospects,
        assumptions=assumptions,
    )


class Solomons(
    FoughtByHand, RulesFromParts[SolomonsScenario, Theatre, State, Known, SolomonsEvent]
):
    edition = 2
    older_editions = (1,)
    options = OPTIONS
    scenario_type = SolomonsScenario
    state_type = State
    known_type = Known
    event_type = SolomonsEvent
    parts = Parts(
        theatre=Theatre,
        orders_type=SideOrders,
        form=lambda theatre, known: FormMaker(theatre, known).form(),
        check=problems,
        forecast=lambda theatre, view, orders: forecast(theatre, view.known, orders),
        umpire=_umpire,
        report=_report,
        computer=_computer,
        search=_search,
        score=lambda theatre, known: score_of(known),
        turns=lambda view: view.known.turn - 1,
    )
    orders_for_the_dice: ClassVar[Orders] = {BY_HAND: []}

    @property
    def stops_for_battles(self) -> bool:
        return bool(self.theatre.has_table)

    def doubts(self, situation: Situation, result: Result) -> Iterable[str]:
        return unmarked_fire(situation, result)

    def unveil(self, view: SolomonsView, state: State) -> SolomonsView:
        from pbem.games.solomons.computer.unveiling import unveil

        return unveil(self.theatre, view, state)

    def describe_battle(self, view: SolomonsView, situation: Situation) -> BattleWords:
        from pbem.games.solomons.report.sheet import describe_battle

        return describe_battle(self.theatre, view.side, situation)
