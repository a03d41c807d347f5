"""What happened outside the fighting, line by line."""

from collections.abc import Iterator, Sequence

from pbem.engine.briefing import Line
from pbem.engine.prose import capitalised, listed
from pbem.games.coral_sea.model.events import (
    Arrived,
    CoralSeaEvent,
    Ditched,
    DummyExposed,
    InitiativeRolled,
    Landed,
    MissionEnded,
    MissionGiven,
    Moved,
    NightMove,
    Reconnoitred,
    SubmarineFound,
    WildCardTurnedUp,
)
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.tables import Mission
from pbem.games.coral_sea.orders.wording import (
    describe_kinds,
    describe_ships,
    owned,
    the,
    who,
    within,
)
from pbem.games.coral_sea.rules.view import CoralSeaView


def signals(theatre: Theatre, view: CoralSeaView) -> Iterator[Line]:
    own = view.side
    for event in _tracks_first(view.events):
        match event:
            case NightMove():
                yield Line(f"{who(event.side, own)} moved by night.", "CS-35")
            case Moved() if event.side != own:
                yield Line(_track(event), "CS-13" if event.to_attack else "CS-F1")
            case Landed():
                lost = f" {listed(event.lost)} did not." if event.lost else ""
                yield Line.rolled(f"{listed(event.ashore)} got ashore.{lost}", event.roll, "CS-54")
            case WildCardTurnedUp():
                hid = theatre.scenario.wild_card.carrier if event.real else "nothing"
                marker = owned(event.name, theatre.bases[theatre.scenario.landing.base].side, own)
                text = f"{marker} was turned up {within(event.area)}: it hid {hid}."
                yield Line(capitalised(text), "CS-56")
            case DummyExposed():
                yield Line(exposure(event, own), "CS-F3")
            case Ditched():
                yield Line(ditching(event), "CS-79")
            case SubmarineFound(roll=None):
                yield Line(f"The enemy found our {event.name} {within(event.area)}.", "CS-F6")
            case SubmarineFound(roll=roll) if roll:
                yield Line.rolled(
                    f"We found an enemy submarine {within(event.area)}.", roll, "CS-F6"
                )
            case MissionEnded():
                whose = "Our" if event.side == own else "The enemy's"
                end = "was carried out" if event.flown else "failed"
                yield Line(f"{whose} mission, to {event.mission}, {end}.", "CS-49")
            case Arrived():
                rule = "CS-48" if event.for_holding_all_areas else "CS-57"
                yield Line(arrival(event, own), rule)
            case Reconnoitred():
                yield Line(reconnaissance(event, ours=event.side != own), "CS-6")
            case InitiativeRolled(contest=contest):
                text = f"{who(contest.winner, own)} won the initiative for the next phase."
                yield Line.contested(text, contest, "CS-4")
            case MissionGiven():
                yield from _mission_rolls(event, theatre.scenario.missions[own])


def _tracks_first(events: Sequence[CoralSeaEvent]) -> list[CoralSeaEvent]:
    """A track is known only when it ends, but reads best before the exposure that ended it."""
    ordered: list[CoralSeaEvent] = []
    exposed_at: dict[tuple[str, str], int] = {}
    for event in events:
        if isinstance(event, DummyExposed) and not event.by_submarine:
            exposed_at[event.side, event.name] = len(ordered)
        if isinstance(event, Moved):
            ordered.insert(exposed_at.get((event.side, event.name), len(ordered)), event)
        else:
            ordered.append(event)
    return ordered


def arrival(event: Arrived, viewer: str) -> str:
    return capitalised(f"{owned(listed(event.ships), event.side, viewer)} arrived at {event.port}.")


def _track(move: Moved) -> str:
    what = describe_kinds(move.kinds) or "task force"
    start = f"from {the(move.start)}" if move.start else "out of port"
    through = f"through {listed(map(the, move.route[:-1]))} " if move.route[:-1] else ""
    verb = "closed to attack" if move.to_attack else "sailed"
    standby = ", and went on Standby" if move.standby and not move.to_attack else ""
    return f"{move.name} ({what}) {verb} {start} {through}to {the(move.route[-1])}{standby}."


def exposure(event: DummyExposed, viewer: str) -> str:
    if event.by_submarine:
        return f"Our {listed(event.drew_off)} saw that {event.name} is a dummy, and stayed hidden."
    whose = "the enemy's" if event.side == viewer else "our"
    drew = f", after drawing off {whose} {listed(event.drew_off)}" if event.drew_off else ""
    marker = capitalised(owned(event.name, event.side, viewer))
    return f"{marker} was found to be empty {within(event.area)}{drew}." + " It sailed on." * (
        not event.is_sent_home
    )


def ditching(event: Ditched) -> str:
    return (
        f"Our strike {within(event.area)} hunted on for ships that it could not find, and "
        f"{listed(event.units)} lost aircraft for want of fuel."
    )


def reconnaissance(event: Reconnoitred, *, ours: bool) -> str:
    seen = describe_ships(event.ships) or "a dummy"
    whose = "Our" if ours else "Enemy"
    force = event.name if ours else f"our {event.name}"
    return f"{whose} aircraft looked over {force} {within(event.area)}, and saw {seen}."


def _mission_rolls(event: MissionGiven, table: Sequence[Mission]) -> Iterator[Line]:
    for roll in event.rolls[:-1]:
        yield Line.drawn(
            f"A mission to {table[roll.total - 1]} is used or out of reach.", roll, "CS-50"
        )
    text = (
        f"Our next mission is to {event.mission}." if event.mission else "No mission is possible."
    )
    yield Line.drawn(text, event.rolls[-1], "CS-49") if event.rolls else Line(text, "CS-50")
