"""The files that a look writes."""

from pathlib import Path

import msgspec

from pbem.engine.canonical import readable
from pbem.engine.rules import AnyRules
from pbem.record.adjudication import position_after
from pbem.record.archive import OpenedExchange
from pbem.storage.files import write_file

STATE_FILE, BEFORE_FILE = "state.json", "before.json"
STAMP = "after exchange"


def write_umpire_view(
    folder: Path, rules: AnyRules, now: OpenedExchange, before: OpenedExchange | None
) -> list[Path]:
    from pbem.report.replay import Turn, replay_page  # Slow to import, and a look is rare.

    turn = Turn(position_after(rules, now).views, msgspec.json.decode(now.secrets.events))
    files = {"umpire.html": replay_page(rules, now.record.game, [turn])}
    for name, opened in ((STATE_FILE, now), (BEFORE_FILE, before)):
        if opened:
            files[name] = readable(
                {STAMP: opened.record.exchange, "state": msgspec.json.decode(opened.secrets.state)}
            )
    for name, text in files.items():
        write_file(folder / name, text)
    return [folder / name for name in files]
