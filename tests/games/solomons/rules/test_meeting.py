"""Who meets whom during the ticks of a turn, and falling back after a battle."""

import pytest

from pbem.engine.hexes import Hex
from pbem.games.solomons.model.events import Sailed
from pbem.games.solomons.rules import movement
from pbem.games.solomons.rules.plans import Plot
from tests.games.solomons.board import Board, plans, told

WITHDRAW = {"do": "withdraw", "with": None}


def plot(board, side, ship, route, **orders):
    start, *path = route.split()
    force = board.put(side, ship, [ship], start, **orders)
    places = tuple(board.theatre.places[name] for name in path)
    return Plot(board.state.commands[side], force, force.hex, places)


def names(board, places):
    return [board.theatre.place_name(place) for place in places]


@pytest.mark.rule("SO-10")
@pytest.mark.parametrize(
    ("allied", "japanese", "battle"),
    [
        pytest.param("1518 1618", "1618 1518", "1518", id="a swap, in the western hex"),
        pytest.param("1618 1518", "1518 1618", "1518", id="a swap, the other way round"),
        pytest.param("1518 1519", "1519 1518", "1519", id="a swap to the south-west"),
        pytest.param("1518 1517", "1517 1518", "1517", id="a swap to the north-west"),
        pytest.param("1418 1518 1618", "1718 1618 1518", "1518", id="a swap in second hexes"),
        pytest.param("1518 1618", "1718 1618", "1618", id="both just reach"),
        pytest.param("1518 1618", "1618 1718", None, id="one follows the other"),
        pytest.param("1518 1618 1718", "1618 1617", "1618", id="too slow to get away"),
        pytest.param("1518 1618", "1618 1617 1616", None, id="gone in time"),
        pytest.param("1518 1618 1718 1818 1918", "1618 1617 1616 1615", "1618", id="tick 3"),
        pytest.param("1518 1618 1718 1818", "1618 1617 1616", "1618", id="tick 4"),
        pytest.param("1518 1618 1718 1818 1918", "1717 1718 1719 1720", "1718", id="tick 6"),
        pytest.param("1518 1618 1718 1818", "1716 1717 1718 1719 1720", "1718", id="tick 8"),
        pytest.param("1518 1618 1718 1818 1918", "1817 1818 1819", "1818", id="tick 9"),
        pytest.param("1518 1618 1718 1818", "1618 1617 1616 1615 1614", None, id="gone at tick 3"),
        pytest.param("1518", "1518", "1518", id="together and staying"),
        pytest.param("1518 1618 1718", "1518 1618 1617", None, id="together and parting"),
        pytest.param("1518 1618 1718", "1518 1618 1718", "1718", id="together throughout"),
    ],
)
def test_forces_stop_and_fight_where_a_tick_finds_them_together(allied, japanese, battle):
    board = Board()
    plots = [plot(board, "allies", "Quincy", allied), plot(board, "japan", "Aoba", japanese)]
    assert names(board, movement.move(board.turn(), plots).battles) == [battle] * bool(battle)
    ends = [battle or route.split()[-1] for route in (allied, japanese)]
    assert [board.where("Quincy"), board.where("Aoba")] == ends


@pytest.mark.parametrize(
    ("eastbound", "westbound"),
    [(("allies", "Quincy"), ("japan", "Kako")), (("japan", "Kako"), ("allies", "Quincy"))],
)
def test_a_force_that_swaps_with_one_already_halted_is_drawn_into_its_battle(eastbound, westbound):
    board = Board()
    enemy = westbound[0], {"allies": "Astoria", "japan": "Aoba"}[westbound[0]]
    first = plot(board, *eastbound, "1518 1618")
    first.force.contact = "Contact 1"
    standing = plot(board, *enemy, "1718 1618")
    standing.force.contact = "Contact 0"
    plots = [first, standing, plot(board, *westbound, "1618 1518")]
    assert names(board, movement.move(board.turn(), plots).battles) == ["1618"]
    assert names(board, (each.force.hex for each in plots)) == ["1618"] * 3


@pytest.mark.rule("SO-34")
@pytest.mark.parametrize(
    ("boat", "ship", "crossing"),
    [
        ("1618", "1518 1618 1718", "1618"),
        ("1618 1518", "1518 1618", "1618"),
        ("1518 1418 1318", "1518 1618 1718 1818 1918", "1518"),
        ("1618 1718", "1518 1618", None),
    ],
)
@pytest.mark.parametrize(
    ("hunter", "prey"),
    [(("allies", "Gato"), ("japan", "Aoba")), (("japan", "Kaidai"), ("allies", "Boise"))],
)
def test_a_boat_crosses_a_force_without_halting_it(hunter, prey, boat, ship, crossing):
    board = Board()
    plots = [plot(board, *hunter, boat), plot(board, *prey, ship)]
    met = movement.move(board.turn(), plots)
    assert (met.battles, names(board, met.crossings.values())) == ([], [crossing] * bool(crossing))
    assert board.where(prey[1]) == ship.split()[-1]


@pytest.mark.parametrize(
    ("route", "run", "heading"),
    [("1518 1517 1416", (0, -2), 2), ("1518 1418", (-1, 0), 3), ("1518", (0, 0), 4)],
)
def test_a_force_faces_the_way_that_it_last_moved(route, run, heading):
    board = Board()
    moved = plot(board, "allies", "Quincy", route, heading=4)
    movement.move(board.turn(), [moved])
    assert (moved.force.run, moved.force.heading) == (run, heading)


def fall_back(board, route, **orders):
    moved, turn = plot(board, "japan", "Aoba", route, **orders), board.turn()
    movement.move(turn, [moved])
    movement.retreat(turn, moved)
    return told(turn, "japan")


@pytest.mark.rule("SO-B8")
@pytest.mark.parametrize(
    ("route", "blocked", "refuge"),
    [
        ("1718 1618 1518", None, "1618"),
        ("1519 1518", None, "1519"),
        ("1104", None, "Rabaul"),
        ("1204", None, "1104"),
        ("1304 1204", "1304", "1104"),
    ],
)
def test_a_force_falls_back_the_way_it_came_or_else_towards_port(route, blocked, refuge):
    board = Board()
    if blocked:
        board.put("allies", "A", ["Quincy"], blocked)
    assert fall_back(board, route) == [f"Aoba falls back to {refuge}."]
    assert (board.where("Aoba"), board.force("Aoba").run) == (refuge, Hex(0, 0))


def test_a_force_never_falls_back_into_an_enemy_port():
    board = Board()
    fall_back(board, "3122 3022")
    assert board.where("Aoba") not in ("New Hebrides", "3022")


def test_a_force_that_is_hemmed_in_stays_where_it_is():
    board = Board()
    for place in ("0201", "0102"):
        board.put("allies", place, ["Benson"], place)
    assert (fall_back(board, "0101"), board.where("Aoba")) == ([], "0101")


@pytest.mark.rule("SO-B8")
@pytest.mark.parametrize(
    ("steps", "promise"),
    [(["wait", "unload"], ", and will return to Tulagi"), (["come home", "unload"], "")],
)
def test_only_work_on_the_spot_brings_a_force_back(steps, promise):
    lines = fall_back(Board(), "2311 2211", plan=[{"do": step} for step in steps])
    assert lines == [f"Aoba falls back to Malaita{promise}."]


@pytest.mark.rule("SO-B8")
def test_a_destroyer_that_comes_back_lands_its_troops_on_arrival():
    board = Board()
    force = board.put("japan", "J", ["Fubuki"], "2111", troops=2, plan=[{"do": "unload"}])
    force.driven_from = board.theatre.places["Tulagi"]
    lines = board.play().lines("japan", "order")
    assert lines == ["J is back at Tulagi.", "J lands 2 troops on Tulagi."]
    assert board.force("J").driven_from is None


def test_a_waypoint_passed_before_a_battle_stays_done_and_the_track_shows_the_retreat():
    board = Board()
    board.put("allies", "A", ["Quincy"], battle=WITHDRAW)
    board.put("japan", "J", ["Aoba"], "1718")
    after = board.play(allies=plans(A=["sail to 1618", "sail to 1718"]))
    assert [step.to for step in board.force("A").orders.plan] == ["1718"]
    for side, name in (("allies", "A"), ("japan", "Contact A")):
        (sailed,) = after.events(Sailed, side)
        assert (sailed.name, names(board, sailed.track)) == (name, ["1518", "1618", "1718", "1618"])


def test_a_track_runs_on_through_the_turns_of_an_exchange():
    board = Board()
    board.put("allies", "A", ["Gato"])
    after = board.play(3, allies=plans(A=["sail to 1818"]))
    assert names(board, after.events(Sailed)[0].track) == ["1518", "1618", "1718", "1818"]
    assert after.events(Sailed, "japan") == []


def test_a_boat_has_no_crossing_with_another_boat_or_with_ships_in_port():
    for ship, place in (("Kaidai", "1518"), ("Aoba", "Rabaul")):
        board = Board()
        plots = [plot(board, "allies", "Gato", place), plot(board, "japan", ship, place)]
        assert movement.move(board.turn(), plots).crossings == {}


def test_surface_forces_that_meet_have_no_crossing():
    board = Board()
    plots = [plot(board, "allies", "Quincy", "1518"), plot(board, "japan", "Aoba", "1518")]
    assert movement.move(board.turn(), plots).crossings == {}
