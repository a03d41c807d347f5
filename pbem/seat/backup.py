"""A seat as one zip, to keep safe or to carry to another device.

It holds the folder's own files, less the reports and the outbox, which the store writes again.
"""

import io
import re
import zipfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from pbem.envelope.armour import LARGEST_FILE
from pbem.envelope.keys import KEY_FILES
from pbem.errors import Refusal, UnusableFolder
from pbem.reading.note_list import read_notes, spell_notes
from pbem.seat.files import (
    MISSING,
    note_unsealed_changes,
    open_store,
    report_folder,
)
from pbem.seat.form_file import FORM_FILE, form_text, notes_text, write_form, write_notes
from pbem.seat.store import SeatStore
from pbem.storage.files import OWNER_ONLY_FOLDER, make_folder, sync_folder, write_file
from pbem.storage.folder import Folder
from pbem.storage.layout import SEAT_FILE
from pbem.storage.store import copy_database

_LARGEST_UNPACKED = 8 * LARGEST_FILE
_ESSENTIAL = (SEAT_FILE, *(f"keys/{name}" for name in KEY_FILES))
_DRAFT = re.compile(r"drafts/orders-[\d-]+\.yaml")
_ANOTHER = "Use another copy of the backup."


def backup_zip(folder: Folder) -> bytes:
    buffer = io.BytesIO()
    with TemporaryDirectory() as scratch, zipfile.ZipFile(buffer, "w") as packed:
        copy = Folder(Path(scratch), SEAT_FILE)
        with open_store(folder) as store:
            store.set(is_backed_up=True)
        copy_database(folder.path / SEAT_FILE, copy.path / SEAT_FILE)
        with copy.transaction(write_outbox=False) as db:
            _mark_as_a_backup(SeatStore(copy, db))
        files = (path.relative_to(folder.path).as_posix() for path in folder.path.glob("**/*"))
        for name in sorted(filter(_belongs, files)):
            source = copy if name == SEAT_FILE else folder
            packed.writestr(name, (source.path / name).read_bytes(), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _mark_as_a_backup(store: SeatStore) -> None:
    """Whenever it is restored, it will know that it may have missed something."""
    earlier = store.get("backup_exchange")
    since = store.open_exchange if earlier is None else earlier
    store.set(backup_exchange=since, resumed_exchange=None, unwritten=MISSING)
    store.mail.set_written(False)


def is_backup(content: bytes) -> bool:
    return content.startswith(b"PK") and SEAT_FILE.encode() in content


def restore(path: Path, content: bytes) -> None:
    """Make a seat from a backup. The folder appears whole or not at all."""
    if path.exists() and (path.is_file() or any(path.iterdir())):
        raise Refusal(f"{path} already exists.", "Name a new folder.")
    make_folder(path.parent)
    with TemporaryDirectory(dir=path.parent, prefix=".", suffix=".part") as scratch:
        draft = Folder(Path(scratch, "seat"), SEAT_FILE)
        draft.path.mkdir(OWNER_ONLY_FOLDER)
        for name, data in _unzipped(content).items():
            write_file(draft.path / name, data)
        try:
            with open_store(draft) as store:
                if store.party.keys != draft.keys.public:
                    raise Refusal("The keys in this backup are not its seat's.", _ANOTHER)
                if store.get("backup_exchange") is None:
                    _mark_as_a_backup(store)
                if store.get("archive") is None:
                    store.send_request()
        except UnusableFolder as refusal:
            cause = refusal.cause.replace(str(draft.path), "The backup")
            raise Refusal(cause, refusal.remedy) from None
        if path.exists():
            path.rmdir()
        draft.path.rename(path)
    sync_folder(path.parent)


def merge(folder: Folder, backup: Folder) -> str | None:
    """Give a seat every paper that another copy of it has. Returns that copy's draft if it differs.

    It is taken without asking only in place of an untouched form.
    """
    with open_store(backup) as theirs, open_store(folder) as ours:
        _copy_papers(theirs, ours)
        _copy_notes(theirs, ours)
        exchange, draft = theirs.open_exchange, form_text(theirs)
        is_typed = draft != _blank_form(theirs)
    with open_store(folder) as ours:
        if not is_typed or exchange != ours.open_exchange or draft == form_text(ours):
            return None
        if form_text(ours) != _blank_form(ours):
            return draft
        write_form(ours, draft)
    return None


def _copy_papers(theirs: SeatStore, ours: SeatStore) -> None:
    is_news, was_open = False, ours.open_exchange
    for number in sorted({*theirs.numbers()} - {*ours.numbers()}):
        parts = theirs.entry(number), theirs.share_text(number), theirs.recovery_record(number)
        ours.add_entry(number, *parts)
        is_news = True
    for paper in theirs.papers("received"):
        is_news |= ours.keep("received", paper.letter, paper.document)
    for paper in theirs.papers("sent"):
        if paper.letter.kind != "request" and ours.keep("sent", paper.letter, paper.document):
            is_news = True
            if paper == ours.latest("sent", paper.letter.kind, ours.open_exchange):
                ours.post(paper.letter, paper.document)
            if paper == ours.latest("sent", "orders", ours.open_exchange):
                ours.set(sealed_form=theirs.get("sealed_form"))
    if ours.open_exchange > was_open:
        note_unsealed_changes(ours)
    if is_news:
        # The other copy may have gone on since it was saved.
        known = (each.get("backup_exchange") for each in (ours, theirs))
        ours.set(backup_exchange=min(n for n in known if n is not None), resumed_exchange=None)
        ours.set(archive=ours.get("archive") or theirs.get("archive"), unwritten=MISSING)


def _copy_notes(theirs: SeatStore, ours: SeatStore) -> None:
    held = notes_text(ours)
    known = set(read_notes(held))
    if lacking := [note for note in read_notes(notes_text(theirs)) if note not in known]:
        write_notes(ours, f"{held}\n{spell_notes(lacking)}".lstrip("\n"))


def _blank_form(store: SeatStore) -> str:
    file = report_folder(store, store.open_exchange - 1) / "blank-orders.yaml"
    return file.read_text("utf-8") if file.is_file() else form_text(store)


def _belongs(name: str) -> bool:
    return name in (*_ESSENTIAL, FORM_FILE) or bool(_DRAFT.fullmatch(name))


def _unzipped(content: bytes) -> dict[str, bytes]:
    """A seat's folder that was zipped by hand will do too, and has its name before each file's."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as packed:
            stores = [name for name in packed.namelist() if Path(name).name == SEAT_FILE]
            top = min(stores, key=len, default=SEAT_FILE).removesuffix(SEAT_FILE)
            members = {
                name: each
                for each in packed.infolist()
                if each.filename.startswith(top)
                and each.compress_type <= zipfile.ZIP_DEFLATED
                and _belongs(name := each.filename.removeprefix(top))
            }
            if missing := [name for name in _ESSENTIAL if name not in members]:
                raise Refusal(f"It is not a seat's backup: it lacks {missing[0]}.", _ANOTHER)
            if sum(each.file_size for each in members.values()) > _LARGEST_UNPACKED:
                raise Refusal(
                    f"It unpacks to over {_LARGEST_UNPACKED // 2**20} MB.", "No seat does."
                )
            return {name: packed.open(m).read(m.file_size + 1) for name, m in members.items()}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Refusal("It is not a seat's backup, or is damaged.", _ANOTHER) from None
