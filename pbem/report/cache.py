"""Compiled templates, kept between commands. No secret goes in."""

from contextlib import suppress
from functools import cache

from jinja2 import FileSystemBytecodeCache
from jinja2.bccache import Bucket

from pbem.release import RELEASE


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
