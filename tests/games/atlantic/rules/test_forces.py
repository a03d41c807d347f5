"""Which force a unit belongs to."""

import pytest

from pbem.games.atlantic.model.events import Joined
from pbem.games.atlantic.model.state import Arrival, Stage
from pbem.games.atlantic.rules.forces import remove_from_map
from tests.games.atlantic.board import FAEROES, Board


def joined(board, navy, unit):
    """The force that a unit joins when it arrives at the end of the turn."""
    navy.yards.spiral.append(Arrival(2, Stage.UNIT, unit))
    (event,) = board.play().events(Joined, units=(unit,))
    return event.force


def members(navy):
    return {name: force.units for name, force in navy.orders.forces.items()}


@pytest.mark.rule("AT-80")
@pytest.mark.parametrize(
    ("small", "large", "joins"),
    [
        ({}, {}, "small"),
        ({}, {"patrol": FAEROES}, "large"),
        ({"patrol": FAEROES}, {"patrol": FAEROES}, "small"),
        ({"patrol": FAEROES, "reinforce": False}, {"patrol": FAEROES}, "large"),
    ],
)
def test_a_new_ship_joins_the_smallest_force_preferring_one_with_a_patrol(small, large, joins):
    board = Board()
    forces = {
        "large": board.place("Liverpool", "Hood", "Valiant", **large),
        "small": board.place("Liverpool", "Exeter", **small),
    }
    assert joined(board, board.cw, "Escort 1") == forces[joins]


@pytest.mark.rule("AT-80")
def test_a_unit_with_no_force_of_its_arm_starts_one_with_the_usual_orders():
    board = Board()
    assert joined(board, board.germany, "Graf Spee") == "German ships"
    orders = board.germany.orders.forces["German ships"]
    assert (orders.patrol, orders.hunt, orders.target) == (None, "convoys", "convoys")


def test_a_new_force_is_numbered_if_its_name_is_taken():
    board = Board()
    board.place("Kiel", "Deutschland", reinforce=False)
    assert joined(board, board.germany, "Graf Spee") == "German ships 2"


@pytest.mark.rule("AT-80")
def test_a_unit_that_is_listed_in_a_new_force_leaves_its_old_one():
    board = Board().play(axis={"forces": {"Scout": {"units": ["U-boat 2"]}}})
    assert members(board.germany) == {"Scout": ("U-boat 2",), "Wolf Pack": ("U-boat 1",)}
    assert list(members(board.italy)) == ["Betasom"]


@pytest.mark.rule("AT-80")
def test_a_force_that_gives_away_every_unit_is_disbanded():
    board = Board().play(axis={"forces": {"Scouts": {"units": ["U-boat 1", "U-boat 2"]}}})
    assert members(board.germany) == {"Scouts": ("U-boat 1", "U-boat 2")}


@pytest.mark.rule("AT-80")
def test_units_that_are_left_out_of_every_force_make_up_one_of_their_own():
    board = Board().play(axis={"forces": {"Wolf Pack": {"units": ["U-boat 2"]}}})
    assert members(board.germany) == {
        "Wolf Pack": ("U-boat 2",),
        "German submarines": ("U-boat 1",),
    }


@pytest.mark.rule("AT-74", "AT-80")
def test_a_force_that_has_lost_every_unit_keeps_its_orders_for_the_next():
    board = Board()
    for boat in list(board.germany.units):
        remove_from_map(board.germany, boat)
    board.play(axis={"forces": {"Wolf Pack": {"patrol": FAEROES}}})
    assert (members(board.germany), list(members(board.italy))) == ({"Wolf Pack": ()}, ["Betasom"])
    assert joined(board, board.germany, "U-boat 5") == "Wolf Pack"
    assert board.germany.orders.forces["Wolf Pack"].patrol == FAEROES


@pytest.mark.rule("AT-75")
def test_only_the_force_that_is_told_to_starts_elsewhere():
    board = Board().play(allies={"forces": {"Western Escorts": {"start at": "Halifax"}}})
    assert [board.unit(ship).place for ship in ("Fiji", "York")] == ["Halifax", "Plymouth"]
    assert board.cw.orders.forces["Western Escorts"].start_at is None
