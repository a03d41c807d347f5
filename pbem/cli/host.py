"""The host's everyday commands."""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pbem.cli.console import (
    PATH,
    command_line,
    key_values,
    say,
    scenario_names,
    scenario_options,
    take_in,
)

if TYPE_CHECKING:
    from pbem.host.host import Host
    from pbem.host.status import HostStatus
    from pbem.host.steps import Step

_POLICIES = ("wait", "standing-orders", "computer")


@click.command()
@click.argument("game", type=PATH)
@click.option(
    "--scenario",
    required=True,
    metavar="NAME|FILE",
    shell_complete=scenario_names,
    help="See `pbem scenarios`.",
)
@click.option(
    "--player",
    "players",
    multiple=True,
    callback=key_values,
    metavar="SIDE=EMAIL",
    help="Where a side's mail goes.",
)
@scenario_options
@click.option("--name", default="Game master", help="Your name, as the players will see it.")
@click.option("--host-plays", metavar="SIDE", help="Play this side yourself, from GAME/SIDE.")
@click.option("--two-step", is_flag=True, help="Nobody can read any order until all are locked.")
@click.option("--deadline", metavar="WHEN", help='Such as "3 days" or "Mon,Thu 18:00".')
@click.option("--zone", metavar="NAME", help="The deadline's time zone, as Australia/Sydney. [UTC]")
@click.option("--grace", metavar="TIME", help="How long after it orders still count. [0]")
@click.option("--reminder", metavar="TIME", help="How long before it to remind. [1 day]")
@click.option(
    "--missed-turn",
    metavar="POLICY",
    shell_complete=lambda _, __, typed: [p for p in _POLICIES if p.startswith(typed)],
    help="wait, standing-orders or computer. [standing-orders]",
)
@click.option("--forfeit-after", type=int, metavar="N", help="A side forfeits on its Nth miss.")
@click.option(
    "--claim-after",
    type=int,
    metavar="N",
    help="After a side's Nth miss running, the others may claim the game or have it replaced.",
)
@click.option(
    "--holiday-days", default=0, metavar="N", help="Each player may take so many, unasked. [0]"
)
@click.option(
    "--battle-days", type=int, metavar="N", help="More time for a battle on the table. [14]"
)
@click.option(
    "--published", is_flag=True, help="Anyone may see the finished game and its messages."
)
def new(
    game: Path,
    scenario: str,
    deadline: str | None,
    zone: str | None,
    grace: str | None,
    reminder: str | None,
    **terms: Any,
) -> None:
    """Make a game's folder, and an invitation for each side."""
    from pbem.host.host import Host
    from pbem.mail.own_seat import take_own_seat
    from pbem.record.schedule import Schedule
    from pbem.storage.layout import url_of_club

    details = {k: v for k, v in {"zone": zone, "grace": grace, "reminder": reminder}.items() if v}
    if details and not deadline:
        raise click.UsageError(f"--{next(iter(details))} needs a --deadline.")
    schedule = Schedule.read(deadline, **details) if deadline else None
    host = Host.new(game, scenario, schedule=schedule, **terms)
    own_seat, status = take_own_seat(game, int(time.time())), host.status()
    say(f"Made the game {status.game} in {game}. Your key is {status.fingerprint}")
    say(" ".join(status.terms))
    if own_seat:
        say(f"Your own seat is {own_seat}. {command_line('mail', game)} carries its files.")
    say("Send each invitation to its player alone: whoever answers it first has that side.")
    if url_of_club(game.absolute().parent):
        for side, link in host.links().items():
            say(f"  The link for {side}: {link}")
    say_files(host, host.outbox())
    submit_it = command_line("submit", game, "FILE")
    say(f"Next: {submit_it} with each answer, or leave it all to `pbem mail`.")


@click.command()
@click.argument("game", type=PATH)
@click.argument("files", nargs=-1, required=True, type=PATH)
def submit(game: Path, files: tuple[Path, ...]) -> None:
    """Take in what players sent, and write their receipts.

    Each file may be a .pbem file, text with one pasted into it, or a saved mail. Give - to read
    standard input.
    """
    from pbem.host.host import Host

    host = Host(game)
    all_good = take_in(files, host.submit)
    say(next_step(game, host.status()))
    if not all_good:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("game", type=PATH)
@click.option("--force", is_flag=True, help="Do not wait: apply the policy for missed turns.")
def run(game: Path, force: bool) -> None:
    """Start the game, call for keys or play, once everyone is in."""
    from pbem.host.host import Host

    host = Host(game)
    say_step(host, host.run(force=force))


@click.command()
@click.argument("game", type=PATH)
@click.option("--abandon", is_flag=True, help="Give up on what was lost, and go on from here.")
def recover(game: Path, abandon: bool) -> None:
    """After restoring a game from a copy, ask the players where it stands."""
    from pbem.host.host import Host

    host = Host(game)
    say_step(host, host.recover(abandon=abandon))


def say_step(host: "Host", step: "Step") -> None:
    say(str(step))
    # The outgoing player's file shares a folder with the newcomer's, so it is named apart.
    for recipient, file in step.extra_files:
        if recipient not in step.files:
            say(f"  Send to {recipient}: {file}")
    say_files(host, [*step.files.values(), *(f for to, f in step.extra_files if to in step.files)])
    say(next_step(host.folder, host.status()))


def say_files(host: "Host", files: Iterable[Path]) -> None:
    status = host.status()
    for file in files:
        side = file.parent.name
        to = status.addresses.get(side, side)
        if status.exchange and file.name.endswith(f"-invitation-for-{side}.pbem"):
            to = f"the new player ({to})"
        if side != status.host_plays:
            say(f"  Send to {to}: {file}")


def in_brief(status: "HostStatus") -> str:
    """For a table of games."""
    from pbem.record.schedule import roughly

    if status.outcome:
        return f"The game is over: {status.outcome}."
    if not (awaited := status.waiting_for or status.drafts):
        return f"Everyone is in.{_clock(status)}"
    waited = max(0, int(time.time()) - status.waiting_since)
    what = {"answers": "an answer", "recaps": "a recovery reply"}.get(
        status.awaiting, status.awaiting
    )
    clock = _clock(status) or f" It has waited {roughly(waited)}."
    return f"Waiting for {what} from {', '.join(awaited)}.{clock}"


def _clock(status: "HostStatus") -> str:
    from pbem.record.schedule import roughly

    if status.paused:
        until = f", until {status.paused_until_text}" if status.paused_until_text else ""
        return f" The game is paused {status.paused}{until}."
    if status.deadline and (ago := int(time.time()) - status.deadline) > 0:
        return f" The deadline was {status.deadline_text}, {roughly(ago)} ago."
    off = f" The players have time off until {status.time_off_text}." * bool(status.time_off_text)
    return off + (f" The deadline is {status.deadline_text}." if status.deadline else "")


def next_step(game: Path, status: "HostStatus") -> str:
    if status.outcome:
        export = command_line("export", game, "-o", "archive.zip")
        return f"The game is over: {status.outcome}. Next: {export}"
    if status.disputes:
        settle = command_line("settle", game, "SIDE", "--reason", "WHY")
        effect = "That side's result stands. If it entered none, the other's is struck out."
        return "\n".join((*status.disputes, f"Hear both players, then rule: {settle}", effect))
    clock = _clock(status) + (f" {status.way_out}" if status.way_out else "")
    mail_it = command_line("mail", game)
    own_side = f"\nFor your own side: {mail_it}" * bool(status.host_plays)
    if status.awaiting == "recaps":
        if not status.waiting_for:
            return f"Every side has sent its recovery reply. Next: {command_line('run', game)}"
        return (
            f"This copy waits for a recovery reply from {', '.join(status.waiting_for)}. "
            f"To ask: {command_line('recover', game)}. "
            f"To go on without: {command_line('run', game, '--force')}"
        )
    if status.waiting_for:
        what = f"{status.awaiting} for exchange {status.exchange}"
        what = "an answer" if status.awaiting == "answers" else what
        return f"Waiting for {what} from {', '.join(status.waiting_for)}.{clock}{own_side}"
    if status.drafts:
        return f"Waiting for final orders from {', '.join(status.drafts)}.{clock}{own_side}"
    if status.host_plays and not status.paused:
        return f"Everyone is in.{clock} Next: {mail_it}"
    return f"Everyone is in.{clock} Next: {command_line('run', game)}"
