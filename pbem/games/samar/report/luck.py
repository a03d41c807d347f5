"""The dice by which a side tried to do harm or to escape it, for the replay's reckoning."""

from collections.abc import Iterator
from fractions import Fraction

from pbem.engine.pools import Pool
from pbem.engine.rules import Luck
from pbem.games.samar.model.events import AirAttack, Evaded, Salvo, SquallRolled
from pbem.games.samar.model.tables import ALLIES, JAPAN, Box
from pbem.games.samar.rules.view import SamarView


def luck(view: SamarView) -> Iterator[Luck]:
    for event in view.events:
        match event:
            case Salvo() if event.side == view.side:
                yield _hits("torpedoes" if event.weapon is Box.TORPEDO else "gunnery", event.dice)
            case AirAttack(flak=Pool() as flak) if view.side == JAPAN:
                yield _hits("flak", flak)
            case AirAttack(bombs=Pool() as bombs) if view.side == ALLIES:
                yield _hits("bombs", bombs)
            case Evaded() | SquallRolled() if view.side == ALLIES:
                kind = "forcing evasion" if isinstance(event, Evaded) else "squalls"
                yield Luck(kind, event.roll.odds, int(event.roll.success))


def _hits(kind: str, dice: Pool) -> Luck:
    return Luck(kind, Fraction(len(dice.faces) * (7 - dice.scores_from), 6), dice.successes)
