"""A file that is not right is refused with its cause, and changes nothing."""

import pytest
from msgspec.structs import replace

from pbem import Refusal, Seat
from pbem.envelope import armour, parcel
from pbem.record.entries import Exchange
from pbem.record.letters import Contents
from pbem.record.signed import digest, parse, signed
from tests.table import Table, stored


def altered(text):
    lines = text.splitlines()
    lines[-5] = lines[-5].swapcase()
    return "\n".join(lines)


def without_a_line(text):
    lines = text.splitlines()
    return "\n".join(lines[:20] + lines[21:])


BAD_LINK = Contents({}, {}, "0" * 64)
DAMAGE = [
    (altered, "altered or cut short"),
    (without_a_line, "altered or cut short"),
    (lambda text: text[:2000], "END line is missing"),
    (lambda text: text[2000:], "BEGIN line is missing"),
    (lambda text: text[:2000] + text[2001:], "characters are missing"),
    (lambda text: "", "holds no pbem file"),
    (lambda text: "fuel: 3", "holds no pbem file"),
]


def refused_by_host(table, file, cause):
    before = stored(table.host.folder)
    (delivery,) = table.host.submit(file)
    assert (delivery.fate, stored(table.host.folder)) == ("refused", before)
    assert cause in delivery.text
    return delivery


def refused_by_seat(table, side, file, cause):
    seat = table.seats[side]
    before = stored(seat.folder), sorted(seat.folder.rglob("*"))
    (delivery,) = seat.open(file)
    assert (delivery.fate, stored(seat.folder), sorted(seat.folder.rglob("*"))) == (
        "refused",
        *before,
    )
    assert cause in delivery.text


@pytest.fixture
def orders(table):
    return table.read(table.seats["north"].seal().file, "host")


@pytest.fixture
def report(table):
    """North's report for exchange 1, which its seat has not opened."""
    for side in table.seats:
        table.order(side)
    return table.host.run().files["north"]


@pytest.mark.parametrize(("damage", "cause"), DAMAGE)
def test_damaged_orders(table, damage, cause):
    text = table.seats["north"].seal().file.read_text("utf-8")
    assert refused_by_host(table, damage(text), cause).wrote == ()


@pytest.mark.parametrize(("damage", "cause"), DAMAGE)
def test_a_damaged_report(table, report, damage, cause):
    refused_by_seat(table, "north", damage(report.read_text("utf-8")), cause)


def test_orders_in_another_sides_name_get_no_answer(table, orders):
    forged = table.forge(orders, signer="east", reader="host")
    assert refused_by_host(table, forged, "not signed with that side's key").wrote == ()


def test_orders_changed_under_their_signature(table):
    (block,) = armour.find_blocks(table.seats["north"].seal("fuel: 1").file.read_bytes())
    host = table.keys("host")
    members = parcel.unpack(parcel.decrypt(block.content, host, "host"))
    members["letter.json"] = members["letter.json"].replace(b'"fuel":1', b'"fuel":9')
    sealed = armour.wrap(armour.SEALED, parcel.encrypt(parcel.pack(members), host.public))
    refused_by_host(table, sealed, "forged or altered")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"game": "another-game"}, "It is for the game another-game"),
        ({"recipient": "east"}, "not from a side of this game to its host"),
        ({"contents": BAD_LINK}, "dice link"),
        ({"contents": None}, "terms require"),
        ({"opened_by": "0" * 64}, "no record of"),
        ({"exchange": 2**40}, "no record of"),
        ({"revision": -1}, "not what pbem writes"),
        ({"format": 3}, "newer pbem"),
        ({"format": 1}, "It is in format 1, and this game is in 2"),
    ],
)
def test_signed_orders_that_do_not_fit(table, orders, changes, cause):
    refused_by_host(table, table.forge(orders, signer="north", reader="host", **changes), cause)


def test_a_refused_file_never_displaces_an_accepted_one(table, orders):
    accepted = table.order("north", "fuel: 2")
    bad = table.forge(orders, signer="north", reader="host", contents=BAD_LINK, revision=2**40)
    receipt = table.read(refused_by_host(table, bad, "dice link").wrote[0], "north")
    assert receipt.counts == accepted.revision
    table.play()
    assert table.seats["north"].view().orders["fuel"] == 2


def test_files_from_another_game(table, tmp_path):
    other = Table(tmp_path / "other")
    refused_by_host(table, other.seats["north"].seal().file, "another game")
    refused_by_seat(table, "north", max(other.root.glob("host/outbox/north/*")), "another game")


def test_files_given_to_the_wrong_party(table, report):
    refused_by_seat(table, "east", report, "meant for someone else")
    refused_by_seat(table, "east", table.invitations["north"], "It is for north")
    refused_by_host(table, report, "meant for someone else")
    refused_by_host(table, table.invitations["north"], "meant for a player")
    with pytest.raises(Refusal, match="not an invitation"):
        Seat.join(table.root / "new", report)
    assert not (table.root / "new").exists()


def test_stale_orders_are_refused_and_bring_the_latest_report(table):
    stale = table.seats["north"].seal().file
    for side in ("east", "south", "west"):
        table.order(side)
    table.host.run(force=True)
    answers = refused_by_host(table, stale, "already been closed").wrote
    assert "REFUSED" in table.deliver("north", answers[0]).text
    table.deliver("north", answers[-1])
    assert table.seats["north"].status().exchange == 2


def test_an_invitation_serves_once(table, tmp_path):
    second = Seat.join(tmp_path / "second", table.invitations["north"])
    assert refused_by_host(table, second.outbox()[0], "already used").wrote == ()


def test_an_answer_needs_its_own_sides_token(tmp_path):
    table = Table(tmp_path, start=False)
    answer = table.read(table.seats["north"].outbox()[0], "host")
    stolen = table.read(table.seats["east"].outbox()[0], "host").token
    forged = table.forge(answer, signer="north", reader="host", token=stolen)
    refused_by_host(table, forged, "does not answer this game's invitation")


def test_an_invitation_whose_terms_were_changed(table):
    (block,) = armour.find_blocks(table.invitations["north"].read_bytes())
    members = parcel.unpack(block.content)
    members["letter.json"] = members["letter.json"].replace(b'rounds\\":3', b'rounds\\":9')
    with pytest.raises(Refusal, match="altered after its host signed it"):
        Seat.join(table.root / "new", armour.wrap(armour.INVITATION, parcel.pack(members)))


def test_a_report_or_receipt_that_the_host_did_not_sign(table, report):
    for file in (report, max(table.root.glob("host/outbox/north/*receipt*"))):
        forged = table.forge(table.read(file, "north"), signer="east", reader="north")
        refused_by_seat(table, "north", forged, "Your host did not sign it")


def test_a_signed_report_whose_view_is_not_the_one_on_the_record(table, report):
    letter = table.read(report, "north")
    lie = letter.shares[-1].replace('"round":2', '"round":3')
    forged = table.forge(letter, signer="host", reader="north", shares=(*letter.shares[:-1], lie))
    refused_by_seat(table, "north", forged, "not the one on the record")


@pytest.mark.parametrize("already_open", [False, True])
def test_a_signed_report_that_forks_the_history(table, report, already_open):
    letter = table.read(report, "north")
    if already_open:
        table.deliver("north", report)
    change = {"umpire": digest("another")} if already_open else {"previous": digest("another")}
    entry = signed(replace(parse(letter.entries[-1].text, Exchange), **change), table.keys("host"))
    forged = table.forge(
        letter, signer="host", reader="north", entries=(*letter.entries[:-1], entry)
    )
    refused_by_seat(table, "north", forged, "contradicts a report that you already have")
