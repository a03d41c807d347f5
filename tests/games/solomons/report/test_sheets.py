"""Battle sheets, results as people type them, and the conformance suite with the option on."""

import hashlib
import os
import re
import subprocess
import sys
from random import Random

import pytest

from pbem import catalog, conformance
from pbem.computer.trial import legal
from pbem.conformance.fog import _Trial
from pbem.conformance.play import MASTHEAD, _check_view
from pbem.engine.canonical import canonical
from pbem.games.solomons.rules import by_hand
from pbem.local.simulation import play_out
from pbem.reading.document import from_data
from pbem.referee.judging import judge
from pbem.referee.order_file import read_sheet
from pbem.referee.random_player import random_orders
from pbem.report.rendering import battle_sheets, text_report
from tests.games.solomons.tabletop import (
    EVERY_BATTLE,
    SIDES,
    STAGES,
    air_raid,
    air_strike,
    carrier_action,
    fleet_action,
    night_action,
    port_raid,
    staged,
    submarine_attack,
    surface_action,
)


def sheet(board, side):
    return " ".join(text_report(board.rules, board.seen(side), MASTHEAD).split())


@pytest.mark.rule("SO-H4")
def test_a_sheet_has_the_light_the_bearings_and_only_its_readers_secrets():
    board = staged(night_action)
    board.ship("Chokai").gun_actions, board.ship("Chokai").damage = 3, 2
    ours, theirs = sheet(board.begin(), "japan"), sheet(board, "allies")
    assert "NIGHT SURFACE ACTION IN HEX 1518" in ours
    assert "Our Express heads west, to the left in the diagram." in ours
    assert ("lies to the west" in ours, "lies to the east" in theirs) == (True, True)
    assert "J1 Chokai (Takao class, crippled, low on ammunition): damage [x][x][_]" in ours
    assert "J1 Chokai (Takao class, crippled): damage [x][x][_]" in theirs
    assert ("Fletcher B (our Fletcher 2)" in theirs, "Fletcher B:" in ours) == (True, True)


def test_a_strike_comes_in_on_its_bearing_from_a_deck_that_only_its_owner_knows():
    board = staged(air_strike).begin()
    assert "Dauntless A (our Dauntless 1, from Hornet)" in sheet(board, "allies")
    assert "The enemy's aircraft come in from the south-" in sheet(board, "japan")
    assert "Zero (in J1's sector" in sheet(board, "allies")
    assert "Hornet" not in battle_sheets(board.rules, board.seen("japan"))


@pytest.mark.parametrize(
    ("stage", "rules"),
    [
        (surface_action, "39 40 B8 H7"),
        (carrier_action, "39 40 31 B8 B9 H7"),
        (port_raid, "47 39 40 B8 H7"),
        (air_raid, "25 26 27 28 29 47 H7"),
        (submarine_attack, "36 37 B11 38 40 H7"),
    ],
)
def test_a_sheet_has_the_rules_that_apply(stage, rules):
    assert re.findall(r"\(SO-(\w+)\)", sheet(staged(stage).begin(), "allies")) == rules.split()


@pytest.mark.parametrize("stage", STAGES)
def test_every_kind_of_stop_and_its_outcome_can_be_reported_and_answered(stage):
    board, rng = staged(stage).begin(), Random(1)
    for side in SIDES:
        _check_view(board.rules, board.seen(side), rng, side)
    board.agree({"answer": "enter"})
    assert "(fought by hand)" in sheet(board, "allies")


def test_losses_and_scenes_say_that_it_was_fought_by_hand():
    board = staged(surface_action).begin().agree({"Japan": {"Chokai": {"sunk": True}}})
    (loss,) = board.rules.brief(board.seen()).losses
    assert loss.story == "sunk in a battle fought by hand in hex 1518 (20 points)"
    assert any("(fought by hand)" in scene.text for scene in board.rules.scenes(board.seen()))
    assert "The enemy lost Chokai. Both sides signed its result." in sheet(board, "allies")


def typed(text):
    board = staged(surface_action)
    board.ship("Astoria").damage = 1
    read = read_sheet(board.rules, board.begin().seen(), "game", text)
    return [str(each) for each in read.problems], [each.text for each in read.forecast]


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("Battle 1:\n  Japan:\n    Chokai: {sunk: yes}", "Chokai: sunk."),
        ("battle 1:\n  japan:\n    chokai:\n      damage: 3", "Chokai: sunk."),
        ("Battle 1:\n  Japan:\n    Chokai: sunk", "Chokai: sunk."),
        ("Battle 1:\n  Japan:\n    Chokai: 2 damage, fired guns", "damage 2 of 3 and fired guns."),
        ("Battle 1:\n  Allies:\n    fletcher b: {Damage: 1}", "Fletcher B: damage 1 of 2."),
        ("Battle 1:\n  Japan:\n    Fubuki: [1 torpedo attack]", "Fubuki: torpedo attacks 1."),
        ("Battle 1:\n  Japan:\n    Force Contact Express: withdrew", "Express: withdrew."),
        ("Battle 1:\n  Japan:\n    Chokai: damage 2 of 3 and fired guns", "3 and fired guns."),
        ("Battle 1: dice", "the dice decide, unless they enter a result."),
    ],
)
def test_a_result_as_people_type_it(text, understood):
    problems, forecast = typed(text)
    assert not problems
    assert any(each.endswith(understood) for each in forecast)


@pytest.mark.rule("SO-H7")
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Battle 1:\n  Japan:\n    Yamato: {sunk: yes}", "Yamato"),
        ("Battle 1:\n  Allies:\n    Fletcher 1: {sunk: yes}", "Fletcher 1"),
        ("Battle 1:\n  Allies:\n    Astoria: {damage: 0}", "a battle mends none"),
        ("Battle 1:\n  Allies:\n    Astoria: {damage: 4}", "0 to 3"),
        ("Battle 1:\n  Japan:\n    Fubuki: {torpedo attacks: 2}", "0 to 1"),
        ("Battle 1:\n  answer: dice\n  Japan:\n    Chokai: {sunk: yes}", "would ignore your marks"),
        ("Battle 1:\n  answer: confirm", "confirm"),
        ("Battle 1:\n  Japan:\n    Chokai: {damage: sunk}", "Chokai: damage must be"),
        ("Battle 1:\n  Japan:\n    Chokai: nearly sunk", 'Chokai: "nearly sunk" is not understood'),
        ("Battle 1:\n  Japan:\n    Chokai: 2 hits", '"torpedo attacks N" or "fired guns".'),
        ("Battle 1:\n  Japan:\n    Chokai: damage 2 of 5", "is not understood"),
        ("Battle 1:\n  Japan:\n    Chokai: sunk  # J1\n      damage: 0", "more indented under it"),
        ("sleep until: 9", "sleep until"),
    ],
)
def test_what_cannot_be_is_refused(text, cause):
    (problem,), _ = typed(text)
    assert cause in problem


def corrected(line):
    board = staged(surface_action).begin().send({"Battle 1": {"Japan": {"Chokai": {"sunk": True}}}})
    text = f"Battle 1:\n  Japan:\n    Chokai: {line}"
    return read_sheet(board.rules, board.seen("japan"), "game", text)


@pytest.mark.rule("SO-H8")
@pytest.mark.parametrize("line", ["2 damage", "{damage: 0}"])
def test_less_damage_for_a_ship_that_they_sank_is_not_passed_over(line):
    (problem,) = corrected(line).problems
    assert "Chokai is still marked as sunk" in problem.text


@pytest.mark.parametrize(
    ("line", "ours"),
    [
        ("{damage: 2, sunk: no}", "2 of 3"),
        ("2 damage, not sunk", "2 of 3"),
        ("{sunk: no}", "unharmed"),
    ],
)
def test_a_sinking_is_corrected(line, ours):
    assert f"we say {ours}, and they say sunk" in corrected(line).forecast[1].text


@pytest.mark.parametrize(
    ("stage", "allies", "japan", "is_doubted"),
    [
        (surface_action, {}, {"Chokai": {"damage": 1}}, True),
        (surface_action, {"Astoria": {"fired guns": True}}, {"Chokai": {"damage": 1}}, False),
        (surface_action, {"Astoria": {"sunk": True}}, {"Chokai": {"sunk": True}}, False),
        (submarine_attack, {"Benson": {"sunk": True}}, {}, True),
        (submarine_attack, {"Benson": {"sunk": True}}, {"Junsen": {"torpedo attacks": 1}}, False),
        (submarine_attack, {}, {"Junsen": {"damage": 1}}, False),
        (air_strike, {}, {"Zuiho": {"damage": 1}}, False),
    ],
)
def test_hits_with_no_ammunition_spent_are_doubted(stage, allies, japan, is_doubted):
    board = staged(stage).begin()
    result = from_data({"Battle 1": {"Allies": allies, "Japan": japan}})
    forecast = judge(board.rules, board.seen(), result).forecast
    assert any("as having fired" in each.text and each.warning for each in forecast) == is_doubted


def test_a_turned_diagram_says_where_east_is_and_a_boat_has_its_bonus():
    assert "East is to the left." in sheet(staged(port_raid).begin(), "allies")
    assert "East is to the right." in sheet(staged(surface_action).begin(), "allies")
    assert "a boat rolls 2 more torpedo dice" in sheet(staged(submarine_attack).begin(), "allies")


def test_a_planted_leak_in_a_sheet_is_caught_by_the_twins(monkeypatch):
    board = staged(surface_action).begin()
    assert len(_Trial(board.rules, board.position, "allies", 0).twins_that_apply()) > 12
    honest = by_hand.Encounter._participant
    monkeypatch.setattr(
        by_hand.Encounter, "_participant", lambda self, piece, _: honest(self, piece, piece.side)
    )
    with pytest.raises(AssertionError, match=r"other names and stocks.* shows in the next view"):
        _Trial(board.rules, board.position, "allies", 0).twins_that_apply()


def eager(rules, view, rng):
    """The computer's campaign, with every battle wanted and its result entered at random."""
    if view.is_stopped:
        return random_orders(rules, view, rng)
    return rules.advise(view, rng) | {"by hand": EVERY_BATTLE}


@pytest.mark.long
@pytest.mark.parametrize(
    "check", ["check_play", "check_twins", "check_search", "check_order_of_arrival"]
)
def test_the_conformance_suite_holds_through_stops(check, monkeypatch):
    rules = catalog.load_scenario("solomons", {"turn limit": 30, "battles": "table"})
    players = dict.fromkeys(SIDES, eager)
    for module in ("play", "fog", "search"):
        monkeypatch.setattr(f"pbem.conformance.{module}.mixed_players", lambda *_: players)
    stopping = (
        seed
        for seed in range(20)
        if any(each.views["allies"].is_stopped for each in play_out(rules, players, seed))
    )
    getattr(conformance, check)(rules, [next(stopping), next(stopping)])


def fingerprint_of_stops():
    """Games between the usual mixed players never stop, since the computer wants no battle."""
    digest = hashlib.sha256()
    for stage in (*STAGES, fleet_action):
        board, rng = staged(stage, seed=1).begin(), Random(1)
        for _ in range(3):
            for side in SIDES:
                digest.update(canonical(board.seen(side)) + sheet(board, side).encode())
            if board.seen().is_stopped:
                answers = (random_orders(board.rules, board.seen(side), rng) for side in SIDES)
                board.send(
                    *(
                        legal(board.rules, board.seen(s), a)
                        for s, a in zip(SIDES, answers, strict=True)
                    )
                )
        digest.update(canonical(board.state))
    return digest.hexdigest()


@pytest.mark.long
def test_stops_are_the_same_whatever_the_hash_seed():
    code = f"import {__name__} as test; print(test.fingerprint_of_stops())"
    for hash_seed in ("1", "4242"):
        env = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        found = subprocess.check_output([sys.executable, "-c", code], env=env, encoding="ascii")
        assert found.strip() == fingerprint_of_stops()


@pytest.mark.long
@pytest.mark.rule("SO-H3")
def test_no_result_undoes_another_that_was_offered_with_it():
    """If one did, that battle would be offered again."""
    rules, together = catalog.load_scenario("solomons", {"battles": "table"}), 0
    for seed in range(6):
        for position in play_out(rules, dict.fromkeys(SIDES, eager), seed):
            if stop := position.state.stop:
                keys = [each.key for each in (*stop.earlier, *stop.battles)]
                assert len(keys) == len(set(keys))
                together += len(stop.battles) > 1
    assert together
