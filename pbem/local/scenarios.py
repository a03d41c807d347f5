"""A scenario of one's own: a copy to start from, and a check that draws its map."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pbem.catalog import load_scenario, scenario_text
from pbem.engine.scenario import Scenario
from pbem.errors import Refusal
from pbem.local.balance import Result, play_one
from pbem.local.simulation import dice_for
from pbem.referee.exchange import set_up
from pbem.report.layout import lay_out
from pbem.report.rendering import render
from pbem.storage.files import write_public_file

_MADE_HERE = b'<meta name="generator" content="pbem scenario check">'
_TRIAL_PLAYERS = ("computer", "random")


@dataclass(frozen=True)
class Checked:
    scenario: Scenario
    page: Path
    trials: dict[str, Result]
    """One whole game for each kind of player, which plays every side."""


def new_scenario(file: str | Path, like: str | Path = "coral-sea") -> Path:
    """Copy a scenario, comments and all, under a name made from the new file's."""
    path = Path(file)
    plain = unicodedata.normalize("NFKD", path.stem).encode("ascii", "ignore").decode().lower()
    name = "-".join(re.findall("[a-z0-9]+", plain)).lstrip("0123456789-")[:40] or "my-scenario"
    return write_public_file(path, re.sub("(?m)^name:.*", f"name: {name}", scenario_text(like)))


def check_scenario(
    file: str | Path, page: str | Path | None = None, *, options: Mapping[str, object] | None = None
) -> Checked:
    """Read a scenario, draw its opening as each side sees it, and play it through."""
    rules, path = load_scenario(file, options), Path(file)
    page = path.with_name(f"{path.stem}-map.html") if page is None else Path(page)
    scenario, views = rules.scenario, set_up(rules, dice_for(0, 0)).views
    sheets = {
        side: [lay_out(chart, scenario.side_ids) for chart in rules.charts(view)]
        for side, view in views.items()
    }
    names = {side.id: side.name for side in scenario.sides}
    html = render(rules, "scenario.html.j2", scenario=scenario, names=names, by_side=sheets)
    if page.is_file() and _MADE_HERE in page.read_bytes()[:1000]:
        page.unlink()
    write_public_file(page, html)
    try:
        trials = {
            player: play_one(rules, dict.fromkeys(scenario.side_ids, player), seed=0)
            for player in _TRIAL_PLAYERS
        }
    except Refusal as refusal:
        cause = f"{file} can be read, and its map is in {page}. {refusal.cause}"
        raise Refusal(cause, refusal.remedy) from None
    return Checked(scenario, page, trials)
