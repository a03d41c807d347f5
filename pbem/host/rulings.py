"""A game master's powers. Each is signed, put on the record and told to every side."""

import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import msgspec

from pbem.engine.amendment import BadAmendment, Change, differences
from pbem.engine.referee import ImpossibleState
from pbem.engine.view import Outcome, Power, Ruling
from pbem.errors import Refusal
from pbem.host.clock import reset_clock
from pbem.host.founding import invite, mail_address, one_of
from pbem.host.outgoing import send_call, send_report
from pbem.host.recording import give_notice
from pbem.host.steps import Deed, Step, rule
from pbem.host.store import HostStore
from pbem.record.adjudication import Docket, last_played
from pbem.record.archive import OpenedExchange
from pbem.record.entries import RULED, Notice, reason_fault
from pbem.record.signed import parse
from pbem.storage.folder import last_posted
from pbem.storage.postbag import clear_trouble, keep_address


def look(store: HostStore, reason: str) -> tuple[Step, OpenedExchange, OpenedExchange | None]:
    """The game as it stands, and as it stood before the last exchange that was played."""
    step = _notify(store, _ruling(store, Power.LOOK, reason))
    played = last_played(store.opened, store.open_exchange)
    before = store.opened(played - 1) if played else None
    return step, store.opened(store.open_exchange - 1), before


def amend(
    store: HostStore, power: Power, reason: str, changes: Iterable[Change], edited: Any = None
) -> Step:
    """Change the state as it stands, or for a re-run as it stood before the last exchange."""
    ruling, exchange = _ruling(store, power, reason), store.open_exchange
    if edited is not None:
        base = last_played(store.opened, exchange) - 1 if power is Power.RERUN else exchange - 1
        stored = msgspec.json.decode(store.opened(max(base, 0)).secrets.state)
        changes = [*differences(stored, edited), *changes]
    changes = tuple(changes)
    if power is Power.AMENDMENT and not changes:
        raise Refusal(
            "The amendment changes nothing.", "Give --set, --remove or an edited --state."
        )
    try:
        return rule(store, Docket(exchange, ruling=ruling, changes=changes))
    except (BadAmendment, ImpossibleState) as fault:
        notices: list[Notice] = [parse(each.text, Notice) for each in store.notices()]
        if any(notice.ruling.power is Power.LOOK for notice in notices):
            raise Refusal(f"Nothing was changed. {fault}", "Correct the amendment.") from None
        raise Refusal(
            "Nothing was changed: the amendment does not fit the state, or makes it impossible.",
            "Saying why could give away a secret, so first take a look with `pbem look`.",
        ) from None


def end(store: HostStore, reason: str, winners: Iterable[str]) -> Step:
    named = tuple(sorted({one_of(store.sides, side) for side in winners}))
    ruling = _ruling(store, Power.ENDING, reason)
    return rule(store, Docket(store.open_exchange, ruling=ruling, outcome=Outcome(named, RULED)))


def hand_over(store: HostStore, side: str, reason: str) -> Step:
    side, retired = one_of(store.sides, side), store.attendance.retired
    ruling = _ruling(store, Power.HANDOVER, reason, side)
    if side in retired:
        raise Refusal(f"The computer already plays {side}.", "Seat a player with `pbem replace`.")
    if len(retired) + 1 == len(store.sides):
        raise Refusal(f"{side} is the last side with a player.", "End the game with `pbem end`.")
    if side in store.attendance.vacant:
        store.update_side(
            side, token=secrets.token_hex(16), seating=store.side(side)["seating"] + 1
        )
    was_vacant, posted = side in store.attendance.vacant, last_posted(store.db)
    step = _notify(store, ruling)
    if was_vacant:
        reset_clock(store, posted)
    return step


def replace_player(store: HostStore, side: str, reason: str, address: str | None) -> Step:
    """Stop the side's keys working at once, and invite its next player."""
    side = one_of(store.sides, side)
    ruling = _ruling(store, Power.VACANCY, reason, side)
    _refuse_own_side(store, side)
    reset_clock(store, last_posted(store.db))
    step = _notify(store, ruling)
    if address:
        keep_address(store.db, side, store.side(side)["address"])
        store.update_side(side, address=mail_address(address))
    store.update_side(side, seating=store.side(side)["seating"] + 1, quoted=0)
    clear_trouble(store.db, side)
    return Step(step.deed, step.exchange, [], None, {**step.files, side: invite(store, side)})


def reinvite(store: HostStore, side: str) -> Path:
    """A new invitation for a side whose player is not yet in the game."""
    side = one_of(store.sides, side)
    _refuse_own_side(store, side)
    if store.outcome or (store.open_exchange and side not in store.attendance.vacant):
        raise Refusal(f"{side} is already in the game.", "Give it new keys with `pbem replace`.")
    if store.answer(side):
        store.update_side(side, seating=store.side(side)["seating"] + 1)
    return invite(store, side)


def change_address(store: HostStore, side: str, address: str) -> list[Path]:
    """Write to a new address from now on, starting with whatever the old one may have lost."""
    side = one_of(store.sides, side)
    store.update_side(side, address=mail_address(address))
    clear_trouble(store.db, side)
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
    if not store.open_exchange:
        raise Refusal("The game has not begun.", "To change a player now, use `pbem invite`.")
    if store.outcome:
        raise Refusal("The game is over.", "Its archive shows everything: use `pbem export`.")
    if fault := reason_fault(reason) if reason.strip() else "A ruling needs a reason.":
        raise Refusal(fault, "Every side will read it, so keep secrets out of it.")
    return Ruling(power, reason.strip(), side)


def _notify(store: HostStore, ruling: Ruling) -> Step:
    return Step(Deed.RULED, store.open_exchange, [], None, give_notice(store, ruling))
