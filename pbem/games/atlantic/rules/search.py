"""Who searches a sea area, who finds whom, and what follows (AT-94 to AT-97)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from pbem.engine.dice import Dice, Roll
from pbem.games.atlantic.model.events import Avoided, Covered, LayLow, Searched, Withdrew
from pbem.games.atlantic.model.orders import Target, When
from pbem.games.atlantic.model.terms import DIE, Alliance, Arm, Power, Weather
from pbem.games.atlantic.rules import losses, patrol_lines
from pbem.games.atlantic.rules.combat import fight
from pbem.games.atlantic.rules.parties import Member, Party
from pbem.games.atlantic.rules.reach import highest_box
from pbem.games.atlantic.rules.surprise import spend_surprise
from pbem.games.atlantic.rules.turn import Turn

Parties = Mapping[Alliance, Party]


def pickets(turn: Turn, alliance: Alliance) -> dict[str, int]:
    """A side's search number wherever it has a fresh ship or plane hunting (AT-87)."""
    numbers = {}
    for area in sorted(_watched(turn, alliance)):
        party = Party.present(turn, area, alliance)
        party = replace(party, members=tuple(party.of_arm(Arm.SHIPS, Arm.AIRCRAFT)))
        hunters = [each for each in _fresh(party) if each.orders.hunt is When.ALWAYS]
        if hunters and party.best_search_number > 0:
            numbers[area] = party.best_search_number
    return numbers


def _watched(turn: Turn, alliance: Alliance) -> set[str]:
    """Where a side's ships and planes might find something. It only saves looking elsewhere."""
    fresh, sighted = set(), set()
    weather_helps = turn.scenario.search.bad_weather > 0
    for navy in turn.state.of(alliance):
        for unit in navy.units:
            if unit.box is not None and (arm := turn.theatre.arm(unit.name)) is not Arm.SUBMARINES:
                if not unit.spent:
                    fresh.add(unit.place)
                if unit.box or unit.plane or arm is Arm.AIRCRAFT or weather_helps:
                    sighted.add(unit.place)
    return fresh & sighted


def contested(turn: Turn) -> list[str]:
    """The areas in which anyone might search, fight or be told something."""
    hiding = {boat for line in patrol_lines.forming(turn).values() for boat in line}
    axis = (unit for navy in turn.state.of(Alliance.AXIS) for unit in navy.units)
    places = _watched(turn, Alliance.ALLIES) | {u.place for u in axis if u.name not in hiding}
    return [area for area in turn.theatre.areas if area in places]


def search(turn: Turn, area: str) -> None:
    """One area's search, and its combats until the sides part."""
    parties = _committed(turn, area, explain=True)
    searchers = [side for side in Alliance if _start_search(parties[side], parties[side.enemy])]
    if not searchers:
        return
    strengths = _strengths(turn, area) if all(parties.values()) else Counter()
    for attempt in range(1, turn.scenario.search.bouts + 1):
        dice = turn.dice.within(turn.round, area, attempt)
        if not _search_and_fight(turn, parties, dice, searchers):
            break
        _withdraw(turn, area, strengths)
        parties, searchers = _committed(turn, area), []
        if not all(parties.values()):
            break
    losses.send_damaged_home(turn, area)


def _committed(turn: Turn, area: str, *, explain: bool = False) -> Parties:
    """Each side, less any submarines that lie low."""
    allies, axis = (Party.present(turn, area, side) for side in Alliance)
    if not (boats := axis.of_arm(Arm.SUBMARINES)):
        return {Alliance.ALLIES: allies, Alliance.AXIS: axis}
    hiding = [
        boat
        for boat in boats
        if boat.orders.commit is When.NEVER
        or patrol_lines.lies_in_wait(turn, boat.unit.name, boat.orders)
    ]
    boats = [boat for boat in boats if boat not in hiding]
    attack = sum(boat.rating.attack for boat in boats)
    asw = allies.only([0]).asw if allies.fleets else None
    low: dict[tuple[Power, str], list[Member]] = {}
    for boat in boats:
        limit = boat.orders.asw_limit
        if limit is None and boat.orders.commit is When.CONVOYS:
            limit = attack * turn.scenario.search.odds_against
        is_wanted = boat.orders.commit is When.ALWAYS or asw is not None
        if not is_wanted or (limit is not None and (asw or 0) > limit):
            low.setdefault((boat.navy.power, boat.force), []).append(boat)
    for (power, force), pack in low.items():
        if explain:
            names = tuple(boat.unit.name for boat in pack)
            turn.tell(power, LayLow(power, force, names, area, turn.round, asw))
        hiding += pack
    members = tuple(member for member in axis.members if member not in hiding)
    return {Alliance.ALLIES: allies, Alliance.AXIS: replace(axis, members=members)}


def _fresh(party: Party) -> Iterator[Member]:
    for member in party.members:
        if party.turn.is_at_war(member.navy.power) and not member.unit.spent:
            yield member


def _start_search(party: Party, enemy: Party) -> bool:
    """Spend the weakest hunter if a search could succeed, enemy submarines or none (AT-F4)."""
    wishes = (When.ALWAYS, When.CONVOYS) if party.fleets or enemy.fleets else (When.ALWAYS,)
    hunters = [member for member in _fresh(party) if member.orders.hunt in wishes]
    if not hunters or party.best_search_number < 1 + _convoy_modifier(enemy):
        return False
    weakest = min(hunters, key=lambda m: m.rating.attack + m.rating.asw + m.rating.strike)
    weakest.unit.spent = True
    return True


def _convoy_modifier(enemy: Party) -> int:
    if enemy.weather is Weather.STORM:
        return 0
    return -enemy.convoy_points // enemy.turn.scenario.search.convoy_points_per_bonus


def _search_and_fight(turn: Turn, parties: Parties, dice: Dice, searchers: list[Alliance]) -> bool:
    """One roll a side, and the combat that comes of it. Gives whether there was one."""
    rolls = {
        side: dice.roll(f"{side} search", sides=DIE)
        .plus(_convoy_modifier(parties[side.enemy]))
        .needing(at_most=parties[side].best_search_number)
        for side in Alliance
    }
    area, told = parties[Alliance.AXIS].area, list[Alliance]()
    if all(parties.values()) and any(roll.success for roll in rolls.values()):
        included = _included(parties, rolls)
        cover = _air_cover(included[Alliance.ALLIES])
        members = (*included[Alliance.ALLIES].members, *cover)
        covered = included | {Alliance.ALLIES: replace(included[Alliance.ALLIES], members=members)}
        terms = spend_surprise(covered, _surprise(turn, included, rolls))
        if terms.avoided_by is None:
            for plane in cover:
                plane.unit.place, plane.unit.box, plane.unit.spent = area, 0, True
                turn.sailed.add(plane.unit.name)
                power = plane.navy.power
                turn.tell(power, Covered(power, plane.force, (plane.unit.name,), area))
            fight(turn, covered, rolls, terms, dice)
            return True
        told = _witnesses(included[Alliance.AXIS], terms.avoided_by)
        for side in told:
            turn.tell(side, Avoided(area, turn.round, terms.avoided_by))
    for side in searchers:
        if side not in told:
            turn.tell(side, Searched(area, turn.round, rolls[side]))
    return False


def _witnesses(axis: Party, avoided_by: Alliance) -> list[Alliance]:
    """Who hears of an avoided combat (AT-F3).

    The Allies never hear that the Axis avoided one. If they heard of it only when no submarine
    was there, hearing nothing would tell them that one was.
    """
    is_secret = avoided_by is Alliance.AXIS or axis.of_arm(Arm.SUBMARINES)
    return [Alliance.AXIS] if axis.turn.theatre.fog and is_secret else list(Alliance)


def _included(parties: Parties, rolls: Mapping[Alliance, Roll]) -> dict[Alliance, Party]:
    """Each side's boxes that found the enemy. If a side found nothing, the enemy picks them."""
    found = {
        side: party.only([b for b in party.boxes if party.search_number(b) >= rolls[side].total])
        for side, party in parties.items()
        if rolls[side].success
    }
    return {
        side: found.get(side) or _picked_boxes(party, found[side.enemy].doctrine.target)
        for side, party in parties.items()
    }


def _picked_boxes(enemy: Party, target: Target) -> Party:
    if target is Target.ALL:
        return enemy
    if target is Target.CONVOYS and enemy.fleets:
        return enemy.only([0])
    boxes = [enemy.only([box]) for box in enemy.boxes]
    return min(boxes, key=lambda box: (not box.ships, box.attack(*Arm) + box.asw))


def _air_cover(allies: Party) -> list[Member]:
    """Fresh planes at their bases that are ordered to cover these convoys (AT-89)."""
    turn, area = allies.turn, allies.area
    if not allies.fleets or allies.weather is Weather.STORM:
        return []
    return [
        Member.of(turn, navy, plane)
        for navy in turn.state.of(Alliance.ALLIES)
        for force, orders in sorted(navy.orders.forces.items())
        if turn.is_at_war(navy.power) and orders.arm is Arm.AIRCRAFT and area in orders.cover
        for plane in navy.units_of(force)
        if not plane.spent and highest_box(turn.theatre, plane.name, plane.place, area) is not None
    ]


def _surprise(turn: Turn, included: Parties, rolls: Mapping[Alliance, Roll]) -> dict[Alliance, int]:
    totals = {
        side: party.best_search_number + rolls[side.enemy].faces[0]
        for side, party in included.items()
    }
    if turn.round == 1 and turn.initiative:
        totals[turn.initiative] += turn.scenario.initiative.surprise
    return {side: max(0, totals[side] - totals[side.enemy]) for side in Alliance}


def _strengths(turn: Turn, area: str) -> Counter[tuple[Power, str]]:
    """Each force's undamaged ships in the area."""
    return Counter(
        (member.navy.power, member.force)
        for side in Alliance
        for member in Party.present(turn, area, side).of_arm(Arm.SHIPS, Arm.SUBMARINES)
        if not member.unit.damaged
    )


def _withdraw(turn: Turn, area: str, strengths: Counter[tuple[Power, str]]) -> None:
    """A force that has had enough goes back to port (AT-105)."""
    left = _strengths(turn, area)
    for (power, force), strength in strengths.items():
        navy, lost = turn.state.navies[power], strength - left[power, force]
        if 100 * lost >= navy.orders.forces[force].withdraw_at * strength:
            units = [unit for unit in navy.units_of(force) if unit.place == area]
            if sound := tuple(unit.name for unit in units if not unit.damaged):
                turn.tell(power, Withdrew(power, force, sound, area))
            for unit in units:
                losses.abort(turn, Member.of(turn, navy, unit))
