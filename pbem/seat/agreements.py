"""A player's part in draws, pauses, holidays and claims. Times are seconds since 1970."""

import time
from pathlib import Path
from typing import Any

import msgspec

from pbem.engine.prose import counted, listed, one_of
from pbem.engine.view import Motion
from pbem.errors import Refusal
from pbem.record.agreements import FORMAT_1, Agreements, proposal_in
from pbem.record.entries import Notice
from pbem.record.letters import Proposal, Stance
from pbem.record.schedule import read_moment, spell_moment
from pbem.report.announcements import describe_motion, describe_ruling
from pbem.seat.files import latest_bulletin
from pbem.seat.store import SeatStore
from pbem.seat.unanswered import unanswered_proposals

_CONSENTING = {Stance.OFFER: "offered", Stance.ACCEPT: "accepted"}


class StandingOffer(msgspec.Struct, frozen=True):
    motion: Motion
    text: str
    is_ours: bool
    """Whether this side has agreed, and so can only withdraw."""


class Negotiations(msgspec.Struct, frozen=True):
    """What is on the table, and what else this player could do."""

    offers: tuple[StandingOffer, ...] = ()
    holiday_left: int | None = None
    """In days, if the terms give any."""
    absent: tuple[str, ...] = ()
    """The sides that can be claimed against."""
    has_deadlines: bool = False
    closed: str | None = None
    """Why this seat can propose nothing, if it cannot."""


def negotiations(store: SeatStore) -> Negotiations:
    if closed := _why_closed(store):
        return Negotiations(closed=closed)
    agreements, names = store.agreements(), store.side_names
    pending = _in_the_post(store, agreements)
    offers = [
        StandingOffer(motion, f"You have {verb} {_describe(store, letter)}.", is_ours=True)
        for motion, letter in pending.items()
        if (verb := _CONSENTING.get(letter.stance)) and motion is not Motion.HOLIDAY
    ]
    for motion, offer in agreements.offers.items():
        is_ours, letter = store.side in offer.agreed, offer.letter
        is_past = letter.until is not None and letter.until < time.time()
        if not (motion in pending or is_past) and store.side in agreements.voters(letter):
            who = (
                "You have offered"
                if letter.sender == store.side
                else f"{names[letter.sender]} offers"
            )
            awaited = listed(names[side] for side in agreements.awaited(offer))
            text = f"{who} {_describe(store, letter)}." + f" It waits for {awaited}." * is_ours
            offers.append(StandingOffer(motion, text, is_ours))
    absent = agreements.absentees()
    return Negotiations(
        tuple(offers),
        agreements.holiday_left(store.side) if store.terms.holiday_days else None,
        () if store.side in absent else tuple(absent),
        store.terms.schedule is not None,
    )


def _in_the_post(store: SeatStore, agreements: Agreements) -> dict[Motion, Proposal]:
    """This side's letters that have no receipt, and could still count."""
    sent = unanswered_proposals(store)
    return {each.motion: each for each in sent if not agreements.objection(each)}


def _why_closed(store: SeatStore) -> str | None:
    if store.terms.format == 1:
        return FORMAT_1
    if not store.open_exchange:
        return "The game has not begun."
    if store.record(store.open_exchange).outcome:
        return "The game is over."
    return "The draw is agreed." if store.attendance().is_drawn else store.why_retired()


def _describe(store: SeatStore, letter: Proposal) -> str:
    return describe_motion(letter.motion, letter.against, store.side_names, _detail(store, letter))


def _detail(store: SeatStore, letter: Proposal) -> str:
    if letter.until:
        return spell_moment(letter.until, store.terms.zone, int(time.time()))
    return counted(letter.days, "day") if letter.days else ""


def describe_notice(store: SeatStore, notice: Notice) -> str:
    """With the date or the days, which a view leaves out."""
    letter = proposal_in(notice)
    return describe_ruling(
        notice.ruling, store.side_names, _detail(store, letter) if letter else ""
    )


def draw(store: SeatStore) -> Path:
    offer = _agreements(store).offers.get(Motion.DRAW)
    return _send(store, Motion.DRAW, Stance.ACCEPT if offer else Stance.OFFER)


def propose_time(store: SeatStore, motion: Motion, when: str) -> Path:
    """A length of time runs from now for a pause, and from the deadline for a later one."""
    bulletin, start = latest_bulletin(store), int(time.time())
    if motion is Motion.DEADLINE and bulletin and bulletin.due:
        start = max(start, bulletin.due)
    try:
        until = read_moment(when, start, store.terms.zone)
    except Refusal:
        read_moment(when, int(time.time()), store.terms.zone)
        due = spell_moment(start, store.terms.zone)
        raise Refusal(f"The deadline is already {due}.", "Propose a later one.") from None
    return _send(store, motion, Stance.OFFER, until=until + -until % 60)


def take_holiday(store: SeatStore, days: int) -> Path:
    if days < 1:
        raise Refusal(f"A holiday cannot last {days} days.", "Give one or more.")
    if any(each.motion is Motion.HOLIDAY for each in unanswered_proposals(store)):
        cause = "Your last holiday has no receipt yet."
        raise Refusal(cause, "Send that, and open the host's reply before you take more.")
    return _send(store, Motion.HOLIDAY, Stance.OFFER, days=days)


def claim(store: SeatStore, side: str | None, instead: str | None) -> Path:
    agreements = _agreements(store)
    others = [each for each in store.side_names if each != store.side]
    absent = [each for each in agreements.absentees() if each != store.side]
    if side is None and len(absent) > 1:
        raise Refusal(f"{listed(absent)} are absent.", "Name one of them.")
    against = one_of(others, side) if side else [*absent, *others][0]
    takers = (Motion.COMPUTER, Motion.NEWCOMER)
    motion = Motion(one_of(takers, instead, "stand-in")) if instead else Motion.CLAIM
    return _send(store, motion, Stance.OFFER, against=against)


def answer(store: SeatStore, stance: Stance, typed: str | None) -> Path:
    """Accept, decline or withdraw from an offer, which need be named only if several stand."""
    agreements = _agreements(store)
    fitting = [
        each.motion
        for each in negotiations(store).offers
        if each.is_ours == (stance is Stance.WITHDRAW)
    ]
    named = typed and Motion(one_of(Motion, typed, "offer"))
    if not (chosen := [each for each in fitting if each == (named or each)]):
        raise Refusal(f"There is no such offer for you to {stance}.", "See `pbem status`.")
    if len(chosen) > 1:
        raise Refusal("Several offers stand.", f"Name one: {listed(chosen, 'or')}.")
    letter = _in_the_post(store, agreements).get(chosen[0]) or agreements.offers[chosen[0]].letter
    return _send(store, letter.motion, stance, until=letter.until, against=letter.against)


def _agreements(store: SeatStore) -> Agreements:
    if closed := _why_closed(store):
        raise Refusal(closed)
    return store.agreements()


def _send(store: SeatStore, motion: Motion, stance: Stance, **details: Any) -> Path:
    """As with orders, the clock lets two copies of a seat agree on which letter is the later."""
    agreements = _agreements(store)
    last = max((each.revision for each in store.papers("sent", "proposal")), default=0)
    revision = max(int(time.time()), last + 1)
    letter = Proposal(**store.heading(), revision=revision, motion=motion, stance=stance, **details)
    if objection := agreements.objection(letter):
        raise Refusal(objection)
    return store.send(letter)
