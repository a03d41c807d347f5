"""What one side knows (AT-F1 to AT-F5)."""

from collections import Counter

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from pbem.engine.view import View
from pbem.games.atlantic.model.events import AtlanticEvent
from pbem.games.atlantic.model.orders import ForceOrders, Policy, Standing
from pbem.games.atlantic.model.state import (
    Convoys,
    Navy,
    Passage,
    Seen,
    Sighting,
    Situation,
    State,
    Tally,
    Yards,
    copied,
)
from pbem.games.atlantic.model.terms import Alliance, Power
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules.shipping import Trade
from pbem.games.atlantic.rules.turn import seen


class EnemyNavy(msgspec.Struct, frozen=True):
    power: Power
    units: tuple[Seen, ...]
    convoys: Convoys
    yards: Yards | None
    """Only with the fog off."""


class Known(msgspec.Struct, frozen=True):
    alliance: Alliance
    powers: tuple[Power, ...]
    """Those that this side gives orders to."""
    situation: Situation
    marker: int
    history: tuple[Tally, ...]
    navies: tuple[Navy, ...]
    """Its own and its partner's."""
    enemies: tuple[EnemyNavy, ...]
    stations: tuple[Seen, ...]
    """What either side had openly at sea during the last turn."""
    sightings: tuple[Sighting, ...]
    passages: tuple[Passage, ...]
    shortfalls: dict[str, int]
    losses: dict[Power, dict[str, int]]
    fixes: dict[str, int] | UnsetType = UNSET
    """The boats in each patrol line that the Allies have located."""

    @property
    def own(self) -> list[Navy]:
        return [navy for navy in self.navies if navy.power in self.powers]

    @property
    def standing_forces(self) -> dict[str, ForceOrders]:
        return {name: force for navy in self.own for name, force in navy.orders.forces.items()}

    @property
    def enemy_stations(self) -> list[Seen]:
        return [unit for unit in self.stations if unit.power.alliance is not self.alliance]

    def enemy_guard(self, theatre: Theatre) -> Counter[str]:
        """The enemy's strength against submarines in each area last turn. Aircraft count double."""
        guard: Counter[str] = Counter()
        for unit in self.enemy_stations:
            rating = theatre.classes[unit.plane or unit.unit_class]
            guard[unit.place] += rating.asw + 2 * rating.strike
        return guard

    @property
    def sees_all(self) -> bool:
        return all(enemy.yards for enemy in self.enemies)

    def enemy_lines(self, theatre: Theatre) -> Counter[str]:
        """The boats that are known to be lying in each area."""
        units = (unit for navy in self.enemies for unit in navy.units)
        boats = (u for u in units if theatre.forms_lines(theatre.classes[u.unit_class].kind.arm))
        in_sight = Counter(boat.place for boat in boats if boat.place in theatre.areas)
        return in_sight or Counter(self.fixes or {})

    def title(self, theatre: Theatre, power: Power, name: str) -> str:
        """A force's or route's name, marked if it is a partner's and does not say so."""
        sheet = theatre.scenario.powers[power]
        is_plain = power in self.powers or name.startswith(f"{sheet.adjective} ")
        return name if is_plain else f"{name} ({sheet.name})"

    def convoys(self, power: Power) -> Convoys:
        navies: tuple[Navy | EnemyNavy, ...] = (*self.navies, *self.enemies)
        return next(navy.convoys for navy in navies if navy.power is power)

    def trade(self, theatre: Theatre) -> Trade:
        """The Axis supposes that the USA lends all that it may."""
        british, american = (self.convoys(power).at_sea for power in Alliance.ALLIES.powers)
        loans = [n.orders.policy.lend_resources for n in self.navies if n.power is Power.USA]
        lent = loans[0] if loans else theatre.scenario.american_resources.count
        return Trade(theatre, self.situation, british, american, lent)

    def convoy_points(self, area: str) -> int:
        return sum(self.convoys(power).at_sea.get(area, 0) for power in Alliance.ALLIES.powers)


AtlanticView = View[Known, AtlanticEvent]


def observe(theatre: Theatre, state: State, side: str) -> Known:
    alliance = theatre.alliance_of(side)
    is_allied = alliance is Alliance.ALLIES
    return Known(
        alliance,
        theatre.powers_of(side),
        state.situation,
        state.marker,
        tuple(state.history),
        tuple(map(copied, state.of(alliance))),
        tuple(_enemy(theatre, navy, alliance) for navy in state.of(alliance.enemy)),
        tuple(state.stations),
        tuple(state.sightings) if is_allied else (),
        state.passages.get(alliance, ()),
        dict(state.shortfalls) if is_allied else {},
        {power: dict(lost) for power, lost in state.losses.items()},
        dict(state.fixes) if is_allied and state.fixes else UNSET,
    )


def _enemy(theatre: Theatre, navy: Navy, observer: Alliance) -> EnemyNavy:
    units = [seen(theatre, u, observer) for u in navy.units if not theatre.is_hidden(u.name)]
    yards = None if theatre.fog else copied(navy.yards)
    return EnemyNavy(navy.power, tuple(sorted(units)), copied(navy.convoys), yards)


def unveiled(theatre: Theatre, view: AtlanticView, state: State) -> AtlanticView:
    """With all that the fog hides, for the all-seeing player of a simulation."""
    enemies = (
        EnemyNavy(
            navy.power,
            tuple(sorted(seen(theatre, unit, navy.power.alliance) for unit in navy.units)),
            copied(navy.convoys),
            copied(navy.yards),
        )
        for navy in state.of(view.known.alliance.enemy)
    )
    fixes = dict(state.fixes) if state.fixes else UNSET
    return replace(view, known=replace(view.known, enemies=tuple(enemies), fixes=fixes))


def supposed_state(theatre: Theatre, known: Known) -> State:
    """A state to try orders on, in which the enemy has nothing but its convoy points."""
    navies = {navy.power: copied(navy) for navy in known.navies}
    lent = theatre.scenario.american_resources.count
    for enemy in known.enemies:
        orders = Standing(Policy(lend_resources=lent))
        navies[enemy.power] = Navy(enemy.power, orders, Yards(), copied(enemy.convoys))
    return State(known.situation, known.marker, navies, list(known.history))
