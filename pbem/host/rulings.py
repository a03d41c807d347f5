"""A game master's powers. Each is signed, put on the record and told to every side."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from pbem.engine.prose import one_of
from pbem.engine.view import Outcome, Power, Ruling
from pbem.errors import Refusal
from pbem.host.clock import reset_clock
from pbem.host.disputes import uphold
from pbem.host.invitations import invite, seat_the_computer
from pbem.host.new_game import mail_address
from pbem.host.outgoing import send_call, send_report
from pbem.host.recording import give_notice
from pbem.host.recovery import confirm_address, refuse_while_recovering
from pbem.host.steps import Deed, Step, rule, void
from pbem.host.store import HostStore
from pbem.host.umpire_view import BEFORE_FILE, STAMP, STATE_FILE
from pbem.host.waiting import Awaited, waiting
from pbem.record.adjudication import ExchangeInputs, last_played
from pbem.record.archive import OpenedExchange
from pbem.record.entries import RULED, Notice, reason_fault
from pbem.record.signed import parse
from pbem.referee.amendment import BadAmendment, Change, differences
from pbem.referee.exchange import ImpossibleState


def look(store: HostStore, reason: str) -> tuple[Step, OpenedExchange, OpenedExchange | None]:
    """The game as it stands, and as it stood before the last exchange that was played."""
    step = _notify(store, _ruling(store, Power.LOOK, reason))
    played = last_played(store.opened, store.open_exchange)
    before = store.opened(played - 1) if played else None
    return step, store.opened(store.open_exchange - 1), before


def amend(store: HostStore, reason: str, changes: Iterable[Change], edited: Any) -> Step:
    ruling = _ruling(store, Power.AMENDMENT, reason)
    changes = (*_edits(store, edited, store.open_exchange - 1, STATE_FILE), *changes)
    if not changes:
        raise Refusal(
            "The amendment changes nothing.", "Give --set, --remove or an edited --state."
        )
    return _close_with(store, ruling, changes, "Correct the amendment.")


def rerun(
    store: HostStore, reason: str, changes: Iterable[Change], edited: Any, *, afresh: bool
) -> Step:
    """Unless `afresh`, the changes made since the last played exchange come first."""
    ruling, exchange = _ruling(store, Power.RERUN, reason), store.open_exchange
    played = last_played(store.opened, exchange)
    earlier: list[Change] = []
    for opened in map(store.opened, () if afresh else range(played + 1, exchange)):
        # A re-run's own list already holds all that came before it.
        is_rerun = opened.record.ruling and opened.record.ruling.power is Power.RERUN
        earlier = [*([] if is_rerun else earlier), *opened.secrets.changes]
    changes = (*earlier, *_edits(store, edited, played - 1, BEFORE_FILE), *changes)
    remedy = "Correct the amendment."
    if earlier:
        remedy = (
            "If the fault is in an amendment made since that turn, leave those out with --afresh."
        )
    return _close_with(store, ruling, changes, remedy)


def settle(store: HostStore, side: str, reason: str, number: int | None) -> Step:
    """It is an amendment, and goes on the record as one."""
    side, ruling = one_of(store.sides, side), _ruling(store, Power.AMENDMENT, reason)
    said, changes = uphold(store, side, number)
    ruling = _ruling(store, Power.AMENDMENT, f"{said} {ruling.reason}")
    return _close_with(store, ruling, changes, "Report this.")


def _edits(store: HostStore, edited: Any, exchange: int, name: str) -> list[Change]:
    if edited is None:
        return []
    if not (isinstance(edited, dict) and edited.get(STAMP) == exchange and "state" in edited):
        raise Refusal(
            f"That is not a copy of look/{name} as the game now stands, so it would undo play.",
            "Take another look, and edit the file that it writes.",
        )
    stored = msgspec.json.decode(store.opened(exchange).secrets.state)
    return list(differences(stored, edited["state"]))


def _close_with(store: HostStore, ruling: Ruling, changes: tuple[Change, ...], remedy: str) -> Step:
    try:
        return rule(store, ExchangeInputs(store.open_exchange, ruling=ruling, changes=changes))
    except (BadAmendment, ImpossibleState) as fault:
        notices: list[Notice] = [parse(each.text, Notice) for each in store.notices()]
        if any(notice.ruling.power is Power.LOOK for notice in notices):
            raise Refusal(f"Nothing was changed. {fault}", remedy) from None
        raise Refusal(
            "Nothing was changed: the amendment does not fit the state, or makes it impossible.",
            "Saying why could give away a secret, so first take a look with `pbem look`.",
        ) from None


def end(store: HostStore, reason: str, winners: Iterable[str]) -> Step:
    named = tuple(sorted({one_of(store.sides, side) for side in winners}))
    ruling = _ruling(store, Power.ENDING, reason)
    return rule(
        store, ExchangeInputs(store.open_exchange, ruling=ruling, outcome=Outcome(named, RULED))
    )


def hand_over(store: HostStore, side: str, reason: str, level: str) -> Step:
    side, retired = one_of(store.sides, side), {*store.attendance.retired, *store.early_handovers()}
    ruling = _at_level(store, _ruling(store, Power.HANDOVER, reason, side), level)
    if side in retired:
        raise Refusal(f"The computer already plays {side}.", "Seat a player with `pbem replace`.")
    if len(retired) + 1 == len(store.sides):
        raise Refusal(f"{side} is the last side with a player.", "End the game with `pbem end`.")
    if not store.open_exchange:
        if not store.answer(side):
            _refuse_own_side(store, side)
            seat_the_computer(store, side)
        store.update_side(side, handover=ruling.reason, level=ruling.level or None)
        return Step(Deed.RULED, 0, [], None, {})
    if side not in store.attendance.vacant:
        return _notify(store, ruling)
    # Whatever the revoked keys signed must not be played.
    withdraw_invitation(store, side)
    _notify(store, ruling)
    return void(store)


def withdraw_invitation(store: HostStore, side: str) -> None:
    store.update_side(side, token=secrets.token_hex(16), seating=store.side(side)["seating"] + 1)


def _at_level(store: HostStore, handover: Ruling, typed: str) -> Ruling:
    from pbem.computer.levels import Level

    if (level := Level.called(typed)) is Level.NORMAL:
        return handover
    if store.terms.format == 1:
        cause = "This game was begun with pbem 0.1.0, whose record has no place for a level."
        raise Refusal(cause, "Hand the side over at the normal level.")
    return msgspec.structs.replace(handover, level=level.value)


def replace_player(store: HostStore, side: str, reason: str, address: str | None) -> Step:
    """Stop the side's keys working at once, and invite its next player."""
    side = one_of(store.sides, side)
    ruling = _ruling(store, Power.VACANCY, reason, side)
    _refuse_own_side(store, side)
    return vacate(store, ruling, mail_address(address) if address else store.side(side)["address"])


def vacate(store: HostStore, ruling: Ruling, address: str | None) -> Step:
    """`address` is where the side's mail goes from now on, if anywhere."""
    side = ruling.side or ""
    reset_clock(store, store.mail.last_posted())
    if store.reader(side):
        # The revoked keys could read whatever has not yet gone.
        store.queue.hold_back(side)
    step = _notify(store, ruling)
    old_address = store.side(side)["address"]
    if address or old_address:
        store.queue.keep_address(side, old_address)
    store.close_bundles()
    store.update_side(side, address=address, seating=store.side(side)["seating"] + 1, quoted=0)
    store.forget_mail_trouble(side)
    outgoing = f"the outgoing player{f' ({old_address})' if old_address else ''}"
    farewell = tuple((outgoing, file) for each, file in step.files.items() if each == side)
    return replace(step, files={**step.files, side: invite(store, side)}, extra_files=farewell)


def reinvite(store: HostStore, side: str) -> Path:
    """A new invitation for a side whose player is not yet in the game."""
    side = one_of(store.sides, side)
    _refuse_own_side(store, side)
    if store.outcome or (store.open_exchange and side not in store.attendance.vacant):
        raise Refusal(f"{side} is already in the game.", "Give it new keys with `pbem replace`.")
    if store.answer(side):
        store.update_side(side, seating=store.side(side)["seating"] + 1, handover=None)
    return invite(store, side)


def change_address(store: HostStore, side: str, address: str) -> list[Path]:
    """Write to a new address from now on, starting with whatever the old one may have lost."""
    side = one_of(store.sides, side)
    store.update_side(side, address=mail_address(address))
    store.forget_mail_trouble(side)
    if waiting(store).what is Awaited.RECOVERY_REPLIES:
        return confirm_address(store, side)
    if store.reader(side):
        again = send_report(store, side, store.side(side)["quoted"]), send_call(store, side)
        return list(filter(None, again))
    is_invited = not store.outcome and side not in store.attendance.retired
    return [invite(store, side)] if is_invited and not store.answer(side) else []


def read_changes(values: Mapping[str, Any], removals: Iterable[str]) -> list[Change]:
    """From paths such as `forces/TF 17/ships/Yorktown/steps`."""

    def steps(path: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, path.split("/"))))

    return [
        *(Change(steps(path), value) for path, value in values.items()),
        *(Change(steps(path), remove=True) for path in removals),
    ]


def _refuse_own_side(store: HostStore, side: str) -> None:
    if side == store.terms.host_plays:
        cause = f"The terms say that the host plays {side}."
        raise Refusal(cause, "If its seat is lost, restore that from a copy.")


def _ruling(store: HostStore, power: Power, reason: str, side: str | None = None) -> Ruling:
    refuse_while_recovering(store)
    if not store.open_exchange and power is not Power.HANDOVER:
        raise Refusal("The game has not begun.", "To change a player now, use `pbem invite`.")
    if store.outcome:
        raise Refusal("The game is over.", "Its archive shows everything: use `pbem export`.")
    if store.attendance.is_drawn:
        raise Refusal("The players have agreed a draw.", "End the game with `pbem run`.")
    if fault := reason_fault(reason) if reason.strip() else "A ruling needs a reason.":
        raise Refusal(fault, "Every side will read it, so keep secrets out of it.")
    return Ruling(power, reason.strip(), side)


def _notify(store: HostStore, ruling: Ruling) -> Step:
    return Step(Deed.RULED, store.open_exchange, [], None, give_notice(store, ruling))
