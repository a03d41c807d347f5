"""Battles on the table, by sealed files: the whole campaign, and all else that a stop meets."""

import re
import zipfile

import pytest

from pbem import Refusal, verify
from pbem.host.correspondence import HostCorrespondence
from tests.host.table_campaign import (
    ALLIED_VICTORY,
    OPENINGS,
    answer,
    at_the_first_stop,
    on_offer,
    play_to,
    scenario_in,
)
from tests.host.test_notes import has_notes, with_notes
from tests.host.test_recovery import catch_up, history, restore, save
from tests.mail.timed_game import DAY, HOUR, START, TimedGame
from tests.table import Table

long = pytest.mark.long


@pytest.fixture(scope="module")
def first_stop(tmp_path_factory):
    return at_the_first_stop(tmp_path_factory.mktemp("stopped"))


@pytest.fixture
def stopped(first_stop, tmp_path):
    return first_stop.copied_to(tmp_path)


def story(table, side="allies"):
    return " ".join(table.report(side).split())


def ends_and_verifies(table):
    """Whatever is left goes to the dice."""
    archive = table.finish()
    return all(verify(archive, seat=seat.folder).replayed for seat in table.seats.values())


def dispute(table):
    table.play(allies=ALLIED_VICTORY)
    table.play(japan=answer("dice"))


def test_a_campaign_with_battles_of_every_kind_verifies(stopped, pbem):
    table = stopped
    assert "surface action in hex 1518" in table.report("japan", "battle-sheets.html")
    table.play(allies=ALLIED_VICTORY)
    assert "Chokai Japan Sunk" in story(table, "japan")
    assert table.host.status().waiting_for == ["japan"]
    table.play(japan=answer("confirm"))

    play_to(table, "air strike")
    table.play(allies=answer("dice"), japan=answer("dice"))

    play_to(table, "submarine attack")
    table.play(japan="Battle 1:\n  Allies:\n    Gato: {torpedo attacks: 1}")
    table.play(allies="Battle 1:\n  Allies:\n    Gato: {torpedo attacks: 2}")
    assert "Gato (Allies) torpedo attacks 1 2" in story(table, "japan")
    table.play(japan=answer("confirm"))

    play_to(table, "port raid")
    sunk = "Battle 1:\n  {}:\n    {}: {{sunk: yes}}".format
    table.play(allies=sunk("Japan", "Yamato"), japan=sunk("Allies", "Quincy"))
    table.play(allies=answer("insist"), japan=answer("insist"))
    status = pbem("status", "host").output
    assert "Quincy (allies), damage: allies says unharmed, and japan says sunk." in status
    table.announce(table.host.settle("allies", "There is a photograph"))
    table.run()
    assert "The host ruled, and upheld one side's result." in story(table)

    assert ends_and_verifies(table)
    known = table.seats["allies"].view().known
    assert [loss.name for loss in known.sunk] == ["Chokai", "", "Yamato"]
    assert known.own.force("Boat").ships[0].name == "Gato 1"
    with zipfile.ZipFile(table.root / "archive.zip") as archive:
        assert b'"sunk":true' in archive.read("exchanges/0002/letters/allies.json")
    pbem("replay", "archive.zip", "-o", "replay.html")
    page = (table.root / "replay.html").read_text("utf-8")
    assert set(
        re.findall(r"([A-Z]\w+ \w+) (?:in hex|at|off) [\w ]+, turn [\w ,]+:00 \((.+?)\)", page)
    ) == {
        ("Surface action", "fought by hand"),
        ("Air strike", "left to the dice"),
        ("Submarine attack", "fought by hand"),
        ("Port raid", "fought by hand"),
    }


@long
def test_the_computer_leaves_a_battle_to_the_dice_and_offers_no_odds(stopped):
    seat = with_notes(stopped.seats["allies"])
    assert seat.status().next_step.text == "A battle waits for your word in exchange 2."
    with pytest.raises(Refusal, match="on the table has no odds"):
        seat.odds()
    for level in ("easy", "normal", "hard"):
        seat.suggest(level=level)
        assert seat.check().orders["Battle 1"]["answer"] == "dice"
    stopped.announce(stopped.host.hand_over("japan", "Gone away", level="hard"))
    while on_offer(stopped):
        seat.suggest()
        stopped.order("allies")
        stopped.run()
    assert "Both sides left it to the dice." in story(stopped)
    assert has_notes(seat)


def test_the_computer_leaves_a_players_list_of_battles_alone(tmp_path):
    table = Table(tmp_path, scenario_in(tmp_path), missed_turn="computer")
    seat, raids = table.seats["allies"], [{"do": "port raids"}]
    seat.form.write_text("by hand: port raids", "utf-8")
    seat.suggest()
    assert seat.check().orders["by hand"] == raids
    seat.suggest(unattended=True)
    assert seat.check().orders["by hand"] == []
    table.send("allies", seat.seal().file)
    table.run(force=True)
    assert len(table.seats["japan"].view().known.own.by_hand) == 4


@long
def test_either_side_can_end_a_dispute_by_giving_way(stopped):
    dispute(stopped)
    assert stopped.host.status().disputes
    with pytest.raises(Refusal, match="A battle is in dispute"):
        stopped.host.run()
    assert "one of you gives way, and the other seals" in story(stopped)
    giving_way = stopped.seats["japan"].check(answer("confirm")).forecast[0]
    assert giving_way.text.endswith("once they have sealed their form too.")
    stopped.play(japan=answer("confirm"))
    assert not stopped.host.status().disputes
    assert ends_and_verifies(stopped)


@long
def test_an_amendment_at_a_stop_changes_the_position_before_it(stopped):
    stopped.host.look("To amend it")
    with pytest.raises(Refusal, match="interrupted orders of japan do not fit"):
        stopped.host.amend("Lost", {"sunk/+": [0, "japan", "Yamato class", "Yamato"]})
    stopped.announce(stopped.host.amend("A gift", {"commands/allies/points": 2000}))
    stopped.play(allies=ALLIED_VICTORY, japan=ALLIED_VICTORY)
    while on_offer(stopped):
        stopped.play()
    assert stopped.seats["allies"].view().known.own.points > 1000
    assert ends_and_verifies(stopped)


@long
def test_a_game_that_is_ended_at_a_stop_asks_for_no_result(stopped):
    stopped.announce(stopped.host.end("No time for it", ["japan"]))
    assert ("LAND SECTORS" in story(stopped), "Battle 1" in story(stopped)) == (True, False)
    assert ends_and_verifies(stopped)


@long
def test_taking_the_stop_away_has_the_orders_given_again(stopped):
    stopped.announce(stopped.host.amend("A false start", remove=["stop"]))
    assert "sleep until" in stopped.seats["japan"].check().orders
    assert ends_and_verifies(stopped)


@long
def test_a_rerun_and_a_newcomer_find_the_same_battle(stopped):
    before = stopped.seats["japan"].view().battles
    stopped.announce(stopped.host.rerun("To be sure"))
    assert stopped.seats["japan"].view().battles == before
    step = stopped.host.replace("japan", "A new player")
    newcomer = type(stopped.seats["japan"]).join(stopped.root / "newcomer", step.files["japan"])
    stopped.seats["japan"] = newcomer
    stopped.send("japan", newcomer.outbox()[0])
    stopped.run()
    assert newcomer.view().battles == before
    stopped.play(allies=ALLIED_VICTORY, japan=ALLIED_VICTORY)
    after = stopped.seats["allies"].view()
    stopped.announce(stopped.host.rerun("To be quite sure"))
    again = stopped.seats["allies"].view()
    assert (again.known, again.events, again.battles) == (after.known, after.events, after.battles)
    assert verify(stopped.finish()).replayed


@long
@pytest.mark.parametrize("two_step", [False, True])
def test_a_restored_host_catches_up_through_a_stop(tmp_path, two_step):
    table = at_the_first_stop(tmp_path, two_step=two_step)
    save(table)
    dispute(table)
    table.announce(table.host.settle("allies", "There is a photograph"))
    if table.run().deed == "locked":
        table.run()
    lost = restore(table)
    assert catch_up(table).deed == "recovered"
    assert history(table) == lost
    assert ends_and_verifies(table)


def timed_stop(root, **terms):
    game = TimedGame(root, scenario_in(root), **terms)
    game.poll(START)
    for side, orders in OPENINGS.items():
        game.arrive(game.seats[side].seal(orders).file, START + HOUR)
    game.poll(START + DAY)
    return game


@long
@pytest.mark.parametrize("policy", ["standing orders", "computer", "wait"])
def test_a_battle_has_longer_and_a_result_that_goes_unanswered_stands(tmp_path, policy):
    game = timed_stop(tmp_path, missed_turn=policy, battle_days=10)
    due = START + 14 * DAY
    assert game.seats["japan"].status().deadline == due
    game.arrive(game.seats["allies"].seal(ALLIED_VICTORY).file, due - HOUR)
    with pytest.raises(Refusal, match="No battle is in dispute"):
        game.host.settle("allies", "Too soon")
    game.poll(due - 60)
    assert game.exchange == 2
    game.poll(due + 60)
    assert game.seats["japan"].status().deadline == due + 60 + 3 * DAY
    game.poll(due + 4 * DAY)
    while on_offer(game):
        game.play()
    assert "One side's result went unanswered, and stands." in story(game)


@long
def test_a_game_that_waits_verifies_after_a_miss_at_a_stop(tmp_path):
    table = at_the_first_stop(tmp_path, missed_turn="wait")
    table.send("allies", table.seats["allies"].seal(ALLIED_VICTORY).file)
    table.announce(table.host.run(force=True))
    table.announce(table.host.run(force=True))
    assert "so it went on without a word from them" in story(table)
    assert "It does not wait for a battle" in " ".join(table.seats["japan"].status().terms)
    assert ends_and_verifies(table)


@long
def test_a_ruling_for_a_side_that_wants_the_dice_only_has_the_battle_offered_afresh(stopped):
    fresh = stopped.seats["japan"].view().battles
    stopped.play(allies=ALLIED_VICTORY)
    stopped.play(japan=answer("dice"))
    stopped.announce(stopped.host.settle("japan", "It was never fought"))
    assert stopped.seats["japan"].view().battles == fresh
    assert "is struck out, and the battle is offered afresh" in story(stopped)
    assert ends_and_verifies(stopped)


@long
def test_the_mail_with_a_stop_says_that_a_battle_waits(tmp_path, monkeypatch):
    sent, prepare = [], HostCorrespondence.outgoing_mail
    monkeypatch.setattr(
        HostCorrespondence, "outgoing_mail", lambda *given: sent.append(prepare(*given)) or sent[-1]
    )
    timed_stop(tmp_path)
    first, *_, last = (" ".join(each.notes) for each in sent)
    assert ("waits for its result" in first, "A battle on the table waits" in last) == (False, True)


@long
def test_no_deadline_runs_in_a_dispute_and_the_host_is_told(tmp_path):
    game = timed_stop(tmp_path)
    game.play(allies=ALLIED_VICTORY)
    game.arrive(game.seats["japan"].seal(answer("dice")).file, START + 2 * DAY)
    assert "Battle 1 is in dispute. Only allies has entered a result." in game.poll(START + 2 * DAY)
    assert game.seats["allies"].status().deadline is None
    game.poll(START + 90 * DAY)
    assert (game.exchange, game.host.status().paused) == (4, None)
