"""Commands for a scenario's designer."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.console import (
    PATH,
    command_line,
    json_option,
    key_values,
    say,
    say_json,
    say_table,
    scenario_names,
    scenario_options,
)

if TYPE_CHECKING:
    from pbem.local.balance import Balance, Spread


@click.group()
def scenario() -> None:
    """Start a scenario of your own, or check one."""


@scenario.command()
@click.argument("file", type=PATH)
@click.option(
    "--from",
    "like",
    default="coral-sea",
    metavar="SCENARIO",
    shell_complete=scenario_names,
    help="The one to copy. [coral-sea]",
)
def new(file: Path, like: str) -> None:
    """Copy a scenario to FILE, for you to edit."""
    from pbem.catalog import scenario_names as shipped
    from pbem.local.scenarios import new_scenario

    if str(file) in shipped():
        example = command_line("scenario", "new", "mine.yaml", "--from", file)
        raise click.UsageError(f"Name the new file, as in: {example}")
    say(f"Wrote {new_scenario(file, like)}, a copy of {like}.")
    say(f"Next: edit it, then {command_line('scenario', 'check', file)}")


@scenario.command()
@click.argument("file", type=PATH)
@click.option("-o", "--output", type=PATH, metavar="FILE.html", help="The map. [FILE-map.html]")
@scenario_options
def check(file: Path, output: Path | None, options: dict[str, str]) -> None:
    """List a scenario's mistakes, or draw its map and try it out."""
    from pbem.engine.prose import counted
    from pbem.local.scenarios import check_scenario

    checked = check_scenario(file if file.exists() else str(file), output, options=options)
    say(f"No mistakes in {checked.scenario.title}, which plays through:")
    for player, game in checked.trials.items():
        say(f"  Between {player} players, {game.outcome} after {counted(game.turns, 'turn')}.")
    say(f"Wrote the map, {checked.page}")
    say(f"Next: {command_line('simulate', file, '--games', 100)}")


@click.command()
@click.argument("scenario", shell_complete=scenario_names)
@click.option("--games", type=click.IntRange(1), default=100, metavar="N", help="How many. [100]")
@click.option("--seed", type=int, default=0, metavar="N", help="That of the first game. [0]")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Games at a time. [one a core]")
@scenario_options
@click.option(
    "--player",
    "players",
    multiple=True,
    callback=key_values,
    metavar="SIDE=PLAYER",
    help="easy, normal, hard, all-seeing, random, untouched-form or FILE.py:FUNCTION. [normal]",
)
@click.option("--effort", type=float, default=1, metavar="SHARE", help="Of hard's thinking. [1]")
@json_option
def simulate(
    scenario: str,
    games: int,
    seed: int,
    jobs: int | None,
    options: dict[str, str],
    players: dict[str, str],
    effort: float,
    as_json: bool,
) -> None:
    """Play many computer games, and report the balance."""
    from pbem.local.balance import simulate as play

    bar = click.progressbar(
        length=games,
        label="Playing",
        show_pos=True,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    )
    with bar:
        balance = play(
            scenario,
            games,
            seed=seed,
            jobs=jobs,
            options=options,
            players=players,
            effort=effort,
            on_game=lambda: bar.update(1),
        )
    if as_json:
        say_json(balance)
    else:
        _say_balance(balance)


def _say_balance(balance: "Balance") -> None:
    from pbem.engine.prose import counted

    games, last = balance.games, balance.seed + balance.games - 1
    seeds = f"seeds {balance.seed} to {last}" if games > 1 else f"seed {last}"
    say(f"{balance.scenario}: {counted(games, 'game')}, {seeds}, in {balance.seconds:.1f} s\n")
    rows = [("Side", "Player", "Wins", "Share", "95% interval", "Mean score")]
    for side, wins in balance.wins.items():
        low, high = balance.intervals[side]
        score = f"{balance.scores[side].mean:.1f}" if side in balance.scores else ""
        share = (str(wins), f"{wins / games:.0%}", f"{low:.0%} to {high:.0%}")
        rows.append((side, balance.players[side], *share, score))
    rows += [("draws", "", str(balance.draws), f"{balance.draws / games:.0%}", "", "")] * bool(
        balance.draws
    )
    say_table(rows)
    for side, problem in balance.first_dropped.items():
        dropped = counted(balance.dropped[side], "illegal order")
        say(f"\nThe bot for {side} gave {dropped}. The first: {problem}")
    say("\nEndings")
    say_table([(str(number), text) for text, number in balance.endings.items()], "  ")
    say("\nLength")
    lengths = {"Turns": balance.length_in_turns, "Exchanges": balance.length_in_exchanges}
    say_table([(unit, _spread(length)) for unit, length in lengths.items()], "  ")
    if any(balance.losses.values()):
        say("\nMean losses in a game")
    for side, losses in balance.losses.items():
        if losses:
            say(f"  {side}: {', '.join(f'{kind} {mean:.2f}' for kind, mean in losses.items())}")


def _spread(spread: "Spread") -> str:
    return f"{spread.least} to {spread.most}, median {spread.median:g}, mean {spread.mean:.1f}"
