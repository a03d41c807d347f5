"""The order file as a whole: the game and exchange that it is for, its orders and its messages."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from pbem.engine.document import Node, Pairs, Unreadable, Word, parse
from pbem.engine.orders.fields import Orders
from pbem.engine.orders.judging import judge
from pbem.engine.orders.reading import is_none, quoted
from pbem.engine.orders.review import Forecast, Problem
from pbem.engine.prose import folded, hint, matching
from pbem.engine.rules import AnyRules, AnyView
from pbem.engine.scenario import EVERYONE
from pbem.text import harmless

LONGEST_MESSAGE = 4000

_HEADINGS = ("game", "exchange", "side", "message")
_MESSAGE_HEADING = re.compile(r"message\s*:", re.IGNORECASE)
_KEY_AND_WORDS = re.compile(r"(\s*[\w ,-]+:(?=\s|$))?\s*(.*?)\s*")
_WHOLLY_QUOTED = re.compile(r"""("([^"\\]|\\["\\n])*"|'([^']|'')*')(\s+#.*)?""")


@dataclass(frozen=True)
class Sheet:
    """An order file as understood."""

    orders: Orders = field(default_factory=dict)
    messages: dict[str, str] = field(default_factory=dict)
    """By recipient: a side, or `all`."""
    problems: tuple[Problem, ...] = ()
    forecast: tuple[Forecast, ...] = ()


def read_sheet(rules: AnyRules, view: AnyView, game: str, text: str) -> Sheet:
    try:
        document = parse(_protect_messages(text))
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
    messages = _messages(headings.get("message", Word("")), rules, view.side, problems)
    judged = judge(rules, view, rest, also=_HEADINGS)
    problems = sorted([*problems, *judged.problems], key=lambda problem: problem.line or 0)
    return Sheet(judged.orders, messages, tuple(problems), judged.forecast)


def message_fault(to: str, text: str, sender: str, sides: tuple[str, ...]) -> str | None:
    """Why a message cannot be delivered, if it cannot."""
    others = [EVERYONE, *(side for side in sides if side != sender)]
    if to not in others:
        cause = f"message: no other side is called {quoted(to)}."
        return f"{cause} {hint(to, others)} Orders belong above the message."
    if len(text) > LONGEST_MESSAGE:
        return f"message: it is {len(text)} characters long. Keep it to {LONGEST_MESSAGE}."
    if harmless(text) != text:
        return "message: it holds a control character. Type it again."
    return None


def _protect_messages(text: str) -> str:
    """Quote each message, so that a colon in it stays part of what the player says.

    Whatever might be a comment or an order is refused, since a message goes to the enemy.
    """
    lines = text.expandtabs(4).split("\n")
    in_message, number = False, 0
    while number < len(lines):
        line, end = lines[number], number + 1
        if line[:1].isalnum():
            in_message = bool(_MESSAGE_HEADING.match(line))
        match = _KEY_AND_WORDS.fullmatch(line) if in_message else None
        if match and match[2] and not match[2].startswith("#"):
            key, words = match[1] or " ", match[2]
            # Words under a key go on while they are indented past it; bare words, to the margin.
            margin = _indent(line) if match[1] else 0
            while end < len(lines) and (not lines[end].strip() or _indent(lines[end]) > margin):
                end += 1
            is_yaml = re.fullmatch(r"[|>][-+]?(\s+#.*)?|\{.*", words)
            if not (is_yaml or _WHOLLY_QUOTED.fullmatch(words)):
                whole = _plain_words([words, *lines[number + 1 : end]], number + 1)
                lines[number:end] = [f"{key} {json.dumps(whole, ensure_ascii=False)}"] + [""] * (
                    end - number - 1
                )
        number = end
    return "\n".join(lines)


def _plain_words(lines: list[str], first: int) -> str:
    said: list[str] = []
    for number, line in enumerate(map(str.strip, lines), first):
        if not line or line.startswith("#"):
            continue
        if re.search(r"\s#(?!\d)", line):
            raise Unreadable(
                number,
                "message: is what follows the # a private comment, or to be sent? Move it to a "
                "line of its own, or put the whole message in quotes.",
            )
        if said and re.match(r"-\s|[\w .'#/-]{1,40}:", line):
            raise Unreadable(
                number,
                "message: this line would be sent as part of it, yet looks like an order. Move it "
                "above the message, or write `message: |` with the text on the lines below.",
            )
        said.append(line)
    return " ".join(said)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _take_headings(document: Pairs, problems: list[Problem]) -> tuple[dict[str, Node], Pairs]:
    headings: dict[str, Node] = {}
    rest = []
    for key, value in document.pairs:
        name = folded(key.text)
        if name in headings:
            twice = f"{quoted(key.text)} is given twice. Keep one of them."
            problems.append(Problem((name,), twice, line=key.line))
        elif name in _HEADINGS:
            headings[name] = value
        else:
            rest.append((key, value))
    return headings, Pairs(rest, document.line)


def _misaddressed(headings: Mapping[str, Node], expected: Mapping[str, str]) -> tuple[Problem, ...]:
    problems = []
    for name, wanted in expected.items():
        node = headings.get(name, Word(""))
        typed = node.text if isinstance(node, Word) else "..."
        if typed and folded(typed).lstrip("0") != folded(wanted):
            text = (
                f"These orders are for {name} {quoted(typed)}, but this seat is at {name} "
                f"{wanted}. Use the current form, or correct this line if you mean them for it."
            )
            problems.append(Problem((name,), text, line=node.line))
    return tuple(problems)


def _messages(node: Node, rules: AnyRules, sender: str, problems: list[Problem]) -> dict[str, str]:
    sides = rules.scenario.side_ids
    messages: dict[str, str] = {}
    for key, body in node.pairs if isinstance(node, Pairs) else [(Word(EVERYONE), node)]:
        if is_none(body):
            continue
        for typed in map(str.strip, key.text.split(",")):
            to = next(iter(matching(typed, (EVERYONE, *sides))), typed)
            fault: str | None
            if not isinstance(body, Word):
                fault = "message: write it as text. Put it in quotes if it starts with a bracket."
            elif to in messages:
                fault = f"message: there are two for {to}. Join them."
            elif not (fault := message_fault(to, body.text, sender, sides)):
                messages[to] = body.text
            if fault:
                problems.append(Problem(("message",), fault, line=key.line or body.line))
    return messages
