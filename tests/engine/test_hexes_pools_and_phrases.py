"""The general parts that this game leans on: hex geometry, dice pools and phrases."""

from fractions import Fraction
from itertools import pairwise, product

import pytest

from pbem.engine.hexes import Hex, ray, within
from pbem.engine.orders.fields import Flag, Number, Phrases, Place, Section, Wording
from pbem.engine.orders.writing import spelled
from pbem.engine.pools import Pool, chance
from pbem.reading.document import from_data
from pbem.reading.orders import Reader
from pbem.reading.parsing import parse
from tests.games.solomons.board import Board

ORIGIN = Hex(0, 0)
CLAUSES = {"to": Place(("San Cristobal",)), "at": Number(7, 28, "knots", 7), "by night": Flag()}
STEPS = Phrases({"sail": Wording(None, CLAUSES, ("to",)), "Transport": Wording()}, most_of_each=9)
SAIL = {"do": "sail", "to": "San Cristobal", "at": 21, "by night": True}


def test_a_ray_keeps_its_bearing_and_turning_follows_the_compass():
    for bearing in within(ORIGIN, 4)[1:]:
        line = [ORIGIN, *ray(ORIGIN, bearing, ORIGIN.distance(bearing))]
        assert line[-1] == bearing
        assert {one.distance(other) for one, other in pairwise(line)} == {1}
    assert [ORIGIN.direction_to(Hex(3, 0).turned(way)) for way in range(6)] == list(range(6))


def test_a_hex_is_found_from_its_centre_and_a_route_is_the_same_from_any_point_on_it():
    theatre = Board().theatre
    assert all(
        theatre.sea.hex_at(theatre.sea.centre(place)) == place for place in theatre.sea.names
    )
    route = theatre.sea.route(theatre.places["Rabaul"], theatre.places["Port Moresby"])
    assert theatre.sea.route(route[4], route[-1]) == route[5:]


@pytest.mark.parametrize(("needed", "scores_from", "six_scores"), [(3, 4, 2), (2, 5, 2), (1, 6, 1)])
def test_the_odds_of_a_pool_agree_with_counting_every_throw(needed, scores_from, six_scores):
    throws = ["".join(faces) for faces in product("123456", repeat=4)]
    wins = sum(Pool(faces, needed, scores_from, six_scores).success for faces in throws)
    assert chance(4, needed, scores_from, six_scores) == Fraction(wins, len(throws))


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("sail to San Cristobal at 21 knots by night", SAIL),
        ("Sail by night at 21kn to san cristobal", SAIL),
        ("sail to: San Cristobal at 21 by night", SAIL),
        ("4 Transports", {"do": "Transport", "count": 4}),
        ("4 x transport", {"do": "Transport", "count": 4}),
        ("1x Transport", {"do": "Transport"}),
    ],
)
def test_a_phrase_reads_alike_as_typed_as_written_and_as_posted(typed, understood):
    documents = (
        parse(f"plan:\n  - {typed}"),
        parse(f"plan: {spelled(STEPS, [understood])}"),
        from_data({"plan": [understood]}),
    )
    for document in documents:
        reader = Reader(Section({"plan": STEPS}))
        assert (reader.read(document), reader.problems) == ({"plan": [understood]}, [])


@pytest.mark.parametrize(
    "posted",
    [
        {"do": ["sail", "sail"]},
        {"do": "sail", "to": {"a": 1}},
        SAIL | {"by night": False},
        SAIL | {"x": 1},
        [[]],
        "0 Transport",
        "sail to",
    ],
)
def test_a_malformed_phrase_is_refused_whole(posted):
    reader = Reader(Section({"plan": STEPS}))
    assert reader.read(from_data({"plan": [SAIL, posted]})) == {"plan": []}
    assert reader.problems


def test_the_direction_to_a_hex_is_that_of_the_first_step_that_ends_nearest():
    start = Hex(2, -5)
    for goal in within(start, 6):
        left = [start.step(way).squared_distance(goal) for way in range(6)]
        assert start.direction_to(goal) == left.index(min(left))
