"""What the computer orders at each level, and how it judges a position."""

from random import Random

from pbem.computer.search import finish, search
from pbem.engine.canonical import plain
from pbem.engine.hexes import Hex
from pbem.games.solomons.model.orders import Verb
from pbem.games.solomons.model.state import Sighting
from pbem.referee.judging import salvage
from tests.games.solomons.board import Board, first_scenario

HOME = [{"do": "come home"}, {"do": "release"}]


def doctrine(board, side):
    orders = next(iter(board.rules.plans(board.view(side), Random(1))))
    assert salvage(board.rules, board.view(side), plain(orders)).problems == ()
    return orders


def plans_of(orders, role):
    return [given["plan"] for name, given in orders["forces"].items() if name.startswith(role)]


def verbs(plan):
    return [step["do"] for step in plan]


def is_given(value):
    return value is not False and value not in ([], {})


def allies_hold_the_south(turn, scenario=None):
    board = Board(turn, scenario)
    board.hold("allies", "Guadalcanal", "Tulagi", "Malaita", "Rennell", "San Cristobal", troops=5)
    board.islands["Guadalcanal"].bases = board.islands["Bougainville"].bases
    board.islands["Guadalcanal"].works = {}
    board.allies.points = 900
    board.put("japan", "Far", ["Tone"], "1305")
    return board


def japan_holds_all_but_one():
    board = Board(turn=61)
    solomons = [name for name, site in board.theatre.sites.items() if site.solomon]
    board.hold("japan", *solomons, troops=5)
    board.hold("allies", "Rennell")
    board.islands["Guadalcanal"].bases = board.islands["Bougainville"].bases
    board.islands["Guadalcanal"].works = {}
    board.japan.points = 900
    return board


def fleet_facing(*ships):
    board = Board(turn=41)
    board.allies.points = 300
    board.put("allies", "Fleet 1", ["Washington", "Fletcher"], "1518")
    foe = board.put("japan", "Foe", ships, "1618")
    seen = tuple((s.name * board.theatre.card(s).is_named, s.card, 0) for s in foe.ships)
    board.allies.sightings = [Sighting(40, foe.hex, foe.contact, seen)]
    return board


def test_hard_ferries_dive_bombers_to_a_strip_that_they_cannot_fly_to():
    board = allies_hold_the_south(turn=41)
    orders = doctrine(board, "allies")
    board.run(10, allies=orders)
    ashore = [each.card for each in board.allies.based_at("Guadalcanal")]
    assert ashore == ["Dauntless"] * 3


def test_dive_bombers_raid_a_base_only_while_no_convoy_is_coming():
    board = allies_hold_the_south(turn=41)
    board.base("allies", "Guadalcanal", "Dauntless")
    raid = {"do": "Bougainville"}
    assert raid not in doctrine(board, "allies")["bases"]["Guadalcanal"]["attack"]
    board.force("Far").run = Hex(-2, 0)
    assert raid in doctrine(board, "allies")["bases"]["Guadalcanal"]["attack"]


def test_a_carrier_raids_a_base_that_is_in_its_reach():
    board = allies_hold_the_south(turn=41)
    board.japan.forces = []
    board.base("japan", "Bougainville", "Val")
    board.japan.squadrons[0].ready = 42
    board.put("allies", "Carriers 1", ["Hornet"], "Santa Isabel", plan=[{"do": "wait", "with": 4}])
    board.base("allies", "Hornet", "Dauntless")
    assert board.play(allies=doctrine(board, "allies")).fight().kind == "air raid"


def test_a_landing_under_enemy_aircraft_comes_by_night():
    board = Board()
    orders = board.rules.advise(board.view("allies"), Random(1))
    legs = [next(s for s in plan if s["do"] == "sail") for plan in plans_of(orders, "Landing")]
    assert legs
    assert all(leg.get("by night", False) == (leg["to"] != "San Cristobal") for leg in legs)


def test_normal_sometimes_sends_a_lone_cruiser_as_if_it_were_a_landing():
    board = Board()
    openings = [board.rules.advise(board.view("allies"), Random(seed)) for seed in range(40)]
    bluffs = [orders for orders in openings if "Feint 1" in orders["forces"]]
    assert 0 < len(bluffs) < len(openings)
    for orders in bluffs:
        (ship,) = (item["do"] for item in orders["buy"] if item.get("for") == "Feint 1")
        assert board.theatre.catalogue["allies"][ship].kind == "cruiser"


def test_japan_ships_cargo_for_the_airfield_only_when_that_may_win():
    board = japan_holds_all_but_one()
    (convoy,) = plans_of(doctrine(board, "japan"), "Convoy")
    assert (convoy[1]["to"], convoy[2]) == ("Guadalcanal", {"do": "unload", "for": "airfield"})
    board.hold("allies", "Tulagi", "Malaita", "San Cristobal", "Santa Isabel")
    assert plans_of(doctrine(board, "japan"), "Convoy") == []


def test_japan_stakes_an_army_on_port_moresby_only_while_it_holds_guadalcanal():
    def goals(board):
        plans = plans_of(doctrine(board, "japan"), "Landing")
        return {step.get("to") for plan in plans for step in plan}

    board = japan_holds_all_but_one()
    assert "Port Moresby" in goals(board)
    board.hold("allies", "Guadalcanal")
    assert "Port Moresby" not in goals(board)


def test_with_no_score_over_time_it_ends_by_contesting_islands_and_guarding_its_own():
    board = allies_hold_the_south(turn=220, scenario=first_scenario())
    board.allies.points = 400
    board.run(21, allies=doctrine(board, "allies") | {"sleep until": 240})
    assert board.islands["Bougainville"].is_contested
    guarded = {board.where(f.name) for f in board.allies.forces if f.name.startswith("Picket")}
    assert {"Guadalcanal", "Tulagi"} <= guarded


def test_the_fleet_attacks_a_convoy_without_a_search():
    board = fleet_facing("Tenryu", "Transport")
    board.allies.points = 30
    assert len(list(board.rules.plans(board.view("allies"), Random(1)))) == 1
    (plan, *_) = plans_of(doctrine(board, "allies"), "Fleet 1")
    assert plan[0] == {"do": "intercept", "with": "Contact Foe"}


def test_search_keeps_a_full_convoy_from_sailing_into_a_battle_fleet():
    board = Board(turn=41)
    board.allies.points = 30
    plan = [{"do": "sail", "to": "Rennell"}, {"do": "unload"}, *HOME]
    board.put("allies", "Landing 1", ["Transport"] * 4, "2416", troops=7, plan=plan)
    board.put("japan", "Foe", ["Yamato", "Kongo"], "Rennell")
    view = board.view("allies")
    assert doctrine(board, "allies")["forces"]["Landing 1"]["plan"][0]["to"] == "Rennell"
    chosen = finish(search(board.rules, [view], Random(1), effort=0.2))
    assert chosen["forces"]["Landing 1"]["plan"][0]["to"] != "Rennell"


def test_the_plans_use_every_kind_of_order():
    carriers = fleet_facing("Yamato")
    landing = [{"do": "sail", "to": "Rennell"}, {"do": "unload"}]
    carriers.put("allies", "Landing 9", ["Transport"], "1819", troops=7, plan=landing)
    carriers.put("allies", "Carriers 1", ["Hornet"], "2020", plan=[{"do": "wait", "with": 4}])
    carriers.base("allies", "Hornet", "Dauntless", "Wildcat")
    carriers.base("allies", "New Hebrides", "Wildcat")
    carriers.put("allies", "Patrol 1", ["Gato"], "2020")
    carriers.put("allies", "Fleet 2", ["Colorado"], "2820")
    carriers.put("allies", "Fleet 3", ["Idaho"], "New Hebrides")
    carriers.ship("Fletcher 1").damage = 1
    staging = japan_holds_all_but_one()
    staging.base("japan", "Bougainville", "Val")
    positions = [(carriers, "allies"), (staging, "japan"), (fleet_facing("Transport"), "allies")]
    positions += [(allies_hold_the_south(turn), "allies") for turn in (41, 220)]
    positions[2][0].allies.sightings = []
    positions[2][0].put("allies", "Patrol 1", ["Gato"], "2820")
    used, offered = set(), set(Verb)
    for board, side in positions:
        view = board.view(side)
        form = board.rules.form_for(view)
        offered |= {*form.fields, *form.fields["forces"].new.fields}
        for orders in board.rules.plans(view, Random(1)):
            used |= {key for key, value in orders.items() if is_given(value)}
            for given in orders["forces"].values():
                used |= {key for key, value in given.items() if is_given(value)}
                used |= set(verbs(given["plan"]))
    assert offered - used == set()


def test_the_value_of_a_position_does_not_depend_on_when_play_stopped():
    board = Board(turn=41)
    board.put("allies", "Empty", ["Portland", "Transport", "Fletcher"], "Rennell", plan=HOME)
    board.put("japan", "Empty too", ["Yamato"], "Guadalcanal", plan=HOME)
    values = [board.rules.evaluate(board.state, "allies")]
    for turns in (2, 3, 9):
        board.run(turns)
        values.append(board.rules.evaluate(board.state, "allies"))
    assert len(set(values)) == 1
    assert board.rules.evaluate(board.state, "japan") == -values[0]


def test_a_land_battle_is_valued_as_it_will_end():
    board = Board(turn=41)
    before = board.rules.evaluate(board.state, "allies")
    board.islands["Guadalcanal"].reinforce("allies", 2)
    wasted = board.rules.evaluate(board.state, "allies")
    board.islands["Guadalcanal"].reinforce("allies", 10)
    assert wasted - before < 20
    assert board.rules.evaluate(board.state, "allies") - before > 120 + 40
