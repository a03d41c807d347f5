"""Changes that a side must not notice: one or more for each secret (SO-F2, SO-F3, SO-F5)."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from pbem.engine.rules import Twin
from pbem.games.solomons.model.cards import Ability, Kind
from pbem.games.solomons.model.orders import TROOPS, ForceOrders, Phrase, Tactics, Verb
from pbem.games.solomons.model.scenario import ENEMY, Base
from pbem.games.solomons.model.state import Command, Force, Ship, Squadron, State, Works
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules.purchases import Market
from pbem.games.solomons.sheet_twins import SheetSecrets

Change = Callable[[State, Command, Random], bool]

_PLENTY = 10_000


@dataclass(frozen=True)
class Secrets:
    theatre: Theatre

    def twins(self) -> list[Twin[State]]:
        return [
            _twin("the enemy has other points and another list", self._finances),
            _twin("a purchase is left in port", self._purchase, quiet=True),
            _twin("a ship is in dockyard hands", self._dockyard),
            _twin("a force has another ship", self._extra_ship),
            _twin("a ship has other damage, ammunition and lading", self._condition),
            _twin("there is another squadron", self._squadron),
            _twin("a garrison is larger", self._garrison),
            _twin("a base has been begun", self._works),
            _twin("plans, formations, wake-ups and the turn slept until differ", self._orders),
            _twin("the enemy has lost its sightings", self._forget, quiet=True),
            _twin("the enemy's forces have other names", self._rename, quiet=True),
            _twin("a submarine is elsewhere", self._move_boat),
            *(SheetSecrets(self.theatre).twins() if self.theatre.has_table else ()),
        ]

    def _finances(self, state: State, enemy: Command, rng: Random) -> bool:
        enemy.points += rng.randint(1, 99)
        enemy.shopping.append(Phrase(TROOPS, count=rng.randint(2, 9)))
        return True

    def _spare_ship(self, state: State, enemy: Command, rng: Random) -> Ship:
        market = Market(self.theatre, enemy, state.sunk, state.turn)
        listed = {item.do for item in enemy.shopping}
        choices = [
            Ship(name, card.name)
            for name, card in self.theatre.catalogue[enemy.side].items()
            if card.kind is Kind.CRUISER and name not in listed and not market.objection(name)
        ]
        return rng.choice(choices)

    def _purchase(self, state: State, enemy: Command, rng: Random) -> bool:
        ship, home = self._spare_ship(state, enemy, rng), self.theatre.home_hex(enemy.side)
        raiders = state.commands[ENEMY[enemy.side]].forces
        raided = any(
            Phrase(Verb.SAIL, to=self.theatre.homes[enemy.side]) in f.orders.plan
            or f.hex.distance(home) <= self.theatre.scenario.air.patrol_radius
            for f in raiders
        )
        if raided:
            return False
        enemy.forces.append(Force("Left in port", home, [ship], ForceOrders()))
        self.theatre.sort_units(enemy)
        return True

    def _dockyard(self, state: State, enemy: Command, rng: Random) -> bool:
        enemy.dockyard[self._spare_ship(state, enemy, rng).name] = state.turn + _PLENTY
        return True

    def _extra_ship(self, state: State, enemy: Command, rng: Random) -> bool:
        at_sea = [force for force in enemy.forces if force.contact]
        if at_sea:
            cards = self.theatre.cards.values()
            card = next(card for card in cards if card.rating(Ability.VITAL_CARGO))
            rng.choice(at_sea).ships.append(Ship(f"{card.name} {_PLENTY}", card.name))
        return bool(at_sea)

    def _condition(self, state: State, enemy: Command, rng: Random) -> bool:
        for ship in enemy.ships:
            ship.damage, ship.gun_actions = int(not ship.damage), ship.gun_actions + 1
            ship.troops, ship.cargo = ship.cargo, ship.troops
        return any(True for _ in enemy.ships)

    def _squadron(self, state: State, enemy: Command, rng: Random) -> bool:
        card = rng.choice([c for c in self.theatre.catalogue[enemy.side].values() if c.flies])
        home = self.theatre.homes[enemy.side]
        enemy.squadrons.append(Squadron(f"{card.name} {_PLENTY}", card.name, home))
        return True

    def _secure(self, state: State, enemy: Command) -> list[str]:
        return [name for name in self.theatre.sites if state.islands[name].is_secure(enemy.side)]

    def _garrison(self, state: State, enemy: Command, rng: Random) -> bool:
        island = state.islands[rng.choice(self._secure(state, enemy))]
        island.reinforce(enemy.side, rng.randint(1, 9))
        return True

    def _works(self, state: State, enemy: Command, rng: Random) -> bool:
        works = state.islands[rng.choice(self._secure(state, enemy))].works
        works[Base.SEAPLANE] = Works(works.get(Base.SEAPLANE, Works()).cargo + 1)
        return True

    def _orders(self, state: State, enemy: Command, rng: Random) -> bool:
        enemy.wake_if = (*enemy.wake_if, Phrase("any force", sails=True))
        if enemy.sleep_until:
            enemy.sleep_until += rng.randint(1, 9)
        enemy.bases[self.theatre.homes[enemy.side]] = Tactics(cover=rng.randint(2, 9))
        for force in enemy.forces:
            plan = (Phrase(Verb.SAIL, to=rng.choice(list(self.theatre.sites))),)
            cells = {ship.name: (0, 0) for ship in force.ships[:1]}
            force.orders = replace(force.orders, plan=plan, formation=cells, speed=28)
        return True

    def _forget(self, state: State, enemy: Command, rng: Random) -> bool:
        had_any = bool(enemy.sightings or enemy.garrisons_seen)
        enemy.sightings, enemy.garrisons_seen = [], {}
        return had_any

    def _rename(self, state: State, enemy: Command, rng: Random) -> bool:
        numbers = rng.sample(range(_PLENTY), len(enemy.forces))
        names = {f.name: f"Unit {number}" for f, number in zip(enemy.forces, numbers, strict=True)}
        enemy.shopping = [
            replace(i, purpose=names.get(i.purpose, i.purpose)) for i in enemy.shopping
        ]
        for force in enemy.forces:
            force.name = names[force.name]
            force.replan(
                *(
                    replace(step, value=names.get(step.name, step.name))
                    if step.do == Verb.JOIN
                    else step
                    for step in force.orders.plan
                )
            )
        return bool(names)

    def _move_boat(self, state: State, enemy: Command, rng: Random) -> bool:
        """Right under the other side's ships, if it has any at sea. An enemy with none gets one."""
        boats = [force for force in enemy.forces if self.theatre.is_submarine(force)]
        if not boats:
            cards = self.theatre.catalogue[enemy.side].values()
            card = next(card for card in cards if card.kind is Kind.SUBMARINE)
            ship, home = (
                Ship(f"{card.name} {_PLENTY}", card.name),
                self.theatre.home_hex(enemy.side),
            )
            boats = [Force("Unseen", home, [ship], ForceOrders())]
            enemy.forces += boats
        boat = rng.choice(boats)
        places = {force.hex for force in state.commands[ENEMY[enemy.side]].forces} - {boat.hex}
        boat.hex = rng.choice(sorted(places or self.theatre.island_at.keys() - {boat.hex}))
        return True


def _twin(name: str, change: Change, *, quiet: bool = False) -> Twin[State]:
    def behind_the_back_of(state: State, side: str, rng: Random) -> bool:
        # The orders of an interrupted exchange were written for the state as it was.
        return not (quiet and state.stop) and change(state, state.commands[ENEMY[side]], rng)

    return Twin(name, behind_the_back_of, quiet)
