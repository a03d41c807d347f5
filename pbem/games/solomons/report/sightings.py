"""Enemy ships as they were last seen, with none named twice or after it was sunk (SO-F4)."""

from collections.abc import Iterator

from pbem.engine.prose import counted, listed
from pbem.games.solomons.model.cards import Card, Kind
from pbem.games.solomons.model.state import Sighting
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders.wording import units
from pbem.games.solomons.rules.view import Known

_TURNS_THAT_IT_LASTS = 16
_SUNK, _SEEN_AGAIN = "since sunk", "seen again since"


def untracked(theatre: Theatre, known: Known) -> Iterator[Sighting]:
    """Submarines and ships at anchor: the latest of each at a place, while it is still news."""
    told = set()
    for seen in known.own.sightings:
        what = seen.hex, theatre.cards[seen.ships[0][1]].kind is Kind.SUBMARINE
        if not seen.contact and what not in told:
            told.add(what)
            is_recent = known.turn - seen.turn <= _TURNS_THAT_IT_LASTS
            if is_recent and "" in _fates(known, seen):
                yield seen


def described(theatre: Theatre, known: Known, seen: Sighting) -> str:
    """Ships that are known to have left it are still counted, so the sighting stays true."""
    fates = _fates(known, seen)
    ships = units(
        (name + _harm(theatre.cards[card], damage), theatre.cards[card])
        for (name, card, damage), fate in zip(seen.ships, fates, strict=True)
        if not fate
    )
    ships += [f"{counted(fates.count(e), 'ship')} {e}" for e in (_SUNK, _SEEN_AGAIN) if e in fates]
    nameless = {card for name, card, _ in seen.ships if not (name or seen.contact)}
    sunk = (loss.card for loss in known.sunk if loss.side != known.side and loss.turn > seen.turn)
    doubt = "; one of that type has since been sunk" * (not nameless.isdisjoint(sunk))
    return f"in turn {seen.turn} we saw {listed(ships)}{doubt}"


def _fates(known: Known, seen: Sighting) -> list[str]:
    """What is known to have become of each ship. Only one with a name can be told again."""
    sunk = {loss.name for loss in known.sunk} - {""}
    later = known.own.sightings[: known.own.sightings.index(seen)]
    again = {name for each in later for name, _, _ in each.ships} - {""}
    return [_SUNK if name in sunk else _SEEN_AGAIN * (name in again) for name, _, _ in seen.ships]


def _harm(card: Card, damage: int) -> str:
    return " (crippled)" if card.is_crippled(damage) else " (damaged)" * bool(damage)
