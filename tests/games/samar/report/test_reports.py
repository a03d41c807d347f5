import math
from fractions import Fraction

import pytest
from msgspec.structs import replace

from pbem import catalog, conformance
from pbem.conformance.play import MASTHEAD
from pbem.engine.canonical import canonical
from pbem.engine.rules import Luck
from pbem.games.samar.orders.wording import called
from pbem.report.layout import PAGE_WIDTH, lay_out
from pbem.report.rendering import html_report, text_report
from tests.games.samar.board import Board, orders


@pytest.fixture(scope="module")
def board():
    board = Board({"Hoel": 0, "St. Lo": -2, "Tone": 3})
    signal = {"move": "chase Tone", "distance": 2, "smoke": "yes", "torpedoes": "within 2"}
    rolls = {"torpedoes": ["6"], "damage": [7], "squall": [6]}
    return board.play(orders(Destroyers=signal), rolls=rolls)


def test_the_report_has_each_order_each_roll_and_each_damage_sheet(board):
    text = " ".join(text_report(board.rules, board.views["allies"], MASTHEAD).split())
    assert "Our Hoel launched torpedoes at their Tone and hit her once." in text
    assert "Their Tone lost 3 hull boxes. rolled 7 on two dice 17% SA-B10" in text
    assert "CA Tone ■■■■□□□L" in text
    sections = board.rules.brief(board.views["allies"]).sections
    rows = next(section.rows for section in sections if section.title == "Your orders")
    assert rows[1][2].startswith("Moved 1 hex, to 5150. Made smoke in 5 cycles.")


def test_the_chart_has_tracks_smoke_squalls_and_salvoes(board):
    [chart] = board.rules.charts(board.views["japan"])
    assert [track.side for track in chart.tracks] == ["allies"]
    assert {(line.side, line.missile, line.hit) for line in chart.fire} == {
        ("allies", "gunfire", False),
        ("allies", "torpedoes", True),
        ("japan", "gunfire", False),
    }
    page = html_report(board.rules, board.views["japan"], MASTHEAD)
    for drawn in ('<path class="veil smoke"', '<path class="veil squall"', "torpedoes side0 hit"):
        assert drawn in page


def test_two_groups_in_one_hex_are_both_drawn_inside_it():
    ships = dict.fromkeys(("Tone", "Kumano", "Haguro", "Chokai"), 0)
    board = Board({**ships, "Hoel": 7}).play()
    [chart] = board.rules.charts(board.views["japan"])
    frame = chart.frame
    hex_width = PAGE_WIDTH / (frame.east - frame.west)
    centre = -frame.west * hex_width, frame.north * hex_width
    drawn = lay_out(chart, ("allies", "japan")).counters
    gaps = [math.dist(each.at, centre) for each in drawn if each.counter.side == "japan"]
    assert len(gaps) == 2
    assert max(gaps) < hex_width / 2


def test_a_view_with_no_events_still_tells_the_round(board):
    view = replace(board.view("japan"), exchange=9)
    assert board.rules.brief(view).moment == "end of round 1"
    assert "Next is round 2." in html_report(board.rules, view, MASTHEAD)


def test_luck_sets_hits_against_their_expectation(board):
    tubes = board.rules.theatre.design["Hoel"].torpedo
    assert Luck("torpedoes", Fraction(tubes, 6), 1) in board.rules.luck(board.views["allies"])
    assert {luck.kind for luck in board.rules.luck(board.views["japan"])} == {"gunnery"}


@pytest.mark.rule("SA-F1")
def test_orders_that_do_the_same_thing_look_the_same_to_the_enemy():
    def seen_by_japan(**signals):
        board = Board({"Hoel": 0, "Johnston": 0, "Tone": -9}).play(orders(**signals))
        return canonical(board.views["japan"])

    steering = seen_by_japan(Destroyers={"move": "steer east"})
    assert steering == seen_by_japan(Destroyers={"move": "flee", "targets": ["Tone"]})
    assert steering == seen_by_japan(Hoel={"move": "flee"}, Johnston={"move": "steer east"})
    assert steering != seen_by_japan(Destroyers={"move": "steer west"})


def test_the_options_together_keep_every_invariant():
    options = {"myoko": "yes", "orders": "every cycle", "facing": "yes"}
    conformance.check_play(catalog.load_scenario("samar", options), [1])


def table(board, title, side="allies"):
    sections = board.rules.brief(board.views[side]).sections
    return next(section.rows for section in sections if section.title.startswith(title))


def test_the_tables_give_courses_and_groups():
    board = Board({"Hoel": 0, "Tone": 9}).play(orders(Hoel={"move": "steer south-west"}))
    assert [table(board, f"{whose} position")[0][3] for whose in ("Our", "Their")] == ["SW", "E"]
    names = [row[0] for row in table(board, "Their damage sheets")]
    assert names[names.index("CruDiv 7:") + 1] == "CA Kumano"


def test_a_ships_own_no_is_told():
    board = Board({"Hoel": 0, "Tone": 9}).play(orders(Hoel={"smoke": "no", "exit": "no"}))
    assert table(board, "Your orders")[1][1] == "make no smoke; do not exit"


@pytest.mark.parametrize(("move", "is_told"), [("stop", False), ("flee", True)])
def test_a_parting_is_told_only_if_the_ship_ends_apart(move, is_told):
    board = Board({"Dennis": 0, "Raymond": 0, "Tone": 9}).play(orders(Dennis={"move": move}))
    assert ("Parted company" in table(board, "Your orders")[1][2]) == is_told


def test_checked_fire_is_told_with_its_cause():
    board = Board({"Hoel": 0, "Tone": 3, "Haguro": 3}, flights=[4])
    board["Haguro"].bridge_out = (1,)
    board.play({"air": {"Flight 1": "Tone"}}, rolls={"evasion": [3]})
    haguro, tone = (row[2] for row in table(board, "Your orders", "japan"))
    assert ("bridge" in haguro, "dodging" in haguro) == (True, False)
    assert ("bridge" in tone, "dodging" in tone) == (False, True)


@pytest.mark.parametrize(
    ("ship", "text"), [("St. Lo", "5 carriers"), ("Noshiro", "5 ships of DesRon 2")]
)
def test_part_of_a_group_is_counted(board, ship, text):
    roster = board.rules.theatre
    assert called(roster, roster.members(roster.group_of[ship])[:5]) == text


@pytest.mark.parametrize("name", ["Carriers", "St. Lo"])
def test_carriers_are_told_that_they_cannot_make_smoke(board, name):
    [problem] = board.problems("allies", orders(**{name: {"smoke": "yes"}}))
    assert "carriers cannot make smoke (SA-26)" in problem
