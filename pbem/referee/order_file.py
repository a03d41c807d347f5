"""The order file as a whole: the game and exchange that it is for, its orders and its messages."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pbem.engine.orders.fields import Orders
from pbem.engine.orders.review import Forecast, Problem, first_of
from pbem.engine.prose import folded, quoted
from pbem.engine.rules import AnyRules, AnyView
from pbem.reading.document import Node, Pairs, Unreadable, Word
from pbem.reading.marks import has_only_idle_marks
from pbem.reading.messages import protect_messages, read_messages
from pbem.reading.notes import HEADINGS, doubts, has_a_notes_line, split_notes
from pbem.reading.orders import keys_in
from pbem.reading.parsing import read_typed
from pbem.reading.trimming import Aside
from pbem.referee.judging import judge

_NOTES_IN_A_MESSAGE = (
    "Your message has a line that starts `notes:`, and it will be sent with the rest. "
    "If it is private, move it out of the message."
)


@dataclass(frozen=True)
class Sheet:
    """An order file as understood."""

    orders: Orders = field(default_factory=dict)
    messages: dict[str, str] = field(default_factory=dict)
    """By recipient: a side, or `all`."""
    problems: tuple[Problem, ...] = ()
    forecast: tuple[Forecast, ...] = ()


def read_sheet(rules: AnyRules, view: AnyView, game: str, text: str) -> Sheet:
    """Private notes are cut out first, and are no part of a sheet."""
    form = rules.form_for(view)
    keys, inner = (*HEADINGS, *form.fields), keys_in(form)
    split = split_notes(text, lambda: form.fields)
    text = split.blanked
    try:
        document, asides = read_typed(text, keys, inner, protect_messages)
    except Unreadable as error:
        return Sheet(problems=(Problem((), error.cause, line=error.line),))
    if not isinstance(document, Pairs):
        cause = (
            "This file holds no orders. Start again from the form in your latest report's folder."
        )
        return Sheet(problems=(Problem((), cause, line=1),))

    problems: list[Problem] = []
    headings, rest = _take_headings(document, problems)
    expected = {"game": game, "exchange": str(view.exchange + 1), "side": view.side}
    if misaddressed := _misaddressed(headings, expected):
        return Sheet(problems=misaddressed)
    messages = read_messages(
        headings.get("message", Word("")), rules.scenario.side_ids, view.side, problems
    )
    judged = judge(rules, view, rest, HEADINGS, text)
    problems = sorted([*problems, *judged.problems], key=lambda problem: problem.line or 0)
    warnings = [*map(_set_aside, asides), *doubts(split, {*keys, *inner})]
    if any(map(has_a_notes_line, messages.values())):
        warnings.append(_NOTES_IN_A_MESSAGE)
    remarks = (Forecast((), each, {"read as": True}, warning=True) for each in warnings)
    return Sheet(judged.orders, messages, first_of(problems), (*remarks, *judged.forecast))


def _set_aside(aside: Aside) -> str:
    lines = f"Lines {aside.first} to {aside.last} are"
    lines = lines if aside.last > aside.first else f"Line {aside.first} is"
    return f"{lines} read as a greeting or a signature, and not as orders: {quoted(aside.text)}"


def _take_headings(document: Pairs, problems: list[Problem]) -> tuple[dict[str, Node], Pairs]:
    headings: dict[str, Node] = {}
    rest = []
    for key, value in document.pairs:
        name = folded(key.text)
        if name in headings:
            twice = f"{quoted(key.text)} is given twice. Keep one of them."
            problems.append(Problem((name,), twice, line=key.line))
        elif name in HEADINGS:
            headings[name] = value
        else:
            rest.append((key, value))
    return headings, Pairs(rest, document.line)


def _misaddressed(headings: Mapping[str, Node], expected: Mapping[str, str]) -> tuple[Problem, ...]:
    problems = []
    for name, wanted in expected.items():
        node = headings.get(name, Word(""))
        typed = node.text if isinstance(node, Word) else "..."
        is_signed = name == "exchange" and not has_only_idle_marks(typed.removeprefix("#"))
        if typed and (is_signed or folded(typed).lstrip("0") != folded(wanted)):
            text = (
                f"These orders are for {name} {quoted(typed)}, but this seat is at {name} "
                f"{wanted}. Use the current form, or correct this line if you mean them for it."
            )
            problems.append(Problem((name,), text, line=node.line))
    return tuple(problems)
