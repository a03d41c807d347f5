"""Rivals for the Coral Sea. Each starts from the computer's orders, and bends them one way."""

SCENARIO, HARD_MUST_WIN = "coral-sea", 0.70
GAMES, GAMES_AT_FULL_EFFORT, EFFORT = 160, 100, 0.06
GAMES_BETWEEN_EQUALS, PAIRS = 400, 4000
ALL_SEEING_MUST_WIN, SIDES_WITH_DUMMIES = 0.60, ("allies", "japan")

CARRIERS = {"Yorktown", "Lexington", "Shokaku", "Zuikaku", "Shoho"}


def fleets(orders):
    return [force for force in orders["forces"].values() if force and CARRIERS & {*force["ships"]}]


def rush(view, suggest):
    """Every carrier attacks whatever it can reach, with all its aircraft carrying bombs."""
    orders = suggest()
    for force in fleets(orders):
        if force["attack"]:
            force.update(fighters=0, withdraw="never")
            contacts = [contact["name"] for contact in view["known"]["contacts"]]
            force["attack"] = list(dict.fromkeys([*contacts, *force["attack"]]))
    return orders


def turtle(view, suggest):
    """Stays in port, but for what the rules demand, while its bombers go for anything."""
    known = view["known"]
    home = {
        f["name"]: {"then": f"return to {f['home']}"}
        for f in known["forces"]
        if f["place"] != f["home"]
    }
    return {"forces": home}


def last_minute_grab(view, suggest):
    """Keeps its fleet whole until the last two phases, and comes out by night."""
    known = view["known"]
    if known["phase"] < 5:
        return turtle(view, suggest)
    return suggest() | {"night action": known["side"] not in known["night_used"]}


def all_fighters(view, suggest):
    """One stack that attacks every marker, with all the fighters it may have, and never leaves."""
    orders = suggest()
    contacts = [contact["name"] for contact in view["known"]["contacts"]]
    for force in fleets(orders):
        force.update(fighters=9, withdraw="never")
        if force["attack"]:
            force["attack"] = list(dict.fromkeys([*contacts, *force["attack"]]))
    return orders


def one_big_stack(view, suggest):
    """Every sound ship sails with the carriers, which close on whatever they can reach."""
    orders = all_fighters(view, suggest)
    place = {s["name"]: f["place"] for f in view["known"]["forces"] for s in f["ships"]}
    for fleet in fleets(orders):
        fleet.update(fighters=4, close=True, intercept="anything")
        for name, other in orders["forces"].items():
            is_picket = other and other["intercept"] == "never" and other["then"]["with"] is None
            ships = other["ships"] if is_picket and other is not fleet else []
            if len(ships) == 1 and place[ships[0]] == place[fleet["ships"][0]]:
                fleet["ships"] += ships
                orders["forces"][name] = None
    orders["forces"] = {
        name: given
        for name, given in orders["forces"].items()
        if given or name in (force["name"] for force in view["known"]["forces"])
    }
    orders["sailing order"] = [name for name in orders["sailing order"] if orders["forces"][name]]
    return orders


def feint_first(view, suggest):
    """Its dummy always leads, to empty the enemy's decks, and its carriers attack behind it."""
    orders = suggest()
    orders["sailing order"].sort(key=lambda name: name != "Dummy")
    contacts = [contact["name"] for contact in view["known"]["contacts"] if not contact["kinds"]]
    for force in (*fleets(orders), orders["forces"]["Dummy"]):
        if force["attack"]:
            force["attack"] = list(dict.fromkeys([*force["attack"], *contacts]))
    return orders


def without_dummies(view, suggest):
    orders = suggest()
    orders["forces"]["Dummy"] = {}
    return orders


RIVALS = [rush, turtle, last_minute_grab, all_fighters, one_big_stack, feint_first]
