"""How markers get their names, and how what is under them comes to be seen."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from pbem.games.coral_sea.model.events import DummyExposed, Reconnoitred, Result, WildCardTurnedUp
from pbem.games.coral_sea.model.reports import or_empty
from pbem.games.coral_sea.model.state import SeenShip, Sighting
from pbem.games.coral_sea.model.tables import Role
from pbem.games.coral_sea.model.units import AirUnit, Force
from pbem.games.coral_sea.rules.phase import Phase
from pbem.games.coral_sea.rules.ports import send_to_port


def name_contact(phase: Phase, force: Force) -> None:
    """Draw a name that the enemy has not had before, for a force new to the surface (CS-F5)."""
    if force.contact or force.is_submarine:
        return
    used = phase.state.commands[force.side].contact_names_used
    words = phase.scenario.contact_names
    lap = len(used) // len(words)
    taken = set(used)
    unused = [name for name in _contact_names(words, lap) if name not in taken]
    force.contact, _ = phase.dice.pick(unused, "contact name", force.side, len(used))
    used.append(force.contact)


@lru_cache(maxsize=16)
def _contact_names(words: tuple[str, ...], lap: int) -> tuple[str, ...]:
    return tuple(f"Contact {word} {lap + 1}" if lap else f"Contact {word}" for word in words)


def transfer_contact_names(before: Sequence[Force], after: Sequence[Force]) -> None:
    """A name follows its leading ship, so that renaming a force shakes off no attack (CS-F5)."""
    kept = {force.contact for force in after}
    for old in before:
        if old.contact and old.contact not in kept:
            successor = next(force for force in after if old.ships[0] in force.ships)
            successor.contact = successor.contact or old.contact


def sight(phase: Phase, force: Force, *, as_dummy: bool = False) -> tuple[SeenShip, ...]:
    """Show the enemy a force's ships. The sighting stays with it, and ages (CS-F4)."""
    if phase.theatre.is_blind:
        # Drawn any sooner, names would be used up by forces that the enemy never met (CS-F8).
        name_contact(phase, force)
    sightings = phase.state.commands[phase.enemy_of(force.side)].sightings
    seen = () if as_dummy else tuple(map(SeenShip.of, force.ships))
    by_contact = {force.contact: seen}
    if force.is_submarine:
        # Each is recorded under its own name: it has no contact name, and its force's is secret.
        by_contact = {ship.name: (ship,) for ship in seen if ship.name in phase.found}
    for name, ships in by_contact.items():
        if name in sightings and phase.theatre.edition > 1:
            _remember_who_left(phase, sightings, sightings[name], ships)
        sightings[name] = Sighting(name, force.place, phase.state.phase, ships)
    return seen


def _remember_who_left(
    phase: Phase, sightings: dict[str, Sighting], last: Sighting, ships: Sequence[SeenShip]
) -> None:
    """Or a ship that has left this contact would seem to be back in one that she left before."""
    if last.ships == ships:
        return
    left = {ship.name for ship in last.ships} - {ship.name for ship in ships}
    left.difference_update(ship.name for ship in phase.state.sunk)
    for older in [each for each in sightings.values() if left and each.phase < last.phase]:
        if names := left.intersection(ship.name for ship in older.ships):
            since = tuple(sorted(names.union(or_empty(older.seen_since))))
            sightings[older.contact] = replace(older, seen_since=since)


def _is_empty(phase: Phase, force: Force) -> bool:
    fake_wild_card = force.role is Role.WILD_CARD and not phase.state.wild_card_is_real
    return force.role is Role.DUMMY or fake_wild_card


def unmask(phase: Phase, force: Force, met_by: Sequence[Force | AirUnit] = ()) -> bool:
    """Lift a marker on contact, and say whether there are ships under it (CS-56, CS-F3).

    An empty marker spends the interceptors that went for it, and goes back to port unless they
    were all land bombers (CS-71).
    """
    if not _is_empty(phase, force):
        _turn_up_wild_card(phase, force)
        return True
    sight(phase, force, as_dummy=True)
    for unit in met_by:
        phase.spent.append(unit)
        phase.note(unit, Result.DRAWN_OFF, force.place)
    openly = [each for each in met_by if not (isinstance(each, Force) and each.is_submarine)]
    if met_by and not openly:
        # Sending it home would tell its owner that a submarine is there (CS-F6).
        names = tuple(unit.name for unit in met_by)
        exposed = DummyExposed(force.side, force.contact, force.place, names, by_submarine=True)
        phase.journal.tell(phase.enemy_of(force.side), exposed)
        return False
    by_bombers = bool(met_by) and all(isinstance(each, AirUnit) for each in met_by)
    if by_bombers and phase.scenario.combat.dummies_outlast_bombers:
        if force.role is Role.WILD_CARD:
            phase.journal.tell(force.side, WildCardTurnedUp(force.name, force.place, real=False))
        _expose(phase, force, openly, sails_on=True)
    else:
        _turn_up_wild_card(phase, force)
        _expose(phase, force, openly)
        phase.draw_off([each for each in met_by if isinstance(each, Force)], force.place)
        send_to_port(phase, force, Result.EXPOSED)
    return False


def _expose(
    phase: Phase,
    force: Force,
    met_by: Sequence[Force | AirUnit],
    sails_on: bool | UnsetType = UNSET,
) -> None:
    def as_seen_by(side: str) -> DummyExposed:
        names = (each.name_for(side) if isinstance(each, Force) else each.name for each in met_by)
        name = force.name_for(side)
        return DummyExposed(force.side, name, force.place, tuple(names), sails_on=sails_on)

    phase.tell_each(as_seen_by)


def _turn_up_wild_card(phase: Phase, force: Force) -> None:
    if force.role is not Role.WILD_CARD:
        return
    state = phase.state
    force.role = Role.REAL
    if state.wild_card_is_real:
        for due in list(state.reinforcements):
            hidden = [s for s in due.force.ships if s.name == phase.scenario.wild_card.carrier]
            due.force.ships = [ship for ship in due.force.ships if ship not in hidden]
            force.ships = sorted(force.ships + hidden, key=lambda ship: ship.rank)
            if not due.force.ships:
                state.reinforcements.remove(due)
    # To the enemy an empty wild card is just a dummy.
    told = phase.sides if state.wild_card_is_real else (force.side,)
    for side in told:
        event = WildCardTurnedUp(force.name_for(side), force.place, state.wild_card_is_real)
        phase.journal.tell(side, event)


def put_away_wild_card(phase: Phase) -> None:
    """Withdraw a wild card that met nobody, before control is checked (CS-56)."""
    for force in phase.state.forces:
        if force.role is Role.WILD_CARD:
            force.role = Role.REAL
            send_to_port(phase, force, Result.PUT_AWAY)


def reconnoitre(phase: Phase, side: str) -> None:
    """Before a phase, show every enemy force that a friendly air unit can reach (CS-6)."""
    state, theatre = phase.state, phase.theatre
    air = phase.flying(side)
    for force in state.on_surface(phase.enemy_of(side)):
        from_land = any(theatre.reaches(unit, force.place) for unit in air)
        if from_land or any(each.air for each in state.at_sea(side, force.place)):
            _report_reconnaissance(phase, force, from_land=from_land)


def _report_reconnaissance(phase: Phase, force: Force, *, from_land: bool) -> None:
    seen, is_dummy = sight(phase, force), force.role is Role.DUMMY
    # A real force is not told that a carrier saw it, since that would reveal the carrier (CS-F4).
    for side in phase.sides if from_land or is_dummy else (phase.enemy_of(force.side),):
        phase.journal.tell(side, Reconnoitred(force.side, force.name_for(side), force.place, seen))
    if is_dummy:
        send_to_port(phase, force, Result.EXPOSED)
