"""The files that a host has yet to get to its players."""

from datetime import datetime

from pbem.host.recovery import is_still_unheard
from pbem.host.revocation import REVOCATION
from pbem.host.store import HostStore
from pbem.storage.mail_store import Item


def still_to_send(store: HostStore) -> list[tuple[str, Item]]:
    """Each side's latest unsent file of each kind, unless play shows that it is not needed."""
    latest = {(item.path.parent.name, item.kind): item for item in store.mail.unsent()}
    return [
        (side, item)
        for (side, _), item in latest.items()
        if side != store.terms.host_plays and _is_needed(store, side, item)
    ]


def addressee(side: str, kind: str, *, has_begun: bool) -> str:
    """In words. Around a replacement, one side's files are for two people."""
    if kind == REVOCATION:
        return f"the outgoing player of {side}"
    return f"the new player of {side}" if kind == "invitation" and has_begun else side


def _is_needed(store: HostStore, side: str, item: Item) -> bool:
    exchange, attendance = store.open_exchange, store.attendance
    if item.kind == "invitation":
        return not (store.answer(side) or store.outcome or side in attendance.retired)
    if item.kind == REVOCATION:
        return item.posted >= datetime.fromisoformat(store.dates()[-1]).timestamp()
    if item.kind == "recall":
        return store.is_recovering or is_still_unheard(store, side)
    if side in attendance.revoked:
        return False
    if item.kind == "report":
        return item.exchange == exchange - 1 and store.side(side)["quoted"] < exchange
    if item.kind == "call" and store.counting(side, exchange, "key"):
        return False
    return item.exchange == exchange
