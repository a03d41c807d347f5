"""The set-up, the clock, the sequence of play, land battles and victory."""

import pytest

from pbem.games.solomons.model.clock import Month
from pbem.games.solomons.model.events import Fought, LandBattle
from pbem.games.solomons.model.scenario import Base
from tests.games.solomons.board import Board, plans

SOUTH = ("Rennell", "Guadalcanal", "Tulagi", "Malaita")
NORTH = ("Choiseul", "New Georgia", "Santa Isabel", "San Cristobal")
AMERICAN = ("Enterprise", "Hornet", "Saratoga", "Washington", "Indiana", "Idaho")


@pytest.mark.rule("SO-1", "SO-T10", "SO-T11")
def test_the_calendar():
    clock = Board().theatre.clock
    assert [clock.date(turn) for turn in (1, 2, 3, 4, 200)] == [
        "5 Aug 10:00",
        "5 Aug 16:00",
        "5 Aug 22:00",
        "6 Aug 04:00",
        "24 Sep 04:00",
    ]
    months = ("September", "October", "November", "December", "January", "February")
    assert [clock.first_turn_of(Month(each)) for each in months] == [108, 228, 352, 472, 596, 720]


@pytest.mark.rule("SO-2", "SO-3", "SO-11")
def test_the_opening_position_and_the_airstrip_due_in_eight_turns():
    board = Board()
    held = {name: island.holder for name, island in board.islands.items() if island.holder}
    assert held == dict.fromkeys(("New Hebrides", "Port Moresby"), "allies") | dict.fromkeys(
        ("Rabaul", "Bougainville", "Guadalcanal"), "japan"
    )
    assert Base.AIRFIELD in board.islands["Rabaul"].bases
    assert board.islands["Bougainville"].bases == (Base.AIRSTRIP,)
    assert board.play(7).known().islands["Guadalcanal"].bases == ()
    assert board.play().known().islands["Guadalcanal"].bases == (Base.AIRSTRIP,)
    assert (board.allies.points, board.japan.points) == (400 + 80, 200 + 80)


@pytest.mark.rule("SO-4")
def test_the_allies_win_with_the_solomons_and_eight_turns_on_bougainville():
    board = Board()
    board.hold("allies", *SOUTH, *NORTH)
    board.islands["Bougainville"].troops["allies"] = 3
    assert board.run(7).outcome is None
    assert board.play().outcome.winners == ("allies",)


@pytest.mark.rule("SO-5", "SO-9")
@pytest.mark.parametrize(
    ("fifth", "base", "islands", "wins"),
    [
        ("Junyo", Base.AIRFIELD, SOUTH, True),
        ("Ryujo", Base.AIRFIELD, SOUTH, False),
        ("Junyo", Base.AIRSTRIP, SOUTH, False),
        ("Junyo", Base.AIRFIELD, SOUTH[1:], False),
    ],
)
def test_the_allies_win_with_five_capital_ships_an_airfield_and_the_south(
    fifth, base, islands, wins
):
    board = Board()
    board.hold("allies", *islands)
    board.islands["Guadalcanal"].bases = (base,)
    board.sink("japan", "Kongo", "Hiei", "Yamato", "Shokaku", fifth)
    assert bool(board.play().outcome) is wins


@pytest.mark.rule("SO-6")
def test_japan_wins_with_every_island_once_it_has_the_airfield():
    board = Board()
    board.hold("japan", *SOUTH, *NORTH)
    assert board.play().outcome is None
    board.islands["Guadalcanal"].bases = (Base.AIRFIELD,)
    assert board.play().outcome.winners == ("japan",)


@pytest.mark.rule("SO-7")
def test_japan_wins_with_port_moresby_only_while_guadalcanal_is_uncontested():
    board = Board()
    board.hold("japan", "Port Moresby")
    board.islands["Guadalcanal"].troops["allies"] = 2
    assert board.play().outcome is None
    assert board.play(rolls={"land battle": ["1", "66"]}).outcome.winners == ("japan",)


@pytest.mark.rule("SO-8", "SO-9")
@pytest.mark.parametrize(
    ("seventh", "own_loss", "wins"),
    [
        ("Colorado", "Zuiho", True),
        ("Colorado", "Kongo", False),
        ("Victorious", "Zuiho", False),
        ("Santee", "Zuiho", False),
    ],
)
def test_japan_wins_by_sinking_seven_american_capital_ships_for_none(seventh, own_loss, wins):
    board = Board()
    board.sink("allies", *AMERICAN, seventh)
    board.sink("japan", own_loss)
    assert bool(board.play().outcome) is wins


@pytest.mark.rule("SO-10")
def test_a_turn_runs_fuel_battle_land_battle_then_purchases():
    board = Board()
    board.islands["Guadalcanal"].troops["allies"] = 4
    board.put("allies", "A", ["Quincy"], "2212")
    board.put("japan", "J", ["Kongo"], "Guadalcanal")
    board.allies.points = 2
    orders = plans(A=["sail to Guadalcanal"]) | {"buy": ["Leander"]}
    after = board.play(allies=orders, rolls={"guns": ["1", "66666"]})
    kinds = [type(e) for e in after.views["allies"].events if isinstance(e, Fought | LandBattle)]
    assert kinds == [Fought, LandBattle]
    # Quincy was sunk before she could support the troops, and income arrived in time to buy.
    assert after.events(LandBattle)[0].sides["allies"].support == 0
    assert board.ship("Leander")
    assert board.allies.points == 2 - 1 + 10 - 11


@pytest.mark.rule("SO-L1", "SO-L2", "SO-L5")
def test_troops_land_seven_a_turn_and_take_an_empty_island():
    board = Board()
    board.put("allies", "A", ["Transport", "Troop transport"], "New Hebrides")
    after = board.play(8, allies=plans(A=["load troops", "sail to Rennell", "unload"]))
    assert "We take Rennell." in after.lines()
    assert board.islands["Rennell"].troops == {"allies": 7}
    board.play()
    assert board.islands["Rennell"].troops == {"allies": 12}


@pytest.mark.rule("SO-L2")
def test_the_tokyo_express_lands_on_arrival_but_no_one_invades_a_home_port():
    board = Board()
    board.put("japan", "J", ["Fubuki"], "1910", troops=2)
    board.put("allies", "A", ["Transport"], "Rabaul", troops=7)
    after = board.play(japan=plans(J=["sail to New Georgia", "unload"]), allies=plans(A=["unload"]))
    assert board.islands["New Georgia"].troops == {"japan": 2}
    assert "cannot invade Rabaul" in after.log()


@pytest.mark.rule("SO-L3", "SO-L4")
def test_land_battle_dice_and_support():
    board = Board()
    board.islands["Guadalcanal"].troops = {"allies": 5, "japan": 3}
    board.put("allies", "A", ["Washington", "Quincy", "Astoria"], "Guadalcanal")
    board.base("japan", "Bougainville", "Betty")
    after = board.play(
        japan={"bases": {"Bougainville": {"attack": ["troops"]}}},
        rolls={"land battle": ["655", "6"]},
    )
    sides = after.events(LandBattle)[0].sides
    assert [len(sides[side].pool.faces) for side in ("allies", "japan")] == [3 + 3, 2 + 1 + 1]
    assert board.islands["Guadalcanal"].troops == {"allies": 4, "japan": 2}


def test_a_captured_island_gives_up_its_works_and_loses_its_aircraft():
    board = Board()
    board.base("japan", "Bougainville", "Zero")
    board.islands["Bougainville"].troops = {"allies": 2, "japan": 1}
    board.islands["Guadalcanal"].troops = {"allies": 2, "japan": 1}
    known = board.play(rolls={"land battle": ["6", "1", "6", "1"]}).known()
    assert board.japan.squadrons == []
    assert known.islands["Guadalcanal"].works[Base.AIRSTRIP].turns_left == 8
