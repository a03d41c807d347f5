"""What a stack with no `fire` order shoots at, and who fires together."""

import pytest

from pbem.games.tarawa.model.events import Phase
from pbem.games.tarawa.model.orders import Again, Pivot, Prefer
from pbem.games.tarawa.rules import shots, targeting
from pbem.games.tarawa.rules.firing import offensive_fire
from pbem.games.tarawa.rules.targeting import Quarry
from tests.games.tarawa.board import flat


def quarries(board, name):
    return [Quarry(*seen) for seen in board.battle().picture(board[name].side).items()]


def aim(board, name):
    battery = shots.batteries(board.island, [board[name]])[0]
    return targeting.aim(board.island, battery, quarries(board, name)[0], Phase.PREP_FIRE)


def choice(board, name, phase="prep fire", *, second=False, **orders):
    board.order(name, hold_fire=False, **orders)
    battery = shots.batteries(board.island, [board[name]])[0]
    battery = [barrel._replace(is_second_shot=second) for barrel in battery]
    seen = [each for each in quarries(board, name) if each.at not in ("N1", "A9")]
    made = targeting.choose(board.island, battery, seen, Phase(phase))
    return made and made.shot.target


# Counting a pin check as 1, a number of 6 promises a margin of 35/36; 7, 56/36; and 10, 145/36.
@pytest.mark.parametrize(
    ("name", "targets", "broken", "land", "worth"),
    [
        ("Rifle 3", ["Baker 1"], False, "", 56 / 36),
        ("Rifle 3", ["Baker 1"], False, "C6=j0", 35 / 36),
        ("Rifle 3", ["Baker 1", "Baker 2"], False, "", 2 * 56 / 36),
        ("Rifle 3", ["Baker 1"], True, "", 0.3 * 56 / 36),
        ("Rifle 3", ["Sherman"], False, "", 0),
        ("West gun", ["Baker 1"], False, "", 26 / 36 * 145 / 36),
        ("West gun", ["Baker 1"], True, "", 0.3 * 26 / 36 * 145 / 36),
        ("West gun", ["Sherman"], False, "", 35 / 36 * 15 / 36 * 20),
    ],
)
def test_a_shot_is_worth_the_harm_that_it_promises(name, targets, broken, land, worth):
    board = flat({name: "C9", **dict.fromkeys(targets, "C6")}, land).set(*targets, broken=broken)
    targeting._expected_margin.cache_clear()
    assert aim(board, name).worth == pytest.approx(worth)


@pytest.mark.parametrize(
    ("prefer", "mark"),
    [(None, "Sherman"), (Prefer.VEHICLES, "Sherman"), (Prefer.INFANTRY, "Baker 2")],
)
def test_a_gun_is_laid_on_the_best_target_of_the_sort_that_it_prefers(prefer, mark):
    board = flat({"East gun": "C9", "Sherman": "C6", "Baker 1": "C6", "Baker 2": "C6"})
    board.set("Baker 1", broken=True).order("East gun", prefer=prefer)
    assert aim(board, "East gun").mark.name == mark


def test_a_gun_is_never_laid_on_passengers():
    board = flat({"West gun": "C9", "LVT 1": "C6", "Able 1": "LVT 1"})
    assert aim(board.order("West gun", prefer=Prefer.INFANTRY), "West gun").mark.name == "LVT 1"


@pytest.mark.rule("TA-B13")
@pytest.mark.parametrize(
    ("enemy", "target"),
    [
        ({"Baker 1": "C6", "Baker 2": "C7"}, "C7"),
        ({"Baker 1": "C6", "Baker 2": "C6", "Baker 3": "C7"}, "C6"),
        ({"Baker 1": "D7", "Baker 2": "B7"}, "B7"),
        ({"Sherman": "C7"}, None),
    ],
)
def test_a_stack_takes_the_best_shot_then_the_nearest(enemy, target):
    assert choice(flat({"Rifle 3": "C9", **enemy}), "Rifle 3") == target


@pytest.mark.parametrize(
    ("name", "prefer", "target"),
    [
        ("Rifle 3", None, "C7"),
        ("Rifle 3", Prefer.VEHICLES, "C6"),
        ("West gun", None, "C6"),
        ("West gun", Prefer.INFANTRY, "C7"),
    ],
)
def test_guns_prefer_vehicles_unless_told_otherwise(name, prefer, target):
    board = flat({name: "C9", "LVT 1": "C6", "Able 1": "LVT 1", "Baker 1": "C7"})
    assert choice(board, name, prefer=prefer) == target


def test_a_gun_keeps_to_its_preference_though_another_shot_is_better():
    assert choice(flat({"East gun": "C9", "Sherman": "C6", "Baker 1": "C7"}), "East gun") == "C6"


@pytest.mark.parametrize(
    ("pivot", "ahead", "target"),
    [
        ("if needed", {"Baker 1": "C6"}, "C6"),
        ("if needed", {}, "E9"),
        ("yes", {"Baker 1": "C6"}, "E9"),
        ("no", {}, None),
    ],
)
def test_pivot_says_whether_a_gun_turns_to_find_a_target(pivot, ahead, target):
    board = flat({"West gun": "C9", "LVT 1": "E9", **ahead})
    assert choice(board, "West gun", pivot=Pivot(pivot)) == target


@pytest.mark.parametrize(("land", "target"), [("C6=w0", "C6"), ("C6=s0", None)])
def test_a_gun_wants_one_chance_in_six_of_a_hit(land, target):
    board = flat({"West gun": "C9", "Baker 1": "C6"}, land)
    assert choice(board, "West gun", "advancing fire") == target


@pytest.mark.parametrize(
    ("concealed", "least", "target"),
    [([], 4, "C6"), ([], 5, None), ([1], 4, "C6"), ([1, 2], 2, "C6"), ([1, 2], 3, None)],
)
def test_a_stack_takes_no_shot_weaker_than_its_least_firepower(concealed, least, target):
    board = flat({"Rifle 3": "C9", "Baker 1": "C6", "Baker 2": "C6"})
    board.set(*(f"Baker {number}" for number in concealed), concealed=True)
    assert choice(board, "Rifle 3", min_firepower=least) == target


def test_a_feeble_shot_is_taken_if_it_has_any_chance():
    assert choice(flat({"Rifle 3": "C9", "Baker 1": "C6"}, "C6=s0"), "Rifle 3") == "C6"


@pytest.mark.rule("TA-B5")
@pytest.mark.parametrize(
    ("cover", "place", "phase", "orders", "fires"),
    [
        ("hidden", "C8", "prep fire", {}, True),
        ("hidden", "C7", "prep fire", {}, False),
        ("hidden", "C7", "prep fire", {"reveal_at": 2}, True),
        ("concealed", "C5", "prep fire", {}, True),
        ("concealed", "C4", "prep fire", {}, False),
        ("concealed", "C4", "prep fire", {"reveal_at": 5}, True),
        ("concealed", "C6", "prep fire", {"reveal_at": 2}, False),
        ("", "C6", "prep fire", {"reveal_at": 2}, True),
        ("", "C4", "prep fire", {}, True),
        ("", "C5", "movement", {}, True),
        ("", "C4", "movement", {}, False),
        ("", "C4", "movement", {"react_range": 5}, True),
        ("", "C6", "movement", {"react_range": 2}, False),
        ("", "C6", "defensive fire", {"react_range": 2, "watch": ("C5",)}, True),
    ],
)
def test_range_and_concealment_hold_a_stack_back(cover, place, phase, orders, fires):
    board = flat({"Rifle 3": "C9", "Baker 1": place})
    board.set("Rifle 3", concealed=bool(cover), hidden=cover == "hidden")
    assert bool(choice(board, "Rifle 3", phase, **orders)) == fires


@pytest.mark.rule("TA-B5")
@pytest.mark.parametrize(
    ("again", "place", "phase", "fires"),
    [
        ("adjacent", "C8", "movement", True),
        ("adjacent", "C8", "defensive fire", True),
        ("adjacent", "C7", "movement", False),
        ("always", "C7", "movement", True),
        ("always", "C7", "defensive fire", False),
        ("always", "C4", "movement", False),
        ("never", "C8", "movement", False),
    ],
)
def test_again_says_when_to_take_a_second_shot(again, place, phase, fires):
    board = flat({"Rifle 3": "C9", "Baker 1": place})
    orders = {"again": Again(again), "min_firepower": 1}
    assert bool(choice(board, "Rifle 3", phase, second=True, **orders)) == fires


@pytest.mark.rule("TA-B4")
@pytest.mark.parametrize(
    ("places", "groups", "firepower"),
    [
        ("C5 C5", (None, None), 12),
        ("C5 C5", (1, 2), 6),
        ("C5 D5", (None, None), 6),
        ("C5 D5", (1, 1), 12),
        ("C5 E5", (1, 1), 6),
        ("C5 E5 D5", (1, 1, 1), 18),
        ("C5 D5 E5", (1, 1, 1), 18),
        ("C5 E5 E6", (1, 1, 1), 6),
        ("C4 C3", (1, 1), 6),
        ("D4 E3 E4", (1, 1, 1), 12),
    ],
)
def test_infantry_fire_together_by_hex_or_by_number(places, groups, firepower):
    units = {f"Baker {number}": at for number, at in enumerate(places.split(), 1)}
    board = flat({**units, "Rifle 3": "D8"})
    for name, group in zip(units, groups, strict=True):
        board.order(name, fire="D8", fire_group=group)
    [shot] = board.run(offensive_fire).shots("Baker 1")
    assert shot.firepower == firepower


def test_a_group_outlasts_another_that_forms_beside_it():
    board = flat({"Baker 1": "A5", "Baker 2": "C5", "Baker 3": "C5"})
    for name in ("Baker 1", "Baker 2", "Baker 3"):
        board.order(name, fire="C7")
    board.run(offensive_fire)
    assert [len(board.shots(name)[0].firers) for name in ("Baker 1", "Baker 3")] == [1, 2]


@pytest.mark.parametrize(("other", "target"), [("Baker 2", "C8"), ("LVT 1", "C7")])
def test_neither_a_vehicle_nor_men_with_another_target_join_in(other, target):
    board = (
        flat({"Baker 1": "C5", other: "C5"}).order("Baker 1", fire="C7").order(other, fire=target)
    )
    assert len(board.run(offensive_fire).shots("Baker 1")[0].firers) == 1


@pytest.mark.parametrize(
    ("leaders", "state", "modifier"),
    [
        ({"Major": "C5", "Captain": "D5"}, {}, -1),
        ({"Major": "C5"}, {}, 0),
        ({"Major": "C5", "Captain": "D5"}, {"concealed": True}, 0),
        ({"Major": "Baker 1", "Captain": "D5"}, {"concealed": True}, -1),
        ({"LVT 1": "C5", "Major": "LVT 1", "Captain": "D5"}, {}, 0),
        ({"Major": "C5", "Captain": "D5"}, {"pinned": True}, 0),
    ],
)
def test_direction_needs_a_leader_in_every_hex_and_the_worst_counts(leaders, state, modifier):
    board = flat({"Baker 1": "C5", "Baker 2": "D5", **leaders}).set("Major", **state)
    for name in ("Baker 1", "Baker 2"):
        board.order(name, fire="C8", fire_group=1)
    assert board.run(offensive_fire).shots("Baker 1")[0].roll.modifier == modifier


@pytest.mark.parametrize(("wounded", "cowered"), [(False, False), (True, True)])
def test_a_leader_stops_cowering_unless_he_would_spoil_the_shot(wounded, cowered):
    board = flat({"Baker 1": "C5", "Gunny": "C5"}).set("Gunny", wounded=wounded)
    [shot] = board.order("Baker 1", fire="C8").run(offensive_fire, fire=[(5, 5)]).shots("Baker 1")
    assert (shot.cowered, shot.modifiers) == (cowered, ())
