import pytest

from pbem.engine.canonical import canonical
from pbem.games.tarawa.model.scenario import Kind
from pbem.referee.order_file import read_sheet
from tests.games.tarawa.board import Board


def front(**more):
    return Board({"Baker 1": "F4", "Rifle 3": "G4", **more}, alert=["Rifle 3"])


@pytest.mark.rule("TA-B17")
@pytest.mark.parametrize("end", ["G4", "F6"])
def test_a_stack_that_slips_is_a_question_mark_before_anyone_fires_and_holds_its_own_fire(end):
    board = front().play({"Rifle 3": {"slip": end}, "Baker 1": {"fire": end}})
    assert (board["Rifle 3"].at, board["Rifle 3"].concealed) == (end, True)
    assert board.shots("Baker 1")[0].against == "unseen"
    assert board.shots("Rifle 3") == []


@pytest.mark.rule("TA-B17", "TA-B18", "TA-F3")
def test_leaving_a_dummy_behind_looks_like_lying_low_and_building_one_elsewhere():
    left = front().play({"Rifle 3": {"slip": "F6"}, "Dummy 1": {"rebuild": "G4"}})
    stayed = front().play({"Rifle 3": {"slip": "G4"}, "Dummy 1": {"rebuild": "F6"}})
    assert canonical(left.views["us"]) == canonical(stayed.views["us"])
    assert {"F6", "G4"} <= set(left.views["us"].known.enemy)
    assert (left["Dummy 1"].at, stayed["Dummy 1"].at) == ("G4", "F6")


@pytest.mark.rule("TA-B17")
def test_a_stack_may_slip_beside_the_enemy_and_fall_on_him():
    board = Board({"Baker 1": "F4", "Rifle 3": "I6"})
    board.play({"Rifle 3": {"slip": "G4", "advance": "F4", "min odds": "any"}}, close_combat=[2])
    assert (board["Rifle 3"].at, board["Baker 1"].lost) == ("F4", True)


@pytest.mark.rule("TA-B17")
@pytest.mark.parametrize(
    ("orders", "problem"),
    [
        ({"slip": "G7"}, ""),
        ({"slip": "K7"}, "more than 3 hexes from G4"),
        ({"slip": "G5"}, "no jungle, building or trench"),
        ({"slip": "H4"}, "the enemy holds H4"),
        ({"slip": "F6", "fire": "F4"}, "cannot both slip and fire"),
    ],
)
def test_where_a_stack_can_slip_to(orders, problem):
    found = front(**{"Baker 2": "H4"}).problems({"Rifle 3": orders})
    assert problem in found if problem else not found


@pytest.mark.rule("TA-B17")
def test_guns_and_marines_cannot_slip_and_the_broken_stay_behind():
    board = front(**{"West gun": "H4", "Rifle 4": "Rifle 3"})
    assert all(board.problems({name: {"slip": "F6"}}) for name in ("West gun", "Baker 1"))
    board.set("Rifle 4", type="Japanese half-squad", kind=Kind.HALF_SQUAD, broken=True)
    assert "Rifle 4 was broken" in board.play({"Rifle 3": {"slip": "F6"}}).excuses("Rifle 3")


@pytest.mark.rule("TA-B17", "TA-B18", "TA-F5")
def test_marines_who_were_not_seen_turn_back_a_stack_and_a_dummy():
    board = front(**{"Baker 2": "G7"}).set("Rifle 3", at="H4").set("Ensign", at="H4")
    board.set("Baker 2", hidden=True, concealed=True)
    board.play({"Rifle 3": {"slip": "G7"}, "Dummy 1": {"rebuild": "G7"}})
    assert board.excuses("Rifle 3") == board.excuses("Dummy 1") == "it ran into the enemy at G7"
    assert (board["Rifle 3"].at, board["Dummy 1"].lost) == ("H4", True)


@pytest.mark.rule("TA-B18")
@pytest.mark.parametrize(
    ("sites", "problem"),
    [("F6 H4 I6", ""), ("F6 H4 I6 G7", "only 3 can be rebuilt"), ("M6", "cannot be built in M6")],
)
def test_three_dummies_a_turn_can_be_rebuilt_near_unbroken_men(sites, problem):
    orders = {f"Dummy {n}": {"rebuild": at} for n, at in enumerate(sites.split(), 1)}
    found = front().problems(orders)
    assert problem in found if problem else not found


@pytest.mark.rule("TA-B17")
def test_men_who_lie_low_hold_their_fire_though_the_head_of_their_stack_is_broken():
    board = Board({"Baker 1": "E3", "Rifle 3": "G4", "Rifle 4": "Rifle 3"}, alert=["Rifle 3"])
    board.set("Rifle 3", type="Japanese half-squad", kind=Kind.HALF_SQUAD, broken=True)
    board.play({"Rifle 3": {"slip": "G4"}, "Baker 1": {"move": "E4"}})
    assert (board.shots("Rifle 4"), board["Rifle 4"].concealed) == ([], True)


@pytest.mark.rule("TA-B17")
def test_a_full_hex_turns_back_the_newcomer_and_not_those_who_lie_low_in_it():
    board = Board({"Rifle 3": "G4", "Rifle 4": "Rifle 3", "Rifle 5": "Rifle 3", "Rifle 6": "F6"})
    board.play({"Rifle 3": {"slip": "G4"}, "Rifle 6": {"slip": "G4"}})
    assert (board.excuses("Rifle 3"), board.excuses("Rifle 6")) == ("", "G4 was full")


def test_a_spent_dummy_that_is_ordered_as_a_stack_is_pointed_to_the_rebuilding():
    board = front()
    sheet = read_sheet(board.rules, board.view("japan"), "any", "stacks: {Dummy 1: {slip: F6}}")
    assert "Dummy 1 belongs under `rebuild:`" in sheet.problems[0].text
