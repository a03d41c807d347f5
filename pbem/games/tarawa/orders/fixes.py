"""The button that takes back one of a stack's orders."""

from pbem.engine.orders.review import Fix
from pbem.games.tarawa.model.orders import Pace, When
from pbem.games.tarawa.orders.form import STACKS

_CANCELLED: dict[str, tuple[str, object]] = {
    "move": ("Cancel the move", []),
    "pace": ("Use the normal pace", Pace.NORMAL.value),
    "fire": ("Cancel the shot", None),
    "throw": ("Cancel the throw", None),
    "place": ("Do not place it", None),
    "charges": ("Keep the charges", None),
    "advance": ("Cancel the advance", None),
    "scout": ("Do not scout", None),
    "slip": ("Do not slip", None),
    "face": ("Cancel the turn", None),
    "unload": ("Unload ashore", {"do": When.ASHORE.value, "with": None}),
}


def cancel(stack: str, order: str) -> Fix:
    label, value = _CANCELLED[order]
    return Fix(label, (STACKS, stack, order), value)
