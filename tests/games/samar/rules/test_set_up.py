from collections import Counter

import pytest
from msgspec.structs import replace

from pbem import Refusal, catalog
from pbem.engine.canonical import canonical
from pbem.engine.hexes import Hex
from pbem.engine.orders.fields import standing
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.tables import Kind
from pbem.games.samar.rules import setup
from pbem.local.simulation import dice_for
from pbem.referee.exchange import set_up
from tests.games.samar.board import Board, orders

ALLIED = {
    **dict.fromkeys(("Johnston", "Hoel", "Dennis", "Raymond"), "D4"),
    **dict.fromkeys(("Heermann", "Samuel B. Roberts", "John C. Butler"), "D2"),
}
JAPANESE = {
    **{"BatDiv 1": "D13", "BatDiv 3": "D11", "CruDiv 5": "D12", "CruDiv 7": "D12"},
    **{"DesRon 2": "Z14", "DesRon 10": "Z17"},
}


@pytest.mark.rule("SA-2")
def test_myoko_sails_only_as_an_option():
    cruisers = [
        {ship.name for ship in board.state.ships if ship.kind is Kind.HEAVY_CRUISER}
        for board in (Board(), Board(myoko="yes"))
    ]
    assert len(cruisers[0]) == 6
    assert cruisers[1] - cruisers[0] == {"Myoko"}


@pytest.mark.rule("SA-3", "SA-4", "SA-5")
def test_the_fleets_start_where_they_were_ordered_to():
    board = Board().play({"set up": ALLIED}, {"set up": JAPANESE})
    starts = board.rules.scenario.start_hexes

    def kinds_in(start):
        return Counter(ship.kind.value for ship in board.state.ships if ship.at == starts[start])

    assert kinds_in("Z14") == {"CL": 1, "DD": 6}
    assert kinds_in("Z17") == {"CL": 1, "DD": 5}
    assert kinds_in("D3") == {"CVE": 6}
    assert kinds_in("D4") == {"DD": 2, "DE": 2}
    assert starts["D3"].distance(starts["D12"]) == 6


@pytest.mark.rule("SA-4")
def test_light_ships_cannot_start_in_the_van():
    [problem] = Board().problems("japan", {"set up": {**JAPANESE, "DesRon 2": "D12"}})
    assert 'no start hex is called "D12"' in problem


@pytest.mark.rule("SA-6")
@pytest.mark.parametrize(
    ("moved", "cause"),
    [("Heermann", "Destroyers: 3 of the 3"), ("John C. Butler", "Escorts: 3 of the 4")],
)
def test_the_screen_is_shared_between_its_two_hexes(moved, cause):
    [problem] = Board().problems("allies", {"set up": {**ALLIED, moved: "D4"}})
    assert problem.startswith(f"{cause} are in D4 (SA-6). Share them")


def test_two_squadrons_overfill_a_hex():
    [problem] = Board().problems("japan", {"set up": {**JAPANESE, "DesRon 10": "Z14"}})
    assert problem.startswith("Z14 would hold 13 ships")


@pytest.mark.rule("SA-7")
def test_each_escort_can_go_her_own_way():
    names = ("Samuel B. Roberts", "Dennis", "Raymond", "John C. Butler")
    courses = ("east", "west", "north-east", "south-west")
    sent = {name: {"move": f"steer {course}"} for name, course in zip(names, courses, strict=True)}
    board = Board({**dict.fromkeys(names, 0), "Nagato": 20}).play(orders(**sent))
    assert len({board[name].at for name in names}) == 4


@pytest.mark.rule("SA-F1")
def test_a_set_up_is_secret_until_both_are_in():
    board = Board()
    assert b"Yamato" not in canonical(board.view("allies"))
    assert b"Johnston" not in canonical(board.view("japan"))
    board.play({"set up": ALLIED}, {"set up": JAPANESE})
    assert board.view("allies").known.ships == board.view("japan").known.ships


def test_the_untouched_set_up_cannot_be_foreseen():
    rules = Board().rules
    for side in ("allies", "japan"):
        views = (set_up(rules, dice_for(seed, 0)).views[side] for seed in range(8))
        assert len({canonical(standing(rules.form(view))) for view in views}) > 4


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("class: Agano", "class: Agno", "no class is called Agno"),
        ("starts: [D3]", "starts: [D9]", "no start hex is called D9"),
        ("name: Hoel", "name: Dennis", "Dennis is the name of more than one"),
        ("    - {hull dice: 1}\n", "", "needs 11 rows"),
    ],
)
def test_a_mistake_in_the_scenario_is_refused(tmp_path, request, old, new, cause):
    text = (request.config.rootpath / "scenarios" / "samar.yaml").read_text("utf-8")
    (tmp_path / "mine.yaml").write_text(text.replace(old, new), "utf-8")
    with pytest.raises(Refusal, match=cause):
        catalog.load_scenario(tmp_path / "mine.yaml")


@pytest.mark.rule("SA-4", "SA-5", "SA-6")
@pytest.mark.parametrize(("side", "placed"), [("allies", ALLIED), ("japan", JAPANESE)])
def test_the_allies_place_each_escort_and_japan_each_group(side, placed):
    assert set(setup.pieces(Board().rules.theatre, side)) == set(placed)


@pytest.mark.rule("SA-4", "SA-6", "SA-B3")
def test_every_legal_set_up_can_be_drawn():
    roster = Roster(Board().rules.scenario, 1)
    # The destroyers can be shared in six ways, and so can the escorts.
    assert len(setup.legal_set_ups(roster, "allies")) == 36
    # The four divisions fit unless all take one hex, and the two squadrons need a hex each.
    assert len(setup.legal_set_ups(roster, "japan")) == (3**4 - 3) * 4 * 3


@pytest.mark.rule("SA-B3")
@pytest.mark.parametrize(("myoko", "problems"), [("no", []), ("yes", ["D12 would hold 9 ships"])])
def test_a_start_hex_holds_eight_ships(myoko, problems):
    found = Board(myoko=myoko).problems("japan", {"set up": {**JAPANESE, "BatDiv 3": "D12"}})
    assert [problem[:22] for problem in found] == problems


def test_a_force_left_out_of_a_set_up_is_counted_in_its_first_start_hex():
    faults = setup.faults(Board().rules.theatre, "japan", {})
    assert [fault.text[:17] for fault in faults] == ["D11 would hold 10", "Z14 would hold 13"]


@pytest.mark.parametrize(("at", "name"), [((2, 1), "D3"), ((-4, 0), "Z17"), ((0, 0), None)])
def test_a_start_hex_is_found_by_its_place(at, name):
    assert setup.start_named(Board().rules.theatre, Hex(*at)) == name


@pytest.mark.rule("SA-B7", "SA-B9")
@pytest.mark.parametrize(
    ("name", "heading", "loaded", "reloads"),
    [("St. Lo", 0, False, 0), ("Hoel", 0, True, 0), ("Kongo", 5, False, 0), ("Tone", 5, True, 1)],
)
def test_how_each_ship_begins(name, heading, loaded, reloads):
    ship = Board()[name]
    assert (ship.heading, ship.loaded, ship.reloads) == (heading, loaded, reloads)


def test_a_ship_with_a_single_tube_begins_loaded():
    def one_tube(scenario):
        return {
            "classes": scenario.classes | {"Tone": replace(scenario.classes["Tone"], torpedo=1)}
        }

    assert Board(changes=one_tube)["Tone"].has_torpedoes


@pytest.mark.rule("SA-25")
def test_only_johnston_and_roberts_begin_lucky():
    lucky = [ship.name for ship in Board().state.ships if ship.lucky]
    assert lucky == ["Johnston", "Samuel B. Roberts"]
