"""A gun's rolls to hit and to kill, and what a shell does."""

import pytest
from msgspec.structs import replace

from pbem.games.tarawa.model.events import Aimed, Phase, Strike
from pbem.games.tarawa.model.ground import Facing
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import Hatch
from pbem.games.tarawa.rules import ordnance
from pbem.games.tarawa.rules.firing import offensive_fire
from pbem.games.tarawa.rules.shots import Barrel, Shot
from tests.games.tarawa.board import flat


def shell(board, gun, target, phase="prep fire"):
    barrel = Barrel(board[gun], board[gun].weapons[0])
    movers = (board[target],) if phase == "movement" else ()
    return (
        board.island,
        Shot((barrel,), board[target].at, Phase(phase), movers=movers),
        board[target],
    )


def modifiers(board, gun, target, phase="prep fire"):
    return dict(ordnance.to_hit(*shell(board, gun, target, phase))[1])


@pytest.mark.rule("TA-B8")
@pytest.mark.parametrize(
    ("gun", "target", "numbers"),
    [
        ("West gun", "LVT 1", [10, 10, 9, 9, 8]),
        ("West gun", "Baker 1", [8, 8, 7, 7, 6]),
        ("Sherman", "Rifle 3", [8, 8, 6, 6, 5]),
    ],
)
def test_the_number_to_hit_falls_every_six_hexes(gun, target, numbers):
    boards = [flat({gun: "A8", target: place}) for place in ("B8", "G8", "H8", "M8", "N8")]
    assert [ordnance.to_hit(*shell(board, gun, target))[0] for board in boards] == numbers


def test_the_last_number_to_hit_serves_for_any_greater_range():
    island, shot, target = shell(flat({"West gun": "A8", "LVT 1": "N8"}), "West gun", "LVT 1")
    scenario = replace(island.scenario, ordnance=replace(island.scenario.ordnance, range_band=2))
    assert ordnance.to_hit(Island(scenario, 1), shot, target)[0] == 8


@pytest.mark.rule("TA-B8")
@pytest.mark.parametrize(
    ("place", "phase", "gun", "target", "expected"),
    [
        ("C6", "prep fire", {}, {}, {}),
        ("C7", "prep fire", {}, {}, {"close range": -1}),
        ("C8", "prep fire", {}, {}, {"close range": -2}),
        ("C6", "advancing fire", {}, {}, {"advancing fire": 2}),
        ("C6", "prep fire", {"pinned": True}, {}, {"pinned": 2}),
        ("C6", "prep fire", {}, {"concealed": True}, {"concealed": 2}),
        ("C6", "defensive fire", {}, {"moved": True}, {}),
        ("C8", "movement", {}, {}, {"close range": -2, "moving": -1, "in the open": -1}),
        ("C6", "prep fire", {"acquired": ("C6", 1)}, {}, {"same target": -1}),
        ("C6", "prep fire", {"acquired": ("C6", 3)}, {}, {"same target": -2}),
        ("C6", "prep fire", {"acquired": ("C5", 3)}, {}, {}),
        ("C6", "prep fire", {"facing": Facing.WEST}, {}, {"turning": 3}),
        ("C6", "prep fire", {"facing": Facing.SOUTH_EAST}, {}, {"turning": 4}),
    ],
)
def test_a_gun_takes_these_modifiers_against_infantry(place, phase, gun, target, expected):
    board = flat({"West gun": "C9", "Baker 1": place}).set("West gun", **gun)
    assert modifiers(board.set("Baker 1", **target), "West gun", "Baker 1", phase) == expected


@pytest.mark.parametrize(
    ("land", "phase", "moved", "expected"),
    [
        ("", "prep fire", False, {"close range": -2}),
        ("", "defensive fire", True, {"close range": -2, "moving vehicle": 2}),
        ("", "movement", True, {"moving vehicle": 2}),
        ("C8=j0", "prep fire", False, {"close range": -2, "cover": 1}),
    ],
)
def test_a_gun_takes_these_modifiers_against_a_vehicle(land, phase, moved, expected):
    board = flat({"West gun": "C9", "LVT 1": "C8"}, land).set("LVT 1", moved=moved)
    assert modifiers(board, "West gun", "LVT 1", phase) == {"large target": -1, **expected}


def test_turning_is_twice_as_hard_in_jungle():
    board = flat({"West gun": "C9", "Baker 1": "C6"}, "C9=j0", facing="south-east")
    assert modifiers(board, "West gun", "Baker 1") == {"turning": 8}


def test_the_sherman_is_hindered_by_its_turret_its_move_and_its_hatch():
    board = flat({"Sherman": "C5", "West gun": "C8"}).set("Sherman", moved=True, turret=Facing.WEST)
    expected = {"turning": 1, "tank moved": 2, "cover": 2}
    assert modifiers(board, "Sherman", "West gun") == {**expected, "buttoned up": 1}
    assert modifiers(board.order("Sherman", hatch=Hatch.OPEN), "Sherman", "West gun") == expected


@pytest.mark.parametrize(
    ("target", "place", "pinned", "ways"),
    [
        ("Baker 1", "C3", False, 21),
        ("LVT 1", "C4", False, 35),
        ("LVT 1", "C3", False, 14 + 1),
        ("LVT 1", "C3", True, 11 + 1),
        ("LVT 1", "B3", False, 15 + 1),
    ],
)
def test_a_vehicle_in_the_ocean_is_hit_only_on_the_turret_or_a_natural_2(
    target, place, pinned, ways
):
    board = flat({"West gun": "C9", target: place}).set(
        "West gun", pinned=pinned, acquired=("B3", 2)
    )
    assert ordnance.chance_to_hit(*shell(board, "West gun", target)) == ways / 36


@pytest.mark.rule("TA-B8")
@pytest.mark.parametrize(
    ("gun", "post", "struck", "number"),
    [
        ("West gun", "C8", "hull", 14 - 8),
        ("West gun", "C8", "turret", 14 - 4),
        ("West gun", "C8", "critical", 28 - 8),
        ("West gun", "C7", "hull", 14 + 1 - 8),
        ("West gun", "C4", "hull", 14 + 1 - 4),
        ("West gun", "E6", "hull", 14 - 4),
        ("West gun", "E6", "turret", 14 - 8),
        ("East gun", "C9", "hull", 9 - 8),
        ("East gun", "C7", "hull", 9 + 1 - 8),
    ],
)
def test_the_kill_number_goes_by_the_gun_the_range_and_the_armor_struck(gun, post, struck, number):
    board = flat({gun: post, "Sherman": "C6"}).set("Sherman", turret=Facing.EAST)
    assert ordnance.kill_number(*shell(board, gun, "Sherman"), Strike(struck)) == number


@pytest.mark.parametrize(
    ("dice", "kill", "strike", "fates"),
    [
        ((6, 6), None, "miss", []),
        ((3, 3), 7, "hull", ["burned"]),
        ((3, 3), 8, "hull", ["destroyed"]),
        ((2, 3), 11, "turret", ["destroyed"]),
        ((2, 1), 12, "hull", []),
        ((1, 1), 11, "critical", ["burned"]),
    ],
)
def test_half_the_kill_number_burns_a_vehicle_and_a_12_is_a_dud(dice, kill, strike, fates):
    board = flat({"West gun": "C9", "LVT 1": "C6"}).order("West gun", fire="C6")
    board.run(offensive_fire, to_hit=[dice], kill=[kill] if kill else [])
    assert (board.shells("West gun")[0].strike, board.fates("LVT 1")) == (strike, fates)
    assert board.shots("West gun") == []


def test_a_second_shell_in_a_volley_does_not_wreck_a_wreck():
    board = flat(
        {"West gun": "C9", "East gun": "C9", "LVT 1": "C6"}, alert=["West gun", "East gun"]
    )
    assert board.run(offensive_fire, to_hit=[8, 8], kill=[8]).fates("LVT 1") == ["destroyed"]


def test_a_shocked_crew_does_nothing_until_the_next_turn_is_over():
    board = flat({"West gun": "C9", "Sherman": "C6"})
    board.play({"West gun": {"fire": "C6"}}, to_hit=[(3, 4)], kill=[6])
    assert [board["Sherman"].can_act, board.play()["Sherman"].can_act] == [False, True]


@pytest.mark.parametrize(
    ("dice", "strike", "firepower", "modifier"),
    [((2, 1), "hit", 12, 0), ((1, 1), "critical", 24, -1)],
)
def test_a_roll_under_half_is_critical_and_turns_cover_against_men(
    dice, strike, firepower, modifier
):
    board = flat({"West gun": "C9", "Baker 1": "C6"}, "C6=j0").order("West gun", fire="C6")
    board.run(offensive_fire, to_hit=[dice])
    [burst] = board.shots("West gun")
    assert (board.shells("West gun")[0].strike, board.shells("West gun")[0].vehicle) == (
        strike,
        None,
    )
    assert (burst.firepower, burst.roll.modifier, burst.follows_on) == (firepower, modifier, True)


def test_a_shell_is_halved_only_against_concealed_men_whom_it_was_not_aimed_at():
    board = flat({"West gun": "C9", "Baker 1": "C6", "Baker 2": "C6"}).order("West gun", fire="C6")
    board.set("Baker 2", concealed=True).run(offensive_fire, to_hit=[6], fire=[11])
    assert [(e.against, e.firepower) for e in board.shots("West gun")] == [
        ("troops", 12),
        ("unseen", 6),
    ]
    board.set("Baker 1", concealed=True).run(offensive_fire, to_hit=[7], fire=[11])
    assert [(e.against, e.firepower) for e in board.shots("West gun")] == [("unseen", 12)]


@pytest.mark.parametrize(("gun", "left"), [("Sherman", 0), ("LVT 1", 1)])
def test_only_a_shell_that_kills_wrecks_a_gun(gun, left):
    board = flat({gun: "C5", "West gun": "C6"}).order(gun, fire="C6")
    board.set("Sherman", weapons=board["Sherman"].weapons[:1])
    board.run(offensive_fire, to_hit=[] if left else [7], fire=[2])
    assert (board["West gun"].lost, len(board["West gun"].weapons)) == (True, left)


def test_a_gun_counts_its_shots_at_one_hex_and_starts_afresh_at_another():
    board = flat({"West gun": "C9"}).order("West gun", fire="C6")
    assert board.run(offensive_fire)["West gun"].acquired == ("C6", 1)
    assert board.run(offensive_fire)["West gun"].acquired == ("C6", 2)
    assert board.order("West gun", fire="C5").run(offensive_fire)["West gun"].acquired == ("C5", 1)


def test_a_turret_turns_to_fire_and_the_hull_does_not():
    board = flat({"Sherman": "C6"}).order("Sherman", fire="E6").run(offensive_fire)
    assert (board["Sherman"].facing, board["Sherman"].turret) == ("south-west", "east")


def test_the_target_is_told_of_a_shell_without_the_guns_name():
    board = flat({"West gun": "C9", "LVT 1": "C6"}).order("West gun", fire="C6")
    [told] = board.run(offensive_fire, to_hit=[12]).events(Aimed, "LVT 1")
    assert (told.firer.name, told.firer.type, told.vehicle.name) == ("", "Japanese crew", "LVT 1")
