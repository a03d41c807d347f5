"""One way that the next exchange might go: an imagined state, the others' orders and the dice."""

from itertools import islice
from random import Random
from typing import Any

import msgspec

from pbem.engine.canonical import plain
from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.orders.fields import Orders, in_force
from pbem.engine.rules import AnyRules, AnyView
from pbem.engine.view import View
from pbem.referee.judging import salvage

_OPPONENTS_WHO_PLAY_BY_THE_BOOK = 0.6
_PLANS_THAT_THE_REST_CHOOSE_FROM = 3


def legal(rules: AnyRules, view: AnyView, orders: Orders) -> Orders:
    """Whole, and less any that the host would drop."""
    return salvage(rules, view, plain(orders)).orders


class Trial:
    """Every plan that is tried in it meets the same enemy and the same dice."""

    def __init__(self, rules: AnyRules, view: AnyView, state: Any, rng: Random) -> None:
        self.rules, self.view = rules, view
        self.start = msgspec.json.encode(state)
        self.seed = rng.randbytes(16)
        team = next((each for each in rules.partnerships() if view.side in each), (view.side,))
        # Each plans from its own view of the state. If it saw through our dummies, none would pay.
        self.others = {
            side: self._orders(state, side, rng, varied=side not in team)
            for side in rules.scenario.side_ids
            if side != view.side
        }

    def play(self, ours: Orders) -> tuple[Any, Journal[Any]]:
        """The state after the exchange, given our orders in force."""
        state = self.rules.read_state(self.start)
        journal: Journal[Any] = Journal()
        sides = self.rules.scenario.side_ids
        by_side = {side: ours if side == self.view.side else self.others[side] for side in sides}
        self.rules.resolve(state, by_side, Dice(self.seed), journal)
        return state, journal

    def play_on(self, state: Any, depth: int, *, standing: bool = False) -> Journal[Any]:
        """One more exchange, by the book, or with our own orders left as they stand."""
        seed, journal = self.seed + bytes([depth]), Journal[Any]()
        orders = {
            side: self._orders(
                state, side, Random(seed + side.encode()), idle=standing and side == self.view.side
            )
            for side in self.rules.scenario.side_ids
        }
        self.rules.resolve(state, orders, Dice(seed), journal)
        return journal

    def _orders(
        self, state: Any, side: str, rng: Random, *, varied: bool = False, idle: bool = False
    ) -> Orders:
        rules = self.rules
        view: AnyView = View(side, self.view.exchange, rules.observe(state, side), ())
        form = rules.form_for(view)
        if not form.fields:
            return {}
        if varied and rng.random() >= _OPPONENTS_WHO_PLAY_BY_THE_BOOK:
            how_many = 1 + rng.randrange(_PLANS_THAT_THE_REST_CHOOSE_FROM)
            *_, chosen = islice(rules.plans(view, rng), how_many)
        else:
            chosen = {} if idle else rules.advise(view, rng)
        orders: Orders = in_force(form, legal(rules, view, chosen))
        return orders
