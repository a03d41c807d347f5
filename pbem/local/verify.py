"""An archive's audit, with a seat as witness if one is at hand."""

from pathlib import Path

from pbem.record.archive import read_archive
from pbem.record.audit import Verdict, audit
from pbem.seat.seat import Seat


def verify(archive: str | Path, *, seat: str | Path | None = None) -> Verdict:
    """Check every signature, roll and outcome, and with a seat all that the seat was sent."""
    evidence = None if seat is None else Seat(seat).evidence()
    return audit(read_archive(Path(archive)), evidence)
