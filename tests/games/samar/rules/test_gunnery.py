import pytest
from msgspec.structs import replace

from pbem.games.samar.model.events import Hindrance
from pbem.games.samar.model.state import Engines, Fate
from pbem.games.samar.model.tables import Armor, Box
from tests.games.samar.board import Board, orders

SMOKE = {"smoke": "yes"}


def lost(board, name):
    full = board.rules.theatre.design[name].boxes()
    return {box: full[box] - left for box, left in board[name].boxes.items() if left < full[box]}


@pytest.mark.parametrize(
    ("distance", "weapons"),
    [(2, "primary secondary tertiary"), (4, "primary secondary"), (6, "primary"), (7, "")],
)
def test_each_calibre_has_its_range(distance, weapons):
    board = Board({"Kongo": 0, "St. Lo": distance}).play()
    assert {salvo.weapon for salvo in board.salvoes("Kongo")} == set(weapons.split())


@pytest.mark.rule("SA-T5", "SA-21", "SA-29")
@pytest.mark.parametrize(
    ("target", "smoke", "dice"),
    [("St. Lo", False, 8), ("Hoel", False, 4), ("Dennis", False, 4), ("Hoel", True, 2)],
)
def test_big_guns_are_halved_against_small_ships(target, smoke, dice):
    board = Board({"Kongo": 0, target: 4}).play(orders(Hoel=SMOKE) if smoke else None)
    assert board.dice("Kongo")[4] == dice
    assert board.dice("Kongo", Box.SECONDARY)[4] == (1 if smoke else 2)


@pytest.mark.rule("SA-T6", "SA-22")
@pytest.mark.parametrize(
    ("target", "smoke", "dice"), [("St. Lo", "no", 4), ("St. Lo", "yes", 2), ("Hoel", "yes", 2)]
)
def test_yamatos_big_guns_are_quartered(target, smoke, dice):
    board = Board({"Yamato": 0, "St. Lo": 5, "Hoel": 5})
    board.play(orders(Hoel={"smoke": smoke}), orders(Yamato={"targets": [target]}))
    assert (board.salvoes("Yamato")[0].target, board.dice("Yamato")[4]) == (target, dice)


def test_cut_dice_are_rounded_up_once():
    board = Board({"Nagato": 0, "Hoel": 5}).play(orders(Hoel=SMOKE))
    assert board.dice("Nagato")[4] == 3


@pytest.mark.rule("SA-T8", "SA-20")
@pytest.mark.parametrize(
    ("distance", "stopped", "allied", "japanese"), [(2, 0, 5, 6), (1, 0, 4, 5), (1, 1, 4, 5)]
)
def test_allied_gunners_add_one_up_to_a_cap_of_two(distance, stopped, allied, japanese):
    board = Board({"Hoel": 0, "Nowaki": distance})
    if stopped:
        board["Hoel"].engines = board["Nowaki"].engines = Engines.WRECKED
    board.play()
    needed = [board.salvoes(ship)[0].dice.scores_from for ship in ("Hoel", "Nowaki")]
    assert needed == [allied, japanese]


@pytest.mark.rule("SA-T9", "SA-24")
@pytest.mark.parametrize(("carrier", "hits"), [("Fanshaw Bay", 1), ("St. Lo", 2)])
def test_only_a_natural_six_hits_fanshaw_bay(carrier, hits):
    board = Board({"Nowaki": 0, carrier: 1}).play(rolls={"Nowaki": ["56"]})
    assert len(board.salvoes("Nowaki")[0].hits) == hits


@pytest.mark.rule("SA-25")
@pytest.mark.parametrize(
    ("ship", "rolled"), [("Johnston", 1), ("Samuel B. Roberts", 1), ("Hoel", 2)]
)
def test_a_lucky_ship_ignores_her_first_shell(ship, rolled):
    board = Board({"Tone": 0, ship: 3}).play(rolls={"Tone": ["66"], "damage": [10] * rolled})
    assert board[ship].hull_lost == rolled


@pytest.mark.rule("SA-25")
def test_roberts_outruns_her_sisters():
    board = Board({"Samuel B. Roberts": 0, "Dennis": 0, "Tone": -9})
    board.play(orders(Escorts={"move": "flee"}))
    assert len(board.moves("Samuel B. Roberts")) == len(board.moves("Dennis")) + 1


@pytest.mark.parametrize(
    ("roll", "cruiser", "battleship"),
    [
        (3, {"torpedo": 1}, {}),
        (4, {}, {}),
        (6, {}, {}),
        (8, {"tertiary": 1}, {"tertiary": 1}),
        (10, {}, {}),
        (12, {}, {}),
    ],
)
def test_five_inch_shells_wreck_only_what_has_no_armor(roll, cruiser, battleship):
    for target, expected in (("Tone", cruiser), ("Kongo", battleship)):
        board = Board({"Hoel": 0, target: 2}).play(rolls={"Hoel": ["6"], "damage": [roll]})
        assert lost(board, target) == expected


@pytest.mark.parametrize(
    ("firer", "distance", "armor", "boxes"),
    [
        ("Tone", 3, "light", 1),
        ("Tone", 3, "heavy", 0),
        ("Kongo", 5, "heavy", 1),
        ("Kongo", 5, "light", 2),
    ],
)
def test_heavier_guns_against_armor_that_a_scenario_may_add(firer, distance, armor, boxes):
    def changes(scenario):
        design = scenario.classes["Casablanca"]
        return {
            "classes": scenario.classes
            | {"Casablanca": replace(design, armor={Box.HULL: Armor(armor)})},
            "fire": replace(scenario.fire, primary_hull_boxes=2),
        }

    board = Board({firer: 0, "St. Lo": distance}, changes=changes)
    assert board.play(rolls={firer: ["6"], "damage": [10]})["St. Lo"].hull_lost == boxes


def test_a_hit_on_a_missing_box_passes_down_to_the_hull():
    board = Board({"Tone": 0, "St. Lo": 3}).play(rolls={"Tone": ["666"], "damage": [4, 5, 3]})
    assert lost(board, "St. Lo") == {"tertiary": 1, "hull": 2}


def critical(roll, **rolls):
    board = Board({"Tone": 0, "Hoel": 2})
    return board.play(rolls={"Tone": ["6"], "damage": [12], "critical": [roll], **rolls})


def test_critical_hits():
    assert critical(2)["Hoel"].fate is Fate.SUNK
    assert critical(3)["Hoel"].speed == 0
    assert critical(5)["Hoel"].speed == 3
    assert list(critical(9).dice("Hoel", Box.TERTIARY)) == [4, 12, 16, 20]
    flooded = critical(12, flooding=[3])["Hoel"]
    assert (flooded.hull_lost, flooded.speed) == (3, 3)


def test_fire_is_simultaneous():
    rolls = {"Hoel": ["66"], "Nowaki": ["6"], "damage": [10, 10, 10]}
    board = Board({"Hoel": 0, "Nowaki": 2}).play(rolls=rolls)
    assert (board["Nowaki"].fate, board["Hoel"].hull_lost) == (Fate.SUNK, 1)


def test_each_battery_takes_the_first_preference_that_it_can_reach():
    board = Board({"Kongo": 0, "St. Lo": 6, "Hoel": (0, 4), "Dennis": (0, -2)})
    board.play(japan=orders(BatDiv_3={"targets": ["carriers", "Hoel"]}))
    assert [salvo.target for salvo in board.salvoes("Kongo")[:3]] == ["St. Lo", "Hoel", "Dennis"]


def test_a_squall_turns_the_guns_on_the_next_preference_for_that_cycle_only():
    board = Board({"Kongo": 0, "St. Lo": 6, "Hoel": (0, 5)})
    board.play(japan=orders(Kongo={"targets": ["carriers"]}), rolls={"squall": [1, 6]})
    assert [salvo.target for salvo in board.salvoes("Kongo")[:3]] == ["St. Lo", "Hoel", "St. Lo"]
    assert Hindrance.NO_SIGHT not in board.hindrances("Kongo")


@pytest.mark.parametrize(
    ("at", "dice", "needed"), [((5, 0), 6, 5), ((-5, 0), 4, 5), ((0, 5), 8, 6)]
)
def test_with_facing_fewer_guns_bear_over_the_ends_and_raking_is_easier(at, dice, needed):
    board = Board({"Kongo": 0, "St. Lo": at}, facing="yes").play()
    assert (board.dice("Kongo")[4], board.salvoes("Kongo")[0].dice.scores_from) == (dice, needed)
