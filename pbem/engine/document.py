"""YAML as people type it, read as strings that remember their lines.

YAML's own guesses (0102 is 66, `no` is False) are left out: the reader of each field decides.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

import yaml

from pbem.engine.prose import plain_word
from pbem.text import is_control

MOST_CHARACTERS = 1_000_000
DEEPEST_NESTING = 20

# Stands in for the # of `TF #3` while YAML looks for comments.
_NUMBER_SIGN = "\ue000"
_QUOTE_PAIRS = ("\u201c\u201d", "\u2018\u2019", "\u201e\u201c")


class Unreadable(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line
        self.cause = cause


@dataclass(frozen=True)
class Word:
    text: str
    line: int | None = None


@dataclass(frozen=True)
class Items:
    items: list["Node"]
    line: int | None = None


@dataclass(frozen=True)
class Pairs:
    """A mapping as it was written, any repeated key included."""

    pairs: list[tuple[Word, "Node"]]
    line: int | None = None


Node = Word | Items | Pairs


def parse(text: str) -> Node:
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(1, f"The file is over {MOST_CHARACTERS:,} characters long. Shorten it.")
    lines = [_tidy(line, number) for number, line in enumerate(text.split("\n"), 1)]
    source = "\n".join(lines)
    try:
        _refuse_tricks(source)
        root = yaml.compose(source, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        raise _explain(error, lines) from None
    return Word("", 1) if root is None else _node(root)


def from_data(value: Any, depth: int = 0) -> Node:
    """Plain data as a document, so that one reader judges typed orders and posted ones."""
    if depth > DEEPEST_NESTING:
        return Word("...")
    if isinstance(value, dict):
        return Pairs([(Word(str(key)), from_data(item, depth + 1)) for key, item in value.items()])
    if isinstance(value, list | tuple):
        return Items([from_data(item, depth + 1) for item in value])
    return Word(plain_word(value))


def _tidy(line: str, number: int) -> str:
    line = line.replace("\u200b", "").expandtabs(4)
    if line.startswith("```"):
        return ""  # The fence round text that was copied from a chat or a manual.
    line = re.sub(r"^([\w ]+:)(?=[\[{])", r"\1 ", line)
    if not (line.isascii() and line.isprintable()):
        line = "".join(" " if unicodedata.category(each) == "Zs" else each for each in line)
        line = unicodedata.normalize("NFC", line)
        if any(map(is_control, line)):
            raise Unreadable(number, "This line holds a control character. Type it again.")
    return re.sub(r"(?<=\w )#(?=\d+\s*(?:[:,\]]|$))", _NUMBER_SIGN, line)


def _refuse_tricks(source: str) -> None:
    """Aliases can blow a small file up to any size, and tags swallow the word that they start."""
    depth = 0
    for event in yaml.parse(source, yaml.BaseLoader):
        line = event.start_mark.line + 1 if event.start_mark else 1
        if getattr(event, "anchor", None) or getattr(event, "tag", None):
            raise Unreadable(line, "A value cannot start with &, * or !. Put it in quotes.")
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > DEEPEST_NESTING:
            raise Unreadable(line, f"This is nested over {DEEPEST_NESTING} deep. Flatten it.")


def _explain(error: yaml.MarkedYAMLError, lines: list[str]) -> Unreadable:
    context, problem = error.context or "", error.problem or ""
    mark = error.problem_mark
    if "flow" in context:
        mark = error.context_mark or mark
        cause = "A bracket opened here is not closed, or its items lack a comma."
    elif "quoted scalar" in context:
        mark = error.context_mark
        cause = "A quotation mark opened here is not closed, or has a stray backslash in it."
    elif "simple key" in context:
        mark = error.context_mark
        cause = "This line needs a colon and a space after its first words, or a # to be a comment."
    elif "mapping values" in problem:
        cause = (
            "A colon is out of place. Check this line's indentation and that the line above has "
            "its colon, or put the value in quotes."
        )
    elif "single document" in context:
        cause = "A second document starts here. Remove the line of dashes."
    elif "block" in context:
        cause = "This line does not fit those above it. Check its indentation and brackets."
    else:
        cause = f"This is not YAML that can be read: {problem}. Try putting the value in quotes."
    return Unreadable(min(mark.line + 1, len(lines)) if mark else 1, cause)


def _node(node: yaml.Node) -> Node:
    line = node.start_mark.line + 1
    if isinstance(node, yaml.SequenceNode):
        return Items([_node(item) for item in node.value], line)
    if isinstance(node, yaml.MappingNode):
        return Pairs([(_key(key), _node(value)) for key, value in node.value], line)
    text = node.value.replace(_NUMBER_SIGN, "#").strip()
    if text[:1] + text[-1:] in _QUOTE_PAIRS and text.count(text[0]) == 1:
        text = text[1:-1]
    return Word(text, line)


def _key(node: yaml.Node) -> Word:
    key = _node(node)
    if not isinstance(key, Word):
        raise Unreadable(node.start_mark.line + 1, "A list cannot stand before a colon.")
    return key
