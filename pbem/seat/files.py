"""The files that a player reads and edits, written from the seat's store.

The order reader and the templates are slow to import, so they wait until they are needed.
"""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from pbem.engine.canonical import readable
from pbem.engine.prose import listed
from pbem.record.entries import masthead
from pbem.record.letters import Bulletin, Orders
from pbem.record.schedule import spell_moment
from pbem.seat.form_file import FORM_FILE, file_text, form_text, without_notes, write_form
from pbem.seat.receipts import version_name
from pbem.seat.store import SeatStore
from pbem.storage.files import write_file
from pbem.storage.folder import Folder
from pbem.text import NotText, decode

MISSING = 1
REDRAW = 2
"""As well as any missing file, the latest report, whose deadline may have changed."""

_REPORT_FILES = ("report.txt", "report.html", "view.json")
_EXCHANGE_LINE = r"(?im)^(exchange\s*:\s*)(\d+)"


def report_folder(store: SeatStore, exchange: int) -> Path:
    return store.folder.path / "reports" / f"{exchange:03}"


@contextmanager
def open_store(folder: Folder) -> Iterator[SeatStore]:
    """A transaction, after writing any files that an interrupted command did not."""
    with folder.transaction() as db:
        store = SeatStore(folder, db)
        if not store.get("unwritten"):
            yield store
            return
    _, blocked = write_files(folder)
    with folder.transaction() as db:
        store = SeatStore(folder, db)
        store.blocked = blocked
        yield store


def write_files(folder: Folder) -> tuple[list[Path], tuple[str, ...]]:
    """In a transaction of its own, so that what the files show is already safely stored.

    Returns those written, and those blocked, which the next command tries again.
    """
    with folder.transaction() as db:
        store = SeatStore(folder, db)
        wrote = bring_up_to_date(store, redraw=store.get("unwritten") == REDRAW)
        if not store.blocked:
            store.set(unwritten=None)
    return wrote, store.blocked


def bring_up_to_date(store: SeatStore, *, redraw: bool = False) -> list[Path]:
    """Write any report that is missing, and the form if the game has moved on or it is gone."""
    wrote, exchange = [], store.open_exchange
    for number in store.numbers()[1:]:
        folder = report_folder(store, number - 1)
        with _unless_open_elsewhere(store):
            if not all((folder / name).is_file() for name in _REPORT_FILES):
                wrote.append(_write_report(store, number, folder))
            elif redraw and number == exchange:
                _write_report(store, number, folder)
    if exchange and store.record(exchange).outcome is None:
        is_current = store.get("form_exchange") == exchange
        if not (is_current and (store.folder.path / FORM_FILE).exists()):
            with _unless_open_elsewhere(store):
                wrote += _renew_form(store)
    return wrote


@contextmanager
def _unless_open_elsewhere(store: SeatStore) -> Iterator[None]:
    """Windows lets nothing replace a file that an editor has open."""
    try:
        yield
    except PermissionError as error:
        store.blocked += (str(error.filename),)


def describe_blocked(files: Sequence[str]) -> str:
    if not files:
        return ""
    return (
        f"{listed(files)} could not be brought up to date: another program has it open, or it is "
        "read-only. Close it there, and the next pbem command writes it. Nothing typed is lost."
    )


def has_changed_since_sealing(store: SeatStore, exchange: int) -> bool:
    """Whether the form says something new, comments and layout aside.

    If nothing was sealed for the exchange, that is since pbem wrote the form.
    """
    texts, is_sealed = ("", ""), store.latest("sent", "orders", exchange)
    with suppress(PermissionError):
        texts = store.get("sealed_form" if is_sealed else "form") or "", form_text(store)
    if texts[0] == texts[1] or not texts[1]:
        return False
    from pbem.referee.order_file import read_sheet

    view = store.view(exchange)
    then, now = (read_sheet(store.rules, view, store.terms.game, text) for text in texts)
    return (then.orders, then.messages, bool(then.problems)) != (
        now.orders,
        now.messages,
        bool(now.problems),
    )


def note_sealing(store: SeatStore, letter: Orders, text: str) -> None:
    store.set(sealed_form=(form := form_text(store)))
    if without_notes(store, text) != form:
        store.mail.is_first_sight(f"another file {letter.salt}")


def was_sealed_from_another_file(store: SeatStore, exchange: int) -> bool:
    """Whether the form lacks the orders that were last sealed for this exchange."""
    sent = store.latest("sent", "orders", exchange)
    return sent is not None and store.mail.was_seen(f"another file {sent.letter.salt}")


def note_unsealed_changes(store: SeatStore) -> None:
    """Call when new reports have been stored, before the form is renewed."""
    typed_for = store.get("form_exchange")
    is_replaced = 0 < typed_for < store.open_exchange and (
        was_sealed_from_another_file(store, typed_for) or not _only_rulings_since(store, typed_for)
    )
    if is_replaced and has_changed_since_sealing(store, typed_for):
        store.mail.is_first_sight(f"unsealed {typed_for}")


def _only_rulings_since(store: SeatStore, exchange: int) -> bool:
    held, since = store.numbers(), range(exchange + 1, store.open_exchange + 1)
    return all(number in held and store.record(number).ruling for number in since)


def last_kept_form(store: SeatStore, exchange: int) -> str:
    """The text of the latest copy in `drafts`, or else nothing."""
    copies = (store.folder.path / "drafts").glob(f"orders-{exchange:03}-*.yaml")
    last = max(copies, key=lambda path: (len(path.name), path.name), default=None)
    with suppress(NotText):
        return decode(last.read_bytes()) if last else ""
    return ""


def latest_bulletin(store: SeatStore) -> Bulletin | None:
    """One mail can hold two of a revision: one from before the clock started, and its deadline."""
    found = [each.letter for each in store.papers("received", "bulletin", store.open_exchange)]
    return max(reversed(found), key=lambda each: (each.revision, bool(each.due)), default=None)


def deadline_note(store: SeatStore) -> str | None:
    bulletin, schedule = latest_bulletin(store), store.terms.schedule
    if bulletin and (store.why_retired() or store.attendance().is_drawn):
        return None
    if bulletin and bulletin.paused:
        return "The game is paused."
    now, off = int(time.time()), ""
    if bulletin and (until := bulletin.time_off_until or 0) > now:
        off = f"The game is paused until {spell_moment(until, store.terms.zone, now)}. "
    if not (bulletin and bulletin.due and schedule):
        return off.strip() or None
    what = "Keys" if store.latest("received", "lock", store.open_exchange) else "Orders"
    are = "are" if now <= bulletin.due else "were"
    due = schedule.spell(bulletin.due, now)
    return f"{off}{what} for exchange {bulletin.exchange} {are} due {due}."


def report_notes(store: SeatStore, number: int) -> list[str]:
    """What the player must know of an entry that its view does not say."""
    notes = [missed_orders_note(store, number), unsealed_changes_note(store, number)]
    edition, before = store.edition(number), max(n for n in store.numbers() if n < number)
    if edition != store.edition(before):
        notes.append(f"The game now goes on under edition {edition} of its rules.")
    return list(filter(None, notes))


def missed_orders_note(store: SeatStore, number: int) -> str | None:
    entry = store.record(number)
    exchange, sent = entry.exchange, store.latest("sent", "orders", entry.exchange)
    if store.side in entry.withheld:
        return "The host had no key to your orders, so they did not count."
    if sent is None or sent.document.digest == (share := store.share(number)).counted:
        return None
    if entry.ruling:
        again = "" if entry.outcome else " Look them over and seal them again."
        return f"The orders that you sealed for exchange {exchange} were not played.{again}"
    version = version_name(store, exchange, sent.revision)
    note = f"Your {version} did not count in exchange {exchange}"
    if share.revision is None:
        return f"{note}."
    return f"{note}: your {version_name(store, exchange, share.revision)} did."


def unsealed_changes_note(store: SeatStore, number: int) -> str | None:
    if not store.mail.was_seen(f"unsealed {number - 1}"):
        return None
    kept = "" if store.record(number).outcome else " A copy of them is kept in your drafts."
    return f"Exchange {number - 1} closed before you sealed your last changes here.{kept}"


def _write_report(store: SeatStore, number: int, folder: Path) -> Path:
    from pbem.report.rendering import battle_sheets, html_report, order_form, text_report

    rules, view = store.rules, store.view(number)
    players = store.attendance(up_to=number).players
    heading = masthead(store.terms, players, store.entry(number), store.share(number))
    if heading.revision:
        heading = replace(heading, version=version_name(store, number - 1, heading.revision))
    deadline = deadline_note(store) if number == store.open_exchange else None
    heading = replace(heading, notes=tuple(filter(None, (deadline, *report_notes(store, number)))))
    if view.outcome is None:
        write_file(folder / "blank-orders.yaml", order_form(rules, view, store.terms.game))
    if rules.briefing_for(view).sheets:
        write_file(folder / "battle-sheets.html", battle_sheets(rules, view))
    write_file(folder / "view.json", readable(view))
    write_file(folder / "report.txt", text_report(rules, view, heading))
    write_file(folder / "report.html", html_report(rules, view, heading))
    return folder / "report.html"


def _renew_form(store: SeatStore) -> list[Path]:
    """What was typed or sealed for an exchange that a ruling closed is in the form, renumbered."""
    from pbem.report.rendering import order_form
    from pbem.seat.sealing import own_contents

    form, exchange, typed_for = (
        store.folder.path / FORM_FILE,
        store.open_exchange,
        store.get("form_exchange"),
    )
    blank = order_form(store.rules, store.view(exchange), store.terms.game)
    heading = re.search(_EXCHANGE_LINE, form_text(store))
    if heading and heading[2] == str(exchange):
        # An interrupted command wrote it, and the player may have begun on it since.
        store.set(form_exchange=exchange, form=blank)
        return [form]
    if not (typed_for and _only_rulings_since(store, typed_for)):
        return write_form(store, blank)
    typed, sent = form_text(store), store.latest("sent", "orders", typed_for)
    if sent and (not typed or was_sealed_from_another_file(store, typed_for)):
        sealed = own_contents(store, sent.letter)
        view, game = store.view(typed_for), store.terms.game
        typed = order_form(store.rules, view, game, sealed.orders, sealed.messages)
        wrote = write_form(store, re.sub(_EXCHANGE_LINE, rf"\g<1>{exchange}", typed))
        store.set(form=blank)
        return wrote
    if typed in ("", order_form(store.rules, store.view(typed_for), store.terms.game)):
        return write_form(store, blank)
    write_file(form, re.sub(_EXCHANGE_LINE, rf"\g<1>{exchange}", file_text(store)))
    store.set(form_exchange=exchange, form=blank)
    return [form]
