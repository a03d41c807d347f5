"""A turn in brief: the headlines, each phase's story, and what came of the orders."""

from collections.abc import Iterator, Sequence

from pbem.engine.briefing import Account
from pbem.engine.prose import capitalised, listed
from pbem.games.tarawa.model.events import (
    Against,
    Aimed,
    Befell,
    Captured,
    Fate,
    Fired,
    Fought,
    Gait,
    Moved,
    Phase,
    Scouted,
    Shelled,
    TarawaEvent,
    Trial,
    Who,
)
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import US
from pbem.games.tarawa.orders.wording import called
from pbem.games.tarawa.report.losses import FATAL
from pbem.games.tarawa.report.rolls import FATES, lines
from pbem.games.tarawa.rules.view import TarawaView

_QUIET = {Phase.RALLY: "Nobody rallied, and nothing was mended.", Phase.END: "Nobody rallied."}
_NOT_WORTH_A_STORY = (Fate.UNCHANGED, Fate.REVEALED, Fate.DUMMY)
_REPEATABLE = (Fate.STUNNED, Fate.SILENCED, Fate.SHOCKED, Fate.IMMOBILISED, Fate.WOUNDED)
"""What can befall one vehicle or leader twice in a phase."""
_PLURALS = (("was ", "were "), (" its ", " their "), ("a half-squad", "half-squads"))


def headlines(island: Island, view: TarawaView) -> Iterator[str]:
    side, befell = view.side, view.happened(Befell)
    yield from (capture(event, side) for event in view.happened(Captured))
    ocean = island.ground.ocean
    landings = (m for m in view.happened(Moved) if m.start in ocean and m.end not in ocean)
    if beaches := sorted({move.end for move in landings}):
        yield f"{'We' if side == US else 'Marines'} came ashore at {listed(beaches)}."
    blasts = (e for e in view.happened(Fired) if e.against is Against.WIRE and e.roll.success)
    if gaps := sorted({blast.target for blast in blasts}):
        yield f"The wire is blown at {listed(gaps)}."
    shown = {e.who.at for e in befell if e.fate is Fate.REVEALED and e.who.side != side}
    guns = {(e.weapon, e.firer.at) for e in view.happened(Aimed) if e.firer.at in shown}
    for weapon, place in sorted(guns):
        yield f"An enemy {weapon} has opened fire from {place}."
    yield from salvos(view.events, side)
    yield from discoveries(befell, side)
    if broken := [unit.name for unit in view.known.ours if unit.broken]:
        yield f"Our {listed(broken)} {'is' if len(broken) == 1 else 'are'} broken."


def capture(event: Captured, side: str) -> str:
    return f"We have {'taken' if event.side == side else 'lost'} {event.objective}."


def salvos(events: Sequence[TarawaEvent], side: str) -> Iterator[str]:
    """Whether each found anyone, as far as the side could see."""
    met = {e.who.at for e in events if isinstance(e, Befell) and e.phase is Phase.NAVAL_GUNFIRE}
    for salvo in (event for event in events if isinstance(event, Shelled)):
        ship = salvo.ship if side == US else f"The destroyer {salvo.ship}"
        vain = "to no effect that we could see" if side == US else "and hit nobody"
        yield f"{ship} shelled {salvo.target}{'' if salvo.target in met else f', {vain}'}."


def discoveries(befell: Sequence[Befell], side: str) -> Iterator[str]:
    if places := sorted({event.who.at for event in befell if event.fate is Fate.DUMMY}):
        found = "We found enemy dummies" if side == US else "The enemy has seen through our dummies"
        yield f"{found} in {listed(places)}."
    scouted = (e for e in befell if e.fate is Fate.REVEALED and e.phase is Phase.SCOUTING)
    if places := sorted({event.who.at for event in scouted if event.who.side != US}):
        found = "Our scouts found men" if side == US else "Enemy scouts found our men"
        yield f"{found} in {listed(places)}."


def accounts(view: TarawaView) -> Iterator[Account]:
    for phase in Phase:
        events = [event for event in view.events if event.phase is phase]
        if steps := tuple(lines(events, view.side)):
            story = [*_marches(events, view.side), *shots(events, view.side), *fates(events)]
            story += unmaskings(events)
            text = " ".join(filter(None, story)) or _QUIET.get(phase, "Nothing came of it.")
            yield Account(capitalised(phase.value), steps, text, appendix=True, tag=phase.value)


def _marches(events: Sequence[TarawaEvent], side: str) -> Iterator[str]:
    moves = [event for event in events if isinstance(event, Moved)]
    reached: dict[str, str] = {}
    for move in moves:
        reached.update({who.name: move.end for who in move.units if who.side == side})
    parties: dict[str, list[str]] = {}
    for name, place in reached.items():
        parties.setdefault(place, []).append(name)
    fled = bool(moves) and moves[0].gait in (Gait.ROUT, Gait.CRAWL)
    verb = "slipped to" if moves and moves[0].gait is Gait.SLIP else "reached"
    for place, names in sorted(parties.items()):
        yield f"Our {listed(names)} {'fell back to' if fled else verb} {place}."
    if entered := sorted({move.end for move in moves if move.units[0].side != side}):
        yield f"The enemy {'fled by' if fled else 'was seen entering'} {listed(entered)}."


def shots(events: Sequence[TarawaEvent], side: str) -> Iterator[str]:
    fired = [e for e in events if isinstance(e, Fired) and not e.follows_on]
    yield from salvos(events, side)
    if scouted := sorted({event.target for event in events if isinstance(event, Scouted)}):
        yield f"{'We' if side == US else 'The enemy'} scouted {listed(scouted)}."
    if sniped := [e.who for e in events if isinstance(e, Befell) and e.trial is Trial.SNIPER]:
        yield f"Snipers fired on {called(sniped)}."
    for blast in fired:
        if blast.against is Against.WIRE:
            outcome = "blew the wire" if blast.roll.success else "failed to blow the wire"
            yield f"{capitalised(called(blast.firers))} {outcome} in {blast.target}."
    attacks = [(e.firers, e.target) for e in fired if e.against is not Against.WIRE]
    attacks += [((e.firer,), e.target) for e in events if isinstance(e, Aimed)]
    if targets := sorted({target for firers, target in attacks if firers[0].side == side}):
        yield f"We fired on {listed(targets)}."
    if posts := sorted({who.at for firers, _ in attacks for who in firers if who.side != side}):
        yield f"The enemy fired from {listed(posts)}."
    if melees := sorted({event.at for event in events if isinstance(event, Fought)}):
        yield f"There was close combat in {listed(melees)}."


def fates(events: Sequence[TarawaEvent]) -> Iterator[str]:
    """What became of each of our units, then of the enemy's, who can be told apart only by hex."""
    ours: dict[str, tuple[Who, list[str]]] = {}
    theirs: dict[str, dict[str, list[Who]]] = {}
    for event in events:
        if isinstance(event, Befell) and event.fate not in _NOT_WORTH_A_STORY:
            who, deed = event.who, FATES[event.fate].format(weapon=event.weapon)
            if not who.name:
                there = theirs.setdefault(who.at, {})
                # Only leaders are wounded, and no two of them look alike.
                if event.fate in FATAL and who in (wounded := there.get(FATES[Fate.WOUNDED], [])):
                    wounded.remove(who)
                alike_there = there.setdefault(deed, [])
                if event.fate not in _REPEATABLE or who not in alike_there:
                    alike_there.append(who)
            elif event.fate in FATAL:
                ours[who.name] = who, [deed]
            else:
                ours.setdefault(who.name, (who, []))[1].append(deed)
    alike: dict[str, list[Who]] = {}
    for who, deeds in ours.values():
        alike.setdefault(listed(dict.fromkeys(deeds)), []).append(who)
    for deed, units in alike.items():
        yield f"{capitalised(_clause(units, deed))}."
    for place, there in sorted(theirs.items()):
        clauses = (_clause(units, deed) for deed, units in there.items() if units)
        yield f"In {place}, {'; '.join(clauses)}."


def unmaskings(events: Sequence[TarawaEvent]) -> Iterator[str]:
    exposed = [e.who for e in events if isinstance(e, Befell) and e.fate is Fate.REVEALED]
    if unmasked := sorted((who for who in exposed if who.name), key=lambda who: who.name):
        yield f"{capitalised(called(unmasked))} lost concealment."
    if places := sorted({who.at for who in exposed if not who.name}):
        yield f"The enemy came into view in {listed(places)}."


def _clause(units: Sequence[Who], deed: str) -> str:
    if len(units) > 1:
        for one, many in _PLURALS:
            deed = deed.replace(one, many)
    return f"{called(units)} {deed}"
