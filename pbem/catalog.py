"""The installed games, and scenarios read from their files."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import entry_points
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from pbem.engine.amendment import trial_faults
from pbem.engine.canonical import canonical
from pbem.engine.dice import Dice
from pbem.engine.document import Pairs, Unreadable, Word, from_data, parse
from pbem.engine.orders.reading import Reader
from pbem.engine.prose import folded, hint, matching, stumble
from pbem.engine.referee import set_up
from pbem.engine.rules import AnyRules, Game
from pbem.engine.scenario import Scenario
from pbem.engine.typed_reading import read_as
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


def rulebook(rules_name: str) -> str | None:
    """A game's rulebook in Markdown, from its own package or from pbem's manual."""
    places = (files(game(rules_name).scenario_package), files("pbem.docs") / "rules")
    found = (file for place in places if (file := place / f"{rules_name}.md").is_file())
    return next((file.read_text("utf-8") for file in found), None)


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
    source, text, is_shipped = _find(scenario)
    try:
        typed = _read(text)
    except Unreadable as error:
        raise Refusal(f"{source}:{error.line}: {error.cause}") from None
    chosen = _options(game(typed.rules).rules, typed.options, options or {})
    rules = bind(typed.rules, canonical(replace(typed, options=chosen)))
    if not is_shipped:
        _try_the_opening(rules, source)
    return rules


def _try_the_opening(rules: AnyRules, source: str) -> None:
    try:
        faults = list(trial_faults(rules, set_up(rules, Dice(b"trial"))))
    except Exception as error:
        # Numbers that the rules were never tried with can fail in any way.
        faults = [f"The rules cannot work with it ({stumble(error)})."]
    if faults:
        cause = f"{source}: its first turn cannot be played. {' '.join(faults)}"
        raise Refusal(cause, "Correct the scenario file.")


@lru_cache(maxsize=16)
def _read(text: str) -> Scenario:
    document = parse(text)
    pairs = document.pairs if isinstance(document, Pairs) else []
    named = next((value for key, value in pairs if folded(key.text) == "rules"), None)
    if not isinstance(named, Word):
        raise Unreadable(1, "This is not a scenario. It needs a `rules:` line naming its game.")
    rules_type = game(named.text).rules
    rest = [(key, value) for key, value in pairs if folded(key.text) != "options"]
    given = next((value for key, value in pairs if folded(key.text) == "options"), Word(""))
    reader = Reader(rules_type.options)
    options = from_data(reader.read(given))
    for problem in reader.problems:
        raise Unreadable(problem.line or 1, problem.text)
    return read_as(rules_type.scenario_type, Pairs([*rest, (Word("options"), options)], 1))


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


def _shipped() -> dict[str, Game]:
    return {name: game(rules) for rules in installed_rules() for name in game(rules).scenarios}


def _find(scenario: str | Path) -> tuple[str, str, bool]:
    shipped = _shipped()
    if isinstance(scenario, str) and (names := matching(scenario, shipped)):
        file = files(shipped[names[0]].scenario_package) / f"{names[0]}.yaml"
        return file.name, decode(file.read_bytes()), True
    if Path(scenario).is_file():
        return str(scenario), decode(Path(scenario).read_bytes()), False
    raise Refusal(f'No scenario or file is called "{scenario}".', hint(str(scenario), shipped))


def _options(
    rules_type: type[AnyRules], own: Mapping[str, object], asked: Mapping[str, object]
) -> dict[str, Any]:
    """The scenario's own options, overlaid with those that were asked for."""
    kept = {key: value for key, value in own.items() if not matching(key, asked)}
    reader = Reader(rules_type.options)
    values = reader.read(from_data({**kept, **asked}))
    if reader.problems:
        raise Refusal(" ".join(problem.text for problem in reader.problems))
    return values
