"""A seat's reports for the page, rendered by the templates that make the report files."""

from typing import Any

from pbem.desk.plotting import plot
from pbem.errors import Refusal
from pbem.report.layout import lay_out
from pbem.report.rendering import render, report_context
from pbem.seat.files import report_notes
from pbem.seat.store import SeatStore


def report(store: SeatStore, exchange: int) -> dict[str, Any]:
    number = exchange + 1
    if number not in store.numbers():
        raise Refusal(f"This seat has no report for exchange {exchange}.", "Ask the host for it.")
    rules, view = store.rules, store.view(number)
    context = report_context(rules, view)
    sheets = [lay_out(chart, rules.scenario.side_ids) for chart in rules.charts(view)]
    notes = report_notes(store, number)
    briefing = context["briefing"]
    return {
        "exchange": exchange,
        "moment": briefing.moment,
        "score": briefing.score,
        "ahead": briefing.ahead,
        "verdict": context["verdict"],
        "markup": render(rules, "desk-report.html.j2", **context, sheets=sheets, notes=notes),
        "plots": list(map(plot, sheets)),
    }
