"""Draws and claims, by file. tests/mail/test_time_off.py has pauses, deadlines and holidays."""

import pytest
from msgspec.structs import replace

from pbem import Fate, Host, Refusal, Seat, backup, verify
from pbem.engine.view import Motion, Outcome, Power, Ruling
from pbem.host.recording import record_notice
from pbem.host.steps import rule
from pbem.record.adjudication import ExchangeInputs
from pbem.record.agreements import MOST_IN_AN_EXCHANGE
from pbem.record.letters import Stance
from pbem.record.signed import signed
from tests.docs import outside_verifier
from tests.table import Table

DRAWN = Outcome((), "by agreement")


@pytest.fixture(scope="module")
def claimable(tmp_path_factory):
    """Japan has missed two exchanges running."""
    table = Table(tmp_path_factory.mktemp("absent"), "coral-sea", claim_after=2)
    for _ in range(2):
        play_with(table, "allies")
    return table


@pytest.fixture
def absent(claimable, tmp_path):
    return claimable.copied_to(tmp_path)


def play_with(table, *sides):
    for side in sides:
        table.order(side)
    table.run(force=True)


def says(table, side, deed, *words, **how):
    delivery = table.send(side, getattr(table.seats[side], deed)(*words, **how))
    assert delivery.fate is Fate.ACCEPTED, delivery.text


def refused(table, side, file):
    """Why, as the player reads it in the receipt."""
    (delivery,) = table.host.submit(file)
    assert delivery.fate is Fate.REFUSED
    return table.deliver(side, delivery.wrote[0]).text


def offers(table, side):
    return [each.text for each in table.seats[side].status().negotiations.offers]


def audited(table):
    """The outcome, once both verifiers and every seat have accepted the archive."""
    if not table.host.status().over:
        table.announce(table.host.end("Enough"))
    archive = table.host.export(table.root / "archive.zip")
    outcomes = {verify(archive, seat=s.folder, strict=True).outcome for s in table.seats.values()}
    (outcome,) = outcomes
    assert tuple(outside_verifier.verify(archive)["winners"]) == outcome.winners
    return outcome


def test_a_draw_is_offered_and_accepted_by_command(coral_sea, pbem):
    def send(side):
        coral_sea.send(side, coral_sea.seats[side].outbox()[-1])

    assert "Wrote your offer of a draw" in pbem("draw", "allies").output
    send("allies")
    assert "It waits for Japan. You can: pbem withdraw" in pbem("status", "allies").output
    said = pbem("status", "japan").output
    assert "! Allies offers a draw. You can: pbem accept japan or pbem decline japan" in said
    assert "Wrote your acceptance of a draw" in pbem("draw", "japan").output
    send("japan")
    assert not coral_sea.seats["japan"].status().orders_due
    assert coral_sea.run().outcome == audited(coral_sea) == DRAWN
    assert "a draw by agreement" in coral_sea.report("allies")
    assert "Exchange 1: japan accepted a draw." in pbem("verify", "archive.zip").output


def test_crossing_offers_are_an_acceptance(coral_sea):
    files = {side: seat.draw() for side, seat in coral_sea.seats.items()}
    for side, file in files.items():
        coral_sea.send(side, file)
    assert coral_sea.run().outcome == audited(coral_sea) == DRAWN


def test_an_offer_outlasts_its_own_exchange_and_lapses_with_the_next(coral_sea):
    says(coral_sea, "allies", "draw")
    coral_sea.announce(coral_sea.host.look("Why not").step)
    coral_sea.play()
    assert offers(coral_sea, "japan") == ["Allies offers a draw."]
    assert "Allies offered a draw." in coral_sea.report("japan")
    late = coral_sea.seats["japan"].accept()
    coral_sea.play()
    assert offers(coral_sea, "japan") == offers(coral_sea, "allies") == []
    assert "no longer stands" in refused(coral_sea, "japan", late)
    assert audited(coral_sea) != DRAWN


def test_an_offer_that_was_two_exchanges_in_the_post_is_refused(coral_sea):
    old = coral_sea.seats["allies"].draw()
    coral_sea.play(), coral_sea.play()
    assert "The game has gone on since" in refused(coral_sea, "allies", old)


@pytest.mark.parametrize(("side", "deed"), [("japan", "decline"), ("allies", "withdraw")])
def test_an_offer_is_ended_and_no_order_is_lost(coral_sea, side, deed):
    says(coral_sea, "allies", "draw")
    acceptance = coral_sea.copied_to(coral_sea.root / "copy").seats["japan"].accept()
    sealed = coral_sea.order("allies")
    says(coral_sea, side, deed)
    assert offers(coral_sea, "allies") == offers(coral_sea, "japan") == []
    assert "REFUSED" in refused(coral_sea, "japan", acceptance)
    coral_sea.play()
    assert coral_sea.seats["allies"].view().absent == ()
    assert coral_sea.read(sealed.file, "host").contents.orders
    assert audited(coral_sea) != DRAWN


def test_a_withdrawal_that_overtakes_its_offer_still_counts(coral_sea):
    seat = coral_sea.seats["allies"]
    offer, withdrawal = seat.draw(), seat.withdraw()
    assert coral_sea.send("allies", withdrawal).fate is Fate.ACCEPTED
    assert "A later word of yours" in refused(coral_sea, "allies", offer)
    assert offers(coral_sea, "japan") == []
    assert audited(coral_sea) != DRAWN


def test_an_acceptance_that_has_not_gone_can_be_taken_back(coral_sea):
    says(coral_sea, "allies", "draw")
    acceptance = coral_sea.seats["japan"].accept()
    assert offers(coral_sea, "japan") == ["You have accepted a draw."]
    says(coral_sea, "japan", "withdraw")
    assert "A later word of yours" in refused(coral_sea, "japan", acceptance)
    assert offers(coral_sea, "japan") == ["Allies offers a draw."]


def test_a_repeated_offer_changes_nothing(coral_sea):
    offer = coral_sea.seats["allies"].draw()
    coral_sea.send("allies", offer)
    says(coral_sea, "japan", "decline")
    assert coral_sea.send("allies", offer).fate is Fate.REPEATED
    assert offers(coral_sea, "japan") == []


def test_once_a_draw_is_agreed_nothing_undoes_it(coral_sea):
    says(coral_sea, "allies", "draw")
    allies = coral_sea.seats["allies"]
    late = [allies.seal().file, allies.withdraw(), allies.resign()]
    coral_sea.host.submit(coral_sea.seats["japan"].draw())
    for file in late:
        assert "ended in a draw" in refused(coral_sea, "allies", file)
    with pytest.raises(Refusal, match="have agreed a draw"):
        coral_sea.host.end("I know better", ["japan"])
    assert coral_sea.run().outcome == audited(coral_sea) == DRAWN


def test_an_acceptance_after_the_lock_is_refused_and_the_offer_stands(tmp_path):
    table = Table(tmp_path, "coral-sea", two_step=True)
    says(table, "allies", "draw")
    table.order("allies"), table.order("japan")
    acceptance = table.seats["japan"].draw()
    assert table.run().deed == "locked"
    assert "after the orders were locked" in refused(table, "japan", acceptance)
    assert table.run().deed == "played"
    assert "after the orders were locked" in refused(table, "japan", acceptance)
    cheating = table.copied_to(tmp_path.with_name(f"{tmp_path.name}-cheating"))
    says(table, "japan", "draw")
    assert table.run().outcome == audited(table) == DRAWN

    # A host that has seen the result cannot use the acceptance that it refused.
    with cheating.host._store() as store:
        ruling = Ruling(Power.ACCEPTANCE, side="japan", motion=Motion.DRAW)
        record_notice(store, ruling, signed(table.read(acceptance, "host"), cheating.keys("japan")))
        _agreement_without_consent(cheating, store)
    archive = cheating.host.export(cheating.root / "archive.zip")
    with pytest.raises(Refusal, match="from japan should have been refused"):
        verify(archive)
    with pytest.raises(outside_verifier.Rejected, match="after a lock"):
        outside_verifier.verify(archive)


def test_a_second_copy_of_a_refused_acceptance_does_not_accept_a_later_offer(coral_sea):
    says(coral_sea, "allies", "draw")
    acceptance = coral_sea.seats["japan"].accept()
    says(coral_sea, "allies", "withdraw")
    assert "no longer stands" in refused(coral_sea, "japan", acceptance)
    says(coral_sea, "allies", "draw")
    assert "refused when it first came" in refused(coral_sea, "japan", acceptance)
    assert offers(coral_sea, "japan") == ["Allies offers a draw."]


def test_a_receipt_does_not_read_as_the_other_players_answer(coral_sea):
    (delivery,) = coral_sea.host.submit(coral_sea.seats["allies"].draw())
    assert delivery.text == "allies: offer of a draw: put on the record."
    receipt = coral_sea.deliver("allies", delivery.wrote[0])
    assert receipt.text == "Receipt: your offer of a draw is on the record."


def test_an_acceptance_after_the_result_is_refused(coral_sea):
    says(coral_sea, "allies", "draw")
    acceptance = coral_sea.seats["japan"].draw()
    says(coral_sea, "allies", "resign")
    assert "already been decided" in refused(coral_sea, "japan", acceptance)
    coral_sea.run()
    assert "The game is over" in refused(coral_sea, "japan", acceptance)
    assert audited(coral_sea).winners == ("japan",)


def test_every_remaining_side_must_accept_and_a_change_of_players_ends_the_offer(table):
    for side in ("north", "east", "south"):
        says(table, side, "draw")
    assert offers(table, "east") == ["North offers a draw. It waits for West."]
    says(table, "west", "resign")
    assert offers(table, "east") == []
    for side in ("north", "east"):
        says(table, side, "draw")
    assert table.host.status().waiting_for
    says(table, "south", "draw")
    assert table.run().outcome == audited(table) == DRAWN


def test_the_computer_accepts_no_draw(coral_sea):
    coral_sea.announce(coral_sea.host.hand_over("japan", "Gone"))
    with pytest.raises(Refusal, match="japan has no player"):
        coral_sea.seats["allies"].draw()


def test_a_side_cannot_flood_the_record(coral_sea):
    for _ in range(MOST_IN_AN_EXCHANGE // 2):
        says(coral_sea, "allies", "draw"), says(coral_sea, "allies", "withdraw")
    with pytest.raises(Refusal, match="in one exchange"):
        coral_sea.seats["allies"].draw()


def test_each_proposal_with_no_receipt_is_still_to_be_sent(coral_sea):
    seat = coral_sea.seats["allies"]
    files = [seat.draw(), seat.propose_pause("2 weeks")]
    assert {each.what for each in seat.status().next_step.letters} == {
        "your offer of a draw",
        "your offer of a pause",
    }
    for file in files:
        coral_sea.send("allies", file)
    assert seat.status().next_step.letters == ()
    with pytest.raises(Refusal, match="Name one: draw or pause"):
        coral_sea.seats["japan"].accept()
    says(coral_sea, "japan", "decline", "Draw")
    assert [each.motion for each in seat.status().negotiations.offers] == ["pause"]


def test_the_game_is_claimed_from_an_absent_side(absent, pbem):
    assert "japan is absent. You can: pbem claim allies japan" in pbem("status", "allies").output
    late = absent.seats["japan"].seal().file
    says(absent, "allies", "claim")
    assert "after your side had forfeited" in refused(absent, "japan", late)
    assert absent.run().outcome == audited(absent) == Outcome(("allies",), "by forfeit")
    assert "forfeited on the others' claim" in absent.report("japan")


def test_orders_that_arrive_first_defeat_a_claim_and_end_the_run_of_misses(absent):
    claim = absent.seats["allies"].claim()
    absent.order("japan")
    assert "is back, and has sent orders" in refused(absent, "allies", claim)
    absent.play()
    play_with(absent, "allies")
    with pytest.raises(Refusal, match="has not missed the last 2 exchanges"):
        absent.seats["allies"].claim()


def test_no_claim_without_terms_that_allow_it_or_by_the_absent_side(coral_sea, claimable):
    with pytest.raises(Refusal, match="name no number of misses"):
        coral_sea.seats["allies"].claim()
    with pytest.raises(Refusal, match="has not missed"):
        claimable.seats["japan"].claim()


def test_the_computer_takes_an_absent_side(absent):
    says(absent, "allies", "claim", instead="computer")
    absent.play()
    assert absent.seats["allies"].view().computer == ("japan",)
    audited(absent)


def test_a_newcomer_takes_an_absent_side_and_its_old_address_gets_no_invitation(absent):
    absent.host.set_address("japan", "gone@example.org")
    (delivery,) = absent.host.submit(absent.seats["allies"].claim(instead="newcomer"))
    assert "japan" not in absent.host.status().addresses
    (invitation,) = (file for file in delivery.wrote if "invitation" in file.name)
    for file in (each for each in delivery.wrote if each != invitation):
        absent.deliver(file.parent.name, file)
    assert "revoked" in absent.seats["japan"].status().retired
    relief = absent.seats["japan"] = Seat.join(absent.root / "relief", invitation, name="Relief")
    claim = absent.seats["allies"].claim()
    absent.send("japan", relief.outbox()[0])
    assert "A newcomer has answered" in refused(absent, "allies", claim)
    absent.run(), absent.play()
    assert absent.seats["allies"].status().negotiations.absent == ()
    audited(absent)


def test_the_game_can_still_be_claimed_if_no_newcomer_comes(absent):
    (delivery,) = absent.host.submit(absent.seats["allies"].claim(instead="newcomer"))
    for file in (each for each in delivery.wrote if each.parent.name == "allies"):
        absent.deliver("allies", file)
    says(absent, "allies", "claim")
    del absent.seats["japan"]
    assert absent.run().outcome == audited(absent) == Outcome(("allies",), "by forfeit")


def test_among_four_all_who_are_present_must_agree(tmp_path):
    table = Table(tmp_path, claim_after=1)
    play_with(table, "north", "east")
    with pytest.raises(Refusal, match="south and west are absent"):
        table.seats["north"].claim()
    says(table, "north", "claim", "south")
    assert table.host.status().computer == offers(table, "west") == []
    says(table, "east", "accept")
    assert table.host.status().computer == ["south"]
    table.play()
    audited(table)


def test_a_claim_can_be_made_again_once_those_whom_it_waited_for_are_absent_too(tmp_path):
    table = Table(tmp_path, claim_after=1)
    play_with(table, "north", "east", "west")
    says(table, "north", "claim", "south"), says(table, "west", "accept")
    play_with(table, "north")
    assert offers(table, "north") == []
    says(table, "north", "claim", "south"), says(table, "west", "accept")
    assert table.host.status().computer == ["south"]
    audited(table)


def test_a_side_can_be_claimed_against_while_it_has_nothing_to_order(tmp_path):
    table = Table(tmp_path, claim_after=1)
    play_with(table, "north", "east", "south")
    assert not table.seats["west"].status().orders_due
    for side in ("north", "east", "south"):
        says(table, side, "claim")
    assert table.host.status().computer == ["west"]
    table.play()
    audited(table)


def test_a_restored_host_gets_back_an_offer_whose_notice_nobody_opened(coral_sea):
    copy = backup(coral_sea.host.folder, coral_sea.root / "backup")
    coral_sea.play()
    (delivery,) = coral_sea.host.submit(coral_sea.seats["allies"].draw())
    coral_sea.deliver("allies", delivery.wrote[0])
    coral_sea.host = Host(copy)
    coral_sea.announce(coral_sea.host.recover())
    assert coral_sea.run().deed == "recovered"
    coral_sea.send("japan", coral_sea.seats["japan"].ask())
    says(coral_sea, "japan", "accept")
    assert coral_sea.run().outcome == audited(coral_sea) == DRAWN


def test_a_restored_host_plays_a_drawn_game_again(coral_sea):
    copy = backup(coral_sea.host.folder, coral_sea.root / "backup")
    says(coral_sea, "allies", "draw"), says(coral_sea, "japan", "draw")
    coral_sea.run()
    coral_sea.host = Host(copy)
    coral_sea.announce(coral_sea.host.recover())
    assert coral_sea.run().outcome == audited(coral_sea) == DRAWN


def _draw_alone(table, store):
    rule(store, ExchangeInputs(store.open_exchange, ruling=Ruling(Power.DRAW), outcome=DRAWN))


def _agreement_without_consent(table, store):
    record_notice(store, Ruling(Power.AGREEMENT, motion=Motion.DRAW))
    _draw_alone(table, store)


def _acceptance(table, store, signer, **changes):
    offer = store.agreements().offers[Motion.DRAW].letter
    letter = replace(offer, sender="japan", **{"stance": Stance.ACCEPT} | changes)
    ruling = Ruling(Power.ACCEPTANCE, side="japan", motion=Motion.DRAW)
    record_notice(store, ruling, signed(letter, table.keys(signer)))


def _forged_acceptance(table, store):
    _acceptance(table, store, "host")
    _agreement_without_consent(table, store)


def _refusal_passed_off_as_acceptance(table, store):
    _acceptance(table, store, "japan", stance=Stance.DECLINE)
    _agreement_without_consent(table, store)


def _acceptance_from_another_game(table, store):
    _acceptance(table, store, "japan", opened_by="0" * 64)
    _agreement_without_consent(table, store)


def _agreement_ignored(table, store):
    _acceptance(table, store, "japan")


def _claim_that_nobody_made(table, store):
    record_notice(store, Ruling(Power.FORFEIT, side="japan", motion=Motion.CLAIM))


@pytest.mark.parametrize(
    ("cheat", "fault"),
    [
        (_draw_alone, "did not agree to a draw"),
        (_agreement_without_consent, "the players did not make"),
        (_forged_acceptance, "japan did not sign a proposal"),
        (_refusal_passed_off_as_acceptance, "misreports its proposal"),
        (_acceptance_from_another_game, "another game or exchange"),
        (_agreement_ignored, "was not carried out"),
        (_claim_that_nobody_made, "the players did not make"),
    ],
    ids=lambda each: getattr(each, "__name__", ""),
)
def test_the_audit_catches_a_host_that_cheats(coral_sea, cheat, fault):
    says(coral_sea, "allies", "draw")
    with coral_sea.host._store() as store:
        cheat(coral_sea, store)
    if not coral_sea.host.status().over:
        coral_sea.host.end("Enough")
    archive = coral_sea.host.export(coral_sea.root / "archive.zip")
    with pytest.raises(Refusal, match=fault):
        verify(archive)
    with pytest.raises(outside_verifier.Rejected):
        outside_verifier.verify(archive)


def test_a_seat_proves_that_its_receipted_proposal_was_left_out(coral_sea):
    (delivery,) = coral_sea.host.submit(coral_sea.seats["allies"].draw())
    coral_sea.deliver("allies", delivery.wrote[0])
    with coral_sea.host._store() as store:
        store.forget_notices_and_lock()
    coral_sea.host.end("Enough")
    with pytest.raises(Refusal, match="the proposal of allies was left out"):
        verify(coral_sea.host.export(coral_sea.root / "a.zip"), seat=coral_sea.root / "allies")
