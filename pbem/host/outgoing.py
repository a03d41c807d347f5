"""The host's letters, signed, sealed and put in the outbox."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from pbem.engine.orders.review import Problem
from pbem.engine.scenario import HOST
from pbem.host import recovery_records
from pbem.host.clock import read_clock
from pbem.host.store import HostStore
from pbem.record.archive import Archive, Manifest
from pbem.record.entries import Notice, Party, Share, masthead
from pbem.record.letters import (
    ARCHIVE_FILE,
    TEXT_FILE,
    Bulletin,
    Call,
    FromSeat,
    Letter,
    Orders,
    Receipt,
    RecoveryRequest,
    Report,
    hashes,
    seal,
)
from pbem.record.signed import Signed, parse, signed
from pbem.record.versions import version_by_time
from pbem.referee.exchange import Submission, admit
from pbem.release import RELEASE

OFFER = "offer"
"""The outbox's name for a bulletin that has a proposal for its reader to answer."""


def send_receipt(
    store: HostStore, reader: Party, letter: FromSeat, document: Signed, refused: str | None = None
) -> Path:
    exchange, opened_by = letter.exchange, letter.opened_by
    if letter.kind == "request" and not refused and store.reader(letter.sender) == reader:
        # Opened before the report that goes with it, it must show that the game has moved on.
        exchange, opened_by = store.open_exchange, store.entry(store.open_exchange).digest
    counting = store.counting(letter.sender, exchange)
    receipt = Receipt(
        format=store.terms.format,
        game=store.terms.game,
        exchange=exchange,
        sender=HOST,
        recipient=letter.sender,
        revision=letter.revision,
        opened_by=opened_by,
        answers=document.digest,
        of=letter.kind,
        refused=refused,
        counts=counting.revision if counting else None,
        dropped=() if refused else _dropped(store, letter),
    )
    return _send(store, reader, receipt)


def _dropped(store: HostStore, letter: FromSeat) -> tuple[Problem, ...]:
    """What will be left out, judged from the sender's own view and so telling it nothing new."""
    if not (
        isinstance(letter, Orders) and letter.contents and letter.exchange == store.open_exchange
    ):
        return ()
    sent = Submission(letter.contents.orders, letter.contents.messages)
    return admit(store.rules, store.view(letter.sender), sent).dropped


def send_report(store: HostStore, side: str, since: int) -> Path | None:
    """The latest report, with every entry after `since` in case earlier reports were lost."""
    from pbem.report.rendering import text_report  # Slow to import, and most passes send none.

    latest, reader = store.open_exchange, store.reader(side)
    if reader is None:
        return None
    # Entries that seat a player go in every report, since they say whose keys are whose.
    seatings = (entry.number for entry in store.records() if entry.roster)
    fresh = [*range(since + 1, latest), latest]
    numbers = sorted({*seatings, *fresh})
    shares = tuple(store.secret(number - 1, side) for number in numbers)
    share: Share = parse(shares[-1], Share)
    heading = masthead(store.terms, store.attendance.players, store.entry(latest), share)
    if share.revision:
        heading = replace(heading, version=version_by_time(share.revision, store.terms.zone))
    enclosures = {TEXT_FILE: text_report(store.rules, store.view(side), heading).encode()}
    if store.outcome:
        enclosures[ARCHIVE_FILE] = archive(store)
    report = Report(
        **_heading(store, side, latest - 1),
        entries=tuple(map(store.entry, numbers)),
        shares=shares,
        recovery_records={
            store.entry(n).digest: recovery_records.of_entry(store, n) for n in fresh
        },
        enclosures=hashes(enclosures),
    )
    return _send(store, reader, report, enclosures)


def send_call(store: HostStore, side: str) -> Path | None:
    lock, reader = store.lock, store.reader(side)
    if lock is None or reader is None:
        return None
    own = store.counting(side, store.open_exchange)
    locked = own.document if own else None
    record = recovery_records.of_lock(store, lock)
    call = Call(**_heading(store, side), lock=lock, locked=locked, recovery_record=record)
    return _send(store, reader, call)


def send_recovery_request(store: HostStore, side: str, reader: Party) -> tuple[Signed, Path]:
    request = signed(RecoveryRequest(**_heading(store, side)), store.folder.keys)
    return request, store.post(side, "recall", store.open_exchange, seal(request, reader.keys))


def send_bulletin(store: HostStore, side: str, reader: Party, kind: str = "bulletin") -> Path:
    armour = bulletin(store, side, reader, read_clock(store).due)
    return store.post(side, kind, store.open_exchange, armour)


def tell_everyone(store: HostStore) -> dict[str, Path]:
    return {side: send_bulletin(store, side, reader) for side, reader in store.readers().items()}


def notices_alone(store: HostStore, side: str, reader: Party, notices: Sequence[Signed]) -> str:
    """A bulletin that says nothing of how the game stands now."""
    heading = _heading(store, side, parse(notices[-1].text, Notice).exchange)
    letter = Bulletin(**heading, notices=tuple(notices), due=None, paused=False)
    return seal(signed(letter, store.folder.keys), reader.keys)


def bulletin(store: HostStore, side: str, reader: Party, due: int | None) -> str:
    clock = read_clock(store)
    letter = Bulletin(
        **_heading(store, side),
        revision=clock.serial,
        notices=tuple(store.notices()),
        due=due,
        paused=clock.paused is not None,
        time_off_until=clock.time_off_until or UNSET,
    )
    return seal(signed(letter, store.folder.keys), reader.keys)


def archive(store: HostStore) -> bytes:
    """Made once, though every side's last report holds it."""
    if store.archive is None:
        store.archive = _make_archive(store)
    return store.archive


def _make_archive(store: HostStore) -> bytes:
    exchanges = {exchange: store.opened(exchange) for exchange in range(store.open_exchange)}
    manifest = Manifest(
        format=store.terms.format,
        game=store.terms.game,
        release=RELEASE,
        dates=store.dates(),
        releases=store.releases(),
    )
    return Archive(manifest, store.entry(0), exchanges).as_zip()


def _heading(store: HostStore, side: str, exchange: int | None = None) -> dict[str, Any]:
    exchange = store.open_exchange if exchange is None else exchange
    return {
        "format": store.terms.format,
        "game": store.terms.game,
        "exchange": exchange,
        "sender": HOST,
        "recipient": side,
        "opened_by": store.entry(exchange).digest,
    }


def _send(
    store: HostStore, reader: Party, letter: Letter, enclosures: Mapping[str, bytes] = {}
) -> Path:
    sealed = seal(signed(letter, store.folder.keys), reader.keys, enclosures)
    return store.post(letter.recipient, letter.kind, letter.exchange, sealed)
