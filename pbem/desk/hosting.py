"""The desk of a host who plays, whose seat lies inside the host's folder."""

from pathlib import Path

from pbem.envelope.armour import Block
from pbem.record.delivery import Delivery
from pbem.seat.store import SeatStore
from pbem.storage.folder import Folder
from pbem.storage.layout import HOST_FILE
from pbem.storage.mail_store import Item


def host_folder(store: SeatStore) -> Path | None:
    above = store.folder.path.resolve().parent
    return above if store.terms.host_plays == store.side and (above / HOST_FILE).is_file() else None


def files_for_the_others(store: SeatStore) -> list[tuple[str, Item]]:
    """With the side that each is for, less those that the host says have gone by hand."""
    if (path := host_folder(store)) is None:
        return []
    from pbem.host.store import HostStore  # Slow to import, and most seats have no host by them.
    from pbem.host.unsent import still_to_send

    folder = Folder(path, HOST_FILE)
    with folder.reading() as db:
        found = still_to_send(HostStore(folder, db))
    return [(side, item) for side, item in found if not store.mail.was_seen(_mark(item.path.name))]


def note_sent_by_hand(store: SeatStore, name: str) -> None:
    """Only the seat notes it: to the host, a file that was sent starts the deadline's clock."""
    store.mail.is_first_sight(_mark(name))


def submit(host: Path, block: Block) -> Delivery:
    from pbem.host.intake import open_block, take_in
    from pbem.host.store import HostStore

    folder = Folder(host, HOST_FILE)
    with folder.transaction() as db:
        store = HostStore(folder, db)
        return take_in(store, open_block(store, block))


def _mark(name: str) -> str:
    return f"sent by hand {name}"
