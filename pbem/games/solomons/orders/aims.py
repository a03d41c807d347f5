"""What each base and force would attack, with the enemy where he is now."""

from collections.abc import Iterator

from pbem.engine.hexes import Hex
from pbem.engine.orders.fields import Path
from pbem.engine.orders.review import Forecast
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.orders import FORCE_TYPES, Tactics
from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.model.state import Command, Squadron
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules.plans import matching
from pbem.games.solomons.rules.view import Known


def strike_radius(theatre: Theatre, squadrons: list[Squadron], tactics: Tactics) -> int:
    """Of those that would attack, which fighters do only if told to strafe."""
    cards = (theatre.card(each) for each in squadrons if not each.ferried)
    attackers = (card for card in cards if tactics.strafe or card.kind is not Kind.FIGHTER)
    return max(map(theatre.radius, attackers), default=0)


def aims(theatre: Theatre, known: Known, own: Command) -> Iterator[Forecast]:
    """`own` is the side as it stands once it has taken its new orders."""
    for name, place in theatre.island_hexes.items():
        tactics = own.bases.get(name, Tactics())
        if radius := strike_radius(theatre, own.based_at(name), tactics):
            yield from _strikes(theatre, known, ("bases", name, "attack"), place, tactics, radius)
    contacts = {contact.name for contact in known.contacts}
    for force in own.forces:
        path = "forces", force.name, "attack"
        if theatre.is_submarine(force):
            for prey in (each.do for each in force.orders.attack if each.do in contacts):
                text = f"{force.name} may ambush enemy {prey} if their paths cross."
                yield Forecast(path, text, aim=(force.name, prey))
        elif radius := strike_radius(theatre, own.aboard(force), force.orders):
            yield from _strikes(theatre, known, path, force.hex, force.orders, radius)


def _strikes(
    theatre: Theatre, known: Known, path: Path, origin: Hex, tactics: Tactics, radius: int
) -> Iterator[Forecast]:
    """Every target that is named, and for a type the nearest that is in reach."""
    told = set()
    for order in tactics.attack:
        reach = min(radius, order.within or radius)
        limit = reach if order.do in FORCE_TYPES else None
        found = [(c.name, c.hex) for c in matching(known.contacts, order.do, origin, limit)]
        if order.do in known.islands and known.islands[order.do].holder == ENEMY[known.side]:
            found = [(order.do, theatre.places[order.do])]
        elif order.do in known.islands:
            yield Forecast(path, f"{order.do} is no target while the enemy does not hold it.")
        for target, place in found[:1]:
            if target not in told:
                told.add(target)
                far = origin.distance(place)
                outlook = "which is" if far <= reach else "and must come"
                text = (
                    f"Enemy {target} is at range {far} from {path[1]}, {outlook} within the "
                    f"{reach} at which its aircraft strike."
                )
                yield Forecast(path, text, aim=(path[1], target))
