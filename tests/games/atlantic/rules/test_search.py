"""Who searches, who finds whom, and which units are brought to combat."""

import pytest

from pbem.games.atlantic.model.events import Avoided, Combat, Covered, LayLow, Searched
from pbem.games.atlantic.model.terms import Alliance
from tests.games.atlantic.board import FAEROES, MAY_1940, NORWAY, Board

NO_AVOIDING = {"surprise": ("attack",)}


def convoy(points=3, **options):
    return Board(MAY_1940, **options).convoys({NORWAY: points} if points else {})


def fighting(board, side):
    return [unit.name for unit in board.share(side).units]


@pytest.mark.rule("AT-95")
@pytest.mark.parametrize(
    ("turn", "unit", "plane", "weather", "number"),
    [
        (20, "York", "", "fine", 2),
        (20, "York", "", "poor", 1),
        (20, "York", "", "storm", 1),
        (20, "Beaufort 1939", "", "fine", 3),
        (21, "Beaufort 1939", "", "fine", 3),
        (20, "Wellington 1939", "", "fine", 2),
        (21, "Eagle", "light carrier plane", "fine", 2),
        (20, "Eagle", "carrier plane", "fine", 3),
        (21, "Eagle", "carrier plane", "fine", 4),
        (21, "Eagle", "carrier plane", "storm", 1),
    ],
)
def test_the_search_number_of_box_two(turn, unit, plane, weather, number):
    board = Board(turn)
    board.place(NORWAY, unit, box=2, plane=plane)
    assert board.parties(weather=weather)["allies"].best_search_number == number


@pytest.mark.rule("AT-95")
def test_only_the_best_plane_counts_and_only_in_its_own_box():
    board = Board(21)
    board.place(NORWAY, "Eagle", box=1, plane="carrier plane")
    board.place(NORWAY, "Beaufort 1939", "Sunderland 1939", box=1)
    board.place(NORWAY, "York", box=2)
    parties = board.parties()
    assert [parties["allies"].search_number(box) for box in (1, 2)] == [3, 2]
    assert parties["axis"].best_search_number == 0


@pytest.mark.rule("AT-95")
@pytest.mark.parametrize(
    ("points", "weather", "modifier"),
    [(0, "fine", 0), (1, "fine", -1), (10, "poor", -1), (11, "fine", -2), (11, "storm", 0)],
)
def test_every_ten_convoy_points_or_part_take_one_off_the_enemys_die(points, weather, modifier):
    board = convoy(points)
    board.place(NORWAY, "Graf Spee", box=3, hunt="always")
    (searched,) = board.search(weather=weather).events(Searched)
    assert searched.roll.modifier == modifier


@pytest.mark.rule("AT-94")
@pytest.mark.parametrize(
    ("hunt", "box", "points", "weather", "searches"),
    [
        ("always", 1, 0, "fine", True),
        ("always", 0, 0, "fine", False),
        ("always", 0, 10, "fine", True),
        ("always", 0, 10, "poor", False),
        ("always", 0, 11, "poor", True),
        ("convoys", 3, 1, "fine", True),
        ("convoys", 3, 0, "fine", False),
        ("never", 3, 1, "fine", False),
    ],
)
def test_a_hunter_searches_as_ordered_if_it_could_succeed(hunt, box, points, weather, searches):
    board = convoy(points)
    board.place(NORWAY, "Graf Spee", box=box, hunt=hunt)
    board.search(weather=weather)
    assert (bool(board.events(Searched)), board.unit("Graf Spee").spent) == (searches, searches)


@pytest.mark.rule("AT-94")
@pytest.mark.parametrize(
    ("other", "spent"),
    [("Hood", "York"), ("Escort 1", "Escort 1"), ("Escort 9", "York"), ("Warwick 1939", "York")],
)
def test_the_weakest_hunter_is_spent(other, spent):
    board = convoy()
    board.place(NORWAY, "York", box=2, hunt="convoys")
    board.place(NORWAY, other, box=2)
    assert [unit.name for unit in board.search().cw.units if unit.spent] == [spent]


@pytest.mark.rule("AT-95", "AT-F3")
@pytest.mark.parametrize(("die", "finds"), [(4, True), (5, False)])
def test_a_side_finds_on_its_search_number_and_the_enemy_never_hears_of_a_miss(die, finds):
    board = convoy()
    board.place(NORWAY, "U-boat 1", box=3)
    board.search(axis=die)
    assert (bool(board.events(Combat)), bool(board.events(Searched, "axis"))) == (finds, not finds)
    assert board.events(Searched, "allies") == []


@pytest.mark.rule("AT-96")
@pytest.mark.parametrize(
    ("orders", "cruiser_box", "deterred_by"),
    [
        ({}, 1, None),
        ({}, 0, 7),
        ({"commit": "always"}, 0, None),
        ({"asw_limit": 7}, 0, None),
        ({"commit": "always", "asw_limit": 5}, 1, 6),
    ],
)
def test_a_boat_shuns_more_than_twice_its_attack_in_box_zero(orders, cruiser_box, deterred_by):
    board = convoy()
    board.place(NORWAY, "Escort 1", "Escort 2", "Escort 3", box=0)
    board.place(NORWAY, "York", box=cruiser_box)
    board.place(NORWAY, "U-boat 1", box=3, **orders, **NO_AVOIDING)
    board.place(NORWAY, "U-boat 2", box=3, commit="never")
    board.search(axis=1)
    low = [(each.units, each.asw) for each in board.events(LayLow, "axis")]
    assert low == ([(("U-boat 1",), deterred_by)] if deterred_by else [])
    assert deterred_by or fighting(board, "axis") == ["U-boat 1"]
    assert bool(board.events(Combat)) is not bool(deterred_by)


@pytest.mark.rule("AT-96")
@pytest.mark.parametrize(
    ("orders", "lies_low"), [({}, True), ({"commit": "always", "asw_limit": 0}, False)]
)
def test_by_default_a_boat_lies_low_where_there_is_no_convoy(orders, lies_low):
    board = convoy(0)
    board.place(NORWAY, "Escort 1", box=0)
    board.place(NORWAY, "U-boat 1", box=3, hunt="always", **orders)
    board.search(axis=1)
    assert [each.asw for each in board.events(LayLow)] == ([None] if lies_low else [])
    assert bool(board.events(Combat)) is not lies_low


@pytest.mark.rule("AT-97")
@pytest.mark.parametrize(("die", "found"), [(2, ["Fiji", "York"]), (3, ["York"])])
def test_a_side_brings_the_boxes_whose_search_number_it_rolled(die, found):
    board = convoy()
    board.place(NORWAY, "York", box=3, **NO_AVOIDING)
    board.place(NORWAY, "Fiji", box=2, **NO_AVOIDING)
    board.place(NORWAY, "Admiral Hipper", box=0)
    board.search(allies=die)
    assert (fighting(board, "allies"), board.share("allies").convoy_points) == (found, 0)
    assert [(s.search_roll, s.found) for s in board.events(Combat)[0].shares] == [
        (die, True),
        (10, False),
    ]


@pytest.mark.rule("AT-97")
@pytest.mark.parametrize(
    ("target", "points", "picked", "points_picked"),
    [
        ("all", 3, ["Hood", "York", "Escort 9", "Blenheim 1939"], 3),
        ("convoys", 3, ["Hood"], 3),
        ("convoys", 0, ["York"], 0),
        ("weakest", 3, ["York"], 0),
    ],
)
def test_a_side_that_alone_finds_picks_the_enemys_boxes(target, points, picked, points_picked):
    board = convoy(points)
    for box, unit in enumerate(["Hood", "York", "Escort 9", "Blenheim 1939"]):
        board.place(NORWAY, unit, box=box)
    board.place(NORWAY, "Graf Spee", box=4, target=target, **NO_AVOIDING)
    board.search(axis=1)
    assert fighting(board, "allies") == picked
    assert board.share("allies").convoy_points == points_picked


@pytest.mark.rule("AT-97")
def test_a_convoy_with_no_escort_is_a_box_that_can_be_picked():
    board = convoy()
    board.place(NORWAY, "York", box=1)
    board.place(NORWAY, "Graf Spee", box=4, target="weakest")
    assert (fighting(board.search(axis=1), "allies"), board.share("allies").convoy_points) == (
        [],
        3,
    )


@pytest.mark.rule("AT-89")
@pytest.mark.parametrize(
    ("plane", "base", "how", "weather", "covers"),
    [
        ("Beaufort 1939", "Liverpool", {}, "poor", True),
        ("Beaufort 1939", "Liverpool", {}, "storm", False),
        ("Beaufort 1939", "Liverpool", {"spent": True}, "fine", False),
        ("Beaufort 1939", "Liverpool", {"cover": (FAEROES,)}, "fine", False),
        ("Beaufort 1939", "Halifax", {}, "fine", False),
        ("Hudson 1939", "Reykjavik", {}, "fine", False),
        ("York", "Liverpool", {}, "fine", False),
    ],
)
def test_a_fresh_plane_at_war_covers_a_convoy_in_its_reach(plane, base, how, weather, covers):
    board = convoy()
    board.place(base, plane, **{"cover": (NORWAY,)} | how)
    board.place(NORWAY, "U-boat 1", box=3, **NO_AVOIDING)
    board.search(axis=1, weather=weather)
    assert fighting(board, "allies") == ([plane] if covers else [])
    assert [each.units for each in board.events(Covered, "allies")] == [(plane,)] * covers
    unit = board.unit(plane)
    assert ((unit.place, unit.box, unit.spent) == (NORWAY, 0, True)) is covers


@pytest.mark.rule("AT-89")
def test_planes_do_not_cover_warships_alone():
    board = convoy(0)
    board.place("Liverpool", "Beaufort 1939", cover=(NORWAY,))
    board.place(NORWAY, "York", box=0)
    board.place(NORWAY, "Graf Spee", box=3, hunt="always")
    assert fighting(board.search(axis=1), "allies") == ["York"]


@pytest.mark.rule("AT-F3")
@pytest.mark.parametrize(
    ("weak", "strong", "fog", "hear"),
    [
        ("York", "Bismarck", True, ["allies", "axis"]),
        ("York", "U-boat 18", True, ["axis"]),
        ("York", "U-boat 18", False, ["allies", "axis"]),
        ("Admiral Hipper", "Hood", True, ["axis"]),
        ("Admiral Hipper", "Hood", False, ["allies", "axis"]),
    ],
)
def test_who_hears_of_an_avoided_combat(weak, strong, fog, hear):
    board = convoy(0, fog=fog)
    board.place(NORWAY, weak, box=4, hunt="always")
    board.place(NORWAY, strong, box=4, hunt="always", commit="always")
    avoider = board.theatre.roster[weak].power.alliance
    board.search(**{avoider: 1})
    assert [side for side in Alliance if board.events(Avoided, side, by=avoider)] == hear
    assert [side for side in Alliance if not board.events(Searched, side)] == hear
