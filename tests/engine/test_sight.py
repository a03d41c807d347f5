from pbem.engine.hexes import Hex, within
from pbem.engine.sight import sight_lines

HERE = Hex(0, 0)


def test_nothing_lies_between_neighbours():
    assert sight_lines(HERE, HERE) == sight_lines(HERE, Hex(0, 1)) == [[]]


def test_a_line_along_a_row_crosses_its_hexes_in_order():
    assert sight_lines(Hex(5, 2), Hex(2, 2)) == [[Hex(4, 2), Hex(3, 2)]]


def test_a_line_along_a_hexside_has_two_sides():
    assert sorted(sight_lines(HERE, Hex(2, 2))) == [
        [Hex(0, 1), Hex(1, 1), Hex(1, 2)],
        [Hex(1, 0), Hex(1, 1), Hex(2, 1)],
    ]


def test_a_hex_that_is_clipped_counts_and_one_touched_at_a_corner_does_not():
    assert sight_lines(HERE, Hex(3, 1)) == [[Hex(1, 0), Hex(1, 1), Hex(2, 0), Hex(2, 1)]]
    assert sight_lines(HERE, Hex(4, 1)) == [[Hex(1, 0), Hex(2, 0), Hex(2, 1), Hex(3, 1)]]


def test_sight_is_the_same_both_ways():
    for there in within(HERE, 7):
        out, back = sight_lines(HERE, there), sight_lines(there, HERE)
        assert set(map(frozenset, out)) == set(map(frozenset, back))
