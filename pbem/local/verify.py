"""An archive's audit, with a seat as witness if one is at hand."""

import textwrap
from collections.abc import Iterator
from pathlib import Path

from pbem.engine.prose import counted, listed
from pbem.errors import Refusal
from pbem.record.archive import read_archive
from pbem.record.audit import Verdict, audit
from pbem.report.announcements import describe_ruling
from pbem.seat.seat import Seat


def verify(archive: str | Path, *, seat: str | Path | None = None, strict: bool = False) -> Verdict:
    """Check every signature, roll and outcome, and with a seat all that the seat was sent.

    With `strict`, whatever could not be checked is a refusal too.
    """
    evidence = None if seat is None else Seat(seat).evidence()
    verdict = audit(read_archive(Path(archive)), evidence)
    if strict and (omissions := verdict.omissions()):
        raise Refusal(f"{archive} could be checked only in part.", " ".join(omissions))
    return verdict


def describe_verdict(verdict: Verdict) -> Iterator[str]:
    ending = verdict.outcome or "unfinished"
    yield f"{verdict.game}: {counted(verdict.exchanges, 'exchange')}, {ending}."
    if verdict.partial:
        yield f"This is the record of {verdict.partial} alone. Its signatures and hashes hold."
    else:
        yield "Every signature, hash and dice link holds."
    yield from verdict.omissions()
    unchecked = sum(part.last - part.first + 1 for part in verdict.unchecked)
    if verdict.replayed:
        yield "Played again from its orders and dice, it gives the same rolls, views and outcome."
    elif not verdict.partial and unchecked <= verdict.exchanges:
        yield "Played again from their orders and dice, the others come out the same."
    if verdict.seat:
        held = "still holds" if verdict.unwitnessed else "was sent"
        yield f"It matches every report and receipt that {verdict.seat} {held}."
    for exchange, ruling in verdict.rulings:
        yield f"Exchange {exchange}: {describe_ruling(ruling, {})}"
        for change in verdict.changes.get(exchange, ()) if ruling.power.closes_the_exchange else ():
            yield f"  {textwrap.shorten(str(change), 200)}"
    for exchange, sides in verdict.missed.items():
        yield f"Exchange {exchange}: {listed(sides)} missed it."
