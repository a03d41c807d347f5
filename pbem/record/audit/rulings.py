"""Whether each ruling in an entry is one that the host was entitled to make."""

from collections.abc import Mapping

from pbem.engine.view import Power
from pbem.record.agreements import Agreements
from pbem.record.archive import OpenedExchange
from pbem.record.attendance import Attendance, notices_in
from pbem.record.audit.agreements import check_carried_out, check_consent
from pbem.record.audit.faults import require
from pbem.record.entries import RULED, Exchange, Notice, Terms
from pbem.record.letters import Resignation
from pbem.record.signed import parse


def check_notices(entry: Exchange, agreements: Agreements, opened_by: Mapping[int, str]) -> None:
    """Check each notice in turn, and note it."""
    terms, attendance = agreements.terms, agreements.attendance
    for index, (document, notice) in enumerate(zip(entry.notices, notices_in(entry), strict=True)):
        ruling = notice.ruling
        require(document.is_by(terms.host.keys, notice), "the host did not sign a notice in it")
        place = (notice.game, notice.exchange, notice.opened_by, notice.index)
        in_place = place == (terms.game, entry.exchange, entry.previous, index)
        require(in_place and not ruling.power.closes_the_exchange, "a notice is out of place")
        check_consent(notice, agreements, opened_by)
        if ruling.power not in (Power.LOOK, Power.AGREEMENT):
            require(ruling.side in attendance.players, "a notice names no side")
        if ruling.power is Power.RESIGNATION:
            require(_has_resigned(notice, attendance), f"{ruling.side} did not sign a resignation")
        if ruling.power is Power.FORFEIT and not ruling.motion:
            misses = attendance.misses[ruling.side or ""] + 1
            is_due = terms.forfeit_after and misses >= terms.forfeit_after
            require(is_due, f"{ruling.side} had not missed enough exchanges to forfeit")
        agreements.note(notice)
    check_carried_out(entry, agreements)


def _has_resigned(notice: Notice, attendance: Attendance) -> bool:
    if notice.proof is None:
        return False
    letter: Resignation = parse(notice.proof.text, Resignation)
    is_theirs = notice.proof.is_by(attendance.players[notice.ruling.side or ""].keys, letter)
    return is_theirs and (letter.game, letter.reason) == (notice.game, notice.ruling.reason)


def check_closing(opened: OpenedExchange, terms: Terms, attendance: Attendance) -> None:
    entry = opened.record
    power = entry.ruling.power if entry.ruling else None
    require(
        power is None or (entry.exchange and power.closes_the_exchange), "its ruling is misplaced"
    )
    require(power or not attendance.vacant, "it was played while a side was vacant")
    may_change = power in (Power.AMENDMENT, Power.RERUN)
    require(may_change or not opened.secrets.changes, "the state was amended with no ruling")
    if entry.exchange:
        seated = {entry.ruling.side} if entry.ruling and power is Power.REPLACEMENT else set()
        is_announced = entry.roster.keys() == seated and seated <= attendance.revoked
        require(is_announced, "a player was replaced with no ruling")
    require(power is None or opened.letters.keys() == entry.roster.keys(), "it has stray letters")
    if power in (Power.CONCESSION, Power.DRAW):
        is_so = attendance.early_end(terms) == (power, entry.outcome)
        require(is_so, "nobody conceded the game to its winner")
    if power is Power.ENDING:
        is_sound = entry.outcome and set(entry.outcome.winners) <= attendance.players.keys()
        require(
            is_sound and entry.outcome and entry.outcome.grade == RULED, "its outcome is no ruling"
        )
