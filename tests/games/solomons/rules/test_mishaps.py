"""Orders that the enemy, or another order, gets in the way of."""

import pytest

from pbem.games.solomons.model.events import Fought, LandBattle, Sailed
from tests.games.solomons.board import Board, plans

SINKS_HER = {"submarine contact": 6, "torpedoes": 6}


def warnings(board, side, orders):
    judged = board.check(side, orders)
    assert not judged.problems
    return " ".join(each.text for each in judged.forecast if each.warning)


def driven_off_tulagi(plan, *, after_turns=0):
    board = Board()
    board.put("allies", "T", ["Troop transport"] * 4, "Tulagi", troops=5)
    board.put("japan", "K", ["Fubuki"], "2209")
    raid = [f"wait until turn {1 + after_turns}", "sail to Tulagi", "sail to 2205"]
    board.run(12, allies=plans(T=plan), japan=plans(K=raid))
    return board


@pytest.mark.rule("SO-B8")
def test_a_force_driven_off_while_it_waits_returns_before_it_unloads():
    board = driven_off_tulagi(["wait until turn 3", "unload"])
    assert (board.islands["Tulagi"].troops, board.islands["Malaita"].troops) == ({"allies": 20}, {})


@pytest.mark.rule("SO-B8")
def test_a_landing_that_was_broken_off_keeps_its_count():
    board = driven_off_tulagi(["unload 10 troops", "sail to Malaita", "unload"], after_turns=1)
    assert board.islands["Tulagi"].troops == board.islands["Malaita"].troops == {"allies": 10}


def test_a_retreat_adds_nothing_to_a_repeating_plan():
    board = driven_off_tulagi(["unload", "come home", "sail to Tulagi", "repeat"])
    assert len(board.force("T").orders.plan) == 4


@pytest.mark.rule("SO-F5")
@pytest.mark.parametrize("escort", ["K", "Y"])
def test_a_split_does_not_shake_off_the_name_that_the_enemy_hunts(escort):
    board = Board()
    board.put("japan", "K", ["Shokaku", "Kako"])
    board.play(japan={"forces": {"X": {"ships": ["Shokaku"]}, escort: {"ships": ["Kako"]}}})
    assert board.force("X").contact == "Contact K" != board.force(escort).contact


@pytest.mark.rule("SO-F5")
@pytest.mark.parametrize(
    "merger", [plans(K=["join L"]), {"forces": {"L": {"ships": ["Shokaku", "Kako"]}}}]
)
def test_orders_pass_to_the_contact_that_their_target_joins(merger):
    board = Board()
    board.put("allies", "S", ["Gato"], "2518")
    board.put("japan", "K", ["Shokaku"])
    board.put("japan", "L", ["Kako"])
    hunt = {"forces": {"S": {"attack": ["Contact K"], "plan": ["wait 3", "intercept Contact K"]}}}
    assert "Contact K merges with Contact L." in board.play(allies=hunt, japan=merger).log()
    orders = board.force("S").orders
    assert (orders.attack[0].do, orders.plan[1].name) == ("Contact L", "Contact L")


@pytest.mark.rule("SO-F2")
def test_joining_a_force_in_port_looks_like_entering_an_empty_port():
    def seen(step):
        board = Board()
        board.put("japan", "K", ["Aoba"], "1102")
        board.put("japan", "P", ["Yamato"], "Rabaul")
        return board.play(2, japan=plans(K=[step])).views["allies"]

    assert seen("join P") == seen("come home")


def test_a_target_that_leaves_the_plot_is_not_dropped_in_silence():
    board = Board()
    board.put("allies", "S", ["Gato"])
    board.put("japan", "K", ["Aoba"], "1102")
    hunt = {"forces": {"S": {"attack": ["Contact K"]}}}
    assert not warnings(board, "allies", hunt | {"buy": ["Gato"]})
    after = board.play(3, allies=hunt, japan=plans(K=["come home"]))
    assert "S no longer hunts Contact K" in after.log()
    assert "has no target to attack" in warnings(board, "allies", {})


def test_a_ship_sunk_on_her_way_goes_no_further_and_halts_nobody():
    board = Board()
    board.put("allies", "S", ["Gato"], "1618")
    board.put("allies", "T", ["Quincy"], "2018")
    board.put("japan", "K", ["Aoba"], "1518")
    after = board.play(
        allies=plans(T=["sail to 1618 at 28 knots"]),
        japan=plans(K=["sail to 1918 at 28 knots"]),
        rolls=SINKS_HER,
    )
    (track,) = [each.track for each in after.events(Sailed, "japan") if each.name == "K"]
    assert (board.theatre.place_name(track[-1]), board.where("T")) == ("1618", "1618")


@pytest.mark.rule("SO-34")
@pytest.mark.parametrize("knots", [14, 28])
def test_a_boat_gets_its_roll_against_a_force_that_leaves_its_hex(knots):
    board = Board()
    board.put("allies", "S", ["Gato"], "Rabaul")
    board.put("japan", "K", ["Shokaku"], "Rabaul")
    after = board.play(japan=plans(K=[f"sail to Bougainville at {knots} knots"]))
    assert "S crosses" in after.log()


@pytest.mark.rule("SO-F6")
def test_a_route_goes_round_an_enemy_port():
    board = Board()
    board.put("allies", "H", ["Quincy"], "1102")
    board.put("japan", "P", ["Yamato"], "Rabaul")
    assert not board.play(6, allies=plans(H=["sail to 1104"])).events(Fought)
    assert board.where("H") == "1104"


@pytest.mark.parametrize(
    "joins", [{"A": "B", "B": "A"}, {"A": "B", "B": "C", "C": "A"}, {"A": "B", "C": "A"}]
)
def test_forces_that_join_each_other_end_as_one(joins):
    board = Board()
    for name, ship, place in (
        ("A", "Quincy", "1518"),
        ("B", "Helena", "1718"),
        ("C", "Boise", "2518"),
    ):
        if name in (*joins, *joins.values()):
            board.put("allies", name, [ship], place)
    after = board.play(10, allies=plans(**{name: [f"join {to}"] for name, to in joins.items()}))
    assert len(board.allies.forces) == 1
    assert "cannot" not in after.log()


@pytest.mark.rule("SO-F2")
def test_a_land_battle_shows_nothing_of_the_ships_in_port():
    def seen(*ships):
        board = Board()
        board.islands["Port Moresby"].troops = {"allies": 60, "japan": 20}
        for ship in ships:
            board.put("allies", ship, [ship], "Port Moresby")
        return board.play().events(LandBattle, "japan")

    assert seen() == seen("Quincy", "Colorado") != []


def ambushed(turn, boats=1):
    board = Board(turn=turn)
    board.put("allies", "S", ["Gato"] * boats, "1618")
    board.put("japan", "K", ["Aoba", "Transport"])
    for spare in board.force("S").ships[1:]:
        spare.torpedo_attacks = board.theatre.torpedoes_left(spare)
    return board.play(japan=plans(K=["sail to 1918"]), rolls={"submarine contact": 6})


@pytest.mark.rule("SO-F3")
def test_the_victim_cannot_tell_how_long_it_was_stalked():
    stalks, positions = set(), set()
    for turn in range(1, 30):
        board = Board(turn=turn)
        board.put("allies", "S", ["Gato"], "1618", torpedo_range=0)
        board.put("japan", "K", ["Transport"])
        after = board.play(japan=plans(K=["sail to 1918"]), rolls={"submarine contact": 6})
        for fought in after.events(Fought, "japan"):
            stalks.add(after.blows("torpedoes")[0].turn)
            positions.add(fought.units[0].track)
    assert len(stalks) > len(positions) == 1


@pytest.mark.rule("SO-F3")
def test_a_boat_that_is_never_seen_changes_nothing_for_its_victim():
    for turn in range(1, 80):
        assert ambushed(turn).views["japan"] == ambushed(turn, boats=2).views["japan"]


@pytest.mark.parametrize(
    ("ship", "orders", "warning"),
    [
        ("Quincy", {"plan": ["patrol 1518 and 1818", "come home"]}, "never reaches"),
        ("Transport", {"plan": ["sail to Rennell at 28 knots"]}, "only 14 knots"),
        ("Quincy", {"plan": ["sail to Rabaul"]}, "at anchor in Rabaul (SO-47)"),
        ("Enterprise", {"attack": []}, "will strike nothing"),
        (
            "Gato",
            {"plan": ["intercept cruiser force"], "attack": ["carrier force"]},
            "will not attack cruiser force (SO-34)",
        ),
    ],
)
def test_check_warns_of_an_order_that_cannot_do_what_it_says(ship, orders, warning):
    board = Board()
    board.put("allies", "H", [ship])
    assert warning not in warnings(board, "allies", {})
    assert warning in warnings(board, "allies", {"forces": {"H": orders}})


def test_check_warns_of_a_raid_beyond_reach():
    board = Board()
    board.base("japan", "Rabaul", "Betty")
    raid = {"bases": {"Rabaul": {"attack": ["Port Moresby"]}}}
    assert "12 hexes from Rabaul, whose aircraft reach 10" in warnings(board, "japan", raid)


@pytest.mark.rule("SO-45")
def test_an_undamaged_ship_is_released_and_bought_back_on_one_form():
    board = Board()
    board.put("allies", "H", ["Quincy"], "New Hebrides")
    assert "Released Quincy" in board.play(allies={"release": ["Quincy"], "buy": ["Quincy"]}).log()
    assert board.ship("Quincy")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            {"wake if": ["wake me if a carrier force comes within 8 hexes"]},
            {"wake if": ["carrier force within 8"]},
        ),
        (plans(H=["go to Tulagi", "return home"]), plans(H=["sail to Tulagi", "come home"])),
    ],
)
def test_plain_english_is_understood(typed, meant):
    board = Board()
    board.put("allies", "H", ["Quincy"])
    assert not board.problems("allies", typed)
    assert board.check("allies", typed).orders == board.check("allies", meant).orders


def test_a_misspelt_force_is_offered_the_right_name():
    board = Board()
    board.put("allies", "Convoy", ["Quincy"])
    assert "Did you mean Convoy?" in board.problems("allies", plans(Convy=["come home"]))[0]


def test_one_misspelt_purchase_is_one_mistake():
    orders = plans(Convoy=["load cargo"]) | {"buy": ["2 Zerros", "4 Transports for Convoy"]}
    (problem,) = Board().problems("japan", orders)
    assert "Zerros" in problem
