"""A game master's powers."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any, TypeVar

import click

from pbem.cli.console import PATH, key_values, level_option, say
from pbem.cli.host import say_step

Command = TypeVar("Command", bound=Callable[..., Any])

game_argument = click.argument("game", type=PATH)
reason_option = click.option("--reason", required=True, help="Why. Every side will read it.")


def change_options(command: Command) -> Command:
    for option in (
        click.option("--state", type=PATH, metavar="FILE", help="An edited copy from `pbem look`."),
        click.option("--remove", multiple=True, metavar="PATH", help="Take out an item or a key."),
        click.option(
            "--set",
            "values",
            multiple=True,
            callback=key_values,
            metavar="PATH=VALUE",
            help="Such as commands/japan/score=3. In a list, give an item's name or number.",
        ),
    ):
        command = option(command)
    return command


@click.command()
@game_argument
@reason_option
def look(game: Path, reason: str) -> None:
    """See the umpire's view of a running game. The sides are told."""
    from pbem.host.host import Host

    host = Host(game)
    seen = host.look(reason)
    for file in seen.files:
        say(f"Wrote {file}")
    say_step(host, seen.step)


@click.command()
@game_argument
@click.argument("side")
@reason_option
@click.option("--battle", type=int, metavar="N", help="Its number, if several are in dispute.")
def settle(game: Path, side: str, reason: str, battle: int | None) -> None:
    """Uphold SIDE's result in a disputed battle. If it entered none, strike out the other's."""
    from pbem.host.host import Host

    host = Host(game)
    say_step(host, host.settle(side, reason, battle=battle))


@click.command()
@game_argument
@reason_option
@change_options
def amend(
    game: Path, reason: str, values: dict[str, str], remove: tuple[str, ...], state: Path | None
) -> None:
    """Change the state, closing the open exchange unplayed."""
    from pbem.host.host import Host

    host = Host(game)
    say_step(host, host.amend(reason, **_changes(values, remove, state)))


@click.command()
@game_argument
@reason_option
@change_options
@click.option("--afresh", is_flag=True, help="Leave out the amendments made since that exchange.")
def rerun(
    game: Path,
    reason: str,
    values: dict[str, str],
    remove: tuple[str, ...],
    state: Path | None,
    afresh: bool,
) -> None:
    """Play the last exchange again, with the same orders and dice.

    It starts from the state before that exchange (look/before.json), with every amendment made
    since and any given here. Play can change those values again: to correct a result, amend
    after the re-run.
    """
    from pbem.host.host import Host

    host = Host(game)
    say_step(
        host,
        host.rerun(reason, **_changes(values, remove, state), afresh=afresh),
    )


@click.command()
@game_argument
@click.argument("side")
@reason_option
@click.option("--email", help="The new player's address.")
@click.option("--keep", is_flag=True, help="In a club, do not offer the side to its members.")
def replace(game: Path, side: str, reason: str, email: str | None, keep: bool) -> None:
    """Revoke a side's keys, and invite a player to take it.

    This serves for a lost key too. The newcomer gets the side's past reports.
    """
    from pbem.club.vacancies import keeping_next_seat
    from pbem.host.host import Host
    from pbem.storage.layout import url_of_club

    host, is_in_club = Host(game), url_of_club(game.absolute().parent)
    with keeping_next_seat(game, side) if keep and is_in_club else nullcontext():
        say_step(host, host.replace(side, reason, address=email))
    if is_in_club and not (keep or side in host.status().addresses or email):
        say(
            "The club will offer the side to its members, if it has any. Its console can stop that."
        )


@click.command()
@game_argument
@click.argument("side")
@reason_option
@level_option
def handover(game: Path, side: str, reason: str, level: str | None) -> None:
    """Hand a side to the computer, even before the game begins."""
    from pbem.host.host import Host

    host = Host(game)
    say_step(host, host.hand_over(side, reason, level=level or "normal"))


@click.command()
@game_argument
@reason_option
@click.option("--winner", "winners", multiple=True, metavar="SIDE", help="Leave out for a draw.")
def end(game: Path, reason: str, winners: tuple[str, ...]) -> None:
    """End a game early, naming a winner or none."""
    from pbem.host.host import Host

    host = Host(game)
    say_step(host, host.end(reason, winners))


def _changes(values: dict[str, str], remove: tuple[str, ...], state: Path | None) -> dict[str, Any]:
    from pbem.host.amendments import read_edited_state, read_values

    return {"values": read_values(values), "remove": remove, "state": read_edited_state(state)}
