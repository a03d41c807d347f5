"""Moving, Standby, the attack move and the way home."""

import pytest

from pbem.games.coral_sea.model.events import ActionBegan, ActionKind, Moved, Result
from tests.games.coral_sea.board import OPEN_SEA, Board, air, force

HOME = "return to Townsville"
FOUR_AREAS = ["Brisbane", "New Caledonia", "Guadalcanal", "Coral Sea"]


def rules_broken(board, side, orders):
    return [problem.rule for problem in board.check(side, orders).problems]


@pytest.mark.rule("CS-10")
def test_leaving_port_is_free_and_each_area_costs_five():
    board = Board.quiet()
    assert not rules_broken(board, "allies", force("TF 17", sail=FOUR_AREAS * 2, then=HOME))
    nine = [*FOUR_AREAS * 2, "Brisbane"]
    assert rules_broken(board, "allies", force("TF 17", sail=nine, then=HOME)) == ["CS-10"]


@pytest.mark.rule("CS-11", "CS-12", "CS-T1")
def test_a_carrier_from_pearl_harbor_to_fiji_is_past_half_its_mp():
    board = Board()
    assert rules_broken(board, "allies", force("TF 17", attack=[OPEN_SEA])) == ["CS-11"]
    after = board.play(allies=force("TF 17", sail=["Fiji", OPEN_SEA]))
    assert after.results("TF 11") == after.results("TF 17") == [Result.PAST_HALF, Result.RETURNED]
    assert OPEN_SEA not in after.control


@pytest.mark.rule("CS-11", "CS-12")
@pytest.mark.parametrize(("route", "ready"), [(FOUR_AREAS, True), ([*FOUR_AREAS, OPEN_SEA], False)])
def test_standby_and_control_need_half_the_mp_or_less(route, ready):
    after = Board.quiet().play(allies=force("TF 17", sail=route, then=HOME))
    assert [move.standby for move in after.events(Moved)] == [ready]
    assert after.control == ({route[-1]: "allies"} if ready else {})


def test_a_force_has_the_mp_of_its_slowest_ship():
    board = Board.quiet()
    board.ship("Yorktown").steps = 1
    assert rules_broken(board, "allies", force("TF 17", sail=FOUR_AREAS)) == ["CS-12"]


@pytest.mark.rule("CS-T2", "CS-44")
def test_two_cruisers_hug_the_coast_and_claim_their_areas_in_phase_1():
    routes = {"Chicago": {"sail": ["Brisbane", OPEN_SEA]}, "Australia": {"sail": ["Brisbane"]}}
    after = Board().play(allies={"forces": routes})
    assert not after.events(ActionBegan)
    assert after.results("Chicago")[0] is after.results("Australia")[0] is Result.ON_STANDBY
    assert after.control["Brisbane"] == after.control[OPEN_SEA] == "allies"


def test_ships_in_the_coral_sea_can_intercept_the_coastal_route():
    board = Board.quiet()
    board.put("Red", ["Myoko", "Haguro"], "Coral Sea")
    after = board.play(allies=force("Australia", sail=["Brisbane"]))
    assert [(each.kind, each.place) for each in after.events(ActionBegan)] == [
        (ActionKind.INTERCEPTION, "Coral Sea")
    ]
    assert board.force("allies", "Australia").place == "Cairns"


@pytest.mark.rule("CS-13")
@pytest.mark.parametrize(("area", "in_reach"), [("Guadalcanal", True), ("Ontong Java", False)])
def test_an_attack_may_be_ordered_up_to_ten_mp_away(area, in_reach):
    orders = force("Chicago", sail=["Brisbane"], attack=[area])
    assert rules_broken(Board.quiet(), "allies", orders) == ([] if in_reach else ["CS-13"])


@pytest.mark.rule("CS-13", "CS-20")
def test_the_attack_move_enters_the_target_area_and_can_be_intercepted_on_the_way():
    board = Board.quiet()
    board.put("Picket", ["Ushio"], "Coral Sea")
    board.put("Red", ["Myoko"], "Guadalcanal")
    after = board.play(
        allies=force("TF 17", sail=["Brisbane"], attack=["Guadalcanal"]),
        japan=force("Red", intercept="never"),
    )
    assert [(each.kind, each.place) for each in after.events(ActionBegan)] == [
        (ActionKind.INTERCEPTION, "Coral Sea"),
        (ActionKind.ATTACK, "Guadalcanal"),
    ]
    assert after.control == {"Guadalcanal": "allies"}


def test_a_force_attacks_the_first_of_its_targets_that_is_there():
    board = Board.quiet()
    board.put("Red", ["Myoko"], OPEN_SEA)
    after = board.play(allies=force("TF 17", sail=["Brisbane"], attack=["Coral Sea", OPEN_SEA]))
    assert [move.route for move in after.events(Moved) if move.to_attack] == [(OPEN_SEA,)]


@pytest.mark.rule("CS-14")
def test_submarines_sail_first_and_then_the_forces_that_were_ranked():
    names = ["TF 17", "Chicago", "TF 11", "S-42"]
    forces = {name: {"sail": ["Brisbane"]} for name in names}
    board = Board.quiet()
    assert rules_broken(board, "allies", {"forces": forces, "sailing order": names}) == ["CS-14"]
    after = board.play(allies={"forces": forces, "sailing order": names[:3]})
    assert [move.name for move in after.events(Moved)] == ["S-42", *names[:3]]


@pytest.mark.rule("CS-16")
def test_only_a_force_on_station_in_a_scoring_area_stays_at_sea():
    board = Board.quiet()
    route = ["Brisbane", OPEN_SEA, "Fiji"]
    forces = {
        "Chicago": {"sail": ["Brisbane"]},
        "TF 11": {"sail": ["Brisbane"], "then": HOME},
        "TF 17": {"sail": route, "attack": ["Fiji"]},
    }
    after = board.play(allies={"forces": forces})
    places = [board.force("allies", name).place for name in forces]
    assert places == ["Brisbane", "Townsville", "Townsville"]
    assert Result.CANNOT_STAY in after.results("TF 17")


@pytest.mark.rule("CS-17")
@pytest.mark.parametrize("port", ["Port Moresby", "Cairns", "Pearl Harbor"])
def test_us_ships_may_return_to_any_friendly_port(port):
    board = Board()
    board.play(allies=force("TF 17", then=f"return to {port}"))
    assert board.force("allies", "TF 17").place == port


def test_ships_in_one_place_regroup_before_they_sail():
    board = Board.quiet()
    after = board.play(allies=force("Scouts", ships=["Sims", "Phelps"], sail=["Brisbane"]))
    scouts = board.force("allies", "Scouts")
    assert ([ship.name for ship in scouts.ships], scouts.place) == (["Phelps", "Sims"], "Brisbane")
    assert after.results("TF 17") == [Result.REGROUPED, Result.STAYED_IN_PORT]


@pytest.mark.rule("CS-14")
@pytest.mark.parametrize(("lots", "first"), [([1, 1_000_000], "Blue"), ([1_000_000, 1], "Green")])
def test_forces_that_were_not_ranked_sail_by_lot(lots, first):
    board = Board.quiet(first="allies")
    board.put("Blue", ["Yorktown"], "Townsville")
    board.put("Green", ["Lexington"], "Townsville")
    forces = {name: {"sail": ["Brisbane"]} for name in ("Blue", "Green", "Chicago")}
    after = board.play(
        allies={"forces": forces, "sailing order": ["Chicago"]}, rolls={"sailing lot": lots}
    )
    assert [move.name for move in after.events(Moved)][:2] == ["Chicago", first]


def test_the_sailing_lot_is_one_in_a_million_so_that_ties_are_rare():
    throws = Board.quiet().play().throws
    assert {throw.sides for throw in throws if "sailing lot" in throw.label} == {1_000_000}


@pytest.mark.rule("CS-F1")
def test_a_track_shows_the_area_that_it_began_in_and_ends_where_the_force_was_stopped():
    board = Board.quiet()
    board.put("Blue", ["Sims"], "Brisbane")
    board.put("Red", ["Myoko"], OPEN_SEA)
    after = board.play(allies=force("Blue", sail=[OPEN_SEA, "Guadalcanal"]))
    assert after.events(Moved, "japan") == [
        Moved("allies", "Contact Sims", "Brisbane", (OPEN_SEA,), False, False, ("destroyer",))
    ]
    assert after.results("Blue") == [Result.FOUGHT, Result.WITHDREW, Result.RETURNED]


@pytest.mark.rule("CS-34")
def test_a_force_driven_to_port_before_its_turn_does_not_sail():
    board = Board.quiet()
    board.put("Blue", ["Sims"], OPEN_SEA)
    board.put("Red", ["Myoko"], "Guadalcanal")
    after = board.play(allies=force("Blue", sail=["Brisbane"]), japan=force("Red", sail=[OPEN_SEA]))
    assert [move.side for move in after.events(Moved)] == ["japan"]
    assert after.results("Blue")[-2:] == [Result.WITHDREW, Result.RETURNED]


@pytest.mark.rule("CS-10", "CS-F2")
def test_bombers_cannot_reach_the_coastal_route_and_its_track_omits_the_coast():
    after = Board.quiet().play(
        allies=force("Australia", sail=["Brisbane"]),
        japan=air("Rabaul Bomber 1", intercept="anything"),
    )
    assert after.actions() == []
    assert [move.route for move in after.events(Moved, "japan")] == [("Brisbane",)]
