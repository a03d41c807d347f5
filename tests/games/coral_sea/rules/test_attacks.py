"""The attacks that follow both moves: by ships, by carrier raids and by land bombers."""

import pytest

from pbem.games.coral_sea.model.events import (
    ActionBegan,
    ActionKind,
    BaseBombed,
    DummyExposed,
    Moved,
    Result,
    Shot,
    Weapon,
)
from tests.games.coral_sea.board import OPEN_SEA, Board, air, force, in_turn

ATTACK = {"attack": [OPEN_SEA]}


def strikes(targets):
    return {"air": {name: {"strike": ranked} for name, ranked in targets.items()}}


def bombed(after):
    return [each.facility for each in after.events(BaseBombed)]


@pytest.mark.rule("CS-13")
@pytest.mark.parametrize(
    ("area", "result"), [("Guadalcanal", Result.ATTACKED), ("Ellice", Result.NO_TARGET)]
)
def test_a_force_follows_a_contact_for_two_areas_and_no_more(area, result):
    board = Board.quiet()
    board.put("Blue", ["Sims"], "Brisbane")
    contact = board.put("Red", ["Ushio"], "Solomon Sea").contact
    route = ["Guadalcanal", "Ellice"] if area == "Ellice" else [area]
    after = board.play(
        allies=force("Blue", attack=[contact]),
        japan=force("Red", sail=route, intercept="never", then="return to Rabaul"),
    )
    assert after.results("Blue")[:2] == [Result.ON_STANDBY, result]


@pytest.mark.rule("CS-13")
def test_the_attack_move_goes_by_the_route_that_the_fewest_bombers_reach():
    board = Board.quiet()
    board.put("Blue", ["Sims"], "Solomon Sea")
    board.put("Red", ["Ushio"], OPEN_SEA)
    after = board.play(japan=force("Red", attack=["Solomon Sea"]))
    assert [move.route for move in after.events(Moved)] == [("Guadalcanal", "Solomon Sea")]


@pytest.mark.rule("CS-13")
def test_forces_that_attack_one_area_fight_together_against_every_enemy_there():
    board = Board.duel(["Sims"], ["Ushio"])
    board.put("Green", ["Morris"], OPEN_SEA)
    board.put("Orange", ["Ariake"], OPEN_SEA)
    (battle,) = board.play(allies=in_turn({"Blue": ATTACK, "Green": ATTACK})).events(ActionBegan)
    assert (battle.kind, battle.attacker) == (ActionKind.ATTACK, "allies")
    assert [party.name for party in battle.parties] == [
        *("Blue", "Green", "Contact Ariake", "Contact Ushio")
    ]


def test_a_target_that_one_attacker_drives_off_is_gone_for_the_other():
    board = Board.duel(["Sims"], ["Ushio"])
    board.put("Green", ["Astoria"], "Brisbane")
    after = board.play(allies=in_turn({"Blue": ATTACK | {"intercept": "never"}, "Green": ATTACK}))
    assert after.actions() == [(ActionKind.INTERCEPTION, OPEN_SEA)]
    assert after.results("Blue")[1:-1] == [Result.TARGET_GONE]
    assert after.results("Green")[1:-1] == [Result.FOUGHT, Result.ATTACKED]


@pytest.mark.rule("CS-F3")
def test_a_dummys_attack_is_a_feint():
    board = Board.quiet()
    board.put("Red", ["Ushio"], OPEN_SEA)
    board.station(board.force("allies", "Dummy"), OPEN_SEA)
    after = board.play(allies=force("Dummy", **ATTACK))
    assert after.actions() == []
    assert after.results("Dummy") == [Result.ON_STANDBY, Result.FEINTED, Result.ON_STATION]


@pytest.mark.rule("CS-F4")
@pytest.mark.parametrize(
    ("ship", "exposed", "place"),
    [
        ("Sims", DummyExposed("japan", "Contact Japan Dummy", OPEN_SEA, ()), "Rabaul"),
        ("S-42", DummyExposed("japan", "Contact Japan Dummy", OPEN_SEA, ("Blue",), True), OPEN_SEA),
    ],
)
def test_an_attack_sends_a_dummy_to_port_unless_a_submarine_made_it(ship, exposed, place):
    board = Board.quiet()
    board.put("Blue", [ship], OPEN_SEA)
    board.station(board.force("japan", "Dummy"), OPEN_SEA)
    after = board.play(allies=force("Blue", **ATTACK))
    assert (after.events(DummyExposed), after.actions()) == ([exposed], [])
    assert board.force("japan", "Dummy").place == place


@pytest.mark.parametrize(
    ("attackers", "boats"),
    [(["Green"], {"RO-33"}), (["Blue"], {"S-42"}), (["Blue", "Green"], {"S-42", "RO-33"})],
)
def test_submarines_join_the_defence_only_against_surface_ships(attackers, boats):
    board = Board.duel(["S-42"], ["RO-33"])
    board.put("Green", ["Sims"], OPEN_SEA)
    board.put("Orange", ["Ushio"], OPEN_SEA)
    after = board.play(allies={"forces": dict.fromkeys(attackers, ATTACK)})
    assert {shot.firer for shot in after.shots(Weapon.TORPEDO)} == boats


@pytest.mark.rule("CS-13")
def test_a_force_passes_over_a_facility_that_is_already_wrecked():
    board = Board.quiet()
    board.state.wrecked = ["Guadalcanal airfield"]
    board.put("Blue", ["Yorktown"], "Coral Sea")
    after = board.play(
        allies=force("Blue", attack=["Guadalcanal airfield", "Buna port"]), japan={"repair": []}
    )
    assert (after.actions(), bombed(after)) == ([(ActionKind.RAID, "Buna")], ["Buna port"])


@pytest.mark.rule("CS-38")
@pytest.mark.parametrize(
    ("others", "second", "result"),
    [
        (["Coral Sea", "Rabaul port", "Buna airfield 2"], ["Buna airfield 2"], Result.ATTACKED),
        (["Rabaul port"], [], Result.TARGET_GONE),
    ],
)
def test_a_raid_whose_target_has_just_fallen_takes_its_next_at_that_base(others, second, result):
    board = Board.quiet()
    board.put("Blue", ["Yorktown"], "Solomon Sea")
    board.put("Green", ["Lexington"], "Solomon Sea")
    orders = {"Blue": {"attack": ["Buna port"]}, "Green": {"attack": ["Buna port", *others]}}
    after = board.play(allies=in_turn(orders), rolls={"base bombing": [9]})
    assert bombed(after) == ["Buna port", *second]
    assert after.results("Green")[1] is result


@pytest.mark.rule("CS-38")
def test_bombers_left_without_a_target_at_the_base_do_not_roll():
    board = Board.quiet()
    board.put("Blue", ["Yorktown"], "Solomon Sea")
    after = board.play(
        allies=force("Blue", attack=["Buna port", "Coral Sea", "Rabaul port"], fighters=0),
        rolls={"base bombing": [9]},
    )
    assert bombed(after) == ["Buna port"]


@pytest.mark.parametrize(
    ("ships", "last"), [(["Yorktown", "Astoria"], Result.NO_AIRCRAFT), (["Yorktown"], Result.SUNK)]
)
def test_a_force_whose_carrier_sinks_on_the_way_flies_no_raid(ships, last):
    board = Board.quiet()
    board.put("Blue", ships, "Coral Sea")
    board.put("Red", ["RO-33"], "Solomon Sea")
    after = board.play(allies=force("Blue", attack=["Buna port"]), rolls={"torpedo": [12, 12]})
    assert [each for each in after.results("Blue") if each is not Result.ON_STATION][-1] is last
    assert bombed(after) == []


@pytest.mark.rule("CS-F3")
def test_a_dummys_raid_is_a_feint():
    after = Board.quiet().play(allies=force("Dummy", sail=["Coral Sea"], attack=["Buna port"]))
    assert (after.results("Dummy")[1], after.actions()) == (Result.FEINTED, [])


@pytest.mark.rule("CS-22")
@pytest.mark.parametrize(
    ("second", "stacks"),
    [
        ("Cairns port", [("Rabaul Bomber 1", "Rabaul Bomber 2")]),
        ("Cairns airfield", [("Rabaul Bomber 1",), ("Rabaul Bomber 2",)]),
    ],
)
def test_bombers_of_one_base_with_one_target_fly_as_a_stack(second, stacks):
    after = Board.quiet().play(
        japan=strikes({"Rabaul Bomber 1": ["Cairns port"], "Rabaul Bomber 2": [second]})
    )
    assert [each.aircraft for each in after.events(ActionBegan)] == stacks
    assert bombed(after) == ["Cairns port", second]
    assert after.results("Rabaul Bomber 2", "japan") == [Result.ATTACKED]


@pytest.mark.rule("CS-22")
def test_bombers_of_two_bases_fly_apart():
    after = Board.quiet().play(
        allies=strikes({"Moresby Bomber": ["Buna port"], "Cairns Bomber": ["Buna port"]})
    )
    assert [each.flown_from for each in after.events(ActionBegan)] == ["Port Moresby", "Cairns"]


@pytest.mark.rule("CS-22")
def test_a_bomber_strikes_the_first_target_that_is_there_and_in_range():
    board = Board.quiet()
    far = board.put("Far", ["Sims"], "Brisbane").contact
    board.put("Near", ["Morris"], "Guadalcanal")
    after = board.play(japan=air("Rabaul Bomber 1", strike=[far, "Coral Sea", "Guadalcanal"]))
    assert after.actions() == [(ActionKind.AIR_ATTACK, "Guadalcanal")]
    assert "Guadalcanal" in after.outcomes("japan")["Rabaul Bomber 1"]


@pytest.mark.rule("CS-22")
@pytest.mark.parametrize(("die", "ship"), [(3, "Astoria"), (4, "Sims")])
def test_bombers_sent_to_an_area_fall_on_a_contact_there_at_random(die, ship):
    board = Board.quiet()
    for name, area in (("Astoria", "Coral Sea"), ("Sims", "Coral Sea"), ("Morris", "Brisbane")):
        board.put(name, [name], area)
    after = board.play(
        japan=air("Rabaul Bomber 1", strike=["Coral Sea"]), rolls={"contact struck": [die]}
    )
    assert {shot.ship for shot in after.events(Shot)} == {ship}
