"""The installed games, and scenarios read from their files."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import entry_points
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from pbem.engine.canonical import canonical
from pbem.engine.document import Items, Node, Pairs, Unreadable, from_data, parse, to_data
from pbem.engine.orders.reading import Reader
from pbem.engine.prose import hint, matching
from pbem.engine.rules import AnyRules, Game
from pbem.errors import Refusal
from pbem.text import decode

ENTRY_POINT_GROUP = "pbem.games"


@dataclass(frozen=True)
class ScenarioInfo:
    name: str
    title: str
    summary: str
    sides: list[str]
    options: dict[str, Any]
    """Each option's value unless a game sets another."""


def installed_rules() -> list[str]:
    return sorted(entry_points(group=ENTRY_POINT_GROUP).names)


@cache
def game(rules_name: str) -> Game:
    for entry_point in entry_points(group=ENTRY_POINT_GROUP, name=rules_name):
        found: Game = entry_point.load()
        return found
    raise Refusal(
        f'No installed package has the rules "{rules_name}".',
        f"Install the one that does, or upgrade pbem. {hint(rules_name, installed_rules())}",
    )


def scenario_names() -> list[str]:
    return sorted(_shipped())


def scenarios() -> list[ScenarioInfo]:
    """Every installed scenario."""
    return [
        ScenarioInfo(each.name, each.title, each.summary, list(each.side_ids), dict(each.options))
        for each in (load_scenario(name).scenario for name in scenario_names())
    ]


def load_scenario(scenario: str | Path, options: Mapping[str, object] | None = None) -> AnyRules:
    """The rules bound to an installed scenario or to a scenario file, with these options set."""
    source, text = _find(scenario)
    try:
        document = _parsed(text)
        data = to_data(document)
    except Unreadable as error:
        raise Refusal(f"{source}:{error.line}: {error.cause}") from None
    if not isinstance(data, dict) or not isinstance(data.get("rules"), str):
        raise Refusal(
            f"{source} is not a scenario.", "It needs a `rules:` line that names its game."
        )
    rules_type = game(data["rules"]).rules
    data["options"] = _options(rules_type, data.get("options") or {}, options or {})
    try:
        typed = msgspec.convert(_with_flags(data), rules_type.scenario_type, strict=False)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at ")
        where = f"{source}:{_line_at(document, path)}" if path else source
        raise Refusal(f"{where}: {cause}.", "Correct the scenario file.") from None
    return bind(data["rules"], canonical(typed))


@lru_cache(maxsize=16)
def bind(rules_name: str, scenario: bytes) -> AnyRules:
    """The rules bound to a scenario as a game stores it."""
    rules_type = game(rules_name).rules
    try:
        return rules_type(msgspec.json.decode(scenario, type=rules_type.scenario_type))
    except msgspec.DecodeError as error:
        raise Refusal(
            f"This game's scenario does not fit the installed {rules_name} rules: {error}.",
            "Use the same release of pbem as the host.",
        ) from None


_parsed = lru_cache(maxsize=16)(parse)


def _shipped() -> dict[str, Game]:
    return {name: game(rules) for rules in installed_rules() for name in game(rules).scenarios}


def _find(scenario: str | Path) -> tuple[str, str]:
    shipped = _shipped()
    if isinstance(scenario, str) and (names := matching(scenario, shipped)):
        file = files(shipped[names[0]].scenario_package) / f"{names[0]}.yaml"
        return file.name, decode(file.read_bytes())
    if Path(scenario).is_file():
        return str(scenario), decode(Path(scenario).read_bytes())
    raise Refusal(f'No scenario or file is called "{scenario}".', hint(str(scenario), shipped))


def _options(rules_type: type[AnyRules], *layers: object) -> dict[str, Any]:
    """The scenario's own options, overlaid with those that were asked for."""
    values = Reader(rules_type.options).read(from_data({}))
    for layer in layers:
        reader = Reader(rules_type.options)
        given = reader.read(from_data(dict(layer) if isinstance(layer, Mapping) else layer))
        if reader.problems:
            raise Refusal(" ".join(problem.text for problem in reader.problems))
        named = layer if isinstance(layer, Mapping) else {}
        values |= {key: given[key] for typed in named for key in matching(str(typed), given)}
    return values


def _with_flags(data: Any) -> Any:
    """Spell yes and no as msgspec reads them."""
    if isinstance(data, dict):
        return {key: _with_flags(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_with_flags(item) for item in data]
    return {"yes": "true", "no": "false"}.get(data.lower(), data) if isinstance(data, str) else data


def _line_at(node: Node, path: str) -> int:
    """The line nearest to a place that msgspec spells as `$.areas[2].hex`."""
    for key, index in re.findall(r"\.([^.\[`]+)|\[(\d+)\]", path.partition("[...]")[0]):
        if isinstance(node, Pairs):
            node = next((value for name, value in node.pairs if name.text == key), node)
        elif isinstance(node, Items) and index:
            node = node.items[int(index)]
    return node.line or 1
