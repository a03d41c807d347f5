"""Passengers and bogs."""

import pytest

from pbem.games.tarawa.model.state import Going
from tests.games.tarawa.board import flat


@pytest.mark.rule("TA-B9")
@pytest.mark.parametrize(("roll", "going"), [(8, "free"), (9, "bogged")])
def test_a_vehicle_bogs_in_jungle_on_9(roll, going):
    board = flat({"Sherman": "C5"}, "C6=j0").play({"Sherman": {"move": "C6"}}, bog=[roll])
    assert board["Sherman"].going == going
    assert board.fates("Sherman") == ([] if going == "free" else ["bogged"])


@pytest.mark.rule("TA-B9")
@pytest.mark.parametrize(
    ("before", "die", "after"),
    [
        ("bogged", 4, "free"),
        ("bogged", 5, "mired"),
        ("bogged", 6, "immobilised"),
        ("mired", 3, "free"),
        ("mired", 4, "mired"),
        ("mired", 5, "immobilised"),
    ],
)
def test_a_bogged_vehicle_spends_its_turn_on_a_die(before, die, after):
    board = flat({"Sherman": "C5"}).set("Sherman", going=Going(before))
    board.play({"Sherman": {"move": "C6"}}, freeing=[die])
    assert (board["Sherman"].going, board["Sherman"].at) == (after, "C5")
    assert board.excuses("Sherman") == "it spent the turn trying to get free"
    assert board.rolls("Sherman", "freeing")[0].faces == (die,)


def test_a_bogged_vehicle_with_no_move_stays_bogged():
    assert flat({"LVT 1": "C5"}).set("LVT 1", going=Going.BOGGED).play().befell("LVT 1") == []


@pytest.mark.parametrize(("unload", "aboard"), [("at C8", None), ("never", "LVT 1")])
def test_passengers_leave_an_lvt_that_bogs_unless_told_never_to(unload, aboard):
    board = flat({"LVT 1": "C5", "Able 2": "LVT 1"}, trenches="C6")
    board.play({"LVT 1": {"move": "C6, C7, C8", "unload": unload}}, bog=[11])
    assert (board["Able 2"].at, board["Able 2"].aboard) == ("C6", aboard)


def test_passengers_stay_aboard_an_lvt_that_waits_in_the_water():
    board = flat({"LVT 1": "C3", "Able 2": "LVT 1"}).play({"Able 2": {"move": "C4"}})
    assert (board["Able 2"].aboard, board.excuses("Able 2")) == ("LVT 1", "Able 2 was aboard LVT 1")


def test_an_lvt_unloads_only_its_own_passengers():
    board = flat({"LVT 1": "C3", "Able 2": "LVT 1", "LVT 2": "C3", "Able 4": "LVT 2"})
    board.play({"LVT 1": {"unload": "now"}})
    assert (board["Able 2"].aboard, board["Able 4"].aboard) == (None, "LVT 2")
    assert board.fates("LVT 1") == ["unloaded"]


@pytest.mark.rule("TA-G24")
@pytest.mark.parametrize(("more", "why"), [({}, ""), ({"Scout 1": "C5"}, "C5 was full")])
def test_passengers_get_down_only_if_the_hex_has_room(more, why):
    board = flat(
        {"LVT 1": "C5", "Able 2": "LVT 1", "Baker 1": "C5", "Baker 2": "C5", **more}
    ).play()
    assert (board.excuses("LVT 1"), bool(board["Able 2"].aboard)) == (why, bool(why))
