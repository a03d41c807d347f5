"""The seat's `orders.yaml` as data for the page. The file is the only copy of the orders."""

import hashlib
from collections.abc import Iterator
from random import Random
from typing import Any

import msgspec

from pbem.desk.reports import draft_charts
from pbem.engine.canonical import plain
from pbem.engine.orders.fields import (
    Field,
    Groups,
    Orders,
    Path,
    Section,
    in_force,
    inside,
    standing,
)
from pbem.engine.orders.review import Forecast, Problem
from pbem.engine.prose import folded, quoted
from pbem.engine.rules import AnyRules, AnyView
from pbem.errors import Refusal
from pbem.reading.document import from_data
from pbem.reading.messages import LONGEST_MESSAGE, message_fault
from pbem.reading.orders import Reader
from pbem.referee.exchange import Submission, admit
from pbem.referee.order_file import Sheet, read_sheet
from pbem.report.rendering import order_form
from pbem.seat.files import bring_up_to_date
from pbem.seat.form_file import FORM_FILE, file_text, form_text, write_form
from pbem.seat.sealing import refuse_unless_open
from pbem.seat.store import SeatStore


class Draft(msgspec.Struct):
    version: str
    """Of the file that these orders are a change to."""
    orders: Orders
    """Whole, as the page holds them: a group that is not there is disbanded."""
    messages: dict[str, str] = {}
    charts_shown: str = ""
    """The digest of the draft charts that the page has."""


class ChangedOutside(Refusal):
    def __init__(self) -> None:
        super().__init__(f"{FORM_FILE} was changed outside the desk.", "Look at it again first.")


class Worksheet:
    def __init__(self) -> None:
        self._last_written: str | None = None

    def read(self, store: SeatStore) -> dict[str, Any]:
        """The form and its orders. The file is left as it is, mistakes and all."""
        view, text = open_view(store), current_text(store)
        typed = file_text(store)  # With its notes, so that the lines have their true numbers.
        form, sheet = store.rules.form_for(view), _sheet(store, view, typed)
        orders = sheet.orders or standing(form)
        shown = _sheet(store, view, _written(store, view, orders, sheet.messages))
        kept = {(problem.path, problem.text) for problem in shown.problems}
        lines = dict(enumerate(typed.split("\n"), 1))
        return {
            **_review(store, view, text, shown, ""),
            "turn": [store.terms.game, store.open_exchange],
            "form": form,
            "is_for_battles": view.is_stopped,
            "longest_message": LONGEST_MESSAGE,
            "misread": [
                {"line": each.line, "typed": lines.get(each.line or 0, ""), "text": str(each)}
                for each in sheet.problems
                if (each.path, each.text) not in kept
            ],
        }

    def write(self, store: SeatStore, draft: Draft) -> dict[str, Any]:
        view, before = open_view(store), self.text_at(store, draft.version)
        refuse_unless_open(store)
        orders, problems = read_draft(store.rules.form_for(view), draft.orders)
        messages = {to: said.expandtabs(4).strip() for to, said in draft.messages.items()}
        sides = store.rules.scenario.side_ids
        faults = [message_fault(to, said, view.side, sides) for to, said in messages.items()]
        if fault := next(filter(None, [*map(str, problems), *faults]), None):
            raise Refusal(fault)
        text = _written(store, view, orders, {to: said for to, said in messages.items() if said})
        # No copy is kept of the desk's own work at each click. To other commands it counts as
        # typed, so they do keep one.
        as_pbem_left_it = store.get("form")
        if before == self._last_written:
            store.set(form=before)
        *copies, _ = write_form(store, text)
        if copies and _is_as_pbem_writes_it(store, view, before):
            copies = []  # Kept, but not worth a word: no comment or layout was lost.
        store.set(form=as_pbem_left_it)
        self._last_written = text
        review = _review(store, view, text, _sheet(store, view, text), draft.charts_shown)
        return {**review, "copies": list(map(str, copies))}

    def text_at(self, store: SeatStore, version: str) -> str:
        text = current_text(store)
        if version != version_of(store, text):
            raise ChangedOutside
        return text

    def suggestion(self, store: SeatStore) -> Orders:
        rules, view = store.rules, open_view(store)
        typed = read_sheet(rules, view, store.terms.game, current_text(store)).orders
        advice = rules.for_a_player(view, plain(rules.advise(view, Random())), typed)
        return admit(rules, view, Submission(advice)).orders


def current_text(store: SeatStore) -> str:
    if not (store.folder.path / FORM_FILE).exists():
        bring_up_to_date(store)
    return form_text(store)


def version_of(store: SeatStore, text: str) -> str:
    return hashlib.sha256(f"{store.terms.game} {store.open_exchange} {text}".encode()).hexdigest()


def open_view(store: SeatStore) -> AnyView:
    view = store.view(store.open_exchange) if store.open_exchange else None
    if view is None or view.outcome:
        raise Refusal("There are no orders to give now.", "Reload the page.")
    return view


def read_draft(form: Section, held: Orders) -> tuple[Orders, list[Problem]]:
    """Orders as the page holds them, in the shape of the form, and whatever does not fit it."""
    reader, problems = Reader(form), list[Problem]()
    orders = reader.read(from_data(_as_posted(form, held, (), problems)))
    return orders, [*problems, *reader.problems]


def _as_posted(field: Field | None, value: Any, path: Path, problems: list[Problem]) -> Any:
    """With each missing group disbanded, and less any new one whose name is taken."""
    if isinstance(field, Section) and isinstance(value, dict):
        return {
            key: _as_posted(inside(field, key), value[key], (*path, key), problems) for key in value
        }
    if not (isinstance(field, Groups) and isinstance(value, dict)):
        return value
    groups: Orders = dict.fromkeys(field.members)
    taken = {folded(name): f"the order {quoted(name)}" for name in field.new.fields}
    taken |= {folded(name): name for name in groups}
    for name, orders in value.items():
        if name in groups or folded(name) not in taken:
            groups[name] = orders
            taken[folded(name)] = name
        else:
            text = f"The name {quoted(name)} is too like {taken[folded(name)]}."
            problems.append(Problem(path, f"{text} Give the new {field.noun} another name."))
    return groups


def _sheet(store: SeatStore, view: AnyView, text: str) -> Sheet:
    return read_sheet(store.rules, view, store.terms.game, text)


def _written(store: SeatStore, view: AnyView, orders: Orders, messages: dict[str, str]) -> str:
    return order_form(store.rules, view, store.terms.game, orders, messages)


def _is_as_pbem_writes_it(store: SeatStore, view: AnyView, text: str) -> bool:
    sheet = _sheet(store, view, text)
    return bool(sheet.orders) and text == _written(store, view, sheet.orders, sheet.messages)


def _review(
    store: SeatStore, view: AnyView, text: str, sheet: Sheet, charts: str
) -> dict[str, Any]:
    rules = store.rules
    orders = sheet.orders and in_force(rules.form_for(view), sheet.orders)
    return {
        "version": version_of(store, text),
        "orders": orders,
        "charts": draft_charts(rules, view, orders, charts) if orders else None,
        "messages": sheet.messages,
        "problems": [
            {"path": each.path, "text": str(each), "fix": each.fix or None}
            for each in sheet.problems
        ],
        "forecast": sheet.forecast or list(_forecast_for_the_sound(rules, view, sheet)),
    }


def _forecast_for_the_sound(rules: AnyRules, view: AnyView, sheet: Sheet) -> Iterator[Forecast]:
    """One unit's mistake does not take the others' routes off the chart."""
    if not (sheet.problems and sheet.orders):
        return
    legal = admit(rules, view, Submission(sheet.orders)).orders
    for line in rules.forecast(view, legal):
        unit = line.path[:2]
        if unit and _at(legal, unit) == _at(sheet.orders, unit):
            yield line


def _at(orders: Any, path: tuple[str, ...]) -> Any:
    for key in path:
        orders = orders.get(key) if isinstance(orders, dict) else orders
    return orders
