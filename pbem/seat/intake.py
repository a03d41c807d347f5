"""Taking in what the host sent."""

from dataclasses import replace

import msgspec

from pbem.engine.prose import listed
from pbem.engine.view import Power
from pbem.envelope.armour import Block
from pbem.envelope.parcel import NotForUs
from pbem.errors import Refusal
from pbem.record.delivery import Delivery, Fate
from pbem.record.entries import Exchange, Notice, Share
from pbem.record.letters import (
    ARCHIVE_FILE,
    Bulletin,
    Call,
    Invitation,
    Opened,
    Receipt,
    RecoveryRequest,
    Report,
    unseal,
)
from pbem.record.signed import Signed, digest, parse
from pbem.seat.agreements import describe_notice
from pbem.seat.files import (
    MISSING,
    REDRAW,
    deadline_note,
    describe_blocked,
    note_unsealed_changes,
    open_store,
    report_notes,
    write_files,
)
from pbem.seat.receipts import describe_receipt
from pbem.seat.recovery import answer_recovery_request, with_fresh_reply
from pbem.seat.store import SeatStore
from pbem.seat.unanswered import note_request_answered, post_lost_orders_again
from pbem.seat.unlocking import answer_call
from pbem.storage.folder import Folder
from pbem.text import replace_control_characters

_FROM_THE_HOST = "Ask the host for the latest file from your side's outbox."
_LEFT_BEHIND = "Ask the host to seat you again."


def open_block(folder: Folder, block: Block) -> Opened:
    with open_store(folder) as store:
        return unseal(block, folder.keys, f"{store.side} in {store.terms.game}")


def take_in(folder: Folder, opened: Opened) -> Delivery:
    """Check and keep a letter from the host, and bring the seat's files up to date."""
    with open_store(folder) as store:
        delivery = _keep(store, opened)
    return _with_files(folder, delivery)


def take_in_once(folder: Folder, opened: Opened, mark: str) -> Delivery | None:
    """The same for a letter out of a mailbox, unless its mark has been seen."""
    with open_store(folder) as store:
        if not store.mail.is_first_sight(mark):
            return None
        store.queue.forget_bounces(opened.letter.sender)
        delivery = _keep(store, opened)
    return _with_files(folder, delivery)


def _keep(store: SeatStore, opened: Opened) -> Delivery:
    delivery = _take_letter(store, opened)
    if delivery.fate is Fate.ACCEPTED and isinstance(opened.letter, Report | Call | Bulletin):
        delivery = with_fresh_reply(store, delivery)
    is_redrawn = isinstance(opened.letter, Bulletin) or store.get("unwritten") == REDRAW
    store.set(unwritten=REDRAW if is_redrawn else MISSING)
    return delivery


def _with_files(folder: Folder, delivery: Delivery) -> Delivery:
    wrote, blocked = write_files(folder)
    text = f"{delivery.text} {describe_blocked(blocked)}".strip()
    return replace(delivery, text=text, wrote=(*wrote, *delivery.wrote))


def _take_letter(store: SeatStore, opened: Opened) -> Delivery:
    game, side, letter = store.terms.game, store.side, opened.letter
    if letter.game != game:
        raise NotForUs(
            f"It is from the game {letter.game}, and this seat is in {game}.", "Open it there."
        )
    if letter.recipient != side:
        raise NotForUs(f"It is for {letter.recipient}, and this seat plays {side}.", _FROM_THE_HOST)
    if not opened.document.is_by(store.terms.host.keys, letter):
        raise Refusal("Your host did not sign it: it was forged or altered.", _FROM_THE_HOST)
    match letter:
        case Invitation():
            return _take_invitation(store, letter)
        case Receipt():
            return _take_receipt(store, letter, opened.document)
        case Bulletin():
            return _take_bulletin(store, letter, opened.document)
        case Call():
            is_new = store.keep("received", letter, opened.document)
            if letter.exchange == store.open_exchange:
                note_request_answered(store)
            return answer_call(store, letter, is_new=is_new)
        case RecoveryRequest():
            return answer_recovery_request(store, letter, opened.document)
        case Report():
            delivery = _take_report(store, letter)
            if letter.exchange == store.open_exchange - 1:
                note_request_answered(store)
                if not store.revocation():
                    store.set_left_behind(False)
            if archive := opened.enclosures.get(ARCHIVE_FILE):
                store.set(archive=archive)
            return delivery
    raise Refusal("It is a player's letter, meant for the host.", _FROM_THE_HOST)


def _take_invitation(store: SeatStore, invitation: Invitation) -> Delivery:
    if invitation.token == store.papers("sent", "answer")[0].letter.token:
        return Delivery(Fate.REPEATED, "This is the invitation, which you have already answered.")
    raise NotForUs(
        "It is an invitation to your side other than the one that this seat answered.",
        "If the host has just sent it, answer it with `pbem join` in a new folder.",
    )


def _take_receipt(store: SeatStore, receipt: Receipt, document: Signed) -> Delivery:
    is_new = store.keep("received", receipt, document)
    text = describe_receipt(store, receipt)
    if is_new and receipt.exchange == store.open_exchange and not store.revocation():
        store.set_left_behind((receipt.refused or "").endswith(_LEFT_BEHIND))
    if is_new and (again := post_lost_orders_again(store, receipt)):
        text += " The host lacks your latest orders. First open any file that came with this one."
        return Delivery(Fate.ACCEPTED, text, (again,))
    return Delivery(Fate.ACCEPTED if is_new else Fate.REPEATED, text)


def _take_bulletin(store: SeatStore, bulletin: Bulletin, document: Signed) -> Delivery:
    lines = []
    for each in bulletin.notices:
        notice: Notice = parse(each.text, Notice)
        if not each.is_by(store.terms.host.keys, notice):
            raise _false_report("the host did not sign a notice in it")
        if store.keep("received", notice, each):
            lines.append(describe_notice(store, notice))
            is_revocation = (notice.ruling.power, notice.ruling.side) == (Power.VACANCY, store.side)
            if is_revocation and notice.exchange < store.open_exchange:
                store.set_left_behind(True)
    is_new = store.keep("received", bulletin, document)
    if bulletin.exchange == store.open_exchange:
        lines += filter(None, [deadline_note(store)])
    text = " ".join(lines) or f"Bulletin for exchange {bulletin.exchange}."
    return Delivery(Fate.ACCEPTED if is_new else Fate.REPEATED, replace_control_characters(text))


def _take_report(store: SeatStore, report: Report) -> Delivery:
    if len(report.entries) != len(report.shares):
        raise _false_report("its entries and views do not pair up")
    latest_before = store.open_exchange
    pairs = zip(report.entries, report.shares, strict=True)
    taken = (
        _take_entry(store, e, share, report.recovery_records.get(e.digest)) for e, share in pairs
    )
    new = list(filter(None, taken))
    if store.party not in (entry.roster.get(store.side) for entry in store.records()):
        raise _false_report("it lists someone else as your side's player")
    if not new:
        return Delivery(
            Fate.REPEATED, f"The report for exchange {report.exchange} was already open."
        )
    lines = [f"Report for exchange {listed(str(number - 1) for number in new)}."]
    if store.open_exchange == latest_before:
        lines.append("You have a later one already, so your order form is as it was.")
    else:
        note_unsealed_changes(store)
    lines += [note for number in new for note in report_notes(store, number)]
    return Delivery(Fate.ACCEPTED, " ".join(lines))


def _take_entry(
    store: SeatStore, document: Signed, share_text: str, recovery_record: str | None
) -> int | None:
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
        or (number + 1 in held and store.record(number + 1).previous != document.digest)
    )
    if forks:
        raise _false_report(f"exchange {entry.exchange} contradicts a report that you already have")
    if digest(share_text) != entry.shares.get(store.side):
        raise _false_report(f"its view of exchange {entry.exchange} is not the one on the record")
    if number in held:
        return None
    edition = store.edition(max(each for each in held if each < number))
    if not store.terms.allows(edition, entry.edition):
        raise _false_report(f"exchange {entry.exchange} leaves edition {edition} of the rules")
    store.terms.bind(entry.edition)
    _check_view(store, entry, parse(share_text, Share))
    store.add_entry(number, document, share_text, recovery_record)
    return number


def _check_view(store: SeatStore, entry: Exchange, share: Share) -> None:
    try:
        view = store.rules.read_view(bytes(share.view))
    except msgspec.DecodeError:
        raise _false_report("its view does not fit the rules") from None
    if (view.side, view.exchange, view.outcome) != (store.side, entry.exchange, entry.outcome):
        raise _false_report("its view is of another side or exchange")


def _false_report(why: str) -> Refusal:
    return Refusal(
        f"The host signed this report, but {why}.",
        "Keep the file, which is proof, and show it to the host and the other players.",
    )
