"""Who was sunk, driven off or harmed since the last report, and by what."""

from collections.abc import Iterable, Iterator, Sequence

from pbem.engine.briefing import Loss
from pbem.engine.hexes import Hex
from pbem.engine.prose import capitalised, listed
from pbem.games.samar.model.events import AirAttack, Hit, NerveTested
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.sea import hex_name
from pbem.games.samar.model.state import Fate, Ship
from pbem.games.samar.model.tables import ALLIES, Box
from pbem.games.samar.report.history import Attack, results_in, ships_at_start, start_of
from pbem.games.samar.rules.victory import points_for
from pbem.games.samar.rules.view import SamarView

_SUNK, _STOPPED, _DAMAGED = "sunk", "left dead in the water", "damaged"
_MOST_TOLD_SINGLY = 3
_MOST_PLACES_NAMED = 3

Harm = list[tuple[Attack, Hit]]


def losses(roster: Roster, view: SamarView) -> list[Loss]:
    found = [*_ships(roster, view), *_fled(view), *_flights(view)]
    return sorted(found, key=lambda loss: -loss.points)


def _ships(roster: Roster, view: SamarView) -> Iterator[Loss]:
    harm: dict[str, Harm] = {}
    for attack, hit in results_in(view.events):
        if hit.boxes or hit.speed or hit.stopped or hit.bridge:
            harm.setdefault(hit.ship, []).append((attack, hit))
    by_fate: dict[tuple[str, str], list[Ship]] = {}
    for ship in (ship for ship in view.known.ships if ship.name in harm):
        is_stopped = ship.is_stopped and any(hit.stopped for _, hit in harm[ship.name])
        fate = _SUNK if ship.fate is Fate.SUNK else _STOPPED if is_stopped else _DAMAGED
        by_fate.setdefault((ship.side, fate), []).append(ship)
    before = {ship.name: points_for(roster, ship) for ship in ships_at_start(view)}
    for (_, fate), ships in by_fate.items():
        is_few = len(ships) <= (1 if fate == _DAMAGED else _MOST_TOLD_SINGLY)
        kinds = dict.fromkeys(ship.kind for ship in ships)
        alike = [[ship for ship in ships if ship.kind is kind] for kind in kinds]
        for some in [[ship] for ship in ships] if is_few else alike:
            blows = [blow for ship in some for blow in harm[ship.name]]
            yield _loss(roster, view, some, fate, blows, sum(before[e.name] for e in some))


def _loss(
    roster: Roster,
    view: SamarView,
    ships: Sequence[Ship],
    fate: str,
    blows: Harm,
    scored_already: int,
) -> Loss:
    """Only what they scored now, so that a report's losses add up to the change in the score."""
    if fate == _SUNK:
        blows = [(attack, hit) for attack, hit in blows if hit.sank]
    last = {hit.ship: attack for attack, hit in blows}
    places = (
        start_of(view, ship) if isinstance(attack := last[ship.name], AirAttack) else attack.end
        for ship in ships
    )
    place = f"in {_places(places)}"
    return Loss(
        ours=ships[0].side == view.side,
        name=_named(ships),
        fate=fate,
        cause=f"by {_weapons([attack for attack, _ in blows])}",
        place=f"{place}, already damaged" if fate == _SUNK and scored_already else place,
        points=sum(points_for(roster, ship) for ship in ships) - scored_already,
        is_damage=fate != _SUNK,
    )


def _named(ships: Sequence[Ship]) -> str:
    kind = ships[0].kind.plural if len(ships) > 1 else ships[0].kind.plural.removesuffix("s")
    return f"{capitalised(kind)} {listed(ship.name for ship in ships)}"


def _weapons(attacks: Sequence[Attack]) -> str:
    """With the ship that fired them, if there was only one."""

    def weapon(attack: Attack) -> str:
        if isinstance(attack, AirAttack):
            return "bombs"
        return "torpedoes" if attack.weapon is Box.TORPEDO else "gunfire"

    weapons = listed(dict.fromkeys(map(weapon, attacks)))
    firer, *others = {a.flight if isinstance(a, AirAttack) else a.ship for a in attacks}
    return weapons if others else f"{firer}'s {weapons}"


def _places(places: Iterable[Hex]) -> str:
    names = list(dict.fromkeys(map(hex_name, places)))
    return listed(names) if len(names) <= _MOST_PLACES_NAMED else f"{names[0]} and other hexes"


def _fled(view: SamarView) -> Iterator[Loss]:
    ships = {ship.name: ship for ship in view.known.ships}
    for test in (test for test in view.happened(NerveTested) if test.roll.success):
        ship, cause = ships[test.ship], f"by {test.attacker}'s torpedoes"
        place = f"in {hex_name(ship.at)}"
        yield Loss(ship.side == view.side, _named([ship]), "driven from the battle", cause, place)


def _flights(view: SamarView) -> Iterator[Loss]:
    ships = {ship.name: ship for ship in view.known.ships}
    struck = [run for run in view.happened(AirAttack) if run.flak and run.flak.success]
    for fate, flies_on in (("shot down", False), (_DAMAGED, True)):
        if runs := [run for run in struck if bool(run.steps_left) == flies_on]:
            targets = dict.fromkeys(run.target for run in runs)
            yield Loss(
                ours=view.side == ALLIES,
                name=flights_named(runs),
                fate=fate,
                cause=f"by flak from {listed(targets)}",
                place=f"over {_places(start_of(view, ships[name]) for name in targets)}",
                is_damage=flies_on,
            )


def flights_named(runs: Sequence[AirAttack]) -> str:
    """As `Flights 2 and 5`."""
    numbers = listed(run.flight.removeprefix("Flight ") for run in runs)
    return f"Flights {numbers}" if len(runs) > 1 else runs[0].flight
