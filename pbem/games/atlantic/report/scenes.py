"""A turn told on the chart: who sailed, what was met, the battles, and what got through."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import mode
from typing import TypeVar

from msgspec.structs import replace

from pbem.engine.chart import Point, Symbol
from pbem.engine.overlays import LineOfFire, Missile
from pbem.engine.prose import capitalised, counted, listed
from pbem.engine.scenes import Move, Scene
from pbem.games.atlantic.model import events
from pbem.games.atlantic.model.events import AtlanticEvent, Combat, Fate, ForceEvent
from pbem.games.atlantic.model.state import Passage, Seen
from pbem.games.atlantic.model.terms import CONVOY_POINT, Alliance, Power
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.orders.wording import Words
from pbem.games.atlantic.report import actions, losses
from pbem.games.atlantic.report.briefing import deliveries
from pbem.games.atlantic.report.chart import Cartographer, face, line_name
from pbem.games.atlantic.report.turns import Told, ending, turns_of
from pbem.games.atlantic.rules.view import AtlanticView

PartT = TypeVar("PartT", bound=ForceEvent)

_MOST_NAMED = 3
_ENEMY_OFFSET = (-3.5, -5.0)


class Director:
    """Each of our forces is one piece, which follows the largest part of it."""

    def __init__(self, theatre: Theatre, view: AtlanticView) -> None:
        self.theatre, self.known, self.words = theatre, view.known, Words(theatre)
        self.chart, self.turns = Cartographer(theatre, view), turns_of(view)
        self.cast: dict[str, Move] = {}
        """The last move of each of our pieces."""
        self.contacts: dict[str, Move] = {}
        """The enemy's pieces, which last for the turn."""

    def scenes(self) -> Iterator[Scene]:
        for number, told in self.turns.items():
            played = list(self._turn(number, told))
            abridged = played if number == max(self.turns) else list(_abridged(played))
            first, *rest = *self._declarations(told), *abridged
            date = f"{self.theatre.date(number)}. " * (len(self.turns) > 1)
            yield from (replace(first, text=date + first.text), *rest)

    def _declarations(self, told: Told) -> Iterator[Scene]:
        for event in told:
            if isinstance(event, events.WarDeclared):
                by, against = self.words.subject(event.by), self.words.power(event.against)
                yield Scene(f"{by} declares war on {against}.")

    def _turn(self, number: int, told: Told) -> Iterator[Scene]:
        is_last = number == max(self.turns)
        ended = ending(self.known, number, told)
        out: dict[str, set[str]] = defaultdict(set)
        for event in told:
            if isinstance(event, ForceEvent) and _is_at_sea(event):
                out[self._title(event)].update(event.units)
        for weather, happened in _rounds(told):
            yield self._departures(weather, happened)
            if ended and weather.round == 1:
                yield from self._patrols(ended.stations, is_last=is_last)
            yield from self._encounters(happened)
            for area, combats in actions.combats_by_area(happened).items():
                yield self._battle(number, area, combats, told)
            yield from self._retreats(happened, out)
        if any(isinstance(event, events.TurnCutShort) and event.roll.success for event in told):
            yield Scene("Storms end the turn early.")
        yield from self._homecoming(told, is_last=is_last)
        yield from self._lines_located(told, is_last=is_last)
        tally = next(event.tally for event in told if isinstance(event, events.Scored))
        cargo = {move.name: move for move in self._cargo(ended.passages if ended else ())}
        yield Scene(deliveries(self.theatre, tally), tuple(cargo.values()), gone=tuple(cargo))

    def _title(self, event: ForceEvent) -> str:
        return self.known.title(self.theatre, event.power, event.force)

    def _move(self, event: ForceEvent, *places: str) -> Move:
        symbol, _ = face(self.theatre.rating(unit).kind for unit in event.units)
        points = tuple(map(self.chart.point, places))
        move = Move(self._title(event), self.chart.side(event.power), symbol, points)
        self.cast[move.name] = move
        return move

    def _largest(self, parts: Sequence[PartT]) -> list[PartT]:
        by_size = sorted(parts, key=lambda part: len(part.units))
        return list({self._title(part): part for part in by_size}.values())

    def _departures(self, weather: events.WeatherRolled, happened: Told) -> Scene:
        voyages = self._largest([e for e in happened if isinstance(e, events.Sailed)])
        moves = [self._move(each, *each.way) for each in voyages]
        deeds = list(map(self._voyage, voyages))
        if len(deeds) > _MOST_NAMED:
            deeds = [f"{len(deeds)} of our forces set out"]
        sent = [each for each in happened if isinstance(each, events.ConvoysMoved)]
        convoys = {move.name: move for move in map(self._convoy, sent)}
        if sent:
            deeds.append(f"the staff moves {counted(sum(e.points for e in sent), CONVOY_POINT)}")
        text = f"Round {weather.round} brings {actions.WEATHER[weather.weather]} in the north."
        text += f" {capitalised(listed(deeds))}." * bool(deeds)
        return Scene(text, (*moves, *convoys.values()), gone=tuple(convoys))

    def _voyage(self, sailed: events.Sailed) -> str:
        verb = "flies" if self.theatre.is_plane(sailed.units[0]) else "sails"
        return f"our {self._title(sailed)} {verb} to {self.words.the(sailed.way[-1])}"

    def _convoy(self, sent: events.ConvoysMoved) -> Move:
        origin = sent.origin or self.theatre.scenario.powers[sent.power].home_port
        points = tuple(map(self.chart.point, (origin, *self.theatre.way(origin, sent.area))))
        name, side = f"To {self.theatre.areas[sent.area].short}", self.chart.side(sent.power)
        return Move(name, side, Symbol.TRANSPORT, points, appears=True)

    def _enemy_point(self, area: str) -> Point:
        east, north = self.chart.point(area)
        return east + _ENEMY_OFFSET[0], north + _ENEMY_OFFSET[1]

    def _contact(self, area: str, units: Sequence[Seen]) -> Move:
        symbol, _ = face(map(self.words.kind_of, units)) if units else (Symbol.TRANSPORT, "")
        power = mode(unit.power for unit in units) if units else Power.COMMONWEALTH
        what = "boats" if symbol is Symbol.SUBMARINE else "patrol" if units else "convoy"
        name = f"Enemy {what}, {self.theatre.areas[area].short}"
        at, is_new = (self._enemy_point(area),), name not in self.contacts
        move = Move(name, self.chart.side(power), symbol, at, appears=is_new)
        return replace(self.contacts.setdefault(name, move), appears=is_new)

    def _lines_located(self, told: Told, *, is_last: bool) -> Iterator[Scene]:
        """Only the last turn's are still on the chart."""
        side = self.theatre.sides_of(Alliance.AXIS)[0]
        for event in (each for each in told if isinstance(each, events.LineLocated)):
            name, at = line_name(self.theatre, event.area), (self.chart.point(event.area),)
            line = Move(name, side, Symbol.SUBMARINE, at, appears=True)
            text = actions.line_located(self.words, event)
            yield Scene(text, (line,), gone=() if is_last else (name,))

    def _patrols(self, stations: Sequence[Seen], *, is_last: bool) -> Iterator[Scene]:
        """A view says where the enemy patrolled in a turn, but not from which round."""
        enemies = self.known.enemies if is_last else ()
        still_out = {(unit.name, unit.place) for navy in enemies for unit in navy.units}
        areas: dict[str, list[Seen]] = defaultdict(list)
        for unit in stations:
            is_enemy = unit.power.alliance is not self.known.alliance
            if is_enemy and (unit.name, unit.place) not in still_out:
                areas[unit.place].append(unit)
        if areas:
            where = listed(map(self.words.at, areas))
            where = f"in {len(areas)} sea areas" if len(areas) > _MOST_NAMED else where
            moves = tuple(self._contact(area, units) for area, units in areas.items())
            yield Scene(f"In the course of the turn, enemy patrols are seen {where}.", moves)

    def _encounters(self, happened: Told) -> Iterator[Scene]:
        """Those that came to no combat."""
        words, reader = self.words, self.known.alliance
        for event in happened:
            if isinstance(event, events.Intercepted) and event.roll.success:
                yield Scene(actions.interception(words, event, reader))
        hiding = self._largest([each for each in happened if isinstance(each, events.LayLow)])
        sentences = [f"Our {self._title(e)} lies low {words.at(e.area)}." for e in hiding]
        if empty := dict.fromkeys(e.area for e in happened if isinstance(e, events.Searched)):
            sentences.append(f"We search {words.places(empty)}, and make no contact.")
        for event in happened:
            if isinstance(event, events.Avoided):
                who = "We avoid" if event.by is reader else "The enemy avoids"
                sentences.append(f"{who} combat {words.at(event.area)}.")
        if sentences:
            yield Scene(" ".join(sentences), tuple(self._move(e, e.area) for e in hiding))

    def _battle(self, turn: int, area: str, combats: Sequence[Combat], told: Told) -> Scene:
        reader = self.known.alliance
        fighters = {unit.name for each in combats for unit in each.share(reader).units}
        ours = [
            event
            for event in told
            if isinstance(event, ForceEvent) and _is_at_sea(event) and fighters & set(event.units)
        ]
        moves = [self._move(event, area) for event in self._largest(ours)]
        moves.append(self._contact(area, combats[0].share(reader.enemy).units))
        ends = {reader: self.chart.point(area), reader.enemy: self._enemy_point(area)}
        fire = dict.fromkeys(
            LineOfFire(
                ends[share.alliance],
                ends[share.alliance.enemy],
                self.chart.side(share.units[0].power if share.units else Power.COMMONWEALTH),
                Missile.TORPEDO
                if "submarines" in losses.weapons(self.words, combat, share)
                else Missile.SHELL,
                hit=any(not blow.ship or blow.fate is not Fate.UNHARMED for blow in share.blows),
            )
            for combat in combats
            for share in combat.shares
            if share.factors
        )
        opening = actions.meeting(self.words, combats[0], reader)
        toll = " ".join(actions.toll(self.words, combats, reader))
        text = f"{opening} {self.words.at(area)}. {toll}"
        clash, tag = self.chart.beside(area), actions.tag_of(turn, area)
        return Scene(text, tuple(moves), tuple(fire), clash, account=tag)

    def _retreats(self, happened: Told, out: dict[str, set[str]]) -> Iterator[Scene]:
        """A force leaves the sea when the last of its units does."""
        ports: dict[str, str] = {}
        moves, gone, sentences = [], [], []
        for event in happened:
            if not isinstance(event, events.Casualty | events.Withdrew):
                continue
            name = self._title(event)
            if isinstance(event, events.Withdrew):
                bases = self.theatre.bases(event.power, self.known.situation)
                ports[name] = min(bases, key=lambda port: self.theatre.distance(port, event.area))
            elif event.fate is Fate.ABORTED:
                ports[name] = event.place
            was_out, out[name] = bool(out[name]), out[name] - set(event.units)
            if not was_out or out[name] or name not in self.cast:
                continue
            if name in ports:
                moves.append(self._onward(name, self.chart.point(ports[name])))
                sentences.append(f"Our {name} makes for port.")
            else:
                gone.append(self.cast.pop(name).name)
                sentences.append(f"Our {name} has nothing left at sea.")
        if sentences:
            yield Scene(" ".join(sentences), tuple(moves), gone=tuple(gone))

    def _onward(self, name: str, end: Point) -> Move:
        last = self.cast[name]
        self.cast[name] = replace(last, points=tuple(dict.fromkeys((last.points[-1], end))))
        return self.cast[name]

    def _homecoming(self, told: Told, *, is_last: bool) -> Iterator[Scene]:
        endings = self._largest([e for e in told if isinstance(e, events.Returned | events.Stayed)])
        moves: dict[str, Move] = {}
        going, staying = [], []
        for event in endings:
            if isinstance(event, events.Returned):
                is_plane = self.theatre.is_plane(event.units[0])
                between = () if is_plane else self.theatre.way(event.area, event.port)
                moves[self._title(event)] = self._move(event, event.area, *between, event.port)
                going.append(self._title(event))
            else:
                moves[self._title(event)] = self._move(event, event.area)
                staying.append(self._title(event))
        gone, self.contacts = list(self.contacts), {}
        if is_last:
            gone += self._take_berths(moves)
        deeds = [_doing(going, "return", "to base"), _doing(staying, "stay", "on station")]
        if moves or gone:
            text = capitalised(listed(filter(None, deeds))) or "The turn's patrols are over"
            yield Scene(f"{text}.", tuple(moves.values()), gone=tuple(gone))

    def _take_berths(self, moves: dict[str, Move]) -> list[str]:
        """End each piece at its counter. Gives those that have none, or have joined a stack."""
        gone = dict.fromkeys(self.cast)
        for counter in self.chart.own_counters():
            for name in (each for each in (counter.name, *counter.members) if each in self.cast):
                if self.cast[name].points[-1] != counter.at:
                    start = moves.get(name, self.cast[name]).points[0 if name in moves else -1]
                    moves[name] = replace(self.cast[name], points=(start, counter.at))
                if name == counter.name:
                    del gone[name]
                else:
                    stack = Move(counter.name, counter.side, counter.symbol, (counter.at,))
                    moves[f"{counter.side} {counter.name}"] = replace(stack, appears=True)
        return list(gone)

    def _cargo(self, shipped: Sequence[Passage]) -> Iterator[Move]:
        side = self.theatre.sides_of(Alliance.ALLIES)[0]
        passages = sorted(shipped, key=lambda each: each.count)
        for way, origin in {each.way: each.origin for each in passages}.items():
            name = f"{capitalised(origin)} to {self.theatre.areas[way[-1]].short}"
            yield Move(name, side, Symbol.TRANSPORT, self.chart.course(way), appears=True)


def _abridged(turn: Sequence[Scene]) -> Iterator[Scene]:
    """Only a turn's battles and its result, each with all the moves that led up to it."""
    moves: dict[str, Move] = {}
    gone: list[str] = []
    for scene in turn:
        for move in scene.moves:
            earlier = moves.get(move.name, move)
            points = move.points if earlier is move else (*earlier.points, *move.points)
            moves[move.name] = replace(earlier, points=tuple(at for at, _ in groupby(points)))
            gone = [name for name in gone if name != move.name]
        gone += scene.gone
        if scene.clash or scene is turn[-1]:
            yield replace(scene, moves=tuple(moves.values()), gone=tuple(gone))
            moves, gone = {}, []


def _is_at_sea(event: ForceEvent) -> bool:
    return not isinstance(event, events.Held | events.Joined)


def _rounds(told: Told) -> list[tuple[events.WeatherRolled, list[AtlanticEvent]]]:
    rounds: list[tuple[events.WeatherRolled, list[AtlanticEvent]]] = []
    for event in told:
        if isinstance(event, events.WeatherRolled):
            rounds.append((event, []))
        elif rounds:
            rounds[-1][1].append(event)
    return rounds


def _doing(forces: Sequence[str], verb: str, where: str) -> str:
    who = f"{len(forces)} of our forces" if len(forces) > _MOST_NAMED else f"our {listed(forces)}"
    return f"{who} {verb}{'s' * (len(forces) == 1)} {where}" if forces else ""
