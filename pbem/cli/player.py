"""A player's commands."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.console import (
    PATH,
    command_line,
    complain,
    games_option,
    incoming,
    json_option,
    say,
    say_json,
    take_in,
)
from pbem.errors import Refusal

if TYPE_CHECKING:
    from pbem.engine.orders.review import Forecast, Problem
    from pbem.seat.status import SeatStatus


@click.command()
@click.argument("seat", type=PATH)
@click.argument("invitation")
@games_option
@click.option("--name", help="Your name, as the host and the other players will see it.")
def join(seat: Path, invitation: str, games: Path, name: str | None) -> None:
    """Answer an invitation, making your seat's folder and keys.

    INVITATION is its file, or its link to a club. Your secret for a club is kept with your games.
    """
    from pbem.engine.prose import plain_word
    from pbem.seat.seat import Seat

    is_link = invitation.lstrip("< ").startswith(("http://", "https://"))
    try:
        if is_link:
            from pbem.mail.club import join_by_link

            joined = join_by_link(seat, invitation, games=games, name=name)
        else:
            joined = Seat.join(seat, incoming(Path(invitation).expanduser()), name=name)
    except Refusal as refusal:
        what = "that link" if is_link else invitation
        raise Refusal(f"Cannot join with {what}. {refusal.cause}", refusal.remedy) from None
    status = joined.status()
    options = ", ".join(f"{key}: {plain_word(value)}" for key, value in status.options.items())
    say(f"You play {status.side} in {status.game}{f' ({options})' if options else ''}.")
    say(f"The host is {status.host}, with the key {status.host_fingerprint}")
    say(" ".join(status.terms))
    say(f"Your keys are in {seat / 'keys'}. Keep the folder private, and keep a copy.")
    if is_link:
        say(f"Next: {command_line('mail', seat)} sends your answer, and fetches from the club.")
        return
    say(f"  Send to the host: {joined.outbox()[0]}")
    say(f"Next: {command_line('open', seat, 'FILE')} with each file that comes back.")


@click.command()
@click.argument("seat", type=PATH)
@click.argument("backup", type=PATH)
def restore(seat: Path, backup: Path) -> None:
    """Make a seat's folder from a backup that the page saved.

    `pbem backup --zip` writes the same kind of file.
    """
    from pbem.seat.seat import Seat

    try:
        restored = Seat.restore(seat, backup)
    except Refusal as refusal:
        raise Refusal(f"Cannot restore {backup}. {refusal.cause}", refusal.remedy) from None
    status = restored.status()
    say(f"You play {status.side} in {status.game}, as of exchange {status.exchange}.")
    if not status.over:
        say(f"  If the game has gone on since, send the host: {restored.outbox()[-1]}")
    say(next_step(seat, status))


@click.command("open")
@click.argument("seat", type=PATH)
@click.argument("files", nargs=-1, required=True, type=PATH)
def open_(seat: Path, files: tuple[Path, ...]) -> None:
    """Take in the host's receipts and reports.

    Each file may be a .pbem file, text with one pasted into it, or a saved mail. Give - to read
    standard input.
    """
    from pbem.seat.seat import Seat

    player = Seat(seat)
    all_good = take_in(files, player.open)
    say(next_step(seat, player.status()))
    if not all_good:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("seat", type=PATH)
@click.argument("orders", required=False, type=PATH)
@json_option
def check(seat: Path, orders: Path | None, as_json: bool) -> None:
    """List every problem in your orders, or forecast what they do."""
    from pbem.seat.seat import Seat

    player = Seat(seat)
    sheet = player.check(orders and incoming(orders))
    if as_json:
        say_json(sheet)
    elif sheet.problems:
        _list_problems(orders or player.form, sheet.problems)
        complain("Correct these and check again. The forecast follows once there are none.")
    else:
        say("No problems. If the enemy does nothing:")
        for line in sheet.forecast:
            say(f"{'! ' if line.warning else '  '}{line.text}{_how_to_fix(line)}")
        _say_messages(sheet.messages)
        say(f"Next: {command_line('seal', seat, *([orders] if orders else []))}")
    if sheet.problems:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("seat", type=PATH)
@click.option("--seed", type=int, help="Get the same suggestion again. Others could guess it.")
def suggest(seat: Path, seed: int | None) -> None:
    """Fill in your order form as the computer would."""
    from pbem.seat.seat import Seat

    *kept, form = Seat(seat).suggest(seed)
    for path in kept:
        say(f"Kept what you had typed as {path}")
    say(f"Wrote {form}")
    say(f"Next: change what you like, then {command_line('check', seat)}")


@click.command()
@click.argument("seat", type=PATH)
@click.argument("orders", required=False, type=PATH)
@click.option("--draft", is_flag=True, help="They count, but hold the host off until the deadline.")
def seal(seat: Path, orders: Path | None, draft: bool) -> None:
    """Check, sign and encrypt your orders for the host."""
    from pbem.seat.seat import FaultyOrders, Seat

    player = Seat(seat)
    try:
        sealed = player.seal(orders and incoming(orders), draft=draft)
    except FaultyOrders as fault:
        _list_problems(orders or player.form, fault.problems)
        raise
    for line in sealed.forecast:
        if line.warning:
            say(f"! {line.text}{_how_to_fix(line)}")
    _say_messages(sealed.messages)
    say(
        f"Sealed your {'draft ' * draft}orders for exchange {sealed.exchange}, "
        f"as revision {sealed.revision}."
    )
    say(_how_to_send(seat, sealed.file))
    say("To change them before the exchange is played, seal again and send the new file.")


@click.command()
@click.argument("seat", type=PATH)
def unlock(seat: Path) -> None:
    """Release a two-step key that a restored seat has held back."""
    from pbem.seat.seat import Seat

    say(_how_to_send(seat, Seat(seat).release_key()))


@click.command()
@click.argument("seat", type=PATH)
def ask(seat: Path) -> None:
    """Ask the host again for a report that never came."""
    from pbem.seat.seat import Seat

    say(f"  Send to the host: {Seat(seat).ask()}")


@click.command()
@click.argument("seat", type=PATH)
@click.option("--reason", default="", help="A last word, for the record.")
@click.option("--yes", is_flag=True, help="Do not ask whether you are sure.")
def resign(seat: Path, reason: str, yes: bool) -> None:
    """Give up the game."""
    from pbem.seat.seat import Seat

    player = Seat(seat)
    if not yes and sys.stdin.isatty():
        click.confirm(f"Resign {player.status().game}? It cannot be taken back", abort=True)
    say(f"Your resignation takes effect when the host has it.\n  Send: {player.resign(reason)}")


def next_step(seat: Path, status: "SeatStatus") -> str:
    if status.outcome:
        export = command_line("export", seat, "-o", "archive.zip", "--with-replay")
        return f"The game is over: {status.outcome}. Next: {export}"
    warning = "If you miss an exchange now, you forfeit." * status.forfeits_on_next_miss
    said = status.deadline_text, status.blocked or _task(seat, status), warning
    return status.retired or " ".join(filter(None, said))


def _task(seat: Path, status: "SeatStatus") -> str:
    seal_it, exchange = command_line("seal", seat), status.exchange
    if status.key_question:
        return f"Your key is held back. To release it: {command_line('unlock', seat)}"
    if status.orders_due:
        due = "" if status.deadline else f"Orders for exchange {exchange} are due. "
        return f"{due}Edit {seat / 'orders.yaml'}, then: {seal_it}"
    if status.changed:
        return f"You have changed the form since you sealed it. For that to count: {seal_it}"
    if status.receipt == "refused" and not status.locked:
        return f"The host refused your latest revision. Next: {seal_it}"
    if status.has_unsent:
        return f"Your last letter has NOT gone to the club yet. Next: {command_line('mail', seat)}"
    if exchange and not (status.sealed or status.key_sent):
        return f"You have nothing to send for exchange {exchange}. Wait for its report."
    what = f"your {'key' if status.locked else 'orders'} for exchange {exchange}"
    what = what if exchange else "your answer"
    if not status.receipt:
        return f"No receipt yet for {what}. If none comes, send the last file in your outbox again."
    if status.draft and not status.locked:
        return f"The host has your draft for exchange {exchange}. To make it final: {seal_it}"
    return (
        f"The host has {what}. Wait for its next file; if that is lost: {command_line('ask', seat)}"
    )


def _say_messages(messages: dict[str, str]) -> None:
    for to, text in messages.items():
        say(f"Your message to {'every side' if to == 'all' else to}: {text}")


def _how_to_send(seat: Path, file: Path) -> str:
    from pbem.seat.seat import Seat
    from pbem.storage.layout import HOST_FILE

    if (seat.resolve().parent / HOST_FILE).is_file() or Seat(seat).club:
        return f"Next: {command_line('mail', seat)}"
    return f"  Send to the host: {file}"


def _list_problems(file: Path, problems: "Iterable[Problem]") -> None:
    for problem in problems:
        complain(f"{file}:{problem.line or 1}: {problem}{_how_to_fix(problem)}")


def _how_to_fix(remark: "Problem | Forecast") -> str:
    if not remark.fix:
        return ""
    *above, _ = remark.fix.path
    place = f" under {above[-1]}" if above else ""
    return f"\n    {remark.fix.label}: write `{remark.fix.typed}`{place}."
