"""A host that may be behind its players: holding the game, and asking the seats what they have.

A hold begins in a backup, on `pbem recover`, or when a letter encloses an entry that this host
signed and does not have. `catching_up` ends it.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pbem.engine.view import Power
from pbem.errors import Refusal
from pbem.host.clock import reset_clock
from pbem.host.outgoing import send_recall, send_receipt
from pbem.host.recovery_records import Keepsake, unsealed
from pbem.host.store import HostStore
from pbem.record.attendance import Attendance
from pbem.record.delivery import Delivery, Fate
from pbem.record.entries import Exchange, Lock, Notice, Party
from pbem.record.letters import Bulletin, FromSeat, Opened, Recap, Request
from pbem.record.schedule import DAY
from pbem.record.signed import Signed, parse
from pbem.storage.folder import first_row, last_posted
from pbem.storage.mail_store import is_first_sight, note_trouble, was_seen

Recovered = FromSeat | Exchange | Notice | Lock | Bulletin | Keepsake

_ADDRESS_LOST = "Their player changed after this copy was made. Use `pbem address`."


def hold(store: HostStore, *, asleep: bool = False) -> None:
    """A backup is `asleep` until someone runs it, so that no mail pass can bring it to life."""
    if not store.is_held:
        store.db.execute("INSERT INTO holds (exchange) VALUES (?)", [store.open_exchange])
        reset_clock(store, last_posted(store.db))
    store.db.execute("UPDATE holds SET asleep = ?", [asleep])
    if asleep:
        ask_afresh(store)


def ask_afresh(store: HostStore) -> None:
    """In a copy that was made while catching up, what the players said may be long out of date."""
    store.db.execute("DELETE FROM recalls")
    store.db.execute("UPDATE holds SET asked = NULL")


def is_asleep(store: HostStore) -> bool:
    return bool(first_row(store.db, "SELECT 1 FROM holds WHERE asleep"))


def release(store: HostStore) -> None:
    for table in ("holds", "recalls", "recovered"):
        store.db.execute(f"DELETE FROM {table}")
    store.db.execute("DELETE FROM seen WHERE mark LIKE 'addressed %'")


def give_up(store: HostStore) -> None:
    """The entries that are left behind can never hold the game again."""
    for entry in missing_entries(store):
        is_first_sight(store.db, f"abandoned {entry.digest}")


def refuse_while_held(store: HostStore) -> None:
    if store.is_held:
        raise Refusal(
            "This folder was restored from a copy, and the players may be further on than it is.",
            "Let it catch up first: `pbem run` says how.",
        )


def recovered(store: HostStore, kind: str, exchange: int | None = None) -> list[Signed]:
    """What the seats have sent back, oldest first."""
    query = (
        "SELECT text, signature FROM recovered WHERE kind = ? AND exchange = coalesce(?, exchange)"
        " ORDER BY exchange, revision, rowid"
    )
    return [Signed(*row) for row in store.db.execute(query, [kind, exchange])]


def missing_entries(store: HostStore) -> list[Signed]:
    """Those that this host is known to have signed, and does not have."""
    return [each for each in recovered(store, "exchange") if _is_missing(store, each)]


def _is_missing(store: HostStore, document: Signed) -> bool:
    is_abandoned = was_seen(store.db, f"abandoned {document.digest}")
    return store.entry_number(document.digest) is None and not is_abandoned


def notice_proof(store: HostStore, opened: Opened) -> None:
    """Hold the game if a letter proves that it has gone further. A player's word is not enough."""
    if [each for each in opened.proofs if _keep_if_ours(store, each, Exchange)]:
        hold(store)


def witnesses(store: HostStore) -> dict[str, Party]:
    """The players who can say where the game stands, as far as is known."""
    attendance = _attendance(store)
    players = {s: a.letter.party for s in store.sides if (a := store.answer(s))}
    players |= attendance.players
    gone = attendance.revoked | attendance.retired.keys()
    return {side: party for side, party in players.items() if side not in gone}


def still_holds(store: HostStore, side: str, party: Party) -> bool:
    attendance = _attendance(store)
    return attendance.players.get(side) == party and side not in attendance.revoked


def unheard(store: HostStore) -> list[str]:
    heard = _heard(store)
    return [side for side, each in witnesses(store).items() if each.keys.fingerprint not in heard]


def is_in_the_dark(store: HostStore) -> bool:
    """Whether no player has answered. A host's own seat was restored with it, and knows no more."""
    others = witnesses(store)
    own = others.pop(store.terms.host_plays or "", None)
    return bool(others) and _heard(store) <= {own.keys.fingerprint if own else None}


def _heard(store: HostStore) -> set[str]:
    return {row[0] for row in store.db.execute("SELECT reader FROM recalls WHERE answered")}


def has_asked(store: HostStore) -> bool:
    return bool(first_row(store.db, "SELECT 1 FROM recalls"))


def confirm_address(store: HostStore, side: str) -> list[Path]:
    """One that is given after the restore is right, whatever the recaps go on to show."""
    is_first_sight(store.db, f"addressed {side}")
    return list(send_recalls(store, again=[side]).values())


def _doubt_addresses(store: HostStore, notices: Iterable[Signed]) -> None:
    """The copy's may be that of a player who was put out, and must not get the next invitation."""
    for document in (each for each in notices if each not in store.notices()):
        notice: Notice = parse(document.text, Notice)
        side = notice.ruling.side or ""
        is_doubtful = side in store.addresses() and not was_seen(store.db, f"addressed {side}")
        if notice.ruling.power is Power.VACANCY and is_doubtful:
            store.update_side(side, address=None)
            note_trouble(store.db, side, "address", _ADDRESS_LOST)


def send_recalls(store: HostStore, again: Iterable[str] = ()) -> dict[str, Path]:
    """To each witness that has had none, and to the sides in `again`."""
    hold(store)
    asked, sent = {row[0] for row in store.db.execute("SELECT reader FROM recalls")}, {}
    for side, reader in witnesses(store).items():
        if reader.keys.fingerprint not in asked or side in again:
            recall, sent[side] = send_recall(store, side, reader)
            row = [recall.digest, reader.keys.fingerprint]
            store.db.execute("INSERT INTO recalls (digest, reader, answered) VALUES (?, ?, 0)", row)
    return sent


def remind_witnesses(store: HostStore, now: int) -> dict[str, Path]:
    """Ask again, once a day, each side that has not answered."""
    last = store.db.execute("SELECT asked FROM holds").fetchone()[0]
    if last and now < last + DAY:
        return {}
    store.db.execute("UPDATE holds SET asked = ?", [now])
    return send_recalls(store, again=unheard(store) if last else ())


def set_aside(store: HostStore, letter: FromSeat, document: Signed, what: str) -> Delivery:
    """While the game is held, letters wait. Nobody can tell yet which of them counted."""
    author = _author(store, letter, document)
    if author is None:
        text = (
            f"{what}: refused. This folder was restored from a copy, and does not know that "
            "player's key. Submit it again once the folder has caught up."
        )
        return Delivery(Fate.REFUSED, text, tuple(send_recalls(store).values()))
    if isinstance(letter, Recap):
        _take_recap(store, letter)
        sent = send_receipt(store, author, letter, document), *send_recalls(store).values()
        return Delivery(Fate.ACCEPTED, f"{what}: accepted.", sent)
    is_new = _keep(store, letter, document)
    is_lost = isinstance(letter, Request) and letter.sender in unheard(store)
    recalls = send_recalls(store, again=[letter.sender] if is_lost else [])
    text = f"{what}: kept until this folder, which was restored from a copy, has caught up."
    return Delivery(Fate.ACCEPTED if is_new else Fate.REPEATED, text, tuple(recalls.values()))


def _take_recap(store: HostStore, recap: Recap) -> None:
    for document in recap.papers:
        _keep_if_ours(store, document, Exchange | Notice | Lock | Bulletin)
    for kept in filter(None, (unsealed(store, each) for each in recap.keepsakes)):
        _keep_if_ours(store, kept, Keepsake)
    for document in recap.letters:
        with suppress(Refusal):
            letter: FromSeat = parse(document.text, FromSeat)
            if letter.sender == recap.sender and _author(store, letter, document):
                _keep(store, letter, document)
    store.db.execute("UPDATE recalls SET answered = 1 WHERE digest = ?", [recap.recall])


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
    is_new = not first_row(store.db, "SELECT 1 FROM recovered WHERE digest = ?", document.digest)
    if is_new:
        row = {
            "digest": document.digest,
            "kind": paper.kind,
            "exchange": paper.exchange,
            "revision": getattr(paper, "revision", 0),
            "text": document.text,
            "signature": document.signature,
        }
        store.table("recovered").insert(row)
    return is_new


def _attendance(store: HostStore) -> Attendance:
    attendance = Attendance()
    missing: list[Exchange] = [parse(each.text, Exchange) for each in missing_entries(store)]
    ahead = [each for each in missing if each.exchange >= store.open_exchange]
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
