"""No game is stuck: one-sided exchanges, partners, wrong clocks, and what `status` shows."""

import json
import time

import pytest

from pbem import Host, Refusal, Schedule, Seat, mail_pass, verify
from tests.mail.timed_game import DAY, DUE, HOUR, START, TimedGame
from tests.table import Table


@pytest.fixture
def format_1(monkeypatch):
    monkeypatch.setattr("pbem.host.new_game.FORMAT", 1)
    monkeypatch.setattr("pbem.engine.parts.RulesFromParts.partnerships", lambda rules: ())


def silent_japan(root, **terms):
    """Tarawa's first exchange is Japan's set-up, in which the Marines have nothing to order."""
    game = TimedGame(root, "tarawa", missed_turn="computer", **terms)
    game.poll(START)
    game.poll(DUE + 1)
    return game


@pytest.mark.parametrize("two_step", [False, True])
def test_an_exchange_with_one_player_follows_the_terms(tmp_path, two_step):
    game = silent_japan(tmp_path, two_step=two_step)
    assert (game.exchange, game.seats["us"].view().computer) == (2, ("japan",))
    game.host.end("Enough")
    assert verify(game.host.export(tmp_path / "a.zip"), strict=True).missed == {1: ("japan",)}


def test_a_lone_player_who_is_due_to_forfeit_does(tmp_path):
    assert str(silent_japan(tmp_path, forfeit_after=1).host.status().outcome) == "us won by forfeit"


def test_in_format_1_too_and_the_first_release_verifies_it(tmp_path, format_1, old_release):
    archive = silent_japan(tmp_path, forfeit_after=1).host.export(tmp_path / "a.zip")
    assert "us won by forfeit" in old_release("verify", archive)


def test_otherwise_a_format_1_game_pauses_and_says_the_way_out(pbem, tmp_path, format_1):
    game = silent_japan(tmp_path)
    (alert,) = (note.text for note in game.notes if note.alert)
    refusal = pbem("run", "host", "--force", status=1).stderr
    assert all("`pbem handover`" in x for x in (alert, refusal, pbem("status", "host").stdout))
    game.host.hand_over("japan", "Silent")
    game.poll(DUE + 2)
    assert (game.exchange, game.host.status().paused) == (2, None)


def test_the_audit_refuses_such_an_exchange_in_format_1(tmp_path, format_1, monkeypatch):
    table = Table(tmp_path, "tarawa")
    monkeypatch.setattr("pbem.host.steps.is_stalled", lambda store, wait: False)
    table.host.run(force=True)
    table.host.end("Enough")
    with pytest.raises(Refusal, match="played with no side's orders"):
        verify(table.host.export(tmp_path / "a.zip"))


def resign(table, *sides):
    for side in sides:
        table.send(side, table.seats[side].resign())


@pytest.mark.parametrize(
    ("leavers", "winners"),
    [
        (("germany", "italy"), ("commonwealth", "usa")),
        (("usa", "germany", "italy"), ("commonwealth",)),
    ],
)
def test_partners_whose_opponents_have_all_left_win_together(started, tmp_path, leavers, winners):
    table = started("atlantic-four").copied_to(tmp_path)
    resign(table, *leavers[:-1])
    assert table.host.status().awaiting == "orders"
    resign(table, leavers[-1])
    assert table.run().outcome.winners == winners
    assert verify(table.host.export(tmp_path / "a.zip"), strict=True).outcome.winners == winners


def test_in_format_1_they_play_on(tmp_path, format_1):
    table = Table(tmp_path, "atlantic-four")
    resign(table, "germany", "italy")
    assert table.host.status().waiting_for == ["commonwealth", "usa"]


def test_one_pass_a_year_ahead_lets_no_deadline_fall(timed):
    timed.seal(START + HOUR, "north")
    assert "Check the clock" in timed.poll(START + 365 * DAY, trouble=True)
    timed.poll(START + 2 * HOUR)
    assert (timed.exchange, timed.host.status().deadline) == (1, DUE)
    assert "Played exchange 1" in timed.poll(DUE + 1)


def test_a_long_gap_is_believed_after_a_day(timed):
    timed.seal(START + HOUR, "north")
    for hours in (0, 23):
        timed.poll(START + 365 * DAY + hours * HOUR, trouble=True)
    assert "Played exchange 1" in timed.poll(START + 366 * DAY)


@pytest.mark.parametrize("days", [20, 365])
def test_a_deadline_that_was_set_by_a_fast_clock_is_set_again(timed, days):
    timed.seal(START + HOUR, *timed.seats)
    for _ in range(3):
        timed.poll(START + days * DAY, trouble=days > 180)
    if days == 365:
        assert timed.host.status().deadline_text == "Saturday 8 January 2028, 10:00 UTC"
    assert "clock has jumped" in timed.poll(START + 2 * HOUR)
    assert timed.seats["east"].status().deadline == timed.host.status().deadline == DUE + 2 * HOUR


@pytest.mark.parametrize("days", [5, 365])
def test_one_pass_with_a_slow_clock_leaves_the_deadline_as_it_was(timed, days):
    timed.seal(START + HOUR, "north")
    timed.poll(START + HOUR)
    timed.poll(START - days * DAY)
    timed.poll(START + 2 * HOUR, trouble=days > 180)
    assert timed.seats["east"].status().deadline == timed.host.status().deadline == DUE
    timed.poll(START + 2 * DAY)
    assert timed.exchange == 1


def test_a_period_that_a_slow_clock_began_is_given_whole(timed):
    timed.seal(START + HOUR, *timed.seats)
    assert "Played exchange 1" in timed.poll(START - 5 * DAY)
    timed.poll(START + 2 * HOUR)
    assert (timed.host.status().paused, timed.host.status().deadline) == (None, DUE + 2 * HOUR)


def test_a_clock_that_is_a_year_fast_does_not_end_a_holiday(pbem, timed):
    pbem("pause", "host", "--until", "2027-01-26")
    timed.poll(START + 365 * DAY, trouble=True)
    timed.poll(START + HOUR)
    assert timed.host.status().paused == "by the host"


def test_a_draft_in_a_game_with_no_deadline_is_chased(tmp_path):
    table = Table(tmp_path)
    for side, seat in table.seats.items():
        table.host.submit(seat.seal(draft=side == "east").file)
    (shared := tmp_path / "shared").mkdir()

    def said(day):
        now = time.time() + day * DAY
        notes = mail_pass([table.host.folder], paths={"shared_folder": shared}, clock=lambda: now)
        return [note.text for note in notes if note.text.startswith("Reminded")]

    assert [said(day) for day in (0, 5, 8)] == [[], [], ["Reminded east."]]


def test_a_pause_that_a_fast_clock_brought_on_is_lifted(timed):
    assert "Paused" in timed.poll(START + 20 * DAY)
    timed.poll(START + HOUR)
    assert (timed.host.status().paused, timed.seats["east"].status().deadline) == (None, DUE)


def test_a_very_long_extension_is_queried_and_can_be_taken_back(pbem, timed):
    assert "has not been extended" in pbem("extend", "host", "--undo", status=1).stderr
    assert pbem("extend", "host", "2", "days").stderr == ""
    done = pbem("extend", "host", "300", "days")
    assert ("November 2027" in done.stdout, "extend host --undo" in done.stderr) == (True, True)
    for days in (2, 0):
        pbem("extend", "host", "--undo")
        timed.poll(START)
        assert timed.seats["east"].status().deadline == DUE + days * DAY
    pbem("extend", "host", status=2)


def test_at_a_terminal_it_asks_first(pbem, timed, monkeypatch):
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda stream: True)
    assert "Did you mean it?" in pbem("extend", "host", "300d", stdin="n\n", status=1).stdout
    assert timed.host.status().deadline == DUE


def test_taking_an_extension_back_leaves_the_players_some_notice(timed):
    timed.host.extend("9 days", now=START)
    timed.host.undo_extension(now=DUE + DAY)
    assert timed.host.status().deadline == DUE + DAY + 12 * HOUR


def test_a_pause_can_end_by_itself(pbem, timed):
    assert (
        "until Wednesday 20 January, 00:00 UTC"
        in pbem("pause", "host", "--until", "2027-01-20").stdout
    )
    end = START + 14 * DAY + 14 * HOUR
    for _ in range(3):
        assert "Resumed" not in timed.poll(end - 1)
    assert "Resumed" in timed.poll(end)
    assert timed.seats["east"].status().deadline == end + 3 * DAY
    for typed, cause in (("2026-01-01", "not within the coming year"), ("1/2/27", "not a date")):
        assert cause in pbem("pause", "host", "--until", typed, status=1).stderr


def test_a_seat_that_has_resigned_is_not_told_that_orders_are_due(pbem, timed):
    timed.arrive(timed.seats["north"].resign(), START)
    timed.poll(START + HOUR)
    (bulletin,) = timed.seats["north"].open(timed.host.extend("1 day")["north"])
    status = timed.seats["north"].status()
    assert (status.deadline, status.deadline_text, status.orders_due) == (None, None, False)
    assert "due" not in bulletin.text + timed.report("north").partition("Game convoy")[0]


def test_a_seat_on_its_last_miss_is_told_so(pbem, tmp_path):
    table = Table(tmp_path, forfeit_after=2)
    assert "you forfeit" not in pbem("status", "east").stdout
    table.order("north")
    table.run(force=True)
    assert ["you forfeit" in pbem("status", s).stdout for s in ("north", "east")] == [False, True]


def test_replace_lists_the_outgoing_players_bulletin(pbem, tmp_path):
    Table(tmp_path, players={"east": "old@example.org"})
    said = pbem("replace", "host", "east", "--reason", "Gone", "--email", "new@example.org").stdout
    lines = [line for line in said.splitlines() if "for-east" in line]
    assert [("old@" in line, "revocation" in line) for line in lines] == [
        (True, True),
        (False, False),
    ]


def test_one_can_play_the_computer_by_order_file(pbem, tmp_path, format_1, old_release):
    pbem("new", "game", "--scenario", "tarawa", "--host-plays", "us")
    invitation = min(tmp_path.glob("game/outbox/japan/*"))
    pbem("handover", "game", "japan", "--reason", "Practice")
    assert (
        "last side with a player"
        in pbem("handover", "game", "us", "--reason", "x", status=1).stderr
    )
    assert "withdrawn" in Host("game").submit(Seat.join("late", invitation).outbox()[0])[0].text
    assert "by hand" not in pbem("mail", "game").stdout
    pbem("seal", "game/us")
    pbem("mail", "game")
    assert (Seat("game/us").status().exchange, Host("game").status().computer) == (3, ["japan"])
    Host("game").end("Enough")
    assert "handed japan to the computer" in old_release(
        "verify", Host("game").export(tmp_path / "a.zip")
    )


def test_by_hand_the_players_are_told_of_it_with_the_first_report(pbem, tmp_path):
    pbem("new", "game", "--scenario", "coral-sea")
    pbem("handover", "game", "japan", "--reason", "Practice")
    Host("game").submit(Seat.join("me", Host("game").outbox()[0]).outbox()[0])
    files = [line.split()[-1] for line in pbem("run", "game").stdout.splitlines() if "Send" in line]
    assert "handed Japan to the computer" in pbem("open", "me", *files).stdout


@pytest.fixture
def games(tmp_path, monkeypatch):
    """A folder with one game of each kind, seen 75 days after the deadline of `late`."""
    (tmp_path / "sync").mkdir()
    for name, day in (("fine", 77), ("late", 0), ("over", 0), ("slow", 70), ("troubled", 77)):
        table = Table(tmp_path / name, schedule=Schedule.read("3 days"), missed_turn="wait")
        table.order("north")
        if name == "over":
            table.host.end("Enough")
        paths = {"shared_folder": tmp_path / "sync"}
        mail_pass([table.host.folder], paths=paths, clock=lambda day=day: START + day * DAY)
        if name == "troubled":
            with table.host._store() as store:
                store.mail.note_trouble("east", "bounce", "It bounced.")
        (tmp_path / "games").mkdir(exist_ok=True)
        table.host.folder.rename(tmp_path / "games" / name)
    monkeypatch.setattr(time, "time", lambda: DUE + 75 * DAY)


def test_the_status_of_a_folder_of_games_has_the_worst_first(pbem, games):
    lines = pbem("status", "games").stdout.splitlines()
    order = ["troubled", "late", "slow", "fine", "over"]
    assert [line.split()[0] for line in lines[1:6]] == [f"games/{name}" for name in order]
    assert "east, south, west, 75 days  78 days ago" in lines[2]
    assert lines[6] == "! games/troubled: east: It bounced."
    assert json.loads(pbem("status", "games", "--json").stdout)[1]["overdue"] == 75 * DAY
    said = pbem("status", "games/late").stdout
    assert "The deadline was Friday 8 January, 10:00 UTC, 75 days ago." in said


def test_a_folder_of_games_can_be_paused_resumed_and_backed_up(pbem, games, tmp_path):
    def paused():
        return [
            bool(each["paused"]) for each in json.loads(pbem("status", "games", "--json").stdout)
        ]

    pbem("pause", "games", "--until", "2 weeks")
    assert sorted(paused()) == [False, True, True, True, True]
    pbem("resume", "games")
    assert not any(paused())
    (tmp_path / "games/mail.yaml").write_text("shared folder: ../sync", "utf-8")
    pbem("backup", "games", "copy")
    assert pbem("mail", "copy", status=1).stderr.count("This is a backup") == 4
