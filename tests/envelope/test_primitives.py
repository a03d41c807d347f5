"""The browser's primitives against the native ones, which come from pyrage and `cryptography`."""

import subprocess
from random import Random

import pyrage
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.envelope import native
from pbem.envelope.keys import SIGNING_KEY_FILE, Keys

CHUNK, TAG = 2**16, 16
IDENTITY = native.new_identity()
RECIPIENT = native.recipient_of(IDENTITY)
KEYS = st.binary(min_size=32, max_size=32)
SIZES = st.sampled_from([0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK]) | st.integers(0, 999)
SOME = settings(max_examples=40, deadline=None, derandomize=True, database=None)


def opened(library, sealed):
    try:
        return library.decrypt(sealed, IDENTITY)
    except ValueError:
        return None


@SOME
@given(SIZES)
def test_each_opens_what_the_other_encrypts(in_node, size):
    plain = Random(size).randbytes(size)
    for writer, reader in ((native, in_node), (in_node, native)):
        identity = writer.new_identity()
        assert reader.recipient_of(identity) == writer.recipient_of(identity)
        sealed = writer.encrypt(plain, reader.recipient_of(identity))
        assert reader.decrypt(sealed, identity) == plain
        assert reader.decrypt(sealed, IDENTITY) is None


@settings(SOME, max_examples=200)
@given(st.booleans(), st.integers(0, 400), st.integers(0, 3), st.binary(max_size=3))
def test_neither_opens_a_damaged_file(in_node, by_node, at, cut, inserted):
    sealed = (in_node if by_node else native).encrypt(b"orders", RECIPIENT)
    at %= len(sealed)
    damaged = sealed[:at] + inserted + sealed[at + cut :]
    expected = b"orders" if damaged == sealed else None
    assert opened(in_node, damaged) == opened(native, damaged) == expected


def test_whole_chunks_cannot_be_dropped_moved_or_added(library):
    sealed = library.encrypt(bytes(3 * CHUNK), RECIPIENT)
    size = CHUNK + TAG
    start = len(sealed) - 3 * size
    head, (a, b, c) = sealed[:start], (sealed[start + n * size :][:size] for n in range(3))
    for chunks in ((), (a,), (a, b), (b, a, c), (a, c), (a, b, c, c), (a, b, c, b"\0")):
        with pytest.raises(ValueError, match="damaged"):
            library.decrypt(b"".join([head, *chunks]), IDENTITY)


def test_a_file_for_several_recipients_opens(library):
    several = [pyrage.x25519.Identity.generate().to_public() for _ in range(2)]
    several.insert(1, pyrage.x25519.Recipient.from_str(RECIPIENT))
    assert library.decrypt(pyrage.encrypt(b"orders", several), IDENTITY) == b"orders"


def test_a_share_that_makes_the_secret_all_zeros_opens_nothing(library):
    lines = library.encrypt(b"orders", RECIPIENT).split(b"\n")
    lines[1] = b"-> X25519 " + b"A" * 43
    assert opened(library, b"\n".join(lines)) is None


def test_only_ages_own_keys_are_taken(library):
    assert library.is_recipient(RECIPIENT)
    for wrong in ("", "age1", RECIPIENT[:-1], f"{RECIPIENT} ", IDENTITY, RECIPIENT.title()):
        assert not library.is_recipient(wrong)
    assert [library.recipient_of(each) for each in ("", RECIPIENT, IDENTITY[:-1])] == 3 * [None]


@SOME
@given(KEYS, st.binary(), st.integers(0, 511))
def test_signatures_and_boxes_are_the_same_bytes_and_fail_alike(in_node, key, message, bit):
    def spoilt(data):
        return (int.from_bytes(data) ^ 1 << bit % (8 * len(data))).to_bytes(len(data))

    public, signature = native.public_key(key), native.sign(key, message)
    box = native.lock(key, nonce := key[:12], message)
    made = in_node.public_key(key), in_node.sign(key, message), in_node.lock(key, nonce, message)
    assert made == (public, signature, box)
    for library in (native, in_node):
        assert library.verify(public, message, signature)
        assert not library.verify(public, message, spoilt(signature))
        assert not library.verify(public, message, signature[1:])
        assert [library.unlock(key, nonce, each) for each in (box, spoilt(box))] == [message, None]


def test_a_key_file_that_ssh_keygen_wrote_is_read_unless_it_is_locked(library, program, tmp_path):
    def read(name, *words):
        command = [program("ssh-keygen"), "-q", "-f", tmp_path / name, "-C", "a comment", *words]
        subprocess.run(command, check=True)
        written = {SIGNING_KEY_FILE: (tmp_path / name).read_bytes()}
        return Keys.from_files(Keys.generate().as_files() | written)

    public = read("plain", "-t", "ed25519", "-N", "").public.signing
    assert (tmp_path / "plain.pub").read_text("utf-8").startswith(f"{public} ")
    for name, *words in (
        ("locked", "-t", "ed25519", "-N", "secret"),
        ("other", "-t", "ecdsa", "-N", ""),
    ):
        with pytest.raises(ValueError, match="not an unlocked Ed25519 key"):
            read(name, *words)
