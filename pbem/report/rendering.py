"""Reports and forms through jinja2. Each is made from a view and nothing else that is secret."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined

from pbem import installed
from pbem.engine.briefing import Account, Graph, Masthead
from pbem.engine.orders.fields import Orders, standing
from pbem.engine.orders.writing import form_lines
from pbem.engine.prose import plain_word
from pbem.engine.rules import AnyRules, AnyView
from pbem.engine.scenario import EVERYONE
from pbem.report import columns
from pbem.report.announcements import announcements, verdict
from pbem.report.cache import compiled_templates
from pbem.report.diagrams import diagram_text, lay_out_diagram
from pbem.report.graphs import graph_text, plot
from pbem.report.layout import Sheet, lay_out
from pbem.report.scripts import script_hash
from pbem.text import replace_control_characters


def text_report(rules: AnyRules, view: AnyView, masthead: Masthead) -> str:
    return render(rules, "report.txt.j2", **report_context(rules, view), masthead=masthead)


def html_report(rules: AnyRules, view: AnyView, masthead: Masthead) -> str:
    context, sheets = report_context(rules, view), chart_sheets(rules, view)
    return render(rules, "report.html.j2", **context, masthead=masthead, sheets=sheets)


def battle_sheets(rules: AnyRules, view: AnyView) -> str:
    """Alone, a page to each, for printing."""
    return render(rules, "battle-sheets.html.j2", **report_context(rules, view))


def chart_sheets(rules: AnyRules, view: AnyView) -> list[Sheet]:
    """A report's charts, each able to play the turn."""
    scenes = () if view.is_unplayed else rules.scenes(view)
    return [lay_out(chart, rules.scenario.side_ids, scenes) for chart in rules.charts(view)]


def order_form(
    rules: AnyRules,
    view: AnyView,
    game: str,
    orders: Orders | None = None,
    messages: Mapping[str, str] | None = None,
) -> str:
    """The form for the next exchange, holding these orders or else the standing ones."""
    form = rules.form_for(view)
    lines = list(form_lines(form, standing(form) if orders is None else orders))
    return render(
        rules,
        "orders.yaml.j2",
        **report_context(rules, view),
        game=game,
        lines=lines,
        messages=messages or {},
    )


def report_context(rules: AnyRules, view: AnyView) -> dict[str, Any]:
    names = {side.id: side.name for side in rules.scenario.sides}
    return {
        "scenario": rules.scenario,
        "options": rules.stated_options,
        "view": view,
        "briefing": rules.briefing_for(view),
        "names": {**names, EVERYONE: "all"},
        "verdict": verdict(view.outcome, names, view.side) if view.outcome else "",
        "announcements": list(announcements(view, names, has_stops=rules.stops_for_battles)),
    }


def render(rules: AnyRules, template: str, **context: Any) -> str:
    environment = _environment(installed.game(rules.scenario.rules).template_package)
    return replace_control_characters(environment.get_template(template).render(context))


def compile_all_templates(game_templates: str | None) -> None:
    """Into the cache, ahead of need."""
    environment = _environment(game_templates)
    for name in environment.list_templates(extensions=["j2"]):
        environment.get_template(name)


@cache
def _environment(game_templates: str | None) -> Environment:
    """A game's own templates come first. They can extend pbem's, as `pbem/NAME`."""
    shipped = PackageLoader("pbem.templates", "")
    own = [PackageLoader(game_templates, "")] if game_templates else []
    environment = Environment(
        loader=ChoiceLoader([*own, shipped, PrefixLoader({"pbem": shipped})]),
        autoescape=lambda name: name is not None and name.endswith((".html.j2", ".svg.j2")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=compiled_templates(),
    )
    environment.filters |= {
        "paragraph": columns.paragraph,
        "bullet": columns.bullet,
        "script_hash": script_hash,
        "table": columns.table,
        "rolls": columns.rolls,
        "commented": columns.commented,
        "plain_word": plain_word,
        "diagram_plan": lay_out_diagram,
        "diagram_text": diagram_text,
        "plot": plot,
        "graph_text": graph_text,
    }
    environment.tests["account"] = lambda section: isinstance(section, Account)
    environment.tests["graph"] = lambda section: isinstance(section, Graph)
    return environment
