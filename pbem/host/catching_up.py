"""A restored host plays again what it missed, and must reach the very entries that it signed."""

import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path

from pbem.engine.prose import listed
from pbem.engine.view import Power
from pbem.errors import Refusal
from pbem.host import recovery
from pbem.host.clock import Pause, read_clock, reset_clock, save_clock
from pbem.host.intake import take_in_recovered
from pbem.host.invitations import invite
from pbem.host.outgoing import send_call, send_report
from pbem.host.recovery_records import RecoveryRecord
from pbem.host.rulings import replace_player
from pbem.host.steps import Deed, Step, play_exchange, rule, seat_players
from pbem.host.store import HostStore
from pbem.record.adjudication import ExchangeInputs
from pbem.record.entries import Exchange, Lock, Notice
from pbem.record.letters import Bulletin, FromSeat
from pbem.record.signed import Signed, parse

_OR_ABANDON = (
    "As a last resort `pbem recover --abandon` goes on from this folder's own history, and you "
    "must `pbem replace` each player who holds another."
)


def recover(store: HostStore) -> Step:
    """Stop the game, and ask each side again where it stands."""
    if store.outcome:
        raise Refusal("The game is over, so this folder lacks nothing.", "Use `pbem export`.")
    recovery.begin(store)
    if not recovery.unheard(store):
        store.recovery.forget_requests()
    return _requested(store, recovery.send_requests(store, again=recovery.unheard(store)))


def abandon(store: HostStore) -> Step:
    """Go on from here. A side whose player was unseated in the lost history is unseated again."""
    if not store.is_recovering:
        raise Refusal("This folder is not trying to catch up.", "See `pbem status`.")
    unseated = [
        s for s, party in store.readers().items() if not recovery.still_holds(store, s, party)
    ]
    unheard = recovery.unheard(store)
    recovery.give_up(store)
    _reopen(store)
    for side in (side for side in unseated if store.reader(side) and not store.outcome):
        replace_player(store, side, "Unseated before the host's folder was restored", None)
    return _go_on(store, Deed.ABANDONED, {}, unheard)


def catch_up(store: HostStore, *, force: bool) -> Step:
    """The next step of a recovery. With `force` it waits for no more replies."""
    if not (force and store.recovery.asked()) and (files := recovery.send_requests(store)):
        return _requested(store, files)
    unheard = recovery.unheard(store)
    if unheard and not force:
        raise Refusal(
            f"This folder was restored from a copy, and {listed(unheard)} must still say where "
            "the game stands.",
            "Submit each reply. `pbem recover` asks again, and --force goes on without them.",
        )
    if recovery.is_in_the_dark(store):
        raise Refusal(
            "No player has said where the game stands, so going on could fork it.",
            f"Submit a recovery reply from any one of them. {_OR_ABANDON}",
        )
    # A host's own seat is as old as the copy, whatever its lost letters quoted.
    since = {side: store.side(side)["quoted"] for side in filter(None, [store.terms.host_plays])}
    for entry in recovery.missing_entries(store):
        _play_again(store, entry)
    _reopen(store)
    return _go_on(store, Deed.RECOVERED, since, unheard)


def _requested(store: HostStore, files: dict[str, Path]) -> Step:
    return Step(Deed.RECOVERY_REQUESTED, store.open_exchange, [], None, files)


def _play_again(store: HostStore, document: Signed) -> None:
    entry: Exchange = parse(document.text, Exchange)
    exchange = store.open_exchange
    if entry.exchange < exchange:
        raise Refusal(
            f"The game has forked: a player holds another exchange {entry.exchange} than this "
            "folder.",
            f"Restore a copy from before that exchange. {_OR_ABANDON}",
        )
    kept = _recovery_record(store, document, exchange)
    _put_back(store, entry.notices, entry.lock, kept)
    if entry.roster:
        seat_players(store, [side for side in store.sides if side in entry.roster])
    elif entry.ruling is None:
        play_exchange(store, kept.computer or None)
    else:
        is_imposed = entry.ruling.power.ends_the_game
        outcome = entry.outcome if is_imposed else None
        rule(
            store,
            ExchangeInputs(exchange, ruling=entry.ruling, changes=kept.changes, outcome=outcome),
        )


def _recovery_record(store: HostStore, paper: Signed, exchange: int) -> RecoveryRecord:
    for document in store.recovery.kept("keepsake", exchange):
        kept: RecoveryRecord = parse(document.text, RecoveryRecord)
        if kept.of == paper.digest:
            return kept
    raise Refusal(
        f"The game has gone further, but no reply holds what happened in exchange {exchange}.",
        f"Have a player open every report, and ask again with `pbem recover`. {_OR_ABANDON}",
    )


def _put_back(
    store: HostStore, notices: Iterable[Signed], lock: Signed | None, kept: RecoveryRecord | None
) -> None:
    """Make the open exchange what it was. With a recovery record, its letters alone count."""
    known = store.notices()
    store.forget_notices_and_lock()
    for document in notices:
        notice: Notice = parse(document.text, Notice)
        store.add_notice(notice, document)
        if notice.proof and not store.was_accepted(notice.proof):
            store.accept(parse(notice.proof.text, FromSeat), notice.proof)
        if notice.ruling.power is Power.VACANCY and document not in known:
            side = notice.ruling.side or ""
            seating = store.side(side)["seating"] + 1
            store.update_side(side, seating=seating, token=secrets.token_hex(16), quoted=0)
    if lock:
        store.add_lock(lock)
    if kept:
        store.forget_letters(kept.exchange, "orders", "key")
        for document in (*kept.letters.values(), *kept.keys.values()):
            letter: FromSeat = parse(document.text, FromSeat)
            if letter.kind == "answer":
                store.forget_answers(letter.sender, since=letter.revision)
                store.update_side(letter.sender, seating=letter.revision)
            store.accept(letter, document)


def _reopen(store: HostStore) -> None:
    """Take up the open exchange as the players left it, and end the recovery."""
    exchange, opened_by = store.open_exchange, store.entry(store.open_exchange).digest
    notices: dict[int, Signed] = {}
    for document in (*store.notices(), *store.recovery.kept("notice", exchange)):
        notice: Notice = parse(document.text, Notice)
        if notice.opened_by == opened_by:
            notices[notice.index] = document
    locks = [] if store.lock else store.recovery.kept("lock", exchange)
    lost_lock = next((x for x in locks if parse(x.text, Lock).opened_by == opened_by), None)
    kept = _recovery_record(store, lost_lock, exchange) if lost_lock else None
    _put_back(store, [notices[index] for index in sorted(notices)], lost_lock or store.lock, kept)
    waiting = [
        *store.recovery.kept("orders", exchange),
        *store.recovery.kept("key", exchange),
        *store.recovery.kept("proposal"),
        *store.recovery.kept("resignation"),
    ]
    bulletins = store.recovery.kept("bulletin")
    recovery.end(store)
    if bulletins:
        _follow(store, parse(bulletins[-1].text, Bulletin))
    take_in_recovered(store, waiting)


def _follow(store: HostStore, latest: Bulletin) -> None:
    """The next bulletin must outdate those that the players hold, and a pause stays in force."""
    clock = read_clock(store)
    clock.serial = max(clock.serial, latest.revision)
    clock.paused = Pause.BY_THE_HOST if latest.paused else clock.paused
    clock.time_off_until = max(clock.time_off_until, latest.time_off_until or 0)
    save_clock(store, clock)


def _go_on(store: HostStore, deed: Deed, since: Mapping[str, int], unheard: list[str]) -> Step:
    """Whatever each side must answer next goes out again, and starts a fresh period."""
    posted, files = store.mail.last_posted(), {}
    for side in store.sides:
        if side in store.attendance.vacant and not (store.outcome or store.answer(side)):
            files[side] = invite(store, side)
        elif store.open_exchange:
            report = send_report(store, side, since.get(side, store.side(side)["quoted"]))
            if latest := send_call(store, side) or report:
                files[side] = latest
    asked = tuple((side, file) for side in unheard if (file := recovery.ask_unheard(store, side)))
    reset_clock(store, posted)
    return Step(deed, store.open_exchange, [], store.outcome, files, asked)
