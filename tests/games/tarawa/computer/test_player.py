from collections import Counter
from random import Random

import pytest

from pbem.games.tarawa.computer.deployment import Deployment
from pbem.games.tarawa.computer.player import advise
from pbem.games.tarawa.computer.styles import BEST, NORMAL, Defending, Style
from pbem.games.tarawa.model.events import Fired
from pbem.games.tarawa.orders.rehearsal import Staff
from pbem.games.tarawa.rules.garrison import Draw
from pbem.local.simulation import computer, dice_for, play_out
from pbem.referee.exchange import set_up
from pbem.referee.judging import salvage
from tests.games.tarawa.board import Board, first_scenario, rules_with


def defend(board, turn=2):
    board.state.turn = turn - 1
    return board.send({"japan": board.rules.advise(board.view("japan"), Random(0))})


def test_the_computer_blows_wire_lands_and_takes_an_objective():
    rules, events = rules_with(**{"turn limit": 4}), []
    for position in play_out(rules, {"us": computer, "japan": computer}, seed=1):
        events += position.views["us"].events
    assert any(isinstance(e, Fired) and e.against == "wire" and e.roll.success for e in events)
    assert "us" in position.state.holders.values()


def test_the_computer_varies_its_set_up():
    rules = rules_with()
    view = set_up(rules, dice_for(0, 0)).views["japan"]
    set_ups = [salvage(rules, view, rules.advise(view, Random(seed))) for seed in range(5)]
    assert len({str(each.orders) for each in set_ups if not each.problems}) == 5


def test_no_post_in_a_drawn_set_up_is_known_for_a_dummys():
    shown, empty = Counter(), Counter()
    for seed in range(60):
        draw = Draw(rules_with().theatre, Random(seed).randrange)
        draw.set_up()
        masked = [unit for unit in draw.units if not (unit.hidden or unit.facing)]
        posts = {unit.at for unit in masked}
        shown.update(posts)
        empty.update(posts - {unit.at for unit in masked if unit.kind != "dummy"})
    assert max(empty[post] / times for post, times in shown.items() if times >= 20) < 0.9


@pytest.mark.parametrize("style", [NORMAL, BEST], ids=["normal", "hard"])
def test_the_computers_dummies_stand_on_objectives_as_often_as_anywhere(style):
    island, shown, empty = rules_with().theatre, Counter(), Counter()
    for seed in range(80):
        orders = Deployment(island, Random(seed), style.defending.layout).set_up()
        for name, post in orders.set_up.items():
            if name.startswith(("Dummy", "Rifle")) or name.endswith("MG"):
                is_objective = post in island.scenario.victory.objectives
                shown[is_objective] += name not in orders.hidden
                empty[is_objective] += name.startswith("Dummy")
    assert empty[True] / shown[True] == pytest.approx(empty[False] / shown[False], abs=0.1)


def test_a_dummy_that_cannot_slip_feints_only_where_it_stays_a_question_mark():
    board = Board({"Dummy 1": "G4", "Dummy 2": "F6", "Baker 1": "F4"}, rules=first_scenario())
    restless = Style(defending=Defending(feints=1))
    board.send(
        {"japan": advise(Staff(board.island, board.view("japan").known), Random(0), restless)}
    )
    assert (board["Dummy 1"].at, board["Dummy 2"].lost) == ("G4", False)
    assert board["Dummy 2"].at != "F6"


def test_japan_keeps_its_cover_for_a_good_shot():
    shots = {}
    for ground, place in (("building", "I6"), ("open", "H5")):
        board = Board({"Rifle 3": "H7", "Baker 1": place}, alert=["Rifle 3"])
        board.set("Rifle 3", concealed=True, type="worn Japanese squad")
        shots[ground] = bool(defend(board).shots("Rifle 3"))
    assert shots == {"building": False, "open": True}


def test_with_no_points_japan_stays_spread_out_until_the_last_turn_and_then_fills_the_objective():
    units = {"Rifle 3": "H7", "Rifle 4": "G7", "Rifle 5": "G4", "Rifle 6": "D4", "Rifle 7": "K4"}
    early, last = (
        defend(Board({**units, "Baker 1": "H5"}, rules=first_scenario()), turn) for turn in (3, 10)
    )
    assert (early["Rifle 4"].at, last["Rifle 4"].at) == ("G7", "H7")


def test_japan_retakes_an_objective_that_is_left_empty():
    board = Board({"Rifle 3": "F6", "Baker 1": "A4"})
    board.state.holders["G4"] = "us"
    assert defend(board, turn=10).state.holders["G4"] == "japan"


def advice(board, side, times=12):
    return [board.rules.advise(board.view(side), Random(seed)) for seed in range(times)]


def test_men_who_have_been_seen_sometimes_slip_away_and_sometimes_stand():
    board = Board({"Rifle 3": "G4", "Baker 1": "E4", "Baker 2": "E4"})
    slips = {bool(each["stacks"]["Rifle 3"].get("slip")) for each in advice(board, "japan")}
    assert slips == {True, False}


def test_japan_counter_attacks_the_broken_and_not_the_strong():
    squads = {f"Baker {number}": "F4" for number in (1, 2, 3)}
    board = Board({"Rifle 3": "I6", **squads, "Baker 4": "J6"}).set("Baker 4", broken=True)
    assert {each["stacks"]["Rifle 3"].get("advance") for each in advice(board, "japan")} == {"J6"}


def test_the_marines_scout_a_question_mark_and_shell_a_gun():
    board = Board({"Baker 1": "F4", "Dummy 1": "G4", "West gun": "D4"})
    for orders in advice(board, "us", 3):
        assert orders["stacks"]["Baker 1"]["scout"] == "G4"
        assert orders["ships"]["Ringgold"] == {"shell": "D4"}
