import pytest

from pbem.engine.hexes import Hex
from pbem.games.samar.model import sea


@pytest.mark.parametrize(
    ("at", "name"), [((0, 0), "5050"), ((2, 1), "5251"), ((-3, 4), "4954"), ((-20, -45), "0705")]
)
def test_a_hex_is_named_by_its_column_and_row(at, name):
    assert (sea.hex_name(Hex(*at)), sea.hex_named(name)) == (name, at)


@pytest.mark.parametrize(("at", "room"), [((0, 0), 49), ((-9, 2), 41), ((5, -10), 39)])
def test_sea_room_runs_to_the_nearest_edge_of_the_numbered_hexes(at, room):
    assert sea.sea_room(Hex(*at)) == room


@pytest.mark.rule("SA-B4")
@pytest.mark.parametrize(
    ("course", "track"),
    [
        ("north", ["5049", "5048", "5047", "5046"]),
        ("south", ["5051", "5052", "5053", "5054"]),
        ("north-west", ["4949", "4948", "4847", "4846"]),
        ("east", ["5150", "5250", "5350", "5450"]),
    ],
)
def test_north_and_south_zigzag_along_one_column(course, track):
    place, entered = Hex(0, 0), []
    for _ in range(4):
        place = sea.ahead(place, course)
        entered.append(sea.hex_name(place))
    assert entered == track


@pytest.mark.parametrize(
    ("end", "course"),
    [
        ("6256", "north"),
        ("6557", "north-east"),
        ("6660", "east"),
        ("6563", "south-east"),
        ("6264", "south"),
        ("5963", "south-west"),
        ("5860", "west"),
        ("5957", "north-west"),
    ],
)
def test_a_bearing_is_the_nearest_of_eight_points(end, course):
    assert sea.bearing(sea.hex_named("6260"), sea.hex_named(end)) == course
