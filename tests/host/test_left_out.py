"""Players whom the host has gone on without: revoked, unheard in a recovery, or ahead of it."""

import shutil
import time

import pytest

from pbem import Host, Refusal, Seat, mail_pass
from pbem.record.schedule import DAY
from tests.host import seat_states as states
from tests.table import stored


def seat_a_newcomer(table, invitation):
    table.seats["north"] = Seat.join(table.root / "new", invitation)
    table.send("north", table.seats["north"].outbox()[0])
    table.run()


def test_a_revoked_key_is_sent_its_notice_and_nothing_later(table, pbem):
    old = table.seats["north"]
    invitation = table.host.replace("north", "Stolen").files["north"]
    table.host.look("Not for the thief")
    seat_a_newcomer(table, invitation)
    for letter in (old.ask(), old.seal().file, old.outbox()[0]):
        (delivery,) = table.host.submit(letter)
        (notice,) = delivery.wrote
        told = table.read(notice, "north")
        assert (delivery.fate, told.exchange, len(told.notices)) == ("refused", 1, 1)
    old.open(notice)
    written = old.outbox()
    assert "revoked" in pbem("ask", "north", status=1).stderr
    with pytest.raises(Refusal, match="revoked"):
        old.resign()
    assert old.outbox() == written


def test_by_mail_a_revoked_key_is_answered_once_a_day_at_its_own_address(table, monkeypatch):
    drafts, now = table.root / "drafts", time.time()

    def mailed_for(file):
        before = set(drafts.glob("*.eml"))
        mail_pass([table.host.folder], paths={"drafts": drafts}, message=file.read_bytes())
        return [each.read_text("utf-8") for each in set(drafts.glob("*.eml")) - before]

    old = table.seats["north"]
    table.host.set_address("north", "old@example.org")
    table.host.replace("north", "Gone")
    table.host.set_address("north", "new@example.org")
    monkeypatch.setattr(time, "time", lambda: now)
    mailed_for(old.ask())
    assert mailed_for(old.ask()) == []
    now += DAY
    (mail,) = mailed_for(old.ask())
    assert ("To: old@example.org" in mail, "invitation" in mail) == (True, False)


def test_a_side_that_a_recovery_went_on_without_is_asked_until_its_orders_are_in(table):
    states.recovered_without_our_orders(table)
    table.host.remind()
    assert len(list(table.host.folder.glob("outbox/north/*recall*"))) == 3
    table.send("north", table.seats["north"].outbox()[-1])
    assert "north" not in table.host.status().waiting_for


@pytest.mark.parametrize("letter", ["reply", "orders"])
def test_an_abandonment_stands_and_the_host_is_told_who_is_ahead(table, letter):
    reply = states.recovery_abandoned(table)
    file = reply if letter == "reply" else table.seats["north"].seal().file
    assert "pbem replace" in table.send("north", file).text
    status = table.host.status()
    assert (status.awaiting, "north: Their player holds" in status.mail_trouble[0]) == (
        "orders",
        True,
    )
    assert "new invitation" in table.seats["north"].status().next_step.text
    notes = mail_pass([table.host.folder], paths={"drafts": table.root / "drafts"})
    assert any(note.alert and "given up" in note.text for note in notes)


def test_the_host_can_still_take_up_what_it_had_abandoned_unseen(table):
    states.left_behind(table)
    table.announce(table.host.recover())
    table.run()
    assert (table.host.status().exchange, table.host.status().mail_trouble) == (2, [])
    assert table.seats["north"].status().next_step.action == "seal"


def test_a_loss_after_an_abandonment_still_stops_the_game(table):
    states.left_behind(table)
    seat_a_newcomer(table, table.host.replace("north", "Ahead of us").files["north"])
    entries = stored(table.host.folder)["entries"]
    table.host.submit(Seat(table.root / "north").ask())
    assert table.host.status().awaiting == "orders"
    copy = Host(shutil.copytree(table.host.folder, table.root / "second copy"))
    table.play()
    copy.submit(table.seats["east"].seal().file)
    assert (copy.status().awaiting, stored(copy.folder)["entries"]) == ("recaps", entries)
