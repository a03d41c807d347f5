"""A whole game between computer players, with real keys and sealed files."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from pbem.engine.view import Outcome
from pbem.errors import Refusal
from pbem.host.host import Host
from pbem.host.steps import Step
from pbem.local.replay import replay
from pbem.local.verify import verify
from pbem.record.delivery import Delivery, Fate
from pbem.seat.seat import Seat


@dataclass(frozen=True)
class Demo:
    folder: Path
    outcome: Outcome
    reports: dict[str, list[Path]]
    """Each side's HTML reports, from the set-up to the end."""
    archive: Path
    replay: Path


def demo(
    scenario: str | Path = "coral-sea",
    out: str | Path | None = None,
    *,
    two_step: bool = False,
    on_step: Callable[[Step], None] = lambda step: None,
) -> Demo:
    """Leave `host`, a seat for each side, `archive.zip` and `replay.html` in a new folder."""
    folder = _unused_folder() if out is None else Path(out)
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise Refusal(f"{folder} is already in use.", "Name a new or empty folder.")
    host = Host.new(folder / "host", scenario, two_step=two_step)
    seats = {
        file.parent.name: Seat.join(folder / file.parent.name, file, name="Computer")
        for file in host.outbox()
    }
    for seat in seats.values():
        _carry(seat.outbox(), host, seat)
    while True:
        step = host.run()
        on_step(step)
        for side, file in step.files.items():
            keys = [path for path in _written(seats[side].open(file)) if path.suffix == ".pbem"]
            _carry(keys, host, seats[side])
        if step.outcome:
            break
        for seat in seats.values():
            if seat.status().orders_due:
                seat.suggest(unattended=True)
                _carry([seat.seal().file], host, seat)
    archive = host.export(folder / "archive.zip")
    for seat in seats.values():
        verify(archive, seat=seat.folder)
    reports = {
        side: sorted(seat.folder.glob("reports/*/report.html")) for side, seat in seats.items()
    }
    return Demo(folder, step.outcome, reports, archive, *replay(archive, folder / "replay.html"))


def _carry(files: Iterable[Path], host: Host, seat: Seat) -> None:
    for file in files:
        for receipt in _written(host.submit(file)):
            _written(seat.open(receipt))


def _written(deliveries: Iterable[Delivery]) -> list[Path]:
    wrote: list[Path] = []
    for delivery in deliveries:
        if delivery.fate is Fate.REFUSED:
            raise Refusal(delivery.text)
        wrote += delivery.wrote
    return wrote


def _unused_folder() -> Path:
    names = (Path(f"pbem-demo-{number}" if number > 1 else "pbem-demo") for number in count(1))
    return next(path for path in names if not path.exists())
