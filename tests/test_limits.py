"""Past each limit in docs/formats.md, a file is refused in bounded memory."""

import gzip
import io
import tracemalloc
import zipfile
from contextlib import contextmanager

import pytest

from pbem import Fate, Refusal, catalog, verify
from pbem.engine.dice import Dice
from pbem.envelope import armour, parcel
from pbem.record.letters import Contents
from pbem.referee.exchange import Submission, admit, set_up
from tests.reading.test_order_reader import problems
from tests.reading.test_scenarios import DRILL

MEGABYTE = 2**20
LAUGHS = "a: &a [x, x]\n" + "".join(f"k{n}: &k{n} [*a, *a, *a]\n" for n in range(40))


@contextmanager
def within(megabytes):
    tracemalloc.start()
    try:
        yield
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < megabytes * MEGABYTE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# " + "x" * 250_000, "over 250,000 characters"),
        ("\n" * 5001, "over 5,000 lines"),
        ("buy: [" + "a," * 100_000 + "]", "over 30,000 values"),
        ("buy: " + "a," * 100_000, "over 30,000 values"),
        ("buy: a" + "\u0301\u0316" * 100_000, "over 30 accents"),
        ("buy: [" + "oil, " * 20_000, "bracket opened here is not closed"),
        ("buy: " + "[" * 200_000, "nested over 20 deep"),
        ("".join(" " * n + "a:\n" for n in range(600)), "nested over 20 deep"),
        (LAUGHS, "cannot start with &"),
    ],
    ids=[
        "size",
        "lines",
        "count",
        "commas",
        "accents",
        "unclosed",
        "brackets",
        "indents",
        "aliases",
    ],
)
def test_orders_and_scenarios(tmp_path, text, cause):
    (tmp_path / "big.yaml").write_text(text, "utf-8")
    with within(30):
        assert cause in problems(text)[0][1]
        with pytest.raises(Refusal, match=cause):
            catalog.load_scenario(tmp_path / "big.yaml")


def test_a_list_of_orders_and_a_number_in_a_scenario(tmp_path):
    assert "500 items at most" in problems("buy: " + "oil, " * 501)[0][1]
    (tmp_path / "long.yaml").write_text(DRILL.replace("rounds: 3", "rounds: 1000001"), "utf-8")
    with pytest.raises(Refusal, match="to 1,000,000, not"):
        catalog.load_scenario(tmp_path / "long.yaml")


def test_a_flood_of_mistakes_is_counted_and_not_listed():
    flood = {f"k{number}": "x" for number in range(1000)}
    typed = problems("".join(f"{key}: x\n" for key in flood))
    assert typed[100:] == [(101, "There are more mistakes from here on: 900.")]
    rules = catalog.load_scenario("convoy-drill")
    view = set_up(rules, Dice(b"")).views["north"]
    assert len(admit(rules, view, Submission(flood, flood)).dropped) == 101


def test_a_file_of_any_size_is_not_read_whole(table, tmp_path):
    huge = tmp_path / "huge"
    with huge.open("wb") as stream:
        stream.truncate(2**32)
    with within(120):
        assert "over 32 MB" in table.host.submit(huge)[0].text
        assert "over 32 MB" in table.seats["north"].open(huge)[0].text
        assert "over 250,000 char" in table.seats["north"].check(huge).problems[0].text
        with pytest.raises(Refusal, match="over 250,000 characters"):
            catalog.load_scenario(huge)
        with pytest.raises(Refusal, match="over 128 MB"):
            verify(huge)


def test_a_mail_with_too_many_letters(table):
    mail = "".join(armour.wrap(armour.SEALED, b"%d" % number) for number in range(501))
    (delivery,) = table.host.submit(mail)
    assert "over 500 letters" in delivery.text


def test_an_envelope_that_swells_or_is_crowded():
    bomb = gzip.compress(bytes(parcel.LARGEST_UNPACKED * 2), compresslevel=1)
    with within(150), pytest.raises(Refusal, match="unpacks to over 64 MB"):
        parcel.unpack(bomb)
    with pytest.raises(Refusal, match="over 16 files"):
        parcel.unpack(parcel.pack({str(number): b"" for number in range(17)}))


def test_a_signed_letter_that_is_too_long_gets_a_receipt_and_does_not_count(table):
    letter = table.read(table.seats["north"].seal().file, "host")
    contents = Contents({"buy": ["oil"] * 200_000}, {}, letter.contents.link)
    file = table.forge(letter, signer="north", reader="host", contents=contents)
    (delivery,) = table.host.submit(file)
    assert (delivery.fate, "over 1,000,000 characters" in delivery.text) == (Fate.REFUSED, True)
    assert "receipt" in delivery.wrote[0].name


def test_an_archive_that_lies_about_its_size_is_not_unpacked(tmp_path):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("manifest.json", bytes(100 * MEGABYTE))
        archive.getinfo("manifest.json").file_size = 10
    (tmp_path / "bomb.zip").write_bytes(buffer.getvalue())
    with within(5), pytest.raises(Refusal, match="is damaged"):
        verify(tmp_path / "bomb.zip")


def test_a_zip_with_a_nameless_file_is_refused(table, tmp_path):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("manifest.json", "{}")
        archive.writestr("Zed.pbem", "")
    (tmp_path / "odd.zip").write_bytes(buffer.getvalue().replace(b"Zed", b"\0ed"))
    with pytest.raises(Refusal, match=r"odd\.zip"):
        verify(tmp_path / "odd.zip")
    assert table.host.submit(tmp_path / "odd.zip")[0].fate is not Fate.ACCEPTED


@pytest.mark.parametrize(
    "trick",
    [
        "!!python/object/apply:pathlib.Path.touch [{secret}.touched]",
        "!include {secret}",
        "\"{{% include '{secret}' %}} {{{{ 6 * 7 }}}} <script>\"",
    ],
)
def test_a_scenario_can_neither_run_code_nor_read_a_file(pbem, tmp_path, trick):
    secret = tmp_path / "secret"
    secret.write_text("The fleet sails at dawn", "utf-8")
    title = trick.format(secret=secret)
    (tmp_path / "sly.yaml").write_text(DRILL.replace("Convoy Drill", title), "utf-8")
    said = pbem("scenario", "check", "sly.yaml", status=int(trick[0] == "!")).output
    written = "".join(page.read_text("utf-8") for page in tmp_path.glob("*.html"))
    assert "cannot start with" in said or "{{ 6 * 7 }} &lt;script&gt;" in written
    assert "sails at dawn" not in said + written
    assert not list(tmp_path.glob("*.touched"))


@pytest.mark.parametrize("rules", ["os", "..catalog", "coral_sea.rules", "__init__", "__pycache__"])
def test_a_scenario_can_name_only_installed_rules(tmp_path, rules):
    text = DRILL.replace("rules: convoy-drill", f"rules: {rules}")
    (tmp_path / "sly.yaml").write_text(text, "utf-8")
    with pytest.raises(Refusal, match=r"sly\.yaml:4: No installed package has the rules"):
        catalog.load_scenario(tmp_path / "sly.yaml")
