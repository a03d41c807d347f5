"""The computer player. It sees one view, and sends only what it can fuel to the end."""

from itertools import count
from random import Random

from msgspec.structs import replace

from pbem.engine.orders.fields import Orders, untyped
from pbem.games.solomons.computer.aircraft import Aircraft, air_orders
from pbem.games.solomons.computer.captain import Captain, Plan
from pbem.games.solomons.computer.estimate import Estimate
from pbem.games.solomons.computer.landings import Landings
from pbem.games.solomons.computer.missions import GO_HOME, Mission, Role, duration, role_of
from pbem.games.solomons.computer.style import NORMAL, Posture, Style
from pbem.games.solomons.computer.warships import Warships
from pbem.games.solomons.model.orders import Phrase, Verb
from pbem.games.solomons.model.state import Force
from pbem.games.solomons.model.theatre import CRUISING_SPEED, Theatre
from pbem.games.solomons.rules.fuel import fuel, lowest_balance
from pbem.games.solomons.rules.setup import default_wake_ups
from pbem.games.solomons.rules.view import Known

_MARGIN = 12
_MOST_SORTIES_AT_ONCE = 8
_MOST_FORCES = 28
_TURNS_OF_A_DASH = 3
_TURNS_OF_A_MANOEUVRE = 6

Voyage = tuple[int, int]
"""Turns at sea, and the fuel for each."""


class ComputerPlayer:
    def __init__(self, theatre: Theatre, known: Known, rng: Random, style: Style = NORMAL) -> None:
        self.theatre, self.known, self.own = theatre, known, known.own
        self.rng, self.style = rng, style
        self.estimate = Estimate(theatre, known, style, rng)
        self.stores, self.income = self.estimate.stores, theatre.scenario.economy.income
        self.points = known.own.points
        self.voyages: list[Voyage] = []
        self.forces: Orders = {}
        self.shopping: list[Phrase] = []
        self.sent: list[Role] = []
        self.sleep = style.sleep

    def orders(self) -> Orders:
        self._review_forces()
        aircraft = Aircraft(self.estimate)
        aircraft.move_forward()
        for item, cost in aircraft.purchases(self._to_spare()):
            self.shopping.append(item)
            self.points -= cost
        self._send_missions(aircraft)
        return {
            "sleep until": self._last_turn(),
            "wake if": untyped(self._wake_ups()),
            "buy": untyped(self.shopping),
            "keep": 0,
            "release": aircraft.stranded(),
            "transfer": untyped(aircraft.transfers),
            "forces": self.forces,
            "bases": {
                name: air_orders(self.estimate, [self.theatre.card(each) for each in squadrons])
                for name in self.theatre.sites
                if (squadrons := self.own.based_at(name))
            },
        }

    def _review_forces(self) -> None:
        # Those with a load come first, so that empty ones are sent only where none is going.
        forces = [force for force in self.own.forces if force.ships]
        forces.sort(key=lambda force: not any(e.do == Verb.UNLOAD for e in force.orders.plan))
        dashes = []
        for force in forces:
            captain = Captain(self.estimate, force)
            plan = captain.plan()
            self.forces[force.name] = {"plan": untyped(plan), **captain.tactics()}
            self._count_on(force, plan)
            if (cripples := captain.cripples()) and plan != GO_HOME:
                names = [ship.name for ship in cripples]
                self.forces[self._name(Role.CRIPPLES)] = {"ships": names, "plan": untyped(GO_HOME)}
            hurries = plan[0].at or self.forces[force.name].get("speed", 0) > force.orders.speed
            # A raider's speed is a standing order, and a lone cruiser can afford it.
            if hurries and role_of(force) != Role.RAIDER:
                dashes.append((force, plan))
        for force, plan in dashes:
            self._pay_for_haste(force, plan)

    def _count_on(self, force: Force, plan: Plan) -> None:
        theatre, troops = self.theatre, sum(ship.troops for ship in force.ships)
        turns = duration(theatre, self.own.side, force.hex, plan, troops)
        self.voyages.append((turns, fuel(theatre, self.own, force, CRUISING_SPEED, by_day=True)))
        if plan != GO_HOME:
            self.estimate.expect(role_of(force), plan, theatre.place_name(force.hex), troops)

    def _pay_for_haste(self, force: Force, plan: Plan) -> None:
        """Speed is dear, so it is ordered for a few turns only, and only if it can be paid for."""
        theatre, orders = self.theatre, self.forces[force.name]
        a_hex = theatre.scenario.economy.knots_a_hex
        fast, slow = (
            fuel(theatre, self.own, force, hexes, by_day=True)
            for hexes in ((plan[0].at or orders["speed"]) // a_hex, CRUISING_SPEED)
        )
        if self._to_spare((_TURNS_OF_A_DASH, fast - slow)) + _MARGIN >= 0:
            self.voyages.append((_TURNS_OF_A_DASH, fast - slow))
            self.sleep = min(self.sleep, _TURNS_OF_A_DASH)
        else:
            orders["plan"] = untyped((replace(plan[0], at=None), *plan[1:]))
            orders["speed"] = CRUISING_SPEED * a_hex

    def _to_spare(self, *more: Voyage) -> int:
        """The points that can be spent now, with every force still fuelled."""
        last = self.estimate.turns_left + 1
        voyages = [(min(turns, last), cost) for turns, cost in (*self.voyages, *more)]
        return lowest_balance(self.points, self.income, voyages) - _MARGIN

    def _send_missions(self, aircraft: Aircraft) -> None:
        landings, whim = Landings(self.estimate), self.style.whim
        for _ in range(_MOST_SORTIES_AT_ONCE):
            wishes = [*landings.wishes(), *Warships(self.estimate).wishes(), *aircraft.wishes()]
            # Some chance in the order, so that no two campaigns run alike.
            wishes.sort(key=lambda wish: -wish[0] * self.rng.uniform(1 - whim, 1 + whim))
            # It saves for the mission that it wants most, rather than settle for a cheaper one.
            mission = next(filter(self._is_ever_affordable, (make() for _, make in wishes)), None)
            if mission is None or not self._send(mission):
                return
            if mission.role is Role.LANDING and (feint := landings.feint(mission)) and feint.units:
                self._send(feint)

    def _lacking(self, mission: Mission) -> int:
        return self.stores.outlay(mission) - self._to_spare(self.stores.voyage(mission))

    def _is_ever_affordable(self, mission: Mission) -> bool:
        """Whether saving up would leave the time to carry it out."""
        turns, _ = self.stores.voyage(mission)
        time_to_save = max(0, self.estimate.turns_left - turns // 2)
        return bool(mission.units) and self._lacking(mission) <= self.income * time_to_save

    def _send(self, mission: Mission) -> bool:
        if self._lacking(mission) > 0 or len(self.forces) >= _MOST_FORCES:
            return False
        name, estimate = self._name(mission.role), self.estimate
        self.sent.append(mission.role)
        self.points -= self.stores.outlay(mission)
        self.voyages.append(self.stores.voyage(mission))
        self.shopping += self.stores.shopping(mission, name)
        self.forces[name] = {"plan": untyped(mission.plan)}
        estimate.expect(mission.role, mission.plan, estimate.home, 0)
        estimate.troops_claimed[estimate.home] -= mission.troops
        return True

    def _name(self, role: Role) -> str:
        names = (f"{role} {number}" for number in count(1))
        return next(name for name in names if name not in self.forces and not self.own.force(name))

    def _last_turn(self) -> int:
        """It never sleeps through the start of its endgame."""
        estimate, sleep = self.estimate, self.sleep
        if self.style.posture is not Posture.JUDGE:
            sleep = min(sleep, _TURNS_OF_A_MANOEUVRE)
        if not estimate.is_ending:
            sleep = min(sleep, estimate.turns_left + 1 - estimate.last_landings)
        return self.known.turn + max(0, min(sleep - 1, estimate.turns_left))

    def _wake_ups(self) -> tuple[Phrase, ...]:
        usual = default_wake_ups(self.theatre.scenario)
        return tuple(each for each in usual if each.of or not self.style.battleships)
