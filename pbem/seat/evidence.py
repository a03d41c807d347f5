"""What a seat holds that others signed: evidence for an audit, and a record of its own."""

from pbem.record.archive import Archive, Manifest, OpenedExchange
from pbem.record.audit import Evidence
from pbem.release import RELEASE
from pbem.seat.store import SeatStore


def evidence(store: SeatStore) -> Evidence:
    announced = store.papers("received", "notice") + store.papers("received", "lock")
    return Evidence(
        side=store.side,
        party=store.party,
        terms=store.entry(0),
        entries={number - 1: store.entry(number) for number in store.numbers()[1:]},
        receipts=store.receipts(),
        announced=[(paper.letter.exchange, paper.document) for paper in announced],
        unwitnessed=_unwitnessed(store),
    )


def _unwitnessed(store: SeatStore) -> tuple[int, int] | None:
    first = store.get("backup_exchange")
    if first is None or (first == store.open_exchange and store.get("archive") is not None):
        return None
    return first, store.get("resumed_exchange") or max(first, store.open_exchange - 1)


def partial_archive(store: SeatStore) -> bytes:
    exchanges = {
        number - 1: OpenedExchange(store.entry(number), "", {store.side: store.share_text(number)})
        for number in store.numbers()[1:]
    }
    received = (
        paper for kind in ("receipt", "notice", "lock") for paper in store.papers("received", kind)
    )
    papers = [paper.document for paper in (*store.papers("sent"), *received)]
    manifest = Manifest(
        format=store.terms.format, game=store.terms.game, release=RELEASE, partial=store.side
    )
    return Archive(manifest, store.entry(0), exchanges, papers).as_zip()
