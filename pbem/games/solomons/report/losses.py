"""Who was lost or harmed in an exchange, where and by what, as far as one side knows."""

from collections.abc import Iterator

import msgspec

from pbem.engine.briefing import Loss
from pbem.engine.prose import capitalised, counted, listed
from pbem.games.solomons.model.cards import Card
from pbem.games.solomons.model.events import Combatant
from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.model.signals import DeckLost, LoadLost, LoadSunk, Overrun, Surrendered
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders.log_lines import load
from pbem.games.solomons.orders.wording import units
from pbem.games.solomons.report.actions import Story, stories
from pbem.games.solomons.report.log import by_island, troops_lost
from pbem.games.solomons.rules.view import SolomonsView

_MOST_NAMED = 3
_BY_HAND = "in a battle fought by hand"


class _Casualty(msgspec.Struct):
    unit: Combatant
    story: Story
    causes: list[str]
    by_hand: bool


def losses(theatre: Theatre, view: SolomonsView) -> tuple[Loss, ...]:
    casualties = _casualties(theatre, view)
    wrecks = {e.unit.name: e.story.where for e in casualties if e.unit.side == view.side}
    found = [
        *_in_action(theatre, view.side, casualties),
        *_squadrons_out_of_action(theatre, view, wrecks),
        *_lading(theatre, view, wrecks),
        *_lading_of_survivors(theatre, view),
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
            causes, by_hand = story.causes(unit), story.is_by_hand
            if earlier := next((e for e in found if _is_the_same(e, unit, story)), None):
                found.remove(earlier)
                causes = causes if unit.lost else [*earlier.causes, *causes]
                by_hand = by_hand or (earlier.by_hand and not unit.lost)
            found.append(_Casualty(unit, story, causes, by_hand))
    return found


def _is_the_same(earlier: _Casualty, unit: Combatant, story: Story) -> bool:
    was = earlier.unit
    if was.lost or earlier.story is story or (was.side, was.card) != (unit.side, unit.card):
        return False
    if unit.side == story.side or story.theatre.cards[unit.card].is_named:
        return was.name == unit.name
    # The enemy's letters change from one action to the next, so go by its damage and its force.
    return earlier.story.force_of(was) == story.force_of(unit) and was.damage == unit.damage_before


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
        means = [f"by {causes}"] * bool(causes) + [_BY_HAND] * any(e.by_hand for e in group)
        yield Loss(ours, _title(named, ours), fate, listed(means), place, points, not is_lost)


def _title(named: list[tuple[str, Card]], ours: bool) -> str:
    if ours and len(named) <= _MOST_NAMED:
        return listed(name for name, _ in named)
    return capitalised(listed(units(named)))


def _squadrons_out_of_action(
    theatre: Theatre, view: SolomonsView, wrecks: dict[str, str]
) -> Iterator[Loss]:
    groups: dict[tuple[str, str], list[str]] = {}
    for lost in view.happened(DeckLost):
        if not lost.refuge:
            groups.setdefault((f"with {lost.ship}", wrecks[lost.ship]), []).append(lost.squadron)
    for overrun in view.happened(Overrun):
        key = "when the enemy took the base", f"on {overrun.island}"
        groups.setdefault(key, []).extend(overrun.squadrons)
    for (cause, place), names in groups.items():
        cards = [theatre.cards[name.rpartition(" ")[0]] for name in names]
        yield Loss(True, listed(names), "lost", cause, place, sum(card.cost for card in cards))


def _lading(theatre: Theatre, view: SolomonsView, wrecks: dict[str, str]) -> Iterator[Loss]:
    by_place: dict[str, list[LoadSunk]] = {}
    for sunk in view.happened(LoadSunk):
        by_place.setdefault(wrecks[sunk.ship], []).append(sunk)
    for place, ships in by_place.items():
        troops, cargo = sum(each.troops for each in ships), sum(each.cargo for each in ships)
        cause = f"with {ships[0].ship if len(ships) == 1 else 'their ships'}"
        points = troops * theatre.scenario.economy.troop_price
        yield Loss(True, load(troops, cargo), "lost", cause, place, points)


def _lading_of_survivors(theatre: Theatre, view: SolomonsView) -> Iterator[Loss]:
    for lost in view.happened(LoadLost):
        points = lost.troops * theatre.scenario.economy.troop_price
        yield Loss(
            True, load(lost.troops, lost.cargo), "lost", f"from {lost.ship}", _BY_HAND, points
        )


def _ashore(theatre: Theatre, view: SolomonsView) -> Iterator[Loss]:
    for island, battles in by_island(view).items():
        for side in (view.side, ENEMY[view.side]):
            if troops := sum(troops_lost(battle, side) for battle in battles):
                name, points = counted(troops, "troop"), theatre.scenario.economy.troop_price
                ours = side == view.side
                yield Loss(ours, name, "killed", "in battle", f"on {island}", troops * points)
    for end in view.happened(Surrendered):
        name, points = (
            counted(end.troops, "troop"),
            end.troops * theatre.scenario.economy.troop_price,
        )
        yield Loss(end.side == view.side, name, "overrun", "in battle", f"on {end.island}", points)
