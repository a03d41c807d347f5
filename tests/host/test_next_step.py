"""In every state that a seat can be in, its next step is the true one."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from pbem import Host, Seat, mail_pass
from pbem.record.versions import ordinal
from pbem.seat.next_step import standing_line
from tests.club.served import Served
from tests.host import seat_states as states
from tests.table import Table

IN = "1st version: receipt received ✓"
NOT_IN = "1st version: no receipt yet"
UNSEALED = "Nothing sealed yet"
OUT = "Out of the game"

# The action, the letters to send, the line at the top of the desk, and words from each alert.
EXPECTED = {
    "due": ("seal", [], UNSEALED),
    "sealed": ("send", ["orders"], NOT_IN),
    "accepted": ("wait", [], IN),
    "sealed_again": ("send", ["orders"], "2nd version: no receipt yet"),
    "changed": ("seal", [], IN),
    "draft": ("make final", [], "1st version, as a draft: receipt received ✓"),
    "asking": ("send", ["request"], IN),
    "request_answered": ("wait", [], IN),
    "request_answered_by_the_report_alone": ("wait", [], IN),
    "request_shows_that_the_orders_never_came": ("send", ["orders"], NOT_IN),
    "request_shows_that_the_host_lost_the_orders": ("send", ["orders"], NOT_IN),
    "revoked": ("none", [], OUT, "revoked the keys of North"),
    "revoked_unawares": ("none", [], OUT, "revoked the keys of North"),
    "revoked_after_a_lost_report": ("none", [], OUT, "revoked the keys of North"),
    "handed_over": ("none", [], OUT, "On leave"),
    "resigning": ("send", ["resignation"], "Resignation: no receipt yet"),
    "resignation_overtaken": ("send", ["resignation"], "Resignation: no receipt yet"),
    "resigned": ("none", [], OUT, "North resigned"),
    "refused": ("seal", [], "1st version: refused by the host", "REFUSED. Its dice link"),
    "refused_as_late": ("fetch", [], "2nd version: refused by the host", "1st version counts"),
    "report_lost": ("fetch", [], IN),
    "missed": ("seal", [], UNSEALED, "You missed exchanges 1 and 2"),
    "request_overtaken_and_its_receipt_opened_first": ("fetch", [], NOT_IN),
    "sealed_elsewhere": ("wait", [], "Orders from your other device are in ✓"),
    "recovery_requested": ("send", ["recap"], NOT_IN),
    "recovery_answered": ("wait", [], NOT_IN),
    "recovery_receipt_lost": ("wait", [], "2nd version: receipt received ✓"),
    "recovered_without_our_orders": ("send", ["recap"], IN),
    "left_behind": ("none", [], OUT),
    "left_behind_and_revoked": ("none", [], OUT, "revoked the keys of North"),
    "recovery_after_the_end": ("send", ["recap"], ""),
    "ruling": ("wait", [], IN, "A query"),
    "closed_by_a_ruling": ("seal", [], UNSEALED, "A slip", "seal them again"),
    "changes_overtaken": ("seal", [], UNSEALED, "closed before you sealed your last changes"),
    "version_overtaken": ("seal", [], UNSEALED, "2nd version did not count"),
    "over": ("none", [], ""),
    "two_step_sealed": ("send", ["orders"], NOT_IN),
    "two_step_called": ("send", ["key"], "Key: no receipt yet"),
    "two_step_key_in": ("wait", [], "Key: receipt received ✓"),
    "two_step_key_lost_by_the_host": ("send", ["key"], "Key: no receipt yet"),
    "two_step_missed_the_lock": ("wait", [], "Locked without your orders", "came too late"),
    "two_step_refused_after_the_lock": ("fetch", [], "1st version: refused by the host", "call"),
    "two_step_changes_locked_out": ("send", ["key"], "Key: no receipt yet", "locked before"),
}


@pytest.fixture(scope="module")
def two_step(tmp_path_factory):
    return Table(tmp_path_factory.mktemp("two-step"), two_step=True)


@pytest.mark.parametrize("state", EXPECTED)
def test_the_next_step_is_true(state, started, two_step, tmp_path, pbem):
    table = (two_step if "two_step" in state else started("convoy-drill")).copied_to(tmp_path)
    getattr(states, state)(table)
    status = table.seats["north"].status()
    action, kinds, standing, *alerts = EXPECTED[state]
    step = status.next_step
    assert (step.action, [each.kind for each in step.letters]) == (action, kinds)
    assert standing_line(status) == standing
    for words, alert in zip(alerts, status.alerts, strict=True):
        assert words in alert.text
    said = pbem("status", "north").stdout
    assert step.text.rstrip(".") in said
    assert all(alert.text in said for alert in status.alerts)
    assert not re.search(r"(?i)revision|\b\d{10}\b", said)
    if action == "send":
        file = Path(step.letters[0].file)
        assert file.name in said
        assert table.send("north", file).fate != "refused"
        assert table.seats["north"].status().next_step.letters == ()


def step_of(seat):
    step = seat.status().next_step
    return step.action, [each.kind for each in step.letters]


def test_by_mail_a_letter_is_waited_for_once_it_has_gone(table):
    seat = table.seats["north"]
    (table.root / "shared").mkdir()
    for folder in (table.host.folder, seat.folder):
        (folder / "mail.yaml").write_text("shared folder: ../shared", "utf-8")
    for write, kind in ((seat.seal, "orders"), (seat.ask, "request")):
        write()
        assert step_of(seat) == ("send", [kind])
        mail_pass([seat.folder])
        assert step_of(seat) == ("wait", [kind])
        for folder in (table.host.folder, seat.folder):
            mail_pass([folder])
        assert step_of(seat) == ("wait", [])


@pytest.mark.long
def test_at_a_club_a_ruling_stays_and_a_revoked_seat_has_nothing_to_send(tmp_path, pbem):
    served = Served(tmp_path)
    host, allies, _ = served.begin()
    allies.seal()
    assert "NOT gone to the club" in pbem("status", allies.folder).stdout
    host.look("A query")
    served.visit(allies)
    assert step_of(allies) == ("wait", [])
    assert "A query" in allies.status().alerts[0].text
    host.replace("allies", "Gone quiet")
    allies.ask()
    mail_pass([allies.folder])
    assert (step_of(allies), standing_line(allies.status())) == (("none", []), OUT)
    served.stop()


def test_a_host_who_plays_is_shown_each_file_until_play_shows_that_it_came(tmp_path, pbem):
    host = Host.new(tmp_path / "host", "coral-sea", host_plays="allies")

    def to_send():
        mail_pass([host.folder])
        said = pbem("status", host.folder / "allies").stdout
        return [Path(name) for name in re.findall("Still to send to Japan: (.*)", said)]

    japan = Seat.join(tmp_path / "japan", *to_send())
    host.submit(japan.outbox()[0])
    assert to_send() == to_send()
    japan.open(*to_send())
    host.submit(japan.seal().file)
    assert ["receipt" in file.name for file in to_send()] == [True]


@pytest.fixture
def playing_host(tmp_path):
    """It has begun the game, and has yet to send Japan's report."""
    host = Host.new(tmp_path / "host", "coral-sea", host_plays="allies")
    japan = Seat.join(tmp_path / "japan", host.outbox()[-1])
    host.submit(japan.outbox()[0])
    mail_pass([host.folder])
    return host, japan


def test_a_host_who_plays_is_told_whose_move_it_is(playing_host, pbem):
    host, japan = playing_host
    japan.open(host.outbox()[-1])
    pbem("seal", "host/allies")
    mail_pass([host.folder])
    assert "Wait for Japan. With any file" in pbem("status", "host/allies").stdout
    all_in = "Everyone is in. Next: pbem mail host\n"
    assert pbem("submit", "host", japan.seal().file).stdout.endswith(f"\n{all_in}")
    assert all_in in pbem("status", "host/allies").stdout
    host.run()
    assert "news for your own side. Next: pbem mail host\n" in pbem("status", "host/allies").stdout


def test_a_host_who_plays_is_told_which_file_is_for_which_player(playing_host, pbem):
    assert "Send to the new player" in pbem("replace", "host", "japan", "--reason", "Gone").stdout
    mailed = re.findall("by hand to (.*?): (.*)", pbem("mail", "host").stdout)
    listed = re.findall("Still to send to (.*?): (.*)", pbem("status", "host/allies").stdout)
    assert [to for to, _ in listed] == ["the outgoing player of Japan", "the new player of Japan"]
    assert ("revocation" in listed[0][1], "invitation" in listed[1][1]) == (True, True)
    assert [Path(files).name for _, files in mailed] == [Path(file).name for _, file in listed]


def test_orders_from_another_file_are_in_the_form_after_a_ruling(table, two_step, tmp_path):
    for each in (table, two_step.copied_to(tmp_path / "two-step")):
        seat, mine = each.seats["north"], "fuel: 2\nmessage: Good hunting."
        wanted = seat.check(mine)
        seat.seal(mine)
        seat.form.write_text("flag: green", "utf-8")
        states.open_for_north(each, each.host.amend("A slip", {"flotillas/north/score": 4}))
        assert (seat.check().orders, seat.check().messages) == (wanted.orders, wanted.messages)
        assert "kept in your drafts" in seat.status().alerts[-1].text
        assert [file.read_text("utf-8") for file in seat.folder.glob("drafts/*")] == ["flag: green"]


def test_a_draft_from_another_file_is_not_made_final_from_the_form(table, pbem):
    table.send("north", table.seats["north"].seal("fuel: 2", draft=True).file)
    assert "its own file again. Next: pbem seal north FILE" in pbem("status", "north").stdout


def test_sealing_says_what_was_read_freely(table, pbem):
    table.seats["north"].form.write_text("rally: 102", "utf-8")
    echoes = [line for line in pbem("check", "north").stdout.splitlines() if "is read as" in line]
    assert [line[0] for line in echoes] == [" "]
    assert echoes[0] in pbem("seal", "north").stdout


def test_a_player_at_a_terminal_is_asked_for_a_name(tmp_path, pbem, monkeypatch):
    host = Host.new(tmp_path / "host", "convoy-drill")
    terminal = SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr("pbem.cli.player.sys", terminal)
    pbem("join", "mine", host.outbox()[0], stdin="Chester\n")
    assert "Chester's answer" in host.submit(Seat(tmp_path / "mine").outbox()[0])[0].text


def test_an_alert_ends_when_it_is_put_right(table):
    states.changes_overtaken(table)
    assert "before you sealed your last changes" in " ".join(table.report("north").split())
    states.refused(table)
    (refusal,) = table.seats["north"].status().alerts
    assert (refusal.key, "REFUSED" in refusal.text) == (None, True)
    assert table.seats["north"].seal().version == "2nd version"
    assert table.seats["north"].status().alerts == ()


def test_a_comment_is_no_unsealed_change(table):
    seat = table.seats["north"]
    table.order("north")
    seat.form.write_text(f"{seat.form.read_text('utf-8')}# a thought\n", "utf-8")
    table.play()
    assert seat.status().alerts == ()


def test_a_version_that_was_never_sent_is_counted_by_the_seat_alone(table, pbem):
    table.seats["north"].seal()
    assert "the 2nd version" in pbem("seal", "north").stdout
    (taken,) = table.host.submit(table.seats["north"].outbox()[-1])
    assert "orders for exchange 1, sealed on" in taken.text
    assert "your 2nd version was accepted" in pbem("open", "north", *taken.wrote).stdout


def test_a_version_is_named_by_its_time_once_another_copy_may_have_sealed(table):
    seat, other = table.seats["north"], states.second_copy(table)
    restored = Seat.restore(table.root / "restored", seat.backup(table.root / "backup.zip"))
    assert restored.seal().version.startswith("version sealed on")
    table.send("north", other.seal().file)
    assert table.order("north").version.startswith("version sealed on")
    table.play()
    assert "Your orders: version sealed on" in table.report("north")
    assert seat.seal().version == "1st version"


def test_ordinals():
    found = " ".join(map(ordinal, (1, 2, 3, 4, 11, 12, 13, 21, 112)))
    assert found == "1st 2nd 3rd 4th 11th 12th 13th 21st 112th"
