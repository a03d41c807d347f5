"""The round impulse by impulse: each part's story in brief, then every roll."""

from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from pbem.engine.briefing import Account
from pbem.engine.prose import capitalised, counted, listed
from pbem.games.samar.model.events import (
    AirAttack,
    BreakOffRolled,
    Evaded,
    Exited,
    Hindered,
    Moved,
    NerveTested,
    RestartTried,
    Salvo,
    SamarEvent,
    Scattered,
    SquallRolled,
    TurnedAway,
)
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.scenario import enemy_of
from pbem.games.samar.model.sea import hex_name
from pbem.games.samar.model.state import Engines
from pbem.games.samar.model.tables import ALLIES, Box
from pbem.games.samar.orders.wording import times
from pbem.games.samar.report.history import hits_in, results_in
from pbem.games.samar.report.rolls import kuritas_decision, lines_for
from pbem.games.samar.report.voice import Voice
from pbem.games.samar.rules.battle import IMPULSES_IN_A_CYCLE, first_impulse
from pbem.games.samar.rules.view import SamarView


class Part(msgspec.Struct, frozen=True):
    """The air attack, a cycle or the end of the round."""

    tag: str
    title: str
    events: list[SamarEvent]


def parts(roster: Roster, view: SamarView) -> Iterator[Part]:
    last = first_impulse(len(roster.scenario.cycles) + 1)
    spans = [("air", "Impulse 1: the air attack", range(1, 2))]
    for cycle in range(1, len(roster.scenario.cycles) + 1):
        span = range(first_impulse(cycle), first_impulse(cycle) + IMPULSES_IN_A_CYCLE)
        spans.append((f"cycle {cycle}", f"Cycle {cycle}: impulses {span[0]} to {span[-1]}", span))
    spans.append(("end", f"Impulse {last}: the end of the round", range(last, last + 1)))
    for tag, title, span in spans:
        if events := [e for e in view.events if e.impulse in span and not isinstance(e, Hindered)]:
            yield Part(tag, title, list(events))


def accounts(roster: Roster, view: SamarView) -> Iterator[Account]:
    voice = Voice(roster, view.side)
    for part in parts(roster, view):
        lines = tuple(line for event in part.events for line in lines_for(voice, event))
        story = " ".join(_story(voice, part.events)) or _lull(part.events)
        yield Account(part.title, lines, story, appendix=True, tag=part.tag)


def _lull(events: Sequence[SamarEvent]) -> str:
    moved = any(isinstance(event, Moved) for event in events)
    return "Ships moved, but none fired." if moved else "No ship moved or fired."


def _story(voice: Voice, events: Sequence[SamarEvent]) -> Iterator[str]:
    yield from air_story(voice, events)
    yield from squall_story(voice, events)
    yield from fire_story(voice, [event for event in events if isinstance(event, Salvo)])
    if sunk := [hit.ship for _, hit in results_in(events) if hit.sank]:
        yield f"{capitalised(voice.ships(sunk))} sank."
    yield from closing_story(voice, events)


def squall_story(voice: Voice, events: Sequence[SamarEvent]) -> Iterator[str]:
    for event in events:
        if isinstance(event, SquallRolled) and event.roll.success:
            yield f"A squall hid {voice.whose(ALLIES)} carriers in {hex_name(event.at)}."


def fire_story(voice: Voice, salvoes: Sequence[Salvo]) -> Iterator[str]:
    for side in (voice.side, enemy_of(voice.side)):
        if guns := [s for s in salvoes if s.side == side and s.weapon is not Box.TORPEDO]:
            number = "1 salvo" if len(guns) == 1 else f"{len(guns)} salvoes"
            yield f"{capitalised(voice.who(side))} fired {number} and {_struck(voice, guns)}."
    spreads = [salvo for salvo in salvoes if salvo.weapon is Box.TORPEDO]
    for target in dict.fromkeys(salvo.target for salvo in spreads):
        aimed = [salvo for salvo in spreads if salvo.target == target]
        firers, at = capitalised(voice.ships(salvo.ship for salvo in aimed)), voice.ship(target)
        struck = _struck(voice, aimed).replace(at, "her").replace(target, "her")
        yield f"{firers} launched torpedoes at {at} and {struck}."
    yield from _stopped(voice, salvoes)


def _stopped(voice: Voice, attacks: Sequence[SamarEvent]) -> Iterator[str]:
    results = [hit for _, hit in results_in(attacks)]
    sunk = {hit.ship for hit in results if hit.sank}
    if stopped := [hit.ship for hit in results if hit.stopped and hit.ship not in sunk]:
        yield f"{capitalised(voice.ships(stopped))} went dead in the water."


def _struck(voice: Voice, salvoes: Sequence[Salvo]) -> str:
    """For salvoes that are all one side's."""
    tally = Counter(hit.ship for hit in hits_in(salvoes))
    struck = listed(f"{ship} {times(number)}" for ship, number in tally.most_common())
    return f"hit {voice.whose(enemy_of(salvoes[0].side))} {struck}" if tally else "missed"


def air_story(voice: Voice, events: Sequence[SamarEvent]) -> Iterator[str]:
    runs = [event for event in events if isinstance(event, AirAttack)]
    if not runs:
        return
    downed = sum(not run.steps_left for run in runs)
    targets = voice.ships(run.target for run in runs)
    flak = f", and flak destroyed {counted(downed, 'flight')}" if downed else ""
    yield f"{capitalised(voice.whose(ALLIES))} aircraft went for {targets}{flak}."
    if bombed := [run.target for run in runs if run.hits]:
        yield f"Bombs hit {voice.ships(bombed)}."
    yield from _stopped(voice, runs)
    results = [(e.result, e.target) for e in events if isinstance(e, Evaded) and e.result]
    worst = {ship: result for result, ship in sorted(results, key=lambda each: each[0].slowed)}
    for result in dict.fromkeys(worst.values()):
        ships = capitalised(voice.ships(ship for ship in worst if worst[ship] == result))
        cost = f"up to {result.slowed} speed" if result.slowed > 1 else "1 speed"
        yield f"{ships} swerved, losing {cost} and all fire before impulse {result.silent_until}."
    for event in events:
        if isinstance(event, Scattered):
            ships = capitalised(voice.ships(event.ships))
            yield f"{ships} had to evade too, to keep clear of {event.target}."
    if not worst:
        yield "No ship was put off her course."


def closing_story(voice: Voice, events: Sequence[SamarEvent]) -> Iterator[str]:
    if exited := [event.ship for event in events if isinstance(event, Exited)]:
        yield f"{capitalised(voice.ships(exited))} got clean away."
    if turned := [name for e in events if isinstance(e, TurnedAway) for name in e.ships]:
        cycles = counted(voice.roster.scenario.fire.turn_away_cycles, "cycle")
        yield f"{capitalised(voice.ships(turned))} turned away, to make no headway for {cycles}."
    for event in events:
        if isinstance(event, NerveTested) and event.roll.success:
            ship = capitalised(voice.ship(event.ship))
            yield f"{ship} turned away from the torpedoes and left the battle."
        elif isinstance(event, RestartTried):
            ship, running = capitalised(voice.ship(event.ship)), event.engines is Engines.RUNNING
            yield f"{ship} {'got under way again' if running else 'still lies stopped'}."
        elif isinstance(event, BreakOffRolled):
            yield kuritas_decision(event.roll)
