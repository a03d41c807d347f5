"""The files that a host has yet to get to its players."""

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


def _is_needed(store: HostStore, side: str, item: Item) -> bool:
    exchange = store.open_exchange
    if item.kind == "invitation":
        return not (store.answer(side) or store.outcome)
    if item.kind == "report":
        return item.exchange == exchange - 1 and store.side(side)["quoted"] < exchange
    if item.kind == "call" and store.counting(side, exchange, "key"):
        return False
    if item.kind == "recall":
        return store.is_recovering
    return item.exchange == exchange
