"""Changes that a side must not notice: one or more for each secret (TA-F2 to TA-F5)."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from random import Random

from msgspec.structs import replace

from pbem.engine.orders.fields import Orders
from pbem.engine.rules import Twin
from pbem.games.tarawa.model.ground import Facing
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import StackOrders
from pbem.games.tarawa.model.scenario import JAPAN, US, Kind, enemy_of
from pbem.games.tarawa.model.state import Stage, State, Unit
from pbem.games.tarawa.orders.form import REBUILD, STACKS
from pbem.games.tarawa.rules import setup
from pbem.games.tarawa.rules.garrison import Draw
from pbem.games.tarawa.rules.infiltration import bolt_holes
from pbem.games.tarawa.rules.view import field_of_view, traced


@dataclass(frozen=True)
class Secrets:
    island: Island

    def twins(self) -> list[Twin[State]]:
        found = [
            Twin("the garrison's set-up is another", self._redeploy),
            Twin("a hidden unit is elsewhere, facing another way", self._move_the_hidden),
            Twin("a dummy and a concealed stack change places", self._swap_a_dummy),
            Twin("a concealed unit is weaker", self._weaken_the_concealed),
            Twin("a unit out of sight is elsewhere", self._move_the_unseen),
            Twin("an enemy stack has other orders", self._change_orders),
            Twin("a silent hidden gun is elsewhere", self._move_the_hidden, True, self._lie_low),
            Twin("a silent stack is a dummy", self._swap_a_dummy, True, self._lie_low),
        ]
        if self.island.edition > 1:
            name = "an old sighting was of another of those who are now concealed"
            found.append(Twin(name, self._rename_a_sighting, True, self._recall_a_unit))
        if self.island.scenario.defences.slip_range:
            name = "men and a dummy slip each to the other's new post"
            found.append(Twin(name, self._swap_the_slipping, True, self._slip_away))
        if self.island.scenario.defences.dummies_rebuilt:
            name = "men who vanish have left a rebuilt dummy in their post"
            found.append(Twin(name, self._follow_the_dummy, True, self._vanish))
        return found

    def _redeploy(self, state: State, side: str, rng: Random) -> bool:
        if state.stage is Stage.US_PLACEMENT and side == US:
            # The works and the "?" are on show by now, so only the units behind them change.
            shown = [unit for unit in state.force(JAPAN) if not unit.hidden]
            places = [unit.at for unit in shown]
            for unit, place in zip(shown, [*places[1:], places[0]], strict=True):
                unit.at = place
            return len(set(places)) > 1
        if state.stage is not Stage.JAPANESE_SET_UP or side != US:
            return False
        drawn = Draw(self.island, rng.randrange).set_up()
        state.works = setup.deploy_garrison(self.island, state.force(JAPAN), drawn)
        return True

    def _move_the_hidden(self, state: State, side: str, rng: Random) -> bool:
        hidden = [u for u in state.force(enemy_of(side)) if u.hidden and _is_alone(state, u)]
        if not hidden:
            return False
        unit = rng.choice(hidden)
        taken = {each.at for each in state.units}
        unit.at = rng.choice([place for place in self.island.ground.land if place not in taken])
        unit.facing = unit.facing and rng.choice(list(Facing))
        return True

    def _swap_a_dummy(self, state: State, side: str, rng: Random) -> bool:
        masked = [u for u in state.force(enemy_of(side)) if u.concealed and not u.hidden]
        alone = [unit for unit in masked if _is_alone(state, unit)]
        pairs = [
            (dummy, real)
            for dummy in alone
            for real in alone
            if dummy.kind is Kind.DUMMY and real.half_squads and dummy.at != real.at
        ]
        if not pairs:
            return False
        dummy, real = rng.choice(pairs)
        dummy.at, real.at = real.at, dummy.at
        return True

    def _weaken_the_concealed(self, state: State, side: str, rng: Random) -> bool:
        force = state.force(enemy_of(side))
        squads = [unit for unit in force if unit.concealed and self.island.rating(unit).reduces_to]
        if not squads:
            return False
        unit = rng.choice(squads)
        unit.type = self.island.rating(unit).reduces_to or unit.type
        unit.kind, unit.weapons = self.island.rating(unit).kind, []
        return True

    def _move_the_unseen(self, state: State, side: str, rng: Random) -> bool:
        seen = field_of_view(self.island.ground, state.stage, side, state.force(side))
        unseen = [unit for unit in state.force(enemy_of(side)) if unit.at not in seen]
        blind = [place for place in self.island.ground.land if place not in seen]
        if not unseen or len(blind) < 2:
            return False
        unit = rng.choice(unseen)
        unit.at = rng.choice([place for place in blind if place != unit.at])
        return True

    def _change_orders(self, state: State, side: str, rng: Random) -> bool:
        unit = rng.choice(state.force(enemy_of(side)))
        goal = rng.choice(self.island.ground.land)
        unit.orders = replace(unit.orders, hold_fire=not unit.orders.hold_fire, move=(goal,))
        return True

    def _lie_low(self, state: State, side: str, rng: Random) -> Mapping[str, Orders] | None:
        """A new landing, in which nobody fires and the Marines plot courses inland."""
        if side != US or state.turn > 1:
            return None
        ground = self.island.ground
        fresh = setup.first_state(self.island, Draw(self.island, rng.randrange).set_up())
        state.units, state.works, state.memory = fresh.units, fresh.works, fresh.memory
        state.stage, state.self_rally = Stage.BATTLE, fresh.self_rally
        for unit in state.units:
            unit.orders = StackOrders(hold_fire=True)
        marines = state.force(US)
        # Nobody gets ashore in one turn by way of the reef, but the rest of the way is plotted.
        waders = [u for u in marines if u.stack == u.name and u.is_on_foot and u.at in ground.surf]
        outward = {
            unit.name: next((at for at in ground.neighbours[unit.at] if at in ground.reef), unit.at)
            for unit in waders
        }
        moves = {name: {"move": [at, rng.choice(ground.land)]} for name, at in outward.items()}
        return {US: {STACKS: moves}}

    def _recall_a_unit(self, state: State, side: str, rng: Random) -> Mapping[str, Orders] | None:
        """A silent landing, with an old sighting of men who are now concealed."""
        if (orders := self._lie_low(state, side, rng)) is None:
            return None
        place, men = self.island.ground.land[-1], [u for u in state.force(JAPAN) if u.is_infantry]
        seen = replace(rng.choice(men), at=place, concealed=False, hidden=False)
        state.memory[side][place] = traced(place, 0, [seen])
        return orders

    def _rename_a_sighting(self, state: State, side: str, rng: Random) -> bool:
        [old] = state.memory[side].values()
        others = [unit.name for unit in state.force(JAPAN) if unit.name != old.units[0].name]
        another = replace(old.units[0], name=rng.choice(others))
        state.memory[side][old.at] = replace(old, units=(another,))
        return True

    def _slip_away(self, state: State, side: str, rng: Random) -> Mapping[str, Orders] | None:
        """A silent landing, in which a squad and a dummy each slip to a free hex."""
        if (orders := self._lie_low(state, side, rng)) is None:
            return None
        force, island = state.force(JAPAN), self.island.with_works(state.works)
        alone = [
            unit for unit in force if not (unit.hidden or unit.facing) and _is_alone(state, unit)
        ]
        taken = {unit.at for unit in force}
        for men, dummy in product(alone, repeat=2):
            if men.half_squads and dummy.kind is Kind.DUMMY and men.at != dummy.at:
                shared = set(bolt_holes(island, men.at)).intersection(bolt_holes(island, dummy.at))
                if len(free := sorted(shared - taken)) > 1:
                    men.orders, dummy.orders = (replace(men.orders, slip=at) for at in free[:2])
                    return orders
        return None

    def _swap_the_slipping(self, state: State, side: str, rng: Random) -> bool:
        one, other = (unit for unit in state.force(JAPAN) if unit.orders.slip)
        one.orders, other.orders = other.orders, one.orders
        return True

    def _vanish(self, state: State, side: str, rng: Random) -> Mapping[str, Orders] | None:
        """A squad in plain view lies low where one dummy is rebuilt, and another slips nearby."""
        if (orders := self._slip_away(state, side, rng)) is None:
            return None
        force = state.force(JAPAN)
        men = next(unit for unit in force if unit.orders.slip and unit.half_squads)
        spare = [unit for unit in force if unit.kind is Kind.DUMMY and not unit.orders.slip]
        if not spare or not self.island.with_works(state.works).is_cover(men.at):
            return None
        men.orders, men.concealed = replace(men.orders, slip=men.at), False
        spare[0].lost, spare[0].concealed = True, False
        return {**orders, JAPAN: {REBUILD: {spare[0].name: men.at}}}

    def _follow_the_dummy(self, state: State, side: str, rng: Random) -> bool:
        slipping = (unit for unit in state.force(JAPAN) if unit.orders.slip)
        men, dummy = sorted(slipping, key=lambda unit: unit.kind is Kind.DUMMY)
        men.orders = dummy.orders
        return True


def _is_alone(state: State, unit: Unit) -> bool:
    return [each for each in state.force(unit.side) if each.stack == unit.stack] == [unit]
