"""What to do about an order that cannot stand, or that the forecast shows will fail."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pbem.engine.orders.fields import Path, untyped
from pbem.engine.orders.review import Fix
from pbem.games.solomons.model.events import Signal
from pbem.games.solomons.model.orders import Phrase, SideOrders, Verb

SAVE_FUEL = "Turn back sooner, sail slower or with fewer ships, or keep more points back."

_COME_HOME = "Have it come home first."
_DROP_THE_STEP = "Take that step out of its plan."
# The log's words are part of the view, and so are fixed for an edition.
_REMEDIES = {
    "until the balance is above zero": "Wait for income, or release some ships.",
    "is recalled to port": SAVE_FUEL,
    "cannot be released away": _COME_HOME,
    "only in port": _COME_HOME,
    "gives up on": _DROP_THE_STEP,
    "cannot join": _DROP_THE_STEP,
    "can load cargo only": "Load it before it sails.",
    "in open sea": "Have it sail to an island first.",
    "no empty ship": "Give it a Transport that has no troops aboard.",
    "waits for more troops": "Buy troops, or load fewer.",
    "no troops to load": "Load them where we have a garrison.",
    "no room for troops": "Give it an empty transport.",
    "room to ferry": "Embark where such a squadron is based, and bring a ship with room for it.",
    "that can take it": "Unload where we have a base with room.",
    "nothing to unload": "Have it load troops or cargo first.",
    "cannot invade": "Land on another island.",
    "we do not hold": "Take the island with troops first, or unload on one of ours.",
    "can use it now": "Unload for another base, or on another island.",
    "off the shopping list": "Buy it for a force or a carrier that has room.",
    "one of them is gone": "Send it to another base.",
}


def with_item(label: str, path: Path, items: Sequence[Phrase], at: int, *new: Phrase) -> Fix:
    """The list with one item replaced, or with nothing in its place."""
    return Fix(label, path, untyped((*items[:at], *new, *items[at + 1 :])))


def without(label: str, path: Path, items: Sequence[Phrase], gone: Iterable[Phrase]) -> Fix:
    gone = set(gone)
    return Fix(label, path, untyped(each for each in items if each not in gone))


def fewer(items: Sequence[Phrase], at: int, excess: int) -> Fix:
    """A shopping list with so many fewer of one item."""
    item = items[at]
    if (count := item.count - excess) > 0:
        return with_item(f"Buy only {count}", ("buy",), items, at, replace(item, count=count))
    return with_item(f"Take {item.do} off the list", ("buy",), items, at)


def for_hitch(signal: Signal, orders: SideOrders) -> tuple[str, Fix | None]:
    """The remedy for a line of the log that says that an order failed."""
    said = signal.text.removeprefix(signal.force)
    remedy = next((remedy for words, remedy in _REMEDIES.items() if words in said), "")
    given, path = orders.forces.get(signal.force), ("forces", signal.force, "plan")
    plan = given.plan if given else ()
    if remedy == _DROP_THE_STEP:
        verbs = (Verb.JOIN,) if "cannot join" in said else (Verb.INTERCEPT, Verb.SHADOW)
        named = (s for s in plan if s.do in verbs and f" {s.name}," in said.replace(":", ","))
        if futile := list(named):
            return remedy, without("Take the step out", path, plan, futile)
    if remedy == _COME_HOME:
        steps = [at for at, step in enumerate(plan) if step.do in said]
        if len(steps) == 1:
            mended = Phrase(Verb.HOME.value), plan[steps[0]]
            return remedy, with_item("Come home first", path, plan, steps[0], *mended)
    return remedy, None
