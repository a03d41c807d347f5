"""A blind game's orders: targets and searches, in place of attack moves and interception."""

from msgspec.structs import replace

from pbem.engine.orders.fields import Field, Groups, Place, Ranking, Section
from pbem.engine.prose import counted, listed
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.orders import area_named
from pbem.games.coral_sea.model.reports import or_empty
from pbem.games.coral_sea.model.tables import Role
from pbem.games.coral_sea.model.units import AirUnit, OwnForce
from pbem.games.coral_sea.orders import hints
from pbem.games.coral_sea.rules.view import Known

_HOW_TO_ORDER = (
    "Each phase your forces strike from where they lie, then sail, and then search. Give a carrier "
    "force a target if you believe a report, a route to a pale scoring area, and a few areas "
    "to search from there (CS-72)."
)


def blind_form(theatre: Theatre, known: Known, usual: Section) -> Section:
    forces, air = usual.fields["forces"], usual.fields["air"]
    assert isinstance(forces, Groups)
    assert isinstance(air, Section)
    members = {f.name: _force(theatre, forces.members[f.name], f) for f in known.forces}
    units = {u.name: _air(theatre, known, air.fields[u.name], u) for u in known.own_air}
    deception = Place(
        tuple(theatre.areas),
        noun="sea area",
        rule="CS-80",
        help="Where false carrier signals come from in this phase.",
        note="a sea area, to send false carrier signals from",
    )
    fields = {
        "forces": replace(forces, members=members, new=_force(theatre, forces.new, None)),
        "air": replace(air, fields=units),
        "radio deception": deception,
        "replace": usual.fields["replace"],
    }
    return Section(fields, help=_HOW_TO_ORDER, hints=hints.FOR_A_BLIND_SIDE)


def _force(theatre: Theatre, usual: Section, force: OwnForce | None) -> Section:
    areas, air_units = tuple(theatre.areas), len(force.air) if force else 0
    can_attack = force is not None and force.at_sea and force.role is Role.REAL
    reach = targets_of(theatre, force) if force and can_attack else ()
    target = Place(
        areas,
        noun="sea area",
        standing=area_named(force.orders.target) or None if force else None,
        listed=can_attack,
        rule="CS-77",
        help="The area that it strikes or attacks, before it sails.",
        note=f"before it sails: {listed(reach, 'or')}" if reach else "",
    )
    search = Ranking(
        areas,
        noun="sea area",
        standing=or_empty(force.orders.search) if force else None,
        listed=bool(air_units),
        rule="CS-73",
        help="Areas to search after it sails. The air units that scout fly in no strike.",
        note=f"after it sails; {counted(theatre.blind.areas_to_a_scout, 'area')} to an air unit",
    )
    kept = usual.fields
    fields = {
        "ships": kept["ships"],
        "sail": kept["sail"],
        "target": target,
        "fighters": replace(kept["fighters"], listed=can_attack and air_units > 1),
        "search": search,
        "then": kept["then"],
        "withdraw": replace(kept["withdraw"], listed=False),
    }
    return replace(usual, fields=fields, hints=hints.FOR_A_BLIND_FORCE)


def targets_of(theatre: Theatre, force: OwnForce) -> tuple[str, ...]:
    return theatre.in_carrier_range(force.place) if force.air else (force.place,)


def _air(theatre: Theatre, known: Known, usual: Field, unit: AirUnit) -> Field:
    if not unit.is_bomber:
        return usual
    areas, searched = tuple(theatre.areas), area_named(known.air_orders[unit.name].search)
    search = Place(
        areas,
        noun="sea area",
        standing=searched if searched and theatre.reaches(unit, searched) else None,
        rule="CS-73",
        help="The area that it searches in every phase when it has no target.",
        note="a sea area",
    )
    target = Place(
        areas,
        noun="sea area",
        rule="CS-77",
        help="The area that it strikes in this phase.",
        note="a sea area, in place of searching",
    )
    return Section(
        {"search": search, "target": target}, note=usual.note, hints=hints.FOR_A_BLIND_BOMBER
    )
