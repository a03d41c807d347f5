"""The twin test: change a secret, and the side that must not know it gets the very same bytes."""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from pbem.computer.search import finish, search
from pbem.conformance.play import MASTHEAD, mixed_players, require
from pbem.conformance.search import LEAST_EFFORT
from pbem.engine.canonical import canonical
from pbem.engine.orders.fields import Orders
from pbem.engine.rules import AnyRules, AnyView, Twin
from pbem.local.simulation import dice_for, play_out
from pbem.reading.document import Pairs
from pbem.referee.exchange import Position, Submission, has_orders_to_give, play
from pbem.referee.judging import judge
from pbem.report.rendering import html_report, order_form, text_report

_EXCHANGES_SEARCHED = (2, 5)


def check_twins(rules: AnyRules, seeds: Iterable[int]) -> Counter[str]:
    """Try each of a game's twins on every position. Returns how often each one applied."""
    applied = Counter({twin.name: 0 for twin in rules.twins()})
    for seed in seeds:
        for position in play_out(rules, mixed_players(rules, seed), seed):
            for side in rules.scenario.side_ids if position.outcome is None else ():
                applied.update(_Trial(rules, position, side, seed).twins_that_apply())
    never = [name for name, times in applied.items() if not times]
    require(not never, f"no position suited these twins: {', '.join(never)}")
    return applied


class _Trial:
    """One position, as one side sees it."""

    def __init__(self, rules: AnyRules, position: Position, side: str, seed: int) -> None:
        self.rules, self.position, self.side, self.seed = rules, position, side, seed
        self.rng = Random(f"{seed} {position.exchange} {side}")
        self.state = canonical(position.state)
        self.papers: tuple[object, ...] | None = _made_from(rules, position.views[side])
        self.advice = {side: rules.advise(position.views[side], Random(seed))}
        self._usual_next_view: bytes | None = None

    def twins_that_apply(self) -> list[str]:
        return [twin.name for twin in self.rules.twins() if self._try(twin)]

    def _try(self, twin: Twin[Any]) -> bool:
        side, state = self.side, self.rules.read_state(self.state)
        orders = twin.stage(state, side, self.rng) if twin.stage else self.advice
        if orders is None:
            return False
        before, view = canonical(state), canonical(self._view(state, side))
        if not twin.change(state, side, self.rng):
            return False
        where = f'"{twin.name}" (seed {self.seed}, exchange {self.position.exchange}, {side})'
        require(canonical(state) != before, f"{where} changed nothing")
        changed_view = self._view(state, side)
        require(canonical(changed_view) == view, f"{where} shows in the view")
        # What is made from equal views can differ only through a side door, so one twin will do.
        if self.papers and not twin.stage:
            same, self.papers = _made_from(self.rules, changed_view) == self.papers, None
            require(same, f"{where} shows in what is made from the view")
        if twin.stage:
            expected = self._next_view(self.rules.read_state(before), orders)
            require(self._next_view(state, orders) == expected, f"{where} shows in the next view")
        elif twin.quiet:
            usual = self._usual_next_view or self._next_view(self.rules.read_state(before), orders)
            self._usual_next_view = usual
            require(self._next_view(state, orders) == usual, f"{where} shows in the next view")
        return True

    def _view(self, state: Any, side: str) -> AnyView:
        known, battles = self.rules.observe(state, side), self.rules.stopped_for(state, side)
        return replace(self.position.views[side], known=known, battles=battles)

    def _next_view(self, state: Any, orders: Mapping[str, Orders]) -> bytes:
        views = {side: self._view(state, side) for side in self.position.views}
        before = Position(self.position.exchange, state, views)
        sent = {side: Submission(orders.get(side, {})) for side in before.views}
        after = play(self.rules, before, sent, dice_for(self.seed, before.exchange + 1))
        return canonical(after.views[self.side])


def _made_from(rules: AnyRules, view: AnyView) -> tuple[object, ...]:
    is_searched = view.exchange in _EXCHANGES_SEARCHED and has_orders_to_give(rules, view)
    return (
        text_report(rules, view, MASTHEAD),
        html_report(rules, view, MASTHEAD),
        order_form(rules, view, MASTHEAD.game),
        judge(rules, view, Pairs([], 1)),
        rules.advise(view, Random(0)),
        canonical(rules.imagine([view], Random(0))),
        is_searched and finish(search(rules, [view], Random(0), LEAST_EFFORT)),
    )
