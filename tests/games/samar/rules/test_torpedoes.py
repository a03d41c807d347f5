import pytest

from pbem.games.samar.model.events import Cut, NerveTested
from pbem.games.samar.model.state import Engines, Fate
from pbem.games.samar.model.tables import Box
from tests.games.samar.board import Board, orders

LAUNCH = {"torpedoes": "within 2"}


def test_torpedoes_are_held_until_the_range_ordered():
    signal = {"move": "chase Tone", "torpedoes": "within 1"}
    board = Board({"Hoel": 0, "Tone": 4}).play(orders(Hoel=signal))
    [salvo] = board.salvoes("Hoel", Box.TORPEDO)
    assert (salvo.impulse, salvo.dice.scores_from) == (13, 5)


def test_torpedoes_are_kept_for_the_targets_listed():
    board = Board({"Hoel": 0, "Nowaki": 1, "Tone": 5})
    board.play(orders(Hoel={**LAUNCH, "targets": ["cruisers"]}))
    assert {salvo.weapon for salvo in board.salvoes("Hoel")} == {Box.TERTIARY}


def test_a_torpedo_ignores_armor():
    board = Board({"Hoel": 0, "Kongo": 2})
    board.play(orders(Hoel=LAUNCH), rolls={"torpedoes": ["65"], "damage": [9]})
    assert (board["Kongo"].hull_lost, board["Kongo"].speed) == (4, 2)


@pytest.mark.parametrize(("distance", "dice"), [(2, {5: 3}), (3, {5: 2}), (4, {5: 1}), (5, {})])
def test_long_lances_thin_out_with_range(distance, dice):
    board = Board({"Tone": 0, "St. Lo": distance})
    assert board.play(japan=orders(Tone={"torpedoes": "within 4"})).dice("Tone", "torpedo") == dice


def test_a_distant_long_lance_hits_anyone_in_the_hex():
    board = Board({"Tone": 0, "St. Lo": 3, "Gambier Bay": 3})
    signal = {"torpedoes": "within 3", "targets": ["St. Lo"]}
    board.play(japan=orders(Tone=signal), rolls={"torpedoes": ["6"], "scatter": [6], "damage": [3]})
    assert (board["St. Lo"].hull_lost, board["Gambier Bay"].hull_lost) == (0, 1)


def test_allied_torpedoes_cannot_be_ordered_so_far():
    [problem] = Board({"Hoel": 0, "Tone": 4}).problems(
        "allies", orders(Hoel={"torpedoes": "within 3"})
    )
    assert "from 0 to 2" in problem


def test_only_japan_reloads_and_only_once():
    board, launches = Board({"Hoel": 0, "Tone": 2}), []
    for _ in range(3):
        board.play(orders(Hoel=LAUNCH), orders(Tone=LAUNCH))
        launches.append([len(board.salvoes(ship, Box.TORPEDO)) for ship in ("Hoel", "Tone")])
    assert launches == [[1, 1], [0, 1], [0, 0]]


def yamato_after(torpedoes, die):
    board = Board({"Hoel": 0, "Yamato": 2, "Nagato": 9})
    rolls = {"torpedoes": [torpedoes], "nerve": [die], "damage": [3] * torpedoes.count("6")}
    return board.play(orders(Hoel=LAUNCH), rolls=rolls)


@pytest.mark.rule("SA-T10", "SA-23")
def test_torpedoes_that_miss_yamato():
    assert [yamato_after("1", die)["Yamato"].fate for die in (1, 2)] == [Fate.FLED, Fate.IN_PLAY]


@pytest.mark.rule("SA-T11", "SA-23")
def test_torpedoes_that_hit_yamato():
    assert [yamato_after("6", die)["Yamato"].in_play for die in (1, 2, 3)] == [False, False, True]


def test_yamato_flees_at_once_and_scores_only_her_damage():
    board = yamato_after("6", 1)
    assert list(board.dice("Yamato")) == [4]
    assert board.rules.brief(board.views["allies"]).score["allies"] == 1


def test_yamato_rolls_for_each_attacker():
    board = Board({"Hoel": 0, "Dennis": 0, "Yamato": 2}).play(orders(Hoel=LAUNCH, Dennis=LAUNCH))
    assert [test.attacker for test in board.events(NerveTested)] == ["Hoel", "Dennis"]


@pytest.mark.rule("SA-24")
@pytest.mark.parametrize(("carrier", "needed"), [("Fanshaw Bay", 6), ("St. Lo", 5)])
def test_torpedoes_get_no_bonus_against_fanshaw_bay(carrier, needed):
    board = Board({"Tone": 0, carrier: 1}).play(japan=orders(Tone=LAUNCH))
    [salvo] = board.salvoes("Tone", Box.TORPEDO)
    assert salvo.dice.scores_from == needed


@pytest.mark.rule("SA-B8")
@pytest.mark.parametrize(
    ("order", "distance", "launches"),
    [("hold", 0, 0), ("hold", 1, 0), ("within 0", 0, 1), ("within 0", 1, 0), ("within 2", 3, 0)],
)
def test_a_ship_launches_only_within_the_range_ordered(order, distance, launches):
    board = Board({"Tone": 0, "St. Lo": distance}).play(japan=orders(Tone={"torpedoes": order}))
    assert len(board.salvoes("Tone", Box.TORPEDO)) == launches


@pytest.mark.rule("SA-B8")
@pytest.mark.parametrize(
    ("distance", "engines", "needed", "cuts"),
    [
        (1, Engines.RUNNING, 5, ()),
        (1, Engines.WRECKED, 5, ()),
        (2, Engines.RUNNING, 6, ()),
        (2, Engines.WRECKED, 5, ()),
        (3, Engines.WRECKED, 6, (Cut.LONG_RANGE,)),
    ],
)
def test_torpedoes_add_at_most_one_and_only_within_two_hexes(distance, engines, needed, cuts):
    board = Board({"Tone": 0, "St. Lo": distance})
    board["St. Lo"].engines = engines
    [salvo] = board.play(japan=orders(Tone={"torpedoes": "within 4"})).salvoes("Tone", Box.TORPEDO)
    assert (salvo.dice.scores_from, salvo.cuts) == (needed, cuts)


@pytest.mark.rule("SA-B8")
def test_long_lances_reach_two_hexes_farther_than_allied_torpedoes():
    fire = Board().rules.scenario.fire
    assert (fire.torpedo_reach("allies"), fire.torpedo_reach("japan")) == (2, 4)


@pytest.mark.rule("SA-B7")
def test_facing_neither_cuts_nor_helps_torpedoes():
    board = Board({"Hoel": 0, "Tone": 2}, facing="yes").play(orders(Hoel=LAUNCH))
    [salvo] = board.salvoes("Hoel", Box.TORPEDO)
    assert (len(salvo.dice.faces), salvo.dice.scores_from) == (5, 6)


@pytest.mark.rule("SA-B8")
@pytest.mark.parametrize(("target", "other"), [(2, 2), (3, 4)])
def test_a_torpedo_cannot_stray_at_short_range_or_into_another_hex(target, other):
    board = Board({"Tone": 0, "St. Lo": other, "Gambier Bay": target})
    signal = {"torpedoes": "within 4", "targets": ["Gambier Bay"]}
    board.play(japan=orders(Tone=signal), rolls={"torpedoes": ["6"], "damage": [3]})
    [hit] = board.salvoes("Tone", Box.TORPEDO)[0].hits
    assert (hit.ship, hit.scatter) == ("Gambier Bay", None)


@pytest.mark.rule("SA-B9")
@pytest.mark.parametrize(
    ("loaded", "tubes", "after"),
    [(False, 1, (True, 0)), (True, 1, (True, 1)), (False, 0, (False, 1))],
)
def test_a_reload_is_spent_only_on_tubes_that_are_empty_and_whole(loaded, tubes, after):
    board = Board({"Hoel": 0, "Tone": 9})
    board["Tone"].loaded, board["Tone"].boxes[Box.TORPEDO] = loaded, tubes
    board.play()
    assert (board["Tone"].loaded, board["Tone"].reloads) == after


@pytest.mark.rule("SA-23")
@pytest.mark.parametrize(("torpedoes", "modifier"), [("1", 0), ("6", -1), ("66", -1)])
def test_yamato_subtracts_one_however_many_torpedoes_hit(torpedoes, modifier):
    [test] = yamato_after(torpedoes, 6).events(NerveTested)
    assert test.roll.modifier == modifier


@pytest.mark.rule("SA-23")
@pytest.mark.parametrize(("ship", "hull"), [("Nagato", 16), ("Yamato", 1)])
def test_only_yamato_rolls_to_flee_and_only_while_she_floats(ship, hull):
    board = Board({"Hoel": 0, ship: 2})
    board[ship].boxes[Box.HULL] = hull
    board.play(orders(Hoel=LAUNCH), rolls={"torpedoes": ["6"], "damage": [3]})
    assert board.events(NerveTested) == []
