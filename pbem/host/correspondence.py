"""A host's part in an unattended pass. Times are seconds since 1970."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from pbem.engine.prose import listed
from pbem.errors import Refusal
from pbem.host import abandonment, clock_jumps, deadlines, links, reminders
from pbem.host.clock import Pause, deadline_from, read_clock, save_clock
from pbem.host.computer_orders import think_ahead
from pbem.host.disputes import BATTLE_WAITS, HOW_TO_SETTLE, describe_disputes, open_battles
from pbem.host.intake import take_in
from pbem.host.invitations import invitation, welcome
from pbem.host.outgoing import bulletin
from pbem.host.revocation import REVOCATION
from pbem.host.store import HostStore
from pbem.host.waiting import WAY_OUT, Awaited, on_last_miss, waiting
from pbem.record.delivery import Delivery
from pbem.record.letters import Opened
from pbem.record.notes import Alert, Note
from pbem.record.outgoing_mail import OutgoingMail
from pbem.record.schedule import DAY, spell_moment
from pbem.storage.folder import Folder
from pbem.storage.layout import HOST_FILE
from pbem.storage.mail_store import Item
from pbem.storage.queue_store import Bundle

_UNREADABLE = "A mail from you held a pbem file that could not be read. Send it again, attached."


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
            self.has_links = bool(store.links.sides())

    def unaddressed(self) -> list[str]:
        with self._store() as store:
            computers = (s for s in store.sides if _is_the_computers(store, s))
            known = (self.own_side, *store.addresses(), *computers, *store.links.sides())
            return [side for side in store.sides if side not in known]

    def take_in(
        self, opened: Opened, mark: str, *, automatic: bool = False, now: int | None = None
    ) -> Delivery | None:
        """Take in a letter unless its mark has been seen. An automatic mail gets no answer."""
        with self._store() as store:
            if not store.mail.is_first_sight(mark):
                return None
            posted = store.mail.last_posted()
            delivery = take_in(store, opened, now)
            if automatic or _was_told_today(store, opened.letter.sender, posted):
                store.queue.hold_back(opened.letter.sender, after=posted)
            return delivery

    def answer_damage(self, sender: str, mark: str, now: int) -> list[Note]:
        """Anyone can forge a sender, so only a side that is awaited is told, and once a day."""
        with self._store() as store:
            senders = [s for s, each in store.addresses().items() if each.lower() == sender.lower()]
            told = [
                side
                for side in (waiting(store).missing if senders and not store.is_recovering else ())
                if side in senders
                and store.mail.is_first_sight(f"unreadable {mark}")
                and store.mail.is_first_sight(f"unreadable {side} {now // DAY}")
                and reminders.send_again(store, side, "unreadable")
            ]
        return [self._note(f"Asked {side} to send their file again.") for side in told]

    def advance(self, now: int, *, early: bool, late: bool) -> list[Note]:
        """Take every step that is due, each in a transaction of its own, and say what was done."""
        done = []
        while True:
            with self._store() as store:
                done += [self._note(t, Alert.AT_ONCE) for t in abandonment.newly_left_behind(store)]
                was_paused = read_clock(store).paused
                step = deadlines.take_due_step(store, now, early=early, late=late)
                if (paused := read_clock(store).paused) != was_paused:
                    done.append(self._paused(store, now) if paused else self._note("Resumed."))
                disputes = list(describe_disputes(store)) if step else []
            if step is None:
                return done
            done.append(self._note(str(step)))
            if disputes:
                said = " ".join((*map(str.strip, disputes), HOW_TO_SETTLE))
                done.append(self._note(said, Alert.AT_ONCE))

    def think(self) -> bool:
        """Let the hard player make its orders, if it has any to make."""
        return think_ahead(self._store)

    def _paused(self, store: HostStore, now: int) -> Note:
        clock = read_clock(store)
        said = f"Paused {clock.paused}."
        missing = f"{listed(waiting(store).missing)}, in exchange {store.open_exchange}"
        if clock.paused is Pause.FOR_MAIL and clock.paused_until:
            until = spell_moment(clock.paused_until, store.terms.zone, now)
            remedy = f"Give another address with `pbem address`. The game goes on by {until}."
            return self._note(f"{said} It waits for {missing}. {remedy}", Alert.AT_ONCE)
        return self._note(f"{said} It waits for {missing}. {WAY_OUT}", Alert.AT_ONCE)

    def delay_deadline(self, now: int) -> Note | None:
        """Call while some mail cannot be read. A note means that no deadline may fall yet."""
        with self._store() as store:
            if until := deadlines.delay_deadline(store, now):
                text = "The deadline has passed, but waits for mail that cannot be read, until"
                until_text = spell_moment(until, store.terms.zone, now)
                return self._note(f"{text} {until_text} at most.", Alert.AT_ONCE)
        return None

    def undo_clock_jump(self, now: int, last_pass: int | None) -> list[Note]:
        with self._store() as store:
            store.queue.undo_clock_jump(now, DAY)
            if not clock_jumps.undo_clock_jump(store, now, last_pass):
                return []
            due = read_clock(store).due
            when = f" It is now {spell_moment(due, store.terms.zone, now)}." if due else ""
        text = "This machine's clock has jumped, so the deadline was set again."
        return [self._note(text + when, Alert.AT_ONCE)]

    def remind(self, now: int) -> list[Note]:
        notes = []
        with self._store() as store:
            for each in reminders.remind(store, now):
                notes.append(self._note(f"Reminded {each.side}."))
                if each.is_unresponsive:
                    notes.append(self._note(_unresponsive(store, each.side), Alert.AT_ONCE))
        return notes

    def next_event(self, now: int) -> int:
        with self._store() as store:
            return deadlines.next_event(store, now)

    def outgoing_mail(self, bundle: Bundle, now: int, own_address: str | None) -> OutgoingMail:
        """A bundle as it should go now: an invitation says where to reply, and a report when."""
        with self._store() as store:
            side, kinds = bundle.recipient, {item.kind for item in bundle.items}
            is_current = bundle.address is None and REVOCATION not in kinds
            items = [
                replace(item, armour=invitation(store, side, own_address))
                if item.kind == "invitation" and is_current
                else item
                for item in bundle.items
            ]
            due = _deadline_for(store, side, now) if is_current else None
            if due and kinds & {"report", "call"}:
                items.append(self._deadline_file(store, bundle, due, now))
            notes = [*welcome(store, side)] if "invitation" in kinds else []
            notes += [_UNREADABLE] * ("unreadable" in kinds)
            notes.append(" ".join(_timetable(store, side, due, now) if is_current else ()))
            return OutgoingMail(
                game=self.game,
                bundle=bundle.id,
                recipient=side,
                address=(store.addresses().get(side) if is_current else bundle.address) or None,
                items=tuple(items),
                notes=tuple(notes),
                is_obsolete=not is_current or store.outcome is not None,
            )

    def _deadline_file(self, store: HostStore, bundle: Bundle, due: int, now: int) -> Item:
        side, clock = bundle.recipient, read_clock(store)
        clock.told = clock.told or due
        save_clock(store, clock)
        name = f"{bundle.id.partition('.')[0]:0>6}-{self.game}-deadline-for-{side}.pbem"
        armour = bulletin(store, side, store.readers()[side], due)
        return Item(Path(name), "deadline", store.open_exchange, armour, now)

    def send_by_link(self, now: int) -> None:
        with self._store() as store:
            links.count_as_sent(store, now)

    def start_the_clock(self) -> bool:
        """Say whether the sides must now be told of a later deadline than they were given."""
        with self._store() as store:
            return not store.outcome and deadlines.run_clock(store)

    def _note(self, text: str, alert: Alert | None = None) -> Note:
        return Note(str(self.folder.path), text, alert=alert)

    @contextmanager
    def _store(self) -> Iterator[HostStore]:
        with self.folder.transaction() as db:
            yield HostStore(self.folder, db)


def _was_told_today(store: HostStore, side: str, posted_before: int) -> bool:
    """A revoked key is answered once a day, so that its seat and the host make no mail loop."""
    notice = store.mail.latest(REVOCATION)
    if notice is None or notice.number <= posted_before:
        return False
    return not store.mail.is_first_sight(f"told {side} {notice.exchange} {time.time() // DAY}")


def _is_the_computers(store: HostStore, side: str) -> bool:
    answer = store.answer(side)
    return answer is not None and store.is_computer(answer.letter.party)


def _deadline_for(store: HostStore, side: str, now: int) -> int | None:
    clock = read_clock(store)
    return (clock.due or deadline_from(store, clock, now)) if store.reader(side) else None


def _unresponsive(store: HostStore, side: str) -> str:
    if waiting(store).what is Awaited.ANSWERS:
        remedy = "Check the address, or use `pbem address` or `pbem handover`."
        return (
            f"{side} has not answered the invitation, which has been sent again and again. {remedy}"
        )
    silence = f"{side} has not answered several reminders for exchange {store.open_exchange}."
    return f"{silence} The game waits. See `pbem replace`, `pbem handover` and `pbem end`."


def _timetable(store: HostStore, side: str, due: int | None, now: int) -> Iterator[str]:
    schedule, clock = store.terms.schedule, read_clock(store)
    if open_battles(store):
        yield f"{BATTLE_WAITS}."
    if store.outcome:
        yield "The game is over."
    elif clock.paused:
        end = clock.paused_until and spell_moment(clock.paused_until, store.terms.zone, now)
        yield f"The game is paused {clock.paused}{f', until {end}' if end else ''}."
    elif due and schedule and side not in store.attendance.retired:
        what, are = "Keys" if store.lock else "Orders", "are" if now <= due else "were"
        yield f"{what} for exchange {store.open_exchange} {are} due {schedule.spell(due, now)}."
        if due < now < due + schedule.grace:
            yield f"They still count until {schedule.spell(due + schedule.grace, now)}."
        if side in waiting(store).missing and on_last_miss(store, [side]):
            yield "If you miss this exchange, you forfeit."
    elif side in waiting(store).drafts:
        yield "Your orders are a draft, and the game waits until you seal them as final."
