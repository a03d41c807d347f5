"""Who knows what."""

import pytest
from msgspec.structs import replace

from pbem import catalog, conformance
from pbem.engine.canonical import plain
from pbem.games.coral_sea.game import CoralSea
from pbem.games.coral_sea.model.events import (
    ActionBegan,
    Arrived,
    Dogfight,
    DummyExposed,
    MissionEnded,
    MissionGiven,
    Moved,
    OrderResult,
    Reconnoitred,
    Result,
    Shot,
)
from tests.games.coral_sea.board import OPEN_SEA, Board, air, force
from tests.games.coral_sea.games import random_games

SCREEN = ["Morris", "Anderson", "Sims"]
ON_WATCH = air("Rabaul Bomber 1", intercept="anything")


def japan_sees(allied_orders, **rolls):
    return Board.quiet().play(allies=allied_orders, rolls=rolls).seen_by("japan")


@pytest.mark.rule("CS-F1", "CS-15")
@pytest.mark.parametrize(("ships", "kinds"), [(SCREEN[:2], ("destroyer",) * 2), (SCREEN, ())])
def test_every_track_is_public_and_three_ships_go_under_a_marker(ships, kinds):
    route = ("Brisbane", OPEN_SEA)
    after = Board.quiet().play(allies=force("Blue", ships=ships, sail=route))
    (track,), (contact,) = after.events(Moved, "japan"), after.known("japan").contacts
    assert (track.start, track.route, track.standby, track.kinds) == ("", route, True, kinds)
    assert (contact.area, contact.standby, contact.kinds) == (OPEN_SEA, True, kinds)


@pytest.mark.rule("CS-15")
def test_each_side_has_one_dummy():
    dummies = [each.side for each in Board().state.forces if not each.ships]
    assert dummies == ["allies", "japan"]


@pytest.mark.rule("CS-F1")
def test_both_sides_know_the_same_public_facts():
    public = ("score", "control", "initiative", "wrecked", "land_air", "sunk")
    for _, phases in random_games():
        for views in phases:
            allied, japanese = ([getattr(v.known, fact) for fact in public] for v in views.values())
            assert allied == japanese


@pytest.mark.rule("CS-F2")
def test_what_is_under_a_marker_does_not_show():
    home = "return to Townsville"
    far = ["Brisbane", OPEN_SEA, "Fiji"]
    assert japan_sees(force("TF 17", sail=far, then=home)) == japan_sees(
        force("Blue", ships=SCREEN, sail=far, then=home, withdraw="never")
    )


@pytest.mark.rule("CS-17", "CS-F2")
def test_neither_the_port_left_nor_the_port_returned_to_shows():
    def voyage(name, port):
        return japan_sees(force(name, sail=["Brisbane"], then=f"return to {port}"))

    assert voyage("Chicago", "Townsville") == voyage("Australia", "Port Moresby")


@pytest.mark.rule("CS-F2")
def test_a_mission_is_secret_until_it_is_flown():
    def allies_see(die):
        return Board().play(rolls={"mission": [2, die]}).seen_by("allies")

    assert allies_see(2) == allies_see(4)
    board = Board()
    board.play(rolls={"mission": [2, 3]})
    ended = board.play().events(MissionEnded, "allies")
    assert [str(each.mission) for each in ended if each.side == "japan"] == ["airstrike Cairns"]


@pytest.mark.rule("CS-F2")
def test_fighters_do_not_name_a_carrier_that_has_not_been_seen():
    after = Board.quiet().play(
        allies=force("TF 17", intercept="anything"),
        japan=air("Rabaul Bomber 1", strike=["Cairns port"]),
    )
    assert after.events(Dogfight, "japan")
    assert b"Yorktown" not in after.seen_by("japan")


@pytest.mark.rule("CS-F3")
@pytest.mark.parametrize(
    "orders",
    [
        {"sail": ["Brisbane", OPEN_SEA]},
        {"sail": ["Coral Sea", "Brisbane"], "attack": ["Guadalcanal"]},
        {"sail": ["Brisbane", OPEN_SEA, "Fiji", "Ellice", "Gilberts"], "then": "return to Cairns"},
    ],
)
def test_a_dummy_and_a_real_marker_with_the_same_orders_look_the_same(orders):
    assert japan_sees(force("Dummy", **orders)) == japan_sees(force("Blue", ships=SCREEN, **orders))


@pytest.mark.rule("CS-F3")
def test_interceptors_that_go_for_a_dummy_are_spent_for_that_move():
    forces = {name: {"sail": ["Coral Sea"]} for name in ("Dummy", "Chicago")}
    after = Board.quiet().play(
        allies={"forces": forces, "sailing order": list(forces)}, japan=ON_WATCH
    )
    assert after.results("Rabaul Bomber 1", "japan") == [Result.DRAWN_OFF]
    assert not after.events(Shot)


@pytest.mark.rule("CS-F3")
def test_a_dummy_neither_holds_nor_denies_an_area():
    board = Board.quiet()
    board.put("Blue", ["Sims"], OPEN_SEA)
    board.station(board.force("japan", "Dummy"), OPEN_SEA)
    board.station(board.force("allies", "Dummy"), "Brisbane")
    board.state.control = {OPEN_SEA: "allies", "Brisbane": "allies"}
    assert board.play().control == {OPEN_SEA: "allies"}


@pytest.mark.rule("CS-6", "CS-F4")
@pytest.mark.parametrize(("area", "seen"), [("Coral Sea", [SCREEN]), ("Brisbane", [])])
def test_before_a_phase_aircraft_show_the_ships_of_a_marker_in_range(area, seen):
    after = Board.quiet().play(allies=force("Blue", ships=SCREEN, sail=[area]))
    assert [[ship.name for ship in each.ships] for each in after.known("japan").sightings] == seen


@pytest.mark.rule("CS-6", "CS-F2")
def test_a_carrier_reconnoitres_its_own_area_without_giving_itself_away():
    def played(third_ship):
        board = Board.duel(["Sims"], [third_ship, "Ushio", "Ariake"])
        board.force("japan", "Red").contact = "Contact Kite"
        return board.play()

    assert [each.side for each in played("Shoho").events(Reconnoitred, "japan")] == ["allies"]
    assert played("Shoho").seen_by("allies") == played("Myoko").seen_by("allies")


@pytest.mark.rule("CS-F4")
def test_a_sighting_stays_in_the_report_with_its_age():
    board = Board.quiet()
    board.play(allies=force("TF 17", sail=["Coral Sea"], then="return to Cairns"), japan=ON_WATCH)
    contacts = board.rules.brief(board.play().views["japan"]).sections[0]
    ((_, where, what, when),) = contacts.rows
    assert (where, when) == ("Coral Sea", "last seen in phase 2")
    assert what.startswith("Yorktown, 3 cruisers, 5 destroyers")


@pytest.mark.rule("CS-F4", "CS-F5")
def test_an_exposed_dummy_goes_to_port_and_sails_again_under_a_new_name():
    board = Board.quiet()
    board.put("Red", ["Ushio"], "Coral Sea")
    after = board.play(
        allies=force("Dummy", sail=["Coral Sea", "Brisbane"]),
        japan=force("Red", then="return to Rabaul"),
    )
    (exposed,) = after.events(DummyExposed, "japan")
    assert board.force("allies", "Dummy").place == "Cairns"
    (contact,) = board.play(allies=force("Dummy", sail=["Brisbane"])).known("japan").contacts
    assert contact.name != exposed.name


@pytest.mark.rule("CS-6", "CS-F4")
def test_reconnaissance_sends_a_dummy_to_port():
    after = Board.quiet().play(allies=force("Dummy", sail=["Coral Sea"]))
    assert after.results("Dummy")[-2:] == [Result.EXPOSED, Result.RETURNED]
    assert after.known("japan").contacts == ()


@pytest.mark.rule("CS-F5")
def test_a_contact_name_is_drawn_by_lot_and_kept_until_the_force_is_in_port():
    def name(board, orders, **rolls):
        after = board.play(allies=orders, rolls=rolls)
        return [each.name for each in after.known("japan").contacts]

    sail = force("TF 17", sail=["Brisbane"])
    board = Board.quiet()
    first = name(board, sail, **{"contact name": [7]})
    assert first != name(Board.quiet(), sail, **{"contact name": [8]})
    assert name(board, force("TF 17", sail=[OPEN_SEA])) == first
    assert name(board, force("TF 17", then="return to Townsville")) == []
    assert name(board, sail, **{"contact name": [7]}) != first


def test_renaming_a_force_does_not_shake_off_an_attack_on_its_contact():
    board = Board.duel(SCREEN, ["Myoko"])
    contact = board.force("allies", "Blue").contact
    after = board.play(allies=force("Green", ships=SCREEN), japan=force("Red", attack=[contact]))
    assert [party.name for party in after.events(ActionBegan, "japan")[0].parties] == [
        "Red",
        contact,
    ]


@pytest.mark.rule("CS-F6")
@pytest.mark.parametrize("route", [["Brisbane"], ["Coral Sea"], ["Coral Sea", "Guadalcanal"]])
def test_a_submarine_that_sails_and_is_not_found_leaves_no_trace(route):
    def played(submarine_route):
        board = Board.quiet()
        board.put("Red", ["Shoho", "Ushio"], route[-1])
        forces = {"S-42": {"sail": submarine_route}, "TF 17": {"sail": ["Brisbane", OPEN_SEA]}}
        forces["S-42"]["intercept"] = "never"
        return board.play(allies={"forces": forces}, japan=ON_WATCH)

    assert played(route).known().forces[-2].place == route[-1]
    assert played(route).seen_by("japan") == played([]).seen_by("japan")


def words(data):
    if isinstance(data, dict):
        data = [*data, *data.values()]
    if isinstance(data, list):
        return {word for item in data for word in words(item)}
    return {data}


@pytest.mark.rule("CS-F2", "CS-F5")
def test_no_force_name_port_or_unseen_ship_reaches_the_enemy_in_random_games():
    for rules, phases in random_games():
        scenario = rules.scenario
        ships = {name: each.side for each in scenario.ship_classes for name in each.ships}
        for side in scenario.side_ids:
            enemy, seen, own_names = scenario.enemy_of(side), set(), set()
            for views in phases:
                view = views[side]
                seen |= ships_met(view)
                own_names |= {*view.orders["forces"], *words(plain(view.dropped))}
                own_names |= {e.unit for e in view.events if isinstance(e, OrderResult)}
                force_names = set(views[enemy].orders["forces"]) - set(ships) - own_names
                unseen = {name for name in ships if ships[name] == enemy} - seen
                # Arrivals are in the public scenario.
                events = [each for each in view.events if not isinstance(each, Arrived)]
                said = words(plain([view.known, events]))
                carriers = {word.split(" Air ")[0] for word in said if isinstance(word, str)}
                assert not (said | carriers) & (force_names | unseen)
                tracks = [e for e in events if isinstance(e, Moved) and e.side == enemy]
                assert not words(plain([tracks, view.known.contacts, view.known.sightings])) & set(
                    rules.theatre.ports(enemy)
                )


def ships_met(view):
    """Those in a fight or under reconnaissance, and submarines that were found."""
    parties = [p for each in view.events if isinstance(each, ActionBegan) for p in each.parties]
    parties += [each for each in view.events if isinstance(each, Reconnoitred)]
    met = {ship.name for party in parties for ship in party.ships}
    sighted = (ship for each in view.known.sightings for ship in each.ships)
    return met | {ship.name for ship in sighted if ship.kind == "submarine"}


class ShowsShipsUnderMarkers(CoralSea):
    def observe(self, state, side):
        known = super().observe(state, side)
        forces = state.on_surface(self.scenario.enemy_of(side))
        contacts = tuple(
            replace(contact, kinds=tuple(sorted(ship.kind for ship in each.ships)))
            for contact, each in zip(known.contacts, forces, strict=True)
        )
        return replace(known, contacts=contacts)


class TellsOfSubmarinesOnStation(CoralSea):
    def resolve(self, state, orders, dice, journal):
        super().resolve(state, orders, dice, journal)
        for boats in state.forces:
            if boats.is_submarine and boats.at_sea:
                event = OrderResult("a submarine", Result.ON_STATION, boats.place)
                journal.tell(self.scenario.enemy_of(boats.side), event)


@pytest.mark.parametrize(
    ("leaky", "fault"),
    [
        (ShowsShipsUnderMarkers, "marker.* shows in the view|dummy.* shows in the view"),
        (TellsOfSubmarinesOnStation, "a submarine lurks at sea.* shows in the next view"),
    ],
)
def test_the_twin_test_catches_a_planted_leak(leaky, fault):
    rules = leaky(catalog.load_scenario("coral-sea").scenario)
    with pytest.raises(AssertionError, match=fault):
        conformance.check_twins(rules, range(4))


@pytest.mark.rule("CS-F2")
def test_a_raid_cannot_count_the_aircraft_of_carriers_in_port():
    def raid(*carriers):
        board = Board.quiet()
        board.put("Blue", carriers, "Port Moresby")
        for other in board.state.forces_of("allies"):
            if other.name != "Blue" and other.has_carrier:
                board.station(other, "Pearl Harbor")
        strike = {"air": {"Rabaul Bomber 1": {"strike": ["Port Moresby port"]}}}
        return board.play(japan=strike, rolls={"dogfight": [1]}).events(Dogfight, "japan")

    assert len(raid("Yorktown")) == 1
    assert raid("Yorktown") == raid("Yorktown", "Lexington")


class LeaksThroughEvents(CoralSea):
    """Tells the enemy of one side's own version of some events."""

    def resolve(self, state, orders, dice, journal):
        super().resolve(state, orders, dice, journal)
        for told in [each for each in journal.told if len(each.audience) == 1]:
            if leaked := self.leak(told.event, told.audience[0], state):
                journal.tell(self.scenario.enemy_of(told.audience[0]), leaked)


def _own_move(event, side):
    return isinstance(event, Moved) and event.side == side


def _kinds(state, move):
    forces = [force for force in state.forces_of(move.side) if force.name == move.name]
    return tuple(ship.kind for force in forces for ship in force.ships)


@pytest.mark.parametrize(
    ("twin", "leak"),
    [
        ("from another port", lambda e, side, state: _own_move(e, side) and replace(e, name="")),
        (
            "sails, or does not",
            lambda e, side, state: _own_move(e, side) and replace(e, name="", start=""),
        ),
        (
            "with other ships",
            lambda e, side, state: (
                _own_move(e, side) and replace(e, name="", start="", kinds=_kinds(state, e))
            ),
        ),
        ("next mission", lambda e, side, state: isinstance(e, MissionGiven) and e),
    ],
)
def test_the_twin_test_catches_a_secret_that_leaks_only_through_an_event(twin, leak):
    rules = LeaksThroughEvents(Board().rules.scenario)
    rules.leak, twins = leak, [each for each in rules.twins() if twin in each.name]
    rules.twins = lambda: twins
    with pytest.raises(AssertionError, match="shows in the next view"):
        conformance.check_twins(rules, range(3))
