"""Receipts and reports, signed, sealed and put in the outbox."""

from pathlib import Path

from pbem.engine.orders.review import Problem
from pbem.engine.referee import Submission, admit
from pbem.engine.scenario import HOST
from pbem.host.store import HostStore
from pbem.record.entries import Share, masthead
from pbem.record.letters import FromSeat, Orders, Receipt, Report, seal
from pbem.record.signed import Signed, digest, parse, signed
from pbem.report.rendering import text_report


def send_receipt(store: HostStore, letter: FromSeat, document: Signed, refused: str | None) -> Path:
    side, counting = letter.sender, store.counting(letter.sender, letter.exchange)
    receipt = Receipt(
        game=store.terms.game,
        exchange=letter.exchange,
        sender=HOST,
        recipient=side,
        revision=letter.revision,
        opened_by=letter.opened_by,
        answers=document.digest,
        refused=refused,
        counts=counting.revision if counting else None,
        dropped=() if refused else _dropped(store, letter),
    )
    sealed = seal(signed(receipt, store.folder.keys), store.roster()[side].keys)
    return store.post(side, f"receipt-{letter.exchange}", sealed)


def _dropped(store: HostStore, letter: FromSeat) -> tuple[Problem, ...]:
    """What will be left out, judged from the sender's own view and so telling it nothing new."""
    if not isinstance(letter, Orders) or letter.exchange != store.open_exchange:
        return ()
    sent = Submission(letter.orders, letter.messages)
    return admit(store.rules, store.view(letter.sender), sent).dropped


def send_report(store: HostStore, side: str, since: int) -> Path:
    """The latest report, with every entry after `since` in case earlier reports were lost."""
    latest, roster = store.open_exchange, store.roster()
    # The first entry names the players, and so goes in every report.
    numbers = sorted({1, *range(since + 1, latest), latest})
    shares = tuple(store.secret(number - 1, side) for number in numbers)
    share: Share = parse(shares[-1], Share)
    heading = masthead(store.terms, roster, store.entry(latest), share)
    text = text_report(store.rules, store.view(side), heading)
    report = Report(
        game=store.terms.game,
        exchange=share.exchange,
        sender=HOST,
        recipient=side,
        opened_by=store.entry(latest - 1).digest,
        entries=tuple(map(store.entry, numbers)),
        shares=shares,
        text_digest=digest(text),
    )
    sealed = seal(signed(report, store.folder.keys), roster[side].keys, text)
    return store.post(side, f"report-{share.exchange}", sealed)
