"""Many seeded games between computer players, and what they say of a scenario's balance."""

import math
import os
import signal
import time
from collections import Counter
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from statistics import NormalDist, fmean, median

from msgspec.structs import replace

from pbem.catalog import load_scenario
from pbem.engine.canonical import canonical
from pbem.engine.prose import one_of
from pbem.engine.rules import AnyRules
from pbem.engine.view import Outcome
from pbem.errors import Refusal, describe_error
from pbem.installed import bind
from pbem.local.bots import Bot, BotFunction, load_bot, names_a_bot
from pbem.local.simulation import PLAYERS, Player, Searcher, play_out
from pbem.record.chain import MOST_EXCHANGES

CONFIDENCE = 0.95
_MOST_EFFORT = 100

Choice = str | BotFunction
"""A player's name, `FILE.py:FUNCTION`, or a bot itself."""


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    exchanges: int
    turns: int
    score: dict[str, int]
    losses: Counter[tuple[str, str]]
    dropped: dict[str, list[str]]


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
    dropped: dict[str, int] = field(default_factory=dict)
    """For each side that a bot played, how many of its orders were illegal."""
    first_dropped: dict[str, str] = field(default_factory=dict)
    """What was wrong with the first of them."""


def simulate(
    scenario: str | Path,
    games: int,
    *,
    seed: int = 0,
    jobs: int | None = None,
    options: Mapping[str, object] | None = None,
    players: Mapping[str, Choice] | None = None,
    effort: float = 1,
    on_game: Callable[[], None] = lambda: None,
) -> Balance:
    """Play whole games on every core. The result does not depend on how many there are."""
    if games < 1 or (jobs is not None and jobs < 1):
        raise Refusal("There is nothing to play.", "Ask for one game and one job, or more.")
    rules, started = load_scenario(scenario, options), time.perf_counter()
    sides = rules.scenario.side_ids
    if not 0 < effort <= _MOST_EFFORT:
        raise Refusal(
            f"An effort of {effort:g} makes no sense.", f"Give more than 0, up to {_MOST_EFFORT}."
        )
    chosen: dict[str, Choice] = dict.fromkeys(sides, "computer")
    for side, player in (players or {}).items():
        chosen[one_of(sides, side, "side")] = _checked(player)
    results = []
    with closing(_play_all(rules, chosen, range(seed, seed + games), jobs, effort)) as played:
        for result in played:
            results.append(result)
            on_game()
    wins = {side: sum(side in each.outcome.winners for each in results) for side in sides}
    lost = sum((each.losses for each in results), Counter[tuple[str, str]]())
    dropped = {s: [p for each in results for p in each.dropped[s]] for s in results[0].dropped}
    return Balance(
        scenario=rules.scenario.name,
        seed=seed,
        games=games,
        players={
            s: c if isinstance(c, str) else getattr(c, "__name__", "bot") for s, c in chosen.items()
        },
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
        dropped={side: len(problems) for side, problems in dropped.items()},
        first_dropped={side: problems[0] for side, problems in dropped.items() if problems},
    )


def _checked(player: Choice) -> Choice:
    if not isinstance(player, str):
        return player
    if names_a_bot(player):
        load_bot(player)
        return player
    return one_of(PLAYERS, player, "player")


def _seated(player: Choice, seed: int, effort: float) -> Player | Searcher:
    if not isinstance(player, str):
        return Bot(player, seed)
    if names_a_bot(player):
        return Bot(load_bot(player), seed)
    named = PLAYERS[player]
    return replace(named, effort=effort) if isinstance(named, Searcher) else named


def confidence_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's, which stays honest for a side that wins nearly all or nearly none."""
    z, share = NormalDist().inv_cdf((1 + CONFIDENCE) / 2), wins / games
    centre = share + z * z / (2 * games)
    margin = z * math.sqrt(share * (1 - share) / games + z * z / (4 * games * games))
    low, high = ((centre + each) / (1 + z * z / games) for each in (-margin, margin))
    return max(0.0, low), min(1.0, high)


def play_one(
    rules: AnyRules, players: Mapping[str, Choice], seed: int, effort: float = 1
) -> Result:
    """A fault in the scenario or its rules is a refusal that says how to see it again."""
    exchange, seated = 0, {side: _seated(player, seed, effort) for side, player in players.items()}
    try:
        for position in play_out(rules, seated, seed):
            if (exchange := position.exchange + 1) > MOST_EXCHANGES:
                raise ValueError("the game does not end")
        view = next(iter(position.views.values()))
        assert view.outcome
        losses = Counter(rules.losses(position.state))
        score = rules.score(view)
        dropped = {side: bot.dropped for side, bot in seated.items() if isinstance(bot, Bot)}
        return Result(view.outcome, position.exchange, rules.turns(view), score, losses, dropped)
    except Refusal:
        raise
    except Exception as error:
        # Numbers that the rules were never tried with can fail in any way.
        raise Refusal(
            f"The game with seed {seed} stopped in exchange {exchange}: {describe_error(error)}.",
            "Correct the scenario, or report it to the author of its rules.",
        ) from error


def _play_all(
    rules: AnyRules, players: Mapping[str, Choice], seeds: range, jobs: int | None, effort: float
) -> Generator[Result, None, None]:
    one = partial(_play_stored, rules.scenario.rules, canonical(rules.scenario), players, effort)
    # A function may not be one that another process can find, so it plays here unless told.
    has_function = not all(isinstance(player, str) for player in players.values())
    workers = min(jobs or (1 if has_function else _cores()), len(seeds))
    if workers == 1:
        yield from map(one, seeds)
        return
    # Only the parent heeds Ctrl-C. Leaving the block ends the workers, in mid-game if need be.
    with Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(one, seeds)


def _play_stored(
    rules_name: str, scenario: bytes, players: Mapping[str, Choice], effort: float, seed: int
) -> Result:
    return play_one(bind(rules_name, scenario), players, seed, effort)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # Windows can wait on no more.
