"""Changes that a side must not notice: one or more for each secret (CS-F2 to CS-F7)."""

from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from pbem.engine.orders.fields import Orders
from pbem.engine.rules import Twin
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.orders import RETURN, Intercept, Then, Withdraw
from pbem.games.coral_sea.model.state import State
from pbem.games.coral_sea.model.tables import Role
from pbem.games.coral_sea.model.units import Force


@dataclass(frozen=True)
class Secrets:
    theatre: Theatre

    def twins(self) -> list[Twin[State]]:
        return [
            Twin("a ship under a marker is damaged", self._damage_under_marker),
            Twin("a carrier has lost aircraft unseen", self._reduce_air_unit),
            Twin("a ship changes markers", self._change_markers),
            Twin("a dummy and a real force change places", self._swap_dummy),
            Twin("a force is in another port", self._change_port),
            Twin("the mission is another", self._change_mission),
            Twin("plots and standing orders differ", self._change_orders),
            Twin("the enemy has lost its sightings", self._forget_sightings, quiet=True),
            Twin("the enemy's forces have other names", self._rename, quiet=True),
            Twin("a submarine lurks at sea", self._put_submarine_to_sea, quiet=True),
            Twin("the wild card is the other draw", self._redraw_wild_card),
            Twin("the next mission is another", self._use_up_missions, quiet=True),
            Twin(
                "a marker sails from another port",
                self._sail_from_other_port,
                True,
                self._stage_marker,
            ),
            Twin("a marker sails with other ships", self._drop_escort, True, self._stage_marker),
            Twin("a submarine sails, or does not", self._keep_in_port, True, self._stage_boat),
        ]

    def _stage_marker(self, state: State, side: str, rng: Random) -> dict[str, Orders] | None:
        forces = state.forces_of(self._enemy(side))
        large = [force for force in forces if force.is_real_surface and len(force.ships) > 3]
        return self._night_voyage(state, large)

    def _stage_boat(self, state: State, side: str, rng: Random) -> dict[str, Orders] | None:
        forces = state.forces_of(self._enemy(side))
        return self._night_voyage(state, [force for force in forces if force.is_submarine])

    def _night_voyage(self, state: State, choices: list[Force]) -> dict[str, Orders] | None:
        """Clear the sea, and send one force by night to an area that two of its ports are on."""
        if state.phase == 1 or not choices:
            return None
        for force in state.forces:
            force.place, force.contact, force.standby = force.home, "", False
        for command in state.commands.values():
            command.mission, command.night_used = None, False
        voyager, ports = choices[0], self.theatre.ports(choices[0].side)
        voyager.place = voyager.home = ports[0]
        area = next(a for a in self.theatre.links[ports[0]] if a in self.theatre.links[ports[1]])
        voyager.orders = replace(voyager.orders, sail=(area,), then=Then(RETURN, ports[0]))
        return {voyager.side: {"night action": True}}

    def _voyager(self, state: State) -> Force:
        return next(force for force in state.forces if force.orders.sail)

    def _sail_from_other_port(self, state: State, side: str, rng: Random) -> bool:
        voyager = self._voyager(state)
        voyager.place = voyager.home = self.theatre.ports(voyager.side)[1]
        return True

    def _drop_escort(self, state: State, side: str, rng: Random) -> bool:
        voyager = self._voyager(state)
        others = [
            f for f in state.forces_of(voyager.side) if f.is_real_surface and f is not voyager
        ]
        if others:
            others[0].ships.append(voyager.ships.pop())
        return bool(others)

    def _keep_in_port(self, state: State, side: str, rng: Random) -> bool:
        voyager = self._voyager(state)
        voyager.orders = replace(voyager.orders, sail=())
        return True

    def _use_up_missions(self, state: State, side: str, rng: Random) -> bool:
        command = state.commands[self._enemy(side)]
        table = self.theatre.scenario.missions[self._enemy(side)]
        command.missions_used = [] if command.missions_used else list(table)
        return True

    def _enemy(self, side: str) -> str:
        return self.theatre.scenario.enemy_of(side)

    def _real_markers(self, state: State, side: str) -> list[Force]:
        forces = state.on_surface(self._enemy(side))
        return [f for f in forces if f.is_real_surface and self.theatre.uses_marker(f)]

    def _damage_under_marker(self, state: State, side: str, rng: Random) -> bool:
        ships = [ship for force in self._real_markers(state, side) for ship in force.ships]
        if ships:
            ship = rng.choice(ships)
            ship.steps = 2 if ship.damaged else 1
        return bool(ships)

    def _reduce_air_unit(self, state: State, side: str, rng: Random) -> bool:
        units = [unit for force in state.forces_of(self._enemy(side)) for unit in force.air]
        if units:
            unit = rng.choice(units)
            unit.steps = 3 - unit.steps
        return bool(units)

    def _change_markers(self, state: State, side: str, rng: Random) -> bool:
        markers = self._real_markers(state, side)
        others = [
            f for f in state.forces_of(self._enemy(side)) if f.is_real_surface and not f.at_sea
        ]
        if not (markers and others):
            return False
        first, second = rng.choice(markers), rng.choice(others)
        first.ships[0], second.ships[0] = second.ships[0], first.ships[0]
        return True

    def _swap_dummy(self, state: State, side: str, rng: Random) -> bool:
        markers = self._real_markers(state, side)
        dummies = [
            force for force in state.forces_of(self._enemy(side)) if force.role is Role.DUMMY
        ]
        if not (markers and dummies):
            return False
        real, dummy = rng.choice(markers), dummies[0]
        for name in ("place", "home", "contact", "standby"):
            kept = getattr(real, name)
            setattr(real, name, getattr(dummy, name))
            setattr(dummy, name, kept)
        return True

    def _change_port(self, state: State, side: str, rng: Random) -> bool:
        in_port = [force for force in state.forces_of(self._enemy(side)) if not force.at_sea]
        if in_port:
            force = rng.choice(in_port)
            ports = [port for port in self.theatre.ports(force.side) if port != force.home]
            force.place = force.home = rng.choice(ports)
        return bool(in_port)

    def _change_mission(self, state: State, side: str, rng: Random) -> bool:
        command = state.commands[self._enemy(side)]
        table = self.theatre.scenario.missions[self._enemy(side)]
        command.mission = rng.choice([each for each in table if each != command.mission])
        return True

    def _change_orders(self, state: State, side: str, rng: Random) -> bool:
        force = rng.choice(state.forces_of(self._enemy(side)))
        route = (rng.choice(self.theatre.links[force.place]),)
        withdraw = rng.choice([each for each in Withdraw if each != force.orders.withdraw])
        force.orders = replace(force.orders, sail=route, withdraw=withdraw)
        air = state.commands[force.side].air_orders
        for name, orders in air.items():
            air[name] = replace(orders, intercept=rng.choice(list(Intercept)))
        return True

    def _forget_sightings(self, state: State, side: str, rng: Random) -> bool:
        sightings = state.commands[self._enemy(side)].sightings
        had_any = bool(sightings)
        sightings.clear()
        return had_any

    def _rename(self, state: State, side: str, rng: Random) -> bool:
        forces = state.forces_of(self._enemy(side))
        for force, number in zip(forces, rng.sample(range(1000), len(forces)), strict=True):
            force.name = f"Unit {number}"
        return True

    def _put_submarine_to_sea(self, state: State, side: str, rng: Random) -> bool:
        boats = [f for f in state.forces_of(self._enemy(side)) if f.is_submarine and not f.at_sea]
        if boats:
            boat = rng.choice(boats)
            boat.place, boat.standby = rng.choice(self.theatre.scoring_areas), True
            boat.orders = replace(boat.orders, intercept=Intercept.NEVER)
        return bool(boats)

    def _redraw_wild_card(self, state: State, side: str, rng: Random) -> bool:
        """Hidden from both sides, since not even Japan knows the draw (CS-F7)."""
        state.wild_card_is_real = not state.wild_card_is_real
        return True
