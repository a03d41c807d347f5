"""Turn the first step of each force's plan into this turn's plot (SO-F6)."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from pbem.engine.hexes import Hex, within
from pbem.games.solomons.model.orders import FORCE_TYPES, Phrase, Verb
from pbem.games.solomons.model.signals import Arrived, Joined, Snag
from pbem.games.solomons.model.state import Command, Contact, Force
from pbem.games.solomons.model.theatre import CRUISING_SPEED
from pbem.games.solomons.rules import cargo
from pbem.games.solomons.rules.purchases import awaits_purchases
from pbem.games.solomons.rules.turn import Turn

SHADOWING_DISTANCE = 3

_VOYAGES = (Verb.SAIL, Verb.HOME, Verb.PATROL)
_MOST_TURNS_OF_LEAD = 6


@dataclass(slots=True, eq=False)
class Plot:
    command: Command
    force: Force
    start: Hex
    path: tuple[Hex, ...] = ()
    waypoints: list[int] = field(default_factory=list)
    """For each step that this path completes, how many hexes must be entered."""
    working: bool = False
    """It lies still to carry out the step."""
    quarry: str = ""
    contact: str = ""
    """The name under which the enemy saw it move."""
    entered: int = 0
    halted: bool = False

    def end_at(self, place: Hex) -> None:
        self.force.hex = place
        self.entered = (self.start, *self.path).index(place)


def finish_step(force: Force) -> None:
    """Take off the first step. In a plan that ends with `repeat`, it goes to the back."""
    done, *rest = force.orders.plan
    force.progress = 0
    if done.do == Verb.PATROL:
        force.replan(replace(done, value=done.other_end, other_end=done.name), *rest)
    elif rest and rest[-1].do == Verb.REPEAT:
        force.replan(*rest[:-1], done, rest[-1])
    else:
        force.replan(*rest)


def matching(
    contacts: Iterable[Contact], wanted: str, near: Hex, reach: int | None
) -> list[Contact]:
    """The contacts of a name or type that are so near, the nearest first."""
    found = [
        contact
        for contact in contacts
        if (contact.name == wanted or FORCE_TYPES.get(wanted, "") in (None, contact.kind))
        and (reach is None or near.distance(contact.hex) <= reach)
    ]
    return sorted(found, key=lambda contact: near.distance(contact.hex))


class Navigator:
    def __init__(self, turn: Turn, command: Command, force: Force) -> None:
        self.turn, self.command, self.force = turn, command, force
        self.theatre, self.sea = turn.theatre, turn.theatre.sea
        self.plot = Plot(command, force, force.hex)

    def _route(self, start: Hex, goal: Hex) -> tuple[Hex, ...]:
        enemy, islands = self.turn.enemy(self.command).side, self.turn.state.islands
        ports = (
            port for port in self.theatre.ports if self.theatre.is_port_of(enemy, port, islands)
        )
        return self.sea.route(start, goal, frozenset(ports)) or self.sea.route(start, goal)

    def lay_course(self) -> Plot:
        turn, command, force = self.turn, self.command, self.force
        if force.recalled and not turn.in_port(command, force):
            port = self.theatre.nearest_port(command.side, force.hex, turn.state.islands)
            self.plot.path = self._route(force.hex, port)[:CRUISING_SPEED]
            return self.plot
        force.recalled = False
        if force.driven_from is not None and force.step:
            self.plot.path = self._route(force.hex, force.driven_from)[: self._speed(force.step)]
        elif force.orders.plan and not awaits_purchases(turn, command, force):
            # Steps that take no time are done at once, but a repeating plan only once round.
            for _ in force.orders.plan:
                if force.step is None or self._takes_the_turn(force.step):
                    break
                finish_step(force)
        if self.plot.path and command.in_debt and turn.in_port(command, force):
            turn.hitch(command, force, Snag.IN_DEBT)
            return Plot(command, force, force.hex)
        return self.plot

    def _takes_the_turn(self, step: Phrase) -> bool:
        turn, command, force = self.turn, self.command, self.force
        match step.do:
            case Verb.SAIL | Verb.HOME | Verb.PATROL:
                return self._sail(step)
            case Verb.INTERCEPT | Verb.SHADOW:
                return self._pursue(step)
            case Verb.JOIN:
                return self._join(step)
            case Verb.WAIT_UNTIL:
                return turn.number < step.number
            case Verb.RELEASE if not turn.at_home(command, force):
                turn.hitch(command, force, Snag.RELEASE_AWAY)
                return False
            case Verb.RELEASE | Verb.REPEAT:
                return True
        self.plot.working = not cargo.done_at_once(turn, command, force, step)
        return self.plot.working

    def _speed(self, step: Phrase) -> int:
        knots = step.at or self.force.orders.speed
        ordered = knots // self.turn.scenario.economy.knots_a_hex
        return max(1, min(ordered, self.theatre.top_speed(self.force.ships)))

    def _goal(self, step: Phrase) -> Hex:
        if step.do == Verb.HOME:
            return self.theatre.home_hex(self.command.side)
        return self.theatre.places[step.to or step.name]

    def _sail(self, step: Phrase) -> bool:
        """A run carries on through waypoints, as long as the speed stays the same."""
        plot, speed = self.plot, self._speed(step)
        route = self._route(self.force.hex, self._goal(step))
        if not route:
            return False
        arrival = self.turn.number + (len(route) - 1) // speed
        if step.by_night and not self.theatre.clock.is_nightfall(arrival):
            return True
        for leg in self.force.orders.plan:
            changes_pace = leg is not step and (leg.by_night or self._speed(leg) != speed)
            if leg.do not in _VOYAGES or changes_pace or len(plot.path) == speed:
                break
            route = self._route(plot.path[-1] if plot.path else plot.start, self._goal(leg))
            arrives = len(plot.path) + len(route) <= speed
            plot.path = (*plot.path, *route)[:speed]
            plot.waypoints += [len(plot.path)] * arrives
            if leg.do == Verb.PATROL:
                break
        return True

    def _pursue(self, step: Phrase) -> bool:
        force, speed = self.force, self._speed(step)
        contacts = self.turn.plotted_against[self.command.side]
        reach = step.within if step.do == Verb.INTERCEPT else None
        if not (found := matching(contacts, step.name, force.hex, reach)):
            if waits := step.name in FORCE_TYPES or any(c.name == step.name for c in contacts):
                return waits
            self.turn.hitch(self.command, force, Snag.QUARRY_GONE, step.name)
            return False
        quarry = found[0]
        if step.do == Verb.INTERCEPT:
            self.plot.quarry, goal = quarry.name, self._aim_point(quarry, speed)
            path = self._route(force.hex, goal)[:speed]
        else:
            path = self._station_on(quarry, step.within or SHADOWING_DISTANCE, speed)
        # Only an order to sail there raids a port.
        for number, place in enumerate(path):
            if self.theatre.is_port_of(
                self.turn.enemy(self.command).side, place, self.turn.state.islands
            ):
                path = path[:number]
                break
        self.plot.path = path
        return True

    def _aim_point(self, quarry: Contact, speed: int) -> Hex:
        """The first point that we can reach on its course, supposing that it holds it."""
        aim = quarry.hex
        for turns in range(1, _MOST_TURNS_OF_LEAD + 1):
            ahead = quarry.hex.plus(quarry.run, turns)
            if aim in self.theatre.island_at or self.force.hex not in self.sea.distances_to(ahead):
                break
            if self.force.hex.distance(ahead) < self.force.hex.distance(quarry.hex) <= 2 * speed:
                break  # It is coming our way: meet it on its track.
            aim = ahead
            if self.force.hex.distance(aim) <= speed * turns:
                break
        return aim

    def _station_on(self, quarry: Contact, distance: int, speed: int) -> tuple[Hex, ...]:
        here, expected = self.force.hex, quarry.hex.plus(quarry.run)
        if here.distance(expected) > distance + speed:
            return self._route(here, quarry.hex)[:speed]
        choices = (place for place in within(here, speed) if place in self.sea.water)
        goal = min(choices, key=lambda place: abs(place.distance(expected) - distance))
        return self._route(here, goal)[:speed]

    def _join(self, step: Phrase) -> bool:
        other, force = self.command.force(step.name), self.force
        if other is None or other is force:
            self.turn.hitch(self.command, force, Snag.PARTNER_GONE, step.name)
            return False
        if other.ships and self.theatre.is_submarine(other) != self.theatre.is_submarine(force):
            self.turn.hitch(self.command, force, Snag.BOATS_APART, step.name)
            return False
        if not self._is_the_rendezvous():
            self.plot.path = self._route(force.hex, other.hex)[: self._speed(step)]
        return True

    def _is_the_rendezvous(self) -> bool:
        """Of forces told to join each other, the first in sorted order waits for the rest."""
        ring, force = [], self.force
        while force.step and force.step.do == Verb.JOIN and force.name not in ring:
            ring.append(force.name)
            if (other := self.command.force(force.step.name)) is None:
                return False
            force = other
        return force is self.force is next(f for f in self.command.forces if f.name in ring)


def carry_out(turn: Turn, plot: Plot) -> None:
    """After any fighting: arrive, merge, or do the work for which the force lay still."""
    command, force = plot.command, plot.force
    reached = [number for number in plot.waypoints if number <= plot.entered]
    for number in reached:
        step = force.step
        finish_step(force)
        if step and step.do != Verb.PATROL:
            place = turn.theatre.place_name(plot.path[number - 1])
            turn.log(command, Arrived(turn.number, force.name, place))
    if is_back := force.driven_from == force.hex:
        force.driven_from = None
        place = turn.theatre.place_name(force.hex)
        turn.log(command, Arrived(turn.number, force.name, place, is_back=True))
    if (step := force.step) is None or force.recalled:
        return
    if plot.working and force.hex == plot.start:
        if cargo.work(turn, command, force, step):
            finish_step(force)
    elif (reached or is_back) and step.do == Verb.UNLOAD:
        if cargo.land_from_destroyers(turn, command, force, step):
            finish_step(force)
    elif step.do == Verb.JOIN and not awaits_purchases(turn, command, force):
        _merge(turn, command, force, command.force(step.name))


def _merge(turn: Turn, command: Command, force: Force, other: Force | None) -> None:
    if other is None or other is force or other.hex != force.hex or not other.ships:
        return
    if turn.theatre.is_submarine(other) == turn.theatre.is_submarine(force):
        turn.log(command, Joined(turn.number, force.name, other.name))
        # The emptied force is kept for this turn, so that the enemy still sees it enter port.
        other.ships, force.ships = other.ships + force.ships, []
        if force.contact and not turn.in_port(command, force):
            turn.mergers.append((command, force.contact, other.contact))
        for each in command.forces:
            steps = (
                replace(step, value=other.name)
                if (step.do, step.name) == (Verb.JOIN, force.name)
                else step
                for step in each.orders.plan
            )
            each.replan(*(step for step in steps if (step.do, step.name) != (Verb.JOIN, each.name)))
        turn.theatre.sort_units(command)
