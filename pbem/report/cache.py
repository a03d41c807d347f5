"""Compiled templates and drawn coastlines, kept between commands. No secret goes in."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from jinja2 import FileSystemBytecodeCache
from jinja2.bccache import Bucket

from pbem.release import RELEASE
from pbem.storage.files import write_file


class _Optional(FileSystemBytecodeCache):
    """A cache that is damaged or cannot be written only costs time."""

    def load_bytecode(self, bucket: Bucket) -> None:
        try:
            super().load_bytecode(bucket)
        except Exception:
            bucket.reset()

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


@cache
def compiled_templates() -> FileSystemBytecodeCache | None:
    """In jinja2's own temporary folder, which it refuses unless it is this user's alone."""
    try:
        return _Optional(pattern=f"pbem-{RELEASE}-%s.cache")
    except (OSError, RuntimeError):
        return None


def remembered(key: object, make: Callable[[], str]) -> str:
    """Text that depends on nothing but the key and the release."""
    if (templates := compiled_templates()) is None:
        return make()
    name = hashlib.sha256(repr(key).encode()).hexdigest()[:32]
    file = Path(templates.directory, f"pbem-{RELEASE}-{name}.txt")
    with suppress(OSError, ValueError):
        return file.read_text("utf-8")
    text = make()
    with suppress(OSError):
        write_file(file, text)
    return text
