"""What the desk is given while orders are being written: the shop, the draft chart, the routes."""

from pbem.engine.orders.fields import Ware, in_force, standing
from tests.games.solomons.board import Board, plans

CONVOY = {"buy": ["2 Transport for Convoy", "Quincy for Convoy"], "forces": {"Convoy": {}}}


def played(board, orders, side="allies"):
    view = board.view(side)
    return view, in_force(board.rules.form_for(view), board.check(side, orders).orders)


def drafted(board, orders):
    return board.rules.draft_charts(*played(board, orders))[0]


def line(board, orders, wanted, side="allies"):
    (found,) = filter(wanted, board.check(side, orders).forecast)
    return found


def test_the_shop_gives_each_unit_its_shelf_price_stock_and_date():
    board = Board()
    board.put("allies", "Fleet", ["Hornet"])
    board.sink("allies", "Saratoga")
    verbs = board.rules.form_for(board.view("allies")).fields["buy"].verbs
    assert verbs["Enterprise"].ware == Ware("Carriers", "23 points", 1)
    assert verbs["Fletcher"].ware == Ware("Destroyers", "9 points")
    assert verbs["troops"].ware == Ware("Troops", "10 points")
    assert verbs["Transport"].note == "14 knots, hull 2, carries 7 troops or cargo"
    off_sale = {name: verbs[name].ware for name in ("Wasp", "Hornet", "Saratoga", "Ranger")}
    assert {name: (ware.stock, ware.date) for name, ware in off_sale.items()} == {
        "Wasp": (0, "not available until September, turn 108"),
        "Hornet": (0, "already in service"),
        "Saratoga": (0, "has been sunk"),
        "Ranger": (0, "in the reserve, which has not opened"),
    }


def test_the_running_total_is_what_the_list_and_its_fuel_then_cost():
    board, orders = Board(), CONVOY | plans(Convoy=["sail to Rennell", "come home"])
    total = line(board, orders, lambda each: "total" in each.figures)
    fuel = sum(board.play(20, allies=orders).fuel())
    assert (total.path, total.figures["total"], fuel) == (("buy",), 23 + fuel, 52)
    assert total.text.startswith("Total 75 points: 23 to buy, and 52 for fuel up to turn 20.")


def test_a_new_force_shows_what_was_bought_for_it():
    board = Board()
    ships = line(board, CONVOY, lambda each: each.path == ("forces", "Convoy", "ships"))
    assert ships.text == "Convoy has Quincy and 2 transports."
    (counter,) = drafted(board, CONVOY).counters
    assert (counter.name, counter.figures) == ("Convoy", "1 CA+2")
    assert counter.members == ("Quincy", "Transport 1", "Transport 2")


def test_a_force_that_cannot_be_paid_for_yet_says_what_it_waits_for():
    board = Board()
    board.allies.points = 0
    ships = line(board, CONVOY, lambda each: each.path == ("forces", "Convoy", "ships"))
    assert ships.text.endswith("Still to be bought for it: 2 Transport and Quincy.")
    assert [(e.name, e.note) for e in drafted(board, CONVOY).counters] == [
        ("Convoy", "still to buy")
    ]


def test_the_draft_regroups_ships_and_drops_the_line_of_a_plan_that_was_changed():
    board = Board()
    board.put("allies", "Fleet", ["Hornet", "Quincy"], plan=[{"do": "come home"}])
    view = board.view("allies")
    untouched = board.rules.draft_charts(view, standing(board.rules.form_for(view)))
    assert untouched == board.rules.charts(view)
    assert len(untouched[0].tracks) == 1
    orders = {"forces": {"Fleet": {"plan": ["sail to Rennell"]}, "Scout": {"ships": ["Quincy"]}}}
    chart = drafted(board, orders)
    assert {each.name: each.members for each in chart.counters} == {
        "Fleet": ("Hornet",),
        "Scout": ("Quincy",),
    }
    assert chart.tracks == ()


def test_a_voyage_marks_where_the_next_turn_ends():
    board = Board()
    board.put("allies", "Fleet", ["Quincy"], "2418")

    def voyage(*steps):
        return line(board, plans(Fleet=list(steps)), lambda each: each.way)

    assert voyage("sail to Rennell at 28 knots").stop is None
    assert voyage("wait", "sail to Rennell").stop == 0
    far = voyage("sail to Guadalcanal at 21 knots")
    board.play(allies=plans(Fleet=["sail to Guadalcanal at 21 knots"]))
    assert (far.stop, far.way[far.stop], far.way[-1]) == (3, board.where("Fleet"), "2112")


def test_a_force_in_hand_shows_a_turn_of_steaming_and_a_base_its_radius():
    board = Board()
    board.put("allies", "Fleet", ["Quincy"])
    board.base("allies", "New Hebrides", "Dauntless")
    view, orders = played(board, {"forces": {"Fleet": {"speed": 7}}})
    assert len(board.rules.survey(view, orders, ("forces", "Fleet")).reaches) == 6
    base, places = board.rules.survey(view, orders, ("bases", "New Hebrides")), board.theatre.places
    assert max(places[base.origin].distance(places[name]) for name in base.reaches) == 6


def test_bombers_aim_at_a_contact_in_reach_or_one_that_is_named():
    board = Board()
    board.base("japan", "Bougainville", "Betty")
    board.put("allies", "Near", ["Quincy"], "Choiseul")
    board.put("allies", "Far", ["Hornet"], "2918")

    def aims(orders):
        return [each.aim[1] for each in board.check("japan", orders).forecast if each.aim]

    assert aims({}) == ["Contact Near"]
    assert aims({"bases": {"Bougainville": {"attack": ["Contact Far"]}}}) == ["Contact Far"]


def test_an_attack_on_an_island_of_our_own_is_said_to_do_nothing():
    board = Board()
    board.base("japan", "Bougainville", "Betty")
    forecast = board.check("japan", {"bases": {"Bougainville": {"attack": ["Rabaul"]}}}).forecast
    assert "Rabaul is no target while the enemy does not hold it." in [e.text for e in forecast]
