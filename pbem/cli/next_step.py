"""A seat's next step, with the command that takes it."""

from pathlib import Path
from typing import TYPE_CHECKING

from pbem.cli.console import command_line, say

if TYPE_CHECKING:
    from pbem.seat.status import SeatStatus


def say_standing(seat: Path, status: "SeatStatus", told: str = "") -> None:
    """Whatever must not be missed and is not in `told`, and then the next step."""
    for alert in status.alerts:
        if alert.text not in told:
            say(f"! {alert.text}")
    offers = status.negotiations.offers
    for offer in offers:
        which = [offer.motion] * (len(offers) > 1)
        answers = ("withdraw",) if offer.is_ours else ("accept", "decline")
        commands = " or ".join(command_line(each, seat, *which) for each in answers)
        say(f"{'' if offer.is_ours else '! '}{offer.text} You can: {commands}")
    for side in status.negotiations.absent:
        claim = command_line("claim", seat, side)
        say(f"{side} is absent. You can: {claim}, or add --computer or --newcomer")
    say(next_step(seat, status))


def next_step(seat: Path, status: "SeatStatus") -> str:
    if status.outcome and status.next_step.action == "none":
        export = command_line("export", seat, "-o", "archive.zip", "--with-replay")
        return f"The game is over: {status.outcome}. Next: {export}"
    warning = "If you miss an exchange now, you forfeit." * status.forfeits_on_next_miss
    task = status.blocked or _hosts_turn(seat, status)
    task = task or f"{status.next_step.text} {_how(seat, status)}".strip()
    return " ".join(filter(None, (status.deadline_text, task, warning)))


def _hosts_turn(seat: Path, status: "SeatStatus") -> str | None:
    """The next step of a host who plays, where their own seat cannot know it."""
    if not _pbem_sends(seat, None):
        return None
    from pbem.desk.hosting import hosts_turn
    from pbem.seat.files import open_store
    from pbem.storage.folder import Folder
    from pbem.storage.layout import SEAT_FILE

    with open_store(Folder(seat, SEAT_FILE)) as store:
        if (turn := hosts_turn(store, status.next_step)) is None:
            return None
    game = seat.parent if seat.name == status.side else seat.resolve().parent
    if turn.can_play_on:
        return f"{turn.text} Next: {command_line('mail', game)}"
    return f"{turn.text} With any file that comes by hand: {command_line('submit', game, 'FILE')}"


def _how(seat: Path, status: "SeatStatus") -> str:
    """The next step in the terminal's own terms."""
    from pbem.seat.next_step import Action

    step, seal_it, mail = status.next_step, command_line("seal", seat), command_line("mail", seat)
    match step.action:
        case _ if step.is_from_another_file:
            return f"Next: {command_line('seal', seat, 'FILE')}"
        case Action.SEAL:
            return f"Edit {seat / 'orders.yaml'}, then: {seal_it}"
        case Action.RELEASE_KEY:
            return f"To release it: {command_line('unlock', seat)}"
        case Action.MAKE_FINAL:
            return f"To make it final: {seal_it}"
        case Action.NONE:
            return ""
        case Action.SEND if not _pbem_sends(seat, status.club):
            return f"The file is {next(each.file for each in step.letters if not each.is_sent)}"
    if step.action is Action.SEND or status.has_unsent:
        return f"{'It has NOT gone to the club yet. ' * status.has_unsent}Next: {mail}"
    if step.letters or status.club:
        return f"To fetch it: {mail}"
    return f"If that is lost: {command_line('ask', seat)}"


def how_to_send(seat: Path, file: Path) -> str:
    from pbem.seat.seat import Seat

    if _pbem_sends(seat, Seat(seat).club):
        return f"Next: {command_line('mail', seat)}"
    return f"  Send to the host: {file}"


def _pbem_sends(seat: Path, club: str | None) -> bool:
    from pbem.storage.layout import HOST_FILE

    return bool(club) or (seat.resolve().parent / HOST_FILE).is_file()
