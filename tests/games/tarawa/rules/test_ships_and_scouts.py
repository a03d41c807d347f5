import pytest

from pbem.engine.orders.fields import standing
from pbem.games.tarawa.model.events import Shelled
from tests.games.tarawa.board import Board, flat

SHELL = {"Ringgold": {"shell": "G4"}}
SCOUT = {"Baker 1": {"scout": "G4"}}


def masked(name, **more):
    return Board({"Baker 1": "F4", name: "G4", **more}).set(name, concealed=True)


@pytest.mark.rule("TA-B14")
@pytest.mark.parametrize(("roll", "is_killed"), [(6, True), (7, False)])
def test_neither_cover_nor_concealment_shields_against_a_salvo(roll, is_killed):
    board = masked("Rifle 3").play(SHELL, salvo=[roll])
    assert board["Rifle 3"].lost == is_killed
    assert board.events(Shelled, "Rifle 3") == board.events(Shelled, "Baker 1") != []


@pytest.mark.rule("TA-B14", "TA-B17")
def test_a_salvo_falls_on_whoever_is_there_after_the_moves():
    board = Board({"Baker 1": "F4", "Rifle 3": "G4", "Rifle 4": "H4"})
    board.play({**SHELL, "Rifle 3": {"slip": "F6"}, "Rifle 4": {"move": "G4"}}, salvo=[6])
    assert (board["Rifle 3"].lost, board["Rifle 4"].lost) == (False, True)


@pytest.mark.rule("TA-B14")
def test_a_ship_holds_its_fire_while_marines_are_in_the_hex():
    board, orders = Board({"Baker 1": "F4"}), {**SHELL, "Baker 1": {"move": "G4"}}
    assert "It will hold its fire" in board.forecast(orders)[-1].text
    assert board.play(orders).events(Shelled, "Baker 1") == []
    [setback] = board.rules.brief(board.views["us"]).setbacks
    assert setback == "Our Ringgold could not fire as ordered: our own men were in G4 (TA-B14)."


@pytest.mark.rule("TA-B14")
@pytest.mark.parametrize(("target", "cause"), [("F3", "F3 is ocean"), ("N9", "can see N9")])
def test_a_salvo_needs_a_hex_ashore_that_is_in_sight(target, cause):
    assert cause in Board({"Baker 1": "F4"}).problems({"Ringgold": {"shell": target}})


def test_idle_ships_get_a_warning_with_a_target():
    board = masked("Dummy 1")
    [warning] = board.rules.forecast(board.view("us"), standing(board.rules.form(board.view("us"))))
    assert (warning.warning, warning.fix.value) == (True, "G4")


@pytest.mark.rule("TA-B15")
@pytest.mark.parametrize(("land", "bunker"), [("C6=j0", 3), ("", None)])
def test_the_japanese_alone_have_bunkers_wherever_there_is_cover(land, bunker):
    board = flat({"Baker 1": "C5", "Rifle 3": "C6"}, f"C5=j0 {land}")
    board.play({"Baker 1": {"fire": "C6"}, "Rifle 3": {"fire": "C5"}})
    assert dict(board.shots("Baker 1")[0].modifiers).get("bunker") == bunker
    assert dict(board.shots("Rifle 3")[0].modifiers) == {"cover": 1}


@pytest.mark.rule("TA-B15")
def test_a_bunker_is_no_shield_against_a_charge():
    board = Board({"Scout 1": "F4", "Rifle 3": "G4"}).play({"Scout 1": {"throw": "G4"}})
    assert dict(board.shots("Scout 1")[0].modifiers) == {"thrown": 2, "cover": 2}


@pytest.mark.rule("TA-B15")
@pytest.mark.parametrize(
    ("target", "is_concealed", "surprise"),
    [("C8", True, -4), ("C9", True, None), ("C8", False, None), ("C3", True, None)],
)
def test_fire_from_concealment_surprises_men_ashore_within_three_hexes(
    target, is_concealed, surprise
):
    board = flat({"Baker 1": target, "Rifle 3": "C5"}).set("Rifle 3", concealed=is_concealed)
    board.play({"Rifle 3": {"fire": target}})
    assert dict(board.shots("Rifle 3")[0].modifiers).get("surprise") == surprise


@pytest.mark.rule("TA-B16")
def test_scouted_men_are_pinned_and_lose_their_surprise_and_for_a_turn_their_bunker():
    board, fire = masked("Rifle 3", **{"Baker 2": "G5"}), {"Baker 2": {"fire": "G4"}}
    board.order("Baker 1", hold_fire=False).play({**SCOUT, **fire, "Rifle 3": {"fire": "F4"}})
    assert board.fates("Rifle 3")[:2] == ["revealed", "pinned"]
    assert board.shots("Rifle 3")[0].modifiers == ()
    assert dict(board.shots("Baker 2")[0].modifiers) == {"cover": 2}
    assert [shot.phase for shot in board.shots("Baker 1")] == ["defensive fire"]
    assert "bunker" in dict(board.play(fire).shots("Baker 2")[0].modifiers)


@pytest.mark.rule("TA-B16")
@pytest.mark.parametrize(("roll", "is_broken"), [(6, False), (7, True)])
def test_a_scouted_dummy_vanishes_but_its_sniper_fires(roll, is_broken):
    board = masked("Dummy 1").play(SCOUT, sniper=[roll])
    assert (board["Dummy 1"].lost, "broken" in board.fates("Baker 1")) == (True, is_broken)


@pytest.mark.rule("TA-B16")
def test_scouts_find_the_hidden_and_nothing_in_an_empty_hex():
    assert not masked("West gun").hide("West gun").play(SCOUT)["West gun"].hidden
    assert Board({"Baker 1": "F4"}).play(SCOUT).befell("Baker 1") == []


@pytest.mark.rule("TA-B16")
@pytest.mark.parametrize(
    ("name", "place", "orders", "problem"),
    [
        ("Baker 1", "C4", {"scout": "C6"}, ""),
        ("Baker 1", "C4", {"scout": "C7"}, "out of range"),
        ("Scout 1", "C4", {"scout": "C8"}, ""),
        ("Scout 1", "C4", {"scout": "C9"}, "out of range"),
        ("Baker 1", "C3", {"scout": "C4"}, "on foot ashore"),
        ("Baker 1", "C4", {"scout": "C6", "move": "C5"}, "cannot both scout and move"),
        ("Baker 1", "E4", {"scout": "E6"}, "no line of sight"),
    ],
)
def test_who_can_scout_and_how_far(name, place, orders, problem):
    found = flat({name: place}, "E5=j0").problems({name: orders})
    assert problem in found if problem else not found


@pytest.mark.rule("TA-B15")
def test_nobody_is_surprised_in_turn_1():
    board = flat({"Baker 1": "C4", "Rifle 3": "C5"}).set("Rifle 3", concealed=True)
    board.state.turn, orders = 0, {"Rifle 3": {"fire": "C4"}}
    assert "surprise" not in board.forecast(orders)[0].text
    assert board.play(orders).shots("Rifle 3")[0].modifiers == ()
