"""One reader for every kind of field, tried on the drill's form."""

import re
from functools import reduce
from itertools import islice

import pytest

from pbem import catalog
from pbem.engine.dice import Dice
from pbem.engine.orders.fields import standing
from pbem.engine.orders.review import Problem
from pbem.local.simulation import computer, play_out
from pbem.reading.document import from_data
from pbem.referee.exchange import Submission, play, set_up
from pbem.referee.judging import judge, salvage
from pbem.referee.order_file import read_sheet
from pbem.text import decode

RULES = catalog.load_scenario("convoy-drill")
STANDING = {
    "flag": "green",
    "lookouts": ["Ash"],
    "teams": {"TF 3": {"boats": ["Birch"]}},
    "task": {"do": "patrol", "with": "0102"},
}
VIEW = play(RULES, set_up(RULES, Dice(b"")), {"north": Submission(STANDING)}, Dice(b"")).views[
    "north"
]


def read(text):
    return read_sheet(RULES, VIEW, "drill-k3f9", text)


def problems(text):
    return [(problem.line, str(problem)) for problem in read(text).problems]


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("```yaml\nlookouts:[Cedar]\n```", "lookouts", ["Cedar"]),
        ("flag: RED", "flag", "red"),
        ("rally: to Far Bank", "rally", "Far Bank"),
        ("fuel: 07", "fuel", 7),
        ("lights: Yes", "lights", True),
        ("rally: 0102", "rally", "0102"),
        ("rally: no", "rally", "No"),
        ("rally: \u201cfar  bank\u201d", "rally", "Far Bank"),
        ("lookouts: [Cedar, ash]", "lookouts", ["Ash", "Cedar"]),
        ("lookouts: Cedar, Ash", "lookouts", ["Ash", "Cedar"]),
        ("lookouts:\n  - Cedar", "lookouts", ["Cedar"]),
        ("buy: [rope, oil, rope]", "buy", ["rope", "oil", "rope"]),
        ("task: rest", "task", {"do": "rest", "with": None}),
        ("task: Patrol far bank", "task", {"do": "patrol", "with": "Far Bank"}),
        ("task: {escort: [Birch, Ash]}", "task", {"do": "escort", "with": ["Ash", "Birch"]}),
        (
            "screen:\n- [., Ash + Birch]\n- [Cedar]",
            "screen",
            {"Ash": [1, 0], "Birch": [1, 0], "Cedar": [0, 1]},
        ),
        (
            "route: [0108, {to: 0101, speed: 21 kn, do: wait 2}]",
            "route",
            [
                {"to": "0108", "speed": 14, "do": None},
                {"to": "0101", "speed": 21, "do": {"do": "wait", "with": 2}},
            ],
        ),
        ("teams:\n  tf #3:\n    boats: Ash", "teams", {"TF 3": {"boats": ["Ash"]}}),
        (
            "teams:\n  Van: {boats: Ash}",
            "teams",
            {"TF 3": {"boats": ["Birch"]}, "Van": {"boats": ["Ash"]}},
        ),
    ],
)
def test_each_kind_of_field_is_read(text, key, value):
    sheet = read(text)
    assert (sheet.problems, sheet.orders[key]) == ((), value)


def test_omitted_means_unchanged():
    orders = read("fuel: 1\nteams:\n  TF 3:").orders
    assert {key: orders[key] for key in STANDING} == STANDING


def test_none_cancels():
    orders = read("flag: none\nlookouts: none\ntask:\nteams:\n  TF 3: none").orders
    assert [orders[key] for key in STANDING] == ["red", [], {"TF 3": None}, None]


def test_every_mistake_is_listed_at_once_with_its_line_cause_and_nearest_name():
    text = "fuel: 1\nrally: Far Bnak\nlookouts: [Ash, Brich]\n"
    text += "lihgts: yes\nroute: [0101, 0102]\nflag: 7"
    assert problems(text) == [
        (2, 'rally: no buoy is called "Far Bnak". Did you mean Far Bank?'),
        (3, 'lookouts: no boat is called "Brich". Did you mean Birch?'),
        (4, 'No order is called "lihgts". Did you mean lights?'),
        (5, "route: 2 legs need as much fuel (CD-1). Shorten it."),
        (6, 'flag: no choice is called "7". Choose from red or green.'),
    ]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("fuel: 1\nFuel: 2", 2, "given twice"),
        ("fuel: 10", 1, "from 0 to 9"),
        ("fuel: 1.5", 1, "whole number"),
        ("lights: maybe", 1, "yes or no"),
        ("flag: [red, green]", 1, "takes one value"),
        ("lookouts: [Ash, ash]", 1, "listed twice"),
        ("task: rest now", 1, "nothing can follow"),
        ("task: patrol", 1, "needs a buoy"),
        ("route: [{speed: 7}]", 1, "needs `to:`"),
        ("screen: [[Ash + Birch + Cedar]]", 1, "full cell"),
        ("screen: [[., ., ., Ash]]", 1, "outside the grid"),
        ("teams:\n  TF 3:\n  boats: [Ash]", 3, "Indent it further"),
        ("teams:\n  TF 4: none", 2, "Choose from TF 3."),
        ("teams:\n  <b>: {boats: Ash}", 2, "cannot name a team"),
        ("mesage: Hello", 1, "Did you mean message?"),
        ("fuel: 1\nlookouts: [Ash, Birch\nflag: red", 2, "bracket opened here"),
        ("fuel: 1\nflag red\nlights: no", 2, "needs a colon"),
        ("teams:\n    TF 3:\n  Van:", 3, "indentation"),
        ("fuel: &a 1\nrally: *a", 1, "cannot start with"),
        ("route: " + "[" * 2000, 1, "nested"),
        ("fuel: 1\x1b[2J", 1, "control character"),
        ("", 1, "holds no orders"),
        ("exchange: 1", 1, "this seat is at exchange 2"),
        ("game: drill-zzzz", 1, "this seat is at game drill-k3f9"),
        ("side: east", 1, "this seat is at side north"),
        ("message:\n  esat: Hello", 2, "Did you mean east?"),
        ("message: Good hunting  # a bluff", 1, "a private comment, or to be sent?"),
        ("message: Hello\n\n  lights: yes", 3, "looks like an order"),
        ("message:\n  Hello\n  lights: yes", 3, "looks like an order"),
        ("message:\n  lights: yes", 2, "Orders belong above the message"),
        ("TF 3:\n  boats: Ash", 1, "TF 3 belongs under `teams:`"),
        ("message: " + "x" * 4001, 1, "Keep it to 4000"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, line, cause):
    ((found_line, found),) = problems(text)
    assert found_line == line
    assert cause in found


@pytest.mark.parametrize(
    ("text", "messages"),
    [
        ("message: Note: you are #1 & I'm [not]", {"all": "Note: you are #1 & I'm [not]"}),
        ("message: One\n  # private\n  two, three", {"all": "One two, three"}),
        ("message: |\n  One\n  Two", {"all": "One\nTwo"}),
        ('message: "Quoted"  # a comment', {"all": "Quoted"}),
        (
            'message: "Nuts" is what I say to "surrender"',
            {"all": '"Nuts" is what I say to "surrender"'},
        ),
        (
            "message:\n  East, west: Plan B\n  all: Hello",
            {"east": "Plan B", "west": "Plan B", "all": "Hello"},
        ),
        ("message:\n  east: Meet at #2: dawn", {"east": "Meet at #2: dawn"}),
        ("message:\n  Good luck #1", {"all": "Good luck #1"}),
        ("message:", {}),
    ],
)
def test_a_message_arrives_as_it_was_typed(text, messages):
    sheet = read(text)
    assert (sheet.problems, sheet.messages) == ((), messages)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(("line_end", "indent"), [("\n", "  "), ("\r\n", "\t"), ("\r", "\xa0\xa0")])
def test_a_file_reads_alike_however_it_was_saved(encoding, line_end, indent):
    text = line_end.join(
        ["teams:", f"{indent}Nouméa:", f"{indent * 2}boats: Ash ", "message: Ça va"]
    )
    sheet = read(decode(text.encode(encoding)))
    assert (sheet.orders["teams"]["Nouméa"], sheet.messages) == (
        {"boats": ["Ash"]},
        {"all": "Ça va"},
    )


def test_a_host_drops_only_the_faulty_orders():
    sent = {"fuel": 1, "route": ["0101", "0102"], "flag": "mauve", "lights": True, "junk": [{}]}
    judged = salvage(RULES, VIEW, sent)
    assert [judged.orders[key] for key in ("fuel", "route", "flag", "lights")] == [
        1,
        [],
        "green",
        True,
    ]
    assert len(judged.problems) == 3


@pytest.mark.parametrize("name", ["St. Lo", "Samuel B. Roberts", "TF 17"])
def test_the_rule_number_follows_the_cause_whatever_a_ship_is_called(name):
    problem = Problem((), f"{name} is too slow. Tow her.", "SA-1")
    assert str(problem) == f"{name} is too slow (SA-1). Tow her."


@pytest.mark.parametrize("typed", ["0101 0102", "0101-0102", "0101 > 0102", "to 0101, 0102"])
def test_hexes_need_no_commas_between_them(typed):
    assert [leg["to"] for leg in read(f"route: {typed}").orders["route"]] == ["0101", "0102"]


@pytest.mark.parametrize(
    ("teams", "is_doubted"),
    [
        ("{TF 4: {boats: [Cedar]}}", False),
        ("{TF 3a: {boats: [Cedar]}}", False),
        ("{TFF 3: {boats: [Cedar]}}", True),
        ("{TFF 3: {boats: [Birch]}, TF 3: none}", False),
    ],
)
def test_a_new_group_that_is_spelt_like_an_old_one_is_pointed_out(teams, is_doubted):
    sheet = read(f"teams: {teams}")
    doubt = "TFF 3 is read as a new team. If you meant TF 3, correct it."
    assert not sheet.problems
    assert [each.text for each in sheet.forecast if "new team" in each.text] == [doubt] * is_doubted


@pytest.mark.parametrize("nothing", ["none", ""])
def test_none_says_so_where_it_brings_back_a_usual_order(nothing):
    rules = catalog.load_scenario("coral-sea")
    view = set_up(rules, Dice(b"")).views["allies"]
    sheet = read_sheet(rules, view, "game", f"forces:\n  TF 17:\n    intercept: {nothing}")
    (doubt,) = (each for each in sheet.forecast if "`none`" in each.text)
    assert doubt.warning
    assert doubt.text.startswith("TF 17: intercept becomes anything")
    assert "never" in doubt.text


@pytest.mark.parametrize(
    ("name", "exchanges_played", "side", "text", "said"),
    [
        (
            *("coral-sea", 0, "allies", "forces:\n  TF 17:\n    then:"),
            "TF 17: then becomes stay on station, since it is `none` or blank.",
        ),
        (
            *("coral-sea", 0, "allies", "air:\n  Moresby Bomber: none"),
            "air: Moresby Bomber: `none` changes nothing.",
        ),
        (
            *("solomons", 0, "allies", "bases: {Port Moresby: none}"),
            "bases: Port Moresby: `none` cancels all its orders, so attack becomes none.",
        ),
        (
            *("atlantic", 0, "axis", "italy: none"),
            "italy: `none` cancels all its orders, so build becomes none "
            "and declare war on Commonwealth becomes none.",
        ),
        (
            *("samar", 1, "allies", "groups: {Carriers: none}"),
            "groups: Carriers: `none` cancels all its orders, so move becomes stop "
            "and exit becomes no.",
        ),
    ],
)
def test_so_it_does_for_an_action_or_a_whole_unit(name, exchanges_played, side, text, said):
    rules = catalog.load_scenario(name)
    positions = play_out(rules, dict.fromkeys(rules.scenario.side_ids, computer), 0)
    view = next(islice(positions, exchanges_played, None)).views[side]
    sheet = read_sheet(rules, view, "game", text)
    assert [each.text for each in sheet.forecast if "`none`" in each.text] == [said]


@pytest.mark.parametrize("text", ["forces: {TF 17: {sail: none}}", "air: {Moresby Bomber: }"])
def test_a_plain_cancellation_or_a_bare_name_draws_no_warning(text):
    rules = catalog.load_scenario("coral-sea")
    sheet = read_sheet(rules, set_up(rules, Dice(b"")).views["allies"], "game", text)
    assert not sheet.problems
    assert not [each for each in sheet.forecast if "`none`" in each.text]


def _paths_in(orders, above=()):
    for key, value in orders.items():
        yield (*above, key)
        if isinstance(value, dict) and "do" not in value:
            yield from _paths_in(value, (*above, key))


@pytest.mark.parametrize("name", ["atlantic", "coral-sea", "samar", "solomons", "tarawa"])
def test_none_can_be_said_of_every_kind_of_order_and_is_told_in_players_words(name):
    rules = catalog.load_scenario(name)
    said = []
    for position in islice(play_out(rules, dict.fromkeys(rules.scenario.side_ids, computer), 0), 3):
        for view in position.views.values():
            paths = _paths_in(standing(rules.form(view)))
            for path in {(path[0], *path[2:], len(path)): path for path in paths}.values():
                document = from_data(reduce(lambda inner, key: {key: inner}, path[::-1], None))
                said += [each.text for each in judge(rules, view, document).forecast]
    said = [text for text in said if "`none`" in text]
    assert said
    assert not [text for text in said if re.search(r"[{}]|None|True|False", text)]
