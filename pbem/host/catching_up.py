"""A restored host plays again what it missed, and must reach the very entries that it signed."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice, product
from pathlib import Path
from typing import Any

from pbem.engine.prose import listed
from pbem.engine.view import Power
from pbem.errors import Refusal
from pbem.host import recall
from pbem.host.clock import read_clock, reset_clock, save_clock
from pbem.host.founding import invite
from pbem.host.intake import take_in
from pbem.host.outgoing import send_call, send_report
from pbem.host.recording import Fork
from pbem.host.steps import Deed, Step, play_exchange, rule, seat_players
from pbem.host.store import HostStore
from pbem.record.adjudication import Docket
from pbem.record.entries import Exchange, Lock, Notice
from pbem.record.letters import Bulletin, FromSeat, Opened
from pbem.record.schedule import MissedTurn
from pbem.record.signed import Signed, parse
from pbem.storage.folder import last_posted

_MOST_TRIES = 64
_FIND_THEM = (
    "Submit that side's recap, or the files that it first sent. If they are in, install the "
    "release of pbem that played it."
)


def recover(store: HostStore) -> Step:
    """Hold the game, and ask each side that has not yet said where it stands."""
    if store.outcome:
        raise Refusal("The game is over, so this folder lacks nothing.", "Use `pbem export`.")
    recall.hold(store)
    return _recalled(store, recall.send_recalls(store, again=recall.unheard(store)))


def catch_up(store: HostStore, *, force: bool) -> Step:
    """The next step of a game that is held. With `force` it waits for no recap."""
    if not force and (files := recall.send_recalls(store)):
        return _recalled(store, files)
    if not force and (unheard := recall.unheard(store)):
        raise Refusal(
            f"This folder was restored from a copy, and {listed(unheard)} must still say where "
            "the game stands.",
            "Submit each recap. `pbem recover` asks again, and --force goes on without them.",
        )
    start, missing = store.open_exchange, recall.missing_entries(store)
    if not force and (forked := [each.exchange for each in missing if each.exchange < start]):
        raise Refusal(
            f"The game has forked: a player holds another exchange {forked[0]} than this folder.",
            "Restore a copy from before that exchange and start with `pbem recover`. Or keep this "
            "history with --force, and `pbem replace` each player who has the other.",
        )
    try:
        while entry := _next_entry(store, missing):
            _play_again(store, entry)
        files = _reopen(store)
    except Refusal:
        if store.open_exchange == start:
            raise
        # What was gained is kept, and the next run says what stands in the way.
        return Step(Deed.RETRACED, store.open_exchange - 1, [], None, {})
    return Step(Deed.RECOVERED, store.open_exchange, [], store.outcome, files)


def take_up_papers(store: HostStore) -> None:
    """Before a lost ruling is given again, put back what led up to it."""
    if store.is_held and (entry := _next_entry(store, recall.missing_entries(store))):
        _put_back(store, entry.notices, entry.lock)


def _recalled(store: HostStore, files: dict[str, Path]) -> Step:
    return Step(Deed.RECALLED, store.open_exchange, [], None, files)


def _next_entry(store: HostStore, missing: list[Exchange]) -> Exchange | None:
    exchange = store.open_exchange
    ahead = [each for each in missing if each.exchange >= exchange]
    latest = store.entry(exchange).digest
    if entry := next((each for each in ahead if each.previous == latest), None):
        return entry
    if ahead and not any(each.exchange < exchange for each in missing):
        raise Refusal(
            f"The game has gone past exchange {exchange}, whose entry no seat has sent back.",
            "Submit a recap from a side that has its report.",
        )
    return None


def _play_again(store: HostStore, entry: Exchange) -> None:
    for letters in islice(_likely_letters(store, entry), _MOST_TRIES):
        try:
            with store.attempt():
                _put_back(store, entry.notices, entry.lock)
                _count_only(store, entry, letters)
                _close(store, entry)
            return
        except Fork:
            continue
    if entry.ruling and entry.ruling.power in (Power.AMENDMENT, Power.RERUN):
        command = "amend" if entry.ruling.power is Power.AMENDMENT else "rerun"
        raise Refusal(
            f"You closed exchange {entry.exchange} with changes that no player was shown.",
            f'Give `pbem {command}` the same changes, and the reason "{entry.ruling.reason}".',
        )
    lacking = [side for side in store.sides if not _candidates(store, entry, side)]
    lacking = [side for side in lacking if side not in (*entry.absent, *store.attendance.retired)]
    whose = f" It has nothing from {listed(lacking)}." if lacking else ""
    cause = f"The files at hand do not give exchange {entry.exchange} as it was played.{whose}"
    raise Refusal(cause, _FIND_THEM)


def _likely_letters(store: HostStore, entry: Exchange) -> Iterator[dict[str, Signed]]:
    """Each set of letters that might have counted, the likeliest first."""
    sides = list(entry.roster) if entry.roster or entry.ruling else store.sides
    choices: list[list[Signed | None]] = [[*_candidates(store, entry, s), None] for s in sides]
    for chosen in product(*choices):
        letters = {side: each for side, each in zip(sides, chosen, strict=True) if each}
        if letters.keys() >= entry.roster.keys():
            yield letters


def _candidates(store: HostStore, entry: Exchange, side: str) -> list[Signed]:
    kind, exchange = ("answer", 0) if entry.roster else ("orders", entry.exchange)
    held = store.counting(side, exchange, kind)
    found = [*recall.recovered(store, kind, exchange, side), *([held.document] if held else [])]
    if entry.roster:
        return [each for each in found if _letter(each).party == entry.roster[side]]
    if entry.lock:
        lock: Lock = parse(entry.lock.text, Lock)
        return [each for each in found if each.digest == lock.letters.get(side)]
    return [] if side in entry.absent else list(dict.fromkeys(found))


def _count_only(store: HostStore, entry: Exchange, letters: Mapping[str, Signed]) -> None:
    exchange = entry.exchange
    held_keys = {side: each.document for side, each in store.all_counting("key").items()}
    store.forget_letters(exchange, "orders", "key")
    for side, document in letters.items():
        if entry.roster:
            store.forget_answers(side, since=_letter(document).revision)
            store.update_side(side, seating=_letter(document).revision)
        store.accept(_letter(document), document)
        key = next(iter(recall.recovered(store, "key", exchange, side)), held_keys.get(side))
        # A game that waits goes on without a side only if its key opened nonsense.
        is_wanted = side not in entry.withheld or store.terms.missed_turn is MissedTurn.WAIT
        if key and is_wanted and not entry.roster:
            store.accept(_letter(key), key)


def _close(store: HostStore, entry: Exchange) -> None:
    if entry.roster:
        seat_players(store, [side for side in store.sides if side in entry.roster])
    elif entry.ruling is None:
        play_exchange(store)
    else:
        is_imposed = entry.ruling.power in (Power.ENDING, Power.CONCESSION)
        docket = Docket(entry.exchange, ruling=entry.ruling)
        rule(store, replace(docket, outcome=entry.outcome) if is_imposed else docket)


def _put_back(store: HostStore, notices: Iterable[Signed], lock: Signed | None) -> None:
    known = store.notices()
    store.forget_notices_and_lock()
    for document in notices:
        notice: Notice = parse(document.text, Notice)
        store.add_notice(notice, document)
        if notice.proof and not store.was_accepted(notice.proof):
            store.accept(_letter(notice.proof), notice.proof)
        if notice.ruling.power is Power.VACANCY and document not in known:
            side = notice.ruling.side or ""
            seating = store.side(side)["seating"] + 1
            store.update_side(side, seating=seating, token=secrets.token_hex(16), quoted=0)
    if lock:
        store.add_lock(lock)


def _reopen(store: HostStore) -> dict[str, Path]:
    """Take up the open exchange as the players left it, and end the hold."""
    exchange, opened_by = store.open_exchange, store.entry(store.open_exchange).digest
    notices: dict[int, Signed] = {}
    for document in (*store.notices(), *recall.recovered(store, "notice", exchange)):
        notice: Notice = parse(document.text, Notice)
        if notice.opened_by == opened_by:
            notices[notice.index] = document
    lock = store.lock or next(iter(recall.recovered(store, "lock", exchange)), None)
    waiting = [
        *reversed(recall.recovered(store, "orders", exchange)),
        *recall.recovered(store, "key", exchange),
        *recall.recovered(store, "resignation"),
    ]
    bulletins: list[Bulletin] = [
        parse(e.text, Bulletin) for e in recall.recovered(store, "bulletin")
    ]
    with store.attempt():
        _put_back(store, [notices[index] for index in sorted(notices)], lock)
        if lock:
            _put_back_locked_orders(store, parse(lock.text, Lock), waiting)
    recall.release(store)
    clock = read_clock(store)
    clock.serial = max([clock.serial, *(each.revision for each in bulletins)])
    save_clock(store, clock)
    for document in waiting:
        letter = _letter(document)
        player = store.reader(letter.sender)
        if player and document.is_by(player.keys, letter) and not store.was_accepted(document):
            take_in(store, Opened(letter, document, {}))
    return _call_everyone(store)


def _put_back_locked_orders(store: HostStore, lock: Lock, at_hand: list[Signed]) -> None:
    held = {each.digest: each for each in at_hand}
    held |= {each.document.digest: each.document for each in store.all_counting("orders").values()}
    if lacking := [side for side, digest in lock.letters.items() if digest not in held]:
        cause = f"The orders that were locked for {listed(lacking)} are not at hand."
        raise Refusal(cause, "Submit that side's recap, or the file that it first sent.")
    store.forget_letters(lock.exchange, "orders")
    for digest in lock.letters.values():
        store.accept(_letter(held[digest]), held[digest])


def _call_everyone(store: HostStore) -> dict[str, Path]:
    """Whatever each side must answer next goes out again, and starts a fresh period."""
    posted, files = last_posted(store.db), {}
    for side in store.sides:
        if side in store.attendance.vacant and not (store.outcome or store.answer(side)):
            files[side] = invite(store, side)
        elif store.open_exchange:
            report = send_report(store, side, store.side(side)["quoted"])
            if latest := send_call(store, side) or report:
                files[side] = latest
    reset_clock(store, posted)
    return files


def _letter(document: Signed) -> Any:
    return parse(document.text, FromSeat)
