"""A whole state that fits what one side has seen."""

from collections.abc import Sequence
from copy import copy
from random import Random

from msgspec.structs import replace

from pbem.engine.hexes import Hex, within
from pbem.games.solomons.computer.estimate import is_homebound, likely_garrison
from pbem.games.solomons.computer.memory import Memory
from pbem.games.solomons.computer.missions import GO_HOME, Role, sail, step
from pbem.games.solomons.model.cards import KINDS, Ability, Card, Kind
from pbem.games.solomons.model.orders import ANY_FORCE, ForceOrders, Phrase, Verb
from pbem.games.solomons.model.scenario import ENEMY, Base
from pbem.games.solomons.model.state import Contact, Force, Ship, Squadron, State, Works
from pbem.games.solomons.model.theatre import CRUISING_SPEED, Theatre
from pbem.games.solomons.rules.bases import can_operate, room_ashore
from pbem.games.solomons.rules.fuel import fuel
from pbem.games.solomons.rules.purchases import Market
from pbem.games.solomons.rules.setup import set_up
from pbem.games.solomons.rules.view import Known, SolomonsView

_HIDES_TRANSPORTS = {Kind.CRUISER: 0.75, Kind.DESTROYER: 0.75, Kind.AUXILIARY: 1.0}
_BOAT_IS_AT_SEA = 0.7
_BASE_IS_IN_USE = 0.5
_BASE_HAS_DIVE_BOMBERS = 0.2
_WORK_IS_BEGUN = 0.2
_TURNS_THAT_A_BOAT_LINGERS = 12
_TURNS_OF_SAVINGS = 8


def imagine(theatre: Theatre, views: Sequence[SolomonsView], rng: Random) -> State:
    return _Imagination(theatre, views, rng).build()


def assumptions(theatre: Theatre, known: Known) -> str:
    return (
        "Your orders are left to stand, to the end of their voyages. A force that you have fought "
        "is as you saw it. Any other cruiser or destroyer force most likely escorts transports, "
        "bound for an island ahead of it. The enemy's bases in the islands may well have "
        "bombers, a submarine may be out, and his garrisons are near what you last counted."
    )


class _Imagination:
    def __init__(self, theatre: Theatre, views: Sequence[SolomonsView], rng: Random) -> None:
        self.theatre, self.rng = theatre, rng
        self.known = known = views[-1].known
        self.memory = Memory(theatre, views)
        self.enemy = set_up(theatre.scenario).commands[ENEMY[known.side]]
        self.catalogue = theatre.catalogue[self.enemy.side]
        self.market = Market(theatre, self.enemy, known.sunk, known.turn)
        self.islands = {
            name: replace(island, troops=dict(island.troops), works=dict(island.works))
            for name, island in known.islands.items()
        }
        latest = known.turn - theatre.scenario.air.turns_between_patrol_strikes
        self.struck_in = {
            name: turn for name, turn in self.memory.struck_in.items() if turn >= latest
        }
        self.taken = {loss.name for loss in known.sunk}

    def build(self) -> State:
        known, enemy = self.known, self.enemy
        for name, island in self.islands.items():
            if island.holder == enemy.side:
                self._garrison(name)
                self._build_and_base(name)
        # Each contact gets the ship that it is announced by before any gets a second.
        forces = [(contact, self._flagship(contact)) for contact in known.contacts]
        for contact, force in forces:
            self._fill_out(contact, force)
        self._submarines()
        self._books()
        self.theatre.sort_units(enemy)
        commands = {known.side: known.own.copy(), enemy.side: enemy}
        state = State(known.turn, commands, self.islands, list(known.sunk), known.foothold_turns)
        return replace(state, score=copy(known.score))

    def _garrison(self, name: str) -> None:
        island, known, side = self.islands[name], self.known, self.enemy.side
        if island.is_contested:
            return
        troops = likely_garrison(self.theatre, known, name)
        if known.turn > 1 and name == self.theatre.homes[side]:
            troops = self.rng.randint(0, troops * self._first_turns() // _TURNS_OF_SAVINGS)
        elif name in self.memory.called_at and not known.own.garrisons_seen.get(name, (0, 0))[0]:
            troops = self.rng.randint(troops // 4, 2 * troops // 3)  # They came for its troops.
        elif known.turn > 1:
            counted_in, _ = known.own.garrisons_seen.get(name, (0, 0))
            doubt = min(3, (known.turn - counted_in) // _TURNS_OF_SAVINGS)
            troops = max(1, troops + self.rng.randint(-doubt, doubt))
        island.reinforce(side, troops)

    def _first_turns(self) -> int:
        """How many are left of those in which the enemy's first troops may still be at home."""
        return max(0, _TURNS_OF_SAVINGS - self.memory.last_sailing)

    def _build_and_base(self, name: str) -> None:
        theatre, rng, island, turn = self.theatre, self.rng, self.islands[name], self.known.turn
        site, strip = theatre.sites[name], theatre.scenario.bases[Base.AIRSTRIP]
        if site.allows(Base.AIRSTRIP) and not {Base.AIRSTRIP, Base.AIRFIELD} & {*island.bases}:
            if site.airstrip_due:
                island.works[Base.AIRSTRIP] = Works(
                    strip.cargo, max(1, site.airstrip_due + 1 - turn)
                )
            elif turn > strip.turns and rng.random() < _WORK_IS_BEGUN:
                island.works[Base.AIRSTRIP] = Works(strip.cargo, rng.randint(1, strip.turns or 1))
        cards = [theatre.cards[card] for card in self.memory.squadrons.get(name, ())]
        if not cards and site.solomon and turn > 1 and rng.random() < _BASE_IS_IN_USE:
            dives = rng.random() < _BASE_HAS_DIVE_BOMBERS
            kind = Kind.DIVE_BOMBER if dives else Kind.PATROL_BOMBER
            cards = self._cards(kind) * strip.squadrons
        for card in cards:
            if room_ashore(theatre, self.islands, self.enemy, name, card) > 0:
                self._add_squadron(card, name)

    def _cards(self, kind: Kind) -> list[Card]:
        return [card for card in self.catalogue.values() if card.kind is kind]

    def _serial(self, card: Card) -> str:
        serials = self.enemy.serials
        serials[card.name] = serials.get(card.name, 0) + 1
        return f"{card.name} {serials[card.name]}"

    def _add_squadron(self, card: Card, base: str) -> None:
        air = self.theatre.scenario.air
        is_patrol = card.kind is Kind.PATROL_BOMBER
        rest = air.turns_between_patrol_strikes if is_patrol else air.turns_between_strikes
        # A base's squadrons fly together, and so rest together.
        struck_in = self.struck_in.setdefault(base, self.known.turn - self.rng.randint(1, rest + 4))
        ready = max(0, struck_in + rest) if struck_in > 0 else 0
        self.enemy.squadrons.append(Squadron(self._serial(card), card.name, base, ready=ready))

    def _add_ship(self, force: Force, name: str, damage: int = 0) -> None:
        card = self.catalogue[name]
        if card.is_named:
            self.taken.add(name)
        force.ships.append(Ship(name if card.is_named else self._serial(card), card.name, damage))

    def _add_any(self, force: Force, kind: Kind) -> None:
        names = [
            n for n, card in self.catalogue.items() if card.kind is kind and n not in self.taken
        ]
        self.rng.shuffle(names)
        # The reserve may have been open when a ship sailed, and have closed since.
        name = next((name for name in names if not self.market.objection(name)), None)
        if name or (names and not force.ships):
            self._add_ship(force, name or names[0])

    def _seen_in(self, contact: Contact) -> list[tuple[str, int]]:
        """The ships of its last sighting that it can still have, with their damage."""
        sighting = next((s for s in self.known.own.sightings if s.contact == contact.name), None)
        return [
            (name or card, damage)
            for name, card, damage in (sighting.ships if sighting else ())
            if (name or card) not in self.taken
            and KINDS.index(self.theatre.cards[card].kind) >= KINDS.index(contact.kind)
        ]

    def _flagship(self, contact: Contact) -> Force:
        heading = contact.hex.direction_to(contact.hex.plus(contact.run))
        force = Force("", contact.hex, [], ForceOrders(), heading, contact.run, contact.name)
        self.enemy.forces.append(force)
        leaders = [s for s in self._seen_in(contact) if self.catalogue[s[0]].kind is contact.kind]
        if leaders:
            self._add_ship(force, *leaders[0])
        else:
            self._add_any(force, contact.kind)
        return force

    def _fill_out(self, contact: Contact, force: Force) -> None:
        rng, kind, leader = self.rng, contact.kind, force.ships[0]
        if any(seen.contact == contact.name for seen in self.known.own.sightings):
            rest = self._seen_in(contact)
            if (leader.card, leader.damage) in rest:
                rest.remove((leader.card, leader.damage))
            for name, damage in rest:
                self._add_ship(force, name, damage)
        else:
            kinds = [kind] * (kind in (Kind.BATTLESHIP, Kind.CRUISER) and rng.random() < 0.35)
            kinds += [Kind.DESTROYER] * rng.randint(1, 2) * (kind is not Kind.AUXILIARY)
            if rng.random() < _HIDES_TRANSPORTS.get(kind, 0):
                kinds += [Kind.AUXILIARY] * rng.choice((1, 1, 2, 2, 3, 4))
            for each in kinds:
                self._add_any(force, each)
        for ship in force.ships:
            deck = self.theatre.card(ship)
            group = (Kind.DIVE_BOMBER, Kind.FIGHTER, Kind.TORPEDO_BOMBER)[: deck.squadrons]
            for each in group:
                for card in [c for c in self._cards(each) if can_operate(deck, c)][:1]:
                    self._add_squadron(card, ship.name)
        role, plan = self._errand(contact, force)
        force.name = f"{role} {self.enemy.forces.index(force) + 1}"
        force.replan(*plan)

    def _errand(self, contact: Contact, force: Force) -> tuple[Role, tuple[Phrase, ...]]:
        theatre, rng = self.theatre, self.rng
        holds = [ship for ship in force.ships if theatre.card(ship).kind is Kind.AUXILIARY]
        role = Role.LANDING if holds else Role.SWEEP
        if is_homebound(theatre, self.enemy.side, contact) or not (goal := self._goal(contact)):
            return role, GO_HOME
        if not holds:
            role = Role.FLEET if contact.kind is Kind.BATTLESHIP else role
            return role, (sail(goal), step(Verb.WAIT, rng.randint(1, 8)), *GO_HOME)
        if goal not in theatre.sites:
            return role, GO_HOME
        builds = contact.kind is Kind.DESTROYER and self.islands[goal].is_secure(self.enemy.side)
        for ship in holds:
            card = theatre.card(ship)
            ship.cargo = card.rating(Ability.VITAL_CARGO) * builds
            ship.troops = 0 if builds else rng.randint(card.troop_room // 2, card.troop_room)
        return role, (sail(goal), step(Verb.UNLOAD), *GO_HOME)

    def _goal(self, contact: Contact) -> str:
        """An island that its last move brought it straight towards, or else where it lies."""
        theatre, was = self.theatre, contact.hex.plus(contact.run, -1)
        weights = {}
        for name, place in theatre.island_hexes.items() if any(contact.run) else ():
            far = theatre.sea.distances_to(place)
            is_ahead = far.get(was, 0) - far[contact.hex] >= was.distance(contact.hex)
            if is_ahead and name not in theatre.homes.values():
                is_wanted = not self.islands[name].is_secure(self.enemy.side)
                weights[name] = (1 + 3 * is_wanted) * (1 + 3 * theatre.sites[name].solomon)
        if not weights:
            return theatre.place_name(contact.hex)
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def _submarines(self) -> None:
        theatre, known, rng = self.theatre, self.known, self.rng
        boats = [
            (seen.hex, known.turn - seen.turn, card, damage)
            for seen in known.own.sightings
            for _, card, damage in seen.ships
            if theatre.cards[card].kind is Kind.SUBMARINE
            if known.turn - seen.turn <= _TURNS_THAT_A_BOAT_LINGERS
        ][:1]
        home, types = theatre.home_hex(self.enemy.side), self._cards(Kind.SUBMARINE)
        if not boats and types and known.turn > 1 and rng.random() < _BOAT_IS_AT_SEA:
            waters = [home, *theatre.sea.route(home, theatre.home_hex(known.side))[:-1]]
            boats = [
                (rng.choice(waters[: known.turn * CRUISING_SPEED]), 1, rng.choice(types).name, 0)
            ]
        for place, turns, card, damage in boats:
            plan = step(Verb.INTERCEPT, ANY_FORCE, 3), step(Verb.REPEAT)
            name = f"{Role.PATROL} {len(self.enemy.forces) + 1}"
            force = Force(name, self._near(place, min(3, turns - 1)), [], ForceOrders(plan=plan))
            self.enemy.forces.append(force)
            self._add_ship(force, card if card in self.catalogue else types[0].name, damage)

    def _near(self, place: Hex, reach: int) -> Hex:
        joined = self.theatre.sea.distances_to(self.theatre.home_hex(self.enemy.side))
        return self.rng.choice([each for each in within(place, max(0, reach)) if each in joined])

    def _books(self) -> None:
        """Its points, what it knows of us, and the names that its next contacts will take."""
        theatre, known, enemy, memory = self.theatre, self.known, self.enemy, self.memory
        income = theatre.scenario.economy.income
        if known.contacts or memory.last_sailing > 1 or known.sunk:
            # Fuel for what it has at sea, and a little more.
            upkeep = sum(fuel(theatre, enemy, f, CRUISING_SPEED, by_day=True) for f in enemy.forces)
            enemy.points = _TURNS_OF_SAVINGS * max(0, upkeep - income)
            enemy.points += self.rng.randint(upkeep, upkeep + _TURNS_OF_SAVINGS * income)
        enemy.points += income * (known.turn - memory.last_sailing)
        enemy.sightings = memory.enemy_sightings()
        enemy.garrisons_seen = {
            name: seen
            for name, seen in (enemy.garrisons_seen | memory.counted).items()
            if known.side in (self.islands[name].holder, *self.islands[name].troops)
        }
        words = theatre.scenario.navies[enemy.side].contacts
        laps = (contact.name.rpartition(" ")[2] for contact in known.contacts)
        enemy.contacts_named = len(words) * max((int(n) for n in laps if n.isdecimal()), default=1)
