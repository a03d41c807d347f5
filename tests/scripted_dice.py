"""Dice that fall as a test says."""

from collections import deque

from pbem.engine.dice import Dice


class ScriptedDice(Dice):
    """`script` gives the totals for each kind of roll in turn; `usual` a total for the rest.

    A kind in neither falls as it would from a fixed seed.
    """

    def __init__(self, script=None, usual=None, seed=b"scripted"):
        super().__init__(seed)
        self.script = {kind: deque(totals) for kind, totals in (script or {}).items()}
        self.usual = usual or {}

    def _throw(self, kind, label, dice, sides):
        if self.script.get(kind):
            total = self.script[kind].popleft()
        elif kind in self.usual:
            total = self.usual[kind]
        else:
            return super()._throw(kind, label, dice, sides)
        assert dice <= total <= dice * sides, f"{dice}d{sides} cannot total {total} for {kind}"
        share, extra = divmod(total, dice)
        return tuple(share + (die < extra) for die in range(dice))

    def unused(self):
        return {kind: list(totals) for kind, totals in self.script.items() if totals}
