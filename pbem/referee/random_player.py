"""The random player, which knows nothing of a game but its form."""

from collections.abc import Sequence
from random import Random
from typing import Any

from pbem.engine.orders.fields import (
    Action,
    Choice,
    Field,
    Flag,
    Formation,
    Groups,
    Name,
    Number,
    Orders,
    Phrases,
    Ranking,
    Route,
    Section,
    Units,
    standing,
)
from pbem.engine.rules import AnyRules, AnyView
from pbem.referee.judging import salvage

_LONGEST_LIST = 4
_CHANCE_OF_CHANGE = 0.7
_CHANCE_OF_NEW_GROUP = 0.5
_CHANCE_OF_DISBANDING = 0.05


def random_orders(rules: AnyRules, view: AnyView, rng: Random) -> Orders:
    """Legal orders: every field is sampled, and whatever fails the check is dropped."""
    return salvage(rules, view, sample(rules.form_for(view), rng)).orders


def sample(field: Field, rng: Random) -> Any:
    match field:
        case Section():
            return {
                key: sample(inner, rng) if rng.random() < _CHANCE_OF_CHANGE else standing(inner)
                for key, inner in field.fields.items()
            }
        case Groups():
            return _groups(field, rng)
        case Choice() | Name():
            return rng.choice(field.names) if field.names else None
        case Number():
            return field.least + field.step * rng.randint(
                0, (field.most - field.least) // field.step
            )
        case Flag():
            return rng.random() < 0.5
        case Units():
            # Adding to the set, or taking one from it, is legal far more often than a fresh draw.
            toggled = _some(field.names, rng)[:2]
            return [name for name in field.names if (name in standing(field)) != (name in toggled)]
        case Ranking():
            return _some(field.names, rng)
        case Route():
            return _route(field, rng)
        case Action():
            verb, takes = rng.choice(list(field.verbs.items()))
            return {"do": verb, "with": takes and sample(takes, rng)}
        case Phrases():
            return [_phrase(field, verb, rng) for verb in _some(list(field.verbs), rng)]
        case Formation():
            cells = [[column, row] for column in range(field.columns) for row in range(field.rows)]
            places = rng.sample(cells * field.stack, min(len(field.names), len(cells)))
            return dict(zip(field.names, places, strict=False))
    raise TypeError(field)


def _some(names: Sequence[str], rng: Random) -> list[str]:
    return rng.sample(names, rng.randint(0, min(len(names), _LONGEST_LIST)))


def _phrase(field: Phrases, verb: str, rng: Random) -> Orders:
    wording = field.verbs[verb]
    parts: Orders = {"do": verb}
    for key, slot in {"with": wording.takes, **wording.clauses}.items():
        wanted = slot is not None and (key in wording.required or rng.random() < 0.5)
        if slot and wanted and (value := sample(slot, rng)):
            parts[key] = value
    return parts


def _groups(field: Groups, rng: Random) -> Orders:
    groups = {
        name: None if rng.random() < _CHANCE_OF_DISBANDING else sample(member, rng)
        for name, member in field.members.items()
    }
    if rng.random() < _CHANCE_OF_NEW_GROUP:
        groups[f"Group {rng.randint(1, 99)}"] = sample(field.new, rng)
    return groups


def _route(field: Route, rng: Random) -> list[Any]:
    places: list[str] = []
    for _ in range(rng.randint(0, _LONGEST_LIST)):
        onward = field.links.get(places[-1] if places else field.start, field.places)
        if onward:
            places.append(rng.choice(onward))
    if field.leg is None:
        return list(places)
    return [{"to": place, **sample(field.leg, rng)} for place in places]
