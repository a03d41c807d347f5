"""Rolling for missions, and carrying them out."""

import pytest

from pbem.games.coral_sea.model.events import (
    ActionBegan,
    BaseBombed,
    MissionEnded,
    MissionGiven,
    Result,
)
from tests.games.coral_sea.board import OPEN_SEA, Board, air, force

CLAIM = "claim a sea area that nobody holds"
TABLE = {
    1: ("airstrike Guadalcanal", CLAIM),
    2: ("defend Townsville", "airstrike Port Moresby"),
    3: (CLAIM, "airstrike Cairns"),
    4: ("airstrike Buna or Rabaul", "defend Guadalcanal"),
    5: ("defend Port Moresby", "airstrike Townsville"),
    6: (CLAIM, CLAIM),
}


def mission(board, side, die):
    return board.rules.scenario.missions[side][die - 1]


def on_mission(side, die):
    board = Board.quiet()
    board.state.commands[side].mission = mission(board, side, die)
    return board


@pytest.mark.rule("CS-49", "CS-T5")
@pytest.mark.parametrize("die", TABLE)
def test_from_phase_2_a_die_gives_each_side_its_mission(die):
    board = Board()
    assert board.view("japan").known.mission is None
    after = board.play(rolls={"mission": [die, die]})
    assert (str(after.known("allies").mission), str(after.known("japan").mission)) == TABLE[die]


@pytest.mark.rule("CS-50")
def test_a_used_mission_is_rolled_again_but_a_claim_repeats():
    board = Board()
    board.play(rolls={"mission": [6, 3]})
    after = board.play(rolls={"mission": [6, 3, 2]})
    assert str(after.known("allies").mission) == CLAIM
    assert str(after.known("japan").mission) == "airstrike Port Moresby"


@pytest.mark.rule("CS-50")
def test_when_only_claims_remain_there_is_no_roll():
    board = Board.quiet()
    board.state.commands["japan"].missions_used = [mission(board, "japan", d) for d in (2, 3, 4, 5)]
    (given,) = board.play().events(MissionGiven, "japan")
    assert (str(given.mission), given.rolls) == (CLAIM, ())


def test_a_mission_that_nothing_could_carry_out_is_rolled_again():
    after = Board().play(
        allies={"forces": {name: {"sail": []} for name in ("TF 17", "TF 11")}},
        rolls={"mission": [3, 2, 1]},
    )
    assert str(after.known().mission) == "defend Townsville"


@pytest.mark.rule("CS-49")
def test_the_staff_flies_an_airstrike_that_no_order_does():
    after = on_mission("japan", 3).play()
    assert [each.facility for each in after.events(BaseBombed)] == ["Cairns port"]
    assert [each.flown for each in after.events(MissionEnded, "japan")] == [True]


@pytest.mark.rule("CS-49")
def test_the_staff_sends_a_carrier_to_claim_an_area():
    assert list(on_mission("allies", 3).play().control.values()) == ["allies"]


def test_the_staff_leaves_alone_a_plan_that_carries_out_the_mission():
    after = on_mission("japan", 3).play(japan=air("Rabaul Bomber 2", strike=["Cairns airfield"]))
    assert after.results("Rabaul Bomber 1", "japan") == [Result.STOOD_DOWN]


@pytest.mark.rule("CS-51")
def test_a_submarine_neither_carries_out_a_mission_nor_is_held_to_one():
    board = on_mission("allies", 2)
    after = board.play(allies=force("S-42", sail=["Brisbane"]))
    at_sea = {each.name for each in board.state.at_sea("allies")}
    assert after.results("S-42") == [Result.ON_STANDBY, Result.ON_STATION]
    assert len(at_sea - {"S-42"}) == 1


@pytest.mark.rule("CS-52")
def test_a_defender_keeps_its_station_for_the_phase_and_is_free_in_the_next():
    board = on_mission("allies", 2)
    board.put("Red", ["Ushio"], OPEN_SEA)
    after = board.play(allies=force("Chicago", sail=["Brisbane"], attack=[OPEN_SEA]))
    assert after.results("Chicago") == [Result.ON_STANDBY, Result.DEFENDED, Result.ON_STATION]
    assert board.play(allies=force("Chicago", attack=[OPEN_SEA])).events(ActionBegan)
