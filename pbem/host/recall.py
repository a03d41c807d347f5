"""A host that may be behind its players: holding the game, and asking the seats what they have.

A hold begins in a backup, on `pbem recover`, or when a letter encloses an entry that this host
signed and does not have. `catching_up` ends it.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pbem.errors import Refusal
from pbem.host.clock import reset_clock
from pbem.host.outgoing import send_recall, send_receipt
from pbem.host.store import HostStore
from pbem.record.attendance import Attendance
from pbem.record.delivery import Delivery, Fate
from pbem.record.entries import Exchange, Lock, Notice, Party
from pbem.record.letters import Bulletin, FromSeat, Opened, Recap, Request
from pbem.record.signed import Signed, parse
from pbem.storage.folder import first_row, last_posted

Recovered = FromSeat | Exchange | Notice | Lock | Bulletin


def hold(store: HostStore) -> None:
    if not store.is_held:
        store.db.execute("INSERT INTO holds (exchange) VALUES (?)", [store.open_exchange])
        reset_clock(store, last_posted(store.db))


def release(store: HostStore) -> None:
    """Entries that contradict this history stay, so that they cannot hold the game again."""
    store.db.execute("DELETE FROM holds")
    store.db.execute("DELETE FROM recalls")
    replayed = "digest IN (SELECT digest FROM entries)"
    store.db.execute(f"DELETE FROM recovered WHERE kind != 'exchange' OR {replayed}")


def refuse_while_held(store: HostStore) -> None:
    if store.is_held:
        raise Refusal(
            "This folder was restored from a copy, and the players may be further on than it is.",
            "Let it catch up first: `pbem run` says how.",
        )


def recovered(
    store: HostStore, kind: str, exchange: int | None = None, side: str | None = None
) -> list[Signed]:
    """What the seats have sent back, with the letters that are likeliest to have counted first."""
    query = (
        "SELECT text, signature FROM recovered WHERE kind = ? AND exchange = coalesce(?, exchange)"
        " AND side = coalesce(?, side) ORDER BY exchange, counted DESC, revision DESC, rowid"
    )
    return [Signed(*row) for row in store.db.execute(query, [kind, exchange, side])]


def missing_entries(store: HostStore) -> list[Exchange]:
    """Those that this host is known to have signed, and does not have."""
    unknown = (e for e in recovered(store, "exchange") if store.entry_number(e.digest) is None)
    return [parse(each.text, Exchange) for each in unknown]


def notice_proof(store: HostStore, opened: Opened) -> None:
    """Hold the game if a letter proves that it has gone further. A player's word is not enough."""
    if opened.quoted and _keep_if_ours(store, opened.quoted, Exchange):
        hold(store)


def witnesses(store: HostStore) -> dict[str, Party]:
    """The players who can say where the game stands, as far as is known."""
    attendance = _attendance(store)
    players = {s: a.letter.party for s in store.sides if (a := store.answer(s))}
    players |= attendance.players
    gone = attendance.revoked | attendance.retired.keys()
    return {side: party for side, party in players.items() if side not in gone}


def unheard(store: HostStore) -> list[str]:
    heard = {row[0] for row in store.db.execute("SELECT reader FROM recalls WHERE answered")}
    return [side for side, each in witnesses(store).items() if each.keys.fingerprint not in heard]


def send_recalls(store: HostStore, again: Iterable[str] = ()) -> dict[str, Path]:
    """To each witness that has had none, and to the sides in `again`."""
    asked, sent = {row[0] for row in store.db.execute("SELECT reader FROM recalls")}, {}
    for side, reader in witnesses(store).items():
        if reader.keys.fingerprint not in asked or side in again:
            recall, sent[side] = send_recall(store, side, reader)
            row = [recall.digest, reader.keys.fingerprint]
            store.db.execute("INSERT INTO recalls (digest, reader, answered) VALUES (?, ?, 0)", row)
    return sent


def set_aside(store: HostStore, letter: FromSeat, document: Signed, what: str) -> Delivery:
    """While the game is held, letters wait. Nobody can tell yet which of them counted."""
    author = _author(store, letter, document)
    if author is None:
        text = (
            f"{what}: refused. This folder was restored from a copy, and does not know that "
            "player's key. Submit their answer to the invitation, or submit this after `pbem run`."
        )
        return Delivery(Fate.REFUSED, text, tuple(send_recalls(store).values()))
    if isinstance(letter, Recap):
        _take_recap(store, letter)
        sent = send_receipt(store, author, letter, document), *send_recalls(store).values()
        return Delivery(Fate.ACCEPTED, f"{what}: accepted.", sent)
    is_new = _keep(store, letter, document, counted=False)
    is_lost = isinstance(letter, Request) and letter.sender in unheard(store)
    recalls = send_recalls(store, again=[letter.sender] if is_lost else [])
    text = f"{what}: kept until this folder, which was restored from a copy, has caught up."
    return Delivery(Fate.ACCEPTED if is_new else Fate.REPEATED, text, tuple(recalls.values()))


def _take_recap(store: HostStore, recap: Recap) -> None:
    for document in recap.papers:
        _keep_if_ours(store, document, Exchange | Notice | Lock | Bulletin)
    for document in recap.letters:
        with suppress(Refusal):
            letter: FromSeat = parse(document.text, FromSeat)
            if letter.sender == recap.sender and _author(store, letter, document):
                _keep(store, letter, document, counted=True)
    store.db.execute("UPDATE recalls SET answered = 1 WHERE digest = ?", [recap.recall])


def _keep_if_ours(store: HostStore, document: Signed, kinds: object) -> bool:
    """Say whether it is a paper that this host signed, and has now seen for the first time."""
    if store.entry_number(document.digest) is not None:
        return False
    try:
        paper: Recovered = parse(document.text, kinds)
    except Refusal:
        return False
    is_ours = paper.game == store.terms.game and document.is_by(store.terms.host.keys, paper)
    return is_ours and _keep(store, paper, document, counted=False)


def _keep(store: HostStore, paper: Recovered, document: Signed, *, counted: bool) -> bool:
    is_new = not first_row(store.db, "SELECT 1 FROM recovered WHERE digest = ?", document.digest)
    if is_new or counted:
        row = {
            "digest": document.digest,
            "kind": paper.kind,
            "exchange": paper.exchange,
            "side": getattr(paper, "sender", ""),
            "revision": getattr(paper, "revision", 0),
            "counted": counted,
            "text": document.text,
            "signature": document.signature,
        }
        store.table("recovered").insert(row, replace=True)
    return is_new


def _attendance(store: HostStore) -> Attendance:
    attendance = Attendance()
    ahead = [each for each in missing_entries(store) if each.exchange >= store.open_exchange]
    for entry in (*store.records(), *ahead):
        attendance.follow(entry)
    latest = ahead[-1].number if ahead else store.open_exchange
    for document in (*([] if ahead else store.notices()), *recovered(store, "notice", latest)):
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
