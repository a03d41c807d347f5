"""Cargo, the three kinds of base, and getting aircraft to them."""

import pytest

from pbem.games.solomons.model.scenario import Base
from pbem.games.solomons.model.state import Island
from pbem.games.solomons.rules.bases import cargo_wanted
from tests.games.solomons.board import Board, plans


@pytest.mark.rule("SO-50", "SO-51", "SO-52", "SO-53", "SO-T7")
@pytest.mark.parametrize(
    ("place", "base", "load", "loads", "turns"),
    [
        ("Choiseul", Base.SEAPLANE, 8, 4, 8),
        ("Choiseul", Base.AIRSTRIP, 8, 7, 28),
        ("Bougainville", Base.AIRFIELD, 8, 13, 56),
        ("Choiseul", Base.SEAPLANE, 6, 5, 8),
        ("Choiseul", Base.AIRSTRIP, 6, 9, 28),
        ("Bougainville", Base.AIRFIELD, 6, 17, 56),
    ],
)
def test_the_clock_starts_with_the_last_load(place, base, load, loads, turns):
    board = Board()
    board.hold("japan", place)
    board.put("japan", "J", ["Transport"] * (loads - 1), place, cargo=load)
    board.play(japan=plans(J=[f"unload for {base}", "come home"]))
    assert board.islands[place].works[base].turns_left is None
    board.put("japan", "K", ["Transport"], place, cargo=load)
    board.play(turns, japan=plans(K=[f"unload for {base}", "come home"]))
    assert base not in board.islands[place].bases
    board.play()
    assert base in board.islands[place].bases


@pytest.mark.rule("SO-50", "SO-51", "SO-52", "SO-58")
def test_where_each_base_may_be_built_and_that_there_is_no_other_kind():
    board = Board()

    def sites(base, *built):
        return {
            name
            for name in board.islands
            if cargo_wanted(board.theatre, name, Island(bases=built), base)
        }

    fields = {"Rabaul", "Port Moresby", "Bougainville", "Guadalcanal", "New Hebrides"}
    assert sites(Base.AIRFIELD) == set()
    assert sites(Base.AIRFIELD, Base.AIRSTRIP) == fields
    assert sites(Base.AIRSTRIP) == fields | {"Choiseul", "New Georgia", "Santa Isabel"}
    assert sites(Base.SEAPLANE) == set(board.islands)
    board.put("japan", "J", ["Transport"])
    assert "no base is called" in board.problems("japan", plans(J=["unload for naval base"]))[0]


@pytest.mark.rule("SO-53")
def test_cargo_needs_a_cargo_ship_and_friendly_land():
    board = Board()
    board.put("japan", "J", ["Fubuki", "Troop transport", "Transport"], "Rabaul")
    after = board.play(8, japan=plans(J=["load cargo", "sail to Choiseul", "unload"]))
    assert "loads 7 cargo" in after.log("japan")
    assert "we do not hold Choiseul" in after.log("japan")
    assert board.islands["Choiseul"].works == {}


@pytest.mark.rule("SO-48", "SO-50", "SO-51", "SO-52")
@pytest.mark.parametrize(
    ("side", "item", "rule"),
    [
        ("japan", "3 Betty for Bougainville", None),
        ("japan", "4 Betty for Bougainville", "SO-50"),
        ("japan", "Mavis for Bougainville", "SO-50"),
        ("allies", "Flying Fortress for Port Moresby", "SO-50"),
        ("allies", "7 Flying Fortress", None),
        ("allies", "8 Wildcat", "SO-51"),
        ("allies", "2 Catalina", None),
        ("allies", "3 Catalina", "SO-52"),
        ("japan", "Zero for Tulagi", "SO-54"),
    ],
)
def test_what_a_base_can_hold(side, item, rule):
    assert [each.rule for each in Board().check(side, {"buy": [item]}).problems] == [rule] * bool(
        rule
    )


@pytest.mark.rule("SO-54")
def test_aircraft_fly_to_a_new_base_only_within_range():
    board = Board()
    board.base("japan", "Rabaul", "Zero", "Betty")
    assert (
        "15 hexes from Rabaul"
        in board.problems("japan", {"transfer": ["Zero 1 to Guadalcanal"]})[0]
    )
    hops = ["Zero 1 to Bougainville", "Zero 1 to Guadalcanal", "Betty 1 to Guadalcanal"]
    board.play(8, japan={"transfer": hops})
    assert [each.base for each in board.japan.squadrons] == ["Bougainville", "Rabaul"]
    board.play()
    assert [each.base for each in board.japan.squadrons] == ["Guadalcanal"] * 2


@pytest.mark.rule("SO-55", "SO-56")
@pytest.mark.parametrize(
    ("ship", "plane", "base"),
    [("Zuiho", "Zero", Base.AIRSTRIP), ("Chitose", "Rufe", Base.SEAPLANE)],
)
def test_a_ferry_spends_a_turn_at_each_end(ship, plane, base):
    board = Board()
    board.islands["Bougainville"].bases = (base,)
    board.put("japan", "J", [ship], "Rabaul")
    board.base("japan", "Rabaul", "Zero", "Rufe")
    squadron = next(each for each in board.japan.squadrons if each.card == plane)
    board.play(japan=plans(J=["embark", "sail to Bougainville at 28", "unload"]))
    assert (board.where("J"), len(board.japan.based_at(ship))) == ("Rabaul", 1)
    board.play(2)
    assert (board.where("J"), squadron.base) == ("Bougainville", ship)
    board.play()
    assert squadron.base == "Bougainville"


@pytest.mark.rule("SO-57")
def test_an_overloaded_ferry_cannot_fly_and_takes_all_down_with_it():
    board = Board()
    board.put("japan", "J", ["Zuiho"], "Rabaul")
    board.base("japan", "Zuiho", "Val", "Val")
    board.base("japan", "Rabaul", "Zero", "Zero", "Zero")
    board.play(4, japan=plans(J=["embark Zero", "sail to 1503"]))
    assert len(board.japan.based_at("Zuiho")) == 4
    board.put("allies", "A", ["Hornet"], "1803")
    board.base("allies", "Hornet", "Dauntless")
    after = board.play(rolls={"bombs": 6})
    assert after.fight().attacker == "allies"
    assert [each.base for each in board.japan.squadrons] == ["Rabaul"]


def test_a_tender_comes_with_its_floatplanes_and_keeps_them():
    board = Board()
    board.play(japan={"buy": ["Chitose"]})
    assert [(each.card, each.base) for each in board.japan.squadrons] == [("Pete", "Chitose")] * 2
    assert "belongs to its tender" in board.problems("japan", {"transfer": ["Pete 1 to Rabaul"]})[0]
