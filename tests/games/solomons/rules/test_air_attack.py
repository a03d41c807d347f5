"""Aircraft over the tactical board: waves, antiaircraft fire and the attack."""

import pytest
from msgspec.structs import replace

from pbem.engine.hexes import Hex
from pbem.games.solomons.rules.air_attack import AirPhase
from tests.games.solomons.arena import Arena
from tests.games.solomons.board import DAY, NIGHT


def send(arena, squadrons, cover=()):
    phase = AirPhase(arena.action)
    phase.cover += cover
    phase.send(squadrons)
    return phase


def fly(arena, squadrons, cover=()):
    phase = send(arena, squadrons, cover)
    phase.defend()
    phase.attack()
    return phase


@pytest.mark.rule("SO-30")
@pytest.mark.parametrize(
    ("bombers", "fighters", "strafe", "waves"),
    [
        (4, 0, False, ["VVVV"]),
        (5, 0, False, ["VVVV", "V"]),
        (9, 0, False, ["VVVV", "VVVV"]),
        (4, 1, False, ["VVVZ", "V"]),
        (4, 3, False, ["VVVZ", "VZZ"]),
        (1, 5, False, ["VZZZ"]),
        (1, 5, True, ["VZZZ", "ZZ"]),
        (0, 2, True, ["ZZ"]),
        (0, 2, False, []),
    ],
)
def test_four_attackers_go_to_each_sector_the_best_target_first(bombers, fighters, strafe, waves):
    arena = Arena()
    arena.ship("Boise", (1, 0)), arena.ship("Hornet", (0, 0))
    planes = [arena.plane(name, strafe=strafe) for name in ["Zero"] * fighters + ["Val"] * bombers]
    sent = send(arena, planes).waves
    assert ["".join(each.card.name[0] for each in wave.squadrons) for wave in sent] == waves
    assert [wave.sector for wave in sent] == [(0, 0), (1, 0)][: len(waves)]


@pytest.mark.parametrize(("limit", "wave"), [(1, ["Val"]), (2, ["Val", "Zero"])])
def test_an_escort_takes_a_bombers_place_unless_there_is_only_one(limit, wave):
    arena = Arena()
    arena.action.values = replace(arena.action.values, aircraft_a_sector=limit)
    arena.ship("Hornet")
    (sent,) = send(arena, [arena.plane(name) for name in ("Val", "Val", "Zero")]).waves
    assert [each.card.name for each in sent.squadrons] == wave


@pytest.mark.parametrize(
    ("plane", "harms"),
    [
        ("Dauntless", ["Kongo", "Fubuki", "Betty"]),
        ("Flying Fortress", ["Kongo", "Betty"]),
        ("Wildcat", ["Kongo", "Fubuki"]),
        ("Avenger", ["Kongo", "Fubuki", "Betty"]),
    ],
)
def test_what_each_aircraft_can_attack(plane, harms):
    for name in ("Kongo", "Fubuki", "Betty", "Zero"):
        arena = Arena()
        target = arena.plane(name) if name in ("Betty", "Zero") else arena.ship(name)
        target.grounded = name == "Betty"
        assert bool(send(arena, [arena.plane(plane, strafe=True)]).waves) is (name in harms)


def test_a_torpedo_bomber_without_bombs_needs_its_torpedo_and_a_ship():
    arena = Arena()
    arena.plane("Hudson").grounded = True
    kate = arena.plane("Kate")
    assert send(arena, [kate]).waves == []
    arena.ship("Boise")
    kate.torpedoes = 0
    assert send(arena, [kate]).waves == []


@pytest.mark.rule("SO-28")
def test_a_wave_is_fired_on_in_the_last_five_sectors_from_the_outside_in():
    arena = Arena()
    arena.ship("Hornet")
    screen = [arena.ship("Benson", (distance, 0)) for distance in (1, 5, 6)]
    val = arena.plane("Val", (9, 9))
    send(arena, [val]).run_the_screen(Hex(3, 0))
    assert [blow.by for blow in arena.blows("screen")] == [screen[1].number, screen[0].number]
    assert val.track == [(5, 0), (4, 0), (3, 0), (2, 0), (1, 0)]


@pytest.mark.rule("SO-B5")
@pytest.mark.parametrize(
    ("throw", "result", "attacks"), [("66", "", 1), ("664", "aborted", 0), ("6666", "destroyed", 0)]
)
def test_antiaircraft_fire_turns_back_at_armor_and_destroys_at_vital_armor(throw, result, attacks):
    arena = Arena(antiair=[throw])
    arena.ship("Boise")
    val = arena.plane("Val", press_attacks=False)
    fly(arena, [val])
    assert (arena.blows("antiair")[0].result, len(arena.blows("bombs"))) == (result, attacks)
    assert (val.lost, arena.blows("press")) == (result == "destroyed", [])


def test_a_squadron_that_is_turned_back_flies_no_further():
    arena = Arena(screen=["66"])
    arena.ship("Hornet"), arena.ship("Benson", (2, 0))
    betty = arena.plane("Betty")
    phase = send(arena, [betty])
    phase.run_the_screen(Hex(1, 0))
    phase.defend()
    assert (betty.at, [blow.deed for blow in arena.blows()]) == ((2, 0), ["screen"])


@pytest.mark.rule("SO-29")
@pytest.mark.parametrize(
    ("throws", "face", "presses"),
    [
        (["664", "1"], 4, ["success"]),
        (["664", "1"], 2, [""]),
        (["664", "1"], 1, ["destroyed"]),
        (["1", "664"], 4, []),
        (["664", "664"], 4, []),
        (["6666", "1"], 4, []),
    ],
)
def test_only_a_bomber_turned_back_by_ships_alone_may_press_on(throws, face, presses):
    arena = Arena(antiair=throws, press=face)
    arena.ship("Boise")
    fly(arena, [arena.plane("Val")], [arena.plane("Wildcat")])
    assert [blow.result for blow in arena.blows("press")] == presses


@pytest.mark.parametrize(
    ("ranked", "planes", "shots"),
    [
        ((), ["Zero", "Val", "Kate"], ["Kate 1", "Val 1", "Kate 1"]),
        ((), ["Val", "Kate", "Kate"], ["Kate 1", "Val 1", "Kate 2"]),
        ((), ["Val", "Val", "Val"], ["Val 1", "Val 2", "Val 3"]),
        (("dive bombers",), ["Val", "Kate"], ["Val 1"] * 3),
        (("fighters", "dive bombers"), ["Val", "Zero"], ["Zero 1", "Val 1", "Zero 1"]),
        (("patrol bombers",), ["Val", "Zero"], ["Val 1", "Zero 1", "Val 1"]),
    ],
)
def test_guns_take_the_ranked_types_in_rotation(ranked, planes, shots):
    arena = Arena()
    for name in ("Boise", "Helena", "Quincy"):
        arena.ship(name, antiair=ranked)
    fly(arena, [arena.plane(name) for name in planes])
    assert arena.targets("antiair") == shots


def test_a_strafer_draws_fire_like_a_bomber_and_escorts_nobody():
    arena = Arena()
    boise, wildcat = arena.ship("Boise"), arena.plane("Wildcat")
    arena.ship("Helena")
    zero = arena.plane("Zero", strafe=True)
    fly(arena, [arena.plane("Val"), zero], [wildcat])
    assert arena.targets("antiair") == ["Val 1", "Zero 1", "Val 1"]
    assert (arena.blows(by=wildcat)[0].modifiers, arena.dice(by=boise), zero.armor) == (
        (),
        [7],
        (4, 6),
    )
    assert arena.dice("strafe", zero) == [3]


@pytest.mark.rule("SO-B5")
def test_escorts_fire_at_the_fighters_and_protect_only_bombers_from_fighters():
    arena = Arena()
    arena.ship("Boise")
    cover = [arena.plane("Wildcat"), arena.plane("Wildcat", antiair=("fighters",))]
    fly(arena, [arena.plane("Val"), arena.plane("Zero")], cover)
    assert arena.targets("antiair") == ["Val 1", "Val 1", "Zero 1", "Wildcat 1"]
    assert [blow.modifiers for blow in arena.blows("antiair")] == [(), ("escorted",), (), ()]
    assert len(arena.blows()) == 5


def test_only_enemy_fighters_in_the_sector_that_have_not_been_turned_back_defend_it():
    arena = Arena()
    arena.ship("Boise")
    cover = [arena.plane("Wildcat", (1, 0)), arena.plane("Wildcat"), arena.plane("Zero")]
    cover[1].aborted = True
    fly(arena, [arena.plane("Val")], cover)
    assert len(arena.blows("antiair")) == 1


@pytest.mark.rule("SO-28")
def test_a_ship_that_has_fired_in_the_screen_does_not_fire_again():
    arena = Arena()
    arena.ship("Hornet")
    boise = arena.ship("Boise", (1, 0))
    phase = send(arena, [arena.plane("Val") for _ in range(5)])
    phase.run_the_screen(Hex(1, 0))
    phase.defend()
    assert [blow.deed for blow in arena.blows(by=boise)] == ["screen"]


def test_an_antiair_specialist_does_not_fire_twice_at_one_squadron():
    arena = Arena()
    arena.ship("Atlanta")
    fly(arena, [arena.plane("Val")])
    assert arena.dice("antiair") == [8]


@pytest.mark.rule("SO-27")
@pytest.mark.parametrize(
    ("plane", "deck", "deed", "dice"),
    [
        ("Val", "Shokaku", "bombs", [10, 9]),
        ("Kate", "Shokaku", "torpedoes", [4, 3]),
        ("Kate", "Hiyo", "torpedoes", [3, 3]),
        ("Val", "Zuiho", "bombs", [9, 9]),
    ],
)
def test_an_expert_adds_a_die_to_one_squadron_of_its_kind(plane, deck, deed, dice):
    arena = Arena()
    arena.ship("Indiana")
    fly(arena, [arena.plane(plane, base=deck) for _ in dice])
    assert arena.dice(deed) == dice


@pytest.mark.rule("SO-27")
def test_an_expert_dogfighter_adds_a_die_to_a_fighter():
    arena = Arena()
    arena.ship("Boise")
    wildcat = arena.plane("Wildcat", base="Saratoga")
    fly(arena, [arena.plane("Val")], [wildcat])
    assert [(len(b.pool.faces), b.modifiers) for b in arena.blows(by=wildcat)] == [
        (8, ("Expert Dogfighter",))
    ]


@pytest.mark.rule("SO-B5")
@pytest.mark.parametrize(
    ("plane", "target", "attacks"),
    [
        ("Hudson", "Yubari", [("bombs", 6), ("bombs", 6), ("bombs", 6)]),
        ("Hudson", "Kako", [("torpedoes", 2), ("bombs", 6), ("bombs", 6)]),
        ("Avenger", "Kako", [("bombs", 7), ("torpedoes", 3)]),
        ("Avenger", "Aoba", [("torpedoes", 3), ("bombs", 7)]),
    ],
)
def test_bombs_are_used_only_with_more_than_twice_the_armor_in_dice(plane, target, attacks):
    arena = Arena()
    arena.ship(target)
    bomber = arena.plane(plane)
    for arena.action.round in (1, 2, 3):
        fly(arena, [bomber])
    assert [(blow.deed, len(blow.pool.faces)) for blow in arena.blows(by=bomber)] == attacks


@pytest.mark.rule("SO-47")
@pytest.mark.parametrize(("throw", "lost"), [("664", False), ("666", True)])
def test_a_parked_aircraft_is_bombed_and_lost_only_at_its_vital_armor(throw, lost):
    arena = Arena(bombs=[throw])
    betty = arena.plane("Betty")
    betty.grounded = True
    fly(arena, [arena.plane("Hudson")])
    assert (betty.lost, arena.blows("bombs")[0].pool.needed) == (lost, 6)


def test_bombers_take_the_best_target_in_their_sector_and_share_equal_ones():
    arena = Arena()
    for name in ("Boise", "Hornet", "Wasp"):
        arena.ship(name)
    arena.ship("Saratoga", (1, 0))
    fly(arena, [arena.plane("Val") for _ in range(4)])
    assert arena.targets("bombs") == ["Hornet", "Wasp", "Hornet", "Wasp"]


@pytest.mark.rule("SO-B6")
@pytest.mark.parametrize(
    ("plane", "pressing", "dice", "scores_from"),
    [
        ("Dauntless", False, 9, 5),
        ("Dauntless", True, 9, 6),
        ("Avenger", False, 2, 6),
        ("Hudson", True, 1, 6),
        ("Catalina", False, 2, 6),
    ],
)
def test_darkness_hinders_guns_and_all_aircraft_but_night_specialists(
    plane, pressing, dice, scores_from
):
    arena = Arena(NIGHT)
    arena.ship("Kongo")
    bomber = arena.plane(plane)
    bomber.pressing = pressing
    fly(arena, [bomber])
    flak, attack = (blow.pool for blow in arena.blows())
    assert (flak.scores_from, len(attack.faces), attack.scores_from) == (5, dice, scores_from)


@pytest.mark.rule("SO-B6")
@pytest.mark.parametrize(
    ("turn", "plane", "face", "landings"),
    [
        (NIGHT, "Val", 1, ["destroyed"]),
        (NIGHT, "Val", 2, ["success"]),
        (NIGHT, "Betty", 1, []),
        (DAY, "Val", 1, []),
    ],
)
def test_all_but_patrol_bombers_crash_on_a_one_when_landing_at_night(turn, plane, face, landings):
    arena = Arena(turn, night_landing=face)
    arena.ship("Boise")
    bomber = arena.plane(plane)
    phase = send(arena, [bomber])
    bomber.aborted = bomber.pressing = True
    phase.go_home()
    assert [blow.result for blow in arena.blows()] == landings
    assert (bomber.lost, bomber.aborted, bomber.pressing) == ("destroyed" in landings, False, False)
