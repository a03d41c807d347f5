"""A mistake in one of a stack's orders."""

from typing import NamedTuple

from pbem.engine.orders.review import Fix, Problem
from pbem.games.tarawa.model.hindrances import Barred
from pbem.games.tarawa.orders import fixes
from pbem.games.tarawa.orders.form import STACKS


class Objection(NamedTuple):
    """A cause that only the check gives, and that so is never stored."""

    cause: str
    rule: str


class Fault(NamedTuple):
    order: str
    barred: Barred | Objection
    remedy: str
    fix: Fix | None = None
    """If there is a better one than to cancel the order."""


def problem_of(name: str, fault: Fault) -> Problem:
    order, barred, remedy, fix = fault
    text = f"{name}: {barred.cause}. {remedy}"
    return Problem((STACKS, name, order), text, barred.rule, fix=fix or fixes.cancel(name, order))
