"""Salvos, scouts, slipping, rebuilding and safer ways give no secret away."""

import pytest
from msgspec.structs import replace

from pbem import conformance
from pbem.engine.canonical import canonical
from pbem.games.tarawa.model.events import Befell
from pbem.games.tarawa.rules import infiltration, view
from tests.games.tarawa.board import Board, flat, rules_with


def seen(board):
    return canonical(board.views["us"])


@pytest.mark.rule("TA-F1", "TA-F2")
def test_a_loss_out_of_sight_does_not_tell_of_a_leader_who_is_there():
    orders = {"Gunny": {"move": "G3"}, "Ringgold": {"shell": "G6"}}
    units = {"Gunny": "G4", "Rifle 3": "G6"}
    alone, led = (flat(units | more, "G4=j0") for more in ({}, {"Commander": "Rifle 3"}))
    alone.set("Rifle 3", concealed=True).play(orders, salvo=[12], morale_check=[11])
    led.set("Rifle 3", "Commander", concealed=True).play(orders, salvo=[12], morale_check=[2, 11])
    [loss] = led.views["us"].happened(Befell)
    assert (loss.fate, "G6" in led.views["us"].known.enemy) == ("stepped down", False)
    assert seen(alone) == seen(led)
    assert alone.rolls("Rifle 3", "morale check") != led.rolls("Rifle 3", "morale check")


@pytest.mark.rule("TA-F3", "TA-F4")
@pytest.mark.parametrize(
    "orders", [{"Ringgold": {"shell": "G4"}}, {"Baker 1": {"scout": "G4"}}], ids=["shell", "scout"]
)
def test_a_salvo_or_a_scout_uncovers_one_hex_and_tells_nothing_of_the_next(orders):
    boards = [
        Board({"Baker 1": "F4", "Dummy 1": "G4", "Dummy 2": "F6"}),
        Board({"Baker 1": "F4", "Dummy 3": "G4", "Rifle 3": "F6", "West gun": "G5"}),
    ]
    boards[1].set("Rifle 3", concealed=True).hide("West gun")
    assert boards[0].forecast(orders) == boards[1].forecast(orders)
    salvo = [7] if "Ringgold" in orders else []
    assert len({seen(board.play(orders, salvo=salvo)) for board in boards}) == 1
    assert "G4" not in boards[0].views["us"].known.enemy


@pytest.mark.rule("TA-B2", "TA-F5")
def test_the_safer_way_shuns_a_dummy_as_it_does_men_and_knows_nothing_of_the_hidden():
    def way(name, **state):
        board = flat({"Baker 1": "F6", name: "B7"}).set(name, **state)
        return board.play({"Baker 1": {"move": "H8"}}).track("Baker 1")

    unwatched = way("Rifle 3", lost=True)
    assert way("Rifle 3", concealed=True, hidden=True) == unwatched
    assert way("Dummy 1") == way("HMG", concealed=True) == way("Commander", concealed=True)
    assert way("Dummy 1") != unwatched


@pytest.mark.long
@pytest.mark.parametrize(
    ("twin", "module", "name", "leak"),
    [
        ("old sighting", view, "_nameless", lambda real, old: old),
        (
            "slip each",
            infiltration,
            "_slip",
            lambda real, battle, party: real(battle, party) or battle.reveal(party),
        ),
        (
            "rebuilt dummy",
            infiltration,
            "rebuilt",
            lambda real, dummy, site: replace(real(dummy, site), hidden=True),
        ),
    ],
)
def test_each_twin_catches_a_planted_leak(monkeypatch, twin, module, name, leak):
    rules, real = rules_with(**{"turn limit": 1}), getattr(module, name)
    chosen = [each for each in rules.twins() if twin in each.name]
    monkeypatch.setattr(type(rules), "twins", lambda _: chosen)
    conformance.check_twins(rules, range(3))
    monkeypatch.setattr(module, name, lambda *given: leak(real, *given))
    with pytest.raises(AssertionError, match="shows in the"):
        conformance.check_twins(rules, range(3))
