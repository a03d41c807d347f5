"""The missions of warships: the fleet, submarines, carriers, raiders and pickets."""

from collections.abc import Iterator
from functools import partial

from pbem.games.solomons.computer.estimate import Estimate
from pbem.games.solomons.computer.missions import GO_HOME, Mission, Role, Wish, role_of, sail, step
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.orders import ANY_FORCE, Phrase, Verb
from pbem.games.solomons.model.state import Contact

_MOST_RAIDERS = 3
_LEAD_WANTED = 1.3
_TURNS_ON_STATION = 4


def vigil(estimate: Estimate, role: Role) -> tuple[Phrase, ...]:
    """The plan of a force that stays at sea, while it has no particular target."""
    style, repeat = estimate.style, step(Verb.REPEAT)
    match role:
        case Role.FLEET:
            rivals = any(contact.kind is Kind.BATTLESHIP for contact in estimate.known.contacts)
            presses = estimate.islands[estimate.terms.prize].is_secure(estimate.side) and not rivals
            station = estimate.station(style.blockade_at if presses else style.fleet_at)
            prey = "cruiser force" if estimate.is_outgunned else ANY_FORCE
            return sail(station), step(Verb.INTERCEPT, prey, style.reach), repeat
        case Role.RAIDER:
            dash = 3 * estimate.theatre.scenario.economy.knots_a_hex
            chase = Phrase(Verb.INTERCEPT.value, "auxiliary force", within=6, at=dash)
            return sail(estimate.terms.prize), chase, repeat
    # A boat that meets a convoy can keep pace with it, and try for a shot in every turn.
    return sail(estimate.station(style.ambush_at)), step(Verb.INTERCEPT, ANY_FORCE, 3), repeat


def is_sitting_battleship(contact: Contact) -> bool:
    return contact.kind is Kind.BATTLESHIP and not any(contact.run)


class Warships:
    def __init__(self, estimate: Estimate) -> None:
        self.estimate, self.theatre, self.style = estimate, estimate.theatre, estimate.style
        self.stores, self.known, self.at_sea = estimate.stores, estimate.known, estimate.at_sea

    def wishes(self) -> Iterator[Wish]:
        yield from self._raiders()
        if self.estimate.is_ending:
            yield from self._pickets()
        elif not self.estimate.is_quiet:
            yield from self._boats()
            yield from self._raids()
            yield from self._fleet() if self.style.battleships else self._sorties()

    def _boats(self) -> Iterator[Wish]:
        estimate, boats = self.estimate, self.at_sea[Role.PATROL]
        out = estimate.passage(estimate.station(self.style.ambush_at))
        if boats >= self.style.boats or estimate.turns_left <= 2 * out:
            return
        boat, plan = self.stores.for_sale(Kind.SUBMARINE)[:1], list(vigil(estimate, Role.PATROL))
        yield (
            self.style.boat_worth - boats,
            partial(Mission, Role.PATROL, boat, plan),
        )

    def _raiders(self) -> Iterator[Wish]:
        """A lone cruiser is enough for transports that sail without escort."""
        prey = sum(contact.kind is Kind.AUXILIARY for contact in self.known.contacts)
        in_time = self.estimate.turns_left > self.estimate.passage(self.estimate.terms.prize)
        wanted = min(prey - 1, _MOST_RAIDERS) if in_time and not self.at_sea[Role.FLEET] else 0
        if self.at_sea[Role.RAIDER] < wanted:
            plan = list(vigil(self.estimate, Role.RAIDER))
            yield 20, lambda: Mission(Role.RAIDER, self.stores.warships(Kind.CRUISER), plan)

    def _fleet(self) -> Iterator[Wish]:
        """It is kept stronger than any force that the enemy has at sea."""
        estimate, style = self.estimate, self.style
        fleets = [force for force in self.known.own.forces if role_of(force) == Role.FLEET]
        fleets = [force for force in fleets if force.ships and force.step != GO_HOME[0]]
        if self.at_sea[Role.FLEET] > len(fleets):
            return  # One has only just been ordered.
        kinds = [self.theatre.card(ship).kind for force in fleets for ship in force.ships]
        afloat = kinds.count(Kind.BATTLESHIP)
        threat = max((estimate.enemy_strength(c.hex) for c in self.known.contacts), default=0)
        outmatched = sum(map(estimate.own_strength, fleets)) < _LEAD_WANTED * threat
        wanted = style.battleships - afloat
        if outmatched and afloat < style.most_battleships:
            wanted = max(wanted, 1)
        if wanted > 0 and not estimate.is_fleet_mere_prey:
            yield style.fleet_worth, partial(self._battle_line, wanted, is_new=not fleets)

    def _battle_line(self, battleships: int, *, is_new: bool) -> Mission:
        stores, style = self.stores, self.style
        ships = stores.for_sale(Kind.BATTLESHIP)[:battleships]
        if is_new:
            ships += stores.warships(Kind.CRUISER, style.fleet_cruisers)
            ships += stores.warships(Kind.DESTROYER, style.fleet_destroyers)
        return Mission(Role.FLEET, ships, list(vigil(self.estimate, Role.FLEET)))

    def _raids(self) -> Iterator[Wish]:
        """A raid needs no search, and the carrier can strike at convoys on the way."""
        estimate, theatre = self.estimate, self.theatre
        bases = [name for name in estimate.enemy_air_bases if theatre.sites[name].solomon]
        if not bases or estimate.is_behind or self.at_sea[Role.CARRIERS]:
            return
        base = theatre.places[min(bases, key=estimate.passage)]
        route = theatre.sea.route(theatre.home_hex(estimate.side), base)
        if route and estimate.rng.random() < self.style.raids:
            reach = theatre.scenario.air.radius
            station = theatre.place_name(next(p for p in route if p.distance(base) <= reach))
            plan = [sail(station), step(Verb.WAIT, _TURNS_ON_STATION + 1), *GO_HOME]
            yield 8, partial(self._carriers, plan)

    def _carriers(self, plan: list[Phrase]) -> Mission:
        stores = self.stores
        if not (carrier := stores.warships(Kind.CARRIER)):
            return Mission(Role.CARRIERS, [], plan)
        ships = [*carrier, *stores.warships(Kind.DESTROYER)]
        return Mission(Role.CARRIERS, ships, plan, 0, stores.air_group(carrier[0]))

    def _sorties(self) -> Iterator[Wish]:
        """Warships go where there is fighting, or to the waters that both sides must use."""
        estimate = self.estimate
        contested = [name for name, island in estimate.islands.items() if island.is_contested]
        front = min(contested, key=estimate.passage, default=estimate.terms.prize)
        if (
            estimate.is_unopposed
            or estimate.passage(front) + _TURNS_ON_STATION > estimate.turns_left
        ):
            return
        traffic = min(3, len(self.known.contacts)) + bool(contested)
        plan = [sail(front), step(Verb.WAIT, _TURNS_ON_STATION), *GO_HOME]
        if not self.at_sea[Role.CARRIERS]:
            yield 3 + traffic, partial(self._carriers, plan)
        if not self.at_sea[Role.SWEEP]:
            yield 2 + traffic + bool(contested), partial(self._sweep, plan)

    def _sweep(self, plan: list[Phrase]) -> Mission:
        stores = self.stores
        heavy = stores.warships(Kind.BATTLESHIP, self.estimate.rng.randrange(2))
        ships = [*(heavy or stores.warships(Kind.CRUISER, 2)), *stores.warships(Kind.DESTROYER)]
        return Mission(Role.SWEEP, ships, plan)

    def _pickets(self) -> Iterator[Wish]:
        """No one can land while a warship is in the hex (SO-L2)."""
        estimate = self.estimate
        for name, site in self.theatre.sites.items() if self.style.pickets else ():
            slack = estimate.turns_left - estimate.passage(name)
            is_ours = site.solomon and estimate.islands[name].is_secure(estimate.side)
            if is_ours and slack >= 0 and (Role.PICKET, name) not in estimate.bound_for:
                yield 8, partial(self._picket, name, slack)

    def _picket(self, name: str, slack: int) -> Mission:
        wait = [step(Verb.WAIT_UNTIL, self.known.turn + slack - 2)] * (slack > 2)
        plan = [*wait, sail(name), step(Verb.WAIT, _TURNS_ON_STATION), *GO_HOME]
        return Mission(Role.PICKET, self.stores.cheapest(Kind.CRUISER), plan)
