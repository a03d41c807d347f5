"""A seat's letters and the host's receipts for them, in words."""

from pbem.engine.prose import capitalised, counted
from pbem.record.letters import Receipt
from pbem.record.versions import ordinal, version_by_time, without_revision_numbers
from pbem.seat.store import SeatStore
from pbem.text import replace_control_characters

REFUSED = "was REFUSED."

_LETTERS = {
    "answer": "answer to the invitation",
    "orders": "orders for exchange {}",
    "key": "key for exchange {}",
    "request": "request for lost files",
    "recap": "recovery reply",
    "resignation": "resignation",
}


def letter_name(kind: str, exchange: int) -> str:
    return f"your {_LETTERS[kind].format(exchange) if kind in _LETTERS else kind}"


def version_name(store: SeatStore, exchange: int, revision: int) -> str:
    """`2nd version` if it is the second that was sealed, whatever became of the first.

    Where another copy of the seat may have sealed some, it is named by its time instead.
    """
    sealed = store.papers("sent", "orders", exchange)
    revisions, digests = [p.revision for p in sealed], {p.document.digest for p in sealed}
    receipts = store.receipts(exchange)
    heard_of = {revision, *(each.counts for each in receipts)}
    heard_of |= {each.letter.revision for each in store.papers("sent", "key", exchange)}
    if exchange + 1 in store.numbers():
        heard_of.add(store.share(exchange + 1).revision)
    restored_in = store.get("backup_exchange")
    if (
        (restored_in is not None and restored_in <= exchange)
        or not heard_of <= {None, *revisions}
        or any(each.of == "orders" and each.answers not in digests for each in receipts)
    ):
        return version_by_time(revision, store.terms.zone)
    return f"{ordinal(revisions.index(revision) + 1)} version"


def describe_receipt(store: SeatStore, receipt: Receipt) -> str:
    def version(revision: int) -> str:
        return f"your {version_name(store, receipt.exchange, revision)}"

    why = receipt.refused and without_revision_numbers(receipt.refused, store.terms.zone)
    outcome = f"{REFUSED} {why}" if why else "was accepted."
    if receipt.of == "proposal" and not why:
        # An offer that "was accepted" would be taken for the other player's answer.
        outcome = "is on the record."
    if receipt.of != "orders":
        sent = store.papers("sent", "proposal") if receipt.of == "proposal" else []
        names = (f"your {p.letter.name}" for p in sent if p.document.digest == receipt.answers)
        name = next(names, letter_name(receipt.of, receipt.exchange))
        return replace_control_characters(f"Receipt: {name} {outcome}")
    text = f"Receipt for exchange {receipt.exchange}: {version(receipt.revision)} {outcome}"
    if why and not receipt.counts:
        text += " No orders of yours count."
    elif receipt.counts and why == receipt.refused and (why or receipt.counts > receipt.revision):
        text += f" {capitalised(version(receipt.counts))} counts instead."
    elif receipt.dropped:
        text += f"\nThe host will drop {counted(len(receipt.dropped), 'order')}:"
        text += "".join(f"\n  {problem}" for problem in receipt.dropped)
    return replace_control_characters(text)
