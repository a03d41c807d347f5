import pytest

from pbem.games.tarawa.rules.firing import DefensiveFire, offensive_fire
from pbem.games.tarawa.rules.movement import move
from tests.games.tarawa.board import Board, flat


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


def throw(board, target, **rolls):
    return board.order("Scout 1", throw=target).run(offensive_fire, **rolls)


def blasts(board):
    return [(e.target, e.against, e.firepower, e.roll.modifier) for e in board.shots("Scout 1")]


@pytest.mark.parametrize(("start", "held", "left"), [("C5", 2, 1), ("C3", 3, 1), ("C3", 1, 0)])
def test_a_wader_throws_two_charges_if_he_has_them_and_others_one(start, held, left):
    board = flat({"Scout 1": start}, wire="C4").set("Scout 1", charges=held)
    assert throw(board, "C4")["Scout 1"].charges == left


@pytest.mark.parametrize(
    ("units", "land", "state", "why"),
    [
        ({"Scout 1": "C5"}, "C6=o1", {}, ""),
        ({"Scout 1": "C5"}, "C5=o1 C6=o2", {}, ""),
        ({"Scout 1": "C5"}, "C6=o2", {}, "C6 is too high to throw a charge up to"),
        ({"Scout 1": "C5", "Baker 1": "C6"}, "", {}, "our own men were in C6"),
        ({"Scout 1": "C5"}, "", {"broken": True}, "Scout 1 was broken"),
        ({"Scout 1": "C5", "Rifle 3": "C5"}, "", {}, "Scout 1 was in melee"),
        ({"LVT 1": "C5", "Scout 1": "LVT 1"}, "", {}, "Scout 1 was aboard"),
    ],
)
def test_a_charge_that_cannot_be_thrown_is_kept(units, land, state, why):
    board = flat(units, land).set("Scout 1", **state).order("Scout 1", throw="C6")
    board.run(offensive_fire, "advancing fire")
    assert (board.excuses("Scout 1"), board["Scout 1"].charges) == (why, 2 if why else 1)


@pytest.mark.parametrize("state", ["broken", "pinned"])
def test_the_fittest_scout_in_a_stack_throws(state):
    board = flat({"Scout 1": "C5", "Scout 2": "Scout 1"}).set("Scout 1", **{state: True})
    assert throw(board.order("Scout 2", throw="C6"), "C6")["Scout 2"].charges == 1


def test_a_natural_12_is_a_dud():
    board = throw(flat({"Scout 1": "C5"}), "C6", charge=[12])
    assert (board.excuses("Scout 1"), blasts(board)) == ("the charge was a dud", [])


@pytest.mark.rule("TA-B9")
def test_a_charge_takes_cover_and_is_halved_against_the_concealed():
    board = flat({"Scout 1": "C5", "LVT 1": "C5", "Rifle 3": "C6"}, "C5=j0 C6=s0")
    throw(board.set("Rifle 3", concealed=True), "C6")
    assert blasts(board) == [
        ("C6", "unseen", 15, 2 + 3),
        ("C5", "riders", 30, 3 + 2),
        ("C5", "troops", 30, 3 + 1),
    ]
    assert [each.follows_on for each in board.shots("Scout 1")] == [False, True, True]


@pytest.mark.parametrize(("hidden", "targets"), [(2, ["C4", "C4"]), (1, ["C4", "C4", "C5"])])
def test_a_charge_thrown_at_wire_spares_the_thrower_only_if_it_looks_empty(hidden, targets):
    board = flat({"Scout 1": "C5", "Rifle 3": "C4", "Rifle 4": "C4"}, wire="C4")
    throw(board.hide(*["Rifle 3", "Rifle 4"][:hidden]), "C4", charge=[11])
    assert [target for target, *_ in blasts(board)] == targets


def test_clearing_wire_frees_only_those_who_were_caught_in_it():
    units = {"Scout 1": "C5", "Rifle 3": "C4", "Baker 1": "E4", "Baker 2": "G5"}
    board = flat(units, wire="C4 E4").set("Rifle 3", "Baker 1", caught=True)
    throw(board, "C4")
    assert board.state.works.wire == ("E4",)
    assert [board[name].caught for name in ("Rifle 3", "Baker 1", "Baker 2")] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("start", "way", "land", "why"),
    [
        ("C4", ("C6",), "C7=j0", ""),
        ("C6", (), "C7=o2", ""),
        ("C4", ("C6",), "C7=j1", "Scout 1 never reached C7"),
        ("C4", ("C5",), "", "Scout 1 never reached C7"),
    ],
)
def test_placing_a_charge_costs_the_mf_of_entering_its_hex(start, way, land, why):
    board = flat({"Scout 1": start}, land).order("Scout 1", move=way, place="C7")

    def move_and_set_off(battle):
        move(battle, DefensiveFire(battle))
        offensive_fire(battle)

    board.run(move_and_set_off, "advancing fire")
    assert (board.excuses("Scout 1"), board["Scout 1"].charges) == (why, 2 if why else 1)


def test_placing_a_charge_draws_first_fire_and_uncovers_the_scouts():
    board = flat({"Scout 1": "C5", "Rifle 3": "C9"}, alert=["Rifle 3"]).set(
        "Scout 1", concealed=True
    )
    board.play({"Scout 1": {"place": "C6"}})
    assert [e.against for e in board.shots("Rifle 3") if e.phase == "movement"] == ["troops"]


def test_scouts_with_no_order_keep_their_charges_and_make_no_excuse():
    board = flat({"Scout 1": "C5"}).play()
    assert (board["Scout 1"].charges, board.excuses("Scout 1")) == (2, "")
