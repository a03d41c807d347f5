"""Initiative, weather and the length of a turn."""

import pytest

from pbem.games.atlantic.model.events import InitiativeWon, TurnCutShort, WeatherRolled
from pbem.games.atlantic.model.state import Tally
from tests.games.atlantic.board import FAEROES, Board


@pytest.mark.rule("AT-79")
@pytest.mark.parametrize(
    ("marker", "dice", "winner", "totals", "after"),
    [
        (0, [5, 5], "axis", (5, 5), 1),
        (0, [6, 5], "allies", (6, 5), -1),
        (1, [5, 6], "allies", (6, 6), 0),
        (1, [5, 7], "axis", (7, 6), 2),
        (2, [5, 8], "axis", (8, 7), 2),
        (-2, [7, 5], "axis", (7, 7), -1),
        (-2, [8, 5], "allies", (8, 7), -2),
    ],
)
def test_the_marker_helps_one_side_and_moves_towards_the_loser(marker, dice, winner, totals, after):
    board = Board()
    board.state.marker = marker
    (won,) = board.play({"initiative": dice}).events(InitiativeWon)
    assert (won.winner, (won.winning.total, won.losing.total)) == (winner, totals)
    assert board.state.marker == after


@pytest.mark.rule("AT-82")
@pytest.mark.parametrize(
    ("turn", "die", "weather", "band"),
    [
        (3, 1, "poor", (1, 7)),
        (3, 7, "poor", (1, 7)),
        (3, 8, "storm", (8, None)),
        (4, 3, "fine", (None, 3)),
        (4, 4, "poor", (4, 7)),
        (4, 7, "poor", (4, 7)),
        (4, 8, "storm", (8, None)),
        (5, 8, "fine", (None, 8)),
        (5, 9, "poor", (9, 9)),
        (5, 10, "storm", (10, None)),
        (6, 10, "fine", (None, 10)),
        (7, 5, "fine", (None, 5)),
        (7, 6, "poor", (6, 9)),
        (7, 9, "poor", (6, 9)),
        (7, 10, "storm", (10, None)),
        (8, 3, "fine", (None, 3)),
        (8, 4, "poor", (4, 8)),
        (8, 8, "poor", (4, 8)),
        (8, 9, "storm", (9, None)),
    ],
)
def test_the_weather_table(turn, die, weather, band):
    first, *_ = Board(turn).play({"weather": [die]}).events(WeatherRolled)
    assert (first.weather, (first.roll.at_least, first.roll.at_most)) == (weather, band)
    assert first.roll.sides == 10


@pytest.mark.rule("AT-82")
@pytest.mark.parametrize(
    ("north", "south"), [("fine", "fine"), ("poor", "fine"), ("storm", "poor")]
)
def test_the_south_is_fine_unless_the_north_has_a_storm(north, south):
    turn = Board().turn(weather=north)
    assert (turn.weather_in(FAEROES), turn.weather_in("Caribbean")) == (north, south)


@pytest.mark.rule("AT-81")
@pytest.mark.parametrize(("die", "rounds"), [(6, [1, 2]), (7, [1, 2, 3])])
def test_two_storms_cut_the_turn_short_on_six(die, rounds):
    board = Board().play({"weather": [10, 10], "short turn": [die]})
    assert [each.round for each in board.events(WeatherRolled)] == rounds


@pytest.mark.rule("AT-81")
def test_without_a_storm_every_round_is_played():
    board = Board().play({"weather": [9, 9, 9], "short turn": [1]})
    assert (len(board.events(WeatherRolled)), board.events(TurnCutShort)) == (3, [])


@pytest.mark.rule("AT-55", "AT-76")
def test_a_major_victory_stops_the_calendar_in_the_middle_of_an_exchange():
    board = Board(2, **{"turns per exchange": 6})
    board.state.history = [Tally(10, 3, 65, 0, 0, 0)]
    assert board.play().position.outcome.winners == ("allies",)
    assert (board.state.situation.turn, len(board.state.history)) == (3, 3)


@pytest.mark.rule("AT-81", "AT-82", "AT-78")
@pytest.mark.parametrize(("roll", "rounds"), [(3, 2), (4, 3)])
def test_a_storm_can_cut_the_turn_short(roll, rounds):
    board = Board().play({"weather": [10, 6, 5], "short turn": [roll]})
    assert [e.weather for e in board.events(WeatherRolled)] == ["storm", "poor", "fine"][:rounds]
