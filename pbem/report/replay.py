"""One page that steps through a game, as any side or as the umpire. It is made from views."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import Any

import msgspec
from msgspec.structs import replace

from pbem.engine.chart import Chart
from pbem.engine.orders.fields import Orders
from pbem.engine.prose import plain_word
from pbem.engine.rules import AnyRules, AnyView
from pbem.referee.history import history
from pbem.report.announcements import verdict
from pbem.report.layout import Sheet, lay_out
from pbem.report.rendering import chart_sheets, render, report_context
from pbem.report.score_graph import score_graph


class Turn(msgspec.Struct, frozen=True):
    views: Mapping[str, AnyView]
    events: Sequence[dict[str, Any]] = []
    """Each with its `audience` and the `event` itself."""
    date: str = ""
    changes: Sequence[str] = ()
    """What a ruling did to the state."""

    @property
    def exchange(self) -> int:
        return next(iter(self.views.values())).exchange


class Reckoning(msgspec.Struct, frozen=True):
    side: str
    kind: str
    throws: int
    expected: Fraction
    rolled: int


def event_lines(turns: Sequence[Turn]) -> str:
    """Every event as a line of JSON. Those of a turn that was played again are `superseded`."""
    standing = {turn.exchange for turn in _standing(turns)}
    rows = (
        {"exchange": turn.exchange, "superseded": turn.exchange not in standing, **told}
        for turn in turns
        for told in turn.events
    )
    return "".join(
        json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows
    )


def replay_page(rules: AnyRules, game: str, turns: Sequence[Turn], about: str = "") -> str:
    """`about` is the address of a page about the game, for a link back to it."""
    sides = [side for side in rules.scenario.side_ids if side in turns[0].views]
    is_whole = len(sides) == len(rules.scenario.side_ids)
    names = {side.id: side.name for side in rules.scenario.sides}
    lines = _SharedLines()
    briefings = [rules.brief(turn.views[sides[0]]) for turn in turns]
    frames = []
    for turn, briefing in zip(turns, briefings, strict=True):
        sheets = {side: chart_sheets(rules, turn.views[side]) for side in sides}
        charts = {side: [sheet.chart for sheet in sheets[side]] for side in sides}
        truth = [lay_out(chart, sides) for chart in _truth(charts)] if is_whole else None
        frames.append(
            {
                "exchange": turn.exchange,
                "moment": briefing.moment,
                "date": turn.date[:10],
                "changes": list(turn.changes),
                "believed": {
                    side: lines.add(_charts(rules, sheets[side], names)) for side in sides
                },
                "truth": None if truth is None else lines.add(_charts(rules, truth, names)),
                "story": {side: lines.add(_story(rules, turn.views[side])) for side in sides},
                "false reports": _false_reports(rules, turn, names) if is_whole else [],
            }
        )
    outcome = turns[-1].views[sides[0]].outcome
    return render(
        rules,
        "replay.html.j2",
        scenario=rules.scenario,
        game=game,
        about=about,
        sides=sides,
        names=names,
        is_whole=is_whole,
        verdict=verdict(outcome, names) if outcome else "",
        graph=score_graph(rules.scenario.side_ids, [briefing.score for briefing in briefings]),
        luck=list(_luck(rules, turns, sides)),
        data={"frames": frames, "lines": list(lines.numbers), "events": event_lines(turns)},
    )


class _SharedLines:
    """Coastlines and much else repeat from turn to turn, so each line of markup is kept once."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def add(self, markup: str) -> list[int]:
        return [self.numbers.setdefault(line, len(self.numbers)) for line in markup.split("\n")]


def _charts(rules: AnyRules, sheets: Sequence[Sheet], names: Mapping[str, str]) -> str:
    return render(rules, "replay-charts.html.j2", sheets=sheets, names=names)


def _truth(charts: Mapping[str, Sequence[Chart]]) -> list[Chart]:
    """Every side knows where its own forces are, so together their charts show the truth."""
    merged = []
    for versions in zip(*charts.values(), strict=False):
        own = list(zip(charts, versions, strict=True))
        sites = {site.name: site for chart in versions for site in chart.sites}
        sites |= {
            site.name: site for side, chart in own for site in chart.sites if site.side == side
        }
        held = {r.name: r for side, chart in own for r in chart.regions if r.holder == side}
        relief = versions[0].relief
        if relief:
            relief = replace(relief, plots=tuple(replace(p, unseen=False) for p in relief.plots))
        merged.append(
            replace(
                versions[0],
                regions=tuple(held.get(each.name, each) for each in versions[0].regions),
                sites=tuple(sites.values()),
                counters=tuple(c for side, chart in own for c in chart.counters if c.side == side),
                tracks=tuple(t for side, chart in own for t in chart.tracks if t.side == side),
                clashes=tuple(dict.fromkeys(c for chart in versions for c in chart.clashes)),
                fire=tuple(f for side, chart in own for f in chart.fire if f.side == side),
                relief=relief,
            )
        )
    return merged


def _false_reports(rules: AnyRules, turn: Turn, names: Mapping[str, str]) -> list[dict[str, str]]:
    try:
        events = [msgspec.convert(told["event"], rules.event_type) for told in turn.events]
    except msgspec.ValidationError:
        # An edition that is no longer played may have stored events that cannot now be read.
        return []
    return [asdict(each) | {"name": names[each.side]} for each in rules.false_reports(events)]


def _story(rules: AnyRules, view: AnyView) -> str:
    orders = "\n".join(_outline(view.orders)) if view.orders else ""
    return render(rules, "replay-story.html.j2", **report_context(rules, view), orders=orders)


def _outline(orders: Orders, indent: str = "") -> Iterator[str]:
    """Orders as they were played, in the shape of the form, leaving out what is empty."""
    for key, value in orders.items():
        if isinstance(value, dict) and value.keys() != {"do", "with"}:
            if inner := list(_outline(value, indent + "  ")):
                yield from (f"{indent}{key}:", *inner)
        elif value not in (None, []):
            yield f"{indent}{key}: {_inline(value)}"


def _inline(value: Any) -> str:
    if isinstance(value, bool):
        return plain_word(value)
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        given = {key: item for key, item in value.items() if item not in (None, [])}
        if value.keys() == {"do", "with"}:
            return " ".join(map(_inline, given.values()))
        return f"{{{', '.join(f'{key}: {_inline(item)}' for key, item in given.items())}}}"
    return str(value)


def _standing(turns: Sequence[Turn]) -> list[Turn]:
    """The turns that were played, less each that a re-run took the place of."""
    views = history(next(iter(turn.views.values())) for turn in turns)
    played = {view.exchange for view in views if not view.is_unplayed}
    return [turn for turn in turns if turn.exchange in played]


def _luck(rules: AnyRules, turns: Sequence[Turn], sides: Sequence[str]) -> Iterator[Reckoning]:
    counted = _standing(turns)
    for side in sides:
        throws = [throw for turn in counted for throw in rules.luck(turn.views[side])]
        kinds = Counter(throw.kind for throw in throws)
        for kind in [*sorted(kinds), ""] if throws else []:
            alike = [throw for throw in throws if kind in (throw.kind, "")]
            expected = sum((throw.expected for throw in alike), Fraction())
            yield Reckoning(side, kind, len(alike), expected, sum(throw.rolled for throw in alike))
