"""Long plans, wake-ups, the forecast, the report and the example orders."""

from pathlib import Path

import pytest

from pbem import catalog
from pbem.conformance.play import MASTHEAD
from pbem.games.solomons.model.events import Accounts, LandBattle
from pbem.games.solomons.model.signals import Arrived, Bought
from pbem.local.simulation import dice_for
from pbem.referee.exchange import Submission, play, set_up
from pbem.referee.order_file import read_sheet
from pbem.report.rendering import html_report, text_report
from tests.games.solomons.board import Board, plans

EXAMPLES = Path(__file__).parents[4] / "examples" / "solomons"
SUPPLY_RUN = {
    "buy": ["4 Transports for Convoy", "Fubuki for Convoy", "Yamato", "Kongo", "Hiei", "Haruna"],
    **plans(Convoy="load cargo, sail by night to Guadalcanal, unload, come home"),
}


@pytest.mark.rule("SO-F6")
def test_one_set_of_orders_makes_a_round_trip_just_as_forecast():
    board = Board()
    forecast = board.check("japan", SUPPLY_RUN | {"sleep until": 24}).forecast
    after = board.play(24, japan=SUPPLY_RUN)
    arrivals = [e.turn for e in after.events(Arrived, "japan")]
    assert arrivals == [each.figures["turn"] for each in forecast if "reaches" in each.text]
    assert board.theatre.clock.date(arrivals[0]).endswith("22:00")
    assert (board.where("Convoy"), board.ship("Haruna").name) == ("Rabaul", "Haruna")
    assert "lands 28 cargo for the airfield" in after.log("japan")
    (accounts,) = after.events(Accounts, "japan")
    for figure in ("fuel", "points"):
        foretold = [number for each in forecast for number in each.figures.get(figure, ())]
        assert foretold == list(getattr(accounts, figure))
    report = text_report(board.rules, after.views["japan"], MASTHEAD)
    assert "Turns 13 to 19: nothing new." in report


@pytest.mark.rule("SO-F7")
def test_the_earlier_sleeper_stops_both():
    board = Board()
    after = board.play(9, japan={"sleep until": 5})
    assert board.state.turn == 6
    assert (after.reason(), after.reason("japan")) == (
        "the enemy asked to stop here",
        "you asked to stop here",
    )


@pytest.mark.rule("SO-F7", "SO-F8")
@pytest.mark.parametrize(
    ("condition", "ship", "last_turn"),
    [
        ("any force sails", "Zuiho", 3),
        ("a carrier force comes within 8 hexes of Guadalcanal", "Zuiho", 6),
        ("carrier force within 4", "Zuiho", 8),
        ("carrier force within 4", "Kongo", 9),
        ("any force sails", "Kaidai", 9),
        ("any force within 40 of Rabaul", "Kaidai", 9),
    ],
)
def test_wake_ups_heed_only_public_facts(condition, ship, last_turn):
    board = Board()
    board.put("allies", "A", ["Boise"], "Guadalcanal")
    board.put("allies", "Boat", ["Gato"], "1304")
    board.put("japan", "J", [ship], "Rabaul")
    board.play(9, allies={"wake if": [condition]}, japan=plans(J=["wait 2", "sail to Guadalcanal"]))
    assert board.state.turn - 1 == last_turn


@pytest.mark.rule("SO-F5", "SO-F2")
def test_the_enemy_never_sees_our_names_or_serial_numbers():
    board = Board()
    board.japan.serials["Fubuki"] = board.japan.struck_off["Fubuki"] = 76
    board.put("japan", "Secret", ["Fubuki", "Fubuki"], "Rabaul")
    board.put("allies", "A", ["Boise"], "1204")
    after = board.play(japan=plans(Secret=["sail to 1204"]), rolls={"guns": ["666666"]})
    assert [unit.name for unit in after.fight().units] == ["Boise", "Fubuki A", "Fubuki B"]
    assert "Secret" not in repr(after.views["allies"])
    assert "Fubuki 7" not in repr(after.views["allies"])
    page = html_report(board.rules, after.views["allies"], MASTHEAD)
    assert page.index('class="story"') < page.index('class="diagram"') < page.index("<details>")


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        (plans(J=["sial to Rabaul"]), "Did you mean sail?"),
        (plans(J=["sail to Guadalcanl"]), "Did you mean Guadalcanal?"),
        (plans(J=["sail"]), "Write: sail to PLACE [at N knots] [by night]."),
        (plans(J=["sail to Rabaul at 20"]), "must be 7, 14, 21 or 28"),
        (plans(J=["repeat", "wait"]), "not the last step"),
        (plans(J=["intercept Ume"]), 'no contact is called "Ume"'),
        (plans(New=["wait"]), "New has no ships"),
        ({"buy": ["Hiei for Jay"]}, 'No force is called "Jay"'),
        ({"buy": ["Kaidai for J"]}, "mixes submarines"),
        ({"buy": ["Betty for J"]}, "cannot fly from J"),
        ({"forces": {"J": "none"}}, "would be at sea in no force"),
        ({"wake if": ["any force"]}, "needs exactly one condition"),
    ],
)
def test_a_bad_order_is_explained(orders, message):
    board = Board()
    board.put("japan", "J", ["Shokaku"])
    assert message in board.problems("japan", orders)[0]


def example(rules, view, name):
    return read_sheet(rules, view, "game", (EXAMPLES / name).read_text("utf-8"))


def test_the_example_openings_are_legal_solvent_and_meet_at_guadalcanal():
    rules = catalog.load_scenario("solomons")
    position, sent = set_up(rules, dice_for(0, 0)), {}
    for side, view in position.views.items():
        sheet = example(rules, view, f"{side}-opening.yaml")
        assert sheet.problems == ()
        assert [each.text for each in sheet.forecast if each.warning] == []
        sent[side] = Submission(sheet.orders)
    while not position.views["allies"].happened(LandBattle) and position.state.turn < 20:
        position, sent = play(rules, position, sent, dice_for(0, position.exchange + 1)), {}
    assert position.views["allies"].happened(LandBattle)[0].island == "Guadalcanal"


def test_the_example_mistakes_draw_the_rules_that_their_comments_name():
    rules = catalog.load_scenario("solomons")
    sheet = example(rules, set_up(rules, dice_for(0, 0)).views["allies"], "mistakes.yaml")
    assert [problem.line for problem in sheet.problems] == [6, 7, 8, 13, 14]
    assert [problem.rule for problem in sheet.problems] == [
        "SO-60",
        "SO-65",
        "SO-50",
        "SO-F3",
        "SO-M1",
    ]


@pytest.mark.rule("SO-F8")
@pytest.mark.parametrize(("of", "place"), [("", "A"), (" of Rennell", "Rennell")])
@pytest.mark.parametrize(("within", "turns"), [(4, 1), (3, 2)])
def test_a_wake_up_comes_at_exactly_the_distance_named(of, place, within, turns):
    board = Board()
    board.put("allies", "A", ["Boise"], "Rennell")
    board.put("japan", "J", ["Aoba"], "1615")
    wake = {"wake if": [f"any force within {within}{of}"]}
    after = board.play(9, allies=wake, japan=plans(J=["sail to 2015"]))
    assert board.state.turn - 1 == turns
    assert after.reason() == f"enemy cruiser force Contact J came within {within} hexes of {place}"


@pytest.mark.rule("SO-11")
def test_new_orders_buy_in_the_purchase_step_of_the_turn_just_played():
    after = Board(5).play(japan={"buy": ["Kongo"]})
    assert [signal.turn for signal in after.events(Bought, "japan")] == [4]
