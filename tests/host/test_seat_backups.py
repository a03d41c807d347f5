"""A seat as one zip: what it holds, and what a seat that was restored from it knows it lacks."""

import io
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from pbem import Refusal, Seat, verify
from tests.table import Table


def begun_with_a_backup(root, **terms):
    """North's backup is of the moment that it joined."""
    table = Table(root, start=False, **terms)
    backup = table.seats["north"].backup(root / "backup.zip")
    for side, seat in table.seats.items():
        table.send(side, seat.outbox()[0])
    table.run()
    return table, backup


def restored(table, backup):
    table.seats["north"] = seat = Seat.restore(table.root / "restored", backup)
    return seat, [seat.open(f)[0] for f in table.host.submit(seat.outbox()[-1])[0].wrote]


def test_the_host_sends_every_view_again_and_verify_says_what_is_lost(pbem, tmp_path):
    table, backup = begun_with_a_backup(tmp_path)
    for _ in range(2):
        table.play()
    seat, _ = restored(table, backup)
    for view in sorted(tmp_path.glob("north/reports/*/view.json")):
        assert (
            seat.folder / view.relative_to(tmp_path / "north")
        ).read_bytes() == view.read_bytes()
    assert seat.status().exchange == 3
    archive = table.finish()
    said = pbem("verify", archive, "--seat", "restored").stdout
    assert "NOT witness the receipts and notices" in said
    assert "in exchanges 0 to 3." in said
    pbem("verify", archive, "--seat", "restored", "--strict", status=1)
    assert verify(archive, seat=tmp_path / "north", strict=True).unwitnessed is None


def test_it_asks_before_it_releases_the_key_to_orders_that_it_forgot(pbem, tmp_path):
    table, backup = begun_with_a_backup(tmp_path, two_step=True)
    for side in table.seats:
        table.order(side, "fuel: 2")
    calls = table.host.run().files
    seat, deliveries = restored(table, backup)
    assert "does not remember the orders" in " ".join(each.text for each in deliveries)
    assert "pbem unlock restored" in pbem("open", "restored", calls["north"]).stdout
    assert not [file for file in seat.outbox() if "-key-" in file.name]
    pbem("unlock", "restored")
    assert table.send("north", seat.outbox()[-1]).fate == "accepted"
    assert "No key is being held back" in pbem("unlock", "restored", status=1).stderr
    for side in ("east", "south", "west"):
        table.send(side, table.deliver(side, calls[side]).wrote[-1])
    table.run()
    assert seat.view().orders["fuel"] == 2
    # Orders that it sealed itself need no asking.
    assert table.play().absent == []


def test_a_seat_goes_by_command_and_by_a_folder_zipped_by_hand(pbem, table, tmp_path):
    table.seats["north"].form.write_text("fuel: 7 # mine", "utf-8")
    pbem("backup", "--zip", "north", "north.zip")
    assert "already exists" in pbem("backup", "--zip", "north", "north.zip", status=1).stderr
    shutil.make_archive("by-hand", "zip", tmp_path, "north")
    for name in ("north.zip", "by-hand.zip"):
        pbem("restore", seat := tmp_path / f"from {name}", name)
        assert Seat(seat).form.read_text("utf-8") == "fuel: 7 # mine"
        assert (seat / "reports/000/report.txt").read_text("utf-8") == table.report("north")
    assert table.host.submit(Seat(seat).seal().file)[0].fate == "accepted"
    assert "already exists" in pbem("restore", "east", "north.zip", status=1).stderr


def changed(backup, name, change):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(buffer := io.BytesIO(), "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
        new.writestr("../escaped", "x")
    return buffer.getvalue()


def test_a_damaged_backup_is_refused_and_writes_nothing(table, tmp_path):
    backup = table.seats["north"].backup(tmp_path / "backup.zip")

    def astray(store):
        (file := tmp_path / "store").write_bytes(store)
        with closing(sqlite3.connect(file)) as db, db:
            db.execute("UPDATE outbox SET path = '../../escaped'")
        return file.read_bytes()

    other_key = (tmp_path / "east/keys/signing_key").read_bytes()
    for content, cause in (
        (backup.read_bytes()[:-99], "damaged"),
        (changed(backup, "seat.db", lambda store: b"torn" * 999), "The backup.* cannot be used"),
        (changed(backup, "seat.db", astray), "damaged"),
        (changed(backup, "keys/signing_key", lambda key: other_key), "not its seat's"),
    ):
        with pytest.raises(Refusal, match=cause):
            Seat.restore(tmp_path / "new" / "seat", content)
    assert list((tmp_path / "new").iterdir()) == list(tmp_path.glob("**/escaped")) == []
