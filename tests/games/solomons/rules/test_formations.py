"""Where ships start on the tactical board."""

import pytest

from pbem.engine.hexes import Hex
from pbem.games.solomons.rules.formation import deploy, offset
from tests.games.solomons.arena import Arena
from tests.games.solomons.board import Board


def laid_out(ships, *, turned=0, board=None, **orders):
    arena = Arena()
    force = arena.board.put("japan", "J", ships, **orders)
    pieces = deploy(arena.action, arena.board.japan, [force], turned=turned, board=board)
    return [piece.at for piece in pieces]


@pytest.mark.parametrize(
    ("cell", "sector"),
    [
        ((2, 2), (0, 0)),
        ((2, 0), (2, 0)),
        ((2, 4), (-2, 0)),
        ((4, 2), (-1, 2)),
        ((0, 2), (1, -2)),
        ((3, 2), (0, 1)),
        ((1, 2), (1, -1)),
    ],
)
def test_the_top_row_of_a_formation_leads_and_its_right_is_to_starboard(cell, sector):
    assert offset(*cell) == sector


@pytest.mark.rule("SO-B7")
@pytest.mark.parametrize(
    ("ships", "sectors"),
    [
        (["Kongo", "Aoba", "Fubuki"], [(0, 0), (0, 0), (1, 0)]),
        (["Kongo", "Aoba", "Kako", "Fubuki"], [(0, 0), (0, 0), (1, 0), (2, 0)]),
        (["Zuiho", "Kongo", "Transport"], [(0, 0), (1, 0), (0, 0)]),
        (["Transport"] * 6, [(0, 0), (0, 0), (1, 0), (1, 0), (1, -1), (1, -1)]),
        (["Fubuki"] * 7, [(1, 0), (1, -1), (0, 1), (0, -1), (-1, 1), (-1, 0), (1, 0)]),
    ],
)
def test_carriers_and_transports_steam_in_the_middle_and_destroyers_outside(ships, sectors):
    assert laid_out(ships) == sectors


@pytest.mark.rule("SO-B7")
@pytest.mark.parametrize(("heading", "turned", "sector"), [(1, 0, (1, -1)), (1, 2, (-1, 0))])
def test_a_formation_faces_its_course(heading, turned, sector):
    assert laid_out(["Fubuki"], heading=heading, turned=turned) == [sector]


@pytest.mark.rule("SO-B1")
def test_ships_with_a_place_in_the_formation_keep_it_and_a_third_is_moved_aside():
    cells = {"Aoba": [2, 2], "Kako": [2, 2]}
    kongo, aoba, kako = laid_out(["Kongo", "Aoba", "Kako"], formation=cells)
    assert (aoba, kako, kongo.distance(aoba)) == ((0, 0), (0, 0), 1)


@pytest.mark.parametrize(("edge", "sector"), [(2, (2, 0)), (12, (12, 0)), (13, (0, 0))])
def test_a_ship_off_the_board_takes_the_nearest_sector_within_twelve(edge, sector):
    assert laid_out(["Aoba"], board={Hex(edge, 0), Hex(edge + 1, 0)}) == [sector]


@pytest.mark.parametrize(("size", "fits"), [(5, True), (6, False)])
def test_a_formation_has_no_place_beyond_five_rows_of_five(size, fits):
    board = Board()
    board.put("japan", "J", ["Aoba"])
    rows = [["."] * size] * (size - 1) + [["."] * (size - 1) + ["Aoba"]]
    assert (board.problems("japan", {"forces": {"J": {"formation": rows}}}) == []) is fits
