"""The shopping list, the harbour, and what a release brings back."""

import pytest

from pbem.games.solomons.model.orders import Phrase
from pbem.games.solomons.model.state import Ship
from pbem.games.solomons.rules.purchases import Market, purchase, refund, turns_in_dockyard
from tests.games.solomons.board import Board, plans, told


def buy(board, *items):
    board.japan.shopping = list(items)
    turn = board.turn()
    purchase(turn, board.japan)
    return told(turn, "japan")


@pytest.mark.rule("SO-13", "SO-22")
@pytest.mark.parametrize(("points", "bought", "left"), [(52, 2, 30), (51, 1, 40), (40, 0, 40)])
def test_the_list_stops_at_the_first_item_that_would_eat_into_what_is_kept(points, bought, left):
    board = Board()
    board.japan.points, board.japan.keep = points, 30
    buy(board, Phrase("Fubuki", count=3), Phrase("Transport"))
    assert board.japan.shopping == [Phrase("Fubuki", count=3 - bought), Phrase("Transport")]
    assert board.japan.points == left


@pytest.mark.rule("SO-12", "SO-L1")
def test_the_receipt_groups_purchases_by_what_they_are_for():
    board = Board()
    orders = {"buy": ["Aoba for J", "2 troops", "2 Fubuki for J", "Zero"]} | plans(J=[])
    assert board.play(japan=orders).lines("japan") == [
        "Bought Aoba and 2 x Fubuki for J; 2 troops and Zero: 65 points."
    ]
    assert board.fleet("japan") == {"J": ["Aoba", "Fubuki 1", "Fubuki 2"]}
    assert board.islands["Rabaul"].troops == {"japan": 36}


@pytest.mark.rule("SO-13")
@pytest.mark.parametrize(
    "item",
    [
        Phrase("Aoba", purpose="Away"),
        Phrase("Zero", purpose="Ryujo"),
        Phrase("Zero", purpose="Zuiho"),
        Phrase("Kaidai", purpose="Home"),
        Phrase("Betty", purpose="Shokaku"),
        Phrase("Mavis"),
        Phrase("Musashi"),
        Phrase("Zuiho"),
    ],
    ids=lambda item: f"{item.do} {item.purpose}",
)
def test_an_item_that_has_nowhere_to_go_is_passed_over(item):
    board = Board()
    board.put("japan", "Away", ["Ryujo"])
    board.put("japan", "Home", ["Zuiho", "Shokaku"], "Rabaul")
    board.base("japan", "Zuiho", "Zero", "Zero")
    board.base("japan", "Rabaul", "Rufe", "Rufe")
    assert buy(board, item, Phrase("troops")) == ["Bought 1 troop: 10 points."]
    assert board.japan.shopping == [item]


def test_aircraft_fill_one_deck_after_another_and_those_for_an_island_fly_on():
    board = Board()
    board.put("japan", "J", ["Ryujo", "Zuiho"], "Rabaul")
    ashore = Phrase("Mavis", count=2, purpose="Rabaul"), Phrase("Val", purpose="Bougainville")
    buy(board, Phrase("Zero", count=3, purpose="J"), *ashore)
    assert board.squadrons("japan") == {
        **{"Zero 1": "Ryujo", "Zero 2": "Ryujo", "Zero 3": "Zuiho"},
        **dict.fromkeys(("Mavis 1", "Mavis 2", "Val 1"), "Rabaul"),
    }
    assert board.japan.transfers == [Phrase("Val 1", to="Bougainville")]


@pytest.mark.rule("SO-13", "SO-F3")
def test_ships_for_no_force_wait_in_the_harbour_and_submarines_in_their_pen():
    board = Board()
    buy(board, Phrase("Aoba"), Phrase("Kaidai", count=2), Phrase("Fubuki"))
    assert board.fleet("japan") == {
        "Harbour": ["Aoba", "Fubuki 1"],
        "Submarine pen": ["Kaidai 1", "Kaidai 2"],
    }


@pytest.mark.parametrize(
    ("ship", "place", "plan"),
    [("Kako", "1518", []), ("Kako", "Rabaul", [{"do": "wait"}]), ("Kaidai", "Rabaul", [])],
)
def test_a_harbour_that_is_away_busy_or_full_of_submarines_gets_a_successor(ship, place, plan):
    board = Board()
    board.put("japan", "Harbour", [ship], place, plan=plan)
    buy(board, Phrase("Aoba"))
    assert board.fleet("japan")["Harbour 2"] == ["Aoba"]


def test_only_a_force_at_home_waits_for_the_shopping_list():
    board = Board()
    board.japan.points = 5
    for name, ship, place in (
        ("J", "Aoba", "1518"),
        ("K", "Kako", "Rabaul"),
        ("L", "Zuiho", "Rabaul"),
    ):
        board.put("japan", name, [ship], place)
    voyages = plans(J=["sail to 1618"], K=["sail to 1104"], L=["sail to 1104"])
    board.play(japan=voyages | {"buy": ["Kongo for J", "Zero for Zuiho"]})
    assert [board.where(name) for name in "JKL"] == ["1618", "1104", "Rabaul"]


def test_a_force_is_not_released_while_it_waits_for_a_purchase():
    board = Board()
    board.japan.points = 0
    board.put("japan", "J", ["Aoba"], "Rabaul", plan=[{"do": "release"}])
    assert buy(board, Phrase("Kongo", purpose="J")) == []


@pytest.mark.rule("SO-43")
def test_a_release_refunds_squadrons_too_and_puts_troops_ashore():
    board = Board()
    board.put("japan", "J", ["Zuiho"], "Rabaul")
    board.put("japan", "K", ["Fubuki"], "Rabaul", troops=2).ships[0].damage = 1
    board.base("japan", "Zuiho", "Zero")
    board.base("japan", "Rabaul", "Betty", "Val")
    after = board.play(japan={"release": ["Zuiho", "Fubuki 1", "Betty 1"]})
    assert after.lines("japan") == ["Released Zuiho, Fubuki 1 and Betty 1 for 39 points."]
    assert (after.rules_cited("japan"), board.japan.dockyard) == (["SO-43"], {})
    assert (board.squadrons("japan"), board.islands["Rabaul"].troops) == (
        {"Val 1": "Rabaul"},
        {"japan": 36},
    )


@pytest.mark.rule("SO-44", "SO-45")
def test_the_log_says_when_a_damaged_ship_can_be_bought_back():
    board = Board(5)
    board.put("japan", "J", ["Kongo"], "Rabaul").ships[0].damage = 1
    after = board.play(japan={"release": ["Kongo"]})
    assert (
        after.log("japan") == "Released Kongo for 25 points. Kongo can be bought back for turn 45."
    )


@pytest.mark.rule("SO-44")
def test_a_damaged_transport_is_worth_nothing():
    assert refund(Board().theatre, Ship("Transport 1", "Transport", damage=1)) == 0


@pytest.mark.rule("SO-45")
@pytest.mark.parametrize(
    ("state", "turns"),
    [({"gun_actions": 1}, 2), ({"gun_actions": 1, "turns_in_port": 1}, 1), ({"damage": 5}, 300)],
)
def test_time_in_the_dockyard_to_rearm_or_to_repair_the_worst_damage(state, turns):
    assert turns_in_dockyard(Board().theatre, Ship("Yamato", "Yamato class", **state)) == turns


def objection(board, name, turn=1):
    return Market(board.theatre, board.allies, board.state.sunk, turn).objection(name)


def test_nothing_stands_against_buying_an_unlimited_type_or_troops():
    assert [objection(Board(), name) for name in ("Benson", "troops", "Quincy")] == [None] * 3


@pytest.mark.rule("SO-65")
@pytest.mark.parametrize(
    ("turn", "is_open"), [(1, True), (49, True), (50, False)], ids=["early", "in dock", "repaired"]
)
def test_the_reserve_closes_again_when_a_ship_of_its_category_is_repaired(turn, is_open):
    board = Board()
    board.sink("allies", "Enterprise", "Hornet")
    board.allies.dockyard["Saratoga"] = 50
    assert (objection(board, "Ranger", turn) is None) is is_open


@pytest.mark.rule("SO-65")
@pytest.mark.parametrize(("turn", "is_open"), [(107, True), (108, False)])
def test_the_reserve_closes_again_when_a_ship_of_its_category_arrives(turn, is_open):
    board = Board()
    board.sink("allies", "Enterprise", "Hornet", "Saratoga")
    assert (objection(board, "Ranger", turn) is None) is is_open


@pytest.mark.rule("SO-65")
def test_only_our_own_capital_ships_count_towards_opening_the_reserve():
    board = Board()
    board.sink("allies", "Enterprise", "Hornet", "Idaho", "Quincy")
    board.sink("japan", "Kongo")
    assert objection(board, "Wichita") == ("is in the reserve, which has not opened", "SO-65")
