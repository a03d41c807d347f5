"""The computer's targets for the destroyers (TA-B14)."""

from collections.abc import Container
from math import fsum
from random import Random

from pbem.engine.orders.fields import Orders
from pbem.games.tarawa.computer.styles import Attacking
from pbem.games.tarawa.computer.tactics import A_SQUAD, left_by, worth_of
from pbem.games.tarawa.orders.rehearsal import Staff


def targets(staff: Staff, rng: Random, style: Attacking, scouted: Container[str]) -> list[str]:
    """The best first. Chance has a say, or Japan would know which of its stacks to move."""
    island, ours = staff.island, {unit.at for unit in staff.units.values()}

    def merit(place: str) -> float:
        worths = (
            A_SQUAD * style.shells_the_unknown * (place not in scouted)
            if unit.concealed
            else worth_of(island, unit) * (1 if unit.facing or unit.broken else style.shells_the_seen)
            for unit in staff.enemy[place]
        )
        near = (place in staff.known.holders) + (not ours.isdisjoint(island.ground.neighbours[place]))
        chances = 1 + style.shelling_whim * rng.random()
        return fsum(worths) * (1 + style.shells_near * near) * chances

    return sorted((place for place in staff.enemy if place not in ours), key=merit, reverse=True)


def salvos(staff: Staff, places: list[str]) -> Orders:
    """With too few targets to go round, ships share them."""
    ships = staff.island.scenario.naval_gunfire.ships if places else ()
    return {ship: {"shell": places[number % len(places)]} for number, ship in enumerate(ships)}
