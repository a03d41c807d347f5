"""docs/formats.md is enough to write a verifier from: one written from it accepts honest games."""

import io
import json
import zipfile
from pathlib import Path

import pytest

import pbem
from tests.docs.outside_verifier import Rejected, Signed, canonical, digest, verify
from tests.table import Table

FROZEN = sorted((Path(__file__).parents[1] / "frozen").glob("*.zip"))
SIDES = ("north", "east", "south", "west")


def unpacked(archive):
    with zipfile.ZipFile(archive) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def entries_once_accepted(table):
    """End the game, have both verifiers accept it, and return its entries."""
    if not table.host.status().over:
        table.host.end("Enough")
    archive = table.host.export(table.root / "archive.zip")
    assert tuple(verify(archive)["winners"]) == pbem.verify(archive).outcome.winners
    files = unpacked(archive)
    return [json.loads(files[name]) for name in sorted(files) if name.endswith("/entry.json")]


def rulings_once_accepted(table):
    powers = []
    for entry in entries_once_accepted(table):
        documents = [*(json.loads(notice["text"]) for notice in entry["notices"]), entry]
        powers += [document["ruling"]["power"] for document in documents if document["ruling"]]
    return " ".join(powers)


def seat_newcomer(table, side, name="Relief"):
    invitation = table.host.replace(side, "Vanished").files[side]
    seat = table.seats[side] = pbem.Seat.join(table.root / name, invitation, name=name)
    table.send(side, seat.outbox()[0])
    table.run()


def force(table, *sides):
    """One exchange in which only these sides send orders."""
    for side in sides:
        table.order(side)
    if table.run(force=True).deed == "locked":
        table.run()


@pytest.fixture(scope="module")
def started_in_two_steps(tmp_path_factory):
    return Table(tmp_path_factory.mktemp("two-step"), name="Überfahrt 珊瑚海", two_step=True)


@pytest.fixture
def two_step(started_in_two_steps, tmp_path):
    return started_in_two_steps.copied_to(tmp_path)


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda file: file.stem)
def test_frozen_games(frozen):
    assert verify(io.BytesIO(unpacked(frozen)["archive.zip"]))


def test_an_amendment_a_look_and_reruns(table):
    table.play(north="route: [0108]")
    table.announce(table.host.amend("A lap ahead", {"flotillas/north/score": 10}))
    table.host.look("To see")
    table.announce(table.host.rerun("Again", {"flotillas/east/score": 20}))
    table.announce(table.host.rerun("And again"))
    assert rulings_once_accepted(table) == "amendment look rerun rerun ending"


def test_a_handover_and_a_replacement(table):
    table.order("north")
    table.announce(table.host.hand_over("north", "Gone fishing"))
    table.play()
    seat_newcomer(table, "north")
    table.play()
    assert rulings_once_accepted(table) == "handover vacancy replacement ending"


def test_a_handover_before_the_start(tmp_path):
    table = Table(tmp_path, start=False)
    del table.seats["west"]
    for side, seat in table.seats.items():
        table.send(side, seat.outbox()[0])
    table.host.hand_over("west", "Never answered")
    table.run()
    table.play()
    seat_newcomer(table, "west")
    table.play()
    assert rulings_once_accepted(table) == "handover vacancy replacement ending"


def test_a_vacant_side_is_handed_over(table):
    table.order("north")
    table.host.replace("north", "Stolen")
    table.announce(table.host.hand_over("north", "Nobody came"))
    del table.seats["north"]
    table.play()
    table.play()
    assert rulings_once_accepted(table) == "vacancy handover voiding ending"


def test_resignations(table):
    table.send("south", table.seats["south"].resign())
    table.play()
    seat_newcomer(table, "south")
    for side in ("north", "east", "west"):
        table.send(side, table.seats[side].resign("Lost"))
    assert table.run().outcome.winners == ("south",)
    assert rulings_once_accepted(table).endswith("resignation concession")


def test_misses_need_not_be_in_a_row_to_forfeit(tmp_path):
    table = Table(tmp_path, forfeit_after=2)
    force(table, "north", "east", "west")
    table.play()
    force(table, "north", "east", "west")
    assert rulings_once_accepted(table) == "forfeit"


def test_forfeits_end_a_game(tmp_path):
    table = Table(tmp_path, forfeit_after=1)
    force(table, "north")
    assert rulings_once_accepted(table) == "forfeit forfeit forfeit concession"


@pytest.mark.parametrize("policy", ["standing orders", "computer"])
def test_a_missed_turn(tmp_path, policy):
    table = Table(tmp_path, missed_turn=policy)
    force(table, *SIDES[:3])
    assert entries_once_accepted(table)[1]["absent"] == ["west"]


def test_a_missed_turn_is_waited_for(tmp_path):
    table = Table(tmp_path, missed_turn="wait")
    with pytest.raises(pbem.Refusal):
        force(table, *SIDES[:3])
    table.play()
    assert entries_once_accepted(table)[1]["absent"] == []


def test_a_side_with_nothing_to_order_sends_a_message(table):
    table.play()
    assert "west" not in table.host.status().waiting_for
    table.play(west="message: Good luck")
    assert rulings_once_accepted(table) == "ending"


def test_a_withheld_key(two_step):
    for side in SIDES:
        two_step.order(side)
    for side, call in two_step.host.run().files.items():
        if side != "west":
            two_step.send(side, two_step.deliver(side, call).wrote[0])
    two_step.run(force=True)
    assert entries_once_accepted(two_step)[1]["withheld"] == ["west"]


def test_an_exchange_is_voided_during_its_lock(two_step):
    two_step.order("north")
    two_step.host.run(force=True)
    two_step.run(force=True)
    two_step.play()
    assert rulings_once_accepted(two_step) == "voiding ending"


def test_text_that_is_not_ascii(two_step):
    seat_newcomer(two_step, "north", "Zoë 山本")
    two_step.play(north='message: "Ça va? \\"転進\\" 🚢\\nЖ"')
    two_step.host.look("Déjà vu")
    two_step.host.amend("Déjà vu", {"flotillas/north/mine": "Île"})
    assert entries_once_accepted(two_step)[1]["roster"]["north"]["name"] == "Zoë 山本"


def test_the_only_player_with_orders_to_give_is_absent(tmp_path):
    table = Table(tmp_path, "tarawa")
    (first,) = table.host.status().waiting_for
    force(table)
    assert entries_once_accepted(table)[1]["absent"] == [first]


def test_partners_win_by_resignation(tmp_path):
    table = Table(tmp_path, "atlantic-four")
    for side in ("germany", "italy"):
        table.send(side, table.seats[side].resign())
    assert set(table.host.run().outcome.winners) == {"commonwealth", "usa"}
    assert rulings_once_accepted(table) == "resignation resignation concession"


class TestDamage:
    @pytest.fixture(scope="class")
    @classmethod
    def honest(cls, started, tmp_path_factory):
        """Exchange 1 is played without west, and exchange 2 ends the game."""
        table = started("convoy-drill").copied_to(tmp_path_factory.mktemp("honest"))
        force(table, *SIDES[:3])
        table.host.end("Enough")
        return unpacked(table.host.export(table.root / "archive.zip"))

    def rejected(self, files, fault):
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as packed:
            for name, contents in files.items():
                packed.writestr(name, contents)
        with pytest.raises(Rejected, match=fault):
            verify(archive)

    @pytest.mark.parametrize(
        ("name", "fault"),
        [
            ("terms.json", "bad signature on terms"),
            ("exchanges/0001/entry.json", "bad signature on exchange"),
            ("exchanges/0001/umpire.json", "wrong umpire's part"),
            ("exchanges/0001/shares/east.json", "wrong shares"),
            ("exchanges/0001/letters/east.json", "not the letter of east"),
        ],
    )
    def test_a_byte_is_added(self, honest, name, fault):
        self.rejected(honest | {name: honest[name] + b" "}, fault)

    def test_a_letter_has_another_signature(self, honest):
        east, north = (f"exchanges/0001/letters/{side}.json.sig" for side in ("east", "north"))
        self.rejected(honest | {east: honest[north]}, "bad signature on orders")

    @pytest.mark.parametrize(("lost", "fault"), [("0001", "is missing"), ("0002", "no outcome")])
    def test_an_exchange_is_lost(self, honest, lost, fault):
        self.rejected({name: honest[name] for name in honest if lost not in name}, fault)

    @pytest.mark.parametrize(
        ("in_entry", "in_umpire", "fault"),
        [
            ({"previous": "00" * 32}, {}, "wrong previous"),
            ({}, {"changes": [{"path": "round", "value": 3}]}, "stray changes"),
            ({"absent": ["east", "west"]}, {}, "wrong absent sides"),
            ({}, {"computer": {"west": {}}}, "computer played the wrong sides"),
            ({}, {"seed": "00" * 32}, "links do not give the seed"),
            ({}, {"throws": [[["race"], 6, [6] * 20]]}, "seed does not give"),
        ],
    )
    def test_the_host_signs_a_lie(self, honest, monkeypatch, in_entry, in_umpire, fault):
        monkeypatch.setattr(Signed, "is_signed_by", lambda document, party: True)
        entry, umpire = "exchanges/0001/entry.json", "exchanges/0001/umpire.json"
        part = canonical(json.loads(honest[umpire]) | in_umpire)
        lie = canonical(json.loads(honest[entry]) | in_entry | {"umpire": digest(part)})
        self.rejected(honest | {entry: lie, umpire: part}, f"exchange 1: .*{fault}")
