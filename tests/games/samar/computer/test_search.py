"""What the hard player imagines, plans and values, and what the odds tell."""

from itertools import islice
from random import Random

import pytest

from pbem.computer.odds import odds
from pbem.computer.search import finish, search
from pbem.computer.trial import legal
from pbem.engine.canonical import canonical
from pbem.games.samar.model.orders import Launch, Signal, Verb
from pbem.games.samar.model.state import Engines
from pbem.games.samar.model.tables import SIDES, Box
from tests.games.samar.board import Board, orders

CARRIERS = {"St. Lo": 0, "White Plains": 0, "Kalinin Bay": 0}


def imagined(board, side, number=12):
    view = board.views.get(side) or board.view(side)
    states = [board.rules.imagine([view], Random(seed)) for seed in range(number)]
    for state in states:
        assert list(board.rules.validate(state)) == []
        assert canonical(board.rules.observe(state, side)) == canonical(view.known)
    return states


@pytest.mark.parametrize(("side", "enemy"), [SIDES, SIDES[::-1]])
def test_the_enemys_set_up_is_redrawn(side, enemy):
    assert len({tuple(s.at for s in each.fleet(enemy)) for each in imagined(Board(), side)}) > 5


def test_japan_redraws_the_flights_and_orders_but_keeps_the_smoke_that_it_saw():
    board = Board().play().play(orders(Hoel={"smoke": "yes"}, Escorts={"smoke": "no"}))
    commands = [state.commands["allies"] for state in imagined(board, "japan")]
    assert len({command.flights for command in commands}) > 5
    assert len({command.signals["Escorts"] for command in commands}) > 1
    for command in commands:
        escorts = [ship for ship in board.state.fleet("allies") if ship.kind.makes_smoke]
        assert [s.name for s in escorts if command.signal_for(s).smoke == "yes"] == ["Hoel"]


def test_no_flights_are_imagined_once_they_have_attacked():
    board = Board(orders="every cycle").play().play()
    assert {state.commands["allies"].flights for state in imagined(board, "japan", 2)} == {()}


def test_the_plans_are_legal_and_use_every_kind_of_order():
    board = Board().play()
    board["St. Lo"].engines = Engines.STOPPED
    plans = []
    for side in SIDES:
        some = list(islice(board.rules.plans(board.view(side), Random(1)), 200))
        assert not any(board.problems(side, plan) for plan in some[:20])
        plans += some
    signals = [s for plan in plans for part in ("groups", "ships") for s in plan[part].values()]
    given = [(key, value) for signal in signals for key, value in signal.items() if value]
    assert {key for key, _ in given} == {*Signal.__struct_encode_fields__}
    assert {value["do"] for _, value in given if isinstance(value, dict)} == {*Verb, *Launch}
    assert any(plan.get("air") for plan in plans)


def test_japans_battleships_start_apart_and_the_faster_clear_of_the_carriers_wake():
    board = Board()
    set_ups = [finish(search(board.rules, [board.view("japan")], Random(n))) for n in range(4)]
    assert {(s["set up"]["BatDiv 1"], s["set up"]["BatDiv 3"]) for s in set_ups} == {("D13", "D11")}
    assert len({str(each) for each in set_ups}) > 1


def test_hard_keeps_its_last_smoke_with_the_carriers():
    """The normal player sends Hoel off to charge, and leaves them in plain sight."""
    board = Board({**CARRIERS, "Hoel": 0, "Nagato": -5, "Kongo": (-3, -2)})
    chosen = finish(search(board.rules, [board.view("allies")], Random(0), effort=0.1))
    assert chosen["groups"]["Destroyers"]["move"]["do"] == "screen"


def test_hards_first_plan_sends_ships_at_every_fast_heavy_group():
    board = Board().play()
    plan = next(iter(board.rules.plans(board.view("allies"), Random(0))))
    quarries = {signal["move"]["with"] for signal in plan["ships"].values()}
    assert quarries == {"BatDiv 3", "CruDiv 5", "CruDiv 7"}


def test_hards_japan_divides_every_heavy_group_against_the_charge():
    board = Board().play()
    view = board.view("japan")
    for plan in islice(board.rules.plans(view, Random(0)), 2):
        apart = {ship.group for ship in view.known.ours if ship.name in plan["ships"]}
        assert apart == {"BatDiv 1", "BatDiv 3", "CruDiv 5", "CruDiv 7"}


def test_the_odds_of_a_set_up_look_ahead_to_the_first_round():
    board = Board()
    view = board.view("japan")
    found = finish(odds(board.rules, [view], legal(board.rules, view, {}), effort=0.4))
    chances = {each.text: each.share for each in found.chances}
    assert chances["In round 1, BatDiv 3 will hit a carrier"] > 0
    assert chances["In round 1, DesRon 2 will hit a carrier"] == 0


def chance(board):
    return board.rules.evaluate(board.state, "japan")


def test_japans_chance_grows_with_damage_and_falls_with_range_and_a_screen():
    def position(gap=5, hull=6, **others):
        board = Board({**CARRIERS, "Kumano": -gap, "Kongo": -gap, **others})
        board["St. Lo"].boxes[Box.HULL] = hull
        return board

    assert chance(position(hull=4)) > chance(position()) > chance(position(gap=8))
    assert chance(position(Hoel=-1)) < chance(position(Hoel=(0, 5)))
    assert chance(position(Hoel=-1).sink(*CARRIERS)) > chance(position(Hoel=-1))
    assert position().rules.evaluate(position().state, "allies") == 1 - chance(position())


def test_kuritas_roll_does_not_change_the_worth_of_a_round():
    def after(roll):
        board = Board({**CARRIERS, "Kumano": -5})
        board.state.round = 2
        return chance(board.play(rolls={"break-off": [roll]}))

    assert 0 < after(1) == after(6)


def test_the_odds_tell_a_charge_from_a_flight():
    board = Board({"St. Lo": 9, "Hoel": 0, "Yamato": -7}, flights=(6,))
    view = board.view("allies")

    def chances(move):
        given = orders(Destroyers={"move": move, "distance": 1, "torpedoes": "within 1"})
        found = finish(odds(board.rules, [view], legal(board.rules, view, given), effort=0.1))
        return {each.text: each.share for each in found.chances}

    charge, flight = chances("chase Yamato"), chances("flee")
    assert (charge["Destroyers will be fired on"], flight["Destroyers will be fired on"]) == (1, 0)
    torpedo = "Destroyers will hit with a torpedo"
    assert charge[torpedo] > flight[torpedo] == 0
    assert 0 < charge["Flight 1 makes its target evade"] < 1
