"""Every mistake of a round is reported, each at the line that holds it."""

import re

import pytest

from pbem import Refusal, catalog


def told(tmp_path, text):
    (tmp_path / "mine.yaml").write_text(text, "utf-8")
    with pytest.raises(Refusal) as caught:
        catalog.load_scenario(tmp_path / "mine.yaml")
    return [
        (int(n), cause) for n, cause in re.findall(r"mine\.yaml:(\d+): (.*)", str(caught.value))
    ]


def edited(scenario, *slips):
    """Each slip is `before<old>new|after`, made at its first match. Also gives their lines."""
    text, lines = catalog.scenario_text(scenario), []
    for slip in slips:
        before, old, new, after = re.fullmatch(r"(?s)(.*)<(.*)>(.*)\|(.*)", slip).groups()
        at = text.index(before + old + after) + len(before)
        text = text[:at] + new + text[at + len(old) :]
        lines.append(text.count("\n", 0, at) + 1)
    return text, lines


# Each wrong word is a right one elsewhere in the file, so its spelling does not give its line away.
WRONG_NAMES = {
    "atlantic": (
        "home port: <Liverpool>yes|",
        "sail: [Canadian Coast, <North Atlantic>Plymouth|",
        "class: <flying boat>Exeter|}",
        "patrol: <Faeroes Gap>submarine|",
    ),
    "coral-sea": (
        "first to move: <japan>Rabaul|",
        "type: <Japanese bomber>Townsville|",
        "bases: [<Buna>claim|",
        "adjacent: [<Coral Sea>allies|",
        "transport: <Transports>transport|",
    ),
    "samar": (
        "class: <Fletcher>lucky|",
        "side: <japan>Kongo|",
        "heading: <south-east>wait|",
        "starts: [<Z14>Yukikaze|",
    ),
    "solomons": ("prize: <Guadalcanal>airstrip|", "home: <Rabaul>japan|", "holder: <japan>Buka|"),
    "tarawa": (
        "reduces to: <Marine half-squad>leader|",
        "weapons: [<US MMG>Marine squad|",
        "type: <Japanese crew>LVT 1|",
    ),
}


@pytest.mark.parametrize("scenario", WRONG_NAMES)
def test_wrong_names_come_together_each_at_its_own_line(tmp_path, scenario):
    text, lines = edited(scenario, *WRONG_NAMES[scenario])
    mistakes = told(tmp_path, text)
    assert [line for line, _ in mistakes] == sorted(lines)
    assert all(" is called " in cause for _, cause in mistakes)


@pytest.mark.parametrize(
    ("scenario", "slip", "cause"),
    [
        ("atlantic", "income: [<>1, |", "a figure for each"),
        ("atlantic", "overflow: <>99|", "one of the results"),
        ("atlantic", "next to: [<>South Atlantic, |", "does not list it in turn"),
        ("atlantic", "units: [<Argus>Kiel|", "no British unit is called Kiel"),
        ("atlantic", "transport: [<>Nomad, |Troopship", "no place for Nomad"),
        ("coral-sea", "{kind: <claim>airstrike|}", "names no bases"),
        ("coral-sea", "    at: [<1>-1|", "lies off the chart"),
        ("coral-sea", "chart: [<1>9|", "west, east, south and north"),
        ("coral-sea", "ships: [<>Nomad, |Myoko, Haguro, Aoba", "Nomad is in no force"),
        ("coral-sea", "type: <Allied fighter>Spitfire|", "no air class is called Spitfire"),
        ("coral-sea", "ships: [Kinugasa, Furutaka<>, Yamato|]", "no ship is called Yamato"),
        ("coral-sea", "at: [153, <-8.6>8.6S|]", "must be a number"),
        ("coral-sea", "full: [0, 10<, 40>|]", "needs 3 values"),
        ("samar", "secondary: 4<, tertiary: 2>|}", "primary, secondary and tertiary"),
        ("samar", "ships in a hex: <8>2|", "must be 7 or more, for"),
        ("solomons", "miles: <42>0|", "must be a whole number from 1"),
        ("solomons", "[<145, 169>169, 145|, -17, -3]", "west, east, south and north"),
        ("samar", "carriers to sink: <>9|", "can be 6 at most"),
        ("samar", "speed: <4>9|, points", "faster than any cycle"),
        ("samar", "{id: <japan>axis|", "must be allies and japan"),
        ("solomons", "{name: Rabaul, at: [<152>52|", "Rabaul needs a hex of its own"),
        ("solomons", "home: <Rabaul>Tulagi|", "must be a port"),
        ("solomons", "abilities: [<>flying 2, |", "no ability is called flying 2"),
        ("tarawa", "o0 w0 <j1>j7| o0 o0 o2", 'is "j7"'),
        ("tarawa", "o0 w0 <j1 >|o0 o0 o2", "has 13 hexes, and the others 14"),
        ("tarawa", "dummy: {kind: <dummy>vehicle|", "needs a chassis"),
        ("tarawa", "\n  wire: <>9|", "the beach has room"),
        ("tarawa", "type: Marine squad, at: <J3>Marine squad|", "no LVT or hex"),
        ("coral-sea", "air: <US carrier air>Allied bomber|", "needs the role carrier air"),
        ("coral-sea", "type: <Allied fighter>Shoho air|", "must be a fighter or a bomber"),
        ("coral-sea", "transport: <Transports>Sims|", "must be a transport in Landing Group"),
        ("coral-sea", "carrier: <Shoho>RO-34|", "RO-34 is not a carrier"),
        ("coral-sea", "bases: [<Buna>Cairns|", "allies cannot airstrike Cairns"),
        ("coral-sea", "name: <TF 11>''|", "cannot be the name of any force"),
        ("samar", "with: <Carriers>Carrier Group|", "no group or ship of this side is called"),
        ("samar", "do: chase, with: <nearest>Kongo|", "no target is called Kongo"),
        ("samar", "do: chase<, with: nearest>|", "chase needs `with:`"),
        ("samar", "option: <myoko>mioko|", "Did you mean myoko?"),
        ("samar", "last round: <4>8|", "ships could sail and see"),
        ("samar", "{id: <japan>2nd|", "starting with a letter"),
        ("solomons", "range: [<2, 3>3, 2|]", "must give the least first"),
        ("solomons", "ferried extra: <>-|2", "from 0 to"),
        ("solomons", "apart by day: <6>20|", "less than the battle's 11 columns"),
        ("solomons", "daylight: [<10, 16>11, 17|", "turns start: 4, 10, 16 and 22"),
        ("tarawa", "type: <8-1>8+1| leader", "no type is called 8+1 leader"),
        ("tarawa", "K4, H7]\n  <>held for a draw: 9\n  |", "could never win"),
        ("tarawa", "type: Marine squad, at: <J3>LVT 1|", "LVT 1 has room for 2 squads"),
        ("atlantic", "transfer pool: [<Graf Zeppelin>Graf Zepelin|*", "mean Graf Zeppelin*?"),
        ("solomons", "month: <August, day: 5>February, day: 31|", "February has 28 days"),
        ("atlantic", "units: [Birmingham<>*|", "only a ship in a transfer pool"),
        ("atlantic", "reserve: [Beaufort 1939<>*|", "only a ship in a transfer pool"),
        ("atlantic", "hulls: [U-boat 3<>*|", "only a ship in a transfer pool"),
        ("atlantic", "item: <cruiser>Repair|", "already means something else"),
        ("atlantic", "item: <cruiser>Hood|", "already means something else"),
        ("atlantic", "item: <submarine>sub-marine|", "Did you mean submarine?"),
        ("atlantic", "transport: [<>Escort 1, |Troopship", "also the name of a pool's unit"),
        ("solomons", "points: <>-|400", "points must be"),
        ("solomons", "fuel: [<>-|", "fuel must be a number from 0 to 1,000"),
        ("solomons", "true at: <9>99|", "must be a number from -80 to 80"),
        ("solomons", "airstrip due: <>-|8", "airstrip due must be"),
        ("solomons", "hour: <10>34|", "from 0 to 23"),
        ("solomons", "ships: [<Saratoga>Fletcher 1|", "kept for a bought Fletcher"),
        ("atlantic", "columns: [1, 2, <3>30|", "from the least up"),
        ("tarawa", "title: <>[a, b] #|", "title must be a single value, not a list"),
        ("tarawa", "dummy: <{kind: dummy}>paper|", "dummy must be keys with values"),
    ],
)
def test_what_does_not_fit_is_told_at_its_line(tmp_path, scenario, slip, cause):
    text, (line,) = edited(scenario, slip)
    mistakes = told(tmp_path, text)
    assert [at for at, said in mistakes if cause in said] == [line], mistakes


@pytest.mark.parametrize(
    ("scenario", "slip", "name"),
    [
        ("samar", "name: <Hoel>Johnston|", "name: Johnston"),
        ("coral-sea", "name: <TF 11>TF 17|", "name: TF 17"),
        ("samar", "name: <Hoel>johnston|", "ohnston, class"),
    ],
)
def test_a_name_given_twice_is_told_at_both_lines(tmp_path, scenario, slip, name):
    text, _ = edited(scenario, slip)
    both = [at for at, line in enumerate(text.split("\n"), 1) if name in line]
    assert [at for at, _ in told(tmp_path, text)] == both
    assert len(both) == 2


def test_the_command_lists_every_slip_of_the_pen_at_once(pbem, tmp_path):
    slips = ("phases: <6>six|", "most <rounds>runds|", "kind: <cruiser>crusier|")
    text, lines = edited("coral-sea", *slips)
    (tmp_path / "mine.yaml").write_text(text, "utf-8")
    said = pbem("scenario", "check", "mine.yaml", status=1).stderr
    assert re.findall(r"mine\.yaml:(\d+): (.*)", said) == [
        (str(lines[0]), 'phases must be a whole number, not "six".'),
        (str(lines[1]), 'No setting is called "most runds". Did you mean most rounds?'),
        (str(lines[2]), 'No choice is called "crusier". Did you mean cruiser?'),
    ]


def test_a_wrong_name_is_not_told_again_as_a_one_way_link(tmp_path):
    text, (line,) = edited("atlantic", "next to: [<North Sea>Nroth Sea|")
    cause = "no sea area is called Nroth Sea. Did you mean North Sea?"
    assert told(tmp_path, text) == [(line, cause)]


@pytest.mark.parametrize(
    ("scenario", "slip"),
    [
        ("coral-sea", "ships: [<Yorktown>yorktown|, Astoria"),
        ("atlantic", "units: [<Birmingham>BIRMINGHAM|"),
        ("atlantic", "transfer pool: [<Graf Zeppelin*>graf zeppelin*|"),
        ("atlantic", "nation: <Canada>CANADA|"),
        ("atlantic", "item: <submarine>Submarine|"),
        ("atlantic", "name: <U-boat>U-Boat|"),
        ("samar", "with: <Carriers>carriers|"),
        ("tarawa", "at: <LVT 1>lvt  1|"),
    ],
)
def test_a_name_may_be_referred_to_in_any_letter_case(tmp_path, scenario, slip):
    (tmp_path / "mine.yaml").write_text(edited(scenario, slip)[0], "utf-8")
    mine = catalog.load_scenario(tmp_path / "mine.yaml").scenario
    assert mine == catalog.load_scenario(scenario).scenario


def test_names_of_one_letter_are_told_apart(tmp_path):
    slips = ("Hoel, class: <Fletcher>H|", "Heermann, class: <Fletcher>H|", "name: <Fujinami>H|")
    text, lines = edited("samar", *slips)
    assert [at for at, _ in told(tmp_path, text)] == sorted(lines[:2])


def test_respelling_a_reference_leaves_a_name_that_looks_like_it(tmp_path):
    text = edited("coral-sea", "name: <TF 11>JAPAN|", "side: <japan>JAPAN|")[0]
    (tmp_path / "mine.yaml").write_text(text, "utf-8")
    assert "JAPAN" in [
        f.name for f in catalog.load_scenario(tmp_path / "mine.yaml").scenario.forces
    ]


def test_names_that_differ_in_a_voicing_mark_are_two_names(tmp_path):
    text = edited("samar", "name: <Hoel>\u304b\u304c|", "name: <Heermann>\u304b\u304b|")[0]
    (tmp_path / "mine.yaml").write_text(text, "utf-8")
    assert catalog.load_scenario(tmp_path / "mine.yaml").scenario.name == "samar"


def test_batches_whose_units_would_share_names_are_told_at_their_lines(tmp_path):
    text, _ = edited("atlantic", "name: <Warhawk>Blenheim|")
    both = [at for at, line in enumerate(text.split("\n"), 1) if "name: Blenheim" in line]
    assert [at for at, _ in told(tmp_path, text)] == both


def test_counts_of_turns_can_be_put_beyond_the_longest_game(tmp_path):
    text = edited("solomons", "foothold turns: <8>9999|", "sleep: <20>1200|")[0]
    (tmp_path / "mine.yaml").write_text(text, "utf-8")
    mine = catalog.load_scenario(tmp_path / "mine.yaml").scenario
    assert (mine.victory.foothold_turns, mine.defaults.sleep) == (9999, 1200)


def test_a_leap_year_has_its_day(tmp_path):
    slip = "year: <1942, month: August, day: 5>1944, month: February, day: 29|"
    (tmp_path / "mine.yaml").write_text(edited("solomons", slip)[0], "utf-8")
    clock = catalog.load_scenario(tmp_path / "mine.yaml").scenario.clock
    dates = [clock.date(1 + 4 * days) for days in (0, 1, 366)]
    assert dates == ["29 Feb 10:00", "1 Mar 10:00", "1 Mar 10:00"]


def test_a_wrong_option_hides_no_other_mistake(tmp_path):
    text, lines = edited("coral-sea", "scoring: <majority>majorty|", "bases: [<Buna>Bunna|")
    assert [at for at, _ in told(tmp_path, text)] == lines


def test_letter_case_is_not_blamed_beside_a_true_mistake(tmp_path):
    text, lines = edited("samar", "class: <Fletcher>FLETCHER|", "speed: <4>9|, points")
    assert [at for at, _ in told(tmp_path, text)] == lines[1:]


def test_a_row_with_its_own_checks_is_told_beside_a_slip_of_the_pen(tmp_path):
    slips = ("dummy: {kind: <dummy>vehicle|", "wire: <6>many|", "o0 w0 <j1>j7| o0 o0 o2")
    text, lines = edited("tarawa", *slips)
    assert [at for at, _ in told(tmp_path, text)] == sorted(lines)
