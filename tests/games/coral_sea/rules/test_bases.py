"""Raids on bases, and repairs."""

import pytest
from msgspec.structs import replace

from pbem.engine.events import Journal
from pbem.games.coral_sea.model.events import (
    ActionBegan,
    BaseBombed,
    Harm,
    MissionGiven,
    OrderResult,
    Result,
    StrikeLaunched,
)
from pbem.games.coral_sea.model.orders import RETURN, Then
from pbem.games.coral_sea.rules.phase import Phase
from pbem.games.coral_sea.rules.ports import send_to_port
from tests.games.coral_sea.board import Board, air, force
from tests.scripted_dice import ScriptedDice

RABAUL_AIRFIELDS = ["Rabaul airfield 1", "Rabaul airfield 2"]


@pytest.mark.rule("CS-38")
@pytest.mark.parametrize(
    ("dice", "steps", "wrecked"),
    [(2, 1, ()), (3, 1, ()), (4, 2, ()), (8, 2, ()), (9, 2, ("Buna airfield 2",))],
)
def test_a_bomber_rolls_once_against_the_facility_that_it_named(dice, steps, wrecked):
    board = Board.quiet()
    after = board.play(
        allies=air("Moresby Bomber", strike=["Buna airfield 2"]), rolls={"base bombing": [dice]}
    )
    assert len(after.events(BaseBombed)) == 1
    assert (board.air("Moresby Bomber").steps, after.known().wrecked) == (steps, wrecked)


@pytest.mark.rule("CS-T7", "CS-49")
def test_the_allies_are_sent_against_buna_and_flak_turns_their_bomber_back():
    board = Board(scoring="strict")
    (given,) = board.play(rolls={"mission": [4, 4]}).events(MissionGiven)
    assert str(given.mission) == "airstrike Buna or Rabaul"
    carriers = {name: {"intercept": "never"} for name in ("Strike Force", "Covering Force")}
    after = board.play(
        allies=air("Moresby Bomber", strike=["Buna port"]),
        japan={"forces": carriers},
        rolls={"base bombing": [3]},
    )
    assert [each.flak for each in after.events(BaseBombed)] == [Harm.DAMAGED]
    assert (after.known().wrecked, after.score) == ((), {"allies": 0, "japan": 0})


@pytest.mark.rule("CS-38")
def test_carrier_aircraft_raid_a_base_on_their_area_taking_its_facilities_in_order():
    board = Board.quiet()
    board.put("Blue", ["Yorktown"], "Coral Sea")
    after = board.play(
        allies=force("Blue", attack=RABAUL_AIRFIELDS, fighters=0), rolls={"base bombing": [8, 9, 9]}
    )
    assert list(after.known().wrecked) == RABAUL_AIRFIELDS
    assert board.force("allies", "Blue").place == "Solomon Sea"


@pytest.mark.rule("CS-39", "CS-45")
def test_each_repair_costs_a_point_and_the_untouched_form_makes_them_all():
    board = Board.quiet()
    board.state.wrecked = list(RABAUL_AIRFIELDS)
    after = board.play()
    assert (after.known().wrecked, after.score) == ((), {"allies": 0, "japan": -2})


@pytest.mark.rule("CS-45")
def test_a_facility_left_unrepaired_gives_the_enemy_two_points_once():
    board = Board.quiet()
    board.state.wrecked = ["Buna port"]
    scores = [board.play(japan={"repair": []}).score for _ in range(2)]
    assert scores == [{"allies": 2, "japan": 0}] * 2


@pytest.mark.rule("CS-39", "CS-40")
@pytest.mark.parametrize(
    ("first", "repair", "attacks"),
    [("japan", [], 0), ("japan", RABAUL_AIRFIELDS[:1], 1), ("allies", RABAUL_AIRFIELDS, 0)],
)
def test_bombers_need_an_airfield_and_repairs_open_their_owners_turn(first, repair, attacks):
    board = Board.quiet(first=first)
    board.state.wrecked = list(RABAUL_AIRFIELDS)
    after = board.play(
        allies=force("Chicago", sail=["Coral Sea"]),
        japan=air("Rabaul Bomber 1", intercept="anything") | {"repair": repair},
    )
    assert len(after.events(ActionBegan)) == attacks


@pytest.mark.rule("CS-40")
def test_a_bomber_whose_airfield_is_wrecked_before_it_takes_off_does_not_strike():
    after = Board.quiet().play(
        allies=air("Cairns Bomber", strike=["Buna port"]),
        japan=air("Rabaul Bomber 1", strike=["Cairns airfield"]),
        rolls={"base bombing": [9]},
    )
    assert after.results("Cairns Bomber") == [Result.GROUNDED]


def test_a_wrecked_port_turns_returning_ships_away():
    board = Board.quiet()
    after = board.play(
        allies=force("Chicago", sail=["Brisbane"], then="return to Cairns"),
        japan=air("Rabaul Bomber 1", strike=["Cairns port"]),
        rolls={"base bombing": [9]},
    )
    assert Result.PORT_WRECKED in after.results("Chicago")
    assert board.force("allies", "Chicago").place == "Townsville"


@pytest.mark.rule("CS-45")
def test_the_two_points_are_paid_once_for_each_knock_out():
    board = Board.quiet()
    board.state.wrecked = ["Buna port", "Rabaul port"]
    assert board.play(japan={"repair": []}).score == {"allies": 4, "japan": 0}
    again = board.play(
        allies=air("Moresby Bomber", strike=["Buna port"]),
        japan={"repair": ["Buna port"]},
        rolls={"base bombing": [9]},
    )
    assert (again.known().overdue, again.score) == (("Rabaul port",), {"allies": 4, "japan": -1})
    assert board.play(japan={"repair": []}).score == {"allies": 6, "japan": -1}


@pytest.mark.rule("CS-40")
@pytest.mark.parametrize(
    ("wrecked", "port"),
    [
        ([], "Buna"),
        (["Buna"], "Kwajalein"),
        (["Buna", "Kwajalein"], "Rabaul"),
        (["Buna", "Kwajalein", "Rabaul"], "Buna"),
    ],
)
def test_ships_go_to_the_port_named_then_the_port_left_then_any_other(wrecked, port):
    board = Board.quiet()
    red = board.put("Red", ["Ushio"], "Guadalcanal", home="Kwajalein")
    red.orders = replace(red.orders, then=Then(RETURN, "Buna"))
    board.state.wrecked = [f"{name} port" for name in wrecked]
    journal = Journal()
    send_to_port(
        Phase(board.rules.theatre, board.state, ScriptedDice(), journal), red, Result.RETURNED
    )
    turned_away = [OrderResult("Red", Result.PORT_WRECKED, "Buna")] * (port != "Buna")
    assert journal.heard_by("japan") == (*turned_away, OrderResult("Red", Result.RETURNED, port))
    assert (red.place, red.home, red.contact, red.standby) == (port, port, "", False)


def test_against_a_carrier_raid_no_more_fighters_rise_than_it_has_air_units():
    board = Board.quiet()
    board.put("Blue", ["Yorktown", "Lexington"], "Cairns")
    board.put("Red", ["Zuikaku"], "Coral Sea")
    after = board.play(japan=force("Red", attack=["Cairns port"]))
    assert after.events(StrikeLaunched) == [StrikeLaunched("japan", 1, 2, 3)]


@pytest.mark.rule("CS-F2")
def test_a_carrier_raid_does_not_name_its_carrier_to_the_enemy():
    board = Board.quiet()
    board.put("Red", ["Zuikaku"], "Coral Sea")
    after = board.play(japan=force("Red", attack=["Cairns port"]))
    assert [each.bomber for each in after.events(BaseBombed)] == ["an enemy carrier unit"]
    assert [each.bomber for each in after.events(BaseBombed, "japan")] == ["Zuikaku Air 1"]
