"""Reading a mailbox over IMAP. It is opened read-only, so no mail is moved or marked."""

import time
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from pbem.engine.prose import listed
from pbem.errors import Refusal
from pbem.mail.connection import server_words
from pbem.mail.imap_connection import ImapConnection
from pbem.mail.inbox import Fetched, Reader, all_pending
from pbem.mail.incoming import LARGEST_MAIL, SPAM_FOLDER, read_mail, too_large
from pbem.mail.settings import Server, Settings
from pbem.record.schedule import DAY
from pbem.storage.mail_store import Bookmark

_LISTED_AT_ONCE = 500
_MAILS_AT_ONCE = 100
_BYTES_AT_ONCE = 4 * 2**20
_MOST_BREAKS = 4
# How far back a game with no bookmark looks, since the clock may have been wrong when it was made.
_MARGIN = 30 * DAY
_WHOLE_FOLDER = "folder"
_FACTS = (b"RFC822.SIZE", b"INTERNALDATE")
_BODY = b"BODY[]"

Facts = dict[bytes, Any]


class ImapInbox:
    def __init__(self, settings: Settings, server: Server) -> None:
        self.server, self.connection = server, ImapConnection(settings, server)

    def fetch(self, fetched: Fetched) -> None:
        with self.connection.in_use():
            for name in self._folders():
                folder = _Folder(self.connection, name, fetched)
                try:
                    folder.read()
                except IMAPClientError as error:
                    if isinstance(error, IMAPClientAbortError) or name in self.server.folders:
                        raise
                    folder.postpone_all(error)

    def check(self) -> str:
        with self.connection.in_use():
            folders = self._folders()
            for name in folders:
                _Folder(self.connection, name, Fetched([], 0)).check()
        where = f"{self.server.server} as {self.connection.user}"
        return f"IMAP: logged in to {where}; reads {listed(folders)}."

    def _folders(self) -> list[str]:
        on_server = {name: flags for flags, _, name in self.connection.client.list_folders()}
        for name in self.server.folders:
            if name.upper() != "INBOX" and name not in on_server:
                raise Refusal(f"The mailbox has no folder {name}.", f"It has {listed(on_server)}.")
        spam = [
            name
            for name, flags in on_server.items()
            if rb"\Noselect" not in flags and (rb"\Junk" in flags or SPAM_FOLDER.fullmatch(name))
        ]
        return list(dict.fromkeys([*self.server.folders, *spam]))


class _Folder:
    """One pass over one folder. Its bookmark's place is its UIDVALIDITY and the last UID tried."""

    def __init__(self, connection: ImapConnection, name: str, fetched: Fetched) -> None:
        self.connection, self.name, self.fetched = connection, name, fetched
        self.mailbox = f"imap {connection.user} {connection.server.server} {name}"
        self.validity = self.count = self.last = self.breaks = 0
        self.pending: dict[str, int] = {}
        self.found: list[str] = []
        """The UIDs of mails for pbem, which no game has taken in yet."""

    def check(self) -> None:
        if self._select()[b"EXISTS"]:
            self._fetch(self._search(0)[-1:], _FACTS)

    def read(self) -> None:
        status = self._select()
        self.validity = status[b"UIDVALIDITY"]
        known = [
            each for each in self.fetched.known(self.mailbox) if self._last_in(each) is not None
        ]
        self.pending = all_pending(known)
        self.pending.pop(_WHOLE_FOLDER, None)
        if not status[b"EXISTS"]:
            # Some servers refuse any search of an empty folder.
            self.last, self.pending = status.get(b"UIDNEXT", 1) - 1, {}
            self._note_progress()
            return
        self.last = self._starting_place(known)
        present = self._search(min([self.last, *(int(uid) - 1 for uid in self.pending)]))
        self.pending = {u: self.pending[u] for u in map(str, present) if u in self.pending}
        wanted = [uid for uid in present if uid > self.last or str(uid) in self.pending]
        self._note_progress()
        for start in range(0, len(wanted), _LISTED_AT_ONCE):
            if start:
                untaken = self.pending | dict.fromkeys(self.found, self.fetched.now)
                self.fetched.save({self.mailbox: self._bookmark(untaken)})
            self._read_some(wanted[start : start + _LISTED_AT_ONCE])

    def postpone_all(self, error: Exception) -> None:
        """A spam folder that cannot be listed counts as one pending mail, and stops no other."""
        known = self.fetched.known(self.mailbox)
        pending = all_pending(known)
        since = pending.get(_WHOLE_FOLDER)
        since = self.fetched.postpone(f"The folder {self.name}", server_words(error), since)
        self.fetched.bookmarks.pop(self.mailbox, None)
        # With bookmarks that differ, the next pass that can read it goes by the games' dates.
        place = known[0].place if len({each.place for each in known}) == 1 else ""
        self.fetched.bookmarks[self.mailbox] = self.fetched.bookmark(
            self.mailbox, place, pending | {_WHOLE_FOLDER: since or pending[_WHOLE_FOLDER]}
        )

    def _last_in(self, bookmark: Bookmark | None) -> int | None:
        """None if the UIDs have been dealt afresh since, or if 0.1.0 had found nothing by date."""
        validity, _, uid = bookmark.place.partition(" ") if bookmark else ("", "", "")
        is_sound = bookmark and validity == str(self.validity) and (uid != "0" or bookmark.read_at)
        return int(uid) if is_sound else None

    def _starting_place(self, known: Sequence[Bookmark]) -> int:
        places, undated = [], []
        for reader in self.fetched.readers:
            last = self._last_in(reader.bookmarks.get(self.mailbox))
            if last is None:
                last = self._place_when_made(reader, known)
            places += [] if last is None else [last]
            undated += [reader.created] if last is None else []
        return min([*places, self._place_by_date(min(undated))] if undated else places)

    def _place_when_made(self, reader: Reader, known: Sequence[Bookmark]) -> int | None:
        """No mail can be for a game that came before the game was made."""
        if reader.made_at is None or reader.made_at > time.time():
            return None
        earlier = (self._last_in(each) or 0 for each in known if 0 < each.read_at < reader.made_at)
        return max(earlier, default=None)

    def _place_by_date(self, created: int) -> int:
        everything = self._search(0)
        newest = self._fetch(everything[-1:], _FACTS, quietly=True).values()
        start = min([created, *(int(each[b"INTERNALDATE"].timestamp()) for each in newest)])
        try:
            since = datetime.fromtimestamp(max(0, start - _MARGIN), UTC).date()
            recent: list[int] = self.connection.client.search(["SINCE", since])
        except IMAPClientError as error:
            if isinstance(error, IMAPClientAbortError):
                raise
            recent = []
        # The newest mail must be among them, so an empty answer is a failed one.
        return min(recent or everything) - 1

    def _select(self) -> Facts:
        status: Facts = self.connection.client.select_folder(self.name, readonly=True)
        self.count = status[b"EXISTS"]
        return status

    def _search(self, after: int) -> list[int]:
        try:
            found = self.connection.client.search(["UID", f"{after + 1}:*"])
        except IMAPClientError as error:
            if isinstance(error, IMAPClientAbortError):
                raise
            found = []
        # `N:*` also matches the newest mail, however old, though some servers refuse it or give
        # nothing. That and a pending mail's absence are believed only of a list that is whole.
        if not found or not self.pending.keys() <= set(map(str, found)):
            found = self.connection.client.search(["ALL"])
            if len(found) < self.count:
                raise IMAPClientError(f"it listed {len(found)} of {self.count} mails")
        return sorted(uid for uid in found if uid > after)

    def _read_some(self, uids: list[int]) -> None:
        facts = self._fetch(uids, _FACTS)
        for batch in _batches(uids, facts):
            whole = [u for u in batch if u in facts and facts[u][b"RFC822.SIZE"] <= LARGEST_MAIL]
            bodies = self._fetch(whole, [_BODY], facts)
            for uid in (
                uid for uid in batch if uid in bodies or (uid in facts and uid not in whole)
            ):
                self.pending.pop(str(uid), None)
                arrived = int(facts[uid][b"INTERNALDATE"].timestamp())
                if uid not in whole:
                    self.fetched.refused.append(too_large(self._describe(uid, facts)))
                elif mail := read_mail(bodies.pop(uid)[_BODY], arrived):
                    self.fetched.mails.append(mail)
                    self.found.append(str(uid))
            self.last = max(self.last, batch[-1])
            self._note_progress()

    def _fetch(
        self,
        uids: list[int],
        items: Sequence[bytes],
        facts: dict[int, Facts] | None = None,
        *,
        quietly: bool = False,
    ) -> dict[int, Facts]:
        """The mails for which the server gave every item. Each of the others becomes pending."""
        asked = [b"BODY.PEEK[]" if item == _BODY else item for item in items]
        why = "the server sent nothing for it"
        try:
            answer = self.connection.client.fetch(uids, asked) if uids else {}
        except (OSError, IMAPClientError) as error:
            if isinstance(error, OSError | IMAPClientAbortError):
                self._reconnect(error)
            if len(uids) > 1:
                # Any one of them may be the cause, so each gets its own chance.
                return {u: f for uid in uids for u, f in self._fetch([uid], items, facts).items()}
            answer, why = {}, server_words(error)
        given = {u: answer[u] for u in uids if all(_has(answer.get(u), i, facts, u) for i in items)}
        for uid in (uid for uid in uids if uid not in given and not quietly):
            name = self._describe(uid, facts or {})
            since = self.fetched.postpone(name, why, self.pending.pop(str(uid), None))
            self.pending |= {str(uid): since} if since else {}
        return given

    def _reconnect(self, error: Exception) -> None:
        """Some servers hang up on a mail that they cannot read."""
        self.breaks += 1
        if self.breaks > _MOST_BREAKS + 2 * len(self.pending):
            raise error
        self.connection.close()
        if self._select()[b"UIDVALIDITY"] != self.validity:
            raise error

    def _describe(self, uid: int, facts: dict[int, Facts]) -> str:
        came = (
            f", which came at {facts[uid][b'INTERNALDATE']:%Y-%m-%d %H:%M %z},"
            if uid in facts
            else ""
        )
        return f"Mail {uid} in {self.name}{came}"

    def _bookmark(self, pending: dict[str, int]) -> Bookmark:
        return self.fetched.bookmark(self.mailbox, f"{self.validity} {self.last}", dict(pending))

    def _note_progress(self) -> None:
        self.fetched.bookmarks[self.mailbox] = self._bookmark(self.pending)


def _has(answer: Facts | None, item: bytes, facts: dict[int, Facts] | None, uid: int) -> bool:
    """An empty body will do only for a mail that was listed as empty."""
    value = answer.get(item) if answer else None
    return value is not None and (value != b"" or not (facts and facts[uid][b"RFC822.SIZE"]))


def _batches(uids: list[int], facts: dict[int, Facts]) -> Iterator[list[int]]:
    batch: list[int] = []
    size = 0
    for uid in uids:
        more = facts[uid][b"RFC822.SIZE"] if uid in facts else 0
        if batch and (len(batch) == _MAILS_AT_ONCE or size + more > _BYTES_AT_ONCE):
            yield batch
            batch, size = [], 0
        batch.append(uid)
        size += more
    yield batch
