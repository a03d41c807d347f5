"""Japan's covered ways, and its new dummies (TA-B17, TA-B18).

The enemy is told only that men whom he could see have vanished. Whether they left, and who is
behind each "?" afterwards, he must guess.
"""

from collections.abc import Container, Iterable, Mapping, Sequence

from pbem.games.tarawa.model.events import Fate, Gait, Moved
from pbem.games.tarawa.model.hindrances import Barred, Order, Why
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import JAPAN, US, Kind
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.rules.advance import with_room
from pbem.games.tarawa.rules.battle import Battle, whom


def obstacle(island: Island, start: str, end: str, enemy: Container[str]) -> Barred | None:
    most = island.scenario.defences.slip_range
    if not island.is_cover(end):
        return Barred(Why.NO_COVER, "TA-B17", end)
    if island.ground.range(start, end) > most:
        return Barred(Why.TOO_FAR, "TA-B17", end, start, figures=(float(most),))
    return Barred(Why.ENEMY_HOLDS, "TA-B17", end) if end in enemy else None


def bolt_holes(island: Island, start: str) -> list[str]:
    """Every hex that a stack could slip to from this one, if the enemy were not there."""

    def work_out() -> list[str]:
        return [end for end in island.ground.land if not obstacle(island, start, end, ())]

    return island.remembered(("bolt holes", start, island.works.trenches), work_out)


def spent_dummies(units: Iterable[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.kind is Kind.DUMMY and unit.lost]


def rebuilt(dummy: Unit, site: str) -> Unit:
    return Unit(dummy.name, dummy.side, dummy.type, dummy.kind, site, dummy.name, concealed=True)


def dummy_sites(island: Island, units: Iterable[Unit], enemy: Container[str]) -> list[str]:
    builders = {unit.at for unit in units if unit.is_infantry and unit.can_act}
    sites = {place for post in builders for place in bolt_holes(island, post)}
    return [place for place in island.ground.land if place in sites and place not in enemy]


def infiltrate(battle: Battle, sites: Mapping[str, str | None]) -> None:
    marines = {unit.at for unit in battle.state.force(US)}
    ordered = (stack for stack in battle.stacks() if stack[0].orders.slip)
    parties = [party for stack in ordered if (party := _party(battle, stack, marines))]
    if not (parties or sites):
        return
    # Those who lie low come first, so that it is a newcomer who is turned back from a full hex.
    parties.sort(key=lambda party: _goal(party) != party[0].at)
    going = with_room(battle, parties, Order.SLIP, _goal)
    # By hex and looks, since the order of the stacks would tell who went with whom.
    shown = (unit for party in going for unit in party if not unit.concealed)
    for unit in sorted(shown, key=lambda each: (each.at, each.type)):
        battle.befall(unit, Fate.VANISHED)
    for party in going:
        _slip(battle, party)
    for dummy in spent_dummies(battle.state.units):
        if site := sites.get(dummy.name):
            _rebuild(battle, dummy, site, marines)
    battle.look()


def _goal(party: Sequence[Unit]) -> str:
    return party[0].orders.slip or party[0].at


def _party(battle: Battle, stack: list[Unit], marines: Container[str]) -> list[Unit]:
    party, goal = [], _goal(stack)
    for unit in stack:
        states = {
            Why.BROKEN: unit.broken,
            Why.CAUGHT: unit.caught,
            Why.LOCKED: unit.at in marines,
        }
        if state := next((why for why, holds in states.items() if holds), None):
            battle.excuse(unit, Order.SLIP, Barred(state, "TA-B17"))
        else:
            party.append(unit)
    if party and goal in marines:
        battle.hinder(party[0], Order.SLIP, Barred(Why.MET_THE_ENEMY, "TA-B17", goal))
        return []
    return party


def _slip(battle: Battle, party: list[Unit]) -> None:
    start, end = party[0].at, _goal(party)
    for unit in party:
        unit.at, unit.concealed, unit.hidden = end, True, unit.hidden and start == end
        battle.prep_fired.add(unit.name)
        battle.lying_low.add(unit)
    if start != end:
        battle.journal.tell(JAPAN, Moved(battle.phase, whom(party, JAPAN), start, end, Gait.SLIP))


def _rebuild(battle: Battle, dummy: Unit, site: str, marines: Container[str]) -> None:
    fresh, units = rebuilt(dummy, site), battle.state.units
    if site in marines:
        battle.hinder(fresh, Order.REBUILD, Barred(Why.MET_THE_ENEMY, "TA-B18", site))
    else:
        units[units.index(dummy)] = fresh
        battle.befall(fresh, Fate.REBUILT)
