"""Where on the form a stray line belongs, and how to write it there."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import cast

from pbem.engine.orders.fields import (
    Action,
    Field,
    Flag,
    Groups,
    Number,
    Path,
    Phrases,
    Section,
    Units,
)
from pbem.engine.prose import folded, listed, matching, nearest, quoted, with_article
from pbem.reading.document import Node, Pairs, Word, text_of, words_in
from pbem.reading.hints import whole_list
from pbem.reading.short_forms import LONGEST_SHORT_FORM, meanings, plain_words
from pbem.reading.typed_phrases import is_for_purposes

_ORDER = Section().noun
_MOST_SUGGESTED = 3
_MOST_WRITTEN_OUT = 10
_SLIP = 0.88
_ADDS = ("add", "attach", "remove", "detach", "drop")
_EVERYONE = {"all", "every", "everyone", "everybody", "everything", "each", "other", "rest"}
_SAME_ORDERS = (
    {"move", "sail", "go", "goto", "route", "path", "course", "destination", "patrol", "plan"},
    {"attack", "strike", "target", "fire", "shoot", "bomb", "shell", "raid", "engage"},
    {"face", "facing"},
    {"ship", "unit", "member"},
    {"buy", "build", "purchase"},
)
"""What one game calls by one of these words, another calls by the next."""


@dataclass(frozen=True)
class Directions:
    form: Section
    spelling: Callable[[Field, Node], str | None]
    """How the form would write a value in a field, or None if it cannot be read there."""

    def for_a_key(self, here: Section | Groups, path: Path, key: str, value: Node) -> str:
        """What to say of a line that starts with no name that is known here, if anything."""
        if found := self._for_a_unit(here, path, key, value):
            return found
        if isinstance(here, Section) and here.noun == _ORDER:
            return self._for_an_order(here, path, key, value)
        if path and (order := matching(key, self.form.fields)):
            return f"`{order[0]}:` belongs at the left margin."
        entries = _entries(here).values()
        if any(isinstance(entry, Section) and matching(key, entry.fields) for entry in entries):
            return f"{quoted(key)} belongs under {with_article(here.noun)}. Indent it further."
        if isinstance(value, Word) and (spelt := self._as_a_value(entries, key)):
            return f"the {here.noun} goes before the colon, as in `{value.text}: {spelt}`."
        said, units = set(plain_words(key)), list(_entries(here))
        if said & _EVERYONE and said <= _EVERYONE | {*plain_words(here.noun)} and units[1:]:
            whole = f": `{', '.join(units)}:`" if len(units) <= _MOST_WRITTEN_OUT else ""
            return (
                f"to order several alike, name each before the colon, with commas between{whole}."
            )
        if isinstance(here, Groups) and (meant := _by_initials(here, key)):
            return f"no {here.noun} is called {quoted(key)}. Did you mean {meant[0]}?"
        return ""

    def for_a_value(self, typed: str, names: Collection[str]) -> str:
        """For a target that is gone, or a force and a ship taken for each other."""
        if len(gone := meanings(typed, self.form.gone)[0]) == 1:
            return self.form.gone[gone[0]]
        for _, part, group, roster in self._rosters():
            members = roster.standing or ()
            if matching(typed, [group]) and members and all(each in names for each in members):
                return f"{group} is a {part.noun}. Name its {roster.noun}s: {listed(members)}."
            if group in names and (unit := matching(typed, members)):
                return f"{unit[0]} is {with_article(roster.noun)} in {group}. Name the {part.noun}."
        return ""

    def for_a_bare_value(self, unit: Section, path: Path, value: Node) -> str:
        """When nothing better can be said of words that stand where a unit's orders should."""
        is_group = isinstance(self.form.fields.get(path[0]), Groups)
        orders = [key for key, field in unit.fields.items() if field.listed] or list(unit.fields)
        return (
            f"{quoted(text_of(value))} is not an order. Put each on a line below, indented, with a "
            f"colon after its name: {listed(orders, 'or')}. To change nothing, leave {path[-1]} "
            f"out. `none` here {'disbands it' if is_group else 'cancels all its orders'}."
        )

    def for_a_ware(self, typed: str, path: Path) -> str:
        """A new force gets its ships by buying them, and they have no names until then."""
        kind = re.sub(r"[\d\s#-]+$", "", typed[:LONGEST_SHORT_FORM])
        for key, shop in self.form.fields.items() if path[2:] else ():
            if isinstance(shop, Phrases) and is_for_purposes(shop) and matching(kind, shop.verbs):
                return (
                    " If it is still to be bought, leave it out here, and put "
                    f"`for {path[1]}` after it under `{key}:`."
                )
        return ""

    def lines_for(self, unit: Section, value: Node) -> str:
        """The orders that take a value which was typed with none, as in `Chicago: Brisbane`."""
        orders = sorted(unit.fields.items(), key=lambda order: not order[1].listed)
        lines = (
            f"`{key}: {spelt}`"
            for key, field in orders
            if (field.listed or not isinstance(field, Flag | Number))
            and (spelt := self._spelt(field, value))
        )
        return listed(list(lines)[:_MOST_SUGGESTED], "or")

    def _as_a_value(self, entries: Iterable[Field], key: str) -> str | None:
        """For `D2: Johnston`, which is back to front."""
        return next(filter(None, (self._spelt(entry, Word(key)) for entry in entries)), None)

    def _for_a_unit(self, here: Section | Groups, path: Path, key: str, value: Node) -> str:
        for heading, part in self._parts():
            name = matching(key, entries := _entries(part))
            if not (name or path):
                name = list(filter(None, [nearest(key, entries, _SLIP)]))
            if part is not here and name:
                if path[:1] == (heading,):
                    return f"{name[0]} belongs straight under `{heading}:`. Indent it less."
                entry = entries[name[0]]
                has_orders = isinstance(entry, Section) or isinstance(value, Pairs)
                if has_orders or not path or self._spelt(entry, value):
                    return f"{name[0]} belongs under `{heading}:`. Move it there, indented."
        for heading, part, group, roster in self._rosters():
            if name := matching(key, roster.standing or ()):
                alone = f"`{roster_of(part)}: [{name[0]}]`"
                return (
                    f"{name[0]} is {with_article(roster.noun)} in {group}. Give the order to "
                    f"{group}, under `{heading}:`. To send it alone, make a new {part.noun} "
                    f"there with {alone}."
                )
        return ""

    def _for_an_order(self, here: Section, path: Path, key: str, value: Node) -> str:
        for roster, field in here.fields.items() if folded(key) in _ADDS else ():
            if isinstance(field, Units) and path:
                return whole_list(field, roster)
        if lines := list(self._other_wordings(here, key, value))[:_MOST_SUGGESTED]:
            return f"{quoted(key)} is not an order here. Did you mean {listed(lines, 'or')}?"
        if path and (order := matching(key, self.form.fields)):
            return f"`{order[0]}:` belongs at the left margin."
        powers = {
            heading: part
            for heading, part in self.form.fields.items()
            if type(part) is Section and part.noun == _ORDER
        }
        # Each power has orders like these, and another's would be another deed.
        if here in powers.values():
            return ""
        homes = [f"`{heading}:`" for heading, part in powers.items() if matching(key, part.fields)]
        for heading, part in () if path else self._parts():
            units = [part.new] if isinstance(part, Groups) else part.fields.values()
            if any(isinstance(unit, Section) and matching(key, unit.fields) for unit in units):
                homes.append(f"a name in `{heading}:`")
        return f"{quoted(key)} belongs under {listed(homes, 'or')}." if homes else ""

    def _other_wordings(self, here: Section, key: str, value: Node) -> Iterator[str]:
        """`return to: Cairns` is `then: return to Cairns`, and one game's `strike` is `attack`."""
        said = plain_words(key)
        alike = next((each for each in _SAME_ORDERS if each.intersection(said[:1])), set())
        for name, field in here.fields.items():
            if isinstance(field, Section | Groups):
                if _has_entries_for(field, value):
                    yield f"`{name}:`"
                continue
            spelt = None
            if isinstance(field, Action | Phrases) and _starts_a_verb(said, field):
                rest = text_of(value)
                spelt = self._spelt(field, Word(f"{key} {'' if rest == 'yes' else rest}".strip()))
                if not spelt and matching(key, field.verbs):
                    yield f"`{name}: {key} ...`"
                    continue
            if not spelt and alike.intersection(plain_words(name)[:1]):
                spelt = self._spelt(field, value)
            if spelt:
                yield f"`{name}: {spelt}`"

    def _spelt(self, field: Field, value: Node) -> str | None:
        keys, words = words_in(value)
        is_short = sum(len(word.text) + 1 for word in (*keys, *words)) <= LONGEST_SHORT_FORM
        return self.spelling(field, value) if is_short else None

    def _parts(self) -> Iterator[tuple[str, Section | Groups]]:
        """The parts of the form that list units by name."""
        for heading, part in self.form.fields.items():
            if isinstance(part, Section | Groups) and part.noun != _ORDER:
                yield heading, part

    def _rosters(self) -> Iterator[tuple[str, Groups, str, Units]]:
        for heading, part in self._parts():
            if isinstance(part, Groups) and (key := roster_of(part)):
                for group, entry in part.members.items():
                    yield heading, part, group, cast(Units, entry.fields[key])


def roster_of(groups: Groups) -> str:
    """The order that lists a group's units, if it has any."""
    return next((key for key, field in groups.new.fields.items() if isinstance(field, Units)), "")


def _by_initials(groups: Groups, typed: str) -> list[str]:
    """`Task Force 17` for TF 17."""
    initials = "".join(word if word.isdigit() else word[0] for word in typed.split())
    return matching(initials, groups.members)


def _entries(part: Section | Groups) -> Mapping[str, Field]:
    return part.members if isinstance(part, Groups) else part.fields


def _has_entries_for(part: Section | Groups, value: Node) -> bool:
    names = set(map(folded, _entries(part)))
    keys = [folded(key.text) for key, _ in value.pairs] if isinstance(value, Pairs) else []
    return bool(keys) and names.issuperset(keys)


def _starts_a_verb(said: tuple[str, ...], field: Action | Phrases) -> bool:
    return bool(said) and any(plain_words(verb)[:1] == said[:1] for verb in field.verbs)
