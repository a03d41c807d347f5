"""The commands that open the desk in a browser."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.console import PATH, key_values, say

if TYPE_CHECKING:
    from pbem.desk.desk import Desk

_port = click.option(
    "--port", default=0, type=click.IntRange(0, 65535), metavar="N", help="[any that is free]"
)
_no_browser = click.option("--no-browser", is_flag=True, help="Only print the page's address.")


@click.command()
@click.argument("seat", type=PATH)
@_port
@_no_browser
def desk(seat: Path, port: int, no_browser: bool) -> None:
    """Read reports and give orders on the chart, in your browser.

    To join a game, name a new folder and drop your invitation on the page.
    """
    from pbem.desk.desk import Desk

    opened = Desk(seat)
    opened.state()  # A seat that cannot be read is refused here, and not in the browser.
    _serve(opened, port, no_browser)


@click.command()
@click.argument("scenario", required=False)
@click.option("--side", help="The side to play. [the first]")
@click.option(
    "--option",
    "options",
    multiple=True,
    callback=key_values,
    metavar="KEY=VALUE",
    help="Start a new game with this option.",
)
@click.option("--new", is_flag=True, help="Start a new game, though one is in progress.")
@click.option(
    "--games", type=PATH, metavar="DIR", envvar="PBEM_GAMES", help="Where the games are kept."
)
@_port
@_no_browser
def play(
    scenario: str | None,
    side: str | None,
    options: dict[str, str],
    new: bool,
    games: Path | None,
    port: int,
    no_browser: bool,
) -> None:
    """Start or resume a game against the computer, in your browser."""
    from pbem.desk.desk import Desk
    from pbem.desk.solo import SoloGames

    if (new or side or options) and not scenario:
        raise click.UsageError("--side, --option and --new need a scenario.")
    kept = SoloGames(games or Path(click.get_app_dir("pbem"), "games"))
    opened = Desk(games=kept)
    if scenario:
        resumed = None if new or options else kept.in_progress(scenario, side)
        game = resumed or kept.start(scenario, side, options)
        opened.take_up(game)
        say(f"{'Resuming the game' if resumed else 'Started a game'} in {game.folder}")
    else:
        say(f"Your games are kept in {kept.folder}")
    _serve(opened, port, no_browser)


def _serve(opened: "Desk", port: int, no_browser: bool) -> None:
    import webbrowser
    from threading import Thread

    from pbem.desk.server import Server

    server = Server(opened, port)
    say(f"The desk is open at this address, which is for you alone:\n  {server.address}")
    say("Your work is saved as you go. Press Ctrl-C here to close the desk.")
    if not no_browser:
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=[server.one_time_address], daemon=True).start()
    server.serve()
