"""The round as the chart plays it: the air attack, then each cycle's moves, guns and torpedoes."""

from collections import Counter as Tally
from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from pbem.engine.chart import Point, Symbol
from pbem.engine.hexes import Hex
from pbem.engine.prose import capitalised, listed
from pbem.engine.scenes import Move, Scene
from pbem.games.samar.model.events import (
    AirAttack,
    Deployed,
    Exited,
    Moved,
    NerveTested,
    Salvo,
    SamarEvent,
    SmokeLaid,
    SquallRolled,
)
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.scenario import enemy_of
from pbem.games.samar.model.sea import bearing, hex_name
from pbem.games.samar.model.state import Fate, Ship
from pbem.games.samar.model.tables import ALLIES, Box
from pbem.games.samar.report import actions
from pbem.games.samar.report.chart import SYMBOLS, lines_of_fire, placed_counters, point, veils
from pbem.games.samar.report.history import departures, moves_of, ships_at_start
from pbem.games.samar.report.voice import Voice
from pbem.games.samar.rules import air
from pbem.games.samar.rules.view import SamarView


class _Piece(msgspec.Struct, frozen=True):
    """Ships that kept together throughout."""

    name: str
    leader: Ship
    moves: list[Moved]
    end: Point

    def along(self, *points: Point, appears: bool = False) -> Move:
        return Move(self.name, self.leader.side, SYMBOLS[self.leader.kind], points, appears=appears)


def scenes(roster: Roster, view: SamarView) -> list[Scene]:
    stage = _Stage(roster, view)
    if view.happened(Deployed):
        return list(stage.deployment())
    played = [
        replace(scene, account=part.tag, veils=tuple(dict.fromkeys(veils(part.events))))
        for part in actions.parts(roster, view)
        for scene in stage.scenes_of(part)
    ]
    still = tuple(piece.along(piece.end) for piece in stage.pieces if not piece.moves)
    return [replace(first, moves=still + first.moves) for first in played[:1]] + played[1:]


def _pieces(roster: Roster, view: SamarView) -> Iterator[_Piece]:
    """The first piece of a counter has its name, so that the chart hides the counter meanwhile."""
    names = set()
    for counter, stack in placed_counters(roster, view.known):
        together: dict[tuple[Moved, ...], list[Ship]] = {}
        for ship in stack:
            together.setdefault(tuple(moves_of(view, ship)), []).append(ship)
        for moves, (leader, *rest) in sorted(together.items(), key=lambda each: -len(each[1])):
            own_name = f"{leader.name} +{len(rest)}" if rest else leader.name
            name = own_name if counter.name in names else counter.name
            names.add(name)
            yield _Piece(name, leader, list(moves), counter.at)
    left = departures(view.events)
    for ship in (ship for ship in view.known.ships if ship.name in left):
        yield _Piece(ship.name, ship, moves_of(view, ship), point(ship.at))


class _Stage:
    def __init__(self, roster: Roster, view: SamarView) -> None:
        self.view, self.voice = view, Voice(roster, view.side)
        self.pieces = list(_pieces(roster, view))
        self.ships = {ship.name: ship for ship in view.known.ships}

    def deployment(self) -> Iterator[Scene]:
        for side in (self.view.side, enemy_of(self.view.side)):
            pieces = [piece for piece in self.pieces if piece.leader.side == side]
            places = listed(dict.fromkeys(hex_name(piece.leader.at) for piece in pieces))
            is_ours = side == self.view.side
            did = "Our ships took station" if is_ours else "Their ships came into sight"
            moves = tuple(piece.along(piece.end, appears=not is_ours) for piece in pieces)
            yield Scene(f"{did} in {places}.", moves)

    def scenes_of(self, part: actions.Part) -> Iterator[Scene]:
        events = part.events
        if runs := [event for event in events if isinstance(event, AirAttack)]:
            yield self._air_attack(runs, events)
            yield from self._sinkings(runs)
        if any(isinstance(event, Moved | SmokeLaid | SquallRolled) for event in events):
            yield self._sailing(part)
        salvoes = [event for event in events if isinstance(event, Salvo)]
        for is_torpedo in (False, True):
            if fired := [s for s in salvoes if (s.weapon is Box.TORPEDO) == is_torpedo]:
                yield self._firing(fired)
                yield from self._sinkings(fired)
        if closing := " ".join(actions.closing_story(self.voice, events)):
            leaving = [event for event in events if isinstance(event, Exited | NerveTested)]
            yield Scene(closing, gone=tuple(departures(leaving)))

    def _air_attack(self, runs: Sequence[AirAttack], events: Sequence[SamarEvent]) -> Scene:
        before = ships_at_start(self.view)
        deck, places = point(air.flight_deck(before).at), {s.name: s.at for s in before}
        flights = tuple(
            Move(run.flight, ALLIES, Symbol.AIRCRAFT, (deck, point(places[run.target])), True)
            for run in runs
        )
        text = " ".join(actions.air_story(self.voice, events))
        return Scene(text, flights, clash=_busiest([places[run.target] for run in runs]))

    def _sailing(self, part: actions.Part) -> Scene:
        steps = [event for event in part.events if isinstance(event, Moved)]
        moves = tuple(
            piece.along(
                point(step.start), piece.end if step is piece.moves[-1] else point(step.end)
            )
            for piece in self.pieces
            for step in piece.moves
            if step in steps
        )
        sides = (self.view.side, enemy_of(self.view.side))
        deeds = filter(None, (self._course(side, part.events) for side in sides))
        told = [*deeds, *actions.squall_story(self.voice, part.events)]
        return Scene(f"{capitalised(part.tag)}. {' '.join(told) or 'No ship moved.'}", moves)

    def _course(self, side: str, events: Sequence[SamarEvent]) -> str:
        steps = [event for event in events if isinstance(event, Moved) and event.side == side]
        courses = Tally(bearing(step.start, step.end) for step in steps for _ in step.ships)
        deeds = [f"steered {listed(way for way, _ in courses.most_common())}"] if courses else []
        if any(isinstance(event, SmokeLaid) and event.side == side for event in events):
            deeds.append("made smoke")
        joiner = ", and " if len(courses) > 1 else " and "
        return f"{capitalised(self.voice.whose(side))} ships {joiner.join(deeds)}." if deeds else ""

    def _firing(self, salvoes: Sequence[Salvo]) -> Scene:
        text = " ".join(actions.fire_story(self.voice, salvoes))
        struck = [salvo.end for salvo in salvoes for _ in salvo.hits]
        clash = _busiest(struck or [salvo.end for salvo in salvoes])
        return Scene(text, fire=tuple(lines_of_fire(salvoes)), clash=clash)

    def _sinkings(self, attacks: Sequence[SamarEvent]) -> Iterator[Scene]:
        """One scene for each hex, so that every wreck on the chart opens its battle."""
        sunk = [self.ships[name] for name in departures(attacks)]
        for place in dict.fromkeys(ship.at for ship in sunk if ship.fate is Fate.SUNK):
            names = tuple(ship.name for ship in sunk if ship.at == place)
            text = f"{capitalised(self.voice.ships(names))} sank in {hex_name(place)}."
            yield Scene(text, clash=point(place), gone=names)


def _busiest(places: Sequence[Hex]) -> Point:
    return point(Tally(places).most_common(1)[0][0])
