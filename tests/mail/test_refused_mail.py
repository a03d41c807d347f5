"""Mail that the server refuses or that bounces, the queue, and what the game master is told."""

import json
import re
import time

import pytest

from pbem import Schedule, mail_pass, mail_queue
from pbem.mail.bounces import failure_in
from pbem.mail.incoming import read_mail
from tests.mail.hosted_game import Game, letter, troubles
from tests.mail.servers import PASSWORD

MINUTE, HOUR, DAY = 60, 3600, 86400
NO_SUCH_USER = "550 5.1.1 No such user"


def after(seconds):
    return {"clock": lambda: time.time() + seconds}


def alerts(servers, address):
    return [" ".join(each.get_content().split()) for each in servers.sent_to(address)]


def bounce(servers, game, action="failed"):
    report = (
        f"Action: {action}\nDiagnostic-Code: smtp; 550 Gone\n\n{servers.sent_to(game.north)[-1]}"
    )
    servers.deliver(game.address, letter(report, From="MAILER-DAEMON@game.test"))


def test_a_quota_costs_one_login_for_all_the_mail_and_then_a_wait(servers, tmp_path, monkeypatch):
    address = servers.unused.pop()
    games = [Game(servers, tmp_path, name, address) for name in "abc"]
    for game in games:
        game.host.submit(game.seats["north"].seal().file)
    monkeypatch.setattr(servers, "quota_refusal", "550 5.4.5 Daily user sending limit exceeded")
    logins = []
    for minutes in (0, 10, 16, 40):
        before = servers.logins
        notes = mail_pass([game.host.folder for game in games], **after(minutes * MINUTE))
        assert "to send any more mail: 550 5.4.5" in troubles(notes)
        logins.append(servers.logins - before)
    assert logins == [1, 0, 1, 0]
    servers.quota_refusal = None
    assert troubles(mail_pass([game.host.folder for game in games], **after(HOUR))) == ""
    assert [len(servers.sent_to(game.north)) for game in games] == [1, 1, 1]


@pytest.mark.parametrize(("reply", "days"), [(NO_SUCH_USER, 1), ("450 Busy", 5)])
def test_a_dead_address_is_given_up_and_can_be_tried_again(pbem, game, servers, reply, days):
    servers.refuse[game.north] = reply
    game.write_to_host()
    for hours in (0, 1, 24 * days - 7):
        assert "will be tried again" in troubles(game.poll(**after(hours * HOUR)))
    assert "is given up" in troubles(game.poll(**after(days * DAY + 1)))
    assert troubles(game.poll(**after(days * DAY + HOUR))) == ""
    assert "given up" in pbem("status", "host").stdout
    (row,) = json.loads(pbem("queue", "host", "--json").stdout)
    assert (row["recipient"], row["contents"], row["state"]) == ("north", "receipt", "given up")
    assert reply in pbem("queue", "host").stdout
    del servers.refuse[game.north]
    pbem("queue", "host", "--resend", row["number"])
    game.poll()
    assert (len(servers.sent_to(game.north)), game.host.status().mail_trouble) == (1, [])
    assert "No mail is waiting" in pbem("queue", "host").stdout


@pytest.mark.parametrize("ruling", ["replace", "end"])
def test_a_dead_address_is_not_tried_again_once_its_player_is_gone(game, servers, ruling):
    servers.refuse[game.north] = NO_SUCH_USER
    game.write_to_host()
    game.poll()
    if ruling == "end":
        game.host.end("Enough")
    else:
        game.host.replace("north", "Gone", address=servers.unused.pop())
    assert "is given up" in troubles(game.poll())
    assert NO_SUCH_USER not in troubles(game.poll(**after(DAY)))


def test_a_new_address_is_tried_at_once(game, servers):
    servers.refuse[game.north] = NO_SUCH_USER
    game.write_to_host()
    game.poll(), game.poll()
    game.host.set_address("north", moved := servers.unused.pop())
    assert (troubles(game.poll()), len(servers.sent_to(moved))) == ("", 2)


def test_the_game_master_can_drop_a_mail(pbem, game, servers):
    servers.refuse[game.north] = NO_SUCH_USER
    game.write_to_host()
    game.poll()
    assert "no mail 999" in pbem("queue", "host", "--drop", "999", status=1).stderr
    pbem("queue", "host", "--drop", "soon", status=2)
    assert "Dropped: mail" in pbem("queue", "host", "--drop", "all").stdout
    assert (game.poll(), game.host.status().mail_trouble) == ([], [])
    assert mail_queue(game.host.folder).mails() == []


def test_a_refused_login_quotes_the_server_but_not_the_password(game, imap):
    imap.answer = lambda command: command.startswith("LOGIN") and f"NO Basic auth is off: {command}"
    said = troubles(game.poll())
    assert ('"Basic auth is off: LOGIN' in said, PASSWORD in said) == (True, False)


@pytest.fixture
def at_risk(servers, tmp_path):
    """North's report has just gone, and a miss would put North out."""
    game = Game(servers, tmp_path, schedule=Schedule.read("3 days"), forfeit_after=1)
    for side in ("east", "south", "west"):
        game.host.set_address(side, servers.unused.pop())
        game.host.submit(game.seats[side].seal().file)
    game.host.set_address("north", game.north)
    game.poll()
    return game


@pytest.mark.parametrize("fault", ["bounced", "unsent"])
def test_no_side_forfeits_unwarned_and_the_game_pauses_for_one_period(at_risk, servers, fault):
    game = at_risk
    if fault == "bounced":
        bounce(servers, game)
    else:
        servers.refuse[game.north] = "450 Busy"
    for days in (2.5, 3.1, 4, 6):
        game.poll(**after(days * DAY))
    status = game.host.status()
    assert (status.exchange, "mail is not reaching" in status.paused) == (1, True)
    assert sum("Paused because mail" in each for each in alerts(servers, game.address)) == 1
    game.poll(**after(6.2 * DAY))
    status = game.host.status()
    assert (status.exchange, status.paused, status.computer) == (2, None, [])


def test_a_new_address_ends_that_pause_with_a_fresh_period(at_risk, servers):
    bounce(servers, at_risk)
    at_risk.poll(**after(3.1 * DAY))
    at_risk.host.set_address("north", servers.unused.pop())
    for days in (4, 4.01, 6.9):
        at_risk.poll(**after(days * DAY))
    assert (at_risk.host.status().paused, at_risk.host.status().exchange) == (None, 1)
    at_risk.poll(**after(7.1 * DAY))
    assert at_risk.host.status().computer == ["north"]


def test_orders_end_that_pause_at_once(at_risk, servers):
    bounce(servers, at_risk)
    at_risk.poll(**after(3.1 * DAY))
    at_risk.write_to_host()
    at_risk.poll(**after(3.2 * DAY))
    assert at_risk.host.status().exchange == 2


def test_force_does_not_forfeit_such_a_side_either(at_risk, servers):
    bounce(servers, at_risk)
    at_risk.poll()
    assert (at_risk.host.run(force=True).absent, at_risk.host.status().computer) == (["north"], [])


@pytest.mark.parametrize("action", ["delayed", "delivered", "relayed"])
def test_a_notice_of_delay_or_success_protects_nobody(at_risk, servers, action):
    bounce(servers, at_risk, action)
    at_risk.poll(**after(3.1 * DAY))
    assert at_risk.host.status().computer == ["north"]


def test_trouble_that_lasts_is_mailed_once_and_trouble_that_passes_never(game, imap, servers):
    master = servers.unused.pop()
    game.configure(imap_port=imap.port, more=f"alerts: {master}")
    for minutes, is_broken, told in (
        *((0, True, 0), (30, False, 0), (70, True, 0), (100, True, 0)),
        *((140, True, 1), (200, True, 1), (2000, True, 1), (4000, True, 1), (4100, False, 1)),
        *((8000, False, 1), (8100, True, 1), (8200, True, 2)),
    ):
        imap.answer = lambda command, no=is_broken: no and "LOGIN" in command and "NO Locked out"
        game.poll(**after(minutes * MINUTE))
        assert (minutes, len(servers.sent_to(master))) == (minutes, told)
    assert "Locked out" in alerts(servers, master)[0]


def test_an_alert_that_could_not_be_sent_goes_later(game, servers):
    game.write_to_host()
    game.poll()
    bounce(servers, game)
    servers.refuse[game.address] = "450 Busy"
    game.poll()
    del servers.refuse[game.address]
    game.poll(**after(2 * HOUR)), game.poll(**after(4 * HOUR))
    (alert,) = alerts(servers, game.address)
    assert "bounced: 550 Gone" in alert


def test_each_line_of_the_log_has_the_time(pbem, game):
    game.write_to_host()
    lines = pbem("mail", "host").stdout.splitlines()
    assert len(lines) == 2
    assert all(re.match(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d [+-]\d{4} host: ", x) for x in lines)


def notice(status, subject="Delivery Status Notification", text="It went wrong: 550 or so."):
    return (
        f"From: MAILER-DAEMON@game.test\nSubject: {subject}\n"
        "Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n"
        f"--b\n\n{text}\n--b\nContent-Type: message/delivery-status\n\n"
        f"Reporting-MTA: dns; game.test\n\n{status}\n\n--b\nContent-Type: message/rfc822\n\n"
        "Message-ID: <pbem.samar-k3f9.7.0123456789abcdef@game.test>\n\nAction: failed\n--b--\n"
    ).encode()


def plain_notice(subject, text):
    return f"From: postmaster@game.test\nSubject: {subject}\n\n{text}\n\nReceived: 550\n".encode()


@pytest.mark.parametrize(
    ("raw", "why"),
    [
        (
            notice(
                "Action: failed\nDiagnostic-Code: smtp; 550-5.1.1 No account\n    of that name."
            ),
            "550-5.1.1 No account of that name.",
        ),
        (
            notice("Action: delayed\n\nAction: Failed\nDiagnostic-Code: X-Postfix;\n unknown user"),
            "unknown user",
        ),
        (notice("Action: failed\nStatus: 5.2.2", text="Box full."), "Status 5.2.2. Box full."),
        (notice("Action: delayed\nDiagnostic-Code: smtp; 451 Later"), None),
        (notice("Action: delivered\nStatus: 2.0.0"), None),
        (
            plain_notice(
                "Mail delivery failed", "Sorry.\n\n a@b.c said:\n 550 No such\n user\n\nBye"
            ),
            "550 No such user",
        ),
        (plain_notice("failure notice", "No mailbox here. (#5.1.1)"), "No mailbox here. (#5.1.1)"),
        (plain_notice("Undeliverable", "The box is full."), "The box is full."),
        (plain_notice("Warning: message delayed 24 hours", "Not yet."), None),
        (plain_notice("Delivery Status Notification (Success)", "It came."), None),
        (plain_notice("Delivery problem", "THIS IS A WARNING\nMESSAGE ONLY."), None),
    ],
    ids=range(11),
)
def test_a_bounce_gives_its_whole_reason_and_other_notices_none(raw, why):
    assert failure_in(raw) == failure_in(raw.replace(b"\n", b"\r\n")) == why


def test_a_bounce_names_the_mail_that_it_returns():
    (found,) = read_mail(notice("Action: failed\nDiagnostic-Code: smtp; 550 No"), None).bounces
    assert (found.game, found.bundle, found.why) == ("samar-k3f9", "7.0123456789abcdef", "550 No")


@pytest.mark.parametrize(
    "reply", ["452 4.2.2 Mailbox full: too many messages", "450 Recipient over their rate limit"]
)
def test_one_players_full_mailbox_holds_up_no_other_mail(servers, tmp_path, reply):
    address = servers.unused.pop()
    full, other = games = [Game(servers, tmp_path, name, address) for name in "ab"]
    for game in games:
        game.host.submit(game.seats["north"].seal().file)
    servers.refuse[full.north] = reply
    mail_pass([game.host.folder for game in games])
    assert len(servers.sent_to(other.north)) == 1


def test_a_pass_over_one_game_does_not_hide_lasting_trouble_in_another(servers, tmp_path):
    ailing, well = (Game(servers, tmp_path / "games", name) for name in "ab")
    settings = ailing.host.folder / "mail.yaml"
    settings.write_text(
        settings.read_text("utf-8").replace("imap: {", "imap: {folders: [Gone], "), "utf-8"
    )
    for minutes in (0, 40, 80):
        mail_pass([tmp_path / "games"], **after(minutes * MINUTE))
    assert [len(servers.sent_to(game.address)) for game in (ailing, well)] == [1, 0]
