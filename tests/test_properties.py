"""Whatever comes in gives a right result or a clear refusal, never a traceback.

The examples are seeded. PBEM_EXAMPLES=20000 tries many more.
"""

import io
import json
import os
import re
import textwrap
import zipfile
from contextlib import suppress
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pbem import Fate, Refusal, catalog, verify
from pbem.engine.canonical import plain
from pbem.engine.orders.fields import Choice, Name, Phrases, Route, Section, Units, Wording
from pbem.envelope import armour, parcel
from pbem.local.simulation import computer, play_out
from pbem.reading.document import Pairs, Word
from pbem.reading.typed import TypedReader
from pbem.record.letters import read_parcel, unseal
from pbem.referee.exchange import Submission, admit
from pbem.referee.judging import salvage
from pbem.referee.order_file import read_sheet
from pbem.referee.random_player import random_orders
from pbem.report.rendering import order_form
from pbem.text import decode
from tests.reading.positions import position as position_in
from tests.reading.test_scenarios import DRILL
from tests.table import Table, stored

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("PBEM_EXAMPLES", "40")),
    suppress_health_check=list(HealthCheck),
)

SYNTAX = [*":-[]{},#\"'|>&*!?%@`\\\t\n\r \xa0\0\x85\u2028\u202e", ": ", "\n  ", "\n- ", "\n---\n"]
SYNTAX += [
    '"\\ud800"',
    '"\\Uffffffff"',
    "none",
    "9" * 5000,
    "message: ",
    "do: ",
    "with: ",
    "\u0663",
]
text_edits = st.lists(
    st.tuples(
        st.integers(0, 2**20), st.integers(0, 12), st.sampled_from(SYNTAX) | st.text(max_size=5)
    ),
    min_size=1,
    max_size=4,
)
byte_edits = st.lists(
    st.tuples(st.integers(0, 2**20), st.integers(0, 3), st.binary(max_size=3)),
    min_size=1,
    max_size=3,
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["do", "with", "to", "count", "x"]), inner, max_size=3)
    ),
    max_leaves=6,
)


def edited(original, edits):
    for place, length, new in edits:
        at = place * 7919 % (len(original) + 1)
        original = original[:at] + new + original[at + length :]
    return original


def with_one_value_replaced(data, new, rng):
    keys = list(data if isinstance(data, dict) else range(len(data))) if data else []
    if not keys:
        return new
    key, changed = rng.choice(keys), data.copy()
    goes_deeper = isinstance(data[key], dict | list) and rng.random() < 0.8
    changed[key] = with_one_value_replaced(data[key], new, rng) if goes_deeper else new
    return changed


@pytest.fixture(scope="module", params=catalog.scenario_names())
def forms(request):
    """Rules, and for their first exchanges each view with random legal orders and their form."""
    rules, found = catalog.load_scenario(request.param), []
    for position in play_out(rules, dict.fromkeys(rules.scenario.side_ids, computer), seed=3):
        for view in position.views.values():
            orders = random_orders(rules, view, Random(1))
            form = order_form(rules, view, "game", orders)
            lines = (line.partition("  #")[0] for line in form.splitlines() if line[:1] != "#")
            found.append((view, plain(orders), "\n".join(lines)))
        if position.exchange == 2 or position.outcome:
            break
    return rules, found


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("finished"))
    table.letter = table.order("north").file
    return table, table.finish()


@seeded
@given(which=st.integers(0, 99), edits=text_edits)
def test_a_mistyped_form_has_problems_with_lines_or_is_read_as_the_host_will(forms, which, edits):
    rules, found = forms
    view, _, form = found[which % len(found)]
    text = decode(edited(form, edits).encode())
    sheet = read_sheet(rules, view, "game", text)
    assert all(0 < (each.line or 1) <= text.count("\n") + 1 for each in sheet.problems)
    if not sheet.problems:
        judged = salvage(rules, view, plain(sheet.orders))
        assert (plain(judged.orders), judged.problems) == (plain(sheet.orders), ())


@seeded
@given(which=st.integers(0, 99), value=json_values, seed=st.integers(0, 999))
def test_posted_orders_of_any_shape_leave_a_legal_turn(forms, which, value, seed):
    rules, found = forms
    view, orders, _ = found[which % len(found)]
    sent = with_one_value_replaced(orders, value, Random(seed)) if orders else {"x": value}
    assert not rules.check(view, admit(rules, view, Submission(sent)).orders)


NUMBERS = [*range(1, 25), 112, 121]
NAMES = (
    *(f"{stem}{number}" for stem in ("Transport ", "U-boat ", "C", "") for number in NUMBERS),
    *(
        "0112",
        "1201",
        "1-2",
        "2-1",
        "3-2",
        "north",
        "west",
        "north-west",
        "St. Lo",
        "Kuma",
        "Kumano",
    ),
)
SIGNS = [*"-&+#/.,;:>< *~=|\u2013\u2212\u2192", " - ", " & ", "..", "->", " and ", " to ", ""]
HOLDERS = {
    "a choice": Choice(NAMES),
    "a set": Units(NAMES),
    "a route": Route(NAMES),
    "a name that may be new": Name(NAMES),
    "a verb": Phrases(dict.fromkeys(NAMES, Wording())),
    "a key": Section(dict.fromkeys(NAMES, Choice(("go",))), noun="unit"),
}


def names_read(field, typed):
    """The names that a text is taken for, and whether the player hears anything of it."""
    reader = TypedReader(Section({"x": field}))
    node = Pairs([(Word(typed), Word("go"))]) if isinstance(field, Section) else Word(typed)
    value = reader.read(Pairs([(Word("x"), node)]))["x"]
    if isinstance(field, Section):
        value = [name for name in value if value[name]]
    found = value if isinstance(value, list) else [value]
    names = [each["do"] if isinstance(each, dict) else each for each in found]
    return [name for name in names if name in NAMES], bool(reader.problems or reader.echoes)


@pytest.mark.parametrize("holder", HOLDERS)
@seeded
@given(name=st.sampled_from(NAMES), signs=st.lists(st.sampled_from(SIGNS), min_size=2, max_size=2))
def test_no_change_of_signs_turns_one_name_into_another_unremarked(holder, name, signs):
    for at in range(len(name) + 1):
        rest = name[at:] if name[at : at + 1].isalnum() else name[at + 1 :]
        for typed in {(name[:at] + sign + rest).strip() for sign in signs} - {*NAMES}:
            names, is_remarked = names_read(HOLDERS[holder], typed)
            if is_remarked or not names:
                continue
            # A comma or a semicolon parts a list, as the player knows.
            parts = [part.strip() for part in re.split("[,;]", typed) if part.strip()]
            assert len(names) == len(parts), typed
            for part, read in zip(parts, names, strict=True):
                assert re.findall(r"\d+", part) == re.findall(r"\d+", read), typed
                assert not re.search(r"[&+<>*~=|]|^[-.]|-$", part), typed


@pytest.mark.parametrize("holder", HOLDERS)
def test_two_numbers_are_never_run_together(holder):
    for sign in filter(None, SIGNS):
        assert "Transport 14" not in names_read(HOLDERS[holder], f"Transport 1{sign}4")[0], sign


# Before each number, the words that leave it a count of what its step counts.
STEPS = {
    "wait {}": ("turns", {"", "for"}),
    "wait until {}": ("", {"", "turn", "to turn", "at turn"}),
    "unload {}": ("troops", {""}),
    "load troops {}": ("", {""}),
    "come home at {}": ("knots", {"", "at"}),
    "shadow any force within {}": ("hexes", {"", "range"}),
}
LEADS = ["", "at", "to", "on", "for", "hex", "turn", "at hex", "to turn", "at turn", "range", "no."]
FIGURES = ["0014", "0114", "0200", "1-4", "101-102", "1 4", "1/4", "1.4", "14:00", "-14", "14+"]
UNITS = ["", "turns", "troops", "knots", "hexes", "hours", "days"]


def steps_read(typed):
    """The steps that a plan is taken for, or none if the player is stopped or warned."""
    rules, views = position_in("solomons")
    plan = rules.form_for(views["japan"]).fields["forces"].new.fields["plan"]
    reader = TypedReader(Section({"plan": plan}))
    steps = reader.read(Pairs([(Word("plan"), Word(" ".join(typed.split())))]))["plan"]
    return [] if reader.problems or any(echo.warning for echo in reader.echoes) else steps


@pytest.mark.parametrize("step", STEPS)
def test_no_hex_time_date_or_span_is_taken_for_a_count(step):
    own_unit, own_leads = STEPS[step]
    (meant,) = steps_read(step.format(14))
    assert 14 in meant.values()
    # One slip at a time, since any other would have it refused and so hide this one.
    slips = {f"{lead} 14": lead in own_leads for lead in LEADS}
    slips |= {f"14 {unit}": unit in ("", own_unit) for unit in UNITS}
    for typed, is_harmless in (slips | dict.fromkeys(FIGURES, False)).items():
        assert steps_read(step.format(typed)) in ([], [meant] * is_harmless), typed


@seeded
@given(edits=text_edits)
def test_a_mistyped_scenario_is_read_or_refused_with_a_line(tmp_path, edits):
    (tmp_path / "mine.yaml").write_bytes(edited(DRILL, edits).encode())
    try:
        assert len(catalog.load_scenario(tmp_path / "mine.yaml").scenario.sides) > 1
    except Refusal as refusal:
        said = str(refusal)
    else:
        return
    assert said.startswith(f"{tmp_path / 'mine.yaml'}:")


@seeded
@given(
    content=st.binary(min_size=1, max_size=300),
    width=st.integers(8, 200),
    quote=st.sampled_from(["", "> ", ">> ", "| ", "\xa0\xa0", "JS> "]),
    line_end=st.sampled_from(["\n", "\r\n", " \n", "\n\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    chatter=st.text("abcdefgh .,!?\n", max_size=60),
)
def test_armour_is_found_again(content, width, quote, line_end, encoding, chatter):
    quoted = textwrap.indent(armour.wrap(armour.SEALED, content, width), quote)
    mail = f"Hello {chatter}\n{quoted}{chatter}".replace("\n", line_end).encode(encoding)
    assert armour.find_blocks(mail) == [armour.Block(armour.SEALED, content)]


@seeded
@given(edits=byte_edits)
def test_a_damaged_letter_is_the_same_letter_or_changes_nothing(finished, edits):
    table, _ = finished
    before = stored(table.host.folder)
    for delivery in table.host.submit(edited(table.letter.read_bytes(), edits)):
        assert delivery.fate is Fate.REPEATED or delivery.text.endswith(".")
    assert stored(table.host.folder) == before


@seeded
@given(edits=byte_edits, repack=st.booleans())
def test_a_damaged_parcel_is_refused_or_fails_its_signature(finished, edits, repack):
    table, _ = finished
    (block,) = armour.find_blocks(table.letter.read_bytes())
    whole = unseal(block, table.keys("host"), "host")
    packed = parcel.decrypt(block.content, table.keys("host"), "host").rstrip(b"\0") + bytes(4)
    if repack:
        members = parcel.unpack(packed)
        packed = parcel.pack({name: edited(text, edits) for name, text in members.items()})
    with suppress(Refusal):
        opened = read_parcel(packed if repack else edited(packed, edits))
        is_signed = opened.document.is_by(table.keys("north").public, opened.letter)
        assert not is_signed or opened.letter == whole.letter


@seeded
@given(edits=byte_edits)
def test_a_damaged_zip_is_refused_or_says_the_same(finished, tmp_path, edits):
    _, archive = finished
    (tmp_path / "damaged.zip").write_bytes(edited(archive.read_bytes(), edits))
    with suppress(Refusal):
        assert verify(tmp_path / "damaged.zip") == verify(archive)


@seeded
@given(value=json_values, seed=st.integers(0, 9999))
def test_an_archive_with_any_value_changed_is_refused(finished, tmp_path, value, seed):
    _, archive = finished
    rng, buffer = Random(seed), io.BytesIO()
    with zipfile.ZipFile(archive) as whole, zipfile.ZipFile(buffer, "w") as changed:
        name = rng.choice([each for each in whole.namelist() if each.endswith(".json")])
        before = json.loads(whole.read(name))
        after = with_one_value_replaced(before, value, rng)
        for each in whole.namelist():
            is_changed = each == name and after != before
            changed.writestr(each, json.dumps(after) if is_changed else whole.read(each))
    (tmp_path / "changed.zip").write_bytes(buffer.getvalue())
    with suppress(Refusal):
        verdict = verify(tmp_path / "changed.zip")
        assert after == before or name == "manifest.json"
        assert verdict.outcome == verify(archive).outcome
