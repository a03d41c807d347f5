"""Orders about battles on the table: which to fight there, and their results (SO-H2, SO-H7)."""

from collections.abc import Iterator

from pbem.engine.orders.fields import Field, Number, Phrases, Wording, untyped
from pbem.engine.orders.review import Fix, Forecast
from pbem.engine.prose import listed
from pbem.engine.tabletop.battles import DAMAGE, Result, Situation
from pbem.games.solomons.model.orders import BY_HAND, BattleKind, Wish
from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.model.sheets import GUNS, TORPEDOES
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
    if wishes:
        kinds = (f"{e.do}{f' of {e.least} points or more' * bool(e.least)}" for e in wishes)
        yield Forecast((BY_HAND,), f"Play stops for {listed(kinds)}, if the enemy wants that too.")
        return
    before = untyped(_standing(known))
    fix = Fix("Go on fighting them by hand", (BY_HAND,), before) if before else None
    yield Forecast((BY_HAND,), "You leave every battle to the dice.", warning=bool(before), fix=fix)


def unmarked_fire(situation: Situation, result: Result) -> Iterator[str]:
    """Ammunition that is not marked is never spent (SO-39, SO-40)."""
    for side, marked in sorted(result.items()):
        own = (each for each in situation.units if each.side == side and not each.flies)
        hit = [each.name for each in own if DAMAGE in marked.get(each.name, {})]
        enemies = [each for each in situation.units if each.side == ENEMY[side]]
        theirs = [(each, result.get(each.side, {}).get(each.name, {})) for each in enemies]
        # Aircraft and wrecks have nothing to mark.
        could_have = any(
            each.flies or marks.get(DAMAGE) == each.hull or GUNS in marks or TORPEDOES in marks
            for each, marks in theirs
        )
        could_mark = any(GUNS in each.ticks or TORPEDOES in each.counts for each in enemies)
        if hit and could_mark and not could_have:
            yield f"Nothing is marked as having fired at {listed(hit)}. Mark the ammunition spent."


def _standing(known: Known) -> tuple[Wish, ...]:
    return known.own.by_hand if isinstance(known.own.by_hand, tuple) else _USUAL
