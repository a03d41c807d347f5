"""A game master's powers: signed, on the record, announced, and replayed by the audit."""

import json
from pathlib import Path

import pytest

from pbem import Refusal, Seat, verify
from tests.table import Table, stored

SCORE = "flotillas/north/score"


def verified_rulings(table):
    archive = table.finish()
    verdicts = [verify(archive, seat=seat.folder) for seat in table.seats.values()]
    return [ruling.power for _, ruling in verdicts[0].rulings]


def told_to_everyone(table, words):
    return all(
        words in " ".join(table.report(side).replace("\n! ", " ").split()) for side in table.seats
    )


def test_an_amendment_shows_only_its_kind_and_reason(table):
    table.announce(
        table.host.amend("A mine was misplaced", {"flotillas/north/mine": "Nowhere", SCORE: 7})
    )
    assert table.seats["north"].view().known.mine == "Nowhere"
    assert table.seats["east"].view().known.score["north"] == 7
    assert told_to_everyone(table, "A mine was misplaced")
    assert "Nowhere" not in repr(stored(table.root / "east"))
    assert verified_rulings(table) == ["amendment"]


def test_an_amendment_closes_the_exchange_and_seats_keep_what_was_typed(table):
    seat = table.seats["north"]
    seat.form.write_text("exchange: 1\nfuel: 2  # mine\n", "utf-8")
    table.order("north")
    in_the_post = table.seats["east"].seal().file
    table.announce(table.host.amend("Why not", {SCORE: 1}))
    assert table.send("east", in_the_post).fate == "refused"
    assert seat.form.read_text("utf-8") == "exchange: 2\nfuel: 2  # mine\n"
    assert "seal them again" in table.report("north")
    assert (seat.status().orders_due, seat.view().known.round) == (True, 1)
    assert verified_rulings(table) == ["amendment"]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"flotillas/north/at": "Atlantis"}, "north is adrift"),
        ({SCORE: "many"}, "Expected `int`"),
        ({"flotillas/north/scroe": 3}, "no place for flotillas/north/scroe"),
        ({"flotillas/nroth/score": 3}, "Did you mean north"),
        ({"flotillas/north/boats/+": "Ash"}, "a unit is in two places"),
    ],
)
def test_no_impossible_state_is_stored_and_only_a_look_tells_why(table, values, cause):
    before = stored(table.host.folder, but=())
    with pytest.raises(Refusal, match="first take a look"):
        table.host.amend("Testing", values)
    assert stored(table.host.folder, but=()) == before
    table.host.look("To see why")
    with pytest.raises(Refusal, match=cause):
        table.host.amend("Testing", values)


def test_a_rerun_has_the_same_orders_and_dice(table):
    table.play(north="route: [0108]")
    first = table.seats["north"].view()
    table.announce(table.host.amend("North began a lap ahead", {SCORE: 10}))
    table.announce(table.host.rerun("So play it again", {"flotillas/east/score": 20}))
    again = table.seats["north"].view()
    assert (again.exchange, again.events, again.orders) == (3, first.events, first.orders)
    assert again.known.round == first.known.round
    assert [again.known.score[s] - first.known.score[s] for s in ("north", "east", "south")] == [
        10,
        20,
        0,
    ]
    assert told_to_everyone(table, "played the last turn again, with the same orders and dice")
    assert verified_rulings(table) == ["amendment", "rerun"]


def test_there_is_nothing_to_rerun_before_the_first_turn(table):
    with pytest.raises(Refusal, match="No exchange has been played"):
        table.host.rerun("Too soon")


def test_a_look_is_announced_and_leaves_orders_in_the_post_valid(table):
    in_the_post = table.seats["north"].seal().file
    look = table.host.look("A player asked for a ruling")
    assert "The host looked" in table.deliver("east", look.step.files["east"]).text
    assert json.loads(look.files[1].read_text("utf-8"))["state"]["flotillas"]["west"]["mine"]
    assert table.send("north", in_the_post).fate == "accepted"
    table.play()
    assert told_to_everyone(table, "A player asked for a ruling")
    assert verified_rulings(table) == ["look"]


def test_a_newcomer_gets_the_past_reports_and_the_old_key_stops_working(table):
    table.play(east="message: Before your time")
    old = table.seats["north"]
    old_orders = old.seal().file
    step = table.host.replace("north", "The laptop was stolen")
    assert "no longer holds north" in table.host.submit(old_orders)[0].text
    with pytest.raises(Refusal, match="north to join"):
        table.host.run(force=True)
    old.open(max(table.root.glob("host/outbox/north/*revocation*")))
    assert "revoked" in old.status().retired

    new = table.seats["north"] = Seat.join(table.root / "new", step.files["north"], name="Relief")
    table.send("north", new.outbox()[0])
    report = table.run().files["north"]
    assert old.open(report)[0].fate == "refused"
    assert "no longer holds north" in table.host.submit(old_orders)[0].text
    assert "Before your time" in (new.folder / "reports/001/report.txt").read_text("utf-8")
    assert "North: Relief" in table.report("east")
    assert verified_rulings(table) == ["vacancy", "replacement"]
    roles = [signer.role for signer in verify(table.root / "archive.zip", seat=old.folder).signers]
    assert "North (replaced)" in roles


def test_the_computer_takes_over_a_side_and_a_player_can_take_it_back(table):
    table.order("north", "fuel: 1")
    table.announce(table.host.hand_over("north", "Gone fishing"))
    table.play()
    assert table.seats["north"].view().orders["fuel"] == 1
    assert table.host.status().waiting_for == ["east", "south"]
    table.play()
    view = table.seats["north"].view()
    assert (view.computer, view.absent, len(view.orders["route"])) == (("north",), (), 2)
    with pytest.raises(Refusal, match="computer plays your side"):
        table.seats["north"].seal()

    invitation = table.host.replace("north", "Back again").files["north"]
    table.seats["north"] = Seat.join(table.root / "back", invitation)
    table.send("north", table.seats["north"].outbox()[0])
    table.run()
    assert table.seats["north"].status().orders_due
    assert verified_rulings(table) == ["handover", "vacancy", "replacement"]


def test_the_last_player_cannot_be_handed_over(coral_sea):
    coral_sea.host.hand_over("japan", "Vanished")
    with pytest.raises(Refusal, match="last side with a player"):
        coral_sea.host.hand_over("allies", "Vanished too")


@pytest.mark.parametrize("winners", [(), ("east",)])
def test_a_game_can_be_ended_early(table, winners):
    table.announce(table.host.end("Out of time", winners))
    assert table.seats["west"].status().outcome.winners == winners
    assert verified_rulings(table) == ["ending"]
    with pytest.raises(Refusal, match="game is over"):
        table.host.look("Too late")


def test_a_resignation_ends_a_game_of_two(coral_sea):
    coral_sea.send("japan", coral_sea.seats["japan"].resign("The fleet is lost"))
    assert coral_sea.run().outcome.winners == ("allies",)
    assert "You have won by resignation" in coral_sea.report("allies")
    assert verified_rulings(coral_sea) == ["resignation", "concession"]


def test_in_a_game_of_four_the_computer_plays_on_for_one_who_resigns(table):
    table.send("south", table.seats["south"].resign())
    assert table.play().outcome is None
    assert table.seats["north"].view().computer == ("south",)
    assert verified_rulings(table) == ["resignation"]


@pytest.mark.parametrize("reason", ["", "Two\nlines", "x" * 501])
def test_a_ruling_needs_a_reason_of_one_line(table, reason):
    with pytest.raises(Refusal, match="reason"):
        table.host.end(reason)


def test_the_policy_can_let_the_computer_play_a_missed_turn(tmp_path):
    table = Table(tmp_path, missed_turn="computer")
    table.order("north")
    table.run(force=True)
    assert len(table.seats["east"].view().orders["route"]) == 2
    assert "East missed this exchange, so the computer played." in table.report("north")
    assert verified_rulings(table) == []


@pytest.mark.parametrize("two_step", [False, True])
def test_a_side_forfeits_after_the_set_number_of_misses(tmp_path, two_step):
    table = Table(tmp_path, "coral-sea", forfeit_after=2, two_step=two_step)
    outcomes = []
    for _ in range(2):
        table.order("allies")
        step = table.run(force=True)
        outcomes.append((table.run() if step.deed == "locked" else step).outcome)
    assert outcomes[0] is None
    assert (outcomes[1].winners, outcomes[1].grade) == (("allies",), "by forfeit")
    assert verified_rulings(table) == ["forfeit", "concession"]


def test_rulings_from_the_command_line(pbem, coral_sea):
    coral_sea.play()
    pbem("look", "host", "--reason", "Checking")
    edited = Path("host/look/state.json")
    state = json.loads(edited.read_text("utf-8"))
    state["state"]["commands"]["japan"]["score"] = 9
    edited.write_text(json.dumps(state), "utf-16")
    damage = "forces/tf 17/ships/Yorktown/steps=1"
    pbem("amend", "host", "--reason", "Mending", "--state", edited, "--set", damage)
    pbem("open", "allies", *sorted(Path("host/outbox/allies").iterdir()))
    known = coral_sea.seats["allies"].view().known
    assert (known.score["japan"], known.forces[0].ships[0].damaged) == (9, True)
    pbem("rerun", "host", "--reason", "Again")
    pbem("handover", "host", "japan", "--reason", "Gone")
    assert "invitation" in pbem("replace", "host", "japan", "--reason", "Found").stdout
    pbem("end", "host", "--reason", "Enough", "--winner", "allies")
    pbem("export", "host", "-o", "a.zip")
    said = pbem("verify", "a.zip", "--seat", "allies").stdout
    assert said.count("Reason given") == 6
    assert "commands/japan/score became 9" in said


def test_a_look_from_another_moment_cannot_rewind_the_game(table):
    now = json.loads(table.host.look("First").files[1].read_text("utf-8"))
    table.play()
    with pytest.raises(Refusal, match="would undo play"):
        table.host.amend("Stale", state=now)
    now = json.loads(table.host.look("Second").files[1].read_text("utf-8"))
    with pytest.raises(Refusal, match=r"not a copy of look/before\.json"):
        table.host.rerun("The wrong file", state=now)


def test_a_rerun_can_leave_out_an_amendment_that_does_not_fit_before_the_turn(table):
    table.play()
    table.announce(
        table.host.amend("Low on fuel", {"flotillas/north/orders/teams/Van": {"boats": []}})
    )
    table.host.look("To see why")
    with pytest.raises(Refusal, match="--afresh"):
        table.host.rerun("Again")
    table.announce(table.host.rerun("Again", afresh=True))
    assert verified_rulings(table) == ["amendment", "look", "rerun"]


@pytest.mark.parametrize(
    "values",
    [
        {"initiative": "Japan"},
        {"control/Brisbane": "nobody"},
        {"troops/0/place": "Atlantis"},
        {"land_air/Cairns Bomber/side": "japan"},
        {"forces/TF 17/ships/Yorktown/air/0/steps": 99},
        {"forces/TF 17/orders/then/with": "Rabaul"},
        {"reinforcements/0/force/home": "Cairns"},
    ],
)
def test_coral_sea_refuses_impossible_states(coral_sea, values):
    coral_sea.host.look("Checking")
    with pytest.raises(Refusal, match="That state is impossible"):
        coral_sea.host.amend("Testing", values)


def test_orders_signed_with_revoked_keys_are_never_played(table):
    table.order("north", "message: From a thief")
    table.host.replace("north", "Stolen")
    table.announce(table.host.hand_over("north", "Nobody came"))
    del table.seats["north"]
    table.play()
    assert table.seats["east"].view().messages == ()
    assert verified_rulings(table) == ["vacancy", "handover", "voiding"]


def test_a_newcomer_is_seated_and_told_even_if_the_other_side_has_just_resigned(coral_sea):
    invitation = coral_sea.host.replace("japan", "Vanished").files["japan"]
    coral_sea.send("allies", coral_sea.seats["allies"].resign())
    new = coral_sea.seats["japan"] = Seat.join(coral_sea.root / "new", invitation)
    coral_sea.send("japan", new.outbox()[0])
    coral_sea.run()
    coral_sea.run()
    assert new.status().outcome.winners == ("japan",)
    assert verified_rulings(coral_sea) == ["vacancy", "resignation", "replacement", "concession"]


class TestDuringALock:
    def lock(self, tmp_path, *sides, keys=(), **terms):
        table = Table(tmp_path, two_step=True, **terms)
        for side in sides:
            table.order(side, "fuel: 1")
        self.calls = table.host.run(force=True).files
        for side in keys:
            self.unlock(table, side)
        return table

    def unlock(self, table, side):
        table.send(side, table.deliver(side, self.calls[side]).wrote[0])

    def test_a_player_whose_key_is_in_can_be_replaced(self, tmp_path):
        table = self.lock(tmp_path, "north", "east", keys=["north"])
        invitation = table.host.replace("north", "Lost").files["north"]
        table.seats["north"] = Seat.join(tmp_path / "new", invitation)
        table.send("north", table.seats["north"].outbox()[0])
        table.run()
        assert verified_rulings(table) == ["vacancy", "replacement"]

    def test_a_side_that_is_handed_over_is_still_held_to_its_locked_orders(self, tmp_path):
        table = self.lock(tmp_path, "north", "east", keys=["east"])
        table.announce(table.host.hand_over("north", "Tired"))
        with pytest.raises(Refusal, match="keys from north"):
            table.host.run()
        self.unlock(table, "north")
        table.run()
        assert table.seats["north"].view().orders["fuel"] == 1
        assert verified_rulings(table) == ["handover"]

    def test_under_wait_a_handover_cannot_get_the_exchange_played_without_a_key(self, tmp_path):
        sides = ("north", "east", "south", "west")
        table = self.lock(tmp_path, *sides, keys=sides[1:], host_plays="north")
        table.announce(table.host.hand_over("north", "I have seen enough"))
        assert table.run(force=True).deed == "ruled"
        assert table.seats["east"].view().known.round == 1
        assert verified_rulings(table) == ["handover", "voiding"]

    def test_one_silent_side_cannot_stall_those_that_the_lock_shut_out(self, tmp_path):
        table = self.lock(tmp_path, "north")
        table.run(force=True)
        assert table.seats["east"].status().orders_due
        assert verified_rulings(table) == ["voiding"]
