"""One side's movement impulse: who keeps company, who moves, and the smoke that they lay."""

from functools import cached_property, lru_cache

from pbem.engine.hexes import Hex
from pbem.games.samar.model.events import Hindrance, Moved, SmokeLaid
from pbem.games.samar.model.orders import Answer, Move, Signal, Stragglers, Verb
from pbem.games.samar.model.scenario import enemy_of
from pbem.games.samar.model.state import Ship, stacks
from pbem.games.samar.model.tables import ALLIES
from pbem.games.samar.rules import helm
from pbem.games.samar.rules.battle import Battle

_TOWING_SPEED = 1
_heading = lru_cache(maxsize=4096)(Hex.direction_to)


def move_side(battle: Battle, side: str) -> None:
    impulse = _Impulse(battle, side)
    impulse.hold_back_those_turning_away()
    starts = {ship.name: ship.at for ship in impulse.ships}
    companies = [each for stack in stacks(impulse.ships) for each in impulse.companies(stack)]
    # A screen moves last, so that it follows the ships that it screens to their new hex.
    companies.sort(key=lambda company: impulse.ordered[company[0].name].do is Verb.SCREEN)
    for company in companies:
        impulse.sail(company)
    _announce_moves(battle, impulse.ships, starts)
    _lay_smoke(battle, impulse.ships, starts)


def move_of(battle: Battle, ship: Ship) -> Move:
    signal = battle.signal(ship)
    spent = signal.after_launch and battle.roster.design[ship.name].torpedo
    move = signal.after_launch if spent and not ship.has_torpedoes else signal.move
    return move or Move(Verb.STOP)


class _Impulse:
    """Holds what no move can change: who is in play, how fast, and under what orders."""

    def __init__(self, battle: Battle, side: str) -> None:
        self.battle, self.side, state = battle, side, battle.state
        self.command = state.commands[side]
        self.ships, self.enemies = state.fleet(side), state.fleet(enemy_of(side))
        self.moving = battle.scenario.cycles[state.cycle - 1]
        self.speeds = {ship.name: ship.speed for ship in self.ships}
        self.ordered = {ship.name: move_of(battle, ship) for ship in self.ships}
        self.groups = [ship.group for ship in self.ships]
        self.towed: list[Ship] = []
        self.screened: dict[Move, list[Ship]] = {}

    def hold_back_those_turning_away(self) -> None:
        """They make no headway, and are stragglers to the rest of their group (SA-B14)."""
        played = self.battle.cycles_so_far - 1
        for ship in self.ships:
            if ship.turning_away and ship.cycles_still_turning(played):
                self.battle.note(ship, Hindrance.TURNING_AWAY)
                self.speeds[ship.name] = 0

    def companies(self, stack: list[Ship]) -> list[list[Ship]]:
        """Divide the ships of one group in one hex into those that may move together (SA-B2)."""
        command, group = self.command, stack[0].group
        general = command.signals[group]
        were_together = [ship for ship in stack if ship.name not in command.detached]
        following = [s for s in stack if s.name not in command.signals or self._follows(s, general)]
        main = self._main_body(following or were_together, general)
        apart = [ship for ship in stack if ship not in main] if len(main) < len(stack) else []
        # Ships on their own orders must not lose a move whenever they cross the rest of the group.
        detached = apart if following or len(stack) == self.groups.count(group) else stack
        if detached or command.detached:
            elsewhere = set(command.detached) - {ship.name for ship in stack}
            command.detached = tuple(sorted(elsewhere | {ship.name for ship in detached}))
        companies = [main] if main else []
        for ship in apart:
            is_leaving = ship in were_together and len(were_together) > 1
            if not is_leaving or self._leaves_and_moves(ship):
                companies.append([ship])
        return companies

    def _follows(self, ship: Ship, general: Signal) -> bool:
        is_at_its_distance = self.battle.signal(ship).distance == general.distance
        return is_at_its_distance and not self.command.has_own_move(ship)

    def _main_body(self, ships: list[Ship], general: Signal) -> list[Ship]:
        """Those still on the group's move, or failing them those that share the first ship's."""
        if len(ships) <= 1:
            return ships
        courses = [(self.ordered[ship.name], self.battle.signal(ship).distance) for ship in ships]
        ordered = general.move, general.distance
        held = ordered if ordered in courses else courses[0]
        main = [ship for ship, course in zip(ships, courses, strict=True) if course == held]
        if general.stragglers is not Stragglers.LEAVE:
            return main
        pace = max([self.speeds[ship.name] for ship in main])
        return [ship for ship in main if self.speeds[ship.name] == pace]

    def _leaves_and_moves(self, ship: Ship) -> bool:
        """Only Allied ships (SA-19) and those just slowed by aircraft (SA-17) lose no time."""
        dodging = ship.evading > 0 and self.battle.state.cycle == 1
        if ship.side == ALLIES or dodging or self.speeds[ship.name] not in self.moving:
            self.battle.note(ship, Hindrance.LEFT_EVADING if dodging else Hindrance.LEFT)
            return True
        self.battle.note(ship, Hindrance.LOST_MOVE)
        return False

    def sail(self, company: list[Ship]) -> None:
        battle, leader = self.battle, company[0]
        ordered, signal = self.ordered[leader.name], battle.signal(leader)
        speed, tow = min([self.speeds[ship.name] for ship in company]), self._tow(leader, ordered)
        if (min(speed, _TOWING_SPEED) if tow else speed) not in self.moving:
            for ship in company if speed not in self.moving else ():
                if self.speeds[ship.name] in self.moving:
                    battle.note(ship, Hindrance.WAITED)
            return
        move, friends = self._possible[ordered], self.ships
        if move.do is Verb.SCREEN:
            if move not in self.screened:
                self.screened[move] = self._ships_to_screen(move)
            friends = self.screened[move]
            move = move if friends else Move(Verb.FLEE)
        if move != ordered or ordered != signal.move:
            for ship in company:
                battle.note(ship, Hindrance.OBJECT_GONE if move != ordered else Hindrance.SWITCHED)
        if tow:
            move = Move(Verb.FLEE)
            self.towed += tow
        choices = helm.choices(leader.at, move, signal.distance or 0, friends, self.enemies)
        self._enter(company + tow, choices)

    @cached_property
    def _possible(self) -> dict[Move, Move]:
        """What each order has become, if a ship that it names has left play."""
        ships, moves = self.battle.state.ships, set(self.ordered.values())
        return {move: helm.still_possible(move, ships, self.side) for move in moves}

    def _tow(self, leader: Ship, move: Move) -> list[Ship]:
        if move.do is not Verb.TOW:
            return []
        alongside = (ship for ship in self.ships if ship.at == leader.at and ship.is_stopped)
        return [ship for ship in alongside if ship.name == move.object and ship not in self.towed]

    def _ships_to_screen(self, screen: Move) -> list[Ship]:
        """Those that the order names, except any with the same order or screening one that has.

        Ships that took station on each other would leapfrog all the way to the enemy (SA-B4).
        """
        moves = {name: self._possible[move] for name, move in self.ordered.items()}
        others = [ship for ship in self.ships if moves[ship.name] != screen]
        screening = [ship for ship in self.ships if moves[ship.name] == screen]
        while screening:
            names = {name for ship in screening for name in (ship.name, ship.group)}
            on_them = {
                m for m in self._possible.values() if m.do is Verb.SCREEN and m.object in names
            }
            screening = [ship for ship in others if moves[ship.name] in on_them]
            others = [ship for ship in others if moves[ship.name] not in on_them]
        return [ship for ship in others if ship.answers_to(screen.object)]

    def _enter(self, company: list[Ship], choices: list[Hex]) -> None:
        """Take the best hex that has room (SA-B3)."""
        start, taken = company[0].at, [ship.at for ship in self.ships]
        room = self.battle.scenario.sea.ships_in_a_hex - len(company)
        end = next(place for place in choices if place == start or taken.count(place) <= room)
        for ship in company:
            if end != choices[0]:
                self.battle.note(ship, Hindrance.HEX_FULL)
            if end != start:
                ship.at, ship.heading = end, _heading(start, end)


def _announce_moves(battle: Battle, ships: list[Ship], starts: dict[str, Hex]) -> None:
    """List ships as the scenario does: the true order of moving would betray orders (SA-F1)."""
    steps: dict[tuple[str, Hex, Hex], list[str]] = {}
    for ship in ships:
        if ship.at != starts[ship.name]:
            steps.setdefault((ship.side, starts[ship.name], ship.at), []).append(ship.name)
    for (side, start, end), names in steps.items():
        battle.announce(Moved(battle.impulse, side, tuple(names), start, end))


def _lay_smoke(battle: Battle, ships: list[Ship], starts: dict[str, Hex]) -> None:
    """Where a ship began the impulse and where it went, if it went anywhere (SA-26, SA-27)."""
    makers = [s for s in ships if battle.signal(s).smoke is Answer.YES and s.kind.makes_smoke]
    if hexes := {place for ship in makers for place in (starts[ship.name], ship.at)}:
        battle.smoke |= hexes
        names = tuple(ship.name for ship in makers)
        battle.announce(SmokeLaid(battle.impulse, makers[0].side, names, tuple(sorted(hexes))))
