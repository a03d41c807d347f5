"""Rivals for the blind Coral Sea. Each starts from the computer's orders, and bends them."""

import random

from benchmarks.rivals.coral_sea import fleets, turtle, without_dummies

__all__ = ["without_dummies"]

SCENARIO, HARD_MUST_WIN = "coral-sea-blind", 0.60
GAMES, GAMES_AT_FULL_EFFORT, EFFORT = 200, 40, 0.05
GAMES_BETWEEN_EQUALS, PAIRS = 700, 3000
ALL_SEEING_MUST_WIN, SIDES_WITH_DUMMIES = 0.70, ("allies", "japan")

AREAS = ["Solomon Sea", "Coral Sea", "Guadalcanal", "Brisbane", "New Caledonia"]


def rush(view, suggest):
    """Flies no scouts, and sends every aircraft at the Coral Sea, or wherever it has a report."""
    orders = suggest()
    at_sea = {s["name"] for f in view["known"]["forces"] if f["standby"] for s in f["ships"]}
    for force in fleets(orders):
        force.update(search=[], fighters=2)
        if force["ships"][0] in at_sea:
            force["target"] = force["target"] or "Coral Sea"
    return orders


def last_minute_grab(view, suggest):
    """Keeps its fleet in port, where it cannot be found, until the last two phases."""
    return turtle(view, suggest) if view["known"]["phase"] < 5 else suggest()


def swarm(view, suggest):
    """Sends a destroyer into each area to deny it and to draw strikes."""
    orders = suggest()
    for fleet in fleets(orders)[:1]:
        known = next(f for f in view["known"]["forces"] if fleet["ships"][0] in str(f["ships"]))
        spare = [s["name"] for s in known["ships"] if s["kind"] == "destroyer"]
        spare = [name for name in spare if name in fleet["ships"]]
        areas = [area for area in AREAS if area not in view["known"]["control"]]
        for ship, area in zip(spare, random.sample(areas, len(areas)), strict=False):
            if known["standby"] and area != known["place"]:
                fleet["ships"].remove(ship)
                route = dict.fromkeys(
                    each for each in ("Coral Sea", area) if each != known["place"]
                )
                orders["forces"][f"Scout {ship}"] = {"ships": [ship], "sail": list(route)}
    return orders


RIVALS = [rush, turtle, last_minute_grab, swarm]
