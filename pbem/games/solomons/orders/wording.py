"""Ships, squadrons and places in a staff officer's words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pbem.engine.prose import capitalised, counted, with_article
from pbem.games.solomons.model.cards import Card
from pbem.games.solomons.model.state import Force, Ship, Squadron
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules.view import Known


def plural(number: int, card: Card) -> str:
    """Such as `3 transports` or `2 Fubuki destroyers`."""
    noun = (
        f"{card.name} {'squadron' if card.flies else card.kind}" if card.side else card.name.lower()
    )
    return with_article(noun) if number == 1 else counted(number, noun)


def units(named: Iterable[tuple[str, Card]]) -> list[str]:
    """Named ships by name, and the rest counted by type."""
    named = list(named)
    cards = {card.name: card for _, card in named}
    tally = Counter(card.name for _, card in named if not card.is_named)
    return [name for name, card in named if card.is_named] + [
        plural(number, cards[name]) for name, number in tally.items()
    ]


def roster(theatre: Theatre, ships: Sequence[Ship]) -> str:
    listing = ", ".join(units((ship.name, theatre.card(ship)) for ship in ships))
    return capitalised(listing) or "No ships yet"


def lading(ships: Sequence[Ship]) -> list[str]:
    troops, cargo = sum(ship.troops for ship in ships), sum(ship.cargo for ship in ships)
    return [counted(troops, "troop")] * bool(troops) + [f"{cargo} cargo"] * bool(cargo)


def squadron_list(squadrons: Iterable[Squadron]) -> str:
    return ", ".join(each.name + " (ferried)" * each.ferried for each in squadrons)


def station(theatre: Theatre, known: Known, force: Force) -> str:
    in_port = theatre.is_port_of(known.side, force.hex, known.islands)
    where = f"{'In port at' if in_port else 'At'} {theatre.whereabouts(force.hex)}"
    return ", ".join([where, *["recalled"] * force.recalled, *lading(force.ships)])


def condition(theatre: Theatre, ship: Ship) -> list[str]:
    card, notes = theatre.card(ship), []
    if ship.damage:
        state = (
            "crippled"
            if card.is_crippled(ship.damage)
            else f"hull {card.hull - ship.damage} of {card.hull}"
        )
        notes.append(state + ", patched" * ship.patched)
    if theatre.is_low_on_shells(ship):
        notes.append("low on ammunition")
    elif ship.gun_actions:
        notes.append(f"guns used in {counted(ship.gun_actions, 'action')}")
    if ship.torpedo_attacks:
        left = theatre.torpedoes_left(ship)
        notes.append(f"{counted(left, 'torpedo attack')} left" if left else "no torpedoes")
    return notes


def span(first: int, last: int) -> str:
    return f"turn {first}" if first == last else f"turns {first} to {last}"
