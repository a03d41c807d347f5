"""Rally and repair."""

import pytest

from pbem.games.tarawa.model.events import Befell
from pbem.games.tarawa.rules.rally import rally, repair
from tests.games.tarawa.board import flat


def tried(board, *names):
    return [name for name in names if board.rolls(name, "rally")]


@pytest.mark.rule("TA-B6")
@pytest.mark.parametrize(("roll", "fates"), [(7, ["rallied"]), (8, []), (12, ["reduced"])])
def test_a_squad_alone_rallies_on_its_broken_morale_at_plus_1(roll, fates):
    board = flat({"Baker 1": "C5"}).set("Baker 1", broken=True).run(rally, rally=[roll])
    assert (board.fates("Baker 1"), board["Baker 1"].broken) == (fates, roll != 7)


@pytest.mark.rule("TA-B7")
@pytest.mark.parametrize(("leader", "modifier"), [({"Commander": "C5"}, -1), ({}, 1 + 4)])
def test_japanese_with_a_leader_ignore_desperation(leader, modifier):
    board = flat({"Rifle 3": "C5", **leader}).set("Rifle 3", broken=True, desperate=True).run(rally)
    assert board.rolls("Rifle 3", "rally")[0].modifier == modifier


def test_a_leader_aboard_does_not_rally_men_on_foot():
    board = flat({"LVT 1": "C5", "Major": "LVT 1", "Baker 1": "C5"}).set("Baker 1", broken=True)
    assert board.run(rally).rolls("Baker 1", "rally")[0].modifier == 1


def test_leaders_rally_first_and_then_help_their_men():
    board = flat({"Baker 1": "C5", "Major": "C5"}).set("Baker 1", "Major", broken=True)
    board.run(rally, rally=[2, 9])
    assert (board.fates("Major"), board.fates("Baker 1")) == (["rallied"], ["rallied"])


def test_the_one_try_without_a_leader_goes_to_a_squad_before_a_half_squad():
    names = ("Baker 1", "Baker 2", "Baker 3", "Captain")
    board = flat(dict(zip(names, ("C5", "C6", "C7", "C8"), strict=True))).set(*names, broken=True)
    board.set("Baker 1", type="Marine half-squad", kind=board["Scout 1"].kind)
    assert tried(board.run(rally), *names) == ["Baker 2", "Captain"]


def test_crews_and_men_with_a_leader_try_besides_the_one():
    units = {"Rifle 3": "C5", "Rifle 4": "C6", "Rifle 5": "C7", "HMG": "C8", "Rifle 6": "C9"}
    board = flat({**units, "Commander": "C7"}).set(*units, broken=True)
    assert tried(board.run(rally), *units) == ["Rifle 3", "Rifle 5", "HMG"]


def test_nobody_rallies_in_a_melee():
    board = flat({"Baker 1": "C5", "Rifle 3": "C5"}).set("Baker 1", broken=True)
    assert tried(board.run(rally), "Baker 1") == []


@pytest.mark.rule("TA-F2")
def test_the_enemy_sees_a_rally_but_not_its_dice():
    board = flat({"Baker 1": "C5"}).set("Baker 1", broken=True).run(rally, rally=[2])
    assert [(e.fate, e.roll) for e in board.events(Befell, "Ensign")] == [("rallied", None)]


@pytest.mark.rule("TA-B4")
@pytest.mark.parametrize(
    ("die", "fates", "jams"),
    [(1, ["mended"], [False]), (2, [], [True]), (5, [], [True]), (6, ["ruined"], [])],
)
def test_a_die_mends_a_jam_on_1_and_ruins_the_weapon_on_6(die, fates, jams):
    board = flat({"West gun": "C5"})
    board["West gun"].weapons[0].jammed = True
    gun = board.run(repair, repair=[die])["West gun"]
    assert (board.fates("West gun"), [weapon.jammed for weapon in gun.weapons]) == (fates, jams)
    assert bool(gun.facing) == bool(jams)


@pytest.mark.parametrize(("broken", "ordered"), [(True, True), (False, False)])
def test_only_fit_men_who_are_told_to_try_a_repair(broken, ordered):
    board = flat({"HMG": "C5"}).set("HMG", broken=broken).order("HMG", repair=ordered)
    board["HMG"].weapons[0].jammed = True
    assert board.run(repair).befell("HMG") == []
