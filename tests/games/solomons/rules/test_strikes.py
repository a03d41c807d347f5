"""Who flies on a strike, what it looks for, and what it finds there."""

import pytest

from pbem.engine.hexes import Hex
from pbem.games.solomons.model.events import Fought, LandBattle
from pbem.games.solomons.model.orders import Phrase, Tactics
from pbem.games.solomons.model.scenario import Base, Search
from pbem.games.solomons.rules.strikes import fly_strikes, search_number
from tests.games.solomons.board import DAY, NIGHT, Board, plans, told


def bougainville(*squadrons, turn=DAY, **tactics):
    board = Board(turn)
    board.base("japan", "Bougainville", *squadrons)
    board.japan.bases["Bougainville"] = Tactics(**tactics)
    return board


def flew(after, side="japan"):
    return [u.name for f in after.events(Fought, side) for u in f.units if u.side == side]


@pytest.mark.rule("SO-26")
@pytest.mark.parametrize(
    ("plane", "day", "night"), [("Val", 3, 5), ("Betty", 4, 6), ("Mavis", 3, 5), ("Catalina", 4, 5)]
)
def test_skilled_searchers_and_night_specialists_need_one_less(plane, day, night):
    search = Search(day=3, patrol_by_day=4, night=5, patrol_by_night=6)
    card = Board().theatre.cards[plane]
    assert [search_number(search, card, by_day=light) for light in (True, False)] == [day, night]


@pytest.mark.rule("SO-26")
@pytest.mark.parametrize(("face", "outcome"), [(3, "finds it"), (2, "fails to find it")])
def test_a_formation_needs_what_its_best_searcher_needs(face, outcome):
    board = Board()
    board.base("japan", "Rabaul", "Betty", "Mavis")
    board.put("allies", "A", ["Boise"], "1503")
    after = board.play(rolls={"search": face})
    assert after.lines("japan") == [
        f"Our strike on enemy Contact A by Betty 1 and Mavis 1 {outcome}."
    ]


@pytest.mark.rule("SO-24")
@pytest.mark.parametrize(("plane", "ready"), [("Val", 9), ("Betty", 21)])
@pytest.mark.parametrize(("rested", "strikes"), [(5, True), (6, False)])
def test_a_squadron_rests_between_strikes(plane, ready, rested, strikes):
    board = bougainville(plane, turn=5)
    board.put("allies", "A", ["Boise"], "1907")
    (squadron,) = board.japan.squadrons
    squadron.ready = rested
    assert (bool(flew(board.play())), squadron.ready) == (strikes, ready if strikes else rested)


@pytest.mark.parametrize(
    ("squadrons", "tactics", "going"),
    [
        (["Zero", "Zero", "Val"], {}, ["Zero 2", "Val 1"]),
        (["Zero", "Zero", "Val"], {"cover": 2}, ["Val 1"]),
        (["Zero", "Zero"], {}, []),
        (["Zero", "Zero"], {"strafe": True}, ["Zero 2"]),
    ],
)
def test_fighters_beyond_the_cover_go_as_escorts_or_to_strafe(squadrons, tactics, going):
    board = bougainville(*squadrons, **tactics)
    board.put("allies", "A", ["Boise"], "1907")
    assert flew(board.play()) == going
    assert [each.name for each in board.japan.squadrons if each.ready] == going


def test_strafers_out_of_range_stay_at_home():
    board = bougainville("Zero", strafe=True, cover=0)
    board.put("allies", "A", ["Boise"], "2407")
    turn = board.turn()
    fly_strikes(turn)
    assert (told(turn, "japan"), board.japan.squadrons[0].ready) == ([], 0)


@pytest.mark.rule("SO-24")
def test_each_squadron_strikes_the_first_choice_within_its_radius():
    board = bougainville("Val", "Betty")
    board.put("allies", "A", ["Hornet"], "2407")
    board.put("allies", "B", ["Boise"], "1907")
    board.put("allies", "C", ["Quincy"], "1907")
    after = board.play()
    assert [[unit.name for unit in f.units] for f in after.events(Fought, "japan")] == [
        ["Hornet", "Betty 1"],
        ["Boise", "Val 1"],
    ]


@pytest.mark.rule("SO-24")
def test_no_strike_flies_from_a_ship_in_port_or_at_one_that_has_just_entered():
    board = Board()
    board.put("japan", "J", ["Zuiho"], "Rabaul")
    board.base("japan", "Zuiho", "Val")
    board.put("japan", "K", ["Aoba"], "1104")
    board.put("allies", "A", ["Hornet"], "1403")
    board.base("allies", "Hornet", "Dauntless")
    assert board.play(japan=plans(K=["come home"])).events(Fought) == []


def test_a_strike_on_a_force_that_another_has_sunk_finds_nothing():
    board = bougainville("Val")
    board.base("japan", "Rabaul", "Val")
    board.put("allies", "A", ["Boise"], "1405")
    after = board.play(rolls={"bombs": 6})
    assert after.lines("japan")[-1] == "Our strike finds nothing to attack at 1405."
    assert (after.rules_cited("japan")[-1], flew(after)) == ("SO-26", ["Val 2"])


@pytest.mark.rule("SO-L4")
def test_at_most_three_squadrons_from_all_bases_support_one_land_battle():
    board = bougainville("Betty", "Betty")
    board.base("japan", "Rabaul", "Betty", "Betty")
    board.islands["Guadalcanal"].troops = {"allies": 1, "japan": 1}
    board.islands["Choiseul"].troops = {"allies": 1, "japan": 1}
    after = board.play()
    assert after.lines("japan", "search") == [
        "Our troops on Choiseul have the support of Betty 1 and Betty 2.",
        "Our troops on Choiseul have the support of Betty 3.",
    ]
    assert [each.sides["japan"].support for each in after.events(LandBattle)] == [3, 0]


@pytest.mark.rule("SO-L4")
@pytest.mark.parametrize(
    ("turn", "within", "support"), [(DAY, 3, 1), (DAY, 2, 0), (NIGHT, None, 0)]
)
def test_bombers_support_troops_by_day_within_the_distance_ordered(turn, within, support):
    board = Board(turn)
    board.hold("allies", "Guadalcanal")
    board.islands["Guadalcanal"].bases = (Base.SEAPLANE,)
    board.base("allies", "Guadalcanal", "Catalina")
    board.allies.bases["Guadalcanal"] = Tactics(attack=(Phrase("troops", within=within),))
    board.islands["Rennell"].troops = {"allies": 1, "japan": 1}
    turn = board.turn()
    fly_strikes(turn)
    assert turn.air_support["allies", "Rennell"] == support


def raid(island, turn=DAY, start="1403"):
    board = Board(turn)
    board.put("allies", "A", ["Hornet"], start, attack=[{"do": island}])
    board.base("allies", "Hornet", "Dauntless")
    for name in ("Rabaul", "Bougainville"):
        board.japan.bases[name] = Tactics(attack=())
    return board


@pytest.mark.rule("SO-47")
@pytest.mark.parametrize(
    ("island", "lines"),
    [("Bougainville", ["Our strike finds nothing to attack at Bougainville."]), ("Choiseul", [])],
)
def test_only_an_enemy_island_is_raided_and_ships_off_it_are_no_part_of_the_raid(island, lines):
    board = raid(island, start="1606")
    board.put("japan", "J", ["Aoba"], island)
    after = board.play()
    assert (after.lines(), after.rules_cited()) == (lines, ["SO-47"] * len(lines))


def test_squadrons_that_are_away_on_a_strike_are_not_caught_by_a_raid():
    board = raid("Rabaul")
    board.base("japan", "Rabaul", "Zero", "Val")
    board.japan.bases["Rabaul"] = Tactics(cover=0)
    after = board.play()
    assert after.lines()[0] == "Our strike finds nothing to attack at Rabaul."


def test_a_raid_needs_no_search():
    board = raid("Rabaul")
    board.base("japan", "Rabaul", "Val")
    after = board.play(rolls={"bombs": 6})
    assert (after.fight().kind, after.rolled("search"), board.japan.squadrons) == (
        "air raid",
        [],
        [],
    )


def starts(fought, side):
    return [unit.track[0] for unit in fought.units if unit.side == side]


@pytest.mark.rule("SO-47")
@pytest.mark.parametrize(("ships", "airfield"), [([], Hex(0, 0)), (["Aoba"], Hex(0, -3))])
def test_aircraft_are_parked_four_to_a_sector_away_from_any_ships(ships, airfield):
    board = raid("Rabaul")
    board.base("japan", "Rabaul", *["Betty"] * 5)
    if ships:
        board.put("japan", "J", ships, "Rabaul")
    parked = starts(board.play().fight(), "japan")[len(ships) :]
    assert [airfield.distance(sector) for sector in parked] == [0, 0, 0, 0, 1]


@pytest.mark.rule("SO-30")
def test_fighters_fly_four_to_a_sector_over_the_most_valuable_ship():
    board = raid("Rabaul")
    board.put("japan", "J", ["Zuiho", "Aoba"], "Rabaul", formation={"Zuiho": [2, 1]})
    board.base("japan", "Zuiho", "Zero", "Val")
    board.base("japan", "Rabaul", *["Zero"] * 4)
    zuiho, _, *aircraft = starts(board.play().fight(), "japan")
    assert [zuiho.distance(sector) for sector in aircraft] == [0, 0, 0, 0, 1]


@pytest.mark.rule("SO-30")
def test_a_base_in_the_hex_adds_its_fighters_but_its_bombers_stay_out_of_a_strike():
    board = raid("any force", start="1606")
    board.put("japan", "J", ["Aoba"], "Bougainville")
    board.base("japan", "Bougainville", "Zero", "Betty")
    assert flew(board.play()) == ["Aoba", "Zero 1"]


def test_a_night_raid_catches_the_fighters_on_the_ground():
    board = Board(NIGHT)
    board.hold("allies", "Choiseul")
    board.islands["Choiseul"].bases = (Base.SEAPLANE,)
    board.base("allies", "Choiseul", "Catalina")
    board.allies.bases["Choiseul"] = Tactics(attack=(Phrase("Bougainville"),))
    board.base("japan", "Bougainville", "Zero")
    after = board.play(rolls={"bombs": 6})
    assert (after.blows("antiair"), board.japan.squadrons) == ([], [])


@pytest.mark.rule("SO-28")
@pytest.mark.parametrize(
    ("place", "heading", "bearing"),
    [
        ("1907", 1, 3),
        ("1307", 1, 0),
        ("1709", 1, 2),
        ("1705", 1, 4),
        ("1607", 1, 4),
        ("1607", 0, 3),
    ],
)
def test_a_strike_comes_from_its_base_or_from_astern_if_that_is_in_the_hex(place, heading, bearing):
    board = bougainville("Val")
    board.put("allies", "A", ["Boise"], place, heading=heading)
    after = board.play()
    fought = after.fight("japan")
    assert (fought.bearing, starts(fought, "japan")) == (bearing, [Hex(0, 0).step(bearing, 5)])
    assert (fought.flown_from, after.fight().flown_from) == (board.theatre.places["1607"], None)


def test_a_raid_from_the_islands_own_hex_comes_from_the_west():
    board = raid("Bougainville", start="Bougainville")
    board.base("japan", "Bougainville", "Val")
    assert board.play().fight().bearing == 3


def test_squadrons_with_no_room_to_attack_wait_five_sectors_out():
    board = Board()
    board.base("japan", "Rabaul", *["Val"] * 5)
    board.put("allies", "A", ["Boise"], "1403")
    assert board.play().fight().units[-1].track == (Hex(-5, 0),)
