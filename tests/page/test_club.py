"""Players and a game master in browsers, at a club that `pbem serve` runs behind Caddy."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from pbem import Host
from tests.club.served import Served, seal
from tests.page.other_browsers import connection, free_port, running
from tests.page.test_nothing_lost import PHONE

pytestmark = pytest.mark.long

# The manual's two lines, with a certificate of Caddy's own and nothing beyond loopback.
CADDYFILE = """{{
    admin off
    skip_install_trust
    auto_https disable_redirects
    storage file_system {folder}
}}
localhost:{public} {{
    bind 127.0.0.1
    tls internal
    reverse_proxy 127.0.0.1:{port}
}}
"""


@contextmanager
def serving(folder, port, *words):
    """Gives the process, and the sign-in link that it prints."""
    command = [sys.executable, "-m", "pbem", "serve", folder, "--port", str(port), *words]
    with running(command, stdout=subprocess.PIPE) as process:
        said = (line.decode() for line in process.stdout)
        yield process, next(line.strip() for line in said if "sign-in#" in line)


def join(browser, link, name):
    player = browser.tab(link.partition("#")[2], wait=False)
    player.page.get_by_label("Your name").fill(name)
    player.page.get_by_role("button", name="Join").click()
    expect(player.page.locator("#masthead")).to_be_visible()
    assert "join=" not in player.page.url
    return player


def give_orders(player, phase):
    expect(player.page.locator("#masthead")).to_contain_text(
        f"phase {phase - 1} of" if phase > 1 else "Before the first phase"
    )
    player.wait()
    player.go_on("Give orders")
    player.go_on("Seal orders")


def test_two_browsers_go_from_their_links_to_a_verified_replay(browsers, built, program, tmp_path):
    club, port, public = tmp_path / "club", free_port(), free_port()
    shutil.copytree(built / "site", club / "page")
    settings = CADDYFILE.format(folder=tmp_path / "caddy", public=public, port=port)
    (tmp_path / "Caddyfile").write_text(settings, "utf-8")
    caddy = ["env", f"XDG_CONFIG_HOME={tmp_path}", program("caddy"), "run", "--config"]
    url, asked = f"https://localhost:{public}", []

    def device(**how):
        made = browsers(f"{url}/", ignore_https_errors=True, service_workers="block", **how)
        made.context.on(
            "request", lambda sent: asked.append(f"{sent.url.partition('#')[0]} {sent.post_data}")
        )
        return made

    with running([*caddy, tmp_path / "Caddyfile"]):
        connection(public).close()
        with serving(club, port, "--url", url) as (process, sign_in):
            master = device(**PHONE).context.new_page()
            master.goto(sign_in)
            master.get_by_role("button", name="Sign in").click()
            master.get_by_role("link", name="New game").click()
            master.get_by_label("Deadline").first.fill("3 days")
            master.get_by_role("button", name="Make the game").click()
            links = [
                master.get_by_label(f"The link for {s}").input_value() for s in ("allies", "japan")
            ]
            assert master.evaluate("() => document.documentElement.scrollWidth") == 390
            first_device = device()
            allies, japan = (
                join(device(), links[0], "Chester"),
                join(first_device, links[1], "Inoue"),
            )
            give_orders(allies, 1)
            expect(allies.page.locator(".standing")).to_contain_text("receipt received")
            process.kill()
        give_orders(japan, 1)
        expect(japan.next_step).to_contain_text("NOT sent yet")

        with serving(club, port):
            for player in (allies, japan):
                give_orders(player, 2)
            master.reload()
            master.get_by_text("Look at the secrets").click()
            master.get_by_role("group").filter(has_text="Look at").get_by_label("Reason").fill(
                "To see"
            )
            with master.expect_download():
                master.get_by_role("button", name="Download them").click()

            expect(japan.page.locator("#masthead")).to_contain_text("phase 2 of")
            japan.press("Post")
            japan.press("My personal link")
            personal = japan.page.get_by_label("Your link", exact=True).input_value()
            first_device.quit()
            japan = device(**PHONE).tab(personal.partition("#")[2], wait=False)
            japan.page.get_by_role("button", name="Bring them").click()
            japan.page.get_by_role("button", name="Give orders").click()
            for phase in range(3, 7):
                for player in (allies, japan):
                    give_orders(player, phase)
            for player, verdict in ((allies, "Verified ✓"), (japan, "Verified in part")):
                player.next_step.get_by_role("button", name="Watch the replay").wait_for()
                player.wait()
                player.go_on("Watch the replay")
                expect(player.page.locator(".audit")).to_contain_text(verdict)
                expect(player.page.locator(".audit")).to_contain_text("To see")
    assert not [each for each in asked if personal.partition("=")[2] in each]


def test_a_wary_player_uses_their_own_copy_and_two_step_keys_go_by_themselves(browsers, tmp_path):
    served = Served(tmp_path)
    host = served.new(two_step=True)
    link, japan = host.links()["allies"], served.join(host, "japan")
    browser = browsers(offline=False)
    browser.also_allowed = served.club.url
    player = browser.tab()
    player.page.get_by_label("Pasted text").fill(f"Here is your link: {link}.")
    player.press("Open the text")
    player.page.get_by_label("Your name").fill("Chester")
    player.page.get_by_role("button", name="Join").click()
    player.next_step.get_by_role("button", name="Give orders").wait_for()
    player.wait()
    player.go_on("Give orders")
    expect(player.next_step).to_contain_text("you must open this page again")
    player.go_on("Seal orders")
    expect(player.page.locator(".standing")).to_contain_text("receipt received")
    assert not [path for path in player.stored() if re.search("outbox/.*-key-", path)]
    served.visit(japan)
    seal(served, japan)
    expect(player.page.locator("#masthead")).to_contain_text("phase 1 of")
    assert Host(host.folder).status().exchange == 2
    served.stop()
