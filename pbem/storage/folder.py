"""A party's folder. It holds no absolute path, so it can be moved or copied whole."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from pbem.envelope.keys import KEY_FILES, Keys
from pbem.errors import Refusal, UnusableFolder
from pbem.storage.files import (
    OWNER_ONLY_FOLDER,
    make_folder,
    sync_folder,
    write_file,
    write_new_secret,
)
from pbem.storage.layout import HOST_FILE, SEAT_FILE
from pbem.storage.mail_store import IdleStatus, MailStore
from pbem.storage.queue_store import QueueStore
from pbem.storage.store import Connection, DatabaseError, begin_reading, begin_writing, connected


class Folder:
    """Keys, one SQLite file, and the outbox that is written from it."""

    def __init__(self, path: Path, database: str) -> None:
        self.path = path
        self._file = path / database

    @contextmanager
    def create(self, keys: Keys) -> Iterator[tuple["Folder", Connection]]:
        """The first transaction, in a draft that takes the folder's place only once it is whole."""
        for name in ("keys", "outbox", "orders.yaml", HOST_FILE, SEAT_FILE):
            if (self.path / name).exists():
                raise Refusal(
                    f"{self.path} already holds {name}, which pbem will not overwrite.",
                    "Name a new folder.",
                )
        beside = self.path if self.path.exists() else self.path.parent
        try:
            make_folder(beside)
            with TemporaryDirectory(dir=beside, prefix=".", suffix=".part") as scratch:
                draft = Folder(Path(scratch, "draft"), self._file.name)
                draft._write_keys(keys)
                with draft.transaction(is_new=True) as db:
                    MailStore(draft.path, db).set_made_at(time.time())
                    yield draft, db
                self._take_over(draft.path)
        except (OSError, UnusableFolder) as error:
            why = error.strerror if isinstance(error, OSError) else "its database cannot be written"
            remedy = "Check the name, its permissions and the disk's room, and try again."
            raise Refusal(f"{self.path} could not be made: {why}.", remedy) from None

    def _write_keys(self, keys: Keys) -> None:
        for folder in (self.path, self.path / "keys"):
            folder.mkdir(mode=OWNER_ONLY_FOLDER)
        for name, content in keys.as_files().items():
            write_new_secret(self.path / "keys" / name, content)
        write_new_secret(self._file, b"")
        sync_folder(self.path / "keys")

    def _take_over(self, draft: Path) -> None:
        if not self.path.exists():
            draft.rename(self.path)
            sync_folder(self.path.parent)
            return
        # The database goes last, since that is what makes a folder a game.
        for name in ("keys", "outbox", self._file.name):
            (draft / name).rename(self.path / name)
        sync_folder(self.path)

    @cached_property
    def keys(self) -> Keys:
        try:
            return Keys.from_files({n: (self.path / "keys" / n).read_bytes() for n in KEY_FILES})
        except (OSError, ValueError):
            raise UnusableFolder(
                f"A key in {self.path / 'keys'} is missing, damaged or not yours to read.",
                "Restore that folder from a copy.",
            ) from None

    @contextmanager
    def transaction(
        self, *, is_new: bool = False, stay_idle: bool = False, write_outbox: bool = True
    ) -> Iterator[Connection]:
        """All of it happens or none. Files that were posted in it are written once it has.

        A change makes the next mail pass look at the folder, unless `stay_idle`.
        """
        with connected(self._file) as db:
            begin_writing(db, self._file, is_new=is_new)
            yield db
            mail = MailStore(self.path, db)
            if db.total_changes and not stay_idle:
                mail.end_idle()
            has_post = write_outbox and mail.has_unwritten()
            db.commit()
            if has_post:
                self._write_outbox(mail)

    @contextmanager
    def reading(self, patience: int | None = None) -> Iterator[Connection]:
        """A transaction that changes nothing. `patience` is how many seconds to wait for a lock."""
        with connected(self._file, patience) as db:
            begin_reading(db, self._file)
            yield db

    @contextmanager
    def mail(self, *, stay_idle: bool = False) -> Iterator[MailStore]:
        with self.transaction(stay_idle=stay_idle) as db:
            yield MailStore(self.path, db)

    @contextmanager
    def queue(self) -> Iterator[QueueStore]:
        with self.mail() as mail:
            yield QueueStore(mail)

    def idle_status(self) -> IdleStatus:
        with self.reading() as db:
            return MailStore(self.path, db).idle_status()

    def restore_outbox(self) -> list[Path]:
        """Write again whatever is missing from the outbox, and list all of it."""
        with self.mail() as mail:
            mail.set_written(False)
            return [item.path for item in mail.outbox()]

    def _write_outbox(self, mail: MailStore) -> None:
        try:
            begin_writing(mail.db, self._file)
            for item in mail.unwritten():
                if not item.path.is_file() or item.path.read_bytes() != item.armour.encode():
                    write_file(item.path, item.armour)
            mail.set_written(True)
            mail.db.commit()
        except (OSError, DatabaseError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            raise UnusableFolder(
                f"Nothing is lost, but the files in {self.path / 'outbox'} are not all written "
                f"({why}).",
                "Make room on the disk. `pbem outbox` then writes and lists them.",
            ) from None
