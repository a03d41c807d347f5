"""A host cheats in one exchange, signs all that it can, and plays on. The audit names the place."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from convoy_drill import ConvoyDrill
from msgspec.structs import replace

from pbem import Host, Refusal, verify
from pbem.engine.view import Power, Ruling
from pbem.host import recording, steps
from pbem.host.store import HostStore
from pbem.record import chain
from pbem.record.archive import read_archive
from pbem.record.signed import signed
from pbem.referee.amendment import Change
from tests.table import Table


def tamper(table, statement, *values):
    with closing(sqlite3.connect(table.host.folder / "game.db")) as db, db:
        assert db.execute(statement, values).rowcount == 1


def caught(table, fault, *, exchange=1, witness=None):
    """Without a witness, the archive alone must give it away."""
    archive = table.finish()
    if witness:
        verify(archive)
    with pytest.raises(Refusal, match=f"entry for exchange {exchange}: .*{fault}"):
        verify(archive, seat=witness and table.root / witness)


def play_crookedly(table, monkeypatch, crook):
    """Play one exchange with `crook` in place of the honest adjudication."""
    honest = recording.adjudicate
    with monkeypatch.context() as patch:
        patch.setattr(recording, "adjudicate", lambda *facts: crook(honest, *facts))
        table.play()


def test_it_alters_an_order(table):
    sealed = table.order("north", "fuel: 1")
    letter = table.read(sealed.file, "host")
    letter.contents.orders["fuel"] = 9
    forged = signed(letter, table.keys("host"))
    update = "UPDATE letters SET text = ?, signature = ?, digest = ? WHERE revision = ?"
    tamper(table, update, forged.text, forged.signature, forged.digest, sealed.revision)
    caught(table, "north did not sign its letter")


def test_it_keeps_the_signed_order_but_plays_another(table, monkeypatch):
    def crook(honest, rules, history, inputs, seed):
        inputs.sent["north"].orders["route"] = ["0108"]
        return honest(rules, history, inputs, seed)

    play_crookedly(table, monkeypatch, crook)
    caught(table, "not what the orders and dice give")


def test_it_drops_a_receipted_order(table):
    tamper(table, "DELETE FROM letters WHERE revision = ?", table.order("north").revision)
    table.order("east")
    table.run(force=True)
    caught(table, "holds a receipt .* but its orders were left out", witness="north")


def test_it_uses_an_older_revision(table):
    table.order("north", "fuel: 1")
    tamper(
        table, "DELETE FROM letters WHERE revision = ?", table.order("north", "fuel: 2").revision
    )
    caught(table, "an older one was played", witness="north")


def test_it_changes_a_die(table, monkeypatch):
    def crook(honest, *facts):
        after = honest(*facts)
        told = after.events[0]
        roll = replace(told.event.roll, faces=(7 - told.event.roll.faces[0], 1))
        events = (replace(told, event=replace(told.event, roll=roll)), *after.events[1:])
        return replace(after, events=events)

    play_crookedly(table, monkeypatch, crook)
    caught(table, "rolls and events are not what the orders and dice give")


def test_it_picks_a_seed_of_its_own(table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(chain, "seed", lambda *facts: bytes(32))
        table.play()
    caught(table, "not seeded from the parties' links")


def test_it_picks_a_link_of_its_own(table, monkeypatch):
    for side in table.seats:
        table.order(side)
    with monkeypatch.context() as patch:
        patch.setattr(chain.Chain, "link", lambda *facts: "7" * 64)
        table.run()
    caught(table, "link of host is not from its chain")


def test_it_moves_a_ship(coral_sea, monkeypatch):
    def crook(honest, rules, *facts):
        after = honest(rules, *facts)
        force = next(each for each in after.state.forces if each.name == "Strike Force")
        force.place = force.home = "Buna"
        views = {s: replace(v, known=rules.observe(after.state, s)) for s, v in after.views.items()}
        return replace(after, views=views)

    play_crookedly(coral_sea, monkeypatch, crook)
    caught(coral_sea, "state is not what the orders and dice give")


def test_it_lies_in_one_report(table, monkeypatch):
    table.play()

    def crook(honest, *facts):
        after = honest(*facts)
        after.views["east"].known.score["north"] += 5
        return after

    play_crookedly(table, monkeypatch, crook)
    caught(table, "east was sent a false report", exchange=2)


def test_it_shows_two_sides_different_histories(table):
    table.play()
    table.play()
    for side in ("north", "south", "west"):
        table.order(side)
    fork = Host(shutil.copytree(table.host.folder, table.root / "fork"))
    table.order("east")
    table.deliver("north", fork.run(force=True).files["north"])
    table.deliver("east", table.host.run().files["east"])
    caught(table, "north was sent a different history", exchange=3, witness="north")
    with pytest.raises(Refusal, match="east was sent a different history"):
        verify(fork.export(table.root / "fork.zip"), seat=table.root / "east")


def test_it_cuts_off_the_end(table):
    archive = read_archive(table.finish())
    del archive.exchanges[3]
    (table.root / "short.zip").write_bytes(archive.as_zip())
    with pytest.raises(Refusal, match="stops after exchange 2, before the game is over"):
        verify(table.root / "short.zip")


def test_it_cuts_off_the_end_and_signs_a_new_one(table):
    earlier = Host(shutil.copytree(table.host.folder, table.root / "earlier"))
    table.play()
    earlier.end("Nothing happened", ["west"])
    table.host = earlier
    caught(table, "north was sent a different history", witness="north")


def test_it_hushes_up_a_look(table):
    table.announce(table.host.look("A peek").step)
    tamper(table, "DELETE FROM notices")
    caught(table, "sent a notice or lock that it leaves out", witness="south")


def test_it_amends_the_state_under_another_ruling(table):
    inputs = steps.ExchangeInputs(
        1, ruling=Ruling(Power.REPLACEMENT), changes=(Change(("round",), 2),)
    )
    with table.host._store() as store:
        step = steps.rule(store, inputs)
    table.announce(step)
    caught(table, "amended with no ruling")


@pytest.mark.parametrize(
    ("power", "fault"),
    [(Power.RESIGNATION, "did not sign a resignation"), (Power.FORFEIT, "had not missed enough")],
)
def test_it_throws_a_player_out(table, power, fault):
    with table.host._store() as store:
        bulletins = recording.give_notice(store, Ruling(power, "", "north"))
    table.deliver("north", bulletins["north"])
    caught(table, f"north {fault}")


def test_it_does_not_wait_though_the_terms_say_to(tmp_path, monkeypatch):
    table = Table(tmp_path, missed_turn="wait")
    table.order("north")
    with monkeypatch.context() as patch:
        patch.setattr(steps, "hindrance", lambda *facts, force: None)
        table.run()
    caught(table, "terms say to wait")


def test_it_loses_a_receipted_key(tmp_path):
    table = Table(tmp_path, two_step=True)
    for side in table.seats:
        table.order(side)
    table.run()
    tamper(table, "DELETE FROM letters WHERE kind = 'key' AND side = 'north'")
    table.run(force=True)
    caught(table, "receipt for its key", witness="north")


def test_it_changes_its_own_orders_after_the_lock(tmp_path):
    table = Table(tmp_path, two_step=True)
    for side in table.seats:
        table.order(side)
    second_thoughts = table.read(table.seats["north"].seal("fuel: 9").file, "host")
    step = table.host.run()
    del step.files["north"]
    table.announce(step)
    with table.host._store() as store:
        store.accept(second_thoughts, signed(second_thoughts, table.keys("north")))
    table.run(force=True)
    caught(table, "not those locked")


@pytest.mark.parametrize("earlier", [False, True])
def test_it_says_accepted_but_writes_a_receipt_that_counts_nothing_new(table, monkeypatch, earlier):
    if earlier:
        table.order("north", "fuel: 1")
    with monkeypatch.context() as patch:
        patch.setattr(HostStore, "accept", lambda *letter: None)
        table.order("north", "fuel: 2")
    table.order("east")
    table.run(force=True)
    caught(table, "holds a receipt", witness="north")


@pytest.mark.parametrize("two_step", [False, True])
def test_it_drops_a_receipted_order_to_win_by_forfeit(tmp_path, two_step):
    table = Table(tmp_path, "coral-sea", forfeit_after=1, two_step=two_step)
    table.order("japan")
    tamper(table, "DELETE FROM letters WHERE kind = 'orders'")
    table.order("allies")
    with table.host._store() as store:
        if two_step:
            recording.lock_orders(store)
        recording.give_notice(store, Ruling(Power.FORFEIT, "", "japan"))
    caught(table, "yet it forfeited", witness="japan")


def test_it_slips_a_lock_into_a_game_that_has_none(table):
    with table.host._store() as store:
        recording.lock_orders(store)
    table.announce(table.host.end("Enough"))
    caught(table, "a lock where there can be none")


def test_it_makes_a_side_forfeit_whose_orders_it_plays(tmp_path):
    table = Table(tmp_path, forfeit_after=1)
    table.order("north")
    with table.host._store() as store:
        recording.give_notice(store, Ruling(Power.FORFEIT, "", "north"))
    caught(table, "north forfeited with no miss")


def test_it_counts_one_miss_twice(table, monkeypatch):
    honest = steps.close_exchange

    def crook(store, inputs, *rest):
        return honest(store, replace(inputs, absent=inputs.absent * 2), *rest)

    table.order("north")
    with monkeypatch.context() as patch:
        patch.setattr(steps, "close_exchange", crook)
        table.run(force=True)
    caught(table, "wrong sides as absent")


def test_a_changed_die_is_caught_even_without_the_rules(table, monkeypatch):
    def crook(honest, *facts):
        after = honest(*facts)
        first = replace(after.throws[0], faces=(7 - after.throws[0].faces[0], 1))
        return replace(after, throws=(first, *after.throws[1:]))

    play_crookedly(table, monkeypatch, crook)
    archive = table.finish()
    monkeypatch.setattr(ConvoyDrill, "edition", 2)
    with pytest.raises(
        Refusal, match=r"exchange 1: the roll \['race', 1, 'north'\] is not the seed's"
    ):
        verify(archive)
