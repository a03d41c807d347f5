"""Catching up when the post, the players or the game master do not keep to the happy path."""

import shutil

import pytest

from pbem import Fate, Host, Refusal, Seat, backup, mail_pass
from tests.host.test_recovery import answer, catch_up, every_seat_verifies, history, restore, save
from tests.table import Table


def test_force_is_no_way_round_asking(table):
    save(table)
    table.play()
    lost = restore(table)
    requests = table.host.run(force=True)
    assert requests.deed == "recalled"
    with pytest.raises(Refusal, match="No player has said"):
        table.host.run(force=True)
    answer(table, requests.files, "west")
    table.run(force=True)
    assert history(table) == lost


@pytest.mark.parametrize("copy", [backup, shutil.copytree])
def test_a_copy_made_while_catching_up_asks_afresh(table, copy):
    table.announce(table.host.recover())
    copy(table.host.folder, table.root / "copy")
    table.run()
    table.play()
    lost = restore(table)
    requests = table.host.recover().files
    assert table.host.status().waiting_for == list(table.seats)
    answer(table, requests, *table.seats)
    table.run()
    assert history(table) == lost


def test_the_orders_in_a_late_reply_count(table):
    save(table)
    table.order("north", "fuel: 2")
    restore(table)
    requests = table.host.run().files
    answer(table, requests, "east")
    table.run(force=True)
    late = table.send("north", table.deliver("north", requests["north"]).wrote[0])
    assert (late.fate, "orders for exchange 1" in late.text) == (Fate.ACCEPTED, True)
    table.play()
    assert table.seats["north"].view().orders["fuel"] == 2
    assert every_seat_verifies(table)


def test_giving_up_keeps_the_orders_and_notices_of_the_exchange_that_is_open(table):
    save(table)
    table.announce(table.host.look("A query").step)
    table.order("north", "fuel: 2")
    restore(table)
    answer(table, table.host.run().files, "north")
    table.announce(table.host.recover(abandon=True))
    table.play()
    assert table.seats["north"].view().orders["fuel"] == 2
    assert every_seat_verifies(table)


def test_a_resignation_whose_receipt_is_still_unopened_is_not_lost(table):
    save(table)
    table.host.submit(table.seats["east"].resign("Enough"))
    restore(table)
    catch_up(table)
    assert table.host.status().computer == ["east"]


def test_what_was_lost_reaches_the_host_even_if_it_is_opened_after_the_request(table):
    def post(party):
        mail_pass([table.root / party], paths={"shared_folder": table.root / "sync"})

    (table.root / "sync").mkdir()
    post("host")
    save(table)
    table.host.look("A query")
    table.host.amend("A slip", {"flotillas/north/score": 4})
    post("host")
    lost = restore(table)
    table.host.recover()
    for party in ("host", "east", "host"):
        post(party)
    table.host.run(force=True)
    assert history(table) == lost


def test_a_friend_who_took_a_new_seat_after_the_copy_is_known_by_any_letter(tmp_path):
    host = Host.new(tmp_path / "host", "coral-sea", host_plays="japan")
    Seat.join(tmp_path / "lost seat", host.outbox()[0])
    (tmp_path / "sync").mkdir()

    def post(*parties):
        for party in parties:
            mail_pass([tmp_path / party], paths={"shared_folder": tmp_path / "sync"})

    post("lost seat", "host")
    backup(host.folder, tmp_path / "copy")
    friend = Seat.join(tmp_path / "friend", host.replace("allies", "Disk died").files["allies"])
    post("friend", "host", "friend")
    for _ in range(2):
        friend.seal()
        Seat(host.folder / "japan").seal()
        post("friend", "host", "friend")
    shutil.rmtree(tmp_path / "sync/to-host")
    shutil.rmtree(host.folder)
    (tmp_path / "copy").rename(host.folder)
    host.recover()
    friend.ask()
    post("friend", "host", "friend", "host")
    assert (host.status().exchange, host.status().awaiting) == (4, "orders")
    own_reports = sorted(each.name for each in (host.folder / "japan/reports").iterdir())
    assert own_reports == ["000", "001", "002", "003"]


def test_the_hosts_own_seat_is_no_witness(tmp_path):
    host = Host.new(tmp_path / "host", "coral-sea", host_plays="japan")
    host.submit(Seat.join(tmp_path / "friend", host.outbox()[0]).outbox()[0])
    mail_pass([host.folder])
    host.recover()
    mail_pass([host.folder])
    with pytest.raises(Refusal, match="No player has said"):
        host.run(force=True)


def test_a_copy_from_before_anyone_joined_needs_one_letter_and_no_answers(tmp_path):
    table = Table(tmp_path, start=False)
    save(table)
    for side, seat in table.seats.items():
        table.send(side, seat.outbox()[0])
    table.run()
    table.play()
    lost = restore(table)
    for request in table.host.submit(table.seats["east"].ask())[0].wrote:
        answer(table, {request.parent.name: request}, request.parent.name)
    table.run()
    assert history(table) == lost
    assert every_seat_verifies(table)


def test_an_address_given_while_catching_up_gets_the_request_and_is_kept(tmp_path):
    table = Table(tmp_path, players={"south": "ousted@example.org"})
    save(table)
    invitation = table.host.replace("south", "Gone", address="new@example.org").files["south"]
    table.seats["south"] = Seat.join(tmp_path / "new", invitation)
    table.send("south", table.seats["south"].outbox()[0])
    table.run()
    restore(table)
    answer(table, table.host.run().files, "north", "east", "west")
    assert table.host.status().addresses == {}
    (request,) = table.host.set_address("south", "new@example.org")
    answer(table, {"south": request}, "south")
    table.run()
    status = table.host.status()
    assert (status.addresses, status.mail_trouble) == ({"south": "new@example.org"}, [])


def test_a_side_that_sent_no_reply_gives_its_key_again(tmp_path):
    table = Table(tmp_path, two_step=True)
    save(table)
    for side in table.seats:
        table.order(side)
    table.run()
    restore(table)
    answer(table, table.host.run().files, "east")
    table.run(force=True)
    assert table.run().absent == []
