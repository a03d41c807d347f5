"""Commands for a club."""

import os
import sys
from pathlib import Path

import click

from pbem.cli.console import PATH, command_line, json_option, say, say_json, say_note


@click.command()
@click.argument("club", type=PATH)
@click.option("--port", default=8642, type=click.IntRange(0, 65535), metavar="N", help="[8642]")
@click.option("--url", metavar="URL", help="Its public address, which it remembers.")
@click.option("--listen", default="127.0.0.1", metavar="ADDRESS", help="[127.0.0.1]")
@click.option(
    "--every", default=60, type=click.IntRange(1), metavar="SECONDS", help="Between passes. [60]"
)
def serve(club: Path, port: int, url: str | None, listen: str, every: int) -> None:
    """Serve a folder of games, so that players need only a link.

    It carries their letters, plays each exchange, keeps the deadlines, and does the mail if the
    folder has a mail.yaml. The first start builds the page, which needs Node.js.
    """
    from pbem.club.server import Server

    server = Server(club, port, url=url, listen=listen, every=every, log=say_note)
    say(f"The club is open at {server.club.url}/")
    # Under systemd this would go to the journal, and no secret belongs in a log.
    if "JOURNAL_STREAM" in os.environ and not sys.stdout.isatty():
        say(f"To sign in to its console: {command_line('console', club)}")
    else:
        say("Sign in to its console by this link, once, within the hour:")
        say(f"  {server.club.sign_in_link()}")
    say("Press Ctrl-C to close it.")
    server.serve()


@click.command()
@click.argument("game", type=PATH)
@json_option
def links(game: Path, as_json: bool) -> None:
    """Print each open invitation of a club's game as a link."""
    from pbem.host.host import Host

    found = Host(game).links()
    if as_json:
        say_json(found)
        return
    for side, link in found.items():
        say(f"{side}: {link}")
    say("Give each to its player alone." if found else "No side is waiting for a player.")


@click.command()
@click.argument("club", type=PATH)
@click.option("--revoke", is_flag=True, help="First end every session, and void every link.")
def console(club: Path, revoke: bool) -> None:
    """Print a link that signs in to a club's console, once."""
    from pbem.club.club import Club

    opened = Club(club)
    if revoke:
        with opened.store() as store:
            store.revoke()
        say("Every session is ended.")
    say(f"Open this link within the hour:\n  {opened.sign_in_link()}")
