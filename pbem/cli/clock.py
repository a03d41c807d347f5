"""Commands for a game's clock."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.console import PATH, command_line, complain, say
from pbem.cli.host import next_step, say_files
from pbem.errors import Refusal

if TYPE_CHECKING:
    from pbem.host.host import Host

_LONG_EXTENSION = 30 * 86400


@click.command()
@click.argument("game", type=PATH)
@click.option("--until", metavar="WHEN", help='Such as 2027-01-10 or "2 weeks". [until resumed]')
def pause(game: Path, until: str | None) -> None:
    """Stop the clock. Orders are still taken in.

    GAME may be a folder of games. A date is in each game's own time zone.
    """
    _for_each(
        game, lambda host: host.pause(until=until), lambda host: until or not _is_paused(host)
    )


@click.command()
@click.argument("game", type=PATH)
def resume(game: Path) -> None:
    """Start the clock again, with the time that was left.

    GAME may be a folder of games.
    """
    _for_each(game, lambda host: host.resume(), _is_paused)


@click.command()
@click.argument("game", type=PATH)
@click.argument("duration", nargs=-1)
@click.option("--undo", is_flag=True, help="Take back the latest extension.")
@click.option("--yes", is_flag=True, help="Do not ask about a very long one.")
def extend(game: Path, duration: tuple[str, ...], undo: bool, yes: bool) -> None:
    """Put the deadline back, by a time such as 2 days."""
    from pbem.host.host import Host
    from pbem.record.schedule import read_duration, roughly

    if bool(duration) == undo:
        raise click.UsageError("Give a length of time, or else --undo.")
    host, typed = Host(game), " ".join(duration)
    seconds = read_duration(typed) if duration else 0
    doubt = f"{roughly(seconds)} is a very long extension." * (
        seconds > _LONG_EXTENSION and not yes
    )
    if doubt and sys.stdin.isatty():
        click.confirm(f"{doubt} Did you mean it?", abort=True)
    say_files(host, (host.undo_extension() if undo else host.extend(typed)).values())
    say(next_step(game, host.status()))
    if doubt:
        complain(f"{doubt} If you did not mean it: {command_line('extend', game, '--undo')}")


def _is_paused(host: "Host") -> bool:
    from pbem.host.clock import Pause

    return host.status().paused is Pause.BY_THE_HOST


def _for_each(
    named: Path, act: "Callable[[Host], dict[str, Path]]", applies: "Callable[[Host], object]"
) -> None:
    """In a folder of games, those that it does not apply to are passed over."""
    from pbem.host.host import Host
    from pbem.storage.layout import games_in, is_host

    games, all_good = games_in(named), True
    for game in games:
        try:
            if game != named and not (
                is_host(game) and not Host(game).status().over and applies(Host(game))
            ):
                say(f"{game}: left as it is.")
                continue
            host = Host(game)
            say_files(host, act(host).values())
            say(f"{game}: " * (game != named) + next_step(game, host.status()))
        except Refusal as refusal:
            complain(f"{game}: " * (game != named) + str(refusal))
            all_good = False
    if not all_good:
        raise click.exceptions.Exit(1)
