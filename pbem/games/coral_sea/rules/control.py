"""Control of the sea areas, its points, and who wins (CS-7, CS-42 to CS-48)."""

from collections.abc import Iterator

from pbem.engine.view import Outcome
from pbem.games.coral_sea.model.events import ControlChecked, Reason
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.state import State
from pbem.games.coral_sea.model.tables import Arrival, Kind
from pbem.games.coral_sea.model.units import Force, OwnForce, ships_of
from pbem.games.coral_sea.rules.action import has_lost_its_carriers
from pbem.games.coral_sea.rules.phase import Phase
from pbem.games.coral_sea.rules.ports import add_reinforcements


def can_hold(force: OwnForce, *, phase: int, already_held: bool) -> bool:
    """Carriers claim an area, as any warship may in phase 1. Any surface ship keeps it (CS-44)."""
    if not force.is_real_surface:
        return False
    if already_held or force.has_carrier:
        return True
    return phase == 1 and any(ship.kind is not Kind.TRANSPORT for ship in force.ships)


def check_control(phase: Phase) -> None:
    state = phase.state
    for area in phase.theatre.scoring_areas:
        before, after = state.control.pop(area, None), _controller(phase, area)
        if after:
            state.control[area] = after
        if phase.theatre.is_blind:
            for side in phase.sides:
                own = (side if holder == side else None for holder in (before, after))
                phase.journal.tell(side, ControlChecked(area, *own))
        else:
            phase.announce(ControlChecked(area, before, after))


def _controller(phase: Phase, area: str) -> str | None:
    present = ships_counted(phase, area)
    if len({force.side for force in present}) != 1:
        return None
    return present[0].side if could_hold(phase, present) else None


def ships_counted(phase: Phase, area: str) -> list[Force]:
    """In a blind game, only those that stay out to be searched for (CS-81)."""
    present = [f for f in phase.state.forces if f.place == area and f.is_real_surface]
    if phase.theatre.is_blind:
        return [force for force in present if force.standby and not force.orders.then.port]
    return present


def could_hold(phase: Phase, forces: list[Force]) -> bool:
    """Whether one side's forces in an area would control it, with no enemy there."""
    side, area = forces[0].side, forces[0].place
    held = phase.plans[side].known.control.get(area) == side
    return any(
        f.standby and can_hold(f, phase=phase.state.phase, already_held=held) for f in forces
    )


def score_control(phase: Phase) -> None:
    points, holders = phase.scenario.points, list(phase.state.control.values())
    for side in phase.sides:
        command, held = phase.state.commands[side], holders.count(side)
        holds_all = held == len(phase.theatre.scoring_areas)
        holds_most = held > holders.count(phase.enemy_of(side))
        if holds_all if phase.scenario.options["scoring"] == "strict" else holds_most:
            phase.score(side, points.control, Reason.CONTROL)
        if holds_all and not command.held_all_areas:
            command.held_all_areas = True
            phase.score(side, points.all_areas, Reason.ALL_AREAS)
            add_reinforcements(phase, side, Arrival.WITH_ALL_AREAS)
        elif held == 0 and command.held_all_areas and not command.lost_all_areas:
            command.lost_all_areas = True
            phase.score(side, points.all_areas_lost, Reason.ALL_AREAS_LOST)


def outcome(theatre: Theatre, state: State) -> Outcome | None:
    if not state.over:
        return None
    scenario = theatre.scenario
    fit = tuple(side for side in scenario.side_ids if not has_lost_its_carriers(state, side))
    if len(fit) == 1:
        # The loser reads this too.
        whose = "both opposing" if theatre.edition > 1 else "the enemy's"
        return Outcome(fit, f"by sinking {whose} fleet carriers")
    scores = {side: state.commands[side].score for side in scenario.side_ids}
    if len(set(scores.values())) == 1:
        return Outcome((), "on level points")
    return Outcome((max(scores, key=scores.__getitem__),), "on points")


def losses(theatre: Theatre, state: State) -> Iterator[tuple[str, str]]:
    yield from ((ship.side, ship.kind) for ship in state.sunk)
    ships = (*ships_of(state.forces), *state.sunk)
    for unit in (*state.land_air, *(unit for ship in ships for unit in ship.air)):
        if not unit.steps:
            yield unit.side, "air unit"
