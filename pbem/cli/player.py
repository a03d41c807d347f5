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
    level_option,
    say,
    say_json,
    take_in,
)
from pbem.cli.next_step import how_to_send, next_step, say_standing
from pbem.errors import Refusal

if TYPE_CHECKING:
    from pbem.engine.orders.review import Forecast, Problem
    from pbem.record.delivery import Delivery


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
    if name is None and invitation != "-" and sys.stdin.isatty():
        name = click.prompt("Your name, as the host and the other players will see it")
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
    if status.next_step.action != "none":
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
    told: list[str] = []

    def open_file(file: Path | bytes) -> "list[Delivery]":
        deliveries = player.open(file)
        told.extend(each.text for each in deliveries)
        return deliveries

    all_good = take_in(files, open_file)
    say_standing(seat, player.status(), told=" ".join(told))
    if not all_good:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("seat", type=PATH)
@click.argument("orders", required=False, type=PATH)
@click.option("--odds", "with_odds", is_flag=True, help="Also work out what the orders risk.")
@json_option
def check(seat: Path, orders: Path | None, with_odds: bool, as_json: bool) -> None:
    """List every problem in your orders, or forecast what they do."""
    from pbem.seat.seat import Seat

    player = Seat(seat)
    typed = orders and incoming(orders)
    sheet = player.check(typed)
    if as_json and with_odds:
        say_json({**vars(sheet), "odds": None if sheet.problems else player.odds(typed)})
    elif as_json:
        say_json(sheet)
    elif sheet.problems:
        _list_problems(orders or player.form, sheet.problems)
        complain("Correct these and check again. The forecast follows once there are none.")
    else:
        say("No problems. If the enemy does nothing:")
        for line in sheet.forecast:
            _say_forecast(line)
        _say_messages(sheet.messages)
        if with_odds:
            say("\n".join(["", *player.odds(typed).lines(), ""]))
        say(f"Next: {command_line('seal', seat, *([orders] if orders else []))}")
    if sheet.problems:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("seat", type=PATH)
@click.option("--seed", type=int, help="Get the same suggestion again. Others could guess it.")
@level_option
def suggest(seat: Path, seed: int | None, level: str | None) -> None:
    """Fill in your order form as the computer would."""
    from pbem.seat.seat import Seat

    *kept, form = Seat(seat).suggest(seed, level=level or "normal")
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
        if line.warning or line.figures.get("read as"):
            _say_forecast(line)
    _say_messages(sealed.messages)
    say(
        f"Sealed your {'draft ' * draft}orders for exchange {sealed.exchange}: "
        f"the {sealed.version}."
    )
    say(how_to_send(seat, sealed.file))
    say("To change them before the exchange is played, seal again and send the new file.")


@click.command()
@click.argument("seat", type=PATH)
def unlock(seat: Path) -> None:
    """Release a two-step key that a restored seat has held back."""
    from pbem.seat.seat import Seat

    say(how_to_send(seat, Seat(seat).release_key()))


@click.command()
@click.argument("seat", type=PATH)
def ask(seat: Path) -> None:
    """Ask the host again for a report that never came."""
    from pbem.seat.seat import Seat

    say(how_to_send(seat, Seat(seat).ask()))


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
    file = player.resign(reason)
    say(f"Your resignation takes effect when the host has it.\n{how_to_send(seat, file)}")


def _say_forecast(line: "Forecast") -> None:
    say(f"{'! ' if line.warning else '  '}{line.text}{_how_to_fix(line)}")


def _say_messages(messages: dict[str, str]) -> None:
    for to, text in messages.items():
        say(f"Your message to {'every side' if to == 'all' else to}: {text}")


def _list_problems(file: Path, problems: "Iterable[Problem]") -> None:
    for problem in problems:
        complain(f"{file}:{problem.line or 1}: {problem}{_how_to_fix(problem)}")


def _how_to_fix(remark: "Problem | Forecast") -> str:
    if not remark.fix:
        return ""
    *above, _ = remark.fix.path
    place = f" under {above[-1]}" if above else ""
    return f"\n    {remark.fix.label}: write `{remark.fix.typed}`{place}."
