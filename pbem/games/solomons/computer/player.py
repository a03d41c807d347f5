"""The computer player. It sees one view, and sends only what it can fuel to the end."""

from collections.abc import Iterator
from itertools import count
from random import Random

from pbem.engine.orders.fields import Orders, untyped
from pbem.games.solomons.computer.estimate import HUNT, RAID, Estimate
from pbem.games.solomons.computer.missions import GO_HOME, Mission, Quartermaster, duration
from pbem.games.solomons.model.cards import GUNSHIPS, KINDS, Ability, Kind
from pbem.games.solomons.model.orders import Phrase, Verb
from pbem.games.solomons.model.state import Contact, Force
from pbem.games.solomons.model.theatre import CRUISING_SPEED, Theatre
from pbem.games.solomons.rules.bases import room_ashore
from pbem.games.solomons.rules.fuel import fuel, lowest_balance
from pbem.games.solomons.rules.view import Known

_MARGIN = 12
_MOST_SORTIES_AT_ONCE = 6
_CHASING_DISTANCE = 4
_TURNS_OF_PATROL_TO_FUEL = 30


class ComputerPlayer:
    def __init__(self, theatre: Theatre, known: Known, rng: Random) -> None:
        self.theatre, self.known, self.own, self.rng = theatre, known, known.own, rng
        self.stores = Quartermaster(theatre, known, rng)
        self.estimate = Estimate(theatre, known, self.stores, rng)
        self.points = known.own.points
        self.voyages: list[tuple[int, int]] = []
        self.forces: Orders = {}
        self.shopping: list[Phrase] = []

    def orders(self) -> Orders:
        for force in self.own.forces:
            self._review(force)
        self._buy_aircraft()
        for _ in range(_MOST_SORTIES_AT_ONCE):
            # It saves for the mission that it wants most, rather than settle for a cheaper one.
            wish = next(filter(self._is_ever_affordable, self.estimate.wishes()), None)
            if wish is None or not self._send(wish):
                break
        return {"buy": untyped(self.shopping), "keep": 0, "forces": self.forces}

    def _review(self, force: Force) -> None:
        if not force.ships:
            return
        theatre, plan = self.theatre, self._plan_for(force)
        if plan != force.orders.plan:
            self.forces[force.name] = {"plan": untyped(plan)}
        troops = sum(ship.troops for ship in force.ships)
        turns = duration(theatre, self.own.side, force.hex, plan, troops)
        turns += _TURNS_OF_PATROL_TO_FUEL * (plan[-1].do == Verb.REPEAT)
        self.voyages.append((turns, fuel(theatre, self.own, force, CRUISING_SPEED, by_day=True)))

    def _plan_for(self, force: Force) -> tuple[Phrase, ...]:
        theatre, plan = self.theatre, force.orders.plan
        if force.recalled or not plan:
            return GO_HOME
        if theatre.is_submarine(force):
            fit = any(theatre.torpedoes_left(boat) and not boat.damage for boat in force.ships)
            return plan if fit else GO_HOME
        loaded = any(ship.troops or ship.cargo for ship in force.ships)
        verbs = {step.do for step in plan}
        if Verb.UNLOAD in verbs:
            return plan if loaded or verbs & {Verb.LOAD_TROOPS, Verb.LOAD_CARGO} else GO_HOME
        if 2 * sum(bool(ship.damage) for ship in force.ships) >= len(force.ships):
            return GO_HOME
        if RAID[0] in plan:
            has_prey = any(contact.kind is Kind.AUXILIARY for contact in self.known.contacts)
            return plan if has_prey and not theatre.is_low_on_shells(force.ships[0]) else GO_HOME
        if plan[0].do == Verb.INTERCEPT:
            plan = plan[1:] or GO_HOME
        prey = min(self._prey(force), key=lambda c: c.hex.distance(force.hex), default=None)
        if prey and self._is_solvent(self.points, []):
            return (Phrase(Verb.INTERCEPT.value, prey.name), *plan)
        return plan

    def _prey(self, force: Force) -> Iterator[Contact]:
        """Contacts that a force of gunships outranks, and that are not running from it."""
        kinds = [self.theatre.card(ship).kind for ship in force.ships]
        if all(kind in GUNSHIPS for kind in kinds) and force.contact:
            for contact in self.known.contacts:
                now = force.hex.distance(contact.hex)
                closing = force.hex.distance(contact.hex.plus(contact.run)) <= now
                weaker = KINDS.index(contact.kind) >= KINDS.index(kinds[0])
                if (
                    now <= _CHASING_DISTANCE
                    and closing
                    and (weaker or contact.kind is Kind.CARRIER)
                ):
                    yield contact

    def _is_solvent(self, points: int, more: list[tuple[int, int]]) -> bool:
        income = self.theatre.scenario.economy.income
        return lowest_balance(points, income, [*self.voyages, *more]) >= _MARGIN

    def _is_ever_affordable(self, mission: Mission) -> bool:
        """Whether saving up would leave the time to carry it out."""
        turns, cost = self.stores.voyage(mission)
        income = self.theatre.scenario.economy.income
        needed = self.stores.outlay(mission) + max(0, cost - income) * turns
        return bool(mission.units) and needed <= self.points + income * max(
            0, self.estimate.turns_left - turns // 2
        )

    def _send(self, mission: Mission) -> bool:
        outlay, (turns, cost) = self.stores.outlay(mission), self.stores.voyage(mission)
        voyage = turns + _TURNS_OF_PATROL_TO_FUEL * (mission.plan[-1] == HUNT[-1]), cost
        if not self._is_solvent(self.points - outlay, [voyage]):
            return False
        names = (f"{mission.title} {number}" for number in count(1))
        name = next(n for n in names if n not in self.forces and not self.own.force(n))
        self.points -= outlay
        self.voyages.append(voyage)
        self.shopping += self.stores.shopping(mission, name)
        self.forces[name] = {"plan": untyped(mission.plan)}
        troops = sum(step.number for step in mission.plan if step.do == Verb.LOAD_TROOPS)
        kind = min((self.stores.catalogue[unit].kind for unit in mission.units), key=KINDS.index)
        self.estimate.spare_troops -= troops - mission.troops
        self.estimate.expect(kind, tuple(mission.plan), "", troops, not troops)
        return True

    def _buy_aircraft(self) -> None:
        """Bombers burn no fuel, so every forward base that they can reach is kept full."""
        theatre, own, islands = self.theatre, self.own, self.known.islands
        home = theatre.homes[own.side]
        bombers = [
            card
            for card in self.stores.aircraft(Kind.PATROL_BOMBER)
            if not card.rating(Ability.HI_LEVEL_BOMBER)
        ]
        for card in bombers:
            passing = room_ashore(theatre, islands, own, home, card)
            for name, site in theatre.sites.items():
                far = theatre.places[home].distance(theatre.places[name])
                if not (
                    site.solomon and islands[name].is_secure(own.side)
                ) or far > 2 * theatre.radius(card):
                    continue
                room = room_ashore(theatre, islands, own, name, card)
                room -= sum(transfer.to == name for transfer in own.transfers)
                for number in range(min(room, passing), 0, -1):
                    if self._is_solvent(self.points - number * card.cost, []):
                        self.shopping.append(Phrase(card.name, count=number, purpose=name))
                        self.points, passing = self.points - number * card.cost, passing - number
                        break
