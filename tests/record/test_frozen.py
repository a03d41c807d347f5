"""Games, seats and archives that an earlier release stored still open, whole, and play on.

`tools/freeze_games.py` adds the files for a new format or edition. None is ever replaced.
"""

import hashlib
import json
import lzma
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import UNSET, UnsetType, defstruct

from pbem import Fate, Host, Seat, catalog, replay, verify
from pbem.engine.canonical import canonical
from pbem.local.simulation import dice_for
from pbem.record.signed import FORMAT
from pbem.referee.exchange import Submission, play, set_up
from tests.stored_fields import RECORD, position_hash, stored_fields, types_of
from tests.table import Table, stored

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
    assert (FROZEN / f"{name}-edition-{edition}-games.json.xz").is_file()


def read_frozen(name):
    return json.loads(lzma.decompress((FROZEN / f"{name}.json.xz").read_bytes()))


def changed_fields(then, now):
    """Structs that would now store other bytes, or fail to read the old. New ones do neither."""
    return [
        path
        for path, old in then.items()
        if path not in now
        or now[path]["always"] != old["always"]
        or not set(old["sometimes"]) <= set(now[path]["sometimes"])
    ]


def test_a_field_that_is_added_to_a_letter_or_an_entry_stays_unset():
    for file in FROZEN.glob("format-*-fields.*"):
        then = read_frozen(file.name.partition(".")[0])
        assert changed_fields(then, stored_fields(RECORD)) == []


def test_a_defaulted_field_is_noticed_and_an_unset_one_is_not():
    def ship(*more):
        return stored_fields({"state": defstruct("Ship", [("name", str), *more])})

    assert changed_fields(ship(), ship(("fuel", int, 0))) == ["state"]
    assert changed_fields(ship(), ship(("fuel", int | UnsetType, UNSET))) == []


@pytest.mark.parametrize(
    "name", sorted(file.name.partition(".")[0] for file in FROZEN.glob("*-games.json.xz"))
)
def test_whole_games_of_a_released_edition_come_out_byte_for_byte(name, tmp_path):
    """From the release's own scenario file, which must keep its meaning, and recorded orders."""
    frozen, edition = read_frozen(name), int(name.split("-")[-2])
    (file := tmp_path / "copied.yaml").write_text(frozen["scenario"], "utf-8")
    for seed, game in enumerate(frozen["games"]):
        scenario = catalog.load_scenario(file, game["options"]).scenario
        rules = catalog.bind(scenario.rules, canonical(scenario), edition)
        position = set_up(rules, dice_for(seed, 0))
        hashes = [position_hash(position)]
        for exchange, orders in enumerate(game["orders"], 1):
            sent = {side: Submission(each) for side, each in orders.items()}
            position = play(rules, position, sent, dice_for(seed, exchange))
            hashes.append(position_hash(position))
        assert (seed, rules.edition, hashes) == (seed, edition, game["hashes"])
    assert changed_fields(frozen["fields"], stored_fields(types_of(rules))) == []


@every_file
def test_the_archive_is_played_again_in_full(file, facts, tmp_path):
    rules = catalog.load_scenario(file.stem.partition("-format-")[0])
    seat = tmp_path / rules.scenario.side_ids[0]
    verdict = verify(tmp_path / "archive.zip", seat=seat, strict=True)
    assert (list(verdict.outcome.winners), verdict.exchanges, verdict.replayed) == (
        facts["winners"],
        facts["exchanges"],
        True,
    )
    (page,) = replay(tmp_path / "archive.zip", tmp_path / "replay.html")
    assert rules.scenario.title in page.read_text("utf-8")


@every_file
def test_the_half_played_game_has_lost_nothing_and_goes_on(file, facts, tmp_path):
    host = Host(tmp_path / "host")
    status = host.status()
    assert (status.exchange, status.waiting_for) == (facts["exchange"], facts["waiting_for"])
    seats = {side: Seat(tmp_path / side) for side in status.sides}
    posted = (each for party in (host, *seats.values()) for each in party.outbox())
    assert facts["outbox"] == {
        each.relative_to(tmp_path).as_posix(): hashlib.sha256(each.read_bytes()).hexdigest()
        for each in posted
    }
    for side, typed in facts["typed"].items():
        assert seats[side].form.read_text("utf-8").endswith(typed)
    for side in status.waiting_for:
        assert host.submit(seats[side].seal().file)[0].fate is Fate.ACCEPTED
    while host.status().exchange == facts["exchange"]:
        for side, sent in host.run().files.items():
            for key in (each for each in seats[side].open(sent)[0].wrote if each.suffix == ".pbem"):
                host.submit(key)
    host.end("Enough")
    archive = host.export(tmp_path / "played on.zip")
    for seat in seats.values():
        assert len(list(seat.folder.glob("reports/*/report.html"))) == facts["exchange"] + 1
    verdict = verify(archive, seat=seats[status.sides[-1]].folder, strict=True)
    assert verdict.rulings[0][1].power == "look"
    editions = {json.loads(row[-2])["edition"] for row in stored(host.folder)["entries"]}
    assert editions == {int(file.stem.rpartition("-")[2])}


@every_file
def test_migration_gives_an_old_folder_the_tables_of_a_new_one(facts, tmp_path):
    def tables(folder):
        with closing(sqlite3.connect(*folder.glob("*.db"))) as db:
            columns = "SELECT m.name, c.* FROM sqlite_master m, pragma_table_info(m.name) c"
            applied = "SELECT migration_set, name FROM _sqlite_migrations"
            return sorted(db.execute(columns), key=str), sorted(db.execute(applied))

    new, side = Table(tmp_path / "new", start=False), Host(tmp_path / "host").status().sides[0]
    Seat(tmp_path / side).status()
    assert tables(tmp_path / "host") == tables(new.host.folder)
    assert tables(tmp_path / side) == tables(new.seats["north"].folder)


@pytest.mark.parametrize("file", sorted(FROZEN.glob("agreements/*.zip")), ids=lambda f: f.stem)
def test_a_game_that_was_stopped_for_a_battle_with_a_draw_on_offer_goes_on(file, tmp_path):
    with zipfile.ZipFile(file) as frozen:
        frozen.extractall(tmp_path)
    host, japan = Host(tmp_path / "host"), Seat(tmp_path / "japan")
    verdict = verify(tmp_path / "archive.zip", seat=japan.folder, strict=True)
    assert str(verdict.outcome) == "a draw by agreement"
    assert japan.status().negotiations.holiday_left == 5
    host.submit(japan.seal("Battle 1: confirm").file)
    japan.open(host.run().files["japan"])
    assert [each.situation.facts["kind"] for each in japan.view().battles] == ["air strike"]
    host.submit(japan.accept("draw"))
    japan.open(host.run().files["japan"])
    assert japan.view().outcome == verdict.outcome
    assert verify(host.export(tmp_path / "played on.zip"), seat=japan.folder, strict=True).replayed
