"""Rivals for Samar. Each starts from the computer's orders, and bends them one way."""

SCENARIO, HARD_MUST_WIN = "samar", 0.60
GAMES, GAMES_AT_FULL_EFFORT, EFFORT = 120, 100, 0.15
GAMES_BETWEEN_EQUALS, PAIRS = 120, 480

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
    """The best exploit found: a deep screen that never charges, and battleships on the flank."""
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


RIVALS = [rush, turtle, last_minute_grab, no_air_orders, same_order_every_round, wall_of_smoke]
