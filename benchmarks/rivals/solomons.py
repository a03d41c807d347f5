"""Rivals for the Solomons. Each is a script over the view, or bends the computer's orders."""

from benchmarks.matches import average, share

SCENARIO, HARD_MUST_WIN = "solomons", 0.70
GAMES, GAMES_AT_FULL_EFFORT, EFFORT = 60, 36, 0.04
GAMES_BETWEEN_EQUALS, PAIRS = 520, 300
ALL_SEEING_MUST_WIN = 0.60
EXCHANGES = 25, 35

LAST_TURN, INCOME, TROOP, TRANSPORT, LOAD = 240, 10, 10, 4, 7
HOMES = {"allies": "New Hebrides", "japan": "Rabaul"}
# Turns at 14 knots from each home port.
PASSAGES = {
    "Bougainville": {"allies": 12, "japan": 4},
    "Choiseul": {"allies": 11, "japan": 5},
    "New Georgia": {"allies": 10, "japan": 5},
    "Santa Isabel": {"allies": 9, "japan": 6},
    "Guadalcanal": {"allies": 8, "japan": 8},
    "Tulagi": {"allies": 8, "japan": 8},
    "Malaita": {"allies": 7, "japan": 8},
    "San Cristobal": {"allies": 6, "japan": 9},
    "Rennell": {"allies": 7, "japan": 9},
}
BATTLESHIPS = {
    "allies": ["Washington", "North Carolina", "South Dakota", "Indiana", "Colorado", "Idaho"],
    "japan": ["Yamato", "Nagato", "Mutsu", "Kongo", "Haruna", "Hiei", "Kirishima"],
}
DESTROYERS = {"allies": "Fletcher", "japan": "Kagero"}
BOATS = {"allies": "Gato", "japan": "Kaidai"}
STATIONS = {"allies": "Guadalcanal", "japan": "Malaita"}
GO_HOME = ["come home", "release"]


def not_ours(view):
    """The Solomon islands that the side does not hold outright, the nearest first."""
    side, islands = view["side"], view["known"]["islands"]
    names = [
        name
        for name in PASSAGES
        if islands[name].get("holder") != side or len(islands[name].get("troops", {})) > 1
    ]
    return sorted(names, key=lambda name: PASSAGES[name][side])


def troops_at_home(view):
    return view["known"]["islands"][HOMES[view["side"]]].get("troops", {}).get(view["side"], 0)


def free_battleships(view):
    known = view["known"]
    gone = {loss[3] for loss in known["sunk"]}
    gone |= {ship["name"] for force in known["own"]["forces"] for ship in force["ships"]}
    gone |= {name for name, due in known["own"]["dockyard"].items() if due > known["turn"]}
    return [name for name in BATTLESHIPS[view["side"]] if name not in gone]


def rush(view, suggest):
    """Every point goes into troops and unescorted transports, for every island, over and over."""
    own, wanted = view["known"]["own"], not_ours(view)
    forces = {f["name"]: {"plan": GO_HOME} for f in own["forces"] if not f["orders"].get("plan")}
    at_sea, spare = sum(len(force["ships"]) for force in own["forces"]), troops_at_home(view)

    def cost(ships):
        fuel = max(0, ships + at_sea - INCOME) * 26 + ships + at_sea
        return ships * TRANSPORT + max(0, ships * LOAD - spare) * TROOP + fuel

    ships = max((number for number in range(13) if cost(number) <= own["points"]), default=0)
    if not (ships and wanted):
        return {"forces": forces}
    buy = [f"{ships * LOAD - spare} troops"] * (ships * LOAD > spare)
    for number, island in enumerate(wanted[:ships]):
        name = f"Rush {10 * view['exchange'] + number}"
        buy.append(f"{len(range(number, ships, len(wanted)))} Transport for {name}")
        forces[name] = {"plan": ["load troops", f"sail to {island}", "unload", *GO_HOME]}
    return {"buy": buy, "keep": 0, "forces": forces}


def turtle(view, suggest):
    """Takes the four nearest islands, and then sends troops only to those."""
    side, known = view["side"], view["known"]
    nearest = sorted(PASSAGES, key=lambda name: PASSAGES[name][side])[: 4 + (side == "japan")]
    spare, points, buy, forces = troops_at_home(view), known["own"]["points"], [], {}

    def need(name):
        troops = known["islands"][name].get("troops", {})
        return 2 * troops.get(side, 0) - sum(troops.values())

    for number, island in enumerate(sorted(nearest, key=need)):
        bought = max(0, LOAD - spare)
        points -= bought * TROOP + 40
        if points < 40:
            break
        spare, name = max(0, spare - LOAD), f"Relief {10 * view['exchange'] + number}"
        buy += [f"{bought} troops"] * bool(bought)
        buy += [f"Transport for {name}", f"{DESTROYERS[side]} for {name}"]
        plan = [f"load troops {LOAD}", f"sail by night to {island}", "unload", *GO_HOME]
        forces[name] = {"plan": plan}
    return {"buy": buy, "keep": 0, "forces": forces}


def last_minute_grab(view, suggest):
    """Garrisons one island, sleeps, and lands on all the rest in the last two turns."""
    side, known = view["side"], view["known"]
    turn, wakes = known["turn"], LAST_TURN - 16
    if turn == 1:
        island = min(PASSAGES, key=lambda name: PASSAGES[name][side])
        troops = troops_at_home(view) + 14
        return {
            "sleep until": wakes,
            "wake if": [],
            "buy": ["14 troops", f"{-(-troops // LOAD)} Transport for Garrison"],
            "forces": {
                "Garrison": {"plan": ["load troops", f"sail to {island}", "unload", *GO_HOME]}
            },
        }
    if turn <= wakes:
        return {"sleep until": wakes}
    if any(force["name"].startswith("Grab") for force in known["own"]["forces"]):
        return {"sleep until": LAST_TURN}
    buy, forces, heavy = [], {}, free_battleships(view)
    for number, island in enumerate(not_ours(view)):
        name, start = f"Grab {number}", LAST_TURN - 1 - PASSAGES[island][side]
        if start >= turn:
            escort = heavy.pop() if heavy else f"2 {DESTROYERS[side]}"
            buy += [f"{LOAD} troops", f"2 Troop transport for {name}", f"{escort} for {name}"]
            plan = [
                f"wait until turn {start}",
                f"load troops {LOAD}",
                f"sail to {island}",
                "unload",
            ]
            forces[name] = {"plan": plan}
    return {"sleep until": LAST_TURN, "buy": buy, "keep": 0, "forces": forces}


def blockade(view, suggest):
    """Lands as the computer does, but first puts battleships across the way to Guadalcanal."""
    orders, own, side = suggest(), view["known"]["own"], view["side"]
    old = {force["name"]: force for force in own["forces"]}
    is_out = "Blockade" in old
    # The computer's own sorties are left out, and so is everything while fuel is short.
    has_fuel = is_out and own["points"] >= 100
    forces = {
        name: {"plan": given["plan"]}
        for name, given in orders["forces"].items()
        if name in old or (has_fuel and name.startswith("Landing"))
    }
    buy = [item for item in orders["buy"] if item.get("for") in forces]
    if not is_out and own["points"] >= 200:
        buy = [
            f"{ship} for Blockade" for ship in free_battleships(view)[: own["points"] // 100][:3]
        ]
    if is_out or buy:
        is_spent = is_out and all(ship.get("damage", 0) > 2 for ship in old["Blockade"]["ships"])
        hunt = [f"sail to {STATIONS[side]}", "intercept any force within 3"]
        forces["Blockade"] = {"plan": GO_HOME if is_spent else hunt, "battle": "hold range 3"}
    return {"buy": buy, "keep": 0, "forces": forces}


def wolf_packs(view, suggest):
    """Takes islands as the computer does, and guards its score with five submarines."""
    orders, own, boat = suggest(), view["known"]["own"], BOATS[view["side"]]
    ships = [ship["card"] for force in own["forces"] for ship in force["ships"]]
    if view["known"]["turn"] > 1 and own["points"] >= 60:
        for number in range(min(2, 5 - ships.count(boat))):
            name = f"Patrol {100 * view['exchange'] + number}"
            plan = [f"sail to {STATIONS[view['side']]}", "intercept any force within 4", "repeat"]
            orders["buy"].insert(0, f"{boat} for {name}")
            orders["forces"][name] = {"plan": plan}
    return orders


def without_submarines(view, suggest):
    orders = suggest()
    unsent = {item["for"] for item in orders["buy"] if item["do"] in (*BOATS.values(), "Junsen")}
    orders["buy"] = [item for item in orders["buy"] if item.get("for") not in unsent]
    orders["forces"] = {k: given for k, given in orders["forces"].items() if k not in unsent}
    return orders


def won_outright(matches):
    grades = [each.outcome.grade for each in matches.between_equals()]
    return share(["turn limit" not in grade for grade in grades], 1 / 3)


def exchanges(matches):
    quick = matches.play(matches.sides[0], "normal", "normal")
    return {
        f", {level}": average([each.exchanges for each in games], *EXCHANGES)
        for level, games in (("`hard`", matches.between_equals()), ("`normal`", quick))
    }


def worth_of_submarines(matches):
    return share(matches.wins("normal", without_submarines, PAIRS), 0.5)


RIVALS = [rush, turtle, last_minute_grab, blockade, wolf_packs]
MEASURES = [
    ("outright", "`hard` against `hard`: won by one of the source's victories", won_outright),
    ("exchanges", "Exchanges in a game between equals", exchanges),
    ("submarines", "`normal` beats itself without submarines", worth_of_submarines),
]
