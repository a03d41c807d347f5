"""The commands that open the desk in a browser, or build it as a page."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.console import PATH, games_option, key_values, level_option, say

if TYPE_CHECKING:
    from pbem.desk.desk import Desk

_port = click.option(
    "--port", default=0, type=click.IntRange(0, 65535), metavar="N", help="[any that is free]"
)
_no_browser = click.option("--no-browser", is_flag=True, help="Only print the page's address.")


@click.command()
@click.argument("seat", type=PATH)
@games_option
@_port
@_no_browser
def desk(seat: Path, games: Path, port: int, no_browser: bool) -> None:
    """Read reports and give orders on the chart, in your browser.

    To join a game, name a new folder and drop your invitation on the page.
    """
    from pbem.desk.desk import NAMED_SEAT, Desk
    from pbem.seat.seat import Seat
    from pbem.storage.layout import is_game

    opened, is_joined = Desk(games, seat), is_game(seat)
    if is_joined:
        Seat(seat).status()  # A seat that cannot be read is refused here, and not in the browser.
    _serve(opened, NAMED_SEAT if is_joined else "", port, no_browser)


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
@level_option
@games_option
@_port
@_no_browser
def play(
    scenario: str | None,
    side: str | None,
    options: dict[str, str],
    new: bool,
    level: str | None,
    games: Path,
    port: int,
    no_browser: bool,
) -> None:
    """Start or resume a game against the computer, in your browser."""
    from pbem.desk.desk import Desk

    if (new or side or options or level) and not scenario:
        raise click.UsageError("--side, --option, --level and --new need a scenario.")
    opened, name = Desk(games), ""
    kept = opened.solo_games
    if scenario:
        resumed = None if new or options else kept.in_progress(scenario, side)
        if resumed and level not in (None, resumed.level):
            resumed = None
        game = resumed or kept.start(scenario, side, options, level or "normal")
        game.play_on(opened.background)
        name = game.folder.name
        say(f"{'Resuming the game' if resumed else 'Started a game'} in {game.folder}")
    else:
        say(f"Your games are kept in {kept.folder}")
    _serve(opened, name, port, no_browser)


@click.command()
@click.option("-o", "--output", type=PATH, metavar="FILE.html", help="Write it as one file.")
@click.option("--site", type=PATH, metavar="DIR", help="Write it as a static site, for phones too.")
def page(output: Path | None, site: Path | None) -> None:
    """Build the desk as a web page that needs nothing installed.

    Building it needs Node.js, and the first time a network. Playing on it needs only a browser.
    """
    from pbem.page.build import build_page

    if not (output or site):
        raise click.UsageError("Give -o FILE.html, --site DIR or both.")
    for path in build_page(output, site=site, on_step=say):
        say(f"Wrote {path}")
    if output:
        say("Open the file in a browser, or mail it to a player. It needs no network.")
    if site:
        say("Put the folder on any web server that has HTTPS.")


def _serve(opened: "Desk", game: str, port: int, no_browser: bool) -> None:
    import webbrowser
    from threading import Thread

    from pbem.desk.server import Server

    server, fragment = Server(opened, port), f"#{game}" if game else ""
    say(f"The desk is open at this address, which is for you alone:\n  {server.address}{fragment}")
    say("Your work is saved as you go. Press Ctrl-C here to close the desk.")
    if not no_browser:
        # Some browsers do not return until they are closed.
        Thread(
            target=webbrowser.open, args=[server.one_time_address + fragment], daemon=True
        ).start()
    server.serve()
