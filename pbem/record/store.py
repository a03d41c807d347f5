"""The record as a host or a seat stores it, seen from inside one transaction."""

from functools import cached_property, lru_cache

from pbem.engine.rules import AnyRules, AnyView
from pbem.record.entries import Exchange, Share, Terms
from pbem.record.signed import Signed, parse
from pbem.storage.folder import Folder
from pbem.storage.mail_store import MailStore
from pbem.storage.queue_store import QueueStore
from pbem.storage.store import Connection


class RecordStore:
    def __init__(self, folder: Folder, db: Connection) -> None:
        self.folder = folder
        self.db = db
        self.mail = MailStore(folder.path, db)
        self.queue = QueueStore(self.mail)

    @cached_property
    def terms(self) -> Terms:
        terms: Terms = parse(self.entry(0).text, Terms)
        return terms

    @cached_property
    def rules(self) -> AnyRules:
        return self.terms.bind(self.edition(self.open_exchange))

    @property
    def open_exchange(self) -> int:
        """The exchange that the latest entry opened. The terms open the set-up, which is 0."""
        latest: int = self.db.execute("SELECT max(number) FROM entries").fetchone()[0]
        return latest

    def entry(self, number: int) -> Signed:
        query = "SELECT text, signature FROM entries WHERE number = ?"
        return Signed(*self.db.execute(query, [number]).fetchone())

    def record(self, number: int) -> Exchange:
        record: Exchange = parse(self.entry(number).text, Exchange)
        return record

    def records(self) -> list[Exchange]:
        query = "SELECT text FROM entries WHERE number > 0 ORDER BY number"
        return [parse(row[0], Exchange) for row in self.db.execute(query)]

    def edition(self, number: int) -> int:
        """The edition of the rules under which this entry was made."""
        return self.record(number).edition if number else self.terms.edition


@lru_cache(maxsize=8)
def read_view(rules: AnyRules, share_text: str) -> AnyView:
    """The same object each time, so that its form and briefing are made once."""
    share: Share = parse(share_text, Share)
    return rules.read_view(bytes(share.view))
