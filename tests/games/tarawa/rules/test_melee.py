"""The odds and modifiers of close combat, ambushes, and attacks on vehicles."""

import pytest

from pbem.games.tarawa.model.events import Befell, Fought
from pbem.games.tarawa.model.orders import Odds
from pbem.games.tarawa.model.state import Going
from pbem.games.tarawa.rules import close_combat
from tests.games.tarawa.board import flat, rules_with


def melee(*names, land=""):
    return flat(dict.fromkeys(names, "C6"), land)


def fight(board, *, is_old=False, attackers=(), **rolls):
    def close_combat_phase(battle):
        battle.attackers.update(board[name] for name in attackers)
        close_combat.fight(battle, {"C6"} if is_old else set())

    board.run(close_combat_phase, "close combat", **rolls)
    return {each.side: each for each in board.events(Fought, "Gunny")}


@pytest.mark.rule("TA-B10")
@pytest.mark.parametrize(
    ("attack", "defence", "number"),
    [(1, 9, 0), (1, 8, 1), (4, 4, 5), (5, 4, 5), (6, 4, 6), (11, 1, 13)],
)
def test_the_kill_number_goes_by_the_odds(attack, defence, number):
    assert rules_with().scenario.close_combat.kill_number(attack, defence) == number


@pytest.mark.parametrize(
    ("least", "ours", "theirs", "met"),
    [("any", 0, 9, True), ("3-2", 6, 4, True), ("3-2", 5, 4, False), ("1-2", 2, 4, True)],
)
def test_the_least_odds_are_met_by_those_odds_exactly(least, ours, theirs, met):
    assert Odds(least).are_met(ours, theirs) is met


@pytest.mark.rule("TA-B10")
@pytest.mark.parametrize(
    ("name", "state", "attack", "modifiers"),
    [
        ("Baker 1", {}, 12, {}),
        ("Baker 1", {"pinned": True}, 9, {}),
        ("Baker 1", {"broken": True}, 6, {}),
        ("Baker 1", {"exhausted": True}, 12, {"CX": 1}),
        ("Baker 1", {"caught": True}, 12, {"wire": 1}),
        ("Rifle 3", {"exhausted": True}, 12, {"CX": -1}),
        ("Rifle 3", {"caught": True}, 12, {"wire": -1}),
        ("Rifle 3", {"broken": True}, 12, {}),
        ("Rifle 3", {"concealed": True}, 12, {}),
    ],
)
def test_one_units_plight_tells_on_the_attack(name, state, attack, modifiers):
    ours = fight(melee("Baker 1", "Baker 2", "Rifle 3", "Rifle 4").set(name, **state))["us"]
    assert (ours.attack, ours.defence, dict(ours.modifiers)) == (attack, 8, modifiers)


def test_broken_men_do_not_strike_and_are_easier_to_kill():
    blows = fight(melee("Baker 1", "Rifle 3", land="C6=j0").set("Rifle 3", broken=True))
    assert (list(blows), blows["us"].modifiers) == (["us"], (("broken enemy", -2),))


@pytest.mark.parametrize(("men", "attack", "modifier"), [(["Baker 1"], 7, -2), ([], 1, 0)])
def test_a_leader_counts_1_and_helps_only_if_he_has_men(men, attack, modifier):
    ours = fight(melee("Major", "Rifle 3", *men))["us"]
    assert (ours.attack, ours.roll.modifier) == (attack, modifier)


def test_firepower_is_halved_against_men_who_were_all_concealed():
    blows = fight(melee("Baker 1", "Rifle 3").set("Rifle 3", concealed=True), ambush=[1, 4])
    assert (blows["us"].attack, blows["japan"].attack) == (3, 4)


@pytest.mark.parametrize(("pinned", "modifier"), [(["Rifle 3"], -1), (["Rifle 3", "Rifle 4"], 0)])
def test_hand_to_hand_raises_both_numbers_and_favours_unpinned_japanese(pinned, modifier):
    board = melee("Baker 1", "Rifle 3", "Rifle 4").set(*pinned, pinned=True)
    blows = fight(board, attackers=["Rifle 3"])
    assert (blows["us"].roll.at_most, blows["us"].roll.modifier) == (4 + 2, 0)
    assert blows["japan"].roll.modifier == modifier


def test_both_sides_strike_at_once():
    board = melee("Baker 1", "Rifle 3")
    fight(board, close_combat=[2, 2])
    assert (board["Baker 1"].lost, board["Rifle 3"].lost) == (True, True)


@pytest.mark.rule("TA-B10")
@pytest.mark.parametrize(
    ("more", "name", "state", "dice", "ambushed"),
    [
        ([], "Baker 1", {}, [1, 5], "japan"),
        ([], "Baker 1", {}, [1, 4], None),
        ([], "Baker 1", {}, [3, 1], "us"),
        ([], "Baker 1", {}, [2, 1], None),
        ([], "Baker 1", {"exhausted": True}, [2, 1], "us"),
        ([], "Baker 1", {"pinned": True}, [2, 1], "us"),
        (["Baker 2"], "Baker 1", {"exhausted": True, "pinned": True}, [1, 1], "us"),
        ([], "Rifle 3", {"concealed": True}, [1, 1], "us"),
        (["Rifle 4"], "Rifle 3", {"concealed": True}, [1, 1], None),
        (["Major"], "Baker 1", {}, [1, 3], "japan"),
    ],
)
def test_the_side_whose_die_is_lower_by_3_ambushes_the_other(more, name, state, dice, ambushed):
    board = melee("Baker 1", "Rifle 3", *more, land="C6=j0").set(name, **state)
    fight(board, ambush=dice)
    victims = [e.who.side for e in board.events(Befell, "Gunny") if e.fate == "ambushed"]
    assert victims == ([ambushed] if ambushed else [])


@pytest.mark.parametrize(("land", "is_old"), [("", False), ("C6=j0", True)])
def test_there_is_no_ambush_in_the_open_or_in_an_old_melee(land, is_old):
    board = melee("Baker 1", "Major", "Rifle 3", land=land).set(
        "Rifle 3", pinned=True, exhausted=True
    )
    assert "ambush" not in dict(fight(board, is_old=is_old)["us"].modifiers)


def test_a_melee_that_goes_on_into_the_next_turn_is_no_ambush():
    board = melee("Baker 1", "Rifle 3")
    board.set("Rifle 3", concealed=True).play()
    assert "ambushed" not in board.fates("Baker 1") + board.fates("Rifle 3")


def test_marines_who_ambush_strike_first_at_minus_1_and_are_struck_back_at_plus_1():
    blows = fight(melee("Baker 1", "Rifle 3", land="C6=j0"), ambush=[1, 6])
    assert [(side, e.roll.modifier, e.hand_to_hand) for side, e in blows.items()] == [
        ("us", -1, False),
        ("japan", 1, False),
    ]


def test_a_japanese_ambush_is_hand_to_hand():
    blows = fight(melee("Baker 1", "Rifle 3").set("Rifle 3", concealed=True), ambush=[6, 1])
    assert [(side, each.hand_to_hand) for side, each in blows.items()] == [
        ("japan", True),
        ("us", True),
    ]


def test_passengers_get_out_and_fight():
    board = flat({"LVT 1": "C6", "Able 2": "LVT 1", "Rifle 3": "C6"})
    assert (fight(board)["us"].attack, board["Able 2"].aboard) == (6, None)


@pytest.mark.rule("TA-B10")
@pytest.mark.parametrize(
    ("vehicle", "going", "men", "needs", "modifier"),
    [
        ("Sherman", "free", ["Rifle 3"], 5, 0),
        ("Sherman", "free", ["HMG"], 3, 0),
        ("Sherman", "free", ["Rifle 3", "Commander"], 6, 0),
        ("Sherman", "bogged", ["Rifle 3"], 5, -1),
        ("LVT 1", "free", ["Rifle 3"], 5, -2),
    ],
)
def test_each_unit_but_a_leader_attacks_a_lone_vehicle(vehicle, going, men, needs, modifier):
    board = melee(vehicle, *men).set(vehicle, going=Going(going))
    fight(board)
    assert [(e.at_most, e.modifier) for e in board.rolls(vehicle, "assault")] == [(needs, modifier)]


@pytest.mark.parametrize(
    ("rolls", "fates", "going"),
    [([4], ["destroyed"], "free"), ([5, 7], ["immobilised"], "immobilised"), ([6, 6], [], "free")],
)
def test_a_vehicle_is_wrecked_under_the_number_and_immobilised_on_it(rolls, fates, going):
    board = melee("Sherman", "Rifle 3", "Rifle 4")
    fight(board, assault=rolls)
    assert (board.fates("Sherman"), board["Sherman"].going) == (fates, going)
    assert [each.firepower for each in board.shots("Sherman")] == [2 + 4]


def test_a_stunned_vehicle_does_not_answer():
    board = melee("LVT 1", "Rifle 3").set("LVT 1", stunned=1)
    fight(board)
    assert board.shots("LVT 1") == []
