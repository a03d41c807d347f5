"""A few named files as one padded tar.gz, and age encryption around it."""

import io
import zlib
from collections.abc import Mapping
from itertools import islice

from pbem.envelope import primitives
from pbem.envelope.keys import Keys, PublicKeys
from pbem.errors import Refusal

LARGEST_UNPACKED = 64 * 2**20
MOST_MEMBERS = 16

_GZIP_FRAMING = 31
_RESEND = "Ask for the file again."


class NotForUs(Refusal):
    """The file is whole, for all that can be told, but was written to someone else."""


def pack(members: Mapping[str, bytes], padded_to: int = 0) -> bytes:
    import gzip
    import tarfile  # Slow to import, and not needed to check orders.

    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.size, info.mode = len(content), 0o600
            tar.addfile(info, io.BytesIO(content))
    return padded(gzip.compress(buffer.getvalue(), compresslevel=6, mtime=0), padded_to)


def padded(content: bytes, size: int) -> bytes:
    """Filled with zeros to `size`, doubled as need be, so that its length says little."""
    while 0 < size < len(content):
        size *= 2
    return content.ljust(size, b"\0")


def unpack(parcel: bytes) -> dict[str, bytes]:
    """Read the members in memory. Nothing that was received is ever extracted to disk."""
    import tarfile

    damaged = Refusal("It was altered or cut short on the way.", _RESEND)
    unzip = zlib.decompressobj(_GZIP_FRAMING)
    try:
        archive = unzip.decompress(parcel, LARGEST_UNPACKED)
        if unzip.unconsumed_tail:
            raise Refusal(
                f"It unpacks to over {LARGEST_UNPACKED // 2**20} MB.", "No pbem file does."
            )
        if not unzip.eof:
            raise damaged
        with tarfile.open(fileobj=io.BytesIO(archive), mode="r:") as tar:
            members = list(islice(tar, MOST_MEMBERS + 1))
            if len(members) > MOST_MEMBERS:
                raise Refusal(f"It holds over {MOST_MEMBERS} files.", "No pbem file does.")
            plain = (member for member in members if member.type == tarfile.REGTYPE)
            return {m.name: archive[m.offset_data : m.offset_data + m.size] for m in plain}
    except (zlib.error, tarfile.TarError, ValueError, OverflowError, RecursionError):
        raise damaged from None


def encrypt(parcel: bytes, recipient: PublicKeys) -> bytes:
    return primitives.library.encrypt(parcel, recipient.age)


def decrypt(sealed: bytes, keys: Keys, reader: str) -> bytes:
    """`reader` names who holds the keys, for the refusal."""
    try:
        parcel = primitives.library.decrypt(sealed, keys.identity)
    except ValueError:
        cause = "It was altered or cut short on the way, and cannot be decrypted."
        raise Refusal(cause, _RESEND) from None
    if parcel is None:
        raise NotForUs(
            f"It is not sealed for {reader}: it belongs to another game, or is meant for "
            "someone else in this one.",
            "The file's name says which game it is from, and whom it is for.",
        )
    return parcel
