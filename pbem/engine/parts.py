"""The rules contract for a game that is spread over many files: a table of plain functions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, Generic, TypeVar

import msgspec

from pbem.engine.briefing import Briefing
from pbem.engine.chart import Chart
from pbem.engine.dice import Dice
from pbem.engine.events import EventT, Journal
from pbem.engine.orders.fields import Orders, Path, Section, typed
from pbem.engine.orders.review import Forecast, Problem, Survey
from pbem.engine.rules import FalseReport, Luck, Rules, ScenarioT, StateT, Twin
from pbem.engine.scenes import Scene
from pbem.engine.search import Budget, Prospect
from pbem.engine.view import KnownT, Outcome, View

TheatreT = TypeVar("TheatreT")
OrdersT = TypeVar("OrdersT")


class UmpireParts(
    msgspec.Struct, Generic[TheatreT, StateT, KnownT, EventT, OrdersT], frozen=True, kw_only=True
):
    """The functions that see everything."""

    setup: Callable[[TheatreT, Dice], StateT]
    resolve: Callable[[TheatreT, StateT, Mapping[str, OrdersT], Dice, Journal[EventT]], None]
    observe: Callable[[TheatreT, StateT, str], KnownT]
    validate: Callable[[TheatreT, StateT], Iterable[str]]
    outcome: Callable[[TheatreT, StateT], Outcome | None]
    census: Callable[[TheatreT, StateT], Iterable[str]]
    losses: Callable[[TheatreT, StateT], Iterable[tuple[str, str]]]
    twins: Callable[[TheatreT], Sequence[Twin[StateT]]]


class ReportParts(
    msgspec.Struct, Generic[TheatreT, KnownT, EventT, OrdersT], frozen=True, kw_only=True
):
    """The functions that put a view into words and pictures."""

    brief: Callable[[TheatreT, View[KnownT, EventT]], Briefing]
    charts: Callable[[TheatreT, View[KnownT, EventT]], Sequence[Chart]]
    luck: Callable[[View[KnownT, EventT]], Iterable[Luck]]
    false_reports: Callable[[Sequence[EventT]], Iterable[FalseReport]] = lambda events: ()
    scenes: Callable[[TheatreT, View[KnownT, EventT]], Iterable[Scene]] = lambda theatre, view: ()
    draft_charts: Callable[[TheatreT, View[KnownT, EventT], OrdersT], Sequence[Chart]] | None = None
    survey: Callable[[TheatreT, View[KnownT, EventT], OrdersT, Path], Survey | None] | None = None


class SearchParts(
    msgspec.Struct, Generic[TheatreT, StateT, KnownT, EventT], frozen=True, kw_only=True
):
    """The functions of the searching player and the odds."""

    imagine: Callable[[TheatreT, Sequence[View[KnownT, EventT]], Random], StateT]
    plans: Callable[[TheatreT, KnownT, Random], Iterable[Orders]]
    evaluate: Callable[[TheatreT, StateT, str], float]
    budget: Callable[[TheatreT, KnownT], Budget]
    prospects: Callable[[TheatreT, View[KnownT, EventT], View[KnownT, EventT]], Iterable[Prospect]]
    assumptions: Callable[[TheatreT, KnownT], str]


class ComputerParts(msgspec.Struct, Generic[TheatreT, KnownT], frozen=True, kw_only=True):
    """The computer player's functions."""

    advise: Callable[[TheatreT, KnownT, Random], Orders]
    misjudge: Callable[[TheatreT, KnownT, Random], Orders] | None = None


class Parts(
    msgspec.Struct,
    Generic[ScenarioT, TheatreT, StateT, KnownT, EventT, OrdersT],
    frozen=True,
    kw_only=True,
):
    """Each function, here and in the groups, does what the method of that name in `Rules` says."""

    theatre: Callable[[ScenarioT, int], TheatreT]
    """Indexes the scenario for play, once, and keeps the game's edition. The result is the other
    functions' first argument."""
    orders_type: type[OrdersT]
    """What a side's orders are converted to before any function gets them."""
    form: Callable[[TheatreT, KnownT], Section]
    check: Callable[[TheatreT, KnownT, OrdersT], Iterable[Problem]]
    forecast: Callable[[TheatreT, View[KnownT, EventT], OrdersT], Iterable[Forecast]]
    # Each of these four is called when first needed, so that a command imports only what it uses.
    umpire: Callable[[], UmpireParts[TheatreT, StateT, KnownT, EventT, OrdersT]]
    report: Callable[[], ReportParts[TheatreT, KnownT, EventT, OrdersT]]
    computer: Callable[[], ComputerParts[TheatreT, KnownT]]
    search: Callable[[], SearchParts[TheatreT, StateT, KnownT, EventT]] | None = None
    score: Callable[[TheatreT, KnownT], dict[str, int]] | None = None
    turns: Callable[[View[KnownT, EventT]], int] = lambda view: view.exchange
    partnerships: Callable[[TheatreT], Iterable[tuple[str, ...]]] = lambda theatre: ()


class RulesFromParts(
    Rules[ScenarioT, StateT, KnownT, EventT], Generic[ScenarioT, TheatreT, StateT, KnownT, EventT]
):
    """Subclass it, and set `parts` beside the class attributes that `Rules` asks for."""

    parts: Parts[ScenarioT, TheatreT, StateT, KnownT, EventT, Any]

    def __init__(self, scenario: ScenarioT) -> None:
        super().__init__(scenario)
        self.theatre = self.parts.theatre(scenario, self.edition)

    @cached_property
    def _umpire(self) -> UmpireParts[TheatreT, StateT, KnownT, EventT, Any]:
        return self.parts.umpire()

    @cached_property
    def _report(self) -> ReportParts[TheatreT, KnownT, EventT, Any]:
        return self.parts.report()

    @cached_property
    def _computer(self) -> ComputerParts[TheatreT, KnownT]:
        return self.parts.computer()

    @cached_property
    def _search(self) -> SearchParts[TheatreT, StateT, KnownT, EventT] | None:
        return self.parts.search() if self.parts.search else None

    def setup(self, dice: Dice, journal: Journal[EventT]) -> StateT:
        return self._umpire.setup(self.theatre, dice)

    def resolve(
        self, state: StateT, orders: Mapping[str, Orders], dice: Dice, journal: Journal[EventT]
    ) -> None:
        by_side = {side: self._typed(given) for side, given in orders.items()}
        self._umpire.resolve(self.theatre, state, by_side, dice, journal)

    def observe(self, state: StateT, side: str) -> KnownT:
        return self._umpire.observe(self.theatre, state, side)

    def validate(self, state: StateT) -> Iterable[str]:
        return self._umpire.validate(self.theatre, state)

    def outcome(self, state: StateT) -> Outcome | None:
        return self._umpire.outcome(self.theatre, state)

    def census(self, state: StateT) -> Iterable[str]:
        return self._umpire.census(self.theatre, state)

    def losses(self, state: StateT) -> Iterable[tuple[str, str]]:
        return self._umpire.losses(self.theatre, state)

    def twins(self) -> Sequence[Twin[StateT]]:
        return self._umpire.twins(self.theatre)

    def form(self, view: View[KnownT, EventT]) -> Section:
        return self.parts.form(self.theatre, view.known)

    def check(self, view: View[KnownT, EventT], orders: Orders) -> Sequence[Problem]:
        return tuple(self.parts.check(self.theatre, view.known, self._typed(orders)))

    def forecast(self, view: View[KnownT, EventT], orders: Orders) -> Sequence[Forecast]:
        return tuple(self.parts.forecast(self.theatre, view, self._typed(orders)))

    def advise(self, view: View[KnownT, EventT], rng: Random) -> Orders:
        return self._computer.advise(self.theatre, view.known, rng)

    def misjudge(self, view: View[KnownT, EventT], rng: Random) -> Orders:
        own = self._computer.misjudge
        return own(self.theatre, view.known, rng) if own else super().misjudge(view, rng)

    def imagine(self, views: Sequence[View[KnownT, EventT]], rng: Random) -> StateT | None:
        return self._search.imagine(self.theatre, views, rng) if self._search else None

    def plans(self, view: View[KnownT, EventT], rng: Random) -> Iterable[Orders]:
        search = self._search
        return search.plans(self.theatre, view.known, rng) if search else super().plans(view, rng)

    def evaluate(self, state: StateT, side: str) -> float:
        search = self._search
        return (
            search.evaluate(self.theatre, state, side) if search else super().evaluate(state, side)
        )

    def budget(self, view: View[KnownT, EventT]) -> Budget:
        return self._search.budget(self.theatre, view.known) if self._search else Budget()

    def prospects(
        self, before: View[KnownT, EventT], after: View[KnownT, EventT]
    ) -> Iterable[Prospect]:
        return self._search.prospects(self.theatre, before, after) if self._search else ()

    def assumptions(self, view: View[KnownT, EventT]) -> str:
        return self._search.assumptions(self.theatre, view.known) if self._search else ""

    def brief(self, view: View[KnownT, EventT]) -> Briefing:
        return self._report.brief(self.theatre, view)

    def charts(self, view: View[KnownT, EventT]) -> Sequence[Chart]:
        return self._report.charts(self.theatre, view)

    def draft_charts(self, view: View[KnownT, EventT], orders: Orders) -> Sequence[Chart]:
        draw = self._report.draft_charts
        return draw(self.theatre, view, self._typed(orders)) if draw else self.charts(view)

    def survey(self, view: View[KnownT, EventT], orders: Orders, unit: Path) -> Survey | None:
        look = self._report.survey
        return look(self.theatre, view, self._typed(orders), unit) if look else None

    def scenes(self, view: View[KnownT, EventT]) -> Sequence[Scene]:
        return tuple(self._report.scenes(self.theatre, view))

    def luck(self, view: View[KnownT, EventT]) -> Iterable[Luck]:
        return self._report.luck(view)

    def false_reports(self, events: Sequence[EventT]) -> Iterable[FalseReport]:
        return self._report.false_reports(events)

    def score(self, view: View[KnownT, EventT]) -> dict[str, int]:
        own = self.parts.score
        return own(self.theatre, view.known) if own else super().score(view)

    def turns(self, view: View[KnownT, EventT]) -> int:
        return self.parts.turns(view)

    def partnerships(self) -> Iterable[tuple[str, ...]]:
        return self.parts.partnerships(self.theatre)

    def _typed(self, orders: Orders) -> Any:
        return typed(orders, self.parts.orders_type)
