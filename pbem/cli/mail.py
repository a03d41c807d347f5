"""Commands for the post and the clock."""

import sys
import time
from pathlib import Path

import click

from pbem.cli.console import PATH, complain, say, standard_input
from pbem.cli.host import next_step, say_files


@click.command()
@click.argument("folders", nargs=-1, required=True, type=PATH)
@click.option("--check", is_flag=True, help="Only test the settings.")
@click.option("--watch", is_flag=True, help="Keep making passes.")
@click.option(
    "--every", default=60, type=click.IntRange(1), metavar="SECONDS", help="For --watch. [60]"
)
@click.option("--settings", type=PATH, metavar="FILE", help="In place of each folder's mail.yaml.")
@click.option("--maildir", type=PATH, metavar="DIR", help="Read this Maildir.")
@click.option("--mbox", type=PATH, metavar="FILE", help="Read this mbox.")
@click.option("--stdin", is_flag=True, help="Read one message from standard input.")
@click.option("--drafts", type=PATH, metavar="DIR", help="Write .eml drafts instead of sending.")
@click.option(
    "--shared", "shared_folder", type=PATH, metavar="DIR", help="A synced folder as the post."
)
def mail(
    folders: tuple[Path, ...],
    check: bool,
    watch: bool,
    every: int,
    settings: Path | None,
    stdin: bool,
    **paths: Path | None,
) -> None:
    """Fetch, take in, answer, run what is due, remind and send.

    Each folder is a game, a seat, or a folder of them. It needs a mail.yaml such as this, and the
    password in the environment variable PBEM_PASSWORD:

    \b
      address: me@example.org
      imap: {server: imap.example.org}
      smtp: {server: smtp.example.org}
    """
    from pbem.mail.mail_pass import mail_pass

    if watch and (stdin or check):
        raise click.UsageError("--watch cannot go with --stdin or --check.")
    message = standard_input() if stdin else None
    given = {name: path for name, path in paths.items() if path}
    told = set()
    while True:
        notes = mail_pass(folders, settings=settings, paths=given, message=message, check=check)
        # While watching, trouble that lasts is told once.
        for note in (each for each in notes if each not in told):
            (complain if note.is_trouble else say)(f"{note.subject}: {note.text}")
        told = {note for note in notes if note.is_trouble}
        if not watch:
            break
        time.sleep(every)
    if not notes and sys.stdout.isatty():
        say("Nothing to do.")
    if told:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("game", type=PATH)
@click.argument("side")
def invite(game: Path, side: str) -> None:
    """Issue a side's invitation anew, voiding the old one."""
    from pbem.host.host import Host

    host = Host(game)
    say_files(host, [host.invite(side)])


@click.command()
@click.argument("game", type=PATH)
@click.argument("side")
@click.argument("email")
def address(game: Path, side: str, email: str) -> None:
    """Change where a side's mail goes."""
    from pbem.host.host import Host

    host = Host(game)
    files = host.set_address(side, email)
    say(f"Mail for {side} now goes to {email}.")
    say_files(host, files)


@click.command()
@click.argument("game", type=PATH)
def pause(game: Path) -> None:
    """Stop the clock. Orders are still taken in."""
    from pbem.host.host import Host

    host = Host(game)
    say_files(host, host.pause().values())
    say(next_step(game, host.status()))


@click.command()
@click.argument("game", type=PATH)
def resume(game: Path) -> None:
    """Start the clock again, with the time that was left."""
    from pbem.host.host import Host

    host = Host(game)
    say_files(host, host.resume().values())
    say(next_step(game, host.status()))


@click.command()
@click.argument("game", type=PATH)
@click.argument("duration", nargs=-1, required=True)
def extend(game: Path, duration: tuple[str, ...]) -> None:
    """Put the deadline back, by a time such as 2 days."""
    from pbem.host.host import Host

    host = Host(game)
    say_files(host, host.extend(" ".join(duration)).values())
    say(next_step(game, host.status()))
