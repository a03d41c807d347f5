"""Each remark says what to do, and every word that is offered can be typed."""

import pytest

from pbem.engine.orders.fields import Choice, Flag, Name, Number, Phrases
from pbem.engine.orders.writing import reference
from pbem.games.solomons.model.signals import Hitch, Snag
from pbem.games.solomons.orders.log_lines import worded
from pbem.games.solomons.orders.remedies import for_hitch
from pbem.reading.document import from_data
from pbem.reading.orders import Reader
from tests.games.solomons.board import Board, plans
from tests.games.storytelling import FILE_SYNTAX


@pytest.fixture
def board():
    board = Board()
    board.put("allies", "Fleet", ["Hornet", "Transport"])
    board.put("allies", "Boats", ["Gato"])
    board.put("allies", "Guard", ["Quincy"], "New Hebrides")
    board.base("allies", "New Hebrides", "Wildcat")
    board.put("japan", "Kiku", ["Aoba"], "Choiseul")
    return board


@pytest.mark.parametrize(
    ("orders", "label", "typed"),
    [
        ({"release": ["Hornet", "Quincy"]}, "Keep Hornet", "release: [Quincy]"),
        ({"buy": ["2 Astoria"]}, "Buy only 1", "buy: [Astoria]"),
        ({"buy": ["Wasp", "Gato"]}, "Take Wasp off the list", "buy: [Gato]"),
        ({"buy": ["9 Hudson"]}, "Buy only 6", "buy: [6 Hudson]"),
        ({"buy": ["Benson for Gaurd"]}, "Buy it for Guard", "buy: [Benson for Guard]"),
        ({"buy": ["Benson for Tulagi"]}, "Buy it at New Hebrides", "buy: [Benson]"),
        ({"transfer": ["Wildcat 1 to Tulagi"]}, "Do not send Wildcat 1 to Tulagi", "transfer: []"),
        ({"wake if": ["any force"]}, "Wake me when it sails", "wake if: [any force sails]"),
        (
            {"forces": {"Fleet": {"ships": ["Hornet"]}}},
            "Put back in Fleet",
            "ships: [Hornet, Transport 1]",
        ),
        (plans(Fleet=["repeat", "wait"]), "Repeat at the end", "plan: [wait, repeat]"),
        (plans(Fleet=["join Gaurd"]), "Make it Guard", "plan: [join Guard]"),
        (plans(Fleet=["release"]), "Come home first", "plan: [come home, release]"),
        (plans(Fleet=["join Boats", "wait"]), "Take the step out", "plan: [wait]"),
        (
            plans(Fleet=["come home at 28 knots"]),
            "Sail at 14 knots",
            "plan: [come home at 14 knots]",
        ),
        (
            plans(Fleet=["come home", "release", "wait"]),
            "Do not release",
            "plan: [come home, wait]",
        ),
        ({"forces": {"Boats": {"attack": []}}}, "Attack any force", "attack: [any force]"),
    ],
)
def test_a_remark_with_one_fix_carries_it(board, orders, label, typed):
    judged = board.check("allies", orders)
    remark = next(iter(judged.problems or [each for each in judged.forecast if each.fix]))
    assert (remark.fix.label, remark.fix.typed) == (label, typed)
    assert not FILE_SYNTAX.search(remark.text)


def test_disbanding_a_force_by_file_points_to_what_is_still_on_order_for_it():
    board = Board()
    board.allies.points = 0
    board.play(allies={"buy": ["Hornet for Fleet", "Gato"], "forces": {"Fleet": {}}})
    (warning,) = [e for e in board.check("allies", {"forces": {"Fleet": "none"}}).forecast if e.fix]
    assert warning.fix.typed == "buy: [Gato]"


def test_a_numbered_force_is_not_taken_for_a_slip(board):
    board.put("allies", "Force 1", ["Astoria"])
    assert "Buy some for it" in board.problems("allies", {"forces": {"Force 2": {}}})[0]


def test_every_step_that_can_fail_has_words_and_a_remedy(board):
    orders = board.rules._typed(board.check("allies", {}).orders)
    for hitch in (Hitch(1, "Convoy", snag, "Tulagi") for snag in Snag):
        assert worded(hitch, "allies").text.startswith("Convoy ")
        assert for_hitch(hitch, orders)[0]


def phrases_offered(field):
    """Each verb with all that may follow it, spelt as the order reference does."""

    def typed(slot):
        if isinstance(slot, Number):
            return f"{slot.least} {slot.unit}"
        return slot.names[0] if isinstance(slot, Choice | Name) else ""

    for verb, wording in field.verbs.items():
        clauses = [f"{key} {typed(slot)}" for key, slot in wording.clauses.items()]
        assert all(typed(slot) or isinstance(slot, Flag) for slot in wording.clauses.values())
        for spelling in (verb, *wording.synonyms):
            yield verb, " ".join(f"{spelling} {typed(wording.takes)} {' '.join(clauses)}".split())


def test_every_phrase_that_the_form_offers_is_read(board):
    form, tried = board.rules.form_for(board.view("allies")), 0
    for _, field in reference(form):
        for verb, text in phrases_offered(field) if isinstance(field, Phrases) else ():
            reader = Reader(type(form)({"order": field}))
            read = reader.read(from_data({"order": [text]}))["order"]
            assert (reader.problems, [each["do"] for each in read]) == ([], [verb]), text
            tried += 1
    assert tried > 150


@pytest.mark.parametrize(
    "orders",
    [
        {"wake if": ["any sails", "a carrier force comes within 8 hexes of Guadalcanal"]},
        {"buy": ["4 Transports for Guard", "20 troops", "3 x Hudson"], "keep": "40 points"},
        {"forces": {"Boats": {"attack": ["any", "seaplane tender"], "battle": "hold range 0"}}},
        {"forces": {"Fleet": {"speed": "21 knots", "break off": "30 percent"}}},
        plans(Guard=["load troops 5", "sail by night to Tulagi", "wait 1 turn", "unload 1 troop"]),
        plans(Guard=["intercept any force", "wait until turn 9", "embark", "patch", "repeat"]),
    ],
)
def test_the_words_of_the_rulebook_are_accepted(board, orders):
    assert board.problems("allies", orders) == []
