import base64
import gzip
import os
import stat
import subprocess
import sys
from random import Random

import pytest

from pbem import Refusal, Seat
from pbem.envelope import armour, parcel
from pbem.envelope.keys import Keys
from pbem.envelope.signatures import is_signed_by, sign
from tests.table import Table


def run(*command, stdin=b""):
    return subprocess.run(command, input=stdin, capture_output=True, check=True).stdout


@pytest.fixture
def table(library, tmp_path):
    """Begun afresh, so that all its keys and files come from the library under test."""
    return Table(tmp_path)


def test_stock_tools_open_a_report_and_check_its_signature(library, program, tmp_path):
    coral_sea = Table(tmp_path, "coral-sea")
    report = max((tmp_path / "host/outbox/japan").iterdir())
    packed = run(program("age"), "-d", "-i", tmp_path / "japan/keys/age_key.txt", report)
    run(program("tar"), "xz", "-C", tmp_path, stdin=packed)
    assert (tmp_path / "report.txt").read_text("utf-8") == coral_sea.report("japan")

    allowed = tmp_path / "allowed"
    allowed.write_text(f"host {coral_sea.keys('host').public.signing}\n", "utf-8")
    verify = [program("ssh-keygen"), "-Y", "verify", "-f", allowed, "-I", "host"]
    verify += ["-s", tmp_path / "letter.json.sig", "-n"]
    letter = (tmp_path / "letter.json").read_bytes()
    assert b"Good" in run(*verify, "pbem-report", stdin=letter)
    with pytest.raises(subprocess.CalledProcessError):
        run(*verify, "pbem-orders", stdin=letter)


def test_the_host_accepts_orders_signed_and_encrypted_by_stock_tools(table, program, tmp_path):
    (block,) = armour.find_blocks(table.seats["north"].seal().file.read_bytes())
    members = parcel.unpack(parcel.decrypt(block.content, table.keys("host"), "host"))
    signing = [program("ssh-keygen"), "-Y", "sign", "-f", tmp_path / "north/keys/signing_key"]
    signature = run(*signing, "-n", "pbem-orders", stdin=members["letter.json"])
    assert signature == members["letter.json.sig"]

    (tmp_path / "letter.json").write_bytes(members["letter.json"])
    (tmp_path / "letter.json.sig").write_bytes(signature)
    packed = run(program("tar"), "cz", "-C", tmp_path, "letter.json", "letter.json.sig")
    sealed = run(program("age"), "-a", "-r", table.keys("host").public.age, stdin=packed)
    assert table.send("north", sealed).fate == "accepted"


def test_a_fingerprint_is_the_one_that_ssh_keygen_prints(table, program):
    public = table.keys("north").public
    printed = run(program("ssh-keygen"), "-l", "-f", "-", stdin=public.signing.encode())
    assert public.fingerprint in printed.decode()


def test_a_signature_holds_only_for_its_signer_kind_and_bytes(library):
    keys, other = Keys.generate(), Keys.generate()
    signature = sign(keys, "kind", b"message")
    assert is_signed_by(keys.public, "kind", b"message", signature)
    assert not is_signed_by(other.public, "kind", b"message", signature)
    assert not is_signed_by(keys.public, "another", b"message", signature)
    assert not is_signed_by(keys.public, "kind", b"massage", signature)
    assert not is_signed_by(keys.public, "kind", b"message", "")


def test_a_files_size_does_not_tell_how_much_happened(coral_sea):
    sizes = {"orders": set(), "report": set()}
    for _ in range(2):
        for seat in coral_sea.seats.values():
            seat.suggest(seed=1)
        coral_sea.play()
    for reader, files in (
        ("host", [file for seat in coral_sea.seats.values() for file in seat.outbox()[1:]]),
        *(
            (side, (coral_sea.root / "host/outbox" / side).glob("*report*"))
            for side in coral_sea.seats
        ),
    ):
        for file in files:
            (block,) = armour.find_blocks(file.read_bytes())
            letter = coral_sea.read(file, reader)
            if "archive.zip" in getattr(letter, "enclosures", ()):
                continue
            kind = letter.kind
            sizes[kind].add(len(parcel.decrypt(block.content, coral_sea.keys(reader), reader)))
    assert sizes == {"orders": {4096}, "report": {32768}}


def test_a_parcel_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="unpacks to over"):
        parcel.unpack(gzip.compress(bytes(parcel.LARGEST_UNPACKED + 2**20), compresslevel=1))


def test_damage_anywhere_in_a_file_is_refused_and_never_crashes(table):
    (block,) = armour.find_blocks(table.seats["north"].seal().file.read_bytes())
    rng = Random(1)
    for _ in range(150):
        damaged = bytearray(block.content)
        # Half of the blows fall on the header, which is a small part of the file.
        damaged[rng.randrange(rng.choice((300, len(damaged))))] ^= 1 << rng.randrange(8)
        cut = rng.choice((len(damaged), rng.randrange(len(damaged))))
        (delivery,) = table.host.submit(armour.wrap(armour.SEALED, bytes(damaged[:cut])))
        assert delivery.fate == "refused"


def test_armour_is_what_age_writes():
    text = armour.wrap(armour.SEALED, bytes(100))
    assert text.splitlines()[0] == "-----BEGIN AGE ENCRYPTED FILE-----"
    assert base64.b64decode("".join(text.splitlines()[1:-1])) == bytes(100)
    assert max(map(len, text.splitlines())) == 64


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no owner-only file mode")
def test_keys_and_stores_are_for_their_owner_alone_whatever_the_umask(tmp_path):
    before = os.umask(0)
    try:
        Table(tmp_path)
    finally:
        os.umask(before)
    secrets = [
        *tmp_path.glob("*/keys/*"),
        *tmp_path.glob("*/*.db"),
        *tmp_path.glob("*/reports/*/*"),
    ]
    assert len(secrets) > 20
    assert {stat.S_IMODE(path.stat().st_mode) for path in secrets} == {0o600}


def test_keys_are_never_overwritten(table, tmp_path):
    key = tmp_path / "north/keys/signing_key"
    before = key.read_bytes()
    with pytest.raises(Refusal, match="will not overwrite"):
        Seat.join(tmp_path / "north", table.invitations["north"])
    with pytest.raises(Refusal, match="will not overwrite"):
        table.host.new(tmp_path / "north", "convoy-drill")
    assert key.read_bytes() == before
