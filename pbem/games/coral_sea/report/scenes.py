"""The phase as it plays out on the chart."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbem.engine.chart import Symbol
from pbem.engine.prose import capitalised, listed
from pbem.engine.scenes import Move, Scene
from pbem.games.coral_sea.model.events import (
    ActionBegan,
    ActionKind,
    Arrived,
    CoralSeaEvent,
    Ditched,
    DummyExposed,
    Harm,
    Landed,
    Moved,
    NightMove,
    OrderResult,
    Reconnoitred,
    Result,
    Sortie,
    StrikeLaunched,
    SubmarineFound,
    Withdrew,
)
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.orders.wording import owned, the, who, within
from pbem.games.coral_sea.report.actions import Fight, fights
from pbem.games.coral_sea.report.chart import battleground, face, point
from pbem.games.coral_sea.report.headlines import changes_of_control
from pbem.games.coral_sea.report.intelligence import FACES, is_late, numbered, sentence
from pbem.games.coral_sea.report.signals_log import arrival, ditching, exposure, reconnaissance
from pbem.games.coral_sea.rules.view import CoralSeaView

_UNSEEN_BOAT = "a submarine"


def scenes(theatre: Theatre, view: CoralSeaView) -> list[Scene]:
    return _Director(theatre, view).scenes() if view.happened(OrderResult) else []


def _in_the_order_seen(events: Sequence[CoralSeaEvent]) -> list[CoralSeaEvent]:
    """A track is told only when it ends. It is cut in parts, to lead up to each interception."""
    ordered: list[CoralSeaEvent] = []
    since_last_move = 0
    for event in events:
        if not isinstance(event, Moved):
            ordered.append(event)
            continue
        meanwhile, rest = ordered[since_last_move:], event
        del ordered[since_last_move:]
        for each in meanwhile:
            if (area := _where_it_stopped(each, event.name)) in rest.route:
                cut = rest.route.index(area) + 1
                ordered.append(replace(rest, route=rest.route[:cut]))
                rest = replace(rest, start=area, route=rest.route[cut:])
            ordered.append(each)
        ordered += [rest] if rest.route else []
        since_last_move = len(ordered)
    return ordered


def _where_it_stopped(event: CoralSeaEvent, force: str) -> str:
    if isinstance(event, DummyExposed) and event.name == force:
        return event.area
    if isinstance(event, ActionBegan) and force in (party.name for party in event.parties):
        return event.place * (event.kind in (ActionKind.INTERCEPTION, ActionKind.AIR_ATTACK))
    return ""


class _Director:
    def __init__(self, theatre: Theatre, view: CoralSeaView) -> None:
        self.theatre, self.view = theatre, view
        self.enemy = theatre.scenario.enemy_of(view.side)
        self.fights = iter(fights(view.side, view.events))
        results = view.happened(OrderResult)
        self.ports = {e.unit: e.where for e in results if e.result is Result.RETURNED}
        self.at = {e.unit: e.where for e in results if e.result is Result.ON_STANDBY}
        """Where each piece on the chart is now."""
        self.contacts: list[str] = []
        self.last_to_attack = ""
        parties = [party for began in view.happened(ActionBegan) for party in began.parties]
        crews = {p.name: p.ships for p in reversed(parties) if p.side == view.side}
        self.symbols = {name: face(s.kind for s in ships)[0] for name, ships in crews.items()}
        for force in view.known.forces:
            self.symbols.setdefault(force.name, face(ship.kind for ship in force.ships)[0])

    def scenes(self) -> list[Scene]:
        is_blind = self.theatre.is_blind
        events = self.view.events if is_blind else _in_the_order_seen(self.view.events)
        told = [scene for event in events for scene in self._of(event)]
        if control := " ".join(changes_of_control(self.theatre, self.view)):
            told.append(Scene(control))
        after = (self._between_phases(event) for event in events)
        return [*told, *self._homecoming(), *filter(None, after), *self._reports()]

    def _reports(self) -> Iterator[Scene]:
        known = self.view.known
        origins = {force.name: force.place for force in known.forces if force.air}
        origins |= {unit.name: unit.base for unit in known.own_air}
        for name, report in numbered(known).items():
            at, late = point(self.theatre, report.area), is_late(known, report)
            moves = [Move(name, self.enemy, FACES[report.look][0], (at,), appears=True)]
            if report.source in origins and not late:
                moves.append(self._flight("Our scouts", origins[report.source], report.area))
            yield Scene(sentence(report, dated=late), tuple(moves))

    def _flight(self, name: str, origin: str, area: str) -> Move:
        points = tuple(point(self.theatre, place) for place in dict.fromkeys((origin, area)))
        return Move(name, self.view.side, Symbol.AIRCRAFT, points, by_air=True)

    def _of(self, event: CoralSeaEvent) -> Iterator[Scene]:
        own = self.view.side
        match event:
            case Moved():
                yield self._voyage(event)
            case ActionBegan():
                yield from self._fight(next(self.fights))
            case Sortie():
                end = "." if event.found else ", and found nothing."
                text = f"Our strike from {listed(event.units)} flew to {the(event.area)}{end}"
                yield Scene(text, (self._flight("Our strike", event.origins[0], event.area),))
            case Ditched():
                yield Scene(ditching(event))
            case NightMove():
                yield Scene(f"{who(event.side, own)} moved by night.")
            case Landed():
                base = self.theatre.bases[self.theatre.scenario.landing.base]
                yield Scene(f"{who(base.side, own)} landed on {base.name}.")
            case DummyExposed():
                moves = [self._go(event.name, event.side, event.area)]
                going = [(event.name, event.side)] if event.is_sent_home else []
                yield self._leaving(Scene(exposure(event, own), tuple(moves)), going)
            case SubmarineFound():
                text = f"{owned(event.name, event.side, own)} was found {within(event.area)}."
                yield Scene(capitalised(text), (self._go(event.name, event.side, event.area),))
            case OrderResult(result=Result.ATTACKED):
                self.last_to_attack = event.unit

    def _between_phases(self, event: CoralSeaEvent) -> Scene | None:
        if isinstance(event, Reconnoitred) and event.side == self.enemy:
            move = self._go(event.name, event.side, event.area)
            gone = () if event.ships else (event.name,)
            return Scene(reconnaissance(event, ours=True), (move,), gone=gone)
        if isinstance(event, Arrived):
            ours = (f for f in self.view.known.forces if f.ships and f.ships[0].name in event.ships)
            moves = (replace(self._go(f.name, f.side, f.place), appears=True) for f in ours)
            return Scene(arrival(event, self.view.side), tuple(moves))
        return None

    def _go(self, name: str, side: str, *places: str) -> Move:
        self.at[name] = places[-1]
        if side == self.enemy and name not in self.contacts:
            self.contacts.append(name)
        is_boat = name == _UNSEEN_BOAT
        symbol = Symbol.SUBMARINE if is_boat else self.symbols.get(name, Symbol.UNKNOWN)
        points = tuple(point(self.theatre, place) for place in places)
        is_new = is_boat or (self.theatre.is_blind and side == self.enemy)
        return Move(name, side, symbol, points, appears=is_new)

    def _voyage(self, moved: Moved) -> Scene:
        if moved.kinds:
            self.symbols.setdefault(moved.name, face(moved.kinds)[0])
        move = self._go(moved.name, moved.side, *filter(None, (moved.start, *moved.route)))
        verb = "closed to attack, reaching" if moved.to_attack else "sailed to"
        verb = verb if moved.start else "came out of port, and sailed to"
        text = f"{owned(moved.name, moved.side, self.view.side)} {verb} {the(moved.route[-1])}."
        return Scene(capitalised(text), (replace(move, appears=not moved.start),))

    def _fight(self, fight: Fight) -> Iterator[Scene]:
        began, at = fight.began, battleground(self.theatre, fight.began)
        moves = [self._go(party.name, party.side, began.place) for party in began.parties]
        flown = {e.side: "" for e in fight.events if isinstance(e, StrikeLaunched)}
        if began.flown_from:
            flown[began.attacker] = began.flown_from
        elif began.kind is ActionKind.RAID and began.attacker == self.view.side:
            flown[began.attacker] = self.at.get(self.last_to_attack, "")
        for side, origin in flown.items():
            points = (point(self.theatre, origin), at) if origin else (at,)
            name = capitalised(f"{fight.whose(side)} aircraft")
            moves.append(Move(name, side, Symbol.AIRCRAFT, points, by_air=True))
        sunk = {shot.ship for shot in fight.hits if shot.harm is Harm.DESTROYED}
        gone = [p.name for p in began.parties if all(ship.name in sunk for ship in p.ships)]
        gone += [name for name in self.contacts if name == _UNSEEN_BOAT and name not in gone]
        for name in gone:
            self._forget(name)
        text = fight.story(in_full=False)
        scene = Scene(text, tuple(moves), clash=at, gone=tuple(gone), account=fight.tag)
        going = [(e.name, e.side) for e in fight.events if isinstance(e, Withdrew)]
        yield self._leaving(scene, going)

    def _leaving(self, scene: Scene, forces: Sequence[tuple[str, str]]) -> Scene:
        """The enemy's vanish, since their port is a secret. Ours are seen home afterwards."""
        gone = [name for name, side in forces if side == self.enemy and name in self.contacts]
        for name in gone:
            self._forget(name)
        ours = [name for name, side in forces if side != self.enemy]
        return replace(scene, gone=(*scene.gone, *gone, *ours))

    def _forget(self, name: str) -> None:
        self.at.pop(name, None)
        self.contacts = [each for each in self.contacts if each != name]

    def _homecoming(self) -> Iterator[Scene]:
        own = self.view.side
        looked_over = {each.name for each in self.view.happened(Reconnoitred)}
        still_out = looked_over | {contact.name for contact in self.view.known.contacts}
        gone = [name for name in self.contacts if name not in still_out]
        moves = [
            self._go(name, own, self.at.get(name, port), port) for name, port in self.ports.items()
        ]
        said = [f"Our {listed(self.ports)} returned to port."] if moves else []
        said += [f"We lost sight of {listed(gone)}."] if gone else []
        if said:
            yield Scene(" ".join(said), tuple(moves), gone=tuple(gone))
