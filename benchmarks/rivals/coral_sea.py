"""Rivals for the Coral Sea. Each starts from the computer's orders, and bends them one way."""

SCENARIO, HARD_MUST_WIN = "coral-sea", 0.70
GAMES, GAMES_AT_FULL_EFFORT, EFFORT = 100, 50, 0.2
GAMES_BETWEEN_EQUALS, PAIRS = 100, 400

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


RIVALS = [rush, turtle, last_minute_grab, all_fighters]
