"""Turning a side's filled-in form into its powers' standing orders."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import replace

from pbem.engine.orders.fields import Orders
from pbem.games.atlantic.model.orders import HIGHEST, ForceOrders, Policy, RouteOrders
from pbem.games.atlantic.model.state import Navy
from pbem.games.atlantic.model.tables import Declaration
from pbem.games.atlantic.model.terms import Arm, Power
from pbem.games.atlantic.model.theatre import Theatre, remembered
from pbem.games.atlantic.rules.forces import create_force, enlist

NOW = "now"


def declaration_key(theatre: Theatre, declaration: Declaration) -> str:
    return f"declare war on {theatre.scenario.powers[declaration.against].name}"


def dates(theatre: Theatre, turn: int) -> dict[str, int]:
    """The turns that a declaration of war can name."""
    return {NOW: turn} | {date: each for date, each in theatre.dates.items() if each >= turn}


@remembered
def short_dates(theatre: Theatre, turn: int) -> Mapping[str, int | None]:
    """Other ways to write them, such as the board game's `JF42`. None is no declaration."""
    short: dict[str, int | None] = {"yes": turn, "no": None, "never": None}
    for each in range(turn, theatre.scenario.calendar.turns + 1):
        months, year = theatre.date(each).split()
        initials = "".join(month[0] for month in months.split("/"))
        short |= {f"{initials}{year[2:]}": each, f"{initials} {year}": each}
    return short


def ordered_forces(navies: Sequence[Navy], orders: Orders) -> dict[str, ForceOrders]:
    """The forces as ordered. A unit that is listed in a new force leaves its old one."""
    forces = {name: _force(given) for name, given in orders["forces"].items()}
    old = {u: name for navy in navies for name, f in navy.orders.forces.items() for u in f.units}
    moved = {unit for name, force in forces.items() for unit in force.units if old[unit] != name}
    return {
        name: replace(
            force, units=tuple(u for u in force.units if u not in moved or old[u] != name)
        )
        for name, force in sorted(forces.items())
    }


def _force(given: Orders) -> ForceOrders:
    box = None if given["box"] == HIGHEST else int(given["box"])
    return msgspec.convert(given | {"box": box}, ForceOrders)


def ordered_routes(orders: Orders) -> dict[str, RouteOrders]:
    return msgspec.convert(orders.get("routes", {}), dict[str, RouteOrders])


def ordered_policy(theatre: Theatre, turn: int, navy: Navy, orders: Orders) -> Policy:
    """Whatever the form does not offer in this turn stays as it was."""
    given = dict(orders[navy.power])
    declare = {}
    for each in theatre.scenario.declarations:
        date = given.pop(declaration_key(theatre, each), None) if each.by is navy.power else None
        if date and (when := {**short_dates(theatre, turn), **dates(theatre, turn)}[date]):
            declare[each.against] = when
    standing = msgspec.to_builtins(navy.orders.policy)
    return msgspec.convert(standing | given | {"declare": declare}, Policy)


def adopt(
    theatre: Theatre, turn: int, all_navies: Mapping[Power, Navy], side: str, orders: Orders
) -> None:
    navies = [all_navies[power] for power in theatre.powers_of(side)]
    forces, routes = ordered_forces(navies, orders), ordered_routes(orders)
    ports = {u: f.start_at for f in reversed(forces.values()) if f.start_at for u in f.units}
    for navy in navies:
        standing, before = navy.orders, navy.orders.forces
        standing.policy = ordered_policy(theatre, turn, navy, orders)
        standing.routes = {name: each for name, each in routes.items() if each.flag is navy.power}
        standing.forces = {}
        for name, force in forces.items():
            if force.units and theatre.roster[force.units[0]].power is navy.power:
                arm = theatre.arm(force.units[0])
                standing.forces[name] = replace(force, arm=arm, start_at=None)
            elif not force.units and name in before and not before[name].units:
                standing.forces[name] = replace(force, arm=before[name].arm, start_at=None)
        for unit in navy.units:
            unit.place = ports.get(unit.name, unit.place)
        _group_unlisted_units(theatre, navy, forces)


def _group_unlisted_units(theatre: Theatre, navy: Navy, forces: Mapping[str, ForceOrders]) -> None:
    """Units left out of every force make up one of their own, with no orders."""
    listed = {unit for force in forces.values() for unit in force.units}
    for arm in Arm:
        strays = [u.name for u in navy.units if u.name not in listed and theatre.arm(u.name) is arm]
        force = create_force(theatre, navy, arm, forces) if strays else ""
        for unit in strays:
            enlist(theatre, navy, force, unit)
