"""Ambushes, and that a boat which neither fires nor is detected leaves no trace."""

from random import Random

import pytest

from pbem import catalog
from pbem.conformance.play import MASTHEAD
from pbem.engine.canonical import canonical
from pbem.games.solomons.model.events import Fought
from pbem.games.solomons.model.signals import Crossed
from pbem.local.simulation import dice_for
from pbem.referee.exchange import Submission, play, set_up
from pbem.report.rendering import html_report, order_form, text_report
from tests.games.solomons.board import Board, plans

CONTACT = {"submarine contact": 5}


def crossing(boats=("Kaidai",), ships=("Boise",), place="1618", **orders):
    board = Board()
    board.put("allies", "A", ships, plan=[{"do": "sail", "to": "2518"}])
    board.put("japan", "S", boats, place, **orders)
    return board


def papers(rules, view):
    return (
        canonical(view),
        text_report(rules, view, MASTHEAD),
        html_report(rules, view, MASTHEAD),
        order_form(rules, view, "game"),
    )


@pytest.mark.rule("SO-33", "SO-34", "SO-T9")
@pytest.mark.parametrize(("roll", "fights"), [("4", 0), ("5", 1)])
def test_a_hidden_boat_engages_on_five_or_six(roll, fights):
    board = crossing(["Kaidai", "Kaidai"], place="1818")
    after = board.play(japan=plans(S=["sail to 1018"]), rolls={"submarine contact": [roll]})
    assert len(after.events(Fought, "japan")) == fights
    assert (after.known().contacts, board.where("S"), board.where("A")) == ((), "1618", "1718")


@pytest.mark.rule("SO-35")
@pytest.mark.parametrize(("boat", "ranges"), [("Kaidai", {2, 3}), ("Junsen", {0, 1})])
def test_the_start_sector_is_rolled_from_a_half_circle_ahead(boat, ranges):
    starts = set()
    for face in range(1, 5 if boat == "Junsen" else 17):
        ship, sub = crossing([boat]).play(rolls=CONTACT | {"station": face}).fight("japan").units
        starts.add(sub.track[0])
        assert sub.track[0].centre()[0] >= ship.track[0].centre()[0]
    assert {start.distance(ship.track[0]) for start in starts} == ranges


@pytest.mark.rule("SO-36", "SO-38")
def test_ships_hold_course_and_fire_until_the_boat_slips_away():
    board = crossing(ships=["Boise", "Benson"], torpedo_range=0)
    fought = board.play(rolls=CONTACT | {"station": 1}).fight("japan")
    assert fought.unnoticed
    for ship in fought.units[:2]:
        assert ship.track == tuple(ship.track[0].step(0, turn) for turn in range(5))
    assert (fought.blows[-1].deed, fought.blows[-1].turn) == ("leave", 4)


@pytest.mark.rule("SO-37", "SO-T9", "SO-B10")
@pytest.mark.parametrize(("roll", "detected"), [("5", False), ("6", True)])
def test_a_destroyer_overhead_detects_on_a_six(roll, detected):
    board = crossing(["Junsen"], ["Benson"])
    after = board.play(rolls=CONTACT | {"detection": [roll]})
    assert any(blow.turn == 1 for blow in after.blows("depth charges")) is detected
    assert bool(after.blows("detect")) is detected
    assert len(after.blows("torpedoes")[0].pool.faces) == 2


@pytest.mark.rule("SO-38")
def test_a_hit_restarts_the_count_of_four_turns():
    board = crossing(["Junsen"], ["Benson"])
    after = board.play(rolls=CONTACT | {"detection": ["6"], "depth charges": ["664"]})
    assert after.blows("leave")[0].turn == 5


@pytest.mark.rule("SO-40", "SO-F4")
def test_a_boat_has_three_attacks_and_becomes_a_sighting_that_is_not_tracked():
    board = crossing(["Junsen"])
    after = board.play(rolls=CONTACT)
    assert len(after.blows("torpedoes")) == 3
    (seen,) = after.known().own.sightings
    later = board.play(3, japan=plans(S=["intercept any force"]), rolls=CONTACT)
    assert (later.events(Fought), later.known().own.sightings) == ([], [seen])


@pytest.mark.rule("SO-F3")
@pytest.mark.parametrize("rolls", [{}, CONTACT | {"station": 1}], ids=["no contact", "no shot"])
def test_a_boat_under_the_keel_looks_like_no_boat(rolls):
    near = crossing(ships=["Boise", "Benson"], torpedo_range=0)
    far = crossing(ships=["Boise", "Benson"], place="3002")
    after = near.play(5, rolls=rolls)
    assert "crosses" in after.log("japan")
    assert papers(near.rules, after.views["allies"]) == papers(
        far.rules, far.play(5, rolls=rolls).views["allies"]
    )


@pytest.mark.rule("SO-F3")
def test_a_boat_that_holds_its_fire_is_not_given_away_by_its_consort():
    def allied_view(boats):
        board = crossing(boats)
        for spent in board.force("S").ships[1:]:
            spent.torpedo_attacks = 3
        after = board.play(rolls=CONTACT)
        assert len(after.fight("japan").units) == 1 + len(boats)
        return after.views["allies"]

    assert allied_view(["Junsen", "Kaidai"]) == allied_view(["Junsen"])


def whole_game(rules, seed, owner, station):
    """The computer plays one side. The other has a single boat, which fires only at range 0."""
    other = next(side for side in rules.scenario.side_ids if side != owner)
    boat = {
        "plan": [f"sail to {station}", "intercept any force within 2", "repeat"],
        "torpedo range": 0,
    }
    orders = {
        "buy": [f"{'Gato' if owner == 'allies' else 'Kaidai'} for Boat"],
        "forces": {"Boat": boat},
    }
    position = set_up(rules, dice_for(seed, 0))
    while position.outcome is None:
        advice = rules.advise(position.views[other], Random(seed + position.exchange))
        # Short exchanges, so that a failed roll is not hidden by an attack that follows it.
        wakes = {"sleep until": min(position.state.turn + 1, rules.scenario.turn_limit)}
        given = wakes if position.exchange else orders | {"sleep until": 7}
        sent = {other: Submission(advice), owner: Submission(given)}
        position = play(rules, position, sent, dice_for(seed, position.exchange + 1))
        own = position.views[owner].events
        if any(isinstance(event, Fought) and not event.unnoticed for event in own):
            return
        yield position.views[other], sum(isinstance(e, Crossed) for e in own)


@pytest.mark.rule("SO-F3")
@pytest.mark.parametrize("owner", ["allies", "japan"])
def test_pairs_of_games_that_differ_only_in_where_a_boat_went(owner):
    rules, crossings = catalog.load_scenario("solomons", {"turn limit": 30}), 0
    for seed in range(5):
        games = (whole_game(rules, seed, owner, station) for station in ("Guadalcanal", "3302"))
        for (view, rolls), (twin, _) in zip(*games, strict=False):
            crossings += rolls
            assert canonical(view) == canonical(twin)
            if rolls:
                assert papers(rules, view) == papers(rules, twin)
    assert crossings >= 5
