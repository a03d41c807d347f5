"""Positions that differ in a secret, and must read alike."""

import pytest

from pbem import conformance
from pbem.engine.canonical import canonical
from pbem.games.tarawa.model.events import Fired
from pbem.games.tarawa.model.state import by_hex
from pbem.games.tarawa.rules.battle import Battle
from tests.games.tarawa.board import Board, rules_with


def seen(board, side="us"):
    return canonical(board.views[side])


def masked(name, place="E6"):
    return Board({"Baker 1": "E4", "Sherman": "E4", name: place}).set(name, concealed=True)


@pytest.mark.rule("TA-F1")
def test_works_wrecks_and_objectives_are_public_even_out_of_sight():
    board = Board({"Ensign": "B6", "Baker 1": "H7", "LVT 1": "N8"}, wire="M4", trenches="N6")
    known = board.set("LVT 1", lost=True).play().views["japan"].known
    assert (known.works.wire, known.works.trenches) == (("M4",), ("N6",))
    assert ("N8" in [wreck.at for wreck in known.wrecks], known.holders["H7"]) == (True, "us")
    assert "H7" not in known.enemy


@pytest.mark.rule("TA-F2")
def test_a_stack_that_passes_out_of_sight_leaves_a_sighting_that_ages():
    board = Board({"Gunny": "F3", "Rifle 3": "F4"})
    assert [unit.type for unit in board.view("us").known.enemy["F4"]] == ["Japanese squad"]
    board.play({"Rifle 3": {"move": "G5"}}).play()
    known = board.views["us"].known
    assert [(old.at, old.turn) for old in known.old_sightings] == [("G5", 2)]
    assert (known.turn, known.contacts) == (3, ())
    assert b"Rifle" not in seen(board)


@pytest.mark.rule("TA-F2")
def test_what_happens_out_of_sight_is_not_told():
    quiet, busy = (Board({"Gunny": "G3", "Rifle 3": "G8"}) for _ in range(2))
    busy.play({"Rifle 3": {"move": "G9"}})
    assert seen(quiet.play()) == seen(busy)


@pytest.mark.rule("TA-F3")
@pytest.mark.parametrize("real", ["Rifle 3", "HMG", "West gun", "Commander"])
def test_harmless_fire_at_a_dummy_reads_like_fire_at_anything_concealed(real):
    orders = {"Baker 1": {"fire": "E6"}, "Sherman": {"fire": "E6"}}
    dummy, other = masked("Dummy 1"), masked(real)
    assert dummy.forecast(orders) == other.forecast(orders)
    assert seen(dummy.play(orders)) == seen(other.play(orders))
    assert dummy.shots("Baker 1")[0].firepower == 3


@pytest.mark.rule("TA-F3")
def test_a_dummy_creeps_like_a_real_stack_and_vanishes_when_it_would_be_seen():
    boards = {name: masked(name) for name in ("Dummy 1", "Commander")}
    for name, board in boards.items():
        board.play({name: {"move": "F6", "pace": "assault"}, "Baker 1": {"move": "F4, F5"}})
    assert len({seen(board) for board in boards.values()}) == 1
    for name, board in boards.items():
        board.play({name: {"move": "G6", "pace": "assault"}})
    assert [board.fates(name) for name, board in boards.items()] == [["dummy"], ["revealed"]]


def test_a_concealed_squad_keeps_its_cover_rather_than_fire_at_long_range():
    board = Board({"Rifle 3": "C6", "Baker 1": "C1"}, alert=["Rifle 3"])
    assert board.set("Rifle 3", concealed=True).play().shots("Rifle 3") == []
    assert board.set("Rifle 3", concealed=False).play().shots("Rifle 3")[0].firepower == 2


def test_a_pin_check_or_a_bump_finds_a_dummy_out():
    shot = Board({"Baker 1": "E5", "Dummy 1": "E6"}).play(
        {"Baker 1": {"fire": "E6"}}, fire=[(3, 1)]
    )
    assert shot["Dummy 1"].lost
    assert masked("Dummy 1").play({"Baker 1": {"move": "E6"}})["Baker 1"].at == "E6"
    real = masked("Rifle 3").play({"Baker 1": {"move": "E6"}})
    assert (real["Baker 1"].at, real["Rifle 3"].concealed) == ("E5", False)


@pytest.mark.rule("TA-F4")
@pytest.mark.parametrize("company", [{}, {"Rifle 4": "E6"}])
def test_fire_that_misses_a_hidden_gun_reads_like_fire_at_none(company):
    orders, units = {"Baker 1": {"fire": "E6"}}, {"Baker 1": "E4", "Major": "Baker 1", **company}
    empty, manned = Board(units), Board({**units, "West gun": "E6"}).hide("West gun")
    assert seen(empty.play(orders, fire=[(4, 2)])) == seen(manned.play(orders, fire=[(4, 2)]))
    assert manned.play(orders, fire=[(3, 1)]).fates("West gun") == ["revealed"]


@pytest.mark.rule("TA-F4")
def test_a_hidden_squad_waits_for_range_1_and_a_hidden_gun_for_its_first_shot():
    board = Board(
        {"Baker 1": "E3", "Rifle 3": "E6", "West gun": "I6"}, alert=["Rifle 3", "West gun"]
    )
    board.hide("Rifle 3", "West gun").play({"Baker 1": {"move": "E4"}})
    assert (board["Rifle 3"].hidden, board["West gun"].hidden) == (True, False)
    assert not board.play({"Baker 1": {"move": "E5"}})["Rifle 3"].concealed


@pytest.mark.rule("TA-F5")
def test_paths_checks_targets_and_routs_take_no_notice_of_the_hidden():
    units = {"Baker 1": "E3", "Baker 2": "F4", "Baker 3": "H5"}
    orders = {"Baker 1": {"move": "E7"}}
    boards = [
        Board(units, alert=["Baker 2"]),
        Board({**units, "Rifle 3": "E6", "Rifle 4": "H6"}, alert=["Baker 2"]),
    ]
    boards[1].hide("Rifle 3", "Rifle 4")
    assert "E6" in boards[0].forecast({"Baker 1": {"move": "E6"}})[0].way
    assert boards[0].forecast(orders) == boards[1].forecast(orders)
    assert len({seen(board.set("Baker 3", broken=True).play(orders)) for board in boards}) == 1
    assert (boards[1].shots("Baker 2"), boards[1].track("Baker 3")) == ([], [])


@pytest.mark.rule("TA-F5")
def test_regaining_concealment_does_not_tell_of_a_hidden_watcher():
    boards = [Board({"Baker 1": "K7"}), Board({"Baker 1": "K7", "Rifle 3": "K8"}).hide("Rifle 3")]
    assert len({seen(board.play()) for board in boards}) == 1
    assert boards[1]["Baker 1"].concealed


def test_the_twin_test_catches_a_pathfinder_that_knows_of_hidden_units(monkeypatch):
    def everything(battle, side):
        return by_hex(unit for unit in battle.state.units if unit.side != side and not unit.lost)

    monkeypatch.setattr(Battle, "picture", everything)
    with pytest.raises(AssertionError, match="shows in the next view"):
        conformance.check_twins(rules_with(**{"turn limit": 3}), range(4))


@pytest.mark.rule("TA-F2")
def test_fire_at_an_empty_hex_does_not_tell_of_firers_who_are_out_of_sight():
    boards = [Board({"Gunny": "G3", "Rifle 3": "E5", **more}) for more in ({}, {"Rifle 4": "F5"})]
    orders = {"fire": "E6", "fire group": 1}
    boards[0].play({"Rifle 3": orders})
    boards[1].play({"Rifle 3": orders, "Rifle 4": orders})
    assert [len(board.shots("Rifle 3")[0].firers) for board in boards] == [1, 2]
    us = [board.views["us"] for board in boards]
    assert [set(view.known.enemy) for view in us] == [{"E5"}, {"E5"}]
    assert [[e.firepower for e in view.happened(Fired)] for view in us] == [[4], []]
