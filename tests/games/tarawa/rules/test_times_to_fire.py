"""Prep fire, advancing fire, rate of fire, and what is told of a shot."""

import pytest

from pbem.games.tarawa.model.events import Fired
from pbem.games.tarawa.model.ground import Facing
from pbem.games.tarawa.model.orders import Hatch, Otherwise, Repeat
from pbem.games.tarawa.model.state import Going, Weapon
from pbem.games.tarawa.rules.firing import fires_in, offensive_fire, turn_guns
from tests.games.tarawa.board import flat

MISS_WITH_RATE = (1, 6)


def fired(board, name):
    return [(e.target, e.firepower) for e in board.shots(name)]


@pytest.mark.rule("TA-B12")
@pytest.mark.parametrize(
    ("name", "orders", "state", "turn", "phase"),
    [
        ("Baker 1", {}, {}, 1, "prep fire"),
        ("Rifle 3", {}, {}, 1, "advancing fire"),
        ("Rifle 3", {}, {}, 2, "prep fire"),
        ("Baker 1", {"move": ("C6",)}, {}, 2, "advancing fire"),
        ("Scout 1", {"place": "C6"}, {}, 2, "advancing fire"),
        ("Able 1", {}, {"aboard": "LVT 1"}, 2, "advancing fire"),
        ("LVT 1", {"move": ("C6",)}, {"going": Going.IMMOBILISED}, 2, "prep fire"),
    ],
)
def test_a_stack_that_stays_put_fires_first(name, orders, state, turn, phase):
    board = flat({name: "C5"}).order(name, **orders).set(name, **state)
    assert fires_in([board[name]], turn) == phase


def test_a_turret_turns_by_order_for_nothing():
    board = flat({"Sherman": "C5"}).play({"Sherman": {"face": "east", "fire": "E5"}})
    assert (board["Sherman"].facing, board["Sherman"].turret) == ("south-west", "east")
    assert [(e.phase, dict(e.modifiers).get("turning")) for e in board.shells("Sherman")] == [
        ("prep fire", None)
    ]
    assert board.play({"Sherman": {"face": "south-west"}})["Sherman"].turret == "south-west"


@pytest.mark.parametrize(
    ("face", "land", "concealed"),
    [("east", "", False), ("east", "C5=j0", True), ("north-west", "", True)],
)
def test_turning_a_gun_in_sight_loses_concealment(face, land, concealed):
    board = flat({"West gun": "C8", "Gunny": "C2"}, land).hide("West gun")
    board.order("West gun", face=Facing(face)).run(turn_guns)
    assert (board["West gun"].facing, board["West gun"].concealed) == (face, concealed)


def test_a_broken_crew_cannot_turn_its_gun():
    board = flat({"West gun": "C8"}).set("West gun", broken=True)
    board.order("West gun", face=Facing.EAST).run(turn_guns)
    assert board["West gun"].facing == "north-west"
    assert board.excuses("West gun") == "its crew was in no state to turn it"


def test_a_crew_that_has_lost_its_gun_has_nothing_to_turn():
    board = flat({"West gun": "C8"}).set("West gun", weapons=[], facing=None)
    assert board.order("West gun", face=Facing.EAST).run(turn_guns)["West gun"].facing is None


@pytest.mark.parametrize(
    ("units", "state", "why"),
    [
        ({"Able 2": "C5"}, {"broken": True}, "Able 2 was broken"),
        ({"Captain": "C5", "Able 2": "Captain"}, {"broken": True}, "Able 2 was broken"),
        ({"Rifle 3": "C5", "Able 2": "C5"}, {}, "Able 2 was locked in melee"),
        ({"LVT 1": "C5", "Able 2": "LVT 1"}, {}, "Able 2 was aboard LVT 1"),
        ({"LVT 1": "C5"}, {"stunned": 1}, "LVT 1 was stunned"),
        ({"LVT 1": "C5"}, {"weapons": []}, "LVT 1 was without a working weapon"),
        ({"Captain": "C5"}, {}, ""),
    ],
)
def test_a_stack_that_could_not_fire_as_ordered_says_why_once(units, state, why):
    name = list(units)[-1]
    board = flat(units).set(name, **state)
    stack = board[name].stack
    board.order(name, fire="C7").order(stack, fire="C7")
    assert board.run(offensive_fire).excuses(stack) == ""
    assert board.run(offensive_fire, "advancing fire").excuses(stack) == why


def test_fire_at_our_own_men_goes_to_the_nearest_enemy_that_it_can_harm():
    units = {"Rifle 3": "C9", "Rifle 4": "C8", "Sherman": "C7", "Baker 1": "C6", "Baker 2": "C5"}
    board = flat(units).order("Rifle 3", fire="C8").run(offensive_fire)
    assert (board.excuses("Rifle 3"), fired(board, "Rifle 3")) == (
        "our own men were in C8",
        [("C6", 4)],
    )


def test_fire_at_a_hex_out_of_sight_says_so():
    board = flat({"Baker 1": "C4"}, "C6=j0").order("Baker 1", fire="C8", otherwise=Otherwise.HOLD)
    assert board.run(offensive_fire).excuses("Baker 1") == "there is no line of sight from C4 to C8"


def test_weapons_that_bear_fire_as_ordered_though_others_do_not():
    board = flat({"Sherman": "C6"}).order("Sherman", fire="E6").run(offensive_fire)
    assert ([e.target for e in board.shells("Sherman")], board.excuses("Sherman")) == (["E6"], "")


def test_nobody_fires_into_a_melee():
    board = flat({"Baker 1": "C5", "Rifle 3": "C5", "Rifle 4": "C7"}, alert=["Rifle 4", "Rifle 3"])
    assert board.play().events(Fired, "Rifle 3") == []


@pytest.mark.parametrize(
    ("groups", "target"), [((1, 1), "C7"), ((1, 2), "H6"), ((None, None), "H6")]
)
def test_a_numbered_group_follows_the_first_of_its_stacks_to_find_a_target(groups, target):
    units = {"Baker 1": "C5", "Baker 2": "G5", "Rifle 3": "C7", "Rifle 4": "H6"}
    board = flat(units, alert=["Baker 1", "Baker 2"])
    board.order("Baker 1", fire_group=groups[0]).order("Baker 2", fire_group=groups[1])
    assert fired(board.run(offensive_fire), "Baker 2") == [(target, 6)]


@pytest.mark.rule("TA-B4")
def test_a_weapon_with_rate_fires_up_to_four_shots():
    board = flat({"HMG": "C9", "Baker 1": "C6"}, "C6=s0", alert=["HMG"])
    assert len(board.run(offensive_fire, fire=[(3, 6)] * 4).shots("HMG")) == 4
    assert len(board.run(offensive_fire, fire=[(4, 6)]).shots("HMG")) == 1
    assert len(board.run(offensive_fire, "advancing fire", fire=[(3, 6)]).shots("HMG")) == 1


@pytest.mark.parametrize(
    ("repeat", "broken", "then"),
    [
        ("until broken", [], ["C7"]),
        ("until broken", ["Baker 1"], ["C7"]),
        ("until broken", ["Baker 1", "Baker 2"], ["C6"]),
        ("same", ["Baker 1", "Baker 2"], ["C7"]),
        ("next", [], ["C6"]),
        ("stop", [], []),
    ],
)
def test_repeat_says_where_rate_of_fire_goes(repeat, broken, then):
    board = flat({"HMG": "C9", "Baker 1": "C7", "Baker 2": "C7", "Baker 3": "C6"}, alert=["HMG"])
    board.set(*broken, broken=True).order("HMG", fire="C7", repeat=Repeat(repeat))
    assert [e.target for e in board.run(offensive_fire, fire=[(3, 6)]).shots("HMG")] == [
        "C7",
        *then,
    ]


def test_a_weapon_loses_its_rate_if_its_men_break():
    board = flat({"Able 1": "C5", "Rifle 3": "C7"}, "C7=s0", alert=["Able 1", "Rifle 3"])
    board.order("Able 1", fire="C7").run(
        offensive_fire, fire=[MISS_WITH_RATE, (4, 2)], morale_check=[9]
    )
    assert (board["Able 1"].broken, len(board.shots("Able 1"))) == (True, 1)


def test_a_machine_gun_loses_its_rate_if_it_is_silenced():
    units = {"Sherman": "C5", "Rifle 3": "C6", "Rifle 4": "C6", "Rifle 5": "C6"}
    board = flat(units, alert=units).order("Sherman", hatch=Hatch.OPEN)
    board.set("Sherman", weapons=[Weapon("75mm tank gun"), Weapon("front MG")])
    board.run(offensive_fire, fire=[(2, 6), (2, 1)], to_hit=[(6, 5)])
    assert (board.fates("Sherman"), len(board.shots("Sherman"))) == (["silenced"], 1)


@pytest.mark.parametrize(("dice", "jammed"), [((6, 4), []), ((6, 5), ["Rifle 1"])])
def test_a_japanese_machine_gun_jams_on_11_and_only_one_in_an_attack(dice, jammed):
    board = flat({"Rifle 1": "C8", "Rifle 2": "Rifle 1"}).order("Rifle 1", fire="C6")
    board.run(offensive_fire, fire=[dice])
    assert [name for name in ("Rifle 1", "Rifle 2") if board[name].weapons[0].jammed] == jammed


def test_a_vehicles_crew_does_not_cower():
    board = flat({"LVT 1": "C5", "Rifle 3": "C7"}, alert=["LVT 1"]).run(
        offensive_fire, fire=[(5, 5)]
    )
    assert [(e.column, e.cowered) for e in board.shots("LVT 1")] == [(12, False)]


def test_a_shot_too_weak_for_the_table_does_nothing_whatever_the_roll():
    board = (
        flat({"Rifle 3": "C9", "Baker 1": "C4"})
        .set("Rifle 3", pinned=True)
        .order("Rifle 3", fire="C4")
    )
    [shot] = board.run(offensive_fire, "advancing fire", fire=[(2, 1)]).shots("Rifle 3")
    assert (shot.column, shot.result, shot.roll.at_most, board.befell("Baker 1")) == (
        0,
        "none",
        0,
        [],
    )


def test_not_even_a_modified_roll_of_0_helps_a_shot_that_is_too_weak():
    board = flat({"Scout 1": "C4", "Major": "Scout 1", "Rifle 3": "C9"}).set("Scout 1", pinned=True)
    board.order("Scout 1", fire="C9").run(offensive_fire, "advancing fire", fire=[(1, 1)])
    [shot] = board.shots("Scout 1")
    assert (shot.roll.total, shot.roll.at_most, board.befell("Rifle 3")) == (0, -1, [])


@pytest.mark.parametrize(("broken", "desperate"), [(True, True), (False, False)])
def test_fire_makes_the_broken_desperate_though_it_misses(broken, desperate):
    board = flat({"Rifle 3": "C9", "Baker 1": "C6"}, alert=["Rifle 3"]).set(
        "Baker 1", broken=broken
    )
    assert board.run(offensive_fire)["Baker 1"].desperate is desperate


def test_one_roll_is_read_against_each_sort_of_target_in_the_hex():
    board = flat(
        {"Baker 1": "C5", "West gun": "C7", "Rifle 3": "C7", "Rifle 4": "C7"}, alert=["Baker 1"]
    )
    board.set("Rifle 4", concealed=True).run(offensive_fire)
    assert [
        (e.against, e.firepower, e.roll.modifier, e.follows_on) for e in board.shots("Baker 1")
    ] == [
        ("gun crew", 6, 2, False),
        ("troops", 6, 0, True),
        ("unseen", 3, 0, True),
    ]


@pytest.mark.rule("TA-F4")
@pytest.mark.parametrize(("roll", "told"), [(7, ["troops"]), (6, ["troops", "unseen"])])
def test_the_reading_against_hidden_men_is_told_only_if_it_has_an_effect(roll, told):
    board = flat({"Baker 1": "C5", "Rifle 3": "C7", "Rifle 4": "C7"}, alert=["Baker 1"]).hide(
        "Rifle 4"
    )
    board.run(offensive_fire, fire=[(roll - 1, 1)])
    assert [each.against for each in board.shots("Baker 1")] == told


def test_a_miss_is_told_against_a_question_mark_that_shares_its_hex_with_hidden_men():
    board = flat(
        {"Baker 1": "C5", "Rifle 3": "C7", "Rifle 4": "C7", "Dummy 1": "C7"}, alert=["Baker 1"]
    )
    board.hide("Rifle 4").run(offensive_fire)
    assert [each.against for each in board.shots("Baker 1")] == ["troops", "unseen"]


@pytest.mark.rule("TA-F2")
@pytest.mark.parametrize(
    ("target", "dice", "is_told"),
    [("C7", (6, 5), False), ("C7", (4, 2), True), ("C6", (2, 1), False)],
)
def test_fire_by_men_who_stay_concealed_is_told_only_if_it_tells(target, dice, is_told):
    board = flat({"Baker 1": "C5", "Rifle 3": "C7", "Ensign": "C9"}, "C8=j0").hide("Rifle 3")
    board.set("Baker 1", concealed=True).order("Baker 1", fire=target)
    board.run(offensive_fire, fire=[dice])
    assert (bool(board.events(Fired, "Rifle 3")), board["Baker 1"].concealed) == (is_told, True)


def test_firing_in_sight_uncovers_the_men_and_their_leader():
    board = flat({"Baker 1": "C5", "Captain": "Baker 1"}).set("Baker 1", "Captain", concealed=True)
    board.order("Baker 1", fire="C7").run(offensive_fire)
    assert (board.fates("Baker 1"), board.fates("Captain")) == (["revealed"], ["revealed"])
    assert len(board.events(Fired, "Ensign")) == 1


def test_the_weapon_of_men_who_were_just_killed_is_not_said_to_jam():
    board = flat({"Baker 1": "C5", "Major": "C5", "Rifle 1": "C6"}, alert=["Baker 1", "Rifle 1"])
    assert board.run(offensive_fire, fire=[(1, 1), (6, 6)]).fates("Rifle 1") == ["killed"]
