"""What a combat result does to a ship, a plane or a convoy (AT-104)."""

from pbem.engine.dice import Roll
from pbem.games.atlantic.model.events import Blow, Casualty, Fate
from pbem.games.atlantic.model.terms import CONVOY_POINT, Arm, Kind, Result
from pbem.games.atlantic.rules.forces import remove_from_map
from pbem.games.atlantic.rules.parties import Member, Party
from pbem.games.atlantic.rules.reach import return_port
from pbem.games.atlantic.rules.turn import Turn, seen

_TAKEN = {Result.DESTROY: Fate.SUNK, Result.DAMAGE: Fate.DAMAGED, Result.ABORT: Fate.ABORTED}
_SAVED = {Result.DESTROY: Fate.DAMAGED, Result.DAMAGE: Fate.ABORTED, Result.ABORT: Fate.UNHARMED}


def hit_convoy(party: Party, result: Result) -> Blow:
    """Each point comes from whichever power has the most there."""
    table, area = party.turn.scenario.combat, party.area
    struck = min(party.convoy_points, table.convoy_ship)
    sunk = min(struck, table.convoy_sunk[result])
    party.turn.unstruck = party.turn.unstruck or party.turn.convoys_at_sea()
    for point in range(struck):
        navy = max(party.fleets, key=lambda each: each.convoys.at_sea.get(area, 0))
        navy.convoys.add(area, -1)
        if point < sunk:
            party.turn.state.count_loss(navy.power, CONVOY_POINT)
        else:
            navy.convoys.spent += 1
    party.turn.convoys_sunk += sunk
    return Blow(result, sunk=sunk, aborted=struck - sunk)


def hit_ship(turn: Turn, ship: Member, result: Result, save: Roll) -> Blow:
    """A roll above the ship's defence takes the next milder result."""
    unit = ship.unit
    before = seen(turn.theatre, unit, ship.navy.power.alliance)
    save = save.needing(at_most=ship.rating.defence + unit.damaged)
    fate = _TAKEN[result] if save.success else _SAVED[result]
    if fate is Fate.DAMAGED and unit.damaged:
        fate = Fate.SUNK
    if fate is Fate.SUNK:
        destroy(turn, ship)
    elif fate is Fate.DAMAGED:
        unit.damaged = True
    elif fate is Fate.ABORTED:
        drive_off(turn, ship)
    return Blow(result, before, fate, save)


def lose_dogfight(turn: Turn, member: Member, fate: Fate) -> None:
    """A carrier's plane that is only turned back can fly again."""
    if member.arm is not Arm.AIRCRAFT:
        if fate is Fate.SUNK:
            member.unit.plane = ""
            turn.state.count_loss(member.navy.power, Kind.CARRIER_PLANE.value)
    elif fate is Fate.SUNK:
        destroy(turn, member)
    elif fate is Fate.ABORTED:
        drive_off(turn, member)


def destroy(turn: Turn, member: Member) -> None:
    """A named ship is gone for good. Anything else can be built again."""
    name, yards = member.unit.name, member.navy.yards
    remove_from_map(member.navy, member.unit)
    (yards.gone if turn.theatre.roster[name].year is None else yards.pool).append(name)
    turn.submarines_sunk += member.arm is Arm.SUBMARINES
    turn.stations.pop(name, None)
    turn.state.count_loss(member.navy.power, member.rating.kind.value)
    if member.unit.plane:
        turn.state.count_loss(member.navy.power, Kind.CARRIER_PLANE.value)
    _tell_owner(turn, member, Fate.SUNK)


def drive_off(turn: Turn, member: Member) -> None:
    abort(turn, member)
    if not member.unit.damaged:
        _tell_owner(turn, member, Fate.ABORTED)


def abort(turn: Turn, member: Member) -> None:
    unit, yards = member.unit, member.navy.yards
    turn.held.pop(unit.name, None)
    if not unit.damaged:
        unit.put_in(return_port(turn.theatre, turn.state.situation, unit, member.orders.then.port))
        return
    remove_from_map(member.navy, unit)
    yards.repairs.append(unit.name)
    _tell_owner(turn, member, Fate.DAMAGED)
    if unit.plane:
        yards.carrier_planes.append(unit.plane)
        yards.pilots += 1


def send_damaged_home(turn: Turn, area: str) -> None:
    for navy in turn.state.of():
        for unit in [each for each in navy.units if each.place == area and each.damaged]:
            abort(turn, Member.of(turn, navy, unit))


def _tell_owner(turn: Turn, member: Member, fate: Fate) -> None:
    power, unit = member.navy.power, member.unit
    turn.tell(power, Casualty(power, member.force, (unit.name,), fate, unit.place))
