"""The scenario, indexed: its calendar, map and counters."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, cast

from pbem.engine.pathfinding import breadth_first
from pbem.games.atlantic.model.scenario import STAR, AtlanticScenario
from pbem.games.atlantic.model.state import Situation
from pbem.games.atlantic.model.tables import Port, UnitClass
from pbem.games.atlantic.model.terms import SEASONS, Alliance, Arm, Kind, Power

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

_ANSWERS_REMEMBERED = 4096


class Theatre:
    def __init__(self, scenario: AtlanticScenario, edition: int) -> None:
        self.scenario, self.edition = scenario, edition
        self.areas = {area.name: area for area in scenario.areas}
        self.ports = {port.name: port for port in scenario.ports}
        self.links = {area.name: area.next_to for area in scenario.areas}
        self.classes = {each.name: each for each in scenario.classes}
        self.roster = {entry.name: entry for entry in scenario.roster()}
        self.seniority = {name: number for number, name in enumerate(self.roster)}
        self.starred = {
            name.removesuffix(STAR)
            for sheet in scenario.powers.values()
            for names in (sheet.transfer_pool, *(due.transfer_pool for due in sheet.spiral))
            for name in names
            if name.endswith(STAR)
        }
        self.carrier_planes = sorted(
            (each for each in scenario.classes if each.kind is Kind.CARRIER_PLANE),
            key=lambda each: each.cost,
        )
        self.countries = tuple(dict.fromkeys(p.country for p in scenario.ports if p.country))
        self.fog = bool(scenario.options["fog"])
        self.dates = {self.date(turn): turn for turn in range(1, scenario.calendar.turns + 1)}
        self.families: dict[tuple[Power, str], list[str]] = {}
        """The units that each item of a power's build list could be, oldest first."""
        for entry in sorted(self.roster.values(), key=lambda each: each.year or 0):
            if entry.year:
                self.families.setdefault((entry.power, entry.rating.item), []).append(entry.name)
        self._arms = {name: entry.rating.kind.arm for name, entry in self.roster.items()}
        self._powers = {
            side: tuple(power for power in Power if scenario.players[power] == side)
            for side in scenario.side_ids
        }
        self._sides = {
            alliance: tuple(dict.fromkeys(scenario.players[power] for power in alliance.powers))
            for alliance in Alliance
        }
        self.caches: dict[Callable[..., Any], Callable[..., Any]] = {}
        """Kept by `remembered`."""
        self._ways: dict[str, dict[str, tuple[str, ...]]] = {}
        self._bases: dict[tuple[Power, Situation], tuple[str, ...]] = {}

    def date(self, turn: int) -> str:
        return f"{SEASONS[self.scenario.season(turn)]} {self.scenario.year(turn)}"

    def rating(self, unit: str) -> UnitClass:
        return self.roster[unit].rating

    def arm(self, unit: str) -> Arm:
        return self._arms[unit]

    def is_plane(self, name: str) -> bool:
        return name in self.roster and self.arm(name) is Arm.AIRCRAFT

    def is_hidden(self, unit: str) -> bool:
        return self.fog and self._arms[unit] is Arm.SUBMARINES

    def forms_lines(self, arm: Arm) -> bool:
        """AT-108 to AT-110."""
        return arm is Arm.SUBMARINES and bool(self.scenario.patrol_lines)

    def powers_of(self, side: str) -> tuple[Power, ...]:
        return self._powers[side]

    def alliance_of(self, side: str) -> Alliance:
        return self.powers_of(side)[0].alliance

    def sides_of(self, alliance: Alliance) -> tuple[str, ...]:
        return self._sides[alliance]

    def holder(self, port: Port, situation: Situation) -> Power | None:
        """AT-9 to AT-14, and AT-45."""
        is_in_time = port.first_turn <= situation.turn <= (port.last_turn or situation.turn)
        is_aligned = not port.country or port.country in situation.aligned
        return port.power if is_in_time and is_aligned else None

    def ports_held(self, power: Power, situation: Situation) -> list[str]:
        ports = (port for port in self.scenario.ports if port.power is power)
        return [port.name for port in ports if self.holder(port, situation)]

    def bases(self, power: Power, situation: Situation) -> tuple[str, ...]:
        """The ports that a power may put in at. Partners share theirs once both are at war."""
        if (power, situation) not in self._bases:
            is_shared = all(each in situation.at_war for each in power.alliance.powers)
            holders = power.alliance.powers if is_shared else (power,)
            self._bases[power, situation] = tuple(
                port.name
                for port in self.scenario.ports
                if self.holder(port, situation) in holders and not port.off_the_map
            )
        return self._bases[power, situation]

    def way(self, start: str, end: str) -> tuple[str, ...]:
        """The sea areas entered on the shortest way between two areas or ports."""
        if start not in self._ways:
            self._ways[start] = self._ways_from(start)
        return self._ways[start][end]

    def distance(self, start: str, end: str) -> int:
        return len(self.way(start, end))

    def _ways_from(self, start: str) -> dict[str, tuple[str, ...]]:
        ways: dict[str, tuple[str, ...]] = {start: ()}
        if start in self.ports:
            ways = {area: (area,) for area in self.ports[start].areas}
        ways = breadth_first(ways, self.links.__getitem__, lambda way, _, there: (*way, there))
        for port in self.scenario.ports:
            ways[port.name] = min((ways[area] for area in port.areas), key=len)
        return ways | {start: ()}


def remembered(function: FunctionT) -> FunctionT:
    """Cache a function of a theatre in that theatre, so that the answers are freed with it."""

    @wraps(function)
    def recall(theatre: Theatre, *args: Any) -> Any:
        if function not in theatre.caches:
            theatre.caches[function] = lru_cache(_ANSWERS_REMEMBERED)(partial(function, theatre))
        return theatre.caches[function](*args)

    return cast(FunctionT, recall)
