"""What a plan risks, found by playing it in states that might be true."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

import msgspec

from pbem.computer.search import Thinking
from pbem.computer.trial import Trial
from pbem.engine.orders.fields import Orders, Path
from pbem.engine.rules import AnyRules, AnyView
from pbem.engine.search import Prospect
from pbem.engine.view import View
from pbem.errors import Refusal
from pbem.referee.history import history

_LEAST_TRIALS, _MOST_TRIALS = 30, 200
_WORTH_MENTIONING = 0.05
_MOST_EXCHANGES = 50
_HOW_THE_ENEMY_PLAYS = "The enemy plays as the computer might."


class Chance(msgspec.Struct, frozen=True):
    path: Path
    text: str
    share: float
    """Of the trials in which it happened."""

    def __str__(self) -> str:
        """To the nearest 5%, and never certain, since the trials are few."""
        percent = 5 * round(20 * self.share)
        figure = "under 5%" if percent == 0 else "over 95%" if percent == 100 else f"{percent}%"
        return f"{self.text}: {figure}"


class Odds(msgspec.Struct, frozen=True):
    trials: int
    chances: tuple[Chance, ...]
    losses: dict[str, dict[str, float]]
    """Each side's mean loss, by kind of unit, the greatest first."""
    assumed: str
    toll: tuple[str, ...]
    """The losses in words, ours first."""

    def lines(self) -> list[str]:
        heading = f"The odds, from {self.trials} trials:"
        return [heading, *(f"  {each}" for each in (*self.chances, *self.toll)), self.assumed]


def odds(
    rules: AnyRules, views: Sequence[AnyView], orders: Orders, effort: float = 1
) -> Thinking[Odds | None]:
    """For legal orders in force, or None if the game has no odds.

    Every plan of a turn meets the same trials, so a change in the odds is the plan's doing.
    """
    view, views = views[-1], history(views)
    side, rng = view.side, Random(f"odds {view.side} {view.exchange}")
    budget = rules.budget(view)
    affordable = min(_MOST_TRIALS, max(_LEAST_TRIALS, budget.steps // budget.steps_a_trial))
    trials = max(1, int(affordable * effort))
    happened: Counter[tuple[Path, str]] = Counter()
    lost: Counter[tuple[str, str]] = Counter()
    for _ in range(trials):
        if (state := _imagined(rules, views, rng)) is None:
            return None
        lost.subtract(rules.losses(state))
        trial = Trial(rules, view, state, rng)
        yield
        state, prospects = yield from _played_out(trial, orders)
        lost.update(rules.losses(state))
        for prospect in prospects:
            happened[prospect.path, prospect.text] += prospect.happened
        yield
    losses = {
        each: {
            kind: n / trials for (owner, kind), n in lost.most_common() if owner == each and n > 0
        }
        for each in sorted(rules.scenario.side_ids, key=lambda each: each != side)
    }
    return Odds(
        trials,
        tuple(Chance(path, text, times / trials) for (path, text), times in happened.items()),
        losses,
        f"{rules.assumptions(view)} {_HOW_THE_ENEMY_PLAYS}".strip(),
        tuple(_toll(rules, each, kinds) for each, kinds in losses.items()),
    )


def _played_out(trial: Trial, orders: Orders) -> Thinking[tuple[Any, list[Prospect]]]:
    """The exchange, and as many more as its prospects need. Returns the last state, and those."""
    rules, view, side = trial.rules, trial.view, trial.view.side
    state, journal = trial.play(orders)
    events = journal.heard_by(side)

    def now() -> AnyView:
        known, outcome = rules.observe(state, side), rules.outcome(state)
        return View(side, view.exchange + 1, known, events, outcome, orders)

    prospects = list(rules.prospects(view, after := now()))
    until, depth = max((each.until for each in prospects), default=0), 0
    while until and not after.outcome and rules.turns(after) < until and depth < _MOST_EXCHANGES:
        yield
        depth += 1
        events += trial.play_on(state, depth, standing=True).heard_by(side)
        after = now()
    return state, list(rules.prospects(view, after)) if depth else prospects


def _imagined(rules: AnyRules, views: Sequence[AnyView], rng: Random) -> Any:
    try:
        return rules.imagine(views, rng)
    except (LookupError, ValueError) as error:
        cause = "No odds can be given: the position does not fit the scenario's own forces."
        raise Refusal(cause, "A ruling may have added one. Go by the forecast.") from error


def _toll(rules: AnyRules, side: str, kinds: dict[str, float]) -> str:
    told = [
        f"{rules.kind_in_words(kind)} {mean:.1f}"
        for kind, mean in kinds.items()
        if mean >= _WORTH_MENTIONING
    ]
    return f"Average losses, {rules.scenario.side_name(side)}: {', '.join(told) or 'next to none'}"
