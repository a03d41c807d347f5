"""What one side knows between two phases (CS-F1, CS-F2)."""

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from pbem.engine.view import View
from pbem.games.coral_sea.model.events import CoralSeaEvent
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.orders import AirOrders
from pbem.games.coral_sea.model.reports import Report
from pbem.games.coral_sea.model.state import Sighting, State, Troops
from pbem.games.coral_sea.model.tables import Kind, Mission
from pbem.games.coral_sea.model.units import AirUnit, Force, OwnForce


class Contact(msgspec.Struct, frozen=True, gc=False):
    """An enemy force on the surface."""

    name: str
    area: str
    standby: bool
    kinds: tuple[Kind, ...]
    """Empty under a marker."""


class Loss(msgspec.Struct, frozen=True, gc=False):
    name: str
    side: str
    kind: Kind


class Known(msgspec.Struct, frozen=True, kw_only=True):
    side: str
    phase: int
    over: bool
    initiative: str
    score: dict[str, int]
    control: dict[str, str]
    wrecked: tuple[str, ...]
    overdue: tuple[str, ...]
    land_air: tuple[AirUnit, ...]
    troops: tuple[Troops, ...]
    landed: bool
    sunk: tuple[Loss, ...]
    night_used: tuple[str, ...]
    contacts: tuple[Contact, ...]
    sightings: tuple[Sighting, ...]
    forces: tuple[OwnForce, ...]
    air_orders: dict[str, AirOrders]
    mission: Mission | None
    reports: tuple[Report, ...] | UnsetType = UNSET
    weather: tuple[str, ...] | UnsetType = UNSET

    @property
    def own_air(self) -> list[AirUnit]:
        return [unit for unit in self.land_air if unit.side == self.side]

    def sighting(self, contact: str) -> Sighting | None:
        return next((each for each in self.sightings if each.contact == contact), None)


CoralSeaView = View[Known, CoralSeaEvent]


def phases_played(view: CoralSeaView) -> int:
    """Counted from the phase, since a host's ruling takes an exchange number but no phase."""
    return view.known.phase - (not view.known.over)


def observe(theatre: Theatre, state: State, side: str) -> Known:
    """What a side knows, with copies of the units, so that it stays true as play goes on."""
    known = known_for_planning(theatre, state, side)
    for force in known.forces:
        force.ships = [ship.copy() for ship in force.ships]
    sightings = state.commands[side].sightings.values()
    return replace(
        known,
        land_air=tuple(map(replace, known.land_air)),
        troops=tuple(map(replace, known.troops)),
        sunk=tuple([Loss(ship.name, ship.side, ship.kind) for ship in state.sunk]),
        contacts=tuple(
            [
                Contact(force.contact, force.place, force.standby, kinds_shown(theatre, force))
                for force in (() if theatre.is_blind else state.on_surface(theatre.enemies[side]))
            ]
        ),
        sightings=tuple(sorted(sightings, key=lambda each: (-each.phase, each.contact))),
    )


def known_for_planning(theatre: Theatre, state: State, side: str) -> Known:
    """As much as the umpire needs to make a side's plan, with the state's own units in it."""
    own, sides = state.commands[side], theatre.sides
    is_blind = theatre.is_blind
    return Known(
        side=side,
        phase=state.phase,
        over=state.over,
        initiative=state.initiative,
        score={each: state.commands[each].score for each in sides},
        control={
            a: holder for a, holder in state.control.items() if holder == side or not is_blind
        },
        wrecked=tuple(state.wrecked),
        overdue=tuple(state.overdue),
        land_air=tuple(state.land_air),
        troops=tuple(state.troops),
        landed=has_landed(theatre, state),
        sunk=(),
        night_used=tuple(each for each in sides if state.commands[each].night_used),
        contacts=(),
        sightings=(),
        forces=tuple(map(_as_owner_knows_it, state.forces_of(side))),
        air_orders=dict(own.air_orders),
        mission=own.mission,
        reports=own.reports,
        weather=state.weather,
    )


def kinds_shown(theatre: Theatre, force: Force) -> tuple[Kind, ...]:
    """A marker shows nothing, and a smaller group its ship types (CS-15)."""
    return () if theatre.uses_marker(force) else tuple(sorted(ship.kind for ship in force.ships))


def has_landed(theatre: Theatre, state: State) -> bool:
    return theatre.scenario.landing.base in [troops.place for troops in state.troops]


def _as_owner_knows_it(force: Force) -> OwnForce:
    return OwnForce(
        name=force.name,
        side=force.side,
        role=force.role,
        ships=force.ships,
        place=force.place,
        home=force.home,
        orders=force.orders,
        standby=force.standby,
    )
