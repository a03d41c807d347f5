"""Submarines against surface ships (SO-33 to SO-38)."""

from collections import Counter

from pbem.engine.hexes import Hex, within
from pbem.games.solomons.model.cards import Ability, Kind
from pbem.games.solomons.model.events import ActionKind, Deed
from pbem.games.solomons.model.orders import Stance, Verb
from pbem.games.solomons.model.signals import Crossed
from pbem.games.solomons.model.state import Contact
from pbem.games.solomons.model.theatre import CRUISING_SPEED
from pbem.games.solomons.rules import gunnery
from pbem.games.solomons.rules.action import Action, Piece
from pbem.games.solomons.rules.aftermath import settle
from pbem.games.solomons.rules.air_attack import darkness
from pbem.games.solomons.rules.bases import can_fly
from pbem.games.solomons.rules.battle import rearming_counters
from pbem.games.solomons.rules.formation import CENTRE, deploy, offset
from pbem.games.solomons.rules.movement import Encounters
from pbem.games.solomons.rules.plans import Plot, finish_step, matching
from pbem.games.solomons.rules.turn import Turn


def ambush_all(turn: Turn, met: Encounters) -> None:
    """One secret roll for each enemy force that a force of submarines has crossed (SO-34)."""
    theatre = turn.theatre
    crossings = sorted(met.crossings.items(), key=lambda each: each[0][1].force.contact)
    for (hunter, prey), place in crossings:
        boats, target = hunter.force, prey.force
        if not (target.ships and any(map(theatre.torpedoes_left, boats.ships))):
            continue
        contact = [Contact(target.contact, place, theatre.top_kind(target), target.run)]
        if not any(matching(contact, order.do, place, None) for order in boats.orders.attack):
            continue
        side = hunter.command.side
        roll = turn.dice.one("submarine contact", side, boats.ships[0].name, target.contact)
        roll = roll.needing(at_least=turn.scenario.submarines.contact_on)
        where = theatre.place_name(place)
        turn.log(hunter.command, Crossed(turn.number, boats.name, target.contact, where, roll))
        if roll.success:
            fight_ambush(turn, hunter, prey, place)
            if not target.ships:
                prey.end_at(place)
            if hunter.quarry == target.contact and boats.step and boats.step.do == Verb.INTERCEPT:
                finish_step(boats)
                hunter.quarry = ""
    turn.stop_for_battles()


def fight_ambush(turn: Turn, hunter: Plot, prey: Plot, place: Hex) -> None:
    """One submarine attack, from a successful contact roll to its results."""
    Ambush(turn, hunter, prey, place).fight()


class Ambush:
    """One submarine engagement, on a board without edges. Ships ignore a hidden boat."""

    def __init__(self, turn: Turn, hunter: Plot, prey: Plot, place: Hex) -> None:
        self.side, self.enemy = hunter.command.side, prey.command.side
        label = hunter.force.ships[0].name, prey.force.contact
        self.action = action = Action(turn, ActionKind.AMBUSH, place, self.side, *label)
        self.values, self.heading = turn.scenario.submarines, prey.force.heading
        self.pace = -(-len(prey.path) // CRUISING_SPEED)
        self.presses_on = hunter.force.orders.battle.do is not Stance.WITHDRAW
        self.turns_unhit: Counter[Piece] = Counter()
        deploy(action, prey.command, [prey.force])
        for squadron in prey.command.aboard(prey.force) if turn.is_day else ():
            hunts = turn.theatre.card(squadron).depth_charges
            if hunts and can_fly(turn.theatre, prey.command, squadron):
                action.add_squadron(prey.command, squadron, CENTRE)
        self._station_boats(hunter)

    def _station_boats(self, hunter: Plot) -> None:
        """The leader's sector is rolled. Boats given a formation keep it; others roll (SO-35)."""
        action, cells = self.action, hunter.force.orders.formation
        anchor: Hex | None = None
        for ship in hunter.force.ships:
            boat = action.add_ship(hunter.command, hunter.force, ship, CENTRE)
            sectors = self._half_circle(boat)
            station = (
                offset(*cells[ship.name]).turned(self.heading + 3) if ship.name in cells else None
            )
            if anchor is not None and station is not None:
                sector = min(sectors, key=anchor.plus(station).squared_distance)
            else:
                sector, roll = action.dice.pick(sectors, "station", ship.name)
                action.secret.add(len(action.blows))
                action.note(Deed.STATION, boat, roll)
                anchor = anchor if station is None else sector.plus(station, -1)
            boat.at, boat.track, boat.hidden = sector, [sector], True

    def _half_circle(self, boat: Piece) -> list[Hex]:
        infiltrates = boat.card.rating(Ability.INFILTRATOR)
        least, most = self.values.infiltrator_range if infiltrates else self.values.range
        ships = {ship.at for ship in self.action.ships(self.enemy)}
        ahead, astern = CENTRE.step(self.heading), CENTRE.step(self.heading + 3)
        ring = [
            sector
            for sector in sorted({near for ship in ships for near in within(ship, most)})
            if min(map(sector.distance, ships)) >= least
        ]
        forward = [s for s in ring if s.squared_distance(ahead) <= s.squared_distance(astern)]
        return forward or ring

    def fight(self) -> None:
        action, may_stop = self.action, self.action.theatre.has_table
        while action.round <= action.values.most_turns:
            if not (action.ships(self.side) and action.ships(self.enemy)):
                break
            self._move_ships()
            self._move_boats()
            self._detect()
            if may_stop and ((firing := self._about_to_fire()) or self._known_boats()):
                may_stop = False
                if action.goes_to_the_table(firing):
                    return
            before = {boat: boat.damage for boat in action.ships(self.side)}
            harried = self._drop_depth_charges()
            self._fire(harried)
            for boat in action.ships(self.side):
                self.turns_unhit[boat] = (
                    0 if boat.damage > before[boat] else self.turns_unhit[boat] + 1
                )
                if self.turns_unhit[
                    boat
                ] >= self.values.turns_to_escape and not self._stays_to_fight(boat):
                    boat.left = True
                    if boat.hidden:
                        action.secret.add(len(action.blows))
                    action.note(Deed.LEAVE, boat)
            action.round += 1
        settle(action)

    def _stays_to_fight(self, boat: Piece) -> bool:
        """It may end the fight (SO-38), and does unless it is unhurt with a shot to take."""
        return self.presses_on and self._has_a_shot(boat) and boat.damage == 0

    def _has_a_shot(self, boat: Piece) -> bool:
        reach = gunnery.torpedo_reach(boat)
        near = any(boat.at.distance(ship.at) <= reach for ship in self.action.ships(self.enemy))
        return near and boat.torpedoes > 0

    def _about_to_fire(self) -> list[Piece]:
        return [boat for boat in self.action.ships(self.side) if self._has_a_shot(boat)]

    def _known_boats(self) -> list[Piece]:
        return [boat for boat in self.action.ships(self.side) if not boat.hidden]

    def _move_ships(self) -> None:
        """Course and speed are held (SO-36). After the alarm, destroyers turn on the boat."""
        action, known = self.action, self._known_boats()
        ships = action.ships(self.enemy)
        hunters = [ship for ship in ships if known and ship.card.depth_charges]
        for ship in ships:
            if ship not in hunters:
                ship.move_to(ship.at.step(self.heading, max(self.pace, bool(known))))
        for ship in hunters:
            goal = min((boat.at for boat in known), key=ship.at.distance)
            taken = Counter(each.at for each in ships if each is not ship)
            reach = within(ship.at, gunnery.battle_speed(action, ship))
            free = [sector for sector in reach if taken[sector] < action.values.ships_a_sector]
            ship.move_to(min(free or [ship.at], key=goal.distance))

    def _move_boats(self) -> None:
        """Each boat closes its target, or opens the range once it is out of torpedoes."""
        boats, ships = self.action.ships(self.side), self.action.ships(self.enemy)
        for boat in boats:
            if boat.hidden or self._wins_initiative(boat):
                # A hidden boat is in nobody's way, or the others' tracks would betray it.
                taken = {each.at for each in self._known_boats() if each is not boat}
                free = [sector for sector in within(boat.at, 1) if sector not in taken]
                target = min(ships, key=lambda s: (boat.preference(s), boat.at.distance(s.at)))
                hunters = {ship.at for ship in ships if ship.card.depth_charges and not boat.hidden}
                sign = 1 if boat.torpedoes else -1
                choices = free or [boat.at]
                boat.move_to(
                    min(choices, key=lambda s: (s in hunters, sign * s.distance(target.at)))
                )

    def _wins_initiative(self, boat: Piece) -> bool:
        """Only a boat that wins the initiative can slip out from under the destroyers."""
        ships = self.action.ships(self.enemy)
        if not any(ship.card.depth_charges and ship.at == boat.at for ship in ships):
            return True
        flagship = max(ships, key=lambda ship: ship.card.rating(Ability.FLAGSHIP))
        rolls = [
            self.action.roll("initiative", piece, boat.unit.name, dice=2).plus(
                piece.card.rating(Ability.FLAGSHIP)
            )
            for piece in (boat, flagship)
        ]
        for piece, roll in zip((boat, flagship), rolls, strict=True):
            self.action.note(Deed.INITIATIVE, piece, roll)
        return rolls[0].total > rolls[1].total

    def _detect(self) -> None:
        """SO-37. A roll that fails is known only to the boat."""
        action = self.action
        destroyers = [s for s in action.ships(self.enemy) if s.card.kind is Kind.DESTROYER]
        for boat in action.ships(self.side):
            above = next((ship for ship in destroyers if ship.at == boat.at), None)
            if boat.hidden and above:
                roll = action.roll("detection", boat).needing(at_least=self.values.detected_on)
                if roll.success:
                    self._reveal(boat)
                else:
                    action.secret.add(len(action.blows))
                action.note(Deed.DETECT, above, roll, target=boat)

    def _reveal(self, boat: Piece) -> None:
        boat.hidden = False
        for piece in self.action.pieces:
            if piece.seen_at is None and not piece.hidden:
                piece.seen_at = piece.at

    def _drop_depth_charges(self) -> Counter[Piece]:
        """Aircraft, then ships, attack the boats that they know of."""
        action, harried, shots = self.action, Counter[Piece](), []
        for squadron in action.squadrons(self.enemy) if (known := self._known_boats()) else ():
            if squadron.rearming:
                squadron.rearming -= 1
                continue
            boat = min(known, key=harried.__getitem__)
            harried[boat] += 1
            squadron.move_to(boat.at)
            air = action.turn.scenario.air
            squadron.rearming = rearming_counters(air, squadron, attacked=True, flown=0)
            dice, penalties = squadron.card.depth_charges, darkness(action, squadron)
            shots.append(action.aim(Deed.DEPTH_CHARGES, squadron, boat, dice, penalties))
        action.land(shots)
        known, shots = self._known_boats(), []
        for ship in action.ships(self.enemy):
            if dice := ship.card.depth_charges:
                harried.update(boat for boat in known if boat.at.distance(ship.at) <= 1)
                if below := next((boat for boat in known if boat.at == ship.at), None):
                    penalties = gunnery.crippled(ship)
                    shots.append(action.aim(Deed.DEPTH_CHARGES, ship, below, dice, penalties))
        action.land(shots)
        return harried

    def _fire(self, harried: Counter[Piece]) -> None:
        action, shots = self.action, []
        ships = action.ships(self.enemy)
        for boat in action.ships(self.side):
            if boat.hidden:
                near = (s for s in ships if s.card.depth_charges and s.at.distance(boat.at) <= 1)
                harried[boat] = sum(1 for _ in near)
            if shot := gunnery.aim_torpedoes(action, boat, ships, harried[boat]):
                self._reveal(boat)
                shots.append(shot)
        action.land(shots)
