"""What scenarios/tarawa.yaml holds."""

from collections import Counter
from collections.abc import Collection
from enum import StrEnum

from pbem.engine.orders.fields import Flag, Number, Section
from pbem.engine.prose import folded, hint
from pbem.engine.scenario import Data, Scenario
from pbem.games.tarawa.ground import Ground, Map, Terrain
from pbem.games.tarawa.tables import (
    CloseCombat,
    Count,
    Fire,
    Morale,
    Movement,
    Ordnance,
    Positive,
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
        if (self.kind is Kind.VEHICLE) != (self.chassis is not None):
            raise ValueError("every vehicle needs a chassis, and nothing else can have one")
        if self.kind is Kind.UNKNOWN:
            raise ValueError("no unit can be of the kind unknown: make it a dummy")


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
        if self.side_ids != SIDES:
            raise ValueError(f"the sides must be {US} and {JAPAN}, in that order")
        for terrain in Terrain:
            if terrain not in self.terrain:
                raise ValueError(f"terrain needs a line for {terrain}")
        if not set(self.ordnance.vehicles) == set(self.ordnance.infantry) == set(SIDES):
            raise ValueError(f"ordnance needs numbers to hit for {US} and for {JAPAN}")
        self._check_forces()
        self._check_places(self.ground())

    @property
    def turns(self) -> int:
        return int(self.options[TURN_LIMIT])

    def ground(self) -> Ground:
        return Ground(self.map, {name: each.height for name, each in self.terrain.items()})

    def _check_forces(self) -> None:
        for name, design in self.types.items():
            for lesser in filter(None, (design.steps_to, design.reduces_to)):
                _require(lesser, self.types, f"{name}: no type")
        units = (*self.marines, *self.garrison)
        names = Counter(folded(unit.name) for unit in units)
        for unit in units:
            if names[folded(unit.name)] > 1:
                raise ValueError(f"two units are called {unit.name}: rename one")
            _require(unit.type, self.types, f"{unit.name}: no type")
            for weapon in unit.weapons:
                _require(weapon, self.weapons, f"{unit.name}: no weapon")
        for unit in self.garrison:
            if self.types[unit.type].chassis:
                raise ValueError(f"{unit.name}: the garrison can have no vehicles")

    def _check_places(self, ground: Ground) -> None:
        for objective in self.victory.objectives:
            _require(objective, ground.land, "objectives: no land hex")
        carriers = [unit.name for unit in self.marines if self.types[unit.type].chassis]
        for unit in self.marines:
            _require(unit.at, (*ground.surf, *carriers), f"{unit.name}: no LVT or hex by the shore")
        landings = [name for name in ground.beach if ground.terrain[name] is Terrain.OPEN]
        if self.defences.wire >= len(landings):
            most = len(landings) - 1
            raise ValueError(f"the beach has room for {most} wire, since one hex must stay open")


def _require(name: str, names: Collection[str], missing: str) -> None:
    if name not in names:
        raise ValueError(f'{missing} is called "{name}". {hint(name, names)[:-1]}')
