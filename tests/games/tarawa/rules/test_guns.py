import pytest

from pbem.games.tarawa.model.ground import Facing
from tests.games.tarawa.board import Board, first_scenario


@pytest.mark.rule("TA-42", "TA-T4", "TA-T11")
@pytest.mark.parametrize(
    ("gun", "post", "below"), [("East gun", "K4", "K3"), ("West gun", "D4", "D3")]
)
def test_a_gun_on_a_hill_cannot_depress_to_the_ocean_beside_it(gun, post, below):
    board = Board({gun: post, "Sherman": below}, alert=[gun])
    assert "(TA-42)" in board.problems({gun: {"fire": below}})
    assert below not in [shell.target for shell in board.play().shells(gun)]


@pytest.mark.rule("TA-41", "TA-T12")
def test_the_gun_fires_once_the_sherman_lands_one_level_below_it():
    board = Board({"West gun": "D4", "Sherman": "D3"}, alert=["West gun"])
    board.set("Sherman", facing=Facing.WEST)
    assert "C4 (5)" in board.forecast({"Sherman": {"move": "C4"}})[0].text
    board.play({"Sherman": {"move": "C4"}, "West gun": {"pivot": "no"}})
    assert len(board.rolls("Sherman", "bog check")) == 1
    assert (board.shells("West gun")[0].phase, board.shells("West gun")[0].target) == (
        "movement",
        "C4",
    )


@pytest.mark.rule("TA-41")
def test_a_gun_must_turn_to_fire_outside_its_arc():
    board = Board({"West gun": "D4", "Sherman": "C4"}, alert=["West gun"], facing="east")
    assert board.play({"West gun": {"pivot": "no"}}).shells("West gun") == []
    board.play({"West gun": {"pivot": "yes"}})
    assert dict(board.shells("West gun")[0].modifiers)["turning"] == 4
    assert board["West gun"].facing == "north-west"


@pytest.mark.rule("TA-43", "TA-T13")
def test_a_cliff_shields_the_hex_below_it_from_the_gun():
    board = Board({"West gun": "D4", "Sherman": "E4"}, alert=["West gun"], facing="north-east")
    assert "(TA-43)" in board.problems({"West gun": {"fire": "E4"}})
    assert board.play().shells("West gun") == []


@pytest.mark.rule("TA-38")
@pytest.mark.parametrize(
    ("place", "dice", "strike", "fates"),
    [
        ("C3", (4, 3), "water", []),
        ("C3", (3, 4), "turret", ["burned"]),
        ("C4", (4, 3), "hull", ["burned"]),
    ],
)
def test_only_a_turret_hit_counts_in_the_ocean(place, dice, strike, fates):
    board = Board({"West gun": "C6", "LVT 1": place, "Able 1": "LVT 1"})
    orders = {"West gun": {"fire": place}, "LVT 1": {"unload": "never"}}
    board.play(orders, to_hit=[dice], kill=[7] * len(fates))
    assert (board.shells("West gun")[0].strike, board.fates("LVT 1")) == (strike, fates)
    assert board["Able 1"].lost == bool(fates)


@pytest.mark.rule("TA-29")
def test_the_sherman_fires_all_three_weapons_from_the_ocean():
    board = Board({"Sherman": "C3", "Rifle 3": "C5"})
    board.play({"Sherman": {"fire": "C5"}}, to_hit=[(4, 3)])
    assert [each.weapons for each in board.shots("Sherman")] == [
        ("75mm tank gun",),
        ("bow MG", "coaxial MG"),
    ]


@pytest.mark.parametrize(
    ("place", "dice", "kill", "fates"),
    [
        ("C6", (4, 3), 7, []),
        ("C6", (4, 3), 6, ["immobilised"]),
        ("C6", (3, 4), 6, ["shocked"]),
        ("C6", (4, 3), 5, ["destroyed"]),
        ("C5", (4, 3), 7, ["immobilised"]),
        ("A4", (4, 3), 9, ["destroyed"]),
    ],
)
def test_a_kill_roll_is_against_the_armor_that_faces_the_gun(place, dice, kill, fates):
    board = Board({"West gun": place, "Sherman": "C4"}, facing="east" if place == "A4" else None)
    board.play({"West gun": {"fire": "C4"}}, to_hit=[dice], kill=[kill])
    assert board.fates("Sherman") == fates


def test_each_passenger_rolls_to_survive_a_wreck():
    board = Board({"West gun": "C6", "LVT 1": "C3", "Able 1": "LVT 1", "Able 2": "Able 1"})
    board.play({"West gun": {"fire": "C3"}}, to_hit=[(3, 4)], kill=[8], survival=[7, 6])
    assert (board["Able 1"].lost, board["Able 2"].lost, board["Able 2"].aboard) == (
        True,
        False,
        None,
    )
    assert "C3" in [wreck.at for wreck in board.view("japan").known.wrecks]


def test_turning_a_gun_by_order_costs_its_offensive_fire():
    board = Board({"West gun": "C6", "Sherman": "C3"}, alert=["West gun"])
    assert "(TA-B8)" in board.problems({"West gun": {"face": "north-east", "fire": "C3"}})
    board.play({"West gun": {"face": "north-east"}})
    assert [shell.phase for shell in board.shells("West gun")] == ["defensive fire"]
    assert board["West gun"].facing == "north-east"


def test_a_gun_acquires_its_target():
    board = Board({"West gun": "C6", "Sherman": "C3"}, alert=["West gun"]).play().play()
    bonuses = [dict(shell.modifiers).get("same target") for shell in board.shells("West gun")]
    assert bonuses == [-2, -2]


def test_a_turret_cannot_be_turned_by_order_on_the_move():
    board = Board({"Sherman": "E4"})
    assert "swings to the front" in board.problems({"Sherman": {"move": "E5", "face": "east"}})
    assert board.problems({"Sherman": {"face": "east"}}) == ""


def test_a_result_that_kills_one_takes_one_of_a_gun_crew_and_its_escort():
    units = {"Baker 1": "E4", "Baker 2": "Baker 1", "Rifle 3": "E5", "West gun": "E5"}
    board = Board(units, trenches="E5", rules=first_scenario(2))
    board.play({"Baker 1": {"fire": "E5"}}, fire=[(2, 1)])
    assert [shot.result for shot in board.shots("Baker 1")] == ["KIA"]
    assert board["Rifle 3"].lost != board["West gun"].lost
