"""Tarawa, played against the computer by clicking."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long


def test_tarawa(play):
    player = play("tarawa", "us")
    posts = player.written("set up")
    player.click("Sherman")
    surf = player.legal_places()
    assert posts["Sherman"] in surf
    assert "A1" not in surf
    player.click("A1", "hex")
    expect(player.page.locator("#prompt")).to_contain_text("no order can name A1")
    beach = "G3"
    player.click(beach, "hex")
    # The captain has no counter of his own, and is found under that of his stack.
    stack = next(name for name, at in posts.items() if at == posts["Captain"])
    player.click(stack)
    player.choose("Go on to Captain")
    player.click("Baker 3")
    player.choose(f"Set up: {posts['Baker 3']}")
    player.press("All orders")
    player.click(beach, "hex")
    expect(player.panel.locator("h2")).to_have_text("Sherman")
    player.go_on("Seal and play")
    assert player.played("set up") == {**posts, "Sherman": beach, "Captain": posts["Baker 3"]}

    player.go_on("Give orders")
    player.click("Baker 1")
    column, row = posts["Baker 1"][0], int(posts["Baker 1"][1:])
    ashore = f"{column}{row + 1}"
    player.click(ashore, "hex", button="right")
    player.choose(f"Move: {ashore}")
    expect(player.way("Baker 1")).to_have_count(1)
    expect(player.page.locator(".tag")).to_contain_text("Cost")
    player.press("advance: none")
    player.click("N9", "hex")
    expect(player.problem("advance").get_by_role("link")).to_contain_text("TA-")
    player.press("Undo")
    player.click(stack)
    for enemy in player.counters("Enemy in "):
        player.click(enemy)
        player.choose(f"Fire: {(target := enemy.split()[-1])}")
        if not player.problem("fire").count():
            break
    player.go_on("Seal and play")
    assert player.played("stacks", "Baker 1", "move") == [ashore]
    assert player.played("stacks", "Baker 1", "advance") is None
    assert player.played("stacks", stack, "fire") == target
