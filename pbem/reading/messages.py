"""What players write to each other in an order file."""

import json
import re

from pbem.engine.orders.review import Problem
from pbem.engine.prose import hint, matching, quoted
from pbem.engine.scenario import EVERYONE
from pbem.reading.document import Node, Pairs, Unreadable, Word
from pbem.reading.marks import spelt_as
from pbem.reading.values import is_none
from pbem.text import replace_control_characters

LONGEST_MESSAGE = 4000

_MESSAGE_HEADING = re.compile(r"message\s*:", re.IGNORECASE)
_KEY = re.compile(r"""["']?\w[^:]{0,99}:""")
_STRAY = (
    "message: is this line part of it, for the other side to read? Remove it if not. If it is, "
    "write `message: |` with all of the text on the lines below, indented."
)
_KEY_AND_WORDS = re.compile(r"( *[\w,-][\w ,-]{0,99}:(?=\s|$))?\s*(.*)")
_WHOLLY_QUOTED = re.compile(r"""("([^"\\]|\\["\\n])*"|'([^']|'')*')(\s+#.*)?""")


def message_fault(to: str, text: str, sender: str, sides: tuple[str, ...]) -> str | None:
    """Why a message cannot be delivered, if it cannot."""
    others = [EVERYONE, *(side for side in sides if side != sender)]
    if to not in others:
        cause = f"message: no other side is called {quoted(to)}."
        return f"{cause} {hint(to, others)} Orders belong above the message."
    if len(text) > LONGEST_MESSAGE:
        return f"message: it is {len(text)} characters long. Keep it to {LONGEST_MESSAGE}."
    if replace_control_characters(text) != text:
        return "message: it holds a control character. Type it again."
    return None


def protect_messages(text: str) -> str:
    """Quote each message, so that a colon in it stays part of what the player says.

    Whatever might be a comment or an order is refused, since a message goes to the enemy.
    """
    lines = text.split("\n")
    in_message, number = False, 0
    while number < len(lines):
        line, end = lines[number], number + 1
        if line[:1].strip() and line[0] != "#":
            if in_message and not _KEY.match(line):
                raise Unreadable(number + 1, _STRAY)
            in_message = bool(_MESSAGE_HEADING.match(line))
        match = _KEY_AND_WORDS.fullmatch(line.rstrip()) if in_message else None
        if match and match[2] and not match[2].startswith("#"):
            key, words = match[1] or " ", match[2]
            if not match[1] and (not lines[number - 1].strip() or words[0] in ">-"):
                raise Unreadable(number + 1, _STRAY)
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
    has_ended = False
    for number, line in enumerate(map(str.strip, lines), first):
        has_ended |= not line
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
        if has_ended or (said and line[0] == ">"):
            raise Unreadable(number, _STRAY)
        said.append(line)
    return " ".join(said)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _addressee_within(text: str, sides: tuple[str, ...]) -> str | None:
    """A side that heads a line of a message for everyone, where a third side could read it."""
    heading = r"(?im)^ *(?:to |for )?([\w ,&+/-]{1,99}?)(?:[:;]| - )"
    headings = re.findall(heading, text) if len(sides) > 2 else []
    names = (name for heading in headings for name in re.split("[,&+/]| and ", heading))
    return next((side for name in names for side in matching(name, sides)), None)


def read_messages(
    node: Node, sides: tuple[str, ...], sender: str, problems: list[Problem]
) -> dict[str, str]:
    messages: dict[str, str] = {}
    if isinstance(node, Word) and (named := _addressee_within(node.text, sides)):
        doubt = (
            f"message: all sides would read this, yet it seems to be for {named}. Put "
            f"`{named}: ` or `all: `, with its space, on a line of its own under `message:`."
        )
        problems.append(Problem(("message",), doubt, line=node.line))
        return messages
    for key, body in node.pairs if isinstance(node, Pairs) else [(Word(EVERYONE), node)]:
        if is_none(body):
            continue
        for typed in map(str.strip, key.text.split(",")):
            to = next(iter(spelt_as(typed, (EVERYONE, *sides))), typed)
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
