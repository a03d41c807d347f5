"""Playing through a club: who gets which letters, its limits, and what it never loses."""

import json
import shutil
import sqlite3
import zipfile
from unittest.mock import Mock

import pytest

from pbem import Host, Refusal, Schedule, Seat, join_by_link, mail_pass, verify
from pbem.club.games import Games
from pbem.envelope.keys import Keys
from pbem.errors import TooNew, UnusableFolder
from pbem.record.club import LARGEST_REQUEST, Link, SeatsRequest, Visit, club_url
from pbem.seat.membership import Membership, member_keys, seat_keys
from pbem.storage.folder import Folder
from tests.club.served import seal
from tests.record.test_frozen import FROZEN

HOUR, DAY = 3600, 86400
THREE_DAYS = {"schedule": Schedule.read("3 days")}


@pytest.mark.parametrize("terms", [(), ("--two-step",)])
def test_a_whole_game_by_command_with_no_mail_account(served, pbem, tmp_path, terms):
    pbem("new", "club/game", "--scenario", "samar", "--deadline", "3 days", *terms)
    for side, link in json.loads(pbem("links", "club/game", "--json").stdout).items():
        pbem("join", side, link, "--name", side.title())
    host, seats = Host(tmp_path / "club/game"), [Seat("allies"), Seat("japan")]
    while not all(seat.status().over for seat in seats):
        for seat in (seat for seat in seats if seat.status().orders_due):
            assert seat.status().deadline == host.status().deadline is not None
            assert "pbem mail" in pbem("seal", seat.folder).stdout
            assert "NOT gone" in pbem("status", seat.folder).stdout
        pbem("mail", "allies", "japan")
    archive = host.export(tmp_path / "archive.zip")
    for seat in seats:
        assert verify(archive, seat=seat.folder, strict=True).missed == {}
    assert pbem("links", "club/game", "--json").stdout.strip() == "{}"


def test_the_last_order_is_answered_with_its_receipt_and_the_report(served):
    host, allies, japan = served.begin()
    seal(served, allies)
    assert (allies.status().receipt, host.status().exchange) == ("accepted", 1)
    seal(served, japan)
    assert japan.status().exchange == 2


def test_one_game_has_players_by_link_by_mail_and_by_files(served, servers, monkeypatch, tmp_path):
    from tests.mail.hosted_game import letter
    from tests.mail.servers import PASSWORD

    monkeypatch.setenv("PBEM_PASSWORD", PASSWORD)
    own, east = servers.unused.pop(), servers.unused.pop()
    (served.folder / "mail.yaml").write_text(servers.settings(own), "utf-8")
    host = served.new(scenario="convoy-drill", players={"east": east})
    link = host.links()["east"]
    by_link = [served.join(host, side) for side in ("north", "west")]
    served.wait(0)
    (invitation,) = servers.sent_to(east)
    assert link in invitation.get_body().get_content()
    by_mail = Seat.join(tmp_path / "east", bytes(invitation))
    by_files = Seat.join(tmp_path / "south", min(host.folder.glob("outbox/south/*")))
    for exchange in (1, 2):
        sent = [s.seal().file if exchange > 1 else s.outbox()[0] for s in (by_mail, by_files)]
        servers.deliver(own, letter(sent[0].read_text("utf-8")))
        host.submit(sent[1])
        served.wait(0)
        by_mail.open(bytes(servers.sent_to(east)[-1]))
        by_files.open(max(host.folder.glob("outbox/south/*report*")))
        served.visit(*by_link)
        assert {seat.status().exchange for seat in (*by_link, by_mail, by_files)} == {exchange}
        seal(served, *by_link)


def test_a_game_of_the_first_release_can_be_moved_in(served, tmp_path):
    with zipfile.ZipFile(FROZEN / "coral-sea-format-1-edition-1.zip") as frozen:
        frozen.extractall(tmp_path / "frozen")
    host = Host(shutil.move(tmp_path / "frozen/host", served.folder / "old"))
    host.replace("japan", "To play by link")
    seat = served.join(host, "japan")
    assert seat.status().exchange == host.status().exchange > 1


def test_only_a_seats_own_key_learns_anything_and_strangers_all_hear_the_same(served):
    host, allies, _ = served.begin()
    _, other, _ = served.begin("other")
    own = Folder(allies.folder, "").keys
    assert len(served.ask(allies).json["letters"]) == 2
    strangers = [
        served.ask(allies, Keys.generate()),
        served.ask(allies, Folder(other.folder, "").keys),
        served.ask(allies, game="coral-sea-none"),
        served.ask(allies, Keys.generate(), letters={"a": "Dear Sir"}),
        served.ask(allies, Keys.generate(), letters={"a": allies.outbox()[0].read_text("utf-8")}),
    ]
    assert len({(each.status_code, each.text) for each in strangers}) == 1
    assert strangers[0].status_code == 404
    forged = Visit(keys=own.public, game=host.status().game).signed_by(Keys.generate())
    assert "not signed" in served.http.post("/club/1/letters", data=forged).text
    assert "clock" in served.ask(allies, time=1).text
    assert "Set-Cookie" not in served.ask(allies).headers


def test_what_the_other_side_sends_changes_no_reply(served):
    _, allies, japan = served.begin()
    before = served.ask(allies).text
    japan.seal(draft=True)
    served.visit(japan)
    assert served.ask(allies).text == before


def test_a_replaced_key_fetches_nothing_newer_and_its_heir_nothing_older(served):
    host, allies, japan = served.begin()
    host.replace("japan", "The key was lost")
    last = served.ask(japan).json
    heir = served.join(host, "japan", "heir")
    served.visit(allies)
    seal(served, allies, heir)
    assert heir.status().exchange == 3
    assert served.ask(japan).json == last
    assert not {*served.ask(heir).json["letters"]} & {*last["letters"]}
    japan.seal()
    assert "no longer holds" in " ".join(note.text for note in mail_pass([japan.folder]))


def test_fetching_a_link_changes_nothing_and_only_one_player_gets_the_side(served, tmp_path):
    host = served.new()
    link, before = host.links()["japan"], (host.folder / "game.db").read_bytes()
    late = join_by_link(tmp_path / "late", link, games=tmp_path / "late games")
    assert (host.folder / "game.db").read_bytes() == before
    served.join(host, "japan")
    assert "already used" in mail_pass([late.folder])[0].text
    assert ("another link" in late.status().retired, late.status().has_unsent) == (True, False)
    host.invite("allies")
    for bad, cause in (
        (link, "has been used"),
        (link[:-1], "cut short"),
        (link[:-4] + "0000", "not good"),
    ):
        with pytest.raises(Refusal, match=cause):
            join_by_link(tmp_path / "third", bad, games=tmp_path / "third games")


def test_one_secret_gives_each_seat_keys_of_its_own_and_lists_them_all(served, tmp_path):
    seats = [served.join(served.new(n), "japan", n, player="Ann") for n in ("one", "two")]
    served.join(Host(served.folder / "one"), "allies", player="Bob")
    (secret,) = Membership(tmp_path / "games of Ann", served.club.url).secrets()
    made = [Folder(seat.folder, "").keys for seat in seats]
    made += [member_keys(secret), *(seat_keys(secret, "terms", "japan", n) for n in (0, 1))]
    assert len({part for k in made for part in (k.seed, k.identity, k.dice_secret)}) == 15
    asked = SeatsRequest(keys=made[2].public).signed_by(made[2])
    assert len(served.http.post("/club/1/seats", data=asked).json["seats"]) == 2
    held = b"".join(file.read_bytes() for file in served.folder.glob("**/*") if file.is_file())
    assert secret.hex().encode() not in held


def test_a_flood_is_refused_and_others_are_still_served(served):
    _, allies, japan = served.begin()
    keys, game = Folder(allies.folder, "").keys, allies.status().game
    mark = served.ask(allies).json["bookmark"]
    for body, most in (
        (Visit(keys=keys.public, game=game, after=mark).signed_by(keys), 400),
        (b"?", 200),
    ):
        replies = [served.http.post("/club/1/letters", data=body) for _ in range(most)]
        assert (replies[-1].status_code, "Retry-After" in replies[-1].headers) == (429, True)
    too_large = served.http.post("/club/1/letters", data=bytes(LARGEST_REQUEST + 1))
    assert (too_large.status_code, "4 MB" in too_large.text) == (413, True)
    assert served.ask(japan).status_code == 200


def test_no_receipt_leaves_without_its_commit_and_the_seat_keeps_the_orders(served, monkeypatch):
    host, allies, _ = served.begin()
    allies.seal()

    def disk_full(*values):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr("pbem.host.store.HostStore.post", disk_full)
        (note,) = mail_pass([allies.folder])
    assert ("Nothing is lost" in note.text, str(served.folder) in note.text) == (True, False)
    assert (allies.status().has_unsent, host.status().waiting_for) == (True, ["allies", "japan"])
    served.visit(allies)
    assert allies.status().receipt == "accepted"


@pytest.mark.parametrize("fault", [UnusableFolder("The disk is full."), TooNew("It is too new.")])
def test_a_report_that_the_seat_could_not_take_comes_again(served, monkeypatch, fault):
    _, allies, japan = served.begin()
    seal(served, allies, japan)
    with monkeypatch.context() as patch:
        patch.setattr("pbem.seat.intake._take_report", Mock(side_effect=fault))
        assert [note.text for note in mail_pass([allies.folder]) if note.is_trouble] == [str(fault)]
    assert allies.status().exchange == 1
    served.visit(allies)
    assert allies.status().exchange == 2


def test_an_exchange_that_was_cut_short_is_played_by_the_next_round(served, monkeypatch):
    host, allies, japan = served.begin()
    with monkeypatch.context() as patch:
        patch.setattr("pbem.host.steps.close_exchange", lambda *values: 1 / 0)
        seal(served, allies, japan)
    assert (japan.status().receipt, host.status().exchange) == ("accepted", 1)
    served.wait(0)
    assert host.status().exchange == 2


def test_a_damaged_game_stops_no_other(served):
    damaged, lost, _ = served.begin("damaged")
    host, allies, _ = served.begin(**THREE_DAYS)
    (damaged.folder / "game.db").write_bytes(b"torn" * 999)
    assert served.ask(lost).status_code == 503
    seal(served, allies)
    served.wait(3 * DAY + HOUR)
    assert host.status().exchange == 2
    assert "cannot be used" in served.console().get("")


def test_the_club_reminds_and_keeps_the_deadline_and_no_other_pass_does(served, tmp_path):
    host, allies, _ = served.begin(**THREE_DAYS)
    seal(served, allies)
    served.wait(2 * DAY + HOUR)
    assert "Reminded japan." in [note.text for note in served.log]
    (post := tmp_path / "post").mkdir()
    later = served.club.clock() + DAY
    mail_pass([host.folder], paths={"shared_folder": post}, clock=lambda: later)
    assert (host.status().exchange, list(post.iterdir())) == (1, [])
    served.wait(DAY)
    assert host.status().exchange == 2


def test_time_during_which_the_club_was_down_costs_nobody_a_turn(served):
    host, allies, _ = served.begin(**THREE_DAYS)
    seal(served, allies)
    due = host.status().deadline
    served.wait(2 * DAY)
    for _ in range(2):
        served.wait(2 * DAY, is_up=False)
    assert host.status().exchange == 1
    assert host.status().deadline == pytest.approx(due + 4 * DAY, abs=180)


def test_a_restart_across_the_deadline_costs_nobody_a_turn_either(served):
    host, allies, _ = served.begin(**THREE_DAYS)
    seal(served, allies)
    served.wait(host.status().deadline - served.club.now() - 30)
    served.club.games = Games(served.folder)
    served.wait(90, is_up=False)
    assert host.status().exchange == 1
    served.wait(120)
    assert host.status().exchange == 2


@pytest.mark.parametrize("fault", ["damaged", "moved"])
def test_nor_does_time_during_which_one_game_was_out_of_reach(served, tmp_path, fault):
    host, allies, japan = served.begin(**THREE_DAYS)
    seal(served, japan)
    served.wait(0)
    file = shutil.move(host.folder / "game.db", tmp_path / "away")
    if fault == "damaged":
        (host.folder / "game.db").write_bytes(b"torn" * 999)
    allies.seal()
    assert mail_pass([allies.folder])[0].is_trouble
    served.wait(4 * DAY)
    shutil.move(file, host.folder / "game.db")
    served.wait(60, is_up=False)
    served.visit(allies)
    assert (host.status().exchange, allies.view().absent) == (2, ())


def test_a_clock_that_was_a_year_fast_leaves_the_deadline_as_it_was(served):
    host, *_ = served.begin(**THREE_DAYS)
    served.wait(0)
    due = host.status().deadline
    for jump in (365 * DAY, -365 * DAY):
        served.wait(jump, is_up=False)
    assert host.status().deadline == pytest.approx(due, abs=180)


def test_two_games_that_drew_the_same_name_are_both_served(served, monkeypatch):
    monkeypatch.setattr("pbem.host.new_game.secrets.choice", lambda characters: "x")
    (one, *_), (two, *seats) = served.begin("one"), served.begin("two")
    seal(served, *seats)
    assert one.status().game == two.status().game
    assert (one.status().exchange, two.status().exchange) == (1, 2)


def test_a_new_game_in_an_old_ones_folder_is_served(served):
    shutil.rmtree(served.begin()[0].folder)
    assert served.join(served.new(), "japan").status().receipt == "accepted"


def test_a_seat_that_is_withdrawn_before_the_start_is_told(served):
    seat = served.join(host := served.new(), "japan")
    host.invite("japan")
    assert "withdrawn this seat" in mail_pass([seat.folder])[0].text
    assert ("withdrawn" in seat.status().retired, mail_pass([seat.folder])) == (True, [])


def test_a_replaced_secret_is_kept_for_its_games_but_makes_no_new_seat(tmp_path):
    membership = Membership(tmp_path, "https://club.example.org")
    first = membership.current_secret()
    membership.replace_secret()
    membership.adopt((first,))
    assert (first in membership.secrets(), membership.replaced_secrets()) == (False, (first,))


def test_a_backup_of_the_folder_is_a_club(served, pbem):
    served.begin()
    pbem("backup", served.folder, "copy")
    assert served.club.url in pbem("console", "copy").stdout


def test_a_seat_catches_up_with_a_host_that_was_restored(served, pbem, tmp_path):
    host, allies, japan = served.begin()
    pbem("backup", host.folder, tmp_path / "copy")
    seal(served, allies, japan)
    served.visit(allies)
    shutil.rmtree(host.folder)
    shutil.move(tmp_path / "copy", host.folder)
    host.recover()
    for _ in range(2):
        served.visit(allies, japan)
    seal(served, allies, japan)
    assert host.status().exchange == 3


@pytest.mark.parametrize(
    "typed",
    [
        "http://club.example.org",
        "club.example.org",
        "https://a.org/club",
        "https://a@b.org",
        "https://a.org:x",
    ],
)
def test_an_address_that_cannot_be_a_clubs_is_refused(typed):
    with pytest.raises(Refusal, match="Give its address as"):
        club_url(typed)


def test_a_link_is_found_however_it_was_pasted():
    link = f"https://club.example.org/#join=samar-k3f9.japan.{'a' * 32}"
    for text in (
        f"<{link}>",
        f"Here: {link}.\r\n",
        link.replace("club.example.org", "Club.Example.org:443"),
    ):
        assert str(Link.find(text)) == link
