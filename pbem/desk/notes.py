"""The player's private notes as data for the page. They are those in `orders.yaml`."""

from collections.abc import Iterator
from contextlib import suppress

from pbem.engine.chart import Chart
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
    charts = list(store.rules.charts(store.view(store.open_exchange))) if has_pins else []
    places = {name for chart in charts for name in _places(chart)}
    counters = (counter for chart in charts for counter in chart.counters)
    units = {name for counter in counters for name in (counter.name, *counter.members)}
    return [
        {"about": note.about, "text": note.text, "pin": _in_full(note.about, places, units)}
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


def _places(chart: Chart) -> Iterator[str]:
    yield from (each.name for part in (chart.regions, chart.sites) for each in part)
    yield from (name for name, _, _ in (chart.hexes.cells if chart.hexes else ()))


def _in_full(about: str, places: set[str], units: set[str]) -> str:
    """A short form that fits both, as `biscay` may, means the place."""
    if not about or about in places or about in units:
        return about
    for names in (places | units, places):
        found, fit = meanings(about, names)
        if len(found) == 1 and fit <= Fit.LOOSE:
            return found[0]
    return about
