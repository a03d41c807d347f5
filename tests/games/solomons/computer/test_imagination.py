"""Imagined states keep what was seen and redraw the rest, and the odds are made from them."""

from random import Random

from pbem.computer.odds import odds
from pbem.computer.search import finish
from pbem.engine.orders.fields import in_force
from pbem.games.solomons.model.state import Sighting
from tests.games.solomons.board import Board


def imagined(board, views, times=20):
    return [board.rules.imagine(views, Random(seed)) for seed in range(times)]


def cards_in(state, contact):
    (force,) = (each for each in state.commands["japan"].forces if each.contact == contact)
    return sorted(ship.card for ship in force.ships)


def test_a_force_that_was_fought_is_as_it_was_seen_and_another_is_redrawn():
    board = Board(turn=41)
    seen = board.put("japan", "A", ["Aoba", "Fubuki", "Fubuki"], "1809")
    board.put("japan", "B", ["Tone"], "1608")
    ships = ("Aoba", "Aoba class", 1), ("", "Fubuki", 0), ("", "Fubuki", 0)
    board.allies.sightings = [Sighting(40, seen.hex, seen.contact, ships)]
    states = imagined(board, [board.view("allies")])
    for state in states:
        assert cards_in(state, "Contact A") == ["Aoba class", "Fubuki", "Fubuki"]
        assert [s.damage for s in state.commands["japan"].ships if s.name == "Aoba"] == [1]
    assert len({tuple(cards_in(state, "Contact B")) for state in states}) > 10


def test_garrisons_and_submarines_are_redrawn_but_a_fresh_count_stands():
    board = Board(turn=41)
    board.allies.garrisons_seen["Guadalcanal"] = 40, 17
    states = imagined(board, [board.view("allies")])
    assert {state.islands["Guadalcanal"].troops["japan"] for state in states} == {17}
    assert len({state.islands["Bougainville"].troops["japan"] for state in states}) > 2
    boats = [[force.hex for force in state.commands["japan"].forces] for state in states]
    assert [] in boats
    assert len({place for places in boats for place in places}) > 4


def test_the_enemy_knows_the_ships_that_it_has_fought_and_no_others():
    board = Board()
    board.put("allies", "Met", ["Helena"], "1518")
    board.put("allies", "Unmet", ["Portland"], "2520")
    board.put("japan", "Foe", ["Tone"], "1518")
    (state,) = imagined(board, [board.play().views["allies"]], times=1)
    known_to_japan = [(each.contact, each.ships) for each in state.commands["japan"].sightings]
    assert known_to_japan == [("Contact Met", (("Helena", "St. Louis class", 0),))]


def landing_odds(guarded):
    board = Board(turn=41)
    board.put("allies", "Convoy", ["Transport"], "2414", troops=5)
    if guarded:
        board.put("japan", "Guard", ["Kongo"], "San Cristobal")
    view = board.view("allies")
    plan = {"forces": {"Convoy": {"plan": ["sail to San Cristobal", "unload"]}}}
    orders = in_force(board.rules.form_for(view), board.check("allies", plan).orders)
    found = finish(odds(board.rules, [view], orders, effort=0.25))
    return {chance.text: chance.share for chance in found.chances}


def test_the_odds_show_what_a_battleship_off_the_beach_does_to_a_landing():
    clear, guarded = landing_odds(guarded=False), landing_odds(guarded=True)
    lands = "Convoy unloads on San Cristobal by turn 45"
    assert clear[lands] > 0.6 > 0.3 > guarded[lands]
    assert (
        guarded["Convoy meets enemy ships by turn 48"]
        > 0.7
        > 0.3
        > clear["Convoy meets enemy ships by turn 48"]
    )


def test_the_odds_follow_a_voyage_through_stops_in_play():
    board = Board(turn=41)
    board.put("allies", "Convoy", ["Transport"], "New Hebrides", troops=5)
    view = board.view("allies")
    plan = {"sleep until": 41, "forces": {"Convoy": {"plan": ["sail to San Cristobal", "unload"]}}}
    orders = in_force(board.rules.form_for(view), board.check("allies", plan).orders)
    chances = finish(odds(board.rules, [view], orders, effort=0.2)).chances
    assert chances[-1].text == "Convoy unloads on San Cristobal by turn 50"
    assert chances[-1].share > 0.25  # It would be 0 if the odds ended with turn 41.
