"""Ships as one side speaks of them: ours or theirs."""

from collections.abc import Iterable

from pbem.engine.prose import listed
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.scenario import enemy_of
from pbem.games.samar.orders.wording import called


class Voice:
    def __init__(self, roster: Roster, side: str) -> None:
        self.roster, self.side = roster, side

    def who(self, side: str) -> str:
        return "we" if side == self.side else "they"

    def whose(self, side: str) -> str:
        return "our" if side == self.side else "their"

    def side_of(self, ship: str) -> str:
        return self.roster.group_of[ship].side

    def ship(self, name: str) -> str:
        return f"{self.whose(self.side_of(name))} {name}"

    def ships(self, names: Iterable[str]) -> str:
        """As `our Hoel and Dennis, and their CruDiv 7`."""
        names = list(dict.fromkeys(names))
        parts = [
            f"{self.whose(side)} {called(self.roster, some, counts=False)}"
            for side in (self.side, enemy_of(self.side))
            if (some := [name for name in names if self.side_of(name) == side])
        ]
        return ", and ".join(parts) if any(" and " in part for part in parts) else listed(parts)
