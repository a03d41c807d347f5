"""What a game tells the searching player and the odds, beyond its plans and imagined states."""

from random import Random

import msgspec

from pbem.engine.orders.fields import Orders, Path


class Budget(msgspec.Struct, frozen=True):
    """How hard to think about one decision. It is counted in steps, and never in time."""

    steps: int = 100
    """Each imagines a state or plays an exchange. Choose as many as take about two seconds.
    An opponent can time them, so they may depend only on what both sides know."""
    plans: int = 8
    """The most to compare."""
    horizon: int = 1
    """Exchanges to play before a state is evaluated. `advise` gives the orders after the first."""
    steps_a_trial: int = 2
    """What one trial of the odds costs, which is more if they play on (`Prospect.until`)."""


class Prospect(msgspec.Struct, frozen=True):
    """Something that an order risks or hopes for, and whether it came about."""

    path: Path
    text: str
    """The same however it came out, such as `TF 17 is intercepted`."""
    happened: bool
    until: int = 0
    """The last game turn in which it may come about, if that can be after this exchange. The odds
    then play on, with the side's orders left standing, and ask again with all the events."""


def forgetful(orders: Orders, rng: Random, share: float) -> Orders:
    """The same orders, with about that share of the units overlooked."""
    return {
        key: {unit: given for unit, given in part.items() if rng.random() >= share}
        if isinstance(part, dict) and part.keys() != {"do", "with"}
        else part
        for key, part in orders.items()
    }
