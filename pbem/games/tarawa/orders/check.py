"""Mistakes in orders, judged from one side's view (TA-F5)."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.engine.orders.review import Fix, Problem
from pbem.engine.prose import listed
from pbem.games.tarawa.model.hindrances import Barred
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import Pace, SideOrders, When
from pbem.games.tarawa.model.state import Going, Stage
from pbem.games.tarawa.orders import stealth, support
from pbem.games.tarawa.orders.faults import Fault, Objection, problem_of
from pbem.games.tarawa.orders.form import STACKS
from pbem.games.tarawa.orders.rehearsal import Rehearsal, Staff
from pbem.games.tarawa.rules import advance, command, paths, plans, setup, shots
from pbem.games.tarawa.rules.demolition import Blast, sapper_in
from pbem.games.tarawa.rules.view import Known

_TURNS_BY_ITSELF = "Cancel the turn: it turns by itself to fire."


def checker_for(island: Island, known: Known) -> "Checker":
    """Reuse the checker while the view is the same, so that each stack is rehearsed once."""
    checker: Checker | None = island.cache.get(("checker", known.side))
    if checker is None or checker.known is not known:
        checker = island.cache["checker", known.side] = Checker(Staff(island, known))
    return checker


class Checker:
    def __init__(self, staff: Staff) -> None:
        self.staff, self.island, self.known = staff, staff.island, staff.known
        self._judged: dict[Rehearsal, list[Problem]] = {}

    def check(self, orders: SideOrders) -> list[Problem]:
        known = self.known
        if orders.set_up:
            drawn = setup.as_it_stands(known.ours, known.works)
            return list(setup.faults(self.island, known.ours, drawn, orders))
        if known.stage is not Stage.BATTLE:
            return []
        problems = list(self._joining(orders))
        as_they_were = {
            each.path[1]: command.standing_orders(self.staff.units[each.path[1]])
            for each in problems
        }
        orders = replace(orders, stacks=orders.stacks | as_they_were)
        for rehearsal in self.staff.rehearse_all(orders).values():
            if rehearsal not in self._judged:
                self._judged[rehearsal] = [
                    problem_of(rehearsal.name, f) for f in self._faults(rehearsal)
                ]
            problems += self._judged[rehearsal]
        return [*problems, *support.faults(self.staff, orders)]

    def _joining(self, orders: SideOrders) -> Iterator[Problem]:
        units = self.staff.units
        heads = command.heads(list(units.values()), orders.stacks)
        for name, unit in units.items():
            given, before = orders.stacks[name], command.standing_orders(unit)
            if given.join in (None, before.join):
                continue
            other = units[given.join or name]
            if (other.at, other.aboard) != (unit.at, unit.aboard):
                where = f"aboard {other.aboard}" if other.aboard else f"on foot in {other.at}"
                cause, remedy = f"{other.name} is {where}", "Bring them together first."
            elif unit.facing or other.facing:
                cause, remedy = "a gun takes orders alone", "It needs no stack to share a hex."
            elif heads[name] is None:
                cause, remedy = "it would be following itself", "Give the orders to one of them."
            elif replace(given, join=before.join) != before:
                cause, remedy = (
                    "it cannot join a stack and have orders too",
                    f"Give them to {other.name}.",
                )
            else:
                continue
            undo = Fix("Do not join", (STACKS, name, "join"), before.join)
            yield problem_of(name, Fault("join", Objection(cause, "TA-B13"), remedy, undo))

    def _faults(self, rehearsal: Rehearsal) -> Iterator[Fault]:
        orders, head = rehearsal.orders, rehearsal.before[0]
        if fault := stealth.fault(self.staff, rehearsal):
            yield fault
            return
        is_new = orders.move != self.staff.units[head.name].orders.move
        if orders.move and is_new and (fault := self._moving(rehearsal)):
            yield fault
            return
        if orders.pace is Pace.ASSAULT and head.at in self.island.ground.ocean:
            cause = "waders cannot make an assault move"
            yield Fault("pace", Objection(cause, "TA-14"), "Use the normal pace.")
        if (
            orders.unload.do is When.AT
            and orders.unload != self.staff.units[head.name].orders.unload
        ):
            way = plans.whole_way(self.island, rehearsal.before, self.staff.enemy) or ()
            if orders.unload.at not in (head.at, *way):
                cause = f"{orders.unload.at} is not on its way"
                yield Fault(
                    "unload", Objection(cause, "TA-B2"), "Move by that hex, or unload ashore."
                )
        if orders.fire and (why := self._firing(rehearsal, orders.fire)):
            yield Fault("fire", *why)
        if orders.fire and orders.face not in (None, head.facing) and not head.is_vehicle:
            cause = "a gun that is turned by order cannot fire in that turn"
            yield Fault("face", Objection(cause, "TA-B8"), _TURNS_BY_ITSELF)
        if orders.face and head.turret and rehearsal.plan and rehearsal.plan.steps:
            cause = "the turret swings to the front when the tank moves"
            yield Fault("face", Objection(cause, "TA-B8"), _TURNS_BY_ITSELF)
        yield from self._demolition(rehearsal)
        if orders.advance:
            step = advance.cost_of(self.island, rehearsal.after[0], orders.advance)
            if head.facing:
                yield Fault(
                    "advance", Objection("a gun does not move", "TA-B2"), "Cancel the advance."
                )
            elif isinstance(step, Barred):
                yield Fault("advance", step, _beside(rehearsal))

    def _moving(self, rehearsal: Rehearsal) -> Fault | None:
        """A hex that is named next to the one before it means that very step."""
        island, head = self.island, rehearsal.before[0]
        if (head.facing and not head.is_vehicle) or head.going is Going.IMMOBILISED:
            cause = "it is immobilised" if head.is_vehicle else "a gun does not move"
            return Fault("move", Objection(cause, "TA-B2"), "Leave it where it is.")
        mover = plans.mobility(island, rehearsal.before)
        start = head.at if rehearsal.plan else rehearsal.end
        goals = rehearsal.orders.move
        for number, goal in enumerate(goals):
            way = [] if goal == start else paths.route(island, mover, start, goal)
            beside = island.ground.neighbours[goal]
            if start in beside and isinstance(
                step := paths.step(island, mover, start, goal), Barred
            ):
                if not way:
                    return Fault("move", step, "Choose another hex.")
                detour = [*goals[:number], *way, *goals[number + 1 :]]
                fix = Fix("Go round", (STACKS, rehearsal.name, "move"), detour)
                return Fault("move", step, f"Go round by {listed(way[:-1])}.", fix)
            if way is None:
                steps = [paths.step(island, mover, each, goal) for each in beside]
                barred = [each for each in steps if isinstance(each, Barred)]
                no_way = Objection(f"no way leads from {start} to {goal}", "TA-B2")
                is_closed = len(barred) == len(steps)
                why = max(barred, key=barred.count) if is_closed else no_way
                return Fault("move", why, "Choose another hex.")
            start = goal
        return None

    def _firing(self, rehearsal: Rehearsal, target: str) -> tuple[Barred | Objection, str] | None:
        if rehearsal.after[0].aboard:
            return Objection("passengers cannot fire", "TA-B8"), "Cancel the shot."
        barrels = [barrel for battery in self.staff.batteries(rehearsal) for barrel in battery]
        orders, sapper = rehearsal.orders, sapper_in(rehearsal.after)
        if sapper and (orders.throw or orders.place):
            barrels = [barrel for barrel in barrels if barrel.unit.name != sapper.name]
            if not barrels:
                return Objection(
                    "it cannot both fire and use a charge", "TA-B9"
                ), "Keep one of them."
        if not barrels:
            cause = "is stunned" if rehearsal.after[0].stunned else "has nothing that can fire"
            return Objection(f"it {cause} in this turn", "TA-B4"), "Cancel the shot."
        obstacles = [shots.obstacle(self.island, barrel, target) for barrel in barrels]
        barred = obstacles[0] if all(obstacles) else None
        return (barred, "Choose another hex, or let it pick its target.") if barred else None

    def _demolition(self, rehearsal: Rehearsal) -> Iterator[Fault]:
        orders, sapper = rehearsal.orders, sapper_in(rehearsal.after)
        key = "throw" if orders.throw else "place"
        if not (orders.throw or orders.place):
            return
        if orders.throw and orders.place:
            cause = "it cannot both throw and place"
            yield Fault("place", Objection(cause, "TA-B9"), "Keep one of them.")
        elif sapper is None:
            cause = "nobody in this stack has a charge"
            yield Fault(key, Objection(cause, "TA-53"), "Give the order to the scouts.")
        elif barred := Blast.ordered(self.island, sapper).obstacle():
            yield Fault(key, barred, _beside(rehearsal))
        elif orders.place:
            plan = rehearsal.plan
            cost = plans.placing_cost(self.island, rehearsal.before, rehearsal.end, orders.place)
            if isinstance(cost, Barred):
                yield Fault(key, cost, "Cancel this, and throw it instead.")
            elif not plan or plan.cost + cost.cost > plan.allowance:
                cause = f"it will not have the {cost.cost} MF that placing it costs"
                yield Fault(key, Objection(cause, "TA-B9"), "Cancel this, and throw it instead.")


def _beside(rehearsal: Rehearsal) -> str:
    return f"Choose another hex beside {rehearsal.end}, where it will be."
