"""Rivals for Tarawa. Each starts from the computer's orders, and bends them one way."""

import random
from functools import cache, partial

import msgspec
from msgspec.structs import replace

from benchmarks.matches import gain, share
from pbem.catalog import load_scenario
from pbem.games.tarawa.computer.player import advise
from pbem.games.tarawa.computer.styles import BEST, NORMAL, Attacking, Defending, Stealthy, Style
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.orders.rehearsal import Staff
from pbem.games.tarawa.rules.view import Known

SCENARIO, HARD_MUST_WIN, ALL_SEEING_MUST_WIN = "tarawa", 0.70, 0.60
GAMES, GAMES_AT_FULL_EFFORT, EFFORT = 160, 40, 0.02
GAMES_BETWEEN_EQUALS, PAIRS = 900, 500
SIDES_WITH_DUMMIES = ["japan"]
MOST_FOR_A_GOOD_SET_UP_ALONE = 0.25
THE_REAR = "A9"

STAY = {
    "move": [],
    "pace": "normal",
    **dict.fromkeys(("advance", "place", "charges", "slip")),
}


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
                order(orders, unit, STAY | {"move": [goal], "throw": None, "scout": None})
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
    """Marines never move under fire, but shoot and then advance, which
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


@cache
def island(*, with_dummies=True):
    rules = load_scenario(SCENARIO)
    garrison = [each for each in rules.scenario.garrison if with_dummies or each.type != "dummy"]
    return Island(replace(rules.scenario, garrison=tuple(garrison)), rules.edition)


def in_style(view, style, *, with_dummies=True):
    known = msgspec.convert(view["known"], Known)
    units = tuple(unit for unit in known.units if with_dummies or unit.kind != "dummy")
    staff = Staff(island(with_dummies=with_dummies), replace(known, units=units))
    return advise(staff, random.Random(random.random()), style)


def hit_and_run(view, suggest):
    """The best exploit found. Japan slips away whenever it is seen, and charges at any chance.
    Marines land one squad to a hex, scout every "?", and shell whatever is beside them."""
    marines = Attacking(lands_singly=True, landing_danger=1, scouts_under=99, shells_near=2)
    japan = Stealthy(dodges=1, opens_at=4, caution=0, thrift=0.5, least_profit=0)
    return in_style(view, Style(marines, Defending(stealthy=japan)))


RIVALS = [rush, turtle, last_minute_grab, fire_and_advance, hit_and_run]


def without_dummies(view, suggest):
    """`normal`, with its men in the best posts and its dummies left in the rear."""
    orders = in_style(view, NORMAL, with_dummies=False)
    if "set up" in orders:
        dummies = (unit["name"] for unit in view["known"]["units"] if unit["kind"] == "dummy")
        orders["set up"].update(dict.fromkeys(dummies, THE_REAR))
    return orders


def without_scouting(view, suggest):
    """`normal`, whose stacks move or fire where they would have scouted."""
    return in_style(view, Style(Attacking(scouts_under=0)))


def good_set_up_alone(view, suggest):
    """`hard`'s set-up, and then an untouched form."""
    return {} if in_battle(view) else in_style(view, BEST)


def worth_of_scouting(matches):
    wins = partial(matches.wins, opponent="normal", games=PAIRS, sides=["us"])
    return gain(wins("normal"), wins(without_scouting), 0.001)


def worth_of_a_set_up(matches):
    wins = matches.wins(good_set_up_alone, "hard", games=3 * GAMES, sides=["japan"])
    return share(wins, most=MOST_FOR_A_GOOD_SET_UP_ALONE)


MEASURES = [
    ("set-up", "An untouched form beats `hard`, as japan after a good set-up", worth_of_a_set_up),
    ("scouting", 'What scouting a "?" is worth to `normal`, after its cost', worth_of_scouting),
]
