"""A host that is restored from a copy never plays on behind its players' backs, and catches up."""

import shutil
import stat
import threading

import pytest

from pbem import Fate, Host, Refusal, Schedule, Seat, backup, mail_pass, verify
from pbem.envelope.armour import find_blocks
from pbem.record.letters import quoting, seal, unseal
from pbem.record.signed import signed
from tests.table import Table, stored


def save(table):
    return backup(table.host.folder, table.root / "copy")


def save_unawares(table):
    return shutil.copytree(table.host.folder, table.root / "copy")


def restore(table):
    """Lose the host's folder, and return the entries that it held."""
    lost = history(table)
    shutil.rmtree(table.host.folder)
    (table.root / "copy").rename(table.host.folder)
    return lost


def history(table):
    return [row[-2] for row in stored(table.host.folder)["entries"]]


def catch_up(table):
    assert table.run().deed == "recalled"
    return table.run()


def every_seat_verifies(table):
    archive = table.finish()
    return all(verify(archive, seat=seat.folder).replayed for seat in table.seats.values())


@pytest.mark.parametrize("two_step", [False, True])
def test_a_backup_asks_the_seats_and_arrives_at_the_same_record(tmp_path, two_step):
    table = Table(tmp_path, two_step=two_step)
    table.order("north", "fuel: 1")
    save(table)
    table.play(north="fuel: 2")
    table.play(east="message: Hello")
    table.order("south", "message: Already receipted")
    lost = restore(table)
    assert catch_up(table).deed == "recovered"
    assert history(table) == lost
    assert table.host.status().waiting_for == ["north", "east", "west"]
    assert every_seat_verifies(table)
    assert "Already receipted" in table.report("north")


def test_a_backup_will_not_play_the_orders_in_it_before_it_has_asked(table):
    for side in table.seats:
        table.order(side)
    save(table)
    table.play(north="fuel: 2")
    lost = restore(table)
    requests = table.host.run().files
    with pytest.raises(Refusal, match="north, east, south and west must still say"):
        table.host.run()
    for ruling in (lambda: table.host.look("Why not"), lambda: table.host.end("Enough")):
        with pytest.raises(Refusal, match="restored from a copy"):
            ruling()
    assert len(history(table)) == 2
    for side, file in requests.items():
        table.send(side, table.deliver(side, file).wrote[0])
    table.run()
    assert history(table) == lost


def test_any_other_copy_stops_at_the_first_letter_that_proves_it_behind(table):
    save_unawares(table)
    table.play()
    lost = restore(table)
    (kept,) = table.host.submit(table.seats["east"].seal("message: In the post").file)
    assert "restored from a copy" in kept.text
    with pytest.raises(Refusal, match="No player has said"):
        table.host.run(force=True)
    for request in kept.wrote:
        side = request.parent.name
        table.send(side, table.deliver(side, request).wrote[0])
    table.run()
    assert history(table) == lost
    assert "east" not in table.host.status().waiting_for


def test_a_player_cannot_hold_up_the_game_by_saying_that_it_is_further_on(table):
    letter = table.read(table.seats["north"].seal().file, "host")
    (block,) = find_blocks(table.host.pause()["north"].read_bytes())
    bulletin = unseal(block, table.keys("north"), "north").document
    entry = table.read(max(table.root.glob("host/outbox/north/*report*")), "north").entries[0]
    forged = type(entry)(entry.text.replace('"number":1', '"number":2'), entry.signature)
    for proof in (bulletin, forged, entry):
        file = seal(signed(letter, table.keys("north")), table.keys("host").public, quoting(proof))
        table.host.submit(file)
        assert table.host.status().awaiting == "orders"


def test_absences_notices_and_a_lock_are_all_put_back(tmp_path):
    table = Table(tmp_path, two_step=True)
    save(table)
    table.announce(table.host.look("A query").step)
    for side in ("north", "east", "west"):
        table.order(side)
    table.run(force=True)
    table.run()
    table.send("east", table.seats["east"].resign("Enough"))
    table.order("north")
    table.order("south")
    calls = table.host.run().files
    table.send("north", table.deliver("north", calls["north"]).wrote[0])
    lost = restore(table)
    catch_up(table)
    assert history(table) == lost
    assert table.host.status().computer == ["east"]
    table.run()
    assert every_seat_verifies(table)


def answer(table, requests, *sides):
    for side in sides:
        table.send(side, table.deliver(side, requests[side]).wrote[0])


def test_one_seat_is_enough_even_for_an_amendment_that_it_never_saw(table):
    save(table)
    table.play(west="fuel: 2\nmessage:\n  north: For you alone")
    table.announce(table.host.amend("A slip", {"flotillas/north/score": 4040}))
    table.play()
    lost = restore(table)
    answer(table, table.host.run().files, "east")
    table.run(force=True)
    assert history(table) == lost
    assert "For you alone" not in str(stored(table.root / "east"))
    assert every_seat_verifies(table)


def test_a_recovery_record_is_the_same_size_whatever_the_others_ordered(table):
    sizes = set()
    for orders in ("fuel: 1", "buy: " + "oil, " * 400 + "\nmessage:\n  west: " + "Plans. " * 400):
        report = table.read(table.play(north=orders).files["east"], "east")
        sizes |= set(map(len, report.recovery_records.values()))
    # age adds a little random filler of its own.
    assert max(sizes) - min(sizes) < 400 < min(sizes) / 20


def test_orders_whose_receipt_is_still_unopened_are_not_lost(table):
    table.order("north", "fuel: 1")
    save(table)
    table.host.submit(table.seats["north"].seal("fuel: 2").file)
    restore(table)
    catch_up(table)
    table.play()
    assert table.seats["north"].view().orders["fuel"] == 2


def test_a_pause_stays_in_force(table):
    save(table)
    for side, bulletin in table.host.pause().items():
        table.deliver(side, bulletin)
    restore(table)
    catch_up(table)
    assert table.host.status().paused


def test_a_player_who_was_put_out_does_not_get_the_next_invitation(tmp_path):
    table = Table(tmp_path, players={"south": "ousted@example.org"})
    save(table)
    step = table.host.replace("south", "Seat stolen", address="new@example.org")
    table.deliver("east", step.files["east"])
    restore(table)
    answer(table, table.host.run().files, "north", "east", "west")
    assert "invitation" in table.host.run().files["south"].name
    status = table.host.status()
    assert (status.addresses, "pbem address" in status.mail_trouble[0]) == ({}, True)


@pytest.mark.parametrize("two_step", [False, True])
def test_a_host_who_plays_gets_its_own_lost_orders_back(tmp_path, two_step):
    host = Host.new(tmp_path / "host", "coral-sea", host_plays="japan", two_step=two_step)
    friend = Seat.join(tmp_path / "friend", host.outbox()[0])
    (tmp_path / "sync").mkdir()

    def post(*parties):
        for party in parties:
            notes = mail_pass([party.folder], paths={"shared_folder": tmp_path / "sync"})
            assert [note for note in notes if note.is_trouble] == []

    def seal_both():
        Seat(host.folder / "japan").seal("message: From the host")
        friend.seal()
        post(friend, host)

    post(friend, host, friend)
    backup(host.folder, tmp_path / "copy")
    seal_both()
    post(friend, host, friend)
    seal_both()
    for file in tmp_path.glob("sync/to-allies/*"):
        friend.open(file)
    shutil.rmtree(host.folder)
    (tmp_path / "copy").rename(host.folder)
    host.recover()
    post(host, friend, host, friend, host, friend)
    assert Seat(host.folder / "japan").status().exchange == friend.status().exchange == 3


def test_a_backup_among_the_games_stays_unopened(table, tmp_path):
    copy = save(table)
    before = stored(copy, but=())
    (tmp_path / "sync").mkdir()
    notes = mail_pass([copy], paths={"shared_folder": tmp_path / "sync"})
    assert [(note.is_trouble, "is a backup" in note.text) for note in notes] == [(True, True)]
    assert stored(copy, but=()) == before


def test_a_host_that_cannot_catch_up_can_go_on_and_replace_those_who_are_ahead(table):
    save(table)
    for side in table.seats:
        table.order(side)
    table.deliver("north", table.host.run().files["north"])
    restore(table)
    ahead = table.seats["north"].seal().file
    table.host.submit(ahead)
    with pytest.raises(Refusal, match="--abandon"):
        table.host.run(force=True)
    table.host.recover(abandon=True)
    assert "was given up" in table.host.submit(ahead)[0].text
    invitation = table.host.replace("north", "Ahead of us").files["north"]
    table.seats["north"] = Seat.join(table.root / "again", invitation)
    table.send("north", table.seats["north"].outbox()[0])
    table.run()
    table.play(east="fuel: 1")
    assert every_seat_verifies(table)


def test_a_player_who_joined_after_the_copy_is_found_and_the_old_keys_stay_dead(table):
    save(table)
    step = table.host.replace("south", "Gone to sea")
    old, table.seats["south"] = (
        table.seats["south"],
        Seat.join(table.root / "new", step.files["south"]),
    )
    table.send("south", table.seats["south"].outbox()[0])
    table.run()
    table.play()
    lost = restore(table)
    requests = table.host.run().files
    for side in ("north", "east", "west"):
        for file in table.host.submit(table.deliver(side, requests[side]).wrote[0])[0].wrote:
            if "recall" in file.name:
                table.send("south", table.deliver("south", file).wrote[0])
    table.run()
    assert history(table) == lost
    assert "no longer holds south" in table.host.submit(old.seal().file)[0].text
    assert every_seat_verifies(table)


def test_a_copy_from_before_anyone_joined_catches_up_to_the_end(tmp_path):
    table = Table(tmp_path, start=False)
    save(table)
    answers = {side: seat.outbox()[0] for side, seat in table.seats.items()}
    for side, answer in answers.items():
        table.send(side, answer)
    table.run()
    table.finish().unlink()
    lost = restore(table)
    for answer in answers.values():
        table.host.submit(answer)
    assert catch_up(table).outcome
    assert history(table) == lost
    assert every_seat_verifies(table)


def test_a_copy_that_did_fork_is_refused_by_the_seats_and_then_stops_itself(table):
    save_unawares(table)
    first = table.order("north").file
    table.play()
    restore(table)
    table.host.submit(first)
    (refused,) = table.seats["east"].open(table.host.run(force=True).files["east"])
    assert (refused.fate, "contradicts a report" in refused.text) == (Fate.REFUSED, True)
    for request in table.host.submit(table.seats["east"].seal().file)[0].wrote:
        side = request.parent.name
        table.send(side, table.deliver(side, request).wrote[0])
    with pytest.raises(Refusal, match="has forked: a player holds another exchange 1"):
        table.host.run()


def test_by_mail_it_asks_again_and_no_deadline_falls_meanwhile(tmp_path):
    table, now = Table(tmp_path, schedule=Schedule.read("1 day")), [2e9]
    (tmp_path / "sync").mkdir()

    def post(*parties):
        for party in parties:
            paths = {"shared_folder": tmp_path / "sync"}
            notes = mail_pass([tmp_path / party], paths=paths, clock=lambda: now[0])
            assert [note for note in notes if note.is_trouble] == []

    table.order("north")
    post("host")
    save(table)
    table.play()
    post("host", *table.seats)
    lost = restore(table)
    table.host.recover()
    post("host")
    now[0] += 9 * 86400
    post("host", "host")
    assert len(list(tmp_path.glob("sync/to-east/*recall*"))) == 2
    assert (len(history(table)), table.host.status().awaiting) == (2, "recaps")
    post(*table.seats, "host", *table.seats)
    assert history(table) == lost
    assert table.seats["east"].status().deadline == table.host.status().deadline > now[0]


def test_a_backup_holds_the_hosts_own_seat_and_what_was_typed_there(pbem, tmp_path):
    pbem("new", "my game", "--scenario", "coral-sea", "--host-plays", "japan")
    (tmp_path / "my game/japan/orders.yaml").write_text("message: Half done", "utf-8")
    pbem("backup", "my game", "sauvé/lundi")
    copy = tmp_path / "sauvé/lundi"
    assert (copy / "japan/orders.yaml").read_text("utf-8") == "message: Half done"
    assert stored(copy / "japan") == stored(tmp_path / "my game/japan")
    assert Host(copy).status().fingerprint == Host("my game").status().fingerprint
    secrets = (copy, copy / "game.db", copy / "keys/signing_key", copy / "japan/seat.db")
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in secrets)
    assert "already exists" in pbem("backup", "my game", copy, status=1).stderr
    assert "is inside" in pbem("backup", "my game", "my game/copy", status=1).stderr


def test_backups_of_a_seat_in_use_are_each_whole(table):
    seat = table.seats["north"]
    sealer = threading.Thread(target=lambda: [seat.seal() for _ in range(12)])
    sealer.start()
    copies = [Seat(backup(seat.folder, table.root / f"copy {n}")) for n in range(6)]
    sealer.join()
    for copy in copies:
        assert len(copy.outbox()) == len(stored(copy.folder)["sent"])
    assert table.send("north", copies[-1].seal().file).fate is Fate.ACCEPTED
