"""A host's part in an unattended pass. Times are seconds since 1970."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from pbem.errors import Refusal
from pbem.host import deadlines
from pbem.host.clock import deadline_from, read_clock, save_clock
from pbem.host.intake import take_in
from pbem.host.new_game import invitation
from pbem.host.outgoing import bulletin
from pbem.host.store import HostStore
from pbem.record.delivery import Delivery
from pbem.record.letters import Opened
from pbem.record.outgoing_mail import OutgoingMail
from pbem.storage.folder import Folder
from pbem.storage.layout import HOST_FILE
from pbem.storage.mail_store import Bundle, Item


class HostCorrespondence:
    def __init__(self, folder: Path) -> None:
        self.folder = Folder(folder, HOST_FILE)
        with self._store() as store:
            if store.recovery.is_unopened_backup():
                raise Refusal(
                    "This is a backup, and is left alone.",
                    "Keep it out of your folder of games, or bring it to life with `pbem recover`.",
                )
            self.game, self.created = store.terms.game, store.dates()[0]
            self.own_side, self.name = store.terms.host_plays, store.terms.host.name

    def unaddressed(self) -> list[str]:
        with self._store() as store:
            return [s for s in store.sides if s not in (self.own_side, *store.addresses())]

    def take_in(self, opened: Opened, mark: str, *, automatic: bool = False) -> Delivery | None:
        """Take in a letter unless its mark has been seen. An automatic mail gets no answer."""
        with self._store() as store:
            if not store.mail.is_first_sight(mark):
                return None
            posted = store.mail.last_posted()
            delivery = take_in(store, opened)
            if automatic:
                store.mail.hold_back(opened.letter.sender, after=posted)
            return delivery

    def advance(self, now: int, *, early: bool, late: bool) -> list[str]:
        """Take every step that is due, each in a transaction of its own, and say what was done."""
        done = []
        while True:
            with self._store() as store:
                was_paused = read_clock(store).paused
                step = deadlines.take_due_step(store, now, early=early, late=late)
                if (paused := read_clock(store).paused) != was_paused:
                    done.append(f"Paused {paused}." if paused else "Resumed.")
            if step is None:
                return done
            done.append(str(step))

    def remind(self, now: int) -> list[str]:
        with self._store() as store:
            return [f"Reminded {side}." for side in deadlines.remind(store, now)]

    def next_event(self, now: int) -> int:
        with self._store() as store:
            return deadlines.next_event(store, now)

    def outgoing_mail(self, bundle: Bundle, now: int, own_address: str | None) -> OutgoingMail:
        """A bundle as it should go now: an invitation says where to reply, and a report when."""
        with self._store() as store:
            side, clock = bundle.recipient, read_clock(store)
            items = [
                replace(item, armour=invitation(store, side, own_address))
                if item.kind == "invitation" and bundle.address is None
                else item
                for item in bundle.items
            ]
            kinds, reader = {item.kind for item in items}, store.reader(side)
            due = (clock.due or deadline_from(store, clock, now)) if reader else None
            if due and reader and kinds & {"report", "call"}:
                number = bundle.id.partition(".")[0]
                name = Path(f"{number:0>6}-{self.game}-deadline-for-{side}.pbem")
                armour = bulletin(store, side, reader, due)
                items.append(Item(name, "deadline", store.open_exchange, armour, now))
                clock.told = clock.told or due
                save_clock(store, clock)
            notes = store.terms.policy() if "invitation" in kinds else []
            notes += _timetable(store, side, due, now, is_reminder="reminder" in kinds)
            address = store.addresses().get(side) if bundle.address is None else bundle.address
            return OutgoingMail(
                self.game, bundle.id, side, address or None, tuple(items), tuple(notes)
            )

    def start_the_clock(self) -> bool:
        """Say whether the sides must now be told of a later deadline than they were given."""
        with self._store() as store:
            return not store.outcome and deadlines.run_clock(store)

    @contextmanager
    def _store(self) -> Iterator[HostStore]:
        with self.folder.transaction() as db:
            yield HostStore(self.folder, db)


def _timetable(
    store: HostStore, side: str, due: int | None, now: int, *, is_reminder: bool
) -> Iterator[str]:
    schedule, limit = store.terms.schedule, store.terms.forfeit_after
    if store.outcome:
        yield "The game is over."
    elif paused := read_clock(store).paused:
        yield f"The game is paused {paused}."
    elif due and schedule:
        what, are = "Keys" if store.lock else "Orders", "are" if now <= due else "were"
        yield f"{what} for exchange {store.open_exchange} {are} due {schedule.spell(due)}."
        if due < now < due + schedule.grace:
            yield f"They still count until {schedule.spell(due + schedule.grace)}."
        if is_reminder and limit and store.attendance.misses[side] + 1 >= limit:
            yield "If you miss this exchange, you forfeit."
