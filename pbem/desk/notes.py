"""The player's private notes as data for the page. They are those in `orders.yaml`."""

from collections.abc import Iterator
from contextlib import suppress

from pbem.errors import Refusal
from pbem.reading.marks import Fit
from pbem.reading.note_list import Note, read_notes, spell_notes
from pbem.reading.notes import excess
from pbem.reading.short_forms import meanings
from pbem.seat.form_file import notes_text, write_notes
from pbem.seat.store import SeatStore


def listing(store: SeatStore) -> list[dict[str, str]]:
    """Each with its `pin`: what the latest chart calls its subject, or else the subject itself."""
    text = store.get("notes") or ""
    with suppress(PermissionError):
        text = notes_text(store)
    notes = read_notes(text)
    has_pins = store.open_exchange and any(note.about for note in notes)
    names = dict.fromkeys(_names_on_the_charts(store) if has_pins else ())
    return [
        {"about": note.about, "text": note.text, "pin": _in_full(note.about, names)}
        for note in notes
    ]


def change(store: SeatStore, old: Note | None, new: Note | None) -> None:
    """Add, replace or delete one. If the old one has been edited elsewhere, both are kept."""
    before = notes_text(store)
    notes = read_notes(before)
    at = notes.index(old) if old and old in notes else len(notes)
    notes[at : at + 1] = [new] if new and (new.text.strip() or new.about.strip()) else []
    text = spell_notes(notes)
    is_growing = new and len(spell_notes([new])) > len(spell_notes([old] if old else []))
    if is_growing and (too_long := excess(text)):
        raise Refusal(too_long, "Shorten this one, or delete another.")
    write_notes(store, text)


def _names_on_the_charts(store: SeatStore) -> Iterator[str]:
    for chart in store.rules.charts(store.view(store.open_exchange)):
        yield from (each.name for part in (chart.regions, chart.sites) for each in part)
        yield from (name for name, _, _ in (chart.hexes.cells if chart.hexes else ()))
        yield from (name for each in chart.counters for name in (each.name, *each.members))


def _in_full(about: str, names: dict[str, None]) -> str:
    if not about or about in names:
        return about
    found, fit = meanings(about, names)
    return found[0] if len(found) == 1 and fit <= Fit.LOOSE else about
