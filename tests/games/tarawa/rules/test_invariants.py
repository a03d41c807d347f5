import pytest

from pbem.games.tarawa.model.scenario import Kind
from pbem.games.tarawa.model.state import Works
from tests.games.tarawa.board import Board


def sound():
    units = {"LVT 1": "C3", "Able 1": "LVT 1", "Baker 1": "C5", "Baker 2": "Baker 1"}
    return Board({**units, "Rifle 3": "C7", "Dummy 1": "E6"}, wire="C4")


def complaints(board):
    return list(board.rules.validate(board.state))


def test_a_sound_position_draws_no_complaint():
    assert complaints(sound()) == []


@pytest.mark.parametrize(
    ("name", "state", "complaint"),
    [
        ("Rifle 3", {"at": "C2"}, "Rifle 3 cannot be in C2"),
        ("Gunny", {"at": "Z9"}, "Gunny cannot be in Z9"),
        ("Baker 1", {"type": "pirate"}, "Baker 1 is of no type of squad"),
        ("Baker 1", {"kind": Kind.CREW}, "Baker 1 is of no type of crew"),
        ("Baker 2", {"at": "C6"}, "Baker 2 is not with its stack"),
        ("Baker 1", {"lost": True}, "Baker 2 is not with its stack"),
        ("Able 1", {"at": "C2"}, "Able 1 is not with its LVT"),
        ("LVT 1", {"lost": True}, "Able 1 is not with its LVT"),
        ("Rifle 3", {"hidden": True}, "Rifle 3 must be concealed"),
        ("Dummy 1", {"concealed": False}, "Dummy 1 must be concealed"),
        (
            "Rifle 3",
            {"broken": True, "concealed": True},
            "Rifle 3 is broken, and so cannot be concealed",
        ),
    ],
)
def test_an_impossible_unit_is_complained_of(name, state, complaint):
    assert complaints(sound().set(name, **state)) == [complaint]


def test_wire_may_fill_the_beach_but_lie_nowhere_else():
    board = sound()
    board.state.works = Works(wire=board.island.ground.beach)
    assert complaints(board) == []
    board.state.works = Works(wire=("C5",))
    assert complaints(board) == ["there is wire away from the beach"]


def test_the_objectives_must_be_the_scenarios():
    board = sound()
    del board.state.holders["D4"]
    assert complaints(board) == ["the objectives are not the scenario's"]
