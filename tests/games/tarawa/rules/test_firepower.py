"""The firepower and the modifiers of one shot, and what stands in its way."""

import pytest
from msgspec.structs import replace

from pbem.games.tarawa.model.events import Against, Phase
from pbem.games.tarawa.model.ground import Facing
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import Hatch
from pbem.games.tarawa.model.state import Weapon
from pbem.games.tarawa.rules import shots
from pbem.games.tarawa.rules.shots import Barrel, Shot
from tests.games.tarawa.board import Board, flat


def barrel(board, name, weapon=0):
    return Barrel(board[name], board[name].weapons[weapon])


@pytest.mark.parametrize(
    ("at_most", "ways"), [(1, 0), (2, 1), (7, 21), (11, 35), (12, 36), (14, 36)]
)
def test_the_chance_of_a_roll_is_that_of_two_dice(at_most, ways):
    assert shots.chance(at_most) == ways / 36


@pytest.mark.rule("TA-B4")
@pytest.mark.parametrize(
    ("name", "state", "fired"),
    [
        ("Baker 1", {}, ["rifles"]),
        ("Baker 1", {"weapons": [Weapon("US MMG"), Weapon("LMG")]}, ["rifles", "US MMG"]),
        ("Scout 1", {"weapons": [Weapon("US MMG"), Weapon("LMG")]}, ["US MMG"]),
        ("HMG", {"weapons": [Weapon("HMG", jammed=True)]}, ["rifles"]),
        ("LVT 1", {}, ["front MG", "side MG", "side MG"]),
        ("Captain", {}, []),
        ("Baker 1", {"broken": True}, []),
        ("Baker 1", {"aboard": "LVT 1"}, []),
    ],
)
def test_a_squad_fires_its_rifles_and_one_weapon_and_fewer_men_one_or_the_other(name, state, fired):
    board = flat({name: "C5"}).set(name, **state)
    barrels = shots.barrels_of(board.island, board[name])
    assert [each.weapon.type if each.weapon else "rifles" for each in barrels] == fired


@pytest.mark.rule("TA-B4")
@pytest.mark.parametrize(
    ("name", "state", "target", "phase", "firepower"),
    [
        ("Rifle 3", {}, "C8", "prep fire", 8),
        ("Rifle 3", {}, "C7", "prep fire", 4),
        ("Rifle 3", {}, "C5", "prep fire", 4),
        ("Rifle 3", {}, "C4", "prep fire", 2),
        ("Rifle 3", {}, "B8", "prep fire", 8),
        ("Rifle 3", {}, "D8", "prep fire", 4),
        ("Rifle 3", {}, "C7", "advancing fire", 2),
        ("Rifle 3", {"pinned": True}, "C7", "prep fire", 2),
        ("Rifle 3", {"pinned": True}, "C4", "advancing fire", 0.5),
        ("Rifle 3", {"moved": True}, "C7", "defensive fire", 4),
        ("Rifle 1", {}, "C4", "prep fire", 2 + 2),
        ("LVT 1", {}, "C7", "defensive fire", 14),
        ("LVT 1", {"moved": True}, "C7", "defensive fire", 7),
    ],
)
def test_firepower_is_doubled_at_point_blank_and_halved_for_each_handicap(
    name, state, target, phase, firepower
):
    board = flat({name: "C9"}, "B8=o1 D8=o2").set(name, **state)
    shot = Shot(tuple(shots.barrels_of(board.island, board[name])), target, Phase(phase))
    assert shots.firepower(board.island, shot) == firepower


@pytest.mark.parametrize(
    ("name", "pinned", "is_second", "rate", "jams_on"),
    [
        ("HMG", False, False, 3, 11),
        ("HMG", True, False, 0, 11),
        ("HMG", False, True, 0, 9),
        ("Rifle 3", False, False, 2, 10),
    ],
)
def test_a_weapon_is_worse_in_a_second_shot_or_without_its_crew(
    name, pinned, is_second, rate, jams_on
):
    board = flat({name: "C5"}).set(name, pinned=pinned)
    fired = Barrel(board[name], Weapon("HMG"), is_second)
    assert shots.rate_and_breakdown(board.island, fired) == (rate, jams_on)


@pytest.mark.parametrize(
    ("target", "cause"),
    [("A8", "it cannot fire into its own hex"), ("I8", None), ("J8", "J8 is out of range")],
)
def test_rifles_reach_from_the_next_hex_to_twice_their_range(target, cause):
    board = flat({"Rifle 3": "A8"})
    barred = shots.obstacle(board.island, Barrel(board["Rifle 3"]), target)
    assert (barred and barred.cause) == cause


def test_a_gun_has_no_long_range():
    board = flat({"West gun": "C9"})
    scenario = board.island.scenario
    short = {"75mm gun": replace(scenario.weapons["75mm gun"], range=4)}
    island = Island(replace(scenario, weapons=scenario.weapons | short), 1)
    assert shots.obstacle(island, barrel(board, "West gun"), "C5") is None
    assert shots.obstacle(island, barrel(board, "West gun"), "C4").cause == "C4 is out of range"


@pytest.mark.parametrize(
    ("name", "post", "target", "rule"),
    [
        ("West gun", "K4", "K2", None),
        ("West gun", "K4", "L4", None),
        ("West gun", "K4", "J4", "TA-42"),
        ("West gun", "D4", "E4", "TA-43"),
        ("West gun", "E4", "D4", None),
        ("HMG", "D4", "E4", None),
    ],
)
def test_only_a_gun_is_stopped_by_a_drop_and_only_into_the_next_hex(name, post, target, rule):
    board = Board({name: post})
    barred = shots.obstacle(board.island, barrel(board, name), target)
    assert (barred and barred.rule) == rule


@pytest.mark.rule("TA-B8")
@pytest.mark.parametrize(
    ("target", "bears"), [("C8", [True, True, False]), ("C4", [True, False, True])]
)
def test_the_bow_mg_fires_in_the_hulls_arc_and_the_coaxial_mg_in_the_turrets(target, bears):
    board = flat({"Sherman": "C6"}).set("Sherman", turret=Facing.NORTH_EAST)
    barrels = shots.barrels_of(board.island, board["Sherman"])
    assert [not shots.obstacle(board.island, each, target) for each in barrels] == bears


@pytest.mark.parametrize(("hatch", "against"), [("closed", None), ("open", "riders")])
def test_an_open_hatch_exposes_a_tanks_crew(hatch, against):
    board = flat({"Sherman": "C6"}).order("Sherman", hatch=Hatch(hatch))
    assert shots.class_of(board.island, board["Sherman"]) == against


@pytest.mark.rule("TA-B4")
def test_the_worst_of_a_groups_modifiers_applies():
    board = flat({"Baker 1": "C4", "Baker 2": "C3"}).set("Baker 1", caught=True)
    modifiers = shots.firers_modifiers(board.island, [board["Baker 1"], board["Baker 2"]], "C6")
    assert modifiers == (("ocean", 1), ("CX", 1), ("caught in wire", 1))


@pytest.mark.parametrize(
    ("land", "posts", "against", "cover"),
    [
        ("", ["C4"], "troops", 0),
        ("", ["C3"], "troops", 0),
        ("C6=o1", ["C4"], "troops", 1),
        ("C6=o1 C4=o1", ["C4"], "troops", 0),
        ("C6=o1 C4=o1", ["C4", "D4"], "troops", 1),
        ("C6=w1", ["C4"], "troops", 2),
        ("", ["C4"], "gun crew", 2),
        ("C6=s0", ["C4"], "gun crew", 3),
        ("C6=s0", ["C4"], "riders", 2),
    ],
)
def test_cover_is_the_terrains_or_a_hills_or_a_guns_or_a_vehicles(land, posts, against, cover):
    names = {f"Baker {number}": post for number, post in enumerate(posts, 1)}
    board = flat(names, land)
    shot = Shot(tuple(Barrel(board[name]) for name in names), "C6", Phase.PREP_FIRE)
    assert shots.shelter(board.island, shot, Against(against)) == cover


@pytest.mark.parametrize(
    ("land", "against", "modifiers"),
    [
        ("", "troops", {"moving": -1, "in the open": -1}),
        ("C6=j0", "troops", {"moving": -1, "cover": 1}),
        ("", "riders", {"cover": 2}),
    ],
)
def test_first_fire_is_better_against_men_on_foot_and_best_in_the_open(land, against, modifiers):
    board = flat({"Rifle 3": "C8", "Baker 1": "C6"}, land)
    shot = Shot((Barrel(board["Rifle 3"]),), "C6", Phase.MOVEMENT, movers=(board["Baker 1"],))
    assert dict(shots.targets_modifiers(board.island, shot, Against(against))) == modifiers
