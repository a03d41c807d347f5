"""Who was lost or harmed in an exchange, where and by what, as far as one side knows."""

import re
from collections.abc import Iterator

import msgspec

from pbem.engine.briefing import Loss
from pbem.engine.prose import capitalised, counted, listed
from pbem.games.solomons.model.cards import Card
from pbem.games.solomons.model.events import Combatant, Signal, Topic
from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.model.theatre import FULL_SPEED, Theatre
from pbem.games.solomons.orders.wording import units
from pbem.games.solomons.report.actions import Story, stories
from pbem.games.solomons.report.log import by_island, troops_lost
from pbem.games.solomons.rules.view import SolomonsView

_MOST_NAMED = 3
# These losses reach the view only as lines of the log, whose words are fixed for an edition.
_WITH_ITS_SHIP = re.compile(r"(.+?) (?:is lost|has nowhere to land) when (.+) sinks\.")
_OVERRUN = re.compile(r"We lose (.+) on the ground at (.+)\.")
_LADEN = re.compile(r"(.+) sinks with (?:(\d+) troops?)?(?: and )?(?:(\d+) cargo)?\.")


class _Casualty(msgspec.Struct):
    unit: Combatant
    story: Story
    causes: list[str]


def losses(theatre: Theatre, view: SolomonsView) -> tuple[Loss, ...]:
    casualties = _casualties(theatre, view)
    wrecks = {e.unit.name: e.story.where for e in casualties if e.unit.side == view.side}
    lines = [signal.text for signal in view.happened(Signal) if signal.topic is Topic.LOSS]
    found = [
        *_in_action(theatre, view.side, casualties),
        *_squadrons_out_of_action(theatre, lines, wrecks),
        *_lading(theatre, lines, wrecks),
        *_ashore(theatre, view),
    ]
    return tuple(sorted(found, key=lambda loss: (loss.is_damage, -loss.points)))


def _casualties(theatre: Theatre, view: SolomonsView) -> list[_Casualty]:
    """Each unit once, as its last action left it."""
    found: list[_Casualty] = []
    for story in stories(theatre, view):
        for unit in story.fought.units:
            if not (unit.lost or unit.damage > unit.damage_before):
                continue
            causes = story.causes(unit)
            if earlier := next((e for e in found if _is_the_same(e, unit, story)), None):
                found.remove(earlier)
                causes = causes if unit.lost else [*earlier.causes, *causes]
            found.append(_Casualty(unit, story, causes))
    return found


def _is_the_same(earlier: _Casualty, unit: Combatant, story: Story) -> bool:
    was = earlier.unit
    if was.lost or earlier.story is story or (was.side, was.card) != (unit.side, unit.card):
        return False
    if unit.side == story.side or story.theatre.cards[unit.card].is_named:
        return was.name == unit.name
    # The enemy's letters change from one action to the next, so go by its damage and its place.
    is_near = earlier.story.fought.hex.distance(story.fought.hex) <= FULL_SPEED
    return is_near and was.damage == unit.damage_before


def _in_action(theatre: Theatre, side: str, casualties: list[_Casualty]) -> Iterator[Loss]:
    """A named ship that is sunk stands alone. Others that met one fate in one place are joined."""
    groups: dict[tuple[bool, str, str, str], list[_Casualty]] = {}
    for each in casualties:
        unit, story = each.unit, each.story
        alone = unit.name * (unit.lost and theatre.cards[unit.card].is_named)
        key = unit.side == side, story.state(unit), story.where, alone
        groups.setdefault(key, []).append(each)
    for (ours, fate, place, _), group in groups.items():
        named = [(each.unit.name, theatre.cards[each.unit.card]) for each in group]
        causes = listed(dict.fromkeys(cause for each in group for cause in each.causes))
        is_lost = group[0].unit.lost
        points = sum(card.cost for _, card in named) * is_lost
        yield Loss(ours, _title(named, ours), fate, f"by {causes}", place, points, not is_lost)


def _title(named: list[tuple[str, Card]], ours: bool) -> str:
    if ours and len(named) <= _MOST_NAMED:
        return listed(name for name, _ in named)
    return capitalised(listed(units(named)))


def _squadrons_out_of_action(
    theatre: Theatre, lines: list[str], wrecks: dict[str, str]
) -> Iterator[Loss]:
    groups: dict[tuple[str, str], list[str]] = {}
    for line in lines:
        if found := _WITH_ITS_SHIP.fullmatch(line):
            groups.setdefault((f"with {found[2]}", wrecks[found[2]]), []).append(found[1])
        elif found := _OVERRUN.fullmatch(line):
            groups["when the enemy took the base", f"on {found[2]}"] = re.split(
                ", | and ", found[1]
            )
    for (cause, place), names in groups.items():
        cards = [theatre.cards[name.rpartition(" ")[0]] for name in names]
        yield Loss(True, listed(names), "lost", cause, place, sum(card.cost for card in cards))


def _lading(theatre: Theatre, lines: list[str], wrecks: dict[str, str]) -> Iterator[Loss]:
    by_place: dict[str, list[re.Match[str]]] = {}
    for found in filter(None, map(_LADEN.fullmatch, lines)):
        by_place.setdefault(wrecks[found[1]], []).append(found)
    for place, ships in by_place.items():
        troops, cargo = (sum(int(each[part] or 0) for each in ships) for part in (2, 3))
        load = [counted(troops, "troop")] * bool(troops) + [f"{cargo} cargo"] * bool(cargo)
        cause = f"with {ships[0][1] if len(ships) == 1 else 'their ships'}"
        points = troops * theatre.scenario.economy.troop_price
        yield Loss(True, listed(load), "lost", cause, place, points)


def _ashore(theatre: Theatre, view: SolomonsView) -> Iterator[Loss]:
    for island, battles in by_island(view).items():
        for side in (view.side, ENEMY[view.side]):
            if troops := sum(troops_lost(battle, side) for battle in battles):
                name, points = counted(troops, "troop"), theatre.scenario.economy.troop_price
                ours = side == view.side
                yield Loss(ours, name, "killed", "in battle", f"on {island}", troops * points)
