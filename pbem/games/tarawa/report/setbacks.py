"""The orders that fell short of their forecast, and why."""

import re
from collections.abc import Iterator

from pbem.engine.prose import listed
from pbem.games.tarawa.model.events import Aimed, Befell, Fired, Gait, Hindered, Moved, Thwarted
from pbem.games.tarawa.model.hindrances import WORDS, Why
from pbem.games.tarawa.orders.form import STACKS
from pbem.games.tarawa.report.losses import FATAL
from pbem.games.tarawa.rules.demolition import CHARGE
from pbem.games.tarawa.rules.view import TarawaView

_AS_FORECAST = (WORDS[Why.GETTING_FREE], WORDS[Why.WAITS_AT_WIRE].partition("{")[0])
_DEEDS = {
    "throw": "throw a charge",
    "place": "place a charge",
    "face": "turn",
    "shell": "fire",
    "slip": "slip away",
    "rebuild": "be rebuilt",
}
_ATTEMPTS = ("move", "fire", "throw", "place", "advance")


def setbacks(view: TarawaView) -> Iterator[str]:
    """One sentence for all who were stopped alike."""
    alike: dict[tuple[str, str, bool, str], list[str]] = {}
    for first, orders in _by_root_cause(view).items():
        key = _deeds(orders), first.cause, bool(first.unit), first.rule
        alike.setdefault(key, []).append(_subject(first))
    for (deeds, cause, is_plight, rule), names in alike.items():
        why = f"it {cause}" if is_plight else cause
        if names[1:]:
            why = re.sub("^it ", "each ", re.sub("^it was ", "they were ", why))
        yield f"Our {listed(names)} could not {deeds} as ordered: {why} ({rule})."
    yield from _of_the_lost(view)


def hindrances(view: TarawaView) -> list[Hindered]:
    """In words, which is all that a first-edition game has of them."""
    return [*view.happened(Hindered), *(event.in_words() for event in view.happened(Thwarted))]


def _subject(event: Hindered) -> str:
    return event.unit or event.stack


def _by_root_cause(view: TarawaView) -> dict[Hindered, list[str]]:
    """What stopped each unit, with all the orders that failed because of it."""
    failed: dict[Hindered, list[str]] = {}
    for event in hindrances(view):
        if not event.cause.startswith(_AS_FORECAST):
            root = next((earlier for earlier in failed if _follows(event, earlier)), event)
            failed.setdefault(root, []).append(event.order)
    return failed


def _follows(event: Hindered, earlier: Hindered) -> bool:
    fell_short = earlier.order == "move" and " is not next to " in event.cause
    return _subject(event) == _subject(earlier) and (
        fell_short or earlier.cause.startswith(event.cause)
    )


def _deeds(orders: list[str]) -> str:
    return listed(dict.fromkeys(_DEEDS.get(order, order) for order in orders), "or")


def _of_the_lost(view: TarawaView) -> Iterator[str]:
    """The umpire gives no excuse for a unit that was dead before its time came."""
    done = {(_subject(event), event.order) for event in hindrances(view)}
    for move in view.happened(Moved):
        order = {Gait.MOVE: "move", Gait.ADVANCE: "advance"}.get(move.gait, "")
        done.update((who.name, order) for who in move.units)
    done.update((event.firer.name, "fire") for event in view.happened(Aimed))
    for shot in view.happened(Fired):
        used = ("throw", "place") if CHARGE in shot.weapons else ("fire",)
        done.update((who.name, order) for who in shot.firers for order in used)
    given = (view.orders or {}).get(STACKS, {})
    alike: dict[str, list[str]] = {}
    for name in (event.who.name for event in view.happened(Befell) if event.fate in FATAL):
        orders = given.get(name, {})
        if undone := [each for each in _ATTEMPTS if orders.get(each) and (name, each) not in done]:
            alike.setdefault(_deeds(undone), []).append(name)
    for deeds, names in alike.items():
        lost = "were lost before they" if names[1:] else "was lost before it"
        yield f"Our {listed(names)} {lost} could {deeds}."
