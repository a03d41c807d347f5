"""What the players have offered and agreed, as the record tells it.

The host, the seats and the audit all judge a proposal here, and so alike. Whatever depends on the
time or on the post is the host's to add.
"""

from collections import Counter
from collections.abc import Iterable

import msgspec
from msgspec import UNSET

from pbem.engine.prose import counted, listed
from pbem.engine.view import Motion, Power, Ruling
from pbem.record.attendance import Attendance, notices_in
from pbem.record.entries import Exchange, Notice, Terms
from pbem.record.letters import Proposal, Stance
from pbem.record.signed import parse

FORMAT_1 = (
    "This game was begun with pbem 0.1.0, whose record has no place for agreements. "
    "Its host can still pause it, end it or replace a player."
)
AGAINST_A_SIDE = {
    Motion.CLAIM: Power.FORFEIT,
    Motion.COMPUTER: Power.HANDOVER,
    Motion.NEWCOMER: Power.VACANCY,
}
"""With the ruling that each leads to."""
MOST_IN_AN_EXCHANGE = 12
AFTER_THE_LOCK = "It came after the orders were locked. Decide again once you have the report."

_PLAYED_WHEN_IT_LAPSES = 2
"""The exchange in which it was written, and the next. Orders already in may close the first."""
_NO_LONGER_STANDS = "That offer no longer stands."
_POWERS = {
    Stance.OFFER: Power.OFFER,
    Stance.ACCEPT: Power.ACCEPTANCE,
    Stance.DECLINE: Power.REFUSAL,
    Stance.WITHDRAW: Power.WITHDRAWAL,
}


class OpenOffer(msgspec.Struct, frozen=True):
    letter: Proposal
    """The one that made it."""
    agreed: frozenset[str]


class Agreements:
    """It keeps the attendance too, since who is playing decides who must agree."""

    def __init__(self, terms: Terms) -> None:
        self.terms, self.attendance = terms, Attendance()
        self.offers: dict[Motion, OpenOffer] = {}
        self.carried: Ruling | None = None
        """The notice that must come next, because the last one completed an agreement."""
        self.holidays_taken = Counter[str]()
        self.agreed_deadline = 0
        """No deadline falls before this, in seconds since 1970."""
        self._played: list[int] = []
        self._locked: set[int] = set()
        self._revisions: dict[tuple[str, Motion], int] = {}
        self._sent_in_this_exchange = Counter[str]()

    @classmethod
    def of(
        cls, terms: Terms, entries: Iterable[Exchange], open_notices: Iterable[Notice]
    ) -> "Agreements":
        agreements = cls(terms)
        for entry in entries:
            for notice in notices_in(entry):
                agreements.note(notice)
            agreements.close(entry)
        for notice in open_notices:
            agreements.note(notice)
        return agreements

    def note(self, notice: Notice) -> None:
        ruling, self.carried = notice.ruling, None
        self.attendance.note(ruling, notice.exchange)
        if letter := proposal_in(notice):
            self._take(letter)
        elif ruling.power in (*AGAINST_A_SIDE.values(), Power.RESIGNATION):
            # They were made to other players than these.
            self.offers.clear()

    def close(self, entry: Exchange) -> None:
        """Take in an entry whose notices have been noted."""
        self.attendance.close(entry)
        self._played += [entry.exchange] if entry.ruling is None else []
        self._locked |= {entry.exchange} if entry.lock else set()
        self._sent_in_this_exchange.clear()
        self._revisions = {
            key: n for key, n in self._revisions.items() if key[0] not in entry.roster
        }
        self.offers = {
            motion: offer
            for motion, offer in self.offers.items()
            if not (entry.roster or entry.outcome or self._has_lapsed(offer))
        }

    def _take(self, letter: Proposal) -> None:
        side, motion = letter.sender, letter.motion
        self._revisions[side, motion] = letter.revision
        self._sent_in_this_exchange[side] += 1
        offer = self.offers.get(motion)
        if motion is Motion.HOLIDAY:
            self.holidays_taken[side] += letter.days or 0
        elif letter.stance in (Stance.OFFER, Stance.ACCEPT):
            joined = self.joined_by(letter)
            offer = OpenOffer(letter, frozenset()) if joined is None else joined
            self.offers[motion] = offer = OpenOffer(offer.letter, offer.agreed | {side})
            if not self.awaited(offer):
                self._carry(self.offers.pop(motion).letter)
        elif offer and (letter.stance is Stance.DECLINE or side in offer.agreed):
            del self.offers[motion]

    def _carry(self, letter: Proposal) -> None:
        power = AGAINST_A_SIDE.get(letter.motion, Power.AGREEMENT)
        self.carried = Ruling(power, side=letter.against, motion=letter.motion)
        if letter.motion is Motion.DEADLINE:
            self.agreed_deadline = max(self.agreed_deadline, letter.until or 0)

    def joined_by(self, letter: Proposal) -> OpenOffer | None:
        """The open offer of the very same thing. Any other is replaced, as by a counter-offer."""
        offer = self.offers.get(letter.motion)
        return offer if offer and offer.letter.substance == letter.substance else None

    def voters(self, letter: Proposal) -> set[str]:
        """Who must agree. Where two sides are absent, neither has a say about the other."""
        playing = self.attendance.playing
        return playing - {*self.absentees()} if letter.motion in AGAINST_A_SIDE else playing

    def awaited(self, offer: OpenOffer) -> list[str]:
        return sorted(self.voters(offer.letter) - offer.agreed)

    def absentees(self) -> list[str]:
        """The sides that have missed as many exchanges running as the terms name."""
        limit, attendance = self.terms.claim_after, self.attendance
        missing = (side for side, n in attendance.misses_running.items() if limit and n >= limit)
        return sorted(side for side in missing if side not in attendance.retired)

    def holiday_left(self, side: str) -> int:
        return (self.terms.holiday_days or 0) - self.holidays_taken[side]

    def must_beat_the_lock(self, letter: Proposal) -> bool:
        """Whether it could end a side's game, and so spare someone the orders that are locked."""
        if letter.stance in (Stance.DECLINE, Stance.WITHDRAW):
            return False
        is_acceptance = self.joined_by(letter) is not None
        return letter.motion in AGAINST_A_SIDE or (letter.motion is Motion.DRAW and is_acceptance)

    def ruling_for(self, letter: Proposal) -> Ruling:
        """How a letter that has no objection goes on the record."""
        if letter.motion is Motion.HOLIDAY:
            return Ruling(Power.HOLIDAY, side=letter.sender, motion=letter.motion)
        is_crossing = letter.stance is Stance.OFFER and self.joined_by(letter)
        power = Power.ACCEPTANCE if is_crossing else _POWERS[letter.stance]
        return Ruling(
            power, side=letter.sender, motion=letter.motion, against=letter.against or UNSET
        )

    def objection(self, letter: Proposal) -> str | None:
        """Why the record cannot take this letter now."""
        side, attendance = letter.sender, self.attendance
        if self.terms.format == 1:
            return FORMAT_1
        if attendance.early_end(self.terms):
            return "The game has already been decided."
        if side not in attendance.playing:
            return "You no longer play this side."
        if letter.revision <= self._revisions.get((side, letter.motion), -1):
            return "A later word of yours on the same matter came first, and counts."
        if self._sent_in_this_exchange[side] >= MOST_IN_AN_EXCHANGE:
            return f"A side may send {MOST_IN_AN_EXCHANGE} in one exchange. Wait for the next."
        if self._is_too_old(letter):
            return "The game has gone on since it was written. Send it again if you still mean it."
        if letter.exchange in self._locked and self.must_beat_the_lock(letter):
            return AFTER_THE_LOCK
        if letter.motion is Motion.HOLIDAY:
            return self._holiday_objection(letter)
        return self._stance_objection(letter)

    def _holiday_objection(self, letter: Proposal) -> str | None:
        if not self.terms.holiday_days:
            return "The terms of this game give no holidays. You can propose a pause."
        if (letter.days or 0) > (left := self.holiday_left(letter.sender)):
            return f"You have {counted(left, 'day')} of holiday left. You can propose a pause."
        return None

    def _stance_objection(self, letter: Proposal) -> str | None:
        offer = self.joined_by(letter)
        if letter.stance is Stance.WITHDRAW:
            # Even with nothing to withdraw, so that an offer which it overtook is refused.
            return None
        if letter.stance is not Stance.OFFER and offer is None:
            return _NO_LONGER_STANDS
        if letter.stance is not Stance.DECLINE and offer and letter.sender in offer.agreed:
            return f"You have agreed to that already. It waits for {listed(self.awaited(offer))}."
        if letter.motion in AGAINST_A_SIDE:
            return self._absence_objection(letter)
        if letter.motion is Motion.DEADLINE and not self.terms.schedule:
            return "This game has no deadlines."
        attendance = self.attendance
        speechless = attendance.players.keys() - attendance.playing - attendance.conceded.keys()
        if letter.motion is Motion.DRAW and speechless:
            return (
                f"Every remaining side must accept, and {listed(sorted(speechless))} has no player."
            )
        return None

    def _absence_objection(self, letter: Proposal) -> str | None:
        if not (limit := self.terms.claim_after):
            return "The terms of this game name no number of misses for that. Ask the host."
        if letter.against not in self.absentees():
            return f"That side has not missed the last {counted(limit, 'exchange')}, or is out."
        if letter.sender not in self.voters(letter):
            return "You have missed as many exchanges yourself."
        if letter.motion is Motion.NEWCOMER and letter.against in self.attendance.revoked:
            return "That side is already waiting for a newcomer."
        if letter.motion is Motion.NEWCOMER and letter.against == self.terms.host_plays:
            return "The terms say that the host plays that side."
        return None

    def _is_too_old(self, letter: Proposal) -> bool:
        return sum(each >= letter.exchange for each in self._played) >= _PLAYED_WHEN_IT_LAPSES

    def _has_lapsed(self, offer: OpenOffer) -> bool:
        letter = offer.letter
        is_back = letter.against is not None and letter.against not in self.absentees()
        # Once all whom it waited for are absent too, no letter could complete it.
        return is_back or not self.awaited(offer) or self._is_too_old(letter)


def proposal_in(notice: Notice) -> Proposal | None:
    if notice.proof and notice.ruling.motion:
        letter: Proposal = parse(notice.proof.text, Proposal)
        return letter
    return None
