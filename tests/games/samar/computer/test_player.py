"""The computer player's doctrine. benchmarks/balance.py measures its results."""

from random import Random

from pbem.games.samar.model.events import SmokeLaid
from pbem.games.samar.model.tables import SIDES, Box
from tests.games.samar.board import Board, as_before, orders


def advised(board):
    return board.play(*(board.rules.advise(board.view(side), Random(0)) for side in SIDES))


def test_the_destroyers_charge_under_smoke_while_the_carriers_run():
    board = advised(Board())
    start, enemy = board["St. Lo"].at, board["Kumano"].at
    advised(board)
    assert board["St. Lo"].at.distance(enemy) == start.distance(enemy) + 3
    assert len(board.events(SmokeLaid)[0].ships) == 7
    assert all(board.salvoes(ship, Box.TORPEDO) for ship in ("Johnston", "Hoel", "Heermann"))


def advice(board, side):
    return board.rules.advise(board.view(side), Random(0))


def test_spent_destroyers_fall_back_and_draw_in_as_the_enemy_closes():
    def station(gap):
        board = Board({"St. Lo": 0, "Hoel": 0, "Tone": -gap})
        board["Hoel"].loaded = False
        signal = advice(board, "allies")["groups"]["Destroyers"]
        return signal["move"]["do"], signal["distance"]

    assert [station(5), station(3)] == [("screen", 2), ("screen", 1)]


def test_flights_go_for_the_ships_that_they_can_keep_out_of_range():
    """Yamato and Nowaki are too far behind to matter, and the cruisers are nearly in reach."""
    places = {"St. Lo": 0, "Yamato": -9, "Nowaki": -12, "Tone": -5, "Kumano": -5}
    board = Board(places, flights=(1, 6), changes=as_before("air", "evasions_that_scatter"))
    assert advice(board, "allies")["air"] == {"Flight 2": "Kumano", "Flight 1": "Tone"}


def test_flights_go_in_pairs_for_a_crowded_hex():
    places = {"St. Lo": 0, "Haguro": (0, -5), "Tone": -5, "Kumano": -5, "Suzuya": -5}
    air = advice(Board(places, flights=(4, 6)), "allies")["air"]
    assert air["Flight 1"] == air["Flight 2"] != "Haguro"


def test_a_flight_passes_over_the_nearest_ship_if_she_is_disarmed():
    board = Board({"St. Lo": 0, "Kumano": -3, "Tone": -5}, flights=(6,))
    board["Kumano"].boxes.update(dict.fromkeys((Box.SECONDARY, Box.TERTIARY, Box.TORPEDO), 0))
    assert advice(board, "allies")["air"] == {"Flight 1": "Tone"}


def test_cruisers_spend_a_spare_salvo_on_escorts_but_keep_the_last_for_carriers():
    def targets(gap, reloads):
        board = Board({"St. Lo": 0, "Hoel": -2, "Tone": -gap})
        board["Tone"].reloads = reloads
        return advice(board, "japan")["groups"]["CruDiv 7"]["targets"]

    assert [targets(6, 1), targets(6, 0), targets(5, 1)] == [[], ["carriers"], ["carriers"]]


def test_a_ships_own_orders_are_cancelled():
    board = Board({"St. Lo": 0, "Dennis": 0, "Tone": -6}).play(orders(Dennis={"move": "stop"}))
    assert "Dennis" not in advised(board).state.commands["allies"].signals


def test_the_easy_player_makes_different_mistakes_and_all_are_legal():
    board = Board().play()
    for side in SIDES:
        tries = [board.rules.misjudge(board.view(side), Random(seed)) for seed in range(9)]
        assert advice(board, side) not in tries
        assert len({str(each) for each in tries}) == 3
        assert not any(board.problems(side, each) for each in tries)


def test_japan_gets_ahead_of_the_carriers():
    board = Board({"St. Lo": 0, "Nowaki": -1})
    board["St. Lo"].speed_lost = 9
    board.play({"groups": {"Carriers": {"move": "steer east"}}}, advice(board, "japan"))
    assert board["Nowaki"].at.q > board["St. Lo"].at.q
