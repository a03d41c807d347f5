"""What the computer supposes of the enemy."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from pbem.games.atlantic.model.terms import Alliance, Arm, Power
from pbem.local.simulation import computer, play_out
from tests.games.atlantic.board import ATLANTIC, FAEROES, MAY_1941, Board, first_scenario


def imagined(board, view, times=20):
    return [board.rules.imagine([view], Random(seed)) for seed in range(times)]


def boats(board, state):
    units = state.navies[Power.GERMANY].units
    return [unit for unit in units if board.theatre.arm(unit.name) is Arm.SUBMARINES]


def attacked(*pack, turn=2, area=FAEROES, box=3, rules=None):
    board = Board(turn, rules=rules).convoys({area: 20})
    board.place(area, *pack, box=box)
    return board.play({"axis search": [1]})


def test_the_number_and_places_of_unseen_boats_are_redrawn():
    board = Board(MAY_1941)
    fleets = [boats(board, state) for state in imagined(board, board.view("allies"))]
    assert len({len(fleet) for fleet in fleets}) > 1
    assert {boat.at_sea for fleet in fleets for boat in fleet} == {True, False}


def test_boats_that_were_met_are_remembered_though_no_budget_could_have_built_them():
    board = attacked(*(f"U-boat {number}" for number in range(1, 8)))
    states = imagined(board, board.position.views["allies"])
    assert {len(boats(board, state)) for state in states} == {7}


def test_a_sunk_boat_is_not_imagined_afloat():
    board = Board()
    board.state.count_loss(Power.GERMANY, "submarine")
    assert {len(boats(board, state)) for state in imagined(board, board.view("allies"))} == {1}


def test_with_no_patrol_lines_a_boat_too_high_to_have_come_from_port_is_expected_to_stay_out():
    def left_at_sea(box):
        board = attacked("U-boat 1", "U-boat 2", area=ATLANTIC, box=box, rules=first_scenario(2))
        states = imagined(board, board.position.views["allies"])
        return sum(boat.place == ATLANTIC for state in states for boat in boats(board, state))

    assert left_at_sea(box=4) > 2 * left_at_sea(box=2) > 0


def test_the_axis_knows_what_the_allies_have_sighted():
    board = attacked("U-boat 1", "U-boat 2")
    (state,) = imagined(board, board.position.views["axis"], times=1)
    assert state.sightings == board.state.sightings != []


def test_the_imagined_axis_is_not_told_the_allies_routes():
    board = Board().play()
    (state,) = imagined(board, board.position.views["allies"], times=1)
    assert {passage.route for passage in state.passages[Alliance.AXIS]} == {""}


@pytest.mark.parametrize("options", [{"fog": "off"}, {"gas": "on"}, {"oil": "on"}])
def test_every_unit_is_in_one_place_and_the_view_is_the_same_under_each_option(options):
    rules = Board(scenario="atlantic-four", **options).rules
    players = dict.fromkeys(rules.scenario.side_ids, computer)
    for position in islice(play_out(rules, players, seed=1), 0, 10, 3):
        for side, view in position.views.items():
            state = rules.imagine([view], Random(side))
            assert (rules.observe(state, side), list(rules.validate(state))) == (view.known, [])
            assert Counter(rules.census(state)) == Counter(rules.census(position.state))
