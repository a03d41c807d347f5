"""Control of the sea areas, and the points."""

import pytest

from pbem.games.coral_sea.model.events import Arrived, ControlChecked
from pbem.games.coral_sea.rules.control import can_hold
from tests.games.coral_sea.board import OPEN_SEA, Board, force

FIVE = ("Solomon Sea", "Coral Sea", "Guadalcanal", "Brisbane", "New Caledonia")
PICKETS = {
    "allies": ("Morris", "Anderson", "Hammann", "Russell", "Sims"),
    "japan": ("Ariake", "Yugure", "Shigure", "Shiratsuyu", "Ushio"),
}


def hold(board, side, areas):
    for ship, area in zip(PICKETS[side], areas, strict=False):
        board.put(area, [ship], area)
        board.state.control[area] = side
    return board


def go_home(areas):
    return {"forces": {area: {"then": "return to Rabaul"} for area in areas}}


@pytest.mark.rule("CS-42", "CS-44")
@pytest.mark.parametrize(
    ("ship", "held", "holds"),
    [
        *((carrier, False, True) for carrier in ("Shokaku", "Shoho")),
        *((other, False, False) for other in ("Myoko", "Ushio", "RO-33")),
        *((surface, True, True) for surface in ("Myoko", "Ushio", "Transports")),
        ("RO-33", True, False),
    ],
)
def test_carriers_claim_and_any_surface_ship_holds(ship, held, holds):
    board = Board.quiet()
    board.put("Red", [ship], OPEN_SEA)
    board.state.control = {OPEN_SEA: "japan"} if held else {}
    assert board.play().control == ({OPEN_SEA: "japan"} if holds else {})


@pytest.mark.rule("CS-42", "CS-43")
@pytest.mark.parametrize(("intruder", "control"), [("Ushio", {}), ("RO-33", {OPEN_SEA: "allies"})])
def test_an_enemy_on_the_surface_denies_an_area_whoever_held_it(intruder, control):
    board = Board.duel(["Yorktown"], [intruder])
    board.state.control = {OPEN_SEA: "allies"}
    assert board.play().control == control


@pytest.mark.rule("CS-42")
def test_control_is_checked_before_ships_go_home_and_then_lapses():
    board = Board.quiet()
    orders = force("TF 17", sail=["Brisbane"], then="return to Cairns")
    assert board.play(allies=orders).control == {"Brisbane": "allies"}
    assert board.play().control == {}


@pytest.mark.rule("CS-45")
@pytest.mark.parametrize(
    ("scoring", "allied", "japanese", "score"),
    [
        ("majority", 2, 1, (1, 0)),
        ("majority", 1, 4, (0, 1)),
        ("majority", 2, 2, (0, 0)),
        ("strict", 4, 0, (0, 0)),
        ("strict", 5, 0, (6, 0)),
    ],
)
def test_the_scoring_option_decides_who_gets_the_phases_point(scoring, allied, japanese, score):
    board = hold(Board.quiet(scoring=scoring), "allies", FIVE[:allied])
    after = hold(board, "japan", FIVE[allied : allied + japanese]).play()
    assert (after.score["allies"], after.score["japan"]) == score


@pytest.mark.rule("CS-45", "CS-46")
def test_five_points_come_once_for_all_five_and_go_once_when_none_is_left():
    board = hold(Board.quiet(scoring="strict"), "japan", FIVE)
    plans = [go_home(()), go_home(FIVE[:1]), go_home(FIVE[1:]), {}, {}]
    assert [board.play(japan=plan).score["japan"] for plan in plans] == [6, 7, 7, 2, 2]


@pytest.mark.rule("CS-48", "CS-46")
@pytest.mark.parametrize(
    ("side", "areas", "cruisers"), [("japan", 5, 2), ("japan", 4, 0), ("allies", 5, 0)]
)
def test_japan_gains_two_cruisers_the_first_time_that_it_holds_all_five(side, areas, cruisers):
    board = hold(Board.quiet(), side, FIVE[:areas])
    arrivals = board.play().events(Arrived) + board.play().events(Arrived)
    ships = [(board.ship(name).kind, each.port) for each in arrivals for name in each.ships]
    assert ships == [("cruiser", "Rabaul")] * cruisers


@pytest.mark.rule("CS-45", "CS-30")
@pytest.mark.parametrize(
    ("ship", "points"),
    [("Shokaku", -3 - 3), ("Shoho", -2 - 1), ("Myoko", -2), ("Ushio", -1), ("Transports", -1)],
)
def test_a_sunk_ship_costs_its_points_and_one_for_each_air_unit_aboard(ship, points):
    after = Board.duel(["S-42"], [ship]).play(
        allies=force("Blue", attack=[OPEN_SEA]), rolls={"torpedo": [12, 12]}
    )
    assert after.score == {"allies": 0, "japan": points}


@pytest.mark.rule("CS-44")
@pytest.mark.parametrize(
    ("ships", "phase", "claims"),
    [(["Transports"], 1, False), (["Yuzuki", "Transports"], 1, True), (["Yuzuki"], 2, False)],
)
def test_in_phase_1_any_warship_can_claim_an_area(ships, phase, claims):
    group = Board().put("Red", ships, OPEN_SEA)
    assert can_hold(group, phase=phase, already_held=False) == claims


@pytest.mark.rule("CS-44")
@pytest.mark.parametrize(("ships", "after"), [(["Ushio"], None), (["Ushio", "Shoho"], "japan")])
def test_one_carrier_in_the_area_is_needed_to_take_it_from_the_enemy(ships, after):
    board = Board.quiet()
    for ship in ships:
        board.put(ship, [ship], OPEN_SEA)
    board.state.control = {OPEN_SEA: "allies"}
    assert board.play().events(ControlChecked)[-1] == ControlChecked(OPEN_SEA, "allies", after)


@pytest.mark.rule("CS-48")
@pytest.mark.parametrize(
    ("taken", "name"),
    [
        ([], "Cruiser Division"),
        (["cruiser division"], "Cruiser Division 2"),
        (["Cruiser Division", "Cruiser Division 2"], "Cruiser Division 3"),
    ],
)
def test_reinforcements_take_a_number_if_their_name_is_in_use(taken, name):
    board = hold(Board.quiet(), "japan", FIVE)
    for each, ship in zip(taken, ("Myoko", "Haguro"), strict=False):
        board.put(each, [ship], "Rabaul")
    (arrived,) = board.play().events(Arrived)
    assert arrived.for_holding_all_areas
    assert [ship.name for ship in board.force("japan", name).ships] == ["Kinugasa", "Furutaka"]


@pytest.mark.rule("CS-45", "CS-30")
def test_an_air_unit_already_lost_costs_nothing_more_when_its_carrier_sinks():
    board = Board.duel(["S-42"], ["Shokaku"])
    board.air("Shokaku Air 1").steps = board.air("Cairns Bomber").steps = 0
    after = board.play(allies=force("Blue", attack=[OPEN_SEA]), rolls={"torpedo": [12, 12]})
    assert after.score["japan"] == -3 - 2
    assert sorted(board.rules.losses(board.state)) == [
        ("allies", "air unit"),
        *[("japan", "air unit")] * 3,
        ("japan", "carrier"),
    ]
