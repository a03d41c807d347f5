"""A game stays on its edition if the rules still play it, and else goes on under the latest."""

import shutil

import pytest
from convoy_drill import ConvoyDrill

from pbem import Refusal, catalog, verify
from pbem.engine.orders.fields import Flag, Section
from pbem.installed import bind
from tests.table import Table


@pytest.fixture
def install(monkeypatch):
    """Edition 2 gives a bonus, so that its outcomes really differ."""
    first = ConvoyDrill.resolve

    def second(self, state, orders, dice, journal):
        first(self, state, orders, dice, journal)
        state.flotillas["north"].score += 10 * (self.edition == 2)

    def edition(number, older=()):
        bind.cache_clear()
        monkeypatch.setattr(ConvoyDrill, "edition", number)
        monkeypatch.setattr(ConvoyDrill, "older_editions", older)
        monkeypatch.setattr(ConvoyDrill, "resolve", second if number == 2 else first)
        monkeypatch.setattr("pbem.host.store.RELEASE", f"{number}.0")

    yield edition
    bind.cache_clear()


def test_the_game_goes_on_and_each_edition_checks_its_own_exchanges(table, install, pbem):
    install(1)
    table.play()
    table.order("north")
    install(2)
    table.play()
    assert "now goes on under edition 2" in table.report("east")
    archive = table.finish()
    shutil.rmtree(table.root / "east/reports/001")
    table.deliver("east", max(table.root.glob("host/outbox/east/*")))
    assert "rules edition 1" in (table.root / "east/reports/001/report.txt").read_text("utf-8")
    assert "edition 2" not in table.report("east").partition("Game convoy")[0]
    said = pbem("verify", archive, "--seat", "east").stdout
    assert "exchanges 0 to 1 were NOT checked: edition 1 of the convoy-drill" in said
    assert "pbem 1.0 can check them" in said
    assert "the others come out the same" in said
    assert "0 to 1 were NOT checked" in pbem("verify", archive, "--strict", status=1).stderr
    install(1)
    verdict = verify(archive)
    assert [(each.first, each.last, each.release) for each in verdict.unchecked] == [(2, 3, "2.0")]
    assert not verdict.replayed


def test_the_installed_edition_still_catches_a_wrong_result(table, install, monkeypatch):
    table.play()
    monkeypatch.setattr(ConvoyDrill, "edition", 2)
    archive = table.finish()
    install(2)
    with pytest.raises(Refusal, match="exchange 2: its state is not what the orders and dice give"):
        verify(archive)


def test_an_earlier_edition_is_refused_until_it_is_upgraded_and_loses_nothing(table, install):
    for side in table.seats:
        table.order(side)
    install(2)
    report = table.host.run().files["east"]
    install(1)
    assert "Upgrade pbem" in table.seats["east"].open(report)[0].text
    with pytest.raises(Refusal, match="edition 2 of the convoy-drill rules"):
        table.host.run()
    install(2)
    assert table.deliver("east", report).fate == "accepted"


def test_a_game_stays_on_an_edition_that_is_still_played(table, install, pbem, tmp_path):
    table.play()
    install(2, older=(1,))
    table.play()
    assert "rules edition 1" in table.report("east")
    install(1)
    table.play()
    archive = table.finish()
    assert table.seats["north"].view().known.score["north"] <= 3
    install(2, older=(1,))
    assert "gives the same rolls" in pbem("verify", archive, "--strict", "--seat", "east").stdout
    later = Table(tmp_path / "later")
    assert verify(later.finish(), strict=True).replayed
    assert later.seats["north"].view().known.score["north"] >= 30


def test_a_host_that_leaves_such_an_edition_is_caught_by_seat_and_audit(table, install):
    install(2)
    for side in table.seats:
        table.order(side)
    report = table.host.run().files["east"]
    table.host.end("Enough")
    archive = table.host.export(table.root / "archive.zip")
    install(2, older=(1,))
    assert "exchange 1 leaves edition 1" in table.seats["east"].open(report)[0].text
    with pytest.raises(Refusal, match=r"exchange 1: it leaves the edition .* the players signed"):
        verify(archive)


def test_an_option_added_since_the_game_began_has_its_default(table, install, monkeypatch):
    options = {**ConvoyDrill.options.fields, "fog": Flag(default=True)}
    monkeypatch.setattr(ConvoyDrill, "options", Section(options))
    install(2, older=(1,))
    assert table.seats["east"].status().options == {"fog": True, "par": 7}
    assert verify(table.finish(), strict=True).replayed


def test_strict_refuses_one_sides_own_record(table, pbem):
    pbem("export", "east", "--partial", "-o", "mine.zip")
    assert "NOT checked" in pbem("verify", "mine.zip").stdout
    assert "NOT checked" in pbem("verify", "mine.zip", "--strict", status=1).stderr


@pytest.mark.parametrize("name", ["coral-sea", "solomons", "samar", "tarawa", "atlantic"])
def test_every_rule_of_a_shipped_game_can_ask_for_the_edition(name):
    rules = catalog.load_scenario(name)
    assert type(rules).for_edition(7)(rules.scenario).theatre.edition == 7
