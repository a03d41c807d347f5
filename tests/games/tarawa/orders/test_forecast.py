"""What the check foretells is what then happens."""

import pytest

from pbem.games.tarawa.model.events import Fought
from pbem.reading.document import from_data
from pbem.referee.judging import judge
from tests.games.tarawa.board import Board


def foretold(board, orders):
    return " ".join(line.text for line in board.forecast(orders))


@pytest.mark.parametrize(("start", "end", "is_led"), [("C5", "C6", True), ("C6", "C5", False)])
def test_prep_fire_is_directed_by_the_leader_who_is_there_before_the_move(start, end, is_led):
    board = Board({"Able 1": "C5", "Major": start, "Rifle 3": "D5"})
    orders = {"Able 1": {"fire": "D5"}, "Major": {"move": end}}
    assert ("leader -2" in foretold(board, orders)) is is_led
    assert ("leader" in dict(board.play(orders).shots("Able 1")[0].modifiers)) is is_led


@pytest.mark.parametrize(
    ("names", "goal", "text"),
    [
        (["Able 1", "Able 2"], "E5", "with Able 2, 12 against 4: kill number 8, theirs 3"),
        (
            ["Rifle 3"],
            "E6",
            "4 against 6 hand to hand, with -1 to our roll: kill number 6, theirs 8",
        ),
    ],
)
def test_an_advance_counts_all_who_go_in_and_how_they_will_fight(names, goal, text):
    board = Board({"Able 1": "E6", "Able 2": "F5", "Rifle 3": "E5"})
    orders = {name: {"advance": goal, "min odds": "any"} for name in names}
    assert text in foretold(board, orders)
    fights = {each.side: each.roll.at_most for each in board.play(orders).events(Fought, names[0])}
    ours = fights.pop(board[names[0]].side)
    assert text.endswith(f"kill number {ours}, theirs {fights.popitem()[1]}")


def test_turning_a_hidden_gun_in_the_enemys_sight_is_warned_of():
    board = Board({"West gun": "D4", "Sherman": "D3"}).hide("West gun")
    orders = {"West gun": {"face": "west"}}
    assert "West gun will be seen in D4" in foretold(board, orders)
    assert not board.play(orders)["West gun"].concealed


def test_orders_that_may_come_to_nothing_are_warned_of():
    board = Board({"Scout 1": "C3", "Able 1": "E4"}, wire="E4").set("Able 1", caught=True)
    assert "will keep them" in foretold(board, {"Scout 1": {"charges": 2}})
    assert "if it is clear of the wire" in foretold(board, {"Able 1": {"advance": "E5"}})


def test_a_bad_join_hides_no_other_mistake():
    board = Board({"MMG": "G4", "Rifle 1": "H4", "West gun": "D4"})
    orders = {"stacks": {"MMG": {"join": "Rifle 1"}, "West gun": {"move": "D5"}}}
    problems = judge(board.rules, board.view("japan"), from_data(orders)).problems
    assert [problem.path[1:] for problem in problems] == [("MMG", "join"), ("West gun", "move")]


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        ({"Baker 5": {"move": "C4"}}, "Baker 5 is out of the game. Remove its orders."),
        ({"Baker 8": {"move": "C4", "advance": "C4"}}, "it will be in C4 already"),
        ({"Gunny": {"fire": "C4"}}, "nothing that can fire in this turn (TA-B4). Cancel the shot."),
    ],
)
def test_a_mistake_gets_its_own_cause_and_remedy(orders, message):
    assert message in Board({"Baker 8": "C3", "Gunny": "C5"}).problems(orders)
