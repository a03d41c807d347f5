"""The order of a phase, and how a game ends."""

import pytest

from pbem.engine.view import Outcome
from pbem.games.coral_sea.model.events import (
    ActionBegan,
    ControlChecked,
    InitiativeRolled,
    Moved,
    OrderResult,
    Result,
    Shot,
    Weapon,
)
from pbem.games.coral_sea.model.orders import AirOrders, ForceOrders, Intercept, Withdraw
from tests.games.coral_sea.board import OPEN_SEA, Board, air, force, in_turn
from tests.games.coral_sea.games import random_games


@pytest.mark.rule("CS-1")
def test_a_game_lasts_six_phases():
    board = Board()
    board.keeps_missions = False
    assert [board.play().outcome is not None for _ in range(6)] == [False] * 5 + [True]


@pytest.mark.rule("CS-3", "CS-4")
@pytest.mark.parametrize(("first", "second"), [("japan", "allies"), ("allies", "japan")])
def test_both_sides_move_then_attack_then_control_is_checked_then_ships_go_home(first, second):
    board = Board.quiet(first=first)
    board.put("Red", ["Myoko"], "Guadalcanal")
    after = board.play(
        allies=force("Chicago", sail=["Brisbane"], attack=[OPEN_SEA], then="return to Cairns"),
        japan=force("Red", sail=[OPEN_SEA], intercept="never", withdraw="at once"),
    )
    steps = []
    for event in after.views["allies"].events:
        if isinstance(event, Moved) and not event.to_attack:
            steps.append(event.side)
        elif isinstance(event, ActionBegan | ControlChecked):
            steps.append(type(event))
        elif isinstance(event, OrderResult) and event.result is Result.RETURNED:
            steps.append("home")
    assert steps == [first, second, ActionBegan, *[ControlChecked] * 5, "home"]


@pytest.mark.rule("CS-4")
@pytest.mark.parametrize(
    ("dice", "winner"), [([5, 2], "allies"), ([2, 5], "japan"), ([3, 3, 6, 1], "allies")]
)
def test_japan_moves_first_and_then_the_higher_die_with_ties_rolled_again(dice, winner):
    board = Board()
    assert board.view("allies").known.initiative == "japan"
    after = board.play(rolls={"initiative": dice})
    assert after.known().initiative == after.events(InitiativeRolled)[0].contest.winner == winner


@pytest.mark.rule("CS-7")
def test_a_side_that_loses_both_fleet_carriers_loses_at_once_whatever_the_score():
    board = Board.duel(["Yorktown", "Lexington"], ["Shokaku"])
    board.state.commands["allies"].score = 50
    after = board.play(
        japan=force("Red", attack=[OPEN_SEA], fighters=0),
        rolls={"target": [1], "bomb run": [12] * 4},
    )
    assert after.outcome.winners == ("japan",)
    assert not after.events(ControlChecked)


@pytest.mark.rule("CS-7")
def test_losing_one_fleet_carrier_and_the_light_carrier_does_not_end_the_game():
    board = Board.duel(["Yorktown"], ["Shoho", "Shokaku"], first="allies")
    after = board.play(
        allies=force("Blue", attack=[OPEN_SEA], fighters=0),
        rolls={"target": [1], "bomb run": [12] * 4},
    )
    assert {loss.name for loss in after.known().sunk} == {"Shoho", "Shokaku"}
    assert after.outcome is None


def test_a_game_that_ends_on_the_coastal_route_is_still_reported():
    board = Board.quiet(first="allies")
    board.put("Blue", ["Yorktown", "Lexington"], "Cairns")
    board.put("Red", ["Shokaku", "Zuikaku"], "Coral Sea")
    after = board.play(
        allies=force("Blue", sail=["Brisbane"]), rolls={"target": [1], "bomb run": [12] * 4}
    )
    assert len(after.events(Shot)) == 4
    assert [move.route for move in after.events(Moved, "japan")] == [("Coral Sea",)]
    assert after.outcomes("japan")["Strike Force"] == "Stayed at Rabaul."


@pytest.mark.rule("CS-47")
@pytest.mark.parametrize(
    ("allies", "japan", "outcome"),
    [
        (-2, -3, Outcome(("allies",), "on points")),
        (-2, 1, Outcome(("japan",), "on points")),
        (-2, -2, Outcome((), "on level points")),
    ],
)
def test_after_phase_6_the_better_score_wins(allies, japan, outcome):
    board = Board.quiet(phase=6)
    board.state.commands["allies"].score, board.state.commands["japan"].score = allies, japan
    assert board.play().outcome == outcome


def lose_a_carrier(board, name):
    ship = board.ship(name)
    lost = board.put("Lost", [name], OPEN_SEA)
    board.state.forces.remove(lost)
    ship.steps = 0
    board.state.sunk.append(ship)


@pytest.mark.rule("CS-7")
def test_the_game_ends_before_the_guns_fire_once_torpedoes_sink_the_last_carrier():
    board = Board.duel(["Yorktown", "Astoria"], ["RO-33"])
    lose_a_carrier(board, "Lexington")
    board.put("Orange", ["Myoko"], OPEN_SEA)
    after = board.play(allies=force("Blue", attack=[OPEN_SEA]), rolls={"torpedo": [12, 12]})
    assert after.outcome == Outcome(("japan",), "by sinking both opposing fleet carriers")
    assert after.shots(Weapon.GUN) == []


@pytest.mark.rule("CS-7")
def test_if_both_sides_lose_their_carriers_in_one_step_points_decide():
    board = Board.duel(["Yorktown"], ["Shokaku"])
    for name in ("Lexington", "Zuikaku"):
        lose_a_carrier(board, name)
    board.put("Green", ["S-42"], OPEN_SEA)
    board.put("Orange", ["RO-33"], OPEN_SEA)
    board.state.commands["allies"].score = 1
    attack = {"attack": [OPEN_SEA]}
    after = board.play(
        japan=in_turn({"Orange": attack, "Red": attack}), rolls={"torpedo": [12] * 4}
    )
    assert after.outcome == Outcome(("allies",), "on points")


@pytest.mark.parametrize(
    ("side", "unit", "results"),
    [
        pytest.param("allies", "Picket", [Result.CUT_SHORT], id="on station"),
        pytest.param("allies", "Chicago", [Result.CUT_SHORT], id="yet to sail"),
        pytest.param("allies", "Canberra", [Result.STAYED_IN_PORT], id="in port"),
        pytest.param("allies", "Moresby Bomber", [Result.CUT_SHORT], id="a bomber"),
        pytest.param("japan", "Rabaul Bomber 1", [Result.CUT_SHORT], id="the first side's bomber"),
        pytest.param("allies", "Cairns Bomber", [Result.OUT_OF_ACTION], id="a destroyed bomber"),
        pytest.param("japan", "Dummy", [Result.STAYED_IN_PORT], id="told already"),
    ],
)
def test_a_sudden_end_tells_each_unit_once_what_came_of_its_orders(side, unit, results):
    board = Board.quiet()
    lose_a_carrier(board, "Lexington")
    board.put("Blue", ["Yorktown"], OPEN_SEA)
    board.put("Picket", ["Sims"], "Brisbane")
    board.put("Red", ["Shokaku"], "Guadalcanal")
    board.air("Cairns Bomber").steps = 0
    after = board.play(
        allies=force("Chicago", sail=["Brisbane"]),
        japan=in_turn({"Dummy": {}, "Red": {"sail": [OPEN_SEA]}}),
        rolls={"bomb run": [2, 2, 2, 12, 12]},
    )
    assert after.results(unit, side) == results


def test_a_bomber_that_did_nothing_is_told_why():
    board = Board.quiet()
    board.state.wrecked = ["Cairns airfield"]
    watch = {name: {"intercept": "anything"} for name in ("Cairns Bomber", "Moresby Bomber")}
    after = board.play(allies={"air": watch, "repair": []})
    assert after.results("Cairns Bomber") == [Result.GROUNDED]
    assert after.results("Moresby Bomber") == [Result.NOTHING_TO_INTERCEPT]
    assert after.results("Townsville Bomber") == [Result.STOOD_DOWN]


@pytest.mark.rule("CS-3")
def test_standing_orders_outlast_the_phase_and_the_rest_do_not():
    board = Board.quiet()
    standing = {"intercept": "task forces", "prefer": ["destroyers"]}
    voyage = {"sail": ["Brisbane"], "attack": [OPEN_SEA], "then": "return to Cairns"}
    after = board.play(
        allies=force("TF 17", fighters=1, withdraw="never", close=True, **standing, **voyage)
        | air("Cairns Bomber", strike=["Buna port"], **standing)
    )
    kept = {"intercept": Intercept.TASK_FORCES, "prefer": ("destroyers",)}
    assert after.known().forces[0].orders == ForceOrders(
        fighters=1, withdraw=Withdraw.NEVER, close=True, **kept
    )
    assert after.known().air_orders["Cairns Bomber"] == AirOrders(**kept)


def test_simulate_is_given_the_score_that_the_report_shows():
    for rules, phases in random_games()[:5]:
        for view in phases[-1].values():
            assert rules.score(view) == rules.brief(view).score
