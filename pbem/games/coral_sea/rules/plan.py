"""A side's plan for a phase, made from its orders and from nothing that it does not know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec import UNSET

from pbem.engine.orders.review import Fix, Problem
from pbem.engine.prose import listed, matching, nearest
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.orders import AirOrders, ForceOrders, SideOrders
from pbem.games.coral_sea.model.reports import or_empty
from pbem.games.coral_sea.model.tables import Role
from pbem.games.coral_sea.model.units import BY_RANK, AirUnit, OwnForce, Ship
from pbem.games.coral_sea.rules.view import Known


@dataclass
class Plan:
    theatre: Theatre
    known: Known
    orders: SideOrders
    forces: list[OwnForce] = field(default_factory=list)
    """As regrouped, each with its new orders."""
    air: dict[str, AirOrders] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    """Mistakes found in the orders to regroup."""
    staff_order: tuple[str, str] | None = None
    """The unit that was given an order for the mission's sake, and that order."""
    defender: str = ""
    """The force that a defend mission holds in its area (CS-52)."""

    def cost(self, force: OwnForce) -> int:
        approach = self.theatre.scenario.landing.coastal_approach if self.is_landing(force) else 0
        return self.theatre.cost(force.place, force.orders.sail) + approach

    def is_landing(self, force: OwnForce) -> bool:
        if self.known.phase != 1:
            return False
        return self.theatre.scenario.landing.transport in [ship.name for ship in force.ships]

    def goes_on_standby(self, force: OwnForce) -> bool:
        """CS-11."""
        if not (force.orders.sail or force.at_sea):
            return False
        cost = self.cost(force)
        return not cost or 2 * cost <= self.theatre.allowance(force)

    @property
    def wrecked(self) -> list[str]:
        """The facilities that will still be out after this side's repairs."""
        return [name for name in self.known.wrecked if name not in self.orders.repair]

    def can_fly(self, unit: AirUnit) -> bool:
        replaced = unit.name in self.orders.replace
        return self.theatre.has_airfield(unit, self.wrecked) and (replaced or unit.steps > 0)

    @property
    def enemy_bombers(self) -> list[AirUnit]:
        """All that might fly, since the enemy may repair a base before it is needed."""
        enemy = self.theatre.enemies[self.known.side]
        return self.theatre.bombers(self.known.land_air, enemy, wrecked=())


def destination(force: OwnForce) -> str | None:
    """The area in which a force will end its move, or None if it stays in port."""
    if force.orders.sail:
        return force.orders.sail[-1]
    return force.place if force.at_sea else None


def scouts_needed(theatre: Theatre, force: OwnForce) -> int:
    return theatre.blind.scouts_for(len(or_empty(force.orders.search)))


def make_plan(theatre: Theatre, known: Known, orders: SideOrders) -> Plan:
    plan = Plan(theatre, known, orders, air=dict(orders.air))
    old = {force.name: force for force in known.forces}
    members: dict[str, list[tuple[Ship, OwnForce]]] = {name: [] for name in orders.forces}
    listings = _listings(orders)
    for force in known.forces:
        for ship in force.ships:
            listing = listings.get(ship.name, ())
            if name := listing[0] if len(listing) == 1 else _settle(plan, ship, force, listing):
                members[name].append((ship, force))
        if force.role is Role.DUMMY and force.name not in orders.forces:
            text = f"{force.name}: the dummy marker cannot be given up. Leave it in port instead."
            plan.problems.append(Problem(("forces", force.name), text, "CS-15"))
    for name, given in orders.forces.items():
        if len(gathered := members[name]) > 1:
            gathered.sort(key=lambda member: member[0].rank)
        if problem := next(_regrouping_problems(known, name, given, old.get(name), gathered), None):
            plan.problems.append(problem)
        elif gathered or (name in old and old[name].role is Role.DUMMY):
            plan.forces.append(_regrouped(name, given, old.get(name), gathered))
    plan.forces.sort(key=BY_RANK)
    return plan


def _listings(orders: SideOrders) -> dict[str, list[str]]:
    """For each ship, the forces that list it, by name."""
    listings: dict[str, list[str]] = {}
    for name in sorted(orders.forces):
        for ship in orders.forces[name].ships:
            listings.setdefault(ship, []).append(name)
    return listings


def _settle(plan: Plan, ship: Ship, old: OwnForce, listing: Sequence[str]) -> str | None:
    """The new force of a ship that several forces list, or none does."""
    elsewhere = [name for name in listing if name != old.name]
    if len(elsewhere) > 1:
        text = f"{elsewhere[-1]}: {ship.name} cannot join both {listed(elsewhere)}. Keep it in one."
        plan.problems.append(Problem(("forces", elsewhere[-1], "ships"), text))
    if not listing:
        text = f"{old.name}: {ship.name} is left in no force. Keep it here, or add it to another."
        path, kept = ("forces", old.name, "ships"), plan.orders.forces.get(old.name)
        fix = kept and Fix(f"Keep {ship.name} in {old.name}", path, [*kept.ships, ship.name])
        plan.problems.append(Problem(path, text, fix=fix or UNSET))
    return next(iter(elsewhere or listing), None)


def _regrouping_problems(
    known: Known,
    name: str,
    given: ForceOrders,
    old: OwnForce | None,
    gathered: list[tuple[Ship, OwnForce]],
) -> Iterator[Problem]:
    path = ("forces", name, "ships")
    if old is not None and old.role is Role.DUMMY:
        if gathered:
            text = f"{name}: a dummy has no ships. Put them in another force."
            yield Problem(path, text, "CS-15", fix=Fix("Leave the dummy empty", path, []))
        return
    if old is None and not given.ships:
        yield Problem(path, _no_such_force(name, known))
    elif old and not gathered and (given.attack or given.sail not in ((), old.orders.sail)):
        text = f"{name} has orders, but all its ships join other forces. Remove it, or keep one."
        yield Problem(("forces", name, "attack" if given.attack else "sail"), text)
    origins = {force for _, force in gathered}
    if len(origins) < 2:
        return
    places = {force.place: ship.name for ship, force in reversed(gathered)}
    if len(places) > 1:
        apart = listed(f"{ship} at {place}" for place, ship in reversed(places.items()))
        yield Problem(
            path, f"{name}: its ships are apart, {apart}. Only ships in one place can join."
        )
    if len({force.is_submarine for force in origins}) > 1:
        text = f"{name}: submarines sail apart from other ships. Give them a force of their own."
        yield Problem(path, text, "CS-14")


def _no_such_force(name: str, known: Known) -> str:
    """The message for an unknown force without ships, which is usually a mistyped name."""
    for force in known.forces:
        if ships := matching(name, (ship.name for ship in force.ships)):
            return (
                f"{ships[0]} is a ship in {force.name}. Order that force, or to split "
                "the ship off, add it to this one's ships."
            )
    if close := nearest(name, (force.name for force in known.forces), cutoff=0.75):
        return f'No force is called "{name}". Did you mean {close}? A new force needs ships.'
    return f"{name} is a new force with no ships. Add some from the forces in one place."


def _regrouped(
    name: str, given: ForceOrders, old: OwnForce | None, gathered: list[tuple[Ship, OwnForce]]
) -> OwnForce:
    origin = gathered[0][1] if gathered else old
    assert origin is not None
    role = old.role if old else Role.REAL
    return OwnForce(
        name=name,
        side=origin.side,
        role=Role.REAL if role is Role.WILD_CARD and not given.sail else role,
        ships=[ship for ship, _ in gathered],
        place=origin.place,
        home=origin.home,
        orders=given,
        standby=origin.standby,
    )
