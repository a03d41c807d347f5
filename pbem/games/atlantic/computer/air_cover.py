"""Where the Allies base their bombers, so that every busy area has some in reach."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from pbem.games.atlantic.model.state import Unit
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules.reach import boxes_in_reach

_WORTH_OF_STAYING_PUT = 1.3
"""Missions are few, so a plane changes base only for a clear gain."""


class AirCover:
    def __init__(self, theatre: Theatre, traffic: Mapping[str, int]) -> None:
        self.theatre, self.traffic = theatre, traffic
        self.strike: Counter[str] = Counter()
        """What could fly to each area's aid, of the planes based so far."""

    def base(self, planes: Sequence[Unit], ports: Sequence[str]) -> dict[str, list[Unit]]:
        """Plane by plane, each where it reaches most that is not yet covered."""
        bases = defaultdict(list)
        for plane in planes:
            worth = {port: self._worth(plane, port) for port in ports}
            port = max(ports, key=worth.__getitem__)
            bases[port].append(plane)
            strike = self.theatre.rating(plane.name).strike
            self.strike.update(dict.fromkeys(self._reach(plane, port), strike))
        return bases

    def areas(self, planes: Sequence[Unit], base: str) -> list[str]:
        """Those in reach of their base, or of where they are while they wait to fly there."""
        reaches = (self._reach(plane, port) for plane in planes for port in (base, plane.place))
        return list(dict.fromkeys(area for reach in reaches for area in reach))

    def _reach(self, plane: Unit, port: str) -> list[str]:
        near = boxes_in_reach(self.theatre, plane.name, port)
        return [area for area in self.traffic if area in near]

    def _worth(self, plane: Unit, port: str) -> float:
        worth = sum(self.traffic[a] / (3 + self.strike[a]) for a in self._reach(plane, port))
        return worth * (_WORTH_OF_STAYING_PUT if port == plane.place else 1)
