"""What each weapon fires at, how many dice it throws, and what they need."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial

import msgspec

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


class Shot(msgspec.Struct, frozen=True):
    ship: Ship
    weapon: Box
    target: Ship
    dice: int
    hit_on: int
    cuts: tuple[Cut, ...]

    @property
    def sixths_of_a_hit(self) -> int:
        """The hits to be expected, times six to keep to whole numbers."""
        return self.dice * (_FACES + 1 - self.hit_on)


def declare(battle: Battle, weapons: Sequence[Box], sides: Sequence[str] = SIDES) -> list[Shot]:
    """Every shot of an impulse, fixed before any is rolled, since all are simultaneous."""
    return [shot for side in sides for shot in _TargetChooser(battle, side).shots(weapons)]


class _TargetChooser:
    """Shares out one side's fire (SA-B6)."""

    def __init__(self, battle: Battle, side: str) -> None:
        self.battle, self.side = battle, side
        self.enemies = battle.state.fleet(enemy_of(side))
        self.sight = cache(partial(weather.sight, battle))
        self.sixths_aimed_at: Counter[str] = Counter()

    def shots(self, weapons: Sequence[Box]) -> Iterator[Shot]:
        for ship in self.battle.state.fleet(self.side):
            for weapon in weapons:
                if ship.boxes[weapon] and (shot := self._aim(ship, weapon)):
                    self.sixths_aimed_at[shot.target.name] += shot.sixths_of_a_hit
                    yield shot

    def _aim(self, ship: Ship, weapon: Box) -> Shot | None:
        battle, preferred = self.battle, self.battle.signal(ship).targets
        reach = self._reach(ship, weapon)
        near = [enemy for enemy in self.enemies if ship.at.distance(enemy.at) <= reach]
        if weapon is Box.TORPEDO and preferred:
            near = [enemy for enemy in near if any(map(enemy.answers_to, preferred))]
        if not near:
            return None
        if battle.impulse < ship.silent_until:
            battle.note(ship, Hindrance.SILENT)
            return None
        if battle.cycles_so_far in ship.bridge_out:
            battle.note(ship, Hindrance.BRIDGE_OUT)
            return None
        seen = [enemy for enemy in near if self.sight(ship.at, enemy.at) is not Sight.BLOCKED]
        if not seen:
            battle.note(ship, Hindrance.NO_SIGHT)
            return None
        ranked = ([enemy for enemy in seen if enemy.answers_to(name)] for name in preferred)
        first_choice = next(filter(None, ranked), seen)
        return max((self._shot(ship, weapon, enemy) for enemy in first_choice), key=self._priority)

    def _reach(self, ship: Ship, weapon: Box) -> int:
        """The longest range at which it will fire now, or -1 for none."""
        if weapon is not Box.TORPEDO:
            return self.battle.scenario.fire.gun_ranges[weapon]
        order = self.battle.signal(ship).torpedoes
        if not ship.loaded or order is None or order.range is None:
            return -1
        return min(order.range, self.battle.scenario.fire.torpedo_reach(ship.side))

    def _priority(self, shot: Shot) -> tuple[bool, bool, int, int, int]:
        target = shot.target
        hull = target.boxes[Box.HULL]
        enough = _FACES * hull * (1 if shot.weapon is Box.TORPEDO else _HITS_FOR_A_BOX)
        return (
            damage.pierces(self.battle, shot.weapon, target, Box.HULL),
            self.sixths_aimed_at[target.name] < enough,
            shot.sixths_of_a_hit,
            -hull,
            Trait.CHARMED not in self.battle.roster.traits[target.name],
        )

    def _shot(self, ship: Ship, weapon: Box, target: Ship) -> Shot:
        """Multiply all the cuts, then round up once (SA-G6)."""
        cuts = list(self._cuts(ship, weapon, target))
        numerator, denominator = ship.boxes[weapon], 1
        for _, times, divisor in cuts:
            numerator, denominator = numerator * times, denominator * divisor
        hit_on = self.battle.scenario.fire.hit_on - self._bonus(ship, weapon, target)
        return Shot(
            ship, weapon, target, -(-numerator // denominator), hit_on, tuple(c[0] for c in cuts)
        )

    def _cuts(self, ship: Ship, weapon: Box, target: Ship) -> Iterator[tuple[Cut, int, int]]:
        """Each cut, with its numerator and denominator (SA-21, SA-22, SA-29, SA-B7, SA-B8)."""
        fire = self.battle.scenario.fire
        if weapon is Box.PRIMARY and Trait.UNWIELDY in self.battle.roster.traits[ship.name]:
            yield Cut.UNWIELDY, 1, fire.unwieldy_divisor
        elif weapon is Box.PRIMARY and target.kind.is_small:
            yield Cut.SMALL_TARGET, 1, fire.small_target_divisor
        if self.sight(ship.at, target.at) is Sight.SMOKY:
            yield Cut.SMOKE, 1, fire.smoke_divisor
        if weapon is Box.TORPEDO:
            if (beyond := ship.at.distance(target.at) - fire.torpedo_range) > 0:
                yield Cut.LONG_RANGE, 1, fire.long_lance_divisors[beyond - 1]
        elif (arc := self._arc(ship, target)) is not None:
            yield arc, fire.bow_percent if arc is Cut.BOW else fire.stern_percent, 100

    def _bonus(self, ship: Ship, weapon: Box, target: Ship) -> int:
        """What is added to each die (SA-20, SA-24, SA-B5, SA-B8)."""
        fire, distance = self.battle.scenario.fire, ship.at.distance(target.at)
        if Trait.CHARMED in self.battle.roster.traits[target.name]:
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
