"""An archive against what one seat holds that the host signed."""

from dataclasses import dataclass

from pbem.engine.view import Power
from pbem.errors import Refusal
from pbem.record.archive import Archive, OpenedExchange
from pbem.record.attendance import notices_in
from pbem.record.audit.faults import examining_entry, require
from pbem.record.entries import Lock, Party, Share
from pbem.record.letters import Receipt
from pbem.record.signed import Signed, parse


@dataclass(frozen=True)
class Evidence:
    side: str
    party: Party
    terms: Signed
    entries: dict[int, Signed]
    """By exchange."""
    receipts: list[Receipt]
    announced: list[tuple[int, Signed]]
    """Each notice and lock, with its exchange."""
    unwitnessed: tuple[int, int] | None = None
    """The first and last exchanges in which a lost copy of the seat may have been sent more."""


def compare_with_seat(archive: Archive, evidence: Evidence) -> None:
    side = evidence.side
    if evidence.party not in (
        opened.record.roster.get(side) for opened in archive.exchanges.values()
    ):
        with examining_entry(0):
            require(not evidence.entries, f"it leaves out this seat, which played {side}")
        cause = f"The game ended before this seat had taken {side}, so it has nothing to witness."
        raise Refusal(cause, "Verify the archive without it.")
    witnessed = {*evidence.entries, *(number for number, _ in evidence.announced)}
    # These two kinds can follow the last report, and so name an exchange that was never played.
    promises = (each for each in evidence.receipts if each.of not in ("request", "recap"))
    witnessed |= {receipt.exchange for receipt in promises if not receipt.refused}
    for exchange in sorted(witnessed):
        with examining_entry(exchange):
            require(exchange in archive.exchanges, f"{side} has proof of it, but it was cut off")
            _compare(archive, evidence, exchange)


def _compare(archive: Archive, evidence: Evidence, exchange: int) -> None:
    side, opened = evidence.side, archive.exchanges[exchange]
    entry = opened.record
    # An entry holds the hash of each view, so equal entries mean equal reports.
    held = evidence.entries.get(exchange, opened.entry)
    require(held.text == opened.entry.text, f"{side} was sent a different history")
    recorded = {each.text for each in (*entry.notices, entry.lock) if each}
    announced = {each.text for number, each in evidence.announced if number == exchange}
    require(announced <= recorded, f"{side} was sent a notice or lock that it leaves out")
    for receipt in (each for each in evidence.receipts if each.exchange == exchange):
        if receipt.of in ("resignation", "proposal") and not receipt.refused:
            require(_records(archive, receipt), f"the {receipt.of} of {side} was left out")
        elif _was_judged(opened, side):
            _check_receipt(opened, side, receipt)


def _was_judged(opened: OpenedExchange, side: str) -> bool:
    """A ruling can set orders aside in the open, but a forfeit says that there were none."""
    entry = opened.record
    return entry.ruling is None or _has_forfeited(opened, side)


def _has_forfeited(opened: OpenedExchange, side: str) -> bool:
    rulings = (notice.ruling for notice in notices_in(opened.record))
    return any(each.power is Power.FORFEIT and each.side == side for each in rulings)


def _check_receipt(opened: OpenedExchange, side: str, receipt: Receipt) -> None:
    entry, is_accepted = opened.record, receipt.refused is None
    if receipt.of == "key" and is_accepted:
        require(side in opened.keys, f"{side} holds a receipt for its key, which was left out")
    promised = receipt.promises
    if receipt.of != "orders" or not promised:
        return
    claim = f"{side} holds a receipt for revision {promised}"
    if _has_forfeited(opened, side):
        # Only for want of a key can a side forfeit with its orders in.
        lock: Lock | None = parse(entry.lock.text, Lock) if entry.lock else None
        require(lock and side in lock.letters, f"{claim}, yet it forfeited")
    if entry.ruling is None:
        share: Share = parse(opened.shares[side], Share)
        require(share.revision is not None, f"{claim}, but its orders were left out")
        require((share.revision or 0) >= promised, f"{claim}, but an older one was played")
        is_this_one = is_accepted and share.revision == receipt.revision
        require(not is_this_one or share.counted == receipt.answers, f"{claim}, but not this one")


def _records(archive: Archive, receipt: Receipt) -> bool:
    notices = (n for opened in archive.exchanges.values() for n in notices_in(opened.record))
    return any(notice.proof and notice.proof.digest == receipt.answers for notice in notices)
