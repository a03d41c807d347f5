"""The computer at each level: in a seat, at the host, at a club and at the desk."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from pbem import Host, Refusal, verify
from pbem.computer import levels
from pbem.desk.desk import Desk
from pbem.engine.search import Budget
from pbem.games.coral_sea.game import CoralSea
from tests.club.conftest import served  # noqa: F401
from tests.club.served import seal
from tests.desk.test_desk_server import Client
from tests.host.test_recovery import catch_up, history, restore, save
from tests.record.test_frozen import FROZEN
from tests.table import Table


@pytest.fixture(autouse=True)
def searches(monkeypatch):
    """The exchanges of the views that each search was given. It is kept short."""
    monkeypatch.setattr(CoralSea, "budget", lambda rules, view: Budget(steps=12))
    monkeypatch.setattr("pbem.computer.odds._LEAST_TRIALS", 6)
    given, real = [], levels.search

    def search(rules, views, rng, **how):
        given.append([view.exchange for view in views])
        return real(rules, views, rng, **how)

    monkeypatch.setattr(levels, "search", search)
    return given


def play_allies(table):
    table.order("allies")
    return table.run()


def test_host_and_seat_give_it_the_same_history_less_what_a_rerun_replaced(coral_sea, searches):
    coral_sea.play()
    coral_sea.play()
    coral_sea.announce(coral_sea.host.rerun("Again"))
    coral_sea.seats["japan"].suggest(level="hard")
    coral_sea.announce(coral_sea.host.hand_over("japan", "Away", level="hard"))
    play_allies(coral_sea)
    assert searches == [[0, 1, 3], [0, 1, 3]]
    assert "which plays at the hard level" in coral_sea.report("allies")
    assert verify(coral_sea.finish(), seat=coral_sea.seats["allies"].folder, strict=True).replayed


def test_the_host_thinks_with_no_transaction_open(coral_sea, monkeypatch):
    coral_sea.announce(coral_sea.host.hand_over("japan", "Away", level="hard"))
    imagine, looks = CoralSea.imagine, []

    def while_thinking(*given):
        with closing(sqlite3.connect(coral_sea.host.folder / "game.db", timeout=0)) as db:
            looks.append(db.execute("BEGIN EXCLUSIVE"))
        return imagine(*given)

    monkeypatch.setattr(CoralSea, "imagine", while_thinking)
    assert play_allies(coral_sea).deed == "played"
    assert looks


def test_a_position_that_cannot_be_imagined_stalls_no_game(coral_sea, pbem):
    coral_sea.play()
    state = json.loads(coral_sea.host.look("To amend").files[1].read_text("utf-8"))
    fleet = next(force for force in state["state"]["forces"] if force["name"] == "TF 17")
    state["state"]["sunk"].append({**fleet["ships"][-1], "name": "Perth", "steps": 0})
    coral_sea.announce(coral_sea.host.amend("One more ship", state=state))
    coral_sea.announce(coral_sea.host.hand_over("japan", "Away", level="hard"))
    assert "No odds can be given" in pbem("check", "allies", "--odds", status=1).stderr
    pbem("suggest", "allies", "--level", "computer")
    assert play_allies(coral_sea).deed == "played"


def test_a_level_given_before_the_start_is_kept(tmp_path, searches, pbem):
    table = Table(tmp_path, "coral-sea", start=False)
    table.send("allies", table.seats["allies"].outbox()[0])
    pbem("handover", "host", "japan", "--reason", "Practice", "--level", "hard")
    table.run()
    play_allies(table)
    assert searches == [[0]]


def test_a_game_of_the_first_format_has_no_levels(tmp_path):
    folder = min(FROZEN.glob("coral-sea*format-1*.zip"), key=lambda f: "archive" in f.name)
    shutil.unpack_archive(folder, tmp_path)
    host = Host(next(tmp_path.rglob("game.db")).parent)
    with pytest.raises(Refusal, match=r"begun with pbem 0\.1\.0"):
        host.hand_over("japan", "Away", level="hard")


def test_a_restored_host_plays_the_orders_that_the_computer_gave_then(coral_sea, monkeypatch):
    coral_sea.announce(coral_sea.host.hand_over("japan", "Away"))
    save(coral_sea)
    play_allies(coral_sea)
    play_allies(coral_sea)
    lost = restore(coral_sea)
    monkeypatch.setattr(CoralSea, "advise", lambda rules, view, rng: {})
    assert catch_up(coral_sea).deed == "recovered"
    assert history(coral_sea) == lost


def test_a_club_thinks_in_its_own_thread_and_never_in_a_request(served, searches):  # noqa: F811
    host, allies, _ = served.begin()
    host.hand_over("japan", "Away", level="hard")
    seal(served, allies)
    assert (searches, host.status().exchange) == ([], 1)
    served.wait(60)
    assert (searches, host.status().exchange) == ([[0], [0, 1]], 2)
    served.visit(allies)
    seal(served, allies)
    assert (len(searches), host.status().exchange) == (2, 3)


def test_check_gives_the_odds_in_words_and_as_data(coral_sea, pbem):
    coral_sea.seats["allies"].form.write_text("forces: {Canberra: {sail: [Coral Sea]}}", "utf-8")
    said = pbem("check", "allies", "--odds").stdout
    assert "Canberra is intercepted or attacked: " in said
    assert "Average losses, Allies: cruiser" in said
    assert "Enemy ships are as you last saw them" in said
    found = json.loads(pbem("check", "allies", "--odds", "--json").stdout)
    assert found["odds"]["trials"] == 6
    assert "odds" not in json.loads(pbem("check", "allies", "--json").stdout)


def test_a_game_with_no_odds_says_so(table, pbem):
    assert "has no odds" in pbem("check", "north", "--odds", status=1).stderr


def test_at_the_desk_no_call_thinks_or_waits_for_thinking(tmp_path, searches, monkeypatch):
    desk = Desk(tmp_path)
    ask = Client(desk)
    with monkeypatch.context() as patch:
        patch.setattr(desk.background, "step", lambda: False)
        ask.game = ask("start", scenario="coral-sea", side="allies", level="hard")
        assert ask("state")["level"] == "hard"
        assert ask("odds", version=ask("orders")["version"]) == {"is_ready": False, "odds": None}
        assert ask.seal()["reports"] == [0]
    give_up = time.monotonic() + 60
    while ask("state")["reports"] == [0] and time.monotonic() < give_up:
        ask("play_on")
    assert ask("state")["reports"] == [0, 1]
    assert searches[0] == [0]
    assert len(searches) <= 2
