"""The computer's targets for the destroyers (TA-B14)."""

from collections.abc import Container
from math import fsum
from random import Random

from pbem.engine.orders.fields import Orders
from pbem.games.tarawa.computer.styles import Attacking
from pbem.games.tarawa.computer.tactics import A_SQUAD, worth_of
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.orders.rehearsal import Staff


def salvos(staff: Staff, rng: Random, style: Attacking, scouted: Container[str]) -> Orders:
    """Chance has a say in them, or Japan would know which of its stacks to move."""
    island, ground = staff.island, staff.island.ground
    ours = {unit.at for unit in staff.units.values()}

    def worth(unit: Unit) -> float:
        if not unit.type:
            return A_SQUAD * style.shells_the_unknown * (unit.at not in scouted)
        may_dodge = not (unit.facing or unit.broken or unit.concealed)
        return worth_of(island, unit) * (style.shells_the_seen if may_dodge else 1)

    def merit(place: str) -> float:
        near = (place in staff.known.holders) + (not ours.isdisjoint(ground.neighbours[place]))
        whim = 1 + style.shelling_whim * rng.random()
        return fsum(map(worth, staff.enemy[place])) * (1 + style.shells_near * near) * whim

    in_sight = (at for at in staff.enemy if not ours.isdisjoint(ground.sight(at)))
    places = sorted((at for at in in_sight if at not in ours), key=merit, reverse=True)
    ships = island.scenario.naval_gunfire.ships if places else ()
    return {ship: {"shell": places[number % len(places)]} for number, ship in enumerate(ships)}
