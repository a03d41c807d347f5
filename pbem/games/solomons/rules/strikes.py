"""Air strikes and raids on the strategic map (SO-24 to SO-30, SO-47)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pbem.engine.hexes import Hex, within
from pbem.games.solomons.model.cards import Ability, Card, Kind
from pbem.games.solomons.model.events import ActionKind
from pbem.games.solomons.model.orders import TROOPS, Phrase, Tactics
from pbem.games.solomons.model.scenario import Air, Search
from pbem.games.solomons.model.signals import FoundNothing, Searched, Supported
from pbem.games.solomons.model.state import Command, Contact, Squadron
from pbem.games.solomons.rules.action import Action, Piece
from pbem.games.solomons.rules.aftermath import settle
from pbem.games.solomons.rules.air_attack import AirPhase
from pbem.games.solomons.rules.bases import can_fly, rehome_squadrons
from pbem.games.solomons.rules.formation import CENTRE, deploy
from pbem.games.solomons.rules.gunnery import roll_initiative
from pbem.games.solomons.rules.plans import matching
from pbem.games.solomons.rules.turn import Turn


@dataclass
class Strike:
    command: Command
    origin: Hex
    tactics: Tactics
    target: str
    """A contact or an island."""
    place: Hex
    squadrons: list[Squadron]


def fly_strikes(turn: Turn) -> None:
    """All take off before any arrives, so two carriers can sink each other."""
    strikes = [strike for command in turn.commands for strike in _launch(turn, command)]
    away = {(strike.command.side, each.name) for strike in strikes for each in strike.squadrons}
    strikes.sort(key=lambda strike: (strike.command.side, strike.target, strike.origin))
    for strike in strikes:
        fly_strike(turn, strike, away)
    turn.stop_for_battles()
    for command in turn.commands if turn.wrecks else ():
        rehome_squadrons(turn, command)


def search_number(search: Search, card: Card, *, by_day: bool) -> int:
    """The least roll that finds a target (SO-26)."""
    patrol = card.kind is Kind.PATROL_BOMBER
    if by_day:
        needed = search.patrol_by_day if patrol else search.day
    else:
        needed = search.patrol_by_night if patrol else search.night
        needed -= card.rating(Ability.NIGHT_SPECIALIST)
    return needed - card.rating(Ability.SKILLED_SEARCH)


def _air_groups(turn: Turn, command: Command) -> Iterator[tuple[Hex, Tactics, list[Squadron]]]:
    theatre = turn.theatre
    for name in sorted({each.base for each in command.squadrons} & theatre.sites.keys()):
        yield theatre.island_hexes[name], command.bases.get(name, Tactics()), command.based_at(name)
    for force in command.forces:
        # A force keeps its contact name until the end of the turn in which it enters port.
        is_in = turn.in_port(command, force) and not turn.scenario.air.strikes_on_entering_port
        if force.contact and not is_in and (aboard := command.aboard(force)):
            yield force.hex, force.orders, [s for s in aboard if can_fly(theatre, command, s)]


def _launch(turn: Turn, command: Command) -> Iterator[Strike]:
    theatre = turn.theatre
    contacts = [
        contact
        for contact in (theatre.contacts(turn.enemy(command)) if command.squadrons else ())
        if not theatre.is_port_of(turn.enemy(command).side, contact.hex, turn.state.islands)
    ]
    for origin, tactics, squadrons in _air_groups(turn, command):
        fighters = [each for each in squadrons if theatre.card(each).kind is Kind.FIGHTER]
        ready = [
            each
            for each in squadrons
            if each.ready <= turn.number and each not in fighters[: tactics.cover]
            if turn.is_day or theatre.card(each).rating(Ability.NIGHT_SPECIALIST)
        ]
        for order in tactics.attack if ready else ():
            for target, place in _objectives(turn, command, order, origin, contacts):
                distance = origin.distance(place)
                going = [each for each in ready if distance <= theatre.radius(theatre.card(each))]
                bombers = [each for each in going if each not in fighters]
                if order.do == TROOPS:
                    going = _support(turn, command, target, bombers)
                elif bombers or (going and tactics.strafe):
                    yield Strike(command, origin, tactics, target, place, going)
                else:
                    continue
                for squadron in going:
                    squadron.ready = turn.number + _turns_of_rest(
                        turn.scenario.air, theatre.card(squadron)
                    )
                    ready.remove(squadron)


def _turns_of_rest(air: Air, card: Card) -> int:
    patrol = card.kind is Kind.PATROL_BOMBER
    return air.turns_between_patrol_strikes if patrol else air.turns_between_strikes


def _objectives(
    turn: Turn, command: Command, order: Phrase, origin: Hex, contacts: Sequence[Contact]
) -> list[tuple[str, Hex]]:
    hexes, islands = turn.theatre.island_hexes, turn.state.islands
    if order.do == TROOPS:
        names = [name for name in hexes if islands[name].is_contested and turn.is_day]
    elif order.do in islands:
        names = [order.do] * (islands[order.do].holder == turn.enemy(command).side)
    else:
        return [(c.name, c.hex) for c in matching(contacts, order.do, origin, order.within)]
    near = sorted((origin.distance(hexes[name]), name) for name in names)
    return [
        (name, hexes[name]) for far, name in near if order.within is None or far <= order.within
    ]


def _support(turn: Turn, command: Command, island: str, bombers: list[Squadron]) -> list[Squadron]:
    going = bombers[: turn.scenario.land.most_support - turn.air_support[command.side, island]]
    turn.air_support[command.side, island] += len(going)
    if going:
        turn.log(command, Supported(turn.number, island, tuple(each.name for each in going)))
    return going


def _search(turn: Turn, strike: Strike, squadrons: list[Squadron]) -> list[Squadron]:
    """A formation shares one die, and needs what its best searcher needs."""
    found: list[Squadron] = []
    parties = [squadrons] if strike.tactics.search_together else [[each] for each in squadrons]
    for party in parties:
        cards = map(turn.theatre.card, party)
        needed = min(search_number(turn.scenario.air.search, c, by_day=turn.is_day) for c in cards)
        roll = turn.dice.one("search", strike.command.side, party[0].name).needing(at_least=needed)
        names = tuple(each.name for each in party)
        turn.log(strike.command, Searched(turn.number, strike.target, names, roll))
        found += party * roll.success
    return found


def fly_strike(turn: Turn, strike: Strike, away: set[tuple[str, str]]) -> None:
    """One air strike or air raid, from its search to its results."""
    command, enemy = strike.command, turn.enemy(strike.command)
    is_raid = strike.target in turn.state.islands
    squadrons = [each for each in strike.squadrons if each in command.squadrons]
    forces = [
        force
        for force in turn.surface_forces(enemy, strike.place)
        if (turn.in_port(enemy, force) if is_raid else force.contact == strike.target)
    ]
    island = turn.theatre.island_at.get(strike.place, "")
    ashore = [each for each in enemy.based_at(island) if (enemy.side, each.name) not in away]
    if not (forces or (is_raid and ashore)):
        turn.log(command, FoundNothing(turn.number, turn.theatre.place_name(strike.place), is_raid))
        return
    if squadrons and not is_raid:
        squadrons = _search(turn, strike, squadrons)
    if not squadrons:
        return
    kind = ActionKind.AIR_RAID if is_raid else ActionKind.STRIKE
    action = Action(turn, kind, strike.place, command.side, squadrons[0].name)
    deploy(action, enemy, forces)
    afloat = [each for force in forces for each in enemy.aboard(force)]
    defenders = [each for each in afloat if can_fly(turn.theatre, enemy, each)] + ashore
    phase = AirPhase(action)
    _raise_cover(phase, enemy, [d for d in defenders if (enemy.side, d.name) not in away], is_raid)
    _attack(phase, strike, squadrons, forces[0].heading if forces else 0)


def _raise_cover(phase: AirPhase, enemy: Command, squadrons: list[Squadron], is_raid: bool) -> None:
    """Fighters that are at home patrol over the centre. In a raid the rest are caught parked."""
    action, limit = phase.action, phase.action.values.aircraft_a_sector
    ships = action.ships(enemy.side)
    centre = min(ships, key=ships[0].preference).at if ships else CENTRE
    airfield = CENTRE.step(2, 3) if ships else CENTRE
    parked = 0
    for squadron in squadrons:
        is_fighter = action.theatre.card(squadron).kind is Kind.FIGHTER
        if is_fighter and not action.is_dark:
            sector = within(centre, 2)[len(phase.cover) // limit % 19]
            phase.cover.append(action.add_squadron(enemy, squadron, sector))
        elif is_raid and squadron.base in action.theatre.sites:
            sector = within(airfield, 2)[parked // limit % 19]
            action.add_squadron(enemy, squadron, sector).grounded = True
            parked += 1


def _attack(phase: AirPhase, strike: Strike, squadrons: list[Squadron], heading: int) -> None:
    action = phase.action
    bearing = Hex(strike.origin.q - strike.place.q, strike.origin.r - strike.place.r)
    if bearing == CENTRE:
        bearing = CENTRE.step(heading + 3)
    action.bearing, action.flown_from = CENTRE.direction_to(bearing), strike.origin
    waiting = CENTRE.step(action.bearing, 5)
    pieces: list[Piece] = [action.add_squadron(strike.command, each, waiting) for each in squadrons]
    for piece in pieces:
        piece.tactics = strike.tactics
    if action.goes_to_the_table():
        return
    roll_initiative(action)
    phase.send(pieces)
    phase.run_the_screen(bearing)
    phase.defend()
    phase.attack()
    phase.go_home()
    settle(action)
