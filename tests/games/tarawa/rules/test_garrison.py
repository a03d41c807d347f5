"""The set-up that is drawn for Japan."""

from random import Random

import pytest

from pbem.games.tarawa.rules.garrison import Draw
from pbem.reading.document import from_data
from pbem.referee.judging import judge
from tests.games.tarawa.board import Board, rules_on, rules_with

OBJECTIVES = {"D4", "G4", "K4", "H7"}


def best(bound):
    return 0


def worst(bound):
    return bound - 1


def middling(bound):
    return bound // 2


def drawn(below):
    return Draw(rules_with().theatre, below).set_up()


DRAWS = pytest.mark.parametrize("below", [best, worst, middling])


@pytest.mark.parametrize(
    ("place", "reach", "company", "penalty"),
    [("C4", 1, 0, 1 - 5 / 3), ("H7", 2, 0, 0), ("H8", 2, 2, 11)],
)
def test_a_post_is_judged_by_its_company_its_nearest_objective_and_its_field_of_fire(
    place, reach, company, penalty
):
    draw = Draw(rules_on("").theatre, best)
    draw.placed = draw.units[:3]
    for unit in draw.placed[:company]:
        unit.at = place
    assert draw._penalty(place, reach) == pytest.approx(penalty)


def test_the_draw_chooses_among_short_lists():
    bounds = []
    drawn(lambda bound: bounds.append(bound) or 0)
    wire, trenches, first_gun = bounds[:6], bounds[6:8], bounds[28:30]
    assert (wire, trenches, first_gun) == ([7, 6, 5, 4, 3, 2], [7, 6], [4, 2])


@DRAWS
def test_the_open_objectives_are_entrenched_and_the_other_trenches_lie_close_by(below):
    ground, trenches = rules_with().theatre.ground, drawn(below).trenches
    first, second, *others = trenches.values()
    assert {first, second} == {"D4", "K4"}
    assert [ground.terrain[at] for at in others] == ["open", "open"]
    assert all(min(ground.range(at, each) for each in OBJECTIVES) <= 2 for at in others)


@DRAWS
def test_the_guns_stand_west_and_east_and_face_the_sea(below):
    orders = drawn(below)
    assert orders.set_up["West gun"] < "H" < orders.set_up["East gun"]
    assert sorted(orders.facing) == ["East gun", "West gun"]
    assert not {"south-west", "south-east"} & set(orders.facing.values())


@DRAWS
def test_every_objective_is_guarded_by_more_than_a_gun(below):
    posts = {
        at for name, at in drawn(below).set_up.items() if name.startswith(("Rifle", "HMG", "MMG"))
    }
    assert posts >= OBJECTIVES


@DRAWS
def test_the_leaders_stand_apart_and_each_with_a_machine_gun(below):
    posts = drawn(below).set_up
    led = {posts["Commander"], posts["Ensign"]}
    assert len(led & {posts[name] for name in ("HMG", "MMG", "Rifle 1", "Rifle 2")}) == 2


@DRAWS
def test_one_squad_is_hidden(below):
    [hidden] = drawn(below).hidden
    assert hidden.startswith("Rifle")


@pytest.mark.parametrize("seed", range(5))
def test_no_dummy_is_drawn_into_a_hex_that_has_another_question_mark(seed):
    set_up = drawn(Random(seed).randrange).set_up
    posts = list(set_up.values())
    assert {posts.count(at) for name, at in set_up.items() if name.startswith("Dummy")} == {1}


def test_the_forecast_says_when_a_dummy_shares_its_hex():
    board = Board()
    board_set_up = {"set up": {"Dummy 1": board["Rifle 1"].at}, "hidden": ["Rifle 8"]}
    said = judge(board.rules, board.view("japan"), from_data(board_set_up)).forecast
    assert [each.path for each in said if "adds nothing" in each.text] == [("set up", "Dummy 1")]
