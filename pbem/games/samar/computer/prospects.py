"""What came of each flight's and each group's orders, for the odds."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from random import Random

from pbem.engine.canonical import canonical
from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.search import Prospect
from pbem.engine.view import View
from pbem.games.samar.computer.allies import allied_orders, usual_style
from pbem.games.samar.computer.imagination import imagine
from pbem.games.samar.computer.japan import JapaneseStyle, japanese_orders
from pbem.games.samar.model.events import Evaded, Salvo, SamarEvent, Scattered, TurnedAway
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.state import Fate, Ship, groups
from pbem.games.samar.model.tables import ALLIES, JAPAN, Box, Kind
from pbem.games.samar.rules import setup
from pbem.games.samar.rules.sequence import resolve
from pbem.games.samar.rules.view import SamarView, observe


def prospects(roster: Roster, before: SamarView, after: SamarView) -> Iterator[Prospect]:
    if before.known.round == 0:
        yield from _of_a_set_up(roster, after)
        return
    dodged = {each.flight for each in after.happened(Evaded) if each.result}
    for name in (flight.name for flight in before.known.command.flights):
        yield Prospect(("air", name), f"{name} makes its target evade", name in dodged)
    if before.known.command.flights and roster.scenario.air.evasions_that_scatter:
        text = "The flights make all the ships in a hex evade"
        yield Prospect(("air",), text, bool(after.happened(Scattered)))
    for name, ships in groups(before.known.ours).items():
        for what, happened in (*_risks(ships, after), *_aims(roster, ships, before, after)):
            yield Prospect(("groups", name), f"{name} {what}", happened)


def _of_a_set_up(roster: Roster, deployed: SamarView) -> Iterator[Prospect]:
    """Nothing can befall a set-up, so the first round is played from it, by the book."""
    seed = sha256(canonical(deployed.known)).digest()
    rng, journal = Random(seed), Journal[SamarEvent]()
    state = imagine(roster, [deployed], rng)
    style = usual_style(roster, observe(state, ALLIES), rng)
    while state.round == 1 and not state.end:
        orders = {
            ALLIES: allied_orders(roster, observe(state, ALLIES), style),
            JAPAN: japanese_orders(roster, observe(state, JAPAN), JapaneseStyle()),
        }
        resolve(roster, state, orders, Dice(seed), journal)
    side = deployed.side
    after = View(side, deployed.exchange + 1, observe(state, side), journal.heard_by(side))
    for name in setup.pieces(roster, side):
        ships = [ship for ship in deployed.known.ours if name in (ship.name, ship.group)]
        for what, happened in _aims(roster, ships, deployed, after):
            yield Prospect((setup.SET_UP, name), f"In round 1, {name} {what}", happened)


def _risks(ships: Sequence[Ship], after: SamarView) -> Iterator[tuple[str, bool]]:
    """Worded to follow any group's name, whether it is singular or plural."""
    names, salvoes = {ship.name for ship in ships}, after.happened(Salvo)
    sunk = {ship.name for ship in after.known.ships if ship.fate is Fate.SUNK}
    yield "will be fired on", any(salvo.target in names for salvo in salvoes)
    yield "will lose a ship", not sunk.isdisjoint(names)


def _aims(
    roster: Roster, ships: Sequence[Ship], before: SamarView, after: SamarView
) -> Iterator[tuple[str, bool]]:
    names = {ship.name for ship in ships}
    fired = [salvo for salvo in after.happened(Salvo) if salvo.ship in names]
    if any(ship.has_torpedoes for ship in ships):
        yield "will hit with a torpedo", any(s.hits for s in fired if s.weapon is Box.TORPEDO)
    if carriers := {ship.name for ship in before.known.theirs if ship.kind is Kind.CARRIER}:
        yield "will hit a carrier", any(hit.ship in carriers for s in fired for hit in s.hits)
    if not roster.scenario.fire.turn_away_cycles:
        return
    turns = after.happened(TurnedAway)
    if any(ship.kind.is_heavy for ship in ships):
        yield "will have to turn away", any(not names.isdisjoint(turn.ships) for turn in turns)
    elif before.side == ALLIES and any(ship.has_torpedoes for ship in ships):
        yield "will turn heavy ships away", any(turn.attacker in names for turn in turns)
