"""The game master's console, and the mail that tells players of news."""

import io
import re
import zipfile

import pytest

from pbem import Host, Schedule, catalog, verify
from pbem.club.actions import ACTIONS
from pbem.record.club import AddressRequest
from pbem.seat.membership import Membership, member_keys
from tests.club.served import seal
from tests.host.table_campaign import ALLIED_VICTORY, OPENINGS, answer, scenario_in
from tests.mail.servers import PASSWORD

HOUR, DAY = 3600, 86400
HOSTILE = '<img src=x onerror="throw 1">'
THREE_DAYS = {"schedule": Schedule.read("3 days")}


def test_nothing_is_shown_or_done_without_a_session_its_proof_and_its_origin(served):
    host, *_ = served.begin()
    console, stranger, before = served.console(), served.console(), host.status()
    stranger.post("sign-out")
    for path in ("", "new", "games/game"):
        assert host.status().game not in stranger.get(path, 403)
    for path in ("new", "another-device", "sign-out", *(f"games/game/{name}" for name in ACTIONS)):
        stranger.post(path, 403, reason="x")
        console.post(path, 403, origin="https://elsewhere.test", reason="x")
        console.post(path, 403, proof=stranger.proof, reason="x")
    assert host.status() == before


def test_a_link_works_once_and_sessions_expire_or_are_revoked(served, pbem):
    first, second = served.console(), served.console()
    secret = re.search(r"sign-in#([\w-]+)", pbem("console", served.folder).stdout)[1]
    assert "Sign in" in first.get("sign-in")
    first.post("sign-in", secret=secret)
    second.post("sign-in", 403, secret=secret)
    assert secret.encode() not in (served.folder / "club.db").read_bytes()
    late = served.club.sign_in_link().partition("#")[2]
    served.ahead = 2 * HOUR
    second.post("sign-in", 403, secret=late)
    served.ahead = 15 * DAY
    first.get("", 403)
    served.ahead = 0
    pbem("console", served.folder, "--revoke")
    second.get("", 403)


def test_a_game_is_made_from_a_form_and_a_file_and_text_stays_text(served):
    console = served.console()
    text = re.sub(r"(?m)^title:.*", f"title: '{HOSTILE}'", catalog.scenario_text("samar"))
    wrong = console.post("new", 400, scenario="samar", deadline="soon", name="Ernest").text
    assert ('role="alert"' in wrong, 'value="Ernest"' in wrong) == (True, True)
    assert "your-scenario.yaml:1" in console.post("new", 400, file=(io.BytesIO(b"a: b"), "x")).text
    console.post("new", 400, scenario=__file__)
    made = console.post("new", file=(io.BytesIO(text.encode()), "mine.yaml"), options="facing=yes")
    host = Host(served.folder / "samar-1")
    assert all(link in made.text for link in host.links().values())
    seat = served.join(host, "japan", HOSTILE)
    assert (seat.status().options["facing"], host.status().players) == (True, {"japan": HOSTILE})
    assert "<img" not in console.get("") + console.get("games/samar-1")


def test_every_ruling_is_made_from_the_console_and_goes_on_the_record(served, tmp_path):
    host, allies, _ = served.begin(**THREE_DAYS)
    console, due = served.console(), host.status().deadline

    def act(action, status=200, **form):
        return console.post(f"games/game/{action}", status, **form)

    act("extend", by="2 days")
    assert host.status().deadline == due + 2 * DAY
    act("undo_extension")
    assert "Paused by the host" in act("pause").text
    act("resume")
    assert "Reminded allies and japan" in act("remind").text
    seal(served, allies)
    assert "japan missed it" in act("run").text
    assert "needs a reason" in act("amend", 400).text
    act("amend", reason="A slip", values="commands/japan/score=3")
    act("rerun", reason="Again")
    act("replace", side="japan", reason="Gone")
    assert host.links()["japan"] in console.get("games/game")
    act("hand_over", side="japan", reason="Nobody came")
    act("archive", 400)
    assert "state.json" in zipfile.ZipFile(io.BytesIO(act("look", reason="To see").data)).namelist()
    assert "game/game.db" in zipfile.ZipFile(io.BytesIO(act("backup").data)).namelist()
    act("end", reason="Enough", ticked="allies")
    (archive := tmp_path / "archive.zip").write_bytes(act("archive").data)
    served.visit(allies)
    verdict = verify(archive, seat=allies.folder)
    reasons = [ruling.reason for _, ruling in verdict.rulings]
    assert {"A slip", "Again", "Gone", "Nobody came", "To see", "Enough"} <= set(reasons)
    assert any("backup" in reason for reason in reasons)
    assert verdict.outcome.winners == ("allies",)


def test_it_lists_the_worst_first_and_shows_no_secret(served):
    served.begin("calm")
    _, allies, _ = served.begin("stuck", **THREE_DAYS)
    allies.seal("message: Attack at dawn", draft=True)
    served.wait(4 * DAY)
    console = served.console()
    shown = console.get("") + console.get("games/stuck")
    assert shown.index(">stuck<") < shown.index(">calm<")
    assert not re.search("Yorktown|Shokaku|TF 17|Attack at dawn", shown)


def test_a_player_by_files_is_served_from_the_console(served, tmp_path):
    from pbem import Seat

    host, console = served.new(**THREE_DAYS), served.console()
    served.join(host, "allies")
    japan = Seat.join(tmp_path / "by files", min(host.folder.glob("outbox/japan/*")))
    console.post("games/game/submit", file=(japan.outbox()[0].open("rb"), "answer.pbem"))
    (mail,) = set(re.findall(r'name="mail" value="(\d+)"', console.get("games/game")))
    japan.open(console.post("games/game/letters", mail=mail).data)
    assert (japan.status().exchange, host.status().deadline) == (1, None)
    console.post("games/game/drop", mail=mail)
    assert host.status().deadline


@pytest.fixture
def give_address(served, servers, monkeypatch):
    monkeypatch.setenv("PBEM_PASSWORD", PASSWORD)
    (served.folder / "mail.yaml").write_text(servers.settings(servers.unused.pop()), "utf-8")

    def give(player, address):
        games = served.root / f"games of {player}"
        keys = member_keys(Membership(games, served.club.url).current_secret())
        asked = AddressRequest(keys=keys.public, address=address).signed_by(keys)
        status = served.http.post("/club/1/address", data=asked).status_code
        served.wait(0)
        return status

    return give


def test_a_player_confirms_an_address_is_told_the_news_and_can_stop_it(
    served, servers, give_address
):
    _, allies, japan = served.begin(two_step=True, **THREE_DAYS)
    address = servers.unused.pop()

    def subjects():
        served.wait(0)
        return [re.sub(r"\[.*\] |:.*", "", mail["Subject"]) for mail in servers.sent_to(address)]

    assert (give_address("a stranger", address), give_address("game-japan", "x\nBcc: y")) == (
        404,
        400,
    )
    give_address("game-japan", address)
    assert subjects() == ["Confirm your address for pbem"]
    token = re.search(r"/mail#([\w-]+)", servers.sent_to(address)[0].get_content())[1]
    served.http.get("/mail")
    assert len(subjects()) == 1
    served.http.post("/mail", data={"secret": token, "confirm": ""})
    assert subjects()[1:] == ["Your report is ready"]
    seal(served, japan, allies)
    assert subjects()[2:] == ["The orders are locked"]
    served.http.post("/mail", data={"secret": token, "stop": ""})
    served.visit(japan)
    assert (japan.status().exchange, len(subjects())) == (2, 3)


@pytest.mark.long
def test_players_are_told_that_a_battle_waits_and_the_console_settles_a_dispute(
    served, servers, give_address
):
    host, allies, japan = served.begin(scenario=scenario_in(served.root / "scenario"))
    give_address("game-japan", address := servers.unused.pop())
    token = re.search(r"/mail#([\w-]+)", servers.sent_to(address)[0].get_content())[1]
    served.http.post("/mail", data={"secret": token, "confirm": ""})

    def send(seat, text):
        seat.seal(text)
        served.visit(seat, allies, japan)
        served.wait(0)

    send(allies, OPENINGS["allies"])
    send(japan, OPENINGS["japan"])
    assert "A battle on the table waits" in servers.sent_to(address)[-1]["Subject"]
    send(allies, ALLIED_VICTORY)
    send(japan, answer("dice"))
    send(japan, answer("dice"))
    console = served.console()
    assert "Only allies has entered a result." in console.get("games/game")
    console.post("games/game/settle", side="allies", reason="There is a photograph")
    served.wait(0)
    assert (host.status().disputes, host.status().exchange) == ((), 6)


def test_an_announcement_that_cannot_go_holds_no_clock(served, servers, give_address):
    host, allies, _ = served.begin(forfeit_after=1, **THREE_DAYS)
    servers.refuse[address := servers.unused.pop()] = "550 5.1.1 No such user"
    give_address("game-japan", address)
    seal(served, allies)
    served.wait(3 * DAY + HOUR)
    assert host.status().outcome.winners == ("allies",)
