"""Questions about orders that the page has not yet given. Nothing here is saved."""

import copy
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from pbem.desk.worksheet import read_draft
from pbem.engine.orders.fields import Orders, Path, in_force
from pbem.engine.orders.review import Problem, Survey
from pbem.engine.rules import AnyRules, AnyView
from pbem.errors import Refusal
from pbem.referee.exchange import Submission, admit
from pbem.referee.order_file import read_sheet
from pbem.seat.store import SeatStore

if TYPE_CHECKING:
    from pbem.computer.search import Thinking


class Change(msgspec.Struct):
    path: Path
    value: Any


def survey(rules: AnyRules, view: AnyView, held: Orders, unit: Path) -> Survey | None:
    form = rules.form_for(view)
    return rules.survey(view, in_force(form, read_draft(form, held)[0]), unit)


def objections(
    rules: AnyRules, view: AnyView, held: Orders, changes: Sequence[Change]
) -> list[str]:
    """For each change, why that very order would not be legal or could do nothing, if so."""
    before = list(_faults(rules, view, held))

    def objection(change: Change) -> str:
        changed = _changed(held, change)
        fresh = (
            problem
            for problem in _faults(rules, view, changed)
            if problem.path[: len(change.path)] == change.path
            and (problem not in before or changed == held)
        )
        return str(next(fresh, ""))

    return list(map(objection, changes))


def odds_of(store: SeatStore, text: str) -> "Thinking[dict[str, Any] | None]":
    """All that it needs is read now, since the store is closed before it begins."""
    from pbem.computer.odds import odds

    rules, views = store.rules, store.views()
    sheet = read_sheet(rules, views[-1], store.terms.game, text)
    if sheet.problems:
        raise Refusal("Orders with a problem have no odds.", "Put them right first.")

    def in_words() -> "Thinking[dict[str, Any] | None]":
        found = yield from odds(rules, views, in_force(rules.form_for(views[-1]), sheet.orders))
        if found is None:
            return None
        chances = [{"path": each.path, "text": str(each)} for each in found.chances]
        return {**msgspec.structs.asdict(found), "chances": chances}

    return in_words()


def _faults(rules: AnyRules, view: AnyView, held: Orders) -> Iterator[Problem]:
    """The forecast is slow, so it is made only if the check's problems were not enough."""
    form = rules.form_for(view)
    orders, misfits = read_draft(form, held)
    problems = [*misfits, *rules.check(view, played := in_force(form, orders))]
    yield from problems
    if problems:
        played = admit(rules, view, Submission(orders)).orders
    yield from (Problem(e.path, e.text) for e in rules.forecast(view, played) if e.is_void)


def _changed(held: Orders, change: Change) -> Orders:
    holder = changed = copy.deepcopy(held)
    try:
        for key in change.path[:-1]:
            holder = holder[key]
        holder[change.path[-1]] = change.value
    except (LookupError, TypeError):
        raise Refusal("The page named an order that is not on the form.", "Reload it.") from None
    return changed
