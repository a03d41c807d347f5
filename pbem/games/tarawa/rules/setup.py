"""The Japanese set-up, then the Marines' placement (TA-3 to TA-9, TA-B1)."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import UNSET, UnsetType

from pbem.engine.orders.fields import Path
from pbem.engine.orders.review import Fix, Problem
from pbem.engine.prose import counted, listed
from pbem.games.tarawa.model.ground import Facing
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import SideOrders
from pbem.games.tarawa.model.scenario import JAPAN, SIDES, US, Kind, Mount, Muster
from pbem.games.tarawa.model.state import State, Unit, Weapon, Works

SET_UP = "set up"


def first_state(island: Island, drawn: SideOrders) -> State:
    scenario = island.scenario
    marines = [mustered(island, each, US) for each in scenario.marines]
    garrison = [mustered(island, each, JAPAN) for each in scenario.garrison]
    place_marines(island, marines, usual_placement(island))
    return State(
        units=[*marines, *garrison],
        works=deploy_garrison(island, garrison, drawn),
        holders=dict.fromkeys(scenario.victory.objectives, JAPAN),
        memory={side: {} for side in SIDES},
        self_rally=dict.fromkeys(SIDES, ()),
        points={US: 0, JAPAN: terms.head_start} if (terms := scenario.victory.points) else UNSET,
    )


def mustered(island: Island, muster: Muster, side: str) -> Unit:
    kind, weapons = island.types[muster.type].kind, list(map(Weapon, muster.weapons))
    unit = Unit(muster.name, side, muster.type, kind, "", weapons=weapons, charges=muster.charges)
    if unit.is_vehicle:
        unit.facing = Facing.SOUTH_WEST
        has_turret = any(island.design(weapon).mount is Mount.TURRET for weapon in weapons)
        unit.turret = unit.facing if has_turret else None
    return unit


def start_hexes(island: Island, design: str) -> tuple[str, ...]:
    """Without the low tide, a tank that cannot swim starts one hex farther out (TA-6, TA-8)."""
    chassis = island.types[design].chassis
    stands_off = chassis and not chassis.water_points and not island.low_tide
    return island.ground.reef if stands_off else island.ground.surf


def usual_placement(island: Island) -> SideOrders:
    ground, marines = island.ground, island.scenario.marines
    return SideOrders(
        set_up={
            each.name: min(
                start_hexes(island, each.type),
                key=lambda at: (ground.range(each.at, at), at[0] != each.at[0]),
            )
            for each in marines
            if each.at in ground.ocean
        },
        aboard={each.name: each.at for each in marines if each.at not in ground.ocean},
    )


def as_it_stands(units: Sequence[Unit], works: Works) -> SideOrders:
    return SideOrders(
        set_up={unit.name: unit.at for unit in units if not unit.aboard},
        aboard={unit.name: unit.aboard for unit in units if unit.aboard},
        facing={u.name: u.facing for u in units if u.facing and not u.is_vehicle},
        hidden=tuple(unit.name for unit in units if unit.hidden and not unit.facing),
        wire=numbered("Wire", works.wire),
        trenches=numbered("Trench", works.trenches),
    )


def numbered(noun: str, places: Sequence[str]) -> dict[str, str]:
    return {f"{noun} {number}": place for number, place in enumerate(places, 1)}


def deploy_garrison(island: Island, units: Sequence[Unit], orders: SideOrders) -> Works:
    for unit in units:
        unit.at, unit.facing = orders.set_up[unit.name], orders.facing.get(unit.name)
        unit.concealed, unit.hidden = True, unit.name in orders.hidden or bool(unit.facing)
    form_stacks(units)
    return Works(tuple(sorted(orders.wire.values())), tuple(sorted(orders.trenches.values())))


def place_marines(island: Island, units: Sequence[Unit], orders: SideOrders) -> None:
    for unit in units:
        unit.aboard = orders.aboard.get(unit.name)
        unit.at = orders.set_up[unit.aboard or unit.name]
    form_stacks(units)


def form_stacks(units: Sequence[Unit]) -> None:
    """Riflemen and leaders who start together are one stack. Everything else is its own."""
    heads: dict[object, str] = {}
    for unit in units:
        is_apart = unit.facing or unit.charges or unit.kind is Kind.DUMMY
        key = unit.name if is_apart else (unit.at, unit.aboard, unit.hidden)
        unit.stack = heads.setdefault(key, unit.name)


def faults(
    island: Island, units: Sequence[Unit], drawn: SideOrders, orders: SideOrders
) -> Iterator[Problem]:
    """Where orders clash, one that the player changed is blamed, since the drawn ones must pass."""
    placed = [unit.copy() for unit in units]
    if units[0].side == JAPAN:
        island = island.with_works(deploy_garrison(island, placed, orders))
        yield from _faulty_works(island, drawn, orders)
        yield from _faulty_garrison(island, placed, drawn, orders)
    else:
        place_marines(island, placed, orders)
        yield from _faulty_placement(island, placed, drawn, orders)
    limits = island.scenario.movement
    for place in sorted(set(orders.set_up.values())):
        there = [unit for unit in placed if unit.at == place and not unit.aboard]
        if not island.has_room(there):
            name = _changed([unit.name for unit in there], drawn.set_up, orders.set_up)
            most = f"{limits.squads_in_a_hex} squads and {limits.vehicles_in_a_hex} vehicles"
            text = f"{name}: {place} is too full, since a hex holds {most}. Choose another."
            fix = _put_back((SET_UP, name), drawn.set_up, orders.set_up)
            yield Problem((SET_UP, name), text, "TA-G24", fix=fix)


def _changed(names: Sequence[str], drawn: Mapping[str, str], given: Mapping[str, str]) -> str:
    return next((name for name in reversed(names) if given[name] != drawn[name]), names[-1])


def _put_back(path: Path, drawn: Mapping[str, str], given: Mapping[str, str]) -> Fix | UnsetType:
    name = path[-1]
    if given[name] == drawn[name]:
        return UNSET
    return Fix(f"Put {name} back in {drawn[name]}", path, drawn[name])


def _faulty_works(island: Island, drawn: SideOrders, orders: SideOrders) -> Iterator[Problem]:
    ground = island.ground
    for key, before, given, allowed, where, rule in (
        ("wire", drawn.wire, orders.wire, ground.beach, "on the shore at level 0", "TA-G19"),
        ("trenches", drawn.trenches, orders.trenches, ground.land, "on land", "TA-B1"),
    ):
        for name, place in sorted(given.items()):
            sharing = sorted(each for each in given if given[each] == place)
            fix = _put_back((key, name), before, given)
            if place not in allowed:
                text = f"{name}: {place} is not {where}. Move it there."
                yield Problem((key, name), text, rule, fix=fix)
            elif len(sharing) > 1 and name == _changed(sharing, before, given):
                text = f"{name}: {place} has one already. Move one."
                yield Problem((key, name), text, "TA-B1", fix=fix)
    if all(place in island.works.wire for place in ground.beach if island.is_landing(place)):
        name = _changed(sorted(orders.wire), drawn.wire, orders.wire)
        text = f"{name}: one open hex of the beach must be free of wire. Move one."
        yield Problem(("wire", name), text, "TA-B1")


def _faulty_garrison(
    island: Island, placed: Sequence[Unit], drawn: SideOrders, orders: SideOrders
) -> Iterator[Problem]:
    most = island.scenario.defences.hidden_squads
    if len(orders.hidden) > most:
        text = f"Only {counted(most, 'squad')} may hide, besides the guns. Choose fewer."
        kept = sorted(orders.hidden, key=lambda name: name in drawn.hidden)[:most]
        only = Fix(f"Hide only {listed(kept)}" if kept else "Hide none", ("hidden",), kept)
        yield Problem(("hidden",), text, "TA-B10", fix=only)
    for unit in placed:
        name, path = unit.name, tuple[str, ...]((SET_UP, unit.name))
        needs_cover = unit.kind is Kind.DUMMY or name in orders.hidden
        fix = _put_back(path, drawn.set_up, orders.set_up)
        if unit.at in island.ground.ocean:
            yield Problem(path, f"{name}: {unit.at} is ocean. Set up on land.", "TA-G27", fix=fix)
        elif needs_cover and not island.is_cover(unit.at):
            if unit.at == drawn.set_up[name]:
                moved = [("trenches", k) for k, at in drawn.trenches.items() if at == unit.at]
                is_newly_hidden = name in orders.hidden and name not in drawn.hidden
                path = ("hidden",) if is_newly_hidden or not moved else moved[0]
                if path == ("hidden",):
                    others = [each for each in orders.hidden if each != name]
                    fix = Fix(f"Do not hide {name}", path, others)
                else:
                    fix = _put_back(path, drawn.trenches, orders.trenches)
            text = f"{name} cannot hide in {unit.at}. Give it jungle, a building or a trench."
            yield Problem(path, text, "TA-B10", fix=fix)


def _faulty_placement(
    island: Island, placed: Sequence[Unit], drawn: SideOrders, orders: SideOrders
) -> Iterator[Problem]:
    for unit in placed:
        allowed = start_hexes(island, unit.type)
        if not unit.aboard and unit.at not in allowed:
            rule = "TA-6" if allowed == island.ground.surf else "TA-8"
            where = "be ocean by the shore" if rule == "TA-6" else "be two hexes out"
            text = f"{unit.name}: its hex must {where}. Try {allowed[0]} to {allowed[-1]}."
            nearest = min(
                allowed, key=lambda at: (island.ground.range(unit.at, at), at[0] != unit.at[0])
            )
            path = (SET_UP, unit.name)
            yield Problem(path, text, rule, fix=Fix(f"Place it in {nearest}", path, nearest))
        if riders := [each for each in placed if each.aboard == unit.name]:
            chassis = island.chassis(unit)
            leaders = sum(each.is_leader for each in riders)
            if leaders > chassis.leaders or sum(u.half_squads for u in riders) > 2 * chassis.squads:
                name = _changed([each.name for each in riders], drawn.aboard, orders.aboard)
                room = (
                    f"{counted(chassis.squads, 'squad')} and {counted(chassis.leaders, 'leader')}"
                )
                text = f"{name}: {unit.name} holds only {room}. Put someone in another LVT."
                fix = _put_back(("aboard", name), drawn.aboard, orders.aboard)
                yield Problem(("aboard", name), text, "TA-B1", fix=fix)
