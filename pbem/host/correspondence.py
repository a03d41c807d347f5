"""A host's part in an unattended pass. Times are seconds since 1970."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from pbem.host import deadlines
from pbem.host.clock import deadline_from, read_clock, start_clock
from pbem.host.founding import invitation
from pbem.host.intake import take_in
from pbem.host.outgoing import bulletin
from pbem.host.steps import waiting
from pbem.host.store import HostStore
from pbem.record.cover import Cover
from pbem.record.delivery import Delivery
from pbem.record.letters import Opened
from pbem.storage.folder import Folder, last_posted
from pbem.storage.layout import HOST_FILE
from pbem.storage.postbag import Bundle, Item, hold_back, is_first_sight


class HostCorrespondence:
    def __init__(self, folder: Path) -> None:
        self.folder = Folder(folder, HOST_FILE)
        with self._store() as store:
            self.game, self.created = store.terms.game, store.dates()[0]
            self.own_side, self.name = store.terms.host_plays, store.terms.host.name

    def unaddressed(self) -> list[str]:
        with self._store() as store:
            return [s for s in store.sides if s not in (self.own_side, *store.addresses())]

    def take_in(self, opened: Opened, mark: str, *, automatic: bool = False) -> Delivery | None:
        """Take in a letter unless its mark has been seen. An automatic mail gets no answer."""
        with self._store() as store:
            if not is_first_sight(store.db, mark):
                return None
            posted = last_posted(store.db)
            delivery = take_in(store, opened)
            if automatic:
                hold_back(store.db, opened.letter.sender, after=posted)
            return delivery

    def advance(self, now: int, *, early: bool) -> list[str]:
        """Take every step that is due, each in a transaction of its own, and say what was done."""
        done = []
        while True:
            with self._store() as store:
                was_paused = read_clock(store).paused
                step = deadlines.take_due_step(store, now, early=early)
                if (paused := read_clock(store).paused) != was_paused:
                    done.append(f"Paused {paused}." if paused else "Resumed.")
            if step is None:
                return done
            done.append(str(step))

    def remind(self, now: int) -> list[str]:
        with self._store() as store:
            return [f"Reminded {side}." for side in deadlines.remind(store, now)]

    def cover(self, bundle: Bundle, now: int, own_address: str | None) -> Cover:
        """A bundle as it should go now: an invitation says where to reply, a report when."""
        with self._store() as store:
            side, clock, schedule = bundle.recipient, read_clock(store), store.terms.schedule
            items = [
                replace(item, armour=invitation(store, side, own_address))
                if item.kind == "invitation" and bundle.address is None
                else item
                for item in bundle.items
            ]
            due = clock.due or deadline_from(store, clock, now)
            opens_a_step = any(item.kind in ("report", "call") for item in items)
            if due and opens_a_step and (reader := store.reader(side)):
                name = Path(
                    f"{bundle.id.partition('.')[0]:0>6}-{self.game}-deadline-for-{side}.pbem"
                )
                items.append(
                    Item(name, "deadline", store.open_exchange, bulletin(store, side, reader, due))
                )
            notes = store.terms.policy() if any(i.kind == "invitation" for i in items) else []
            if store.outcome:
                notes = ["The game is over."]
            elif clock.paused:
                notes.append(f"The game is paused {clock.paused}.")
            elif due and schedule and store.reader(side):
                what = "Keys" if store.lock else "Orders"
                notes.append(
                    f"{what} for exchange {store.open_exchange} are due {schedule.spell(due)}."
                )
            address = store.addresses().get(side) if bundle.address is None else bundle.address
            return Cover(self.game, bundle.id, side, address or None, tuple(items), tuple(notes))

    def after_sending(self) -> None:
        with self._store() as store:
            if not store.outcome:
                start_clock(store, waiting(store).missing)

    @contextmanager
    def _store(self) -> Iterator[HostStore]:
        with self.folder.transaction() as db:
            yield HostStore(self.folder, db)
