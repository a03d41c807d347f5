"""The map, the counters and the fixed vocabulary."""

import pytest

from pbem.games.atlantic.model.state import Convoys
from pbem.games.atlantic.model.terms import Power
from tests.games.atlantic.board import ATLANTIC, BISCAY, CANADA, FAEROES, Board


@pytest.mark.rule("AT-1")
def test_each_power_has_one_partner():
    assert [(power.alliance, power.partner) for power in Power] == [
        ("allies", "usa"),
        ("allies", "commonwealth"),
        ("axis", "italy"),
        ("axis", "germany"),
    ]


@pytest.mark.parametrize(
    ("start", "end", "way"),
    [
        ("Liverpool", "Liverpool", ()),
        ("Liverpool", BISCAY, (BISCAY,)),
        ("Liverpool", "Plymouth", (BISCAY,)),
        (FAEROES, "Liverpool", ()),
        (FAEROES, ATLANTIC, (ATLANTIC,)),
        (ATLANTIC, "St John's", (CANADA,)),
        ("Kiel", "Gibraltar", ("North Sea", BISCAY, "Cape St Vincent")),
    ],
)
def test_a_way_is_the_fewest_sea_areas_entered(start, end, way):
    assert Board().theatre.way(start, end) == way


@pytest.mark.parametrize(
    ("name", "is_plane"), [("Condor 1939", True), ("York", False), ("convoy point", False)]
)
def test_what_is_a_plane(name, is_plane):
    assert Board().theatre.is_plane(name) is is_plane


@pytest.mark.parametrize(
    ("plane", "strike", "air"),
    [("Beaufort 1941", 2, 1), ("Beaufort 1942", 3, 2), ("Blenheim 1942", 0, 6)],
)
def test_planes_are_better_from_1942(plane, strike, air):
    rating = Board().theatre.rating(plane)
    assert (rating.strike, rating.air) == (strike, air)


def test_convoy_points_are_counted_at_sea_and_in_port():
    assert Convoys({FAEROES: 1, BISCAY: 2}, ready=4, spent=8).total == 15
