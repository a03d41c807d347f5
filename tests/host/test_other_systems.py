"""What Windows, a full disk and a power cut would do, staged on whatever system runs the tests."""

import errno
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from pbem import Fate, Host, Refusal, catalog, mail_pass
from pbem.storage import store
from pbem.storage.store import _DURABILITY
from tests.faults import KILLED, Child, disk_full_from, killed_at


def hold_open(patch, name):
    replace = Path.replace

    def as_windows(draft, target):
        if Path(target).name == name:
            raise PermissionError(errno.EACCES, "Access is denied", str(draft))
        return replace(draft, target)

    patch.setattr(Path, "replace", as_windows)


def test_a_form_that_an_editor_holds_open_blocks_nothing_but_its_own_sealing(
    pbem, table, monkeypatch
):
    seat = table.seats["north"]
    seat.form.write_text("exchange: 1\nfuel: 2\n", "utf-8")
    for side in table.seats:
        table.order(side)
    with monkeypatch.context() as patch:
        hold_open(patch, "orders.yaml")
        said = [pbem("open", "north", table.host.run().files["north"]).stdout]
        said += [pbem("status", "north").stdout, pbem("seal", "north", status=1).stderr]
    assert all("orders.yaml could not be brought up to date" in each for each in said)
    assert not any(".part" in each for each in said)
    assert (seat.folder / "reports/001/report.html").is_file()
    assert (seat.status().blocked, "exchange: 2" in seat.form.read_text("utf-8")) == (None, True)
    assert [file.read_text("utf-8") for file in seat.folder.glob("drafts/*")] == [
        "exchange: 1\nfuel: 2\n"
    ]


def test_nor_does_a_report(table, monkeypatch):
    with monkeypatch.context() as patch:
        hold_open(patch, "report.txt")
        assert table.deliver("north", table.host.pause()["north"]).fate is Fate.ACCEPTED
        table.order("north")
    table.seats["north"].status()
    assert "The game is paused." in table.report("north")


def test_a_form_that_is_not_text_is_refused_by_name_and_kept(pbem, table):
    junk = b"\x81\x00\xd8" * 33
    table.seats["north"].form.write_bytes(junk)
    assert "orders.yaml: It is not plain text" in pbem("check", "north", status=1).stderr
    table.play(north="fuel: 1")
    assert [file.read_bytes() for file in table.root.glob("north/drafts/*")] == [junk]


def test_a_rulebook_sent_to_a_file_is_utf_8_whatever_the_code_page():
    command = [sys.executable, "-m", "pbem", "rules", "tarawa"]
    written = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert not written.isascii()
    assert written.decode().splitlines() == catalog.rulebook("tarawa").splitlines()


@pytest.mark.parametrize("is_in_profile", [False, True])
def test_on_windows_only_settings_in_the_users_profile_are_picked_up(
    table, monkeypatch, is_in_profile
):
    (table.root / "mail.yaml").write_text("drafts: drafts", "utf-8")
    monkeypatch.setattr("pbem.mail.games.sys", type("Windows", (), {"platform": "win32"}))
    monkeypatch.setattr(Path, "home", lambda: table.root / ("" if is_in_profile else "Users"))
    said = " ".join(note.text for note in mail_pass([table.host.folder]))
    assert ("may be someone else's" in said) != is_in_profile


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork()")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("fault", [disk_full_from, killed_at])
def test_a_game_is_made_whole_or_not_at_all(tmp_path, fault):
    for number in count():
        folder = tmp_path / str(number)
        ending = Child(["new", folder, "--scenario", "convoy-drill"], fault(number)).wait()
        if ending.status == 0:
            break
        assert ending.status == KILLED or "room" in ending.said
        if not folder.exists():
            Host.new(folder, "convoy-drill")
        assert len(Host(folder).outbox()) == 4
    assert number > 10


def test_a_folder_that_was_there_is_left_as_it_was(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "mail.yaml").touch()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(Refusal, match="could not be made: No space"):
            Host.new(tmp_path, "convoy-drill")
    assert [file.name for file in tmp_path.iterdir()] == ["mail.yaml"]
    assert len(Host.new(tmp_path, "convoy-drill").outbox()) == 4


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
def test_a_receipt_and_its_name_are_on_the_disk_before_submit_returns(table, monkeypatch):
    file, synced = table.seats["north"].seal().file, []
    monkeypatch.setattr(store, "_DURABILITY", _DURABILITY)
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    (receipt,) = table.host.submit(file)[0].wrote
    assert synced == [receipt.stat().st_ino, receipt.parent.stat().st_ino]
    with table.host._store() as host:
        settings = [
            host.db.execute(f"PRAGMA {x}").fetchone()[0] for x in ("synchronous", "fullfsync")
        ]
    assert settings == [3, 1]
