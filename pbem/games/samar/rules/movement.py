"""One side's movement impulse: who keeps company, who moves, and the smoke that they lay."""

from collections.abc import Iterator

from pbem.engine.hexes import Hex
from pbem.games.samar.model.events import Hindrance, Moved, SmokeLaid
from pbem.games.samar.model.orders import Answer, Move, Signal, Stragglers, Verb
from pbem.games.samar.model.scenario import enemy_of
from pbem.games.samar.model.state import Ship, stacks
from pbem.games.samar.model.tables import ALLIES
from pbem.games.samar.rules import helm
from pbem.games.samar.rules.battle import Battle

_TOWING_SPEED = 1


def move_side(battle: Battle, side: str) -> None:
    ships = battle.state.fleet(side)
    starts = {ship.name: ship.at for ship in ships}
    companies = [company for stack in stacks(ships) for company in _companies(battle, stack)]
    # A screen moves last, so that it follows the ships that it screens to their new hex.
    companies.sort(key=lambda company: move_of(battle, company[0]).do is Verb.SCREEN)
    towed: list[Ship] = []
    for company in companies:
        _sail(battle, company, towed)
    _announce_moves(battle, ships, starts)
    _lay_smoke(battle, ships, starts)


def move_of(battle: Battle, ship: Ship) -> Move:
    signal = battle.signal(ship)
    spent = signal.after_launch and battle.roster.design[ship.name].torpedo
    move = signal.after_launch if spent and not ship.has_torpedoes else signal.move
    return move or Move(Verb.STOP)


def _companies(battle: Battle, stack: list[Ship]) -> Iterator[list[Ship]]:
    """Divide the ships of one group in one hex into those that may move together (SA-B2)."""
    side, group = stack[0].side, stack[0].group
    command = battle.state.commands[side]
    were_together = [ship for ship in stack if ship.name not in command.detached]
    following = [
        ship
        for ship in stack
        if not command.has_own_move(ship)
        and battle.signal(ship).distance == command.signals[group].distance
    ]
    main = _main_body(battle, following or were_together, command.signals[group])
    apart = [ship for ship in stack if ship not in main]
    # Ships on orders of their own must not lose a move whenever they cross the rest of the group.
    is_whole = len(stack) == sum(ship.group == group for ship in battle.state.fleet(side))
    detached = apart if following or is_whole else stack
    elsewhere = set(command.detached) - {ship.name for ship in stack}
    command.detached = tuple(sorted(elsewhere | {ship.name for ship in detached}))
    if main:
        yield main
    for ship in apart:
        is_leaving = ship in were_together and len(were_together) > 1
        if not is_leaving or _leaves_and_moves(battle, ship):
            yield [ship]


def _main_body(battle: Battle, ships: list[Ship], general: Signal) -> list[Ship]:
    """Those still on the group's move, or failing them those that share the first ship's."""
    if not ships:
        return []
    courses = [(move_of(battle, ship), battle.signal(ship).distance) for ship in ships]
    ordered = general.move, general.distance
    held = ordered if ordered in courses else courses[0]
    main = [ship for ship, course in zip(ships, courses, strict=True) if course == held]
    pace = max(ship.speed for ship in main)
    return [s for s in main if s.speed == pace or general.stragglers is not Stragglers.LEAVE]


def _leaves_and_moves(battle: Battle, ship: Ship) -> bool:
    """Only Allied ships (SA-19) and those just slowed by aircraft (SA-17) lose no time."""
    dodging = ship.evading > 0 and battle.state.cycle == 1
    would_move = ship.speed in battle.scenario.cycles[battle.state.cycle - 1]
    if ship.side == ALLIES or dodging or not would_move:
        battle.note(ship, Hindrance.LEFT_EVADING if dodging else Hindrance.LEFT)
        return True
    battle.note(ship, Hindrance.LOST_MOVE)
    return False


def _sail(battle: Battle, company: list[Ship], towed: list[Ship]) -> None:
    leader, state = company[0], battle.state
    ordered = move_of(battle, leader)
    move = helm.still_possible(ordered, state.ships, leader.side)
    friends, speed = state.fleet(leader.side), min(ship.speed for ship in company)
    tow = [
        ship
        for ship in friends
        if move == Move(Verb.TOW, ship.name) and ship.at == leader.at and ship.is_stopped
        if ship not in towed
    ]
    moving = battle.scenario.cycles[state.cycle - 1]
    if (min(speed, _TOWING_SPEED) if tow else speed) not in moving:
        for ship in company if speed not in moving else ():
            if ship.speed in moving:
                battle.note(ship, Hindrance.WAITED)
        return
    if move.do is Verb.SCREEN:
        friends = _ships_to_screen(battle, move, friends)
        move = move if friends else Move(Verb.FLEE)
    if move != ordered or ordered != battle.signal(leader).move:
        for ship in company:
            battle.note(ship, Hindrance.OBJECT_GONE if move != ordered else Hindrance.SWITCHED)
    if tow:
        move = Move(Verb.FLEE)
        towed += tow
    enemies, distance = state.fleet(enemy_of(leader.side)), battle.signal(leader).distance or 0
    _enter(battle, company + tow, helm.choices(leader.at, move, distance, friends, enemies))


def _ships_to_screen(battle: Battle, screen: Move, friends: list[Ship]) -> list[Ship]:
    """The ships that the order names, except any with the same order or screening one that has.

    Ships that took station on each other would leapfrog all the way to the enemy (SA-B4).
    """
    moves = {
        ship.name: helm.still_possible(move_of(battle, ship), battle.state.ships, ship.side)
        for ship in friends
    }
    others = [ship for ship in friends if moves[ship.name] != screen]
    screening = [ship for ship in friends if moves[ship.name] == screen]
    while screening:
        on_them = {Move(Verb.SCREEN, name) for s in screening for name in (s.name, s.group)}
        screening = [ship for ship in others if moves[ship.name] in on_them]
        others = [ship for ship in others if moves[ship.name] not in on_them]
    return [ship for ship in others if ship.answers_to(screen.object)]


def _enter(battle: Battle, company: list[Ship], choices: list[Hex]) -> None:
    """Take the best hex that has room (SA-B3)."""
    side, start = company[0].side, company[0].at
    taken = [ship.at for ship in battle.state.fleet(side)]
    room = battle.scenario.sea.ships_in_a_hex - len(company)
    end = next(place for place in choices if place == start or taken.count(place) <= room)
    for ship in company:
        if end != choices[0]:
            battle.note(ship, Hindrance.HEX_FULL)
        if end != start:
            ship.at, ship.heading = end, start.direction_to(end)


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
    makers = [s for s in ships if s.kind.makes_smoke and battle.signal(s).smoke is Answer.YES]
    if hexes := {place for ship in makers for place in (starts[ship.name], ship.at)}:
        battle.smoke |= hexes
        names = tuple(ship.name for ship in makers)
        battle.announce(SmokeLaid(battle.impulse, makers[0].side, names, tuple(sorted(hexes))))
