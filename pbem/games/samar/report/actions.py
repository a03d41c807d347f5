"""The round impulse by impulse: each part's story in brief, then every roll."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pbem.engine.briefing import Account, Line
from pbem.engine.prose import capitalised, counted, listed
from pbem.games.samar.model.events import (
    AirAttack,
    BreakOffRolled,
    Evaded,
    Exited,
    Hit,
    Moved,
    NerveTested,
    RestartTried,
    Salvo,
    SamarEvent,
    SquallRolled,
)
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.sea import hex_name
from pbem.games.samar.model.state import Engines
from pbem.games.samar.model.tables import SIDES, Box
from pbem.games.samar.orders.wording import called, the, times
from pbem.games.samar.report.rolls import lines_for
from pbem.games.samar.rules.battle import IMPULSES_IN_A_CYCLE, first_impulse
from pbem.games.samar.rules.view import SamarView


def accounts(roster: Roster, view: SamarView) -> Iterator[Account]:
    last = first_impulse(len(roster.scenario.cycles) + 1)
    parts = {"Impulse 1: the air attack": range(1, 2)}
    for cycle in range(1, len(roster.scenario.cycles) + 1):
        span = range(first_impulse(cycle), first_impulse(cycle) + IMPULSES_IN_A_CYCLE)
        parts[f"Cycle {cycle}: impulses {span[0]} to {span[-1]}"] = span
    parts[f"Impulse {last}: the end of the round"] = range(last, last + 1)
    for title, span in parts.items():
        events = [event for event in view.events if event.impulse in span]
        lines: list[Line] = [line for event in events for line in lines_for(roster, event)]
        if lines:
            story = " ".join(_story(roster, events)) or _lull(events)
            yield Account(title, tuple(lines), story, appendix=True)


def hits_in(events: Iterable[SamarEvent]) -> list[Hit]:
    return [hit for event in events if isinstance(event, Salvo | AirAttack) for hit in event.hits]


def _lull(events: Sequence[SamarEvent]) -> str:
    moved = any(isinstance(event, Moved) for event in events)
    return "Ships moved, but none fired." if moved else "No ship moved or fired."


def _story(roster: Roster, events: Sequence[SamarEvent]) -> Iterator[str]:
    yield from _air_story(events)
    for event in events:
        if isinstance(event, SquallRolled) and event.roll.success:
            yield f"A squall hid the carriers in {hex_name(event.at)}."
    salvoes = [event for event in events if isinstance(event, Salvo)]
    for side in SIDES:
        if guns := [s for s in salvoes if s.side == side and s.weapon is not Box.TORPEDO]:
            yield f"{capitalised(the(side))} fired {_number(guns)} and {_struck(guns)}."
    spreads = [salvo for salvo in salvoes if salvo.weapon is Box.TORPEDO]
    for target in dict.fromkeys(salvo.target for salvo in spreads):
        aimed = [salvo for salvo in spreads if salvo.target == target]
        firers = called(roster, [salvo.ship for salvo in aimed])
        struck = _struck(aimed).replace(target, "her")
        yield f"{firers} launched torpedoes at {target} and {struck}."
    results = [each for hit in hits_in(events) for each in hit.with_critical()]
    sunk = [hit.ship for hit in results if hit.sank]
    if stopped := dict.fromkeys(h.ship for h in results if h.stopped and h.ship not in sunk):
        yield f"{listed(stopped)} went dead in the water."
    if sunk:
        yield f"{listed(sunk)} sank."
    yield from _closing_story(events)


def _number(salvoes: Sequence[Salvo]) -> str:
    return "1 salvo" if len(salvoes) == 1 else f"{len(salvoes)} salvoes"


def _struck(salvoes: Sequence[Salvo]) -> str:
    tally = Counter(hit.ship for hit in hits_in(salvoes))
    struck = listed(f"{ship} {times(number)}" for ship, number in tally.most_common())
    return f"hit {struck}" if tally else "missed"


def _air_story(events: Sequence[SamarEvent]) -> Iterator[str]:
    runs = [event for event in events if isinstance(event, AirAttack)]
    if not runs:
        return
    downed = sum(not run.steps_left for run in runs)
    targets = listed(dict.fromkeys(run.target for run in runs))
    flak = f", and flak destroyed {counted(downed, 'flight')}" if downed else ""
    yield f"Aircraft went for {targets}{flak}."
    if bombed := dict.fromkeys(run.target for run in runs if run.hits):
        yield f"Bombs hit {listed(bombed)}."
    results = [(e.result, e.target) for e in events if isinstance(e, Evaded) and e.result]
    worst = {ship: result for result, ship in sorted(results, key=lambda each: each[0].slowed)}
    for result in dict.fromkeys(worst.values()):
        ships = listed(ship for ship in worst if worst[ship] == result)
        cost = f"up to {result.slowed} speed" if result.slowed > 1 else "1 speed"
        yield f"{ships} swerved, losing {cost} and all fire before impulse {result.silent_until}."
    if not worst:
        yield "No ship was put off her course."


def _closing_story(events: Sequence[SamarEvent]) -> Iterator[str]:
    if exited := [event.ship for event in events if isinstance(event, Exited)]:
        yield f"{listed(exited)} got clean away."
    for event in events:
        if isinstance(event, NerveTested) and event.roll.success:
            yield f"{event.ship} turned away from the torpedoes and left the battle."
        elif isinstance(event, RestartTried):
            running = event.engines is Engines.RUNNING
            yield f"{event.ship} {'got under way again' if running else 'still lies stopped'}."
        elif isinstance(event, BreakOffRolled):
            yield "Kurita broke off the chase." if event.roll.success else "Kurita pressed on."
