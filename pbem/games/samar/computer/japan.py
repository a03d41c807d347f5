"""Kurita's doctrine: drive the carriers on with the battleships, and send the rest round them."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from pbem.engine.hexes import COMPASS
from pbem.games.samar.computer.threat import chase, easiest_carriers, gap_after_a_round
from pbem.games.samar.model.orders import (
    NEAREST,
    Launch,
    Move,
    SideOrders,
    Signal,
    Stragglers,
    TorpedoOrder,
    Verb,
)
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.sea import hex_name
from pbem.games.samar.model.state import Ship, groups, kinds_among
from pbem.games.samar.model.tables import JAPAN, Kind
from pbem.games.samar.rules.view import Known

_ROUND_THE_SMOKE = 2


class Approach(msgspec.Struct, frozen=True):
    verb: Verb
    distance: int = 1
    """With `make for`, which flank: 1 or -1. With `steer`, sixths of a turn from their course."""
    wary: bool = False
    """Whether the distance is kept from the nearest enemy, to stay clear of a charge."""
    rear: "Approach | None" = None
    """Another for half of the group, so that one attack cannot turn it all away (SA-B14)."""


class JapaneseStyle(msgspec.Struct, frozen=True, kw_only=True):
    """The defaults are the normal player's."""

    battleships: tuple[Approach, ...] = (Approach(Verb.CHASE),)
    """For each group of the kind, in the scenario's order. The last is repeated."""
    cruisers: tuple[Approach, ...] = (Approach(Verb.CUT_OFF),)
    light_ships: tuple[Approach, ...] = (Approach(Verb.CUT_OFF),)
    singles_out: bool = False
    """Whether to name the carriers that are easiest to sink, and pass the others by."""
    spend_spares: tuple[Kind, ...] = (Kind.HEAVY_CRUISER,)
    """Those that launch at an escort, if they can reload and no carrier will be in reach.

    The light ships are fast enough to use both their salvoes on the carriers.
    """
    patience: int = 0
    """How far within their reach torpedoes are held. Past it, they are not launched at all."""
    stragglers: Stragglers = Stragglers.LEAVE
    clears_the_screen: tuple[Kind, ...] = ()
    """Those that fire at the escorts first."""


def japanese_orders(roster: Roster, known: Known, style: JapaneseStyle) -> SideOrders:
    easiest = easiest_carriers(roster, known.ships)
    carriers = kinds_among(known.theirs, [Kind.CARRIER])
    named = tuple(ship.name for ship in easiest if style.singles_out)
    quarry = (*named[-1:], *carriers, NEAREST)[0]
    within = roster.scenario.fire.torpedo_reach(JAPAN) - style.patience
    torpedoes = TorpedoOrder(Launch.WITHIN, within) if within >= 0 else TorpedoOrder(Launch.HOLD)
    by_kind = {Kind.BATTLESHIP: [*style.battleships], Kind.HEAVY_CRUISER: [*style.cruisers]}
    light_ships, signals, own = [*style.light_ships], {}, dict[str, Signal]()
    for name, ships in groups(known.ours).items():
        waiting = by_kind.get(ships[0].kind, light_ships)
        approach = waiting.pop(0) if len(waiting) > 1 else waiting[0]
        if approach.rear:
            apart = _signal(roster, known, approach.rear, quarry, easiest)
            own |= {ship.name: apart for ship in ships[(len(ships) + 1) // 2 :]}
        targets = (*named, *carriers)
        may_spend = easiest and ships[0].kind in style.spend_spares
        if may_spend and _has_spares(roster, known, ships, easiest[-1]):
            targets = ()
        if ships[0].kind in style.clears_the_screen:
            targets = (*kinds_among(known.theirs, [Kind.DESTROYER, Kind.ESCORT]), *carriers)
        signals[name] = replace(
            _signal(roster, known, approach, quarry, easiest),
            targets=targets,
            torpedoes=torpedoes,
            stragglers=style.stragglers,
        )
    return SideOrders(groups=signals, ships=own)


def _signal(
    roster: Roster, known: Known, approach: Approach, quarry: str, carriers: Sequence[Ship]
) -> Signal:
    move = Move(approach.verb, NEAREST if approach.wary else quarry)
    if approach.verb is Verb.MAKE_FOR:
        move = _flank(roster, known, carriers, approach.distance) or Move(Verb.CUT_OFF, quarry)
    elif approach.verb is Verb.STEER:
        heading = (carriers or known.theirs)[-1].heading
        move = Move(Verb.STEER, COMPASS[(heading + approach.distance) % len(COMPASS)])
    return Signal(move, abs(approach.distance))


def _flank(roster: Roster, known: Known, carriers: Sequence[Ship], side: int) -> Move | None:
    """To a hex abeam of where the carriers are going, or as near it as can be ordered."""
    for carrier in carriers[-1:]:
        for ahead in reversed(range(carrier.speed + 1)):
            goal = carrier.at.step(carrier.heading, ahead).step(
                carrier.heading + 2 * side, _ROUND_THE_SMOKE
            )
            if any(ship.at.distance(goal) <= roster.scenario.sea.sighting for ship in known.ours):
                return Move(Verb.MAKE_FOR, hex_name(goal))
    return None


def _has_spares(roster: Roster, known: Known, ships: Sequence[Ship], carrier: Ship) -> bool:
    played = roster.cycles_by(known.round, known.cycle)
    reach = roster.scenario.fire.torpedo_reach(JAPAN)
    return all(
        ship.reloads and gap_after_a_round(roster, chase(roster, ship, carrier, played)) > reach
        for ship in ships
    )
