"""A running game carries on under a later edition of its rules, and the audit tells them apart."""

import shutil

import pytest
from convoy_drill import ConvoyDrill

from pbem import Refusal, verify


@pytest.fixture
def install(monkeypatch):
    """Edition 2 gives a bonus, so that its outcomes really differ."""
    first = ConvoyDrill.resolve

    def second(self, state, orders, dice, journal):
        first(self, state, orders, dice, journal)
        state.flotillas["north"].score += 10

    def edition(number):
        monkeypatch.setattr(ConvoyDrill, "edition", number)
        monkeypatch.setattr(ConvoyDrill, "resolve", second if number == 2 else first)
        monkeypatch.setattr("pbem.host.store.RELEASE", f"{number}.0")

    return edition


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
