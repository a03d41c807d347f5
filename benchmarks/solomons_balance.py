"""Measure the Solomons' computer player and balance. docs/rules/solomons.md holds the results."""

import argparse
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from pbem.catalog import load_scenario
from pbem.games.solomons.model.events import ActionKind, Fought, LandBattle, Signal
from pbem.games.solomons.model.scenario import ENEMY, SIDES
from pbem.local.simulation import PLAYERS, play_out

FEATURES = (
    "landing",
    "land battle",
    ActionKind.STRIKE,
    ActionKind.BATTLE,
    ActionKind.AMBUSH,
    "base built from cargo",
)
LEAST_WINS_AGAINST_WEAK_PLAY = 0.8
LEAST_MEDIAN_TURNS = 80
LEAST_TURNS_AN_EXCHANGE = 4
TRANSPORT_LOAD = 7


def rush(targets, rules, view, rng):
    """Put every point that fuel leaves into troops and transports, again and again."""
    known, theatre = view.known, rules.theatre
    home, economy = theatre.homes[view.side], rules.scenario.economy
    wanted = [name for name in targets(theatre) if not known.islands[name].is_secure(view.side)]
    idle = {f.name: {"plan": ["come home", "release"]} for f in known.own.forces if not f.step}
    if not wanted:
        return {"forces": idle}
    lengths = {name: theatre.sea.distances_to(theatre.places[name]) for name in wanted}
    wanted.sort(key=lambda name: lengths[name][theatre.places[home]])
    turns = lengths[wanted[-1]][theatre.places[home]] + 4
    spare = known.islands[home].troops.get(view.side, 0)
    at_sea = sum(len(force.ships) for force in known.own.forces)
    for ships in range(30, 0, -1):
        troops = max(0, ships * TRANSPORT_LOAD - spare)
        fuel = max(0, ships + at_sea - economy.income) * turns + ships + at_sea
        if (
            ships * theatre.cards["Transport"].cost + troops * economy.troop_price + fuel
            <= known.own.points
        ):
            break
    else:
        return {"forces": idle}
    shares = Counter(wanted[number % len(wanted)] for number in range(ships))
    buy = [f"{min(troops, 200)} troops"] * bool(troops)
    for name, number in shares.items():
        force = f"Rush {view.exchange} {name}"
        buy.append(f"{number} Transport for {force}")
        idle[force] = {"plan": ["load troops", f"sail to {name}", "unload", "come home", "release"]}
    return {"buy": buy, "keep": 0, "forces": idle}


def on_moresby(theatre):
    return [theatre.scenario.victory.outpost]


def on_every_island(theatre):
    return [name for name, site in theatre.sites.items() if site.solomon]


PLAYERS = {
    **PLAYERS,
    "Moresby rush": partial(rush, on_moresby),
    "island rush": partial(rush, on_every_island),
}
PAIRINGS = [
    ("computer", "computer"),
    *(
        pair
        for weak in ("random", "untouched form", "island rush")
        for pair in (("computer", weak), (weak, "computer"))
    ),
    ("computer", "Moresby rush"),
]


def one_game(names, seed):
    rules = load_scenario("solomons")
    players = {side: PLAYERS[name] for side, name in zip(SIDES, names, strict=True)}
    facts = set()
    for position in play_out(rules, players, seed):
        for told in position.events:
            event, side = told.event, told.audience[0]
            if isinstance(event, Fought) and not event.unnoticed:
                facts.add(event.kind)
            elif isinstance(event, LandBattle):
                facts.add("land battle")
            elif isinstance(event, Signal) and names[SIDES.index(side)] == "computer":
                built = event.text.startswith("Our") and event.text.endswith("is finished.")
                inherited = "airstrip on Guadalcanal" in event.text
                facts.update(["base built from cargo"] * (built and not inherited))
                facts.update(["landing"] * (event.rule == "SO-L2" and " lands " in event.text))
                facts.update(["computer in debt"] * (event.rule == "SO-23"))
        for side, name in zip(SIDES, names, strict=True):
            facts.update(
                ["computer's order dropped"]
                * bool(name == "computer" and position.views[side].dropped)
            )
    outcome = position.outcome
    facts.update([*(outcome.winners or ["draw"]), outcome.grade.partition(",")[0]])
    return facts, position.state.turn - 1, position.exchange


def is_on_target(names, share, games):
    if names[0] == names[1]:
        turns = [length for _, length, _ in games]
        pace = sum(turns) / sum(exchanges for _, _, exchanges in games)
        long_enough = statistics.median(turns) > LEAST_MEDIAN_TURNS
        varied = all(share[each] for each in (*SIDES, *FEATURES))
        return long_enough and varied and pace >= LEAST_TURNS_AN_EXCHANGE
    side = SIDES[names.index("computer")]
    if any("rush" in name for name in names):
        return share[ENEMY[side]] < 0.5
    return share[side] >= LEAST_WINS_AGAINST_WEAK_PLAY


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--only", default="", help="pairings with this word in a player's name")
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.games)
    missed, notes, started = [], [], time.perf_counter()
    print("| Allies | Japan | Allied wins | Japanese wins | Draws", end=" ")
    print("| Median turns | Turns an exchange |")
    print("|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor(args.jobs) as pool:
        for names in (pair for pair in PAIRINGS if args.only in " ".join(pair)):
            games = list(pool.map(partial(one_game, names), seeds))
            tally = Counter(fact for facts, _, _ in games for fact in facts)
            share = Counter({fact: number / len(seeds) for fact, number in tally.items()})
            turns = [length for _, length, _ in games]
            pace = sum(turns) / sum(exchanges for _, _, exchanges in games)
            wins = (f"{share[fact]:.0%}" for fact in (*SIDES, "draw"))
            print(
                "|",
                " | ".join((*names, *wins, f"{statistics.median(turns):g}", f"{pace:.1f}")),
                "|",
                flush=True,
            )
            missed += [] if is_on_target(names, share, games) else [" against ".join(names)]
            notes += [
                f"  {' against '.join(names)}: {fact}: {part:.0%}"
                for fact, part in sorted(share.items())
                if fact not in (*SIDES, "draw") and (names[0] == names[1] or "computer" in fact)
            ]
    print(
        "\nShare of the games:", *notes, f"\n{time.perf_counter() - started:.0f} seconds", sep="\n"
    )
    if missed:
        sys.exit(f"Target missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
