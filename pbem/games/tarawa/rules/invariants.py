"""What must be true of every position."""

from collections.abc import Iterator

from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import JAPAN, SIDES, Kind
from pbem.games.tarawa.model.state import State


def validate(island: Island, state: State) -> Iterator[str]:
    ground = island.ground
    for side in SIDES:
        force = {unit.name: unit for unit in state.force(side)}
        for name, unit in force.items():
            head, carrier = force.get(unit.stack), force.get(unit.aboard or name)
            if unit.at not in (ground.land if side == JAPAN else ground.hexes):
                yield f"{name} cannot be in {unit.at}"
            if unit.type not in island.types or island.rating(unit).kind is not unit.kind:
                yield f"{name} is of no type of {unit.kind}"
            if not head or (head.stack, head.at, head.aboard) != (head.name, unit.at, unit.aboard):
                yield f"{name} is not with its stack"
            if not carrier or carrier.at != unit.at:
                yield f"{name} is not with its LVT"
            if (unit.hidden or unit.kind is Kind.DUMMY) and not unit.concealed:
                yield f"{name} must be concealed"
            if unit.broken and unit.concealed:
                yield f"{name} is broken, and so cannot be concealed"
    if not set(state.works.wire) <= set(ground.beach):
        yield "there is wire away from the beach"
    if set(state.holders) != set(island.scenario.victory.objectives):
        yield "the objectives are not the scenario's"
