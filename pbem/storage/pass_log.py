"""When a mail pass last came to a folder. Times are seconds since 1970.

It is a small file of its own, since a transaction for each idle game would cost more than the pass.
"""

from contextlib import suppress
from pathlib import Path

import msgspec

PASS_LOG_FILE = "mail.last"


class PassLog(msgspec.Struct, frozen=True):
    last: int | None = None
    """That of the latest pass whose clock was believed."""
    last_good: int | None = None
    """That of the latest that read all the mail and met no trouble."""
    jumped_to: int | None = None
    """A time far beyond `last` that the clock has shown, and that is not believed yet."""
    troubles: list[str] = []
    """What the latest pass could not do, such as log in."""


def read_pass_log(folder: Path) -> PassLog:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((folder / PASS_LOG_FILE).read_bytes(), type=PassLog)
    return PassLog()


def write_pass_log(folder: Path, log: PassLog) -> None:
    """Nothing depends on it but a warning, so it is not synced, and may fail."""
    file = folder / PASS_LOG_FILE
    # Emptying a file before writing it makes some file systems wait for the disk.
    with suppress(OSError), file.open("r+b" if file.exists() else "wb") as stream:
        stream.write(msgspec.json.encode(log))
        stream.truncate()
