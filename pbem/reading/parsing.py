"""YAML as people type it, read as strings that remember their lines.

YAML's own guesses (0102 is 66, `no` is False) are left out: the reader of each field decides.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress

import yaml

from pbem.reading.document import DEEPEST_NESTING, MOST_LINES, Items, Node, Pairs, Unreadable, Word
from pbem.reading.trimming import QUOTED_LINES, Aside, trim
from pbem.text import is_control

MOST_CHARACTERS = 250_000
MOST_VALUES = 30_000

_NO_COLON = (
    "This line needs a colon and a space after its first words. "
    "If it is only a remark, remove it or put a # before it."
)
_TOO_DEEP = f"This is nested over {DEEPEST_NESTING} deep. Flatten it."
_MOST_READ_SLOWLY = 30_000
_MOST_ACCENTS = 30
_MOST_LINES_BACK = 3
_TAB_WIDTHS = (4, 2, 8)
# Stands in for the # of `TF #3` while YAML looks for comments.
_NUMBER_SIGN = "\ue000"
_QUOTE_PAIRS = ("\u201c\u201d", "\u2018\u2019", "\u201e\u201c")


def read_typed(
    text: str,
    keys: Collection[str],
    inner: Collection[str] = (),
    prepare: Callable[[str], str] = str,
) -> tuple[Node, tuple[Aside, ...]]:
    """A file with `keys` at its margin and `inner` ones below, and any greeting and signature."""
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(1, f"The file is over {MOST_CHARACTERS:,} characters long. Shorten it.")
    if text.count("\n") > MOST_LINES:
        raise Unreadable(MOST_LINES + 1, f"The file is over {MOST_LINES:,} lines long. Shorten it.")
    faults = []
    # Among spaces, a tab is as wide as makes the lines fit.
    for width in _TAB_WIDTHS if "\t" in text else _TAB_WIDTHS[:1]:
        body, asides = trim(text.expandtabs(width), keys, inner)
        try:
            return parse(prepare(body)), asides
        except Unreadable as fault:
            faults.append(fault)
    raise max(faults, key=lambda fault: fault.line)


def parse(text: str) -> Node:
    lines = [_tidy(line, number) for number, line in enumerate(text.split("\n"), 1)]
    source = "\n".join(lines)
    # The fast parser is not always installed, and says less about a mistake.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    if len(source) <= _MOST_READ_SLOWLY:
        with suppress(yaml.YAMLError, ValueError, OverflowError):
            return _document(yaml.parse(source, loader))
        loader = yaml.BaseLoader
    try:
        return _document(yaml.parse(source, loader))
    except yaml.MarkedYAMLError as error:
        raise _explain(error, lines) from None
    except (ValueError, OverflowError):
        cause = "A backslash between double quotes is not followed by a character's number."
        line = next((n for n, each in enumerate(lines, 1) if "\\U" in each), 1)
        raise Unreadable(line, f"{cause} Use single quotes.") from None


def _tidy(line: str, number: int) -> str:
    line = line.replace("\u200b", "")
    if ":[" in line or ":{" in line:
        line = re.sub(r"^([\w ]+:)(?=[\[{])", r"\1 ", line)
    if not (line.isascii() and line.isprintable()):
        kinds = list(map(unicodedata.category, line))
        # Composing a letter takes time by the square of its accents.
        if "M" * (_MOST_ACCENTS + 1) in "".join(kind[0] for kind in kinds):
            cause = f"A letter here has over {_MOST_ACCENTS} accents. Type it again."
            raise Unreadable(number, cause)
        line = "".join(" " if kind == "Zs" else c for c, kind in zip(line, kinds, strict=True))
        line = unicodedata.normalize("NFC", line)
        if any(map(is_control, line)):
            raise Unreadable(number, "This line holds a control character. Type it again.")
    return re.sub(r"#(?<=\w #)(?=\d+[A-Za-z]?\b)", _NUMBER_SIGN, line)


def _document(events: Iterable[yaml.Event]) -> Node:
    """Built from the parser's events, so that nothing past a limit is ever held in memory."""
    levels: list[list[Node]] = [[]]
    lines: list[int] = []
    values = 0
    for event in events:
        line = event.start_mark.line + 1 if event.start_mark else 1
        # Aliases can blow a small file up to any size, and tags swallow the word that they start.
        if getattr(event, "anchor", None) or getattr(event, "tag", None):
            raise Unreadable(line, "A value cannot start with &, * or !. Put it in quotes.")
        # A list may be typed without its brackets.
        values += 1 + getattr(event, "value", "").count(",")
        if values > MOST_VALUES:
            raise Unreadable(line, f"The file holds over {MOST_VALUES:,} values. Shorten it.")
        if isinstance(event, yaml.ScalarEvent):
            levels[-1].append(_word(event.value, line))
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(lines) == DEEPEST_NESTING:
                raise Unreadable(line, _TOO_DEEP)
            levels.append([])
            lines.append(line)
        elif isinstance(event, yaml.CollectionEndEvent):
            inner, is_list = levels.pop(), isinstance(event, yaml.SequenceEndEvent)
            levels[-1].append((Items if is_list else _pairs)(inner, lines.pop()))
        elif isinstance(event, yaml.DocumentStartEvent) and levels[0]:
            raise Unreadable(line, "A second document starts here. Remove the line of dashes.")
    return levels[0][0] if levels[0] else Word("", 1)


def _explain(error: yaml.MarkedYAMLError, lines: list[str]) -> Unreadable:
    context, problem = error.context or "", error.problem or ""
    mark = error.problem_mark
    if mark and (slip := _slip_near(mark.line, lines, problem)):
        return slip
    if "nesting" in problem:
        cause = _TOO_DEEP
    elif "flow" in context:
        mark = error.context_mark or mark
        cause = "A bracket opened here is not closed, or its items lack a comma."
    elif "quoted scalar" in context:
        mark = error.context_mark
        cause = "A quotation mark opened here is not closed, or has a stray backslash in it."
    elif "simple key" in context:
        mark = error.context_mark
        cause = _NO_COLON
    elif "mapping values" in problem:
        cause = (
            "A colon is out of place. Check this line's indentation and that the line above has "
            "its colon, or put the value in quotes."
        )
    elif "sequence entries" in problem:
        cause = "A hyphen cannot follow a colon on its line. Write `none`, or start a list below."
    elif "block" in context:
        cause = "This line does not fit those above it. Check its indentation and brackets."
    else:
        cause = f"This is not YAML that can be read: {problem}. Try putting the value in quotes."
    return Unreadable(min(mark.line + 1, len(lines)) if mark else 1, cause)


def _slip_near(at: int, lines: list[str], problem: str) -> Unreadable | None:
    """YAML often stumbles only on the line after the one that is wrong."""
    said = [n for n, text in enumerate(lines[: at + 1]) if text.strip()[:1] not in ("", "#")]
    for number in said[-_MOST_LINES_BACK:]:
        order, _, comment = lines[number].replace("[#", "[ #").partition(" #")
        if order.count("[") > order.count("]") and comment.count("]") > comment.count("["):
            return Unreadable(number + 1, "The # starts a comment that hides the ]. Remove the #.")
    for number in said[-2:]:
        line = lines[number].partition(" #")[0]
        is_run_on = number < at and ("mapping values" in problem or "document start" in problem)
        if line.lstrip().startswith(">") and number == said[0]:
            return Unreadable(number + 1, QUOTED_LINES)
        if re.match(r"[\w .'#-]+:[^\s/\\]", line) and ": " not in line:
            return Unreadable(number + 1, "Put a space after the colon on this line.")
        if re.match(" *[*\u2013\u2014\u2022] ", line):
            return Unreadable(number + 1, "Start each item of a list with a plain hyphen: -")
        if re.search(r": \[[^][]*\] *[\w[]", line):
            return Unreadable(number + 1, "Put all of the list between one [ and its ].")
        if is_run_on and re.fullmatch(r"\w[^:]*", line):
            return Unreadable(number + 1, _NO_COLON)
        if number < at and "block end" in problem and _has_lines_under_a_value(line, lines[at]):
            cause = "This line has an order after its colon, and more indented under it. Keep one."
            return Unreadable(number + 1, cause)
    return None


def _has_lines_under_a_value(line: str, below: str) -> bool:
    order = re.fullmatch(r"( *)\w[^:]*: +\w[^:]*", line)
    return bool(order and below.startswith(f"{order[1]} "))


def _word(value: str, line: int) -> Word:
    text = value.replace(_NUMBER_SIGN, "#").strip()
    if text[:1] + text[-1:] in _QUOTE_PAIRS and text.count(text[0]) == 1:
        text = text[1:-1]
    if not text.isprintable() and any(unicodedata.category(each) == "Cs" for each in text):
        raise Unreadable(line, "A backslash here stands for half a character. Use single quotes.")
    return Word(text, line)


def _pairs(nodes: list[Node], line: int) -> Pairs:
    pairs = []
    for key, value in zip(nodes[::2], nodes[1::2], strict=True):
        if not isinstance(key, Word):
            raise Unreadable(key.line or line, "A list cannot stand before a colon.")
        pairs.append((key, value))
    return Pairs(pairs, line)
