"""Post with no mail account: a Maildir, an mbox, a given message, drafts and a shared folder."""

import hashlib
import json
import mailbox
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from functools import partial
from pathlib import Path

from pbem.errors import Refusal
from pbem.mail.incoming import SPAM_FOLDER, Fetched, Mail, read_mail, stamped_arrival
from pbem.mail.outgoing import compose, describe
from pbem.record.outgoing_mail import OutgoingMail
from pbem.storage.files import read_incoming, write_file
from pbem.storage.folder import Folder

Entry = tuple[str, Callable[[], Mail | None]]
"""A mark that tells a message from the others in its store, and the way to read it."""


@dataclass(frozen=True)
class LocalInbox:
    """Its bookmark is the marks of all the messages that were there when it was last read."""

    kind: str
    path: Path
    entries: Callable[[Path], Iterator[Entry]]

    def fetch(self, bookmarks: Sequence[dict[str, str]], since: str) -> Fetched:
        # A folder's name need not be in the locale's encoding, and the store takes only text.
        name = f"{self.kind} {os.fsencode(self.path.resolve()).decode(errors='replace')}"
        distinct = {each.get(name, "[]") for each in bookmarks}
        read = set.intersection(*(set(json.loads(each)) for each in distinct))
        marks, mails = [], []
        for mark, read_it in self._entries():
            marks.append(mark)
            if mark not in read and (mail := read_it()):
                mails.append(mail)
        return Fetched(mails, {name: json.dumps(sorted(marks))})

    def check(self) -> str:
        return f"{self.path} can be read. Files in it: {len(list(self._entries()))}."

    def _entries(self) -> Iterator[Entry]:
        try:
            yield from self.entries(self.path)
        except (OSError, mailbox.Error):
            raise Refusal(
                f"{self.path} cannot be read as a {self.kind}.", "Check its path."
            ) from None


def maildir_entries(path: Path) -> Iterator[Entry]:
    spam = [each for each in path.iterdir() if SPAM_FOLDER.fullmatch(each.name)]
    folders = [path / "new", path / "cur"]
    folders += [inner for each in spam for inner in (each / "new", each / "cur") if inner.is_dir()]
    for file in sorted(file for folder in folders for file in folder.iterdir()):
        # What follows the colon changes as the mail is read and flagged.
        yield file.name.partition(":")[0], partial(_read_maildir_file, file)


def mbox_entries(path: Path) -> Iterator[Entry]:
    with closing(mailbox.mbox(path, create=False)) as box:
        for key in box.iterkeys():
            from_line, _, raw = box.get_bytes(key, from_=True).partition(b"\n")
            arrived = stamped_arrival(raw) or _from_line_time(from_line.decode("ascii", "replace"))
            yield hashlib.sha256(raw).hexdigest()[:16], partial(read_mail, raw, arrived)


def shared_folder_entries(path: Path) -> Iterator[Entry]:
    """A file's own time is its sender's word, so whatever is there when we look is in time."""
    for folder in sorted(each for each in path.iterdir() if each.name.startswith("to-")):
        for file in sorted(folder.glob("*.pbem")):
            raw = read_incoming(file)
            yield hashlib.sha256(raw).hexdigest()[:16], partial(read_mail, raw, None, file.name)


def _read_maildir_file(file: Path) -> Mail | None:
    raw = read_incoming(file)
    return read_mail(raw, stamped_arrival(raw) or int(file.stat().st_mtime), file.name)


def _from_line_time(line: str) -> int | None:
    with suppress(OverflowError, ValueError):
        if moment := parsedate_tz(" ".join(line.split()[2:])):
            has_zone = any(word[:1] in "+-" for word in line.split()[2:])
            return mktime_tz(moment) if has_zone else int(time.mktime((*moment[:8], -1)))
    return None


@dataclass(frozen=True)
class GivenMessage:
    raw: bytes

    def fetch(self, bookmarks: Sequence[dict[str, str]], since: str) -> Fetched:
        mail = read_mail(self.raw, stamped_arrival(self.raw), "standard input")
        return Fetched([mail] if mail else [], {})

    def check(self) -> str:
        return "A message is read from standard input."


@dataclass(frozen=True)
class Drafts:
    """A draft counts as sent once it has been taken out of the folder."""

    path: Path
    sender: str | None

    def check(self) -> str:
        return _writable(next(p for p in (self.path, *self.path.absolute().parents) if p.exists()))

    def close(self) -> None:
        pass

    def send(self, mail: OutgoingMail, folder: Folder, now: int) -> tuple[bool, str]:
        number, _, fingerprint = mail.bundle.partition(".")
        file = self.path / f"{mail.game}-{number:0>6}-to-{mail.recipient}-{fingerprint[:4]}.eml"
        with folder.mail() as store:
            if not store.is_first_sight(f"draft {mail.bundle}"):
                return not file.exists(), ""
            message = compose(mail, self.sender, now)
            del message["Auto-Submitted"]
            message["X-Unsent"] = "1"
            write_file(file, message.as_bytes())
        return False, f"Send {file}, then delete it: {describe(mail)} for {mail.recipient}."


@dataclass(frozen=True)
class SharedFolder:
    path: Path

    def check(self) -> str:
        return _writable(self.path)

    def close(self) -> None:
        pass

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


class ByHand:
    """With no way to send, the files are named once. They stay unsent, and no clock starts."""

    def check(self) -> str:
        raise Refusal("Nothing can be sent.", "Set `smtp:`, `drafts:` or `shared folder:`.")

    def close(self) -> None:
        pass

    def send(self, mail: OutgoingMail, folder: Folder, now: int) -> tuple[bool, str]:
        with folder.mail() as store:
            if not store.is_first_sight(f"by hand {mail.bundle}"):
                return False, ""
        files = ", ".join(str(item.path) for item in mail.items if item.kind != "deadline")
        return False, f"Send by hand to {mail.address or mail.recipient}: {files}"


def _writable(folder: Path) -> str:
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise Refusal(f"{folder} is not a folder that can be written in.", "Check its path.")
    return f"Outgoing files can be written in {folder}."
