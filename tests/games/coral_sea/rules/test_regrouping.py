"""Forming forces, and the contact names that follow them."""

import pytest

from pbem.games.coral_sea.model.events import Moved, Result
from tests.games.coral_sea.board import OPEN_SEA, Board, force

SCREEN = ["Morris", "Anderson", "Sims"]


def problems(orders):
    return [(each.path, each.text) for each in Board().check("allies", orders).problems]


def contacts(board):
    return {each.name: each.contact for each in board.state.at_sea("allies")}


def test_a_ship_listed_under_several_new_forces_is_faulted_at_the_last():
    ((path, text),) = problems({"forces": {name: {"ships": ["Sims"]} for name in "ABC"}})
    assert path == ("forces", "C", "ships")
    assert text.startswith("C: Sims cannot join")


def test_ships_that_are_apart_are_named_by_the_first_in_each_place():
    ((_, text),) = problems(force("Scouts", ships=["Sims", "Chicago", "Astoria"]))
    assert "Astoria at Pearl Harbor" in text
    assert "Chicago at Townsville" in text


@pytest.mark.parametrize(
    ("orders", "blamed"),
    [({"sail": ["Brisbane"]}, ["sail"]), ({"attack": ["Brisbane"]}, ["attack"]), ({}, [])],
)
def test_a_force_that_gives_up_all_its_ships_cannot_keep_new_orders(orders, blamed):
    found = problems({"forces": {"Scouts": {"ships": ["Chicago"]}, "Chicago": orders}})
    assert [path for path, _ in found] == [("forces", "Chicago", order) for order in blamed]


def test_a_force_that_gives_up_all_its_ships_may_leave_the_route_that_the_form_suggested():
    board = Board()
    ships = [ship.name for ship in board.force("allies", "TF 11").ships]
    after = board.play(allies=force("Scouts", ships=ships))
    assert after.results("TF 11") == [Result.DISSOLVED]
    assert after.results("Scouts") == [Result.REGROUPED, Result.STAYED_IN_PORT]


def test_a_force_named_after_a_ship_is_told_how_to_split_it_off():
    ((_, text),) = problems(force("Sims", sail=["Fiji"]))
    assert text.startswith("Sims is a ship in TF 17.")
    assert "`ships: [Sims]`" in text
    ((_, text),) = problems(force("Sims", ships=[], sail=["Fiji"]))
    assert text.endswith("to split the ship off, add it to this one's ships.")


@pytest.mark.rule("CS-15")
def test_a_new_force_has_the_home_port_of_its_leading_ship():
    board = Board.quiet()
    board.put("Blue", ["Astoria"], OPEN_SEA, home="Cairns")
    board.put("Green", ["Sims"], OPEN_SEA, home="Port Moresby")
    board.play(allies=force("Both", ships=["Sims", "Astoria"]))
    assert board.force("allies", "Both").home == "Cairns"


@pytest.mark.rule("CS-F5")
@pytest.mark.parametrize("leaving", ["Morris", "Sims"])
def test_ships_that_split_off_get_a_new_contact_name(leaving):
    board = Board.quiet()
    board.put("Blue", SCREEN, OPEN_SEA)
    board.play(allies=force("Green", ships=[leaving]), rolls={"contact name": [1]})
    assert contacts(board) == {"Blue": "Contact Morris", "Green": "Contact Able"}


@pytest.mark.rule("CS-F5")
def test_when_a_force_is_broken_up_its_contact_name_follows_the_leading_ship():
    board = Board.quiet()
    board.put("Blue", SCREEN, OPEN_SEA)
    forces = {"Van": {"ships": SCREEN[:1]}, "Rear": {"ships": SCREEN[1:]}}
    board.play(allies={"forces": forces}, rolls={"contact name": [1]})
    assert contacts(board) == {"Van": "Contact Morris", "Rear": "Contact Able"}


@pytest.mark.rule("CS-F5")
def test_a_force_that_takes_in_another_keeps_its_own_contact_name():
    board = Board.quiet()
    board.put("Blue", ["Sims"], OPEN_SEA)
    board.put("Green", ["Astoria"], OPEN_SEA)
    board.play(allies=force("Blue", ships=["Sims", "Astoria"]))
    assert contacts(board) == {"Blue": "Contact Sims"}


@pytest.mark.rule("CS-F5")
@pytest.mark.parametrize(
    ("ship", "area", "contact"),
    [("Canberra", "Brisbane", "Contact Canberra"), ("S-42", OPEN_SEA, "")],
)
def test_a_forces_name_does_not_carry_its_contact_name_to_distant_ships_or_a_submarine(
    ship, area, contact
):
    board = Board.quiet()
    board.put("Blue", ["Sims"], OPEN_SEA)
    board.put("Green", [ship], area)
    forces = {"Blue": {"ships": [ship]}, "Scouts": {"ships": ["Sims"]}, "Green": None}
    board.play(allies={"forces": forces})
    assert contacts(board) == {"Scouts": "Contact Sims", "Blue": contact}


@pytest.mark.rule("CS-F5")
@pytest.mark.parametrize(
    ("used", "name"),
    [(0, "Contact Able"), (47, "Contact Loon"), (48, "Contact Able 2"), (96, "Contact Able 3")],
)
def test_contact_names_are_numbered_once_all_have_been_used(used, name):
    board = Board.quiet()
    words = board.rules.scenario.contact_names
    names = [f"Contact {word}{number}" for number in ("", " 2") for word in words]
    board.state.commands["allies"].contact_names_used = names[:used]
    after = board.play(allies=force("Chicago", sail=["Brisbane"]), rolls={"contact name": [1]})
    assert [move.name for move in after.events(Moved, "japan")] == [name]
