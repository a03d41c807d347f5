"""What each weapon fires at, how many dice it throws, and what they need."""

from collections.abc import Hashable, Iterator, Sequence

import msgspec

from pbem.engine.hexes import Hex
from pbem.games.samar.model.events import Cut, Hindrance
from pbem.games.samar.model.scenario import enemy_of
from pbem.games.samar.model.state import Ship
from pbem.games.samar.model.tables import ALLIES, SIDES, Box, Trait
from pbem.games.samar.rules import damage, weather
from pbem.games.samar.rules.battle import Battle
from pbem.games.samar.rules.weather import Sight

_FACES = 6
_ASTERN = 3
# Half the rolls on the gunnery table cost no hull, so it takes about two hits a box to sink a ship.
_HITS_FOR_A_BOX = 2


class Aim(msgspec.Struct, frozen=True):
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


class _Choice(msgspec.Struct, frozen=True):
    aim: Aim
    enough: int
    """The sixths of a hit that should sink the target."""


def declare(battle: Battle, weapons: Sequence[Box], sides: Sequence[str] = SIDES) -> list[Shot]:
    """Every shot of an impulse, fixed before any is rolled, since all are simultaneous."""
    return [shot for side in sides for shot in _TargetChooser(battle, side).shots(weapons)]


class _TargetChooser:
    """Shares out one side's fire (SA-B6). Ships in a hex share the work of finding targets."""

    def __init__(self, battle: Battle, side: str) -> None:
        self.battle, self.side, self.fire = battle, side, battle.scenario.fire
        self.enemies = battle.state.fleet(enemy_of(side))
        self.places = {enemy.at for enemy in self.enemies}
        self.sixths_aimed_at = {enemy.name: 0 for enemy in self.enemies}
        self.ranges: dict[Hex, dict[Hex, int]] = {}
        self.sights: dict[tuple[Hex, Hex], Sight] = {}
        self.choices: dict[Hashable, list[_Choice] | None] = {}

    def shots(self, weapons: Sequence[Box]) -> Iterator[Shot]:
        for ship in self.battle.state.fleet(self.side) if self.enemies else ():
            if ship.at not in self.ranges:
                self.ranges[ship.at] = {place: ship.at.distance(place) for place in self.places}
            least = min(self.ranges[ship.at].values())
            for weapon in weapons:
                if not ship.boxes[weapon] or (reach := self._reach(ship, weapon)) < least:
                    continue
                if aim := self._choose(ship, weapon, reach):
                    self.sixths_aimed_at[aim.target.name] += aim.sixths_of_a_hit
                    yield Shot(aim.target, aim.dice, aim.hit_on, aim.cuts, ship, weapon)

    def _choose(self, ship: Ship, weapon: Box, reach: int) -> Aim | None:
        battle, preferred = self.battle, self.battle.signal(ship).targets
        traits = battle.roster.traits[ship.name]
        # All that `_targets` and `_ranked` ask of the firing ship.
        alike = ship.at, ship.heading, traits, weapon, ship.boxes[weapon], reach, preferred
        if alike not in self.choices:
            targets = self._targets(ship.at, weapon, reach, preferred)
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
            aimed_at = self.sixths_aimed_at
            return next(
                (c for c in choices if aimed_at[c.aim.target.name] < c.enough), choices[0]
            ).aim
        return None

    def _targets(
        self, at: Hex, weapon: Box, reach: int, preferred: Sequence[str]
    ) -> list[Ship] | None:
        """Those in sight that the orders put first, or None if there is nothing in reach."""
        ranges, names = self.ranges[at], self.battle.roster.names
        near = [enemy for enemy in self.enemies if ranges[enemy.at] <= reach]
        if weapon is Box.TORPEDO and preferred:
            near = [enemy for enemy in near if not names[enemy.name].isdisjoint(preferred)]
        if not near:
            return None
        places = {enemy.at for enemy in near}
        in_sight = {place for place in places if self._sight(at, place) is not Sight.BLOCKED}
        seen = [enemy for enemy in near if enemy.at in in_sight]
        ranked = ([enemy for enemy in seen if name in names[enemy.name]] for name in preferred)
        return next(filter(None, ranked), seen)

    def _ranked(self, ship: Ship, weapon: Box, targets: list[Ship]) -> list[_Choice]:
        """Hulls that it can pierce, if there are any: the likeliest hits, then the weakest."""
        battle, hull = self.battle, Box.HULL
        soft = [target for target in targets if damage.pierces(battle, weapon, target, hull)]
        for_a_box = _FACES * (1 if weapon is Box.TORPEDO else _HITS_FOR_A_BOX)
        aims = [self._aim(ship, weapon, target) for target in soft or targets]
        charmed = battle.roster.charmed
        aims.sort(
            key=lambda a: (-a.sixths_of_a_hit, a.target.boxes[hull], a.target.name in charmed)
        )
        return [_Choice(aim, for_a_box * aim.target.boxes[hull]) for aim in aims]

    def _sight(self, start: Hex, end: Hex) -> Sight:
        if (start, end) not in self.sights:
            self.sights[start, end] = weather.sight(self.battle, start, end)
        return self.sights[start, end]

    def _reach(self, ship: Ship, weapon: Box) -> int:
        """The longest range at which it will fire now, or -1 for none."""
        if weapon is not Box.TORPEDO:
            return self.fire.gun_ranges[weapon]
        order = self.battle.signal(ship).torpedoes
        if not ship.loaded or order is None or order.range is None:
            return -1
        return min(order.range, self.fire.torpedo_reach(ship.side))

    def _aim(self, ship: Ship, weapon: Box, target: Ship) -> Aim:
        """Multiply all the cuts, then round up once (SA-G6)."""
        numerator, denominator, cuts = ship.boxes[weapon], 1, []
        for cut, times, divisor in self._cuts(ship, weapon, target):
            numerator, denominator = numerator * times, denominator * divisor
            cuts.append(cut)
        hit_on = self.fire.hit_on - self._bonus(ship, weapon, target)
        return Aim(target, -(-numerator // denominator), hit_on, tuple(cuts))

    def _cuts(self, ship: Ship, weapon: Box, target: Ship) -> Iterator[tuple[Cut, int, int]]:
        """Each cut, with its numerator and denominator (SA-21, SA-22, SA-29, SA-B7, SA-B8)."""
        fire = self.fire
        if weapon is Box.PRIMARY and Trait.UNWIELDY in self.battle.roster.traits[ship.name]:
            yield Cut.UNWIELDY, 1, fire.unwieldy_divisor
        elif weapon is Box.PRIMARY and target.kind.is_small:
            yield Cut.SMALL_TARGET, 1, fire.small_target_divisor
        if self.sights[ship.at, target.at] is Sight.SMOKY:
            yield Cut.SMOKE, 1, fire.smoke_divisor
        if weapon is Box.TORPEDO:
            if (beyond := self.ranges[ship.at][target.at] - fire.torpedo_range) > 0:
                yield Cut.LONG_RANGE, 1, fire.long_lance_divisors[beyond - 1]
        elif (arc := self._arc(ship, target)) is not None:
            yield arc, fire.bow_percent if arc is Cut.BOW else fire.stern_percent, 100

    def _bonus(self, ship: Ship, weapon: Box, target: Ship) -> int:
        """What is added to each die (SA-20, SA-24, SA-B5, SA-B8)."""
        fire, distance = self.fire, self.ranges[ship.at][target.at]
        if target.name in self.battle.roster.charmed:
            return 0
        bonus = (distance <= fire.point_blank) + target.is_stopped
        if weapon is Box.TORPEDO:
            return min(bonus, fire.bonus_cap) if distance <= fire.torpedo_range else 0
        bonus += self._arc(target, ship) is not None
        if ship.side == ALLIES:
            return min(bonus + fire.allied_bonus, fire.allied_bonus_cap)
        return min(bonus, fire.bonus_cap)

    def _arc(self, ship: Ship, other: Ship) -> Cut | None:
        """Whether the other lies over this ship's bow or stern, if facing is in play."""
        if not self.battle.roster.facing or ship.at == other.at:
            return None
        gaps = [ship.at.step(ship.heading + turn).squared_distance(other.at) for turn in range(6)]
        if gaps.count(min(gaps)) > 1:
            return None  # On the line between two arcs, the broadside counts.
        return {0: Cut.BOW, _ASTERN: Cut.STERN}.get(gaps.index(min(gaps)))
