"""What the computer player tells a force that it already has."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.engine.orders.fields import Orders, untyped
from pbem.games.solomons.computer.aircraft import air_orders, loaded_first
from pbem.games.solomons.computer.estimate import Estimate
from pbem.games.solomons.computer.landings import Landings
from pbem.games.solomons.computer.missions import GO_HOME, Role, role_of, sail, step
from pbem.games.solomons.computer.style import Posture
from pbem.games.solomons.computer.warships import is_sitting_battleship, vigil
from pbem.games.solomons.model.cards import GUNSHIPS, Kind
from pbem.games.solomons.model.orders import TROOPS, Phrase, Stance, Verb
from pbem.games.solomons.model.state import Contact, Force, Ship
from pbem.games.solomons.model.theatre import CRUISING_SPEED, FULL_SPEED, SLOW_SPEED
from pbem.games.solomons.rules.formation import GRID

NEAR = 4
"""The hexes within which two forces may meet in the next turn."""

_STALKING_DISTANCE = 8
_TURNS_OF_HANGING_BACK = 3
_LOADING = (Verb.LOAD_TROOPS, Verb.LOAD_CARGO, Verb.EMBARK)

Plan = tuple[Phrase, ...]


class Captain:
    def __init__(self, estimate: Estimate, force: Force) -> None:
        self.estimate, self.theatre, self.style = estimate, estimate.theatre, estimate.style
        self.force, self.role, self.known = force, role_of(force), estimate.known
        self.kinds = [self.theatre.card(ship).kind for ship in force.ships]
        self.is_home = force.hex == self.theatre.home_hex(estimate.side)

    def plan(self) -> Plan:
        force, plan = self.force, self.force.orders.plan
        if force.recalled:
            return GO_HOME
        if Kind.SUBMARINE in self.kinds:
            return self._boat()
        if Kind.AUXILIARY in self.kinds or any(each.do == Verb.UNLOAD for each in plan):
            return self._transports()
        if self.role == Role.FLEET and self.style.battleships:
            return self._fleet()
        if self.role == Role.PICKET and plan:
            return plan
        if not plan or 2 * sum(bool(ship.damage) for ship in force.ships) >= len(force.ships):
            return GO_HOME
        if self.role == Role.RAIDER:
            has_prey = any(contact.kind is Kind.AUXILIARY for contact in self.known.contacts)
            return plan if has_prey and not self._is_short_of_shells() else GO_HOME
        plan = self._without_chase(plan)
        if self.role in (Role.FEINT, Role.CRIPPLES) or not set(self.kinds) <= set(GUNSHIPS):
            return plan
        return (*self._reaction(), *plan)

    def cripples(self) -> list[Ship]:
        """Those that would slow the fleet, and should go home alone."""
        ships = self.force.ships
        hurt = [ship for ship in ships if self.theatre.card(ship).is_crippled(ship.damage)]
        return hurt if self.role == Role.FLEET and len(hurt) < len(ships) else []

    def tactics(self) -> Orders:
        style, force = self.style, self.force
        if Kind.SUBMARINE in self.kinds:
            return self._boat_tactics()
        retires = style.posture is Posture.RETIRE and Kind.AUXILIARY not in self.kinds
        stance = Stance.HOLD if style.battle_range else Stance.CLOSE
        stance = Stance.WITHDRAW if retires else stance
        pace = SLOW_SPEED if retires and self._threat() else CRUISING_SPEED
        orders: Orders = {
            "battle": {
                "do": stance.value,
                "with": style.battle_range if stance is Stance.HOLD else None,
            },
            "break off": style.break_off,
            "night flying": style.all_out,
            "speed": self._knots(pace),
            "targets": ["battleships", "cruisers"] * style.goes_for_warships,
            "formation": self._line_abreast() if style.posture is Posture.CHARGE else {},
        }
        if squadrons := self.known.own.aboard(force):
            cards = [self.theatre.card(each) for each in squadrons]
            orders |= air_orders(self.estimate, cards, afloat=True)
        return orders

    def _boat_tactics(self) -> Orders:
        prey, attack = (
            self.estimate.inbound,
            [e for e in loaded_first(self.estimate) if e.do != TROOPS],
        )
        # A ship that lies still can be stalked to point-blank range.
        is_still = bool(prey) and not any(any(contact.run) for contact in prey)
        return {"attack": untyped(attack), "torpedo range": 1 if is_still else 2}

    def _line_abreast(self) -> dict[str, list[int]]:
        """Gunships in the leading row, so that all come into range at once."""
        armed = [s for s in self.force.ships if self.theatre.card(s).kind in GUNSHIPS]
        columns = sorted(range(GRID), key=lambda column: abs(column - GRID // 2))
        sailing = [ship for ship in armed if ship not in self.cripples()]
        return {ship.name: [column, 0] for ship, column in zip(sailing, columns, strict=False)}

    def _knots(self, hexes: int) -> int:
        return hexes * self.theatre.scenario.economy.knots_a_hex

    def _is_short_of_shells(self) -> bool:
        return self.theatre.is_low_on_shells(self.force.ships[0])

    def _without_chase(self, plan: Plan) -> Plan:
        chasing = (Verb.INTERCEPT, Verb.SHADOW, Verb.PATROL)
        return tuple(each for each in plan if each.do not in chasing) or GO_HOME

    def _boat(self) -> Plan:
        estimate, force = self.estimate, self.force
        fit = any(self.theatre.torpedoes_left(boat) for boat in force.ships)
        prey = [
            each
            for each in estimate.inbound
            if is_sitting_battleship(each) or self._is_closing(each, _STALKING_DISTANCE)
        ]
        if not fit or estimate.is_quiet:
            return GO_HOME
        if prey:
            best = min(prey, key=lambda c: (estimate.is_screened(c), c.hex.distance(force.hex)))
            return step(Verb.INTERCEPT, best.name), *vigil(estimate, Role.PATROL)[:-1]
        is_waiting = force.orders.plan[-1:] == (step(Verb.REPEAT),)
        return force.orders.plan if is_waiting else vigil(estimate, Role.PATROL)

    def _transports(self) -> Plan:
        estimate, force, plan = self.estimate, self.force, self.force.orders.plan
        loaded = any(ship.troops or ship.cargo for ship in force.ships)
        loaded |= any(each.ferried for each in self.known.own.aboard(force))
        verbs = {each.do for each in plan}
        if Verb.UNLOAD in verbs and (loaded or verbs.intersection(_LOADING)):
            if force.contact:
                # Once it is at sea, waiting for the dark costs more than it saves.
                plan = tuple(replace(each, by_night=False) for each in plan)
            if self.style.convoys_wait and self._threat() and force.contact:
                here = sail(self.theatre.place_name(force.hex))
                wait = step(
                    Verb.WAIT_UNTIL,
                    min(self.known.turn + _TURNS_OF_HANGING_BACK, self.theatre.scenario.turn_limit),
                )
                return self._away(), wait, *([] if plan[0].do == Verb.SAIL else [here]), *plan
            return plan
        free = self.style.redeploys and force.contact and not (loaded or estimate.is_ending)
        return (Landings(estimate).shuttle(force) if free else None) or GO_HOME

    def _fleet(self) -> Plan:
        estimate, force = self.estimate, self.force
        watch = vigil(estimate, Role.FLEET)
        if estimate.is_quiet or estimate.is_fleet_mere_prey or Kind.BATTLESHIP not in self.kinds:
            return GO_HOME
        if self.is_home:
            return step(Verb.PATCH), step(Verb.REARM), *watch[:-1]
        if 2 * force.ships[0].damage >= self.theatre.card(force.ships[0]).hull:
            return GO_HOME
        fleets = [each for each in self.known.own.forces if role_of(each) == Role.FLEET]
        flag = max(fleets, key=estimate.own_strength)
        if flag is not force and flag.contact and flag.step != GO_HOME[0]:
            return (step(Verb.JOIN, flag.name),)
        # A repeating plan would repeat the reaction too.
        return (*reaction, *watch[:-1]) if (reaction := self._reaction()) else watch

    def _threat(self) -> bool:
        estimate = self.estimate
        return estimate.enemy_strength(self.force.hex, NEAR) > estimate.own_strength(self.force)

    def _away(self) -> Phrase:
        """Two turns' steaming towards home."""
        route = self.theatre.sea.route(self.force.hex, self.theatre.home_hex(self.estimate.side))
        return sail(self.theatre.place_name((self.force.hex, *route)[: 2 * CRUISING_SPEED + 1][-1]))

    def _reaction(self) -> Plan:
        """What gunships do first, about the enemy who is near."""
        force, posture = self.force, self.style.posture
        contacts = sorted(self.known.contacts, key=lambda each: each.hex.distance(force.hex))
        if not (force.contact and contacts):
            return ()
        nearest = contacts[0]
        if nearest.hex.distance(force.hex) <= NEAR:
            match posture:
                case Posture.CHARGE:
                    return (Phrase(Verb.INTERCEPT.value, nearest.name, at=self._knots(FULL_SPEED)),)
                case Posture.RETIRE:
                    return (self._away(),)
                case Posture.SHADOW:
                    return (step(Verb.SHADOW, nearest.name, NEAR - 1),)
                case Posture.SWEEP:
                    here, prize = self.theatre.place_name(force.hex), self.estimate.terms.prize
                    return (Phrase(Verb.PATROL.value, prize, other_end=here),)
        return tuple(self._chase(contacts))[:1]

    def _chase(self, contacts: list[Contact]) -> Iterator[Phrase]:
        estimate, force, style = self.estimate, self.force, self.style
        for contact in contacts:
            far = force.hex.distance(contact.hex)
            if estimate.enemy_strength(contact.hex) > style.daring * estimate.own_strength(force):
                if far <= NEAR and self.role == Role.FLEET:
                    yield self._away()
            elif contact not in estimate.inbound:
                if self._is_closing(contact, CRUISING_SPEED):
                    yield step(Verb.INTERCEPT, contact.name)
            elif style.dashes and CRUISING_SPEED < far <= NEAR and not self._is_head_on(contact):
                yield Phrase(Verb.INTERCEPT.value, contact.name, at=self._knots(SLOW_SPEED))
            elif self._is_closing(contact, style.reach) or far <= CRUISING_SPEED:
                yield step(Verb.INTERCEPT, contact.name)

    def _gain(self, contact: Contact) -> int:
        """The hexes by which its course will bring it nearer in a turn."""
        here = self.force.hex
        return here.distance(contact.hex) - here.distance(contact.hex.plus(contact.run))

    def _is_head_on(self, contact: Contact) -> bool:
        return self._gain(contact) > 0

    def _is_closing(self, contact: Contact, reach: int) -> bool:
        far = self.force.hex.distance(contact.hex)
        return far <= reach and (far == 0 or self._gain(contact) >= 0)
