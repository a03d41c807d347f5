"""Other ways to cut a typed phrase, for when its words are not quite the form's."""

import re
from collections.abc import Iterator

from pbem.engine.orders.fields import Flag, Number, Phrases, Place, Wording
from pbem.engine.prose import folded
from pbem.reading.lists import JOINER, Lookup, names_in
from pbem.reading.marks import DASH
from pbem.reading.phrases import MOST_WORDS_IN_A_VERB, clauses_in
from pbem.reading.short_forms import IDLE_WORDS, NUMBER_WORDS, is_whole
from pbem.reading.typed_numbers import has_a_number

_PREPOSITIONS = "to|for|at|in|into|on|by|during|under|from|near|off|towards?"
_UNITS = {"knots": "k(?:nots?|ts?|n)", "hexes": "hex(?:es)?"}

Cut = dict[str, str]


def spellings_of(field: Phrases) -> dict[str, str]:
    """Each way to say a verb, and the verb."""
    synonyms = {each: verb for verb, wording in field.verbs.items() for each in wording.synonyms}
    return synonyms | {verb: verb for verb in field.verbs}


def near_readings(field: Phrases, text: str, lookup: Lookup) -> Iterator[Cut]:
    """The longest verb first. `lookup` knows the verbs' spellings."""
    count, words = _counted(field, [e for e in text.split() if e.lower() not in field.fillers])
    spellings = spellings_of(field)
    if len(words) == 3 and has_a_number(words[1]):  # As in `load 20 troops`.
        said = f"{words[0]} {words[2]}"
        if (spelling := lookup(said)) and is_whole(said, spelling) and " " in spelling:
            yield {**count, "do": spellings[spelling], "with": words[1]}
    for cut in range(min(len(words), MOST_WORDS_IN_A_VERB), 0, -1):
        if spelling := lookup(" ".join(words[:cut])):
            verb = spellings[spelling]
            wording = field.verbs[verb]
            # Before a number few words are idle: `wait at 312` is a place, `sail at 0615` a time.
            last, is_numbered = folded(words[cut - 1]), "".join(words[cut:])[:1].isdigit()
            kept = IDLE_WORDS if isinstance(wording.takes, Number) else ("at",) * is_numbered
            if last not in kept:
                yield {**count, "do": verb, **_near_clauses(wording, words[cut:])}


def verb_of_moving(field: Phrases) -> str | None:
    """The verb that a place alone stands for, as in `sail to Choiseul -> Tulagi`."""
    for verb, wording in field.verbs.items():
        if wording.required == ("to",) and isinstance(wording.clauses["to"], Place):
            return verb
    return None


def bare_place(field: Phrases, text: str) -> Iterator[Cut]:
    if verb := verb_of_moving(field):
        yield {"do": verb, **_near_clauses(field.verbs[verb], text.split())}


def splittings(text: str, lookup: Lookup) -> Iterator[list[str]]:
    """Ways to take one item of a list for several phrases."""
    # `and` may belong to a phrase, as in `patrol Tulagi and Malaita then come home`.
    in_turn = JOINER.replace("[&+/|]", "[+/|]").replace("|and|", "|")
    for joiner in (in_turn, JOINER, rf"{JOINER}|{DASH}|(?<!sail)\sto\s"):
        if len(pieces := re.split(f"(?i)(?:[,;] ?)?(?:{joiner})|[,;] ?", text)) > 1 and all(pieces):
            yield pieces
    head, *tail = re.split(r"(?i)(?<=\d)(?= (?:to|for|within) (?:\D|\d+ hex))", text, maxsplit=1)
    if len(verbs := names_in(head, lookup)) > 1 and all(map(lookup, verbs)):
        yield [verb + "".join(tail) for verb in verbs]


def is_for_purposes(field: Phrases) -> bool:
    """Whether it is a shop whose wares are bought `for` something."""
    return any("for" in wording.clauses for wording in field.verbs.values() if wording.ware)


def for_one_purpose(field: Phrases, pieces: list[str]) -> list[str]:
    """In `Kongo and Haruna for Raid`, both are for Raid."""
    if not is_for_purposes(field):
        return pieces
    purpose, found = "", []
    for piece in reversed(pieces):
        own = re.search("(?i) for .*", piece)
        purpose = own[0] if own else purpose
        found.append(piece if own else piece + purpose)
    return found[::-1]


def _counted(field: Phrases, words: list[str]) -> tuple[Cut, list[str]]:
    text = " ".join(words)
    if not field.most_of_each:
        return {}, words
    # What is no whole number, such as 2-3, is cut off too, to be refused as a count.
    numbers = "|".join([*NUMBER_WORDS, rf"\d+(?:(?:{DASH}|[./]| to | or )\d+|\+)"])
    if match := re.match(rf"(?i)(?:(\d+) ?[x*\u00d7]|({numbers}|\d+)(?: more)?) (?=\S)", text):
        return {"count": match[1] or match[2]}, text[match.end() :].split()
    if match := re.search(r"(?i) (?:[x*\u00d7] ?(\d+)|\(x?(\d+)\))(?= |$)", text):
        return {"count": match[1] or match[2]}, text.replace(match[0], "", 1).split()
    return {}, words


def _near_clauses(wording: Wording, words: list[str]) -> Cut:
    text = re.sub(rf"^ {DASH} (?=\D)", " ", f" {' '.join(words)} ")
    text = re.sub(r" \(([^()]+)\) ", r" \1 ", text)
    for key, slot in wording.clauses.items():
        if isinstance(slot, Flag) and " " in key:
            near = rf" (?:(?:{_PREPOSITIONS}) (?:the )?|over)?{re.escape(key.split()[-1])} "
        elif isinstance(slot, Number) and slot.unit in _UNITS:
            near = rf" (?:{key} |@ ?)?(?:speed )?(?=\d+ ?{_UNITS[slot.unit]} )"
            near += r"| (?:at speed |speed |@ ?)(?=\d+ )" * (slot.unit == "knots")
        elif key == "and" and " and " not in text.lower():
            near = rf"{JOINER}|(?<=\S) to |(?<=\w){DASH}(?=\w)"
        elif key == "of":
            near = " (?:from|near|off) "
        else:
            continue
        text = re.sub(f"(?i){near}", f" {key} ", text, count=1)
    if "and" in wording.clauses:
        text = re.sub("(?i)^ (?:between|from) ", " ", text)
    cut = {key: " ".join(said) for key, said in clauses_in(wording, text.split())}
    # A value under the wrong little word, or none, goes to the one clause that could take it.
    free = [key for key, slot in wording.clauses.items() if not isinstance(slot, Flag | Number)]
    is_unplaced = wording.takes is None and "with" in cut and len(free) == 1 and free[0] not in cut
    if is_unplaced and not re.match(r"(?i)(from|away|out of|past|via|round|around)\b", cut["with"]):
        value = re.sub("(?i)^(?:to|for|into|towards?) ", "", cut["with"])
        if value != cut["with"] or free[0] in wording.required:
            cut = {free[0] if key == "with" else key: said for key, said in cut.items()}
            cut[free[0]] = value
    return cut
