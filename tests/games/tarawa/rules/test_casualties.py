"""What each result of the fire table does to those whom it strikes."""

import pytest

from pbem.games.tarawa.model.tables import Result
from pbem.games.tarawa.rules import morale
from tests.games.tarawa.board import flat, rules_with

PIN_CHECK, CHECK, CASUALTY, KILL = 0, 1, 7, 8


def suffer(board, names, margin, *, blast=False, **rolls):
    units = [board[name] for name in names]
    return board.run(lambda battle: morale.suffer(battle, units, margin, blast=blast), **rolls)


@pytest.mark.rule("TA-B4")
@pytest.mark.parametrize(
    ("firepower", "column"), [(0.5, None), (1, (1, 5)), (3.5, (2, 6)), (4, (4, 7)), (99, (36, 15))]
)
def test_firepower_takes_the_highest_column_that_it_reaches(firepower, column):
    assert rules_with().scenario.fire.column(firepower) == column


def test_the_least_margin_for_a_result_is_the_first_that_gives_it():
    wanted = (Result.PIN_CHECK, Result.CHECK_2, Result.KILL)
    assert [rules_with().scenario.fire.margin_for(each) for each in wanted] == [0, 4, 8]


@pytest.mark.rule("TA-B4")
@pytest.mark.parametrize(
    ("margin", "checks"),
    [
        (-1, []),
        (0, [("pin check", 0)]),
        (1, [("morale check", 0)]),
        (2, [("morale check", 1)]),
        (3, [("morale check", 1)]),
        (4, [("morale check", 2)]),
        (5, [("morale check", 2)]),
        (6, [("morale check", 3)]),
        (7, [("morale check", 3)]),
    ],
)
def test_the_margin_sets_the_check(margin, checks):
    board = suffer(flat({"Baker 1": "C5"}), ["Baker 1"], margin)
    assert [(e.trial, e.roll.modifier) for e in board.befell("Baker 1") if e.roll] == checks
    assert board.fates("Baker 1") == (["reduced"] if margin == 7 else [])


@pytest.mark.rule("TA-B4")
@pytest.mark.parametrize(
    ("margin", "picks", "fates"),
    [
        (8, [2], ["broken", "killed", "broken"]),
        (9, [3, 1], ["killed", "broken", "killed"]),
        (12, [1, 2], ["killed", "killed", "killed"]),
    ],
)
def test_each_point_of_margin_over_7_kills_one_and_the_rest_fail(margin, picks, fates):
    names = ["Baker 1", "Baker 2", "Baker 3"]
    board = suffer(flat(dict.fromkeys(names, "C5")), names, margin, selection=picks)
    assert [fate for name in names for fate in board.fates(name)] == fates


@pytest.mark.parametrize("margin", [CASUALTY, KILL])
def test_a_heavy_result_against_a_dummy_only_finds_it_out(margin):
    assert suffer(flat({"Dummy 1": "C5"}), ["Dummy 1"], margin).fates("Dummy 1") == ["dummy"]


@pytest.mark.rule("TA-B6", "TA-B7")
@pytest.mark.parametrize(
    ("name", "state", "roll", "fates"),
    [
        ("Baker 1", {}, 6, []),
        ("Baker 1", {}, 7, ["pinned"]),
        ("Baker 1", {}, 8, ["broken"]),
        ("Baker 1", {}, 12, ["broken", "reduced"]),
        ("Baker 1", {"broken": True}, 8, []),
        ("Baker 1", {"broken": True}, 9, ["reduced"]),
        ("Scout 1", {"broken": True}, 8, ["killed"]),
        ("Captain", {}, 9, ["pinned"]),
        ("Captain", {}, 10, ["broken"]),
        ("Captain", {"wounded": True}, 9, ["broken"]),
        ("Rifle 3", {}, 11, ["stepped down"]),
        ("Rifle 3", {}, 12, ["stepped down", "reduced"]),
        ("Commander", {}, 10, []),
        ("Commander", {}, 11, ["wounded"]),
        ("Commander", {}, 12, ["killed"]),
        ("LVT 1", {}, 9, ["stunned"]),
    ],
)
def test_a_morale_check_is_passed_on_morale_or_less(name, state, roll, fates):
    board = suffer(flat({name: "C5"}).set(name, **state), [name], CHECK, morale_check=[roll])
    assert (board.fates(name), board[name].pinned) == (fates, fates == ["pinned"])


def test_a_natural_12_fails_whatever_the_modifier():
    board = flat({"Rifle 3": "C5"})
    board.run(lambda battle: morale.morale_check(battle, board["Rifle 3"], -5), morale_check=[12])
    assert board.fates("Rifle 3") == ["stepped down", "reduced"]


@pytest.mark.parametrize(("roll", "after"), [(2, (False, False, True)), (8, (True, True, False))])
def test_the_pinned_stay_so_unless_they_break_and_grow_desperate(roll, after):
    board = flat({"Baker 1": "C5"}).set("Baker 1", pinned=True)
    unit = suffer(board, ["Baker 1"], CHECK, morale_check=[roll])["Baker 1"]
    assert (unit.broken, unit.desperate, unit.pinned) == after


@pytest.mark.parametrize(("roll", "fates"), [(7, []), (8, ["pinned"])])
def test_a_pin_check_pins_on_more_than_morale(roll, fates):
    board = suffer(flat({"Baker 1": "C5"}), ["Baker 1"], PIN_CHECK, pin_check=[roll])
    assert (board.fates("Baker 1"), board["Baker 1"].pinned) == (fates, bool(fates))


@pytest.mark.parametrize(
    ("name", "state"),
    [("Baker 1", {"pinned": True}), ("Baker 1", {"broken": True}), ("Commander", {})],
)
def test_the_pinned_the_broken_and_japanese_leaders_take_no_pin_check(name, state):
    assert suffer(flat({name: "C5"}).set(name, **state), [name], PIN_CHECK).befell(name) == []


@pytest.mark.parametrize(
    ("leader", "name", "state", "modifier", "needs"),
    [
        ("Major", "Baker 1", {}, -2, 7),
        ("Major", "Baker 1", {"wounded": True}, -1, 7),
        ("Major", "Baker 1", {"concealed": True}, 0, 7),
        ("Major", "Baker 1", {"pinned": True}, 0, 7),
        ("Major", "Baker 1", {"broken": True}, 0, 7),
        ("Major", "Baker 1", {"aboard": "LVT 1"}, 0, 7),
        ("Major", "Captain", {}, 0, 9),
        ("Major", "LVT 1", {}, 0, 8),
        ("Commander", "Rifle 3", {}, -1, 9),
        ("Commander", "Rifle 3", {"concealed": True}, 0, 8),
    ],
)
def test_a_fit_leader_in_plain_view_helps_the_men_with_him(leader, name, state, modifier, needs):
    board = suffer(flat({leader: "C5", name: "C5"}).set(leader, **state), [name], CHECK)
    [roll] = board.rolls(name, "morale check")
    assert (roll.modifier, roll.at_most) == (modifier, needs)


def test_the_best_of_two_leaders_helps():
    board = suffer(flat({"Captain": "C5", "Major": "C5", "Baker 1": "C5"}), ["Baker 1"], CHECK)
    assert board.rolls("Baker 1", "morale check")[0].modifier == -2


@pytest.mark.parametrize(
    ("wounded", "die", "lost"),
    [(False, 4, False), (False, 5, True), (True, 3, False), (True, 4, True)],
)
def test_a_wound_kills_on_5_or_on_4_if_it_is_the_second(wounded, die, lost):
    board = flat({"Captain": "C5"}).set("Captain", wounded=wounded)
    suffer(board, ["Captain"], CASUALTY, wound=[die])
    assert (board["Captain"].lost, board["Captain"].wounded) == (lost, True)
    assert board.rolls("Captain", "wound")[0].faces == (die,)
    assert board.fates("Captain") == ["wounded", *["killed"] * lost]


def test_casualties_silence_a_vehicles_machine_guns_and_spare_its_gun():
    board = suffer(flat({"Sherman": "C5"}), ["Sherman"], KILL)
    assert [weapon.type for weapon in board["Sherman"].weapons] == ["75mm tank gun"]
    assert (board.fates("Sherman"), board["Sherman"].lost) == (["silenced"], False)


@pytest.mark.parametrize(
    ("name", "fates"), [("West gun", ["ruined", "killed"]), ("HMG", ["killed"])]
)
def test_a_blast_that_kills_wrecks_an_emplaced_gun(name, fates):
    assert suffer(flat({name: "C5"}), [name], KILL, blast=True).fates(name) == fates


@pytest.mark.rule("TA-B6", "TA-B7")
@pytest.mark.parametrize(
    ("leader", "other", "state", "margin", "roll", "checks"),
    [
        ("Major", "Baker 1", {}, KILL, None, [("morale check", 2)]),
        ("Major", "Baker 1", {}, CHECK, 10, [("pin check", 0)]),
        ("Major", "Baker 1", {}, CHECK, 8, []),
        ("Major", "Baker 1", {"concealed": True}, KILL, None, []),
        ("Major", "Baker 1", {"aboard": "LVT 1"}, KILL, None, []),
        ("Major", "Captain", {}, KILL, None, []),
        ("Major", "LVT 1", {}, KILL, None, []),
        ("Commander", "Rifle 3", {}, KILL, None, [("pin check", 0)]),
    ],
)
def test_those_of_lower_morale_are_shaken_when_their_leader_falls(
    leader, other, state, margin, roll, checks
):
    board = flat({leader: "C5", other: "C5"}).set(other, **state)
    suffer(board, [leader], margin, morale_check=[roll] if roll else [])
    assert [(each.trial, each.roll.modifier) for each in board.befell(other)] == checks


def test_a_leader_who_was_broken_already_is_not_missed():
    board = flat({"Major": "C5", "Baker 1": "C5"}).set("Major", broken=True)
    assert suffer(board, ["Major"], KILL).befell("Baker 1") == []
