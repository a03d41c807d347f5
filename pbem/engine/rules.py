"""The contract between a game and everything else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

from pbem.engine.briefing import Briefing
from pbem.engine.chart import Chart
from pbem.engine.dice import Dice
from pbem.engine.events import EventT, Journal
from pbem.engine.orders.fields import Orders, Path, Section
from pbem.engine.orders.review import Forecast, Problem, Survey
from pbem.engine.scenario import Scenario
from pbem.engine.scenes import Scene
from pbem.engine.search import Budget, Prospect, forgetful
from pbem.engine.tabletop.battles import BattleView
from pbem.engine.view import KnownT, Outcome, View

ScenarioT = TypeVar("ScenarioT", bound=Scenario)
StateT = TypeVar("StateT")
T = TypeVar("T")

_OVERLOOKED_BY_A_BEGINNER = 0.35


@dataclass(frozen=True)
class Twin(Generic[StateT]):
    """A change to the state that one side must not notice."""

    name: str
    change: Callable[[StateT, str, Random], bool]
    """Alter the state behind the named side's back, or return False if this position cannot be."""
    quiet: bool = False
    """Whether that side's next view stays the same too, while the others leave their forms be."""
    stage: Callable[[StateT, str, Random], Mapping[str, Orders] | None] | None = None
    """For a quiet twin that needs units to act: arrange the position before it is changed, and
    give every side's next orders, or None if it cannot be arranged. This is what catches a secret
    that leaks through an event."""


@dataclass(frozen=True)
class Luck:
    """One throw, in which more is better for the side that made it."""

    kind: str
    expected: Fraction
    rolled: int


@dataclass(frozen=True)
class FalseReport:
    """Something untrue that a side was told, and what was really so."""

    side: str
    told: str
    truth: str


class Rules(ABC, Generic[ScenarioT, StateT, KnownT, EventT]):
    """A game's rules, bound to one scenario.

    The methods that take a state see everything. Those that take a view see one side's knowledge,
    and run on that player's machine as well as the host's.
    """

    edition: ClassVar[int]
    """Raised by any change to outcomes or views. On bound rules, it is the game's own edition."""
    older_editions: ClassVar[tuple[int, ...]] = ()
    """Those that these rules still play exactly. A game under one of them stays under it."""
    options: ClassVar[Section] = Section()
    scenario_type: ClassVar[type[Scenario]]
    state_type: ClassVar[Any]
    known_type: ClassVar[Any]
    event_type: ClassVar[Any]

    def __init__(self, scenario: ScenarioT) -> None:
        self.scenario = scenario
        self.stated_options = scenario.options
        """The game's own, less any that were added to its rules after it began."""
        self._last_made: dict[tuple[str, str], tuple[View[KnownT, EventT], Any]] = {}

    @classmethod
    def for_edition(cls, edition: int) -> "type[AnyRules]":
        """The class that plays one of the `older_editions`: by default this one, renumbered."""
        return type(cls.__name__, (cls,), {"edition": edition})

    @abstractmethod
    def setup(self, dice: Dice, journal: Journal[EventT]) -> StateT: ...

    @abstractmethod
    def resolve(
        self, state: StateT, orders: Mapping[str, Orders], dice: Dice, journal: Journal[EventT]
    ) -> None:
        """Play one exchange, changing the state. Orders are complete and have passed `check`."""

    @abstractmethod
    def observe(self, state: StateT, side: str) -> KnownT:
        """Build what a side knows by adding to nothing, sharing no mutable part with the state."""

    @abstractmethod
    def validate(self, state: StateT) -> Iterable[str]:
        """The invariants that this state breaks."""

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None: ...

    @abstractmethod
    def form(self, view: View[KnownT, EventT]) -> Section:
        """What can be ordered now. A side whose form has no fields is not waited for."""

    @abstractmethod
    def check(self, view: View[KnownT, EventT], orders: Orders) -> Sequence[Problem]:
        """Judge complete orders that fit the form. The form's standing orders must pass."""

    @abstractmethod
    def forecast(self, view: View[KnownT, EventT], orders: Orders) -> Sequence[Forecast]:
        """What orders that passed `check` will do if the enemy does nothing."""

    @abstractmethod
    def brief(self, view: View[KnownT, EventT]) -> Briefing:
        """The words and tables of a report."""

    @abstractmethod
    def charts(self, view: View[KnownT, EventT]) -> Sequence[Chart]: ...

    @abstractmethod
    def advise(self, view: View[KnownT, EventT], rng: Random) -> Orders:
        """The computer player's orders. Whatever they omit stays unchanged."""

    @abstractmethod
    def census(self, state: StateT) -> Iterable[str]:
        """Every unit, once for each place that holds it: in play, lost or yet to come."""

    @abstractmethod
    def twins(self) -> Sequence[Twin[StateT]]:
        """At least one change for each of the game's secrets."""

    def draft_charts(self, view: View[KnownT, EventT], orders: Orders) -> Sequence[Chart]:
        """The same charts, with the side's units set up, faced and grouped as the orders say.

        The orders fit the form, but may fail `check`.
        """
        return self.charts(view)

    def survey(self, view: View[KnownT, EventT], orders: Orders, unit: Path) -> Survey | None:
        """What a unit on the form sees and can reach, under orders that may fail `check`."""
        return None

    def scenes(self, view: View[KnownT, EventT]) -> Sequence[Scene]:
        """What the side saw of the exchange, in order, for the chart to play."""
        return ()

    def misjudge(self, view: View[KnownT, EventT], rng: Random) -> Orders:
        """The easy player's orders, with such mistakes as a beginner makes."""
        return forgetful(self.advise(view, rng), rng, _OVERLOOKED_BY_A_BEGINNER)

    def imagine(self, views: Sequence[View[KnownT, EventT]], rng: Random) -> StateT | None:
        """A valid state that would give the side its latest view, drawn from those that might.

        The views are its own so far, oldest first, though some may have been lost in the post.
        A game that gives None has no searching player and no odds.
        """
        return None

    def unveil(self, view: View[KnownT, EventT], state: StateT) -> View[KnownT, EventT]:
        """For `all-seeing` alone: the view with the enemy's secrets in it, to make `plans` from."""
        return view

    def plans(self, view: View[KnownT, EventT], rng: Random) -> Iterable[Orders]:
        """Different sets of sensible orders, bluffs among them, and the most promising first.

        Only as many are taken as there is time for, so a generator need never end.
        """
        return [self.advise(view, rng)]

    def evaluate(self, state: StateT, side: str) -> float:
        """How good an imagined state is for a side. Only comparisons and averages are made."""
        outcome = self.outcome(state)
        return float(side in outcome.winners) if outcome and outcome.winners else 0.5

    def budget(self, view: View[KnownT, EventT]) -> Budget:
        return Budget()

    def prospects(
        self, before: View[KnownT, EventT], after: View[KnownT, EventT]
    ) -> Iterable[Prospect]:
        """For the odds: what came of each of `after.orders`, as the side would be told."""
        return ()

    def assumptions(self, view: View[KnownT, EventT]) -> str:
        """For the odds: what `imagine` supposes of the enemy, in a sentence or two."""
        return ""

    def luck(self, view: View[KnownT, EventT]) -> Iterable[Luck]:
        """The rolls that this side made in the exchange, for the replay's reckoning."""
        return ()

    def false_reports(self, events: Sequence[EventT]) -> Iterable[FalseReport]:
        """For the replay, from all the events of an exchange, even those told to nobody."""
        return ()

    def losses(self, state: StateT) -> Iterable[tuple[str, str]]:
        """The side and kind of each unit that has been lost, for `pbem simulate`."""
        return ()

    def kind_in_words(self, kind: str) -> str:
        """What the odds call a kind that `losses` gives."""
        return kind

    def score(self, view: View[KnownT, EventT]) -> dict[str, int]:
        """The briefing's score, for `pbem simulate`. Give it directly to spare writing the rest."""
        return self.brief(view).score

    def turns(self, view: View[KnownT, EventT]) -> int:
        """How many game turns have been played, if that is not one for each exchange."""
        return view.exchange

    def partnerships(self) -> Iterable[tuple[str, ...]]:
        """The sides that play as teams. A team wins together once all its opponents have left."""
        return ()

    @property
    def stops_for_battles(self) -> bool:
        """This and the next three are for `pbem.engine.tabletop.rules.FoughtByHand` to supply."""
        return False

    def stopped_for(self, state: StateT, side: str) -> tuple[BattleView, ...] | msgspec.UnsetType:
        return msgspec.UNSET

    def interrupted_orders(self, state: StateT) -> Mapping[str, Orders]:
        return {}

    def for_a_player(self, view: View[KnownT, EventT], advice: Orders, typed: Orders) -> Orders:
        """The computer's orders for a side that has a player, who has typed these so far."""
        return advice

    def form_for(self, view: View[KnownT, EventT]) -> Section:
        """The form, made once for each view however many steps of an exchange need it."""
        return self._once("form", self.form, view)

    def briefing_for(self, view: View[KnownT, EventT]) -> Briefing:
        return self._once("briefing", self.brief, view)

    def _once(
        self, what: str, make: Callable[[View[KnownT, EventT]], T], view: View[KnownT, EventT]
    ) -> T:
        last = self._last_made.get((what, view.side))
        if last is None or last[0] is not view:
            last = self._last_made[what, view.side] = view, make(view)
        made: T = last[1]
        return made

    def read_state(self, stored: bytes | str) -> StateT:
        state: StateT = msgspec.json.decode(stored, type=self.state_type)
        return state

    def read_view(self, stored: bytes | str) -> View[KnownT, EventT]:
        view_type: Any = View
        view: View[KnownT, EventT] = msgspec.json.decode(
            stored, type=view_type[self.known_type, self.event_type]
        )
        return view


AnyRules = Rules[Any, Any, Any, Any]
AnyView = View[Any, Any]


@dataclass(frozen=True)
class Game:
    """What an entry point in the group `pbem.games` supplies, under the name of its rules."""

    rules: type[AnyRules]
    scenario_package: str
    scenarios: tuple[str, ...]
    """Each is a file NAME.yaml in the scenario package, where a rulebook RULES.md may stand too."""
    template_package: str | None = None
    """Holds report templates to use in place of pbem's own."""
