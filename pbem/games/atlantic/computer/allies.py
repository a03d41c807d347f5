"""The computer's Allies: it routes round danger, escorts what matters, and keeps a reserve."""

from collections import defaultdict
from collections.abc import Sequence

from pbem.engine.orders.fields import Orders
from pbem.games.atlantic.computer import fighters
from pbem.games.atlantic.computer.air_cover import AirCover
from pbem.games.atlantic.computer.player import ComputerPlayer
from pbem.games.atlantic.computer.routes import RoutePlanner
from pbem.games.atlantic.computer.styles import AlliedStyle
from pbem.games.atlantic.model.orders import RETURN_TO
from pbem.games.atlantic.model.state import Navy, Stage, Unit
from pbem.games.atlantic.model.terms import CONVOY_POINT, PILOT, Arm, Impulse, Kind, Power
from pbem.games.atlantic.rules import production
from pbem.games.atlantic.rules.politics import open_declarations
from pbem.games.atlantic.rules.reach import areas_served, boxes_in_reach
from pbem.games.atlantic.rules.standing_orders import NOW, declaration_key

_AMPLE_RESERVE = 8
_STRONG_ESCORT = 12
_MOST_CONVOY_POINTS_BOUGHT = 8
_MOST_WORTH_SAVING = 6
_PLANES_ON_PATROL = 4
_CHANCE_OF_A_BIG_PURCHASE = 0.3
_DANGER_OF_A_RAID, _DANGER_OF_A_HIDDEN_LINE = 0.4, 1.6
_ASW_FOR_A_STRIKE_IN_REACH = 0.4
_NEED_OF_A_CARRIER_UNDER_BOMBERS = 10
_BOMBER = "flying boat"


class AlliedPlayer(ComputerPlayer[AlliedStyle]):
    def orders(self) -> Orders:
        self.danger = self._danger()
        planner = RoutePlanner(self.trade, self.danger, self.style, self.rng)
        self.traffic = planner.traffic
        self.guard: dict[str, float] = defaultdict(float)
        routes: Orders = {name: None for navy in self.known.own for name in navy.orders.routes}
        # Both partners work out both plans, America's first, so as not to go for the same cargo.
        for navy in reversed(self.known.navies):
            plan = dict(planner.routes(navy))
            routes |= plan if navy.power in self.known.powers else {}
        orders: Orders = {"routes": routes}
        if self.style.wide_cover:
            self._base_bombers()
        for navy in self.known.own:
            self._send_ships(navy)
            self._send_aircraft(navy)
            orders[navy.power.value] = self._declarations(navy) | {
                "actions": self._actions(navy),
                "build": self.build(self._wishes(navy)),
                **(self.fine_print() | self._aid(navy) if self.style.thorough else {}),
            }
        return orders | {"forces": self.forces}

    def _declarations(self, navy: Navy) -> Orders:
        return {
            declaration_key(self.theatre, each): NOW
            for each in open_declarations(self.theatre.scenario, self.known.situation)
            if each.by is navy.power is Power.USA and each.first_turn <= self.turn
        }

    def _actions(self, navy: Navy) -> list[str]:
        """A later Naval action leaves some escorts in port at first, but mends more."""
        actions = list(self.theatre.scenario.powers[navy.power].actions)
        if not (self.style.naval_round and Impulse.NAVAL in actions and self._is_at_war(navy)):
            return []
        actions.remove(Impulse.NAVAL)
        actions.insert(self.style.naval_round - 1, Impulse.NAVAL)
        return [action.value for action in actions]

    def _aid(self, navy: Navy) -> Orders:
        """All that can be done for the convoys without buying anything."""
        scenario = self.theatre.scenario
        aid: Orders = {"refill": True}
        if navy.power is Power.USA:
            aid["lend"] = scenario.us_entry.most_build_points
            aid["lend resources"] = scenario.american_resources.count
            aid["align"] = list(self.theatre.countries)
        return aid

    def _danger(self) -> dict[str, float]:
        """Greater where submarines are, or were lately seen."""
        theatre = self.theatre
        if theatre.forms_lines(Arm.SUBMARINES):
            # A line is as strong far from its port as near it.
            unknown = _DANGER_OF_A_RAID + _DANGER_OF_A_HIDDEN_LINE * (not self.known.sees_all)
            danger = dict.fromkeys(theatre.areas, unknown)
        else:
            ports = theatre.bases(Power.GERMANY, self.known.situation)
            danger = {
                area: max(0.2, 5.0 - min(theatre.distance(port, area) for port in ports))
                for area in theatre.areas
            }
        for area, boats in self.known.enemy_lines(theatre).items():
            danger[area] += self.style.alarm_at_a_line * boats
        is_past = self.known.sees_all and theatre.forms_lines(Arm.SUBMARINES)
        for sighting in () if is_past else self.known.sightings:
            danger[sighting.area] += self.style.alarm / (self.turn - sighting.turn)
        return danger

    def _post(self, unit: Unit, areas: Sequence[str]) -> str | None:
        """The area where one more defender does most good."""
        rating = self.theatre.rating(unit.name)
        near = boxes_in_reach(self.theatre, unit.name, unit.place)
        served = areas_served(self.theatre, self.known.situation, unit)
        needs = {
            area: self.traffic[area] ** self.style.focus
            * self.danger[area]
            / (3 + self.guard.get(area, 0))
            * (1 if area in near else 0.4)
            for area in areas
            if area in served
        }
        if unit.plane and self.style.carriers:
            bombed = fighters.bombers_best_boxes(self.theatre, self.known).keys() & needs
            for exposed in bombed - fighters.areas_guarded(self.theatre, self.known):
                needs[exposed] *= _NEED_OF_A_CARRIER_UNDER_BOMBERS
        if area := self.pick(needs):
            self.guard[area] += max(1, rating.asw + rating.strike + bool(unit.plane))
        return area

    def _send_ships(self, navy: Navy) -> None:
        areas = list(self.traffic)
        if not self._is_at_war(navy):
            escorts = self.theatre.scenario.us_entry.escorts
            areas = [area for area in areas if escorts.get(area, self.turn + 1) <= self.turn]
        posts = [(ship, self._post(ship, areas)) for ship in self.units(navy, Arm.SHIPS)]
        for ship, area in posts:
            orders = self._bases(navy, area)
            if self._hunts(navy, ship):
                # A new ship is of more use with an escort.
                orders |= {"hunt": "always", "target": self.style.quarry, "reinforce": False}
                self.form_force(self.label(navy, "Hunters", area), [ship], patrol=area, **orders)
            else:
                orders |= {"box": "0", **self._doctrine(area or "")}
                self.form_force(self.label(navy, "Escort", area), [ship], patrol=area, **orders)

    def _hunts(self, navy: Navy, ship: Unit) -> bool:
        is_fit = self.theatre.rating(ship.name).kind in (Kind.CRUISER, Kind.CARRIER)
        chance = self.style.hunters
        return bool(chance) and is_fit and self._is_at_war(navy) and self.rng.random() < chance

    def _bases(self, navy: Navy, area: str | None) -> Orders:
        """Where a force of ships is set up, and where it ends the turn."""
        theatre, orders = self.theatre, Orders()
        if area and self.turn == 1 and self.style.thorough:
            ports = theatre.bases(navy.power, self.known.situation)
            orders["start_at"] = min(ports, key=lambda port: theatre.distance(port, area))
        if self.style.homing:
            home = theatre.scenario.powers[navy.power].home_port
            orders["then"] = {"do": RETURN_TO, "with": home}
        return orders

    def _doctrine(self, area: str) -> Orders:
        """Escorts shield a convoy that cannot be made good. A strong group seeks a fight."""
        if self.style.losses:
            return {"losses": list(self.style.losses), "withdraw_at": self.style.withdraw_at}
        fleets = [navy.convoys for navy in self.known.navies]
        reserve = sum(each.total - each.spent for each in fleets) - self.traffic.total()
        if reserve < _AMPLE_RESERVE:
            return {"losses": ["cruisers", "escorts"]}
        if self.guard[area] < _STRONG_ESCORT:
            return {"losses": ["convoys"]}
        return {"losses": ["convoys"], "combat": ["submarine"], "surprise": ["attack", "defence"]}

    def _send_aircraft(self, navy: Navy) -> None:
        """As many patrol as there are missions. The rest wait to fly to a convoy's aid."""
        areas = list(self.traffic) if self._is_at_war(navy) else []
        planes = self.units(navy, Arm.AIRCRAFT)
        guards = [plane for plane in planes if fighters.is_fighter(self.theatre, plane.name)]
        for fighter in guards:
            self._guard_against_bombers(navy, fighter, areas)
        if self.style.wide_cover and self._is_at_war(navy):
            return
        for number, plane in enumerate(plane for plane in planes if plane not in guards):
            area = self._post(plane, areas)
            if area and number < _PLANES_ON_PATROL and self.rng.random() < self.style.patrolling:
                self.form_force(self.label(navy, "Air", area), [plane], patrol=area, cover=[])
            else:
                cover = [area] if area else []
                self.form_force(self.label(navy, "Cover", area), [plane], cover=cover)

    def _base_bombers(self) -> None:
        """Before the ships are posted, so that those go where the planes cannot."""
        theatre, air = self.theatre, AirCover(self.theatre, self.traffic)
        for navy in filter(self._is_at_war, self.known.navies):
            planes = self.units(navy, Arm.AIRCRAFT)
            bombers = [plane for plane in planes if not fighters.is_fighter(theatre, plane.name)]
            bases = air.base(bombers, theatre.bases(navy.power, self.known.situation))
            for port, wing in bases.items() if navy.power in self.known.powers else ():
                name, then = self.label(navy, f"{port} Wing"), {"do": RETURN_TO, "with": port}
                self.form_force(name, wing, cover=air.areas(wing, port), then=then)
        for area, strike in air.strike.items():
            self.guard[area] += _ASW_FOR_A_STRIKE_IN_REACH * strike

    def _guard_against_bombers(self, navy: Navy, fighter: Unit, areas: Sequence[str]) -> None:
        """It covers all that it can reach, from a base by the most threatened route."""
        bombed = fighters.bombers_best_boxes(self.theatre, self.known)
        threats = {
            area: self.traffic[area] * (1 + bombed[area])
            for area in areas
            if area in bombed and self.serves(fighter, area)
        }
        near = [area for area in areas if self.box(fighter, area) is not None]
        cover = list(dict.fromkeys(filter(None, (self.pick(threats), *near))))
        name = self.label(navy, "Fighters", cover[0] if cover else None)
        self.form_force(name, [fighter], cover=cover)

    def _is_at_war(self, navy: Navy) -> bool:
        return navy.power in self.known.situation.at_war or bool(self._declarations(navy))

    def _convoy_points_lacking(self, navy: Navy) -> int:
        """Once its points may carry to Britain, the USA makes good British losses too."""
        ample = {Power.COMMONWEALTH: self.style.british_fleet, Power.USA: self.style.american_fleet}
        lacking = {
            each.power: ample[each.power]
            - each.convoys.total
            - self.coming(each, Stage.CONVOY_POINTS)
            for each in self.known.navies
        }
        is_pooled = navy.power is Power.USA and self.trade.carries(navy.power, to_britain=True)
        return max(0, lacking[navy.power], sum(lacking.values()) * is_pooled)

    def _wishes(self, navy: Navy) -> list[tuple[str, int]]:
        prices = self.theatre.scenario.production
        lacking = min(_MOST_CONVOY_POINTS_BOUGHT, self._convoy_points_lacking(navy))
        lacking *= self.turns_left >= prices.convoy_point.turns
        first = min(lacking, int(self.purse(navy) * self.style.convoy_share))
        defenders = self._air_first(navy) if self.style.air_minded else self._ships_first(navy)
        wishes = [(CONVOY_POINT, first), *((item, 1) for item in defenders)]
        if needed := fighters.purchases(self.theatre, self.known, navy):
            wishes[:0] = [(item, 1) for item in needed]
        elif self.style.air_minded and self.lacks_pilot(navy):
            wishes.insert(0, (PILOT, 1))
        surplus = (self.purse(navy) - _MOST_WORTH_SAVING) * self.style.air_minded
        return [*wishes, (CONVOY_POINT, max(lacking - first, surplus))]

    def _ships_first(self, navy: Navy) -> list[str]:
        defenders = []
        if self.lacks_pilot(navy):
            defenders.append(PILOT)
        elif self.rng.random() < _CHANCE_OF_A_BIG_PURCHASE:
            defenders += [*self.transfers(navy, Kind.CARRIER)[:1], _BOMBER]
        defenders += ["escort"] * bool(production.stock(self.theatre, navy, "escort"))
        return defenders + self.transfers(navy, Kind.CRUISER)[:1]

    def _air_first(self, navy: Navy) -> list[str]:
        """A plane over a convoy costs the boats four surprise points, or their shot."""
        wanted = (_BOMBER, "escort", "escort")
        defenders = [item for item in wanted if self.comes_in_time(navy, item)]
        if _BOMBER in defenders and not navy.yards.pilots + self.coming(navy, Stage.PILOT):
            plane = self.theatre.rating(production.stock(self.theatre, navy, _BOMBER)[0])
            both = plane.cost[0] + self.theatre.scenario.production.pilot.cost
            defenders[1:1] = [PILOT] * (self.purse(navy) > both and not self.lacks_pilot(navy))
        if self.style.carriers and not any(unit.plane for unit in navy.units):
            defenders[:0] = self.transfers(navy, Kind.CARRIER)[:1]
        return defenders
