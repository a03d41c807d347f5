"""A seat's reports for the page, rendered by the templates that make the report files."""

import hashlib
from typing import Any

import msgspec

from pbem.desk.plotting import plot
from pbem.engine.orders.fields import Orders
from pbem.engine.rules import AnyRules, AnyView
from pbem.errors import Refusal
from pbem.report.layout import lay_out
from pbem.report.rendering import chart_sheets, render, report_context
from pbem.seat.files import report_notes
from pbem.seat.store import SeatStore


def report(store: SeatStore, exchange: int) -> dict[str, Any]:
    number = exchange + 1
    if number not in store.numbers():
        raise Refusal(f"This seat has no report for exchange {exchange}.", "Ask the host for it.")
    rules, view = store.rules, store.view(number)
    context = report_context(rules, view)
    sheets = chart_sheets(rules, view)
    notes = report_notes(store, number)
    briefing = context["briefing"]
    return {
        "exchange": exchange,
        "moment": briefing.moment,
        "score": briefing.score,
        "score_note": briefing.score_note,
        "ahead": briefing.ahead,
        "verdict": context["verdict"],
        "markup": render(rules, "desk-report.html.j2", **context, sheets=sheets, notes=notes),
        "plots": list(map(plot, sheets)),
    }


def draft_charts(
    rules: AnyRules, view: AnyView, orders: Orders, shown: str
) -> dict[str, Any] | None:
    """None if they are the report's own. Those that the page has, `shown`, are not drawn again."""
    charts = list(rules.draft_charts(view, orders))
    if charts == list(rules.charts(view)):
        return None
    digest = hashlib.sha256(msgspec.json.encode(charts)).hexdigest()
    if digest == shown:
        return {"digest": digest}
    sheets = [lay_out(chart, rules.scenario.side_ids) for chart in charts]
    names = {side.id: side.name for side in rules.scenario.sides}
    markup = render(rules, "desk-charts.html.j2", sheets=sheets, names=names)
    return {"digest": digest, "markup": markup, "plots": list(map(plot, sheets))}
