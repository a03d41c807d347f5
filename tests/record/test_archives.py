import json
import zipfile
from pathlib import Path
from random import Random

import pytest
from convoy_drill import ConvoyDrill

from pbem import Refusal, replay, verify
from pbem.record import archive as archive_format
from tests.table import Table


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("finished"), two_step=True)
    table.finish()
    return table


@pytest.fixture
def files(finished):
    with zipfile.ZipFile(finished.root / "archive.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(folder, files):
    with zipfile.ZipFile(folder / "changed.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return folder / "changed.zip"


def test_the_last_report_brings_each_player_the_archive(finished, tmp_path):
    exported = finished.seats["east"].export(tmp_path / "mine.zip")
    assert exported.read_bytes() == (finished.root / "archive.zip").read_bytes()


def test_an_archive_has_names_and_dates_but_no_address_or_private_key(tmp_path):
    table = Table(tmp_path, players={"north": "north@example.org"})
    with zipfile.ZipFile(table.finish()) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
        assert len(json.loads(archive.read("manifest.json"))["dates"]) == 5
    assert b"North player" in everything
    secrets = [file.read_bytes().strip() for file in tmp_path.glob("*/keys/*.txt")]
    assert not [each for each in (b"example.org", b"PRIVATE KEY", *secrets) if each in everything]


def test_a_change_to_any_signed_file_or_its_loss_is_refused(files, tmp_path):
    rng = Random(5)
    for name in rng.sample(sorted(set(files) - {"manifest.json"}), 40):
        changed = bytearray(files[name])
        changed[rng.randrange(len(changed))] ^= 1
        for variant in (
            {**files, name: bytes(changed)},
            {n: c for n, c in files.items() if n != name},
        ):
            with pytest.raises(Refusal):
                verify(zipped(tmp_path, variant))


def test_a_damaged_zip_is_refused(finished, tmp_path):
    whole, rng = (finished.root / "archive.zip").read_bytes(), Random(2)
    for cut in rng.sample(range(len(whole) - 100), 20):
        for damaged in (whole[:cut], whole[:cut] + whole[cut + 50 :]):
            (tmp_path / "damaged.zip").write_bytes(damaged)
            with pytest.raises(Refusal, match=r"damaged|not a (whole )?pbem archive"):
                verify(tmp_path / "damaged.zip")


def test_an_oversized_or_foreign_archive_is_refused(files, tmp_path, monkeypatch):
    with pytest.raises(Refusal, match="a zip, but not a pbem archive"):
        verify(zipped(tmp_path, {"holiday.jpg": b"\xff\xd8"}))
    monkeypatch.setattr(archive_format, "LARGEST_UNPACKED", 2**20)
    with pytest.raises(Refusal, match="unpacks to over 1 MB"):
        verify(zipped(tmp_path, {**files, "padding": bytes(2**20)}))


def test_what_a_desktop_adds_to_a_zip_is_passed_over(finished, files, tmp_path):
    litter = dict.fromkeys((".DS_Store", "__MACOSX/._terms.json", "Thumbs.db"), b"\0\xff")
    verdict = verify(zipped(tmp_path, files | litter))
    assert verdict.outcome == finished.host.status().outcome


def test_an_archive_with_no_exchange_says_so(files, tmp_path):
    bare = {name: text for name, text in files.items() if not name.startswith("exchanges/")}
    with pytest.raises(Refusal, match="holds no exchange"):
        verify(zipped(tmp_path, bare))


def test_an_archive_from_a_newer_format_is_refused(files, tmp_path):
    with pytest.raises(Refusal, match="newer pbem"):
        verify(zipped(tmp_path, {**files, "manifest.json": b'{"format": 3, "novel": true}'}))


def test_a_seat_from_another_game_is_no_witness(finished, table):
    with pytest.raises(Refusal, match="this seat did not join"):
        verify(finished.root / "archive.zip", seat=table.root / "north")


def test_under_another_edition_it_says_what_it_did_not_check(pbem, finished, monkeypatch):
    monkeypatch.setattr(ConvoyDrill, "edition", 2)
    said = pbem("verify", finished.root / "archive.zip", "--seat", finished.root / "east").stdout
    assert "were NOT checked" in said
    assert replay(finished.root / "archive.zip", "page.html")[0].is_file()


def test_a_side_can_save_its_own_record_when_the_host_vanishes(pbem, table):
    table.play(north="message:\n  east: For you alone")
    table.order("west", "message: Unplayed")
    assert "--partial" in pbem("export", "west", "-o", "west.zip", status=1).stderr
    pbem("export", "west", "-o", "west.zip", "--partial", "--with-replay")
    assert "record of west alone" in pbem("verify", "west.zip").stdout
    with zipfile.ZipFile("west.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert b"Unplayed" in b"".join(files.values())
    assert "For you alone" not in Path("west-replay.html").read_text("utf-8")
    name = "exchanges/0001/shares/west.json"
    with pytest.raises(Refusal, match="exchange 1: the view of west"):
        verify(zipped(table.root, {**files, name: files[name].replace(b'"round":2', b'"round":3')}))


def test_an_export_never_replaces_another_file(finished, tmp_path):
    (tmp_path / "thesis.zip").write_bytes(b"precious")
    with pytest.raises(Refusal, match="already exists"):
        finished.host.export(tmp_path / "thesis.zip")
