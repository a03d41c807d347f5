"""Strikes and raids."""

import pytest

from pbem.games.solomons.model.events import Fought
from tests.games.solomons.board import DAY, NIGHT, Board, plans


def strike_on(targets, *squadrons, turn=DAY, start="1918", **orders):
    """Hornet lies east of a Japanese force that heads east."""
    board = Board(turn)
    board.put("allies", "A", ["Hornet"], start, cover=0)
    board.base("allies", "Hornet", *squadrons)
    board.put("japan", "J", targets, **orders)
    return board


def attacked(after):
    fought = after.fight()
    return [
        (fought.units[b.by].name, b.pool.scores_from)
        for b in fought.blows
        if b.deed in ("bombs", "torpedoes")
    ]


@pytest.mark.rule("SO-T1", "SO-28", "SO-29", "SO-30")
def test_the_worked_example_of_a_strike_through_a_screen():
    cells = {"Shokaku": [2, 2], "Kongo": [2, 2], "Naka": [2, 1], "Kagero 1": [2, 1]}
    board = strike_on(
        ["Shokaku", "Kongo", "Naka", "Kagero"],
        "Wildcat",
        "Dauntless",
        formation=cells,
        antiair=["dive bombers", "fighters"],
    )
    board.put("allies", "B", ["Enterprise"], "1918")
    board.base("allies", "Enterprise", "Dauntless", "Avenger")
    board.base("japan", "Shokaku", "Zero")
    after = board.play(
        allies={"forces": {"A": {"ships": ["Hornet", "Enterprise"]}}},
        rolls={"screen": ["66411", "66611"], "press": ["4"]},
    )
    names = [unit.name for unit in after.fight().units]
    screen = [
        (names[b.by], names[b.target], b.pool.successes, b.result) for b in after.blows("screen")
    ]
    assert screen == [("Naka", "Dauntless 1", 5, "aborted"), ("Kagero", "Wildcat 1", 6, "aborted")]
    assert {names[blow.by] for blow in after.blows("antiair")} == {"Shokaku", "Kongo", "Zero"}
    assert attacked(after) == [("Dauntless 1", 5), ("Dauntless 2", 4), ("Avenger 1", 6)]


@pytest.mark.rule("SO-28")
@pytest.mark.parametrize(("start", "shots"), [("1918", 1), ("1118", 0), ("1514", 0)])
def test_only_the_screen_on_the_true_bearing_fires(start, shots):
    board = strike_on(["Shokaku", "Kagero"], "Dauntless", start=start)
    assert len(board.play().blows("screen")) == shots


@pytest.mark.rule("SO-29")
@pytest.mark.parametrize(("roll", "attacks", "survivors"), [("1", 0, 0), ("3", 0, 1), ("4", 1, 1)])
def test_pressing_the_attack(roll, attacks, survivors):
    board = strike_on(["Shokaku", "Kagero"], "Dauntless")
    after = board.play(rolls={"screen": ["664"], "press": [roll]})
    assert (len(attacked(after)), len(board.allies.squadrons)) == (attacks, survivors)


@pytest.mark.rule("SO-24")
@pytest.mark.parametrize(
    ("plane", "hexes", "strikes"),
    [("Val", 6, 1), ("Val", 7, 0), ("Betty", 10, 1), ("Betty", 11, 0)],
)
def test_the_radius_of_a_strike(plane, hexes, strikes):
    board = Board()
    board.base("japan", "Bougainville", plane)
    board.put("allies", "A", ["Quincy"], f"{16 + hexes}07")
    assert len(board.play().events(Fought)) == strikes


@pytest.mark.rule("SO-25", "SO-27")
def test_a_strike_is_one_turn_without_movement_and_has_its_carriers_expert():
    after = strike_on(["Kongo"], "Dauntless", "Dauntless").play()
    fought = after.fight()
    assert (fought.blows[0].deed, {blow.turn for blow in fought.blows}) == ("initiative", {1})
    assert len(fought.units[0].track) == 1
    assert [len(blow.pool.faces) for blow in after.blows("bombs")] == [10, 9]


@pytest.mark.rule("SO-26", "SO-F4")
@pytest.mark.parametrize(
    ("together", "rolls", "seen"), [(True, ["4"], 2), (True, ["3"], 0), (False, ["3", "4"], 1)]
)
def test_a_search_in_formation_or_singly(together, rolls, seen):
    board = strike_on(["Kongo"], "Dauntless", "Dauntless")
    after = board.play(
        allies={"forces": {"A": {"search together": together}}}, rolls={"search": rolls}
    )
    assert (
        sum(unit.side == "allies" for f in after.events(Fought, "japan") for unit in f.units)
        == seen
    )
    assert [each.ships[0][0] for each in after.known().own.sightings] == ["Kongo"] * bool(seen)


@pytest.mark.rule("SO-58")
@pytest.mark.parametrize(("plane", "strikes"), [("Hudson", 0), ("Catalina", 1)])
def test_only_night_specialists_strike_at_night(plane, strikes):
    board = Board(NIGHT)
    board.base("allies", "New Hebrides", plane)
    board.put("japan", "J", ["Kongo"], "2920")
    assert len(board.play(rolls={"search": 4}).events(Fought)) == strikes


@pytest.mark.rule("SO-B5")
def test_escorts_hinder_fighters_and_strafers_give_up_armor():
    board = strike_on(["Shokaku"], "Wildcat", "Dauntless")
    board.base("japan", "Shokaku", "Zero")
    assert [blow.pool.scores_from for blow in board.play().blows("antiair", "Zero")] == [5]
    board = strike_on(["Transport"], "Wildcat")
    after = board.play(allies={"forces": {"A": {"strafe": "yes"}}}, rolls={"strafe": ["4"]})
    assert (after.blows("antiair")[0].pool.needed, board.ship("Transport 1").damage) == (4, 1)


def test_alternate_payload_high_level_bombing_and_the_antiair_specialist():
    assert len(strike_on(["Transport"], "Avenger").play().blows("bombs")[0].pool.faces) == 7
    board = Board()
    board.base("allies", "New Hebrides", "Flying Fortress")
    board.put("japan", "J", ["Kongo", "Kagero"], "2920")
    after = board.play(allies={"bases": {"New Hebrides": {"targets": ["destroyers"]}}})
    assert [
        (after.fight().units[b.target].name, b.pool.scores_from) for b in after.blows("bombs")
    ] == [("Kongo", 6)]
    board = Board()
    board.base("japan", "Bougainville", "Val", "Val", "Val")
    board.put("allies", "A", ["Atlanta"], "1907")
    assert len({blow.target for blow in board.play().blows("antiair")}) == 2


def test_determined_attack_drops_torpedoes_with_a_die_fewer():
    board = Board()
    board.base("japan", "Bougainville", "Kate")
    board.put("allies", "A", ["Quincy"], "1907")
    after = board.play(rolls={"antiair": ["664"], "press": ["5"]})
    assert len(after.blows("torpedoes")[0].pool.faces) == 2


@pytest.mark.rule("SO-B9")
def test_two_carriers_sink_each_other_and_survivors_look_for_a_deck():
    board = strike_on(["Shokaku", "Zuiho"], "Dauntless")
    board.base("japan", "Shokaku", "Val", "Zero")
    board.play(rolls={"bombs": 6, "abandon ship": ["6", "1", "2"]})
    assert (board.ship("Hornet"), board.ship("Shokaku"), board.allies.squadrons) == (None, None, [])
    assert [(each.card, each.base) for each in board.japan.squadrons] == [("Val", "Zuiho")]


@pytest.mark.rule("SO-47")
def test_aircraft_raid_ships_at_anchor_and_parked_aircraft():
    board = Board()
    board.put("allies", "A", ["Hornet", "Enterprise"], "1403", attack=[{"do": "Rabaul"}])
    board.base("allies", "Hornet", *["Dauntless"] * 3)
    board.base("allies", "Enterprise", *["Dauntless"] * 2)
    board.put("japan", "J", ["Aoba"], "Rabaul")
    board.base("japan", "Rabaul", "Betty")
    board.play(japan={"bases": {"Rabaul": {"attack": "none"}}}, rolls={"bombs": 6})
    assert (board.japan.forces, board.japan.squadrons) == ([], [])


@pytest.mark.rule("SO-47")
def test_ships_that_enter_a_port_must_fight_those_at_anchor():
    board = Board()
    board.put("japan", "J", ["Aoba"], "Rabaul", battle={"do": "withdraw", "with": None})
    board.put("allies", "A", ["Quincy"], "1204")
    after = board.play(allies=plans(A=["sail to Rabaul"]))
    assert (after.fight().kind, board.where("J")) == ("port raid", "Rabaul")
    assert after.blows("guns", "Aoba")
