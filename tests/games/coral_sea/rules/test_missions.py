"""Rolling for missions, and carrying them out."""

import pytest

from pbem.games.coral_sea.model.events import (
    ActionBegan,
    BaseBombed,
    MissionEnded,
    MissionGiven,
    OrderResult,
    Reason,
    Result,
    Scored,
)
from tests.games.coral_sea.board import OPEN_SEA, Board, air, force, in_turn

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


def staff_orders(after, side="allies"):
    results = after.events(OrderResult, side)
    return [(each.unit, each.where) for each in results if each.result is Result.STAFF_ORDER]


def lose_rabauls_bombers(board):
    board.air("Rabaul Bomber 1").steps = board.air("Rabaul Bomber 2").steps = 0


def send_carriers_to(board, side, port):
    for each in board.state.forces_of(side):
        if each.has_carrier:
            board.station(each, port)


def next_mission(board, side, dice):
    """The Allies roll first, and a 2 is possible for both sides."""
    rolls = [*dice, 2] if side == "allies" else [2, *dice]
    (given,) = board.play(rolls={"mission": rolls}).events(MissionGiven, side)
    assert [roll.total for roll in given.rolls] == dice
    return str(given.mission)


@pytest.mark.rule("CS-50")
@pytest.mark.parametrize(("side", "die"), [("allies", 1), ("japan", 4)])
def test_guadalcanal_is_no_mission_unless_troops_have_landed(side, die):
    board = Board.quiet()
    for troops in board.state.troops:
        troops.place = "lost"
    assert next_mission(board, side, [die, 6]) == CLAIM


@pytest.mark.rule("CS-50")
def test_a_mission_is_possible_for_bombers_whose_base_can_be_repaired():
    board = Board.quiet()
    send_carriers_to(board, "allies", "Pearl Harbor")
    board.air("Cairns Bomber").steps = board.air("Townsville Bomber").steps = 0
    board.state.wrecked = ["Port Moresby airfield 1", "Port Moresby airfield 2"]
    after = board.play(allies={"repair": []}, rolls={"mission": [4, 2]})
    assert str(after.known().mission) == "airstrike Buna or Rabaul"


@pytest.mark.rule("CS-50")
def test_a_side_that_could_try_no_mission_has_none():
    board = Board.quiet()
    send_carriers_to(board, "allies", "Pearl Harbor")
    board.state.commands["allies"].missions_used = [mission(board, "allies", d) for d in (2, 4, 5)]
    assert board.play().events(MissionGiven) == [MissionGiven(None, ())]


@pytest.mark.rule("CS-49")
@pytest.mark.parametrize(
    ("die", "orders", "added"),
    [
        pytest.param(1, {}, ("TF 11", "sail to Brisbane and raid Guadalcanal"), id="a carrier"),
        pytest.param(2, {}, ("Australia", "sail to Brisbane"), id="the least exposed"),
        pytest.param(3, {}, ("TF 11", "sail to Brisbane"), id="the weaker"),
        pytest.param(4, {}, ("Moresby Bomber", "strike Buna or Rabaul"), id="a bomber"),
        pytest.param(
            2,
            force("Australia", sail=["Brisbane", OPEN_SEA]),
            ("Chicago", "sail to Brisbane"),
            id="a force with no route",
        ),
        pytest.param(
            1,
            force("TF 11", sail=["Brisbane", OPEN_SEA]),
            ("TF 11", "sail to Brisbane then New Caledonia and raid Guadalcanal"),
            id="a route that serves is kept",
        ),
        pytest.param(
            4,
            air("Moresby Bomber", strike=["Coral Sea"]),
            ("Cairns Bomber", "strike Buna or Rabaul"),
            id="a bomber with no target",
        ),
        pytest.param(
            3,
            force("Chicago", sail=["Brisbane"]),
            ("TF 11", "sail to Brisbane"),
            id="a cruiser cannot claim",
        ),
        pytest.param(
            2,
            force("Australia", sail=["Brisbane", "Coral Sea"] * 3, then="return to Cairns"),
            ("Chicago", "sail to Brisbane"),
            id="a force past half its MP cannot defend",
        ),
        pytest.param(
            4,
            force("TF 17", sail=["Brisbane"], attack=["Guadalcanal airfield"]),
            ("Moresby Bomber", "strike Buna or Rabaul"),
            id="a raid on another base does not count",
        ),
    ],
)
def test_the_staff_adds_the_order_that_disturbs_least(die, orders, added):
    assert staff_orders(on_mission("allies", die).play(allies=orders)) == [added]


@pytest.mark.rule("CS-49")
@pytest.mark.parametrize(
    ("die", "orders"),
    [
        (2, force("Chicago", sail=["Coral Sea"])),
        (
            2,
            in_turn({"Chicago": {"sail": ["Brisbane"]}, "TF 11": {"sail": ["Brisbane", OPEN_SEA]}}),
        ),
        (3, force("TF 17", sail=["Coral Sea"])),
        (4, force("TF 17", sail=["Brisbane"], attack=["Rabaul airfield 2", "Coral Sea"])),
        (4, air("Townsville Bomber", strike=["Buna port", "Coral Sea"])),
    ],
)
def test_an_order_that_meets_the_mission_needs_nothing_from_the_staff(die, orders):
    after = on_mission("allies", die).play(allies=orders)
    assert staff_orders(after) == []
    assert [each.flown for each in after.events(MissionEnded, "japan")] == [True]


def test_the_staff_keeps_a_forces_own_targets_to_fall_back_on():
    board = on_mission("allies", 1)
    board.put("Blue", ["Yorktown", "Lexington"], "Brisbane")
    board.put("Red", ["Ushio"], "Brisbane")
    board.state.wrecked = ["Guadalcanal airfield"]
    after = board.play(allies=force("Blue", attack=["Brisbane"]), japan={"repair": []})
    assert staff_orders(after) == [("Blue", "hold at Brisbane and raid Guadalcanal")]
    assert [each.place for each in after.events(ActionBegan)] == ["Brisbane"]


@pytest.mark.parametrize(
    ("orders", "unit"),
    [({}, "Covering Force"), ({"replace": ["Rabaul Bomber 2"]}, "Rabaul Bomber 2")],
)
def test_the_staff_sends_a_carrier_only_if_no_bomber_can_fly(orders, unit):
    board = on_mission("japan", 2)
    lose_rabauls_bombers(board)
    assert [name for name, _ in staff_orders(board.play(japan=orders), "japan")] == [unit]


@pytest.mark.parametrize(("wrecked", "port"), [([], "Rabaul"), (["Rabaul port"], "Buna")])
def test_a_force_that_the_staff_sends_outside_the_scoring_areas_is_ordered_home(wrecked, port):
    board = on_mission("japan", 2)
    lose_rabauls_bombers(board)
    board.state.wrecked = wrecked
    after = board.play(japan={"repair": []})
    assert after.results("Covering Force", "japan")[-2:] == [Result.ATTACKED, Result.RETURNED]
    assert board.force("japan", "Covering Force").place == port


def test_the_staff_sends_a_force_as_far_as_half_its_mp():
    board = on_mission("japan", 1)
    send_carriers_to(board, "japan", "Kwajalein")
    board.state.control = dict.fromkeys(("Solomon Sea", "Guadalcanal", "Coral Sea"), "allies")
    assert staff_orders(board.play(), "japan") == [
        ("Covering Force", "sail to Gilberts then Ontong Java then Guadalcanal then New Caledonia")
    ]


@pytest.mark.rule("CS-52")
def test_of_two_defenders_the_one_without_attack_orders_is_held():
    board = on_mission("allies", 2)
    board.put("Red", ["Ushio"], OPEN_SEA)
    sail = {"sail": ["Brisbane"]}
    after = board.play(allies=in_turn({"TF 17": sail | {"attack": [OPEN_SEA]}, "Chicago": sail}))
    assert Result.ATTACKED in after.results("TF 17")


@pytest.mark.rule("CS-52")
def test_a_defender_attacks_in_its_own_area():
    board = on_mission("allies", 2)
    board.put("Blue", ["Chicago"], "Brisbane")
    board.put("Red", ["Ushio"], "Brisbane")
    assert Result.ATTACKED in board.play(allies=force("Blue", attack=["Brisbane"])).results("Blue")


@pytest.mark.rule("CS-F2")
@pytest.mark.parametrize("die", [1, 2, 3])
def test_a_mission_that_fails_stays_secret(die):
    board = on_mission("allies", die)
    board.put("Blue", ["Yorktown"], "Brisbane")
    board.put("Elsewhere", ["Sims"], OPEN_SEA)
    board.put("Boat", ["S-42"], "Coral Sea")
    board.put("Red", ["Shokaku"], "Coral Sea")
    board.state.control = {OPEN_SEA: "allies"}
    after = board.play(
        allies=force("Blue", withdraw="at once"),
        japan=force("Red", attack=["Brisbane"], withdraw="never"),
    )
    assert [each.flown for each in after.events(MissionEnded)] == [False]
    assert after.events(MissionEnded, "japan") == []


def mission_points(after):
    return [each.points for each in after.events(Scored) if each.reason is Reason.MISSION]


RAID_ON_BUNA = air("Townsville Bomber", strike=["Buna port"])


@pytest.mark.rule("CS-69")
def test_a_mission_that_succeeds_scores_unless_the_scoring_is_strict_or_gives_nothing():
    assert mission_points(on_mission("allies", 4).play(allies=RAID_ON_BUNA)) == [3]
    strict, unpaid = on_mission("allies", 4), on_mission("allies", 4)
    strict.set(options=strict.rules.scenario.options | {"scoring": "strict"})
    unpaid.vary("points", mission=0)
    assert [mission_points(each.play(allies=RAID_ON_BUNA)) for each in (strict, unpaid)] == [[], []]


@pytest.mark.rule("CS-69")
@pytest.mark.parametrize("binding", [True, False])
def test_an_airstrike_that_fighters_turn_back_has_failed(binding):
    board = on_mission("allies", 4)
    board.set(binding_missions=binding)
    board.put("Red", ["Shoho"], "Solomon Sea")
    after = board.play(allies=RAID_ON_BUNA, rolls={"dogfight": [1]})
    assert [each.flown for each in after.events(MissionEnded)] == [not binding]
    setbacks = " ".join(after.rules.brief(after.views["allies"]).setbacks)
    assert ("failed: no bomber reached the base" in setbacks) == binding


@pytest.mark.rule("CS-69")
@pytest.mark.parametrize("binding", [True, False])
def test_a_defence_fails_if_an_enemy_ship_is_in_the_same_waters_at_the_check(binding):
    board = on_mission("allies", 5)
    board.set(binding_missions=binding)
    board.put("Red", ["Ushio"], "Coral Sea")
    after = board.play(
        allies=force("Chicago", sail=["Coral Sea"]),
        japan=force("Red", intercept="never", then="return to Rabaul"),
    )
    assert [each.flown for each in after.events(MissionEnded)] == [not binding]


@pytest.mark.rule("CS-69")
@pytest.mark.parametrize("binding", [True, False])
def test_a_mission_listed_behind_another_target_is_warned_of_and_flown_first(binding):
    board = on_mission("allies", 4)
    board.set(binding_missions=binding)
    board.put("Red", ["Ushio"], "Coral Sea")
    orders = air("Townsville Bomber", strike=["Coral Sea", "Buna port"])
    (warning,) = [each for each in board.check("allies", orders).forecast if each.warning]
    assert warning.fix.label == "Put the mission first"
    assert warning.fix.value[0] == "Buna port"
    assert bool(board.play(allies=orders).events(BaseBombed)) == binding


def test_leaving_a_claim_to_attack_elsewhere_is_warned_of():
    board = on_mission("allies", 3)
    board.put("Red", ["Ushio"], OPEN_SEA)
    forecast = board.check("allies", force("TF 17", sail=["Brisbane"], attack=[OPEN_SEA])).forecast
    (warning,) = [each for each in forecast if "puts your mission at risk" in each.text]
    assert warning.fix.value == ["Brisbane"]
