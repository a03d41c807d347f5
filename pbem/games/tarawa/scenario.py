"""What scenarios/tarawa.yaml holds."""

from enum import StrEnum
from string import ascii_uppercase

from pbem.engine.orders.fields import Flag, Number, Section
from pbem.engine.prose import folded
from pbem.engine.scenario import Count, Data, Positive, Scenario, all_known, each_once, require
from pbem.games.tarawa.ground import Ground, Map, Terrain
from pbem.games.tarawa.tables import (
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

    def __post_init__(self) -> None:
        is_sound = (self.kind is Kind.VEHICLE) == (self.chassis is not None)
        require(is_sound, "every vehicle needs a chassis, and nothing else can have one")
        require(self.kind is not Kind.UNKNOWN, "no unit can be of the kind unknown: write dummy")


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


class Victory(Data, frozen=True):
    objectives: tuple[str, ...]
    held_for_a_draw: Count
    heavy_losses_percent: Count


class TarawaScenario(Scenario, frozen=True):
    own_words = tuple(f"{column}{row}" for column in ascii_uppercase for row in range(1, 50))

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

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self.side_ids == SIDES, f"the sides must be {US} and {JAPAN}, in that order")
        for terrain in Terrain:
            require(terrain in self.terrain, f"terrain needs a line for {terrain}")
        is_whole = set(self.ordnance.vehicles) == set(self.ordnance.infantry) == set(SIDES)
        require(is_whole, f"ordnance needs numbers to hit for {US} and for {JAPAN}")
        self._check_forces()
        self._check_places(self.ground())

    @property
    def turns(self) -> int:
        return int(self.options[TURN_LIMIT])

    def ground(self) -> Ground:
        return Ground(self.map, {name: each.height for name, each in self.terrain.items()})

    def _check_forces(self) -> None:
        units, designs = (*self.marines, *self.garrison), self.types.values()
        lesser = [name for each in designs for name in (each.steps_to, each.reduces_to) if name]
        all_known("type", [*lesser, *(unit.type for unit in units)], self.types)
        all_known("weapon", (name for unit in units for name in unit.weapons), self.weapons)
        spellings = {folded(unit.name): unit.name for unit in units}
        each_once("unit", (spellings[folded(unit.name)] for unit in units))
        for key, force in (("marines", self.marines), ("garrison", self.garrison)):
            kinds = {self.types[unit.type].kind for unit in force}
            require(kinds - {Kind.VEHICLE, Kind.DUMMY}, f"{key} needs some infantry")
        for unit in self.garrison:
            is_afoot = not self.types[unit.type].chassis
            require(is_afoot, f"{unit.name}: the garrison can have no vehicles")
        for unit in units:
            self._check_mounts(unit)

    def _check_mounts(self, unit: Muster) -> None:
        if self.types[unit.type].chassis:
            mounts, for_guns = {Mount.FREE, Mount.HULL, Mount.TURRET}, Mount.TURRET
        else:
            mounts = {Mount.FREE, Mount.EMPLACED} if unit in self.garrison else {Mount.FREE}
            for_guns = Mount.EMPLACED
        for name in unit.weapons:
            weapon = self.weapons[name]
            fits = weapon.mount in mounts and (not weapon.kill or weapon.mount is for_guns)
            require(fits, f"{unit.name} has no mount for the {name}: give it another weapon")

    def _check_places(self, ground: Ground) -> None:
        all_known("land hex", self.victory.objectives, ground.land)
        each_once("objective", self.victory.objectives)
        carriers = [unit.name for unit in self.marines if self.types[unit.type].chassis]
        for unit in self.marines:
            require(unit.at, f"{unit.name} needs `at`: a hex by the shore, or an LVT")
            rides = () if unit.name in carriers else carriers
            all_known("LVT or hex by the shore", [unit.at], (*ground.surf, *rides))
        landings = sum(ground.terrain[name] is Terrain.OPEN for name in ground.beach)
        room = f"the beach has room for {landings - 1} wire, since one hex must stay open"
        require(landings, "the map needs an open hex at level 0 on its shore")
        require(self.defences.wire < landings, room)
        close = sum(ground.terrain[name].is_close for name in ground.land)
        bare = len(ground.land) - close - self.defences.wire
        require(self.defences.trenches <= bare, f"the open ground has room for {bare} trenches")
        posts = (close + self.defences.trenches) * self.movement.squads_in_a_hex
        require(len(self.garrison) <= posts, f"garrison: the map has cover for only {posts} units")
