"""Many seeded games between computer players, and what they say of a scenario's balance."""

import math
import os
import signal
import time
from collections import Counter
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from statistics import NormalDist, fmean, median

from pbem.catalog import load_scenario
from pbem.engine.canonical import canonical
from pbem.engine.prose import one_of
from pbem.engine.rules import AnyRules
from pbem.engine.view import Outcome
from pbem.errors import Refusal, describe_error
from pbem.installed import bind
from pbem.local.simulation import PLAYERS, play_out
from pbem.record.chain import MOST_EXCHANGES

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    exchanges: int
    turns: int
    score: dict[str, int]
    losses: Counter[tuple[str, str]]


@dataclass(frozen=True)
class Spread:
    least: int
    median: float
    mean: float
    most: int

    @classmethod
    def of(cls, values: list[int]) -> "Spread":
        return cls(min(values), median(values), fmean(values), max(values))


@dataclass(frozen=True)
class Balance:
    scenario: str
    seed: int
    """That of the first game. The others count up from it."""
    games: int
    players: dict[str, str]
    wins: dict[str, int]
    draws: int
    intervals: dict[str, tuple[float, float]]
    """Where each side's true share of wins lies, with 95% confidence."""
    endings: dict[str, int]
    turns: int
    """Game turns in all."""
    length_in_turns: Spread
    length_in_exchanges: Spread
    scores: dict[str, Spread]
    losses: dict[str, dict[str, float]]
    """Each side's mean loss in a game, by kind of unit."""
    seconds: float


def simulate(
    scenario: str | Path,
    games: int,
    *,
    seed: int = 0,
    jobs: int | None = None,
    options: Mapping[str, object] | None = None,
    players: Mapping[str, str] | None = None,
    on_game: Callable[[], None] = lambda: None,
) -> Balance:
    """Play whole games on every core. The result does not depend on how many there are."""
    if games < 1 or (jobs is not None and jobs < 1):
        raise Refusal("There is nothing to play.", "Ask for one game and one job, or more.")
    rules, started = load_scenario(scenario, options), time.perf_counter()
    sides = rules.scenario.side_ids
    chosen = dict.fromkeys(sides, "computer")
    for side, player in (players or {}).items():
        chosen[one_of(sides, side, "side")] = one_of(PLAYERS, player, "player")
    results = []
    with closing(_play_all(rules, chosen, range(seed, seed + games), jobs)) as played:
        for result in played:
            results.append(result)
            on_game()
    wins = {side: sum(side in each.outcome.winners for each in results) for side in sides}
    lost = sum((each.losses for each in results), Counter[tuple[str, str]]())
    return Balance(
        scenario=rules.scenario.name,
        seed=seed,
        games=games,
        players=chosen,
        wins=wins,
        draws=sum(not each.outcome.winners for each in results),
        intervals={side: confidence_interval(won, games) for side, won in wins.items()},
        endings=dict(Counter(str(each.outcome) for each in results).most_common()),
        turns=sum(each.turns for each in results),
        length_in_turns=Spread.of([each.turns for each in results]),
        length_in_exchanges=Spread.of([each.exchanges for each in results]),
        scores={
            side: Spread.of(scores)
            for side in sides
            if (scores := [each.score[side] for each in results if side in each.score])
        },
        losses={
            side: {kind: n / games for (owner, kind), n in lost.most_common() if owner == side}
            for side in sides
        },
        seconds=time.perf_counter() - started,
    )


def confidence_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's, which stays honest for a side that wins nearly all or nearly none."""
    z, share = NormalDist().inv_cdf((1 + CONFIDENCE) / 2), wins / games
    centre = share + z * z / (2 * games)
    margin = z * math.sqrt(share * (1 - share) / games + z * z / (4 * games * games))
    low, high = ((centre + each) / (1 + z * z / games) for each in (-margin, margin))
    return max(0.0, low), min(1.0, high)


def play_one(rules: AnyRules, players: Mapping[str, str], seed: int) -> Result:
    """A fault in the scenario or its rules is a refusal that says how to see it again."""
    exchange = 0
    try:
        for position in play_out(rules, {s: PLAYERS[name] for s, name in players.items()}, seed):
            if (exchange := position.exchange + 1) > MOST_EXCHANGES:
                raise ValueError("the game does not end")
        view = next(iter(position.views.values()))
        assert view.outcome
        losses = Counter(rules.losses(position.state))
        score = rules.brief(view).score
        return Result(view.outcome, position.exchange, rules.turns(view), score, losses)
    except Exception as error:
        # Numbers that the rules were never tried with can fail in any way.
        raise Refusal(
            f"The game with seed {seed} stopped in exchange {exchange}: {describe_error(error)}.",
            "Correct the scenario, or report it to the author of its rules.",
        ) from error


def _play_all(
    rules: AnyRules, players: Mapping[str, str], seeds: range, jobs: int | None
) -> Generator[Result, None, None]:
    one = partial(_play_stored, rules.scenario.rules, canonical(rules.scenario), players)
    workers = min(jobs or _cores(), len(seeds))
    if workers == 1:
        yield from map(one, seeds)
        return
    # Only the parent heeds Ctrl-C. Leaving the block ends the workers, in mid-game if need be.
    with Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(one, seeds)


def _play_stored(rules_name: str, scenario: bytes, players: Mapping[str, str], seed: int) -> Result:
    return play_one(bind(rules_name, scenario), players, seed)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # Windows can wait on no more.
