"""Rivals for Tarawa. Each starts from the computer's orders, and bends them one way."""

SCENARIO, HARD_MUST_WIN = "tarawa", 0.70
GAMES, GAMES_AT_FULL_EFFORT, EFFORT = 300, 50, 0.08
GAMES_BETWEEN_EQUALS, PAIRS = 300, 1200

STAY = {"move": [], "pace": "normal", "advance": None, "place": None, "charges": None}


def stacks(view):
    """The unit at the head of each stack that can move."""
    alive = [unit for unit in view["known"]["units"] if not unit.get("lost")]
    heads = [unit for unit in alive if unit["stack"] == unit["name"]]
    return [unit for unit in heads if unit["kind"] == "vehicle" or not unit.get("facing")]


def is_at_sea(unit):
    return int(unit["at"][1:]) <= 3


def gap(one, other):
    """Near enough to the range, for choosing between objectives."""
    return max(abs(ord(one[0]) - ord(other[0])), abs(int(one[1:]) - int(other[1:])))


def order(orders, unit, changes):
    entry = orders["stacks"][unit["name"]]
    if not entry.get("join"):
        entry.update({key: value for key, value in changes.items() if key in entry})


def in_battle(view):
    return view["known"]["stage"] == "battle"


def rush(view, suggest):
    """Everyone ashore runs at the nearest enemy or objective, and attacks at any odds."""
    orders, known = suggest(), view["known"]
    if not in_battle(view):
        return orders
    goals = [place for place, holder in known["holders"].items() if holder != known["side"]]
    if known["side"] == "japan":
        goals += [contact["at"] for contact in known["contacts"] if not is_at_sea(contact)]
    for unit in stacks(view):
        order(orders, unit, {"min odds": "any"})
        is_busy = orders["stacks"][unit["name"]].get("advance") or unit.get("aboard")
        if goals and not (is_busy or is_at_sea(unit) or unit["kind"] == "vehicle"):
            goal = min(goals, key=lambda place, unit=unit: gap(unit["at"], place))
            if gap(unit["at"], goal) > 1:
                order(orders, unit, STAY | {"move": [goal], "throw": None})
    return orders


def turtle(view, suggest):
    """Nobody who is ashore ever moves, but for Marines who step into an objective."""
    orders, known = suggest(), view["known"]
    for unit in stacks(view) if in_battle(view) else ():
        entry = orders["stacks"][unit["name"]]
        takes = (
            known["side"] == "us" and not entry["move"] and entry.get("advance") in known["holders"]
        )
        if not (is_at_sea(unit) or takes):
            order(orders, unit, STAY | ({"throw": None} if entry["move"] else {}))
    return orders


def last_minute_grab(view, suggest):
    """Stands and fires until the last four turns, and then goes for the objectives."""
    return turtle(view, suggest) if view["known"]["turn"] < 6 else suggest()


def fire_and_advance(view, suggest):
    """The best exploit found. Marines never move under fire, but shoot and then advance, which
    draws none. Japan lines the shore with real men, and leaves its dummies at the back."""
    orders, known = suggest(), view["known"]
    if known["stage"] == "Japanese set-up":
        places = orders["set up"]
        mixed = [name for name in places if name.startswith(("Rifle", "Dummy"))]
        posts = sorted((places[name] for name in mixed), key=lambda place: int(place[1:]))
        places.update(zip(sorted(mixed, reverse=True), posts, strict=True))
        places.update(Commander=places["HMG"], Ensign=places["MMG"])
    for unit in stacks(view) if in_battle(view) and known["side"] == "us" else ():
        entry = orders["stacks"][unit["name"]]
        order(orders, unit, {"min odds": "1-1", "min firepower": 1, "hatch": "open"})
        if entry.get("pace") == "assault" and known["turn"] < 7:
            order(orders, unit, STAY | {"advance": entry["move"][0]})
    return orders


RIVALS = [rush, turtle, last_minute_grab, fire_and_advance]
