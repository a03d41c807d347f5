"""What a step costs, and which way a stack finds."""

import pytest

from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.rules import paths
from pbem.games.tarawa.rules.paths import Mobility, Step
from tests.games.tarawa.board import flat, rules_on

LAND = "A4=j0 B4=o1 G4=o2 I6=o1 I7=o2 K6=j0 K7=j1 M6=w0 M8=s0"


def mobility(board, name):
    chassis = board.island.chassis(board[name]) if board[name].is_vehicle else None
    return Mobility(board[name].side, chassis, 6, board.state.works.wire)


def step(name, start, end):
    board = flat({}, LAND, wire="C4", trenches="E4 E6")
    return paths.step(board.island, mobility(board, name), start, end)


def route(name, start, goal, shunned="", **board):
    board = flat({}, **board)
    # A new island, which remembers no ways.
    island = Island(board.island.scenario, 1).with_works(board.state.works)
    way = paths.route(island, mobility(board, name), start, goal, frozenset(shunned.split()))
    return way and " ".join(way)


@pytest.mark.rule("TA-B2")
@pytest.mark.parametrize(
    ("name", "start", "expected"),
    [
        ("Baker 1", "C6", Step("C7", 1)),
        ("Baker 1", "I5", Step("I6", 2)),
        ("Baker 1", "I7", Step("I6", 1)),
        ("Baker 1", "I8", Step("I7", 4)),
        ("Baker 1", "K8", Step("K7", 4)),
        ("Baker 1", "B3", Step("B4", 4)),
        ("Baker 1", "E4", Step("E3", 3)),
        ("Rifle 3", "G5", Step("G4", 4)),
        ("Sherman", "C6", Step("C7", 1)),
        ("Sherman", "I5", Step("I6", 5)),
        ("Sherman", "I6", Step("I7", 5)),
        ("Sherman", "I7", Step("I6", 1)),
        ("Sherman", "I8", Step("I7", 9)),
        ("Sherman", "K5", Step("K6", 7, bog=3)),
        ("Sherman", "K8", Step("K7", 11, bog=3)),
        ("Sherman", "E5", Step("E6", 1, bog=1)),
        ("Sherman", "I3", Step("I4", 5, bog=2)),
        ("LVT 1", "K5", Step("K6", 6, bog=3)),
        ("LVT 1", "I3", Step("I4", 2, is_last=True)),
        ("LVT 1", "E3", Step("E4", 2, bog=1, is_last=True)),
        ("LVT 1", "C5", Step("C4", 2, bog=2, is_last=True)),
    ],
)
def test_a_step_costs_its_terrain_and_its_climb(name, start, expected):
    assert step(name, start, expected.to) == expected


@pytest.mark.parametrize(
    ("name", "start", "end", "cause"),
    [
        ("Rifle 3", "E4", "E3", "the Japanese never enter the ocean"),
        ("Baker 1", "G3", "G4", "G4 is too high to climb from the ocean"),
        ("LVT 1", "E4", "E3", "a vehicle that has landed stays ashore"),
        ("LVT 1", "A3", "A4", "a vehicle lands only on open ground at level 0, and A4 is not"),
        ("LVT 1", "B3", "B4", "a vehicle lands only on open ground at level 0, and B4 is not"),
        ("Sherman", "M5", "M6", "a vehicle cannot enter the building in M6"),
        ("LVT 1", "M7", "M8", "a vehicle cannot enter the building in M8"),
    ],
)
def test_a_barred_step_says_why(name, start, end, cause):
    assert step(name, start, end).cause == cause


@pytest.mark.parametrize(
    ("name", "start", "goal", "effort"),
    [
        ("Baker 1", "C8", "C5", 3),
        ("Baker 1", "C5", "C4", 1 + 4),
        ("LVT 1", "E5", "E6", 1 + 3),
        ("LVT 1", "C5", "C4", 2 + 3 + 4),
    ],
)
def test_a_way_counts_4_more_for_wire_and_3_more_for_a_bog_check(name, start, goal, effort):
    board = flat({}, wire="C4", trenches="E6")
    island = Island(board.island.scenario, 1).with_works(board.state.works)
    assert paths.ways_to(island, mobility(board, name), goal)[start][0] == effort


def test_a_way_goes_round_the_enemy_if_it_can():
    assert route("Baker 1", "C5", "C7") == "C6 C7"
    assert route("Baker 1", "C5", "C7", shunned="C6 B6") == "D5 D6 C7"
    assert route("Baker 1", "C5", "C7", shunned="C6 B6 C7") == "D5 D6 C7"
    assert route("Baker 1", "A7", "A9", shunned="A8 B8 B9") == "A8 A9"


def test_no_way_leads_where_a_unit_cannot_go():
    assert route("Rifle 3", "C5", "C2") is None
    assert route("Rifle 3", "C4", "C3", shunned="E5") is None


def test_a_hex_named_next_door_means_that_very_step():
    assert route("Baker 1", "C5", "C6", land="C6=j2 D5=o1") == "C6"


@pytest.mark.parametrize(
    ("name", "start", "goal", "way"),
    [
        ("LVT 1", "C3", "D4", "D3 D4"),
        ("LVT 1", "C3", "B4", "B3 B4"),
        ("LVT 1", "C3", "F4", "D3 E4 F4"),
        ("LVT 1", "C3", "C5", "C4 C5"),
        ("Sherman", "C3", "D4", "C4 D4"),
    ],
)
def test_an_amphibian_goes_by_water_only_to_a_beach_within_one_turn(name, start, goal, way):
    assert route(name, start, goal) == way


@pytest.mark.parametrize(("remembered", "is_kept"), [(4000, True), (4001, False)])
def test_remembered_ways_are_forgotten_when_there_are_too_many(remembered, is_kept):
    island = Island(rules_on("").scenario, 1)
    island.cache.update(dict.fromkeys(range(remembered)))
    paths.ways_to(island, Mobility("us"), "C5")
    assert (0 in island.cache) == is_kept


@pytest.mark.parametrize(("shuns_wire", "way"), [(False, ["C4"]), (True, None)])
def test_a_stack_that_avoids_wire_finds_no_way_into_it(shuns_wire, way):
    island, mover = Island(rules_on("").scenario, 1), Mobility("us", None, 6, ("C4",), shuns_wire)
    assert paths.route(island, mover, "C5", "C4") == way
