import pytest

from tests.games.tarawa.board import Board


def shot(units, target, **board):
    """The first attack of the first unit named."""
    name = next(iter(units))
    return Board(units, **board).play({name: {"fire": target}}).shots(name)[0]


@pytest.mark.rule("TA-12", "TA-37", "TA-T14")
def test_first_fire_at_a_wader_is_at_minus_1():
    board = Board({"Baker 1": "C2", "Rifle 3": "C5"}, alert=["Rifle 3"])
    assert "C3 (3)" in board.forecast({"Baker 1": {"move": "C3"}})[0].text
    board.play({"Baker 1": {"move": "C3"}})
    [first] = [each for each in board.shots("Rifle 3") if each.phase == "movement"]
    assert dict(first.modifiers) == {"moving": -1, "in the open": -1, "ocean": 1}
    assert first.roll.modifier == -1


@pytest.mark.rule("TA-36")
def test_the_ocean_adds_1_once_whichever_end_it_is_at():
    assert shot({"Rifle 3": "C5", "Baker 1": "C3"}, "C3").modifiers == (("ocean", 1),)
    assert shot({"LVT 1": "C3", "Rifle 3": "C5"}, "C5").modifiers == (("ocean", 1),)
    assert shot({"LVT 1": "C3"}, "C1").modifiers == (("ocean", 1),)
    assert shot({"LVT 1": "C4", "Rifle 3": "C6"}, "C6").modifiers == ()
    board = Board({"West gun": "C5", "LVT 1": "B3"}).play({"West gun": {"fire": "B3"}})
    assert ("ocean", 1) in board.shells("West gun")[0].modifiers


@pytest.mark.rule("TA-20")
def test_a_wader_is_cx_until_the_end_of_the_turn_in_which_it_lands():
    assert ("CX", 1) in shot({"Baker 1": "C3", "Rifle 3": "C6"}, "C6").modifiers
    board = Board({"Baker 1": "C3", "Rifle 3": "C6"}).play(
        {"Baker 1": {"move": "C4", "fire": "C6"}}
    )
    assert (board.shots("Baker 1")[0].modifiers, board.shots("Baker 1")[0].firepower) == (
        (("CX", 1),),
        3,
    )
    assert board.play({"Baker 1": {"fire": "C6"}}).shots("Baker 1")[0].modifiers == ()


@pytest.mark.rule("TA-32", "TA-34", "TA-T17")
def test_an_lvts_three_guns_fire_as_one():
    fired = shot({"LVT 1": "C3", "Rifle 3": "C5"}, "C5")
    assert (fired.firepower, fired.column, len(fired.weapons)) == (14, 12, 3)


@pytest.mark.rule("TA-T18")
def test_an_lvt_has_28_at_point_blank_but_not_uphill():
    fired = shot({"LVT 1": "C3", "Rifle 3": "C4"}, "C4")
    assert (fired.firepower, fired.column, fired.roll.modifier) == (28, 24, 1)
    assert shot({"LVT 1": "H3", "Rifle 3": "H4"}, "H4").firepower == 14


@pytest.mark.rule("TA-33")
def test_only_the_front_gun_keeps_firing():
    board = Board({"LVT 1": "C3", "Rifle 3": "C5"})
    board.play({"LVT 1": {"fire": "C5"}}, fire=[(1, 6), (2, 6), (3, 6)])
    assert [fired.firepower for fired in board.shots("LVT 1")] == [14, 6, 6]


@pytest.mark.rule("TA-35")
def test_small_arms_reach_an_lvts_crew_but_not_a_closed_tanks():
    board = Board({"Rifle 3": "C4", "LVT 1": "C3", "Sherman": "D3"})
    board.play({"Rifle 3": {"fire": "C3"}}, fire=[(1, 2)], morale_check=[9])
    assert dict(board.shots("Rifle 3")[0].modifiers) == {"ocean": 1, "cover": 2}
    assert board.fates("LVT 1") == ["stunned"]
    board.play({"Rifle 3": {"fire": "D3"}, "LVT 1": {"move": "C2"}}, fire=[(1, 2)])
    assert (board.befell("Sherman"), board.excuses("LVT 1")) == ([], "LVT 1 was stunned")
    assert board.play()["LVT 1"].at == "C2"


@pytest.mark.rule("TA-39", "TA-40", "TA-46", "TA-T19")
def test_point_blank_works_down_at_a_wader_and_not_up_from_it():
    down = shot({"Rifle 3": "H4", "Baker 1": "H3"}, "H3")
    up = shot({"Baker 1": "H3", "Rifle 3": "H4"}, "H4")
    assert (down.firepower, shot({"Rifle 3": "K4", "Baker 1": "K3"}, "K3").firepower) == (8, 8)
    assert (up.firepower, up.column) == (3, 2)
    assert dict(up.modifiers) == {"ocean": 1, "CX": 1, "cover": 1, "bunker": 3}


@pytest.mark.rule("TA-44", "TA-T6")
def test_the_hmg_fires_down_its_cliff_at_point_blank():
    fired = shot({"HMG": "L4", "Baker 1": "L3"}, "L3")
    assert (fired.firepower, fired.roll.modifier) == (12, 1)


@pytest.mark.rule("TA-45", "TA-T5")
def test_a_line_along_the_side_of_a_level_2_hex_is_blocked():
    board = Board({"HMG": "L4", "LVT 1": "K3"})
    assert "no line of sight from L4 to K3" in board.problems({"HMG": {"fire": "K3"}})
    assert board.problems({"HMG": {"fire": "L2"}}) == ""


@pytest.mark.parametrize(
    ("start", "end", "sees"),
    [
        ("C1", "C6", True),
        ("G3", "G5", False),
        ("K4", "K8", False),
        ("K4", "K9", True),
        ("D4", "D6", False),
    ],
)
def test_cover_blocks_sight_and_casts_a_shadow_from_above(start, end, sees):
    ground = Board().rules.theatre.ground
    assert (end in ground.sight(start), start in ground.sight(end)) == (sees, sees)


@pytest.mark.rule("TA-47")
@pytest.mark.parametrize(("place", "attacks"), [("C3", [5, 3]), ("C4", [16])])
def test_waders_fire_one_by_one(place, attacks):
    board = Board({"Baker 5": place, "Baker 6": "Baker 5", "Rifle 3": "C6"})
    board.play({"Baker 5": {"fire": "C6"}})
    fired = dict.fromkeys([*board.shots("Baker 5"), *board.shots("Baker 6")])
    assert [each.firepower for each in fired] == attacks


@pytest.mark.rule("TA-48")
@pytest.mark.parametrize(("place", "help"), [("C3", 0), ("C4", -2)])
def test_a_leader_in_the_ocean_helps_neither_fire_nor_morale(place, help):
    board = Board({"Baker 1": place, "Major": "Baker 1", "Rifle 3": "C6"})
    board.play({"Baker 1": {"fire": "C6"}, "Rifle 3": {"fire": place}}, fire=[(6, 4), (3, 2)])
    assert dict(board.shots("Baker 1")[0].modifiers).get("leader", 0) == help
    check = board.shots("Rifle 3")[0].result.check_modifier
    assert board.rolls("Baker 1", "morale check")[0].modifier == check + help


def test_a_numbered_group_fires_as_one_along_a_chain_of_hexes():
    board = Board({"Baker 1": "E4", "Baker 2": "F4", "Baker 3": "I8", "Rifle 3": "I6"})
    board.play({f"Baker {number}": {"fire": "I6", "fire group": 1} for number in (1, 2, 3)})
    assert [board.shots(name)[0].firepower for name in ("Baker 1", "Baker 3")] == [12, 6]


def test_doubles_cower_and_twelve_jams_one_weapon():
    board = Board({"Able 1": "C4", "Rifle 3": "C6"}).play({"Able 1": {"fire": "C6"}}, fire=[12])
    assert (board.shots("Able 1")[0].column, board.fates("Able 1")) == (6, ["jammed"])
    assert board.play(repair=[1]).fates("Able 1") == ["mended"]


def test_prep_fire_is_rolled_for_both_sides_before_it_takes_effect():
    board = Board({"Baker 1": "C4", "Rifle 3": "C5"})
    board.play(
        {"Baker 1": {"fire": "C5"}, "Rifle 3": {"fire": "C4"}}, fire=[3, 3], morale_check=[11, 11]
    )
    assert (board.shots("Baker 1")[0].firepower, board.shots("Rifle 3")[0].firepower) == (12, 8)
    assert ("broken" in board.fates("Baker 1"), board["Rifle 3"].type != "Japanese squad") == (
        True,
        True,
    )


def test_japan_has_no_prep_fire_in_turn_1():
    board = Board({"Rifle 3": "C5", "Baker 1": "C3"}, alert=["Rifle 3"])
    board.state.turn = 0
    assert [each.phase for each in board.play().shots("Rifle 3")] == [
        "defensive fire",
        "advancing fire",
    ]
    assert [each.phase for each in board.play().shots("Rifle 3")] == ["prep fire", "defensive fire"]


@pytest.mark.parametrize(
    ("standing", "fired_at"),
    [
        ({}, ["E4", "H5"]),
        ({"again": "never"}, ["E4"]),
        ({"again": "always"}, ["E4", "F4"]),
        ({"react range": 2}, ["G5", "H5"]),
        ({"watch": ["F4"]}, ["F4"]),
        ({"min firepower": 8}, ["H5"]),
        ({"hold fire": True}, []),
    ],
)
def test_standing_orders_govern_first_fire(standing, fired_at):
    board = Board({"Baker 1": "E3", "Major": "Baker 1", "Rifle 3": "I6"}, alert=["Rifle 3"])
    board.play({"Baker 1": {"move": "E4, F4, G5, H5"}, "Rifle 3": standing})
    assert [each.target for each in board.shots("Rifle 3") if each.phase == "movement"] == fired_at


@pytest.mark.parametrize(
    ("otherwise", "targets"), [("nearest", ["B4"]), ("area", ["C6"]), ("hold", [])]
)
def test_else_says_what_to_do_when_the_target_has_gone(otherwise, targets):
    board = Board({"Baker 1": "C3", "Rifle 3": "C6", "Rifle 4": "B4"})
    board.play(
        {"Baker 1": {"move": "C4", "fire": "C6", "else": otherwise}, "Rifle 3": {"move": "C7, C8"}}
    )
    assert [each.target for each in board.shots("Baker 1")] == targets


def test_the_forecast_gives_the_odds_of_an_ordered_shot():
    board = Board({"Baker 1": "C4", "Captain": "Baker 1", "Rifle 3": "C6"}, trenches="C6")
    [odds] = board.forecast({"Baker 1": {"fire": "C6"}})
    assert odds.text == (
        "Baker 1 on C6, in prep fire: 6 FP, the 6 column (leader -1, cover +2, bunker +3). "
        "17% for some effect, 8% for a morale check or worse."
    )
