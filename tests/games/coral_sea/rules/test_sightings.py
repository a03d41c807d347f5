"""Reconnaissance, and what a side remembers having seen."""

import pytest
from msgspec.structs import replace

from pbem.games.coral_sea.model.events import Reconnoitred, Result
from pbem.games.coral_sea.model.state import SeenShip, Sighting
from pbem.games.coral_sea.model.tables import Kind
from pbem.games.coral_sea.report.sightings import old_sightings
from pbem.games.coral_sea.rules.view import Loss, phases_played
from tests.games.coral_sea.board import OPEN_SEA, Board, force


def seen(contact, phase, *ships):
    destroyers = tuple(SeenShip(name, Kind.DESTROYER, damaged=False) for name in ships)
    return Sighting(contact, OPEN_SEA, phase, destroyers)


def japan_remembers(board, *sightings):
    board.state.commands["japan"].sightings = {each.contact: each for each in sightings}
    return board.view("japan").known


@pytest.mark.rule("CS-6", "CS-F4")
def test_a_force_is_told_that_land_aircraft_have_looked_it_over():
    board = Board.quiet()
    board.put("Blue", ["Sims"], "Guadalcanal")
    after = board.play()
    assert [each.name for each in after.events(Reconnoitred)] == ["Blue"]
    assert [each.name for each in after.events(Reconnoitred, "japan")] == ["Contact Sims"]


@pytest.mark.rule("CS-6")
@pytest.mark.parametrize(("steps", "sightings"), [(1, 1), (0, 0)])
def test_a_carrier_reconnoitres_only_while_it_has_aircraft(steps, sightings):
    board = Board.duel(["Sims"], ["Shoho"])
    board.put("Escort", ["Ushio"], OPEN_SEA)
    board.air("Shoho Air 1").steps = steps
    assert len(board.play().known("japan").sightings) == sightings


@pytest.mark.rule("CS-6", "CS-40")
def test_aircraft_without_an_airfield_see_nothing():
    board = Board.quiet()
    board.put("Blue", ["Sims"], "Guadalcanal")
    board.state.wrecked = ["Rabaul airfield 1", "Rabaul airfield 2"]
    assert board.play(japan={"repair": []}).known("japan").sightings == ()


@pytest.mark.rule("CS-F4")
def test_a_dummy_is_told_that_a_carrier_has_seen_through_it():
    board = Board.quiet()
    board.put("Red", ["Shoho"], OPEN_SEA)
    board.station(board.force("allies", "Dummy"), OPEN_SEA)
    after = board.play()
    assert after.events(Reconnoitred) == [Reconnoitred("allies", "Dummy", OPEN_SEA, ())]
    assert Result.EXPOSED in after.results("Dummy")


@pytest.mark.rule("CS-F4")
@pytest.mark.parametrize("withdraw", ["at once", "never"])
def test_a_sighting_shows_the_damage_that_a_battle_did(withdraw):
    after = Board.duel(["Sims"], ["Ushio"]).play(
        allies=force("Blue", withdraw=withdraw),
        japan=force("Red", attack=[OPEN_SEA]),
        rolls={"gunnery": [9]},
    )
    damaged = (SeenShip("Sims", Kind.DESTROYER, damaged=True),)
    assert after.known("japan").sightings == (Sighting("Contact Sims", OPEN_SEA, 2, damaged),)


def test_sightings_are_listed_newest_first_and_found_by_contact():
    able, baker, dog = seen("Able", 1, "Sims"), seen("Baker", 2, "Morris"), seen("Dog", 2)
    known = japan_remembers(Board.quiet(), dog, able, baker)
    assert known.sightings == (baker, dog, able)
    assert (known.sighting("Able"), known.sighting("Kite")) == (able, None)


@pytest.mark.rule("CS-F4")
def test_an_old_sighting_stays_as_it_was_seen_and_says_what_is_unaccounted_for():
    board = Board.quiet()
    board.put("Blue", ["Sims"], OPEN_SEA)
    known = japan_remembers(
        board,
        seen("Able", 1, "Morris", "Anderson", "Hammann"),
        seen("Baker", 2, "Morris", "Sims"),
        seen("Contact Sims", 2, "Sims"),
        seen("Dummy", 2),
    )
    known = replace(known, sunk=(Loss("Hammann", "allies", Kind.DESTROYER),))
    baker, able = old_sightings(known)
    assert (baker.sighting, able.sighting) == tuple(map(known.sighting, ("Baker", "Able")))
    assert [ship.name for ship in (*baker.missing, *able.missing)] == ["Morris", "Anderson"]
    assert (
        str(able) == "3 destroyers (2 destroyers since sunk or seen elsewhere, leaving 1 destroyer)"
    )


def test_a_ship_that_leaves_a_contact_is_not_listed_again_in_an_older_one():
    board = Board.quiet(phase=4)
    board.put("Blue", ["Sims"], "Guadalcanal")
    before = japan_remembers(
        board, seen("Able", 1, "Morris", "Sims"), seen("Contact Sims", 3, "Morris", "Sims")
    )
    after = board.play().known("japan")
    assert [ship.name for ship in after.sighting("Contact Sims").ships] == ["Sims"]
    assert after.sighting("Able").ships == before.sighting("Able").ships
    assert old_sightings(before) == old_sightings(after) == []


@pytest.mark.rule("CS-F4")
def test_a_sighting_shows_the_damage_that_depth_charges_did():
    board = Board.duel(["Astoria", "Sims"], ["Ushio"])
    board.put("Boat", ["RO-33"], OPEN_SEA)
    after = board.play(allies=force("Blue", attack=[OPEN_SEA]), rolls={"depth charge": [9]})
    assert after.known().sighting("RO-33").ships[0].damaged


@pytest.mark.parametrize("phase", [2, 6])
def test_a_view_counts_the_phases_played(phase):
    assert phases_played(Board.quiet(phase=phase).play().views["allies"]) == phase


def test_a_contact_that_is_out_of_sight_is_said_to_be_so_when_it_is_made_a_target():
    board = Board.quiet()
    board.put("Red", ["Ushio"], OPEN_SEA)
    japan_remembers(board, seen("Contact Jay", 1, "Sims"))
    (problem,) = board.check("japan", force("Red", attack=["Jay"])).problems
    assert problem.text.startswith("Red: Contact Jay is not in sight now")
