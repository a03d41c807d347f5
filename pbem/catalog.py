"""Scenarios, read from their files, and rulebooks."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pbem.engine.canonical import canonical
from pbem.engine.dice import Dice
from pbem.engine.prose import folded, hint, matching
from pbem.engine.rules import AnyRules, Game
from pbem.engine.scenario import Scenario
from pbem.errors import Refusal, describe_error
from pbem.installed import bind, game, installed_rules
from pbem.reading.document import Pairs, Unreadable, Word, from_data
from pbem.reading.orders import Reader
from pbem.reading.parsing import MOST_CHARACTERS, read_typed
from pbem.reading.structs import read_as
from pbem.referee.amendment import trial_faults
from pbem.referee.exchange import set_up
from pbem.text import NotText, decode

__all__ = [
    "ScenarioInfo",
    "bind",
    "game",
    "load_scenario",
    "rulebook",
    "scenario_names",
    "scenario_text",
    "scenarios",
]

_OPENING_EXCHANGES = 3
"""Enough for each side to set up, and then a turn."""
_MOST_FAULTS_TOLD = 3


@dataclass(frozen=True)
class ScenarioInfo:
    name: str
    title: str
    summary: str
    sides: list[str]
    options: dict[str, Any]
    """Each option's value unless a game sets another."""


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


def scenario_text(scenario: str | Path) -> str:
    return _find(scenario)[1]


def load_scenario(scenario: str | Path, options: Mapping[str, object] | None = None) -> AnyRules:
    """The rules bound to an installed scenario or to a scenario file, with these options set."""
    source, text, is_shipped = _find(scenario)
    try:
        typed = _read(text)
    except Unreadable as error:
        raise Refusal(error.in_file(source)) from None
    chosen = _options(game(typed.rules).rules, typed.options, options or {})
    try:
        typed = replace(typed, options=chosen)
    except ValueError as error:
        raise Refusal(f"These options do not go together: {error}.") from None
    rules = bind(typed.rules, canonical(typed))
    if not is_shipped:
        _try_the_opening(rules, source)
    return rules


def _try_the_opening(rules: AnyRules, source: str) -> None:
    try:
        faults = list(trial_faults(rules, set_up(rules, Dice(b"trial")), _OPENING_EXCHANGES))
    except Exception as error:
        # Numbers that the rules were never tried with can fail in any way.
        faults = [f"The rules cannot work with it ({describe_error(error)})."]
    if faults:
        cause = f"{source}: its first turn cannot be played. {' '.join(faults[:_MOST_FAULTS_TOLD])}"
        raise Refusal(cause, "Correct the scenario file.")


@lru_cache(maxsize=16)
def _read(text: str) -> Scenario:
    document, _ = read_typed(text, _top_level_keys(text))
    pairs = document.pairs if isinstance(document, Pairs) else []
    named = next((value for key, value in pairs if folded(key.text) == "rules"), None)
    if not isinstance(named, Word):
        raise Unreadable(1, "This is not a scenario. It needs a `rules:` line naming its game.")
    try:
        rules_type = game("-".join(named.text.lower().split())).rules
    except Refusal as refusal:
        raise Unreadable(named.line or 1, str(refusal)) from None
    rest = [(key, value) for key, value in pairs if folded(key.text) != "options"]
    given, *again = [value for key, value in pairs if folded(key.text) == "options"] or [Word("")]
    reader = Reader(rules_type.options)
    options = from_data(reader.read(given))
    faults = [Unreadable(each.line or 1, each.text) for each in reader.problems]
    faults += [
        Unreadable(e.line or 1, '"options" is given twice. Keep one of them.') for e in again
    ]
    whole = Pairs([*rest, (Word("options"), options)], document.line)
    try:
        scenario: Scenario = read_as(rules_type.scenario_type, whole)
    except Unreadable as error:
        faults += [error, *error.others]
    if faults:
        first, *others = sorted(faults, key=lambda fault: fault.line)
        raise Unreadable(first.line, first.cause, others)
    return scenario


def _top_level_keys(text: str) -> tuple[str, ...]:
    """Found before the file can be parsed, since a greeting may stand in the way."""
    named = re.findall(r"(?im)^\s{0,9}rules\s{0,9}:\W{0,9}([\w -]{1,40})", text)[:9]
    known = [found[0] for name in named if (found := matching(name, installed_rules()))]
    return (game(known[0]).rules.scenario_type if known else Scenario).__struct_encode_fields__


def _shipped() -> dict[str, Game]:
    return {name: game(rules) for rules in installed_rules() for name in game(rules).scenarios}


def _find(scenario: str | Path) -> tuple[str, str, bool]:
    shipped = _shipped()
    if isinstance(scenario, str) and (names := matching(scenario, shipped)):
        file = files(shipped[names[0]].scenario_package) / f"{names[0]}.yaml"
        return file.name, decode(file.read_bytes()), True
    if Path(scenario).is_file():
        with Path(scenario).open("rb") as stream:
            # Enough to be over the limit in any encoding, and no more.
            data = stream.read(4 * MOST_CHARACTERS + 8)
        try:
            return str(scenario), decode(data), False
        except NotText as refusal:
            raise Refusal(f"{scenario}: {refusal.cause}", refusal.remedy) from None
    if Path(scenario).suffix:
        raise Refusal(f'There is no file "{scenario}".', "Check its name and its folder.")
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
