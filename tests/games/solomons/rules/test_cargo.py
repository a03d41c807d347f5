"""Loading, unloading, ferrying and work in port."""

import pytest

from pbem.games.solomons.model.orders import Phrase
from pbem.games.solomons.model.scenario import Base
from pbem.games.solomons.model.state import Works
from pbem.games.solomons.rules.cargo import land_from_destroyers, work
from tests.games.solomons.board import OPEN_SEA, Board, plans, told


def convoy(place, ships=("Transport",), **lading):
    board = Board()
    board.put("japan", "J", ships, place, **lading)
    return board


def do(board, *plan, turns=1):
    after = board.play(turns, japan=plans(J=list(plan)))
    return [line for line in after.lines("japan") if line.startswith("J ")]


def aboard(board, what):
    return [getattr(ship, what) for ship in board.force("J").ships]


@pytest.mark.rule("SO-F6")
@pytest.mark.parametrize(
    ("step", "hitch", "rule"),
    [
        ("load cargo", "can load cargo only in its home port", "SO-G24"),
        ("load troops", "cannot load troops in open sea", "SO-L2"),
        ("unload", "cannot unload in open sea", "SO-L2"),
        ("embark", "cannot embark in open sea", "SO-L2"),
        ("rearm", "can rearm only in port", "SO-41"),
        ("patch", "can patch only in port", "SO-46"),
    ],
)
def test_a_step_that_cannot_be_done_at_sea_is_skipped_at_once(step, hitch, rule):
    board = convoy(OPEN_SEA)
    after = board.play(japan=plans(J=[step, "sail to 2018"]))
    assert (after.lines("japan"), after.rules_cited("japan")) == ([f"J {hitch}."], [rule])
    assert board.where("J") == "1718"


@pytest.mark.rule("SO-41", "SO-46")
@pytest.mark.parametrize(
    ("step", "state", "turns", "report"),
    [
        ("rearm", {}, 0, None),
        ("rearm", {"gun_actions": 1}, 2, "J has taken on ammunition."),
        ("patch", {}, 0, None),
        ("patch", {"damage": 1, "patched": True}, 0, None),
        ("patch", {"damage": 1}, 4, "J has patched its damaged ships."),
    ],
)
def test_work_in_port_takes_time_only_if_a_ship_needs_it(step, state, turns, report):
    board = convoy("Rabaul", ["Aoba", "Kako"])
    for name, value in state.items():
        setattr(board.ship("Aoba"), name, value)
    lines = do(board, step, "sail to 1104", "sail to 1504", turns=turns + 1)
    assert (lines, board.where("J")) == ([*filter(None, [report]), "J reaches 1104."], "1204")
    assert aboard(board, "patched") == ["damage" in state, False]
    assert aboard(board, "turns_in_port") == [0, 0]


@pytest.mark.rule("SO-41")
def test_the_count_of_turns_in_port_starts_again_after_a_turn_at_sea():
    board = convoy("Rabaul", ["Aoba"])
    board.ship("Aoba").gun_actions = 1
    do(board, "wait", "sail to 1104", "come home", turns=3)
    assert (aboard(board, "gun_actions"), aboard(board, "turns_in_port")) == ([1], [1])


@pytest.mark.rule("SO-53")
def test_cargo_is_loaded_at_once_into_ships_without_troops():
    board = convoy("Rabaul", ["Transport"] * 2)
    board.ship("Transport 1").troops = 1
    assert do(board, "load cargo", "sail to 1104") == ["J loads 7 cargo.", "J reaches 1104."]
    assert aboard(board, "cargo") == [0, 7]
    assert do(convoy("Rabaul", ["Aoba"]), "load cargo") == [
        "J has no empty ship that can carry cargo."
    ]


@pytest.mark.rule("SO-L1")
@pytest.mark.parametrize(
    ("step", "loads", "ashore"),
    [
        ("load troops 4", [0, 4, 0], 16),
        ("load troops 6", [0, 5, 1], 14),
        ("load troops 13", [1, 5, 7], 7),
        ("load troops", [2, 5, 7], 6),
        ("load troops 19", [2, 5, 7], 6),
    ],
)
def test_troop_transports_fill_first_and_destroyers_last(step, loads, ashore):
    board = convoy("Rabaul", ["Fubuki", "Troop transport", "Transport"])
    board.hold("japan", "Rabaul", troops=20)
    assert do(board, step, "sail to 1104") == [f"J loads {20 - ashore} troops.", "J reaches 1104."]
    assert (aboard(board, "troops"), board.islands["Rabaul"].troops) == (loads, {"japan": ashore})


@pytest.mark.rule("SO-L1")
def test_troops_top_up_a_ship_that_has_some():
    board = convoy("Rabaul", ["Transport"] * 2, troops=5)
    assert (do(board, "load troops"), aboard(board, "troops")) == (["J loads 4 troops."], [7, 7])


@pytest.mark.rule("SO-L1")
@pytest.mark.parametrize(
    ("place", "ashore", "cargo", "step", "line"),
    [
        ("Rabaul", 3, 0, "load troops 3", "loads 3 troops"),
        ("Rabaul", 2, 0, "load troops 3", "waits for more troops to be bought"),
        ("Rabaul", 1, 0, "load troops", "loads 1 troop"),
        ("Rabaul", 0, 0, "load troops", "waits for more troops to be bought"),
        ("Rabaul", 0, 7, "load troops", "has no room for troops, in any ship that can carry them"),
        ("Tulagi", 2, 0, "load troops 3", "loads 2 troops"),
        ("Tulagi", 0, 0, "load troops", "has no troops to load"),
    ],
)
def test_a_force_waits_for_troops_only_at_home(place, ashore, cargo, step, line):
    board = convoy(place, cargo=cargo)
    board.hold("japan", place, troops=ashore)
    assert do(board, step) == [f"J {line}."]
    assert board.steps("J") == ["load troops"] * line.startswith("waits")


def test_loading_troops_outside_a_port_takes_a_turn():
    board = convoy("Guadalcanal")
    assert (do(board, "load troops", "come home"), board.where("J")) == (
        ["J loads 3 troops."],
        "Guadalcanal",
    )


@pytest.mark.rule("SO-L2")
@pytest.mark.parametrize(
    ("step", "landings", "left"),
    [
        ("unload", [7, 7, 1], [0, 0, 0]),
        ("unload 9 troops", [7, 2], [0, 1, 5]),
        ("unload 7 troops", [7], [0, 3, 5]),
        ("unload 20 troops", [7, 7, 1], [0, 0, 0]),
    ],
)
def test_troops_land_seven_a_turn_until_the_number_ordered_is_ashore(step, landings, left):
    board = convoy("Guadalcanal", ["Troop transport"] * 3, troops=5)
    lines = do(board, step, turns=len(landings))
    assert [int(line.split()[2]) for line in lines] == landings
    assert (aboard(board, "troops"), board.steps("J")) == (left, [])


@pytest.mark.rule("SO-L2")
def test_two_forces_share_the_limit_on_landings():
    board = convoy("Guadalcanal", ["Troop transport"], troops=5)
    board.put("japan", "K", ["Transport"], "Guadalcanal", troops=5, plan=[{"do": "unload"}])
    do(board, "unload")
    assert (board.islands["Guadalcanal"].troops, board.steps("K")) == ({"japan": 10}, ["unload"])


@pytest.mark.rule("SO-L2")
@pytest.mark.parametrize("unload", [work, land_from_destroyers])
@pytest.mark.parametrize(
    ("enemies", "lands"), [(["Transport"], True), (["Transport", "Benson"], False)]
)
def test_only_enemy_warships_stop_a_landing(unload, enemies, lands):
    board = convoy("Tulagi", ["Fubuki"], troops=2)
    for name in enemies:
        board.put("allies", name, [name], "Tulagi")
    turn = board.turn()
    assert unload(turn, board.japan, board.force("J"), Phrase("unload")) is lands
    assert told(turn, "japan") == [
        "J lands 2 troops on Tulagi."
        if lands
        else "J cannot unload with enemy warships in the hex."
    ]


@pytest.mark.rule("SO-L2")
@pytest.mark.parametrize(
    ("consort", "lading", "left"),
    [
        ("Transport", None, []),
        ("Transport", "troops", ["unload"]),
        ("Transport", "cargo", ["unload"]),
        ("Zuiho", "aircraft", []),
        ("Zuiho", "ferried", ["unload"]),
    ],
)
def test_only_the_tokyo_express_unloads_on_arrival(consort, lading, left):
    board = convoy("2012", ["Fubuki", consort])
    board.ship("Fubuki 1").troops = 2
    if consort == "Zuiho":
        board.base("japan", "Zuiho", "Zero", "Zero")
        board.japan.squadrons[0].ferried = lading == "ferried"
    elif lading:
        setattr(board.ship("Transport 1"), lading, 3)
    do(board, "sail to Guadalcanal", "unload")
    assert (board.islands["Guadalcanal"].troops, board.steps("J")) == ({"japan": 5}, left)


@pytest.mark.parametrize(("goal", "troops"), [("1618", 2), ("Guadalcanal", 0)])
def test_a_destroyer_with_no_troops_or_no_island_lands_nothing_on_arrival(goal, troops):
    board = convoy(OPEN_SEA if troops else "2012", ["Fubuki"], troops=troops)
    assert do(board, f"sail to {goal}", "unload") == [f"J reaches {goal}."]
    assert board.steps("J") == ["unload"]


def test_an_unloading_that_can_come_to_nothing_is_given_up():
    board = convoy("Guadalcanal")
    assert (do(board, "unload"), board.steps("J")) == (
        ["J has nothing to unload at Guadalcanal."],
        [],
    )
    board = convoy("New Hebrides", troops=1)
    lines = do(board, "unload")
    assert (lines, board.steps("J")) == (["J cannot invade New Hebrides, a home port."], [])


@pytest.mark.rule("SO-53")
@pytest.mark.parametrize(
    ("delivered", "line", "left"),
    [
        (0, "lands 14 cargo for the airstrip on Choiseul, which wants 36 more", [0, 0]),
        (35, "lands 14 cargo for the airstrip on Choiseul, which wants 1 more", [0, 0]),
        (40, "lands 10 cargo for the airstrip on Choiseul, to be finished in turn 29", [0, 4]),
        (50, "lands 14 cargo for the seaplane base on Choiseul, which wants 16 more", [0, 0]),
    ],
)
def test_cargo_goes_to_the_first_base_that_wants_it_and_the_rest_stays_aboard(
    delivered, line, left
):
    board = convoy("Choiseul", ["Transport"] * 2, cargo=7)
    board.hold("japan", "Choiseul", troops=0)
    board.islands["Choiseul"].works[Base.AIRSTRIP] = Works(delivered)
    assert (do(board, "unload"), aboard(board, "cargo")) == ([f"J {line}."], left)


@pytest.mark.rule("SO-53")
def test_troops_go_ashore_first_and_make_an_empty_island_friendly_for_cargo():
    board = convoy("Tulagi", ["Transport"] * 2)
    board.ship("Transport 1").troops = board.ship("Transport 2").cargo = 7
    assert do(board, "unload") == [
        "J lands 7 troops on Tulagi.",
        "J lands 7 cargo for the seaplane base on Tulagi, which wants 23 more.",
    ]


@pytest.mark.rule("SO-53")
@pytest.mark.parametrize(
    ("place", "step", "reason", "rule"),
    [
        ("Rabaul", "unload", "no base on Rabaul can use it now", "SO-53"),
        ("Rabaul", "unload for airstrip", "no airstrip on Rabaul can use it now", "SO-50"),
        ("Guadalcanal", "unload", "we do not hold Guadalcanal outright", "SO-53"),
    ],
)
def test_cargo_stays_aboard_where_it_cannot_be_used(place, step, reason, rule):
    board = convoy(place, cargo=7)
    board.islands["Guadalcanal"].troops["allies"] = 1
    after = board.play(japan=plans(J=[step]))
    assert (after.lines("japan")[0], after.rules_cited("japan")[0]) == (
        f"J keeps its cargo: {reason}.",
        rule,
    )


@pytest.mark.rule("SO-56", "SO-57")
@pytest.mark.parametrize(
    ("step", "line", "decks"),
    [
        ("embark", "embarks Zero 1, Zero 2 and Val 1", ["Shokaku", "Shokaku", "Zuiho"]),
        ("embark Val", "embarks Val 1", ["Rabaul", "Rabaul", "Shokaku"]),
        ("embark Zero 2", "embarks Zero 2", ["Rabaul", "Shokaku", "Rabaul"]),
        ("embark Kate", "finds no Kate at Rabaul that it has room to ferry", ["Rabaul"] * 3),
    ],
)
def test_each_squadron_embarked_goes_to_the_emptiest_deck(step, line, decks):
    board = convoy("Rabaul", ["Shokaku", "Zuiho"])
    board.base("japan", "Rabaul", "Zero", "Zero", "Val")
    assert (do(board, step), board.steps("J")) == ([f"J {line}."], [])
    assert list(board.squadrons("japan").values()) == decks
    assert [each.ferried for each in board.japan.squadrons] == [each != "Rabaul" for each in decks]


@pytest.mark.rule("SO-56")
def test_patrol_bombers_are_not_ferried():
    board = convoy("Rabaul", ["Zuiho"])
    board.base("japan", "Rabaul", "Betty")
    assert do(board, "embark") == ["J finds no squadron at Rabaul that it has room to ferry."]


@pytest.mark.rule("SO-55", "SO-56")
def test_a_ferry_puts_ashore_only_what_the_base_has_room_for():
    board = convoy("Bougainville", ["Zuiho"])
    board.base("japan", "Zuiho", "Zero", "Zero")
    for squadron in board.japan.squadrons:
        squadron.ferried = True
    board.base("japan", "Bougainville", "Val", "Val")
    assert do(board, "unload") == [
        "J puts Zero 1 ashore at Bougainville.",
        "J keeps Zero 2 aboard: we have no base at Bougainville that can take it.",
    ]
    assert [each.name for each in board.japan.squadrons if each.ferried] == ["Zero 2"]


def test_a_destroyer_keeps_its_troops_at_an_island_that_is_only_a_waypoint():
    board = convoy("2012", ["Fubuki"], troops=2)
    assert do(board, "sail to Guadalcanal", "wait") == ["J reaches Guadalcanal."]
