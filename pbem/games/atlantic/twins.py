"""Changes that a side must not notice, at least one for each secret (AT-F2 to AT-F4)."""

from collections.abc import Callable, Mapping
from random import Random

from msgspec.structs import replace

from pbem.engine.orders.fields import Orders
from pbem.engine.rules import Twin
from pbem.games.atlantic.forces import enlist
from pbem.games.atlantic.orders import ForceOrders, Purchase, When
from pbem.games.atlantic.state import Arrival, Navy, Stage, State, Unit
from pbem.games.atlantic.terms import PILOT, Alliance, Arm
from pbem.games.atlantic.theatre import Theatre

Change = Callable[[Navy, State, Random], bool]


class Secrets:
    def __init__(self, theatre: Theatre) -> None:
        self.theatre = theatre

    def twins(self) -> list[Twin[State]]:
        orders = [
            self._twin("a patrol", self._change_patrol),
            self._twin("doctrine", self._change_doctrine),
            self._twin("the build list", self._change_build_list),
            self._twin("a convoy route", self._change_route),
        ]
        if not self.theatre.fog:
            return orders
        return [
            *orders,
            self._twin("where a submarine is", self._move_submarine),
            self._twin("the pools", self._scrap_a_unit),
            self._twin("saved build points", self._add_build_points, quiet=True),
            self._twin("the spiral", self._lay_down_a_hull, quiet=True),
            self._twin("a submarine under the hunters", self._move_under_hunters, quiet=True),
            self._twin("one more submarine in port", self._launch_submarine, quiet=True),
        ]

    def _twin(self, name: str, change: Change, *, quiet: bool = False) -> Twin[State]:
        def behind_the_back_of(state: State, side: str, rng: Random) -> bool:
            enemies = state.of(self.theatre.alliance_of(side).enemy)
            return any(change(navy, state, rng) for navy in enemies)

        return Twin(name, behind_the_back_of, quiet, self._lie_low if quiet else None)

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

    def _submarines(self, navy: Navy) -> list[Unit]:
        return [unit for unit in navy.units if self.theatre.arm(unit.name) is Arm.SUBMARINES]

    def _change_patrol(self, navy: Navy, state: State, rng: Random) -> bool:
        for name, force in navy.orders.forces.items():
            areas = [a.name for a in self.theatre.scenario.areas if not a.closed_to]
            patrol = rng.choice([area for area in areas if area != force.patrol])
            navy.orders.forces[name] = replace(force, patrol=patrol)
        return bool(navy.orders.forces)

    def _change_doctrine(self, navy: Navy, state: State, rng: Random) -> bool:
        for name, force in navy.orders.forces.items():
            navy.orders.forces[name] = replace(force, withdraw_at=(force.withdraw_at + 1) % 100)
        return bool(navy.orders.forces)

    def _change_build_list(self, navy: Navy, state: State, rng: Random) -> bool:
        policy = navy.orders.policy
        navy.orders.policy = replace(policy, build=(Purchase(PILOT), *policy.build))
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

    def _add_build_points(self, navy: Navy, state: State, rng: Random) -> bool:
        navy.yards.build_points += rng.randint(1, 9)
        return True

    def _lay_down_a_hull(self, navy: Navy, state: State, rng: Random) -> bool:
        hulls = [unit for unit in navy.yards.pool if len(self.theatre.rating(unit).cost) > 1]
        if hulls:
            navy.yards.pool.remove(hulls[0])
            navy.yards.spiral.append(Arrival(state.situation.turn + 1, Stage.HULL, hulls[0]))
        return bool(hulls)
