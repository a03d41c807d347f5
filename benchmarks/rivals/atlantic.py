"""Rivals for the Atlantic. Each starts from the computer's orders, and bends them one way."""

import random
from collections import Counter

from pbem.catalog import load_scenario
from pbem.games.atlantic.rules.reach import highest_box

SCENARIO, HARD_MUST_WIN = "atlantic", 0.70
# `hard` does not search, so effort costs nothing. Only the close matches need many games.
GAMES, GAMES_AT_FULL_EFFORT, EFFORT = 40, 40, 1
GAMES_BETWEEN_EQUALS, PAIRS = 780, 600
ALL_SEEING_MUST_WIN = 0.60

THEATRE = load_scenario(SCENARIO).theatre
"""The map and the counters, which are public."""


def is_axis(view):
    return view["known"]["alliance"] == "axis"


def forces(orders, arm):
    given = orders["forces"].items()
    return {n: f for n, f in given if f and f["units"] and THEATRE.arm(f["units"][0]) == arm}


def powers(view, orders):
    return [orders[power] for power in view["known"]["powers"]]


def convoys(view):
    """The points in each area that can be attacked."""
    known = view["known"]
    at_war = [navy for navy in known["enemies"] if navy["power"] in known["situation"]["at_war"]]
    return sum((Counter(navy["convoys"]["at_sea"]) for navy in at_war), Counter())


def rush(view, suggest):
    """War with everyone at once and every boat on the biggest convoy, or every ship out hunting."""
    orders = suggest()
    if not is_axis(view):
        for force in forces(orders, "ships").values():
            force.update({"box": "highest", "withdraw at": 100})
        return orders
    for power in powers(view, orders):
        power.update({key: "now" for key in power if key.startswith("declare war")}, actions=[])
    for area, _ in convoys(view).most_common(1):
        for force in forces(orders, "submarines").values():
            force.update({"patrol": area, "then": "return", "commit": "always", "withdraw at": 100})
    return orders


def turtle(view, suggest):
    """Boats that shun all but the weakest escort, or Allies who buy nothing but convoy points."""
    orders = suggest()
    for force in forces(orders, "submarines").values():
        force.update({"asw limit": 2, "withdraw at": 1})
    for power in [] if is_axis(view) else powers(view, orders):
        power["build"] = ["repair", "20 convoy point"]
    return orders


def last_minute_grab(view, suggest):
    """Strikes in the last round, when nothing can be mended, or saves its Naval action for it."""
    orders, known = suggest(), view["known"]
    for power in known["powers"]:
        if power == "germany":
            orders[power]["actions"] = ["idle", "idle", "combined"]
        elif power in known["situation"]["at_war"]:
            orders[power]["actions"] = ["combined", "combined", "naval"]
    for force in forces(orders, "submarines").values():
        force["from round"] = 3
    return orders


def lone_wolves(view, suggest):
    """Single boats that lie in wait where escorts are weak, or air cover for every route."""
    orders, known = suggest(), view["known"]
    if not is_axis(view):
        areas = [area for route in orders["routes"].values() if route for area in route["sail"]]
        for force in forces(orders, "aircraft").values():
            first = force["cover"] or [force["patrol"]] * bool(force["patrol"])
            force.update(patrol=None, cover=list(dict.fromkeys(first + areas)))
        return orders
    if "declare war on Commonwealth" in orders.get("italy", {}):
        orders["italy"]["declare war on Commonwealth"] = "now"
    standing = {name for navy in known["navies"] for name in navy["orders"]["forces"]}
    for name in forces(orders, "submarines"):
        orders["forces"][name] = None
    orders["forces"] = {n: f for n, f in orders["forces"].items() if f or n in standing}
    crowd = Counter(unit["place"] for unit in known["stations"] if unit["power"] != "germany")
    for navy in (navy for navy in known["navies"] if navy["power"] in known["powers"]):
        orders[navy["power"]]["actions"] = []
        for boat in (unit for unit in navy["units"] if THEATRE.arm(unit["name"]) == "submarines"):
            orders["forces"][f"Wolf {boat['name']}"] = _lone_wolf(boat, convoys(view), crowd)
    return orders


def _lone_wolf(boat, targets, crowd):
    worth = {}
    for area, points in targets.items():
        box = highest_box(THEATRE, boat["name"], boat["place"], area)
        box = boat["box"] if area == boat["place"] else box
        if box is not None:
            worth[area] = ((box + 0.5) * (1 + min(points, 8)) / (2 + crowd[area])) ** 4
    area = random.choices(list(worth), list(worth.values()))[0] if worth else None
    area = boat["place"] if boat["place"] in THEATRE.areas else area
    crowd[area] += 2
    doctrine = {"then": "stay on station", "surprise": ["type", "defence", "attack"]}
    return {"units": [boat["name"]], "patrol": area, **doctrine}


def hit_and_run(view, suggest):
    """Boats that never wait to be located, or escorts that all go to the biggest line known."""
    orders, fixes = suggest(), view["known"].get("fixes", {})
    for force in forces(orders, "submarines").values():
        force["then"] = "return"
    for force in forces(orders, "ships").values() if fixes else ():
        force["patrol"] = max(fixes, key=fixes.get)
    return orders


def oil_war(view, suggest):
    """War on the USA at once, and a line across its oil. Or a lean fleet that mends first."""
    orders, known = suggest(), view["known"]
    if not is_axis(view):
        for power in powers(view, orders):
            power["build"] = ["repair", "3 convoy point", *power["build"]]
        return orders
    for power in powers(view, orders):
        power.update({key: "now" for key in power if key.startswith("declare war")})
    boats = {unit["name"]: unit for navy in known["navies"] for unit in navy["units"]}
    for force in forces(orders, "submarines").values():
        pack, area = [boats[name] for name in force["units"]], "US East Coast"
        in_port = all(boat["place"] in THEATRE.ports for boat in pack)
        if in_port and all(highest_box(THEATRE, b["name"], b["place"], area) for b in pack):
            force.update(patrol=area, then="stay on station")
            break
    return orders


RIVALS = [rush, turtle, last_minute_grab, lone_wolves, hit_and_run, oil_war]
