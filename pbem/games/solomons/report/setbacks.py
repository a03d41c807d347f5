"""Orders that fell short of their forecast, and why."""

from collections.abc import Iterator

from pbem.engine.hexes import Hex
from pbem.engine.prose import counted, listed
from pbem.games.solomons.model.events import ActionKind, Sailed, Signal, Topic
from pbem.games.solomons.model.orders import Verb
from pbem.games.solomons.model.state import Force, Ship
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.report.actions import Story, stories
from pbem.games.solomons.report.log import worded
from pbem.games.solomons.rules.view import SolomonsView

SURFACE_ACTIONS = (ActionKind.BATTLE, ActionKind.PORT_RAID)

_VOYAGES = (Verb.SAIL, Verb.HOME, Verb.PATROL)


def setbacks(theatre: Theatre, view: SolomonsView) -> tuple[str, ...]:
    actions = stories(theatre, view)
    latest = [each for each in view.happened(Signal) if each.turn == view.known.turn - 1]
    found = [
        f"{name} was destroyed in {story.name}, and its plan went with it."
        for name, story in destroyed_forces(theatre, view).items()
        if view.orders and view.orders["forces"][name]["plan"]
    ]
    for force in view.known.own.forces:
        found += _held_back(theatre, force, actions, [s for s in latest if s.force == force.name])
    return (*found, *_from_the_log(view))


def destroyed_forces(theatre: Theatre, view: SolomonsView) -> dict[str, Story]:
    """Each with its last action. An action lists ships only, so a force is known by its track."""
    tracks = {each.name: each.track for each in view.happened(Sailed) if each.side == view.side}
    merged = {s.force for s in view.happened(Signal) if s.text.startswith(f"{s.force} joins ")}
    found = {}
    for name, given in view.orders["forces"].items() if view.orders else ():
        if not given or name in merged or view.known.own.force(name):
            continue
        track = tracks.get(name, ())
        never_came_home = bool(track) and track[-1] != theatre.home_hex(view.side)
        for story in stories(theatre, view):
            ships = (u for u in story.fought.units if not theatre.cards[u.card].flies)
            sunk = {unit.name for unit in ships if unit.lost and unit.side == view.side}
            was_there = never_came_home and story.fought.hex in track
            if sunk and (was_there or sunk.intersection(given["ships"])):
                found[name] = story
    return found


def _held_back(
    theatre: Theatre, force: Force, actions: list[Story], log: list[Signal]
) -> Iterator[str]:
    retreat = next((signal for signal in log if signal.rule == "SO-B8"), None)
    arrived = any(signal.text.startswith(f"{force.name} reaches ") for signal in log)
    before: dict[str, int] = {}
    battle = None
    for story in actions:
        ours = {unit.name: unit for unit in story.fought.units if unit.side == story.side}
        for ship in (ship for ship in force.ships if ship.name in ours):
            before.setdefault(ship.name, ours[ship.name].damage_before)
            battle = story if story.fought.kind in SURFACE_ACTIONS else battle
    if battle and retreat:
        then = retreat.text.removeprefix(f"{force.name} ")
        yield f"{force.name} broke off {battle.name}. It {then}"
    if not before or force.step is None or force.step.do not in _VOYAGES:
        return
    a_hex = theatre.scenario.economy.knots_a_hex
    unhurt = [Ship(s.name, s.card, before.get(s.name, s.damage)) for s in force.ships]
    planned = min((force.step.at or force.orders.speed) // a_hex, theatre.top_speed(unhurt))
    if battle and not (retreat or arrived) and 0 < (run := Hex(0, 0).distance(force.run)) < planned:
        yield f"{force.name} was stopped after {run} of its {planned} hexes by {battle.name}."
    if (speed := theatre.top_speed(force.ships)) < planned:
        lame = listed(ship.name for ship in force.ships if theatre.top_speed([ship]) < planned)
        yield f"{force.name} is down to {speed * a_hex} knots, with our {lame} crippled."


def _from_the_log(view: SolomonsView) -> Iterator[str]:
    turns: dict[str, list[int]] = {}
    waiting: dict[str, str] = {}
    for signal in view.happened(Signal):
        missed = signal.topic is Topic.SEARCH and (
            not signal.roll.success if signal.roll else "finds nothing" in signal.text
        )
        if missed or signal.topic is Topic.HITCH or signal.rule == "SO-23":
            turns.setdefault(worded(signal), []).append(signal.turn)
            if "waits for more troops" in signal.text:
                waiting[signal.force] = signal.text
        elif signal.force in waiting and signal.rule == "SO-L1":
            # It has loaded them, after a wait that the forecast showed.
            del turns[waiting.pop(signal.force)]
    for text, when in turns.items():
        again = f", and {counted(len(when) - 1, 'time')} since" * (len(when) > 1)
        yield f"Turn {when[0]}{again}: {text}"
