"""The computer player's reading of the map, and the missions that it would like to send."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from pbem.games.solomons.computer.missions import GO_HOME, Mission, Quartermaster, sail
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.orders import ANY_FORCE, Phrase, Verb
from pbem.games.solomons.model.scenario import ENEMY, Base
from pbem.games.solomons.model.theatre import CRUISING_SPEED, Theatre
from pbem.games.solomons.rules.bases import cargo_wanted, next_project
from pbem.games.solomons.rules.victory import sectors_held
from pbem.games.solomons.rules.view import Known

HUNT = (Phrase(Verb.INTERCEPT.value, ANY_FORCE, within=4), Phrase(Verb.REPEAT.value))

RAID = (Phrase(Verb.INTERCEPT.value, "auxiliary force", within=6, at=21), Phrase(Verb.REPEAT.value))

_GARRISON = 3
_LARGEST_LANDING = 28
_LARGEST_CARGO = 56
_TURNS_FOR_A_GARRISON_TO_GROW = 30
_NEIGHBOURING = 3
_BOATS = 2
_RAIDERS = 2

Weighed = tuple[float, Mission]


class Estimate:
    def __init__(self, theatre: Theatre, known: Known, stores: Quartermaster, rng: Random) -> None:
        self.theatre, self.known, self.stores, self.rng = theatre, known, stores, rng
        self.side, self.enemy, self.islands = known.side, ENEMY[known.side], known.islands
        self.terms, self.home = theatre.scenario.victory, theatre.homes[known.side]
        self.turns_left = theatre.scenario.turn_limit - known.turn
        self.spare_troops = self.islands[self.home].troops.get(self.side, 0)
        self.troops_bound: Counter[str] = Counter()
        self.raiders = 0
        self.is_behind = sectors_held(self.islands, self.side) <= sectors_held(
            self.islands, self.enemy
        )
        enemy_kinds = {contact.kind for contact in known.contacts} | {
            theatre.cards[loss.card].kind for loss in known.sunk if loss.side == self.enemy
        }
        self.is_unopposed = enemy_kinds == {Kind.AUXILIARY}
        """The enemy has shown no warship, so ours have nothing to fight."""
        self.cargo_bound: set[str] = set()
        self.kinds_at_sea: Counter[Kind] = Counter()
        for force in known.own.forces:
            if force.ships:
                troops, cargo = (
                    sum(getattr(s, load) for s in force.ships) for load in ("troops", "cargo")
                )
                self.expect(
                    theatre.top_kind(force),
                    force.orders.plan,
                    theatre.place_name(force.hex),
                    troops,
                    cargo,
                )

    def expect(
        self, kind: Kind, plan: tuple[Phrase, ...], place: str, troops: int, cargo: int
    ) -> None:
        """Count on what a force is taking where."""
        self.kinds_at_sea[kind] += 1
        self.raiders += RAID[0] in plan
        for step in plan:
            place = step.to or place
            if step.do == Verb.UNLOAD:
                landed = min(troops, step.number or troops)
                self.troops_bound[place] += landed
                troops -= landed
                self.cargo_bound |= {place} if cargo else set()

    def wishes(self) -> list[Mission]:
        """Best first, with some chance in the order so that no two campaigns run alike."""
        weighed = [
            *self._landings(),
            *self._building(),
            *self._patrols(),
            *self._raids(),
            *self._sorties(),
        ]
        weighed = [(worth * self.rng.uniform(0.7, 1.3), mission) for worth, mission in weighed]
        return [mission for _, mission in sorted(weighed, key=lambda each: -each[0])]

    def passage(self, name: str) -> int:
        hexes = self.theatre.sea.distances_to(self.theatre.places[name])
        return -(-hexes[self.theatre.places[self.home]] // CRUISING_SPEED)

    def enemy_troops(self, name: str) -> int:
        island = self.islands[name]
        if island.is_contested or island.holder != self.enemy:
            return island.troops.get(self.enemy, 0)
        turn, count = self.known.own.garrisons_seen.get(name, (self.known.turn, _GARRISON + 1))
        return count + min(4, (self.known.turn - turn) // _TURNS_FOR_A_GARRISON_TO_GROW)

    def shortfall(self, name: str) -> int:
        """The troops still to be sent to take an island, or to hold it."""
        island, opposed = self.islands[name], self.enemy_troops(name)
        wanted = opposed * 5 // 4 + 4 if opposed else _GARRISON - 1
        if name == self.terms.prize:
            wanted = max(wanted, 3 * _GARRISON)
        if name == self.terms.prize and island.holder != self.side and self.known.turn == 1:
            wanted = max(wanted, 6 * _GARRISON)  # It is sure to be reinforced.
        missing = wanted - island.troops.get(self.side, 0) - self.troops_bound[name]
        unattended = not (island.holder == self.side or self.troops_bound[name])
        return missing if missing >= _GARRISON or (missing > 0 and unattended) else 0

    def _landings(self) -> Iterator[Weighed]:
        wanting = {
            name: number
            for name in self.theatre.sites
            if name not in self.theatre.homes.values() and self.passage(name) < self.turns_left - 1
            if 0 < (number := self.shortfall(name)) <= 2 * _LARGEST_LANDING
        }
        for name in wanting:
            island, places = self.islands[name], self.theatre.places
            worth = 10 if island.holder is None else 7 if island.holder == self.enemy else 5
            worth += 4 * (name == self.terms.prize) + 4 * island.is_contested
            worth += 5 * (island.holder == self.side and island.is_contested and bool(island.bases))
            loads = {name: min(_LARGEST_LANDING, max(self._least_landing(), wanting[name]))}
            for other in sorted(wanting, key=lambda each: places[each].distance(places[name])):
                near = places[other].distance(places[name]) <= _NEIGHBOURING
                if near and other not in loads and len(loads) < 3 and wanting[other] <= _GARRISON:
                    loads[other] = self._least_landing()
            worth += 4 * (self.is_behind and island.holder != self.side)
            cost = self.passage(name) / 3 + wanting[name] / 3
            yield worth + len(loads) - cost, self._landing(loads)

    def _least_landing(self) -> int:
        """Troops that are already paid for are better ashore than at home."""
        return _GARRISON + 2 * (self.spare_troops >= 4 * _GARRISON)

    def _landing(self, loads: dict[str, int]) -> Mission:
        total = sum(loads.values())
        plan = [Phrase(Verb.LOAD_TROOPS.value, total)]
        for name in sorted(loads, key=self.passage):
            plan += [sail(name), Phrase(Verb.UNLOAD.value, loads[name])]
        ships = [*self.stores.transports(total), *self._escort(total)]
        return Mission("Landing", ships, [*plan, *GO_HOME], max(0, total - self.spare_troops))

    def _escort(self, load: int) -> list[str]:
        stores = self.stores
        if self.is_unopposed:
            return stores.warships(Kind.CRUISER)  # For its guns against the shore.
        cruisers = stores.warships(Kind.CRUISER, 1 + (load > 14))
        return [*cruisers, *stores.warships(Kind.DESTROYER, 1 + (load > 6))]

    def _building(self) -> Iterator[Weighed]:
        prize = self.theatre.places[self.terms.prize]
        projects = sum(bool(island.works) for island in self.islands.values()) + len(
            self.cargo_bound
        )
        for name, site in self.theatre.sites.items():
            island = self.islands[name]
            base = next_project(self.theatre, name, island)
            if (
                not (base and site.solomon and island.is_secure(self.side))
                or name in self.cargo_bound
            ):
                continue
            far = self.theatre.places[name].distance(prize)
            ready_in = self.passage(name) + self.theatre.scenario.bases[base].turns
            idle = base is not Base.AIRSTRIP and name != self.terms.prize and far > 1
            if idle or far > self.theatre.scenario.air.radius or ready_in + 20 > self.turns_left:
                continue
            load = min(_LARGEST_CARGO, cargo_wanted(self.theatre, name, island, base))
            plan = [Phrase(Verb.LOAD_CARGO.value), sail(name), Phrase(Verb.UNLOAD.value), *GO_HOME]
            ships = [*self.stores.transports(load), *self.stores.warships(Kind.DESTROYER)]
            worth = 5 + 3 * (base in island.works) - 2 * projects - 3 * self.is_behind
            yield worth, Mission("Convoy", ships, plan)

    def _patrols(self) -> Iterator[Weighed]:
        if (boats := self.kinds_at_sea[Kind.SUBMARINE]) < _BOATS and self.turns_left > 20:
            theirs = [
                n
                for n, s in self.theatre.sites.items()
                if s.solomon and self.islands[n].holder == self.enemy
            ]
            station = self.rng.choice([self.terms.prize, *theirs])
            yield (
                6 - 3 * boats,
                Mission("Patrol", self.stores.warships(Kind.SUBMARINE), [sail(station), *HUNT]),
            )

    def _raids(self) -> Iterator[Weighed]:
        """A lone cruiser is enough for transports that sail without escort."""
        prey = sum(contact.kind is Kind.AUXILIARY for contact in self.known.contacts)
        if self.raiders < min(prey - 1, _RAIDERS) and self.turns_left > 12:
            cruiser = self.stores.warships(Kind.CRUISER)
            yield 20, Mission("Raider", cruiser, [sail(self.terms.prize), *RAID])

    def _sorties(self) -> Iterator[Weighed]:
        """Warships go where there is fighting, or to the waters that both sides must use."""
        contested = [name for name in self.theatre.sites if self.islands[name].is_contested]
        front = min(contested, key=self.passage, default=self.terms.prize)
        if self.is_unopposed or self.passage(front) + 4 > self.turns_left:
            return
        stores, traffic = self.stores, min(3, len(self.known.contacts))
        plan = [sail(front), Phrase(Verb.WAIT.value, 4), *GO_HOME]
        screen = stores.warships(Kind.DESTROYER)
        if not self.kinds_at_sea[Kind.CARRIER] and (carriers := stores.warships(Kind.CARRIER)):
            mission = Mission(
                "Carriers", [*carriers, *screen], plan, 0, stores.air_group(carriers[0])
            )
            yield 3 + traffic + bool(contested), mission
        if not self.kinds_at_sea[Kind.BATTLESHIP]:
            heavy = stores.warships(Kind.BATTLESHIP) if self.rng.random() < 0.5 else []
            ships = [*(heavy or stores.warships(Kind.CRUISER, 2)), *screen]
            yield 2 + traffic + 2 * bool(contested), Mission("Sweep", ships, plan)
