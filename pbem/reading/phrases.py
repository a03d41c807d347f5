"""Cut a phrase such as `sail by night to Guadalcanal at 21 knots` into its parts."""

from collections.abc import Iterator

from pbem.engine.orders.fields import Phrases, Wording
from pbem.engine.prose import folded
from pbem.reading.document import Node, Pairs, Word

MOST_WORDS_IN_A_VERB = 6

Parts = dict[str, Node]


def parts_of(field: Phrases, node: Node) -> Parts:
    """The `do`, `count`, `with` and clauses of one phrase, as typed. Posted orders come cut."""
    if isinstance(node, Pairs) and "do" in (parts := {k.text: value for k, value in node.pairs}):
        return parts
    if not isinstance(node := words_of(node), Word):
        return {"do": node}
    return {key: Word(" ".join(words), node.line) for key, words in _cut(field, node.text)}


def words_of(node: Node) -> Node:
    """A colon after the verb, as in `sail to: Rabaul`, is a slip with only one meaning."""
    if isinstance(node, Pairs) and all(key.text != "do" for key, _ in node.pairs):
        words = [each for pair in node.pairs for each in pair]
        if all(isinstance(each, Word) for each in words):
            return Word(" ".join(each.text for each in words if isinstance(each, Word)), node.line)
    return node


def verb_as_typed(field: Phrases, text: str) -> tuple[str | None, str]:
    """The verb that a phrase is taken to have, and the words that are taken for it."""
    _, words = _count_and_words(field, text)
    verb, cut = _verb(field, words)
    return verb, " ".join(words[:cut])


def _count_and_words(field: Phrases, text: str) -> tuple[str | None, list[str]]:
    words = [word for word in text.split() if word.lower() not in field.fillers]
    if field.most_of_each and len(words) > 1 and (count := words[0].rstrip("xX")).isdecimal():
        return count, words[2:] if words[1].lower() == "x" else words[1:]
    return None, words


def _verb(field: Phrases, words: list[str]) -> tuple[str | None, int]:
    spellings = {
        folded(spelling): verb
        for verb, wording in field.verbs.items()
        for spelling in (verb, *wording.synonyms)
    }
    for cut in range(min(len(words), MOST_WORDS_IN_A_VERB), 0, -1):
        typed = folded(" ".join(words[:cut]))
        verb = spellings.get(typed) or spellings.get(typed.removesuffix("s"))
        if verb := verb or spellings.get(f"{typed}s"):
            return verb, cut
    return None, 0


def _cut(field: Phrases, text: str) -> Iterator[tuple[str, list[str]]]:
    count, words = _count_and_words(field, text)
    if count:
        yield "count", [count]
    verb, cut = _verb(field, words)
    if verb:
        yield "do", [verb]
        yield from clauses_in(field.verbs[verb], words[cut:])
        return
    # No verb fits. Leave off the clauses, so that the hint is for the word that is wrong.
    keywords = {key.split()[0] for wording in field.verbs.values() for key in wording.clauses}
    end = next((at for at, word in enumerate(words) if at and word.lower() in keywords), None)
    yield "do", words[:end]


def clauses_in(wording: Wording, words: list[str]) -> Iterator[tuple[str, list[str]]]:
    found: dict[str, list[str]] = {"with": []}
    current, position = "with", 0
    while position < len(words):
        for key in wording.clauses:
            length = len(key.split())
            if key not in found and " ".join(words[position : position + length]).lower() == key:
                current, found[key] = key, []
                position += length
                break
        else:
            found[current].append(words[position])
            position += 1
    return ((key, typed) for key, typed in found.items() if typed or key != "with")
