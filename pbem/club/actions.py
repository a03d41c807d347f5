"""What the console's forms do to a game. Each gives a sentence to show, or a file to download."""

import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pbem.engine.prose import listed
from pbem.errors import Refusal
from pbem.host.amendments import read_edited_state, read_values
from pbem.host.host import Host
from pbem.local.backup import backup as copy_game
from pbem.mail.queue import mail_queue
from pbem.record.delivery import Fate


@dataclass(frozen=True)
class Form:
    words: Mapping[str, str]
    ticked: list[str]
    """The sides that were ticked."""
    file: bytes

    def __getitem__(self, name: str) -> str:
        return self.words.get(name, "").strip()

    def number(self, name: str) -> int | None:
        if self[name] and not (
            self[name].isascii() and self[name].isdigit() and len(self[name]) < 10
        ):
            raise Refusal(f'"{self[name]}" is not a whole number.', "Correct it.")
        return int(self[name]) if self[name] else None

    def pairs(self, name: str) -> dict[str, str]:
        lines = list(filter(None, map(str.strip, self[name].splitlines())))
        if wrong := [line for line in lines if "=" not in line]:
            raise Refusal(f'"{wrong[0]}" has no = in it.', "Write each line as NAME=VALUE.")
        return {key.strip(): value.strip() for key, _, value in (s.partition("=") for s in lines)}


@dataclass(frozen=True)
class Download:
    name: str
    content: bytes


def pause(host: Host, form: Form) -> str:
    host.pause(until=form["until"] or None)
    return "Paused."


def resume(host: Host, form: Form) -> str:
    host.resume()
    return "Resumed."


def extend(host: Host, form: Form) -> str:
    host.extend(form["by"])
    return "The deadline is put back."


def undo_extension(host: Host, form: Form) -> str:
    host.undo_extension()
    return "The last extension is taken back."


def remind(host: Host, form: Form) -> str:
    return f"Reminded {listed(host.remind()) or 'nobody'}."


def run(host: Host, form: Form) -> str:
    return str(host.run(force=True))


def invite(host: Host, form: Form) -> str:
    host.invite(form["side"])
    return "There is a new link, and the old one is void."


def address(host: Host, form: Form) -> str:
    host.set_address(form["side"], form["address"])
    return f"Mail for {form['side']} goes to {form['address']}."


def replace(host: Host, form: Form) -> str:
    return f"{host.replace(form['side'], form['reason'], address=form['address'] or None)}"


def hand_over(host: Host, form: Form) -> str:
    return str(host.hand_over(form["side"], form["reason"], level=form["level"] or "normal"))


def amend(host: Host, form: Form) -> str:
    return str(host.amend(form["reason"], **_changes(form)))


def rerun(host: Host, form: Form) -> str:
    return str(host.rerun(form["reason"], **_changes(form), afresh=bool(form["afresh"])))


def settle(host: Host, form: Form) -> str:
    return str(host.settle(form["side"], form["reason"], battle=form.number("battle")))


def end(host: Host, form: Form) -> str:
    return str(host.end(form["reason"], form.ticked))


def submit(host: Host, form: Form) -> str:
    deliveries = host.submit(form.file)
    said = " ".join(each.text for each in deliveries)
    if any(each.fate is Fate.REFUSED for each in deliveries):
        raise Refusal(said)
    return said


def resend(host: Host, form: Form) -> str:
    mail_queue(host.folder).resend(form.number("mail"))
    return "It will be mailed again."


def drop(host: Host, form: Form) -> str:
    mail_queue(host.folder).drop(form.number("mail"))
    return "It counts as sent."


def letters(host: Host, form: Form) -> Download:
    """A mail's sealed files as one text, to send by hand."""
    for mail in (
        each for each in mail_queue(host.folder).mails() if each.number == form.number("mail")
    ):
        files = list(map(Path, mail.files))
        return Download(files[-1].name, b"\n".join(file.read_bytes() for file in files))
    raise Refusal("That mail is no longer waiting.", "Reload the page.")


def look(host: Host, form: Form) -> Download:
    return Download(
        f"{host.status().game}-look.zip", _zipped(host.look(form["reason"]).files[0].parent)
    )


def backup(host: Host, form: Form) -> Download:
    """It holds every secret, so taking it from a running game is recorded first, as a look."""
    status = host.status()
    if not status.exchange:
        raise Refusal(
            "The game has not begun, so a backup could not be recorded.", "Wait until it has."
        )
    if not status.over:
        host.look("The game master downloaded a backup, which holds every secret.")
    with TemporaryDirectory() as scratch:
        copy_game(host.folder, Path(scratch, host.folder.name))
        return Download(f"{status.game}-backup-{status.exchange}.zip", _zipped(Path(scratch)))


def archive(host: Host, form: Form) -> Download:
    with TemporaryDirectory() as scratch:
        content = host.export(Path(scratch, "archive.zip")).read_bytes()
    return Download(f"{host.status().game}.zip", content)


_TABLE: tuple[Callable[[Host, Form], str | Download], ...] = (
    *(pause, resume, extend, undo_extension, remind, run, invite, address),
    *(
        replace,
        hand_over,
        amend,
        rerun,
        settle,
        end,
        submit,
        resend,
        drop,
        letters,
        look,
        backup,
        archive,
    ),
)
ACTIONS = {action.__name__: action for action in _TABLE}


def _changes(form: Form) -> dict[str, Any]:
    return {
        "values": read_values(form.pairs("values")),
        "remove": list(filter(None, map(str.strip, form["remove"].splitlines()))),
        "state": read_edited_state(form.file),
    }


def _zipped(folder: Path) -> bytes:
    with TemporaryDirectory() as scratch:
        return Path(shutil.make_archive(str(Path(scratch, "all")), "zip", folder)).read_bytes()
