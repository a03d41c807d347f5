"""Writing files so that a crash leaves the old one or the new, and secrets stay private."""

import errno
import os
import tempfile
from pathlib import Path

from pbem.envelope.armour import LARGEST_FILE
from pbem.errors import Refusal

Incoming = Path | str | bytes
"""A file that came in the post: its path as a `Path`, or its contents as text or bytes."""

OWNER_ONLY = 0o600
OWNER_ONLY_FOLDER = 0o700


def read_incoming(file: Incoming) -> bytes:
    if isinstance(file, str):
        return file.encode("utf-8", "replace")
    if isinstance(file, bytes):
        return file
    try:
        with file.open("rb") as stream:
            return stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"It cannot be read: {error.strerror}.", "Check its name.") from None


def write_file(path: Path, content: str | bytes) -> None:
    """Replace a file in one step that outlasts a power cut. It is readable by its owner only."""
    make_folder(path.parent)
    try:
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
        try:
            _fill(descriptor, content.encode() if isinstance(content, str) else content)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        # The user has never heard of the temporary file.
        raise type(error)(error.errno, error.strerror, str(path)) from None
    sync_folder(path.parent)


def make_folder(path: Path) -> None:
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(exist_ok=True)
        sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """Put a folder's list of names on the disk. Windows and some shares cannot be asked to."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
    except PermissionError:
        return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(descriptor)


def write_new_secret(path: Path, content: bytes) -> None:
    """Create a file for its owner's eyes. One that exists is never overwritten."""
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    _fill(os.open(path, flags, OWNER_ONLY), content)


def _fill(descriptor: int, content: bytes) -> None:
    with os.fdopen(descriptor, "wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(descriptor)


def write_public_file(path: Path, content: str | bytes) -> Path:
    """Write something meant to be shared. A different file of that name is never replaced."""
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not (path.is_file() and path.read_bytes() == data):
        raise Refusal(f"{path} already exists.", "Name a new file, or remove that one.")
    replace_public_file(path, data)
    return path


def replace_public_file(path: Path, content: str | bytes) -> None:
    write_file(path, content)
    path.chmod(0o644)
