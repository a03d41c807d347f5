"""The desk's server, without a browser."""

import base64
import json
import re
import shutil
import socket
from pathlib import Path
from random import Random

import msgspec
import pytest

from pbem import Host, Schedule, Seat, catalog, verify
from pbem.desk.desk import NAMED_SEAT, Desk
from pbem.desk.guard import LARGEST_REQUEST, Guard
from pbem.desk.plotting import plot
from pbem.desk.routes import make_app
from pbem.desk.rulebook import rulebook_page
from pbem.desk.server import Server
from pbem.desk.solo import SoloGames
from pbem.engine.orders.writing import reference
from pbem.local.simulation import computer, play_out
from pbem.referee.exchange import Submission, admit
from pbem.referee.order_file import read_sheet
from pbem.referee.random_player import random_orders
from pbem.report.layout import lay_out
from pbem.report.rendering import order_form
from tests.mail.servers import PASSWORD
from tests.table import Table

ORIGIN = "http://127.0.0.1:8642"
MIDWAY = Path(__file__).parents[2] / "examples" / "own-scenario" / "midway.yaml"
GAMES = [name for name in catalog.scenario_names() if name != "convoy-drill"]


class Client:
    """Asks as the front end does, in this process and with no socket."""

    def __init__(self, desk, game=NAMED_SEAT):
        self.guard, self.game = Guard(), game
        self.http = make_app(desk, self.guard).test_client()

    def request(self, method, path, status=200, token=None, **how):
        headers = how.pop("headers", {"Origin": ORIGIN})
        path = f"/{self.guard.token if token is None else token}/{path}"
        with self.http.open(path, method=method, base_url=ORIGIN, headers=headers, **how) as answer:
            assert answer.status_code == status, answer.text
            return answer.json if answer.is_json else answer.text

    def __call__(self, name, fails=None, **values):
        """The call's value or, if it `fails` in that way, its error."""
        data = msgspec.json.encode({"game": self.game, **values})
        reply = self.request("POST", f"calls/{name}", data=data)
        assert reply.get("kind") == fails, reply
        return reply["error" if fails else "value"]

    def change(self, fails=None, messages=None, **orders):
        sheet = self("orders")
        draft = {"version": sheet["version"], "orders": {**sheet["orders"], **orders}}
        return self("write_orders", fails, draft={**draft, "messages": messages or {}})

    def resign(self):
        self("resign", shown=self("state")["status"]["game"])
        return self("state")

    def seal(self, fails=None, as_draft=False):
        said = self("seal", fails, version=self("orders")["version"], as_draft=as_draft)
        return said or self("state")

    def saved(self, name):
        return base64.b64decode(self(name)["content"])


def at(seat):
    return Client(Desk(seat.parent / "games", seat))


@pytest.fixture
def seat(table):
    return table.seats["north"]


@pytest.fixture
def ask(seat):
    return at(seat.folder)


def copies(seat):
    return [file.read_text("utf-8") for file in sorted(seat.folder.glob("drafts/*"))]


def test_every_route_wants_the_token_the_host_and_the_origin(ask, seat):
    strangers = (
        {"token": "guess"},
        {"token": Guard().token},
        {"token": "é"},
        {"headers": {"Origin": ORIGIN, "Host": "rebound.test:8642"}},
        {"headers": {"Origin": "http://127.0.0.1:8643"}},
        {"headers": {"Origin": "null"}},
    )
    for rule in ask.http.application.url_map.iter_rules():
        path = re.sub(r"<.*>", "1", rule.rule.split("/", 2)[2])
        (method,) = rule.methods - {"HEAD", "OPTIONS"}
        for stranger in (*strangers, *[{"headers": {}}] * (method != "GET")):
            assert ask.guard.token not in ask.request(method, path, 403, **stranger)
    assert len(seat.outbox()) == 1
    assert "<main" in ask.request("GET", "", headers={})


def test_the_browser_is_started_with_an_address_that_works_once(ask):
    ticket = ask.guard.ticket
    first, second = (ask.http.get(f"/{ticket}", base_url=ORIGIN) for _ in range(2))
    assert (first.location, second.status_code) == (f"/{ask.guard.token}/", 403)
    assert "Set-Cookie" not in first.headers
    assert "script-src 'self' 'sha256-" in first.headers["Content-Security-Policy"]


def test_the_server_listens_on_loopback_and_says_when_its_port_is_taken(seat, pbem):
    server = Server(Desk(seat.folder.parent / "games", seat.folder))
    with server._http.socket as listener:
        address, port = listener.getsockname()
        assert (address, listener.family) == ("127.0.0.1", socket.AF_INET)
        assert "is in use" in pbem("desk", seat.folder, "--port", port, status=1).output


def test_bad_requests_are_explained_and_change_nothing(ask, seat):
    before = seat.form.read_bytes()
    ask.request("POST", "calls/write_orders", 413, data=b" " * (LARGEST_REQUEST + 1))
    assert "Reload" in ask.request("POST", "calls/write_orders", data=b"[")["error"]
    assert "0 to 9" in ask.change("refusal", fuel=99)
    assert "cannot name a team" in ask.change("refusal", teams={"<script>": {"boats": []}})
    assert "no other side" in ask.change("refusal", messages={"host\nfuel": "x"})
    assert ask("take_in", file=b"Dear Sir")["remarks"][0]["is_trouble"]
    for name, values in (
        ("report", {"exchange": 7}),
        ("answer", {}),
        ("remove", {"shown": seat.status().game}),
    ):
        ask(name, "refusal", **values)
    ask.request("GET", "static/../desk.py", 404)
    assert seat.form.read_bytes() == before


@pytest.mark.parametrize("said", ["a: b\nfuel: 0\n\n# not a comment", '  «x» `y` "z" #3', "- [&"])
def test_a_message_stays_a_message(ask, seat, said):
    ask.change(messages={"all": said, "east": said})
    sheet = seat.check()
    assert sheet.messages == dict.fromkeys(("all", "east"), said.strip())
    assert (sheet.orders["fuel"], sheet.problems) == (5, ())


def test_a_file_changed_outside_is_neither_overwritten_nor_sealed(ask, seat):
    sheet = ask("orders")
    seat.form.write_text("fuel: 2 # mine", "utf-8")
    ask("write_orders", "changed outside", draft=sheet)
    ask("seal", "changed outside", version=sheet["version"], as_draft=False)
    assert (seat.form.read_text("utf-8"), seat.status().sealed) == ("fuel: 2 # mine", None)


def test_one_copy_is_kept_of_a_typed_file_and_other_commands_keep_the_desks(ask, seat):
    seat.form.write_text("fuel: 2 # mine", "utf-8")
    for flag in ("green", "red", "green"):
        ask.change(flag=flag)
    assert copies(seat) == ["fuel: 2 # mine"]
    from_the_desk = seat.form.read_text("utf-8")
    seat.suggest(1)
    assert copies(seat)[1:] == [from_the_desk]


def test_a_copy_is_mentioned_only_if_the_file_held_more_than_its_orders(ask, seat):
    ask.change(flag="green")
    assert at(seat.folder).change(fuel=1)["copies"] == []
    seat.form.write_text(seat.form.read_text("utf-8") + "# mine", "utf-8")
    (copy,) = ask.change(fuel=2)["copies"]
    assert Path(copy).read_text("utf-8").endswith("# mine")


@pytest.mark.parametrize("typed", ["flag: gren", "route: [a", "exchange: 9", "fule: 3"])
def test_what_cannot_be_read_is_shown_with_its_line_and_left_alone(ask, seat, typed):
    seat.form.write_text(f"# Mine\n{typed}\n", "utf-8")
    sheet = ask("orders")
    assert [(each["line"], each["typed"]) for each in sheet["misread"]] == [(2, typed)]
    assert "Nothing was sealed" in ask.seal("refusal")
    assert seat.form.read_text("utf-8") == f"# Mine\n{typed}\n"


def test_only_the_latest_revisions_receipt_counts(ask, seat, table):
    first, second = (ask.seal()["post"]["letters"] for _ in range(2))
    for letters, receipt in ((first, None), (second, "accepted")):
        (letter,) = letters
        table.send("north", letter["text"])
        state = ask("state")
        assert state["status"]["receipt"] == receipt
        assert state["post"]["letters"] == ([] if receipt else second)


def test_a_request_and_a_resignation_are_offered_for_sending(ask):
    ask("ask")
    for state, kind in ((ask("state"), "request"), (ask.resign(), "resignation")):
        assert [each["kind"] for each in state["post"]["letters"]] == [kind]


def test_each_invitation_starts_one_seat_and_each_letter_finds_its_own(tmp_path):
    ask, host = at(tmp_path / "new"), Host.new(tmp_path / "host", "coral-sea")
    ask("join", "refusal", invitation="Dear Sir", player="", club=None, sender=None)
    offered = ask("take_in", file=b"".join(map(Path.read_bytes, host.outbox())))["invitations"]
    assert ([each["side"] for each in offered], ask("games")) == (["Allies", "Japan"], [])
    names = [
        ask("join", invitation=each["text"], player="Ann", club=None, sender=None)
        for each in 2 * offered
    ]
    assert names == 2 * [NAMED_SEAT, f"{host.status().game}-japan"]
    assert Seat(tmp_path / "new").status().side == "allies"
    for name in names[:2]:
        host.submit(ask("state", game=name)["post"]["letters"][0]["text"])
    reports = [file.read_bytes() for file in host.run().files.values()]
    assert [ask("take_in", file=report)["game"] for report in reports] == names[:2]
    (row, _) = ask("games")
    assert (row["opponents"], row["task"], row["score"][0]) == (
        ["Ann"],
        "Give orders",
        ["Allies", 0],
    )
    (remark,) = at(tmp_path / "other" / "seat")("take_in", file=reports[0])["remarks"]
    assert "not sealed for any game" in remark["text"]


def test_a_seat_that_goes_out_and_comes_back_is_one_seat_with_all_the_letters(ask, seat, table):
    ask.change(flag="green")
    first = ask.seal()["post"]["letters"][-1]["text"]
    old, there = ask.saved("backup"), at(table.root / "elsewhere" / "seat")
    table.send("north", first)
    assert "restored" in there("take_in", file=old)["remarks"][0]["text"]
    assert there("orders")["orders"]["flag"] == "green"
    there.change(fuel=1)
    revision = there.seal()["status"]["sealed"]
    taken = ask("take_in", file=there.saved("backup"))
    assert (len(ask("games")), seat.status().sealed, len(seat.evidence().receipts)) == (
        1,
        revision,
        2,
    )
    assert table.host.submit(ask("state")["post"]["letters"][-1]["text"])[0].fate == "accepted"
    # The drafts differ, so neither replaces the other unasked.
    assert seat.check().orders["fuel"] == 5
    ask("use_draft", text=taken["other_draft"])
    assert "fuel: 5" in ask("take_in", file=old)["other_draft"]
    assert (seat.check().orders["fuel"], seat.status().changed) == (1, False)


def test_a_backups_draft_takes_the_place_of_an_untouched_form(ask, seat, table):
    there = at(table.root / "elsewhere" / "seat")
    there("take_in", file=ask.saved("backup"))
    there.change(fuel=1)
    assert ask("take_in", file=there.saved("backup"))["other_draft"] is None
    assert seat.check().orders["fuel"] == 1


def test_a_mail_gives_the_hosts_address_if_its_invitation_does_not(tmp_path):
    ask, host = at(tmp_path / "new"), Host.new(tmp_path / "host", "coral-sea")
    mail = b"From: Ernest King <king@example.org>\r\n\r\n" + host.outbox()[0].read_bytes()
    (offered,) = ask("take_in", file=mail)["invitations"]
    ask("join", invitation=offered["text"], player="", club=None, sender=offered["sender"])
    assert ask("state")["post"]["host_address"] == "king@example.org"


def test_a_seat_that_cannot_be_opened_is_listed_and_stops_no_other(tmp_path, table):
    shutil.copytree(table.seats["east"].folder, broken := tmp_path / "games" / "broken")
    (broken / "seat.db").write_bytes(b"torn" * 999)
    ask = at(table.seats["north"].folder)
    assert "cannot be used" in ask("games")[0]["trouble"]
    receipt = table.host.submit(table.seats["north"].seal().file)[0].wrote[0]
    assert ask("take_in", file=receipt.read_bytes())["game"] == NAMED_SEAT
    ask("remove", game="broken", shown=None)
    assert not broken.exists()


def test_sealed_orders_go_by_the_seats_mail_account(servers, tmp_path, monkeypatch):
    monkeypatch.setenv("PBEM_PASSWORD", PASSWORD)
    table = Table(tmp_path, schedule=Schedule.read("3 days"))
    seat, mine, hosts = table.seats["north"], servers.unused.pop(), servers.unused.pop()
    ask = at(seat.folder)
    assert not ask("state")["post"]["can_mail"]
    settings = servers.settings(mine, more=f"host address: {hosts}")
    (seat.folder / "mail.yaml").write_text(settings, "utf-8")
    assert ask.seal(as_draft=True)["post"]["can_mail"]
    assert not any(remark["is_trouble"] for remark in ask("mail"))
    assert [each["mailed"] for each in ask("state")["post"]["letters"]] == [True]

    receipt = table.host.submit(bytes(servers.sent_to(hosts)[-1]))[-1].wrote[0]
    servers.deliver(mine, b"Subject: receipt\r\n\r\n" + receipt.read_bytes())
    ask("mail")
    assert ask("state")["status"]["receipt"] == "accepted"
    assert table.host.status().drafts == ["north"]


def test_solo_play_shows_one_side_until_the_end_and_then_all(tmp_path):
    ask = Client(Desk(tmp_path))
    ask.game = ask("start", scenario="coral-sea", level="normal", side="allies")
    shown = [ask(name, exchange=0) for name in ("state", "report", "orders", "suggestion", "games")]
    assert not re.search("Rabaul Flotilla", json.dumps(shown))
    for name in ("archive", "replay", "mail", "ask", "backup"):
        ask(name, "refusal")
    state = ask.resign()
    assert state["status"]["outcome"]["winners"] == ["japan"]
    assert "Rabaul Flotilla" in ask("replay")["page"]
    (archive := tmp_path / "game.zip").write_bytes(ask.saved("archive"))
    assert verify(archive, seat=Path(state["folder"])).outcome.winners == ("japan",)
    assert ask("take_in", file=archive.read_bytes())["replay"]["is_whole"]


def test_the_page_cannot_name_a_scenario_file_or_another_folder(tmp_path):
    SoloGames(tmp_path).start("convoy-drill")
    (kept := tmp_path / "kept").mkdir()
    ask = Client(Desk(kept))
    ask("start", "refusal", scenario=str(MIDWAY), level="normal", side="allies")
    for name in ("state", "remove"):
        ask(name, "refusal", game="../convoy-drill-1", shown=None)
    assert list(kept.iterdir()) == []


def test_every_kept_game_can_be_taken_up_and_only_the_one_shown_resigned(tmp_path):
    SoloGames(tmp_path).start(str(MIDWAY), "United States").play_on()
    (tmp_path / "broken-1").mkdir()
    ask = Client(Desk(tmp_path), "midway-1")
    drill = ask("state", game=ask("start", scenario="convoy-drill", level="normal", side="east"))[
        "status"
    ]["game"]
    assert ask("state")["status"]["side"] == "allies"
    for name in ("resign", "remove"):
        ask(name, "refusal", shown=drill)
    ask.resign()
    kept = {game["name"]: game["is_over"] for game in ask("games")}
    assert kept == {"midway-1": True, "convoy-drill-1": False}
    # Hints are for the first game of each scenario.
    hints = {name: ask("state", game=name)["is_newcomer"] for name in kept}
    assert hints == {"midway-1": False, "convoy-drill-1": True}


def test_a_scenario_file_is_resumed_until_it_is_edited(tmp_path):
    games, file, text = SoloGames(tmp_path), tmp_path / "mine.yaml", MIDWAY.read_text("utf-8")
    file.write_text(text, "utf-8")
    started = games.start(str(file))
    assert games.in_progress(str(file)).folder == started.folder
    file.write_text(text.replace("Nautilus", "Tambor"), "utf-8")
    assert games.in_progress(str(file)) is None


def test_play_resumes_even_a_turn_that_was_cut_short(pbem, monkeypatch, tmp_path):
    monkeypatch.setattr(Server, "serve", lambda server: server._http.server_close())

    def play(*words, **how):
        return pbem("play", "convoy-drill", "--games", "kept", "--no-browser", *words, **how).output

    assert "Started" in play("--side", "East")
    seat = Seat(tmp_path / "kept" / "convoy-drill-1" / "seat")
    seat.seal()
    assert re.search(r"Resuming.*\n.*\n  http://127\.0\.0\.1:\d+/[\w-]{32}/#convoy-drill-1", play())
    assert (seat.status().side, seat.view().exchange) == ("east", 1)
    assert "convoy-drill-2" in play("--side", "north")
    assert "convoy-drill-1" in play("--side", "east")
    assert "convoy-drill-3" in play("--new")
    assert "Did you mean north?" in play("--side", "nort", status=1)


def test_the_desk_will_not_open_a_hosts_folder(pbem, table):
    assert "is a host's folder" in pbem("desk", table.host.folder, status=1).output


def test_a_rulebook_is_anchored_at_its_rules_and_its_html_stays_text(monkeypatch):
    text = "See CS-1 and CS-2.\n\n**CS-1** <script>x</script> [go](javascript:x)"
    monkeypatch.setattr(catalog, "rulebook", lambda name: text)
    page = rulebook_page(catalog.load_scenario("coral-sea"))
    assert re.findall(r'<(\w+) id="(.*?)"', page) == [("span", "CS-2"), ("strong", "CS-1")]
    assert not re.search('<script|href="javascript', page)


@pytest.mark.parametrize("name", GAMES)
def test_a_games_orders_ways_and_rules_can_all_be_shown(name):
    rules, rng, ways = catalog.load_scenario(name), Random(0), []
    sides, rulebook = rules.scenario.side_ids, rulebook_page(rules)
    for position in play_out(rules, dict.fromkeys(sides, computer), seed=0):
        for view in position.views.values():
            orders = random_orders(rules, view, rng)
            assert (
                read_sheet(rules, view, "g", order_form(rules, view, "g", orders)).orders == orders
            )
            cited = {rule for _, f in reference(rules.form(view)) for rule in f.rule.split(", ")}
            assert [rule for rule in cited if rule and f'id="{rule}"' not in rulebook] == []
            plots = [plot(lay_out(chart, sides)) for chart in rules.charts(view)]
            places = {spot.name for each in plots for spot in each.spots}
            advised = admit(rules, view, Submission(rules.advise(view, rng))).orders
            ways += (found := [line.way for line in rules.forecast(view, advised) if line.way])
            assert [place for way in found for place in way if place not in places] == []
        if position.exchange == 2:
            break
    assert ways
