"""Carrier strikes, gunnery, withdrawal and the night action."""

import pytest

from pbem.games.coral_sea.model.events import (
    ActionBegan,
    ActionKind,
    Dogfight,
    Harm,
    RoundBegan,
    Shot,
    StrikeLaunched,
    TargetDrawn,
    Weapon,
    Withdrew,
)
from tests.games.coral_sea.board import OPEN_SEA, Board, air, force

HIT, MISS = 1, 6
US_CARRIERS = ["Yorktown", "Lexington"]
JAPANESE_CARRIERS = ["Shoho", "Shokaku", "Zuikaku"]


def red_attacks(**orders):
    return force("Red", attack=[OPEN_SEA], **orders)


@pytest.fixture(scope="module")
def last_battle():
    """Phase 6 of the source's game: Japan comes to Guadalcanal by night."""
    board = Board.quiet(phase=6, scoring="strict")
    board.put("Blue", US_CARRIERS, "Guadalcanal")
    board.put("Red", JAPANESE_CARRIERS, "Rabaul")
    board.put("South", ["Chicago"], "Brisbane")
    board.put("East", ["Australia"], OPEN_SEA)
    board.state.control = dict.fromkeys(("Guadalcanal", "Brisbane", OPEN_SEA), "allies")
    board.air("Lexington Air 3").steps = 1
    for command in board.state.commands.values():
        command.score = -2
    red = force("Red", sail=["Solomon Sea", "Guadalcanal"], fighters=0, withdraw="when hit")
    return board.play(
        allies=force("Blue", fighters=0, withdraw="never"),
        japan=red | {"night action": True},
        rolls={
            "first strike": [2, 5],
            "dogfight": [HIT] * 6 + [HIT, HIT, MISS, MISS, MISS, MISS],
            "target": [2, 3, 5, 1, 6],
            "bomb run": [5, 11, 11, 4, 4, 5, 8, 5, 7, 7, 6, 8, 6],
        },
    )


def runs_by_bomber(after):
    runs = {}
    for shot in after.events(Shot):
        runs.setdefault((shot.firer, shot.ship), []).append(shot.harm is not Harm.NONE)
    return [(ship, hits) for (_, ship), hits in runs.items()]


@pytest.mark.rule("CS-T9", "CS-23", "CS-36")
def test_six_fighters_turn_back_six_of_seven_attackers_and_shohos_unit_passes(last_battle):
    assert last_battle.events(StrikeLaunched)[0] == StrikeLaunched("japan", 7, 0, 6)
    assert [e.harm for e in last_battle.events(Dogfight) if e.side == "allies"] == [
        Harm.DAMAGED
    ] * 6
    assert {e.firer for e in last_battle.events(Shot) if e.side == "japan"} == {"Shoho Air 1"}


@pytest.mark.rule("CS-T10", "CS-27")
def test_shohos_unit_hits_yorktown_with_its_second_run(last_battle):
    assert runs_by_bomber(last_battle)[0] == ("Yorktown", [False, True])


@pytest.mark.rule("CS-T11", "CS-31")
def test_units_change_role_for_the_return_strike_and_four_of_six_pass(last_battle):
    assert last_battle.events(StrikeLaunched)[1] == StrikeLaunched("allies", 6, 0, 7)
    assert len({e.firer for e in last_battle.events(Shot) if e.side == "allies"}) == 4


@pytest.mark.rule("CS-T12", "CS-T13", "CS-T14", "CS-T15", "CS-28")
def test_the_us_strike_hits_only_shokaku(last_battle):
    assert runs_by_bomber(last_battle)[1:] == [
        ("Shokaku", [True, False, False]),
        ("Zuikaku", [False, False, False]),
        ("Shoho", [False, False, False]),
        ("Zuikaku", [False, False]),
    ]


@pytest.mark.rule("CS-T16", "CS-47")
def test_japan_withdraws_and_the_game_is_drawn_since_damage_scores_nothing(last_battle):
    assert [each.side for each in last_battle.events(Withdrew)] == ["japan"]
    assert list(last_battle.control.values()) == ["allies"] * 3
    assert last_battle.score == {"allies": -2, "japan": -2}
    assert last_battle.outcome.winners == ()


@pytest.mark.rule("CS-T8", "CS-31")
def test_one_carrier_a_side_each_flying_a_bomber_and_two_fighters():
    board = Board.duel(["Yorktown"], ["Zuikaku"], "Guadalcanal", phase=5)
    after = board.play(
        allies=force("Blue", fighters=2),
        japan=force("Red", attack=["Guadalcanal"], fighters=2, withdraw="at once"),
        rolls={"dogfight": [MISS, MISS, HIT, HIT, MISS, MISS, MISS, HIT, MISS, MISS]},
    )
    assert [(e.bombers, e.escorts) for e in after.events(StrikeLaunched)] == [(1, 2), (1, 2)]
    assert [unit.steps for unit in board.ship("Zuikaku").air] == [1, 1, 2]
    assert [unit.steps for unit in board.ship("Yorktown").air] == [1, 2, 2]
    assert not after.events(Shot)


@pytest.mark.rule("CS-26")
def test_an_escort_that_hits_a_fighter_keeps_it_from_the_bombers():
    board = Board.duel(["Yorktown"], ["Zuikaku"])
    after = board.play(
        japan=red_attacks(fighters=1, withdraw="at once"), rolls={"dogfight": [HIT, HIT, HIT]}
    )
    assert [(e.fighter, e.victim) for e in after.events(Dogfight)[:3]] == [
        ("Zuikaku Air 3", "Yorktown Air 1"),
        ("Yorktown Air 2", "Zuikaku Air 1"),
        ("Yorktown Air 3", "Zuikaku Air 2"),
    ]


@pytest.mark.rule("CS-64")
def test_a_carriers_one_air_unit_carries_bombs_whatever_the_escort_order():
    board = Board.duel(["Yorktown"], ["Zuikaku"], **{"air units": "one"})
    after = board.play(japan=red_attacks(fighters=2, withdraw="at once"))
    assert after.events(StrikeLaunched)[0] == StrikeLaunched("japan", 1, 0, 1)


@pytest.mark.rule("CS-32")
@pytest.mark.parametrize("die", range(1, 7))
def test_a_die_picks_among_the_carriers(die):
    board = Board.duel([*US_CARRIERS, "Astoria"], JAPANESE_CARRIERS)
    after = board.play(
        allies=force("Blue", fighters=9),
        japan=red_attacks(fighters=9, withdraw="at once"),
        rolls={"target": [die, die]},
    )
    assert [each.ship for each in after.events(TargetDrawn)] == [
        "Yorktown" if die <= 3 else "Lexington",
        "Shoho" if die <= 2 else "Shokaku" if die <= 4 else "Zuikaku",
    ]


@pytest.mark.parametrize(("prefer", "ship"), [([], "Astoria"), (["destroyers"], "Sims")])
def test_with_no_carrier_to_hit_the_attacker_chooses(prefer, ship):
    after = Board.duel(["Astoria", "Sims"], ["Shoho"]).play(
        japan=red_attacks(prefer=prefer, withdraw="at once")
    )
    assert {shot.ship for shot in after.events(Shot)} == {ship}


@pytest.mark.rule("CS-33")
def test_carriers_cannot_be_shelled():
    after = Board.duel(["Yorktown", "Sims"], ["Myoko"]).play(
        japan=red_attacks(withdraw="never"), rolls={"gunnery": [12, 12]}
    )
    shelled = [e.ship for e in after.events(Shot) if e.weapon is Weapon.GUN and e.side == "japan"]
    assert shelled == ["Sims", "Sims"]
    assert len(after.events(RoundBegan)) > 1


def test_gunnery_is_simultaneous_so_a_ship_that_sinks_still_fires():
    after = Board.duel(["Astoria"], ["Myoko"]).play(
        japan=red_attacks(), rolls={"gunnery": [10, 8, 10, 8]}
    )
    assert after.score == {"allies": -2, "japan": -2}


def test_destroyers_fire_once_at_minus_one_and_then_the_attacker_must_leave():
    after = Board.duel(["Sims"], ["Ushio"]).play(japan=red_attacks(), rolls={"gunnery": [8, 8]})
    assert [(shot.roll.total, shot.harm) for shot in after.events(Shot)] == [(7, Harm.NONE)] * 2
    assert [(each.side, each.deadlock) for each in after.events(Withdrew)] == [("japan", True)]


@pytest.mark.rule("CS-34")
def test_a_battle_goes_on_until_one_side_is_sunk():
    after = Board.duel(["Astoria"], ["Myoko"]).play(
        japan=red_attacks(), rolls={"gunnery": [2] * 8 + [12, 12]}
    )
    assert len(after.events(RoundBegan)) == 3
    assert [loss.name for loss in after.known().sunk] == ["Astoria"]


@pytest.mark.rule("CS-34")
@pytest.mark.parametrize(
    ("withdraw", "rounds"), [("at once", 1), ("when hit", 2), ("when outmatched", 2), ("never", 12)]
)
def test_a_force_withdraws_to_port_as_its_standing_order_says(withdraw, rounds):
    board = Board.duel(["Astoria"], ["Myoko"])
    after = board.play(
        japan=red_attacks(withdraw=withdraw, then="return to Buna"),
        rolls={"gunnery": [2] * 4 + [2, 2, 2, 10] if rounds > 1 else []},
    )
    assert len(after.events(RoundBegan)) == rounds
    assert [each.side for each in after.events(Withdrew)] == ["japan"]
    assert board.force("japan", "Red").place == "Buna"


@pytest.mark.rule("CS-35")
def test_nothing_intercepts_a_night_move_and_a_side_has_only_one():
    board = Board.quiet()
    board.put("Red", ["Myoko"], "Coral Sea")
    night = {"night action": True}
    after = board.play(
        allies=force("Chicago", sail=["Coral Sea", "Brisbane"]) | night,
        japan=air("Rabaul Bomber 1", intercept="anything"),
    )
    assert not after.events(ActionBegan)
    assert [problem.rule for problem in board.check("allies", night).problems] == ["CS-35"]
    assert not board.check("japan", night).problems


@pytest.mark.rule("CS-35", "CS-36")
@pytest.mark.parametrize(("dice", "first"), [([2, 5], "japan"), ([4, 4, 5, 2], "allies")])
def test_after_a_night_entry_the_higher_die_strikes_first_by_day(dice, first):
    board = Board.quiet()
    board.put("Blue", ["Yorktown"], OPEN_SEA)
    board.put("Red", ["Zuikaku"], "Guadalcanal")
    after = board.play(
        japan=force("Red", sail=[OPEN_SEA], withdraw="at once") | {"night action": True},
        rolls={"first strike": dice},
    )
    assert [each.kind for each in after.events(ActionBegan)] == [ActionKind.DAWN]
    assert after.events(StrikeLaunched)[0].side == first


@pytest.mark.parametrize("first", ["allies", "japan"])
def test_dawn_exposes_both_sides_dummies_whoever_moved_first(first):
    board = Board.quiet(first=first)
    board.put("Blue", ["Astoria"], OPEN_SEA)
    board.put("Red", ["Myoko"], "Guadalcanal")
    for side in ("allies", "japan"):
        board.station(board.force(side, "Dummy"), OPEN_SEA)
    board.play(japan=force("Red", sail=[OPEN_SEA], withdraw="at once") | {"night action": True})
    assert not board.force("allies", "Dummy").at_sea
    assert not board.force("japan", "Dummy").at_sea
