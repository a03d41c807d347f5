"""The blind game's reports, replay, rulebook and computer player."""

import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from pbem import catalog
from pbem.errors import Refusal
from pbem.games.coral_sea.model.events import Misreported
from pbem.games.coral_sea.model.tables import Look
from pbem.referee.exchange import Position, Submission, play
from pbem.referee.order_file import read_sheet
from tests.games.coral_sea.blind.sea import HERE, SURE, THERE, Sea
from tests.games.coral_sea.board import Board, force
from tests.scripted_dice import ScriptedDice

RULEBOOK = (Path(__file__).parents[4] / "docs" / "rules" / "coral-sea.md").read_text("utf-8")


def searched(red, die):
    sea = Sea(red=red)
    before = Position(2, sea.state, {side: sea.view(side) for side in ("allies", "japan")})
    dice = ScriptedDice(usual=SURE | {"identification": die, "hour": 3})
    return sea.rules, play(
        sea.rules, before, {"allies": Submission(force("Blue", search=[THERE]))}, dice
    )


def test_a_report_is_in_the_news_and_on_the_chart_and_a_click_on_it_means_its_area():
    rules, after = searched(["Toho Maru"], 4)
    view = after.views["allies"]
    assert "At 0800 Blue reported one carrier off Guadalcanal." in rules.brief(view).news
    (counter,) = [each for each in rules.charts(view)[0].counters if each.side == "japan"]
    assert (counter.name, counter.figures, counter.members) == ("Report 1", "1 CV?", (THERE,))


def test_the_truth_of_a_false_report_is_told_to_nobody_and_kept_for_the_replay():
    rules, after = searched(["Toho Maru"], 4)
    assert [t.audience for t in after.events if isinstance(t.event, Misreported)] == [()]
    (false,) = rules.false_reports([told.event for told in after.events])
    assert (false.side, false.told, false.truth) == (
        "allies",
        "At 0800 in phase 3 Blue reported one carrier off Guadalcanal.",
        "It was Red: 1 oiler.",
    )
    rules, after = searched(["Toho Maru"], 2)
    assert not list(rules.false_reports([told.event for told in after.events]))


def test_normal_strikes_at_the_loudest_report_and_hard_imagines_the_carriers_there_most():
    sea = Sea(red=None)
    sea.report("allies", "Coral Sea")
    sea.report("allies", THERE, look=Look.SMALL_SHIPS)
    view = sea.view("allies")
    assert sea.rules.advise(view, Random(0))["forces"]["Blue"]["target"] == "Coral Sea"
    states = (sea.rules.imagine([view], Random(seed)) for seed in range(60))
    places = Counter(f.place for s in states for f in s.forces_of("japan") if f.has_carrier)
    assert places["Coral Sea"] > places[HERE] > places[THERE]


def test_the_rulebooks_first_turn_is_forecast_as_printed():
    section = RULEBOOK.partition("## The blind game")[2]
    orders, printed = re.findall(r"```(?:yaml|text)\n(.*?)```", section, re.DOTALL)[:2]
    board = Board(scenario="coral-sea-blind")
    sheet = read_sheet(board.rules, board.view("allies"), "any-game", orders)
    assert sheet.problems == ()
    assert set(printed.splitlines()) <= {each.text for each in sheet.forecast}


def test_the_rulebook_prints_the_scenarios_table_of_reports():
    for truth, looks in Sea().rules.scenario.blind.reported_as.items():
        assert f"| {truth.capitalize()} | {' | '.join(looks)} |" in RULEBOOK


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("fronts: [Coral Sea]", "fronts: [Coral See]", "Did you mean Coral Sea?"),
        ("    an oiler:  ", "    a tanker:  ", "no kind of force is called a tanker"),
    ],
)
def test_a_mistake_in_the_blind_settings_is_named(old, new, words, tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text(catalog.scenario_text("coral-sea-blind").replace(old, new), "utf-8")
    with pytest.raises(Refusal, match=re.escape(words)):
        catalog.load_scenario(file)


@pytest.mark.parametrize("name", ["Lookouts", "Radio intelligence"])
def test_a_force_named_like_another_source_reports_as_a_force(name):
    sea = Sea()
    sea.force("allies", "Blue").name = name
    after = sea.play(allies=force(name, search=[THERE]), usual={"hour": 3})
    news = sea.rules.brief(after.views["allies"]).news
    assert f"At 0800 {name} reported two or more carriers off Guadalcanal." in news


def forecast(sea, typed):
    sheet = read_sheet(sea.rules, sea.view("japan"), "any-game", typed)
    assert sheet.problems == ()
    return sheet.forecast


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("radio deception: Ontong Java", "the enemy will know them to be false"),
        ("radio deception: Guadalcanal", "where your carriers really are"),
        ("forces: {Red: {target: Ontong Java}}", "Red will find nothing"),
        ("forces: {Red: {search: [Coral Sea, Ontong Java]}}", "Red will find nothing"),
        ("air: {Rabaul Bomber 1: {search: Ontong Java}}", "Bomber 1 will find nothing"),
        ("air: {Rabaul Bomber 1: {target: Ontong Java}}", "Bomber 1 will find nothing"),
    ],
)
def test_an_order_that_cannot_work_is_warned_of_with_a_fix(typed, words):
    (warning,) = [each for each in forecast(Sea(), typed) if each.warning]
    assert words in warning.text
    assert warning.fix.value in (None, ["Coral Sea"])


def test_signals_from_where_the_carriers_were_before_they_went_home_are_a_fair_ruse():
    typed = "forces: {Red: {then: return to Rabaul}}\nradio deception: Guadalcanal"
    assert not [each for each in forecast(Sea(), typed) if each.warning]


@pytest.mark.parametrize("front", ["Coral Sea", "Brisbane"])
def test_a_bomber_is_told_when_the_weather_will_hide_everything(front):
    sea = Sea()
    sea.state.weather = (front,)
    told = forecast(sea, "air: {Rabaul Bomber 1: {search: Coral Sea}}")
    assert any("can see nothing there" in each.text for each in told) == (front == "Coral Sea")


def test_unnamed_air_units_that_are_hit_are_not_said_to_be_others_than_those_lost():
    sea = Sea()
    sea.air("Shokaku Air 1").steps = 1
    sea.report("japan", HERE)
    after = sea.play(japan=force("Red", target=HERE, fighters=0), usual={"dogfight": 1})
    theirs = sea.rules.brief(after.views["allies"]).losses_of(ours=False)
    assert [(each.name, each.story) for each in theirs] == [
        ("1 carrier air unit", "shot down by fighters off New Caledonia (1 point)"),
        ("5 carrier air units", "hit by fighters off New Caledonia, perhaps among those lost"),
    ]
