"""Stopping an exchange for a battle, and going on from there.

A game's rules need not be able to start in mid-turn. To go on, the exchange is played again from
its beginning, with the dice that have already fallen and the results that have been settled.
"""

from collections.abc import Collection, Iterable, Mapping

from pbem.engine.canonical import canonical
from pbem.engine.dice import Dice, Part, Roll, Throw
from pbem.engine.tabletop.battles import DAMAGE, Battle, Result, Settlement, Situation


class Stopped(Exception):
    """Raised through the game's rules by `Table.stop_if_any`."""


class Table:
    """What a game's rules ask before each battle."""

    def __init__(self, settled: Iterable[Battle] = ()) -> None:
        self._settled = {battle.key: battle for battle in settled}
        self._engaged: set[object] = set()
        self.offered: list[Battle] = []

    def settlement(self, key: str, situations: Mapping[str, Situation]) -> Settlement | None:
        """How this very battle was settled, if it has been. The key tells it from all others."""
        battle = self._settled.get(key)
        if battle is None or battle.settlement is None:
            return None
        # As stored, since storage turns the tuples among a game's facts into lists.
        if canonical(battle.situations) != canonical(dict(situations)):
            return None
        how, result = battle.settlement.how, battle.settlement.result
        return Settlement(how, None if result is None else _within_limits(result, situations))

    def offer(
        self, key: str, situations: Mapping[str, Situation], uses: Collection[object]
    ) -> None:
        """Ask for a battle to be fought by hand, and then leave it unfought.

        `uses` is whatever it could change. It waits its turn if an open battle uses any of that.
        """
        if self._engaged.isdisjoint(uses):
            sides = tuple(sorted(situations))
            self.offered.append(Battle(key=key, situations=dict(situations), asked=sides))
        self._engaged.update(uses)

    def puts_off(self, uses: Collection[object]) -> bool:
        """Whether a battle for the dice must be left unfought too, since one before it is open."""
        if self.offered:
            self._engaged.update(uses)
        return bool(self.offered)

    def stop_if_any(self) -> None:
        """Call after each step of the turn in which battles may have been offered."""
        if self.offered:
            raise Stopped


def _within_limits(result: Result, situations: Mapping[str, Situation]) -> Result:
    """A side cannot know how much the other's units had to spend, so each is held to its own."""
    return {
        side: {
            unit.name: {
                key: value if key == DAMAGE else min(value, unit.counts.get(key, 1))
                for key, value in result[side][unit.name].items()
            }
            for unit in situation.units
            if unit.side == side and unit.name in result[side]
        }
        for side, situation in situations.items()
        if side in result
    }


class ResumedDice(Dice):
    """Those that fell before the stop stay as they fell. Any other is a fresh one."""

    def __init__(self, fresh: Dice, earlier: Iterable[Throw]) -> None:
        super().__init__(b"")
        self._fresh, self._earlier = fresh, {throw.label: throw for throw in earlier}

    def roll(self, kind: str, *parts: Part, dice: int = 1, sides: int = 6) -> Roll:
        throw = self._earlier.get((*self._scope, kind, *parts))
        if throw and (len(throw.faces), throw.sides) == (dice, sides):
            return Roll(throw.faces, sides)
        return self._fresh.within(*self._scope).roll(kind, *parts, dice=dice, sides=sides)

    def thrown(self) -> tuple[Throw, ...]:
        return (*self._earlier.values(), *self._fresh.thrown())
