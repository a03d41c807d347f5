"""The seat's `orders.yaml`, as its two parts: the form, and the player's private notes.

All else in the seat sees the form alone, so a note never counts as a change to the orders.
"""

from collections.abc import Collection
from contextlib import suppress
from itertools import count
from pathlib import Path

from pbem.reading.notes import Split, split_notes, with_notes
from pbem.seat.store import SeatStore
from pbem.storage.files import write_file
from pbem.text import NotText, decode

FORM_FILE = "orders.yaml"


def file_text(store: SeatStore) -> str:
    """Empty if the file is missing or is not text, which must not keep a report from opening."""
    form = store.folder.path / FORM_FILE
    with suppress(NotText):
        return decode(form.read_bytes()) if form.is_file() else ""
    return ""


def form_text(store: SeatStore) -> str:
    return without_notes(store, file_text(store))


def without_notes(store: SeatStore, text: str) -> str:
    return _split(store, text).rest


def notes_text(store: SeatStore) -> str:
    return keep_notes(store, file_text(store))


def keep_notes(store: SeatStore, text: str) -> str:
    """The notes in this text of the file. The store has them too, for when a file has none."""
    typed, kept = _split(store, text).notes, store.get("notes") or ""
    if typed is None or typed == kept:
        return kept
    store.set(notes=typed)
    return typed


def write_notes(store: SeatStore, notes: str) -> None:
    """A file that is missing or is not text is left alone. The next form will have them."""
    if text := file_text(store):
        write_file(store.folder.path / FORM_FILE, with_notes(without_notes(store, text), notes))
    store.set(notes=notes)


def write_form(store: SeatStore, text: str) -> list[Path]:
    """Replace the order form, first keeping a copy of anything that the player typed in it."""
    form, wrote, before = store.folder.path / FORM_FILE, [], file_text(store)
    typed = form.read_bytes() if form.exists() else b""
    as_written = (store.get("form").rstrip(), text.rstrip())
    if typed and (without_notes(store, before).rstrip() or None) not in as_written:
        drafts, exchange = store.folder.path / "drafts", store.get("form_exchange")
        names = (drafts / f"orders-{exchange:03}-{copy}.yaml" for copy in count(1))
        # An earlier try may have made the copy, and then found the form open elsewhere.
        kept = next(path for path in names if not path.exists() or path.read_bytes() == typed)
        write_file(kept, typed)
        wrote.append(kept)
    write_file(form, with_notes(text, keep_notes(store, before)))
    store.set(form_exchange=store.open_exchange, form=text)
    return [*wrote, form]


def _split(store: SeatStore, text: str) -> Split:
    def order_keys() -> Collection[str]:
        exchange = store.get("form_exchange")
        return store.rules.form_for(store.view(exchange)).fields if exchange else ()

    return split_notes(text, order_keys)
