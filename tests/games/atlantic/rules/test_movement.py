"""Sailing, flying, interception and the return to base."""

import pytest

from pbem.games.atlantic.model.events import Held, Intercepted, Returned, Sailed, Stayed
from pbem.games.atlantic.model.orders import RETURN_TO, STAY, Then
from pbem.games.atlantic.model.terms import Alliance
from pbem.games.atlantic.rules.search import pickets
from tests.games.atlantic.board import ATLANTIC, BISCAY, CANADA, EAST_COAST, FAEROES, Board, patrol

ON_BRITAIN = "declare war on Commonwealth"


def causes(board):
    return [each.cause for each in board.events(Held)]


@pytest.mark.rule("AT-82")
@pytest.mark.parametrize(
    ("orders", "end"),
    [
        ({"patrol": FAEROES}, None),
        ({"patrol": "Cape St Vincent"}, "Cape St Vincent"),
        ({"then": Then(RETURN_TO, "Halifax")}, "Halifax"),
    ],
)
def test_in_a_storm_a_plane_can_only_change_base_or_fly_in_the_south(orders, end):
    board = Board()
    board.place("Liverpool", "Sunderland 1939", **orders)
    board.play(usual={"weather": 10})
    assert [each.way[-1] for each in board.events(Sailed)] == ([end] if end else [])
    assert causes(board) == ([] if end else ["storm"])


@pytest.mark.rule("AT-83", "AT-85")
@pytest.mark.parametrize(
    ("unit", "moves"),
    [("Sunderland 1939", [(1, "Cape Town"), (2, "Cape Basin")]), ("York", [(1, "Freetown")])],
)
def test_a_change_of_base_spends_a_ship_but_not_a_plane(unit, moves):
    board = Board()
    board.place("Liverpool", unit, patrol="Cape Basin")
    assert [(each.round, each.way[-1]) for each in board.play().events(Sailed)] == moves
    assert causes(board) == []


@pytest.mark.rule("AT-83")
@pytest.mark.parametrize(("place", "box"), [("Liverpool", None), (FAEROES, 2)])
def test_a_unit_that_begins_the_turn_spent_cannot_move(place, box):
    board = Board()
    board.place(place, "York", box=box, spent=True, patrol=BISCAY)
    assert (board.play().events(Sailed), causes(board)) == ([], ["spent"])
    assert len(board.play().events(Sailed)) == 1


def test_a_spent_unit_with_nowhere_to_go_is_not_reported():
    board = Board()
    board.place("Liverpool", "York", spent=True)
    assert causes(board.play()) == []


@pytest.mark.rule("AT-83", "AT-88")
@pytest.mark.parametrize(("ordered", "after"), [("highest", 2), (4, 2), (2, 1)])
def test_a_unit_on_station_can_be_ordered_to_a_lower_box_but_not_a_higher(ordered, after):
    board = Board()
    force = board.place(FAEROES, "York", box=3, then=Then(STAY))
    board.play(allies=patrol(force, FAEROES, box=ordered))
    assert board.events(Stayed) == [Stayed("commonwealth", force, ("York",), FAEROES, after)]


def test_a_unit_keeps_its_box_until_it_can_leave_for_its_new_patrol():
    board = Board()
    force = board.place(FAEROES, "Warwick 1939", box=3)
    board.play(allies=patrol(force, BISCAY, box=1))
    assert (causes(board), board.state.stations[0].box) == (["airborne"], 3)


@pytest.mark.rule("AT-88")
@pytest.mark.parametrize(
    ("then", "port", "despite_orders", "could_not_stay"),
    [
        (Then(), "Halifax", None, False),
        (Then(STAY), "Halifax", None, True),
        (Then(RETURN_TO, "Liverpool"), "Liverpool", None, False),
        (Then(RETURN_TO, "Lagos"), "Halifax", "out of reach", False),
        (Then(RETURN_TO, "Norfolk"), "Halifax", "port closed", False),
    ],
)
def test_a_force_is_told_why_it_did_not_end_the_turn_as_ordered(
    then, port, despite_orders, could_not_stay
):
    board = Board()
    force = board.place(CANADA, "York", box=0, then=then)
    assert board.play().events(Returned) == [
        Returned("commonwealth", force, ("York",), CANADA, port, despite_orders, could_not_stay)
    ]


@pytest.mark.rule("AT-87")
@pytest.mark.parametrize(
    ("unit", "how", "number"),
    [
        ("Graf Spee", {"box": 1}, 1),
        ("Graf Spee", {"box": 0}, None),
        ("Graf Spee", {"box": 3, "spent": True}, None),
        ("Graf Spee", {"box": 3, "hunt": "convoys"}, None),
        ("Condor 1939", {"box": 3}, 4),
        ("U-boat 1", {"box": 3}, None),
    ],
)
def test_only_a_fresh_ship_or_plane_that_always_hunts_can_intercept(unit, how, number):
    board = Board()
    board.place(BISCAY, unit, **{"hunt": "always"} | how)
    assert pickets(board.turn(), Alliance.AXIS) == ({BISCAY: number} if number else {})


@pytest.mark.rule("AT-87", "AT-F3")
@pytest.mark.parametrize(
    ("die", "way", "box", "hear"),
    [
        (3, ("Kiel", "North Sea"), 0, ["allies", "axis"]),
        (4, ("Kiel", "North Sea", BISCAY), 3, ["allies"]),
    ],
)
def test_a_raider_hears_of_an_interception_only_if_it_succeeds(die, way, box, hear):
    board = Board()
    board.place("North Sea", "Hood", box=3)
    board.place("Kiel", "Graf Spee", patrol=BISCAY)
    (sailed,) = board.play({"interception": [die]}).events(Sailed)
    assert (sailed.way, sailed.box) == (way, box)
    assert [side for side in Alliance if board.events(Intercepted, side, by="allies")] == hear


@pytest.mark.rule("AT-87")
def test_a_ship_is_not_intercepted_where_it_starts_or_ends():
    board = Board()
    for ship, area in {"York": FAEROES, "Fiji": ATLANTIC, "Hood": EAST_COAST}.items():
        board.place(area, ship, box=4)
    board.place(FAEROES, "Graf Spee", box=2, patrol=EAST_COAST)
    board.play(usual={"interception": 10})
    assert [each.area for each in board.events(Intercepted)] == [ATLANTIC]


@pytest.mark.rule("AT-87")
@pytest.mark.parametrize(
    ("picket", "unit", "port"), [("Hood", "U-boat 1", "Kiel"), ("Graf Spee", "Augusta", "Norfolk")]
)
def test_submarines_and_neutrals_pass_a_picket(picket, unit, port):
    board = Board()
    board.place(ATLANTIC, picket, box=4, hunt="always")
    board.place(port, unit, patrol=EAST_COAST if port == "Kiel" else BISCAY)
    (sailed,) = board.play(usual={"interception": 1}).events(Sailed)
    assert (ATLANTIC in sailed.way[1:-1], sailed.intercepted) == (True, False)


@pytest.mark.rule("AT-47", "AT-86")
def test_italian_boats_leave_by_cape_st_vincent_but_only_at_war():
    board = Board().play(axis=patrol("Betasom", BISCAY))
    assert board.events(Held)[0].cause == "neutral"
    (sailed,) = board.play(axis={"italy": {ON_BRITAIN: "now"}}).events(Sailed)
    assert sailed.way == ("La Spezia", "Cape St Vincent", BISCAY)
    assert board.unit("Marconi 1").place == "Kiel"


@pytest.mark.rule("AT-85")
def test_a_ship_changes_base_to_reach_a_distant_patrol():
    board = Board().play(allies=patrol("Western Escorts", "Cape Basin"))
    assert (board.events(Sailed)[0].box, board.unit("Fiji").place) == (None, "Freetown")
    assert board.play().events(Sailed)[0].way[-1] == "Cape Basin"


@pytest.mark.rule("AT-88")
def test_a_unit_that_stays_drops_a_box_until_it_must_go_home():
    board = Board()
    board.place(FAEROES, "Graf Spee", box=1, then=Then(STAY))
    assert board.play().unit("Graf Spee").box == 0
    assert board.play().unit("Graf Spee").place == "Kiel"


@pytest.mark.rule("AT-88")
def test_a_force_whose_patrol_is_cancelled_does_not_stay_on_station():
    board = Board()
    force = board.place(FAEROES, "U-boat 1", box=3, then=Then(STAY))
    assert board.play(axis=patrol(force, None)).unit("U-boat 1").place == "Kiel"


@pytest.mark.rule("AT-87")
def test_a_picket_stops_a_passing_raider():
    board = Board()
    board.place("North Sea", "Hood", box=4)
    board.place("Kiel", "Graf Spee", patrol=BISCAY)
    (sailed,) = board.play({"interception": [4]}).events(Sailed)
    assert (sailed.way[-1], sailed.box, sailed.intercepted) == ("North Sea", 0, True)


@pytest.mark.rule("AT-83")
@pytest.mark.parametrize(("typed", "box"), [("highest", 4), ("none", 4), (2, 2), (0, 0)])
def test_a_force_takes_the_box_that_it_is_given(typed, box):
    board = Board().play(allies=patrol("Western Escorts", FAEROES, box=typed))
    assert board.events(Sailed)[0].box == box
