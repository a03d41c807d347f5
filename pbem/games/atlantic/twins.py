"""Changes that a side must not notice, at least one for each secret (AT-F2 to AT-F4, AT-111)."""

from collections.abc import Callable, Mapping
from itertools import product
from random import Random

from msgspec.structs import replace

from pbem.engine.orders.fields import Orders
from pbem.engine.rules import Twin
from pbem.games.atlantic.model.orders import ForceOrders, Purchase, When
from pbem.games.atlantic.model.state import Arrival, Navy, Stage, State, Unit
from pbem.games.atlantic.model.terms import PILOT, Alliance, Arm, Impulse, Power
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules.forces import enlist

Change = Callable[[Navy, State, Random], bool]
Staging = Callable[[State, str, Random], Mapping[str, Orders] | None]


class Secrets:
    def __init__(self, theatre: Theatre) -> None:
        self.theatre = theatre

    def twins(self) -> list[Twin[State]]:
        orders = [
            self._twin("patrols and doctrine", self._change_forces),
            self._twin("actions, builds, loans and the date of war", self._change_policy),
            self._twin("a convoy route", self._change_route),
        ]
        if not self.theatre.fog:
            return orders
        located = self._twin("which lines are located", self._locate_a_line, self._lie_low)
        return [
            *orders,
            *[located] * bool(self.theatre.scenario.direction_finding),
            self._twin("where a submarine is", self._move_submarine),
            self._twin("the pools", self._scrap_a_unit),
            self._twin("saved build points and the spiral", self._fill_the_yards, self._lie_low),
            self._twin("a submarine under the hunters", self._move_under_hunters, self._lie_low),
            self._twin("one more submarine in port", self._launch_submarine, self._lie_low),
            self._twin("the number of a submarine in combat", self._renumber, self._attack),
        ]

    def _twin(self, name: str, change: Change, stage: Staging | None = None) -> Twin[State]:
        def behind_the_back_of(state: State, side: str, rng: Random) -> bool:
            enemies = state.of(self.theatre.alliance_of(side).enemy)
            return any(change(navy, state, rng) for navy in enemies)

        return Twin(name, behind_the_back_of, stage is not None, stage)

    def _lie_low(self, state: State, side: str, rng: Random) -> Mapping[str, Orders]:
        """The enemy buys nothing and commits no submarine, while this side hunts."""
        alliance = self.theatre.alliance_of(side)
        for navy in state.of(alliance.enemy):
            navy.orders.policy = replace(navy.orders.policy, build=(), lend=0)
            for name, force in navy.orders.forces.items():
                if force.arm is Arm.SUBMARINES:
                    navy.orders.forces[name] = ForceOrders(
                        force.units, arm=force.arm, commit=When.NEVER
                    )
        for navy in state.of(alliance):
            for name, force in navy.orders.forces.items():
                navy.orders.forces[name] = replace(force, hunt=When.ALWAYS, box=None)
        return {}

    def _attack(self, state: State, side: str, rng: Random) -> Mapping[str, Orders] | None:
        """Every boat at war is upon the biggest convoy, and none joins them from the yards."""
        convoys = state.navies[Power.COMMONWEALTH].convoys.at_sea
        if self.theatre.alliance_of(side) is Alliance.AXIS or not convoys:
            return None
        area, end = max(convoys, key=convoys.__getitem__), self.theatre.scenario.calendar.turns
        for navy in state.of(Alliance.AXIS):
            navy.orders.policy = replace(navy.orders.policy, build=())
            navy.yards.spiral = [replace(each, turn=end + 1) for each in navy.yards.spiral]
            for boat in self._submarines(navy) if navy.power in state.situation.at_war else ():
                boat.place, boat.box = area, self.theatre.scenario.search.highest_box
            for name, force in navy.orders.forces.items():
                if force.arm is Arm.SUBMARINES:
                    navy.orders.forces[name] = replace(force, patrol=area, commit=When.ALWAYS)
        return {}

    def _renumber(self, navy: Navy, state: State, rng: Random) -> bool:
        """Boats are numbered as they are built, so a number would tell how many there are."""
        theatre, pool = self.theatre, navy.yards.pool
        for boat, spare in product(self._submarines(navy), pool):
            if theatre.rating(spare) == theatre.rating(boat.name):
                name = navy.orders.force_of(boat.name)
                force = navy.orders.forces[name]
                units = tuple(spare if unit == boat.name else unit for unit in force.units)
                navy.orders.forces[name] = replace(force, units=units)
                pool[pool.index(spare)], boat.name = boat.name, spare
                return True
        return False

    def _submarines(self, navy: Navy) -> list[Unit]:
        return [unit for unit in navy.units if self.theatre.arm(unit.name) is Arm.SUBMARINES]

    def _change_forces(self, navy: Navy, state: State, rng: Random) -> bool:
        areas = [area.name for area in self.theatre.scenario.areas if not area.closed_to]
        for name, force in navy.orders.forces.items():
            navy.orders.forces[name] = replace(
                force,
                patrol=rng.choice([area for area in areas if area != force.patrol]),
                hunt=rng.choice(list(When)),
                withdraw_at=(force.withdraw_at + 1) % 100,
            )
        return bool(navy.orders.forces)

    def _change_policy(self, navy: Navy, state: State, rng: Random) -> bool:
        for each in state.of(navy.power.alliance):
            policy = each.orders.policy
            each.orders.policy = replace(
                policy,
                actions=() if policy.actions else (Impulse.IDLE,),
                build=(Purchase(PILOT), *policy.build),
                lend=int(not policy.lend),
                declare={enemy: turn + 1 for enemy, turn in policy.declare.items()},
            )
        return True

    def _change_route(self, navy: Navy, state: State, rng: Random) -> bool:
        for name, route in navy.orders.routes.items():
            navy.orders.routes[name] = replace(route, points=route.points + 1)
        return bool(navy.orders.routes)

    def _move_submarine(self, navy: Navy, state: State, rng: Random) -> bool:
        for boat in self._submarines(navy):
            boat.place = rng.choice([area for area in self.theatre.areas if area != boat.place])
            boat.box = rng.randint(0, self.theatre.scenario.search.highest_box)
        return bool(self._submarines(navy))

    def _move_under_hunters(self, navy: Navy, state: State, rng: Random) -> bool:
        patrols = [f.patrol for n in state.of(Alliance.ALLIES) for f in n.orders.forces.values()]
        boats = [boat for boat in self._submarines(navy) if boat.place not in patrols]
        if not (boats and any(patrols) and navy.power in state.situation.at_war):
            return False
        boats[0].place = rng.choice([each for each in patrols if each])
        boats[0].box = self.theatre.scenario.search.highest_box
        return True

    def _locate_a_line(self, navy: Navy, state: State, rng: Random) -> bool:
        if navy.power.alliance is not Alliance.ALLIES:
            return False
        fixes, area = dict(state.fixes or {}), rng.choice(list(self.theatre.areas))
        state.fixes = fixes | {area: fixes.get(area, 0) + 1}
        return True

    def _launch_submarine(self, navy: Navy, state: State, rng: Random) -> bool:
        boats = [unit for unit in navy.yards.pool if self.theatre.arm(unit) is Arm.SUBMARINES]
        packs = [name for name, force in navy.orders.forces.items() if force.arm is Arm.SUBMARINES]
        if boats and packs:
            navy.yards.pool.remove(boats[0])
            navy.units.append(Unit(boats[0], self.theatre.scenario.powers[navy.power].home_port))
            enlist(self.theatre, navy, packs[0], boats[0])
        return bool(boats and packs)

    def _scrap_a_unit(self, navy: Navy, state: State, rng: Random) -> bool:
        if not navy.yards.pool:
            return False
        navy.yards.gone.append(navy.yards.pool.pop(rng.randrange(len(navy.yards.pool))))
        return True

    def _fill_the_yards(self, navy: Navy, state: State, rng: Random) -> bool:
        navy.yards.build_points += rng.randint(1, 9)
        hulls = [unit for unit in navy.yards.pool if len(self.theatre.rating(unit).cost) > 1]
        for hull in hulls[:1]:
            navy.yards.pool.remove(hull)
            navy.yards.spiral.append(Arrival(state.situation.turn + 1, Stage.HULL, hull))
        return True
