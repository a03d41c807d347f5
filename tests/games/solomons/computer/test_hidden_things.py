"""What the computer does about boats that it has met, and with secrets that it is shown."""

from random import Random

import pytest

from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.state import Loss, Sighting
from tests.games.solomons.board import Board
from tests.games.solomons.computer.test_player import (
    HOME,
    allies_hold_the_south,
    doctrine,
    japan_holds_all_but_one,
    plans_of,
)


def meet_boats(board, *turns):
    place = board.theatre.places["Rennell"]
    board.allies.sightings = [Sighting(turn, place, "", (("", "Kaidai", 0),)) for turn in turns]


def unescorted_landings(board, orders):
    cards = board.theatre.catalogue["allies"]
    warships = [item for item in orders["buy"] if item["do"] in cards]
    escorted = {item.get("for") for item in warships if cards[item["do"]].kind is Kind.DESTROYER}
    landings = {name for name in orders["forces"] if name.startswith("Landing")}
    assert landings
    return landings - escorted


def unveiled_doctrine(board, side):
    view = board.rules.unveil(board.view(side), board.state)
    return next(iter(board.rules.plans(view, Random(1))))


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(
    ("met", "is_wary"), [("never", 0), ("long ago", 0), ("seen", 1), ("sunk", 1)]
)
def test_every_landing_has_a_destroyer_for_a_while_after_a_boat_is_met(level, met, is_wary):
    board = allies_hold_the_south(turn=81)
    meet_boats(board, *{"long ago": [10], "seen": [70]}.get(met, []))
    board.state.sunk += [Loss(70, "japan", "Kaidai", "")] * (met == "sunk")
    normal = board.rules.advise(board.view("allies"), Random(1))
    orders = normal if level == "normal" else doctrine(board, "allies")
    assert (not unescorted_landings(board, orders)) == is_wary


@pytest.mark.parametrize(
    ("boats", "foe", "goes_home"), [(2, "Tone", False), (3, "Tone", True), (3, "Kongo", False)]
)
def test_battleships_leave_thick_submarines_unless_they_have_a_rival(boats, foe, goes_home):
    board = Board(turn=81)
    board.put("allies", "Fleet 1", ["Washington"], "2413")
    board.put("japan", "Far", [foe], "1305")
    meet_boats(board, *range(70, 70 + boats))
    assert (plans_of(doctrine(board, "allies"), "Fleet 1") == [HOME]) is goes_home


def test_the_garrison_left_at_port_moresby_cannot_be_foreseen():
    board, loads = allies_hold_the_south(turn=41), set()
    for seed in range(8):
        orders = next(iter(board.rules.plans(board.view("allies"), Random(seed))))
        plans = plans_of(orders, "Landing")
        loads |= {plan[1]["with"] for plan in plans if plan[0].get("to") == "Port Moresby"}
    assert len(loads) > 3


@pytest.mark.parametrize(("garrison", "armies"), [(10, [16]), (45, [])])
def test_all_seeing_fits_its_assault_to_the_true_garrison(garrison, armies):
    board = japan_holds_all_but_one()
    board.hold("allies", "Port Moresby", troops=garrison)
    steps = [plan[-4:-2] for plan in plans_of(unveiled_doctrine(board, "japan"), "Landing")]
    assert [unload["with"] for sail, unload in steps if sail["to"] == "Port Moresby"] == armies


def test_all_seeing_escorts_against_a_boat_that_has_never_been_met():
    board = allies_hold_the_south(turn=81)
    assert unescorted_landings(board, unveiled_doctrine(board, "allies"))
    board.put("japan", "S", ["Kaidai"], "Rennell")
    assert not unescorted_landings(board, unveiled_doctrine(board, "allies"))
    assert board.allies.sightings == []
