"""Battles on the table: results entered by tapping, and sheets that print on a page."""

import re

import pytest
from playwright.sync_api import expect

from pbem import verify
from pbem.report.rendering import battle_sheets
from tests.desk.player import PHONE
from tests.games.solomons.tabletop import STAGES, fleet_action, staged
from tests.host.table_campaign import answer, at_the_first_stop, on_offer, play_to, scenario_in
from tests.table import Table

pytestmark = pytest.mark.long


def unit(player, name):
    return player.panel.get_by_role("group", name=name, exact=True)


def seal_and_send(player, table, side="allies"):
    player.go_on("Seal orders")
    table.send(side, table.seats[side].outbox()[-1])


def next_sheet(player):
    player.page.reload()
    player.wait()
    player.go_on("Enter the result")


def test_a_campaign_with_battles_of_every_kind_verifies(sit_at, tmp_path):
    table = at_the_first_stop(tmp_path / "table")
    player = sit_at(table.seats["allies"].folder)
    player.go_on("Enter the result")
    assert b"Campaign rules for this battle" in player.save("Save the sheets to print")
    for _ in range(3):
        player.press("Hit Chokai")
    for _ in range(2):
        player.panel.locator(".figure", has_text="Fubuki").click()
        player.wait()
    player.press("fired guns", unit(player, "Astoria"))
    expect(player.panel).to_contain_text("Fubuki: sunk.")
    seal_and_send(player, table)
    table.play()
    table.play(japan=answer("confirm"))

    play_to(table, "air strike")
    next_sheet(player)
    player.press("Leave it to the dice")
    seal_and_send(player, table)
    table.play(japan=answer("dice"))

    play_to(table, "submarine attack")
    table.play(japan="Battle 1:\n  Allies:\n    Gato: 2 torpedo attacks")
    player.page.set_viewport_size(PHONE)
    next_sheet(player)
    expect(unit(player, "Gato").get_by_label("torpedo attacks")).to_have_value("2")
    player.press("Confirm their result")
    expect(player.panel.locator(".diagram")).to_be_in_viewport()
    seal_and_send(player, table)
    table.play()

    play_to(table, "port raid")
    table.play(japan="Battle 1:\n  Allies:\n    Quincy: sunk")
    next_sheet(player)
    player.press("Hit Quincy")
    expect(unit(player, "Quincy")).to_contain_text("we say unharmed, and they say sunk")
    seal_and_send(player, table)
    table.play()
    table.play(japan=answer("insist"))
    assert table.host.status().disputes
    table.announce(table.host.settle("allies", "There is a photograph"))
    table.run()

    while on_offer(table):
        table.play()
    player.page.reload()
    expect(player.page.locator("#report")).to_contain_text("The host ruled, and upheld")
    assert verify(table.finish(), seat=player.seat.folder).replayed
    sunk = [loss.name for loss in player.seat.view().known.sunk]
    assert "Chokai" in sunk


def test_the_standing_order_is_among_the_general_orders(sit_at, tmp_path):
    player = sit_at(Table(tmp_path, scenario_in(tmp_path)).seats["japan"].folder)
    player.go_on("Give orders")
    player.take("General orders")
    size = player.order("by hand").get_by_role("spinbutton").first
    size.fill("120")
    size.press("Enter")
    player.wait()
    assert player.written("by hand")[0] == {"do": "surface actions", "from": 120}
    player.page.keyboard.press("Escape")
    player.press("Ask the staff for orders")
    assert player.written("by hand")[0] == {"do": "surface actions", "from": 120}


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_every_sheet_prints_on_one_page(tab, paper):
    tab.goto("about:blank")
    for stage in (*STAGES, fleet_action):
        board = staged(stage).begin()
        tab.set_content(battle_sheets(board.rules, board.seen("japan")))
        assert len(re.findall(rb"/Type /Page\b", tab.pdf(format=paper))) == 1, stage.__name__
