"""Who holds an island, what each side knows of it, and how the game ends."""

import pytest

from pbem.games.solomons.model.events import LandBattle
from pbem.games.solomons.model.scenario import Base
from pbem.games.solomons.model.signals import PlayStopped
from pbem.games.solomons.model.state import Loss, Works
from pbem.games.solomons.rules.land import settle_control
from pbem.games.solomons.rules.setup import set_up
from pbem.games.solomons.rules.victory import losses
from tests.games.solomons.board import Board

ISLANDS = (
    "Choiseul",
    "New Georgia",
    "Santa Isabel",
    "San Cristobal",
    "Rennell",
    "Tulagi",
    "Malaita",
)


def contest(holder, allies=1, japan=1):
    board = Board()
    board.islands["Tulagi"].holder = holder
    board.islands["Tulagi"].troops = {"allies": allies, "japan": japan}
    return board


@pytest.mark.rule("SO-F7")
@pytest.mark.parametrize(
    ("holder", "openings"),
    [("japan", ["We land", "The enemy lands"]), (None, ["Both sides land"] * 2)],
)
def test_a_landing_stops_play_but_a_battle_that_goes_on_does_not(holder, openings):
    board = contest(holder)
    after = board.play(9)
    assert [after.log(side) for side in ("allies", "japan")] == [
        f"{words} on Tulagi, which is now contested." for words in openings
    ]
    assert after.reason() == "of a landing on Tulagi"
    assert (board.play(7).reason(), board.islands["Tulagi"].contested_for) == (
        "you asked to stop here",
        13,
    )


@pytest.mark.rule("SO-L3", "SO-L5")
@pytest.mark.parametrize(
    ("holder", "throws", "victor", "line", "reason"),
    [
        ("japan", ["6", "5"], "allies", "We take Tulagi.", "of the capture of Tulagi"),
        ("allies", ["5", "6"], "japan", "The enemy takes Tulagi.", "of the capture of Tulagi"),
        ("allies", ["6", "5"], "allies", "We hold Tulagi, and", None),
        ("japan", ["6", "6"], "japan", "The enemy holds Tulagi, and", None),
        (None, ["6", "6"], None, "Neither side holds Tulagi, and", None),
    ],
)
def test_the_end_of_a_land_battle(holder, throws, victor, line, reason):
    board = contest(holder)
    board.play()
    after = board.play(9, rolls={"land battle": throws})
    assert (board.islands["Tulagi"].holder, board.islands["Tulagi"].contested_for) == (victor, 0)
    assert after.log().startswith(line)
    assert after.reason() == (reason or "you asked to stop here")
    assert after.events(LandBattle)[0].sides["allies"].pool.needed == 1
    seen = None if victor != holder else (2, 0)
    assert board.allies.garrisons_seen.get("Tulagi") == seen


@pytest.mark.rule("SO-L4")
@pytest.mark.parametrize(("ships", "dice"), [(["Benson"], 0), (["Quincy"], 1), (["Idaho"], 2)])
def test_support_from_ships_offshore(ships, dice):
    board = contest("japan")
    board.put("allies", "A", ships, "Tulagi")
    assault = board.play().events(LandBattle)[0].sides["allies"]
    assert (assault.support, len(assault.pool.faces)) == (dice, 1 + dice)


def test_the_loser_of_an_island_is_told_of_the_aircraft_lost_there():
    board = Board()
    board.base("japan", "Bougainville", "Zero")
    board.islands["Bougainville"].troops = {"allies": 1}
    assert board.play().lines("japan", "loss") == ["We lose Zero 1 on the ground at Bougainville."]


def test_a_forecast_takes_no_island_from_the_side_that_it_spares():
    board = Board()
    board.islands["Bougainville"].troops = board.islands["Tulagi"].troops = {"allies": 1}
    settle_control(board.turn(), spared="japan")
    assert [board.islands[name].holder for name in ("Bougainville", "Tulagi")] == [
        "japan",
        "allies",
    ]


@pytest.mark.rule("SO-F1", "SO-F2")
def test_enemy_troops_are_seen_only_where_contested_and_works_only_by_the_holder():
    board = contest("japan", 2, 3)
    allied, japanese = (board.view(side).known.islands for side in ("allies", "japan"))
    assert allied["Tulagi"].troops == {"allies": 2, "japan": 3}
    assert (allied["Guadalcanal"].troops, allied["Guadalcanal"].works) == ({}, {})
    assert japanese["Guadalcanal"].works == {Base.AIRSTRIP: Works(50, 8)}


def test_each_side_starts_knowing_the_others_garrisons():
    assert Board().japan.garrisons_seen == {"Port Moresby": (0, 45), "New Hebrides": (0, 28)}


@pytest.mark.rule("SO-1")
def test_play_starts_with_turn_one():
    board = Board()
    assert set_up(board.rules.scenario).turn == board.play().events(PlayStopped)[0].first_turn == 1


@pytest.mark.rule("SO-4")
def test_a_foothold_is_counted_while_the_allies_have_troops_there_or_hold_it():
    board, counts = Board(), []
    for holder in ("allies", "allies", "japan"):
        board.hold(holder, "Bougainville", troops=0)
        counts.append(board.play().known().foothold_turns)
    assert counts == [1, 2, 0]


@pytest.mark.rule("SO-4")
def test_a_foothold_alone_does_not_win():
    board = Board()
    board.hold("allies", "Bougainville", *ISLANDS)
    assert board.play(9).outcome is None


def test_two_wins_at_once_are_a_draw():
    board = Board()
    board.hold("allies", "Bougainville", "Guadalcanal", *ISLANDS)
    board.state.foothold_turns = 7
    board.sink("allies", "Enterprise", "Hornet", "Saratoga", "Wasp", "Indiana", "Idaho", "Texas")
    after = board.play(5)
    assert (after.outcome.winners, after.reason()) == ((), "the game is over")


@pytest.mark.parametrize(
    ("allied", "japanese", "winners", "grade"),
    [
        ("Quincy", "Furutaka", (), "at the turn limit"),
        ("Quincy", "Aoba", ("allies",), "at the turn limit, on points sunk, 16 to 15"),
        ("Quincy", "Naka", ("japan",), "at the turn limit, on points sunk, 15 to 14"),
    ],
)
def test_with_the_score_level_the_turn_limit_goes_to_points_sunk(allied, japanese, winners, grade):
    board = Board(240)
    board.state.score["allies"] = 4
    board.sink("allies", allied)
    board.sink("japan", japanese)
    outcome = board.play().outcome
    assert (outcome.winners, outcome.grade) == (winners, grade)


def test_losses_are_listed_by_side_and_type():
    board = Board()
    board.sink("japan", "Kongo")
    board.state.sunk.append(Loss(1, "allies", "Benson", ""))
    assert list(losses(board.theatre, board.state)) == [
        ("japan", "battleship"),
        ("allies", "destroyer"),
    ]


@pytest.mark.rule("SO-L3")
def test_only_a_six_kills_a_troop():
    after = contest("japan", allies=6).play(rolls={"land battle": ["654"]})
    pool = after.events(LandBattle)[0].sides["allies"].pool
    assert (pool.scores_from, pool.successes) == (6, 1)
