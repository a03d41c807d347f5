"""An archive's audit, with a seat as witness if one is at hand."""

from pathlib import Path

from pbem.errors import Refusal
from pbem.record.archive import read_archive
from pbem.record.audit import Verdict, audit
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
