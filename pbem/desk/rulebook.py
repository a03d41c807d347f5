"""A game's rulebook as a page, with an anchor at each heading and each numbered rule."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from pbem import catalog
from pbem.engine.rules import AnyRules
from pbem.report.rendering import render

_RULE_NUMBER = re.compile(r"\b[A-Z]{2,3}-[A-Z]?\d+\b")


def rulebook_page(rules: AnyRules) -> str:
    text = catalog.rulebook(rules.scenario.rules) or "This game comes with no rulebook."
    # A rulebook can come from any package, so HTML in it stays text.
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    tokens = markdown.parse(re.sub(r"(?s)<!--.*?-->", "", text))
    taken: set[str] = set()
    for token, anchor in _anchors(tokens):
        if anchor not in taken:
            taken.add(anchor)
            token.attrSet("id", anchor)
    _anchor_mentions(tokens, taken)
    body = markdown.renderer.render(tokens, markdown.options, {})
    return render(rules, "desk-rules.html.j2", title=rules.scenario.title, body=body)


def _anchors(tokens: Sequence[Token]) -> Iterator[tuple[Token, str]]:
    """A heading's is spelt as on GitHub. A rule is defined where its number stands in bold."""
    for opening, content in pairwise(tokens):
        if opening.type == "heading_open":
            yield opening, re.sub(r"[^\w -]", "", content.content.lower()).replace(" ", "-")
        for mark, words in pairwise(content.children or ()):
            if mark.type == "strong_open" and (number := _RULE_NUMBER.match(words.content)):
                yield mark, number[0]


def _anchor_mentions(tokens: Sequence[Token], taken: set[str]) -> None:
    """A rule that never stands in bold is found where it is first cited."""
    for token in tokens:
        for number in _RULE_NUMBER.findall(token.content):
            if token.children and number not in taken:
                taken.add(number)
                anchor = Token("html_inline", "", 0, content=f'<span id="{number}"></span>')
                token.children.insert(0, anchor)
