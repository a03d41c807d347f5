from importlib.resources import files

import msgspec
import pytest

from pbem import Refusal, catalog
from pbem.engine.orders.fields import standing
from pbem.games.tarawa.model import tables
from pbem.games.tarawa.model.island import Island
from pbem.local.simulation import dice_for
from pbem.referee.exchange import has_orders_to_give, set_up
from tests.games.tarawa.board import Board, rules_with


def types(board, side):
    return [unit.type for unit in board.state.force(side)]


@pytest.mark.rule("TA-3", "TA-4", "TA-5", "TA-9")
def test_the_forces_are_those_that_the_source_names():
    board = Board()
    assert types(board, "us").count("LVT-2") == 4
    assert board.rules.theatre.chassis(board["Sherman"]).water_points == 0
    assert (len(board.state.works.trenches), len(board.state.works.wire)) == (3 + 1, 6)
    assert [unit.charges for unit in board.state.units if unit.type == "scout team"] == [2, 2, 2]
    arms = [board[name].weapons[0].type for name in ("West gun", "East gun", "HMG")]
    assert arms == ["75mm gun", "37mm gun", "HMG"]


def test_japan_sets_up_first_and_then_the_marines_see_works_and_question_marks():
    board = Board()
    assert not has_orders_to_give(board.rules, board.view("us"))
    assert board.view("us").known.works.wire == ()
    board.send({"japan": {"set up": {"Rifle 1": "A4"}}})
    known = board.view("us").known
    assert not has_orders_to_give(board.rules, board.view("japan"))
    assert known.works == board.state.works
    assert "A4" in known.enemy
    assert {unit.kind for units in known.enemy.values() for unit in units} == {"unknown"}
    assert board.view("japan").known.contacts == ()


def test_every_drawn_set_up_is_legal_and_they_differ():
    rules, drawn = rules_with(), set()
    for seed in range(25):
        view = set_up(rules, dice_for(seed, 0)).views["japan"]
        orders = standing(rules.form(view))
        assert not rules.check(view, orders)
        drawn.add(str(orders))
    assert len(drawn) == 25


@pytest.mark.rule("TA-6")
def test_the_marines_start_in_the_surf_and_may_double_up():
    board = Board().send({})
    for place in ("C2", "C4"):
        assert "(TA-6)" in board.set_up_problems("us", {"set up": {"Baker 1": place}})
    assert "too full" in board.set_up_problems("us", {"set up": {"Baker 3": "C3", "Baker 4": "C3"}})
    board.send({"us": {"set up": {"Baker 3": "C3", "LVT 1": "C3"}}})
    assert {board[name].at for name in ("Baker 1", "Baker 3", "LVT 1", "Able 1")} == {"C3"}


@pytest.mark.rule("TA-7")
def test_the_amphibious_element_starts_aboard():
    board = Board().send({})
    assert "no unit is called" in board.set_up_problems("us", {"set up": {"Able 1": "C3"}})
    assert "holds only 2 squads" in board.set_up_problems("us", {"aboard": {"Able 5": "LVT 1"}})
    board.send({"us": {"aboard": {"Able 2": "LVT 4", "Major": "LVT 4"}}})
    riders = [unit.name for unit in board.state.units if unit.aboard]
    assert riders == [*(f"Able {number}" for number in range(1, 7)), "Major", "Lieutenant"]
    assert (board["Major"].at, board["Major"].stack) == ("M3", "Able 2")


@pytest.mark.rule("TA-8")
def test_only_the_low_tide_lets_the_sherman_start_at_the_shore():
    at_shore = {"set up": {"Sherman": "E3"}}
    assert Board().send({}).set_up_problems("us", at_shore) == ""
    high_tide = Board(**{"low tide": "no"}).send({})
    assert "(TA-8)" in high_tide.set_up_problems("us", at_shore)
    assert high_tide["Sherman"].at == "D2"


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        ({"set up": {"HMG": "C3"}}, "C3 is ocean"),
        ({"set up": {"Dummy 1": "A8"}}, "cannot hide in A8"),
        ({"hidden": ["Rifle 1", "Rifle 2"]}, "Only 1 squad"),
        ({"wire": {"Wire 1": "H4"}}, "not on the shore at level 0"),
        ({"trenches": {"Trench 1": "A8", "Trench 2": "A8"}}, "has one already"),
    ],
)
def test_a_faulty_set_up_is_explained(orders, cause):
    assert cause in Board().set_up_problems("japan", orders)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("j0 o0 o0 o1", "j0 o0 o0 x1", 'D4 is "x1"'),
        ("D4/D3", "D4/D2", "two adjacent hexes"),
        ("weapons: [HMG]", "weapons: [HGM]", "Did you mean HMG"),
        ("name: Able 2,", "name: Able 1,", "Able 1 is the name of more than one unit"),
        ("name: Able 2,", "name: ABLE 1,", "is the name of more than one unit"),
        ("[D4, G4, K4, H7]", "[D4, D4]", "D4 is an objective twice"),
        ("[US MMG], at: H3", "[75mm gun], at: H3", "Baker 5 has no mount for the 75mm gun"),
        ("side MG], at: B3", "side MG], at: LVT 2", "no LVT or hex by the shore is called LVT 2"),
        ("trenches: 4", "trenches: 90", "room for 49 trenches"),
        ("[D4, G4, K4, H7]", "[D3, G4]", "no land hex is called"),
        ("wire: 6", "wire: 7", "room for 6 wire"),
    ],
)
def test_a_mistake_in_the_scenario_is_explained(tmp_path, old, new, cause):
    text = (files("pbem.scenario_files") / "tarawa.yaml").read_text("utf-8")
    (tmp_path / "mine.yaml").write_text(text.replace(old, new), "utf-8")
    with pytest.raises(Refusal, match=cause):
        catalog.load_scenario(tmp_path / "mine.yaml")


def test_the_option_raises_the_morale_of_marines_alone():
    types = Island(rules_with(**{"marine morale": "yes"}).scenario, 1).types
    names = ("Marine squad", "Marine half-squad", "8-0 leader", "Japanese squad")
    assert [types[name].morale for name in names] == [8, 8, 8, 8]


@pytest.mark.parametrize(("table", "entry"), [("Numbers", 8), ("Pairs", (1, 5))])
def test_a_table_needs_at_least_one_entry(table, entry):
    assert msgspec.convert([entry], getattr(tables, table)) == (entry,)
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert([], getattr(tables, table))
