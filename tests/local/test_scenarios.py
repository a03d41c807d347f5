"""A designer copies a scenario, checks it, balances it, or writes a game of a new kind."""

import json
import multiprocessing
import re
import subprocess
import sys
import tomllib
from importlib.metadata import entry_points
from pathlib import Path

import pytest
from convoy_drill import ConvoyDrill

from pbem import Refusal, catalog, conformance, simulate
from pbem.installed import game
from pbem.local.balance import confidence_interval
from pbem.local.simulation import computer, play_out

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("name", catalog.scenario_names())
def test_a_copy_differs_only_by_its_name(pbem, name):
    pbem("scenario", "new", "1942 Été indien.yaml", "--from", name)
    copy, original = (catalog.load_scenario(s).scenario for s in ("1942 Été indien.yaml", name))
    differing = [f for f in copy.__struct_fields__ if getattr(copy, f) != getattr(original, f)]
    assert (differing, copy.name) == (["name"], "ete-indien")


def test_a_copy_never_replaces_work_and_a_map_replaces_only_a_map(pbem):
    pbem("scenario", "new", "mine.yaml")
    for _ in range(2):
        assert "No mistakes" in pbem("scenario", "check", "mine.yaml").stdout
    assert "new caledonia" in Path("mine-map.html").read_text("utf-8").lower()
    assert (
        "already exists"
        in pbem("scenario", "check", "mine.yaml", "-o", "mine.yaml", status=1).stderr
    )
    assert (
        "already exists" in pbem("scenario", "new", "mine.yaml", "--from", "samar", status=1).stderr
    )
    assert "--from samar" in pbem("scenario", "new", "samar", status=2).stderr


def test_a_simulation_counts_the_games_that_its_seeds_give(pbem):
    rules, players = catalog.load_scenario("samar"), {"allies": computer, "japan": computer}
    ends = [list(play_out(rules, players, seed))[-1] for seed in (7, 8, 9)]
    said = json.loads(pbem("simulate", "samar", "--games", 3, "--seed", 7, "--json").stdout)
    wins = {side: sum(end.outcome.winners == (side,) for end in ends) for side in players}
    assert (said["games"], said["wins"], said["draws"]) == (3, wins, 0)
    assert said["turns"] == sum(end.exchange - 1 for end in ends)
    carriers = [s for end in ends for s in end.state.ships if (s.kind, s.fate) == ("CVE", "sunk")]
    assert said["losses"]["allies"]["CVE"] == pytest.approx(len(carriers) / 3)
    assert said["seconds"] > 0


def test_the_solomons_count_their_turns_and_their_named_losses():
    balance = simulate("solomons", 1, seed=1, options={"turn limit": 120})
    assert balance.turns == 120 > balance.length_in_exchanges.most
    assert any("cruiser" in losses for losses in balance.losses.values())


def test_the_number_of_jobs_changes_nothing_and_options_and_players_do(pbem):
    def figures(*words):
        return pbem("simulate", "convoy-drill", "--games", 8, *words).stdout.partition("\n")[2]

    assert figures("--jobs", 1) == figures("--jobs", 2) != figures("--option", "par=12")
    assert re.search(r"east +untouched form", figures("--player", "East=untouched-form"))
    assert (
        "Did you mean random"
        in pbem("simulate", "samar", "--player", "japan=rando", status=1).stderr
    )


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_the_interval_is_wilsons(wins, games, low, high):
    assert confidence_interval(wins, games) == pytest.approx((low, high), abs=1e-4)


def test_a_game_that_breaks_names_its_seed(monkeypatch):
    monkeypatch.setattr(ConvoyDrill, "validate", lambda self, state: ["adrift"] * (state.round > 2))
    with pytest.raises(Refusal, match="seed 5 stopped in exchange 2: adrift"):
        simulate("convoy-drill", 3, seed=5, jobs=1)


def test_the_example_scenario_conforms():
    rules = catalog.load_scenario(EXAMPLES / "own-scenario" / "midway.yaml")
    conformance.check_play(rules, range(4))


def test_the_example_game_passes_its_own_test_from_its_own_package(tmp_path, monkeypatch):
    package = EXAMPLES / "own-game"
    declared = tomllib.loads((package / "pyproject.toml").read_text("utf-8"))["project"]
    info = tmp_path / "blockade_runner-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {declared['name']}\nVersion: 1.0\n", "utf-8")
    lines = [f"{name} = {home}" for name, home in declared["entry-points"]["pbem.games"].items()]
    (info / "entry_points.txt").write_text("\n".join(["[pbem.games]", *lines]), "utf-8")
    program = (
        f"import sys; sys.path[:0] = {[str(tmp_path), str(package)]}; import test_conformance;"
        "test_conformance.test_it_passes_the_conformance_suite();"
        "from pbem.cli import main; main(['rules', 'blockade-runner'])"
    )
    assert "BR-5" in subprocess.check_output(
        [sys.executable, "-B", "-c", program], encoding="utf-8"
    )


def test_the_quick_way_to_a_shipped_game_agrees_with_its_entry_point():
    for entry_point in entry_points(group="pbem.games"):
        assert game(entry_point.name) is entry_point.load()


def test_an_interrupted_simulation_stops_at_once_and_leaves_no_process():
    def interrupt():
        raise KeyboardInterrupt

    before = set(multiprocessing.active_children())
    with pytest.raises(KeyboardInterrupt):
        simulate("convoy-drill", 10**9, jobs=2, on_game=interrupt)
    assert set(multiprocessing.active_children()) <= before
