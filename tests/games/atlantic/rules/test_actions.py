"""Each power's actions, and the moves and missions that they allow."""

from collections import Counter

import pytest

from pbem.games.atlantic.model.events import ActionChanged, Held, Sailed
from pbem.games.atlantic.model.orders import Then
from pbem.games.atlantic.model.terms import Impulse, Power
from pbem.games.atlantic.rules import impulses
from tests.games.atlantic.board import ATLANTIC, BISCAY, FAEROES, NORWAY, Board, patrol


def departures(board):
    return [(each.round, *each.units) for each in board.events(Sailed)]


@pytest.mark.parametrize(
    ("naval", "combined", "text"),
    [
        (0, 0, "no action"),
        (0, 1, "1 combined action"),
        (1, 2, "1 naval action and 2 combined actions"),
    ],
)
def test_an_allowance_in_words(naval, combined, text):
    assert impulses.describe(Counter({Impulse.NAVAL: naval, Impulse.COMBINED: combined})) == text


@pytest.mark.rule("AT-50", "AT-77")
@pytest.mark.parametrize(
    ("action", "british_moves", "german_moves", "missions"),
    [("naval", None, None, 1), ("combined", 2, 1, 2), ("idle", 0, 0, 1), ("pass", 0, 0, 0)],
)
def test_what_each_action_allows(action, british_moves, german_moves, missions):
    board, action = Board(), Impulse(action)
    sheets = board.rules.scenario.powers
    assert impulses.naval_moves(sheets[Power.COMMONWEALTH], action) == british_moves
    assert impulses.naval_moves(sheets[Power.GERMANY], action) == german_moves
    assert impulses.air_missions(board.turn(), action) == missions


@pytest.mark.rule("AT-77")
def test_a_combined_action_has_two_british_moves_and_ships_that_sail_together_take_one():
    board = Board()
    for ship, area in {"York": FAEROES, "Fiji": BISCAY, "Hood": NORWAY, "Sussex": FAEROES}.items():
        board.place("Liverpool", ship, patrol=area)
    board.play(allies={"commonwealth": {"actions": ["combined", "idle", "naval"]}})
    assert departures(board) == [(1, "York"), (1, "Fiji"), (1, "Sussex"), (3, "Hood")]
    assert board.events(Held) == []


@pytest.mark.rule("AT-46")
def test_the_rounds_that_a_list_leaves_out_are_idle():
    board = Board().play(allies={"commonwealth": {"actions": ["combined"]}})
    assert impulses.choose_actions(board.turn(), board.cw) == ["combined", "idle", "idle"]
    assert impulses.choose_actions(board.turn(), board.germany) == ["combined", "idle", "idle"]
    assert impulses.choose_actions(board.turn(), board.italy) == ["pass"] * 3


@pytest.mark.rule("AT-46")
def test_only_germanys_naval_actions_count_against_a_year():
    board = Board(3).play(axis={"germany": {"actions": ["combined", "naval"]}})
    assert (board.germany.naval_actions, board.cw.naval_actions) == (1, 0)
    assert board.problems("axis", {"germany": {"actions": ["naval"]}}) == ""
    assert "AT-46" in board.problems("axis", {"germany": {"actions": ["naval", "naval"]}})


@pytest.mark.rule("AT-46")
def test_a_new_year_gives_germany_both_its_naval_actions_back():
    twice = {"germany": {"actions": ["naval", "naval"]}}
    assert Board(2).play(axis=twice).problems("axis", twice) == ""


@pytest.mark.rule("AT-74", "AT-77")
@pytest.mark.parametrize(
    ("power", "actions", "stands"),
    [
        (Power.GERMANY, ("naval",), False),
        (Power.GERMANY, ("idle", "combined"), True),
        (Power.COMMONWEALTH, ("combined", "naval"), True),
    ],
)
def test_actions_stand_unless_they_are_germanys_naval_ones(power, actions, stands):
    board = Board(3).play(**{power.alliance: {power: {"actions": list(actions)}}})
    assert board.state.navies[power].orders.policy.actions == (actions if stands else ())


@pytest.mark.rule("AT-48", "AT-49")
def test_a_usa_that_is_attacked_takes_the_usual_actions_of_war():
    board = Board().play(
        allies={"usa": {"actions": ["combined"] * 3}},
        axis={"germany": {"declare war on USA": "now"}},
    )
    assert board.events(ActionChanged) == [ActionChanged("usa", 1, "naval", for_want_of_gas=False)]
    assert board.usa.orders.policy.actions == ()


@pytest.mark.rule("AT-77")
@pytest.mark.parametrize("first", [1, 2, 3])
def test_a_force_waits_for_its_round(first):
    board = Board()
    board.place("Liverpool", "York", patrol=ATLANTIC, from_round=first)
    assert (departures(board.play()), board.events(Held)) == ([(first, "York")], [])


@pytest.mark.rule("AT-81")
def test_a_force_that_waits_for_a_round_that_is_not_played_stays_in_port():
    board = Board()
    board.place("Liverpool", "York", patrol=ATLANTIC, from_round=3)
    board.play({"weather": [10], "short turn": [1]})
    assert [(each.units, each.cause) for each in board.events(Held)] == [(("York",), "short turn")]


@pytest.mark.parametrize(("at_war", "cause"), [((), "neutral"), (("italy",), "no move")])
def test_an_italian_force_is_told_that_it_is_neutral_only_while_it_is(at_war, cause):
    board = Board().at_war(*at_war)
    idle = {"italy": {"actions": ["idle"]}} if at_war else {}
    (held,) = board.play(axis=patrol("Betasom", BISCAY) | idle).events(Held, "axis")
    assert held.cause == cause


def test_a_neutral_usa_that_has_no_move_is_told_so():
    board = Board()
    board.place("Norfolk", "Augusta", patrol=ATLANTIC)
    (held,) = board.play(allies={"usa": {"actions": ["idle"]}}).events(Held, "allies")
    assert held.cause == "no move"


@pytest.mark.rule("AT-46", "AT-T12")
def test_germany_has_one_combined_action_a_turn_and_two_naval_a_year():
    def actions(*names):
        return {"germany": {"actions": list(names)}}

    board = Board(7)
    assert "AT-46" in board.problems("axis", actions("combined", "combined"))
    board.play(axis=actions("naval", "naval", "combined"))
    assert "AT-46" in board.problems("axis", actions("naval"))
    assert board.play().problems("axis", actions("naval")) == ""


@pytest.mark.rule("AT-47", "AT-48", "AT-49")
@pytest.mark.parametrize(
    ("power", "at_war", "legal", "illegal"),
    [
        ("italy", True, "naval, combined, combined", "naval, naval"),
        ("italy", False, "none", "combined"),
        ("commonwealth", False, "combined, naval, combined", "combined, combined, combined"),
        ("usa", True, "naval, combined, combined", "naval, naval"),
        ("usa", False, "combined, combined, combined", "naval"),
    ],
)
def test_the_other_powers_allowances(power, at_war, legal, illegal):
    board, side = Board().at_war(*[power] * at_war), Power(power).alliance.value
    assert board.problems(side, {power: {"actions": legal}}) == ""
    assert "may take" in board.problems(side, {power: {"actions": illegal}})


@pytest.mark.rule("AT-77", "AT-83")
def test_one_move_takes_every_submarine_but_no_raider_besides():
    board = Board()
    board.place("Kiel", "U-boat 5", patrol="North Atlantic")
    board.place("Kiel", "Graf Spee", patrol=BISCAY)
    board.play(axis=patrol("Wolf Pack", FAEROES))
    assert {each.way[-1]: each.box for each in board.events(Sailed)} == {
        FAEROES: 1,
        "North Atlantic": 1,
    }
    assert [(each.units, each.cause) for each in board.events(Held)] == [
        (("Graf Spee",), "no move")
    ]


@pytest.mark.rule("AT-50", "AT-51", "AT-84")
def test_halved_air_missions_take_planes_to_sea_or_to_another_base():
    board = Board(15)
    planes = [f"Sunderland {year}" for year in range(1939, 1943)] + ["Warwick 1939", "Warwick 1940"]
    board.place("Liverpool", *planes[:5], patrol="North Atlantic")
    board.place("Liverpool", planes[5], then=Then("return to", "Halifax"))
    flights = [(e.round, len(e.units), e.box) for e in board.play().events(Sailed)]
    assert flights == [(1, 1, 1), (2, 2, 1), (3, 1, 1), (3, 1, 2)]
    assert board.events(Held)[0].cause == "no mission"
    board.play(allies=patrol("British aircraft", None))
    assert board.unit("Warwick 1940").place == "Halifax"
