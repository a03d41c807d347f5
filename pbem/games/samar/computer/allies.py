"""Sprague's doctrine: run the carriers, and keep smoke between them and the guns."""

from collections.abc import Sequence
from itertools import cycle
from random import Random

import msgspec

from pbem.engine.hexes import COMPASS
from pbem.games.samar.computer.air import air_orders
from pbem.games.samar.computer.threat import easiest_carriers
from pbem.games.samar.model.orders import (
    Answer,
    Launch,
    Move,
    SideOrders,
    Signal,
    TorpedoOrder,
    Verb,
)
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.state import Ship, groups, kinds_among, nearest
from pbem.games.samar.model.tables import ALLIES, JAPAN, Kind
from pbem.games.samar.rules.view import Known

HEAVY = (Kind.HEAVY_CRUISER, Kind.BATTLESHIP, Kind.LIGHT_CRUISER)
LIGHT = (Kind.DESTROYER, Kind.LIGHT_CRUISER, Kind.HEAVY_CRUISER)


class Screen(msgspec.Struct, frozen=True):
    """Each ship's distance from the carriers, in the scenario's order. The last is repeated."""

    destroyers: tuple[int, ...]
    escorts: tuple[int, ...]


class AlliedStyle(msgspec.Struct, frozen=True, kw_only=True):
    """The defaults are the normal player's."""

    veer: int | None = None
    """The carriers steer so many sixths of a turn from their course. With None they flee."""
    far: Screen = Screen((2,), (0,))
    """While the enemy is well beyond Long Lance range of the carriers."""
    near: Screen = Screen((2,), (0,))
    close: Screen = Screen((1,), (0,))
    """Once the enemy is about to pass through the screen."""
    gives_up_cripples: bool = False
    """Whether to screen the last carrier that Japan must sink, and not whichever is nearest."""
    chargers: tuple[Kind, ...] = (Kind.DESTROYER,)
    """Those that charge while they have torpedoes."""
    quarry: tuple[Kind, ...] = HEAVY
    """What they charge: the first of these that is there."""
    raiders: int = 0
    """So many more charge singly, each at another group of heavy ships."""
    shares: tuple[int, ...] = ()
    """For each raider, the fastest first, which of those groups. With none, each in its turn."""
    targets: tuple[Kind, ...] = HEAVY
    smoke: Answer = Answer.YES
    rearguard: bool = False
    """Whether the slowest escort stops, and makes smoke where she lies."""
    tows: bool = False
    air_favours: Kind | None = None
    flights_together: int = 2
    """How many go for one ship, where that can make her whole hex evade."""


def usual_style(roster: Roster, known: Known, rng: Random) -> AlliedStyle:
    """The first charge goes together or fans out, by lot, since Japan has an answer to each."""
    if known.round == 1 and roster.scenario.fire.turn_away_cycles:
        return rng.choice((AlliedStyle(), AlliedStyle(chargers=(), raiders=3)))
    return AlliedStyle()


def allied_orders(roster: Roster, known: Known, style: AlliedStyle) -> SideOrders:
    carriers = [ship for ship in known.ours if ship.kind is Kind.CARRIER]
    escorts = [ship for ship in known.ours if ship.kind is not Kind.CARRIER]
    key = (easiest_carriers(roster, known.ships) or carriers or escorts)[-1]
    stations, cover = _stations(roster, known, key, style), Move(Verb.FLEE)
    if carriers:
        cover = Move(Verb.SCREEN, key.name if style.gives_up_cripples else key.group)
    reach = roster.scenario.fire.torpedo_reach(ALLIES)
    targets = kinds_among(known.theirs, style.targets)
    torpedoes, quarry = TorpedoOrder(Launch.WITHIN, reach), kinds_among(known.theirs, style.quarry)
    signals: dict[str, Signal] = {}
    own: dict[str, Signal] = {}
    for name, ships in groups(known.ours).items():
        leader = ships[0]
        if any(ship.kind is Kind.CARRIER for ship in ships):
            signals[name] = Signal(_course(leader, style), exit=Answer.YES)
            continue
        smoke = style.smoke if any(ship.kind.makes_smoke for ship in ships) else None
        if quarry and leader.kind in style.chargers and any(s.has_torpedoes for s in ships):
            charge = Move(Verb.CHASE, quarry[0])
            signals[name] = Signal(charge, reach, smoke, quarry, torpedoes, after_launch=cover)
            continue
        signals[name] = Signal(cover, stations[leader.name], smoke, targets, torpedoes)
        apart = (ship.name for ship in ships if stations[ship.name] != stations[leader.name])
        own |= {ship: Signal(distance=stations[ship]) for ship in apart}
    for ship, group in _raids(known, escorts, style):
        charge = Move(Verb.CHASE, group)
        own[ship.name] = Signal(charge, reach, targets=(group,), after_launch=cover)
    own |= _errands(carriers, escorts, style)
    air = {}
    if known.command.flights:
        air = air_orders(roster, known, style.air_favours, style.flights_together)
    return SideOrders(air={**air}, groups=signals, ships=own)


def _course(leader: Ship, style: AlliedStyle) -> Move:
    if style.veer is None:
        return Move(Verb.FLEE)
    return Move(Verb.STEER, COMPASS[(leader.heading + style.veer) % len(COMPASS)])


def _stations(roster: Roster, known: Known, key: Ship, style: AlliedStyle) -> dict[str, int]:
    fire, gap = roster.scenario.fire, key.at.distance(nearest(known.theirs, key.at).at)
    screen = style.far if gap > fire.torpedo_reach(JAPAN) + 1 else style.near
    if gap <= fire.smoke_hexes_that_block + 1:
        screen = style.close
    stations = {}
    for ships in groups(known.ours).values():
        wanted = screen.destroyers if ships[0].kind is Kind.DESTROYER else screen.escorts
        for place, ship in enumerate(ships):
            distance = wanted[min(place, len(wanted) - 1)]
            stations[ship.name] = min(distance, roster.scenario.sea.sighting)
    return stations


def _raids(known: Known, escorts: Sequence[Ship], style: AlliedStyle) -> list[tuple[Ship, str]]:
    """One launch turns a whole hex away, so the fastest ships share the groups out (SA-B14)."""
    if not style.raiders:
        return []
    ready = [s for s in escorts if s.has_torpedoes and s.kind not in style.chargers and s.speed]
    ready.sort(key=lambda ship: -ship.speed)
    heavy = [ship for ship in known.theirs if ship.kind.is_heavy and ship.kind in style.quarry]
    ranked = sorted(
        groups(heavy).values(),
        key=lambda ships: (style.quarry.index(ships[0].kind), -sum(s.speed for s in ships)),
    )
    names = [ships[0].group for ships in ranked]
    chosen = [names[share % len(names)] for share in style.shares if names] or names
    return list(zip(ready[: style.raiders], cycle(chosen)))


def _errands(
    carriers: Sequence[Ship], escorts: Sequence[Ship], style: AlliedStyle
) -> dict[str, Signal]:
    errands = {}
    able = [ship for ship in escorts if not ship.is_stopped]
    if style.rearguard and able:
        errands[min(able, key=lambda ship: ship.speed).name] = Signal(Move(Verb.STOP))
    hulk = next((ship for ship in carriers if ship.is_stopped), None)
    if style.tows and hulk and able:
        errands[nearest(able, hulk.at).name] = Signal(Move(Verb.TOW, hulk.name))
    return errands
