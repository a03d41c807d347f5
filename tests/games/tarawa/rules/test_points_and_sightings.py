from collections import Counter

import pytest

from pbem.games.tarawa.model.state import Stage
from pbem.games.tarawa.rules.view import traced
from pbem.local.simulation import computer, play_out
from tests.games.tarawa.board import Board, rules_with

HEAD_START = rules_with().scenario.victory.points.head_start


@pytest.mark.rule("TA-B11")
@pytest.mark.parametrize(("turn", "each"), [(9, 1), (10, 4)])
def test_objectives_score_in_every_turn_and_most_in_the_last(turn, each):
    board = Board({"Baker 1": "G4"})
    board.state.turn = turn - 1
    assert board.play().state.points == {"us": each, "japan": HEAD_START + 3 * each}


@pytest.mark.rule("TA-B11")
@pytest.mark.parametrize(
    ("lead", "winners", "grade"),
    [(20, ("us",), "major"), (19, ("us",), "minor"), (0, (), "points"), (-1, ("japan",), "minor")],
)
def test_the_higher_score_wins(lead, winners, grade):
    board = Board({})
    board.state.stage, board.state.points = Stage.OVER, {"us": 50 + lead, "japan": 50}
    outcome = board.rules.outcome(board.state)
    assert (outcome.winners, grade in outcome.grade) == (winners, True)


@pytest.mark.rule("TA-B11", "TA-F1", "TA-F6")
@pytest.mark.parametrize("seed", range(3))
def test_the_reported_losses_add_up_to_the_score_and_no_unit_is_listed_twice_or_dead(seed):
    rules, told = rules_with(), Counter()
    types = rules.scenario.types
    issued = {m.name: m.type for m in (*rules.scenario.marines, *rules.scenario.garrison)}
    for position in play_out(rules, {"us": computer, "japan": computer}, seed):
        state = position.state
        for side, view in position.views.items():
            for loss in rules.brief(view).losses:
                told[side, loss.ours] += loss.points
            enemy = {unit.name: unit for unit in state.units if unit.side != side}
            in_sight = {n for n, u in enemy.items() if u.at in view.known.enemy and not u.concealed}
            old = [u.name for each in state.memory[side].values() for u in each.units if u.name]
            assert len(old) == len(set(old) - in_sight)
            assert not any(enemy[name].lost for name in old)
            assert not any(u.name for each in view.known.old_sightings for u in each.units)
    for side, other in (("us", "japan"), ("japan", "us")):
        force = [unit for unit in state.units if unit.side == side]
        left = sum(types[unit.type].points for unit in force if not unit.lost)
        lost = sum(types[issued[unit.name]].points for unit in force) - left
        assert told[side, True] == told[other, False] == lost > 0
        assert state.points[other] >= lost


@pytest.mark.rule("TA-F6")
@pytest.mark.parametrize(("is_concealed", "listed"), [(False, []), (True, ["N9"])])
def test_a_unit_in_plain_view_is_recognised_and_a_question_mark_is_not(is_concealed, listed):
    board = Board({"Baker 1": "F4", "Rifle 3": "G4"})
    board.state.memory["us"]["N9"] = traced("N9", 1, [board["Rifle 3"]])
    board.set("Rifle 3", concealed=is_concealed).play()
    assert [old.at for old in board.views["us"].known.old_sightings] == listed


@pytest.mark.rule("TA-B11", "TA-F1")
def test_a_loss_out_of_sight_is_scored_and_told():
    board = Board({"Baker 1": "A1"}).set("Baker 1", broken=True)
    board.play(rally=[12])
    [loss] = board.rules.brief(board.views["japan"]).losses
    assert (loss.points, board.state.points["japan"]) == (1, HEAD_START + 4 + 1)
    assert "A1" not in board.views["japan"].known.enemy
