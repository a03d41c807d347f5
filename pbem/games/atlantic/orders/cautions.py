"""Warnings of changes to a force that may not do what they seem to say."""

from collections.abc import Iterator

from pbem.engine.orders.fields import Orders
from pbem.engine.orders.review import Fix, Forecast, needless_order
from pbem.engine.prose import listed
from pbem.games.atlantic.model.terms import Arm
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules.forces import usual_orders
from pbem.games.atlantic.rules.standing_orders import ordered_forces
from pbem.games.atlantic.rules.view import Known


def cautions(theatre: Theatre, known: Known, orders: Orders) -> Iterator[Forecast]:
    standing, forces = known.standing_forces, ordered_forces(known.own, orders)
    placed = {unit for force in forces.values() for unit in force.units}
    for name, force in forces.items():
        path, before = ("forces", name), standing.get(name) or usual_orders(known.alliance)
        # A list of units is the whole force, though it may be meant as those to add.
        if strays := [unit for unit in before.units if unit not in placed]:
            text = f"{name} loses {listed(strays)}, left with no orders (AT-80)."
            text += " List all that it is to have."
            fix = Fix(f"Put back in {name}", (*path, "units"), [*force.units, *strays])
            yield Forecast(fix.path, text, warning=True, fix=fix)
        if force.units and theatre.arm(force.units[0]) is not Arm.SUBMARINES:
            if force.commit is not before.commit:
                yield needless_order((*path, "commit"), "has no submarines", before.commit.value)
            if force.asw_limit != before.asw_limit:
                yield needless_order((*path, "asw limit"), "has no submarines", before.asw_limit)
