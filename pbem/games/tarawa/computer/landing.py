"""The computer's placement of the Marines in the surf."""

from collections.abc import Iterator
from random import Random

from pbem.games.tarawa.computer.styles import Attacking
from pbem.games.tarawa.computer.tactics import FAR, Commander
from pbem.games.tarawa.model.orders import SideOrders
from pbem.games.tarawa.model.state import Unit
from pbem.games.tarawa.orders.rehearsal import Staff
from pbem.games.tarawa.rules import setup

_FACING_FRESH_WIRE, _WHIM = 8, 2


def landing(staff: Staff, rng: Random, style: Attacking) -> SideOrders:
    """Scouts face the wire; the rest face the easiest ways in to the objectives."""
    island, ground, commander = staff.island, staff.island.ground, Commander(staff)
    placed: dict[str, list[Unit]] = {place: [] for place in ground.ocean}
    danger = {place: commander.danger(place) for place in (*ground.surf, *ground.reef)}
    wire, places = set(island.works.wire), dict[str, str]()

    def demerit(stack: list[Unit], place: str) -> float:
        head = stack[0]
        crowd = sum(unit.is_vehicle == head.is_vehicle for unit in placed[place])
        cuts = bool(head.charges) and not wire.isdisjoint(ground.neighbours[place])
        return (
            style.landing_effort * _effort_inland(commander, stack, place)
            - _FACING_FRESH_WIRE * cuts
            + style.landing_crowd * crowd
            + style.landing_danger * danger[place]
            + _WHIM * rng.random()
        )

    for stack in _waves(commander, singly=style.lands_singly):
        hexes = setup.start_hexes(island, stack[0].type)
        _, best = min(
            (demerit(stack, at), at) for at in hexes if island.has_room([*stack, *placed[at]])
        )
        places.update(dict.fromkeys((unit.name for unit in stack), best))
        placed[best] += stack
        wire.difference_update(ground.neighbours[best] if stack[0].charges else ())
    return SideOrders(places, aboard=_packed(commander) if style.packs_lvts else {})


def _waves(commander: Commander, *, singly: bool) -> Iterator[list[Unit]]:
    for stack in (stack for stack in commander.stacks.values() if not stack[0].aboard):
        apart = [unit for unit in stack[1:] if singly and unit.half_squads]
        yield [unit for unit in stack if unit not in apart]
        yield from ([unit] for unit in apart)


def _effort_inland(commander: Commander, stack: list[Unit], place: str) -> int:
    island, ground = commander.island, commander.ground
    objectives = island.scenario.victory.objectives
    if not stack[0].is_vehicle:
        return min((commander.effort(stack, goal, place) for goal in objectives), default=0)
    beaches = (at for at in ground.neighbours[place] if island.is_landing(at))
    free = [at for at in beaches if at not in commander.enemy]
    return 2 * min((ground.range(at, goal) for at in free for goal in objectives), default=FAR)


def _packed(commander: Commander) -> dict[str, str]:
    """Fill the first LVTs, so that the last is free to stand and fire."""
    carriers = [unit for unit in commander.ours if unit.is_vehicle]
    room = {each.name: 2 * commander.island.chassis(each).squads for each in carriers}
    riders = [unit for unit in commander.ours if unit.aboard and unit.half_squads]
    berths = {}
    for unit in sorted(riders, key=lambda each: -each.half_squads):
        berths[unit.name] = next(name for name in room if room[name] >= unit.half_squads)
        room[berths[unit.name]] -= unit.half_squads
    return berths
