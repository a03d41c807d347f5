"""Reading with no mail account: a Maildir, an mbox, a shared folder or a given message."""

import hashlib
import json
import mailbox
import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from email.utils import mktime_tz, parsedate_tz
from functools import partial
from pathlib import Path

import msgspec

from pbem.errors import Refusal
from pbem.mail.inbox import Fetched, all_pending
from pbem.mail.incoming import (
    LARGEST_MAIL,
    SPAM_FOLDER,
    Mail,
    read_mail,
    stamped_arrival,
    too_large,
)
from pbem.storage.mail_store import Bookmark

Entry = tuple[str, Callable[[], Mail | None]]
"""A mark that tells a message from the others in its store, and the way to read it."""


class LocalInbox(msgspec.Struct, frozen=True):
    """Its bookmark is the marks of all the messages that were there when it was last read."""

    kind: str
    path: Path
    entries: Callable[[Path], Iterator[Entry]]

    def fetch(self, fetched: Fetched) -> None:
        # A folder's name need not be in the locale's encoding, and the store takes only text.
        name = f"{self.kind} {os.fsencode(self.path.resolve()).decode(errors='replace')}"
        places = {each.bookmarks.get(name, Bookmark("[]")).place for each in fetched.readers}
        read = set.intersection(*(set(json.loads(place)) for place in places))
        earlier, marks, pending = all_pending(fetched.known(name)), [], {}
        for mark, read_it in self._entries():
            try:
                fetched.mails += filter(None, [] if mark in read else [read_it()])
            except Refusal as refusal:
                fetched.refused.append(str(refusal))
            except OSError as error:
                what = f"{error.filename or mark}"
                if since := fetched.postpone(what, str(error.strerror), earlier.get(mark)):
                    pending[mark] = since
                    continue
            marks.append(mark)
        fetched.bookmarks[name] = fetched.bookmark(name, json.dumps(sorted(marks)), pending)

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
            # A file that is still being synced changes its mark, and so is read again.
            mark = ascii(file.name)
            with suppress(OSError, Refusal):
                mark = hashlib.sha256(_read_file(file)).hexdigest()[:16]
            yield mark, partial(_read_shared_file, file)


def _read_file(file: Path) -> bytes:
    if file.stat().st_size > LARGEST_MAIL:
        raise Refusal(too_large(str(file)))
    return file.read_bytes()


def _read_shared_file(file: Path) -> Mail | None:
    return read_mail(_read_file(file), None, file.name)


def _read_maildir_file(file: Path) -> Mail | None:
    raw = _read_file(file)
    return read_mail(raw, stamped_arrival(raw) or int(file.stat().st_mtime), file.name)


def _from_line_time(line: str) -> int | None:
    with suppress(OverflowError, ValueError):
        if moment := parsedate_tz(" ".join(line.split()[2:])):
            has_zone = any(word[:1] in "+-" for word in line.split()[2:])
            return mktime_tz(moment) if has_zone else int(time.mktime((*moment[:8], -1)))
    return None


class GivenMessage(msgspec.Struct, frozen=True):
    raw: bytes

    def fetch(self, fetched: Fetched) -> None:
        if len(self.raw) > LARGEST_MAIL:
            fetched.refused.append(too_large("The mail on standard input"))
        elif mail := read_mail(self.raw, stamped_arrival(self.raw), "standard input"):
            fetched.mails.append(mail)

    def check(self) -> str:
        return "A message is read from standard input."
