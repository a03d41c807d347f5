import pytest

from pbem.engine.hexes import Hex
from pbem.games.samar.model.state import nearest, stacks
from pbem.games.samar.model.tables import Kind
from tests.games.samar.board import Board


@pytest.mark.rule("SA-21", "SA-26")
def test_which_kinds_are_small_and_which_make_smoke():
    assert {kind for kind in Kind if kind.is_small} == {"DD", "DE"}
    assert {kind for kind in Kind if kind.makes_smoke} == {"CL", "DD", "DE"}


def test_each_side_has_its_own_groups():
    groups = Board().rules.theatre.groups("allies")
    assert [group.name for group in groups] == ["Carriers", "Destroyers", "Escorts"]


@pytest.mark.parametrize(
    ("johnston", "hoel", "chosen"),
    [(3, 2, "Hoel"), (2, (1, 1), "Hoel"), ((4, 4), 7, "Hoel"), (2, -2, "Johnston")],
)
def test_nearness_is_by_hexes_then_by_straight_line_then_by_order_of_battle(johnston, hoel, chosen):
    ships = Board({"Johnston": johnston, "Hoel": hoel}).state.fleet("allies")
    assert nearest(ships, Hex(0, 0)).name == chosen


def test_a_stack_is_the_ships_of_one_group_in_one_hex():
    ships = Board({"Johnston": 0, "Hoel": 1, "Heermann": 0, "Dennis": 0}).state.fleet("allies")
    names = [[ship.name for ship in stack] for stack in stacks(ships)]
    assert names == [["Johnston", "Heermann"], ["Hoel"], ["Dennis"]]
