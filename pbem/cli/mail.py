"""Commands for the post."""

import re
import sys
import time
from pathlib import Path

import click

from pbem.cli.console import (
    PATH,
    command_line,
    json_option,
    say,
    say_json,
    say_note,
    say_table,
    standard_input,
)
from pbem.cli.host import say_files


@click.command()
@click.argument("folders", nargs=-1, required=True, type=PATH)
@click.option("--check", is_flag=True, help="Only test the settings.")
@click.option("--sign-in", is_flag=True, help="Sign in to Outlook.com or Microsoft 365, once.")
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
    sign_in: bool,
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
    from pbem.mail.incoming import LARGEST_MAIL
    from pbem.mail.mail_pass import mail_pass

    if watch and (stdin or check):
        raise click.UsageError("--watch cannot go with --stdin or --check.")
    if sign_in:
        _sign_in(folders, settings)
        return
    message = standard_input(LARGEST_MAIL) if stdin else None
    given = {name: path for name, path in paths.items() if path}
    told = set()
    while True:
        notes = mail_pass(folders, settings=settings, paths=given, message=message, check=check)
        # While watching, trouble that lasts is told once.
        for note in (each for each in notes if each not in told):
            say_note(note, with_time=not check)
        told = {note for note in notes if note.is_trouble or note.alert}
        if not watch:
            break
        time.sleep(every)
    if not notes and sys.stdout.isatty():
        say("Nothing to do.")
    if any(note.is_trouble for note in notes):
        raise click.exceptions.Exit(1)


def _sign_in(folders: tuple[Path, ...], given: Path | None) -> None:
    from pbem.mail.games import no_settings, settings_for
    from pbem.mail.settings import read_settings
    from pbem.mail.sign_in import sign_in

    for file in dict.fromkeys(given or settings_for(folder) for folder in folders):
        if file is None:
            raise no_settings(folders[0])
        say(f"Signed in as {sign_in(read_settings(file), say)}.")
    say(f"Next: {command_line('mail', *folders, '--check')}")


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
@click.argument("folder", type=PATH)
@click.option("--resend", metavar="N|all", help="Have the next pass send this mail, come what may.")
@click.option("--drop", metavar="N|all", help="Count it as sent. Its files stay in the outbox.")
@json_option
def queue(folder: Path, resend: str | None, drop: str | None, as_json: bool) -> None:
    """List the mail that is waiting, was refused or has bounced."""
    from pbem.mail.queue import mail_queue

    chosen, mails = (resend or drop or "").lower(), mail_queue(folder)
    if (resend and drop) or not re.fullmatch("|all|[0-9]{1,9}", chosen):
        raise click.UsageError("Give --resend or --drop a mail's number, or `all`.")
    number = int(chosen) if chosen.isdigit() else None
    found = mails.resend(number) if resend else mails.drop(number) if drop else mails.mails()
    if as_json:
        say_json(found)
    elif not found:
        say("No mail is waiting.")
    elif chosen:
        for each in found:
            done = "Queued again" if resend else "Dropped"
            say(f"{done}: mail {each.number} to {each.recipient}, with the {each.contents}.")
        say(f"Next: {command_line('mail', folder)}")
    else:
        rows = [
            (str(each.number), each.recipient, each.contents, each.state, each.problem or "")
            for each in found
        ]
        say_table([("Mail", "To", "Holds", "State", "Why"), *rows])
