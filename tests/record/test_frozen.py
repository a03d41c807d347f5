"""Games, seats and archives that an earlier release stored still open, whole, and play on.

`tools/freeze_games.py` adds the files for a new format or edition. None is ever replaced.
"""

import hashlib
import json
import zipfile
from pathlib import Path

import pytest

from pbem import Fate, Host, Seat, catalog, replay, verify
from pbem.record.signed import FORMAT

FROZEN = Path(__file__).parents[1] / "frozen"

every_file = pytest.mark.parametrize("file", sorted(FROZEN.glob("*.zip")), ids=lambda f: f.stem)


@pytest.fixture
def facts(file, tmp_path):
    with zipfile.ZipFile(file) as frozen:
        frozen.extractall(tmp_path)
    return json.loads((tmp_path / "facts.json").read_text("utf-8"))


@pytest.mark.parametrize("name", sorted(set(catalog.scenario_names()) - {"convoy-drill"}))
def test_todays_format_and_edition_are_frozen(name):
    edition = catalog.load_scenario(name).edition
    assert (FROZEN / f"{name}-format-{FORMAT}-edition-{edition}.zip").is_file()


@every_file
def test_the_archive_verifies_and_replays(file, facts, tmp_path):
    scenario, _, edition = file.stem.rpartition("-edition-")
    rules = catalog.load_scenario(scenario.partition("-format-")[0])
    verdict = verify(tmp_path / "archive.zip", seat=tmp_path / rules.scenario.side_ids[0])
    assert (list(verdict.outcome.winners), verdict.exchanges) == (
        facts["winners"],
        facts["exchanges"],
    )
    assert verdict.replayed == (rules.edition == int(edition))
    (page,) = replay(tmp_path / "archive.zip", tmp_path / "replay.html")
    assert rules.scenario.title in page.read_text("utf-8")


@every_file
def test_the_half_played_game_has_lost_nothing_and_goes_on(facts, tmp_path):
    host = Host(tmp_path / "host")
    status = host.status()
    assert (status.exchange, status.waiting_for) == (facts["exchange"], facts["waiting_for"])
    seats = {side: Seat(tmp_path / side) for side in status.sides}
    posted = (file for party in (host, *seats.values()) for file in party.outbox())
    assert facts["outbox"] == {
        file.relative_to(tmp_path).as_posix(): hashlib.sha256(file.read_bytes()).hexdigest()
        for file in posted
    }
    for side, typed in facts["typed"].items():
        assert seats[side].form.read_text("utf-8").endswith(typed)
    for side in status.waiting_for:
        assert host.submit(seats[side].seal().file)[0].fate is Fate.ACCEPTED
    while host.status().exchange == facts["exchange"]:
        for side, file in host.run().files.items():
            for key in (each for each in seats[side].open(file)[0].wrote if each.suffix == ".pbem"):
                host.submit(key)
    host.end("Enough")
    archive = host.export(tmp_path / "played on.zip")
    for seat in seats.values():
        assert len(list(seat.folder.glob("reports/*/report.html"))) == facts["exchange"] + 1
    assert verify(archive, seat=seats[status.sides[-1]].folder).rulings[0][1].power == "look"
