"""The map, the counters and the fixed vocabulary."""

import pytest

from pbem.games.atlantic.model.state import Convoys, Situation
from pbem.games.atlantic.model.terms import Power
from pbem.games.atlantic.model.theatre import Theatre
from tests.games.atlantic.board import ATLANTIC, BISCAY, CANADA, FAEROES, Board


@pytest.fixture
def theatre():
    """A new one, which has not yet remembered any way or port."""
    return Theatre(Board().rules.scenario, 1)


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
def test_a_way_is_the_fewest_sea_areas_entered(theatre, start, end, way):
    assert theatre.way(start, end) == way


@pytest.mark.parametrize(
    ("name", "is_plane"), [("Condor 1939", True), ("York", False), ("convoy point", False)]
)
def test_what_is_a_plane(theatre, name, is_plane):
    assert theatre.is_plane(name) is is_plane


@pytest.mark.parametrize(
    ("plane", "strike", "air"),
    [("Beaufort 1941", 2, 1), ("Beaufort 1942", 3, 2), ("Blenheim 1942", 0, 6)],
)
def test_planes_are_better_from_1942(theatre, plane, strike, air):
    rating = theatre.rating(plane)
    assert (rating.strike, rating.air) == (strike, air)


def test_convoy_points_are_counted_at_sea_and_in_port():
    assert Convoys({FAEROES: 1, BISCAY: 2}, ready=4, spent=8).total == 15


@pytest.mark.rule("AT-11")
@pytest.mark.parametrize(
    ("at_war", "is_shared"), [((Power.COMMONWEALTH,), False), (tuple(Power), True)]
)
def test_partners_share_their_ports_once_both_are_at_war(theatre, at_war, is_shared):
    assert ("Norfolk" in theatre.bases(Power.COMMONWEALTH, Situation(1, at_war))) is is_shared


def test_the_carrier_planes_are_listed_cheapest_first(theatre):
    assert [each.name for each in theatre.carrier_planes] == [
        "light carrier plane",
        "carrier plane",
    ]


@pytest.mark.rule("AT-30", "AT-45")
def test_the_stars_and_the_countries_are_read_from_the_scenario(theatre):
    assert theatre.starred & {"Formidable", "Anson", "Hood", "Bismarck"} == {"Formidable", "Anson"}
    assert theatre.countries == ("Central America", "Brazil")
