"""Declarations of war, and what a neutral USA may do."""

import pytest
from msgspec.structs import replace

from pbem.games.atlantic.model.events import Aligned, Combat, Searched, WarDeclared
from pbem.games.atlantic.model.state import Situation
from pbem.games.atlantic.model.terms import Power
from pbem.games.atlantic.rules import politics, standing_orders
from tests.games.atlantic.board import (
    ATLANTIC,
    EAST_COAST,
    FAEROES,
    MAY_1941,
    Board,
    first_scenario,
)

ON_BRITAIN, ON_ITALY = "declare war on Commonwealth", "declare war on Italy"
ON_GERMANY, ON_USA = "declare war on Germany", "declare war on USA"


@pytest.mark.rule("AT-39")
@pytest.mark.parametrize(("turn", "declared"), [(15, []), (16, [WarDeclared("usa", "germany")])])
def test_a_declaration_waits_until_it_is_allowed(turn, declared):
    board = Board(turn)
    board.usa.orders.policy = replace(board.usa.orders.policy, declare={Power.GERMANY: 1})
    politics.declare_wars(board.turn())
    assert board.events(WarDeclared) == declared


def test_war_is_not_declared_between_two_powers_that_are_both_at_war():
    board = Board(6, bare=False).at_war("italy")
    still_open = politics.open_declarations(board.rules.scenario, board.state.situation)
    assert [(each.by, each.against) for each in still_open] == [
        ("germany", "usa"),
        ("italy", "usa"),
        ("usa", "germany"),
    ]
    assert board.play().events(WarDeclared) == []
    these_two = Situation(6, at_war=(Power.USA, Power.GERMANY))
    still_open = politics.open_declarations(board.rules.scenario, these_two)
    assert all("italy" in (each.by, each.against) for each in still_open)


@pytest.mark.rule("AT-45")
def test_each_country_is_aligned_once():
    board = Board(16).at_war("usa")
    assert [each.country for each in board.play().events(Aligned)] == ["Central America", "Brazil"]
    assert board.play().events(Aligned) == []


def test_a_declaration_can_name_any_turn_that_is_left():
    theatre = Board().theatre
    assert standing_orders.dates(theatre, 35) == {"now": 35, "May/Jun 1945": 35, "Jul/Aug 1945": 36}
    assert standing_orders.short_dates(theatre, 36) == {
        "yes": 36,
        "no": None,
        "never": None,
        "JA45": 36,
        "JA 1945": 36,
    }


def test_a_declaration_that_is_called_off_leaves_no_date():
    board = Board(bare=False).play(axis={"italy": {ON_BRITAIN: "never", ON_USA: "JF41"}})
    assert (board.italy.orders.policy.declare, board.germany.orders.policy.declare) == (
        {"usa": 9},
        {},
    )


@pytest.mark.rule("AT-41", "AT-44")
@pytest.mark.parametrize(
    ("unit", "area", "box", "british_points", "fights"),
    [
        ("Augusta", EAST_COAST, 0, 1, True),
        ("Augusta", EAST_COAST, 1, 1, False),
        ("Augusta", EAST_COAST, 0, 0, False),
        ("Augusta", FAEROES, 0, 1, False),
        ("Catalina 1939", EAST_COAST, 0, 1, False),
        ("Marconi 1", EAST_COAST, 0, 1, False),
    ],
)
def test_a_neutral_fights_only_as_an_american_ship_beside_a_british_convoy(
    unit, area, box, british_points, fights
):
    board = Board(MAY_1941).convoys({area: british_points} if british_points else {})
    board.place(area, unit, box=box)
    present = [m.unit.name for party in board.parties(area=area).values() for m in party.members]
    assert present == ([unit] if fights else [])


@pytest.mark.rule("AT-44")
def test_a_neutral_escort_never_starts_a_search():
    board = Board(12).convoys({ATLANTIC: 3})
    board.place(ATLANTIC, "Ranger", box=0, plane="carrier plane")
    assert board.search(area=ATLANTIC).events(Searched) == []
    assert len(board.at_war("usa").search(area=ATLANTIC).events(Searched)) == 1


@pytest.mark.rule("AT-36", "AT-37", "AT-38", "AT-39")
@pytest.mark.parametrize(
    ("turn", "side", "power", "order", "joins"),
    [
        (1, "axis", "italy", ON_BRITAIN, "italy"),
        (6, "allies", "commonwealth", ON_ITALY, "italy"),
        (1, "axis", "germany", ON_USA, "usa"),
        (16, "allies", "usa", ON_GERMANY, "usa"),
    ],
)
def test_a_declaration_brings_a_neutral_into_the_war(turn, side, power, order, joins):
    board = Board(turn).play(**{side: {power: {order: "now"}}})
    assert set(board.state.situation.at_war) == {"commonwealth", "germany", joins}


@pytest.mark.rule("AT-T12", "AT-37", "AT-39")
def test_early_declarations_are_refused():
    assert "it can name is Mar/Apr 1942" in Board(15).problems(
        "allies", {"usa": {ON_GERMANY: "now"}}
    )
    assert "it can name is Jul/Aug 1940" in Board(5).problems(
        "allies", {"commonwealth": {ON_ITALY: "now"}}
    )


def test_italy_and_the_usa_join_on_their_usual_dates():
    wars = [Board(turn, bare=False).play().events(WarDeclared) for turn in (5, 6, 16)]
    assert [[war.by for war in each] for each in wars] == [[], ["italy"], ["italy", "usa"]]


@pytest.mark.rule("AT-45")
def test_only_a_usa_at_war_aligns_and_only_two_countries():
    assert Board(16).play().state.situation.aligned == ()
    board = Board(16).at_war("usa").play(allies={"usa": {"align": ["Brazil"]}})
    assert {"Recife", "Panama"} & {*board.theatre.bases(Power.USA, board.state.situation)} == {
        "Recife"
    }
    assert "no country" in board.problems("allies", {"usa": {"align": ["Mexico"]}})


def attacked(turn, area):
    board = Board(turn)
    board.place(area, "Augusta", "Quincy", "Tuscaloosa", "Vincennes", "Wichita", "Texas", box=0)
    board.place(area, "US Escort 1", box=0)
    board.place(area, "U-boat 1", box=4, commit="always", surprise=("attack",))
    return board.play({"axis search": [1]}).events(Combat)[0].share("allies")


@pytest.mark.rule("AT-41", "AT-42", "AT-44")
@pytest.mark.parametrize(("area", "first"), [(EAST_COAST, 10), ("North Atlantic", 12)])
def test_up_to_five_neutral_americans_escort_from_the_due_date(area, first):
    assert attacked(first - 1, area).units == ()
    escorts = [unit.name for unit in attacked(first, area).units]
    assert (len(escorts), "US Escort 1" in escorts) == (5, True)


@pytest.mark.rule("AT-43")
def test_neutral_convoy_points_are_immune_until_merchantmen_are_armed():
    assert [attacked(turn, "Caribbean").convoy_points for turn in (13, 14)] == [4, 7]


@pytest.mark.parametrize(
    ("typed", "turn"), [("JA '40", 6), ("ja 1940", 6), ("Nov/Dec 1939", 2), ("never", None)]
)
def test_a_declaration_can_be_dated_as_the_board_game_does(typed, turn):
    board = Board().play(axis={"italy": {ON_BRITAIN: typed}})
    assert board.italy.orders.policy.declare.get(Power.COMMONWEALTH) == turn


def test_the_axis_is_warned_off_neutral_convoys():
    board = Board(6)
    board.cw.convoys.at_sea.pop(EAST_COAST)
    orders = {"forces": {"Wolf Pack": {"patrol": EAST_COAST}}}
    assert "are neutral and immune" in board.forecast("axis", orders)
    orders["germany"] = {"declare war on USA": "now"}
    assert "neutral" not in board.forecast("axis", orders)
    assert "Caribbean 7 (3 neutral)" in board.play().report("axis")


@pytest.mark.rule("AT-113")
@pytest.mark.parametrize(
    ("turn", "rules", "gained"),
    [(1, None, 30), (14, None, 4), (17, None, 0), (1, first_scenario(2), 0)],
)
def test_a_usa_that_is_attacked_early_gains_convoy_points_once(turn, rules, gained):
    board, war = Board(turn, rules=rules), {"germany": {"declare war on USA": "now"}}
    assert (f"gives the USA {gained} convoy points" in board.forecast("axis", war)) == bool(gained)
    assert board.play(axis=war).play().usa.convoys.total == 7 + gained
