"""Initiative, speed, guns and torpedoes within one battle turn."""

import pytest

from pbem.games.solomons.rules import gunnery
from tests.games.solomons.arena import Arena
from tests.games.solomons.board import DAY, NIGHT


@pytest.mark.rule("SO-B1")
@pytest.mark.parametrize(
    ("escort", "throws", "first"),
    [
        ("Kako", ["33", "34"], "allies"),
        ("Kako", ["34", "33"], "japan"),
        ("Yamato", ["34", "23"], "allies"),
        ("Yamato", ["44", "23"], "japan"),
        ("Kako", ["33", "33", "22", "22", "34", "33"], "japan"),
    ],
)
def test_a_tied_initiative_goes_to_the_better_flagship_or_is_rolled_again(escort, throws, first):
    arena = Arena(initiative=throws)
    for name in ("Boise", "Aoba", escort):
        arena.ship(name)
    arena.ship("Portland").lost = True
    assert gunnery.roll_initiative(arena.action)[0] == first
    attempts = [throw.label[-1] for throw in arena.turn.dice.thrown()]
    assert attempts == [0, 0, 1, 1, 2, 2][: len(throws)]


@pytest.mark.rule("SO-B1", "SO-B4")
@pytest.mark.parametrize(
    ("ship", "damage", "face", "speed", "rolls"),
    [
        ("Boise", 0, 1, 2, 0),
        ("Boise", 2, 1, 1, 0),
        ("Transport", 1, 1, 1, 0),
        ("Idaho", 0, 2, 1, 1),
        ("Idaho", 0, 3, 2, 1),
        ("Idaho", 4, 1, 1, 0),
    ],
)
def test_speed_in_battle_is_never_less_than_one(ship, damage, face, speed, rolls):
    arena = Arena(slow=face)
    assert gunnery.battle_speed(arena.action, arena.ship(ship, damage=damage)) == speed
    assert len(arena.blows("slow")) == rolls


@pytest.mark.rule("SO-B2")
@pytest.mark.parametrize(
    ("ship", "distance", "main", "secondary"),
    [
        ("Indiana", 0, [17], [6]),
        ("Indiana", 2, [15], [5]),
        ("Indiana", 3, [14], []),
        ("Indiana", 4, [14], []),
        ("Indiana", 5, [], []),
        ("Washington", 1, [17], [6]),
        ("Quincy", 3, [6], []),
        ("Quincy", 4, [], []),
    ],
)
def test_each_battery_rolls_its_dice_for_the_range(ship, distance, main, secondary):
    arena = Arena()
    shooter, _ = arena.ship(ship), arena.ship("Yubari", (distance, 0))
    gunnery.fire_guns(arena.action)
    assert (arena.dice("guns", shooter), arena.dice("secondary", shooter)) == (main, secondary)
    assert shooter.fired_guns is bool(main)


def test_guns_out_of_range_do_not_fire_even_at_a_transport():
    arena = Arena()
    arena.ship("Tone"), arena.ship("Transport", (4, 0))
    gunnery.fire_guns(arena.action)
    assert arena.blows() == []


@pytest.mark.parametrize(
    ("target", "distance", "dice"), [("Nagato", 1, [4]), ("Nagato", 2, []), ("Fuso", 2, [])]
)
def test_a_ship_holds_its_fire_if_even_sixes_could_not_hurt(target, distance, dice):
    arena = Arena()
    benson, _ = arena.ship("Benson"), arena.ship(target, (distance, 0))
    gunnery.fire_guns(arena.action)
    assert arena.dice("guns", benson) == dice


@pytest.mark.rule("SO-B2", "SO-B6")
@pytest.mark.parametrize(
    ("turn", "ship", "target", "distance", "damage", "salvos"),
    [
        (DAY, "Indiana", "Fubuki", 1, 0, [(6, "small target"), (4, "")]),
        (NIGHT, "Indiana", "Fubuki", 1, 0, [(6, "small target, darkness"), (5, "darkness")]),
        (NIGHT, "Quincy", "Kako", 1, 0, [(5, "darkness"), (5, "darkness")]),
        (NIGHT, "Quincy", "Kako", 0, 0, [(4, ""), (4, "")]),
        (NIGHT, "Quincy", "Kako", 1, 2, [(4, ""), (4, "")]),
        (NIGHT, "Washington", "Kako", 1, 0, [(4, "radar"), (4, "")]),
    ],
)
def test_the_face_that_scores(turn, ship, target, distance, damage, salvos):
    arena = Arena(turn)
    shooter, _ = arena.ship(ship), arena.ship(target, (distance, 0), damage=damage)
    gunnery.fire_guns(arena.action)
    assert [(b.pool.scores_from, ", ".join(b.modifiers)) for b in arena.blows(by=shooter)] == salvos


@pytest.mark.parametrize(
    ("turn", "actions", "ship", "distance", "carrier", "chosen"),
    [
        (DAY, 0, "Aoba", 3, "Saratoga", True),
        (DAY, 0, "Tenryu", 0, "Saratoga", False),
        (DAY, 3, "Aoba", 1, "Saratoga", True),
        (DAY, 3, "Naka", 1, "Hornet", False),
        (NIGHT, 3, "Aoba", 3, "Wasp", True),
        (NIGHT, 3, "Aoba", 1, "Hornet", False),
    ],
)
def test_a_carrier_is_the_target_only_if_an_average_salvo_comes_within_one_of_its_armor(
    turn, actions, ship, distance, carrier, chosen
):
    arena = Arena(turn)
    shooter = arena.ship(ship)
    shooter.unit.gun_actions = actions
    arena.ship("Benson", (distance, 0)), arena.ship(carrier, (distance, 0))
    gunnery.fire_guns(arena.action)
    assert arena.targets("guns", shooter) == [carrier if chosen else "Benson 1"]


def test_fire_shifts_to_the_next_target_after_two_salvos():
    arena = Arena()
    for name in ("Aoba", "Kinugasa", "Kako", "Furutaka", "Naka"):
        arena.ship(name)
    arena.ship("Benson", (1, 0)), arena.ship("Wasp", (1, 0))
    gunnery.fire_guns(arena.action)
    assert arena.targets("guns")[2:] == ["Wasp", "Wasp", "Benson 1", "Benson 1", "Wasp"]


def test_of_like_targets_guns_and_torpedoes_take_the_nearer():
    arena = Arena()
    kako = arena.ship("Kako")
    arena.ship("Benson", (2, 0)), arena.ship("Benson", (0, 0))
    gunnery.fire_guns(arena.action)
    gunnery.fire_torpedoes(arena.action)
    assert arena.targets(by=kako) == ["Benson 2"] * 2


def test_ranked_types_come_first_then_carriers_auxiliaries_and_the_largest():
    arena = Arena()
    names = ("Benson", "Boise", "Idaho", "Transport", "Hornet")
    ships = [arena.ship(name) for name in names]
    order = sorted(ships, key=arena.ship("Aoba", targets=["cruisers", "destroyers"]).preference)
    assert [ships.index(ship) for ship in order] == [1, 0, 4, 3, 2]


@pytest.mark.parametrize(
    ("ship", "battle_turn", "throw", "salvos"),
    [("Aoba", 3, "1", 1), ("Aoba", 4, "1", 2), ("Aoba", 4, "6", 1), ("Kako", 4, "1", 1)],
)
def test_a_night_fighter_rerolls_a_miss_from_the_fourth_turn(ship, battle_turn, throw, salvos):
    arena = Arena(guns=[throw])
    arena.ship(ship), arena.ship("Transport")
    arena.action.round = battle_turn
    gunnery.fire_guns(arena.action)
    assert [throw.label[-1] for throw in arena.turn.dice.thrown()] == [0, 1][:salvos]
    assert len(arena.blows("guns")) == arena.action.shots_fired == salvos


@pytest.mark.rule("SO-B2", "SO-B4")
@pytest.mark.parametrize(
    ("before", "throw", "result", "after"),
    [
        (0, "64", "", 0),
        (0, "66", "hit", 1),
        (1, "66", "crippled", 2),
        (0, "66664", "destroyed", 3),
        (2, "6", "", 2),
        (2, "64", "destroyed", 3),
    ],
)
def test_what_a_salvo_does_to_a_cruiser(before, throw, result, after):
    arena = Arena(guns=["1", throw])
    boise, aoba = arena.ship("Boise", damage=before), arena.ship("Aoba", (2, 0))
    gunnery.fire_guns(arena.action)
    (salvo,) = arena.blows(by=aoba)
    assert (salvo.result, salvo.amount, boise.damage, boise.lost) == (result, 2, after, after == 3)


@pytest.mark.rule("SO-B4")
@pytest.mark.parametrize(
    ("ship", "damage", "armor"), [("Boise", 2, (3, 8)), ("Transport", 1, (1, 3))]
)
def test_a_cripple_has_one_less_armor_and_vital_armor_but_never_none(ship, damage, armor):
    assert Arena().ship(ship, damage=damage).armor == armor


def test_a_second_salvo_into_a_sinking_ship_is_only_a_hit():
    arena = Arena(guns=6)
    arena.ship("Transport"), arena.ship("Aoba"), arena.ship("Kako")
    gunnery.fire_guns(arena.action)
    assert [blow.result for blow in arena.blows()] == ["destroyed", "hit"]


@pytest.mark.rule("SO-46")
def test_a_hit_undoes_a_patch():
    arena = Arena(guns=["1", "6666"])
    indiana, _ = arena.ship("Indiana", damage=1), arena.ship("Aoba")
    indiana.unit.patched = True
    assert indiana.is_sound
    gunnery.fire_guns(arena.action)
    assert not indiana.is_sound


@pytest.mark.rule("SO-40", "SO-B4")
@pytest.mark.parametrize(
    ("ship", "damage", "ordered", "distance", "spreads"),
    [
        ("Takao", 0, 2, 0, [(3, "Long Lance")]),
        ("Takao", 0, 2, 2, [(2, "Long Lance")]),
        ("Takao", 0, 2, 3, []),
        ("Takao", 0, 3, 3, [(1, "Long Lance")]),
        ("Takao", 2, 3, 2, [(1, "crippled, Long Lance")]),
        ("Takao", 2, 3, 3, []),
        ("Tenryu", 0, 3, 2, [(1, "")]),
        ("Tenryu", 0, 3, 3, []),
    ],
)
def test_a_torpedo_attack_is_spent_only_within_the_range_ordered(
    ship, damage, ordered, distance, spreads
):
    arena = Arena()
    shooter = arena.ship(ship, damage=damage, torpedo_range=ordered)
    arena.ship("Boise", (distance, 0))
    gunnery.fire_torpedoes(arena.action)
    assert [(len(blow.pool.faces), ", ".join(blow.modifiers)) for blow in arena.blows()] == spreads
    assert shooter.torpedoes == 2 - len(spreads)


@pytest.mark.rule("SO-B3")
@pytest.mark.parametrize(("throw", "damage"), [("55", 0), ("65", 2), ("66", 4)])
def test_each_six_on_a_torpedo_die_is_a_hit(throw, damage):
    arena = Arena(torpedoes=[throw])
    arena.ship("Tenryu")
    arkansas = arena.ship("Arkansas")
    gunnery.fire_torpedoes(arena.action)
    assert arkansas.damage == damage


@pytest.mark.rule("SO-B10")
@pytest.mark.parametrize(
    ("harried", "dice", "note"), [(0, 3, ""), (1, 2, "harried"), (3, 1, "harried")]
)
def test_a_harried_boat_loses_torpedo_dice_but_keeps_one(harried, dice, note):
    arena = Arena()
    shot = gunnery.aim_torpedoes(arena.action, arena.ship("Gato"), [arena.ship("Fubuki")], harried)
    assert (len(shot.pool.faces), ", ".join(shot.modifiers)) == (dice, note)
