"""The scenario, indexed for play."""

from collections.abc import Iterable, Mapping

from pbem.engine.hexes import Hex
from pbem.engine.hexmap import hex_map
from pbem.games.solomons.model.cards import KINDS, Ability, Card, Kind
from pbem.games.solomons.model.scenario import SIDES, SolomonsScenario
from pbem.games.solomons.model.state import Command, Contact, Force, Island, Ship, Squadron

FULL_SPEED, SLOW_SPEED, CRUISING_SPEED = 4, 3, 2

Islands = Mapping[str, Island]


class Theatre:
    def __init__(self, scenario: SolomonsScenario, edition: int) -> None:
        self.scenario, self.edition = scenario, edition
        self.has_table = edition > 1 and scenario.options.get("battles") == "table"
        self.clock = scenario.clock
        self.sea = hex_map(scenario.grid)
        self.sites = {site.name: site for site in scenario.islands}
        self.island_hexes = {site.name: self.sea.hex_at(site.at) for site in scenario.islands}
        self.island_at = {place: name for name, place in self.island_hexes.items()}
        self.places = {**self.island_hexes, **self.sea.hexes}
        self.ports = {self.island_hexes[s.name]: s.name for s in scenario.islands if s.port}
        self.homes = {side: navy.home for side, navy in scenario.navies.items()}
        self.cards = {card.name: card for card in scenario.cards}
        ranked = sorted(scenario.cards, key=lambda card: KINDS.index(card.kind))
        self._ranks = {card.name: rank for rank, card in enumerate(ranked)}
        self.catalogue = {
            side: {
                name: card
                for card in scenario.cards
                if card.side in ("", side) and card.kind is not Kind.FLOATPLANE
                for name in (*card.ships, *card.reserve) or (card.name,)
            }
            for side in SIDES
        }
        """What each side can buy, sooner or later: named ships, and unlimited types."""

    def card(self, unit: Ship | Squadron) -> Card:
        return self.cards[unit.card]

    def rank(self, unit: Ship | Squadron) -> tuple[int, int, str]:
        return self._ranks[unit.card], len(unit.name), unit.name

    def sort_units(self, command: Command) -> None:
        """Sort by card and ship, so that a player's names for forces cannot affect play."""
        for force in command.forces:
            force.ships.sort(key=self.rank)
        last = len(self._ranks), 0
        command.forces.sort(key=lambda f: self.rank(f.ships[0]) if f.ships else (*last, f.name))
        command.squadrons.sort(key=self.rank)

    def place_name(self, place: Hex) -> str:
        return self.island_at.get(place) or self.sea.names[place]

    def whereabouts(self, place: Hex) -> str:
        if place in self.island_at:
            return self.island_at[place]
        near = min(self.island_at, key=place.squared_distance)
        return f"{self.sea.names[place]}, {place.distance(near)} from {self.island_at[near]}"

    def home_hex(self, side: str) -> Hex:
        return self.island_hexes[self.homes[side]]

    def is_port_of(self, side: str, place: Hex, islands: Islands) -> bool:
        return place in self.ports and islands[self.ports[place]].holder == side

    def nearest_port(self, side: str, place: Hex, islands: Islands) -> Hex:
        own = (port for port in self.ports if self.is_port_of(side, port, islands))
        return min(own, key=lambda port: self.sea.distances_to(port)[place])

    def is_submarine(self, force: Force) -> bool:
        return bool(force.ships) and self.cards[force.ships[0].card].kind is Kind.SUBMARINE

    def top_kind(self, force: Force) -> Kind:
        return min((self.cards[ship.card].kind for ship in force.ships), key=KINDS.index)

    def contacts(self, command: Command) -> list[Contact]:
        """What the enemy sees of this side."""
        tracked = (force for force in command.forces if force.contact and force.ships)
        contacts = (Contact(f.contact, f.hex, self.top_kind(f), f.run) for f in tracked)
        return sorted(contacts, key=lambda contact: contact.name)

    def top_speed(self, ships: Iterable[Ship]) -> int:
        """In hexes a turn (SO-16 to SO-18)."""
        speed = FULL_SPEED
        for ship in ships:
            card = self.cards[ship.card]
            slow = card.rating(Ability.SLOW)
            slowed = card.is_crippled(ship.damage) and not card.rating(Ability.STALWART)
            if card.speed < 2 or slow > 2 or slowed:
                return CRUISING_SPEED
            if slow:
                speed = SLOW_SPEED
        return speed

    def radius(self, card: Card) -> int:
        air = self.scenario.air
        return air.patrol_radius if card.kind is Kind.PATROL_BOMBER else air.radius

    def torpedoes_left(self, ship: Ship) -> int:
        card, ammunition = self.card(ship), self.scenario.ammunition
        most = ammunition.torpedo_attacks.get(card.kind, ammunition.other_torpedo_attacks)
        return most - ship.torpedo_attacks if card.torpedoes else 0

    def is_low_on_shells(self, ship: Ship) -> bool:
        return ship.gun_actions >= self.scenario.ammunition.gun_actions
