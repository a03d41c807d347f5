"""The secret set-up (SA-2 to SA-7)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product

from pbem.engine.dice import Dice
from pbem.engine.hexes import COMPASS, Hex
from pbem.engine.orders.review import Problem
from pbem.engine.prose import listed
from pbem.games.samar.model.orders import CANCELLED
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.state import Command, Ship, State
from pbem.games.samar.model.tables import JAPAN, SIDES, Group, Trait

SET_UP = "set up"


def first_state(roster: Roster, dice: Dice) -> State:
    """Each side's form holds a legal set-up drawn at random, so that the enemy cannot know it."""
    ships = [new_ship(roster, name) for name in roster.design]
    commands = {}
    for side in SIDES:
        drawn, _ = dice.pick(legal_set_ups(roster, side), "set-up", side)
        place(roster, ships, drawn)
        commands[side] = first_command(roster, side)
    return State(ships, commands)


def first_command(roster: Roster, side: str) -> Command:
    return Command({group.name: group.orders.over(CANCELLED) for group in roster.groups(side)})


def pieces(roster: Roster, side: str) -> dict[str, Group]:
    """What a side places: whole groups, and the single ships of a divided one."""
    return {
        name: group
        for group in roster.groups(side)
        for name in (roster.members(group) if group.divided else [group.name])
        if len(group.starts) > 1
    }


def place(roster: Roster, ships: list[Ship], set_up: Mapping[str, str]) -> None:
    for ship in ships:
        if start := set_up.get(ship.name) or set_up.get(ship.group):
            ship.at = roster.scenario.start_hexes[start]


def start_named(roster: Roster, at: Hex) -> str | None:
    return next((name for name, start in roster.scenario.start_hexes.items() if start == at), None)


@lru_cache(maxsize=8)
def legal_set_ups(roster: Roster, side: str) -> list[dict[str, str]]:
    placed = pieces(roster, side)
    choices = product(*(group.starts for group in placed.values()))
    set_ups = (dict(zip(placed, starts, strict=True)) for starts in choices)
    return [each for each in set_ups if not any(faults(roster, side, each))]


def faults(roster: Roster, side: str, set_up: Mapping[str, str]) -> Iterator[Problem]:
    most = roster.scenario.sea.ships_in_a_hex
    crowd: Counter[str] = Counter()
    for group in roster.groups(side):
        members = roster.members(group)
        starts = [set_up.get(name) or set_up.get(group.name, group.starts[0]) for name in members]
        crowd.update(starts)
        shares = [starts.count(start) for start in group.starts]
        if group.divided and max(shares) - min(shares) > 1:
            crowded = group.starts[shares.index(max(shares))]
            text = (
                f"{group.name}: {max(shares)} of the {len(members)} are in {crowded}. "
                f"Share them as evenly as you can between {listed(group.starts)}."
            )
            yield Problem((SET_UP,), text, "SA-6")
    for start, number in sorted(crowd.items()):
        if number > most:
            text = f"{start} would hold {number} ships, and {most} is the most. Move a group out."
            yield Problem((SET_UP,), text, "SA-B3")


def new_ship(roster: Roster, name: str) -> Ship:
    design, group = roster.design[name], roster.group_of[name]
    reloads = roster.scenario.fire.japanese_reloads if group.side == JAPAN else 0
    return Ship(
        name=name,
        side=group.side,
        group=group.name,
        kind=design.kind,
        at=roster.scenario.start_hexes[group.starts[0]],
        heading=COMPASS.index(group.heading),
        boxes=design.boxes(),
        full_hull=design.hull,
        full_speed=design.speed,
        loaded=design.torpedo > 0,
        reloads=reloads if design.torpedo else 0,
        lucky=Trait.LUCKY in roster.traits[name],
    )
