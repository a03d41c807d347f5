"""What the hard player imagines, plans and chooses."""

from itertools import islice
from random import Random

from pbem.computer.odds import odds
from pbem.computer.search import finish, search
from pbem.engine.orders.fields import in_force
from pbem.games.coral_sea.computer.estimate import Estimate
from pbem.games.coral_sea.model.tables import Role
from tests.games.coral_sea.board import Board, force


def imagined(board, views, times=30):
    return [board.rules.imagine(views, Random(seed)) for seed in range(times)]


def under(state, area):
    (marker,) = state.on_surface("japan", area)
    return frozenset(ship.name for ship in marker.ships)


def test_an_unseen_marker_may_be_the_fleet_or_the_dummy_whatever_is_really_there():
    board = Board.quiet()
    board.put("Red", ["Aoba", "Kako", "Ushio"], "Guadalcanal")
    guesses = {under(state, "Guadalcanal") for state in imagined(board, [board.view("allies")])}
    assert frozenset() in guesses
    assert any("Shokaku" in guess for guess in guesses)


def test_a_marker_that_was_looked_over_keeps_its_ships():
    board = Board.quiet()
    board.put("Red", ["Aoba", "Kako", "Ushio"], "Coral Sea")
    states = imagined(board, [board.play().views["allies"]])
    assert {under(state, "Coral Sea") for state in states} == {frozenset(["Aoba", "Kako", "Ushio"])}


def test_the_imagined_enemy_does_not_see_through_our_dummy():
    board = Board.quiet()
    board.station(board.force("allies", "Dummy"), "New Caledonia")
    for state in imagined(board, [board.view("allies")], 3):
        theirs = board.rules.observe(state, "japan")
        assert ([contact.kinds for contact in theirs.contacts], theirs.sightings) == ([()], ())
        assert [f.role for f in state.at_sea("allies")] == [Role.DUMMY]


def test_its_plans_vary_every_standing_order():
    board = Board.quiet()
    plans = list(islice(board.rules.plans(board.view("japan"), Random(0)), 40))
    forces = [each for plan in plans for each in plan["forces"].values() if each]
    for order in ("sail", "attack", "then", "intercept", "fighters", "withdraw", "prefer"):
        assert len({str(each[order]) for each in forces if order in each}) > 1, order
    assert {plan["night action"] for plan in plans} == {True, False}


def test_ahead_in_the_last_phase_it_does_not_risk_its_last_crippled_carrier():
    board = Board.quiet(phase=6)
    lexington = board.ship("Lexington")
    board.force("allies", "TF 11").ships.remove(lexington)
    lexington.steps, board.ship("Yorktown").steps = 0, 1
    board.state.sunk.append(lexington)
    board.state.commands["allies"].score = 12
    for seed in range(3):
        orders = finish(search(board.rules, [board.view("allies")], Random(seed), 0.1))
        forces = filter(None, orders["forces"].values())
        assert [each["sail"] for each in forces if "Yorktown" in each["ships"]] == [[]]


def test_the_odds_tell_the_way_under_the_bombers_from_the_way_round():
    board = Board()
    view = board.view("allies")

    def risk(*route):
        orders = board.check("allies", force("Chicago", sail=list(route))).orders
        found = finish(odds(board.rules, [view], in_force(board.rules.form(view), orders), 0.2))
        return next(each.share for each in found.chances if each.text == "Chicago loses a ship")

    assert risk("Brisbane", "New Caledonia") + 0.2 < risk("Coral Sea", "New Caledonia")


def test_all_seeing_plans_with_the_submarines_and_the_dummy_known():
    board = Board.quiet()
    board.put("Boat", ["RO-33"], "Brisbane")
    board.station(board.force("japan", "Dummy"), "Guadalcanal")
    view = board.view("allies")
    fogged, clear = (
        Estimate(board.rules.theatre, each.known)
        for each in (view, board.rules.unveil(view, board.state))
    )
    assert (fogged.submarines_met((), "Brisbane"), fogged.occupied) == (0, {"Guadalcanal"})
    assert (clear.submarines_met((), "Brisbane"), clear.occupied) == (1, set())


def test_its_soundest_plan_lies_in_ambush_and_contests_the_areas_that_nobody_holds():
    board = Board.quiet()
    plan = next(board.rules.plans(board.view("japan"), Random(0)))
    forces = [each for each in plan["forces"].values() if each and each.get("sail")]
    boats = [each for each in forces if "then" not in each]
    assert boats
    assert all(each["attack"] == each["sail"][-1:] for each in boats)
    assert len({each["sail"][-1] for each in forces if each.get("ships")}) >= 3


def test_some_plans_tell_the_bombers_what_to_go_for():
    board = Board()
    plans = islice(board.rules.plans(board.view("japan"), Random(0)), 40)
    wishes = {tuple(plan["air"]["Rabaul Bomber 1"].get("prefer", ())) for plan in plans}
    assert wishes == {(), ("destroyers",)}
