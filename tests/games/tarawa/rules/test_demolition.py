import pytest

from tests.games.tarawa.board import Board


def thrown(charges, roll, start="C3"):
    board = Board({"Scout 1": start}, wire="C4")
    return board.play({"Scout 1": {"throw": "C4", "charges": charges}}, charge=[roll])


@pytest.mark.rule("TA-53", "TA-54", "TA-56", "TA-T15")
def test_one_charge_from_the_ocean_is_15_at_plus_2_and_clears_wire_on_4():
    board = thrown(1, 4)
    blast = board.shots("Scout 1")[0]
    assert (blast.firepower, blast.column) == (15, 12)
    assert dict(blast.modifiers) == {"ocean": 1, "CX": 1}
    assert (board.state.works.wire, board["Scout 1"].charges) == ((), 1)
    assert thrown(1, 5).state.works.wire == ("C4",)
    assert thrown(1, 5, start="C5").shots("Scout 1")[0].firepower == 30


@pytest.mark.rule("TA-55", "TA-T16")
def test_two_charges_make_one_attack_of_30_and_clear_wire_on_8():
    board = thrown(None, 8)
    blast = board.shots("Scout 1")[0]
    assert (blast.firepower, blast.column, blast.roll.modifier) == (30, 30, 2)
    assert (board.state.works.wire, board["Scout 1"].charges) == ((), 0)
    assert thrown(2, 9).state.works.wire == ("C4",)
    [odds] = Board({"Scout 1": "C3"}, wire="C4").forecast({"Scout 1": {"throw": "C4"}})
    assert odds.text.endswith("72% to clear the wire.")


def test_the_sherman_drives_through_a_gap_blown_in_the_same_turn():
    board = Board({"Scout 1": "C3", "Sherman": "C3"}, wire="C4")
    board.play({"Scout 1": {"throw": "C4"}, "Sherman": {"move": "C4", "wire": "wait"}}, charge=[7])
    assert board["Sherman"].at == "C4"


def test_a_charge_thrown_at_men_is_at_plus_2_and_attacks_the_thrower_too():
    board = Board({"Scout 1": "C5", "Rifle 3": "C6"}).play({"Scout 1": {"throw": "C6"}})
    assert [(each.target, each.roll.modifier) for each in board.shots("Scout 1")] == [
        ("C6", 2),
        ("C5", 3),
    ]


def test_a_placed_charge_goes_off_in_advancing_fire_unless_its_placer_is_stopped():
    units, orders = {"Scout 1": "C4", "Rifle 3": "C6"}, {"Scout 1": {"move": "C5", "place": "C6"}}
    [blast] = Board(units).play(orders).shots("Scout 1")
    assert (blast.phase, blast.firepower, blast.modifiers) == ("advancing fire", 30, ())
    board = Board(units, alert=["Rifle 3"]).play(orders, morale_check=[7])
    assert (board["Scout 1"].charges, "Scout 1 was pinned" in board.excuses("Scout 1")) == (2, True)


def test_a_charge_must_be_thrown_from_the_next_hex():
    assert "C5 is not next to C3" in Board({"Scout 1": "C3"}).problems({"Scout 1": {"throw": "C5"}})
