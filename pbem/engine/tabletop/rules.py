"""The rules contract for a game whose battles can be fought by hand."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from pbem.engine.briefing import BattleWords, Briefing
from pbem.engine.canonical import canonical, plain
from pbem.engine.chart import Chart
from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.orders.fields import Orders, Path, Section, standing
from pbem.engine.orders.review import Forecast, Problem, Survey
from pbem.engine.rules import AnyView, Luck
from pbem.engine.scenes import Scene
from pbem.engine.tabletop.battles import BattleView, Result, Situation, Stop

if TYPE_CHECKING:
    from pbem.engine.parts import RulesFromParts
    from pbem.engine.tabletop.form import ResultForm

    _Rules = RulesFromParts[Any, Any, Any, Any, Any]
else:
    _Rules = object


class FoughtByHand(_Rules):
    """List it before the game's own rules among the bases. The game's methods never see a stop.

    The state needs a field `stop: Stop | UnsetType = UNSET`.
    """

    orders_for_the_dice: ClassVar[Orders] = {}
    """The standing order that wants no battle by hand. The computer gives it for its own side."""

    @property
    @abstractmethod
    def stops_for_battles(self) -> bool:
        """Whether this game's options allow it. If so, `resolve` finds a `Table` in its journal."""

    @abstractmethod
    def describe_battle(self, view: AnyView, situation: Situation) -> BattleWords: ...

    def doubts(self, situation: Situation, result: Result) -> Iterable[str]:
        """What the players may have forgotten to mark. Their table may have its own rules."""
        return ()

    def resolve(
        self, state: Any, orders: Mapping[str, Orders], dice: Dice, journal: Journal[Any]
    ) -> None:
        if not self.stops_for_battles:
            return super().resolve(state, orders, dice, journal)
        from pbem.engine.tabletop.table import ResumedDice, Stopped, Table

        stop: Stop = state.stop or Stop(dict(orders), (), [])
        self._take_answers(stop, orders)
        if not all(battle.settlement for battle in stop.battles):
            return None
        settled = [*stop.earlier, *stop.battles]
        played = self.read_state(canonical(replace(state, stop=UNSET)))
        table, dice = Table(settled), ResumedDice(dice, stop.throws)
        story: Journal[Any] = Journal(table)
        try:
            super().resolve(played, stop.orders, dice, story)
        except Stopped:
            state.stop = Stop(stop.orders, dice.thrown(), table.offered, settled)
        else:
            for field in state.__struct_fields__:
                setattr(state, field, getattr(played, field))
            journal.told += story.told
        return None

    def _take_answers(self, stop: Stop, orders: Mapping[str, Orders]) -> None:
        from pbem.engine.tabletop.agreement import take_answers

        forms = {side: self._result_forms(side, _as_seen(stop, side)) for side in orders}
        for battle in (each for each in stop.battles if not each.settlement):
            answers = {}
            for side in battle.asked:
                own = [each for each in stop.battles if side in each.situations]
                form = forms[side][own.index(battle)]
                answers[side] = form.word(orders[side][form.name])
            take_answers(battle, answers)

    def stopped_for(self, state: Any, side: str) -> tuple[BattleView, ...] | UnsetType:
        return _as_seen(state.stop, side) if state.stop else UNSET

    def interrupted_orders(self, state: Any) -> Mapping[str, Orders]:
        stop: Stop | UnsetType = state.stop
        return stop.orders if isinstance(stop, Stop) else {}

    def _result_forms(self, side: str, battles: Iterable[BattleView]) -> "list[ResultForm]":
        from pbem.engine.tabletop.form import ResultForm

        return [ResultForm(self.scenario, side, n, each) for n, each in enumerate(battles, 1)]

    def _asked(self, view: AnyView) -> "list[ResultForm]":
        forms = self._result_forms(view.side, view.battles or ())
        return [form for form in forms if form.battle.is_asked]

    def form(self, view: AnyView) -> Section:
        if not view.is_stopped:
            return super().form(view)
        return Section(
            {
                form.name: form.section(self.describe_battle(view, form.battle.situation))
                for form in self._asked(view)
            },
            help="Fight each battle on the table, and then mark what became of each unit.",
        )

    def check(self, view: AnyView, orders: Orders) -> Sequence[Problem]:
        if not view.is_stopped:
            return super().check(view, orders)
        return [each for form in self._asked(view) for each in form.problems(orders[form.name])]

    def forecast(self, view: AnyView, orders: Orders) -> Sequence[Forecast]:
        if not view.is_stopped:
            return super().forecast(view, orders)
        lines: list[Forecast] = []
        for form in self._asked(view):
            lines += form.forecast(orders[form.name])
            if (word := form.word(orders[form.name])) and word.result:
                doubts = self.doubts(form.battle.situation, word.result)
                lines += (Forecast((form.name, "answer"), text, warning=True) for text in doubts)
        return lines

    def advise(self, view: AnyView, rng: Random) -> Orders:
        """The computer leaves a battle to the dice. It cannot know better than either's result."""
        if not view.is_stopped:
            return self._by_dice(super().advise(view, rng))
        unfought = (each for each in self._asked(view) if each.theirs is each.ours is None)
        return {each.name: {"answer": "dice"} for each in unfought}

    def misjudge(self, view: AnyView, rng: Random) -> Orders:
        if view.is_stopped:
            return self.advise(view, rng)
        return self._by_dice(super().misjudge(view, rng))

    def plans(self, view: AnyView, rng: Random) -> Iterable[Orders]:
        if view.is_stopped:
            return [self.advise(view, rng)]
        return map(self._by_dice, super().plans(view, rng))

    def _by_dice(self, orders: Orders) -> Orders:
        return orders | plain(self.orders_for_the_dice) if self.stops_for_battles else orders

    def for_a_player(self, view: AnyView, advice: Orders, typed: Orders) -> Orders:
        """Which battles to fight by hand is no matter of tactics, so it stays the player's."""
        own = standing(self.form_for(view)) | typed
        return advice | {key: own[key] for key in self.orders_for_the_dice if key in own}

    def imagine(self, views: Sequence[AnyView], rng: Random) -> Any:
        if views[-1].is_stopped:
            return None
        return super().imagine([view for view in views if not view.is_stopped], rng)

    def brief(self, view: AnyView) -> Briefing:
        if not view.is_stopped:
            return super().brief(view)
        from pbem.engine.tabletop.sheets import brief_on_battles

        forms = self._result_forms(view.side, view.battles or ())
        words = [self.describe_battle(view, form.battle.situation) for form in forms]
        return brief_on_battles(forms, words, self.score(view))

    def score(self, view: AnyView) -> dict[str, int]:
        return super().score(replace(view, battles=UNSET, orders=None) if view.is_stopped else view)

    def charts(self, view: AnyView) -> Sequence[Chart]:
        return () if view.is_stopped else super().charts(view)

    def draft_charts(self, view: AnyView, orders: Orders) -> Sequence[Chart]:
        return () if view.is_stopped else super().draft_charts(view, orders)

    def survey(self, view: AnyView, orders: Orders, unit: Path) -> Survey | None:
        return None if view.is_stopped else super().survey(view, orders, unit)

    def scenes(self, view: AnyView) -> Sequence[Scene]:
        return () if view.is_stopped else super().scenes(view)

    def luck(self, view: AnyView) -> Iterable[Luck]:
        return () if view.is_stopped else super().luck(view)


def _as_seen(stop: Stop, side: str) -> tuple[BattleView, ...]:
    return tuple(
        BattleView(
            battle.situations[side],
            dict(battle.words),
            side in battle.asked and not battle.settlement,
            battle.calls,
            battle.is_disputed,
            battle.settlement.how if battle.settlement else None,
        )
        for battle in stop.battles
        if side in battle.situations
    )
