"""Play by post at the desk: what stays in sight, and for how long."""

import pytest
from playwright.sync_api import expect

from pbem import Host, Seat, mail_pass
from tests.desk.player import PHONE
from tests.host import seat_states as states

pytestmark = pytest.mark.long


def test_a_refusal_stays_on_every_tab_until_the_orders_are_sealed_again(sit_at, table):
    states.refused(table)
    player = sit_at(table.seats["north"].folder)
    refusal = player.page.locator("#alerts .refusal")
    player.page.set_viewport_size(PHONE)
    for tab in ("Report", "Post", "Orders"):
        player.press(tab)
        expect(refusal).to_be_in_viewport()
    expect(refusal.get_by_role("button")).to_have_count(0)
    player.go_on("Seal again")
    expect(refusal).to_have_count(0)


def test_changes_that_a_report_overtook_are_shown_until_they_are_noted(sit_at, table):
    states.accepted(table)
    player = sit_at(table.seats["north"].folder)
    player.press("Orders")
    player.take("General orders")
    player.press("green", "flag")
    states.others_order(table)
    player.give(table.host.run().files["north"])
    player.page.reload()
    alerts = player.page.locator("#alerts")
    player.press("Show", alerts)
    expect(player.page.get_by_role("dialog")).to_contain_text("flag: green")
    player.press("Close")
    expect(player.page.locator("#report")).to_contain_text("Report for exchange 1")
    assert player.seat.status().report.endswith("001/report.html")
    player.press("Noted")
    expect(alerts).to_be_empty()
    assert player.seat.status().alerts == ()


def test_an_answered_request_gives_way_to_the_orders_that_the_host_lacks(sit_at, table):
    states.sealed(table)
    player = sit_at(table.seats["north"].folder)
    player.press("Post")
    player.press("Ask again for a lost report")
    player.give(table.host.submit(player.save("Save the file", player.next_step))[0].wrote)
    player.press("Post")
    expect(player.page.locator(".outgoing h2")).to_have_text(["Send your orders for exchange 1"])
    table.send("north", player.save("Save the file", player.next_step))
    assert "north" not in table.host.status().waiting_for


def test_every_dropped_file_is_read_and_each_error_names_its_own(sit_at, table, tmp_path):
    seat = table.seats["north"]
    backup = seat.backup(tmp_path / "z.zip")
    table.order("north")
    states.others_order(table)
    notes = [tmp_path / name for name in ("a.txt", "b.txt")]
    for note in notes:
        note.write_text("Dear Chester", "utf-8")
    player = sit_at()
    player.give([*notes, table.host.run().files["north"], backup])
    expect(player.page.locator(".notice.trouble")).to_contain_text(["a.txt: ", "b.txt: "])
    assert player.seat.status().exchange == 2
    player.press("Post")
    player.save("Save a backup")
    expect(player.page.locator(".notice.trouble")).to_have_count(2)


def test_a_host_who_plays_by_hand_keeps_each_file_until_it_has_gone(sit_at, tmp_path):
    host = Host.new(tmp_path / "host", "coral-sea", host_plays="allies")
    mail_pass([host.folder])
    player = sit_at(host.folder / "allies")
    titles = player.page.locator(".outgoing h2")
    expect(titles).to_have_text(["Send the invitation to Japan"])
    japan = Seat.join(tmp_path / "japan", player.save("Save the file", player.next_step))
    player.give(japan.outbox()[0])
    player.go_on("Play on")
    player.page.reload()
    expect(player.page.locator("#alerts")).to_contain_text("1 file still to send")
    player.press("Show")
    expect(titles).to_have_text(["Send the report for exchange 0 to Japan"])
    japan.open(player.save("Save the file"))
    player.press("I have sent it")
    expect(titles).to_have_count(0)
    player.go_on("Give orders")
    player.go_on("Seal orders")
    player.go_on("Hand in")
    player.give(japan.seal().file)
    expect(player.next_step).to_contain_text("Everyone is in.")
    player.go_on("Play on")
    player.press("Post")
    expect(titles).to_have_text(["Send the report for exchange 1 to Japan"])
    host.replace("japan", "Gone")
    player.page.reload()
    player.press("Post")
    expect(titles).to_have_text(
        [
            "Send the notice to the outgoing player of Japan",
            "Send the invitation to the new player of Japan",
        ]
    )


def test_on_a_phone_the_newest_alerts_are_whole_and_no_notice_covers_the_tabs(sit_at, table):
    for reason in ("First", "Second", "Third", "Fourth"):
        states.open_for_north(table, table.host.look(f"{reason} query").step)
    player = sit_at(table.seats["north"].folder)
    player.page.set_viewport_size(PHONE)
    rows = player.page.locator("#alerts > div")
    expect(rows).to_contain_text(["Fourth", "Third", "Second"])
    player.give(table.seats["east"].outbox()[0])
    notice, tabs = (player.page.locator(s).bounding_box() for s in (".notice.trouble", "#tabs"))
    assert notice["y"] >= tabs["y"] + tabs["height"]
    expect(player.page.locator("#alerts summary")).to_be_in_viewport(ratio=0.95)
    player.page.get_by_text("1 more").click()
    expect(player.page.locator("#alerts details div")).to_be_visible()
