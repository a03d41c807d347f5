"""The order form."""

from collections.abc import Container, Mapping, Sequence

import msgspec
from msgspec.structs import asdict, replace

from pbem.engine.orders.fields import (
    Choice,
    Field,
    Place,
    Ranking,
    Route,
    Section,
    Units,
)
from pbem.engine.prose import listed
from pbem.games.tarawa.model.ground import Facing
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import (
    BLANK,
    StackOrders,
)
from pbem.games.tarawa.model.scenario import JAPAN, US, Kind
from pbem.games.tarawa.model.state import Stage, Unit, stacks
from pbem.games.tarawa.orders import advice, hints
from pbem.games.tarawa.orders.fields import BEARINGS, stack_fields, values_of
from pbem.games.tarawa.orders.wording import conditions, ground_of, make_up, rated
from pbem.games.tarawa.rules import infiltration, plans, scouting, setup
from pbem.games.tarawa.rules.command import standing_orders
from pbem.games.tarawa.rules.view import Known

STACKS, SHIPS, REBUILD = "stacks", "ships", "rebuild"

_KEYS = dict(zip(StackOrders.__struct_fields__, StackOrders.__struct_encode_fields__, strict=True))


def form(island: Island, known: Known) -> Section:
    if (known.stage, known.side) == (Stage.JAPANESE_SET_UP, JAPAN):
        return _japanese_set_up(island, known)
    if (known.stage, known.side) == (Stage.US_PLACEMENT, US):
        return _us_placement(island, known)
    return _turn(island, known) if known.stage is Stage.BATTLE else Section()


def _filled(field: Field, values: Mapping[str, str], notes: Mapping[str, str]) -> dict[str, Field]:
    return {
        name: replace(field, default=str(value), note=notes.get(name, ""))
        for name, value in values.items()
    }


def _site(island: Island, legal: Container[str], help: str, rule: str) -> Field:
    """The desk offers only the legal hexes. Any other can be typed, and the check says why not."""
    hexes = island.ground.names
    barred = tuple(place for place in hexes if place not in legal)
    return Place(hexes, "hex", short_forms=barred, help=help, rule=rule)


def _posts(island: Island, units: Sequence[Unit], rule: str) -> dict[str, Field]:
    def post(unit: Unit) -> Field:
        legal = setup.start_hexes(island, unit.type) if unit.side == US else island.ground.land
        site = _site(island, legal, "Where a unit starts.", rule)
        return replace(site, default=unit.at, note=rated(island, unit))

    return {unit.name: post(unit) for unit in units if not unit.aboard}


def _japanese_set_up(island: Island, known: Known) -> Section:
    drawn, ground = setup.as_it_stands(known.ours, known.works), island.ground
    facing = Choice(
        values_of(Facing),
        bearings=BEARINGS,
        help="The middle of a gun's covered arc.",
        rule="TA-B8",
    )
    wire = _site(island, ground.beach, "A shore hex at level 0.", "TA-G19")
    trench = _site(island, ground.land, "Any land hex.", "TA-5")
    may_hide = tuple(unit.name for unit in known.ours if unit.kind is Kind.SQUAD)
    return Section(
        {
            setup.SET_UP: Section(_posts(island, known.ours, "TA-B1"), noun="unit"),
            "facing": Section(_filled(facing, drawn.facing, {}), noun="gun"),
            "hidden": Units(
                may_hide,
                noun="squad",
                standing=drawn.hidden,
                note="in cover; the guns are hidden anyway",
                help="The squad that starts hidden, besides the guns.",
                rule="TA-B10",
            ),
            "wire": Section(_filled(wire, drawn.wire, {}), noun="wire", note="shore, level 0"),
            "trenches": Section(_filled(trench, drawn.trenches, {}), noun="trench"),
        },
        help=advice.for_the_set_up(island.scenario),
        hints=hints.AT_SET_UP,
    )


def _us_placement(island: Island, known: Known) -> Section:
    usual = setup.as_it_stands(known.ours, known.works)
    notes = {unit.name: rated(island, unit) for unit in known.ours}
    carriers = tuple(u.name for u in known.ours if u.is_vehicle and island.chassis(u).squads)
    posts = _posts(island, known.ours, "TA-6, TA-B1")
    ride = Choice(carriers, "LVT", help="The LVT that carries a squad or leader.", rule="TA-7")
    return Section(
        {
            setup.SET_UP: Section(posts, noun="unit", note="ocean that touches the shore"),
            "aboard": Section(_filled(ride, usual.aboard, notes), noun="passenger"),
        },
        help=advice.FOR_THE_PLACEMENT,
        hints=hints.AT_SET_UP,
    )


def _turn(island: Island, known: Known) -> Section:
    ours = known.ours
    infantry = tuple(unit.name for unit in ours if not unit.is_vehicle)
    fields = {
        **stack_fields(island.ground.names),
        "join": Choice(
            infantry,
            noun="unit",
            listed=False,
            help="Take orders with another unit in this hex. Any order of its own detaches it.",
            rule="TA-B13",
        ),
    }
    members = stacks(ours)
    entries: dict[str, Field] = {
        unit.name: _entry(island, unit, members[unit.stack], fields) for unit in ours
    }
    note = "to split a stack, give one of its units orders of its own"
    roster = island.scenario.marines if known.side == US else island.scenario.garrison
    support = _ships(island, known) if known.side == US else _dummies(island, known)
    # A dummy that can be rebuilt is not out of the game.
    in_play = set(entries).union(*(section.fields for section in support.values()))
    lost = tuple(each.name for each in roster if each.name not in in_play)
    return Section(
        {
            STACKS: Section(entries, noun="unit", note=note, lost=lost),
            **support,
            "self rally": Ranking(
                infantry,
                noun="unit",
                standing=known.self_rally,
                listed=any(unit.broken for unit in ours),
                note="who should have the one try without a leader",
                help="Who gets the side's one try at rallying with no leader. Squads by default.",
                rule="TA-B6",
            ),
        },
        help=advice.for_a_turn(island.scenario, known.side),
        hints=hints.for_a_turn(island.scenario, known.side),
    )


def _ships(island: Island, known: Known) -> dict[str, Section]:
    gunfire = island.scenario.naval_gunfire
    help = "The hex for a salvo, which falls after everyone has moved."
    seen = island.ground.seen_from(unit.at for unit in known.ours).intersection(island.ground.land)
    shell = replace(_site(island, seen, help, "TA-B14"), note="a hex ashore that we can see")
    ship = Section({"shell": shell}, note=f"a destroyer in the lagoon, {gunfire.firepower} FP")
    if not gunfire.ships:
        return {}
    said = hints.for_the_ships(island.scenario)
    return {SHIPS: Section(dict.fromkeys(gunfire.ships, ship), noun="ship", hints=said)}


def _dummies(island: Island, known: Known) -> dict[str, Section]:
    most, spent = island.scenario.defences.dummies_rebuilt, infiltration.spent_dummies(known.units)
    if not (most and spent):
        return {}
    sites = infiltration.dummy_sites(island, known.ours, known.enemy)
    site = _site(island, sites, "Where to rebuild a dummy that has been found out.", "TA-B18")
    note = f"{most} at most, in cover near our men"
    fields = {unit.name: site for unit in spent}
    return {REBUILD: Section(fields, noun="dummy", note=note, hints=hints.for_rebuilding(known))}


def _entry(island: Island, unit: Unit, stack: Sequence[Unit], fields: Mapping[str, Field]) -> Field:
    is_head, is_gun = unit.stack == unit.name, island.has_emplaced_gun(unit)
    party = stack if is_head else [unit]
    carries = unit.is_vehicle and island.chassis(unit).squads > 0
    has_charges = any(each.charges for each in party)
    unsuited = set(hints.FOR_MEN_ON_FOOT if unit.is_vehicle else ())
    unsuited |= set() if has_charges else hints.FOR_CHARGES
    unsuited |= set() if carries else {"unload"}
    unsuited |= set() if unit.turret else {"hatch"}
    unsuited |= set() if unit.turret or is_gun else {"face", "pivot"}
    shown = {"fire", "face"} if is_gun else {"move", "pace", "fire", "advance", "throw", "unload"}
    may_slip = unit.side == JAPAN and island.scenario.defences.slip_range and not is_gun
    may_scout = any(scouting.reach(island, each) for each in party)
    unsuited |= {key for key, may in (("slip", may_slip), ("scout", may_scout)) if not may}
    shown |= {"slip"} if unit.aboard or island.is_wading(unit) else {"slip", "scout"}
    shown -= {"fire"} if unit.kind is Kind.DUMMY else set()
    standing = _plain(standing_orders(unit))
    entry = {
        key: replace(field, standing=standing.get(key), listed=key in standing or key in shown)
        if key in standing or (is_head and key in shown)
        else field
        for key, field in fields.items()
        if key not in unsuited or key in standing
    }
    if isinstance(move := entry["move"], Route):
        entry["move"] = replace(move, start=unit.at)
    if may_slip and isinstance(slip := entry["slip"], Choice):
        entry["slip"] = replace(
            slip, synonyms={"here": unit.at, "stay": unit.at, "lie low": unit.at}
        )
    others = [each.name for each in party if each is not unit]
    points = f"{plans.allowance(island, party)} {'MP' if unit.is_vehicle else 'MF'}"
    parts = [
        f"{unit.at} ({ground_of(island, unit.at)})",
        make_up(island, party) + (f" (with {listed(others)})" if others else ""),
        conditions(island, party),
        "" if is_gun else points,
    ]
    said = hints.for_a_stack(island.scenario, unit.side, is_gun=is_gun)
    return Section(entry, note="; ".join(filter(None, parts)), listed=is_head, hints=said)


def _plain(orders: StackOrders) -> dict[str, object]:
    """The orders that differ from the default."""
    usual = asdict(BLANK)
    changed = {_KEYS[key]: value for key, value in asdict(orders).items() if value != usual[key]}
    plain: dict[str, object] = msgspec.to_builtins(changed)
    return plain
