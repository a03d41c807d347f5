"""A player's commands."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.console import (
    PATH,
    command_line,
    complain,
    describe_outcome,
    incoming,
    json_option,
    say,
    say_json,
    take_in,
)
from pbem.errors import Refusal

if TYPE_CHECKING:
    from pbem.engine.orders.review import Problem
    from pbem.seat.seat import SeatStatus


@click.command()
@click.argument("seat", type=PATH)
@click.argument("invitation", type=PATH)
@click.option("--name", help="Your name, as the host and the other players will see it.")
def join(seat: Path, invitation: Path, name: str | None) -> None:
    """Answer an invitation, making your seat's folder and keys."""
    from pbem.seat.seat import Seat

    try:
        joined = Seat.join(seat, incoming(invitation), name=name)
    except Refusal as refusal:
        raise Refusal(f"Cannot join with {invitation}. {refusal.cause}", refusal.remedy) from None
    status = joined.status()
    options = ", ".join(f"{key}: {value}" for key, value in status.options.items())
    say(f"You play {status.side} in {status.game}{f' ({options})' if options else ''}.")
    say(f"The host is {status.host}, with the key {status.host_fingerprint}")
    if status.host_plays:
        say(f"The host also plays {status.host_plays}, on their honour not to look at secrets.")
    say("If you miss an exchange, the host may play your standing orders.")
    say(f"Your keys are in {seat / 'keys'}. Keep the folder private, and keep a copy.")
    say(f"  Send to the host: {joined.outbox()[0]}")
    say(f"Next: {command_line('open', seat, 'FILE')} with each file that comes back.")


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
    all_good = take_in(files, player.open, "Wrote")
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
            say(f"{'! ' if line.warning else '  '}{line.text}")
        for to, text in sheet.messages.items():
            say(f"  Your message to {to}: {text}")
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
def seal(seat: Path, orders: Path | None) -> None:
    """Check, sign and encrypt your orders for the host."""
    from pbem.seat.seat import FaultyOrders, Seat

    player = Seat(seat)
    try:
        sealed = player.seal(orders and incoming(orders))
    except FaultyOrders as fault:
        _list_problems(orders or player.form, fault.problems)
        raise
    for line in sealed.forecast:
        if line.warning:
            say(f"! {line.text}")
    say(f"Sealed your orders for exchange {sealed.exchange}, as revision {sealed.revision}.")
    say(f"  Send to the host: {sealed.file}")
    say("To change them before the exchange is played, seal again and send the new file.")


def next_step(seat: Path, status: "SeatStatus") -> str:
    if status.outcome:
        check_it = command_line("verify", "ARCHIVE", "--seat", seat)
        ending = describe_outcome(status.outcome)
        return f"The game is over: {ending}. Ask the host for the archive, then: {check_it}"
    if status.orders_due:
        return (
            f"Orders for exchange {status.exchange} are due. Edit {seat / 'orders.yaml'}, "
            f"then: {command_line('seal', seat)}"
        )
    if status.receipt == "refused":
        return f"The host refused your latest revision. Next: {command_line('seal', seat)}"
    if status.exchange and not status.sealed:
        return f"You have nothing to order in exchange {status.exchange}. Wait for its report."
    what = f"your orders for exchange {status.exchange}" if status.exchange else "your answer"
    if status.receipt:
        return (
            f"The host has {what}. Wait for the report; if it is lost, send your last file again."
        )
    return f"No receipt yet for {what}. If none comes, send the last file in your outbox again."


def _list_problems(file: Path, problems: "Iterable[Problem]") -> None:
    for problem in problems:
        complain(f"{file}:{problem.line or 1}: {problem}")
