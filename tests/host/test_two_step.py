"""Orders are locked first, and unlocked together."""

import json
import shutil

import pytest
from msgspec.structs import replace

from pbem import Host, Refusal, Seat, verify
from pbem.envelope import lockbox
from pbem.record.entries import Lock
from pbem.record.signed import parse, signed
from tests.table import Table, stored


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path, two_step=True)


def lock(table, **orders):
    """Lock every side's orders, and return the calls for keys undelivered."""
    for side in table.seats:
        if side not in orders or orders[side]:
            table.order(side, orders.get(side))
    return table.host.run().files


def key_from(table, side, call):
    (key,) = table.deliver(side, call).wrote
    return key


def test_the_host_holds_no_order_message_or_link_until_the_keys_come(table):
    calls = lock(table, north="rally: Far Bank\nmessage: A secret word")
    letters = [
        json.loads(row[5]) for row in stored(table.host.folder)["letters"] if row[2] == "orders"
    ]
    assert [letter["contents"] for letter in letters] == [None] * 4
    assert len({len(letter["box"]) for letter in letters}) == 1
    assert "secret word" not in repr(stored(table.host.folder))
    with pytest.raises(Refusal, match="waiting for keys"):
        table.host.run()
    for side, call in calls.items():
        table.send(side, key_from(table, side, call))
    table.run()
    assert table.seats["north"].view().orders["rally"] == "Far Bank"
    assert "A secret word" in table.report("east")
    assert verify(table.finish(), seat=table.root / "north").replayed


def test_a_revision_that_crosses_the_lock_is_mentioned_and_stalls_nothing(table):
    calls = lock(table, north="fuel: 1")
    late = table.seats["north"].seal("fuel: 2")
    assert "after the orders were locked" in table.send("north", late.file).text
    opened = table.deliver("north", calls.pop("north"))
    assert "Your 2nd version came too late" in opened.text
    with pytest.raises(Refusal, match="are locked"):
        table.seats["north"].seal()
    table.send("north", opened.wrote[0])
    for side, call in calls.items():
        table.send(side, key_from(table, side, call))
    table.run()
    assert table.seats["north"].view().orders["fuel"] == 1
    assert "Your 2nd version did not count" in table.report("north")


def test_a_missing_key_is_a_missed_turn_named_in_the_record(table):
    calls = lock(table, west="fuel: 1")
    for side in ("north", "east", "south"):
        table.send(side, key_from(table, side, calls[side]))
    assert table.run(force=True).absent == ["west"]
    entry = json.loads(stored(table.root / "east")["entries"][-1][1])
    assert (entry["absent"], entry["withheld"]) == (["west"], ["west"])
    assert table.seats["west"].view().orders["fuel"] == 5
    assert "no key to your orders" in table.report("west")
    verify(table.finish(), seat=table.root / "west")


def test_a_copy_of_the_seat_can_release_the_key(table):
    copy = Seat(shutil.copytree(table.root / "north", table.root / "laptop"))
    (delivery,) = copy.open(lock(table)["north"])
    assert table.send("north", delivery.wrote[0]).fate == "accepted"


def test_a_seat_releases_its_key_for_one_list_only(table):
    call = lock(table)["north"]
    key_from(table, "north", call)
    letter = table.read(call, "north")
    listed = parse(letter.lock.text, Lock)
    other = signed(
        replace(listed, letters={**listed.letters, "east": "0" * 64}), table.keys("host")
    )
    (refused,) = table.seats["north"].open(
        table.forge(letter, signer="host", reader="north", lock=other)
    )
    assert (refused.fate, refused.wrote) == ("refused", ())
    assert "a different list" in refused.text


def test_a_seat_keeps_its_key_if_a_receipted_revision_is_left_out(table, tmp_path):
    for side in table.seats:
        table.order(side)
    cheat = Host(shutil.copytree(table.host.folder, tmp_path / "cheat"))
    table.order("north", "fuel: 9")
    (refused,) = table.seats["north"].open(cheat.run().files["north"])
    assert (refused.fate, refused.wrote) == ("refused", ())
    assert "leaves out your 2nd version" in refused.text


def test_a_wrong_key_is_refused(table):
    key = table.read(key_from(table, "north", lock(table)["north"]), "host")
    (refused,) = table.host.submit(table.forge(key, signer="north", reader="host", key="0" * 64))
    assert "not the key to the orders" in refused.text
    assert "north" in table.host.status().waiting_for


def test_a_box_of_nonsense_is_a_missed_turn_and_stalls_nothing(tmp_path):
    table = Table(tmp_path, two_step=True, missed_turn="wait")
    letter = table.read(table.seats["north"].seal().file, "host")
    box = lockbox.lock(
        b"nonsense", lockbox.one_time_key(table.keys("north").dice_secret, letter.salt)
    )
    table.send("north", table.forge(letter, signer="north", reader="host", box=box))
    assert table.play().absent == ["north"]
    verify(table.finish())


def test_a_host_who_plays_must_wait(tmp_path):
    with pytest.raises(Refusal, match="must wait"):
        Host.new(
            tmp_path / "a",
            "convoy-drill",
            two_step=True,
            host_plays="north",
            missed_turn="computer",
        )
    table = Table(tmp_path, two_step=True, host_plays="north")
    table.order("east")
    with pytest.raises(Refusal, match="terms say to wait"):
        table.host.run(force=True)
