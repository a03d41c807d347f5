"""Heavy ships that run from torpedoes, and what the players are told of it."""

import pytest

from pbem.computer.trial import legal
from pbem.games.samar.model.events import TurnedAway
from pbem.games.samar.model.state import Engines
from pbem.games.samar.model.tables import Box
from pbem.games.samar.report.history import ships_at_start
from tests.games.samar.board import Board, as_before, orders

WEST = {"move": "steer west"}
ALL_WEST = orders(CruDiv_7=WEST, BatDiv_3=WEST, DesRon_10=WEST, CruDiv_5=WEST)


def launch_at(target, **how):
    """They pass two hexes from Hoel in the first cycle, and she misses."""
    places = {"Hoel": 0, "Tone": -1, "Kongo": -1, "Nowaki": -1, "Haguro": (0, -1)}
    hoel = {"torpedoes": "within 2", "targets": [target]}
    return Board(places, **how).play(orders(Hoel=hoel), ALL_WEST)


@pytest.mark.rule("SA-B14")
def test_the_heavy_ships_in_the_hex_lose_four_cycles_but_still_fire():
    board = launch_at("Tone")
    assert board.events(TurnedAway, "japan") == [TurnedAway(5, ("Kongo", "Tone"), "Hoel")]
    assert [len(board.moves(s)) for s in ("Tone", "Kongo", "Nowaki", "Haguro")] == [1, 1, 5, 4]
    assert len(board.salvoes("Kongo", Box.PRIMARY)) == 5
    assert board.play().moves("Tone") == [3, 7, 11, 15]


@pytest.mark.rule("SA-B14")
def test_torpedoes_at_a_light_ship_turn_nobody():
    board = launch_at("Nowaki")
    assert board.salvoes("Hoel", Box.TORPEDO)
    assert len(board.moves("Tone")) == 4


@pytest.mark.rule("SA-B14")
def test_another_launch_starts_the_count_afresh_and_a_stopped_ship_cannot_turn():
    board = Board({"Hoel": 0, "Johnston": 0, "Heermann": 5, "Tone": -2, "Kongo": -2})
    board["Kongo"].engines = Engines.WRECKED
    board.play(orders(Destroyers={"torpedoes": "within 2"}, Heermann=WEST))
    turns = [(event.impulse, event.ships) for event in board.events(TurnedAway)]
    assert turns == [(5, ("Tone",)), (21, ("Tone",))]
    assert board.play(None, orders(CruDiv_7=WEST)).moves("Tone") == []


def test_without_the_setting_nobody_turns():
    board = launch_at("Tone", changes=as_before("fire", "turn_away_cycles"))
    assert (board.events(TurnedAway), len(board.moves("Tone"))) == ([], 4)


def test_the_report_and_the_scenes_tell_of_it():
    board = launch_at("Tone")
    rules, view = board.rules, board.views["japan"]
    brief = rules.brief(view)
    assert "Torpedoes forced our Kongo and Tone to turn away." in brief.news
    assert brief.setbacks == (
        "Our Kongo and Tone fell behind the forecast, slowed by turning from torpedoes (SA-B14).",
    )
    assert any("no headway for 4 cycles" in scene.text for scene in rules.scenes(view))
    assert not any(ship.turning_away for ship in ships_at_start(view))


def test_the_chart_the_forecast_and_the_survey_allow_for_it():
    board = Board({"Hoel": 9, "Tone": 0, "Kongo": 1})
    board["Tone"].turning_away = (3,)
    rules, view = board.rules, board.view("japan")
    [chart] = rules.charts(view)
    assert [c.name for c in chart.counters if c.note == "turning away"] == ["Tone"]
    survey = rules.survey(view, legal(rules, view, {}), ("ships", "Tone"))
    assert len(survey.reaches) == 7
    [told] = (text for text in board.forecast("japan", {}) if text.startswith("Tone"))
    assert told.endswith("Turning from torpedoes costs 3 more cycles (SA-B14).")


def test_a_ship_that_would_wait_for_her_is_warned():
    board = Board({"Hoel": 9, "Tone": 0, "Kumano": 0})
    board["Tone"].turning_away = (3,)
    told = board.forecast("japan", orders(CruDiv_7={**WEST, "stragglers": "wait"}))
    assert any(text.startswith("Kumano will wait for Tone, turning from") for text in told)
