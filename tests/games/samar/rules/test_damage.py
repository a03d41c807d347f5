import pytest
from msgspec.structs import replace

from pbem.engine.dice import Roll
from pbem.games.samar.model.events import Hindrance, Hit
from pbem.games.samar.model.state import Engines, Fate
from pbem.games.samar.model.tables import Armor, Box
from tests.games.samar.board import Board, changed, orders


def lost(board, name):
    full = board.rules.theatre.design[name].boxes()
    return {box: full[box] - left for box, left in board[name].boxes.items() if left < full[box]}


@pytest.mark.parametrize(
    ("roll", "cruiser", "battleship"),
    [
        (3, {"torpedo": 1}, {}),
        (4, {}, {}),
        (6, {}, {}),
        (8, {"tertiary": 1}, {"tertiary": 1}),
        (10, {}, {}),
        (12, {}, {}),
    ],
)
def test_five_inch_shells_wreck_only_what_has_no_armor(roll, cruiser, battleship):
    for target, expected in (("Tone", cruiser), ("Kongo", battleship)):
        board = Board({"Hoel": 0, target: 2}).play(rolls={"Hoel": ["6"], "damage": [roll]})
        assert lost(board, target) == expected


@pytest.mark.parametrize(
    ("firer", "distance", "armor", "boxes"),
    [
        ("Tone", 3, "light", 1),
        ("Tone", 3, "heavy", 0),
        ("Kongo", 5, "heavy", 1),
        ("Kongo", 5, "light", 2),
    ],
)
def test_heavier_guns_against_armor_that_a_scenario_may_add(firer, distance, armor, boxes):
    def changes(scenario):
        design = scenario.classes["Casablanca"]
        return {
            "classes": scenario.classes
            | {"Casablanca": replace(design, armor={Box.HULL: Armor(armor)})},
            "fire": replace(scenario.fire, primary_hull_boxes=2),
        }

    board = Board({firer: 0, "St. Lo": distance}, changes=changes)
    assert board.play(rolls={firer: ["6"], "damage": [10]})["St. Lo"].hull_lost == boxes


def test_a_hit_on_a_missing_box_passes_down_to_the_hull():
    board = Board({"Tone": 0, "St. Lo": 3}).play(rolls={"Tone": ["666"], "damage": [4, 5, 3]})
    assert lost(board, "St. Lo") == {"tertiary": 1, "hull": 2}


def critical(roll, **rolls):
    board = Board({"Tone": 0, "Hoel": 2})
    return board.play(rolls={"Tone": ["6"], "damage": [12], "critical": [roll], **rolls})


def test_critical_hits():
    assert critical(2)["Hoel"].fate is Fate.SUNK
    assert critical(3)["Hoel"].speed == 0
    assert critical(5)["Hoel"].speed == 3
    assert list(critical(9).dice("Hoel", Box.TERTIARY)) == [4, 12, 16, 20]
    flooded = critical(12, flooding=[3])["Hoel"]
    assert (flooded.hull_lost, flooded.speed) == (3, 3)


def shelled(board, *damage, **rolls):
    """What Tone's first salvo does, with one hit for each roll on the damage table."""
    board.play(rolls={"Tone": ["6" * len(damage)], "damage": damage, **rolls})
    return board.salvoes("Tone")[0].hits


def torpedoed(board, *damage, **rolls):
    rolls = {"torpedoes": ["6" * len(damage)], "damage": damage, **rolls}
    board.play(orders(Hoel={"torpedoes": "within 2"}), rolls=rolls)
    return board.salvoes("Hoel", Box.TORPEDO)[0].hits


@pytest.mark.rule("SA-B10")
@pytest.mark.parametrize(
    ("roll", "box", "speed"),
    [
        (3, Box.TORPEDO, 0),
        (4, Box.TERTIARY, 0),
        (5, Box.TERTIARY, 0),
        (8, Box.TERTIARY, 0),
        (9, Box.HULL, 0),
        (10, Box.HULL, 0),
        (11, Box.HULL, 1),
    ],
)
def test_a_shell_costs_a_destroyer_one_box(roll, box, speed):
    board = Board({"Tone": 0, "Hoel": 3})
    assert shelled(board, roll) == (Hit("Hoel", roll, lost=box, boxes=1, speed=speed),)
    assert (lost(board, "Hoel"), board["Hoel"].speed) == ({box: 1}, 4 - speed)


@pytest.mark.rule("SA-B10")
@pytest.mark.parametrize("roll", [6, 7])
def test_splinters_do_no_harm(roll):
    board = Board({"Tone": 0, "Hoel": 3})
    assert shelled(board, roll) == (Hit("Hoel", roll, superficial=True),)
    assert lost(board, "Hoel") == {}


@pytest.mark.rule("SA-B10")
@pytest.mark.parametrize(
    ("roll", "box"),
    [(2, Box.HULL), (4, Box.PRIMARY), (5, Box.SECONDARY), (11, Box.HULL), (12, Box.HULL)],
)
def test_a_shell_that_bounces_costs_no_speed_and_is_never_critical(roll, box):
    board = Board({"Hoel": 0, "Kongo": 2}).play(rolls={"Hoel": ["6"], "damage": [roll]})
    assert board.salvoes("Hoel")[0].hits == (Hit("Kongo", roll, bounced_off=box),)
    assert board["Kongo"].speed == 3


@pytest.mark.rule("SA-B10")
@pytest.mark.parametrize(("firer", "boxes"), [("Kongo", 3), ("Tone", 1)])
def test_primary_hull_boxes_counts_only_for_primary_guns(firer, boxes):
    board = Board({firer: 0, "St. Lo": 3}, changes=changed("fire", primary_hull_boxes=3))
    assert board.play(rolls={firer: ["6"], "damage": [9]})["St. Lo"].hull_lost == boxes


@pytest.mark.rule("SA-B10")
@pytest.mark.parametrize(
    ("roll", "boxes", "speed"),
    [(3, 1, 3), (4, 1, 3), (5, 2, 3), (6, 2, 3), (7, 3, 3), (8, 3, 2), (10, 4, 2), (11, 4, 0)],
)
def test_the_torpedo_table(roll, boxes, speed):
    board = Board({"Hoel": 0, "Kongo": 2})
    [hit] = torpedoed(board, roll)
    assert (hit.boxes, hit.critical) == (boxes, None)
    assert (lost(board, "Kongo"), board["Kongo"].speed) == ({Box.HULL: boxes}, speed)


@pytest.mark.rule("SA-B10")
@pytest.mark.parametrize(("roll", "boxes"), [(2, 2), (12, 4)])
def test_a_critical_torpedo_adds_to_its_own_damage(roll, boxes):
    board = Board({"Hoel": 0, "Kongo": 2})
    [hit] = torpedoed(board, roll, critical=[10])
    assert [each.boxes for each in hit.with_critical()] == [boxes, 3]
    assert board["Kongo"].hull_lost == boxes + 3


@pytest.mark.rule("SA-B10")
@pytest.mark.parametrize(
    ("roll", "effect"),
    [
        (2, {"lost": Box.HULL, "boxes": 5, "magazine": True, "sank": True}),
        (4, {"stopped": True}),
        (6, {"speed": 1}),
        (7, {"lost": Box.HULL, "boxes": 2}),
        (8, {"lost": Box.HULL, "boxes": 2}),
        (9, {"bridge": True}),
        (11, {"lost": Box.HULL, "boxes": 3}),
    ],
)
def test_the_critical_table(roll, effect):
    [hit] = shelled(Board({"Tone": 0, "Hoel": 3}), 2, critical=[roll])
    assert hit == Hit("Hoel", 2, critical=Hit("Hoel", roll, **effect))


@pytest.mark.rule("SA-B10", "SA-B11")
@pytest.mark.parametrize(("die", "boxes", "sank"), [(4, 4, False), (5, 5, True), (6, 5, True)])
def test_flooding_takes_a_die_of_hull_but_no_more_than_is_left(die, boxes, sank):
    [hit] = shelled(Board({"Tone": 0, "Hoel": 3}), 12, critical=[12], flooding=[die])
    flood = hit.critical
    assert (flood.flooding, flood.boxes, flood.sank) == (Roll((die,)), boxes, sank)


def test_no_more_damage_is_rolled_for_a_ship_that_has_sunk():
    board = Board({"Hoel": 0, "Nowaki": 2})
    board.play(orders(Hoel={"torpedoes": "within 2"}), rolls={"torpedoes": ["66"], "damage": [12]})
    assert board.salvoes("Hoel", Box.TORPEDO)[0].hits == (
        Hit("Nowaki", 12, lost=Box.HULL, boxes=2, sank=True),
        Hit("Nowaki"),
    )


@pytest.mark.rule("SA-B12")
@pytest.mark.parametrize(
    ("before", "after"), [(Engines.RUNNING, Engines.STOPPED), (Engines.WRECKED, Engines.WRECKED)]
)
def test_a_hit_that_stops_a_ship_gives_wrecked_engines_no_second_chance(before, after):
    board = Board({"Tone": 0, "Hoel": 3})
    board["Hoel"].engines = before
    shelled(board, 12, critical=[3])
    assert board["Hoel"].engines is after


@pytest.mark.rule("SA-B10")
def test_a_bridge_hit_in_the_last_cycle_silences_the_first_of_the_next_round():
    board = Board({"Hoel": 0, "Tone": 2})
    board.play(rolls={"Tone": [""] * 8 + ["6"], "damage": [12], "critical": [9]})
    assert list(board.dice("Hoel", Box.TERTIARY)) == [4, 8, 12, 16, 20]
    assert board["Hoel"].bridge_out == (6,)
    assert list(board.play().dice("Hoel", Box.TERTIARY)) == [8, 12, 16, 20]
    assert board.hindered("Hoel") == [(4, Hindrance.BRIDGE_OUT)]


@pytest.mark.rule("SA-B11")
@pytest.mark.parametrize(
    ("ship", "hull_left", "speed"),
    [
        ("St. Lo", 3, 2),
        ("St. Lo", 2, 1),
        ("Nagato", 8, 1),
        ("Hoel", 3, 4),
        ("Hoel", 2, 3),
        ("Hoel", 1, 3),
    ],
)
def test_a_ship_with_half_her_hull_gone_loses_one_speed(ship, hull_left, speed):
    board = Board({"Tone": 0, ship: 9})
    board[ship].boxes[Box.HULL] = hull_left
    assert board[ship].speed == speed


@pytest.mark.rule("SA-B11")
@pytest.mark.parametrize(("hits", "speed"), [(1, 3), (2, 2), (3, 1), (4, 1)])
def test_losses_of_speed_add_up_but_leave_at_least_one(hits, speed):
    board = Board({"Tone": 0, "Hoel": 3})
    shelled(board, *[12] * hits, critical=[5] * hits)
    assert board["Hoel"].speed == speed


@pytest.mark.rule("SA-25")
def test_luck_turns_a_shell_but_not_a_torpedo():
    board = Board({"Nowaki": 0, "Johnston": 2})
    rolls = {"torpedoes": ["6"], "guns": ["", "", "", "6"], "damage": [3]}
    board.play(japan=orders(Nowaki={"torpedoes": "within 2"}), rolls=rolls)
    assert [hit for salvo in board.salvoes("Nowaki") for hit in salvo.hits] == [
        Hit("Johnston", 3, lost=Box.HULL, boxes=1),
        Hit("Johnston", shrugged_off=True),
    ]
