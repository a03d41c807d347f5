"""Rivals for Samar. Each starts from the computer's orders, and bends them one way."""

from functools import partial
from itertools import cycle

from benchmarks.matches import gain, share

SCENARIO, HARD_MUST_WIN = "samar", 0.60
GAMES, GAMES_AT_FULL_EFFORT, EFFORT = 320, 80, 0.05
GAMES_BETWEEN_EQUALS, PAIRS = 600, 600
COMMON_LENGTH, LEAST_AT_A_LENGTH, LEAST_GAIN = 0.10, 0.25, 0.05

SCREEN = ("Destroyers", "Escorts")
# By round, how far from the carriers each destroyer and escort keeps in the wall of smoke.
STATIONS = {1: (1, 1, 1, 0, 0, 0, 0), 2: (2, 2, 1, 0, 0, 1, 1), 3: (0, 0, 0, 1, 1, 2, 2)}


def change(orders, groups, **new):
    """Give new orders to those of the groups that are afloat and can obey them."""
    for name, signal in orders.get("groups", {}).items():
        if name.startswith(groups):
            signal.update({key: value for key, value in new.items() if key in signal})
    return orders


def screen(view):
    afloat = any(s["kind"] == "CVE" and s["fate"] == "in play" for s in view["known"]["ships"])
    return "screen Carriers" if afloat else "flee"


def rush(view, suggest):
    """Every warship goes straight for the nearest enemy, and launches at point-blank range."""
    move, torpedoes = {"do": "chase", "with": "nearest"}, {"do": "within", "with": 1}
    warships = (*SCREEN, "BatDiv", "CruDiv", "DesRon")
    return change(suggest(), warships, move=move, distance=1, targets=[], torpedoes=torpedoes)


def turtle(view, suggest):
    """The escorts huddle with the carriers. Japan keeps out of reach of their guns."""
    orders = change(suggest(), SCREEN, move=screen(view), distance=0)
    move = {"do": "chase", "with": "nearest"}
    return change(orders, ("CruDiv", "DesRon"), move=move, distance=3)


def last_minute_grab(view, suggest):
    """Saves its ships and torpedoes for round 3, which is most often the last."""
    if view["known"]["round"] >= 3:
        return rush(view, suggest) if view["side"] == "allies" else suggest()
    if view["side"] == "allies":
        return turtle(view, suggest)
    return change(suggest(), ("CruDiv", "DesRon"), torpedoes="hold")


def no_air_orders(view, suggest):
    """Leaves each flight to take the nearest ship. As Japan, this is the normal player."""
    return {key: part for key, part in suggest().items() if key != "air"}


def same_order_every_round(view, suggest):
    """Gives the computer's orders in round 1, and lets them stand. It still aims its flights."""
    if view["known"]["round"] <= 1:
        return suggest()
    return {key: part for key, part in suggest().items() if key == "air"}


def wall_of_smoke(view, suggest):
    """A deep screen that never charges, and battleships on the flank."""
    orders = suggest()
    if view["known"]["round"] == 0 and view["side"] == "japan":
        orders["set up"].update(dict.fromkeys(("BatDiv 1", "BatDiv 3", "CruDiv 7"), "D11"))
        orders["set up"]["CruDiv 5"] = "D13"
    if view["known"]["round"] == 0 or view["side"] == "japan":
        return orders
    ours = [s for s in view["known"]["ships"] if s["side"] == "allies"]
    carriers = sorted((s for s in ours if s["kind"] == "CVE"), key=lambda s: s["boxes"]["hull"])
    third = carriers[2]
    move = {"do": "screen", "with": third["name"]} if third["fate"] == "in play" else screen(view)
    escorts = (s for s in ours if s["kind"] != "CVE")
    for ship, distance in zip(escorts, STATIONS[min(view["known"]["round"], 3)], strict=True):
        if ship["fate"] == "in play":
            orders["ships"][ship["name"]] = {"distance": distance}
    return change(orders, SCREEN, move=move, targets=[], **{"after launch": None})


def charge_in(round_number, view, suggest):
    """The wall of smoke, but in one round the escorts share out the heavy groups and charge."""
    orders, ships = wall_of_smoke(view, suggest), view["known"]["ships"]
    if view["known"]["round"] != round_number:
        return orders
    afloat = [ship for ship in ships if ship["fate"] == "in play"]
    heavy = sorted({ship["group"] for ship in afloat if ship["kind"] in ("BB", "CA")}, reverse=True)
    escorts = [ship for ship in afloat if ship["group"] in SCREEN and ship["loaded"]]
    for ship, group in zip(escorts, cycle(heavy)):
        charge = {"move": f"chase {group}", "distance": 2, "targets": [group]}
        orders["ships"][ship["name"]] = {**charge, "after launch": screen(view)}
    return orders


def all_out_charge(view, suggest):
    """The best exploit found: every escort charges at once, and Japan's cruisers stand off."""
    if view["side"] == "allies":
        return charge_in(1, view, suggest)
    if view["known"]["round"] != 1:
        return suggest()
    return change(suggest(), "CruDiv", move={"do": "chase", "with": "nearest"}, distance=3)


def late_charge(view, suggest):
    return charge_in(3, view, suggest)


RIVALS = [
    rush,
    turtle,
    last_minute_grab,
    no_air_orders,
    same_order_every_round,
    wall_of_smoke,
    all_out_charge,
]


def by_length(matches):
    """Of the lengths that a tenth of games reach."""
    games, figures = matches.between_equals(), {}
    for rounds in sorted({game.turns for game in games}):
        won = ["japan" in game.outcome.winners for game in games if game.turns == rounds]
        if len(won) >= COMMON_LENGTH * len(games):
            figures[f" {rounds} rounds"] = share(won, LEAST_AT_A_LENGTH, 1 - LEAST_AT_A_LENGTH)
    return figures


def allied_gain(better, worse, opponent, matches):
    """Against `hard` these are the rivals' own games, which are not played again."""
    games = GAMES / 2 if opponent == "hard" else PAIRS
    wins = partial(matches.wins, opponent=opponent, games=games, sides=["allies"])
    return gain(wins(better), wins(worse), LEAST_GAIN)


MEASURES = [
    ("length", "`hard` against `hard`: Japan wins, of games that last", by_length),
    (
        "charge",
        "What a charge in round 1 gains over hiding behind smoke, against `hard`",
        partial(allied_gain, all_out_charge, wall_of_smoke, "hard"),
    ),
    (
        "timing",
        "What a charge in round 1 gains over one in round 3, against `normal`",
        partial(allied_gain, all_out_charge, late_charge, "normal"),
    ),
    (
        "air",
        "What its air orders are worth to `normal`",
        partial(allied_gain, "normal", no_air_orders, "normal"),
    ),
]
