"""A first-edition view in today's shape, as far as its words and tracks allow."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from pbem.games.solomons.model import signals as log
from pbem.games.solomons.model.cards import SURFACE, Kind
from pbem.games.solomons.model.events import Combatant, Fought, Sailed, Signal, SolomonsEvent
from pbem.games.solomons.model.scenario import Base
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules.view import SolomonsView

Reading = Callable[[Signal, re.Match[str]], SolomonsEvent]

# A line about a force is matched without the force's name. Any other line is printed as it is.
_READINGS: dict[str, Reading] = {
    r" (reaches|is back at) (.+)": lambda s, m: log.Arrived(
        s.turn, s.force, m[2], m[1] != "reaches"
    ),
    r" falls back to (.+?)(?:, and will return to (.+))?": lambda s, m: log.FellBack(
        s.turn, s.force, m[1], m[2] or ""
    ),
    r" joins (.+)": lambda s, m: log.Joined(s.turn, s.force, m[1]),
    r" is recalled .+": lambda s, m: log.Recalled(s.turn, s.force),
    r" waits for more .+": lambda s, m: log.Hitch(s.turn, s.force, log.Snag.AWAITS_TROOPS, ""),
    r" loads (\d+) troops?": lambda s, m: log.Loaded(s.turn, s.force, int(m[1])),
    r" lands (\d+) troops? on (.+)": lambda s, m: log.TroopsLanded(
        s.turn, s.force, m[2], int(m[1])
    ),
    r" lands (\d+) cargo for the (.+?) on (.+), (?:which wants (\d+) more|.+ turn (\d+))": (
        lambda s, m: log.CargoLanded(
            s.turn, s.force, m[3], Base(m[2]), int(m[1]), int(m[4] or 0), int(m[5] or 0) or None
        )
    ),
    r"(.+) crosses (.+) at (.+) and (?:gets|cannot get) into position": lambda s, m: (
        log.Crossed(s.turn, m[1], m[2], m[3], s.roll) if s.roll else s
    ),
    r"A strike on (.+?) by (.+) (?:finds|fails to find) it": lambda s, m: (
        log.Searched(s.turn, m[1], _names(m[2]), s.roll) if s.roll else s
    ),
    r"Our strike finds nothing to attack at (.+)": lambda s, m: log.FoundNothing(
        s.turn, m[1], s.rule == "SO-47"
    ),
    r"(.+) no longer hunts (.+), gone from the plot(\. .+)?": lambda s, m: log.TargetsDropped(
        s.turn, m[1], _names(m[2]), not m[3]
    ),
    r"(.+) flies from (.+) to (.+)": lambda s, m: log.Transferred(s.turn, m[1], m[2], m[3]),
    r"(.+?) (?:is lost|has nowhere to land) when (.+) sinks": lambda s, m: log.DeckLost(
        s.turn, m[1], m[2], roll=s.roll
    ),
    r"We lose (.+) on the ground at (.+)": lambda s, m: log.Overrun(s.turn, m[2], _names(m[1])),
    r"(.+) sinks with (?:(\d+) troops?|(\d+) cargo)": lambda s, m: log.LoadSunk(
        s.turn, m[1], int(m[2] or 0), int(m[3] or 0)
    ),
    rf"Enemy ({'|'.join(SURFACE)}) force (.+) (sails from|is on the plot at) (.+)": lambda s, m: (
        log.Sighted(s.turn, m[2], Kind(m[1]), m[4], m[3] == "sails from")
    ),
    r"(.+) enters (.+)": lambda s, m: (
        log.EnteredPort(s.turn, m[1], m[2]) if s.rule == "SO-14" else s
    ),
    r"(.+) merges with (.+)": lambda s, m: (
        log.Merged(s.turn, m[1], m[2]) if s.rule == "SO-F5" else s
    ),
}


def up_to_date(theatre: Theatre, view: SolomonsView) -> SolomonsView:
    if theatre.edition > 1:
        return view
    view = replace(
        view, events=tuple(_read(e) if isinstance(e, Signal) else e for e in view.events)
    )

    def filled_in(event: SolomonsEvent) -> SolomonsEvent:
        if isinstance(event, Sailed):
            return replace(event, turns=_turns(theatre, view, event))
        if isinstance(event, Fought):
            return replace(
                event, forces=tuple(_force(theatre, view, event, u) for u in event.units)
            )
        return event

    return replace(view, events=tuple(map(filled_in, view.events)))


def _read(signal: Signal) -> SolomonsEvent:
    said = signal.text.removeprefix(signal.force).removesuffix(".")
    for pattern, reading in _READINGS.items():
        if pattern.startswith(" ") == bool(signal.force) and (found := re.fullmatch(pattern, said)):
            return reading(signal, found)
    return signal


def _names(listing: str) -> tuple[str, ...]:
    return tuple(re.split(", | and ", listing))


def _turns(theatre: Theatre, view: SolomonsView, sailed: Sailed) -> tuple[int, ...]:
    """A force is taken to move when the log next places it, or else in the last turn."""
    turns: list[int] = []
    is_ours, last = sailed.side == view.side, view.known.turn - 1
    for entry in view.events:
        match entry:
            case log.Arrived(turn, sailed.name, place) if is_ours:
                ahead = sailed.track[len(turns) + 1 :]
                if theatre.places[place] in ahead:
                    turns += [turn] * (ahead.index(theatre.places[place]) + 1)
            case log.Joined(turn, sailed.name) if is_ours:
                last = turn
            case log.EnteredPort(turn, sailed.name) | log.Merged(turn, sailed.name) if not is_ours:
                last = turn
    return (*turns, *[last] * (len(sailed.track) - 1 - len(turns)))


def _force(theatre: Theatre, view: SolomonsView, fought: Fought, unit: Combatant) -> str:
    """By the ships that our forces have or had, or else by whose track ends there."""
    is_ours, card = unit.side == view.side, theatre.cards[unit.card]
    own, given = view.known.own, (view.orders or {}).get("forces", {})
    if card.flies or (card.kind is Kind.SUBMARINE and not is_ours):
        return next((each.base for each in own.squadrons if is_ours and each.name == unit.name), "")
    if is_ours and (force := own.force_with(unit.name)):
        return force.name
    names = [
        name for name in given if is_ours and unit.name in (given[name] or {}).get("ships", ())
    ]
    tracks = (each for each in view.happened(Sailed) if each.side == unit.side)
    return next(iter(names + [each.name for each in tracks if each.track[-1] == fought.hex]), "")
