"""What each weapon fires at."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache

import msgspec

from pbem.engine.hexes import Hex
from pbem.games.samar.model.events import Cut, Hindrance
from pbem.games.samar.model.scenario import enemy_of
from pbem.games.samar.model.state import Ship
from pbem.games.samar.model.tables import SIDES, Box
from pbem.games.samar.rules import damage, weather
from pbem.games.samar.rules.battle import Battle
from pbem.games.samar.rules.gunnery import Conditions, dice_to_throw
from pbem.games.samar.rules.weather import Sight

_FACES = 6
_ASTERN = 3
# Half the rolls on the gunnery table cost no hull, so it takes about two hits a box to sink a ship.
_HITS_FOR_A_BOX = 2


class Aim(msgspec.Struct, frozen=True, gc=False):
    """What a weapon would throw at one target."""

    target: Ship
    dice: int
    hit_on: int
    cuts: tuple[Cut, ...]

    @property
    def sixths_of_a_hit(self) -> int:
        """The hits to be expected, times six to keep to whole numbers."""
        return self.dice * (_FACES + 1 - self.hit_on)


class Shot(Aim, frozen=True):
    ship: Ship
    weapon: Box


class _Choice(msgspec.Struct, frozen=True, gc=False):
    aim: Aim
    enough: int
    """The sixths of a hit that should sink the target."""


def declare(battle: Battle, weapons: Sequence[Box], sides: Sequence[str] = SIDES) -> list[Shot]:
    """Every shot of an impulse, fixed before any is rolled, since all are simultaneous."""
    return [shot for side in sides for shot in _TargetChooser(battle, side).shots(weapons)]


@lru_cache(maxsize=4096)
def _ranges(start: Hex, places: frozenset[Hex]) -> tuple[dict[Hex, int], int]:
    """To each place, and to the nearest."""
    ranges = {place: start.distance(place) for place in places}
    return ranges, min(ranges.values())


class _TargetChooser:
    """Shares out one side's fire (SA-B6). Ships in a hex share the work of finding targets."""

    def __init__(self, battle: Battle, side: str) -> None:
        self.battle, self.side, self.fire = battle, side, battle.scenario.fire
        self.enemies = battle.state.fleet(enemy_of(side))
        self.places = frozenset([enemy.at for enemy in self.enemies])
        self.sixths_aimed_at = {enemy.name: 0 for enemy in self.enemies}
        self.sights: dict[tuple[Hex, Hex], Sight] = {}
        self.choices: dict[Hashable, list[_Choice] | None] = {}

    def shots(self, weapons: Sequence[Box]) -> Iterator[Shot]:
        gun_ranges, for_torpedoes = self.fire.gun_ranges, self.fire.torpedo_reach(self.side)
        longest = max([gun_ranges.get(weapon, for_torpedoes) for weapon in weapons])
        for ship in self.battle.state.fleet(self.side) if self.enemies else ():
            ranges, least = _ranges(ship.at, self.places)
            for weapon in weapons if least <= longest else ():
                if not ship.boxes[weapon]:
                    continue
                reach = gun_ranges[weapon] if weapon in gun_ranges else self._torpedo_reach(ship)
                if reach < least:
                    continue
                if aim := self._choose(ship, weapon, ranges, reach):
                    self.sixths_aimed_at[aim.target.name] += aim.sixths_of_a_hit
                    yield Shot(aim.target, aim.dice, aim.hit_on, aim.cuts, ship, weapon)

    def _choose(self, ship: Ship, weapon: Box, ranges: dict[Hex, int], reach: int) -> Aim | None:
        battle, preferred = self.battle, self.battle.signal(ship).targets
        traits = battle.roster.traits[ship.name]
        # All that `_targets` and `_ranked` ask of the firing ship.
        alike = ship.at, ship.heading, traits, weapon, ship.boxes[weapon], reach, preferred
        if alike not in self.choices:
            near = [enemy for enemy in self.enemies if ranges[enemy.at] <= reach]
            targets = self._targets(ship.at, weapon, near, preferred)
            self.choices[alike] = None if targets is None else self._ranked(ship, weapon, targets)
        if (choices := self.choices[alike]) is None:
            return None
        if battle.impulse < ship.silent_until:
            battle.note(ship, Hindrance.SILENT)
        elif ship.bridge_out and battle.cycles_so_far in ship.bridge_out:
            battle.note(ship, Hindrance.BRIDGE_OUT)
        elif not choices:
            battle.note(ship, Hindrance.NO_SIGHT)
        else:
            for choice in choices:
                if self.sixths_aimed_at[choice.aim.target.name] < choice.enough:
                    return choice.aim
            return choices[0].aim
        return None

    def _targets(
        self, at: Hex, weapon: Box, near: list[Ship], preferred: Sequence[str]
    ) -> list[Ship] | None:
        """Those in sight that the orders put first, or None if there is nothing in reach."""
        names = self.battle.roster.names
        if weapon is Box.TORPEDO and preferred:
            near = [enemy for enemy in near if not names[enemy.name].isdisjoint(preferred)]
        if not near:
            return None
        places = {enemy.at for enemy in near}
        in_sight = {place for place in places if self._sight(at, place) is not Sight.BLOCKED}
        seen = [enemy for enemy in near if enemy.at in in_sight]
        for name in preferred:
            if named := [enemy for enemy in seen if name in names[enemy.name]]:
                return named
        return seen

    def _ranked(self, ship: Ship, weapon: Box, targets: list[Ship]) -> list[_Choice]:
        """Hulls that it can pierce, if there are any: the likeliest hits, then the weakest."""
        battle, hull = self.battle, Box.HULL
        soft = [target for target in targets if damage.pierces(battle, weapon, target, hull)]
        for_a_box = _FACES * (1 if weapon is Box.TORPEDO else _HITS_FOR_A_BOX)
        ranges, charmed = _ranges(ship.at, self.places)[0], battle.roster.charmed
        aims = [self._aim(ship, weapon, each, ranges[each.at]) for each in soft or targets]
        aims.sort(
            key=lambda a: (-a.sixths_of_a_hit, a.target.boxes[hull], a.target.name in charmed)
        )
        return [_Choice(aim, for_a_box * aim.target.boxes[hull]) for aim in aims]

    def _sight(self, start: Hex, end: Hex) -> Sight:
        if (start, end) not in self.sights:
            self.sights[start, end] = weather.sight(self.battle, start, end)
        return self.sights[start, end]

    def _torpedo_reach(self, ship: Ship) -> int:
        """The longest range at which she will launch now, or -1 for none."""
        order = self.battle.signal(ship).torpedoes
        if not ship.loaded or order is None or order.range is None:
            return -1
        return min(order.range, self.fire.torpedo_reach(ship.side))

    def _aim(self, ship: Ship, weapon: Box, target: Ship, distance: int) -> Aim:
        roster = self.battle.roster
        conditions = Conditions(
            self.side,
            weapon,
            ship.boxes[weapon],
            distance,
            roster.traits[ship.name],
            roster.traits[target.name],
            target.kind,
            target.is_stopped,
            self.sights[ship.at, target.at],
            self._arc(ship, target) if roster.facing else None,
            self._arc(target, ship) if roster.facing else None,
        )
        return Aim(target, *dice_to_throw(roster, conditions))

    def _arc(self, ship: Ship, other: Ship) -> Cut | None:
        """Whether the other lies over this ship's bow or stern (SA-B7)."""
        if ship.at == other.at:
            return None
        gaps = [ship.at.step(ship.heading + turn).squared_distance(other.at) for turn in range(6)]
        if gaps.count(min(gaps)) > 1:
            return None  # On the line between two arcs, the broadside counts.
        return {0: Cut.BOW, _ASTERN: Cut.STERN}.get(gaps.index(min(gaps)))
