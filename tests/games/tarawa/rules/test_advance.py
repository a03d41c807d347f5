import pytest

from pbem.games.tarawa.rules.advance import advance
from tests.games.tarawa.board import flat


@pytest.mark.rule("TA-B2")
@pytest.mark.parametrize(
    ("land", "was_cx", "end", "is_cx"),
    [
        ("", False, "C6", False),
        ("C6=j0", False, "C6", False),
        ("C6=j1", False, "C6", True),
        ("C6=j0", True, "C6", True),
        ("C6=j1", True, "C5", True),
    ],
)
def test_an_advance_of_4_mf_causes_cx_and_is_barred_to_the_cx(land, was_cx, end, is_cx):
    board = flat({"Baker 1": "C5"}, land).set("Baker 1", exhausted=was_cx)
    board.order("Baker 1", advance="C6").run(advance)
    assert (board["Baker 1"].at, board["Baker 1"].exhausted) == (end, is_cx)
    assert ("too hard a step" in board.excuses("Baker 1")) == (end == "C5")


@pytest.mark.parametrize(
    ("units", "state", "why"),
    [
        ({}, {"broken": True}, "Able 2 was broken"),
        ({}, {"pinned": True}, "Able 2 was pinned"),
        ({"Rifle 3": "C5"}, {}, "Able 2 was locked in melee"),
        ({"LVT 1": "C3", "Able 2": "LVT 1"}, {}, "Able 2 was still aboard"),
        ({"Able 2": "C4"}, {}, "C6 is not next to C4"),
        ({"Able 2": "C6"}, {}, ""),
    ],
)
def test_men_who_cannot_advance_say_why(units, state, why):
    board = flat(units if "Able 2" in units else {"Able 2": "C5", **units})
    board.set("Able 2", **state).order("Able 2", advance="C6").run(advance)
    assert (board.excuses("Able 2"), board.track("Able 2")) == (why, [])


def test_an_advance_into_the_hex_where_a_move_ends_is_refused():
    orders = {"Baker 1": {"move": "C6", "advance": "C6"}}
    assert "it will be in C6 already" in flat({"Baker 1": "C5"}).problems(orders)


@pytest.mark.parametrize(("end", "caught"), [("C4", True), ("C6", False)])
def test_men_who_advance_into_wire_are_caught(end, caught):
    board = flat({"Baker 1": "C5"}, wire="C4").play({"Baker 1": {"advance": end}})
    assert board["Baker 1"].caught is caught


@pytest.mark.parametrize(
    ("friends", "orders", "end"),
    [
        ({}, {}, "C7"),
        ({"Rifle 4": "C5"}, {"Rifle 4": {"advance": "C6"}}, "C6"),
        ({"Rifle 4": "C5"}, {"Rifle 4": {"advance": "C4"}}, "C7"),
        ({"Rifle 4": "C6"}, {}, "C6"),
    ],
)
def test_the_least_odds_count_all_who_will_be_in_the_fight(friends, orders, end):
    board = flat({"Baker 1": "C6", "Rifle 3": "C7", **friends})
    assert board.play({"Rifle 3": {"advance": "C6"}, **orders})["Rifle 3"].at == end


def test_the_last_to_advance_into_a_full_hex_is_turned_back():
    board = flat({"Baker 1": "C6", "Baker 2": "C6", "Baker 3": "C5", "Baker 4": "C7"})
    board.play({"Baker 3": {"advance": "C6"}, "Baker 4": {"advance": "C6"}})
    assert (board["Baker 3"].at, board["Baker 4"].at) == ("C6", "C7")
    assert board.excuses("Baker 4") == "C6 was full"


def test_men_who_advance_out_of_a_full_hex_make_room():
    board = flat({"Baker 1": "C6", "Baker 2": "C6", "Baker 3": "C6", "Baker 4": "C7"})
    board.play({"Baker 3": {"advance": "C5"}, "Baker 4": {"advance": "C6"}})
    assert (board["Baker 3"].at, board["Baker 4"].at) == ("C5", "C6")


def test_the_japanese_stay_put_only_if_the_enemy_advances_from_the_hex_that_they_make_for():
    units = {"Baker 1": "C5", "Rifle 3": "C6"}
    met = flat(units).play(
        {"Baker 1": {"advance": "C6"}, "Rifle 3": {"advance": "C5", "min odds": "any"}}
    )
    assert (met.excuses("Rifle 3"), met.excuses("Baker 1")) == ("the enemy came on first", "")
    away = flat(units).play({"Baker 1": {"advance": "C6"}, "Rifle 3": {"advance": "C7"}})
    assert (away["Baker 1"].at, away["Rifle 3"].at) == ("C6", "C7")


@pytest.mark.rule("TA-B10")
@pytest.mark.parametrize(
    ("land", "concealed"),
    [("", False), ("C7=j0", True), ("C5=j0", True)],
    ids=["seen", "cover", "unseen"],
)
def test_an_advance_loses_concealment_only_in_the_open_and_in_sight(land, concealed):
    board = flat({"Rifle 3": "C8", "Gunny": "C2"}, land).set("Rifle 3", concealed=True)
    assert board.play({"Rifle 3": {"advance": "C7"}})["Rifle 3"].concealed is concealed


def test_a_dummy_that_is_advanced_upon_vanishes_and_uncovers_nobody():
    board = flat({"Baker 1": "C5", "Dummy 1": "C6"}).set("Baker 1", concealed=True)
    board.play({"Baker 1": {"advance": "C6"}})
    assert (board.fates("Dummy 1"), board["Baker 1"].concealed) == (["dummy"], True)
