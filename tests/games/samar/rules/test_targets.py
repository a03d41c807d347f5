"""Which enemy each weapon picks (SA-B6)."""

import pytest

from pbem.games.samar.model.events import Hindrance, Salvo
from pbem.games.samar.model.tables import Box
from tests.games.samar.board import Board, orders


def test_each_battery_takes_the_first_preference_that_it_can_reach():
    board = Board({"Kongo": 0, "St. Lo": 6, "Hoel": (0, 4), "Dennis": (0, -2)})
    board.play(japan=orders(BatDiv_3={"targets": ["carriers", "Hoel"]}))
    assert [salvo.target for salvo in board.salvoes("Kongo")[:3]] == ["St. Lo", "Hoel", "Dennis"]


def test_a_squall_turns_the_guns_on_the_next_preference_for_that_cycle_only():
    board = Board({"Kongo": 0, "St. Lo": 6, "Hoel": (0, 5)})
    board.play(japan=orders(Kongo={"targets": ["carriers"]}), rolls={"squall": [1, 6]})
    assert [salvo.target for salvo in board.salvoes("Kongo")[:3]] == ["St. Lo", "Hoel", "St. Lo"]
    assert Hindrance.NO_SIGHT not in board.hindrances("Kongo")


@pytest.mark.rule("SA-B6")
@pytest.mark.parametrize(
    ("targets", "chosen"),
    [(["carriers", "Hoel"], "St. Lo"), (["Hoel", "carriers"], "Hoel"), (["Escorts"], "Dennis")],
)
def test_targets_are_taken_in_the_order_listed(targets, chosen):
    board = Board({"Kongo": 0, "St. Lo": 5, "Hoel": 5, "Dennis": 5})
    assert board.play(japan=orders(Kongo={"targets": targets})).salvoes("Kongo")[0].target == chosen


@pytest.mark.rule("SA-B6")
@pytest.mark.parametrize(
    ("firer", "enemies", "chosen"),
    [
        pytest.param("Hoel", {"Tone": 1, "Nowaki": 2}, "Nowaki", id="a hull that it can pierce"),
        pytest.param("Hoel", {"Yahagi": 1, "Nowaki": 2}, "Yahagi", id="the easier shot"),
        pytest.param("Kongo", {"St. Lo": 5, "Dennis": 5}, "St. Lo", id="the more dice"),
        pytest.param("Hoel", {"Yahagi": 2, "Nowaki": 2}, "Nowaki", id="the weaker hull"),
        pytest.param("Hoel", {"Urakaze": 2, "Nowaki": -2}, "Urakaze", id="the first listed"),
    ],
)
def test_among_equals_a_battery_prefers(firer, enemies, chosen):
    assert Board({firer: 0, **enemies}).play().salvoes(firer)[0].target == chosen


@pytest.mark.rule("SA-B6")
@pytest.mark.parametrize(("also", "chosen"), [([], "Nowaki"), (["St. Lo"], "Yahagi")])
def test_guns_move_on_once_they_can_expect_two_hits_for_each_hull_box(also, chosen):
    # Eleven dice that hit on 5 or 6 come before Dennis's. A twelfth makes four hits likely.
    firers = ["Johnston", "Hoel", "Heermann", "Samuel B. Roberts", "Dennis", *also]
    board = Board({**dict.fromkeys(firers, 0), "Nowaki": 2, "Yahagi": 2}).play()
    assert board.salvoes("Samuel B. Roberts")[0].target == "Nowaki"
    assert board.salvoes("Dennis")[0].target == chosen


@pytest.mark.rule("SA-B6")
@pytest.mark.parametrize(("tubes", "chosen"), [(5, "Yahagi"), (4, "Nowaki")])
def test_torpedoes_move_on_once_they_can_expect_a_hit_for_each_hull_box(tubes, chosen):
    # Twelve dice that hit on 6 make two hits likely.
    firers = ["Johnston", "Hoel", "Samuel B. Roberts", "Dennis"]
    board = Board({**dict.fromkeys(firers, 0), "Nowaki": 2, "Yahagi": 2})
    board["Hoel"].boxes[Box.TORPEDO] = tubes
    launch = {"torpedoes": "within 2"}
    board.play(orders(Destroyers=launch, Escorts=launch))
    targets = [salvo.target for salvo in board.events(Salvo) if salvo.weapon is Box.TORPEDO]
    assert targets == ["Nowaki", "Nowaki", "Nowaki", chosen]


@pytest.mark.rule("SA-B8")
def test_torpedoes_go_at_any_one_of_the_targets_listed():
    board = Board({"Hoel": 0, "Nowaki": 1, "Tone": 2, "Kongo": 9})
    board.play(orders(Hoel={"torpedoes": "within 2", "targets": ["battleships", "cruisers"]}))
    assert [salvo.target for salvo in board.salvoes("Hoel", Box.TORPEDO)] == ["Tone"]


def test_a_ship_with_no_enemy_in_range_is_not_said_to_be_hindered():
    board = Board({"Hoel": 0, "Tone": 9})
    board["Hoel"].bridge_out = (1,)
    assert board.play().hindered("Hoel") == []


def test_fanshaw_bay_is_the_last_choice_among_carriers_that_are_otherwise_equal():
    board = Board({"Tone": 0, "Fanshaw Bay": 3, "St. Lo": 3}).play()
    assert board.salvoes("Tone")[0].target == "St. Lo"
