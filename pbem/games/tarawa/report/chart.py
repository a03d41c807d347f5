"""The map: the ground and its works, the stacks, their moves and fire, and what cannot be seen."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbem.engine.chart import Chart, Clash, Counter, Frame, HexLayer, Point, Symbol, Track
from pbem.engine.overlays import LineOfFire, Missile
from pbem.engine.relief import Plot, Relief, Surface
from pbem.games.tarawa.model.events import Aimed, Fired, Moved, Shelled, Strike, TarawaEvent
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import US, Kind, enemy_of
from pbem.games.tarawa.model.state import Going, Stage, Unit, stacks
from pbem.games.tarawa.orders.wording import conditions, make_up
from pbem.games.tarawa.report.chapters import chapters_of, clash_of
from pbem.games.tarawa.report.sightings import old_sightings
from pbem.games.tarawa.rules import plans, shots
from pbem.games.tarawa.rules.view import Known, TarawaView, field_of_view

_SIDE_MARGIN, _END_MARGIN = 0.66, 0.58
_MARK_WEST, _MARK_SOUTH = 0.24, 0.4


def charts(island: Island, view: TarawaView) -> list[Chart]:
    known, ground = view.known, island.ground
    points = [point_of(island, name) for name in ground.names]
    easts, norths = [point[0] for point in points], [point[1] for point in points]
    frame = Frame(
        min(easts) - _SIDE_MARGIN,
        max(easts) + _SIDE_MARGIN,
        min(norths) - _END_MARGIN,
        max(norths) + _END_MARGIN,
        on_globe=False,
    )
    cells = tuple((name, point_of(island, name), False) for name in ground.names)
    fought = dict.fromkeys(map(clash_of, chapters_of(view)))
    chart = Chart(
        title=f"Betio, end of turn {known.turn}" if known.turn else "Betio, before the landing",
        frame=frame,
        hexes=HexLayer(cells, 1, flat_top=True),
        relief=_relief(island, known),
        clashes=tuple(Clash(battle_mark(island, place), place) for place in fought if place),
        counters=(*_counters(island, known), *_ships(island, known)),
        tracks=tuple(dict.fromkeys(_tracks(island, view))),
        fire=tuple(lines_of_fire(island, view.events)),
        caption="North is at the top. A counter shows its firepower, and a star for a leader.",
    )
    return [chart]


def point_of(island: Island, name: str) -> Point:
    south, east = island.ground.hexes[name].centre()
    return round(east, 3), -south


def battle_mark(island: Island, name: str) -> Point:
    """In a corner of the hex, since a counter in the middle would hide it from a click."""
    east, north = point_of(island, name)
    return round(east - _MARK_WEST, 3), round(north - _MARK_SOUTH, 3)


def enemy_in(place: str) -> str:
    """The name of every enemy counter in a hex."""
    return f"Enemy in {place}"


def _relief(island: Island, known: Known) -> Relief:
    ground = island.ground
    is_watching = known.stage is not Stage.JAPANESE_SET_UP or any(u.concealed for u in known.ours)
    stage = known.stage if known.contacts else Stage.BATTLE
    seen = field_of_view(ground, stage, known.side, known.ours)
    wrecks = {wreck.at for wreck in known.wrecks}
    plots = tuple(
        Plot(
            name=name,
            at=point_of(island, name),
            surface=Surface(ground.terrain[name].value),
            level=ground.level[name],
            unseen=is_watching and name not in seen,
            wire=name in known.works.wire,
            trench=name in known.works.trenches,
            wreck=name in wrecks,
            holder=known.holders.get(name),
        )
        for name in ground.names
    )
    cliffs = sorted(
        sorted(cliff, key=lambda name: (-ground.level[name], name)) for cliff in ground.cliffs
    )
    return Relief(plots, tuple((high, low) for high, low in cliffs))


def _counters(island: Island, known: Known) -> Iterator[Counter]:
    for name, stack in stacks(known.ours).items():
        members = tuple(unit.name for unit in stack if unit.name != name)
        yield replace(_counter(island, name, stack), tag=name, members=members)
    for sightings, is_old in ((known.contacts, False), (old_sightings(island, known), True)):
        for sighting in sightings:
            apart = [[unit] for unit in sighting.units if unit.facing or unit.concealed]
            rest = [unit for unit in sighting.units if not (unit.facing or unit.concealed)]
            riders, afoot = [u for u in rest if u.aboard], [u for u in rest if not u.aboard]
            for units in filter(None, (*apart, riders, afoot)):
                counter = _counter(island, enemy_in(sighting.at), units)
                tag = f"turn {sighting.turn}" if is_old and sighting.turn else ""
                yield replace(counter, side=enemy_of(known.side), faded=is_old, tag=tag)


def _ships(island: Island, known: Known) -> Iterator[Counter]:
    gunfire = island.scenario.naval_gunfire
    for ship in gunfire.ships if known.stage is Stage.BATTLE else ():
        at, figures = point_of(island, _station(island, ship)), f"{gunfire.firepower} FP"
        yield Counter(ship, at, US, Symbol.DESTROYER, figures, "lies out in the lagoon", tag=ship)


def _station(island: Island, ship: str) -> str:
    """Ships are off the map, and are drawn along its seaward edge."""
    ground, ships = island.ground, island.scenario.naval_gunfire.ships
    farthest = max(map(ground.offshore, ground.ocean))
    edge = [at for at in ground.names if at in ground.ocean and ground.offshore(at) == farthest]
    return edge[(ships.index(ship) + 1) * len(edge) // (len(ships) + 1)]


def _counter(island: Island, name: str, units: Sequence[Unit]) -> Counter:
    head = units[0]
    facing = head.turret or (None if head.is_vehicle else head.facing)
    broken = sum(unit.broken for unit in units)
    flags = {
        "broken" if broken == len(units) else f"{broken} broken": broken,
        "stunned": head.stunned,
        "stuck": head.going is not Going.FREE or head.caught,
        "hidden": head.hidden,
        "aboard": head.aboard,
        "?": head.concealed and head.name,
    }
    return Counter(
        name=name,
        at=point_of(island, head.at),
        side=head.side,
        symbol=symbol_of(units),
        figures=_figures(island, units),
        note="; ".join(filter(None, [make_up(island, units), conditions(island, units)])),
        badge=next((flag for flag, holds in flags.items() if holds), ""),
        depth=len(units),
        arc=facing.bearing if facing else None,
    )


def symbol_of(units: Sequence[Unit]) -> Symbol:
    head = units[0]
    if head.is_vehicle:
        return Symbol.TANK if head.turret else Symbol.AMPHIBIAN
    if head.facing:
        return Symbol.GUN
    if head.kind is Kind.CREW and head.weapons:
        return Symbol.MACHINE_GUN
    if any(unit.half_squads for unit in units):
        return Symbol.INFANTRY
    return {Kind.LEADER: Symbol.LEADER, Kind.DUMMY: Symbol.DECOY}.get(head.kind, Symbol.UNKNOWN)


def _figures(island: Island, units: Sequence[Unit]) -> str:
    fit = [replace(unit, broken=False, stunned=0, aboard=None) for unit in units if unit.type]
    barrels = [barrel for unit in fit for barrel in shots.barrels_of(island, unit)]
    if guns := [each.weapon for each in barrels if each.weapon and shots.is_ordnance(island, each)]:
        return guns[0].type.split()[0]
    rated = (island.design(b.weapon) if b.weapon else island.rating(b.unit) for b in barrels)
    firepower = sum(each.firepower for each in rated)
    star = "\u2605" * any(unit.is_leader for unit in units)
    charges = sum(unit.charges for unit in units)
    if charges:
        return f"{firepower}, {charges} DC"
    return f"{firepower} FP{star}" if firepower else star


def _tracks(island: Island, view: TarawaView) -> Iterator[Track]:
    for move in view.happened(Moved):
        yield Track((point_of(island, move.start), point_of(island, move.end)), move.units[0].side)
    for stack in stacks(view.known.ours).values() if view.outcome is None else ():
        if stack[0].orders.move and (way := plans.whole_way(island, stack, view.known.enemy)):
            points = tuple(point_of(island, place) for place in (stack[0].at, *way))
            yield Track(points, view.side, planned=True)


def lines_of_fire(island: Island, events: Sequence[TarawaEvent]) -> Iterator[LineOfFire]:
    """One line for all that was fired from one hex at another."""
    told = [(e.firers[0], e.target, e.roll.success) for e in events if isinstance(e, Fired)]
    misses = (Strike.MISS, Strike.WATER)
    told += [(e.firer, e.target, e.strike not in misses) for e in events if isinstance(e, Aimed)]
    lines: dict[tuple[str, str, str], bool] = {}
    for firer, target, hit in told:
        key = firer.at, target, firer.side
        lines[key] = lines.get(key, False) or hit
    for salvo in (event for event in events if isinstance(event, Shelled)):
        lines[_station(island, salvo.ship), salvo.target, US] = salvo.roll.success
    for (start, end, side), hit in lines.items():
        if start != end:
            yield LineOfFire(
                point_of(island, start), point_of(island, end), side, Missile.SHELL, hit
            )
