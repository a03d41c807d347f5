import pytest

from pbem.games.samar.model.events import Cut
from pbem.games.samar.model.state import Engines, Fate
from pbem.games.samar.model.tables import Box
from tests.games.samar.board import Board, changed, orders

SMOKE = {"smoke": "yes"}


@pytest.mark.parametrize(
    ("distance", "weapons"),
    [
        (2, "primary secondary tertiary"),
        (3, "primary secondary"),
        (4, "primary secondary"),
        (5, "primary"),
        (6, "primary"),
        (7, ""),
    ],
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


def test_fire_is_simultaneous():
    rolls = {"Hoel": ["66"], "Nowaki": ["6"], "damage": [10, 10, 10]}
    board = Board({"Hoel": 0, "Nowaki": 2}).play(rolls=rolls)
    assert (board["Nowaki"].fate, board["Hoel"].hull_lost) == (Fate.SUNK, 1)


@pytest.mark.parametrize(
    ("at", "dice", "needed"), [((5, 0), 6, 5), ((-5, 0), 4, 5), ((0, 5), 8, 6)]
)
def test_with_facing_fewer_guns_bear_over_the_ends_and_raking_is_easier(at, dice, needed):
    board = Board({"Kongo": 0, "St. Lo": at}, facing="yes").play()
    assert (board.dice("Kongo")[4], board.salvoes("Kongo")[0].dice.scores_from) == (dice, needed)


@pytest.mark.rule("SA-B7")
@pytest.mark.parametrize(
    ("heading", "at", "cuts"),
    [
        (0, (3, 1), (Cut.BOW,)),
        (0, (2, 2), ()),
        (0, (4, -2), ()),
        (0, (-3, -1), (Cut.STERN,)),
        (0, (-2, -2), ()),
        (0, (0, -4), ()),
        (0, (-4, 4), ()),
        (0, (0, 0), ()),
        (1, (4, -4), (Cut.BOW,)),
        (1, (-4, 4), (Cut.STERN,)),
        (1, (4, 0), ()),
    ],
)
def test_each_end_is_one_arc_of_six_and_its_edges_are_broadside(heading, at, cuts):
    board = Board({"Kongo": 0, "St. Lo": at}, facing="yes")
    board["Kongo"].heading = heading
    assert board.play().salvoes("Kongo")[0].cuts == cuts


@pytest.mark.rule("SA-B7", "SA-20")
@pytest.mark.parametrize(("distance", "heading", "needed"), [(2, 1, 5), (2, 0, 4), (1, 0, 4)])
def test_an_allied_ship_adds_her_bonus_to_a_raking_shot(distance, heading, needed):
    board = Board({"Hoel": 0, "Tone": distance}, facing="yes")
    board["Tone"].heading = heading
    assert board.play().salvoes("Hoel")[0].dice.scores_from == needed


@pytest.mark.rule("SA-B5")
def test_the_least_part_of_a_die_is_rounded_up():
    board = Board({"Hoel": 0, "Tone": 2}, facing="yes", changes=changed("fire", bow_percent=67))
    assert board.play().dice("Hoel", Box.TERTIARY)[4] == 3


@pytest.mark.rule("SA-B5")
@pytest.mark.parametrize(
    ("distance", "engines", "needed"),
    [(0, Engines.RUNNING, 5), (4, Engines.RUNNING, 6), (4, Engines.STOPPED, 5)],
)
def test_a_ship_in_the_same_hex_or_dead_in_the_water_is_easier_to_hit(distance, engines, needed):
    board = Board({"Tone": 0, "St. Lo": distance})
    board["St. Lo"].engines = engines
    assert board.play().salvoes("Tone")[0].dice.scores_from == needed


@pytest.mark.parametrize(
    ("firer", "weapon", "cuts", "dice"),
    [
        ("Kongo", Box.PRIMARY, (Cut.SMALL_TARGET, Cut.SMOKE), 2),
        ("Yamato", Box.PRIMARY, (Cut.UNWIELDY, Cut.SMOKE), 2),
        ("Yamato", Box.SECONDARY, (Cut.SMOKE,), 2),
    ],
)
def test_a_salvo_tells_why_its_dice_were_cut(firer, weapon, cuts, dice):
    salvo = Board({firer: 0, "Hoel": 4}).play(orders(Hoel=SMOKE)).salvoes(firer, weapon)[0]
    assert (salvo.cuts, len(salvo.dice.faces)) == (cuts, dice)
    assert (salvo.side, salvo.start, salvo.end) == ("japan", (0, 0), (4, 0))


@pytest.mark.parametrize(("boxes", "dice"), [(1, {4: 1, 8: 1, 12: 1, 16: 1, 20: 1}), (0, {})])
def test_only_intact_boxes_throw_dice(boxes, dice):
    board = Board({"Hoel": 0, "Tone": 2})
    board["Hoel"].boxes[Box.TERTIARY] = boxes
    assert board.play().dice("Hoel", Box.TERTIARY) == dice


@pytest.mark.parametrize(("faces", "success"), [("4", False), ("5", True)])
def test_one_hit_makes_a_salvo_a_success(faces, success):
    board = Board({"Hoel": 0, "Tone": 2}).play(rolls={"Hoel": [faces]})
    assert board.salvoes("Hoel")[0].dice.success is success
