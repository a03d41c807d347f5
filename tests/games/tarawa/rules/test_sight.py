"""Line of sight, arcs and the shape of the map."""

import pytest

from pbem.engine.checklist import Misfit
from pbem.games.tarawa.model.ground import Facing, Ground, Map, Terrain
from tests.games.tarawa.board import rules_with

HEIGHTS = {terrain: int(terrain not in ("ocean", "open")) for terrain in Terrain}


def ground(*rows):
    return Ground(Map(rows), HEIGHTS)


@pytest.mark.rule("TA-B3")
@pytest.mark.parametrize(
    ("column", "sees"),
    [
        ("~~ o0 ~~", True),
        ("o0 o0 o0", True),
        ("~~ j0 ~~", False),
        ("o0 j0 o0", False),
        ("o0 o1 o0", False),
        ("o1 j0 o1", True),
        ("o1 o1 o1", True),
        ("o1 j1 o1", False),
        ("o2 j1 o2", True),
        ("o2 j0 o1", True),
        ("o1 o1 o0 o0 o0", False),
        ("o1 j0 o0 o0 ~~", False),
        ("o2 j1 o1 o1 o1", False),
    ],
)
def test_a_top_blocks_if_it_is_above_the_lower_end_and_as_high_as_the_higher(column, sees):
    codes = column.split()
    far = f"A{len(codes)}"
    assert (far in ground(*codes).sight("A1"), "A1" in ground(*codes).sight(far)) == (sees, sees)


@pytest.mark.rule("TA-B3")
@pytest.mark.parametrize("beyond", ["o0", "~~"])
@pytest.mark.parametrize(
    ("obstacle", "distance", "length"),
    [
        ("j0", 1, 1),
        ("j0", 4, 1),
        ("j0", 5, 2),
        ("s0", 9, 2),
        ("w0", 10, 3),
        ("o1", 4, 0),
        ("o1", 5, 1),
        ("o1", 10, 2),
    ],
)
def test_a_shadow_grows_by_a_hex_for_every_5_from_the_higher_end(
    obstacle, distance, length, beyond
):
    codes = ["o2", *["o0"] * (distance - 1), obstacle, *[beyond] * 5]
    behind = [f"A{distance + 1 + number}" for number in range(1, 6)]
    assert [at for at in behind if at not in ground(*codes).sight("A1")] == behind[:length]
    assert [at for at in behind if "A1" not in ground(*codes).sight(at)] == behind[:length]


@pytest.mark.rule("TA-B3")
@pytest.mark.parametrize(
    ("obstacle", "distance", "beyond", "length"),
    [("j0", 1, "o0", 1), ("j0", 10, "o0", 2), ("j1", 1, "o0", 2), ("j1", 1, "o1", 1)],
)
def test_a_shadow_is_shorter_from_far_above_and_longer_over_lower_ground(
    obstacle, distance, beyond, length
):
    hill = ground("o2", *["o0"] * (distance - 1), obstacle, *[beyond] * 5)
    # No map can have a third level, but only from there do these terms of the rule count.
    hill.level["A1"] = 3
    behind = [f"A{distance + 1 + number}" for number in range(1, 6)]
    assert [at for at in behind if at not in hill.sight("A1")] == behind[:length]


@pytest.mark.parametrize(
    ("rows", "sees"),
    [
        (("o0 o0 o0", "o0 o0 o0"), True),
        (("o0 j0 o0", "o0 o0 o0"), False),
        (("o0 o0 o0", "o0 j0 o0"), False),
    ],
)
def test_a_line_along_a_hexside_is_blocked_by_either_hex(rows, sees):
    assert ("C2" in ground(*rows).sight("A2")) == sees


@pytest.mark.parametrize(
    ("facing", "covered"),
    [
        ("south-west", "B5 C6"),
        ("west", "B4 B5"),
        ("north-west", "B4 C4"),
        ("north-east", "C4 D4"),
        ("east", "D4 D5"),
        ("south-east", "C6 D5"),
    ],
)
def test_an_arc_covers_the_two_hexes_beside_its_corner(facing, covered):
    betio = rules_with().theatre.ground
    found = [at for at in betio.neighbours["C5"] if betio.in_arc("C5", Facing(facing), at)]
    assert sorted(found) == covered.split()


@pytest.mark.parametrize(
    ("target", "facing", "turns"),
    [
        ("G5", "east", 0),
        ("F6", "south-east", 1),
        ("D6", "south-west", 2),
        ("C5", "west", 3),
        ("D3", "north-west", 2),
        ("F3", "north-east", 1),
    ],
)
def test_a_gun_turns_the_shorter_way_round(target, facing, turns):
    assert rules_with().theatre.ground.turn_towards("E5", Facing.EAST, target) == (facing, turns)


def test_the_shore_the_beach_the_surf_and_the_reef_lie_in_bands():
    strip = ground("~~ ~~", "~~ ~~", "~~ ~~", "o0 j1", "o0 o0")
    assert (strip.shore, strip.beach) == (("A4", "B4"), ("A4",))
    assert (strip.surf, strip.reef) == (("A3", "B3"), ("A2", "B2"))
    assert [strip.offshore(at) for at in ("A1", "A3", "A4")] == [3, 1, 0]


@pytest.mark.parametrize(
    ("rows", "cliffs", "cause"),
    [
        ((), (), "from 1 to 26 hexes wide"),
        (("",), (), "from 1 to 26 hexes wide"),
        (("o0 " * 27,), (), "from 1 to 26 hexes wide"),
        (("o0", "o0 o0", "o0 o0"), (), "row 1 of the map has 1 hexes, and the others 2"),
        (("o0 o0",), ("A1",), "needs two adjacent hexes"),
        (("o0 o0",), ("A1/Z9",), "needs two adjacent hexes"),
    ],
)
def test_a_faulty_map_is_explained(rows, cliffs, cause):
    with pytest.raises(Misfit, match=cause):
        Map(rows, cliffs)


def test_a_map_may_be_26_hexes_wide():
    assert ground("o0 " * 26).names[-1] == "Z1"


def test_sight_is_the_same_from_either_end_whichever_is_asked_first():
    betio = rules_with().scenario.ground()
    assert ("G5" in betio.sight("G3"), "E4" in betio.sight("G3")) == (False, True)
    assert ("G3" in betio.sight("G5"), "G3" in betio.sight("E4")) == (False, True)
    assert ("K3" in betio.sight("L4"), "L2" in betio.sight("L4")) == (False, True)


def test_a_facing_turns_clockwise():
    assert (Facing.WEST.turned(1), Facing.WEST.turned(-2)) == ("north-west", "south-east")
