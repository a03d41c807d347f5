"""The files that a player reads and edits, written from the seat's store."""

from itertools import count
from pathlib import Path

from pbem.engine.canonical import readable
from pbem.record.entries import masthead
from pbem.report.rendering import html_report, order_form, text_report
from pbem.seat.store import SeatStore
from pbem.storage.files import write_file
from pbem.text import decode

FORM_FILE = "orders.yaml"


def report_folder(store: SeatStore, exchange: int) -> Path:
    return store.folder.path / "reports" / f"{exchange:03}"


def bring_up_to_date(store: SeatStore) -> list[Path]:
    """Write any report that is missing, and the form if the game has moved on or it is gone."""
    wrote = []
    for number in store.numbers()[1:]:
        folder = report_folder(store, number - 1)
        if not all(
            (folder / name).is_file() for name in ("report.txt", "report.html", "view.json")
        ):
            wrote.append(_write_report(store, number, folder))
    exchange = store.open_exchange
    if exchange and store.view(exchange).outcome is None:
        is_current = store.written_form()[0] == exchange
        if not (is_current and (store.folder.path / FORM_FILE).exists()):
            wrote += write_form(
                store, order_form(store.rules, store.view(exchange), store.terms.game)
            )
    return wrote


def _write_report(store: SeatStore, number: int, folder: Path) -> Path:
    rules, view = store.rules, store.view(number)
    heading = masthead(store.terms, store.roster, store.entry(number), store.share(number))
    write_file(folder / "view.json", readable(view))
    write_file(folder / "report.txt", text_report(rules, view, heading))
    write_file(folder / "report.html", html_report(rules, view, heading))
    if view.outcome is None:
        write_file(folder / "blank-orders.yaml", order_form(rules, view, store.terms.game))
    return folder / "report.html"


def write_form(store: SeatStore, text: str) -> list[Path]:
    """Replace the order form, first keeping a copy of anything that the player typed in it."""
    form, wrote = store.folder.path / FORM_FILE, []
    exchange, as_written = store.written_form()
    if form.exists() and decode(typed := form.read_bytes()) not in (as_written, text):
        drafts = store.folder.path / "drafts"
        names = (drafts / f"orders-{exchange:03}-{copy}.yaml" for copy in count(1))
        kept = next(path for path in names if not path.exists())
        write_file(kept, typed)
        wrote.append(kept)
    write_file(form, text)
    store.note_form(store.open_exchange, text)
    return [*wrote, form]
