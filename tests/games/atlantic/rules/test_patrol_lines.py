"""Patrol lines, direction finding and the escort's screen, and the game without them."""

import pytest

from pbem.engine.canonical import canonical
from pbem.games.atlantic.model.events import Combat, Held, LineLocated, Sailed
from pbem.games.atlantic.model.orders import STAY, Then
from tests.games.atlantic.board import (
    BISCAY,
    FAEROES,
    Board,
    first_scenario,
    patrol,
)

BOATS = ("U-boat 1", "U-boat 2", "U-boat 5", "U-boat 6")
FOUND = {"axis search": 1}


def lay(board, boats, die=10):
    board.place("Kiel", *BOATS[:boats], patrol=FAEROES, then=Then(STAY))
    return board.play(usual={"direction finding": die, "allies search": 1} | FOUND)


@pytest.mark.rule("AT-108")
@pytest.mark.parametrize(("rules", "box"), [(None, 1), (first_scenario(2), 3)])
def test_a_boat_that_sails_arrives_in_a_low_box(rules, box):
    board = Board(rules=rules).play(axis=patrol("Wolf Pack", FAEROES))
    assert [each.box for each in board.events(Sailed)] == [box]


@pytest.mark.rule("AT-108")
@pytest.mark.parametrize("second", [FAEROES, BISCAY])
def test_a_boat_goes_home_after_its_second_turn_and_then_sets_out_again(second):
    board = Board().play(axis=patrol("Wolf Pack", FAEROES, then=STAY))
    assert board.unit("U-boat 1").place == FAEROES
    assert board.play(axis=patrol("Wolf Pack", second)).unit("U-boat 1").place == "Kiel"
    assert board.play().unit("U-boat 1").place == second


@pytest.mark.rule("AT-109")
@pytest.mark.parametrize(("boats", "box"), [(1, 2), (2, 3), (3, 4), (4, 4)])
def test_boats_that_stay_hide_from_hunters_and_form_a_line(boats, box):
    board = Board()
    board.place(FAEROES, "York", box=4)
    lay(board, boats)
    assert board.events(Combat) == []
    assert {board.unit(boat).box for boat in BOATS[:boats]} == {box}


@pytest.mark.rule("AT-109")
def test_both_powers_boats_make_one_line_and_a_raider_is_no_part_of_it():
    board = Board().at_war("italy")
    board.place("Kiel", "Marconi 1", patrol=FAEROES, then=Then(STAY))
    board.place("Kiel", "U-boat 6", patrol=FAEROES)
    lay(board, 1)
    assert [board.unit(boat).box for boat in ("U-boat 1", "Marconi 1", "U-boat 6")] == [3, 3, None]
    assert [unit.name for unit in board.share("axis").units] == ["U-boat 6"]


@pytest.mark.rule("AT-110")
@pytest.mark.parametrize(
    ("boats", "area", "up"), [(1, FAEROES, 0), (3, FAEROES, 4), (3, BISCAY, 0)]
)
def test_a_line_attacks_as_a_pack_unless_it_moves(boats, area, up):
    board = lay(Board(), boats)
    name = board.germany.orders.force_of("U-boat 1")
    board.play({"axis search": [1]}, axis=patrol(name, area, surprise=["defence"]))
    share = board.share("axis")
    assert (share.pack or 0, share.column) == (up, {1: 3, 3: 5}[boats] + up)
    assert ("attacked as a pack: 4 columns up" in board.report("allies")) == bool(up)


@pytest.mark.rule("AT-111")
@pytest.mark.parametrize(
    ("turn", "die", "is_located"),
    [(20, 3, True), (20, 4, False), (21, 6, True), (21, 7, False)],
)
def test_a_line_is_located_on_a_die_up_to_its_boats_or_twice_that(turn, die, is_located):
    board = lay(Board(turn), 3, die)
    assert (board.view("allies").known.fixes or None) == ({FAEROES: 3} if is_located else None)
    assert len(board.events(LineLocated, "allies")) == is_located
    assert not board.play().view("allies").known.fixes


@pytest.mark.rule("AT-111", "AT-F2")
def test_the_axis_never_knows_of_a_fix_nor_the_allies_of_a_miss():
    def seen(board, side):
        view = board.position.views[side]
        return canonical([view.known, view.events])

    assert seen(lay(Board(), 2, die=1), "axis") == seen(lay(Board(), 2, die=10), "axis")
    assert seen(lay(Board(), 2, die=10), "allies") == seen(Board().play(), "allies")


@pytest.mark.rule("AT-112")
@pytest.mark.parametrize(
    ("rules", "box", "column"), [(None, 0, 2), (None, 1, 4), (first_scenario(2), 0, 4)]
)
@pytest.mark.parametrize("combat", ["submarine", "surface"])
def test_a_close_escort_shifts_the_attack_down(rules, box, column, combat):
    board = Board(rules=rules).convoys({FAEROES: 6})
    board.place(FAEROES, "Escort 1", "Escort 2", "York", box=box)
    board.place(FAEROES, *BOATS[:2], box=1)
    assert board.fight(combat, area=FAEROES).share("axis").column == column


@pytest.mark.rule("AT-112")
@pytest.mark.parametrize(("combat", "column"), [("surface", 1), ("air", 3)])
def test_an_escort_holds_off_a_raider_but_not_a_bomber(combat, column):
    board = Board().convoys({FAEROES: 6})
    board.place(FAEROES, "Escort 1", "Escort 2", box=0)
    board.place(FAEROES, "Graf Spee", box=1)
    board.place(FAEROES, "Condor 1939", box=1)
    assert board.fight(combat, area=FAEROES).share("axis").column == column


def test_with_no_patrol_lines_a_boat_fights_at_once_stays_out_and_is_never_located():
    board = lay(Board(rules=first_scenario(2)), 2, die=1)
    assert board.share("axis").blows[0].sunk == 2
    assert board.events(LineLocated) == []
    name = board.germany.orders.force_of("U-boat 1")
    assert board.play(axis=patrol(name, BISCAY)).unit("U-boat 1").box == 3


@pytest.mark.parametrize(("edition", "cause"), [(1, "short turn"), (2, "spent")])
def test_a_boat_that_fought_before_its_round_came_was_not_held_by_a_short_turn(edition, cause):
    board = Board(rules=first_scenario(edition))
    board.place(FAEROES, "U-boat 1", box=4, patrol=BISCAY, from_round=3)
    assert [each.cause for each in board.play().events(Held)] == [cause]


@pytest.mark.rule("AT-81")
@pytest.mark.parametrize(("edition", "cause"), [(1, "no move"), (2, "short turn")])
def test_a_move_that_was_kept_for_a_lost_round_is_held_by_the_short_turn(edition, cause):
    orders = patrol("Wolf Pack", FAEROES) | {"germany": {"actions": ["idle", "idle", "combined"]}}
    board = Board(rules=first_scenario(edition))
    board.play(usual={"weather": 10, "short turn": 1}, axis=orders)
    assert [each.cause for each in board.events(Held)] == [cause]
