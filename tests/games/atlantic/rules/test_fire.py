"""The factors that each side fires with, the combat table, and air combat."""

import pytest

from pbem.games.atlantic.model.terms import CombatType
from pbem.games.atlantic.rules import combat_table
from tests.games.atlantic.board import MAY_1940, NORWAY, Board


def meeting(*units, convoy=0, turn=MAY_1940, **how):
    board = Board(turn).convoys({NORWAY: convoy} if convoy else {})
    for unit in units:
        board.place(NORWAY, unit, box=0, **how)
    return board


@pytest.mark.rule("AT-82", "AT-101")
@pytest.mark.parametrize(
    ("turn", "unit", "convoy", "weather", "asw"),
    [
        (14, "York", 0, "fine", 1),
        (15, "York", 0, "fine", 2),
        (15, "Escort 1", 0, "fine", 2),
        (14, "Hood", 10, "fine", 0),
        (15, "Hood", 9, "fine", 1),
        (15, "Escort 1", 10, "fine", 4),
        (20, "Sunderland 1939", 0, "fine", 3),
        (21, "Sunderland 1939", 0, "fine", 6),
        (20, "Sunderland 1939", 0, "poor", 2),
        (20, "Warwick 1939", 0, "poor", 2),
        (20, "Warwick 1939", 0, "storm", 0),
    ],
)
def test_asw(turn, unit, convoy, weather, asw):
    assert meeting(unit, convoy=convoy, turn=turn).parties(weather=weather)["allies"].asw == asw


@pytest.mark.rule("AT-104")
@pytest.mark.parametrize(
    ("unit", "plane", "attack", "asw"),
    [
        ("Hood", "", 3, 0),
        ("York", "", 1, 1),
        ("Escort 5", "", 0, 2),
        ("Eagle", "carrier plane", 0, 0),
    ],
)
def test_a_damaged_ship_has_half_its_factors_and_flies_no_plane(unit, plane, attack, asw):
    party = meeting(unit, damaged=True, plane=plane).parties()["allies"]
    assert (party.attack(party.members[0].arm), party.asw) == (attack, asw)


@pytest.mark.rule("AT-100")
@pytest.mark.parametrize(
    ("kind", "units", "convoy", "allied", "axis"),
    [
        ("submarine", ["York", "Hood", "U-boat 1", "Graf Spee"], 3, 1, 3),
        ("surface", ["York", "Hood", "U-boat 1", "Graf Spee"], 3, 8, 7),
        ("surface", ["York", "Hood", "U-boat 1"], 0, 1, 3),
        ("surface", ["Beaufort 1939", "U-boat 1"], 0, 0, 0),
        ("surface", ["Graf Spee"], 3, 0, 4),
        ("air", ["York", "Beaufort 1939", "Condor 1939"], 0, 0, 4),
    ],
)
def test_the_factors_in_each_type_of_combat(kind, units, convoy, allied, axis):
    allies, enemy = meeting(*units, convoy=convoy).parties().values()
    kind = CombatType(kind)
    assert (allies.factors(kind, enemy), enemy.factors(kind, allies)) == (allied, axis)


@pytest.mark.rule("AT-103")
@pytest.mark.parametrize(("convoy", "ships"), [(0, 1), (1, 2), (3, 2), (4, 3)])
def test_three_convoy_points_or_part_count_as_a_ship(convoy, ships):
    assert meeting("York", "Beaufort 1939", convoy=convoy).parties()["allies"].ships == ships


@pytest.mark.rule("AT-103")
@pytest.mark.parametrize(("kind", "targets"), [("submarine", 1), ("surface", 2)])
def test_a_convoy_in_submarine_combat_fires_only_at_the_boats(kind, targets):
    board = meeting("York", "U-boat 1", "Graf Spee", convoy=3).fight(kind)
    assert (board.share("allies").targets, board.share("axis").targets) == (targets, 2)


@pytest.mark.rule("AT-103")
def test_the_least_factors_for_each_column():
    table = Board().rules.scenario.combat
    least = [1, 2, 3, 5, 7, 10, 14, 19, 25, 32, 40, 50]
    assert [combat_table.column(table, factors) for factors in least] == list(range(1, 13))
    assert [combat_table.column(table, factors - 1) for factors in least] == list(range(12))


@pytest.mark.rule("AT-103")
@pytest.mark.parametrize(
    ("column", "ships", "results"),
    [
        (4, 0, ""),
        (4, 1, "DA"),
        (4, 2, "XA"),
        (4, 4, "XA"),
        (4, 5, "XDA"),
        (4, 7, "XDA"),
        (4, 8, "XDAAA"),
        (3, 2, "DA"),
        (11, 1, "XDAAA"),
        (12, 1, "XXAA"),
    ],
)
def test_more_ships_take_more_hits(column, ships, results):
    assert "".join(combat_table.results(Board().rules.scenario.combat, column, ships)) == results


@pytest.mark.rule("AT-98")
@pytest.mark.parametrize(
    ("bought", "allied", "axis"), [((), 4, 3), (["attack"], 4, 4), (["defence"] * 2, 2, 3)]
)
def test_surprise_shifts_a_column_up_or_the_enemys_down(bought, allied, axis):
    board = meeting("Hood", "Graf Spee").fight("surface", bought=bought)
    assert (board.share("allies").column, board.share("axis").column) == (allied, axis)


@pytest.mark.rule("AT-102")
@pytest.mark.parametrize(
    ("die", "fate", "factors", "place"),
    [
        (3, "unharmed", 4, NORWAY),
        (4, "aborted", 0, "Kiel"),
        (6, "aborted", 0, "Kiel"),
        (7, "sunk", 0, None),
    ],
)
def test_a_bomber_is_turned_back_on_seven_and_lost_on_ten(die, fate, factors, place):
    board = meeting("Blenheim 1939", "Condor 1939", convoy=3).fight("air", {"air combat": [die]})
    (dogfight,) = board.share("axis").dogfights
    assert (dogfight.roll.modifier, dogfight.fate) == (3, fate)
    assert (board.share("axis").factors, board.share("allies").dogfights) == (factors, ())
    assert getattr(board.unit("Condor 1939"), "place", None) == place


@pytest.mark.rule("AT-98", "AT-102")
@pytest.mark.parametrize(
    ("escort", "bought", "by", "modifier"),
    [
        (["Messerschmitt 1939"], (), "axis", 0),
        ([], ["air combat"], "axis", 2),
        ([], ["air combat"] * 2, "allies", 5),
    ],
)
def test_each_side_counts_its_best_air_rating_and_what_it_bought(escort, bought, by, modifier):
    board = meeting("Blenheim 1939", "Beaufort 1939", "Condor 1939", *escort, convoy=3)
    board.fight("air", {"air combat": [1, 1]}, bought, by)
    assert [each.roll.modifier for each in board.share("axis").dogfights] == [modifier]


@pytest.mark.rule("AT-102")
@pytest.mark.parametrize(
    ("bomber", "ships", "weather", "factors"),
    [
        ("Condor 1939", ["Anson", "York"], "fine", 4),
        ("Condor 1939", ["Anson", "Hood"], "fine", 3),
        ("Condor 1939", ["Anson", "Hood"], "poor", 1),
        ("Junkers 1939", ["Anson", "Howe", "Hood", "Formidable"], "fine", 0),
        ("Condor 1939", ["Beaufort 1939"], "fine", 0),
    ],
)
def test_every_five_anti_aircraft_take_one_from_the_strike(bomber, ships, weather, factors):
    share = meeting(bomber, *ships).fight("air", weather=weather).share("axis")
    assert (share.factors, share.dogfights) == (factors, ())


@pytest.mark.rule("AT-102")
@pytest.mark.parametrize(
    ("die", "plane", "lost"), [(5, "carrier plane", None), (8, "", {"carrier plane": 1})]
)
def test_a_carrier_keeps_a_plane_that_is_only_turned_back(die, plane, lost):
    board = meeting("Messerschmitt 1939", "U-boat 1")
    board.place(NORWAY, "Eagle", box=0, plane="carrier plane")
    assert board.fight("air", {"air combat": [die]}).share("allies").factors == 0
    assert (board.unit("Eagle").place, board.unit("Eagle").plane) == (NORWAY, plane)
    assert board.state.losses.get("commonwealth") == lost
