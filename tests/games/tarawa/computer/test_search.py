from collections import Counter
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from pbem.computer.odds import odds
from pbem.computer.search import finish, search
from pbem.computer.trial import legal
from pbem.engine.canonical import plain
from pbem.engine.orders.fields import in_force
from pbem.games.tarawa.model.orders import SideOrders, StackOrders
from pbem.local.simulation import computer, play_out
from pbem.referee.judging import salvage
from tests.games.tarawa.board import Board, first_scenario, rules_with

GARRISON = {"Rifle 3": "G4", "Dummy 1": "H4", "Dummy 2": "F6", "Baker 1": "F4"}


def imagined(board, views, times=30):
    return [board.rules.imagine(views, Random(seed)) for seed in range(times)]


def kinds_in(state, place):
    return {unit.kind for unit in state.units_in(place, "japan") if not unit.hidden}


def first_view(board):
    board.state.turn = 0
    return board.view("us")


def test_a_question_mark_is_imagined_as_men_and_as_a_dummy():
    board = Board(GARRISON).set("Rifle 3", concealed=True)
    states = imagined(board, [first_view(board)])
    for place in ("G4", "H4"):
        assert 3 <= sum(kinds_in(state, place) == {"dummy"} for state in states) <= 20


def test_hidden_guns_are_imagined_in_many_places():
    board = Board(GARRISON)
    guns = [unit for s in imagined(board, [first_view(board)]) for unit in s.force("japan")]
    assert len({unit.at for unit in guns if unit.name == "West gun" and unit.hidden}) > 3


@pytest.mark.parametrize("may_slip", [False, True])
def test_men_who_regain_concealment_are_remembered_unless_they_may_have_slipped_away(may_slip):
    board = Board(GARRISON, rules=None if may_slip else first_scenario()).set(
        "Rifle 3", type="worn Japanese squad"
    )
    earlier = first_view(board)
    later = board.set("Rifle 3", concealed=True).view("us")
    behind = (state.units_in("G4", "japan") for state in imagined(board, [earlier, later]))
    found = {"worn Japanese squad" in [unit.type for unit in units] for units in behind}
    assert found == {True, not may_slip}


def test_all_seeing_plans_from_the_truth():
    board = Board({**GARRISON, "West gun": "D4"}).hide("West gun").set("Rifle 3", concealed=True)
    view = board.rules.unveil(board.view("us"), board.state)
    ships = next(iter(board.rules.plans(view, Random(0))))["ships"]
    assert {each["shell"] for each in ships.values()} == {"D4", "G4"}


def test_a_dummy_that_was_found_out_stays_gone():
    board = Board(GARRISON)
    board.state.turn = 0
    board.play({"Baker 1": {"move": ["F6"]}})
    assert board["Dummy 2"].lost
    for state in imagined(board, [board.views["us"]], 5):
        assert [unit.kind for unit in state.units if unit.side == "japan" and unit.lost] == [
            "dummy"
        ]


def test_plans_are_legal_and_use_every_kind_of_order():
    rules, used = rules_with(), set()
    game = islice(play_out(rules, {"us": computer, "japan": computer}, seed=3), 5)
    views = [view for position in game for view in position.views.values()]
    views.append(Board({"Scout 1": "F4", "Rifle 3": "G4", "Baker 1": "H5"}).view("us"))
    views.append(Board({"Baker 1": "H5"}).view("us"))
    views.append(Board({"Baker 1": "H6", "Dummy 1": "I6"}).view("us"))
    views.append(Board({"Baker 1": "H6", "Rifle 3": "G7"}).view("us"))
    views.append(Board({"West gun": "C9", "Rifle 3": "K4", "Baker 1": "M6"}).view("japan"))
    for view in views:
        for plan in islice(rules.plans(view, Random(view.exchange)), 24):
            assert salvage(rules, view, plain(plan)).problems == ()
            used.update(key for key, part in plan.items() if part)
            used.update(key for orders in plan.get("stacks", {}).values() for key in orders)
    kinds = {*StackOrders.__struct_encode_fields__, *SideOrders.__struct_encode_fields__}
    assert kinds - used == set()


def test_hard_steps_into_the_objective_that_wins():
    board = Board({"Baker 1": "H6", "Baker 2": "G4", "Baker 3": "D4"})
    board.state.turn, board.state.holders = (
        9,
        {**dict.fromkeys(("D4", "G4", "K4"), "us"), "H7": "japan"},
    )
    orders = finish(search(board.rules, [board.view("us")], Random(0), effort=0.1))
    assert board.send({"us": orders}).state.holders["H7"] == "us"


@pytest.mark.parametrize(("loser", "gainer"), [("Baker 1", "japan"), ("Rifle 3", "us")])
def test_a_loss_is_good_for_the_other_side(loser, gainer):
    board = Board({"Baker 1": "F4", "Rifle 3": "G4"})
    before = board.rules.evaluate(board.state, gainer)
    assert board.rules.evaluate(board.set(loser, lost=True).state, gainer) > before


def test_the_odds_of_blowing_wire_are_the_rulebooks_and_a_landing_has_odds():
    board = Board({"Scout 1": "E3", "Baker 1": "C3", "HMG": "B6"}, wire="E4")
    view, rules = replace(first_view(board), exchange=2), board.rules
    plan = {"stacks": {"Scout 1": {"throw": "E4"}, "Baker 1": {"move": ["C4"]}}}
    orders = in_force(rules.form_for(view), legal(rules, view, plan))
    found = finish(odds(rules, [view], orders, effort=0.5))
    shares = Counter({chance.text: chance.share for chance in found.chances})
    assert shares["The wire in E4 is blown"] == pytest.approx(0.72, abs=0.15)
    assert 0 < shares["Baker 1 gets ashore"] < 1
    assert shares["Baker 1 is fired on as it moves"] > 0
