"""Buying and releasing units (SO-11 to SO-13, SO-43 to SO-45, SO-60 to SO-70)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from pbem.games.solomons.model.cards import Ability, Card, Kind
from pbem.games.solomons.model.orders import TROOPS, ForceOrders, Phrase, Verb
from pbem.games.solomons.model.signals import Bought, Lot, Released
from pbem.games.solomons.model.state import Command, Force, Loss, Ship, Squadron
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules.bases import can_operate, room_ashore, room_on_deck
from pbem.games.solomons.rules.turn import Turn

HARBOUR, SUBMARINE_PEN = "Harbour", "Submarine pen"


@dataclass(frozen=True)
class Market:
    """Which named ships a side can have in a given turn."""

    theatre: Theatre
    command: Command
    sunk: Sequence[Loss]
    turn: int

    def objection(self, name: str) -> tuple[str, str] | None:
        """Why a unit cannot be bought now, and the rule."""
        card = self.theatre.catalogue[self.command.side].get(name)
        if card is None or not card.is_named:
            return None
        if self._is_sunk(name):
            return "has been sunk", card.rule
        if self.command.force_with(name):
            return "is already in service", card.rule
        if (due := self._first_turn(card, name)) > self.turn:
            return f"is not available until {card.dates[name]}, turn {due}", card.rule
        if (due := self.command.dockyard.get(name, 0)) > self.turn:
            return f"is in dockyard hands until turn {due}", "SO-45"
        if name in card.reserve and not self.reserve_is_open(card):
            return "is in the reserve, which has not opened", "SO-65"
        return None

    def reserve_is_open(self, wanted: Card) -> bool:
        cards, side = self.theatre.cards, self.command.side
        lost = sum(loss.side == side and cards[loss.card].capital for loss in self.sunk)
        return lost >= self.theatre.scenario.ports.reserve_opens_at or all(
            self._is_sunk(name) or self.command.dockyard.get(name, 0) > self.turn
            for name, card in self.theatre.catalogue[side].items()
            if name in card.ships
            and (card.kind, card.capital) == (wanted.kind, wanted.capital)
            and self._first_turn(card, name) <= self.turn
            # The fast battleships are a category; the slow reserve waits for fast and slow alike.
            and not (_is_old_battleship(card) and not _is_old_battleship(wanted))
        )

    def _is_sunk(self, name: str) -> bool:
        return name in self._names_sunk

    @cached_property
    def _names_sunk(self) -> set[str]:
        return {loss.name for loss in self.sunk}

    def _first_turn(self, card: Card, name: str) -> int:
        return self.theatre.clock.first_turn_of(card.dates[name]) if name in card.dates else 1


def _is_old_battleship(card: Card) -> bool:
    return card.kind is Kind.BATTLESHIP and bool(card.rating(Ability.SLOW))


def price(theatre: Theatre, side: str, name: str) -> int:
    troop_price = theatre.scenario.economy.troop_price
    return troop_price if name == TROOPS else theatre.catalogue[side][name].cost


def refund(theatre: Theatre, ship: Ship) -> int:
    card = theatre.card(ship)
    lost = theatre.scenario.ports.refund_lost_a_hull * card.hull if ship.damage else 0
    return max(0, card.cost - lost)


def turns_in_dockyard(theatre: Theatre, ship: Ship) -> int:
    ports = theatre.scenario.ports
    if not ship.damage:
        return ports.rearm_turns - ship.turns_in_port if ship.needs_ammunition else 0
    repair = ports.repair_turns[min(ship.damage, len(ports.repair_turns)) - 1]
    return repair + ports.crippled_turns * theatre.card(ship).is_crippled(ship.damage)


def release(turn: Turn, command: Command, names: Sequence[str]) -> None:
    """Pay off ships and squadrons in the home port. A ship's squadrons go with it."""
    theatre, before, waits = turn.theatre, command.points, []
    for squadron in [s for s in command.squadrons if s.name in names or s.base in names]:
        command.points += theatre.card(squadron).cost
        command.lose(squadron)
    for force in command.forces:
        for ship in [ship for ship in force.ships if ship.name in names]:
            force.ships.remove(ship)
            command.strike_off(ship)
            command.points += refund(theatre, ship)
            turn.state.islands[theatre.homes[command.side]].reinforce(command.side, ship.troops)
            if theatre.card(ship).is_named and (wait := turns_in_dockyard(theatre, ship)):
                command.dockyard[ship.name] = turn.state.turn + wait
                waits.append((ship.name, turn.state.turn + wait))
    if names:
        refunded = command.points - before
        turn.log(command, Released(turn.number, tuple(names), refunded, tuple(waits)))


def awaits_purchases(turn: Turn, command: Command, force: Force) -> bool:
    """A force at home waits for whatever the shopping list still holds for it."""
    if not (command.shopping and turn.at_home(command, force)):
        return False
    names = {force.name, *(ship.name for ship in force.ships)}
    return any(item.purpose in names for item in command.shopping)


def purchase(turn: Turn, command: Command) -> None:
    """Release the forces whose plans say so, then buy down the list while the points last."""
    for force in list(command.forces):
        due = force.step and force.step.do == Verb.RELEASE and turn.at_home(command, force)
        if due and force.ships and not awaits_purchases(turn, command, force):
            release(turn, command, [ship.name for ship in force.ships])
            command.forces.remove(force)
    if command.shopping:
        _Shopping(turn, command).buy()


def harbour(theatre: Theatre, command: Command, card: Card, place: str) -> Force:
    """The idle force in a port that takes ships with nowhere else to go."""
    stem, at = SUBMARINE_PEN if card.kind is Kind.SUBMARINE else HARBOUR, theatre.places[place]
    number = 1
    while True:
        name = stem if number == 1 else f"{stem} {number}"
        force = command.force(name)
        if force is None:
            force = Force(name, at, [], ForceOrders())
            command.forces.append(force)
        if force.hex == at and not force.orders.plan and _can_join(theatre, force, card):
            return force
        number += 1


def _can_join(theatre: Theatre, force: Force, card: Card) -> bool:
    return not force.ships or theatre.is_submarine(force) == (card.kind is Kind.SUBMARINE)


class _Shopping:
    def __init__(self, turn: Turn, command: Command) -> None:
        self.turn, self.command, self.theatre = turn, command, turn.theatre
        self.home = turn.theatre.homes[command.side]
        self.market = Market(turn.theatre, command, turn.state.sunk, turn.state.turn)

    def buy(self) -> None:
        command, before = self.command, self.command.points
        bought: Counter[tuple[str, str]] = Counter()
        left: list[Phrase] = []
        saving = False
        for item in command.shopping:
            cost, wanted = price(self.theatre, command.side, item.do), item.count
            while wanted and not saving and self._can_take(item):
                if saving := command.points - cost < command.keep:
                    break
                command.points -= cost
                bought[item.purpose, item.do] += 1
                wanted -= 1
                self._deploy(item)
            if wanted:
                left.append(replace(item, count=wanted))
        command.shopping = left
        if bought:
            self.theatre.sort_units(command)
            lots = tuple(Lot(unit, count, purpose) for (purpose, unit), count in bought.items())
            self.turn.log(command, Bought(self.turn.number, lots, before - command.points))

    def _can_take(self, item: Phrase) -> bool:
        """An item with nowhere to go is passed over for now."""
        force = self.command.force(item.purpose)
        if force and not self.turn.at_home(self.command, force):
            return False
        if item.do == TROOPS:
            return True
        card = self.theatre.catalogue[self.command.side][item.do]
        if card.flies:
            return self._base_for(item, card) is not None
        fits = force is None or _can_join(self.theatre, force, card)
        return fits and self.market.objection(item.do) is None

    def _base_for(self, item: Phrase, card: Card) -> str | None:
        theatre, command = self.theatre, self.command
        if not item.purpose or item.purpose in theatre.sites:
            room = room_ashore(theatre, self.turn.state.islands, command, self.home, card)
            return self.home if room > 0 else None
        decks = (
            ship.name
            for force in command.forces
            for ship in force.ships
            if item.purpose in (force.name, ship.name) and self.turn.at_home(command, force)
            if can_operate(theatre.card(ship), card) and room_on_deck(theatre, command, ship) > 0
        )
        return next(decks, None)

    def _deploy(self, item: Phrase) -> None:
        command = self.command
        if item.do == TROOPS:
            self.turn.state.islands[self.home].reinforce(command.side, 1)
            return
        card = self.theatre.catalogue[command.side][item.do]
        name = item.do if card.is_named else self._next_serial_name(card)
        if card.flies:
            command.squadrons.append(Squadron(name, card.name, self._base_for(item, card) or ""))
            if item.purpose in self.theatre.sites and item.purpose != self.home:
                command.transfers.append(Phrase(name, to=item.purpose))
            return
        force = command.force(item.purpose) or harbour(self.theatre, command, card, self.home)
        force.ships.append(Ship(name, card.name))
        command.dockyard.pop(name, None)
        floatplanes = [c for c in self.theatre.cards.values() if c.kind is Kind.FLOATPLANE][:1]
        for plane in floatplanes * card.squadrons * card.rating(Ability.SEAPLANE_DETACHMENTS):
            command.squadrons.append(Squadron(self._next_serial_name(plane), plane.name, name))

    def _next_serial_name(self, card: Card) -> str:
        serials = self.command.serials
        serials[card.name] = serials.get(card.name, 0) + 1
        return f"{card.name} {serials[card.name]}"
