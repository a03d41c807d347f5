"""Taking in what the host sent."""

import msgspec

from pbem.engine.prose import counted
from pbem.envelope.armour import Block
from pbem.errors import Refusal
from pbem.record.delivery import Delivery, Fate
from pbem.record.entries import Exchange, Share
from pbem.record.letters import Invitation, Receipt, Report, unseal
from pbem.record.signed import Signed, digest, parse
from pbem.seat.store import SeatStore
from pbem.text import harmless

_FROM_THE_HOST = "Ask the host for the latest file from your side's outbox."


def take_in(store: SeatStore, block: Block) -> Delivery:
    game, side = store.terms.game, store.side
    letter, document = unseal(block, store.folder.keys, f"{side} in {game}")
    if letter.game != game:
        raise Refusal(
            f"It is from the game {letter.game}, and this seat is in {game}.", "Open it there."
        )
    if letter.recipient != side:
        raise Refusal(f"It is for {letter.recipient}, and this seat plays {side}.", _FROM_THE_HOST)
    if not document.is_by(store.terms.host.keys, letter):
        raise Refusal("Your host did not sign it: it was forged or altered.", _FROM_THE_HOST)
    match letter:
        case Invitation():
            return Delivery(
                Fate.REPEATED, "This is the invitation, which you have already answered."
            )
        case Receipt():
            is_new = store.add_receipt(letter, document)
            return Delivery(Fate.ACCEPTED if is_new else Fate.REPEATED, describe_receipt(letter))
        case Report():
            return _take_report(store, letter)
    raise Refusal("It is a player's letter, meant for the host.", _FROM_THE_HOST)


def describe_receipt(receipt: Receipt) -> str:
    if receipt.exchange == 0 and not receipt.refused:
        return "Receipt: the host has your answer to the invitation."
    what = f"Receipt for exchange {receipt.exchange}: revision {receipt.revision} was"
    if receipt.refused:
        counts = (
            f"Revision {receipt.counts} counts." if receipt.counts else "No orders of yours count."
        )
        return harmless(f"{what} REFUSED. {receipt.refused} {counts}")
    if receipt.counts != receipt.revision:
        return f"{what} accepted, and since replaced by revision {receipt.counts}."
    lines = [f"{what} accepted."]
    if receipt.dropped:
        lines.append(f"The host will drop {counted(len(receipt.dropped), 'order')}:")
        lines += [f"  {problem}" for problem in receipt.dropped]
    return harmless("\n".join(lines))


def _take_report(store: SeatStore, report: Report) -> Delivery:
    if len(report.entries) != len(report.shares):
        raise _false_report("its entries and views do not pair up")
    latest_before = store.open_exchange
    pairs = zip(report.entries, report.shares, strict=True)
    new = [number for entry, share in pairs if (number := _take_entry(store, entry, share))]
    if 1 not in store.numbers():
        raise _false_report("it does not name the players")
    if not new:
        return Delivery(
            Fate.REPEATED, f"The report for exchange {report.exchange} was already open."
        )
    lines = [f"Report for exchange {number - 1}." for number in new]
    if store.open_exchange == latest_before:
        lines.append("You have a later one already, so your order form is as it was.")
    lines += filter(None, (_orders_that_missed(store, number) for number in new))
    return Delivery(Fate.ACCEPTED, " ".join(lines))


def _take_entry(store: SeatStore, document: Signed, share_text: str) -> int | None:
    """Check an entry against the history held so far, and return its number if it is new."""
    entry: Exchange = parse(document.text, Exchange)
    number, held = entry.number, store.numbers()
    if not document.is_by(store.terms.host.keys, entry):
        raise _false_report(f"the host did not sign entry {number}")
    if (entry.game, entry.exchange) != (store.terms.game, number - 1):
        raise _false_report(f"entry {number} is out of place")
    forks = (
        (number in held and store.entry(number).text != document.text)
        or (number - 1 in held and store.entry(number - 1).digest != entry.previous)
        or (number + 1 in held and _previous(store.entry(number + 1)) != document.digest)
    )
    if forks:
        raise _false_report(f"exchange {entry.exchange} contradicts a report that you already have")
    if number == 1 and entry.roster.get(store.side) != store.party:
        raise _false_report("it lists someone else as your side's player")
    if digest(share_text) != entry.shares.get(store.side):
        raise _false_report(f"its view of exchange {entry.exchange} is not the one on the record")
    if number in held:
        return None
    _check_view(store, entry, parse(share_text, Share))
    store.add_entry(number, document, share_text)
    return number


def _check_view(store: SeatStore, entry: Exchange, share: Share) -> None:
    try:
        view = store.rules.read_view(bytes(share.view))
    except msgspec.DecodeError:
        raise _false_report("its view does not fit the rules") from None
    if (view.side, view.exchange, view.outcome) != (store.side, entry.exchange, entry.outcome):
        raise _false_report("its view is of another side or exchange")


def _previous(document: Signed) -> str:
    entry: Exchange = parse(document.text, Exchange)
    return entry.previous


def _orders_that_missed(store: SeatStore, number: int) -> str | None:
    share = store.share(number)
    sent = store.last_sent(share.exchange)
    if sent is None or sent.digest == share.counted:
        return None
    played = f"revision {share.revision}" if share.revision else "your standing orders"
    return (
        f"Your revision {sent.revision} did not count in exchange {share.exchange}: "
        f"the host played {played}."
    )


def _false_report(why: str) -> Refusal:
    return Refusal(
        f"The host signed this report, but {why}.",
        "Keep the file, which is proof, and show it to the host and the other players.",
    )
