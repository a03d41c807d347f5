"""Whole games through real mail servers on loopback."""

import re
import sys
import time
from pathlib import Path

import pytest

from pbem import Schedule, Seat, mail_pass
from pbem.mail import game_pass
from tests.mail.hosted_game import Game, letter, troubles
from tests.mail.servers import LOOPBACK, PASSWORD, Line, free_port
from tests.table import stored

SIDES = ("north", "east", "south", "west")


@pytest.mark.parametrize("how", [[], ["--two-step"]])
def test_a_whole_game_needs_nothing_but_pbem_mail_on_the_host(pbem, servers, how):
    host, *players = (servers.unused.pop() for _ in range(3))
    addresses = dict(zip(("allies", "japan"), players, strict=True))
    named = [f"--player={side}={address}" for side, address in addresses.items()]
    pbem("new", "host", "--scenario", "coral-sea", "--deadline", "3 days", *named, *how)
    Path("host/mail.yaml").write_text(servers.settings(host), "utf-8")
    pbem("mail", "host")
    for side, address in addresses.items():
        pbem("join", side, "-", stdin=bytes(servers.sent_to(address)[0]))
        Path(side, "mail.yaml").write_text(servers.settings(address), "utf-8")
    for _ in range(20):
        for side in addresses:
            pbem("mail", side)
            if Seat(side).status().orders_due:
                pbem("seal", side, "-", stdin="message: A private word")
                pbem("mail", side)
        if Seat("japan").status().over:
            break
        pbem("mail", "host")
    pbem("export", "japan", "-o", "archive.zip")
    assert "matches every report" in pbem("verify", "archive.zip", "--seat", "allies").stdout

    mails = [mail for user in (host, *players) for mail in servers.sent_to(user)]
    assert len({mail["Message-ID"] for mail in mails}) == len(mails)
    in_the_open = " ".join(f"{mail['Subject']} {mail.get_body().get_content()}" for mail in mails)
    assert "Orders for exchange 2 are due" in " ".join(in_the_open.split())
    assert not [word for word in ("private", "Yorktown", "Rabaul", "won") if word in in_the_open]
    assert PASSWORD.encode() not in b"".join(
        f.read_bytes() for f in Path("host").rglob("*") if f.is_file()
    )


def test_one_mailbox_serves_many_games_and_a_broken_one_stops_no_other(servers, tmp_path):
    address = servers.unused.pop()
    first, broken, last = (Game(servers, tmp_path, f"games/{name}", address) for name in "abc")
    (first.host.folder / "mail.yaml").rename(tmp_path / "games/mail.yaml")
    for each in (first, broken, last):
        (each.host.folder / "mail.yaml").unlink(missing_ok=True)
        each.write_to_host()
    store = broken.host.folder / "game.db"
    whole = store.read_bytes()
    store.write_bytes(b"not a database" * 100)
    assert "game.db cannot be used" in troubles(mail_pass([tmp_path / "games"]))
    assert [each.receipts() for each in (first, broken, last)] == [1, 0, 1]
    store.write_bytes(whole)
    assert troubles(mail_pass([tmp_path / "games"])) == ""
    assert [len(servers.sent_to(each.north)) for each in (first, broken, last)] == [1, 1, 1]


def test_it_looks_in_spam_and_leaves_all_mail_as_it_was(game, servers):
    servers.deliver(game.address, letter("Dinner on Friday?"))
    game.write_to_host(folder="Junk")
    assert troubles(game.poll()) == ""
    assert game.receipts() == 1
    with servers.mailbox(game.address) as client:
        assert client.status("INBOX", "(MESSAGES RECENT UNSEEN)")[1] == [
            b"INBOX (MESSAGES 1 RECENT 1 UNSEEN 1)"
        ]


def test_it_answers_only_signed_files_and_only_at_the_rosters_address(game, servers):
    file = game.seats["north"].seal().file
    lines = file.read_text("utf-8").splitlines()
    servers.deliver(game.address, letter("\n".join(lines[:20] + lines[21:])))
    servers.deliver(game.address, letter("\n".join(lines[:20])))
    assert (
        " ".join(note.text for note in game.poll()).count("from stranger@game.test is damaged") == 2
    )
    assert servers.sent_to(game.north) == []
    game.write_to_host(file, Reply_To="stranger@game.test")
    game.poll()
    assert (len(servers.sent_to(game.north)), servers.sent_to("stranger@game.test")) == (1, [])


@pytest.mark.parametrize(
    "mark", [{"Auto_Submitted": "auto-replied"}, {"Return_Path": "<>"}, {"Precedence": "bulk"}]
)
def test_an_automatic_mail_is_taken_in_but_never_answered(game, servers, mark):
    game.write_to_host(**mark)
    game.poll()
    assert "north" not in game.host.status().waiting_for
    assert servers.sent_to(game.north) == []


def test_a_bounce_shows_in_status_until_the_address_is_changed(pbem, game, servers):
    game.write_to_host()
    game.poll()
    (returned,) = servers.sent_to(game.north)
    report = f"Action: failed\nDiagnostic-Code: smtp; 550 No such user\n\n{returned}"
    servers.deliver(game.address, letter(report, From="MAILER-DAEMON@game.test"))
    game.poll()
    assert "bounced: 550 No such user" in pbem("status", "host").stdout
    assert len(servers.sent_to(game.north)) == 1

    new_address = servers.unused.pop()
    pbem("address", "host", "north", new_address)
    pbem("mail", "host")
    assert "report for exchange 0" in servers.sent_to(new_address)[0]["Subject"].lower()
    assert "bounced" not in pbem("status", "host").stdout


def test_a_replaced_player_is_told_at_the_old_address_and_sent_no_invitation(game, servers):
    newcomer = servers.unused.pop()
    game.host.replace("north", "Moved away", address=newcomer)
    game.poll()
    subjects = [
        [m["Subject"].partition("] ")[2] for m in servers.sent_to(to)]
        for to in (game.north, newcomer)
    ]
    assert subjects == [["Notice for the outgoing player"], ["Invitation"]]


def test_lateness_goes_by_when_the_server_got_it(servers, tmp_path):
    game = Game(servers, tmp_path, schedule=Schedule.read("1 hour", reminder="0"))
    game.poll(clock=lambda: time.time() - 9999)
    due = game.host.status().deadline
    game.write_to_host(game.seats["east"].seal().file, at=due + 60)
    game.write_to_host(at=due - 60)
    game.poll()
    game.seats["north"].open(bytes(servers.sent_to(game.north)[-1]))
    assert game.seats["north"].view().absent == ("east", "south", "west")


def test_a_changed_uidvalidity_loses_nothing_and_doubles_nothing(game, servers):
    for _ in range(3):
        servers.deliver(game.address, letter("Filler"))
    game.write_to_host()
    game.poll()
    before = stored(game.host.folder)["bookmarks"]
    servers.stop_imap()
    assert "refused the connection" in troubles(game.poll())
    maildir = servers.folder / "mail" / game.address.partition("@")[0] / "Maildir"
    for file in [*maildir.glob("dovecot[.-][iul][nii][dds][elt]*"), *maildir.glob("*/*")]:
        if file.name.startswith("dovecot") or b"Filler" in file.read_bytes():
            file.unlink()
    servers.start_imap()
    game.write_to_host()
    game.poll()
    after = stored(game.host.folder)["bookmarks"]
    (old_validity, old_uid), (validity, uid) = (rows[0][1].split() for rows in (before, after))
    assert (validity != old_validity, old_uid, uid, game.receipts()) == (True, "4", "2", 2)


@pytest.mark.parametrize("protocol", ["imap", "smtp"])
def test_the_server_can_go_away_at_any_point_of_a_pass(game, servers, protocol):
    line = Line(servers.imap_port if protocol == "imap" else servers.smtp.port)
    game.configure(**{f"{protocol}_port": line.port})
    game.write_to_host()
    for replies in range(1, 60):
        line.replies, line.cut_when = 0, lambda replies=replies: line.replies >= replies
        if not troubles(game.poll()):
            break
    line.listener.close()
    assert 6 < replies < 59
    assert game.receipts() == 1
    assert len({mail["Message-ID"] for mail in servers.sent_to(game.north)}) == 1


def test_a_crash_just_after_sending_resends_under_the_same_id(game, servers, monkeypatch):
    def crash(*facts):
        raise KeyboardInterrupt

    game.write_to_host()
    with monkeypatch.context() as patch:
        patch.setattr(game_pass.MailQueue, "mark_sent", crash)
        with pytest.raises(KeyboardInterrupt):
            game.poll()
    game.poll()
    first, second = servers.sent_to(game.north)
    assert first["Message-ID"] == second["Message-ID"]
    assert game.poll() == []


def test_a_refused_send_shows_in_status_and_is_tried_again(game, servers):
    servers.refuse[game.north] = "450 Mailbox busy"
    game.write_to_host()
    assert "450 Mailbox busy" in troubles(game.poll())
    assert "450 Mailbox busy" in game.host.status().mail_trouble[0]
    servers.refuse.clear()
    assert troubles(game.poll()) == ""
    assert (len(servers.sent_to(game.north)), game.host.status().mail_trouble) == (1, [])


@pytest.mark.parametrize("kind", ["password command", "token command"])
def test_a_secret_can_come_from_a_command_and_each_kind_of_tls_works(
    game, servers, monkeypatch, kind
):
    monkeypatch.delenv("PBEM_PASSWORD")
    command = f"{kind}: {sys.executable} -c \"print('{PASSWORD}')\""
    settings = servers.settings(game.address, more=command)
    settings = settings.replace(
        f"{servers.imap_port}}}", f"{servers.imap_starttls_port}, security: starttls}}"
    )
    settings = settings.replace(f"{servers.smtp.port}}}", f"{servers.smtps.port}, security: tls}}")
    (game.host.folder / "mail.yaml").write_text(settings, "utf-8")
    game.write_to_host()
    assert troubles(game.poll()) == ""
    assert len(servers.sent_to(game.north)) == 1


@pytest.mark.parametrize(
    ("old", "new", "causes"),
    [
        (
            "certificates:",
            "#",
            ["IMAP server", "SMTP server", "certificate that cannot be trusted"],
        ),
        (LOOPBACK, "localhost", ["certificate that cannot be trusted"]),
        (
            "\n\n",
            "\npassword variable: PATH\n",
            ["IMAP server refused the login", "[AUTHENTICATIONFAILED] Auth", ': "535 5.7.8 Auth'],
        ),
        ("\n\n", "\npassword variable: UNSET\n", ["no password in the environment variable UNSET"]),
        ("\n\n", "\npassword command: no-such-program\n", ["password command could not be run"]),
        ("\n\n", "\npassword: hunter2\n", ["mail.yaml:3: pbem does not keep passwords"]),
        ("smtp: {", "smtp: {security: tls, ", ["does not begin with TLS"]),
        ("imap: {", "imap: {folders: Games, ", ["has no folder Games"]),
        ("imap: {server", "imap: {sevrer", ["mail.yaml:4", "Did you mean server?"]),
        ("\n\n", "\n\n", ["no address for east, south, west"]),
    ],
)
def test_check_names_what_is_wrong(pbem, game, old, new, causes):
    file = game.host.folder / "mail.yaml"
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    said = pbem("mail", "host", "--check", status=1).stderr
    assert [cause for cause in causes if cause not in said] == []
    assert "hunter2" not in said


def test_check_passes_good_settings_and_sends_nothing(pbem, game, servers):
    for side in SIDES[1:]:
        game.host.set_address(side, game.north)
    assert pbem("mail", "host", "--check").stdout.count("logged in") == 2
    assert servers.sent_to(game.north) == []
    game.configure(smtp_port=free_port())
    assert "refused the connection" in pbem("mail", "host", "--check", status=1).stderr


def test_a_reminder_brings_a_bounced_report_again_and_warns_of_a_forfeit(servers, tmp_path):
    schedule = Schedule.read("1 hour", grace="1 day", reminder="0")
    game = Game(servers, tmp_path, schedule=schedule, forfeit_after=1)
    game.poll(clock=lambda: time.time() - 9999)
    game.host.set_address("north", game.north)
    game.poll(clock=lambda: time.time() - 9999)
    returned = f"550 Mailbox full\n{servers.sent_to(game.north)[-1]}"
    servers.deliver(game.address, letter(returned, From="MAILER-DAEMON@game.test"))
    game.poll()
    reminder = servers.sent_to(game.north)[-1]
    assert "Report for exchange 0 and reminder" in reminder["Subject"]
    body = " ".join(reminder.get_body().get_content().split())
    assert re.search("were due .* still count until .* you forfeit", body)
