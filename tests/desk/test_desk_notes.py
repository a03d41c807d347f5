"""Private notes at the desk: the calls behind them, and their tab and pins in a browser."""

import pytest
from playwright.sync_api import expect

from pbem import catalog
from pbem.reading.notes import LONGEST_NOTES
from tests.desk.player import PHONE
from tests.desk.test_desk_server import at

MARKUP = "<img src=x onerror=alert(1)> `CS-12` &amp;"


def note(text, about=""):
    return {"about": about, "text": text}


def texts(desk):
    return [each["text"] for each in desk("state")["notes"]]


def test_a_note_is_the_files_own_and_leaves_sealed_orders_as_they_were(table):
    seat = table.seats["north"]
    desk = at(seat.folder)
    before = desk.seal()
    desk("change_note", old=None, new=note("Mines?\nmessage: no", "102"))
    pinned = {**note("Mines?\nmessage: no", "102"), "pin": "0102"}
    assert desk("state") == {**before, "notes": [pinned]}
    seat.form.write_text(seat.form.read_text("utf-8").replace("Mines?", "Nets?"), "utf-8")
    desk.change(**desk("suggestion"))
    desk("change_note", old=note(pinned["text"], "102"), new=note("Rocks"))
    assert texts(desk) == ["Nets?\nmessage: no", "Rocks"]
    assert (seat.check().messages, (seat.folder / "drafts").exists()) == ({}, False)
    assert "limit" in desk("change_note", "refusal", old=None, new=note("x" * LONGEST_NOTES))
    table.order("north")
    table.finish()
    desk("change_note", old=note("Nets?\nmessage: no", "102"), new=None)
    assert texts(desk) == ["Rocks"]


def write(player, words):
    player.page.get_by_label("Your words").fill(words)
    player.press("Save")
    expect(player.page.locator("#notes li p", has_text=words)).to_have_count(1)
    player.wait()


def open_from_its_pin(player, words):
    player.page.locator(".note-pin").first.click()
    assert player.menu()[0].endswith(words)
    player.page.get_by_role("menuitem").first.click()


def is_pinned_to(player, group):
    """The one pin is on the group's counter or, if it has scattered, on one of its ships'."""
    view, pin = player.seat.view(), player.page.locator(".note-pin").first
    name, counters = (
        pin.get_attribute("data-pin"),
        catalog.load_scenario("samar").charts(view)[0].counters,
    )
    assert any(each.name == name and group in (name, *each.members) for each in counters)
    spot = player.page.locator(f'.spots [data-name="{name}"]').first.bounding_box()
    pin = pin.bounding_box()
    return 0 < pin["y"] + pin["height"] - spot["y"] < spot["height"] and (
        0 < pin["x"] + pin["width"] - spot["x"] < spot["width"]
    )


@pytest.mark.long
def test_notes_are_written_pinned_read_changed_and_deleted(play):
    player = play("samar", "allies")
    page = player.page
    player.go_on("Seal and play")
    player.go_on("Give orders")
    player.click("BatDiv 1", "counter", button="right")
    player.choose("Add a note on BatDiv 1")
    write(player, MARKUP)
    assert is_pinned_to(player, "BatDiv 1")
    player.press("Ask the staff for orders")
    player.go_on("Seal and play")

    player.press("Notes")
    assert is_pinned_to(player, "BatDiv 1")
    player.press("+ New note")
    page.get_by_label("Place or contact").fill("Contact Gone")
    page.get_by_label("Your words").fill("x" * LONGEST_NOTES)
    player.press("Save")
    expect(page.get_by_role("alert")).to_contain_text("the limit is")
    expect(page.get_by_label("Place or contact")).to_have_value("Contact Gone")
    write(player, "Was a carrier")
    expect(page.locator("#notes h3").last).to_contain_text("Contact Gone · not on")

    page.set_viewport_size(PHONE)
    page.reload()
    player.wait()
    player.press("Notes")
    player.press("Show")
    open_from_its_pin(player, MARKUP)
    write(player, "Slow")
    open_from_its_pin(player, "Slow")
    player.press("Delete")
    expect(page.locator(".note-pin")).to_have_count(0)
    assert "notes: |\n  - Contact Gone: Was a carrier\n\n" in player.seat.form.read_text("utf-8")
