"""A side's move (CS-10 to CS-14, CS-35) and the landing (CS-53, CS-54)."""

from pbem.engine.dice import Dice
from pbem.games.coral_sea.model.events import Landed, Moved, NightMove, Result
from pbem.games.coral_sea.model.geography import Route
from pbem.games.coral_sea.model.state import ABOARD, LOST
from pbem.games.coral_sea.model.units import Force
from pbem.games.coral_sea.rules.contact import name_contact
from pbem.games.coral_sea.rules.interception import bombers_on_watch, intercept
from pbem.games.coral_sea.rules.phase import Phase
from pbem.games.coral_sea.rules.submarines import search_for
from pbem.games.coral_sea.rules.view import kinds_shown

_LOT_SIZE = 1_000_000


def draw_sailing_order(phase: Phase, side: str) -> list[Force]:
    """Submarines, then the forces that were ranked, then the rest by lot (CS-14).

    Any fixed order for the rest would tell the enemy which marker is which.
    """
    ranked = phase.plans[side].orders.sailing_order

    def place_in_line(force: Force) -> tuple[bool, int, int]:
        rank = ranked.index(force.name) if force.name in ranked else len(ranked)
        lot = phase.dice.roll("sailing lot", force.key, sides=_LOT_SIZE).total
        return not force.is_submarine, rank, lot

    return sorted(phase.state.forces_of(side), key=place_in_line)


def move(phase: Phase, side: str) -> None:
    plan = phase.plans[side]
    phase.begin_move()
    by_night = plan.orders.night_action
    if by_night:
        phase.state.commands[side].night_used = True
        phase.announce(NightMove(side))
    planned = {force.name: force for force in plan.forces}
    for force in phase.sailing_order[side]:
        intent = planned[force.name]
        if not force.at_sea and (intent.at_sea or not force.orders.sail):
            # It stays in port, or has been driven there or sunk before its turn came.
            if not intent.at_sea:
                phase.note(force, Result.STAYED_IN_PORT, force.home)
            continue
        force.standby = plan.goes_on_standby(intent)
        if route := force.orders.sail:
            sail(phase, phase.dice.within("move", force.key), force, route, by_night=by_night)
        if force.at_sea:
            phase.note(force, Result.ON_STANDBY if force.standby else Result.PAST_HALF, force.place)
            if plan.is_landing(force):
                _land(phase)


def sail(
    phase: Phase, dice: Dice, force: Force, route: Route, *, by_night: bool, to_attack: bool = False
) -> None:
    """Enter each area in turn, for as long as the force stays at sea."""
    if not route:
        return
    if phase.theatre.is_blind:
        _sail_unseen(phase, force, route)
        return
    name_contact(phase, force)
    enemy, is_submarine = phase.enemy_of(force.side), force.is_submarine
    start, from_sea = force.place, force.at_sea
    contact, kinds = force.contact, kinds_shown(phase.theatre, force)
    exposed = not (by_night or is_submarine)
    track: list[str] = []
    try:
        for number, leg in enumerate(phase.theatre.legs_of(start, route)):
            if exposed and leg.along_the_coast_of:
                force.place = leg.along_the_coast_of
                track.append(force.place)
                intercept(phase, dice.within(number, "coast"), force, along_the_coast=True)
                if not force.at_sea:
                    return
                # Showing the coastal area in the track would reveal the port it left (CS-F2).
                track.pop()
            force.place = leg.area
            track.append(leg.area)
            if exposed:
                intercept(phase, dice.within(number), force)
            if not force.at_sea:
                return
    finally:
        # A track is public even if the game ends in the middle of it (CS-F1).
        sailed = tuple(track), force.at_sea and force.standby, to_attack, kinds
        phase.journal.tell(force.side, Moved(force.side, force.name, start, *sailed))
        if not is_submarine:
            phase.journal.tell(
                enemy, Moved(force.side, contact, start if from_sea else "", *sailed)
            )
    if is_submarine and not by_night:
        search_for(phase, dice, force, bombers_on_watch(phase, enemy, force.place))
    elif by_night and not is_submarine and phase.state.on_surface(enemy, force.place):
        phase.entered_by_night.add(force.place)


def _sail_unseen(phase: Phase, force: Force, route: Route) -> None:
    """In a blind game nothing intercepts, and only its owner sees the track (CS-72)."""
    kinds = kinds_shown(phase.theatre, force)
    moved = Moved(force.side, force.name, force.place, route, force.standby, False, kinds)
    phase.journal.tell(force.side, moved)
    force.place = route[-1]


def _land(phase: Phase) -> None:
    landing = phase.scenario.landing
    roll = phase.dice.one("landing").needing(at_least=landing.lost_up_to + 1)
    aboard = [troops for troops in phase.state.troops if troops.place == ABOARD]
    for troops in aboard:
        troops.place = landing.base if roll.success or troops.name not in landing.at_risk else LOST
    ashore = tuple(troops.name for troops in aboard if troops.place != LOST)
    phase.announce(Landed(roll, ashore, tuple(t.name for t in aboard if t.place == LOST)))
