import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from pbem import Host
from pbem.errors import Refusal
from pbem.storage.layout import CLUB_FILE, games_in


def newest(folder):
    return max(Path(folder).glob("*.pbem"))


def test_a_turn_from_invitation_to_report(pbem):
    made = pbem(
        "new",
        "game",
        "--scenario",
        "coral-sea",
        "--player",
        "Japan=j@example.org",
        "--option",
        "air-units=one",
    )
    assert f"j@example.org: {newest('game/outbox/japan')}" in made.stdout
    for side in ("allies", "japan"):
        joined = pbem("join", side, newest(f"game/outbox/{side}"), "--name", f"Admiral {side}")
        assert "air units: one" in joined.stdout
        assert "to join" in pbem("run", "game", status=1).stderr
        pbem(
            "submit",
            "game",
            "-",
            stdin=f"Here you are:\n{newest(f'{side}/outbox').read_text('utf-8')}Bye",
        )
    pbem("run", "game")
    for side in ("allies", "japan"):
        assert (
            "Orders for exchange 1 are due"
            in pbem("open", side, newest(f"game/outbox/{side}")).stdout
        )
        pbem("suggest", side)
        assert "No problems" in pbem("check", side).stdout
        pbem("seal", side)
    pbem("submit", "game", newest("allies/outbox"))
    assert "orders from japan" in pbem("run", "game", status=1).stderr
    host, seat = json.loads(pbem("status", "game", "allies", "--json").stdout)
    assert (host["exchange"], host["over"], host["outcome"], host["waiting_for"]) == (
        1,
        False,
        None,
        ["japan"],
    )
    assert (seat["exchange"], seat["orders_due"]) == (1, False)
    pbem("submit", "game", newest("japan/outbox"))
    pbem("run", "game")
    pbem("open", "japan", newest("game/outbox/japan"))
    assert "Admiral allies" in Path("japan/reports/001/report.txt").read_text("utf-8")


def test_the_demo_leaves_a_verified_game_and_names_a_report(pbem, tmp_path):
    named = [line.strip() for line in pbem("demo").stdout.splitlines() if line.endswith(".html")]
    assert len(named) == 3
    assert all(Path(report).is_file() for report in named)
    assert {each.name for each in (tmp_path / "pbem-demo").iterdir()} == {
        "host",
        "allies",
        "japan",
        "archive.zip",
        "replay.html",
    }
    verified = pbem("verify", "pbem-demo/archive.zip", "--seat", "pbem-demo/japan").stdout
    assert verified.count("SHA256:") == 3
    assert "already in use" in pbem("demo", "--out", "pbem-demo", status=1).stderr
    assert "pbem-demo-2" in pbem("demo", "convoy-drill").stdout


def test_check_lists_mistakes_by_file_and_line(pbem, coral_sea):
    Path("mine.yaml").write_text("forces:\n  Chicago:\n    sail: [Brisbaen]\n", "utf-8")
    expected = 'mine.yaml:3: Chicago: no sea area is called "Brisbaen". Did you mean Brisbane?'
    assert expected in pbem("check", "allies", "mine.yaml", status=1).stderr
    assert expected in pbem("seal", "allies", "mine.yaml", status=1).stderr
    checked = json.loads(pbem("check", "allies", "mine.yaml", "--json", status=1).stdout)
    assert [problem["line"] for problem in checked["problems"]] == [3]
    assert checked["orders"]["forces"]["TF 17"]["sail"] == ["Fiji"]


def test_submit_and_open_keep_the_good_files_and_exit_1(pbem, table):
    good = table.seats["north"].seal().file
    assert (
        "missing.pbem: It cannot be read"
        in pbem("submit", "host", "missing.pbem", good, status=1).stderr
    )
    pbem("open", "north", good, newest("host/outbox/north"), status=1)
    assert table.seats["north"].status().receipt == "accepted"


def test_the_hosts_console_shows_no_secret(pbem, coral_sea):
    text = "forces:\n  Secret Name: {ships: Chicago, sail: Brisbane}\nmessage: Private words"
    files = [coral_sea.seats["allies"].seal(text).file, coral_sea.seats["japan"].seal().file]
    shown = "".join(
        pbem(*words).output
        for words in (("submit", "host", *files), ("run", "host"), ("status", "host", "--json"))
    )
    assert not [word for word in ("Secret Name", "Chicago", "Brisbane", "Private") if word in shown]


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("new g --scenario coral-see", 1, "Did you mean coral-sea?"),
        ("new g --scenario coral-sea --option scoring=strcit", 1, "Did you mean strict?"),
        ("new g --scenario coral-sea --option scorng=strict", 1, "Did you mean scoring?"),
        ("new g --scenario coral-sea --player japn=a@example.org", 1, "Did you mean japan?"),
        ("new g --scenario coral-sea --player japan=nobody", 1, "not a mail address"),
        ("new g --scenario coral-sea --player japan", 2, "SIDE=EMAIL"),
        ("new g --scenario coral-sea --seed 1", 2, "No such option"),
        ("new host/game.db/g --scenario coral-sea", 1, "Check the name"),
        ("run north", 1, "is a player's seat"),
        ("seal host", 1, "is a host's folder"),
        ("status nowhere", 1, "not a pbem folder"),
        ("check north nowhere.yaml", 1, "nowhere.yaml: It cannot be read"),
        ("export host -o a.zip", 1, "still on"),
        ("verify north/orders.yaml", 1, "not a pbem archive"),
    ],
)
def test_a_refusal_names_its_cause(pbem, table, words, status, cause):
    assert cause in pbem(*words.split(), status=status).stderr
    assert not Path("g").exists()


def test_a_fault_in_pbem_shows_neither_a_traceback_nor_a_secret(pbem, table, monkeypatch):
    def crash(self, force):
        raise KeyError("Shokaku is at Buna")

    monkeypatch.delenv("PBEM_DEBUG")
    monkeypatch.setattr(Host, "run", crash)
    output = pbem("run", "host", status=1).output
    assert "KeyError" in output
    assert "Shokaku" not in output


def test_help_loads_no_library_but_click():
    program = "import sys, pbem.cli; print(*sorted(sys.modules))"
    loaded = subprocess.check_output([sys.executable, "-c", program], encoding="utf-8").split()
    assert not {"jinja2", "yaml", "sqlite_utils", "cryptography", "msgspec"} & set(loaded)


def test_a_console_that_is_not_utf_8_still_works(tmp_path):
    command = [
        sys.executable,
        "-m",
        "pbem",
        "new",
        tmp_path / "\u73ca\u745a",
        "--scenario",
        "coral-sea",
    ]
    done = subprocess.run(
        command, env={**os.environ, "PYTHONIOENCODING": "cp437"}, capture_output=True, check=False
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_an_option_is_listed_as_a_player_would_type_it(pbem):
    (myoko,) = [line for line in pbem("scenarios").stdout.splitlines() if "myoko=" in line]
    assert myoko.endswith("[no]")


def test_a_club_with_no_games_says_so(tmp_path):
    (tmp_path / CLUB_FILE).touch()
    with pytest.raises(Refusal, match="has no games yet"):
        games_in(tmp_path)
