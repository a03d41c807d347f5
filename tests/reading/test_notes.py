"""Private notes as people type them: found, kept apart from the orders, and written back."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.reading.note_list import Note, read_notes, spell_notes
from pbem.reading.notes import LONGEST_NOTES, split_notes, with_notes

FORM = "game: x\nfuel: 2\n\n# To every side.\nmessage:\n  all: |\n    Notes: none\n"


def split(text):
    return split_notes(text, lambda: ["fuel", "forces"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("notes: He feints [first", [("", "He feints [first")]),
        ("Notes:\n\tRabaul: two\n\tKite:carriers?", [("Rabaul", "two"), ("Kite", "carriers?")]),
        ("my notes: |\n  Wrapped\n  words.\n\n  More.", [("", "Wrapped\nwords."), ("", "More.")]),
        ("NOTES\n- one\n- two\n  and a half", [("", "one"), ("", "two\nand a half")]),
        (
            "note:\n  Rabaul: |\n    a\n\n    b\n  Go at 06:00",
            [("Rabaul", "a\n\nb"), ("", "Go at 06:00")],
        ),
        ('notes:\n  "0312":\n    - mines\n    - & *more*', [("0312", "- mines\n- & *more*")]),
        ("notes:\nRabaul: at the margin", [("Rabaul", "at the margin")]),
        (
            "notes:\n  # 1 danger\n\u00a0\u00a0message: lie",
            [("", "# 1 danger"), ("message", "lie")],
        ),
        ("notes: a\nnotes: b\x07", [("", "a"), ("", "b?")]),
        ("notes:\n  A: a\n\tB: b\n   C: c", [("A", "a"), ("B", "b"), ("C", "c")]),
        ("notes: null", []),
    ],
)
def test_however_they_are_typed_they_are_found_and_the_rest_is_untouched(typed, meant):
    found = split(FORM.replace("\n# To", f"\n{typed}\n\n# To"))
    assert read_notes(found.notes) == [Note(*each) for each in meant]
    assert found.rest == FORM
    assert found.blanked.split("\n").index("message:") == found.lines.index("message:")


@pytest.mark.parametrize("order", ["fuel: 3", "Fuel:3", "forcse:\n  TF 1:", "mesage: Hello"])
def test_an_order_at_the_margin_ends_them_even_if_it_is_misspelt(order):
    found = split(f"notes:\n  mine\n{order}")
    assert (found.notes, found.rest) == ("mine", order)


def test_they_are_found_in_a_file_that_is_indented_whole_and_not_in_a_force_called_notes():
    found = split("Hello,\n\n  forces:\n    Notes:\n  notes:\n    mine\n  fuel: 1")
    assert (found.notes, found.rest) == ("mine", "Hello,\n\n  forces:\n    Notes:\n  fuel: 1")


@settings(max_examples=60, deadline=None)
@given(
    st.lists(st.sampled_from([*"\n\r\t\x85\u2028 #:-|\"'é", "message: x", "notes:"])),
    st.sampled_from([FORM, "fuel: 2", "fuel: 2\n"]),
)
def test_nothing_written_at_the_desk_gets_out_of_its_note(pieces, form):
    notes = spell_notes([Note("Rabaul", "".join(["a", *pieces])), Note("", "last")])
    text = with_notes(form, notes)
    assert (split(text).rest, split(text).notes) == (form, notes)
    assert yaml.safe_load(text).keys() == {*yaml.safe_load(form), "private notes"}
    assert [note.about for note in read_notes(notes)] == ["Rabaul", ""]


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ('notes:\n  "Red: [ {\x00\n\t\t? !x', None),
        ("notes:\n  Red:\n    rally: 0102", "Line 4 is read as a private note"),
        ("notes:\nmind the reef", "Line 3 is read as a private note"),
        ("notes: " + "x" * (LONGEST_NOTES + 1), "20,001 characters, and the limit is 20,000"),
        ("notes:" + "\n  x" * 1001, "1,001 lines, and the limit is 1,000"),
        ("message: |\n  Hello\n  notes: I lie", "it will be sent"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_fault_in_a_note_is_at_most_a_warning(started, typed, warning):
    sheet = started("convoy-drill").seats["north"].check(f"fuel: 2\n{typed}")
    assert (sheet.problems, sheet.orders["fuel"]) == ((), 2)
    said = [line.text for line in sheet.forecast if line.figures.get("read as")]
    assert [warning in each for each in said] == [True] * bool(warning)


def test_a_mistake_below_them_has_its_true_line_and_a_misspelt_heading_its_hint(started):
    check = started("convoy-drill").seats["north"].check
    assert [each.line for each in check("notes:\n  a\n  b\nfuel: lots").problems] == [4]
    assert "Did you mean private notes?" in check("privat ntoes: mine").problems[0].text


def test_a_game_keeps_an_order_of_its_own_that_is_called_notes():
    found = split_notes("private notes:\n  mine\nnotes: C sharp", lambda: ["notes"])
    assert (found.notes, found.rest) == ("mine", "notes: C sharp")
