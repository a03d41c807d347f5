"""The computer as Japan, where men can slip from post to post (TA-B15 to TA-B18).

It fires from ambush, slips away before the ships can answer, and falls on Marines who are few or
broken. Dummies choose posts as men do, shift as often, and draw lots with them for the new ones.
"""

from collections.abc import Iterator
from functools import cache, partial
from math import fsum
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from pbem.games.tarawa.computer.defence import Defence, Stack
from pbem.games.tarawa.computer.styles import Defending
from pbem.games.tarawa.computer.tactics import EASY_RANGE, left_by, worth_of
from pbem.games.tarawa.model.orders import BLANK, Odds, StackOrders
from pbem.games.tarawa.model.scenario import US, Kind
from pbem.games.tarawa.model.state import by_hex
from pbem.games.tarawa.orders.rehearsal import Staff
from pbem.games.tarawa.rules import infiltration, shots
from pbem.games.tarawa.rules.close_combat import strength

_CROWDED, _BEYOND_AMBUSH, _THREAT_RANGE = 3, 0.5, 2
_HELPED_BY_SURPRISE, _LOST_TO_A_VEHICLE = 1, 0.4
_DUMMYS_WHIM = 3
"""Men far from the fight stay unseen the longest, so dummies must wander there too."""
_EXCHANGES = 0.7
"""Over a half, since an exchange of posts is often out of reach."""


class Sortie(NamedTuple):
    merit: float
    by: str
    """The hex that it slips to, or stays in."""
    end: str
    """The same, unless it then advances."""


class Infiltration(Defence):
    def __init__(self, staff: Staff, rng: Random, style: Defending) -> None:
        super().__init__(staff, rng, style)
        self.habits = style.stealthy
        self.given: dict[str, StackOrders] = {}
        self.attacked: set[str] = set()
        self.rebuilt: dict[str, str] = {}
        self._siting = cache(self._siting_of)

    def orders(self) -> dict[str, StackOrders]:
        stacks: list[Stack] = self.rng.sample(list(self.stacks.values()), len(self.stacks))
        men = [stack for stack in stacks if stack[0].kind is not Kind.DUMMY]
        for stack in men:
            self.given[stack[0].name] = self._fight(stack)
        masked = [stack for stack in men if self._ends_masked(stack)]
        shifting = [stack for stack in masked if self.given[stack[0].name].slip]
        # Those who would only lie low are the easiest to guess, and so draw lots first.
        shifting.sort(key=lambda stack: self.posts[stack[0].name] != stack[0].at)
        dummies = [stack for stack in stacks if stack[0].kind is Kind.DUMMY]
        self._bluff(dummies, shifting, len(shifting) / max(1, len(masked)))
        return self.given

    def _fight(self, stack: Stack) -> StackOrders:
        head, habits = stack[0], self.habits
        if head.facing:
            return replace(self._lay_gun(head), reveal_at=habits.guns_open_at)
        drill = self._fire_discipline(stack)
        if head.at in self.enemy or head.caught or all(unit.broken for unit in stack):
            return drill
        attack = max(self._counter_attacks(stack), default=None)
        if attack and attack.merit > habits.least_profit:
            self.attacked.add(attack.end)
            return self._go(stack, drill, attack, slips=attack.by != head.at)
        dodges = not head.concealed and self.rng.random() < self._need_to_dodge(stack)
        best = max(self._posts(stack, 0 if dodges else habits.inertia, hides=dodges))
        slips = best.by != head.at or (dodges and self.island.is_cover(head.at))
        return self._go(stack, drill, best, slips=slips)

    def _need_to_dodge(self, stack: Stack) -> float:
        habits, here = self.habits, stack[0].at
        if not habits.weighs_the_risk:
            return habits.dodges * (self.turns_left > 1)
        if not any(self._targets(here, self._reach(stack))):
            return 1
        seen = by_hex(unit for unit in self.ours if not unit.concealed)
        worths = {at: fsum(worth_of(self.island, u) for u in units) for at, units in seen.items()}
        likelier = sum(worth > worths[here] for worth in worths.values())
        is_marked = likelier <= len(self.island.scenario.naval_gunfire.ships)
        return habits.dodges * is_marked * (self.turns_left > 1)

    def _fire_discipline(self, stack: Stack) -> StackOrders:
        head, drill = stack[0], self._discipline(stack)
        if not head.concealed or self.turns_left == 1:
            return drill
        targets = list(self._targets(head.at, self._reach(stack)))
        if not (targets and self.ground.ocean.issuperset(targets)):
            return replace(drill, reveal_at=self.habits.opens_at)
        return replace(drill, hold_fire=self.rng.random() >= self.habits.greets_waders)

    def _go(self, stack: Stack, drill: StackOrders, sortie: Sortie, *, slips: bool) -> StackOrders:
        self.post(stack, sortie.end)
        orders = replace(drill, slip=sortie.by if slips else None)
        if sortie.end == sortie.by:
            return orders
        return replace(orders, advance=sortie.end, min_odds=Odds.ANY)

    def _starts(self, stack: Stack) -> list[str]:
        here = stack[0].at
        holes = (at for at in infiltration.bolt_holes(self.island, here) if at not in self.enemy)
        return [here, *(at for at in holes if at != here and self.has_room(stack, at))]

    def _posts(self, stack: Stack, inertia: float, *, hides: bool = False) -> Iterator[Sortie]:
        """An objective with no cover is reached by an advance."""
        here = stack[0].at
        for by in self._starts(stack):
            bare = (
                at for at in self.walks[by] if at in self.known.holders and at not in self.enemy
            )
            for end in (by, *(at for at in bare if not self.island.is_cover(at))):
                stays = by == here and end == here
                toll = 0 if stays else inertia
                toll += _CROWDED * (hides and stays and not self.island.is_cover(here))
                yield Sortie(self._merit(stack, end) - toll, by, end)

    def _merit(self, stack: Stack, place: str) -> float:
        company = [unit for unit in self.company(stack, place) if not unit.broken]
        is_real = stack[0].kind is not Kind.DUMMY
        merit = self._siting(place) + self.habits.whim * self.rng.random()
        merit += 0 if is_real else _DUMMYS_WHIM * self.rng.random()
        if all(unit.is_leader for unit in stack):
            return merit + _CROWDED * any(unit.half_squads for unit in company)
        if place in self.known.holders and is_real:
            is_lost = self.known.holders[place] == US
            if is_lost or self.turns_left == 1:
                company = [unit for unit in company if unit.kind is not Kind.DUMMY]
            merit += self.habits.objective * is_lost * (not company)
        if any(not unit.is_leader for unit in company):
            return merit - _CROWDED
        return merit + self._holding(place)

    def _holding(self, place: str) -> float:
        if place not in self.known.holders:
            return 0
        is_threatened = any(self.ground.range(place, at) <= _THREAT_RANGE for at in self.targets)
        return self.habits.objective * (1 if is_threatened else 0.5) * (1 + (self.turns_left == 1))

    def _siting_of(self, place: str) -> float:
        """What any stack would gain and risk there."""
        habits, ground, cover = self.habits, self.ground, self.island.cover(place)
        surprise = self.island.scenario.fire.surprise_range
        shots_from_it = (
            left_by(self.island.cover(at))
            * (1 if ground.range(place, at) <= surprise else _BEYOND_AMBUSH)
            for at in self._targets(place, max(surprise, EASY_RANGE))
        )
        gap = min((ground.range(place, at) for at in self.known.holders), default=0)
        pressed = sum(self.resistance.get(at, 0) > 0 for at in ground.neighbours[place])
        return (
            habits.ambush * max(shots_from_it, default=0)
            + habits.cover * cover
            - habits.nearness * gap
            - habits.caution * (self._harm(place, cover) + pressed / 2)
        )

    def _counter_attacks(self, stack: Stack) -> Iterator[Sortie]:
        fit = [unit for unit in stack if not unit.broken]
        if not any(unit.half_squads for unit in fit):
            return
        here, wire = stack[0].at, self.island.works.wire
        forsaken = self._holding(here) * (len(self.posted[here]) == len(stack))
        profit = cache(lambda end, unseen: self._profit(fit, end, unseen=unseen))
        for by in self._starts(stack):
            for end in self.walks[by]:
                if end in self.enemy and end not in wire and end not in self.attacked:
                    gain = profit(end, by != here) - forsaken / 2
                    yield Sortie(gain + self.island.cover(by) / 10, by, end)

    def _profit(self, ours: Stack, place: str, *, unseen: bool) -> float:
        """The worth that a fight hand to hand should kill, less that which it risks (TA-B10)."""
        island, table, theirs = self.island, self.island.scenario.close_combat, self.enemy[place]
        stake = self.habits.thrift * fsum(worth_of(island, unit) for unit in ours)
        if any(unit.concealed for unit in theirs):
            return -stake
        if men := [unit for unit in theirs if unit.is_infantry]:
            attack, fit = strength(island, ours), [unit for unit in men if not unit.broken]
            number = table.kill_number(attack, strength(island, men)) + table.hand_to_hand
            kills = shots.chance(
                number + unseen * _HELPED_BY_SURPRISE - table.broken_target * (not fit)
            )
            reply = table.kill_number(strength(island, fit) / (1 + unseen), attack)
            dies = shots.chance(reply + table.hand_to_hand - 1 - unseen) if fit else 0
        else:
            men, dies = theirs[:1], _LOST_TO_A_VEHICLE
            number = table.half_squad_against_vehicle + ours[0].half_squads
            kills = shots.chance(number - table.open_topped * island.chassis(men[0]).open_topped)
        prize = fsum(worth_of(island, unit) for unit in men) + self._holding(place)
        # Whoever wins is left in plain view.
        return (
            kills * prize
            - dies * stake
            - self.habits.caution * self._harm(place, island.cover(place))
        )

    def _ends_masked(self, stack: Stack) -> bool:
        orders, head = self.given[stack[0].name], stack[0]
        return not orders.advance and bool(orders.slip or (head.concealed and not head.hidden))

    def _bluff(self, dummies: list[Stack], shifting: list[Stack], share: float) -> None:
        """As great a share of the dummies takes a new post as of the men who will show as "?"."""
        most = self.island.scenario.defences.dummies_rebuilt
        spares = infiltration.spent_dummies(self.known.units)[:most]
        due = self.habits.feints * share * (len(dummies) + len(spares)) - self.rng.random()
        sites = infiltration.dummy_sites(self.island, self.ours, self.enemy) if spares else []
        for spare in spares:
            if free := [at for at in sites if not self.posted.get(at)]:
                best = max(free, key=partial(self._merit, [spare]))
                site = self.rebuilt[spare.name] = self._draw_lots(best, sites, shifting)
                self.posted.setdefault(site, []).append(spare)
                due -= 1
        for stack in dummies:
            here, orders = stack[0].at, BLANK
            free = [at for at in self._starts(stack) if not self.posted.get(at)]
            if free and (due > 0 or self.company(stack, here)):
                best = max(free, key=partial(self._merit, stack))
                holes = infiltration.bolt_holes(self.island, here)
                end = self._draw_lots(best, holes, shifting)
                self.post(stack, end)
                orders, due = replace(BLANK, slip=end), due - 1
            self.given[stack[0].name] = orders

    def _draw_lots(self, post: str, within_reach: list[str], shifting: list[Stack]) -> str:
        """The dummy's post, which it often exchanges for that of men on the move."""
        for stack in shifting if self.rng.random() < _EXCHANGES else ():
            name, theirs = stack[0].name, self.posts[stack[0].name]
            is_free = self.known.holders.get(theirs) != US and not self.company(stack, theirs)
            may_go = post in infiltration.bolt_holes(self.island, stack[0].at)
            if is_free and may_go and theirs in within_reach:
                shifting.remove(stack)
                self.post(stack, post)
                self.given[name] = replace(self.given[name], slip=post)
                return theirs
        return post
