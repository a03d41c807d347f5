"""Where one game stands, or a table of many with the worst first."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli import host
from pbem.cli.console import PATH, complain, host_or_seat, json_option, say, say_json, say_table
from pbem.cli.next_step import next_step, say_standing
from pbem.errors import Refusal

if TYPE_CHECKING:
    from pbem.host.status import HostStatus
    from pbem.seat.status import SeatStatus

    Status = HostStatus | SeatStatus


@click.command()
@click.argument("folders", nargs=-1, required=True, type=PATH)
@json_option
def status(folders: tuple[Path, ...], as_json: bool) -> None:
    """Say where a game stands, from a host's folder or a seat.

    A folder of games gives a table with the worst first: who is late and by how long, any trouble
    with the mail, and the last good pass of `pbem mail`.
    """
    from dataclasses import asdict

    from pbem.storage.layout import is_game

    found, all_good = _read_all(folders)
    is_many = len(folders) > 1 or not is_game(folders[0])
    if as_json:
        values = [{"folder": str(folder), **asdict(each)} for folder, each in found.items()]
        if len(folders) > 1 or values:
            say_json(values if is_many else values[0])
    elif is_many and found:
        heading = ("Folder", "Game", "Role", "Exchange", "Late", "Last good pass", "State")
        say_table([heading, *(_row(folder, each) for folder, each in found.items())])
    else:
        for folder, each in found.items():
            _say_one(folder, each)
    for folder, each in () if as_json else found.items():
        for trouble in each.mail_trouble:
            say(f"! {folder}: {trouble}")
    if not all_good:
        raise click.exceptions.Exit(1)


def _read_all(folders: tuple[Path, ...]) -> "tuple[dict[Path, Status], bool]":
    """In the order named, but with the games inside any one folder worst first."""
    from pbem.record.urgency import gravity
    from pbem.storage.layout import games_in

    found: dict[Path, Status] = {}
    all_good = True
    for named in folders:
        inside = {}
        try:
            games = games_in(named)
        except Refusal as refusal:
            complain(str(refusal))
            games, all_good = [], False
        for game in games:
            try:
                inside[game] = host_or_seat(game).status()
            except Refusal as refusal:
                complain(str(refusal))
                all_good = False
        found |= dict(sorted(inside.items(), key=lambda pair: gravity(pair[1]), reverse=True))
    return found, all_good


def _row(folder: Path, status: "Status") -> tuple[str, ...]:
    from pbem.record.schedule import roughly
    from pbem.seat.status import SeatStatus

    late, state = "", ""
    if isinstance(status, SeatStatus):
        state = next_step(folder, status)
    else:
        late = f"{', '.join(status.waiting_for)}, {roughly(status.overdue)}" * bool(status.overdue)
        state = host.in_brief(status)
    state = f"Mail trouble. {state}" if status.mail_trouble else state
    return str(folder), status.game, _role(status), str(status.exchange), late, _ago(status), state


def _say_one(folder: Path, status: "Status") -> None:
    from pbem.seat.status import SeatStatus
    from pbem.storage.layout import HOST_FILE

    say(f"{status.game}, {_role(status)}, exchange {status.exchange}")
    if report := getattr(status, "report", None):
        say(f"Latest report: {report}")
    say(" ".join(status.terms))
    if status.last_pass:
        say(f"Last good mail pass: {_ago(status)}.")
    if isinstance(status, SeatStatus):
        if status.version:
            say(f"Last sealed: your {status.version}.")
        say_standing(folder, status)
        if (folder.resolve().parent / HOST_FILE).is_file():
            _say_files_for_the_others(folder)
    else:
        say(host.next_step(folder, status))


def _say_files_for_the_others(seat: Path) -> None:
    from pbem.desk.hosting import files_for_the_others
    from pbem.seat.files import open_store
    from pbem.storage.folder import Folder
    from pbem.storage.layout import SEAT_FILE

    with open_store(Folder(seat, SEAT_FILE)) as store:
        for to, item in files_for_the_others(store):
            say(f"  Still to send to {to}: {item.path}")


def _role(status: "Status") -> str:
    return getattr(status, "side", "host")


def _ago(status: "Status") -> str:
    from pbem.record.schedule import roughly

    if status.last_pass is None:
        return "none"
    seconds = int(time.time()) - status.last_pass
    return f"{roughly(seconds)} ago" if seconds >= 0 else "in the future: check the clock"
