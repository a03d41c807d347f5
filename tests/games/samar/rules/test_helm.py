"""Where each move leads in a single impulse (SA-B4)."""

import pytest

from pbem.engine.hexes import Hex
from pbem.games.samar.model.orders import Move, Verb
from pbem.games.samar.rules import helm
from tests.games.samar.board import Board, orders


def move(words):
    verb = next(verb for verb in Verb if words.startswith(verb))
    return Move(verb, words.removeprefix(verb).strip() or None)


def choices(words, distance=0, **enemies):
    """For an Allied ship in hex 0, 0. Every enemy faces east."""
    fleet = Board(enemies).state.fleet("japan")
    return helm.choices(Hex(0, 0), move(words), distance, [], fleet)


@pytest.mark.rule("SA-B4")
@pytest.mark.parametrize(
    ("ordered", "carried_out"),
    [
        ("steer east", "steer east"),
        ("chase nearest", "chase nearest"),
        ("chase Haguro", "chase Haguro"),
        ("chase cruisers", "chase cruisers"),
        ("chase Tone", "chase cruisers"),
        ("cut off Tone", "cut off cruisers"),
        ("chase Kongo", "chase nearest"),
        ("chase CruDiv 7", "chase nearest"),
        ("chase destroyers", "chase nearest"),
        ("screen Carriers", "screen Carriers"),
        ("screen St. Lo", "screen Carriers"),
        ("screen Dennis", "flee"),
        ("screen Escorts", "flee"),
        ("tow Gambier Bay", "tow Gambier Bay"),
        ("tow St. Lo", "flee"),
    ],
)
def test_what_takes_the_place_of_an_order_whose_object_has_left_play(ordered, carried_out):
    ships = Board({"Hoel": 0, "Gambier Bay": 0, "Haguro": 9}).state.ships
    assert str(helm.still_possible(move(ordered), ships, "allies")) == carried_out


@pytest.mark.parametrize("words", ["steer east", "flee", "chase nearest"])
def test_no_ship_moves_once_there_is_no_enemy(words):
    assert choices(words) == [(0, 0)]


@pytest.mark.rule("SA-B4")
@pytest.mark.parametrize(
    ("words", "distance", "tone", "best_first"),
    [
        ("chase Tone", 0, (1, 0), [(1, 0), (0, 0)]),
        ("chase Tone", 2, (2, 0), [(0, 0)]),
        ("chase Tone", 2, (1, 1), [(0, 0)]),
        ("chase Tone", 1, (1, 3), [(0, 1), (1, 0), (-1, 1), (0, 0)]),
        ("chase Tone", 4, (-3, 0), [(1, 0), (1, -1), (0, 1), (0, 0)]),
        ("chase Tone", 4, (3, 0), [(-1, 0), (0, -1), (-1, 1), (0, 0)]),
        ("cut off Tone", 2, (-2, 0), [(0, 0)]),
        ("cut off Tone", 2, (-2, 1), [(0, 1), (0, 0)]),
        ("cut off Tone", 0, (-1, 0), [(-1, 0), (0, 0)]),
        ("make for 5150", 3, (9, 0), [(1, 0), (0, 0)]),
        ("flee", 0, (3, 0), [(-1, 0), (0, -1), (-1, 1), (0, 0)]),
    ],
)
def test_the_hexes_that_serve_an_order(words, distance, tone, best_first):
    assert choices(words, distance, Tone=tone) == best_first


@pytest.mark.rule("SA-B4")
def test_a_ship_flees_from_the_nearest_enemy_even_towards_others():
    assert choices("flee", Tone=1, Kongo=-9, Nagato=-10)[0].distance(Hex(1, 0)) == 2


@pytest.mark.rule("SA-B4")
@pytest.mark.parametrize(("target", "way"), [("nearest", 1), ("cruisers", -1), ("Haguro", 1)])
def test_a_chase_goes_for_the_nearest_of_the_ships_that_it_names(target, way):
    assert choices(f"chase {target}", Nowaki=2, Tone=-4, Haguro=6)[0] == (way, 0)


@pytest.mark.rule("SA-B4")
def test_a_chase_at_no_distance_enters_the_enemys_hex():
    board = Board({"Hoel": 0, "Tone": 3}).play(orders(Hoel={"move": "chase Tone", "distance": 0}))
    assert board["Hoel"].at == (3, 0)
