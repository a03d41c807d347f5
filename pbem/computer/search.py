"""The hard player: each of our plans against the enemy's, over states that might be true."""

from collections.abc import Generator, Sequence
from itertools import islice
from math import fsum
from random import Random
from typing import Any, TypeVar

from pbem.computer.trial import Trial, legal
from pbem.engine.orders.fields import Orders, in_force
from pbem.engine.rules import AnyRules, AnyView

T = TypeVar("T")
Thinking = Generator[None, None, T]
"""Work that pauses after each step, so that whoever runs it can attend to other things."""

_FINALISTS = 3
_STEPS_WORTH_SPENDING_ON_A_PLAN = 5


def finish(thinking: Thinking[T]) -> T:
    while True:
        try:
            next(thinking)
        except StopIteration as done:
            result: T = done.value
            return result


def search(
    rules: AnyRules,
    views: Sequence[AnyView],
    rng: Random,
    effort: float = 1,
    truth: Any = None,
    *,
    steady: bool = False,
) -> Thinking[Orders]:
    """`effort` is a share of the game's budget. Only a simulation has the `truth` to give.

    A `steady` search takes its steps even with one plan, since an answer that came at once would
    tell the opponent that there was nothing to decide.
    """
    view = views[-1]
    budget, form = rules.budget(view), rules.form_for(view)
    steps = int(budget.steps * effort)
    affordable = max(2, steps // (_STEPS_WORTH_SPENDING_ON_A_PLAN * budget.horizon))
    plans: list[Orders] = []
    seen = view if truth is None else rules.unveil(view, truth)
    for plan in islice(rules.plans(seen, rng), min(budget.plans, affordable)):
        if (whole := legal(rules, view, plan)) not in plans:
            plans.append(whole)
        yield
    to_play = [in_force(form, plan) for plan in plans]
    results: dict[int, list[float]] = {number: [] for number in range(len(plans))}
    for field in (heats := _heats(len(plans)) or [1] * steady):
        best = sorted(results, key=lambda number: -fsum(results[number]))[:field]
        results = {number: results[number] for number in sorted(best)}
        for _ in range(max(1, steps // len(heats) // (1 + field * budget.horizon))):
            state = rules.imagine(views, rng) if truth is None else truth
            if state is None:
                return plans[0]
            trial = Trial(rules, view, state, rng)
            for number, values in results.items():
                yield
                after, _journal = trial.play(to_play[number])
                for depth in range(1, budget.horizon):
                    if rules.outcome(after) is None:
                        yield
                        trial.play_on(after, depth)
                values.append(rules.evaluate(after, view.side))
    return plans[_draw(results, rng)]


def _heats(plans: int) -> list[int]:
    """How many plans run in each. The worse half drops out, so the best get most of the trials."""
    fields = [plans] if plans > 1 else []
    while fields and fields[-1] > _FINALISTS:
        fields.append(max(_FINALISTS, fields[-1] // 2))
    return fields


def _draw(results: dict[int, list[float]], rng: Random) -> int:
    """The best over a resampling of the trials: each plan as often as it may really be the best."""
    trials = len(next(iter(results.values())))
    again = [rng.randrange(trials) for _ in range(trials)]
    return max(results, key=lambda number: fsum(results[number][trial] for trial in again))
