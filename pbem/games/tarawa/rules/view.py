"""What a side knows (TA-F1 to TA-F4)."""

from collections.abc import Iterable

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from pbem.engine.view import View
from pbem.games.tarawa.model.events import TarawaEvent
from pbem.games.tarawa.model.ground import Ground
from pbem.games.tarawa.model.orders import StackOrders
from pbem.games.tarawa.model.scenario import JAPAN, US, Kind, enemy_of
from pbem.games.tarawa.model.state import Sighting, Stage, State, Unit, Works, by_hex


class Wreck(msgspec.Struct, frozen=True, order=True):
    at: str
    type: str


class Known(msgspec.Struct, frozen=True):
    side: str
    stage: Stage
    turn: int
    works: Works
    holders: dict[str, str]
    wrecks: tuple[Wreck, ...]
    units: tuple[Unit, ...]
    """The side's own units, including those that it has lost."""
    contacts: tuple[Sighting, ...]
    old_sightings: tuple[Sighting, ...]
    self_rally: tuple[str, ...]
    points: dict[str, int] | UnsetType = UNSET

    @property
    def ours(self) -> list[Unit]:
        return [unit for unit in self.units if not unit.lost]

    @property
    def enemy(self) -> dict[str, list[Unit]]:
        return {contact.at: list(contact.units) for contact in self.contacts}


TarawaView = View[Known, TarawaEvent]


def observe(ground: Ground, state: State, side: str) -> Known:
    seen = field_of_view(ground, state.stage, side, state.force(side))
    in_sight = by_hex(unit for unit in state.force(enemy_of(side)) if unit.at in seen)
    contacts = (sighting(place, state.turn, units) for place, units in in_sight.items())
    is_secret = state.stage is Stage.JAPANESE_SET_UP and side == US
    return Known(
        side=side,
        stage=state.stage,
        turn=state.turn,
        works=Works() if is_secret else state.works,
        holders=dict(state.holders),
        wrecks=tuple(sorted(Wreck(u.at, u.type) for u in state.units if u.is_vehicle and u.lost)),
        units=tuple(unit.copy() for unit in state.units if unit.side == side),
        contacts=tuple(contact for contact in contacts if contact.units),
        old_sightings=tuple(_nameless(old) for _, old in sorted(state.memory[side].items())),
        self_rally=state.self_rally[side],
        points=UNSET if state.points is UNSET else dict(state.points),
    )


def field_of_view(ground: Ground, stage: Stage, side: str, units: Iterable[Unit]) -> frozenset[str]:
    return ground.seen_from(lookouts(ground, stage, side, units))


def lookouts(ground: Ground, stage: Stage, side: str, units: Iterable[Unit]) -> frozenset[str]:
    """Before they are placed, the Marines see all that can be seen from the surf."""
    if stage is Stage.JAPANESE_SET_UP or (stage is Stage.US_PLACEMENT and side == JAPAN):
        return frozenset()
    return frozenset(ground.surf if stage is Stage.US_PLACEMENT else [unit.at for unit in units])


def sighting(place: str, turn: int, units: list[Unit]) -> Sighting:
    """Sorted by looks, since the order of the roster would tell which unit is which."""
    shown = sorted(map(_public_copy, as_seen(units)), key=msgspec.json.encode)
    return Sighting(place, turn, tuple(shown))


def traced(place: str, turn: int, units: list[Unit]) -> Sighting:
    """With the names of those in plain view, by which the umpire knows them again (TA-F6)."""
    looks = sorted(as_seen(units), key=lambda unit: msgspec.json.encode(_public_copy(unit)))
    return Sighting(place, turn, tuple(replace(_public_copy(u), name=u.name) for u in looks))


def _nameless(old: Sighting) -> Sighting:
    if not any(unit.name for unit in old.units):
        return old
    return replace(old, units=tuple(replace(unit, name="") for unit in old.units))


def as_seen(units: list[Unit]) -> list[Unit]:
    """Of one hex's units, those in plain view, and one "?" for any that are concealed."""
    plain = [unit for unit in units if not unit.concealed]
    masked = next((unit for unit in units if unit.concealed and not unit.hidden), None)
    return [*plain, unknown(masked.side, masked.at)] if masked else plain


def unknown(side: str, place: str) -> Unit:
    return Unit("", side, "", Kind.UNKNOWN, place, concealed=True)


def _public_copy(unit: Unit) -> Unit:
    return Unit(
        name="",
        side=unit.side,
        type=unit.type,
        kind=unit.kind,
        at=unit.at,
        orders=StackOrders(hatch=unit.orders.hatch),
        weapons=[replace(weapon) for weapon in unit.weapons],
        charges=unit.charges,
        aboard=unit.aboard and "a vehicle",
        concealed=unit.concealed,
        broken=unit.broken,
        wounded=unit.wounded,
        caught=unit.caught,
        facing=unit.facing,
        turret=unit.turret,
        going=unit.going,
        stunned=unit.stunned,
    )
