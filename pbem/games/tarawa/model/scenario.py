"""What scenarios/tarawa.yaml holds."""

from collections import Counter
from enum import StrEnum

from pbem.engine.checklist import Checklist
from pbem.engine.orders.fields import Flag, Number, Section
from pbem.engine.prose import counted
from pbem.engine.scenario import Count, Data, Positive, Scenario
from pbem.games.tarawa.model.ground import Ground, Map, Terrain
from pbem.games.tarawa.model.tables import (
    CloseCombat,
    Fire,
    Morale,
    Movement,
    Ordnance,
    TerrainEffects,
)

US = "us"
JAPAN = "japan"
SIDES = (US, JAPAN)

DD_SHERMAN = "dd sherman"
LOW_TIDE = "low tide"
MARINE_MORALE = "marine morale"
TURN_LIMIT = "turn limit"
OPTIONS = Section(
    {
        DD_SHERMAN: Flag(rule="TA-22", help="The Sherman swims, at two hexes a turn."),
        LOW_TIDE: Flag(
            default=True, rule="TA-8", help="The Sherman starts at the shore, and wades slowly."
        ),
        MARINE_MORALE: Flag(rule="TA-G23", help="Marine squads and half-squads gain 1 morale."),
        TURN_LIMIT: Number(1, 30, default=10, rule="TA-B11", help="How many turns are played."),
    },
    noun="option",
)


def enemy_of(side: str) -> str:
    return JAPAN if side == US else US


class Kind(StrEnum):
    SQUAD = "squad"
    HALF_SQUAD = "half-squad"
    CREW = "crew"
    LEADER = "leader"
    VEHICLE = "vehicle"
    DUMMY = "dummy"
    UNKNOWN = "unknown"
    """What the enemy sees of a concealed stack."""


HALF_SQUADS = {Kind.SQUAD: 2, Kind.HALF_SQUAD: 1, Kind.CREW: 1}


class Chassis(Data, frozen=True):
    points: Positive
    front_armor: Count
    side_armor: Count
    survival: Count
    water_points: Count = 0
    dd_water_points: Count = 0
    open_topped: bool = False
    crosses_wire: bool = False
    squads: Count = 0
    leaders: Count = 0


class UnitType(Data, frozen=True):
    kind: Kind
    firepower: Count = 0
    range: Count = 0
    morale: Count = 0
    broken_morale: Count = 0
    leadership: int = 0
    steps_to: str | None = None
    """What it becomes instead of breaking."""
    reduces_to: str | None = None
    chassis: Chassis | None = None
    scouts: Count = 0
    """How far it can scout."""
    points: Count = 0
    """What the enemy scores for the loss of all that is left of it."""

    def __post_init__(self) -> None:
        with Checklist() as check:
            is_sound = (self.kind is Kind.VEHICLE) == (self.chassis is not None)
            cause = "every vehicle needs a chassis, and nothing else can have one"
            check.require(is_sound, cause, "kind")
            cause = "no unit can be of the kind unknown: write dummy"
            check.require(self.kind is not Kind.UNKNOWN, cause, "kind")


class Mount(StrEnum):
    FREE = "free"
    HULL = "hull"
    TURRET = "turret"
    EMPLACED = "emplaced"


class WeaponType(Data, frozen=True):
    firepower: Positive
    range: Positive
    rate: Count = 0
    breakdown: Positive = 12
    load: Count = 0
    mount: Mount = Mount.FREE
    needs_crew: bool = False
    kill: Count = 0
    """Only ordnance has a kill number."""
    close_range: Count = 0


class Muster(Data, frozen=True):
    name: str
    type: str
    weapons: tuple[str, ...] = ()
    charges: Count = 0
    at: str = ""


class Defences(Data, frozen=True):
    wire: Count
    trenches: Count
    hidden_squads: Count
    slip_range: Count = 0
    dummies_rebuilt: Count = 0
    sniper: int | None = None


class NavalGunfire(Data, frozen=True):
    ships: tuple[str, ...] = ()
    firepower: Positive = 1


class Points(Data, frozen=True):
    each_turn: Count
    at_the_end: Count
    major_victory: Positive
    head_start: Count = 0


class Victory(Data, frozen=True):
    objectives: tuple[str, ...]
    points: Points | None = None
    # With no points, these decide the game.
    held_for_a_draw: Count = 0
    heavy_losses_percent: Count = 100


class TarawaScenario(Scenario, frozen=True):
    map: Map
    terrain: dict[Terrain, TerrainEffects]
    types: dict[str, UnitType]
    weapons: dict[str, WeaponType]
    marines: tuple[Muster, ...]
    garrison: tuple[Muster, ...]
    defences: Defences
    victory: Victory
    movement: Movement
    fire: Fire
    ordnance: Ordnance
    morale: Morale
    close_combat: CloseCombat
    naval_gunfire: NavalGunfire = NavalGunfire()

    def cross_check(self, check: Checklist) -> None:
        check.sides_are(SIDES, self.side_ids)
        check.has_rows("terrain", self.terrain, Terrain)
        self._check_names(check)
        check.stop_if_any()
        check.has_rows("vehicles", self.ordnance.vehicles, SIDES, "ordnance")
        check.has_rows("infantry", self.ordnance.infantry, SIDES, "ordnance")
        self._check_forces(check)
        ground = self.ground()
        self._check_places(check, ground)
        self._check_berths(check)
        self._check_room(check, ground)
        is_felt = not self.naval_gunfire.ships or self.fire.column(self.naval_gunfire.firepower)
        cause = "the ships' firepower must reach a column of the fire table"
        check.require(is_felt, cause, "naval gunfire")

    @property
    def turns(self) -> int:
        return int(self.options[TURN_LIMIT])

    def ground(self) -> Ground:
        return Ground(self.map, {name: each.height for name, each in self.terrain.items()})

    def _check_names(self, check: Checklist) -> None:
        units, designs = (*self.marines, *self.garrison), self.types.values()
        lesser = [name for each in designs for name in (each.steps_to, each.reduces_to) if name]
        check.all_known("type", [*lesser, *(unit.type for unit in units)], self.types)
        check.all_known("weapon", (name for unit in units for name in unit.weapons), self.weapons)
        check.all_known("side", (*self.ordnance.vehicles, *self.ordnance.infantry), SIDES)
        check.each_once("unit", (*(unit.name for unit in units), *self.naval_gunfire.ships))
        check.no_repeats(self.victory.objectives, "is an objective twice")

    def _check_forces(self, check: Checklist) -> None:
        for key, force in (("marines", self.marines), ("garrison", self.garrison)):
            kinds = {self.types[unit.type].kind for unit in force}
            check.require(kinds - {Kind.VEHICLE, Kind.DUMMY}, f"{key} needs some infantry", key)
        for unit in self.garrison:
            is_afoot = not self.types[unit.type].chassis
            check.require(is_afoot, f"{unit.name}: the garrison can have no vehicles", unit.type)
        for unit in (*self.marines, *self.garrison):
            self._check_mounts(check, unit)

    def _check_mounts(self, check: Checklist, unit: Muster) -> None:
        if self.types[unit.type].chassis:
            mounts, for_guns = {Mount.FREE, Mount.HULL, Mount.TURRET}, Mount.TURRET
        else:
            mounts = {Mount.FREE, Mount.EMPLACED} if unit in self.garrison else {Mount.FREE}
            for_guns = Mount.EMPLACED
        for name in unit.weapons:
            weapon = self.weapons[name]
            fits = weapon.mount in mounts and (not weapon.kill or weapon.mount is for_guns)
            cause = f"{unit.name} has no mount for the {name}: give it another weapon"
            check.require(fits, cause, name)

    def _check_places(self, check: Checklist, ground: Ground) -> None:
        check.all_known("land hex", self.victory.objectives, ground.land)
        most = len(self.victory.objectives) - 1
        cause = f"held for a draw can be {most} at most, or the Marines could never win"
        check.require(self.victory.held_for_a_draw <= most, cause, "victory", "held for a draw")
        carriers = [unit.name for unit in self.marines if self.types[unit.type].chassis]
        for unit in self.marines:
            check.require(unit.at, f"{unit.name} needs `at`: a hex by the shore, or an LVT", unit)
            places = (*ground.surf, *(() if unit.name in carriers else carriers))
            check.all_known("LVT or hex by the shore", filter(None, [unit.at]), places)

    def _check_berths(self, check: Checklist) -> None:
        """The Marines as the scenario places them (TA-B1, TA-G24)."""
        holds = {unit.name: self.types[unit.type].chassis for unit in self.marines}
        taken: Counter[tuple[str, str]] = Counter()
        for unit in self.marines:
            kind, hold = self.types[unit.type].kind, holds.get(unit.at)
            if kind is Kind.VEHICLE:
                noun, size, most = "vehicle", 2, self.movement.vehicles_in_a_hex
            elif kind is Kind.LEADER and hold:
                noun, size, most = "leader", 2, hold.leaders
            else:
                noun, size = "squad", HALF_SQUADS.get(kind, 0)
                most = hold.squads if hold else self.movement.squads_in_a_hex
            taken[unit.at, noun] += size
            cause = f"{unit.at} has room for {counted(most, noun)}, and so none for {unit.name}"
            check.require(not size or taken[unit.at, noun] <= 2 * most, cause, unit, "at")

    def _check_room(self, check: Checklist, ground: Ground) -> None:
        wire, trenches = self.defences.wire, self.defences.trenches
        landings = sum(ground.terrain[name] is Terrain.OPEN for name in ground.beach)
        check.require(landings, "the map needs an open hex at level 0 on its shore", "map")
        cause = f"the beach has room for {landings - 1} wire, since one hex must stay open"
        check.require(wire < landings or not landings, cause, "defences", "wire")
        check.stop_if_any()
        close = sum(ground.terrain[name].is_close for name in ground.land)
        bare = len(ground.land) - close - wire
        cause = f"the open ground has room for {bare} trenches"
        check.require(trenches <= bare, cause, "defences", "trenches")
        posts = (close + trenches) * self.movement.squads_in_a_hex
        cause = f"garrison: the map has cover for only {posts} units"
        check.require(len(self.garrison) <= posts, cause, "garrison")
