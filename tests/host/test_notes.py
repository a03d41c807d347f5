"""Private notes last as long as the seat does, and no byte of them leaves it."""

import io
import shutil
import zipfile

import pytest

from pbem import Seat, backup
from pbem.envelope import lockbox, parcel
from pbem.envelope.armour import find_blocks
from pbem.record.letters import Orders, unseal
from pbem.seat import club
from pbem.seat.backup import merge
from pbem.seat.files import open_store
from pbem.storage.folder import Folder
from pbem.storage.layout import SEAT_FILE
from tests.table import Table, stored

SECRET = "Zanzibar"
NOTES = f"  He always feints.\n  0102: {SECRET} [is: #1\n"


def type_in(seat, old, new):
    text = seat.form.read_text("utf-8")
    assert old in text
    seat.form.write_text(text.replace(old, new, 1), "utf-8")


def with_notes(seat, notes=NOTES):
    type_in(seat, "\nprivate notes:\n", f"\nprivate notes:\n{notes}")
    return seat


def has_notes(seat):
    return seat.form.read_text("utf-8").count(NOTES) == 1


def folder_of(seat):
    return Folder(seat.folder, SEAT_FILE)


def test_they_outlast_a_suggestion_a_ruling_every_report_and_the_end(table):
    seat = with_notes(table.seats["north"])
    assert (seat.suggest(), has_notes(seat)) == ([seat.form], True)
    table.announce(table.host.amend("Why not", {"flotillas/north/score": 1}))
    assert has_notes(seat)
    table.finish()
    assert has_notes(seat)


def test_to_write_one_changes_no_orders(table):
    seat = table.seats["north"]
    table.order("north")
    before = seat.status()
    assert with_notes(seat).status() == before
    table.play()
    assert (has_notes(seat), seat.status().alerts) == (True, ())
    assert not (seat.folder / "drafts").exists()
    table.order("north")
    type_in(seat, "\nprivate notes:", "\nmessage: Ahoy\nprivate notes:")
    assert seat.status().next_step.action == "seal"


def test_they_outlast_a_report_that_overtakes_a_form_which_cannot_be_read(table):
    seat = table.seats["north"]
    table.order("north")
    type_in(with_notes(seat), "\nfuel:", '\nfuel: ["')
    table.play()
    assert (has_notes(seat), seat.check().problems) == (True, ())


@pytest.mark.parametrize(
    "replacement", [b"fuel: 2", b"\x00\x01\x02\xff" * 99, None], ids=["bare", "junk", "gone"]
)
def test_a_file_without_them_leaves_them_unchanged(table, replacement):
    seat = with_notes(table.seats["north"])
    table.order("north")
    seat.form.write_bytes(replacement) if replacement else seat.form.unlink()
    table.play()
    assert has_notes(seat)
    type_in(seat, NOTES, "")
    seat.suggest()
    assert SECRET not in seat.form.read_text("utf-8")


def test_a_backup_brings_them_back_and_two_copies_pool_theirs(table, tmp_path):
    seat = with_notes(table.seats["north"])
    copy = Seat.restore(tmp_path / "copy", seat.backup(tmp_path / "north.zip"))
    assert has_notes(copy)
    type_in(copy, NOTES, f"{NOTES}  Blue: on my phone\n")
    assert merge(folder_of(seat), folder_of(copy)) is None
    assert f"{NOTES}  - Blue: on my phone\n\n" in seat.form.read_text("utf-8")


def all_that_leaves(table):
    """North sends its letters. Returns each as the host decrypts it, whole and in parts."""
    seat, parts = table.seats["north"], {}
    table.play()
    backup(table.host.folder, table.root / "copy")
    type_in(seat, "\nmessage:\n", "\nmessage: Ahoy\n")
    table.order("north")
    shutil.rmtree(table.host.folder)
    (table.root / "copy").rename(table.host.folder)
    assert table.run().deed == "recalled"
    seat.ask()
    seat.draw()
    seat.propose_pause("2 weeks")
    seat.resign()
    for file in seat.outbox():
        (block,) = find_blocks(file.read_bytes())
        opened = unseal(block, table.keys("host"), "host")
        letter, name = opened.letter, f"{len(parts)} {opened.letter.kind}"
        padded = parcel.decrypt(block.content, table.keys("host"), "host")
        parts |= {name: padded, f"{name} letter": opened.document.text.encode()}
        parts |= {f"{name} {key}": each for key, each in opened.enclosures.items()}
        if isinstance(letter, Orders):
            key = lockbox.one_time_key(table.keys("north").dice_secret, letter.salt)
            parts[f"{name} box"] = lockbox.unlock(letter.box, key)
    record = seat.export(table.root / "mine.zip", partial=True)
    with zipfile.ZipFile(io.BytesIO(record.read_bytes())) as packed:
        parts["record"] = b"".join(map(packed.read, packed.namelist()))
    with open_store(folder_of(seat)) as store:
        store.set(club="https://club.test")
    parts["visit"] = repr(club.visit(folder_of(seat))).encode()
    return parts


def test_no_byte_of_them_leaves_the_seat_and_nothing_that_leaves_is_longer(tmp_path):
    plain = Table(tmp_path / "plain", two_step=True)
    noted = plain.copied_to(tmp_path / "noted")
    with_notes(noted.seats["north"], NOTES * 300)
    sent, otherwise = all_that_leaves(noted), all_that_leaves(plain)
    kinds = {name.split()[1] for name in sent if name.endswith(" letter")}
    assert kinds == {"answer", "orders", "key", "recap", "request", "proposal", "resignation"}
    assert any(b"Ahoy" in each for each in sent.values())
    assert SECRET in repr(stored(noted.root / "north"))
    assert [name for name, each in sent.items() if SECRET.encode() in each] == []
    assert SECRET not in repr(stored(noted.root / "host"))
    # The visit holds the same letters encrypted, and age gives each a header of random length.
    del sent["visit"], otherwise["visit"]
    assert {k: len(v) for k, v in sent.items()} == {k: len(v) for k, v in otherwise.items()}


def test_they_outlast_an_exchange_with_no_orders_to_give(started, tmp_path):
    table = started("tarawa").copied_to(tmp_path)
    seats = [with_notes(seat) for seat in table.seats.values()]
    assert not all(seat.status().orders_due for seat in seats)
    table.play()
    assert all(has_notes(seat) and seat.status().exchange == 2 for seat in seats)
