"""What is for sale now, and the running total of a shopping list."""

from collections.abc import Sequence

from pbem.engine.orders.fields import Ware
from pbem.engine.orders.review import Forecast
from pbem.engine.prose import counted
from pbem.games.solomons.model.cards import KINDS, Ability, Card, Kind
from pbem.games.solomons.model.orders import TROOPS, Phrase
from pbem.games.solomons.model.state import Ship
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules.purchases import Market, price
from pbem.games.solomons.rules.view import Known

Offer = tuple[Ware, str]
"""With a few words on what the unit is good for."""


def offers(theatre: Theatre, known: Known) -> dict[str, Offer]:
    """By type, in the order in which forces are announced."""
    market = Market(theatre, known.own, known.sunk, known.turn)
    by_card: dict[str, Offer] = {}
    found = {}
    catalogue = theatre.catalogue[known.side].items()
    for name, card in sorted(catalogue, key=lambda each: KINDS.index(each[1].kind)):
        if card.name not in by_card:
            by_card[card.name] = _offer(theatre, card)
        ware, note = by_card[card.name]
        if objection := market.objection(name):
            ware = Ware(ware.shelf, ware.price, 0, objection[0].removeprefix("is "))
        found[name] = ware, note
    cost = counted(theatre.scenario.economy.troop_price, "point")
    return found | {TROOPS: (Ware("Troops", cost), "they join the home port's garrison")}


def _offer(theatre: Theatre, card: Card) -> Offer:
    shelf = "Transports" if card.kind is Kind.AUXILIARY else f"{card.kind.capitalize()}s"
    ware = Ware(shelf, counted(card.cost, "point"), 1 if card.is_named else None)
    if card.flies:
        return ware, f"range {theatre.radius(card)}{', seaplane' * card.is_seaplane}"
    knots = theatre.top_speed([Ship("", card.name)]) * theatre.scenario.economy.knots_a_hex
    notes = [*[card.name] * card.is_named, f"{knots} knots", f"hull {card.hull}"]
    if card.squadrons:
        notes.append(counted(card.squadrons, "squadron"))
    if card.troop_room:
        cargo = " or cargo" * bool(card.rating(Ability.VITAL_CARGO))
        notes.append(f"carries {counted(card.troop_room, 'troop')}{cargo}")
    return ware, ", ".join(notes)


def running_total(
    theatre: Theatre, known: Known, buy: Sequence[Phrase], fuel: int, last: int
) -> Forecast:
    cost = sum(item.count * price(theatre, known.side, item.do) for item in buy)
    text = (
        f"Total {counted(cost + fuel, 'point')}: {cost} to buy, and {fuel} for fuel up to turn "
        f"{last}. You have {known.own.points}, and gain {theatre.scenario.economy.income} a turn."
    )
    return Forecast(("buy",), text, {"total": cost + fuel})
