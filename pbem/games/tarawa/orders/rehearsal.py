"""A stack's orders walked through on copies, with no dice and only what its side knows."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import Pace, SideOrders, StackOrders
from pbem.games.tarawa.model.state import Going, Unit
from pbem.games.tarawa.rules import command, plans, shots
from pbem.games.tarawa.rules.plans import Plan
from pbem.games.tarawa.rules.shots import Barrel
from pbem.games.tarawa.rules.view import Known


@dataclass(frozen=True, eq=False)
class Rehearsal:
    name: str
    orders: StackOrders
    before: list[Unit]
    plan: Plan | None
    """None for a stack that cannot move by itself in this turn."""
    after: list[Unit]
    """As they will stand when the movement ends, supposing that the broken have rallied."""

    @property
    def end(self) -> str:
        return self.after[0].at


class Staff:
    """Rehearses one view's orders. It caches, since a check is rerun for each faulty order."""

    def __init__(self, island: Island, known: Known) -> None:
        self.island, self.known = island.with_works(known.works), known
        self.island.is_first_turn = known.turn == 0
        self.units = {unit.name: unit for unit in known.ours}
        self.enemy = known.enemy
        self._rehearsed: dict[object, Rehearsal] = {}

    def rehearse_all(self, orders: SideOrders) -> dict[str, Rehearsal]:
        members: dict[str, list[str]] = {}
        for name, head in command.heads(list(self.units.values()), orders.stacks).items():
            members.setdefault(head or name, []).append(name)
        done: dict[str, Rehearsal] = {}
        for head in sorted(members, key=lambda name: not self.units[name].is_vehicle):
            carrier = done.get(self.units[head].aboard or "")
            done[head] = self.rehearse(head, members[head], orders.stacks[head], carrier)
        return done

    def rehearse(
        self, head: str, names: Sequence[str], orders: StackOrders, carrier: Rehearsal | None
    ) -> Rehearsal:
        key = head, tuple(names), orders, carrier
        if key not in self._rehearsed:
            in_order = sorted(names, key=lambda name: name != head)
            units = [replace(self.units[name], orders=orders, stack=head) for name in in_order]
            self._rehearsed[key] = self._walk_through(units, carrier)
        return self._rehearsed[key]

    def _walk_through(self, units: list[Unit], carrier: Rehearsal | None) -> Rehearsal:
        head, plan = units[0], None
        after = [replace(unit, broken=False, exhausted=False) for unit in units]
        unloads_in = self.unloading(carrier) if carrier else None
        is_stuck = (
            head.stunned or head.going is not Going.FREE or (head.facing and not head.is_vehicle)
        )
        is_locked = head.at in self.enemy and not head.is_vehicle
        slip = None if is_locked else head.orders.slip
        if not (is_stuck or is_locked or slip) and (not carrier or unloads_in == head.at):
            loaded = any(unit.aboard == head.name for unit in self.units.values())
            plan = plans.plan(self.island, units, self.enemy, loaded=loaded)
        for unit in after:
            unit.turret = unit.turret and (head.orders.face or unit.turret)
            if not unit.is_vehicle:
                unit.facing = unit.facing and (head.orders.face or unit.facing)
            if carrier:
                unit.at = unloads_in or carrier.end
                unit.aboard = None if unloads_in else unit.aboard
            if plan and plan.steps:
                self._follow(unit, plan)
            if slip:
                unit.at, unit.concealed = slip, True
        return Rehearsal(head.name, head.orders, units, plan, after)

    def unloading(self, carrier: Rehearsal) -> str | None:
        if carrier.plan:
            return carrier.plan.unloads_in
        wants = plans.wants_to_unload(self.island, carrier.before[0], carrier.end)
        return carrier.end if wants else None

    def _follow(self, unit: Unit, plan: Plan) -> None:
        unit.waded, unit.moved, unit.acquired = self.island.is_wading(unit), True, None
        unit.exhausted, unit.pinned = plan.pace is Pace.DOUBLE or plan.spends_all, plan.spends_all
        for step in plan.steps:
            if unit.facing:
                unit.facing, _ = self.island.ground.turn_towards(unit.at, unit.facing, step.to)
                unit.turret = unit.turret and unit.facing
            unit.at, unit.caught = step.to, False

    def batteries(self, rehearsal: Rehearsal) -> list[tuple[Barrel, ...]]:
        """Prep fire comes before the last turn's exhaustion has worn off."""
        pairs = zip(rehearsal.before, rehearsal.after, strict=True)
        still = [replace(after, exhausted=before.exhausted) for before, after in pairs]
        return shots.batteries(self.island, rehearsal.after if rehearsal.orders.move else still)
