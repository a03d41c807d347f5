"""Ships and orders in a staff officer's words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pbem.engine.prose import folded, listed
from pbem.games.samar.model.orders import Answer, Signal, Stragglers, Verb
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.state import Ship
from pbem.games.samar.model.tables import ALLIES
from pbem.games.samar.rules.view import Known

_MOST_NAMED = 3


def the(side: str) -> str:
    return "the Allies" if side == ALLIES else "Japan"


def hexes(number: int) -> str:
    return "1 hex" if number == 1 else f"{number} hexes"


def kinds_of(ships: Iterable[Ship]) -> str:
    tally = Counter(ship.kind for ship in ships)
    return ", ".join(f"{number} {kind}" for kind, number in tally.items())


def called(roster: Roster, names: Sequence[str], *, counts: bool = True) -> str:
    """Some ships, under their group's name where that is shorter. It `counts` a large part."""
    by_group: dict[str, list[str]] = {}
    for name in names:
        by_group.setdefault(roster.group_of[name].name, []).append(name)
    parts = []
    for group, some in by_group.items():
        if len(some) > 1 and len(some) == len(roster.members(roster.group_of[some[0]])):
            parts.append(group)
        elif len(some) <= _MOST_NAMED or not counts:
            parts += some
        elif folded(group) == (kind := roster.design[some[0]].kind.plural):
            parts.append(f"{len(some)} {kind}")
        else:
            parts.append(f"{len(some)} ships of {group}")
    return listed(parts)


def signalled(signal: Signal, *, own: bool = False) -> str:
    """A no is worth telling only in a ship's own orders, where it overrules her group's."""
    keeps_station = signal.move is None or signal.move.do in (Verb.CHASE, Verb.CUT_OFF, Verb.SCREEN)
    gap = f"at {hexes(signal.distance)}" if keeps_station and signal.distance is not None else ""
    parts = [
        f"{signal.move or ''} {gap}".strip(),
        "make smoke" if signal.smoke is Answer.YES else "",
        "make no smoke" if own and signal.smoke is Answer.NO else "",
        f"prefer {', '.join(signal.targets)}" if signal.targets else "",
        str(signal.torpedoes or ""),
        f"then {signal.after_launch}" if signal.after_launch else "",
        "wait for stragglers" if signal.stragglers is Stragglers.WAIT else "",
        "exit if able" if signal.exit is Answer.YES else "",
        "do not exit" if own and signal.exit is Answer.NO else "",
    ]
    return "; ".join(filter(None, parts)) or "as its group"


def period(roster: Roster, known: Known) -> str:
    """The last round or cycle played. Exchanges cannot be counted, as a ruling may use one."""
    cycles = len(roster.scenario.cycles)
    played, cycle = (known.round, known.cycle) if known.cycle else (known.round - 1, cycles)
    if known.end and not known.cycle:
        played, cycle = known.round, 1
    if played < 1:
        return "the set-up"
    return f"round {played}, cycle {cycle}" if roster.by_cycle else f"round {played}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")
