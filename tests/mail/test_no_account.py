"""Playing with no mail account: drafts, mailbox files, a shared folder, and a host who plays."""

import mailbox
import os
import sqlite3
import sys
import time
from email import message_from_bytes, policy
from pathlib import Path

import pytest

from pbem import Host, Refusal, Seat, mail_pass
from tests.table import Table


def as_mail(file):
    return f"From: a@example.org\nSubject: turn\n\n{file.read_text('utf-8')}".encode()


@pytest.mark.parametrize("how", [[], ["--two-step"]])
def test_two_friends_need_only_a_shared_folder(pbem, how):
    Path("sync").mkdir()
    made = pbem("new", "game", "--scenario", "coral-sea", "--host-plays", "allies", *how).stdout
    assert "for-allies" not in made
    assert Host("game").status().waiting_for == ["japan"]
    assert "in private" in pbem("mail", "game", "--shared", "sync").stdout
    assert not list(Path("sync").rglob("*.pbem"))
    assert "on their honour" in pbem("join", "friend", *Path("game/outbox/japan").iterdir()).stdout
    for folder in ("friend", "game", "friend"):
        pbem("mail", folder, "--shared", "sync")
    pbem("seal", "friend")
    pbem("mail", "friend", "--shared", "sync")
    pbem("seal", "game/allies")
    for folder in ("game/allies", "friend", "game") if how else ("game/allies",):
        pbem("mail", folder, "--shared", "sync")
    assert Path("game/allies/reports/001/report.html").is_file()
    pbem("mail", "friend", "--shared", "sync")
    assert Seat("friend").status().exchange == Seat("game/allies").status().exchange == 2


def test_a_host_who_plays_needs_no_settings_for_their_own_side(pbem):
    pbem("new", "game", "--scenario", "coral-sea", "--host-plays", "japan")
    pbem("join", "friend", *Path("game/outbox/allies").iterdir())
    pbem("submit", "game", *Path("friend/outbox").iterdir())
    assert "Send by hand to allies" in pbem("mail", "game").stdout
    assert Seat("game/japan").status().orders_due


def test_a_file_that_is_still_syncing_is_read_again_when_whole(table, tmp_path):
    file = tmp_path / "sync/to-host/orders.pbem"
    file.parent.mkdir(parents=True)
    whole = table.seats["north"].seal().file.read_bytes()
    for content, is_awaited in ((whole[:1000].ljust(len(whole), b"\0"), True), (whole, False)):
        file.write_bytes(content)
        mail_pass([table.host.folder], paths={"shared_folder": tmp_path / "sync"})
        assert ("north" in table.host.status().waiting_for) == is_awaited


@pytest.mark.parametrize("source", ["maildir", "spam", "mbox", "stdin"])
def test_it_reads_local_mail_once_and_leaves_it_as_it_was(pbem, table, source):
    raw = as_mail(table.seats["north"].seal().file)
    box = mailbox.mbox("box") if source == "mbox" else mailbox.Maildir("box")
    (box.add_folder("Junk") if source == "spam" else box).add(raw)
    box.close()
    files = [Path("box"), *Path("box").rglob("*")]
    before = {file: file.read_bytes() for file in files if file.is_file()}
    words = {"stdin": ["--stdin"], "mbox": ["--mbox", "box"]}.get(source, ["--maildir", "box"])
    said = [pbem("mail", "host", *words, "--drafts", "drafts", stdin=raw).stdout for _ in range(2)]
    assert "north: orders for exchange 1" in said[0]
    assert said[1] == ""
    assert {file: file.read_bytes() for file in before} == before


def test_drafts_are_ready_to_send_and_the_clock_waits_for_them(pbem):
    players = ["--player=allies=a@example.org", "--player=japan=j@example.org"]
    pbem("new", "game", "--scenario", "coral-sea", "--deadline", "2 days", *players)
    Path("game/mail.yaml").write_text("address: gm@example.org\ndrafts: to send\n", "utf-8")
    drafts = Path("game/to send")
    pbem("mail", "game")
    for draft in drafts.iterdir():
        message = message_from_bytes(draft.read_bytes(), policy=policy.default)
        assert (message["From"], message["X-Unsent"]) == ("gm@example.org", "1")
        assert max(map(len, draft.read_bytes().splitlines())) < 100
        Host("game").submit(Seat.join(message["To"], draft).outbox()[0])
        draft.unlink()
    pbem("mail", "game")
    assert (len(list(drafts.iterdir())), Host("game").status().deadline) == (2, None)
    for draft in drafts.iterdir():
        draft.unlink()
    pbem("mail", "game")
    assert (list(drafts.iterdir()), Host("game").status().deadline > time.time()) == ([], True)


def test_a_player_can_ask_for_a_lost_report(pbem, table):
    for side in table.seats:
        table.order(side)
    table.host.run()
    pbem("ask", "north")
    table.send("north", table.seats["north"].outbox()[-1])
    assert table.seats["north"].status().exchange == 2


def test_a_reissued_invitation_voids_the_old_one_and_whoever_used_it(tmp_path):
    table = Table(tmp_path, start=False)
    stranger = table.seats["north"]
    table.send("north", stranger.outbox()[0])
    table.seats["north"] = Seat.join(
        tmp_path / "rightful", table.host.invite("north"), name="Rightful"
    )
    assert "withdrawn" in table.host.submit(stranger.outbox()[0])[0].text
    for side, seat in table.seats.items():
        table.send(side, seat.outbox()[0])
    table.run()
    assert "North: Rightful" in table.report("east")
    with pytest.raises(Refusal, match="already in the game"):
        table.host.invite("north")


@pytest.mark.parametrize(
    "address", ["a@example.org\nBcc: b@example.org", "a@example.org, b@example.org", "A <a@x.org>"]
)
def test_an_address_cannot_add_a_header_or_a_recipient(table, address):
    with pytest.raises(Refusal, match="not a mail address"):
        table.host.set_address("north", address)


def test_two_passes_cannot_work_on_one_folder(table):
    other = sqlite3.connect(table.host.folder / "mail.lock")
    other.execute("BEGIN EXCLUSIVE")
    (note,) = mail_pass([table.host.folder], paths={"drafts": table.root / "drafts"})
    other.close()
    assert "Another pass" in note.text


def test_watching_goes_on_through_trouble_and_tells_of_it_once(pbem, table, monkeypatch):
    def wait(seconds):
        waits.append(seconds)
        if len(waits) == 2:
            mailbox.Maildir("box").add(as_mail(table.seats["north"].seal().file))
        if len(waits) == 3:
            raise KeyboardInterrupt

    waits = []
    monkeypatch.setattr(time, "sleep", wait)
    said = pbem(
        "mail", "host", "--maildir", "box", "--drafts", "d", "--watch", "--every", "5", status=1
    )
    assert said.stderr.count("cannot be read as a Maildir") == 1
    assert "north: orders for exchange 1" in said.stdout
    assert waits == [5, 5, 5]


def test_a_folder_with_no_settings_says_what_to_write(pbem, table):
    assert "no mail.yaml" in pbem("mail", "host", status=1).stderr


def test_files_named_for_sending_by_hand_still_go_once_there_is_a_way(pbem):
    pbem("new", "games/g", "--scenario", "coral-sea", "--host-plays", "japan")
    assert "Send by hand" in pbem("mail", "games/g").stdout
    assert pbem("mail", "games/g").stdout == ""
    Path("games/mail.yaml").write_text("drafts: drafts", "utf-8")
    pbem("mail", "games/g/japan")
    assert len(list(Path("games/drafts").iterdir())) == 1
    assert "the host plays japan" in pbem("invite", "games/g", "japan", status=1).stderr


@pytest.mark.parametrize(
    "odd",
    [
        b"Content-Type: multipart/mixed; boundary*=a; boundary*0=b\n\n",
        b"Content-Type: multipart/mixed; boundary*=idna''%ff\n\n",
        b"From: " + b"(" * 1200 + b"\n\n",
        b"From: postmaster@example.org\n\n",
        b"Subject: hello\n\n&#" + b"9" * 5000 + b";\n",
    ],
    ids=range(5),
)
def test_an_odd_mail_stops_nothing_and_its_orders_are_taken_in(pbem, table, odd):
    box = mailbox.Maildir("box")
    Path("box/.Junk").mkdir()
    for name, raw in (("a", odd), ("b", odd + table.seats["north"].seal().file.read_bytes())):
        Path("box/new", name).write_bytes(raw)
    box.close()
    pbem("mail", "host", "--maildir", "box", "--drafts", "drafts")
    assert "north" not in table.host.status().waiting_for


def test_a_pass_names_damage_even_beside_a_whole_old_letter(pbem, table):
    old = table.order("north").file.read_text("utf-8")
    new = table.seats["north"].seal().file.read_text("utf-8")
    said = pbem("mail", "host", "--stdin", "--drafts", "drafts", stdin=new[:3000] + old).stdout
    assert "END line is missing" in said


def test_a_seat_is_told_of_a_new_invitation(pbem, table):
    invitation = table.host.replace("north", "A lost key").files["north"]
    said = [
        pbem("mail", "north", "--stdin", "--drafts", "drafts", stdin=as_mail(file)).stdout
        for file in (table.invitations["north"], invitation)
    ]
    assert ["new invitation" in each for each in said] == [False, True]


def test_a_files_number_does_not_tell_how_much_others_have_written(table):
    for _ in range(3):
        table.order("north")
    table.play()
    numbers = [int(file.name[:6]) for file in sorted(table.root.glob("host/outbox/east/*"))]
    assert numbers == [1, 2, 3, 4, 5]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
def test_a_shared_folder_may_be_named_in_another_encoding_than_the_locales(table):
    shared = table.root / os.fsdecode("été".encode("latin-1"))
    shared.mkdir()
    table.seats["north"].seal()
    for party in ("north", "host"):
        mail_pass([table.root / party], paths={"shared_folder": shared})
    assert table.host.status().waiting_for == ["east", "south", "west"]
