"""A game begun under 0.1.0 goes on with any mix of that release's seats and hosts and today's."""

import zipfile

import pytest

from pbem import Fate, Host, Seat, verify
from tests.record.test_frozen import FROZEN, read_frozen
from tests.table import stored


def unpack(game, folder):
    """A half-played game. Samar's is in two steps."""
    with zipfile.ZipFile(FROZEN / f"{game}.zip") as frozen:
        frozen.extractall(folder)


def seats_in(folder):
    return {side: Seat(folder / side) for side in ("allies", "japan")}


@pytest.mark.parametrize(
    "game", sorted(file.name.partition("-letters")[0] for file in FROZEN.glob("*-letters.*"))
)
def test_todays_host_takes_old_letters_and_signs_the_very_entries_that_the_old_host_did(
    game, tmp_path
):
    unpack(game, tmp_path)
    host, seats = Host(tmp_path / "host"), seats_in(tmp_path)
    for deed, side, letter in read_frozen(f"{game}-letters"):
        if deed == "submit":
            assert host.submit(letter)[0].fate is Fate.ACCEPTED
        elif deed == "open":
            assert seats[side].open(letter)[0].fate is not Fate.REFUSED
        else:
            getattr(host, deed)()
    # The seats have heard only from the old host, so they witness its entries against today's.
    archive = host.export(tmp_path / "played on.zip")
    assert host.status().outcome.grade == "by resignation"
    for side, seat in seats.items():
        assert seat.status().over
        assert verify(archive, seat=seat.folder, strict=True).seat == side
        assert [row[1] for row in stored(seat.folder)["entries"]] == [
            row[-2] for row in stored(host.folder)["entries"]
        ]


@pytest.mark.parametrize("old", ["host", "japan"])
@pytest.mark.parametrize("game", ["coral-sea-format-1-edition-1", "samar-format-1-edition-1"])
def test_one_party_stays_on_the_old_release(game, old, old_release, pbem, tmp_path):
    def run(command, party, *words):
        """Returns the files that it posted."""
        folder = tmp_path / party
        before = len(stored(folder, but=())["outbox"])
        (old_release if party == old else pbem)(command, folder, *words)
        return [folder / row[4] for row in stored(folder, but=())["outbox"][before:]]

    def carry(files):
        for reader in ("allies", "japan", "outbox"):
            if own := [file for file in files if file.parent.name == reader]:
                carry(
                    run("submit", "host", *own) if reader == "outbox" else run("open", reader, *own)
                )

    unpack(game, tmp_path)
    carry(run("seal", "japan"))
    for _ in range(2 if game.startswith("samar") else 1):
        carry(run("run", "host"))
    carry(run("resign", "allies"))
    carry(run("run", "host"))
    run("export", "japan", "-o", archive := tmp_path / "played on.zip")
    assert "3 exchanges, japan won by resignation" in (said := old_release("verify", archive))
    assert "gives the same rolls" in said
    assert verify(archive, seat=tmp_path / "allies", strict=True).replayed
