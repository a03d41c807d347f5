"""Taking a player's proposal, and carrying out what it completes. Times are seconds since 1970."""

from pathlib import Path

from pbem.engine.view import Motion, Power, Ruling
from pbem.host.outgoing import OFFER, send_bulletin, tell_everyone
from pbem.host.pauses import begin_holiday, pause_by_agreement, put_off_until
from pbem.host.recording import record_notice
from pbem.host.rulings import vacate, withdraw_invitation
from pbem.host.store import HostStore
from pbem.record.agreements import AFTER_THE_LOCK
from pbem.record.letters import Proposal, Stance
from pbem.record.schedule import DAY, LONGEST
from pbem.record.signed import Signed


def objection(store: HostStore, letter: Proposal, now: int) -> str | None:
    """A refusal is final, or a second copy in the post could bind a player who was told no."""
    mark = f"refused proposal {letter.sender} {letter.salt}"
    if fault := _present_objection(store, letter, now):
        store.mail.is_first_sight(mark)
    elif store.mail.was_seen(mark):
        return "It was refused when it first came. Write a new one if you still mean it."
    return fault


def _present_objection(store: HostStore, letter: Proposal, now: int) -> str | None:
    """To the record's own objections it adds those of the clock and the post."""
    agreements = store.agreements()
    if fault := agreements.objection(letter):
        return fault
    if store.was_sent_at_once(letter):
        return "Another copy of your seat wrote in the same second. Send it again."
    if letter.stance in (Stance.DECLINE, Stance.WITHDRAW):
        return None
    if letter.until is not None and not now < letter.until <= now + LONGEST + DAY:
        return "Its date is not within the coming year. Propose another."
    if store.lock and agreements.must_beat_the_lock(letter):
        return AFTER_THE_LOCK
    if letter.against and store.counting(letter.against, store.open_exchange):
        return f"The player of {letter.against} is back, and has sent orders."
    if letter.against in store.attendance.vacant and store.answer(letter.against or ""):
        return f"A newcomer has answered for {letter.against}."
    return None


def take_proposal(store: HostStore, letter: Proposal, document: Signed, now: int) -> list[Path]:
    """Put it on the record, and tell every side."""
    record_notice(store, store.agreements().ruling_for(letter), document)
    agreements = store.agreements()
    carried = agreements.carried
    if carried and carried.power is Power.VACANCY:
        return _invite_a_newcomer(store, carried)
    if carried:
        _carry_out(store, carried, letter, now)
    elif letter.motion is Motion.HOLIDAY:
        begin_holiday(store, now, letter.sender, (letter.days or 0) * DAY)
    elif letter.stance is Stance.OFFER:
        asked = agreements.awaited(agreements.offers[letter.motion])
        return [
            send_bulletin(store, side, reader, OFFER if side in asked else "bulletin")
            for side, reader in store.readers().items()
        ]
    return list(tell_everyone(store).values())


def _carry_out(store: HostStore, carried: Ruling, letter: Proposal, now: int) -> None:
    if carried.side in store.attendance.vacant:
        withdraw_invitation(store, carried.side or "")
    record_notice(store, carried)
    if letter.motion is Motion.PAUSE:
        pause_by_agreement(store, now, letter.until or 0)
    elif letter.motion is Motion.DEADLINE:
        put_off_until(store, letter.until or 0)


def _invite_a_newcomer(store: HostStore, vacancy: Ruling) -> list[Path]:
    """The side's address is the absent player's, so the host must say where the invitation goes."""
    step = vacate(store, vacancy, address=None)
    return [*(file for _, file in step.extra_files), *step.files.values()]
