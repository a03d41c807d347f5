"""The kinds of field from which a game declares its order form.

Orders are plain data in the shape of the form. Each field's docstring gives its part of that shape.
"""

from collections.abc import Iterable
from typing import Any, TypeVar, final

import msgspec

Orders = dict[str, Any]
Path = tuple[str, ...]
"""The keys that lead from the top of the form to one order."""
EMPTY_CELL = "."
LONGEST_NAME = 30
T = TypeVar("T")


class Field(msgspec.Struct, frozen=True, kw_only=True, tag=True, tag_field="kind", gc=False):
    """What every kind of field on an order form has."""

    help: str = ""
    """What the field is for, in any position. The order reference prints it. That of the whole
    form tells a newcomer at the desk how to begin."""
    rule: str = ""
    note: str = ""
    """What the form says beside the field now."""
    default: Any = None
    """The value after `none`, for a field that holds a single one."""
    standing: Any = None
    """The value if the field is omitted. None stands for the default."""
    listed: bool = True
    """False keeps the field off the written form unless it is being changed."""


class Choice(Field, frozen=True):
    """One of the names, or None."""

    names: tuple[str, ...]
    noun: str = "choice"
    short_forms: tuple[str, ...] = ()
    """Those of the names that only abbreviate another, and so are not offered at the desk."""
    bearings: dict[str, int] = {}
    """For a facing, each name's degrees from north. The desk offers them round the counter."""
    synonyms: dict[str, str] = {}
    """Other words that may be typed for one of the names, such as `here` for a unit's own hex."""


class Place(Choice, frozen=True):
    """A choice that is made on the chart."""

    noun: str = "place"


class Number(Field, frozen=True):
    """A whole number, or None."""

    least: int
    most: int
    unit: str = ""
    step: int = 1


class Name(Field, frozen=True):
    """A name that the game's check judges, since the same orders may be what creates its bearer."""

    names: tuple[str, ...]
    """Those known already."""
    noun: str = "name"


class Flag(Field, frozen=True):
    """True or False."""


class Units(Field, frozen=True):
    """A set of the names, as a list in the order in which they are declared."""

    names: tuple[str, ...]
    noun: str = "unit"


class Ranking(Field, frozen=True):
    """Some of the names, as a list with the first choice first."""

    names: tuple[str, ...]
    noun: str = "choice"
    repeats: bool = False
    groups: str = ""
    """A `Groups` field at the top of the form whose members, new ones too, may also be named."""


@final
class Section(Field, frozen=True):
    """A mapping with a value for each of its fields."""

    fields: dict[str, Field] = {}
    noun: str = "order"
    lost: tuple[str, ...] = ()
    """Units that are no more, whose names must not be taken for slips of the pen."""
    terse: bool = False
    """Whether it may also be typed on one line, such as `sunk` or `2 damage, fired guns`."""
    hints: dict[str, str] = {}
    """What to tell a player who types one of these keys, if the section has no such field."""
    gone: dict[str, str] = {}
    """For the whole form: targets that can no longer be named, each with what to say of it."""


class Route(Field, frozen=True):
    """A list of places, or with `leg` a list of mappings of `to` and the leg's fields."""

    places: tuple[str, ...]
    noun: str = "place"
    leg: Section | None = None
    start: str = ""
    links: dict[str, tuple[str, ...]] = {}
    """Where one step leads from each place, if a route must go step by step."""
    longest: int = 0
    """If set, the most steps that the desk offers. The game's check has the last word."""
    costs: dict[str, dict[str, int]] = {}
    """Of each step in `links`, from and to. One that is left out costs 1."""
    dangers: dict[str, int] = {}
    """Between ways of equal cost, the desk takes the one whose places add up to least here."""


class Action(Field, frozen=True):
    """One of several verbs, as `{"do": verb, "with": its field's value or None}`, or None."""

    verbs: dict[str, Field | None]
    meanings: dict[str, str] = {}
    """A few words on each verb, for the desk to show beside it."""


class Ware(msgspec.Struct, frozen=True):
    """How something that can be bought is shown in the desk's shop."""

    shelf: str
    """The type that it is listed under, such as `Cruisers`."""
    price: str
    stock: int | None = None
    """How many can be bought now, if there is a limit."""
    date: str = ""
    """When it would be ready, or when it first comes on sale."""


class Wording(Field, frozen=True):
    """What may follow one verb of a `Phrases` field: a value, then clauses in any order."""

    takes: Field | None = None
    clauses: dict[str, Field] = {}
    """By the words that start them. A `Flag` is those words alone."""
    required: tuple[str, ...] = ()
    """The clauses that must be there, and `with` if the value must."""
    label: str = ""
    """What the order reference prints for a family of verbs that share this wording."""
    synonyms: tuple[str, ...] = ()
    ware: Ware | None = None
    """Set for a verb that names something to buy."""


class Phrases(Field, frozen=True):
    """A list of short phrases, such as `sail by night to Rabaul` or `4 Transports for Convoy`.

    Each is a mapping of `do` to its verb and, if given, `with`, `count` and each clause.
    """

    verbs: dict[str, Wording]
    noun: str = "step"
    most_of_each: int = 0
    """If set, a phrase may start with a count."""
    fillers: tuple[str, ...] = ()
    """Words that may be written, and mean nothing."""
    severable: bool = False
    """Whether the others still make sense when one phrase cannot be read."""
    hints: dict[str, str] = {}
    """What to tell a player whose phrase starts with one of these words, which are no verbs."""


@final
class Groups(Field, frozen=True):
    """A mapping from names that the player chooses to each group's orders.

    A group that is disbanded is None wherever orders may be read again, since one that is left out
    is unchanged. The rules get them `in_force`, with no such group.
    """

    members: dict[str, Section]
    new: Section
    noun: str = "group"
    most: int = 50


class Formation(Field, frozen=True):
    """A mapping from units to `[column, row]`, counted from 0 at the top left."""

    names: tuple[str, ...]
    columns: int
    rows: int
    stack: int = 1


_HOLDS_FIELDS = (Section, Groups)
_HOLDS_A_LIST = (Ranking, Units, Route, Phrases)
_NESTED = (list, tuple, dict)


def cancelled(field: Field) -> Any:
    """What `none` makes of a field."""
    if isinstance(field, _HOLDS_A_LIST):
        return []
    if isinstance(field, Section):
        return {key: cancelled(inner) for key, inner in field.fields.items()}
    if isinstance(field, Groups):
        return dict.fromkeys(field.members)
    if isinstance(field, Formation):
        return {}
    return bool(field.default) if isinstance(field, Flag) else field.default


def standing(field: Field) -> Any:
    """What a field holds if the player leaves it alone."""
    if type(field) is Section:
        return {key: standing(part) for key, part in field.fields.items()}
    if type(field) is Groups:
        return {key: standing(part) for key, part in field.members.items()}
    if (value := field.standing) is None:
        return cancelled(field)
    return _fresh_copy(value) if isinstance(value, _NESTED) else value


def in_force(field: Field, value: Any) -> Any:
    """Whole orders, less the groups that they disband."""
    if isinstance(field, Section):
        return {
            key: in_force(inner, value[key]) if type(inner) in _HOLDS_FIELDS else value[key]
            for key, inner in field.fields.items()
        }
    if isinstance(field, Groups):
        return {name: orders for name, orders in value.items() if orders is not None}
    return value


def typed(orders: Orders, kind: type[T]) -> T:
    """Orders as a game's own structs."""
    return msgspec.convert(orders, kind)


def untyped(phrases: Iterable[msgspec.Struct]) -> list[Orders]:
    """A game's own phrases as the value of a `Phrases` field."""
    return [msgspec.to_builtins(phrase) for phrase in phrases]


def _fresh_copy(value: Any) -> Any:
    if isinstance(value, dict):
        return {k: _fresh_copy(v) if isinstance(v, _NESTED) else v for k, v in value.items()}
    return [_fresh_copy(v) if isinstance(v, _NESTED) else v for v in value] if value else []


def inside(field: Field, key: str) -> Field | None:
    """The field under a key, for the fields that hold others."""
    if isinstance(field, Groups):
        return field.members.get(key, field.new)
    return field.fields.get(key) if isinstance(field, Section) else None
