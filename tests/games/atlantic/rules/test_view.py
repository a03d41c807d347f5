"""What each side knows."""

import pytest

from pbem.games.atlantic.model.events import Combat
from pbem.games.atlantic.model.state import Seen, Sighting, Yards
from pbem.games.atlantic.model.terms import Alliance, Power
from pbem.games.atlantic.rules.turn import seen
from pbem.games.atlantic.rules.view import supposed_state
from tests.games.atlantic.board import BISCAY, FAEROES, MAY_1940, NORWAY, Board


@pytest.mark.rule("AT-F3")
@pytest.mark.parametrize(
    ("unit", "by", "fog", "name"),
    [
        ("U-boat 1", Alliance.ALLIES, True, ""),
        ("U-boat 1", Alliance.AXIS, True, "U-boat 1"),
        ("U-boat 1", Alliance.ALLIES, False, "U-boat 1"),
        ("York", Alliance.AXIS, True, "York"),
    ],
)
def test_only_an_enemy_submarine_in_the_fog_has_no_name(unit, by, fog, name):
    board = Board(fog=fog)
    sight = seen(board.theatre, board.unit(unit), by)
    assert (sight.name, sight.box) == (name, 0)


@pytest.mark.rule("AT-F3")
@pytest.mark.parametrize(("side", "boat"), [("allies", ""), ("axis", "U-boat 1")])
def test_a_combat_names_a_submarine_only_to_its_own_side(side, boat):
    board = Board(MAY_1940).convoys({NORWAY: 3})
    for unit in ("York", "U-boat 1", "Graf Spee"):
        board.place(NORWAY, unit, box=0)
    (combat,) = board.fight("submarine").events(Combat, side)
    assert [unit.name for unit in combat.share("axis").units] == [boat, "Graf Spee"]
    assert [blow.ship.name for blow in combat.share("allies").blows] == [boat]


@pytest.mark.rule("AT-F3")
@pytest.mark.parametrize(("turn", "before", "after"), [(4, 3, 2), (5, 3, 3), (5, 1, 2)])
def test_a_sighting_is_of_the_most_boats_seen_in_the_latest_turn(turn, before, after):
    board, elsewhere = Board(5).convoys({NORWAY: 3}), Sighting(FAEROES, 5, 9)
    board.state.sightings = [elsewhere, Sighting(NORWAY, turn, before)]
    board.place(NORWAY, "U-boat 1", "U-boat 2", box=3)
    board.fight("submarine")
    assert board.view("allies").known.sightings == (Sighting(NORWAY, 5, after, 0), elsewhere)
    assert board.view("axis").known.sightings == ()


@pytest.mark.rule("AT-F1", "AT-F2")
def test_everyone_knows_where_ships_patrolled_but_not_submarines():
    board = Board()
    for unit in ("York", "Graf Spee", "U-boat 1"):
        board.place(NORWAY, unit, box=2)
    board.play()
    york = Seen("commonwealth", NORWAY, 2, "cruiser", "York")
    raider = Seen("germany", NORWAY, 2, "raider", "Graf Spee")
    allies, axis = board.view("allies").known, board.view("axis").known
    assert allies.stations == axis.stations == (york, raider)
    assert (allies.enemy_stations, axis.enemy_stations) == ([raider], [york])


def test_the_guard_of_an_area_is_its_asw_and_twice_its_strike():
    board = Board()
    board.place(FAEROES, "York", "Escort 1", box=0)
    board.place(FAEROES, "Sunderland 1939", box=2)
    board.place(BISCAY, "Eagle", box=1, plane="carrier plane")
    assert board.play().view("axis").known.enemy_guard(board.theatre) == {FAEROES: 9, BISCAY: 4}


@pytest.mark.rule("AT-F1")
@pytest.mark.parametrize("side", ["allies", "axis"])
def test_both_sides_can_count_the_convoy_points(side):
    known = Board().view(side).known
    assert (known.convoys(Power.COMMONWEALTH).total, known.convoys(Power.USA).total) == (70, 7)
    assert [known.convoy_points(area) for area in ("Caribbean", FAEROES, NORWAY)] == [7, 7, 0]


@pytest.mark.rule("AT-F2")
@pytest.mark.parametrize("turns_played", [0, 1])
def test_the_axis_can_trace_the_cargo_but_not_the_routes(turns_played):
    board = Board().play() if turns_played else Board()
    allies, axis = (board.view(side).known.passages for side in ("allies", "axis"))
    assert {each.route for each in allies} == {"Canada", "Cape", "Guiana", "US oil", "West Indies"}
    assert ({each.route for each in axis}, sum(each.count for each in axis)) == ({""}, 19)


@pytest.mark.parametrize(
    ("power", "name", "title"),
    [
        (Power.ITALY, "Betasom", "Betasom"),
        (Power.GERMANY, "Wolf Pack", "Wolf Pack (Germany)"),
        (Power.GERMANY, "German ships", "German ships"),
    ],
)
def test_a_partners_force_is_marked_unless_its_name_says_whose_it_is(power, name, title):
    board = Board(scenario="atlantic-four")
    known = board.view("italy").known
    assert known.title(board.theatre, power, name) == title
    assert [navy.power for navy in known.own] == ["italy"]


@pytest.mark.rule("AT-F2")
def test_a_forecast_supposes_an_enemy_with_nothing_but_its_convoy_points():
    board = Board()
    supposed = supposed_state(board.theatre, board.view("axis").known)
    british = supposed.navies[Power.COMMONWEALTH]
    assert (british.units, british.yards, british.convoys.total) == ([], Yards(), 70)
    assert supposed.navies[Power.GERMANY] == board.germany


@pytest.mark.parametrize("side", ["allies", "axis"])
def test_the_form_tells_a_newcomer_how_to_begin(side):
    board = Board()
    assert "patrol" in board.rules.form(board.view(side)).help


def test_the_axis_is_pointed_to_the_link_that_had_no_escort():
    board = Board(bare=False).play()
    assert "The weakest link is Cape St Vincent" in board.forecast("axis", {})


def test_partners_forces_of_one_name_are_told_apart():
    pack = {"Wolf Pack": {"patrol": "Cape St Vincent"}}
    italian = {"Wolf Pack": pack["Wolf Pack"] | {"units": ["Marconi 1"]}}
    board = Board(scenario="atlantic-four").at_war("italy")
    report = board.play(germany={"forces": pack}, italy={"forces": italian}).report("italy")
    assert "Wolf Pack (Germany) sailed to Cape St Vincent (box 1)" in report
    assert "Wolf Pack sailed to Cape St Vincent (box 1)" in report
