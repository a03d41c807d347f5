"""A host that may be behind its players: stopping the game, and asking the seats what they have.

Recovery begins in a backup, on `pbem recover`, or when a letter encloses an entry that this host
signed and does not have. `catching_up` ends it.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pbem.engine.view import Power
from pbem.errors import Refusal
from pbem.host import abandonment
from pbem.host.clock import reset_clock
from pbem.host.outgoing import send_receipt, send_recovery_request
from pbem.host.recovery_records import RecoveryRecord, unsealed
from pbem.host.store import HostStore
from pbem.record.attendance import Attendance
from pbem.record.delivery import Delivery, Fate
from pbem.record.entries import Exchange, Lock, Notice, Party
from pbem.record.letters import Bulletin, FromSeat, Opened, RecoveryReply, Request
from pbem.record.schedule import DAY
from pbem.record.signed import Signed, parse

Recovered = FromSeat | Exchange | Notice | Lock | Bulletin | RecoveryRecord

_ADDRESS_LOST = "Their player changed after this copy was made. Use `pbem address`."


def begin(store: HostStore, *, is_unopened_backup: bool = False) -> None:
    """A backup stays unopened until someone runs a command on it, so no mail pass can start it."""
    if not store.is_recovering:
        store.recovery.begin(store.open_exchange)
        reset_clock(store, store.mail.last_posted())
    store.recovery.set_unopened_backup(is_unopened_backup)
    if is_unopened_backup:
        # If the copy was made during a recovery, the players' replies may be long out of date.
        store.recovery.forget_requests()


def end(store: HostStore) -> None:
    store.recovery.end()
    store.mail.forget_marks("addressed ")
    store.mail.forget_marks("unheard ")
    for side in store.sides:
        abandonment.forget_left_behind(store, side)


def give_up(store: HostStore) -> None:
    """The entries that are left behind can never start a recovery again."""
    abandonment.note_abandonment(store)
    for entry in missing_entries(store):
        store.mail.is_first_sight(f"abandoned {entry.digest}")


def refuse_while_recovering(store: HostStore) -> None:
    if store.is_recovering:
        raise Refusal(
            "This folder was restored from a copy, and the players may be further on than it is.",
            "Let it catch up first: `pbem run` says how.",
        )


def missing_entries(store: HostStore) -> list[Signed]:
    """Those that this host is known to have signed, and does not have."""
    return [each for each in store.recovery.kept("exchange") if _is_missing(store, each)]


def _is_missing(store: HostStore, document: Signed) -> bool:
    is_abandoned = store.mail.was_seen(f"abandoned {document.digest}")
    return store.entry_number(document.digest) is None and not is_abandoned


def notice_proof(store: HostStore, opened: Opened) -> None:
    """Begin to recover if a letter encloses a later entry. A player's bare word is not enough."""
    proofs = (each for each in opened.proofs if not _was_given_up(store, each, opened))
    if [each for each in proofs if _keep_if_ours(store, each, Exchange)]:
        begin(store)


def _was_given_up(store: HostStore, proof: Signed, opened: Opened) -> bool:
    letter = opened.letter
    if store.is_recovering or not (isinstance(letter, FromSeat) and _is_missing(store, proof)):
        return False
    with suppress(Refusal):
        author = _author(store, letter, opened.document)
        return abandonment.was_given_up(store, parse(proof.text, Exchange), letter.sender, author)
    return False


def ask_unheard(store: HostStore, side: str) -> Path | None:
    """Going on without this side's reply, the host may lack orders that it gave a receipt for."""
    if store.outcome or not (reader := store.reader(side)):
        return None
    store.mail.is_first_sight(f"unheard {side} {store.open_exchange}")
    return send_recovery_request(store, side, reader)[1]


def is_still_unheard(store: HostStore, side: str) -> bool:
    return store.mail.was_seen(f"unheard {side} {store.open_exchange}")


def note_heard(store: HostStore, side: str) -> None:
    store.mail.forget_marks(f"unheard {side} ")


def witnesses(store: HostStore) -> dict[str, Party]:
    """The players who can say where the game stands, as far as is known."""
    attendance = _attendance(store)
    players = {s: a.letter.party for s in store.sides if (a := store.answer(s))}
    players |= attendance.players
    gone = attendance.revoked | attendance.retired.keys()
    return {
        side: party
        for side, party in players.items()
        if side not in gone and not store.is_computer(party)
    }


def still_holds(store: HostStore, side: str, party: Party) -> bool:
    attendance = _attendance(store)
    return attendance.players.get(side) == party and side not in attendance.revoked


def unheard(store: HostStore) -> list[str]:
    heard = store.recovery.answered()
    return [side for side, each in witnesses(store).items() if each.keys.fingerprint not in heard]


def is_in_the_dark(store: HostStore) -> bool:
    """Whether no player has answered. A host's own seat was restored with it, and knows no more."""
    others = witnesses(store)
    own = others.pop(store.terms.host_plays or "", None)
    return bool(others) and store.recovery.answered() <= {own.keys.fingerprint if own else None}


def confirm_address(store: HostStore, side: str) -> list[Path]:
    """One that is given after the restore is right, whatever the replies go on to show."""
    store.mail.is_first_sight(f"addressed {side}")
    return list(send_requests(store, again=[side]).values())


def _doubt_addresses(store: HostStore, notices: Iterable[Signed]) -> None:
    """The copy's may be that of a player who was put out, and must not get the next invitation."""
    for document in (each for each in notices if each not in store.notices()):
        notice: Notice = parse(document.text, Notice)
        side = notice.ruling.side or ""
        is_doubtful = side in store.addresses() and not store.mail.was_seen(f"addressed {side}")
        if notice.ruling.power is Power.VACANCY and is_doubtful:
            store.update_side(side, address=None)
            store.mail.note_trouble(side, "address", _ADDRESS_LOST)


def send_requests(store: HostStore, again: Iterable[str] = ()) -> dict[str, Path]:
    """To each witness that has had none, and to the sides in `again`."""
    begin(store)
    asked, sent = store.recovery.asked(), {}
    for side, reader in witnesses(store).items():
        if reader.keys.fingerprint not in asked or side in again:
            request, sent[side] = send_recovery_request(store, side, reader)
            store.recovery.add_request(request, reader.keys.fingerprint)
    return sent


def remind_witnesses(store: HostStore, now: int) -> dict[str, Path]:
    """Ask again, once a day, each side that has not answered."""
    last = store.recovery.last_asked()
    if last and now < last + DAY:
        return {}
    store.recovery.set_last_asked(now)
    return send_requests(store, again=unheard(store) if last else ())


def set_aside(store: HostStore, letter: FromSeat, document: Signed, what: str) -> Delivery:
    """During a recovery, letters wait. Nobody can tell yet which of them counted."""
    author = _author(store, letter, document)
    if author is None:
        text = (
            f"{what}: refused. This folder was restored from a copy, and does not know that "
            "player's key. Submit it again once the folder has caught up."
        )
        return Delivery(Fate.REFUSED, text, tuple(send_requests(store).values()))
    if isinstance(letter, RecoveryReply):
        _take_reply(store, letter)
        sent = send_receipt(store, author, letter, document), *send_requests(store).values()
        return Delivery(Fate.ACCEPTED, f"{what}: accepted.", sent)
    is_new = _keep(store, letter, document)
    is_lost = isinstance(letter, Request) and letter.sender in unheard(store)
    requests = send_requests(store, again=[letter.sender] if is_lost else [])
    text = f"{what}: kept until this folder, which was restored from a copy, has caught up."
    return Delivery(Fate.ACCEPTED if is_new else Fate.REPEATED, text, tuple(requests.values()))


def _take_reply(store: HostStore, reply: RecoveryReply) -> None:
    for document in reply.papers:
        _keep_if_ours(store, document, Exchange | Notice | Lock | Bulletin)
    for kept in filter(None, (unsealed(store, each) for each in reply.recovery_records)):
        _keep_if_ours(store, kept, RecoveryRecord)
    for document in reply.letters:
        with suppress(Refusal):
            letter: FromSeat = parse(document.text, FromSeat)
            if letter.sender == reply.sender and _author(store, letter, document):
                _keep(store, letter, document)
    store.recovery.mark_answered(reply.request)


def _keep_if_ours(store: HostStore, document: Signed, kinds: object) -> bool:
    """Say whether it is a paper that this host signed, and has now seen for the first time."""
    if not _is_missing(store, document):
        return False
    try:
        paper: Recovered = parse(document.text, kinds)
    except Refusal:
        return False
    is_ours = paper.game == store.terms.game and document.is_by(store.terms.host.keys, paper)
    if not (is_ours and _keep(store, paper, document)):
        return False
    if isinstance(paper, Exchange | Notice):
        _doubt_addresses(store, paper.notices if isinstance(paper, Exchange) else [document])
    return True


def _keep(store: HostStore, paper: Recovered, document: Signed) -> bool:
    return store.recovery.keep(document, paper.kind, paper.exchange, getattr(paper, "revision", 0))


def _attendance(store: HostStore) -> Attendance:
    attendance = Attendance()
    missing: list[Exchange] = [parse(each.text, Exchange) for each in missing_entries(store)]
    ahead = [each for each in missing if each.exchange >= store.open_exchange]
    for entry in (*store.records(), *ahead):
        attendance.follow(entry)
    latest = ahead[-1].number if ahead else store.open_exchange
    for document in (*([] if ahead else store.notices()), *store.recovery.kept("notice", latest)):
        notice: Notice = parse(document.text, Notice)
        attendance.note(notice.ruling, notice.exchange)
    return attendance


def _author(store: HostStore, letter: FromSeat, document: Signed) -> Party | None:
    """Whichever of the side's players, past or present, signed it."""
    side, attendance = letter.sender, _attendance(store)
    if letter.game != store.terms.game or side not in store.sides:
        return None
    parties = [party for s, party in (*attendance.players.items(), *attendance.former) if s == side]
    parties += [answer.letter.party] if (answer := store.answer(side)) else []
    return next((party for party in parties if document.is_by(party.keys, letter)), None)
