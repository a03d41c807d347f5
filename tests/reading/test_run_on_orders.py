"""Several orders typed as one, lists that are only added to, and YAML's own traps."""

import re

import pytest

from tests.reading.positions import assert_means, read_at

BAKER = "stacks:\n  Baker 3:\n    "
CHICAGO = "forces:\n  Chicago:\n    "
ESCORT = "forces:\n  Escort:\n    "
BISCAY = "forces:\n  Biscay Escorts:\n    "
DESTROYERS = "groups:\n  Destroyers:\n    "
STRIKE_FORCE = "forces:\n  Strike Force:\n    "


def warning_about(where, typed, words):
    (warning,) = (e for e in read_at(where, typed).forecast if e.warning and words in e.text)
    return warning


@pytest.mark.parametrize(
    ("where", "above", "typed", "meant"),
    [
        ("tarawa us", BAKER, "move: C4, fire G4", ["move: [C4]", "fire: G4"]),
        ("tarawa us", BAKER, "move: C4 then advance C5", ["move: [C4]", "advance: C5"]),
        ("tarawa us", BAKER, "move to C4, advance to C5", ["move: [C4]", "advance: C5"]),
        (
            "coral-sea-blind japan",
            STRIKE_FORCE,
            "sail: Solomon Sea, search Coral Sea and Guadalcanal",
            ["sail: [Solomon Sea]", "search: [Coral Sea, Guadalcanal]"],
        ),
        ("coral-sea allies", CHICAGO, "sail = Brisbane", ["sail: [Brisbane]"]),
        (
            "samar allies",
            DESTROYERS,
            "move: chase Yamato at distance 2",
            ["move: chase Yamato", "distance: 2"],
        ),
        (
            "atlantic allies",
            BISCAY,
            "patrol: Faeroes Gap, box 1",
            ["patrol: Faeroes Gap", "box: 1"],
        ),
        ("samar allies", DESTROYERS, "no smoke", ["smoke: no"]),
        (
            "samar allies",
            DESTROYERS,
            "move: chase cruisers at 2 hexes",
            ["move: chase cruisers", "distance: 2"],
        ),
        ("tarawa us", BAKER, "- move to C4\n    - fire at G4", ["move: [C4]", "fire: G4"]),
        ("atlantic allies", "routes:\n  Canada:\n    ", "5", ["points: 5"]),
        ("samar allies", DESTROYERS, "move: flee, smoke", ["move: flee", "smoke: yes"]),
    ],
)
def test_the_lines_that_are_offered_are_all_that_was_meant(where, above, typed, meant):
    (problem,) = read_at(where, above + typed).problems
    assert re.findall("`(.*?)`", problem.text) == meant
    rules_broken = read_at(where, above + "\n    ".join(meant)).problems
    assert all(each.rule for each in rules_broken)


@pytest.mark.parametrize(
    ("where", "typed", "said"),
    [
        ("tarawa us", BAKER + "move: C4, fire at the gun", "is another order. Give it on a line"),
        ("tarawa-set-up japan", "set up: {West gun: C4 facing NW}", "Give it under `facing:`"),
        ("tarawa-set-up japan", "set up: {Rifle 6: H7 (hidden)}", "Give it under `hidden:`"),
        ("tarawa-set-up japan", "set up: {H7: Ensign}", "as in `Ensign: H7`"),
        ("tarawa us", "stacks: {LVT 1: {unload: no}}", "Did you mean never?"),
        ("tarawa us", "stacks: {LVT 1: {move B4}}", "put a colon after the order"),
        ("tarawa us", "stacks: {Baker 1: {move: C4, C5}}", "put [ and ] round it"),
        ("tarawa us", "stacks: {Sherman: stay}", "To change nothing, leave Sherman out"),
        ("tarawa us", "stacks: {Sherman: {facing: NE}}", "Did you mean `face: north-east`?"),
        ("tarawa us", BAKER + "move: [] C4", "between one [ and its ]"),
        ("atlantic allies", "routes: {Canada: cancel}", "`none` here disbands it"),
        ("atlantic allies", "routes: {Canada 2: {sail: North Atlantik}}", "mean North Atlantic?"),
        ("tarawa us", "stacks: {Scout 1: {throw: wire}}", 'no hex is called "wire"'),
        ("atlantic allies", "usa:\n  build:\n    * escort", "with a plain hyphen"),
        ("coral-sea allies", "forces: {Task Force 17: {sail: Fiji}}", "Did you mean TF 17?"),
        ("coral-sea allies", "forces: {Attack: {ships: Chicago}}", "Choose another name"),
        ("solomons japan", "buy: {Convoy: 3 Transprot}", "Did you mean Transport?"),
        ("tarawa us", "stacks: {Baker 1: {advance}}", "`advance` needs a colon"),
        ("atlantic allies", BISCAY + "add: Fiji", "It has Hawkins, Sussex, York and Argus now"),
        ("atlantic allies", BISCAY + "units: [-York, -Argus]", "list all that it is to have"),
        ("atlantic allies", "routes: {Biscay Escorts: {patrol: Baltic}}", "under `forces:`"),
        ("atlantic allies", "usa: {actions: nothing}", "Choose from naval, combined or idle"),
        ("coral-sea allies", CHICAGO + "intercept: nothing", "Did you mean never?"),
        ("samar allies", "Tom wrote:\n> groups:\n>   Escorts: none", "Remove each >"),
        ("solomons japan", ESCORT + "plan: land troops", "ashore, write `unload`"),
        ("solomons japan", ESCORT + "plan: retreat", "write `come home`"),
        ("solomons japan", ESCORT + "plan: refer", 'called "refer". Choose from sail'),
        ("solomons japan", ESCORT + "patrol: Tulagi, Malaita", "`plan: patrol ...`"),
        ("solomons japan", ESCORT + "ships: Kagero 1", "put `for Escort` after it under `buy:`"),
        ("tarawa us", BAKER + "move: C4\n  advance: C5", "under a unit. Indent it further"),
        ("coral-sea allies", CHICAGO + "sail: Brisbane then Fiju", "Did you mean Fiji?"),
        ("coral-sea allies", CHICAGO + "then: dont stay on station", '". Write: stay on station |'),
        ("coral-sea allies", "Hi Dave,\n\nChicago:\n  sail: Brisbane", "belongs under `forces:`"),
        ("coral-sea allies", "forces: {Dummy: {}}\nforces: {Chicago: {}}", "orders under one"),
        ("coral-sea allies", "forces:\n\nCheers\nPS: night action: yes", "This postscript holds"),
        ("coral-sea-blind japan", "Fueling Group: {sail: []}", "Fuelling Group belongs under"),
        ("samar allies", "air: {Flight 1: crusiers}", "Did you mean cruisers?"),
        ("samar allies", DESTROYERS + "targets: cruisers (light)", "Did you mean light cruisers?"),
        ("samar allies", DESTROYERS + "move: make for 5251 -> 5351", "Keep one"),
        ("solomons japan", ESCORT + "plan: sail to Tulagi via Rennell", "a step of its own"),
        ("solomons japan", "buy: I-boat", "write a type: carriers, "),
        ("atlantic allies", "routes: {Canada: {points: +1}}", "could mean so many more"),
        ("atlantic allies", BISCAY + "then: stay at sea", "Write: return | return to PORT"),
        ("atlantic allies", "usa: {build: nothing}", "write `none`"),
    ],
)
def test_a_hint_never_leads_to_another_order(where, typed, said):
    (problem,) = read_at(where, typed).problems
    assert said in problem.text


@pytest.mark.parametrize(
    ("where", "typed", "clean"),
    [
        ("tarawa us", "stacks: {Baker 3: {hold fire}}", BAKER + "hold fire: yes"),
        (
            "solomons japan",
            "buy:\n  Convoy: 3 Transport, Kagero\n  Bougainville: 2 Zero",
            "buy: [3 Transport for Convoy, Kagero for Convoy, 2 Zero for Bougainville]",
        ),
        ("samar allies", 'groups: {Destroyers: {"smoke"}}', DESTROYERS + "smoke: yes"),
        ("samar allies", "groups: {Destroyers: {smoke}}", DESTROYERS + "smoke: yes"),
        ("coral-sea allies", "forces: {Chicago: {intercept: all}}", "forces:"),
        ("atlantic allies", "forces:\n- name: Biscay Escorts\n  box: 1", BISCAY + "box: 1"),
        (
            "solomons japan",
            "buy:\n  4 Transport for Convoy\n  2 Fubuki",
            "buy: [4 Transport for Convoy, 2 Fubuki]",
        ),
        ("solomons japan", ESCORT + "plan: sail to\n      Tulagi", ESCORT + "plan: sail to Tulagi"),
        ("tarawa us", "stacks: {LVT 1: {move:B4}}", "stacks: {LVT 1: {move: B4}}"),
        ("coral-sea allies", "forces:\n- Chicago:\n  - sail: Brisbane", CHICAGO + "sail: Brisbane"),
        (
            "solomons japan",
            "buy: Kongo and Haruna for Escort",
            "buy: [Kongo for Escort, Haruna for Escort]",
        ),
        (
            "solomons japan",
            "buy:\n- Takao, Aoba for Escort\n- Kako for Convoy and Tone for Escort",
            "buy: [Takao for Escort, Aoba for Escort, Kako for Convoy, Tone for Escort]",
        ),
        (
            "solomons japan",
            ESCORT + "plan:\n    - sail to Tulagi, wait 2 turns -> home",
            ESCORT + "plan: [sail to Tulagi, wait 2, come home]",
        ),
    ],
)
def test_what_can_mean_only_one_thing_is_read(where, typed, clean):
    assert_means(where, typed, clean)


def test_a_ship_listed_before_one_that_is_for_a_force_gets_a_warning():
    warning = warning_about("solomons japan", "buy: [Takao, Aoba for Escort]", "Takao will wait")
    assert warning.fix.typed == "buy: [Takao for Escort, Aoba for Escort]"
    assert warning_about("solomons japan", "buy: [Aoba for Escort, Takao]", "Takao will wait")
    mixed = read_at("solomons japan", "buy: [3 Betty, Aoba for Escort]")
    assert not [line for line in mixed.forecast if line.warning]


@pytest.mark.parametrize(
    ("where", "typed", "said", "mended"),
    [
        ("atlantic allies", BISCAY + "units: [Fiji, York, Argus]", "loses Hawkins and Sussex", 5),
        ("solomons japan", ESCORT + "ships: [Fubuki 1, Transport 1]", "leaves Fubuki 2 in", 3),
    ],
)
def test_units_that_a_new_list_leaves_out_are_named(where, typed, said, mended):
    assert len(warning_about(where, typed, said).fix.value) == mended


@pytest.mark.parametrize("typed", ["move: []  # C4", "fire: none  # C4"])
def test_a_value_typed_as_a_comment_beside_the_forms_blank_gets_a_warning(typed):
    assert warning_about("tarawa us", BAKER + typed, '"C4" follows a #')


@pytest.mark.parametrize(
    "wares", ["[Zuiho, {Ryujo: 1 Zero}]", "{2: Kagero}", "{Bougainville: 2 Zero}", "none", "[]"]
)
def test_purchases_under_a_force_in_any_other_shape_are_refused(wares):
    sheet = read_at("solomons japan", f"buy: {{Escort: {wares}}}")
    assert sheet.problems
    assert sheet.orders["buy"] == []
