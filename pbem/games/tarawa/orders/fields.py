"""The field for each order that a stack can be given."""

from enum import StrEnum
from functools import cache

from msgspec.structs import replace

from pbem.engine.orders.fields import (
    Action,
    Choice,
    Field,
    Flag,
    Number,
    Place,
    Route,
)
from pbem.games.tarawa.model.ground import Facing
from pbem.games.tarawa.model.orders import (
    Again,
    AtWire,
    Hatch,
    Interdict,
    Odds,
    Otherwise,
    Pace,
    Pivot,
    Prefer,
    Repeat,
    Stragglers,
    When,
)

_FARTHEST = 28
BEARINGS = {facing.value: facing.bearing for facing in Facing}


def values_of(choices: type[StrEnum]) -> tuple[str, ...]:
    return tuple(each.value for each in choices)


@cache
def stack_fields(hexes: tuple[str, ...]) -> dict[str, Field]:
    """None is printed on the form unless a unit's entry lists it."""

    def place(rule: str, help: str, note: str = "") -> Field:
        return Place(hexes, "hex", rule=rule, help=help, note=note)

    def choice(usual: StrEnum, rule: str, help: str) -> Field:
        return Choice(values_of(type(usual)), default=usual.value, rule=rule, help=help)

    def reach(help: str) -> Field:
        return Number(0, _FARTHEST, unit="hexes", rule="TA-B5", help=help)

    verbs: dict[str, Field | None] = dict.fromkeys(values_of(When))
    verbs[When.AT.value] = Place(hexes, "hex")
    fields = {
        "move": Route(
            hexes,
            "hex",
            note="a destination, or hexes to go by",
            rule="TA-B2",
            help="Where to go, by way of any hexes named first. It stands until the stack arrives.",
        ),
        "pace": choice(Pace.NORMAL, "TA-B2", "One careful hex, or 2 MF more at the price of CX."),
        "fire": place(
            "TA-B12",
            "The hex to fire at: before anyone moves, or at half strength after a move.",
            "a hex; with none it picks its own target",
        ),
        "throw": place("TA-53", "Throw a charge into an adjacent hex.", "a charge, at a hex"),
        "place": place("TA-B9", "Place a charge in an adjacent hex, for the cost of entering it."),
        "charges": Number(1, 2, rule="TA-55", help="How many to use: two if thrown by a wader."),
        "advance": place(
            "TA-B2",
            "One more hex, after all fire. The enemy may hold it.",
            "one hex, after all fire",
        ),
        "scout": place(
            "TA-B16",
            "Find out what a hex holds, in place of moving and of offensive fire.",
            'a "?" nearby, in place of firing',
        ),
        "slip": place(
            "TA-B17",
            'Go unseen to a hex with cover, or stay in this one, and become a "?", without firing.',
            "unseen, to cover nearby; here lies low",
        ),
        "unload": Action(
            verbs,
            default={"do": When.ASHORE.value, "with": None},
            rule="TA-B2",
            help="When passengers get down. Unless never, they also leave an LVT that is stuck.",
        ),
        "face": Choice(
            values_of(Facing),
            bearings=BEARINGS,
            rule="TA-B8",
            help="Turn a gun or turret to a new arc.",
        ),
        "hold fire": Flag(rule="TA-B5", help="Fire only at a hex that it is ordered to."),
        "react range": reach("Take first fire only so near. With none, within normal range."),
        "min firepower": Number(
            1, 36, default=2, rule="TA-B5", help="The weakest shot that it takes unbidden."
        ),
        "watch": Route(hexes, "hex", rule="TA-B5", help="Keep first fire for these hexes."),
        "prefer": Choice(values_of(Prefer), rule="TA-B5", help="Guns usually prefer vehicles."),
        "again": choice(Again.ADJACENT, "TA-B5", "When to take a second shot, at half strength."),
        "reveal at": reach("Break cover only for a target so near. For a hidden squad, usually 1."),
        "else": choice(Otherwise.NEAREST, "TA-B13", "What to fire at if the target has gone."),
        "repeat": choice(Repeat.UNTIL_BROKEN, "TA-B4", "Where rate of fire sends its next shot."),
        "fire group": Number(
            1, 9, rule="TA-B4", help="Stacks with one number, in a chain of hexes, fire as one."
        ),
        "pivot": choice(
            Pivot.IF_NEEDED, "TA-B8", "Whether a gun turns by itself to find a target."
        ),
        "stragglers": choice(
            Stragglers.PRESS_ON, "TA-B13", "What to do if one of them is stopped."
        ),
        "wire": choice(
            AtWire.CROSS, "TA-B9", "Cross wire if quicker, halt before it, or go round."
        ),
        "rally point": place("TA-B6", "Where to rout to, if it is safe and within reach."),
        "interdict": choice(Interdict.UNLESS_CONCEALED, "TA-B6", "Whether to fire on a rout."),
        "min odds": choice(Odds.EVEN, "TA-B10", "The least odds for an advance on a known enemy."),
        "repair": Flag(default=True, rule="TA-B4", help="Try to mend a jam, at the risk of ruin."),
        "hatch": choice(Hatch.CLOSED, "TA-B8", "Open aims better, but exposes the crew."),
    }
    return {key: replace(field, listed=False) for key, field in fields.items()}
