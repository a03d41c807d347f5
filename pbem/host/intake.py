"""Taking in what a seat sent."""

import hmac
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pbem.engine.scenario import HOST
from pbem.engine.view import Power, Ruling
from pbem.envelope.armour import Block
from pbem.envelope.lockbox import key_hash
from pbem.envelope.parcel import NotForUs
from pbem.errors import Refusal
from pbem.host import abandonment
from pbem.host.clock import read_clock
from pbem.host.outgoing import send_bulletin, send_call, send_receipt, send_report
from pbem.host.recording import give_notice
from pbem.host.recovery import note_heard, notice_proof, set_aside
from pbem.host.revocation import KeyRevoked, send_revocation_again
from pbem.host.store import HostStore
from pbem.record.chain import Chain
from pbem.record.delivery import Delivery, Fate
from pbem.record.entries import Party, reason_fault
from pbem.record.letters import (
    Answer,
    FromSeat,
    Key,
    Opened,
    Orders,
    Proposal,
    RecoveryReply,
    Request,
    Resignation,
    unseal,
)
from pbem.record.signed import Signed, parse
from pbem.record.versions import time_of_sealing, without_revision_numbers

LONGEST_LETTER = 1_000_000

_TOO_LONG = f"It is over {LONGEST_LETTER:,} characters long. Seal shorter orders."


class _Stale(str):
    """An objection to a letter that is only out of date."""


def open_block(store: HostStore, block: Block) -> Opened:
    return unseal(block, store.folder.keys, f"the host of {store.terms.game}")


def take_in(store: HostStore, opened: Opened, now: int | None = None) -> Delivery:
    """Accept a letter, or refuse it with an answer. One that no player signed is a `Refusal`."""
    try:
        return take_from_player(store, opened, now)
    except KeyRevoked as refusal:
        if not (notice := send_revocation_again(store, refusal.side, refusal.player)):
            raise
        text = f"{refusal} The notice that says so is for the outgoing player."
        return Delivery(Fate.REFUSED, text, (notice,))


def take_from_player(store: HostStore, opened: Opened, now: int | None = None) -> Delivery:
    """The same, but a letter under a revoked key is a `Refusal` too."""
    letter, document, now = opened.letter, opened.document, now or int(time.time())
    if not isinstance(letter, FromSeat):
        raise NotForUs(
            f"It is a host's {letter.kind}, meant for a player.",
            "Submit what players send from their own outboxes.",
        )
    notice_proof(store, opened)
    if store.is_recovering and letter.game == store.terms.game and not isinstance(letter, Answer):
        return set_aside(store, letter, document, _describe(store, letter))
    player, what = _authenticate(store, letter, document), _describe(store, letter)
    if abandonment.is_left_behind(store, letter):
        receipt = send_receipt(store, player, letter, document, abandonment.LEFT_BEHIND)
        why = abandonment.note_left_behind(store, letter.sender)
        return Delivery(Fate.REFUSED, f"{what}: refused. {why}", (receipt,))
    if isinstance(letter, RecoveryReply):
        return _take_late_reply(store, player, letter, document)
    if store.was_accepted(document):
        sent = (send_receipt(store, player, letter, document), *_catch_up(store, player, letter))
        return Delivery(Fate.REPEATED, f"{what}: already taken in. Nothing has changed.", sent)
    is_long = len(document.text) > LONGEST_LETTER
    if objection := _TOO_LONG if is_long else _objection(store, letter, player, now):
        receipt = send_receipt(store, player, letter, document, str(objection))
        sent = (receipt, *_catch_up(store, player, letter))
        why = without_revision_numbers(objection, store.terms.zone)
        return Delivery(
            Fate.REFUSED, f"{what}: refused. {why}", sent, isinstance(objection, _Stale)
        )
    store.queue.forget_bounces(letter.sender)
    store.mail.forget_marks(f"paused for {letter.sender} ")
    if not isinstance(letter, Request):
        store.accept(letter, document)
        note_heard(store, letter.sender)
        abandonment.forget_left_behind(store, letter.sender)
    sent = (send_receipt(store, player, letter, document),)
    if isinstance(letter, Request):
        sent += tuple(_catch_up(store, player, letter))
    if isinstance(letter, Resignation):
        resigned = Ruling(Power.RESIGNATION, letter.reason, letter.sender)
        sent += tuple(give_notice(store, resigned, proof=document).values())
    if isinstance(letter, Proposal):
        from pbem.host.agreements import take_proposal  # Slow to import, and seldom needed.

        sent += tuple(take_proposal(store, letter, document, now))
        return Delivery(Fate.ACCEPTED, f"{what}: put on the record.", sent)
    return Delivery(Fate.ACCEPTED, f"{what}: accepted.", sent)


def take_in_recovered(store: HostStore, documents: Iterable[Signed]) -> list[Delivery]:
    """Those of these letters that can still count, and that a restored host has not got."""
    deliveries = []
    for document in documents:
        with suppress(Refusal):
            letter: FromSeat = parse(document.text, Orders | Key | Resignation | Proposal)
            is_lasting = isinstance(letter, Resignation | Proposal)
            is_current = is_lasting or letter.exchange == store.open_exchange
            if is_current and not store.was_accepted(document):
                deliveries.append(take_from_player(store, Opened(letter, document, {})))
    return deliveries


def _take_late_reply(
    store: HostStore, player: Party, reply: RecoveryReply, document: Signed
) -> Delivery:
    """The host has gone on without it, but its player was told that it holds their orders."""
    taken = take_in_recovered(store, reply.letters)
    note_heard(store, reply.sender)
    sent = (
        send_receipt(store, player, reply, document),
        *(f for each in taken for f in each.wrote),
    )
    said = " ".join(each.text for each in taken) or "Nothing has changed."
    fate = Fate.ACCEPTED if any(each.fate is Fate.ACCEPTED for each in taken) else Fate.REPEATED
    return Delivery(fate, f"{_describe(store, reply)}: no longer needed. {said}", sent)


def _describe(store: HostStore, letter: FromSeat) -> str:
    match letter:
        case Answer():
            what = f"{letter.party.name}'s answer to the invitation"
        case Orders():
            what = f"{'draft ' * letter.draft}orders for exchange {letter.exchange}"
            what += f", sealed on {time_of_sealing(letter.revision, store.terms.zone)}"
        case Key():
            what = f"key for exchange {letter.exchange}"
        case Resignation():
            what = "resignation"
        case Proposal():
            what = letter.name
        case Request():
            what = "request for lost files"
        case RecoveryReply():
            what = "recovery reply"
    return f"{letter.sender}: {what}"


def _authenticate(store: HostStore, letter: FromSeat, document: Signed) -> Party:
    side, game = letter.sender, store.terms.game
    if letter.game != game:
        raise Refusal(f"It is for the game {letter.game}, and this is {game}.", "Submit it there.")
    if side not in store.sides or letter.recipient != HOST:
        raise Refusal("It is not from a side of this game to its host.", "Ask for it again.")
    answer = store.answer(side)
    player: Party | None = answer.letter.party if answer else None
    attendance = store.attendance
    earlier = [party for s, party in [*attendance.former, *attendance.players.items()] if s == side]
    if isinstance(letter, Answer) and (letter.party == player or letter.party not in earlier):
        _check_answer(store, letter, player)
        player = letter.party
    if player and document.is_by(player.keys, letter):
        return player
    for party in earlier:
        if document.is_by(party.keys, letter):
            raise KeyRevoked(side, party)
    if player is None:
        raise Refusal(f"Nobody has joined as {side}.", "Submit that player's answer first.")
    raise Refusal(
        f"It claims to be from {side}, but is not signed with that side's key: it was forged "
        "or altered, or comes from another side.",
        f"Ask {player.name} to seal it again.",
    )


def _check_answer(store: HostStore, answer: Answer, seated: Party | None) -> None:
    side, row = answer.sender, store.side(answer.sender)
    has_token = hmac.compare_digest(answer.token.encode(), row["token"].encode())
    expected = (store.entry(0).digest, 0, row["seating"])
    agreed = (answer.opened_by, answer.exchange, answer.revision) == expected
    if not (has_token and agreed and _link_fits(answer, answer.link, answer.party)):
        raise Refusal(
            f"It does not answer this game's invitation for {side}, or answers one that was "
            "since withdrawn.",
            "Send that player the latest invitation.",
        )
    if answer.is_vouched_for_falsely:
        raise Refusal("The member that it names did not sign for it.", "Join by the link again.")
    if seated not in (None, answer.party):
        raise Refusal(
            f"The invitation for {side} was already used, with other keys.",
            "The player must go on from the seat that answered first. If that seat is lost or "
            "a stranger's, use `pbem invite` before the start and `pbem replace` after it.",
        )


def _objection(store: HostStore, letter: FromSeat, player: Party, now: int) -> str | None:
    """Why a letter that its sender did sign cannot count, and what they should do."""
    side = letter.sender
    if letter.format != store.terms.format:
        return f"It is in format {letter.format}, and this game is in {store.terms.format}."
    if store.entry_number(letter.opened_by) != letter.exchange:
        return "It follows a report that this host has no record of sending. Open the latest one."
    if isinstance(letter, Request | RecoveryReply):
        return None
    if isinstance(letter, Orders | Key) and 0 < letter.exchange < store.open_exchange:
        return _Stale(
            f"Exchange {letter.exchange} has already been closed. Open the latest report."
        )
    if store.outcome:
        return "The game is over. Open the last report."
    if isinstance(letter, Answer):
        return "You have already joined." if store.answer(side) else None
    if not letter.exchange or store.reader(side) != player:
        return "Your game has not begun. Wait for your first report."
    if store.attendance.is_drawn:
        return "The game has ended in a draw, by agreement. Wait for its last report."
    if isinstance(letter, Proposal):
        from pbem.host import agreements

        return agreements.objection(store, letter, now)
    if isinstance(letter, Resignation):
        return (
            "You are out already."
            if side in store.attendance.conceded
            else reason_fault(letter.reason)
        )
    return (
        _key_objection(store, letter)
        if isinstance(letter, Key)
        else _orders_objection(store, letter, player)
    )


def _orders_objection(store: HostStore, letter: Orders, player: Party) -> str | None:
    side, attendance = letter.sender, store.attendance
    counting = store.counting(side, letter.exchange)
    if attendance.retired.get(side, letter.exchange) < letter.exchange:
        return "The computer plays this side now. Ask the host if you want it back."
    if attendance.conceded.get(side) is Power.FORFEIT and not store.lock:
        return "It came after your side had forfeited."
    if counting and counting.revision >= letter.revision:
        return _Stale(
            f"Revision {counting.revision} is already in, and counts. Seal again to replace it."
        )
    if store.lock:
        return "It came after the orders were locked. If you have a call for keys, open it."
    is_boxed = letter.contents is None and None not in (letter.box, letter.key_hash)
    if not (is_boxed if store.terms.two_step else letter.contents):
        return (
            "It is not sealed as this game's terms require. Seal again from the seat that joined."
        )
    if letter.contents and not _link_fits(letter, letter.contents.link, player):
        return (
            "Its dice link is not the one for this exchange. Seal again from the seat that joined."
        )
    return None


def _key_objection(store: HostStore, letter: Key) -> str | None:
    lock, orders = store.lock, store.counting(letter.sender, letter.exchange)
    if not (lock and orders and letter.lock == lock.digest):
        return "It answers no call for keys that this host has made."
    if key_hash(letter.key) != orders.letter.key_hash:
        return "It is not the key to the orders that were locked."
    if store.counting(letter.sender, letter.exchange, "key"):
        return _Stale("Your key is already in.")
    return None


def _link_fits(letter: FromSeat, link: str, player: Party) -> bool:
    return Chain(letter.game, letter.sender).leads_to(link, letter.exchange, player.dice_tip)


def _catch_up(store: HostStore, player: Party, letter: FromSeat) -> list[Path]:
    """A repeated or stale file may mean that its sender missed something, so send it again."""
    side, exchange = letter.sender, store.open_exchange
    if not exchange or store.is_recovering or store.reader(side) != player:
        return []
    quoted, sent = store.side(side)["quoted"], []
    latest = store.counting(side, exchange)
    if latest and (letter.kind, letter.revision) != ("orders", latest.revision):
        sent.append(send_receipt(store, player, latest.letter, latest.document))
    clock = read_clock(store)
    others = [
        send_report(store, side, since=min(letter.exchange, quoted)),
        # Not once the key is in, or the two would answer each other for ever.
        None if store.counting(side, exchange, "key") else send_call(store, side),
        send_bulletin(store, side, player)
        if clock.due or clock.paused or store.notices()
        else None,
    ]
    return [*sent, *filter(None, others)]
