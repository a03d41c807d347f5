"""The shop, the words that the form offers, and the remedy for each mistake and warning."""

import re
from pathlib import Path

import pytest

from pbem.engine.orders.fields import Choice, Ranking, Ware
from pbem.games.atlantic.model import events
from pbem.games.atlantic.model.state import Sighting
from tests.games.atlantic.board import (
    ATLANTIC,
    BISCAY,
    CANADA,
    FAEROES,
    MAY_1940,
    Board,
    buy,
    patrol,
)
from tests.games.storytelling import FILE_SYNTAX

RULEBOOK = Path(__file__).parents[3] / "docs" / "rules" / "atlantic.md"


def remark(board, side, orders, words):
    judged = board.judge(side, orders)
    (found,) = (each for each in (*judged.problems, *judged.forecast) if words in each.text)
    assert not FILE_SYNTAX.search(found.text)
    return found


def mended(board, side, orders, fix):
    whole = holder = board.judge(side, orders).orders
    for key in fix.path[:-1]:
        holder = holder[key]
    holder[fix.path[-1]] = fix.value
    return whole


def route(*areas):
    return {"routes": {"Canada": {"sail": list(areas)}}}


def force(name, **orders):
    return {"forces": {name: {key.replace("_", " "): each for key, each in orders.items()}}}


def test_graf_spee_is_given_a_naval_action_and_sails():
    board = Board()
    raider = board.place("Kiel", "Graf Spee", patrol=BISCAY)
    orders = patrol("Wolf Pack", FAEROES)
    held = remark(board, "axis", orders, "no naval move is left")
    assert "Germany has 2 left this year" in held.text
    assert (held.fix.label, held.fix.typed) == (
        "Take a naval action in round 1",
        "actions: [naval, idle, idle]",
    )
    board.play(axis=mended(board, "axis", orders, held.fix))
    assert {each.force for each in board.events(events.Sailed)} == {"Wolf Pack", raider}


def test_with_no_naval_action_left_the_remedy_is_to_free_the_one_move():
    board = Board()
    board.germany.naval_actions = 2
    board.place("Kiel", "Graf Spee", patrol=BISCAY)
    held = remark(board, "axis", patrol("Wolf Pack", FAEROES), "no naval move is left")
    assert "keep Wolf Pack in port or on station" in held.text
    assert (held.fix.path, held.fix.value) == (("forces", "Wolf Pack", "patrol"), None)


@pytest.mark.parametrize(
    ("side", "orders", "words", "value"),
    [
        ("allies", route(), "has no sea areas", None),
        ("allies", route(CANADA, FAEROES), "not next to", [CANADA, "Denmark Strait", FAEROES]),
        ("allies", route(CANADA, ATLANTIC, BISCAY, ATLANTIC), "twice", [CANADA, ATLANTIC]),
        ("allies", route(CANADA, ATLANTIC), "cannot land", [CANADA, ATLANTIC, FAEROES]),
        ("allies", {"routes": {"Canada": {"flag": "usa"}}}, "its flag", "commonwealth"),
        ("allies", force("Biscay Escorts", cover=[BISCAY]), "cannot cover", []),
        ("allies", force("Biscay Escorts", start_at="Norfolk"), "cannot be set up", None),
        ("allies", {"usa": {"declare war on Germany": "now"}}, "first date", "Mar/Apr 1942"),
        (
            "allies",
            {"commonwealth": {"actions": ["naval"]}},
            "no action for rounds 2 and 3, and will be idle",
            ["naval", "combined", "combined"],
        ),
        (
            "allies",
            {"commonwealth": {"actions": ["naval", "naval", "idle"]}},
            "may take",
            ["naval", "combined", "idle"],
        ),
        ("axis", {"germany": {"actions": ["naval"]}}, "idle", ["naval", "combined", "idle"]),
        ("axis", {"germany": {"actions": ["idle"] * 4}}, "3 rounds", ["idle"] * 3),
        ("axis", patrol("Betasom", BISCAY), "must pass", "now"),
        ("axis", {"italy": {"lend": 5}}, "Lend less", 1),
        ("axis", force("Wolf Pack", units=["U-boat 1", "Marconi 1"]), "two powers", ["U-boat 1"]),
        ("axis", {"germany": buy("2 Graf Spee")}, "no number", [{"do": "Graf Spee"}]),
        ("axis", {"germany": buy("pilot", "Graf Spee")}, "save up", [{"do": "Graf Spee"}]),
        (
            "axis",
            {"germany": buy("submarine", "Admiral Hipper")},
            "must wait",
            [{"do": "Admiral Hipper"}, {"do": "submarine"}],
        ),
        (
            "axis",
            {"germany": buy("coastal bomber")},
            "pilots short",
            [{"do": "pilot"}, {"do": "coastal bomber"}],
        ),
    ],
)
def test_each_remark_has_the_fix_that_ends_it(side, orders, words, value):
    board = Board()
    found = remark(board, side, orders, words)
    assert found.fix.value == value
    after = board.judge(side, mended(board, side, orders, found.fix))
    assert found.text not in [each.text for each in (*after.problems, *after.forecast)]


def test_three_actions_bring_no_warning_of_idleness():
    orders = {"germany": {"actions": ["naval", "idle", "idle"]}}
    assert "idle" not in Board().forecast("axis", orders)


def test_the_shop_has_a_price_stock_and_date_for_everything_and_a_total():
    board = Board()
    verbs = board.rules.form(board.view("axis")).fields["germany"].fields["build"].verbs
    assert all(wording.ware for wording in verbs.values())
    assert verbs["submarine"].ware == Ware("Submarines", "1+1 BP", 4, "ready May/Jun 1940")
    assert verbs["Graf Spee"].ware == Ware("Cruisers", "3 BP", 1, "ready Nov/Dec 1939")
    assert verbs["Graf Zeppelin"].ware == Ware("Carriers", "7 BP", 1, "ready Sep/Oct 1940")
    assert verbs["Bismarck"].ware.date == "on sale from May/Jun 1940"
    assert verbs["fighter"].ware == Ware("Aircraft and pilots", "2 BP", 0, "on sale in 1940")
    total = remark(board, "axis", {"germany": buy("Admiral Hipper")}, "Germany buys")
    assert (total.path, total.figures["total"]) == (("germany", "build"), 2)


def test_a_change_of_base_marks_where_the_turn_ends():
    line = remark(Board(), "axis", patrol("Wolf Pack", "Cape Verde Basin"), "Wolf Pack sails")
    assert line.stop is None
    orders = patrol("Western Escorts", "Cape Basin")
    line = remark(Board(), "allies", orders, "Western Escorts sails")
    assert (line.way[line.stop], line.way[-1]) == ("Freetown", "Cape Basin")


def test_a_route_drawn_at_the_desk_knows_where_submarines_were_lately_met():
    board = Board(MAY_1940)
    board.state.sightings = [Sighting(ATLANTIC, 4, 3), Sighting(BISCAY, 1, 2)]
    routes = board.rules.form(board.view("allies")).fields["routes"]
    assert routes.new.fields["sail"].dangers == {ATLANTIC: 3}


@pytest.mark.parametrize(("side", "power"), [("allies", "usa"), ("axis", "italy")])
def test_every_word_that_a_power_is_offered_can_be_typed(side, power):
    board = Board(20)
    for key, field in board.rules.form(board.view(side)).fields[power].fields.items():
        offered = []
        if isinstance(field, Choice):
            offered = [word for word in re.split(", (?:or )?", field.note) if word.isalpha()]
            offered += re.findall(r"JA40|Jul/Aug 1940", field.help)
        elif isinstance(field, Ranking):
            offered = re.findall(r"naval|combined|idle|pass|empty|none", field.note + field.help)
        for word in offered:
            said = board.problems(side, {power: {key: word.replace("40", "44")}})
            assert not said or "may take" in said


def test_every_word_that_the_rulebook_offers_a_build_list_can_be_typed():
    offer = re.search(r"understands (.*?)\. ", " ".join(RULEBOOK.read_text("utf-8").split()))[1]
    words = re.findall(r"[A-Z]\w+", offer)
    assert len(words) > 8
    board = Board()
    for word in (*words, "Formidable*"):
        sides = (("allies", "commonwealth"), ("axis", "germany"))
        assert not all(board.problems(side, {power: buy(word)}) for side, power in sides), word
