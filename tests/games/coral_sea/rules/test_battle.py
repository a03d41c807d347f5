"""Carrier strikes, gunnery and withdrawal."""

import pytest

from pbem.games.coral_sea.model.events import (
    Dogfight,
    Harm,
    RoundBegan,
    Shot,
    StrikeLaunched,
    TargetDrawn,
    Weapon,
    Withdrew,
)
from tests.games.coral_sea.board import OPEN_SEA, Board, force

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
        rolls={"dogfight": [MISS, MISS, HIT, MISS, HIT, MISS, MISS, MISS, MISS, HIT]},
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
        ("Yorktown Air 2", "Zuikaku Air 3"),
        ("Yorktown Air 3", "Zuikaku Air 1"),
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
        japan=red_attacks(withdraw="never", close=True), rolls={"gunnery": [12, 12]}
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


def rounds(after):
    return [each.number for each in after.events(RoundBegan)]


def withdrawals(after):
    return [(each.side, each.deadlock) for each in after.events(Withdrew)]


@pytest.mark.rule("CS-34")
def test_after_twelve_rounds_the_side_that_struck_first_must_go():
    after = Board.duel(["Astoria"], ["Myoko"]).play(japan=red_attacks())
    assert rounds(after) == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
    assert withdrawals(after) == [("japan", True)]


@pytest.mark.rule("CS-34")
@pytest.mark.parametrize(
    ("blue", "red", "last_round"),
    [
        pytest.param(["Sims"], ["Myoko", "Ushio"], 12, id="the attacker has guns"),
        pytest.param(["Astoria"], ["Ushio"], 12, id="the defender has guns"),
        pytest.param(["Sims"], ["Shoho"], 2, id="aircraft, until they are spent"),
        pytest.param(["Yorktown"], ["Myoko"], 1, id="guns with only a carrier to fire on"),
        pytest.param(["Sims"], ["Ushio"], 1, id="destroyers"),
    ],
)
def test_a_battle_is_deadlocked_once_neither_side_can_harm_the_other(blue, red, last_round):
    board = Board.duel(blue, red)
    for unit in board.ship("Yorktown").air:
        unit.steps = 0
    after = board.play(allies=force("Blue", withdraw="never"), japan=red_attacks(withdraw="never"))
    assert (rounds(after)[-1], withdrawals(after)) == (last_round, [("japan", True)])


@pytest.mark.rule("CS-34")
def test_one_force_with_aircraft_keeps_a_battle_alive():
    board = Board.duel(["Sims"], ["Ushio"])
    board.put("Orange", ["Shoho"], OPEN_SEA)
    attack = {"attack": [OPEN_SEA]}
    after = board.play(
        allies=force("Blue", withdraw="never"), japan={"forces": {"Red": attack, "Orange": attack}}
    )
    assert rounds(after)[-1] == 2


@pytest.mark.rule("CS-34")
def test_the_attacker_stays_when_the_defender_leaves_a_deadlock():
    board = Board.duel(["Sims"], ["Ushio"])
    after = board.play(allies=force("Blue", withdraw="at once"), japan=red_attacks())
    assert (rounds(after), withdrawals(after)) == ([1], [("allies", False)])
    assert board.force("japan", "Red").place == OPEN_SEA


@pytest.mark.rule("CS-34")
def test_a_force_that_sinks_its_last_enemy_does_not_withdraw():
    after = Board.duel(["Sims"], ["Myoko"]).play(
        japan=red_attacks(withdraw="at once"), rolls={"gunnery": [12, 12]}
    )
    assert (rounds(after), withdrawals(after)) == ([1], [])


@pytest.mark.rule("CS-34")
def test_a_cruiser_fires_its_gunnery_every_round_and_a_destroyer_once_in_the_first():
    board = Board.duel(["Astoria", "Sims"], ["Myoko"])
    board.ship("Astoria").steps = 1
    board.vary("combat", most_rounds=2)
    after = board.play(japan=red_attacks())
    assert [(shot.firer, shot.roll.modifier) for shot in after.events(Shot)] == [
        *(("Myoko", 0), ("Myoko", 0), ("Astoria", 0), ("Sims", -1)),
        *(("Myoko", 0), ("Myoko", 0), ("Astoria", 0)),
    ]


@pytest.mark.rule("CS-32")
@pytest.mark.parametrize(
    ("red", "damaged", "prefer", "target"),
    [
        (["Myoko", "Ushio", "Transports"], "Ushio", [], "Myoko"),
        (["Ushio", "Transports"], "Ushio", [], "Transports"),
        (["Myoko", "Haguro"], "Haguro", [], "Haguro"),
        (["Myoko", "Transports"], "Myoko", ["destroyers", "transports"], "Transports"),
        (["Shoho", "Myoko"], "Myoko", ["cruisers"], "Shoho"),
    ],
)
def test_targets_rank_by_type_and_then_the_damaged_first(red, damaged, prefer, target):
    board = Board.duel(["S-42"], red)
    board.ship(damaged).steps = 1
    after = board.play(allies=force("Blue", attack=[OPEN_SEA], prefer=prefer))
    assert {shot.ship for shot in after.shots(Weapon.TORPEDO)} == {target}
    assert not after.events(TargetDrawn)


@pytest.mark.rule("CS-32")
def test_each_forces_aircraft_follow_its_own_preference():
    board = Board.duel(["Astoria", "Sims"], ["Shoho"])
    board.put("Orange", ["Zuikaku"], OPEN_SEA)
    attack = {"attack": [OPEN_SEA]}
    after = board.play(
        japan={"forces": {"Red": attack | {"prefer": ["destroyers"]}, "Orange": attack}}
    )
    assert {(shot.firer, shot.ship) for shot in after.events(Shot)} == {
        ("Shoho Air 1", "Sims"),
        ("Zuikaku Air 1", "Astoria"),
    }
