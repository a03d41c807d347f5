"""The desk of a host who plays, whose seat lies inside the host's folder."""

from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from pbem.engine.prose import listed
from pbem.envelope.armour import Block
from pbem.record.delivery import Delivery
from pbem.seat.next_step import Action, NextStep
from pbem.seat.store import SeatStore
from pbem.storage.folder import Folder
from pbem.storage.layout import HOST_FILE
from pbem.storage.mail_store import Item

if TYPE_CHECKING:
    from pbem.host.store import HostStore


class HostsTurn(msgspec.Struct, frozen=True):
    """What only the host's folder can tell its own seat, in place of that seat's next step."""

    text: str
    can_play_on: bool


def host_folder(store: SeatStore) -> Path | None:
    above = store.folder.path.resolve().parent
    return above if store.terms.host_plays == store.side and (above / HOST_FILE).is_file() else None


def hosts_turn(store: SeatStore, step: NextStep) -> HostsTurn | None:
    if (path := host_folder(store)) is None:
        return None
    from pbem.host.store import HostStore

    folder = Folder(path, HOST_FILE)
    with folder.reading() as db:
        host = HostStore(folder, db)
        if any(item.path.parent.name == store.side for item in host.mail.unsent()):
            return HostsTurn("The game has news for your own side.", True)
        is_idle = step.action in (Action.WAIT, Action.FETCH, Action.NONE)
        return _what_holds_it_up(host, store) if is_idle and not host.outcome else None


def _what_holds_it_up(host: "HostStore", store: SeatStore) -> HostsTurn:
    from pbem.host.clock import Pause, read_clock
    from pbem.host.waiting import waiting

    wait = waiting(host)
    if awaited := [store.side_names[side] for side in wait.missing or wait.drafts]:
        return HostsTurn(f"Wait for {listed(awaited)}.", False)
    if read_clock(host).paused is Pause.BY_THE_HOST:
        return HostsTurn("Everyone is in, but you have paused the game: see `pbem resume`.", False)
    return HostsTurn("Everyone is in.", True)


def files_for_the_others(store: SeatStore) -> list[tuple[str, Item]]:
    """With whom each is for, in words, less those that the host says have gone by hand."""
    if (path := host_folder(store)) is None:
        return []
    from pbem.host.store import HostStore  # Slow to import, and most seats have no host by them.
    from pbem.host.unsent import addressee, still_to_send

    folder = Folder(path, HOST_FILE)
    with folder.reading() as db:
        host = HostStore(folder, db)
        found, has_begun = still_to_send(host), bool(host.open_exchange)
    return [
        (addressee(store.side_names[side], item.kind, has_begun=has_begun), item)
        for side, item in found
        if not store.mail.was_seen(_mark(item.path.name))
    ]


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
