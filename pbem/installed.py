"""The installed games. Every command needs this much, so it imports little."""

from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import msgspec

from pbem.engine.canonical import canonical
from pbem.engine.orders.fields import standing
from pbem.engine.prose import hint
from pbem.engine.rules import AnyRules, Game
from pbem.errors import Refusal

ENTRY_POINT_GROUP = "pbem.games"


def installed_rules() -> list[str]:
    from importlib.metadata import entry_points

    return sorted(entry_points(group=ENTRY_POINT_GROUP).names)


@cache
def game(rules_name: str) -> Game:
    found = _own_game(rules_name) or _plugged_in_game(rules_name)
    if found is None:
        raise Refusal(
            f'No installed package has the rules "{rules_name}".',
            "Install the one that does, or use a newer pbem or a page that has this game. "
            + hint(rules_name, installed_rules()),
        )
    return found


def _own_game(rules_name: str) -> Game | None:
    """What its entry point would give, without the time that it takes to search them all."""
    module = rules_name.replace("-", "_")
    is_slug = module.isidentifier() and "_" not in rules_name
    if not (is_slug and find_spec(f"pbem.games.{module}")):
        return None
    found: Game = import_module(f"pbem.games.{module}").GAME
    return found


def _plugged_in_game(rules_name: str) -> Game | None:
    from importlib.metadata import entry_points

    named = entry_points(group=ENTRY_POINT_GROUP, name=rules_name)
    return next((entry_point.load() for entry_point in named), None)


def playable_editions(rules_name: str) -> tuple[int, ...]:
    rules_type = game(rules_name).rules
    return (*rules_type.older_editions, rules_type.edition)


class _Options(msgspec.Struct):
    options: dict[str, Any]


@lru_cache(maxsize=16)
def bind(rules_name: str, scenario: bytes, edition: int | None = None) -> AnyRules:
    """The rules bound to a stored scenario: under this edition if they play it, else the latest."""
    rules_type = game(rules_name).rules
    if edition in rules_type.older_editions:
        rules_type = rules_type.for_edition(edition)
    try:
        stated = msgspec.json.decode(scenario, type=_Options).options
        if newer := rules_type.options.fields.keys() - stated.keys():
            # An option that was added since the game began has its default, the old rule.
            chosen = stated | {key: standing(rules_type.options.fields[key]) for key in newer}
            scenario = canonical(msgspec.json.decode(scenario) | {"options": chosen})
        rules = rules_type(msgspec.json.decode(scenario, type=rules_type.scenario_type))
    except msgspec.DecodeError as error:
        raise Refusal(
            f"This game's scenario does not fit the installed {rules_name} rules: {error}.",
            "Use the same release of pbem as the host.",
        ) from None
    rules.stated_options = stated
    return rules
