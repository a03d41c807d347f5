"""A typed order is read as meant, or refused with the right hint, in every game."""

import json
import re
from pathlib import Path

import pytest

from pbem.desk.worksheet import read_draft
from pbem.engine.dice import Dice
from pbem.engine.orders.fields import Action, Groups, Phrases, Section, standing
from pbem.reading.document import Pairs, Word
from pbem.reading.orders import Reader
from pbem.referee.exchange import Submission, play, set_up
from pbem.referee.judging import salvage
from pbem.referee.order_file import read_sheet
from pbem.report.rendering import order_form
from tests.games.tarawa.board import Board
from tests.reading.positions import assert_means, position, read_at
from tests.reading.test_order_reader import read

FILES = re.findall(
    r"(?ms)^=== (.*?)\n(.*?)^--- (\w+)\n(.*?)(?=^===|\Z)",
    Path(__file__).with_name("typed_orders.txt").read_text("utf-8"),
)
PLAN = "forces:\n  Escort:\n    plan: "
SAIL = "forces:\n  Chicago:\n    sail: "
MOVE = "stacks:\n  Baker 1:\n    move: "
CONVOY = "forces:\n  Convoy:\n    plan: "
PATROL = "forces:\n  Wolf Pack:\n    patrol: "
WAR = "germany:\n  declare war on USA: "
POSITIONS = [
    "coral-sea",
    "solomons",
    "samar",
    "samar-set-up",
    "tarawa",
    "tarawa-set-up",
    "atlantic",
]
SEPARATORS = [
    " -> ",
    "->",
    " > ",
    " => ",
    " \u2192 ",
    " - ",
    "-",
    " \u2013 ",
    " / ",
    "; ",
    " then ",
]
SEPARATORS += [", then ", " and then ", " to ", " & ", " and "]


def warnings(sheet):
    return [line.text for line in sheet.forecast if line.warning]


def test_every_file_is_tried():
    assert len(FILES) == 80


@pytest.mark.parametrize(("where", "typed", "fate", "wanted"), FILES, ids=range(1, len(FILES) + 1))
def test_a_file_as_people_type_it(where, typed, fate, wanted):
    if fate == "means":
        assert_means(where, typed, wanted)
        return
    sheet = read_at(where, typed)
    said = [str(each) for each in sheet.problems] if fate == "refused" else warnings(sheet)[:1]
    for text, words in zip(said, wanted.strip().splitlines(), strict=True):
        assert words in text


@pytest.mark.parametrize(
    ("where", "start", "stops"),
    [
        ("coral-sea allies", SAIL, ["Brisbane", "New Caledonia"]),
        ("solomons japan", PLAN, ["sail to Choiseul", "sail to Tulagi"]),
        ("solomons japan", PLAN + "sail to ", ["Choiseul", "Tulagi"]),
        ("tarawa us", MOVE, ["C4", "C5"]),
        (
            *("atlantic allies", "routes:\n  Canada:\n    sail: "),
            ["Canadian Coast", "North Atlantic", "Bay of Biscay"],
        ),
    ],
)
def test_a_route_may_have_any_usual_separator(where, start, stops):
    meant = read_at(where, start + (", sail to " if start.endswith("to ") else ", ").join(stops))
    assert not meant.problems
    for separator in SEPARATORS:
        sheet = read_at(where, start + separator.join(stops))
        assert (sheet.problems, sheet.orders) == ((), meant.orders), separator


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("Transport 1-4", [1, 2, 3, 4]),
        ("Transport 1 \u2013 4", [1, 2, 3, 4]),
        ("transports 1 to 4", [1, 2, 3, 4]),
        ("Transport 1..4", [1, 2, 3, 4]),
        ("Transport 1 - Transport 4", [1, 2, 3, 4]),
        ("Transport 1-2, 4 & 13-14", [1, 2, 4, 13, 14]),
        ("Transport 1+2", [1, 2]),
        ("Transport 1/2", [1, 2]),
        ("Transport 1 2", [1, 2]),
        ("[Transport 1,2]", [1, 2]),
        ("Transport #12", [12]),
        ("\n  -Transport 12", [12]),
    ],
)
def test_ranges_and_sisters(typed, numbers):
    sheet = read_at("solomons japan", f"release: {typed}")
    assert sheet.orders["release"] == [f"Transport {number}" for number in numbers]


@pytest.mark.parametrize(
    ("where", "typed", "said"),
    [
        ("solomons japan", "release: Transport 1.2", "so it is not read as Transport 12"),
        ("solomons japan", "release: [+Fubuki 1]", "so it is not read as Fubuki 1"),
        ("solomons japan", "release: Transport 3+", "so it is not read as Transport 3"),
        ("solomons japan", "release: Transport 4-1", "Choose from Transport 1,"),
        ("solomons japan", "release: Transport 13-15", 'no unit is called "Transport 15"'),
        ("solomons japan", "release: Fubuki", "could be Fubuki 1 or Fubuki 2"),
        ("solomons japan", "buy: [-Zero]", "so it is not read as Zero"),
        ("solomons japan", "buy: [Yam for Escort]", "could be Yamato or Yamashiro"),
        ("solomons japan", "wake if: [carriers within lots]", "must be a whole number"),
        ("solomons japan", PLAN + "sail to 9999", "from 0101 to 3424, or name Rabaul,"),
        ("solomons japan", PLAN + "sail to Tulagi at dawn", "[at N knots] [by night]"),
        ("solomons japan", PLAN + "sail at 0615", "looks like a hex or a time of day"),
        ("solomons japan", "exchange: -2", "this seat is at exchange 2"),
        ("coral-sea allies", "forces: {TF 1-7: {sail: Fiji}}", "so it is not read as TF 17"),
        ("coral-sea allies", SAIL + "Fiji via Brisbane, Ellice", "names Fiji and Brisbane"),
        ("atlantic allies", "forces: {Biscay Escorts: {box: -1}}", "so it is not read as 1"),
        ("samar allies", "ships: {Roberts: {smoke: no}, Samuel B. Roberts: }", "given twice"),
        ("samar allies", "groups: {Escorts: {move: Yamato}}", "chase Yamato or cut off Yamato"),
        ("tarawa japan", "stacks: {HMG: {interdict: concealed}}", "mean unless concealed?"),
        ("tarawa-set-up japan", "facing: {West gun: N}", "could be north-west or north-east"),
        ("tarawa us", MOVE + "[C4, #C5]\n    pace: normal", "The # starts a comment"),
    ],
)
def test_what_could_mean_two_things_is_refused(where, typed, said):
    assert said in read_at(where, typed).problems[0].text


@pytest.mark.parametrize(
    ("where", "typed", "lost"),
    [
        ("tarawa us", MOVE + "#C5", "C5"),
        ("tarawa us", MOVE + "# C5", "C5"),
        ("tarawa us", MOVE + "C4 #C5", "C5"),
        ("tarawa us", MOVE + "[] #C5", "C5"),
        ("tarawa us", MOVE + "\n      - C4\n      - #C5", "C5"),
        ("tarawa us", MOVE + "C4  # C5 comes later", None),
        ("tarawa us", MOVE + "C4  #quickly", None),
        ("tarawa us", MOVE + "  # a destination, or hexes to go by", None),
        ("solomons japan", "release: Transport #1, #2", "2"),
        ("solomons japan", "sleep until: #12", "12"),
        ("tarawa us", MOVE + "\n      #C5", "C5"),
        ("tarawa us", MOVE + "\n# C5", "C5"),
        ("tarawa us", MOVE + "C4, C5,\n      #C6", "C6"),
        ("tarawa us", MOVE + "C4,\n      C5 #C6", "C6"),
        ("tarawa us", MOVE + "\n    - C4\n    #C5\n    - C6", "C5"),
        ("tarawa us", MOVE + "#C4\n      - C5", "C4"),
        ("tarawa us", "stacks:\n  Baker 1: #C5", "C5"),
        ("tarawa us", "stacks:\n  Baker 1:\n    # C5", "C5"),
        ("tarawa us", "stacks:\n  Baker 1: #C5\n    pace: double", "C5"),
        ("coral-sea allies", "forces:\n  TF 17: #Fiji", "Fiji"),
        ("coral-sea allies", SAIL + "Brisbane\n    #New Caledonia", "New Caledonia"),
        ("tarawa us", "stacks:\n  Baker 1: #the brave\n    move: C5", None),
        ("tarawa us", "stacks:\n  Baker 1:\n    #move: C5", None),
        ("tarawa us", MOVE + "\n      #- C4\n      - C5", None),
        ("tarawa us", MOVE + "C4\n#think again", None),
    ],
)
def test_a_value_behind_a_comment_sign_is_pointed_out(where, typed, lost):
    sheet = read_at(where, typed)
    said = [re.search(r'"(.*)" follows a #', text) for text in warnings(sheet)]
    assert [each[1] for each in said if each] == [lost] * bool(lost)


@pytest.mark.parametrize(
    ("where", "typed", "echo", "is_warning"),
    [
        (
            *("atlantic axis", "forces: {Wolf Pack: {patrol: biscay}}"),
            *('Wolf Pack: patrol: "biscay" is read as Bay of Biscay.', False),
        ),
        (
            *("samar allies", "ships: {Roberts: {smoke: no}}"),
            *('ships: "Roberts" is read as Samuel B. Roberts.', False),
        ),
        ("solomons japan", "buy: Kinug", 'buy: "Kinug" is read as [Kinugasa].', True),
    ],
)
def test_whatever_is_read_freely_is_said_back_in_full(where, typed, echo, is_warning):
    first = read_at(where, typed).forecast[0]
    assert (first.text, first.warning) == (echo, is_warning)


def test_every_line_that_says_how_something_is_read_is_marked_and_no_other():
    sheet = read_at(
        "solomons japan", "Dear host,\n\nbuy: Zero x2\nforces:\n  Escorts: {ships: Fubuki 1}"
    )
    marked = [line.text for line in sheet.forecast if line.figures.get("read as")]
    assert marked == [line.text for line in sheet.forecast if "is read as" in line.text]
    assert len(marked) == 3 < len(sheet.forecast)


@pytest.mark.parametrize("name", POSITIONS)
def test_nothing_is_said_of_the_forms_own_comments(name):
    rules, views = position(name)
    for side, view in views.items():
        form = order_form(rules, view, "game")
        blanked = re.sub(r"(?m)(?<=: )[^#\n]+(?=  # )", "", form)
        headings = re.sub(r"(?m)^    .*\n", "", form)
        for text in (form, blanked, headings):
            assert not [e for e in warnings(read_at(f"{name} {side}", text)) if "follows a #" in e]


@pytest.mark.parametrize(
    ("plan", "said"),
    [
        ("wait at 0711", "put `sail to 0711` before it"),
        ("wait hex 0711", "put `sail to 0711` before it"),
        ("wait at 312", "put `sail to 0312` before it"),
        ("unload at 0312", "put `sail to 0312` before it"),
        ("wait 0711", "looks like a hex or a time of day"),
        ("wait 0600", "looks like a hex or a time of day"),
        ("wait until 0200", "looks like a hex or a time of day"),
        ("wait turn 12", "or wait until turn N."),
        ("wait to turn 12", "or wait until turn N."),
        ("wait at turn 12", "or wait until turn N."),
        ("wait until 12 turns", 'not "12 turns"'),
        ("wait 1-2", 'not "1-2"'),
        ("unload 100-120", 'not "100-120"'),
        ("sail to 3-12", "Give a hex as the chart numbers it"),
        ("sail from Tulagi", '"from Tulagi" does not fit "sail". Write: sail to PLACE'),
        ("unload troops", "It can stand alone, as `unload`."),
        ("unload, at Tulagi", "Write `sail to Tulagi`, where in the list"),
        ("unload - Tulagi", "Write `sail to Tulagi`, where in the list"),
        ("sail to Tulagi, at night", "write `sail to Tulagi by night`"),
        ("sail to Tulagi come home", "Put commas between: `sail to Tulagi, come home`"),
    ],
)
def test_a_step_that_could_be_misread_has_one_refusal_with_its_remedy(plan, said):
    (problem,) = read_at("solomons japan", PLAN + plan).problems
    assert said in problem.text


@pytest.mark.parametrize("plan", ["wait 312", "wait 06"])
def test_a_count_that_may_be_a_hex_or_an_hour_is_read_with_a_warning(plan):
    assert f'"{plan}" is read as' in warnings(read_at("solomons japan", PLAN + plan))[0]


@pytest.mark.parametrize(
    ("where", "typed", "clean"),
    [
        ("solomons japan", PLAN + "wait till turn 12", PLAN + "wait until turn 12"),
        ("solomons japan", PLAN + "wait for 2 turns", PLAN + "wait 2 turns"),
        ("solomons japan", CONVOY + "load 20 troops", CONVOY + "load troops 20"),
        ("coral-sea allies", SAIL + "Townsville -> Brisbane", SAIL + "Brisbane"),
        ("atlantic axis", WAR + "December 1941", WAR + "Nov/Dec 1941"),
    ],
)
def test_what_can_mean_only_one_thing_is_read(where, typed, clean):
    assert_means(where, typed, clean)


@pytest.mark.parametrize(
    ("where", "typed", "said"),
    [
        ("atlantic axis", WAR + "later", "Choose from now, Sep/Oct 1939,"),
        ("atlantic axis", WAR + "next turn", "now, a date after that, or none"),
        ("atlantic axis", WAR + "1942", "Choose from Jan/Feb 1942,"),
        ("atlantic axis", WAR + "Jul/Aug 41", "Choose from Jul/Aug 1940, Jul/Aug 1941,"),
        ("atlantic axis", "italy: {declare war on UK: now}", "from declare war on Commonwealth or"),
        ("atlantic axis", PATROL + "Biscay -> Faeroes", "one sea area is wanted. Keep one."),
        ("atlantic axis", PATROL + "not Baltic", "Choose from Baltic, North Sea,"),
        ("atlantic axis", "germany: {actions: naval x2}", "as in `naval, naval`"),
        ("solomons japan", "buy: [2-3 Zero]", 'not "2-3". Write: [N] Zero'),
        ("solomons japan", "buy: [Transport 4]", "as in `4 Transport`"),
        ("solomons japan", "buy: [0]", 'no unit is called "0"'),
        ("solomons japan", "release: Transport x4", "Name each unit in its turn"),
        ("solomons japan", "wake if: any force of Tulagi or Rabaul", "names Tulagi and Rabaul"),
        ("coral-sea allies", SAIL + "Brisbane -> Townsville", "`then: return to Townsville`"),
        ("coral-sea allies", "forces: {TF 11/17: {intercept: never}}", "write `TF 11, TF 17:`"),
        ("tarawa japan", "stacks: {HMG: {watch: E3..H3}}", "Name each hex in its turn"),
    ],
)
def test_no_hint_guesses_at_another_meaning(where, typed, said):
    (problem,) = read_at(where, typed).problems
    assert said in problem.text
    assert "Did you mean" not in problem.text


@pytest.mark.parametrize(
    ("names", "like"),
    [
        (["tf 17"], "TF 17"),
        (["TF 1-7"], "TF 17"),
        (["Raiders", "raiders"], "Raiders"),
        (["Sail"], 'the order "sail"'),
    ],
)
def test_the_desk_asks_for_another_name_for_a_force(names, like):
    rules, views = position("coral-sea")
    form = rules.form_for(views["allies"])
    held = standing(form)
    held["forces"] |= dict.fromkeys(names, standing(form.fields["forces"].new))
    orders, (problem,) = read_draft(form, held)
    assert problem.text == (
        f'The name "{names[-1]}" is too like {like}. Give the new force another name.'
    )
    assert set(orders["forces"]) == set(held["forces"]) - {names[-1]}


def test_a_message_for_two_sides_is_never_sent_to_all():
    for heading in ("east & west", "east/west", "-east"):
        sheet = read(f"message:\n  {heading}: Turn on South")
        assert (sheet.messages, len(sheet.problems)) == ({}, 1)


def test_posted_orders_are_read_as_they_always_were():
    rules, views = position("solomons")
    posted = salvage(rules, views["japan"], {"release": ["Transport 1-4"], "keep": "ten"})
    assert posted.orders["release"] == ["Transport 14"]
    assert [problem.path for problem in posted.problems] == [("keep",)]


def orders_on(section):
    for field in section.fields.values():
        if isinstance(field, Groups):
            for member in (field.new, *field.members.values()):
                yield from orders_on(member)
        else:
            yield from orders_on(field) if isinstance(field, Section) else [field]


def is_accepted(field, words):
    if isinstance(field, Action | Phrases) and words in field.verbs:
        return True
    reader = Reader(Section({"order": field}))
    reader.read(Pairs([(Word("order"), Word(words))]))
    return not reader.problems


def offered_by(text):
    """Each run of bare choices, such as `now, later, or none`. Capitals stand for a name."""
    for part in re.split(r"[;:.] |\.$", text):
        choices = re.split(r",? or |, | \| ", part)
        # In a sentence, a choice of several words cannot be told from the words round it.
        shape = r"[a-z0-9 -]+" if " | " in part else r"[a-z0-9-]+"
        words = [each.strip("`") for each in choices]
        if len(choices) > 1:
            yield [e for e in words if re.fullmatch(shape, e) and not re.search(r"\d to \d", e)]


@pytest.mark.parametrize("name", POSITIONS)
def test_every_word_that_a_form_offers_is_accepted(name):
    kinds_of_name = {"ships", "groups"}
    rules, views = position(name)
    refused = set()
    for view in views.values():
        for field in {(e.note, e.help): e for e in orders_on(rules.form_for(view))}.values():
            for choices in (*offered_by(field.note), *offered_by(field.help)):
                misses = {each for each in choices if not is_accepted(field, each)}
                # Where none is a value, the note only describes: `areas, contacts or facilities`.
                if set(choices) - misses - {"none"}:
                    refused |= misses - kinds_of_name
    assert not refused


@pytest.mark.parametrize("name", ["Relief 3 1", "Relief 3-1", "Relief/Zero", "Zero and Kate"])
def test_a_purchase_for_a_force_that_the_file_forms_is_one_purchase(name):
    typed = f"buy: [Transport for {name}]\nforces:\n  {name}:\n    plan: wait"
    sheet = read_at("solomons japan", typed)
    assert (sheet.problems, sheet.orders["buy"]) == ((), [{"do": "Transport", "for": name}])


def test_a_new_name_with_two_numbers_is_not_taken_for_two_old_forces():
    rules, _ = position("solomons")

    def forming(*names):
        buy = [f"Transport for {name}" for name in names]
        return {"sleep until": 1, "buy": buy, "forces": {n: {"plan": ["wait 9"]} for n in names}}

    sent = {"japan": Submission(forming("Relief 2 3", "Relief 1 0")), "allies": Submission({})}
    view = play(rules, set_up(rules, Dice(b"")), sent, Dice(b"")).views["japan"]
    sheet = read_sheet(rules, view, "", json.dumps(forming("Relief 3 1") | {"sleep until": 5}))
    assert (sheet.problems, list(sheet.orders["forces"])[-1]) == ((), "Relief 3 1")


def test_an_action_as_data_needs_no_empty_with():
    def ending(action):
        return json.dumps({"forces": {"Chicago": {"sail": ["Brisbane"], "then": action}}})

    whole = {"do": "stay on station", "with": None}
    assert_means("coral-sea allies", ending({"do": "stay on station"}), ending(whole))
    (problem,) = read_at("coral-sea allies", ending({"do": "return to"})).problems
    assert "needs a port after it" in problem.text


GARRISON = {"Rifle 3": "G4", "West gun": "D4", "Baker 1": "C4", "Sherman": "B3", "Dummy 2": "F6"}


def read_at_tarawa(side, typed, **more):
    board = Board(GARRISON | more)
    return read_sheet(board.rules, board.view(side), "game", typed)


@pytest.mark.parametrize(
    ("side", "typed", "clean"),
    [
        ("japan", "stacks: {Rifle 3: {slip: here}}", "stacks: {Rifle 3: {slip: G4}}"),
        ("japan", "stacks: {Rifle 3: {slip: Lie low}}", "stacks: {Rifle 3: {slip: G4}}"),
        ("us", "ships: {Ringgold: G4}", "ships: {Ringgold: {shell: G4}}"),
    ],
)
def test_a_word_for_its_own_hex_and_a_units_only_order_are_read_and_echoed(side, typed, clean):
    sheet = read_at_tarawa(side, typed)
    assert (sheet.problems, sheet.orders) == ((), read_at_tarawa(side, clean).orders)
    assert any("is read as" in each.text and "G4" in each.text for each in sheet.forecast)


@pytest.mark.parametrize(
    ("side", "typed", "said"),
    [
        ("japan", "rebuild: {Dummy 2: G7}", "Dummy 2 has not been found out"),
        ("japan", "rebuild: {Rifle 3: G7}", "Rifle 3 is no dummy"),
        ("japan", "stacks: {Rifle 3: {slip away: F6}}", "write `slip:` and the hex"),
        ("japan", "stacks: {Rifle 3: slip away to F6}", "indented: `slip: F6`"),
        ("japan", "stacks: {Rifle 3: lie low}", "write `slip: here`"),
        ("japan", "stacks: {Rifle 3: {slip: yes}}", "`here` means G4"),
        ("japan", "stacks: {West gun: {slip: F6}}", "a gun cannot slip away"),
        ("us", "stacks: {Baker 1: {face: NW}}", "only a gun or a tank's turret"),
        ("us", "stacks: {Sherman: {scout: G4}}", "only men on foot can scout"),
        ("us", "shell: G4", "`Ringgold: {shell: G4}`"),
        ("us", "ships: {Ringgold: {fire: G4}}", "Did you mean `shell: G4`?"),
    ],
)
def test_an_order_that_the_form_lacks_there_is_told_why(side, typed, said):
    (problem,) = read_at_tarawa(side, typed).problems
    assert said in problem.text


def test_with_every_dummy_in_play_there_is_none_to_rebuild():
    dummies = {f"Dummy {number}": "F6" for number in range(1, 9)}
    (problem,) = read_at_tarawa("japan", "rebuild: {Dummy 2: G7}", **dummies).problems
    assert "No dummy has been found out" in problem.text


@pytest.mark.parametrize("typed", ["rebuild:", "rebuild: {}", "stacks: {Rifle 3: {scout: none}}"])
def test_an_order_that_is_not_on_the_form_is_let_be_if_it_orders_nothing(typed):
    assert_means("tarawa japan", typed, "stacks:")


def test_a_run_of_dummies_names_the_one_that_needs_no_rebuilding():
    (problem,) = read_at_tarawa("japan", "rebuild: {Dummy 1-2: G7}").problems
    assert "Dummy 2 has not been found out" in problem.text
