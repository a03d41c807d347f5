"""Sending with no mail account: as drafts, through a shared folder, or by hand."""

import os
from collections.abc import Sequence
from email.message import EmailMessage
from pathlib import Path

import msgspec

from pbem.errors import Refusal
from pbem.host.revocation import REVOCATION
from pbem.mail.outgoing import compose, describe
from pbem.record.outgoing_mail import OutgoingMail
from pbem.record.schedule import DAY, HOUR
from pbem.storage.files import write_file
from pbem.storage.folder import Folder


class _Unmailed:
    patience = HOUR

    def alert(self, to: str, lines: Sequence[str], now: int) -> bool:
        return False

    def close(self) -> None:
        pass


class Drafts(msgspec.Struct, _Unmailed, frozen=True):
    """A draft counts as sent once it has been taken out of the folder."""

    path: Path
    sender: str | None
    patience = DAY

    def check(self) -> str:
        return _writable(next(p for p in (self.path, *self.path.absolute().parents) if p.exists()))

    def send(self, mail: OutgoingMail, folder: Folder, now: int) -> tuple[bool, str]:
        number, _, fingerprint = mail.bundle.partition(".")
        file = self.path / f"{mail.game}-{number:0>6}-to-{mail.recipient}-{fingerprint[:4]}.eml"
        with folder.mail() as store:
            if not store.is_first_sight(f"draft {mail.bundle}"):
                return not file.exists(), ""
            _write_draft(file, compose(mail, self.sender, now))
        return False, f"Send {file}, then delete it: {describe(mail)} for {mail.recipient}."


def _write_draft(file: Path, message: EmailMessage) -> None:
    del message["Auto-Submitted"]
    message["X-Unsent"] = "1"
    write_file(file, message.as_bytes())


class SharedFolder(msgspec.Struct, _Unmailed, frozen=True):
    path: Path

    def check(self) -> str:
        return _writable(self.path)

    def send(self, mail: OutgoingMail, folder: Folder, now: int) -> tuple[bool, str]:
        # Never made afresh: an empty one would pass for the real folder with no orders in it.
        _writable(self.path)
        said = []
        for item in mail.items:
            if item.kind == "invitation":
                # Whoever reads an invitation first can take the side.
                said.append(f"Give {item.path} to its player in private, not by the shared folder.")
                continue
            file = self.path / f"to-{mail.recipient}" / f"{item.path.stem}-{mail.bundle[-4:]}.pbem"
            write_file(file, item.armour)
            file.chmod(0o644)
        return True, " ".join(said) or f"Put in {self.path} for {mail.recipient}: {describe(mail)}."


class ByHand(_Unmailed):
    """With no way to send, the files are named once. They stay unsent, and no clock starts."""

    def check(self) -> str:
        raise Refusal("Nothing can be sent.", "Set `smtp:`, `drafts:` or `shared folder:`.")

    def send(self, mail: OutgoingMail, folder: Folder, now: int) -> tuple[bool, str]:
        with folder.mail() as store:
            if not store.is_first_sight(f"by hand {mail.bundle}"):
                return False, ""
        files = ", ".join(str(item.path) for item in mail.items if item.kind != "deadline")
        to = mail.address or mail.recipient
        if mail.items[0].kind == REVOCATION:
            to = f"the outgoing player ({to})"
        return False, f"Send by hand to {to}: {files}"


def _writable(folder: Path) -> str:
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise Refusal(f"{folder} is not a folder that can be written in.", "Check its path.")
    return f"Outgoing files can be written in {folder}."
