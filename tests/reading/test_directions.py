"""An order in the wrong place, or in another game's words, is told where and how it belongs."""

import re

import pytest

from pbem.engine.dice import Dice
from pbem.engine.orders.fields import Groups, Section
from pbem.referee.exchange import Submission, play, set_up
from pbem.referee.order_file import read_sheet
from tests.reading.positions import position, read_at

POSITIONS = [
    "coral-sea allies",
    "coral-sea-blind japan",
    "solomons japan",
    "samar allies",
    "tarawa us",
    "atlantic allies",
]


def only_problem(where, typed):
    (problem,) = read_at(where, typed).problems
    return problem.text


def parts_of(where):
    name, side = where.split()
    rules, views = position(name)
    return {
        heading: part.members if isinstance(part, Groups) else part.fields
        for heading, part in rules.form_for(views[side]).fields.items()
        if isinstance(part, Section | Groups) and part.noun != "order"
    }


@pytest.mark.parametrize("where", POSITIONS)
def test_every_unit_under_every_other_heading_is_sent_to_its_own(where):
    parts = parts_of(where)
    assert len(parts) > 1
    for home, units in parts.items():
        # Any name may found a route, which needs no units.
        for heading in parts.keys() - {home, "routes"}:
            for unit in units:
                said = only_problem(where, f"{heading}:\n  {unit}:\n    move: there")
                assert said == f"{unit} belongs under `{home}:`. Move it there, indented."


@pytest.mark.parametrize(
    ("where", "unit", "typed", "meant"),
    [
        ("coral-sea allies", "forces: Chicago", "move: Brisbane", "sail: [Brisbane]"),
        ("coral-sea allies", "forces: TF 17", "return to: Cairns", "then: return to Cairns"),
        ("coral-sea allies", "air: Cairns Bomber", "attack: Buna port", "strike: [Buna port]"),
        ("coral-sea-blind japan", "air: Rabaul Bomber 1", "strike: coral", "target: Coral Sea"),
        ("solomons japan", "forces: Escort", "sail to: Tulagi", "plan: [sail to Tulagi]"),
        ("solomons japan", "forces: Escort", "move: Tulagi", "plan: [sail to Tulagi]"),
        ("solomons japan", "forces: Escort", "come home: yes", "plan: [come home]"),
        ("samar allies", "groups: Destroyers", "fire: Yamato", "targets: [Yamato]"),
        ("samar allies", "groups: Destroyers", "chase: Yamato", "move: chase Yamato"),
        ("tarawa us", "stacks: LVT 2", "target: G4", "fire: G4"),
        ("atlantic axis", "forces: Wolf Pack", "sail: biscay", "patrol: Bay of Biscay"),
    ],
)
def test_another_word_for_an_order_is_answered_with_a_line_that_is_read(where, unit, typed, meant):
    above = unit.replace(": ", ":\n  ") + ":\n    "
    offered = re.findall("`(.*?)`", only_problem(where, above + typed))
    assert offered[0] == meant
    assert read_at(where, above + meant).problems == ()


@pytest.mark.parametrize(
    ("where", "typed", "said"),
    [
        ("coral-sea allies", "forces: {Moresby Bomber: {intercept: never}}", "under `air:`"),
        ("coral-sea allies", "forces: {Moresby Bomber: none}", "under `air:`"),
        ("coral-sea allies", "forces: {night action: yes}", "belongs at the left margin"),
        ("coral-sea allies", "forces: {TF 17: {TF 11: {sail: Fiji}}}", "Indent it less"),
        ("coral-sea allies", "forces: {all: {sail: Fiji}}", "Chicago, S-42, Dummy:`"),
        ("coral-sea allies", "forces: {Chicago: Brisbane}", "indented: `sail: [Brisbane]`"),
        ("coral-sea allies", "Yorktown: {sail: Fiji}", "Give the order to TF 17, under `forces:`"),
        ("coral-sea allies", "sailing order: Yorktown", "is a ship in TF 17. Name the force"),
        ("coral-sea allies", "replace: Moresby Bomber", "There is none to choose now"),
        ("coral-sea allies", "forces: {Chicago: {prefer: carriers}}", "other than carriers"),
        ("coral-sea allies", "forces: {Chicago: {join: Australia}}", "that force's `ships:`"),
        ("coral-sea allies", "air: {Moresby Fighter: {strike: Buna port}}", "only defends"),
        ("coral-sea-blind japan", "night action: yes", "The blind game has no `night action`"),
        ("coral-sea-blind japan", "forces: {Dummy: {intercept: never}}", "nothing intercepts"),
        ("solomons japan", "forces: {Escort: {sleep until: 9}}", "belongs at the left margin"),
        ("solomons japan", "speed: 21", "belongs under a name in `forces:`"),
        ("solomons japan", "forces: {Fubuki 1: {plan: wait}}", "with `ships: [Fubuki 1]`"),
        ("solomons japan", "release: Escort", "Name its ships: Fubuki 1 and Fubuki 2"),
        ("solomons japan", "buy: 2 destroyers", "Choose from Kagero or Fubuki."),
        ("samar allies", "groups: {Carriers: {torpedoes: hold}}", "only cruisers, destroyers"),
        ("samar allies", "set up: {Johnston: D2}", "The set-up is over"),
        ("samar-set-up japan", "groups: {BatDiv 1: {move: flee}}", "Nothing moves or fires yet"),
        ("atlantic axis", "lend: 1", "belongs under `germany:` or `italy:`"),
        ("atlantic axis", "germany: {declare war on Commonwealth: now}", "Choose from"),
        ("atlantic axis", "forces: {U-boat 1: {patrol: Baltic}}", "is a unit in Wolf Pack"),
        ("atlantic allies", "britain: {actions: naval}", "Did you mean `commonwealth:` or `usa:`?"),
        ("atlantic allies", "routes: {Canada: {escort: Western Escorts}}", "with `box: 0`"),
        ("atlantic allies", "forces: {Western Escorts: {commit: always}}", "Allies have none"),
        ("tarawa us", "forces: {Sherman: {move: C4}}", "Did you mean `stacks:`?"),
        ("tarawa us", "ships: {Ringgold: G44}", 'no hex is called "G44"'),
        ("tarawa us", "ships: {Ringgold: [G4, H4]}", "shell takes one value"),
        ("tarawa us", "stacks: {Scout 1: scout}", "put `scout:` on the next line"),
        ("tarawa us", "stacks: {Sherman: {stragglers: halt}}", "only men on foot"),
        ("tarawa japan", "stacks:\n  Rifle 3:\n    lie low:", "write `slip: here`"),
        ("tarawa japan", "stacks: {West gun: lie low}", "a gun cannot slip away"),
        ("tarawa japan", "wire: {Wire 1: C4}", "The set-up is over"),
        ("tarawa-set-up japan", "set up: {Wire 1: C4}", "belongs under `wire:`"),
        ("tarawa-set-up japan", "facing: {HMG: west}", "Choose from West gun or East gun"),
    ],
)
def test_an_order_in_the_wrong_place_is_told_the_right_one_and_no_other(where, typed, said):
    assert said in only_problem(where, typed)


def test_a_weak_guess_comes_with_the_other_choices():
    said = only_problem("atlantic allies", "forces: {Western Escorts: {patrol: Canada}}")
    assert "Did you mean Canadian Coast? If not, choose from Baltic, " in said


def test_a_new_force_may_share_its_name_with_an_order():
    typed = "buy: Fubuki for Transfer\nforces: {Transfer: {plan: wait}}"
    assert read_at("solomons japan", typed).problems == ()


@pytest.mark.parametrize(
    ("where", "unit", "order", "cause"),
    [
        ("coral-sea allies", "Canberra", "fighters: 1", "has no carrier"),
        ("coral-sea allies", "S-42", "withdraw: at once", "fires one salvo and dives"),
        ("coral-sea allies", "S-42", "close: yes", "fires one salvo and dives"),
        ("coral-sea allies", "Dummy", "intercept: never", "never fights"),
        ("coral-sea-blind japan", "Dummy", "withdraw: never", "never fights"),
        ("solomons japan", "Escort", "attack: carrier force", "has no aircraft or submarines"),
        ("solomons japan", "Escort", "night flying: yes", "has no aircraft"),
    ],
)
def test_an_order_that_the_unit_cannot_act_on_gets_a_warning(where, unit, order, cause):
    sheet = read_at(where, f"forces: {{{unit}: {{{order}}}}}")
    (warning,) = (line for line in sheet.forecast if line.warning)
    assert warning.text.startswith(f"{unit} {cause}, so its order for {order.split(':')[0]} does")
    undone = read_at(where, f"forces: {{{unit}: {{{warning.fix.typed}}}}}")
    assert undone == read_at(where, "forces:")


def test_a_carrier_that_is_still_to_be_bought_makes_an_order_for_aircraft_of_use():
    typed = "buy: [12 troops, Zuiho for Escort]\nforces: {Escort: {cover: 2}}"
    assert not [e for e in read_at("solomons japan", typed).forecast if "does nothing" in e.text]


@pytest.mark.parametrize("order", ["commit: always", "asw limit: 3"])
def test_an_order_for_submarines_gets_a_warning_only_where_there_are_none(order):
    rules, _ = position("atlantic")
    now = set_up(rules, Dice(b""))
    for sent in ({"germany": {"build": []}}, {"germany": {"build": ["Graf Spee"]}}):
        orders = {"axis": Submission(sent), "allies": Submission({})}
        now = play(rules, now, orders, Dice(b""))
    typed = f"forces: {{Raider: {{units: Graf Spee, {order}}}, Wolf Pack: {{{order}}}}}"
    sheet = read_sheet(rules, now.views["axis"], "game", typed)
    (warning,) = (line.text for line in sheet.forecast if "does nothing" in line.text)
    assert warning.startswith("Raider has no submarines")
