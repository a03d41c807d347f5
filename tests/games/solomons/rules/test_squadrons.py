"""Where a squadron can be based, flying it there, and what becomes of it when its ship sinks."""

import pytest

from pbem.games.solomons.model.orders import Phrase
from pbem.games.solomons.model.scenario import Base
from pbem.games.solomons.model.state import Works
from pbem.games.solomons.rules import bases
from tests.games.solomons.board import DAY, NIGHT, Board, told

PLANES = ("Wildcat", "Airacobra", "Hudson", "Flying Fortress", "Catalina", "Rufe", "Pete")


@pytest.mark.rule("SO-55", "SO-56")
@pytest.mark.parametrize(
    ("ship", "operates", "ferries"),
    [
        ("Zuiho class", ["Wildcat"], ["Wildcat", "Airacobra"]),
        ("Chitose class", [], ["Catalina", "Rufe"]),
        ("Kongo class", [], []),
    ],
)
def test_what_a_ship_can_operate_and_ferry(ship, operates, ferries):
    cards = Board().theatre.cards
    assert [name for name in PLANES if bases.can_operate(cards[ship], cards[name])] == operates
    assert [name for name in PLANES if bases.can_ferry(cards[ship], cards[name])] == ferries


@pytest.mark.rule("SO-50", "SO-51", "SO-52")
@pytest.mark.parametrize(
    ("base", "plane", "room"),
    [
        ("Rabaul", "Zero", 5),
        ("Rabaul", "Mavis", 1),
        ("Bougainville", "Zero", 3),
        ("Bougainville", "Mavis", 0),
        ("Port Moresby", "Zero", 0),
        ("Zuiho", "Zero", 2),
        ("Zuiho", "Betty", 0),
        ("Shokaku", "Zero", 0),
    ],
)
def test_the_room_left_at_a_base(base, plane, room):
    board = Board()
    board.put("japan", "J", ["Zuiho"])
    board.base("japan", "Rabaul", "Zero", "Betty", "Rufe")
    card = board.theatre.cards[plane]
    assert bases.room_at(board.theatre, board.islands, board.japan, base, card) == room


@pytest.mark.rule("SO-56", "SO-57")
@pytest.mark.parametrize(
    ("aboard", "ferried", "flies"), [(2, False, True), (3, False, False), (1, True, False)]
)
def test_a_squadron_cannot_fly_if_it_is_ferried_or_its_deck_is_overloaded(aboard, ferried, flies):
    board = Board()
    board.put("japan", "J", ["Zuiho"])
    board.base("japan", "Zuiho", *["Zero"] * aboard)
    squadron = board.japan.squadrons[0]
    squadron.ferried = ferried
    assert bases.can_fly(board.theatre, board.japan, squadron) is flies


def transfer(board, *hops):
    board.japan.transfers = [Phrase("Zero 1", to=goal) for goal in hops]
    turn = board.turn()
    bases.fly_transfers(turn, board.japan)
    return told(turn, "japan")


@pytest.mark.rule("SO-54")
@pytest.mark.parametrize(
    ("turn", "place", "aboard", "flies"),
    [
        (DAY, "2807", 1, True),
        (DAY, "2907", 1, False),
        (NIGHT, "2807", 1, False),
        (DAY, "2807", 2, False),
    ],
)
def test_a_transfer_needs_daylight_room_and_no_more_than_twice_the_radius(
    turn, place, aboard, flies
):
    board = Board(turn)
    board.put("japan", "J", ["Zuiho"], place)
    board.base("japan", "Zuiho", *["Val"] * aboard)
    board.base("japan", "Bougainville", "Zero")
    assert transfer(board, "Zuiho") == ["Zero 1 flies from Bougainville to Zuiho."] * flies
    assert len(board.japan.transfers) == 1 - flies


@pytest.mark.parametrize(("ready", "next_strike"), [(0, 6), (9, 9)])
def test_a_squadron_makes_one_hop_a_turn_and_gains_no_rest_by_it(ready, next_strike):
    board = Board(5)
    board.base("japan", "Rabaul", "Zero")
    board.japan.squadrons[0].ready = ready
    assert transfer(board, "Bougainville", "Rabaul") == [
        "Zero 1 flies from Rabaul to Bougainville."
    ]
    assert board.japan.squadrons[0].ready == next_strike


@pytest.mark.parametrize(("goal", "waiting"), [("Rabaul", 0), ("Zuiho", 1)])
def test_a_transfer_to_its_own_base_lapses_and_one_to_an_unbought_ship_waits(goal, waiting):
    board = Board()
    board.base("japan", "Rabaul", "Zero")
    assert (transfer(board, goal), len(board.japan.transfers)) == ([], waiting)


@pytest.mark.rule("SO-51")
def test_an_airfield_replaces_the_airstrip_and_both_sides_hear_of_it():
    board = Board()
    board.islands["Port Moresby"].works[Base.AIRFIELD] = Works(100, 1)
    after = board.play()
    assert board.islands["Port Moresby"].bases == (Base.AIRFIELD, Base.SEAPLANE)
    assert after.lines() == ["Our airfield on Port Moresby is finished."]
    assert after.lines("japan") == ["The enemy's airfield on Port Moresby is finished."]


def test_a_seaplane_base_leaves_the_airstrip_standing():
    board = Board()
    board.islands["Bougainville"].works[Base.SEAPLANE] = Works(30, 1)
    board.play()
    assert board.islands["Bougainville"].bases == (Base.AIRSTRIP, Base.SEAPLANE)


def sink_the_ship_under(board, place, roll):
    turn = board.turn({"abandon ship": roll})
    turn.wrecks["Ryujo"] = board.theatre.places[place]
    bases.rehome_squadrons(turn, board.japan)
    return told(turn, "japan")


@pytest.mark.rule("SO-B9")
@pytest.mark.parametrize(
    ("plane", "place", "roll", "fate"),
    [
        ("Zero", "2207", 2, "gets away from Ryujo to Bougainville"),
        ("Zero", "2207", 1, "is lost when Ryujo sinks"),
        ("Zero", "2307", 2, "has nowhere to land when Ryujo sinks"),
        ("Zero", "1407", 2, "gets away from Ryujo to Zuiho"),
        ("Pete", "1104", 2, "has nowhere to land when Ryujo sinks"),
    ],
)
def test_a_sunken_ships_squadron_makes_for_the_nearest_room_in_its_radius(plane, place, roll, fate):
    board = Board()
    board.put("japan", "J", ["Zuiho"], "1307")
    board.base("japan", "Zuiho", "Val")
    board.base("japan", "Ryujo", plane)
    assert sink_the_ship_under(board, place, roll) == [f"{plane} 1 {fate}."]
    assert (f"{plane} 1" in board.squadrons("japan")) is fate.startswith("gets away")


@pytest.mark.rule("SO-57")
def test_all_aboard_a_ferry_are_lost_with_it():
    board = Board()
    board.base("japan", "Ryujo", "Zero", "Val")
    board.japan.squadrons[0].ferried = True
    assert sink_the_ship_under(board, "1104", 6) == [
        "Zero 1 is lost when Ryujo sinks.",
        "Val 1 is lost when Ryujo sinks.",
    ]
