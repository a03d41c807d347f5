"""The standing order for which battles to fight on the table (SO-H2)."""

from collections.abc import Iterator

from pbem.engine.orders.fields import Field, Number, Phrases, Wording, untyped
from pbem.engine.orders.review import Fix, Forecast
from pbem.engine.prose import listed
from pbem.games.solomons.model.orders import BY_HAND, BattleKind, Wish
from pbem.games.solomons.rules.view import Known

_USUAL = (
    Wish(BattleKind.SURFACE, 60),
    Wish(BattleKind.AIR, 80),
    Wish(BattleKind.SUBMARINE, 60),
    Wish(BattleKind.PORT, 60),
)
_LARGEST = 2000


def by_hand_field(known: Known) -> Field:
    size: dict[str, Field] = {"from": Number(1, _LARGEST, unit="points")}
    return Phrases(
        {kind.value: Wording(None, size, rule="SO-H2") for kind in BattleKind},
        noun="kind of battle",
        fillers=("all", "every", "or", "more", "and", "up"),
        standing=untyped(_standing(known)),
        rule="SO-H2",
        help="The battles that you want to fight on the table. Play stops only for one that the "
        "enemy wants too. Its size is the price of all the units in it, on both sides.",
        note="KIND [from N points], to fight on the table if the enemy wants to; or none",
    )


def by_hand_forecast(known: Known, wishes: tuple[Wish, ...]) -> Iterator[Forecast]:
    """A suggestion leaves them all to the dice, which a player could easily overlook."""
    if wishes:
        kinds = (f"{e.do}{f' of {e.least} points or more' * bool(e.least)}" for e in wishes)
        yield Forecast((BY_HAND,), f"Play stops for {listed(kinds)}, if the enemy wants that too.")
        return
    before = untyped(_standing(known))
    fix = Fix("Go on fighting them by hand", (BY_HAND,), before) if before else None
    yield Forecast((BY_HAND,), "You leave every battle to the dice.", warning=bool(before), fix=fix)


def _standing(known: Known) -> tuple[Wish, ...]:
    return known.own.by_hand if isinstance(known.own.by_hand, tuple) else _USUAL
