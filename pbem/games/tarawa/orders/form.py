"""The order form."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache

import msgspec
from msgspec.structs import asdict, replace

from pbem.engine.orders.fields import (
    Action,
    Choice,
    Field,
    Flag,
    Number,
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
    Again,
    AtWire,
    Hatch,
    Interdict,
    Odds,
    Otherwise,
    Pace,
    Pivot,
    Prefer,
    Repeat,
    StackOrders,
    Stragglers,
    When,
)
from pbem.games.tarawa.model.scenario import JAPAN, US, Kind
from pbem.games.tarawa.model.state import Stage, Unit, stacks
from pbem.games.tarawa.orders.wording import conditions, ground_of, make_up, rated
from pbem.games.tarawa.rules import plans, setup
from pbem.games.tarawa.rules.command import standing_orders
from pbem.games.tarawa.rules.view import Known

STACKS = "stacks"

_KEYS = dict(zip(StackOrders.__struct_fields__, StackOrders.__struct_encode_fields__, strict=True))
_ON_FOOT = {"pace", "advance", "join", "fire group", "stragglers", "rally point", "min odds"}
_FOR_CHARGES = {"throw", "place", "charges"}
_FARTHEST = 28
_BEARINGS = {facing.value: facing.bearing for facing in Facing}
_HOW_TO_SET_UP = (
    "This set-up was drawn in secret, and will do. Spread out in cover, since one shot strikes a "
    "whole hex, and sweep the beaches with the machine guns. Hold three of the four starred "
    "objectives to the end (TA-B11)."
)
_HOW_TO_PLACE = (
    'Place each unit in the surf. Any "?" may be a dummy, and two guns are hidden. Put scouts '
    "beside the wire, vehicles off open beaches, and nobody under a cliff (TA-6)."
)
_HOW_TO_ATTACK = (
    "Get out of the water and into cover: choose a hex, and a stack finds the way. One that stays "
    "put fires first, at full strength. Only an advance enters an enemy's hex. You need three of "
    "the four starred objectives (TA-B11)."
)
_HOW_TO_DEFEND = (
    'Your stacks fire by themselves, but lose concealment when they do: "reveal at" and "hold '
    "fire\" make them wait. Keep men in the starred objectives. An advance into the enemy's hex "
    "is fought hand to hand, which favours you (TA-B10)."
)


def form(island: Island, known: Known) -> Section:
    if (known.stage, known.side) == (Stage.JAPANESE_SET_UP, JAPAN):
        return _japanese_set_up(island, known)
    if (known.stage, known.side) == (Stage.US_PLACEMENT, US):
        return _us_placement(island, known)
    return _turn(island, known) if known.stage is Stage.BATTLE else Section()


def _values(choices: type[StrEnum]) -> tuple[str, ...]:
    return tuple(each.value for each in choices)


def _filled(field: Field, values: Mapping[str, str], notes: Mapping[str, str]) -> dict[str, Field]:
    return {
        name: replace(field, default=str(value), note=notes.get(name, ""))
        for name, value in values.items()
    }


def _site(island: Island, legal: Sequence[str], help: str, rule: str) -> Field:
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
        _values(Facing), bearings=_BEARINGS, help="The middle of a gun's covered arc.", rule="TA-B8"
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
        help=_HOW_TO_SET_UP,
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
        help=_HOW_TO_PLACE,
    )


def _turn(island: Island, known: Known) -> Section:
    ours = known.ours
    infantry = tuple(unit.name for unit in ours if not unit.is_vehicle)
    fields = {
        **_fields(island.ground.names),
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
    lost = tuple(each.name for each in roster if each.name not in entries)
    return Section(
        {
            STACKS: Section(entries, noun="unit", note=note, lost=lost),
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
        help=_HOW_TO_ATTACK if known.side == US else _HOW_TO_DEFEND,
    )


def _entry(island: Island, unit: Unit, stack: Sequence[Unit], fields: Mapping[str, Field]) -> Field:
    is_head, is_gun = unit.stack == unit.name, island.has_emplaced_gun(unit)
    party = stack if is_head else [unit]
    carries = unit.is_vehicle and island.chassis(unit).squads > 0
    has_charges = any(each.charges for each in party)
    unsuited = set(_ON_FOOT if unit.is_vehicle else ()) | (set() if has_charges else _FOR_CHARGES)
    unsuited |= set() if carries else {"unload"}
    unsuited |= set() if unit.turret else {"hatch"}
    unsuited |= set() if unit.turret or is_gun else {"face", "pivot"}
    shown = {"fire", "face"} if is_gun else {"move", "pace", "fire", "advance", "throw", "unload"}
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
    others = [each.name for each in party if each is not unit]
    points = f"{plans.allowance(island, party)} {'MP' if unit.is_vehicle else 'MF'}"
    parts = [
        f"{unit.at} ({ground_of(island, unit.at)})",
        make_up(island, party) + (f" (with {listed(others)})" if others else ""),
        conditions(island, party),
        "" if is_gun else points,
    ]
    return Section(entry, note="; ".join(filter(None, parts)), listed=is_head)


def _plain(orders: StackOrders) -> dict[str, object]:
    """The orders that differ from the default."""
    usual = asdict(BLANK)
    changed = {_KEYS[key]: value for key, value in asdict(orders).items() if value != usual[key]}
    plain: dict[str, object] = msgspec.to_builtins(changed)
    return plain


@cache
def _fields(hexes: tuple[str, ...]) -> dict[str, Field]:
    """The field for each order. None is printed on the form unless `_entry` lists it."""

    def place(rule: str, help: str, note: str = "") -> Field:
        return Place(hexes, "hex", rule=rule, help=help, note=note)

    def choice(usual: StrEnum, rule: str, help: str) -> Field:
        return Choice(_values(type(usual)), default=usual.value, rule=rule, help=help)

    def reach(help: str) -> Field:
        return Number(0, _FARTHEST, unit="hexes", rule="TA-B5", help=help)

    verbs: dict[str, Field | None] = dict.fromkeys(_values(When))
    verbs[When.AT.value] = Place(hexes, "hex")
    fields = {
        "move": Route(
            hexes,
            "hex",
            note="a destination, or hexes to go by",
            rule="TA-B2",
            help="Where to go, by way of any hexes named first. It stands until the stack arrives.",
        ),
        "pace": choice(Pace.NORMAL, "TA-B2", "One careful hex, or 2 MF more at the price of CX."),
        "fire": place(
            "TA-B12",
            "The hex to fire at: before anyone moves, or at half strength after a move.",
            "a hex; with none it picks its own target",
        ),
        "throw": place("TA-53", "Throw a charge into an adjacent hex.", "a charge, at a hex"),
        "place": place("TA-B9", "Place a charge in an adjacent hex, for the cost of entering it."),
        "charges": Number(1, 2, rule="TA-55", help="How many to use: two if thrown by a wader."),
        "advance": place(
            "TA-B2",
            "One more hex, after all fire. The enemy may hold it.",
            "one hex, after all fire",
        ),
        "unload": Action(
            verbs,
            default={"do": When.ASHORE.value, "with": None},
            rule="TA-B2",
            help="When passengers get down. Unless never, they also leave an LVT that is stuck.",
        ),
        "face": Choice(
            _values(Facing),
            bearings=_BEARINGS,
            rule="TA-B8",
            help="Turn a gun or turret to a new arc.",
        ),
        "hold fire": Flag(rule="TA-B5", help="Fire only at a hex that it is ordered to."),
        "react range": reach("Take first fire only so near. With none, within normal range."),
        "min firepower": Number(
            1, 36, default=2, rule="TA-B5", help="The weakest shot that it takes unbidden."
        ),
        "watch": Route(hexes, "hex", rule="TA-B5", help="Keep first fire for these hexes."),
        "prefer": Choice(_values(Prefer), rule="TA-B5", help="Guns usually prefer vehicles."),
        "again": choice(Again.ADJACENT, "TA-B5", "When to take a second shot, at half strength."),
        "reveal at": reach("Break cover only for a target so near. For a hidden squad, usually 1."),
        "else": choice(Otherwise.NEAREST, "TA-B13", "What to fire at if the target has gone."),
        "repeat": choice(Repeat.UNTIL_BROKEN, "TA-B4", "Where rate of fire sends its next shot."),
        "fire group": Number(
            1, 9, rule="TA-B4", help="Stacks with one number, in a chain of hexes, fire as one."
        ),
        "pivot": choice(
            Pivot.IF_NEEDED, "TA-B8", "Whether a gun turns by itself to find a target."
        ),
        "stragglers": choice(
            Stragglers.PRESS_ON, "TA-B13", "What to do if one of them is stopped."
        ),
        "wire": choice(
            AtWire.CROSS, "TA-B9", "Cross wire if quicker, halt before it, or go round."
        ),
        "rally point": place("TA-B6", "Where to rout to, if it is safe and within reach."),
        "interdict": choice(Interdict.UNLESS_CONCEALED, "TA-B6", "Whether to fire on a rout."),
        "min odds": choice(Odds.EVEN, "TA-B10", "The least odds for an advance on a known enemy."),
        "repair": Flag(default=True, rule="TA-B4", help="Try to mend a jam, at the risk of ruin."),
        "hatch": choice(Hatch.CLOSED, "TA-B8", "Open aims better, but exposes the crew."),
    }
    return {key: replace(field, listed=False) for key, field in fields.items()}
