"""Orders, scenarios and settings give the same result however people save and paste them."""

import codecs
import json
import re
import textwrap
from importlib.resources import files

import pytest

from pbem import Refusal, catalog
from pbem.engine.canonical import canonical
from pbem.mail.settings import read_settings
from pbem.text import decode
from tests.reading.test_order_reader import problems, read

ORDERS = """\
exchange: 2
fuel: 4
lights: no
rally: 0102
teams:
  TF #3:
    boats: [Ash, Cedar]
  Nouméa:
    boats: []
route:
  - {to: Far Bank, speed: 21}
message: "Ça va"
"""
SETTINGS = """\
address: me@example.org
imap:
  server: imap.example.org
  port: 993
  folders: [INBOX, Société]
password command: "pass show mail"
piped: no
"""
SCENARIO = (files("convoy_drill") / "convoy-drill.yaml").read_text("utf-8")
SCENARIO = SCENARIO.replace("Convoy Drill", '"Convoi à l\'essai"')
SIGNATURE = "\nBest wishes,\nSam\nTel: 0102 030405\n\nOn Friday, the host wrote:\n> exchange: 1\n"


def with_keys(change):
    return lambda text: re.sub(r"(?m)^( *[a-z ]+):", lambda key: change(key[1]) + ":", text)


SAVED = {
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "a byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "tabs": lambda text: re.sub("(?m)^( {2})+", lambda run: "\t" * (len(run[0]) // 2), text),
    "one tab among spaces": lambda text: text.replace("\n  ", "\n\t", 1),
    "a tab after a colon": lambda text: text.replace(": ", ":\t"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "curly quotes": lambda text: re.sub('"([^"]*)"', "\u201c\\1\u201d", text),
    "capital keys": with_keys(str.upper),
    "a space before each colon": with_keys(lambda key: f"{key} "),
    "stray spaces": lambda text: text.replace(": ", ":   ").replace("\n", "  \n"),
    "all of it indented": lambda text: textwrap.indent(text, "    "),
    "no brackets": lambda text: re.sub(r"\[([A-Za-z].*)\]", r"\1", text),
    "a fence": lambda text: f"```yaml\n{text}```\n",
    "a greeting": lambda text: f"Hi Alex,\n\nHere it is, as promised:\n{text}",
    "mail headers": lambda text: f"From: Sam\nSubject: Re: turn\n\nDear host\n\n{text}",
    "a signature": lambda text: text + SIGNATURE,
    "a signature after dashes": lambda text: f"{text}-- \nSam\nhttps://example.org/~sam\n",
    "a greeting that starts like a key": lambda text: (
        f"Game on!\n{text}---\nSam\nFuel and Water Co.\n"
    ),
    "a chatty greeting": lambda text: (
        f"Re: turn 2\nSorry for the delay: work was mad.\nExchange two at last.\n\n{text}"
    ),
    "a postscript": lambda text: f"{text}\nPS: see you on Friday\n",
    "a farewell with no gap": lambda text: f"{text}Cheers, Sam\n",
    "a whole chat message": lambda text: f"Evening all!\n```\n{text}```\nGood luck.\n",
}


def as_orders(file):
    sheet = read(decode(file.read_bytes()))
    assert sheet.problems == ()
    return sheet.orders, sheet.messages


def as_scenario(file):
    return canonical(catalog.load_scenario(file).scenario)


@pytest.fixture
def saved(tmp_path):
    def save(content):
        file = tmp_path / "mes parties d'été" / "file.yaml"
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    return save


@pytest.mark.parametrize("how", SAVED)
def test_each_kind_of_file_reads_alike(saved, how):
    for text, reader in ((ORDERS, as_orders), (SCENARIO, as_scenario), (SETTINGS, read_settings)):
        assert reader(saved(SAVED[how](text))) == reader(saved(text))


def test_the_samples_mean_what_they_say(saved):
    orders, messages = as_orders(saved(ORDERS.replace("21", "21 kn")))
    assert (orders["teams"]["TF 3"], orders["rally"]) == ({"boats": ["Ash", "Cedar"]}, "0102")
    assert (orders["route"][0]["speed"], orders["lights"], messages) == (
        21,
        False,
        {"all": "Ça va"},
    )
    assert read_settings(saved(SETTINGS)).imap.folders == ("INBOX", "Société")


def test_a_player_is_told_which_lines_were_not_read_as_orders():
    noted = [
        each.text for each in read(f"Hi Alex,\n\nfuel: 4\n{SIGNATURE}").forecast if each.warning
    ]
    assert [re.sub(" read as.*orders", "", each)[:48] for each in noted] == [
        'Line 1 is: "Hi Alex,"',
        'Lines 5 to 10 are: "Best wishes, / Sam / Tel: 01',
    ]
    assert not any(each.warning for each in read("# Hi\nfuel: 4\n\n# Bye").forecast)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Hi,\n\nfule: 4\nflag: red", 3),
        ("Hi,\n\ntaems:\n  Alpha:\n    boats: Ash\nflag: red", 3),
        ("Hi,\n\nfuel 4\nflag: red", 3),
        ("flag: red\n\nfuel 4\n", 3),
        ("flag: red\n\nlookout Cedar\n\nCheers", 3),
        ("flag: red\n\nfule: 4\n\nCheers", 3),
        ("flag: red\n\nCheers\n\nfuel: 4", 3),
        ("flag: red\n\nCheers\n\nfule: 4", 3),
        ("teams:\n\nAnd one more thing\n  Alpha:\n    boats: Ash", 3),
        ("flag: red\nmessage:\nGood hunting", 3),
        ("flag: red\n\nThanks\nTF 3: {boats: []}", 3),
        ("flag: red\n\nTF 3 boats Ash", 3),
        ("flag: red\n\nAlso\nboats: Ash", 3),
        ("TF 3:\nboats Ash\nflag: red", 2),
        ("flag: red\n```fuel: 4", 2),
        ("flag: red\n\npatrol Far Bank", 3),
        ("Fuel is to be 4.\n\nflag: red", 1),
        ("Fuel is to be 4.\n# A comment\nflag: red", 1),
        ("flag: red\n\nPS: fuel: [4]", 3),
    ],
)
def test_what_may_be_an_order_is_never_taken_for_a_greeting_or_a_signature(text, line):
    assert problems(text)[0][0] == line


@pytest.mark.parametrize("said", ["", " Good luck"])
@pytest.mark.parametrize("gap", ["\n", "\n\n\n"])
@pytest.mark.parametrize(
    "private",
    [
        "(Tom: the dummy goes first)",
        "> my real target",
        "\u2014 Bob",
        "- Bob",
        "*Bob*",
        "[image: logo]",
    ],
)
def test_text_below_the_message_is_never_sent_with_it(said, gap, private):
    for below in (f"{gap}{private}", f"\n\n    {private}"):
        sheet = read(f"fuel: 4\nmessage:{said}{below}\n")
        assert sheet.problems or list(sheet.messages.values()) == [said.strip()] * bool(said)


@pytest.mark.parametrize(
    "message",
    [
        "\n  east:Turn on West",
        " East; turn on West",
        " |\n  Hello.\n  To south and east: shall we?",
    ],
)
def test_a_message_for_one_side_is_never_sent_to_all_for_want_of_a_space(message):
    sheet = read(f"message:{message}\n")
    assert (sheet.messages, "all sides would read this" in sheet.problems[0].text) == ({}, True)


def test_a_number_sign_in_a_name_starts_no_comment_wherever_it_stands():
    assert read("teams: {TF #3 escort: {boats: Ash}}  # TF #3").orders["teams"]["TF #3 escort"]
    assert "#2" in problems("fuel: 4 #2 was too few")[0][1]


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("fuel:4\nflag: red", 1, "space after the colon"),
        ("teams:\n  TF 3:\n    boats:Ash  # a note", 3, "space after the colon"),
        ("route:\n  \u2013 to: Far Bank\n    speed: 21", 2, "plain hyphen"),
        ("> fuel: 4\n> flag: red", 1, "quoted from a mail"),
    ],
)
def test_a_slip_that_yaml_trips_on_later_is_named_at_its_own_line(text, line, said):
    assert [(at, said in cause) for at, cause in problems(text)] == [(line, True)]


@pytest.mark.parametrize("unit", ["kn", " knots", "kts", " KT"])
def test_knots_are_read_however_they_are_shortened(unit):
    assert read(f"route: [{{to: Far Bank, speed: 21{unit}}}]").orders["route"][0]["speed"] == 21


def test_what_may_be_a_thousand_is_not_read_as_one():
    assert read("fuel: 1.0").orders["fuel"] == 1
    assert "whole number" in problems("fuel: 1.000")[0][1]


def test_a_long_run_of_spaces_is_no_trouble():
    assert "characters long" in problems("message: x" + " " * 400_000 + "y")[0][1]


def test_a_greeting_does_not_move_the_line_numbers():
    assert problems("Dear host,\n\nflag: red\nfuel: 99\n\nSam")[0][0] == 4


def test_a_scenario_knows_its_own_names_in_any_letter_case(saved):
    text = (files("pbem.scenario_files") / "coral-sea.yaml").read_text("utf-8")
    typed = text
    for right, loose in {
        "rules: coral-sea": "Rules: Coral Sea",
        "first to move: japan": "first to move: JAPAN",
        "[Ontong Java, Ellice]": "ontong  java, ELLICE",
        "kind: cruiser": "kind: Cruiser",
        "hex: [-3, 1]": "hex: -3, 1",
        "air: US carrier air": "air: us Carrier AIR",
        "phases: 6": "phases: 06",
        "    airfields: 1\n    hex: [-12": "    airfields: 1\n    port:\n    hex: [-12",
    }.items():
        assert right in typed
        typed = typed.replace(right, loose)
    assert as_scenario(saved(typed)) == as_scenario(saved(text))


@pytest.mark.parametrize("change", [str.upper, str.lower])
@pytest.mark.parametrize("name", ["coral-sea", "solomons", "samar", "tarawa", "atlantic"])
def test_a_whole_scenario_in_one_letter_case_differs_in_nothing_else(name, change, tmp_path):
    file = tmp_path / "shouted.yaml"
    file.write_text(change(catalog.scenario_text(name)), "utf-8")
    read, shipped = (canonical(catalog.load_scenario(each).scenario) for each in (file, name))
    assert json.loads(read.lower()) == json.loads(shipped.lower())


def test_a_speed_in_a_scenario_may_have_its_unit_and_nothing_else_may(saved):
    text = (files("pbem.scenario_files") / "samar.yaml").read_text("utf-8")
    assert as_scenario(saved(text.replace("speed: 2,", "speed: 2 kn,"))) == as_scenario(saved(text))
    with pytest.raises(Refusal, match=r'hull must be a whole number .*, not "24 kn"'):
        as_scenario(saved(text.replace("hull: 24", "hull: 24 kn")))


def test_every_mistake_in_the_settings_has_its_line(saved):
    with pytest.raises(Refusal) as refusal:
        read_settings(saved(SETTINGS.replace("port: 993", "prot: 993") + "piped: maybe\n"))
    found = re.findall(r"file.yaml:(\d+): (.*)", str(refusal.value))
    assert found == [
        ("4", 'No setting is called "prot". Did you mean port?'),
        ("8", '"piped" is given twice. Keep one of them.'),
        ("8", 'piped must be yes or no, not "maybe".'),
    ]


def test_a_file_that_is_all_mistakes_is_not_read_to_its_end(saved):
    with pytest.raises(Refusal, match=r'yaml:1: No setting is called "k0".* hundreds more'):
        read_settings(saved("".join(f"k{number}: x\n" for number in range(1100))))


@pytest.mark.parametrize("said", ["Rabaul→Truk", "Tokyo Express™", "done✓", "Good luckÅ.", "Go¿"])
@pytest.mark.parametrize("before", ["", "#\n", "# Orders for phase 1\nfuel: 3\n" * 200])
def test_a_symbol_among_the_words_does_not_change_the_encoding(said, before):
    text = f"{before}message: {said}\n"
    assert decode(text.encode()) == text
    assert decode(text.encode("cp1252", "ignore")) == text.replace("→", "").replace("✓", "")


def test_a_stray_byte_in_a_comment_spoils_no_order():
    assert decode(b"fuel: 3\n# tr\x8fs bien\n").startswith("fuel: 3\n# tr")
