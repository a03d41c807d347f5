"""Run a command in a process of its own, and kill it or fill the disk at any one of its writes."""

import errno
import os
import signal
import sqlite3
import sys
import tempfile
from dataclasses import dataclass

from click.testing import CliRunner

from pbem.cli import main

KILLED = -9


@dataclass(frozen=True)
class Ending:
    status: int
    said: str


class Child:
    """Forked, so that it starts with everything imported."""

    def __init__(self, words, prepare=lambda: None):
        self._said = tempfile.TemporaryFile()  # noqa: SIM115
        self._id = os.fork()
        if self._id:
            return
        status = 70
        try:
            os.environ["PBEM_DEBUG"] = "1"
            undo = prepare()
            result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
            if undo:
                undo()
            os.write(self._said.fileno(), result.output.encode())
            status = result.exit_code
        finally:
            os._exit(status)

    def wait(self):
        status = os.waitstatus_to_exitcode(os.waitpid(self._id, 0)[1])
        with self._said as said:
            said.seek(0)
            return Ending(status, said.read().decode())


def at_each_write(action):
    """Call `action(is_database)` before each file is synced or renamed, and round each commit."""

    class Watched(sqlite3.Connection):
        committed = 0

        def commit(self):
            has_written = self.total_changes > self.committed
            if has_written:
                action(True)
            super().commit()
            self.committed = self.total_changes
            if has_written:
                action(False, may_fail=False)

    connect, fsync = sqlite3.connect, os.fsync
    sqlite3.connect = lambda *words, **how: connect(*words, **how, factory=Watched)
    os.fsync = lambda descriptor: (action(False), fsync(descriptor))
    sys.addaudithook(lambda event, _: event == "os.rename" and action(False))


def killed_at(number):
    writes = iter(range(sys.maxsize))

    def action(is_database, may_fail=True):
        if next(writes) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    return lambda: at_each_write(action)


def disk_full_from(number):
    writes = iter(range(sys.maxsize))

    def action(is_database, may_fail=True):
        if may_fail and next(writes) >= number:
            if is_database:
                raise sqlite3.OperationalError("database or disk is full")
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return lambda: at_each_write(action)


def no_file_over(size):
    """The system's own refusal, which also stops SQLite in the middle of a commit."""

    def prepare():
        import resource

        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, before)

    return prepare


def all_at_once(*commands):
    gate, opener = os.pipe()

    def wait_at_the_gate():
        os.read(gate, 1)

    children = [Child(words, wait_at_the_gate) for words in commands]
    os.write(opener, b"." * len(children))
    endings = [child.wait() for child in children]
    os.close(gate)
    os.close(opener)
    return endings
