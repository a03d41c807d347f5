"""One mail never costs another, and none is passed over in silence."""

import io
import re
import time
import tracemalloc
import zipfile
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random

import pytest

from pbem import Schedule, mail_pass
from pbem.envelope.armour import search
from pbem.mail.incoming import read_mail
from tests.mail.hosted_game import Game, letter, troubles
from tests.mail.servers import HANG_UP, FaultyImap
from tests.mail.test_mangling import mail, winmail
from tests.mail.timed_game import DUE

HOUR, DAY, MEGABYTE = 3600, 86400, 2**20


def fetches(uid, what="BODY.PEEK"):
    """Whether a command asks for this part of this mail."""

    def matches(command):
        found = re.match(r"UID FETCH ([\d,]+) (.*)", command)
        return found and str(uid) in found[1].split(",") and what in found[2]

    return matches


def fill(servers, address, number, first=0):
    folder = servers.maildir(address) / "cur"
    for index in range(first, first + number):
        (folder / f"{1_000_000 + index}.filler:2,").write_bytes(
            b"Subject: Hello\r\n\r\nDinner?\r\n"
        )
    with servers.mailbox(address) as client:
        client.select("INBOX")


def is_in(game, side):
    return side not in game.host.status().waiting_for


@pytest.fixture
def overdue(servers, tmp_path):
    """North's orders came in time, as mail 1, and East's are in. The deadline passed just now."""
    game = Game(servers, tmp_path, schedule=Schedule.read("1 hour", reminder="0"))
    relay = FaultyImap(servers)
    game.configure(imap_port=relay.port)
    game.poll(clock=lambda: time.time() - 9999)
    game.write_to_host(at=game.host.status().deadline - 60)
    game.host.submit(game.seats["east"].seal().file)
    yield game, relay
    relay.listener.close()


def absent(game):
    game.seats["east"].open(max(game.host.folder.glob("outbox/east/*report*")))
    return game.seats["east"].view().absent


@pytest.mark.parametrize("what", ["BODY.PEEK", "RFC822.SIZE"])
@pytest.mark.parametrize("reply", ["OK Done", "NO Try later", HANG_UP])
def test_a_mail_that_the_server_withholds_is_named_awaited_and_taken(overdue, what, reply):
    game, relay = overdue
    relay.answer = lambda command: fetches(1, what)(command) and reply
    notes = game.poll()
    assert re.search("Mail 1 in INBOX.* cannot be read", troubles(notes))
    assert any("waits for mail that cannot be read" in note.text for note in notes)
    assert game.host.status().exchange == 1
    relay.answer = lambda command: None
    assert "cannot be read" not in troubles(game.poll())
    assert absent(game) == ("south", "west")


def test_it_holds_a_deadline_back_for_a_day_and_is_given_up_after_two_weeks(overdue, servers):
    game, relay = overdue
    relay.answer = lambda command: fetches(1)(command) and "OK Done"
    start = time.time()
    for hours, exchange in ((0, 1), (23, 1), (24.1, 2)):
        game.poll(clock=lambda hours=hours: start + hours * HOUR)
        assert game.host.status().exchange == exchange
    alerts = " ".join(each.get_content() for each in servers.sent_to(game.address))
    assert " ".join(alerts.split()).count("waits for mail that cannot be read") == 1
    assert "is given up" in troubles(game.poll(clock=lambda: start + 15 * DAY))
    assert "Mail 1" not in troubles(game.poll(clock=lambda: start + 15 * DAY))


def test_one_bad_mail_after_another_cannot_hold_a_deadline_for_ever(overdue, servers):
    game, relay = overdue
    relay.answer = lambda command: "BODY.PEEK" in command and "NO Broken"
    for hours in (0, 12, 24.1):
        servers.deliver(game.address, letter("Another"))
        game.poll(clock=lambda hours=hours: time.time() + hours * HOUR)
    assert game.host.status().exchange == 2


def test_a_pending_mail_that_is_deleted_is_forgotten(game, imap, servers):
    for _ in range(2):
        servers.deliver(game.address, letter("Spam"))
    imap.answer = lambda command: fetches(1)(command) and "NO Broken"
    assert "Mail 1" in troubles(game.poll())
    with servers.mailbox(game.address) as client:
        client.select("INBOX")
        client.store("1", "+FLAGS", r"\Deleted")
        client.expunge()
    assert game.poll() == []


@pytest.mark.parametrize("reply", ["NO Broken", HANG_UP])
def test_a_mail_that_cannot_be_fetched_costs_no_other_in_its_batch(game, imap, servers, reply):
    servers.deliver(game.address, letter("Cheap watches"), "Junk")
    game.write_to_host(folder="Junk")
    game.write_to_host(game.seats["east"].seal().file)

    def answer(command):
        is_in_junk = "Junk" in [each for each in imap.commands if "EXAMINE" in each][-1]
        return is_in_junk and fetches(1)(command) and reply

    imap.answer = lambda command: "FETCH" in command and answer(command)
    assert re.findall(r"Mail \d in \w+", troubles(game.poll())) == ["Mail 1 in Junk"]
    assert game.host.status().waiting_for == ["south", "west"]


def test_a_spam_folder_that_cannot_be_opened_is_named_and_read_once_it_can(game, imap):
    game.write_to_host(game.seats["east"].seal().file, folder="Junk")
    game.write_to_host()
    imap.answer = lambda command: command.startswith('EXAMINE "Junk') and "NO Locked"
    assert "The folder Junk cannot be read" in troubles(game.poll())
    assert (is_in(game, "north"), is_in(game, "east")) == (True, False)
    imap.answer = lambda command: None
    assert ("Junk" in troubles(game.poll()), is_in(game, "east")) == (False, True)


def test_a_server_that_refuses_to_search_where_there_is_nothing(game, imap, servers):
    with servers.mailbox(game.address) as client:
        client.create("Spam")
    game.write_to_host()

    def as_proton_bridge(command):
        is_empty = "Spam" in [each for each in imap.commands if "EXAMINE" in each][-1]
        return (is_empty or "2:*" in command) and "NO no such message"

    imap.answer = lambda command: "SEARCH" in command and as_proton_bridge(command)
    assert troubles(game.poll()) == troubles(game.poll()) == ""
    assert is_in(game, "north")


def test_check_tries_what_a_pass_will_do(pbem, game, imap):
    game.write_to_host()
    imap.answer = lambda command: "SEARCH" in command and "NO Not allowed"
    assert "Not allowed" in pbem("mail", "host", "--check", status=1).stderr


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_backlog_is_fetched_in_batches_and_a_break_keeps_the_progress(
    game, imap, servers, monkeypatch, is_killed
):
    game.write_to_host()
    fill(servers, game.address, 1200)
    game.write_to_host(game.seats["east"].seal().file)
    is_down = []

    def fail_near_the_end(command):
        is_down.extend([True] if fetches(1101)(command) else [])
        return is_down and HANG_UP

    def die(*facts):
        raise KeyboardInterrupt

    imap.answer = fail_near_the_end
    with monkeypatch.context() as patch:
        if is_killed:
            patch.setattr("pbem.mail.imap._Folder._reconnect", die)
            with pytest.raises(KeyboardInterrupt):
                game.poll()
        else:
            assert "broke off" in troubles(game.poll())
            assert is_in(game, "north")
    assert len(imap.commands) < 30
    imap.answer, imap.commands = lambda command: None, []
    game.poll()
    assert game.host.status().waiting_for == ["south", "west"]
    assert not any(map(fetches(900), imap.commands))


def test_a_new_game_does_not_fetch_the_mailbox_again(servers, tmp_path):
    old = Game(servers, tmp_path, "games/old")
    fill(servers, old.address, 300)
    relay = FaultyImap(servers)
    old.configure(imap_port=relay.port)
    (old.host.folder / "mail.yaml").rename(tmp_path / "games/mail.yaml")
    mail_pass([tmp_path / "games"])
    new = Game(servers, tmp_path, "games/new", old.address)
    (new.host.folder / "mail.yaml").unlink()
    new.write_to_host()
    relay.commands.clear()
    mail_pass([tmp_path / "games"])
    relay.listener.close()
    assert [each.split()[2] for each in relay.commands if "FETCH" in each] == ["301", "301"]
    assert is_in(new, "north")


def test_a_game_that_is_served_late_still_finds_its_mail(servers, tmp_path):
    old = Game(servers, tmp_path, "old")
    late = Game(servers, tmp_path, "late", old.address)
    late.write_to_host()
    old.poll()
    mail_pass([old.host.folder, late.host.folder])
    assert is_in(late, "north")


@pytest.mark.parametrize("days", [5, 365])
def test_a_game_made_while_the_clock_ran_fast_gets_its_mail(servers, tmp_path, monkeypatch, days):
    class Fast(datetime):
        @classmethod
        def now(cls, zone=UTC):
            return datetime.now(zone) + timedelta(days)

    with monkeypatch.context() as patch:
        patch.setattr("pbem.host.store.datetime", Fast)
        patch.setattr(time, "time", partial(int, time.time() + days * DAY))
        game = Game(servers, tmp_path)
    game.write_to_host()
    game.poll()
    assert is_in(game, "north")


def photo(megabytes, beside=None):
    message = mail(attach=(Random(0).randbytes(megabytes * MEGABYTE), "image/jpeg", "sea.jpg"))
    if beside:
        message.add_attachment(beside.read_bytes(), "application", "octet-stream", filename="a")
    return bytes(message)


def test_orders_beside_a_photo_in_a_mail_of_over_32_mb_are_taken_in_little_memory(game, servers):
    raw = photo(26, beside=game.seats["north"].seal().file)
    (servers.maildir(game.address) / "cur/1.photo:2,").write_bytes(raw)
    game.poll(check=True)
    tracemalloc.start()
    try:
        assert troubles(game.poll()) == ""
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (len(raw) > 32 * MEGABYTE, is_in(game, "north")) == (True, True)
    assert peak < 4 * len(raw)


def test_a_mail_past_the_limit_is_named_once_and_not_fetched(game, imap, servers, monkeypatch):
    monkeypatch.setattr("pbem.mail.imap.LARGEST_MAIL", MEGABYTE)
    servers.deliver(game.address, photo(1))
    game.write_to_host()
    assert re.search("Mail 1 in INBOX, which came at .* and was not read", troubles(game.poll()))
    assert (is_in(game, "north"), troubles(game.poll())) == (True, "")
    assert not any(map(fetches(1), imap.commands))


def nested_zip(depth, inner):
    for _ in range(depth):
        with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for number in range(20):
                archive.writestr(f"{number}.eml", inner)
        inner = buffer.getvalue()
    return inner


@pytest.mark.parametrize(("depth", "size"), [(6, 1), (2, 4 * MEGABYTE)])
def test_a_zip_of_zips_is_refused_by_name_and_the_orders_beside_it_count(
    game, servers, depth, size
):
    message = mail(attach=(nested_zip(depth, b"x" * size), "application/zip", "a.zip"))
    message.add_attachment(game.seats["north"].seal().file.read_bytes(), "a", "b", filename="c")
    servers.deliver(game.address, message)
    assert any("packed over 5 deep" in note.text for note in game.poll())
    assert is_in(game, "north")


def test_a_mail_of_too_many_parts_is_refused():
    parts = b"".join(b"--b\n\n%d\n" % number for number in range(1001))
    (refusal,) = search(b"Content-Type: multipart/mixed; boundary=b\n\n" + parts + b"--b--\n")
    assert "1,000 parts" in refusal.cause


def test_orders_in_winmail_dat_are_taken(game, servers):
    packed = winmail(game.seats["north"].seal().file.read_text("utf-8"))
    servers.deliver(game.address, mail(attach=(packed, "application/ms-tnef", "winmail.dat")))
    game.poll()
    assert is_in(game, "north")


def test_a_player_whose_file_cannot_be_read_is_told_once_a_day_and_a_stranger_never(game, servers):
    cut = game.seats["north"].seal().file.read_text("utf-8")[:2000]
    for sender in ("stranger@game.test", game.north, game.north):
        servers.deliver(game.address, letter(cut, From=sender))
        game.poll(clock=lambda: time.time() // DAY * DAY)
    (told,) = servers.sent_to(game.north)
    assert "could not be read" in " ".join(told.get_body().get_content().split())
    assert servers.sent_to("stranger@game.test") == []


def test_a_local_mail_that_cannot_be_read_costs_no_other(timed, monkeypatch):
    timed.seal(DUE - 9, "north", "east")
    locked, read = max(timed.maildir.glob("new/*")), Path.read_bytes

    def read_bytes(path):
        if path == locked:
            raise PermissionError(13, "Permission denied", str(path))
        return read(path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", read_bytes)
        assert "cannot be read (Permission denied)" in timed.poll(DUE + 1, trouble=True)
    assert (timed.exchange, is_in(timed, "north")) == (1, True)
    timed.poll(DUE + 2)
    assert timed.seats["east"].view().absent == ("south", "west")


@pytest.mark.parametrize("is_pending", [False, True])
def test_a_search_that_lists_nothing_is_not_believed(overdue, is_pending):
    game, relay = overdue
    if is_pending:
        relay.answer = lambda command: fetches(1)(command) and "OK Done"
        game.poll()
    relay.answer = lambda command: command.startswith("UID SEARCH") and "OK Done"
    assert "it listed 0 of" in troubles(game.poll())
    assert "it listed 0 of" in " ".join(game.host.status().mail_trouble)
    relay.answer = lambda command: None
    game.poll()
    assert absent(game) == ("south", "west")
    assert "it listed" not in " ".join(game.host.status().mail_trouble)


def test_a_clock_that_is_a_year_fast_gives_up_no_pending_mail(overdue):
    game, relay = overdue
    relay.answer = lambda command: fetches(1)(command) and "OK Done"
    game.poll()
    game.poll(clock=lambda: time.time() + 365 * DAY)
    relay.answer = lambda command: None
    game.poll()
    assert absent(game) == ("south", "west")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_letters_are_found_however_they_were_zipped_or_else_refused(table):
    letters = [table.seats["north"].seal().file.read_bytes() for _ in range(22)]
    one = zipped({"orders.pbem": letters[0]})
    in_winmail = winmail("FILE").replace(b"FILE", one)
    for packed in (zipped({"all.zip": one}), zipped({"o.pbem.txt": letters[0]}), in_winmail):
        assert search(packed) == search(letters[0])
    assert len(search(zipped({f"{n}.pbem": each for n, each in enumerate(letters)}))) == 22
    (refusal,) = search(zipped({"orders.pbem": letters[0]}, zipfile.ZIP_BZIP2))
    assert "unusual method" in refusal.cause


@pytest.mark.parametrize(("count", "kind"), [(1, "pdf"), (140, "pdf"), (140, "octet-stream")])
def test_orders_are_read_beside_many_megabytes_of_other_files(table, count, kind):
    text = table.seats["north"].seal().file.read_text("utf-8")
    message = letter(text)
    other = (b"%PDF BEGIN" if kind == "pdf" else b"").ljust(26 * MEGABYTE // count, b"x")
    for _ in range(count):
        message.add_attachment(other, "application", kind)
    assert list(read_mail(bytes(message), None).blocks) == search(text.encode())
