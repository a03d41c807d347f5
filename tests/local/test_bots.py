"""Anyone's function plays in a simulation, and the example takes a real seat."""

import json
import random
import runpy
from pathlib import Path

import pytest

from pbem import Fate, catalog, simulate
from pbem.local.bots import Bot
from pbem.local.simulation import play_out
from tests.conformance.test_conformance import rules_of

EXAMPLE = Path(__file__).parents[2] / "examples" / "bot" / "bot.py"


def results(player, games=3, **how):
    played = simulate("coral-sea", games, players={"allies": player}, **how)
    return played.endings, played.scores, played.losses


def test_a_bot_gets_its_own_view_as_plain_data_and_its_typed_orders_are_played():
    views = []

    def bot(view, suggest):
        views.append(view)
        return (
            {"forces": {"Chicago": {"sail": "Brisbane -> New Caledonia"}}}
            if len(views) == 1
            else {}
        )

    assert simulate("coral-sea", 1, players={"allies": bot}).dropped == {"allies": 0}
    assert json.loads(json.dumps(views)) == views
    assert {view["side"] for view in views} == {"allies"}
    assert "Rabaul Flotilla" not in json.dumps(views[0])
    assert views[1]["orders"]["forces"]["Chicago"]["sail"] == ["Brisbane", "New Caledonia"]


def test_illegal_orders_are_dropped_and_counted_and_the_rest_stand():
    played = []

    def bot(view, suggest):
        played.append(view["orders"])
        forces = {"Chicago": {"sail": ["Brisbane"]}, "Australia": {"sail": ["Fiji"]}}
        return {} if view["exchange"] else {"forces": forces, "dance": True}

    balance = simulate("coral-sea", 1, players={"allies": bot})
    assert balance.dropped == {"allies": 2}
    assert "Fiji is not next to Cairns" in balance.first_dropped["allies"]
    assert [played[1]["forces"][each]["sail"] for each in ("Chicago", "Australia")] == [
        ["Brisbane"],
        [],
    ]


def test_a_bot_that_uses_random_plays_the_same_games_and_leaves_the_callers_dice_alone():
    def bot(view, suggest):
        return suggest() if random.random() < 0.5 else {}

    before, first = random.getstate(), results(bot)
    assert random.getstate() == before
    random.random()
    assert results(bot) == first != results(bot, seed=3)


def test_a_bot_from_a_file_plays_the_same_on_any_number_of_cores():
    bot = f"{EXAMPLE}:stubborn"
    assert results(bot, jobs=1) == results(bot, jobs=2) != results("normal", jobs=1)


def test_each_level_plays_differently_and_computer_is_normal():
    easy, normal, hard, seer = (
        results(level, 2, jobs=1, effort=0.02) for level in ("easy", "normal", "hard", "all-seeing")
    )
    assert results("computer", 2, jobs=1) == normal
    assert hard == results("hard", 2, jobs=1, effort=0.02)
    assert easy != normal != hard != seer


@pytest.mark.parametrize(
    ("source", "player", "said"),
    [
        ("", "nowhere.py:play", "There is no file nowhere.py"),
        ("", "bot.py", "bot.py names no function"),
        ("def play(view, suggest): ...", "bot.py:paly", "Did you mean play?"),
        ("\nimport nothing_such", "bot.py:play", "could not be loaded, at line 2"),
        ("def play(view, suggest): ...", "bot.py:play", "it returned NoneType"),
        (
            "def play(view, suggest):\n    return view['fleet']",
            "bot.py:play",
            "exchange 1 of the game with seed 0, at line 2: nothing is called fleet",
        ),
    ],
)
def test_a_faulty_bot_is_refused_with_the_cause(pbem, tmp_path, source, player, said):
    (tmp_path / "bot.py").write_text(source, "utf-8")
    words = ("simulate", "coral-sea", "--games", 1, "--player", f"japan={player}")
    assert said in pbem(*words, status=1).stderr


def test_what_a_bot_prints_stays_out_of_the_results(pbem, tmp_path):
    (tmp_path / "bot.py").write_text(
        "def play(view, suggest):\n    print('Hm')\n    return {}", "utf-8"
    )
    ran = pbem("simulate", "coral-sea", "--games", 1, "--player", "japan=bot.py:play", "--json")
    assert json.loads(ran.stdout)["dropped"] == {"japan": 0}
    assert "Hm" in ran.stderr


def test_the_example_takes_a_real_seat(coral_sea):
    take_turn = runpy.run_path(str(EXAMPLE))["take_turn"]
    for _ in range(2):
        assert coral_sea.send("japan", take_turn(coral_sea.seats["japan"])).fate is Fate.ACCEPTED
        coral_sea.play()
    forces = coral_sea.seats["japan"].view().orders["forces"].values()
    assert "never" in [force["withdraw"] for force in forces]


@pytest.mark.parametrize("name", catalog.scenario_names())
def test_a_bot_that_returns_the_suggestion_loses_no_order(name):
    rules, bot = rules_of(name), Bot(lambda view, suggest: suggest(), seed=0)
    *_, last = play_out(rules, dict.fromkeys(rules.scenario.side_ids, bot), 0)
    assert last.outcome
    assert bot.dropped == []
