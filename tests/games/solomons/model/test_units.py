"""Cards, and what follows from them for a ship or a force."""

import pytest

from pbem.games.solomons.model.cards import Ability, Card, Kind
from pbem.games.solomons.model.orders import Phrase
from pbem.games.solomons.model.state import Ship, Squadron
from pbem.games.solomons.model.theatre import Theatre
from tests.games.solomons.board import Board


def card(**changes):
    return Card(
        **{"name": "Barge", "kind": Kind.AUXILIARY, "cost": 0, "armor": (1, 1, 1)} | changes
    )


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"armor": (0, 4, 2)}, "armor and hull of 1 or more"),
        ({"cost": -1}, "less than nothing"),
        ({"abilities": ("Cloak 2",)}, "Cloak"),
    ],
)
def test_an_impossible_card_is_refused(changes, complaint):
    with pytest.raises(ValueError, match=complaint):
        card(**changes)


def test_an_ability_is_rated_by_its_number_or_else_as_one():
    barge = card(abilities=("Slow 2", "long lance"))
    asked = (Ability.SLOW, Ability.LONG_LANCE, Ability.ESCORT)
    assert [barge.rating(ability) for ability in asked] == [2, 1, 0]


@pytest.mark.rule("SO-B4")
@pytest.mark.parametrize(("hull", "crippling"), [(1, []), (2, [1]), (4, [3])])
def test_only_a_damaged_ship_with_one_hull_left_is_crippled(hull, crippling):
    barge = card(armor=(1, 1, hull))
    assert [damage for damage in range(hull + 1) if barge.is_crippled(damage)] == crippling


@pytest.mark.rule("SO-16")
@pytest.mark.parametrize(("ship", "hexes"), [("Quincy", 4), ("Texas", 3), ("Arkansas", 2)])
def test_slow_three_is_as_slow_as_speed_one(ship, hexes):
    board = Board()
    assert board.theatre.top_speed(board.put("allies", "A", [ship]).ships) == hexes


@pytest.mark.rule("SO-40")
def test_torpedo_attacks_by_type_of_ship():
    board = Board()
    ships = board.put("japan", "J", ["Kongo", "Aoba", "Fubuki", "Kaidai"]).ships
    assert [board.theatre.torpedoes_left(ship) for ship in ships] == [0, 2, 1, 3]


@pytest.mark.parametrize(
    ("guns", "torpedoes", "needs"), [(0, 0, False), (1, 0, True), (0, 1, True)]
)
def test_a_ship_needs_ammunition_once_it_has_fired_anything(guns, torpedoes, needs):
    ship = Ship("Aoba", "Aoba class", gun_actions=guns, torpedo_attacks=torpedoes)
    assert ship.needs_ammunition is needs


def test_only_units_of_unlimited_types_are_counted_as_they_are_struck_off():
    japan = Board().japan
    for unit in (Ship("Aoba", "Aoba class"), *[Squadron("Zero 1", "Zero", "Rabaul")] * 2):
        japan.strike_off(unit)
    assert japan.struck_off == {"Zero": 2}


def test_forces_stand_in_order_of_their_leading_ships_with_empty_ones_last():
    board = Board()
    for name, ships in {"A": [], "B": ["Benson"], "C": ["Gato"], "D": ["Benson", "Idaho"]}.items():
        board.put("allies", name, ships, "New Hebrides")
    assert list(board.fleet("allies")) == ["D", "B", "C", "A"]
    assert board.fleet("allies")["D"] == ["Idaho", "Benson 2"]


def test_an_empty_force_is_no_contact():
    board = Board()
    board.put("japan", "J", [])
    assert board.theatre.contacts(board.japan) == []


@pytest.mark.parametrize(
    ("place", "words"), [("2215", "Rennell"), ("2217", "2217, 2 from Rennell")]
)
def test_a_hex_is_described_by_the_nearest_island(place, words):
    theatre = Board().theatre
    assert theatre.whereabouts(theatre.places[place]) == words


@pytest.mark.parametrize(("value", "parts"), [("Able", ("Able", 0)), (3, ("", 3)), (None, ("", 0))])
def test_a_phrase_carries_a_name_or_a_number(value, parts):
    phrase = Phrase("wait", value)
    assert (phrase.name, phrase.number) == parts


def test_what_follows_from_a_cards_type_names_and_abilities():
    assert [card().flies, card(kind=Kind.FIGHTER).flies] == [False, True]
    assert [card(**{key: ("Ark",)}).is_named for key in ("ships", "reserve")] == [True, True]
    assert [card(abilities=(each,)).is_seaplane for each in ("Loiter", "Escort")] == [True, False]
    assert card(abilities=("Landing 5",)).troop_room == 5


@pytest.mark.rule("SO-12")
def test_a_side_buys_its_own_and_shared_cards_by_name_or_type_but_no_floatplanes():
    names = {"Kongo", "Kongo class", "Zero", "Transport", "Pete", "Quincy", "Wildcat"}
    catalogue = Theatre(Board().rules.scenario, 1).catalogue["japan"]
    assert names & catalogue.keys() == {"Kongo", "Zero", "Transport"}
