"""The missions that carry troops and cargo, and the victories that they aim at."""

from collections.abc import Iterator
from functools import partial

from pbem.games.solomons.computer.estimate import Estimate, likely_garrison
from pbem.games.solomons.computer.missions import GO_HOME, Mission, Role, Wish, passage, sail, step
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.orders import Phrase, Verb
from pbem.games.solomons.model.scenario import ALLIES, JAPAN, Base
from pbem.games.solomons.model.state import Force
from pbem.games.solomons.rules.bases import cargo_wanted, next_project
from pbem.games.solomons.rules.victory import capital_ships_lost

_LARGEST_CARGO = 56
_NEIGHBOURING = 3
_MOST_STOPS = 3
_LONGEST_DETOUR = 3
_LEAST_WORTH_FETCHING = 12
_TURNS_TO_STRIP_THE_OUTPOST = 60
_ODDS_FOR_AN_ASSAULT = 1.4
_MORE_AGAINST_A_KNOWN_GARRISON = 1.5
_TURNS_OF_USE_FROM_A_BASE = 20


class Landings:
    def __init__(self, estimate: Estimate) -> None:
        self.estimate, self.theatre, self.style = estimate, estimate.theatre, estimate.style
        self.stores, self.islands, self.side = estimate.stores, estimate.islands, estimate.side
        self.prize = estimate.terms.prize

    def wishes(self) -> Iterator[Wish]:
        if self.estimate.is_ending:
            yield from self._last_landings()
        else:
            yield from self._landings()
            yield from self._fetching()
            yield from self._assault_on_the_outpost()
            yield from self._building()

    def shuttle(self, force: Force) -> tuple[Phrase, ...] | None:
        """More work for empty transports, while they are among the islands."""
        estimate, theatre = self.estimate, self.theatre
        room = sum(theatre.card(ship).troop_room for ship in force.ships)
        trips = [
            (near + estimate.passage(goal, source), source, goal, min(room, spare))
            for source in estimate.objectives
            if (spare := estimate.spare_troops(source))
            if (near := passage(theatre, force.hex, theatre.places[source])) <= _LONGEST_DETOUR
            for goal in estimate.objectives
            if goal != source and 0 < estimate.shortfall(goal) <= min(room, spare)
        ]
        if not trips:
            return None
        _, source, goal, load = min(trips)
        return sail(source), step(Verb.LOAD_TROOPS, load), sail(goal), step(Verb.UNLOAD), *GO_HOME

    def feint(self, landing: Mission) -> Mission | None:
        """The enemy is told only `cruiser force`, of an escorted landing and of a lone cruiser."""
        estimate, real = self.estimate, [each.to for each in landing.plan]
        goals = [
            name
            for name, site in self.theatre.sites.items()
            if site.solomon and name not in real and not self.islands[name].is_secure(self.side)
        ]
        if not goals or estimate.is_ending or estimate.rng.random() >= self.style.feints:
            return None
        plan = [self._approach(estimate.rng.choice(goals)), step(Verb.WAIT, 1), *GO_HOME]
        return Mission(Role.FEINT, self.stores.cheapest(Kind.CRUISER), plan)

    def _landings(self) -> Iterator[Wish]:
        estimate, places = self.estimate, self.theatre.places
        most = max(self.style.largest_landing, _LARGEST_CARGO)
        wanting = {
            name: number
            for name in estimate.objectives
            if estimate.passage(name) < estimate.turns_left - 1
            if name != estimate.terms.outpost or not self.islands[name].is_secure(ALLIES)
            if 0 < (number := estimate.shortfall(name)) <= most
        }
        # Troops that are already paid for are better ashore than at home.
        garrison = self.style.garrison
        least = garrison + 2 * (estimate.spare_troops(estimate.home) >= 4 * garrison)
        for name, number in wanting.items():
            island = self.islands[name]
            worth = 10 if island.holder is None else 7 if island.holder == estimate.enemy else 5
            worth += 4 * (name == self.prize) + 4 * island.is_contested
            worth += 5 * (island.holder == self.side and island.is_contested and bool(island.bases))
            worth += 4 * (estimate.is_behind and island.holder != self.side)
            loads = {name: min(self.style.largest_landing, max(least, number))}
            for other in sorted(wanting, key=lambda each: places[each].distance(places[name])):
                near = places[other].distance(places[name]) <= _NEIGHBOURING
                if near and len(loads) < _MOST_STOPS and wanting[other] <= self.style.small_landing:
                    loads.setdefault(other, max(least, wanting[other]))
            cost = estimate.passage(name) / 3 + number / 3
            yield max(1, worth + len(loads) - cost), partial(self._landing, loads)

    def _landing(self, loads: dict[str, int]) -> Mission:
        estimate, total = self.estimate, sum(loads.values())
        stops, spare = sorted(loads, key=estimate.passage), estimate.spare_troops(estimate.home)
        lifted, source = self._pick_up(stops, total - spare)
        plan = [step(Verb.LOAD_TROOPS, total - lifted)] * (total > lifted)
        if lifted:
            plan += [sail(source), step(Verb.LOAD_TROOPS, lifted)]
        for name in stops:
            from_home = name == stops[0] and not lifted
            plan += [self._approach(name) if from_home else sail(name)]
            plan += [step(Verb.UNLOAD, loads[name])]
        ships = [*self.stores.transports(total), *self._escort(total)]
        return Mission(Role.LANDING, ships, [*plan, *GO_HOME], max(0, total - lifted - spare))

    def _approach(self, name: str) -> Phrase:
        return sail(name, by_night=self.style.by_night and self.estimate.is_under_enemy_air(name))

    def _pick_up(self, stops: list[str], wanted: int) -> tuple[int, str]:
        """The most troops that can be collected on the way, and from where."""
        estimate = self.estimate
        longest = estimate.passage(stops[0]) + _LONGEST_DETOUR
        offers = (
            (spare, name)
            for name in (estimate.objectives if self.style.redeploys else ())
            if name not in stops and (spare := min(wanted, estimate.spare_troops(name))) > 1
            if estimate.passage(name) + estimate.passage(stops[0], name) <= longest
        )
        return max(offers, default=(0, ""))

    def _escort(self, load: int) -> list[str]:
        stores, style = self.stores, self.style
        if self.estimate.is_unopposed:
            return [*stores.warships(Kind.CRUISER), *self._screen()]  # A cruiser shells the shore.
        destroyers = style.escort_destroyers + (load >= style.load_for_a_destroyer)
        return [
            *stores.warships(Kind.CRUISER, style.escort_cruisers + (load > 14)),
            *(stores.warships(Kind.DESTROYER, destroyers) or self._screen()),
        ]

    def _screen(self) -> list[str]:
        return self.stores.cheapest(Kind.DESTROYER) if self.estimate.boats_met else []

    def _fetching(self) -> Iterator[Wish]:
        """The outpost's troops cost only the fuel, and come by a way that no one is watching."""
        estimate, outpost = self.estimate, self.estimate.terms.outpost
        load = estimate.spare_troops(outpost)
        left = self.islands[outpost].troops.get(self.side, 0) - estimate.troops_claimed[outpost]
        is_whole = left >= self.theatre.sites[outpost].troops
        turns = estimate.passage(outpost) + estimate.passage(self.prize, outpost)
        if is_whole and load >= _LEAST_WORTH_FETCHING and 2 * turns < estimate.turns_left:
            # Once, and by lot, so that Japan cannot know what an assault would meet (SO-7).
            load = estimate.rng.randint(_LEAST_WORTH_FETCHING, load)
            plan = [sail(outpost), step(Verb.LOAD_TROOPS, load), sail(self.prize)]
            plan += [step(Verb.UNLOAD), *GO_HOME]
            ships = [*self.stores.transports(load), *self._screen()]
            yield self.style.fetching, partial(Mission, Role.LANDING, ships, plan)

    def _assault_on_the_outpost(self) -> Iterator[Wish]:
        """With the prize in hand it wins outright, if the Allies have drawn on its garrison."""
        estimate, outpost, most = (
            self.estimate,
            self.estimate.terms.outpost,
            self.style.outpost_assault,
        )
        counted_in, defenders = estimate.known.own.garrisons_seen.get(outpost, (0, 0))
        troops = int(defenders * _ODDS_FOR_AN_ASSAULT) + self.style.margin if counted_in else most
        if (
            self.side == JAPAN
            and self.islands[self.prize].is_secure(JAPAN)
            and not (self.islands[outpost].is_contested or estimate.troops_bound[outpost])
            and 0 < troops <= most * _MORE_AGAINST_A_KNOWN_GARRISON
            and (counted_in or estimate.known.turn > _TURNS_TO_STRIP_THE_OUTPOST)
        ):
            yield 20, partial(self._landing, {outpost: troops})

    def _last_landings(self) -> Iterator[Wish]:
        """A contested island counts for nobody, so a few troops that outlast the game will do."""
        estimate = self.estimate
        for name in estimate.objectives:
            island, slack = self.islands[name], estimate.turns_left - estimate.passage(name)
            opposed = likely_garrison(self.theatre, estimate.known, name)
            ashore = island.troops.get(self.side, 0)
            load = 2 + opposed // 5
            if (
                slack >= 0
                and not (island.is_secure(self.side) or estimate.troops_bound[name])
                and ashore <= opposed
                and load <= self.theatre.scenario.land.landing_limit
            ):
                yield 10 - load / 2, partial(self._last_landing, name, load, slack)

    def _last_landing(self, name: str, load: int, slack: int) -> Mission:
        estimate = self.estimate
        # It keeps one turn in hand, in case it is held up.
        wait = [step(Verb.WAIT_UNTIL, estimate.known.turn + slack - 1)] * (slack > 1)
        plan = [step(Verb.LOAD_TROOPS, load), *wait, sail(name), step(Verb.UNLOAD), *GO_HOME]
        bought = max(0, load - estimate.spare_troops(estimate.home))
        return Mission(Role.LANDING, self.stores.transports(load), plan, bought)

    def _is_airfield_the_way_to_win(self) -> bool:
        """SO-5 and SO-6 each need one on the prize, and it takes long to build."""
        estimate, theatre = self.estimate, self.theatre
        if self.side != JAPAN:
            sunk = capital_ships_lost(theatre, estimate.known.sunk, JAPAN)
            return sunk + self.style.ships_short >= estimate.terms.japanese_capital_ships
        solomons = (self.islands[name] for name, site in theatre.sites.items() if site.solomon)
        return sum(island.holder != JAPAN for island in solomons) <= self.style.airfield_at

    def _building(self) -> Iterator[Wish]:
        estimate, theatre = self.estimate, self.theatre
        projects = sum(bool(island.works) for island in self.islands.values())
        projects += sum(role == Role.CONVOY for role, _ in estimate.bound_for)
        for name, site in theatre.sites.items():
            island = self.islands[name]
            if not (site.solomon and island.is_secure(self.side)):
                continue
            base = next_project(theatre, name, island)
            if base is None or (Role.CONVOY, name) in estimate.bound_for:
                continue
            far = theatre.places[name].distance(theatre.places[self.prize])
            ready_in = estimate.passage(name) + theatre.scenario.bases[base].turns
            idle = (base is not Base.AIRSTRIP and far > 1) or far > theatre.scenario.air.radius
            if idle or ready_in + _TURNS_OF_USE_FROM_A_BASE > estimate.turns_left:
                continue
            worth = self.style.building + 3 * (base in island.works) - 2 * projects
            worth -= 3 * estimate.is_behind
            wins = name == self.prize and base is not Base.SEAPLANE
            if wins and self._is_airfield_the_way_to_win():
                yield self.style.airfield_worth, partial(self._convoy, name, base)
            elif self.style.building:
                yield worth, partial(self._convoy, name, base)

    def _convoy(self, name: str, base: Base) -> Mission:
        load = min(_LARGEST_CARGO, cargo_wanted(self.theatre, name, self.islands[name], base))
        unload = Phrase(Verb.UNLOAD.value, purpose=base.value)
        plan = [step(Verb.LOAD_CARGO), self._approach(name), unload, *GO_HOME]
        ships = [*self.stores.transports(load), *self.stores.warships(Kind.DESTROYER)]
        return Mission(Role.CONVOY, ships, plan)
