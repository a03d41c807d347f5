"""Orders that fell short of their forecast, and why."""

from collections.abc import Iterable, Iterator, Sequence

from pbem.engine.hexes import Hex
from pbem.engine.prose import counted, listed
from pbem.games.solomons.model.events import ActionKind, Topic
from pbem.games.solomons.model.orders import Verb
from pbem.games.solomons.model.signals import (
    Arrived,
    Crossed,
    EnteredPort,
    FellBack,
    FoundNothing,
    Hitch,
    Joined,
    Loaded,
    Merged,
    Recalled,
    Searched,
    Snag,
)
from pbem.games.solomons.model.state import Force, Ship
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders.log_lines import retreat, worded
from pbem.games.solomons.orders.wording import units
from pbem.games.solomons.report.actions import Story, stories
from pbem.games.solomons.report.log import entries
from pbem.games.solomons.rules.view import SolomonsView

SURFACE_ACTIONS = (ActionKind.BATTLE, ActionKind.PORT_RAID)

_WANT_OF_SHIPS = (Snag.NOTHING_TO_UNLOAD, Snag.NO_ROOM, Snag.NO_CARGO_SHIP)
_VOYAGES = (Verb.SAIL, Verb.HOME, Verb.PATROL)


def setbacks(theatre: Theatre, view: SolomonsView) -> tuple[str, ...]:
    actions = stories(theatre, view)
    planned = {
        name
        for name, given in (view.orders or {}).get("forces", {}).items()
        if given and given["plan"]
    }
    found = [
        f"{name} was destroyed in {story.name}, and its plan went with it."
        for (side, name), story in destroyed_forces(theatre, view).items()
        if side == view.side and name in planned
    ]
    for force in view.known.own.forces:
        fights = [story for story in actions if (view.side, force.name) in story.forces()]
        found += _driven_back(view, force, fights)
        found += _slowed(theatre, view, force, fights)
    return (*dict.fromkeys(found), *_from_the_log(theatre, view, actions))


def destroyed_forces(theatre: Theatre, view: SolomonsView) -> dict[tuple[str, str], Story]:
    """By side and name, each with its last action."""
    ours = {force.name for force in view.known.own.forces if force.ships}
    theirs = {contact.name for contact in view.known.contacts}
    # A first-edition view may leave in doubt whose ships sank, but not which forces went on.
    ours |= {each.force for each in view.happened(Joined)}
    theirs |= {each.contact for each in view.events if isinstance(each, EnteredPort | Merged)}
    return {
        (side, name): story
        for story in stories(theatre, view)
        for (side, name), ships in story.forces().items()
        if all(ship.lost for ship in ships) and name not in (ours if side == view.side else theirs)
    }


def _driven_back(view: SolomonsView, force: Force, fights: list[Story]) -> Iterator[str]:
    battles = {story.fought.turn: story for story in fights if story.fought.kind in SURFACE_ACTIONS}
    for fell in view.happened(FellBack):
        if fell.force == force.name and fell.turn in battles:
            yield f"{force.name} broke off {battles[fell.turn].name}. It {retreat(fell)}"


def _slowed(
    theatre: Theatre, view: SolomonsView, force: Force, fights: list[Story]
) -> Iterator[str]:
    if not fights or force.step is None or force.step.do not in _VOYAGES:
        return
    last = view.known.turn - 1
    before = {
        ship.name: ship.damage_before
        for story in reversed(fights)
        for ship in story.forces()[view.side, force.name]
    }
    battles = [e for e in fights if e.fought.kind in SURFACE_ACTIONS and e.fought.turn == last]
    moved = (each for each in view.events if isinstance(each, Arrived | FellBack))
    is_explained = any((each.force, each.turn) == (force.name, last) for each in moved)
    a_hex = theatre.scenario.economy.knots_a_hex
    unhurt = [Ship(s.name, s.card, before.get(s.name, s.damage)) for s in force.ships]
    planned = min((force.step.at or force.orders.speed) // a_hex, theatre.top_speed(unhurt))
    if battles and not is_explained and 0 < (run := Hex(0, 0).distance(force.run)) < planned:
        yield f"{force.name} was stopped after {run} of its {planned} hexes by {battles[0].name}."
    if (speed := theatre.top_speed(force.ships)) < planned:
        lame = listed(ship.name for ship in force.ships if theatre.top_speed([ship]) < planned)
        yield f"{force.name} is down to {speed * a_hex} knots, with our {lame} crippled."


def _for_want_of_ships(theatre: Theatre, side: str, hitch: Hitch, actions: Iterable[Story]) -> str:
    """A force cannot load or unload because the ships that did its carrying have been sunk."""
    for story in actions if hitch.snag in _WANT_OF_SHIPS else ():
        ships = story.forces().get((side, hitch.force), ())
        sunk = [(s.name, theatre.cards[s.card]) for s in ships if s.lost]
        if story.fought.turn <= hitch.turn and (sunk := [e for e in sunk if e[1].troop_room]):
            return f" It lost {listed(units(sunk))} in {story.name}, in turn {story.fought.turn}."
    return ""


def _from_the_log(theatre: Theatre, view: SolomonsView, actions: Sequence[Story]) -> Iterator[str]:
    turns: dict[str, list[int]] = {}
    waiting: dict[str, str] = {}
    for entry in entries(view):
        line = worded(entry, view.side)
        missed = isinstance(entry, Crossed | Searched) and not entry.roll.success
        if missed or line.topic is Topic.HITCH or isinstance(entry, FoundNothing | Recalled):
            text = line.text
            if isinstance(entry, Hitch):
                text += _for_want_of_ships(theatre, view.side, entry, reversed(actions))
            turns.setdefault(text, []).append(entry.turn)
            if isinstance(entry, Hitch) and entry.snag is Snag.AWAITS_TROOPS:
                waiting[entry.force] = text
        elif isinstance(entry, Loaded) and entry.troops and entry.force in waiting:
            # It has loaded them, after a wait that the forecast showed.
            del turns[waiting.pop(entry.force)]
    for text, when in turns.items():
        again = f", and {counted(len(when) - 1, 'time')} since" * (len(when) > 1)
        yield f"Turn {when[0]}{again}: {text}"
