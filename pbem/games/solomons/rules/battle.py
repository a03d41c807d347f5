"""Surface battles and port raids, fought turn by turn on the tactical board (SO-B1, SO-B7)."""

from collections import Counter
from collections.abc import Sequence

from pbem.engine.hexes import Hex, within
from pbem.games.solomons.model.cards import GUNSHIPS, Ability, Kind
from pbem.games.solomons.model.events import ActionKind, Deed
from pbem.games.solomons.model.orders import ForceOrders, Stance, Verb
from pbem.games.solomons.model.scenario import ALLIES, ENEMY, JAPAN, SIDES, Air
from pbem.games.solomons.model.scenario import Battle as BattleValues
from pbem.games.solomons.model.state import Command, Force, Squadron
from pbem.games.solomons.rules import gunnery
from pbem.games.solomons.rules.action import Action, Piece
from pbem.games.solomons.rules.aftermath import settle
from pbem.games.solomons.rules.air_attack import AirPhase
from pbem.games.solomons.rules.bases import can_fly
from pbem.games.solomons.rules.formation import deploy
from pbem.games.solomons.rules.movement import retreat
from pbem.games.solomons.rules.plans import Plot, finish_step
from pbem.games.solomons.rules.strikes import search_number
from pbem.games.solomons.rules.turn import Turn

_WEST = 3


def board_of(values: BattleValues) -> tuple[Hex, ...]:
    return tuple(Hex.in_rows(c, r) for r in range(values.rows) for c in range(values.columns))


def fight_battles(turn: Turn, places: Sequence[Hex], plots: Sequence[Plot]) -> None:
    for place in places:
        forces = {c.side: list(turn.surface_forces(c, place)) for c in turn.commands}
        if not all(forces.values()):
            continue
        engaged = [p for p in plots if any(p.force is f for f in forces[p.command.side])]
        contacts = {plot.force.contact for plot in engaged} - {""}
        fled = fight_battle(turn, place, forces)
        for plot in engaged:
            step = plot.force.step
            if plot.quarry in contacts and step and step.do == Verb.INTERCEPT:
                finish_step(plot.force)
            if plot.force.ships and plot.force.name in fled[plot.command.side]:
                retreat(turn, plot)
    turn.stop_for_battles()


def fight_battle(turn: Turn, place: Hex, forces: dict[str, list[Force]]) -> dict[str, set[str]]:
    """One surface action or port raid, to its results. Returns each side's forces that fled."""
    battle = _Battle(turn, place, forces)
    if not battle.action.goes_to_the_table():
        battle.fight()
    fled = [piece for piece in battle.action.pieces if piece.left]
    return {side: {p.force.name for p in fled if p.force and p.side == side} for side in SIDES}


def rearming_counters(air: Air, squadron: Piece, *, attacked: bool, flown: int) -> int:
    """SO-31, SO-32."""
    if squadron.deck and squadron.deck.kind is Kind.CARRIER:
        return air.carrier_rearming * attacked + flown // air.sectors_a_counter
    return int(not squadron.card.is_seaplane)


class _Battle:
    """The Allies hold the western edge, and the board is turned to suit."""

    def __init__(self, turn: Turn, place: Hex, forces: dict[str, list[Force]]) -> None:
        islands = turn.state.islands
        self.anchored = [side for side in SIDES if turn.theatre.is_port_of(side, place, islands)]
        kind = ActionKind.PORT_RAID if self.anchored else ActionKind.BATTLE
        attacker = ENEMY[self.anchored[0]] if self.anchored else ALLIES
        self.action = Action(turn, kind, place, attacker)
        self.turn, self.values = turn, turn.scenario.battle
        self.board = frozenset(board_of(self.values))
        self.breaking_off: set[tuple[str, str]] = set()
        self.centres: dict[str, Hex] = {}
        self._deploy(forces)

    def _deploy(self, forces: dict[str, list[Force]]) -> None:
        action, values = self.action, self.values
        apart = values.apart_by_night if action.is_dark else values.apart_by_day
        west = (values.columns - apart) // 2
        allied, japanese = forces[ALLIES][0], forces[JAPAN][0]
        course = allied.heading if any(allied.run) else japanese.heading + _WEST
        action.turned = -course % 6
        for command, column in zip(self.turn.commands, (west, west + apart), strict=True):
            centre = self.centres[command.side] = Hex.in_rows(column, values.rows // 2)
            deploy(action, command, forces[command.side], centre, -course, self.board)
        for command in self.turn.commands:
            for squadron in self._air_present(command, forces[command.side]):
                action.add_squadron(command, squadron, self.centres[command.side]).track.clear()

    def _air_present(self, command: Command, forces: list[Force]) -> list[Squadron]:
        theatre, dark = self.turn.theatre, self.action.is_dark
        island = theatre.island_at.get(self.action.place, "")
        ashore = command.based_at(island)
        afloat = [s for f in forces if f.orders.night_flying or not dark for s in command.aboard(f)]
        return [each for each in afloat if can_fly(theatre, command, each)] + [
            each
            for each in ashore
            if not dark or theatre.card(each).rating(Ability.NIGHT_SPECIALIST)
        ]

    def fight(self) -> None:
        action, quiet = self.action, 0
        while action.round <= self.values.most_turns and quiet < self.values.quiet_turns:
            shots_before = action.shots_fired
            order = gunnery.roll_initiative(action)
            for side in order:
                self._move(side)
            if not all(map(action.ships, SIDES)):
                break
            self._fly(order)
            gunnery.fire_guns(action)
            gunnery.fire_torpedoes(action)
            if not all(map(action.ships, SIDES)):
                break
            quiet = 0 if action.shots_fired > shots_before else quiet + 1
            action.round += 1
        for piece in action.pieces:
            piece.track = piece.track or [piece.at]
        settle(action)

    def _move(self, side: str) -> None:
        action = self.action
        if side in self.anchored and action.round <= self.values.turns_at_anchor:
            return
        ships, enemies = action.ships(side), action.ships(ENEMY[side])
        taken = Counter(ship.at for ship in ships)
        for ship in ships if enemies else ():
            speed, leaving = gunnery.battle_speed(action, ship), self._is_leaving(ship)
            taken[ship.at] -= 1
            if leaving and self._to_edge(side, ship.at) < speed and ship.force:
                ship.left = True
                action.note(Deed.LEAVE, ship)
                action.withdrew.add(side)
                continue
            room = self.values.ships_a_sector
            free = [s for s in within(ship.at, speed) if s in self.board and taken[s] < room]
            ship.move_to(self._best_sector(ship, free or [ship.at], enemies, leaving=leaving))
            taken[ship.at] += 1

    def _to_edge(self, side: str, sector: Hex) -> int:
        return sector.column if side == ALLIES else self.values.columns - 1 - sector.column

    def _is_leaving(self, ship: Piece) -> bool:
        """A force goes when ordered, when it has lost enough, or when its side has no guns."""
        force, side = ship.force, ship.side
        if force is None or side in self.anchored:
            return False
        if (side, force.name) not in self.breaking_off:
            own = [p for p in self.action.pieces if p.force is force and not p.card.flies]
            hull = sum(each.card.hull - each.damage_before for each in own)
            lost = sum(each.damage - each.damage_before for each in own)
            armed = any(each.card.kind in GUNSHIPS for each in self.action.ships(side))
            threatened = any(each.card.guns for each in self.action.ships(ENEMY[side]))
            beaten = lost and 100 * lost >= force.orders.break_off * hull
            if force.orders.battle.do is Stance.WITHDRAW or beaten or (threatened and not armed):
                self.breaking_off.add((side, force.name))
                self.action.note(Deed.BREAK_OFF, ship)
        return (side, force.name) in self.breaking_off

    def _best_sector(
        self, ship: Piece, free: list[Hex], enemies: list[Piece], *, leaving: bool
    ) -> Hex:
        nearest = min(enemies, key=lambda enemy: ship.at.distance(enemy.at)).at
        if leaving or ship.card.kind not in GUNSHIPS:
            return min(free, key=lambda s: (self._to_edge(ship.side, s), -s.distance(nearest)))
        orders = ship.tactics if isinstance(ship.tactics, ForceOrders) else ForceOrders()
        wanted = orders.battle.range or 0
        return min(free, key=lambda sector: abs(sector.distance(nearest) - wanted))

    def _fly(self, order: Sequence[str]) -> None:
        action, phase = self.action, AirPhase(self.action)
        decks = {p.unit.name: p for p in action.pieces if p.is_in_play and not p.card.flies}
        homes: dict[Piece, Hex] = {}
        for side in order:
            covering: Counter[str] = Counter()
            going = []
            for squadron in action.squadrons(side):
                deck = decks.get(getattr(squadron.unit, "base", ""))
                if squadron.rearming or (squadron.deck and not deck):
                    squadron.rearming = max(0, squadron.rearming - 1)
                    continue
                squadron.at = homes[squadron] = deck.at if deck else self.centres[side]
                squadron.track = [squadron.at]
                group = squadron.force.name if squadron.force else ""
                if squadron.card.kind is Kind.FIGHTER and covering[group] < squadron.tactics.cover:
                    covering[group] += 1
                    phase.cover.append(squadron)
                elif self._finds_the_enemy(squadron):
                    going.append(squadron)
            phase.send(going)
        phase.defend()
        phase.attack()
        phase.go_home()
        for squadron in (each for wave in phase.waves for each in wave.squadrons):
            attacked, flown = squadron in phase.attacked, homes[squadron].distance(squadron.at)
            air = self.turn.scenario.air
            squadron.rearming = rearming_counters(air, squadron, attacked=attacked, flown=flown)
            if squadron.rearming and not squadron.lost:
                action.note(Deed.REARM, squadron, amount=squadron.rearming)

    def _finds_the_enemy(self, squadron: Piece) -> bool:
        if not self.action.is_dark:
            return True
        needed = search_number(self.turn.scenario.air.search, squadron.card, by_day=False)
        roll = self.action.roll("search", squadron).needing(at_least=needed)
        self.action.note(Deed.SEARCH, squadron, roll)
        return roll.success
