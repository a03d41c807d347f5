import pytest

from pbem.engine.hexes import Hex
from pbem.games.samar.model.events import Hindrance, SmokeLaid, SquallRolled
from pbem.games.samar.model.state import Fate
from pbem.games.samar.model.tables import Box
from tests.games.samar.board import Board, orders

SMOKE = {"smoke": "yes"}
AT_THE_CARRIER = orders(Kongo={"targets": ["St. Lo"]})


def dice_at_carrier(at, *smoke):
    makers = dict(zip(("Hoel", "Heermann", "Johnston"), smoke, strict=False))
    board = Board({"Kongo": 0, "St. Lo": at, **makers})
    first = board.play(orders(Destroyers=SMOKE), AT_THE_CARRIER).salvoes("Kongo")[0]
    return len(first.dice.faces) if first.target == "St. Lo" else None


@pytest.mark.rule("SA-T7", "SA-29", "SA-30")
def test_one_smoke_hex_halves_and_two_block():
    through = [(5,), (3,), (3, 5), (3, 4), (6,), (0, 3)]
    assert [dice_at_carrier(5, *smoke) for smoke in through] == [4, 4, 4, None, 8, 4]


def test_along_a_hexside_the_clearer_side_counts():
    assert dice_at_carrier((2, 2), (1, 0), (2, 1)) == 8
    assert dice_at_carrier((2, 2), (1, 0), (0, 1), (2, 1)) == 4


@pytest.mark.rule("SA-26")
def test_smoke_lies_where_a_ship_started_and_where_she_went():
    board = Board({"Dennis": 0, "Yahagi": 20, "Tone": 15})
    moving = {**SMOKE, "move": "steer east"}
    board.play(orders(Dennis=moving), orders(Yahagi=moving))
    assert [laid.hexes for laid in board.events(SmokeLaid)[:2]] == [
        (Hex(0, 0), Hex(1, 0)),
        (Hex(20, 0), Hex(21, 0)),
    ]
    assert "cruisers cannot make smoke" in board.problems("japan", orders(Tone=SMOKE))[0]


@pytest.mark.rule("SA-27", "SA-29")
def test_a_ship_at_rest_smokes_her_own_hex_which_halves_torpedoes_too():
    board = Board({"Tone": 0, "Hoel": 2})
    board.play(orders(Hoel=SMOKE), orders(Tone={"torpedoes": "within 2"}))
    assert board.events(SmokeLaid)[0].hexes == (Hex(2, 0),)
    assert board.dice("Tone", Box.TORPEDO) == {5: 2}


@pytest.mark.rule("SA-28")
def test_smoke_clears_after_the_torpedo_impulse():
    board = Board({"Kongo": 0, "St. Lo": 5, "Hoel": 3})
    board.play(orders(Hoel={**SMOKE, "move": "steer south-east"}), AT_THE_CARRIER)
    assert list(board.dice("Kongo").values())[:2] == [4, 8]


@pytest.mark.rule("SA-T12", "SA-32")
def test_each_hex_of_carriers_rolls_for_a_squall_before_each_gunnery_impulse():
    board = Board({"Kongo": 0, "St. Lo": 5, "Gambier Bay": 5, "Hoel": 9})
    board.play(rolls={"squall": [4, 5, 1, 6, 2]})
    assert [event.at for event in board.events(SquallRolled)] == [Hex(5, 0)] * 5
    assert list(board.dice("Kongo")) == [4, 12, 20]
    assert Hindrance.NO_SIGHT in board.hindrances("Kongo")


@pytest.mark.rule("SA-33")
def test_no_fire_enters_leaves_or_crosses_a_squall():
    board = Board({"Tone": 0, "St. Lo": 1, "Hoel": 2})
    board.play(orders(Hoel={"torpedoes": "within 2"}), rolls={"squall": [6]})
    firsts = [board.salvoes(ship)[0].impulse for ship in ("Tone", "St. Lo", "Hoel")]
    assert firsts == [8, 8, 8]


@pytest.mark.rule("SA-T13", "SA-31")
@pytest.mark.parametrize(("distance", "fate"), [(6, Fate.IN_PLAY), (7, Fate.EXITED)])
def test_smoke_hides_no_ship_that_would_exit(distance, fate):
    board = Board({"Kongo": 0, "St. Lo": distance, "Hoel": 4, "Heermann": 5})
    board.play(orders(Destroyers=SMOKE, Carriers={"exit": "yes"}), AT_THE_CARRIER)
    assert "St. Lo" not in {salvo.target for salvo in board.salvoes("Kongo")}
    assert board["St. Lo"].fate is fate


@pytest.mark.rule("SA-32")
def test_only_hexes_with_a_carrier_in_play_roll_for_squalls():
    board = Board({"Kongo": 0, "St. Lo": 9, "Gambier Bay": 10, "Kitkun Bay": 11, "Hoel": 12})
    board.sink("Kitkun Bay").play()
    assert [event.at.q for event in board.events(SquallRolled) if event.impulse == 4] == [9, 10]


@pytest.mark.rule("SA-33")
@pytest.mark.parametrize(("squall", "first_shot"), [(0, 8), (1, 8), (2, 8), (3, 4)])
def test_a_squall_stops_a_shot_only_if_it_lies_on_the_line_of_fire(squall, first_shot):
    board = Board({"Hoel": 0, "Tone": 2, "St. Lo": squall}).play(rolls={"squall": [5]})
    assert board.salvoes("Hoel")[0].impulse == first_shot


@pytest.mark.rule("SA-29")
@pytest.mark.parametrize(("distance", "dice"), [(0, 2), (1, 3)])
def test_smoke_in_the_firers_hex_counts_only_if_the_target_is_there_too(distance, dice):
    board = Board({"Hoel": 0, "Tone": distance}).play(orders(Hoel=SMOKE))
    assert board.dice("Hoel", Box.TERTIARY)[4] == dice


@pytest.mark.rule("SA-26")
def test_only_the_ships_ordered_to_make_smoke_do_so():
    board = Board({"Hoel": 0, "Johnston": 1, "Dennis": 2, "Tone": 9})
    board.play(orders(Destroyers=SMOKE, Johnston={"smoke": "no"}))
    assert board.events(SmokeLaid, "japan")[0] == SmokeLaid(2, "allies", ("Hoel",), (Hex(0, 0),))
