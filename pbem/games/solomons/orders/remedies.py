"""What to do about an order that cannot stand, or that the forecast shows will fail."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pbem.engine.orders.fields import Path, untyped
from pbem.engine.orders.review import Fix
from pbem.games.solomons.model.orders import ForceOrders, Phrase, SideOrders, Verb
from pbem.games.solomons.model.signals import (
    AnyEntry,
    Hitch,
    PurchaseDropped,
    Recalled,
    Snag,
    TransferDropped,
)

SAVE_FUEL = "Turn back sooner, sail slower or with fewer ships, or keep more points back."

_COME_HOME = "Have it come home first."
_DROP_THE_STEP = "Take that step out of its plan."
_REMEDIES = {
    Snag.IN_DEBT: "Wait for income, or release some ships.",
    Snag.RELEASE_AWAY: _COME_HOME,
    Snag.REARM_AT_SEA: _COME_HOME,
    Snag.PATCH_AT_SEA: _COME_HOME,
    Snag.QUARRY_GONE: _DROP_THE_STEP,
    Snag.PARTNER_GONE: _DROP_THE_STEP,
    Snag.BOATS_APART: _DROP_THE_STEP,
    Snag.CARGO_AWAY: "Load it before it sails.",
    Snag.OPEN_SEA: "Have it sail to an island first.",
    Snag.NO_CARGO_SHIP: "Give it a Transport that has no troops aboard.",
    Snag.AWAITS_TROOPS: "Buy troops, or load fewer.",
    Snag.NO_TROOPS: "Load them where we have a garrison.",
    Snag.NO_ROOM: "Give it an empty transport.",
    Snag.NOTHING_TO_FERRY: "Embark where such a squadron is based, and bring a ship with room for "
    "it.",
    Snag.OPPOSED: "Drive them off, or land on another island.",
    Snag.NO_BASE: "Unload where we have a base with room.",
    Snag.NOTHING_TO_UNLOAD: "Have it load troops or cargo first.",
    Snag.HOME_PORT: "Land on another island.",
    Snag.NOT_HELD: "Take the island with troops first, or unload on one of ours.",
    Snag.CARGO_UNWANTED: "Unload for another base, or on another island.",
}
_OTHER_REMEDIES: dict[type, str] = {
    Recalled: SAVE_FUEL,
    PurchaseDropped: "Buy it for a force or a carrier that has room.",
    TransferDropped: "Send it to another base.",
}
_NEEDS_A_PORT = {
    Snag.RELEASE_AWAY: Verb.RELEASE,
    Snag.REARM_AT_SEA: Verb.REARM,
    Snag.PATCH_AT_SEA: Verb.PATCH,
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


def for_hitch(entry: AnyEntry, orders: SideOrders) -> tuple[str, Fix | None]:
    """The remedy for an entry of the log that says that an order failed."""
    if not isinstance(entry, Hitch):
        return _OTHER_REMEDIES.get(type(entry), ""), None
    given, path = orders.forces.get(entry.force), ("forces", entry.force, "plan")
    remedy, plan = _REMEDIES[entry.snag], given.plan if given else ()
    if remedy == _DROP_THE_STEP:
        verbs = (Verb.INTERCEPT, Verb.SHADOW) if entry.snag is Snag.QUARRY_GONE else (Verb.JOIN,)
        if futile := [step for step in plan if step.do in verbs and step.name == entry.subject]:
            return remedy, without("Take the step out", path, plan, futile)
    steps = [at for at, step in enumerate(plan) if step.do == _NEEDS_A_PORT.get(entry.snag)]
    if len(steps) == 1:
        mended = Phrase(Verb.HOME.value), plan[steps[0]]
        return remedy, with_item("Come home first", path, plan, steps[0], *mended)
    return remedy, None


def put_back(force: str, given: ForceOrders, ships: Sequence[str]) -> Fix:
    return Fix(f"Put back in {force}", ("forces", force, "ships"), [*given.ships, *ships])
