"""The rules that a scenario's settings turn on, with and without them."""

import pytest
from msgspec.structs import replace

from pbem.games.solomons.model.events import Fought, Modifier, Sailed
from pbem.games.solomons.model.signals import Surrendered
from pbem.games.solomons.report.rolls import told
from tests.games.solomons.board import Board, first_scenario, plans

OLD = first_scenario()


@pytest.mark.rule("SO-V1")
def test_an_island_scores_in_each_turn_that_it_is_held_outright():
    board = Board()
    board.hold("allies", "Rennell", "Tulagi")
    assert board.play(3).known().score == {"allies": 6, "japan": 12}
    board.islands["Guadalcanal"].troops["allies"] = 3
    assert board.play(2).known("japan").score == {"allies": 10, "japan": 14}


@pytest.mark.rule("SO-V1")
@pytest.mark.parametrize(
    ("scenario", "result"),
    [
        (None, "japan won at the turn limit, on islands held over time, 156 to 40"),
        (OLD, "allies won at the turn limit, on sectors held, 3 to 1"),
    ],
)
def test_a_last_minute_landing_undoes_nothing_but_by_the_old_rule(scenario, result):
    board = Board(201, scenario)
    board.hold("allies", "Rennell")
    board.run(39)
    for name in ("Guadalcanal", "Bougainville"):
        board.islands[name].troops["allies"] = 3
    assert str(board.play().outcome) == result


@pytest.mark.rule("SO-L6")
@pytest.mark.parametrize(
    ("scenario", "attackers", "holder"),
    [(None, 9, "allies"), (None, 8, "japan"), (OLD, 30, "japan")],
)
def test_troops_outnumbered_three_to_one_are_overrun(scenario, attackers, holder):
    board = Board(scenario=scenario)
    board.islands["Guadalcanal"].troops["allies"] = attackers
    after = board.play()
    assert board.islands["Guadalcanal"].holder == holder
    lost = [f"{each.name} {each.story}" for each in board.rules.brief(after.views["japan"]).losses]
    assert [each.startswith("3 troops overrun") for each in lost] == [True] * (holder == "allies")


@pytest.mark.rule("SO-L6")
def test_a_beachhead_holds_in_a_turn_in_which_troops_land():
    board = Board()
    board.hold("japan", "Tulagi", troops=30)
    board.put("allies", "A", ["Transport"], "Tulagi", troops=7)
    assert board.play(allies=plans(A=["unload"])).events(Surrendered) == []
    assert board.play().events(Surrendered) == [Surrendered(2, "Tulagi", "allies", 7)]


@pytest.mark.rule("SO-B11")
@pytest.mark.parametrize(
    ("scenario", "escort", "more"), [(None, "Omaha", 2), (None, "Benson", 0), (OLD, "Omaha", 0)]
)
def test_a_boat_has_more_dice_against_a_force_with_no_destroyer(scenario, escort, more):
    board = Board(scenario=scenario)
    board.put("allies", "A", ["Boise", escort], "1518", plan=[{"do": "sail", "to": "2918"}])
    board.put("japan", "S", ["Kaidai"], "1618")
    after = board.play(rolls={"submarine contact": 6, "station": 3})
    spreads, card = after.blows("torpedoes"), board.theatre.cards["Kaidai"].torpedoes
    assert max(len(each.pool.faces) - card[each.amount] for each in spreads) <= more
    assert [each.modifiers == (Modifier.NO_DESTROYER,) for each in spreads] == [bool(more)] * 3
    if escort == "Omaha":
        assert [len(each.pool.faces) - card[each.amount] for each in spreads] == [more] * 3


def test_every_modifier_has_words():
    board = Board()
    board.put("allies", "A", ["Boise"], "1518", plan=[{"do": "sail", "to": "2918"}])
    board.put("japan", "S", ["Kaidai"], "1618")
    after = board.play(rolls={"submarine contact": 6, "station": 3})
    blow = replace(after.blows("torpedoes")[0], modifiers=tuple(Modifier))
    text = told(after.fight(), blow, "allies").text
    assert text.partition("(")[2].count(", ") == len(Modifier) - 1


@pytest.mark.rule("SO-24")
@pytest.mark.parametrize(("scenario", "strikes"), [(None, 0), (OLD, 1)])
def test_a_carrier_does_not_strike_in_the_turn_in_which_it_enters_port(scenario, strikes):
    board = Board(scenario=scenario)
    board.put("allies", "A", ["Hornet"], "3022")
    board.base("allies", "Hornet", "Dauntless")
    board.put("japan", "J", ["Aoba"], "2820")
    assert len(board.play(allies=plans(A=["come home"])).events(Fought)) == strikes


@pytest.mark.rule("SO-F4", "SO-F5")
def test_an_action_names_our_forces_and_the_enemys_contacts_but_not_his_bases():
    board = Board()
    board.put("allies", "Convoy", ["Transport"], "Choiseul")
    board.put("japan", "Secret", ["Zuiho"], "1608", attack=[{"do": "any force"}])
    board.base("japan", "Zuiho", "Val")
    after = board.play()
    assert after.fight().forces == ("Convoy", "")
    assert after.fight("japan").forces == ("Contact Convoy", "Secret")


def test_a_track_says_in_which_turn_each_hex_was_entered():
    board = Board()
    board.put("allies", "A", ["Boise"], "1518")
    after = board.play(6, allies=plans(A=["wait 2", "sail to 1818"]))
    assert [after.events(Sailed, side)[0].turns for side in after.views] == [(3, 3, 4)] * 2


def test_a_doubled_contact_name_is_invalid_even_if_a_force_has_that_name():
    board = Board()
    for name in ("Dog", "B"):
        board.put("japan", name, ["Fubuki"]).contact = "Dog"
    assert list(board.rules.validate(board.state)) == ["two contacts are called Dog"]
