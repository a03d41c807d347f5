"""From invitation to report, through the Python API."""

import json
import re
import shutil
import sqlite3

import pytest

from pbem import FaultyOrders, Host, Refusal, Seat, verify
from pbem.host import recording
from tests.table import Table, stored


def test_the_game_starts_only_when_every_side_has_joined(tmp_path):
    table = Table(tmp_path, start=False)
    table.send("north", table.seats["north"].outbox()[0])
    with pytest.raises(Refusal, match="east, south and west to join"):
        table.host.run(force=True)
    with pytest.raises(Refusal, match="No report has come yet"):
        table.seats["north"].seal()


def test_an_untouched_form_is_a_turn_and_silence_is_not(table):
    for side in ("north", "east", "south"):
        table.order(side)
    with pytest.raises(Refusal, match="waiting for orders from west"):
        table.host.run()
    assert table.run(force=True).absent == ["west"]
    assert table.seats["north"].view().absent == ("west",)
    assert "West missed this exchange" in table.report("north")


def test_an_exchange_that_nobody_ordered_is_not_played(table):
    with pytest.raises(Refusal, match="Nobody has sent orders"):
        table.host.run(force=True)


def test_a_side_with_nothing_to_order_is_not_waited_for(table):
    table.play()
    assert table.host.status().waiting_for == ["north", "east", "south"]
    assert not table.seats["west"].status().orders_due
    assert table.play().absent == []
    assert table.seats["west"].status().orders_due


def test_a_side_with_nothing_to_order_can_write_but_cannot_change_the_dice(table, tmp_path):
    table.play()
    for side in ("north", "east", "south"):
        table.order(side)
    without = Host(shutil.copytree(table.host.folder, tmp_path / "without"))
    without.run()
    table.play(west="message: Still here")

    def seed(host):
        rows = stored(host.folder)["secrets"]
        return next(
            json.loads(text)["seed"] for n, holder, text in rows if (n, holder) == (2, "host")
        )

    assert seed(without) == seed(table.host)
    assert "> Still here" in table.report("north")


def test_the_highest_revision_counts_in_whichever_order_they_arrive(table):
    first, second = (table.seats["north"].seal(f"fuel: {fuel}") for fuel in (1, 2))
    assert second.revision > first.revision
    assert table.send("north", second.file).fate == "accepted"
    late = table.send("north", first.file)
    assert late.fate == "refused"
    assert re.search(r"The version sealed on .* UTC is already in", late.text)
    assert f"Revision {second.revision} is" in table.read(late.wrote[0], "north").refused
    table.play()
    assert table.seats["north"].view().orders["fuel"] == 2
    assert "Your orders: 2nd version." in table.report("north")


def test_a_player_is_told_when_a_revision_never_arrived(table):
    table.order("north", "fuel: 1")
    table.seats["north"].seal("fuel: 2")
    for side in ("east", "south", "west"):
        table.order(side)
    opened = table.deliver("north", table.host.run().files["north"])
    assert "Your 2nd version did not count in exchange 1: your 1st version did." in opened.text


def test_the_same_files_give_the_same_record_in_any_order(table, tmp_path):
    copy = Host(shutil.copytree(table.host.folder, tmp_path / "copy"))
    files = [seat.seal("fuel: 3").file for seat in table.seats.values()]
    for host, order in ((table.host, files), (copy, files[::-1])):
        for file in order:
            host.submit(file)
        host.run()
    first, second = ([row[:4] for row in stored(h.folder)["entries"]] for h in (table.host, copy))
    assert len(first) == 3
    assert first == second


def test_a_message_reaches_all_sides_or_only_those_it_names(table):
    table.play(north="message: Fair winds", east="message:\n  south: Let us gang up")
    heard = {side: [m.text for m in seat.view().messages] for side, seat in table.seats.items()}
    assert heard == {
        "north": ["Fair winds"],
        "east": ["Fair winds", "Let us gang up"],
        "south": ["Fair winds", "Let us gang up"],
        "west": ["Fair winds"],
    }
    table.play()
    assert table.seats["south"].view().messages == ()


def test_seal_refuses_faulty_orders_and_writes_nothing(table):
    seat = table.seats["north"]
    with pytest.raises(FaultyOrders) as refused:
        seat.seal("fuel: 99\nflag: mauve")
    assert [problem.line for problem in refused.value.problems] == [1, 2]
    assert len(seat.outbox()) == 1
    assert seat.status().orders_due


def test_a_host_that_is_sent_mistakes_drops_only_those_and_says_so(coral_sea):
    letter = coral_sea.read(coral_sea.seats["allies"].seal().file, "host")
    letter.contents.orders["forces"]["Chicago"]["sail"] = ["Brisbaen"]
    letter.contents.orders["forces"]["Australia"]["sail"] = ["Brisbane"]
    letter.contents.messages["japan"] = "Hi\x1b[2J"
    sent = coral_sea.forge(letter, signer="allies", reader="host")
    (accepted,) = coral_sea.host.submit(sent)
    assert "Brisbaen" not in accepted.text
    assert "Did you mean Brisbane?" in coral_sea.deliver("allies", accepted.wrote[0]).text
    coral_sea.play()
    places = {force.name: force.place for force in coral_sea.seats["allies"].view().known.forces}
    assert (places["Chicago"], places["Australia"]) == ("Townsville", "Brisbane")
    assert 'no sea area is called "Brisbaen"' in coral_sea.report("allies")
    assert "Brisbaen" not in coral_sea.report("japan", "view.json")
    assert coral_sea.seats["japan"].view().messages == ()
    verify(coral_sea.finish())


def test_what_a_player_typed_is_kept_when_the_form_is_replaced(table):
    seat = table.seats["north"]
    seat.form.write_text("fuel: 2  # my own words\nmessage: Ahoy", "utf-8")
    kept, _ = seat.suggest()
    assert "my own words" in kept.read_text("utf-8")
    assert seat.check().messages == {"all": "Ahoy"}
    assert seat.suggest() == [seat.form]
    seat.form.write_text("fuel: 3  # second thoughts", "utf-8")
    table.play()
    assert "exchange: 2" in seat.form.read_text("utf-8")
    assert "second thoughts" in (seat.folder / "drafts/orders-001-2.yaml").read_text("utf-8")


def test_opening_an_old_file_never_touches_the_form(table):
    table.play()
    seat = table.seats["north"]
    seat.form.write_text("fuel: 2", "utf-8")
    for file in sorted((table.root / "host/outbox/north").iterdir()):
        assert table.deliver("north", file).fate == "repeated"
    assert seat.form.read_text("utf-8") == "fuel: 2"


def test_suggestions_differ_unless_they_are_seeded(coral_sea):
    seat = coral_sea.seats["japan"]

    def suggestions(seed):
        return {seat.suggest(seed)[-1].read_text("utf-8") for _ in range(12)}

    assert len(suggestions(7)) == 1
    assert len(suggestions(None)) > 1


def test_an_exchange_that_fails_at_its_last_step_leaves_no_trace(table, monkeypatch):
    for side in table.seats:
        table.order(side)
    before, send_report = stored(table.host.folder, but=()), recording.send_report

    def fail_on_the_last(store, side, since):
        if side == "west":
            raise OSError("The disk is full")
        return send_report(store, side, since)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="disk is full"):  # noqa: PT012
        patch.setattr(recording, "send_report", fail_on_the_last)
        table.host.run()
    assert stored(table.host.folder, but=()) == before
    assert not list(table.root.glob("host/outbox/*/*report-1*"))
    assert table.run().exchange == 1


def test_the_outbox_can_be_written_again_and_never_reuses_a_name(table):
    files = {file: file.read_bytes() for file in table.host.outbox()}
    shutil.rmtree(table.host.folder / "outbox")
    table.play()
    newer = sorted(table.root.glob("host/outbox/north/*"))
    assert newer
    assert min(newer).name > max(file.name for file in files if file.parent.name == "north")
    table.host.outbox()
    assert {file: file.read_bytes() for file in files} == files


def test_folders_work_after_they_are_moved(table, tmp_path):
    table.host = Host(shutil.move(tmp_path / "host", tmp_path / "Mes jeux é"))
    table.seats["north"] = Seat(shutil.move(tmp_path / "north", tmp_path / "a seat"))
    assert verify(table.finish(), seat=tmp_path / "a seat").replayed


def test_a_store_from_a_newer_release_is_refused_untouched(table):
    file = table.host.folder / "game.db"
    db = sqlite3.connect(file)
    db.execute("PRAGMA user_version = 99")
    db.close()
    before = file.read_bytes()
    with pytest.raises(Refusal, match="newer pbem"):
        table.host.status()
    assert file.read_bytes() == before


def test_a_finished_game_takes_nothing_more(table):
    with pytest.raises(Refusal, match="still on"):
        table.host.export(table.root / "early.zip")
    table.finish()
    status = table.seats["east"].status()
    assert (status.over, status.orders_due, status.exchange) == (True, False, 3)
    for step in (table.host.run, table.seats["east"].seal):
        with pytest.raises(Refusal, match="game is over"):
            step()


def test_entries_that_every_side_sees_hold_only_salted_hashes(table):
    table.play(north="message:\n  east: a secret word")
    rows = stored(table.root / "west")["entries"]
    assert "secret word" not in repr(rows)
    entry = json.loads(rows[-1][1])
    assert len({*entry["shares"].values(), entry["umpire"]}) == 5
    salts = {json.loads(text)["salt"] for _, _, text in stored(table.host.folder)["secrets"]}
    assert len(salts) == 10


def test_an_edit_after_sealing_is_noticed(pbem, table):
    seat = table.seats["north"]
    table.order("north")
    seat.form.write_text(seat.form.read_text("utf-8") + "# Only a comment\n", "utf-8")
    assert not seat.status().changed
    seat.form.write_text("fuel: 1\nmessage: Ahoy", "utf-8")
    assert "Your changes are not sealed" in pbem("status", "north").stdout
    assert "Your message to every side: Ahoy" in pbem("seal", "north").stdout
    assert not seat.status().changed


@pytest.mark.parametrize("order", ["teams: {Red: none}", "teams: none"])
def test_a_group_that_is_disbanded_stays_so_through_the_post(table, order):
    table.play(north="teams: {Red: {boats: Ash}}")
    assert "Red:" in table.seats["north"].form.read_text("utf-8")
    table.play(north=order)
    assert table.seats["north"].view().orders["teams"] == {}
    assert "Red:" not in table.seats["north"].form.read_text("utf-8")


def test_the_hosts_computer_closes_the_routes_that_it_replaces(tmp_path):
    table = Table(tmp_path, "atlantic")
    opening = set(table.seats["allies"].check().orders["routes"])
    table.announce(table.host.hand_over("allies", "Called away"))
    del table.seats["allies"]
    table.order("axis")
    table.host.run()
    with table.host._store() as store:
        routes = set(store.view("allies").orders["routes"])
    assert routes
    assert not routes & opening
