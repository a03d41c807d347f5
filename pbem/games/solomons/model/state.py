"""Everything that is true of a game. A side's secrets are all in its `Command`."""

from collections.abc import Iterator

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from pbem.engine.hexes import Hex
from pbem.engine.tabletop.battles import Stop
from pbem.engine.view import Outcome
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.orders import ForceOrders, Phrase, Tactics, Wish
from pbem.games.solomons.model.scenario import Base


class Ship(msgspec.Struct, omit_defaults=True):
    name: str
    card: str
    damage: int = 0
    patched: bool = False
    gun_actions: int = 0
    torpedo_attacks: int = 0
    turns_in_port: int = 0
    """Counted only while it has ammunition to replace."""
    troops: int = 0
    cargo: int = 0

    @property
    def needs_ammunition(self) -> bool:
        return bool(self.gun_actions or self.torpedo_attacks)


class Squadron(msgspec.Struct, omit_defaults=True):
    name: str
    card: str
    base: str
    """An island or a ship."""
    ferried: bool = False
    ready: int = 0
    """The first turn in which it can strike again."""


class Force(msgspec.Struct, omit_defaults=True):
    name: str
    hex: Hex
    ships: list[Ship]
    orders: ForceOrders
    heading: int = 0
    run: Hex = Hex(0, 0)
    """How far it moved in the last turn."""
    contact: str = ""
    """The name under which the enemy tracks it, while it is on the surface at sea."""
    progress: int = 0
    """Turns spent, or troops landed, in the first step of its plan."""
    recalled: bool = False
    driven_from: Hex | None = None
    """Where it must return before it goes on with its plan."""

    @property
    def step(self) -> Phrase | None:
        return self.orders.plan[0] if self.orders.plan else None

    def replan(self, *plan: Phrase) -> None:
        self.orders = replace(self.orders, plan=plan)


class Sighting(msgspec.Struct, frozen=True):
    """Enemy ships as they were last seen in action (SO-F4)."""

    turn: int
    hex: Hex
    contact: str
    """Empty for a submarine, or for ships at anchor."""
    ships: tuple[tuple[str, str, int], ...]
    """Each one's name as we know it, its card and its damage."""


class Command(msgspec.Struct, kw_only=True):
    side: str
    points: int
    keep: int
    wake_if: tuple[Phrase, ...]
    in_debt: bool = False
    forces: list[Force] = []
    squadrons: list[Squadron] = []
    bases: dict[str, Tactics] = {}
    shopping: list[Phrase] = []
    transfers: list[Phrase] = []
    dockyard: dict[str, int] = {}
    """Named ships that were released, and the turn from which each can be bought back."""
    serials: dict[str, int] = {}
    """How many of each unlimited type have been bought."""
    struck_off: dict[str, int] = {}
    """How many of those have been lost or released."""
    contacts_named: int = 0
    sightings: list[Sighting] = []
    garrisons_seen: dict[str, tuple[int, int]] = {}
    """For each island, the turn in which enemy troops there were last counted, and the count."""
    sleep_until: int | UnsetType = UNSET
    """As last ordered. It stands if play stops sooner (SO-F7)."""
    by_hand: tuple[Wish, ...] | UnsetType = UNSET
    """As last ordered, in a game whose battles may be fought on the table (SO-H2)."""

    @property
    def ships(self) -> Iterator[Ship]:
        return (ship for force in self.forces for ship in force.ships)

    def force(self, name: str) -> Force | None:
        return next((force for force in self.forces if force.name == name), None)

    def force_with(self, ship: str) -> Force | None:
        return next((f for f in self.forces for each in f.ships if each.name == ship), None)

    def based_at(self, base: str) -> list[Squadron]:
        return [squadron for squadron in self.squadrons if squadron.base == base]

    def aboard(self, force: Force) -> list[Squadron]:
        names = {ship.name for ship in force.ships}
        return [squadron for squadron in self.squadrons if squadron.base in names]

    def strike_off(self, unit: Ship | Squadron) -> None:
        if unit.name.startswith(f"{unit.card} "):
            self.struck_off[unit.card] = self.struck_off.get(unit.card, 0) + 1

    def lose(self, squadron: Squadron) -> None:
        self.squadrons.remove(squadron)
        self.strike_off(squadron)

    def copy(self) -> "Command":
        return _DECODER.decode(msgspec.json.encode(self))


_DECODER = msgspec.json.Decoder(Command)


class Works(msgspec.Struct, frozen=True):
    cargo: int = 0
    turns_left: int | None = None
    """Counted from when all the cargo is there."""


class Island(msgspec.Struct, omit_defaults=True):
    holder: str | None = None
    troops: dict[str, int] = {}
    """Only sides that have some."""
    contested_for: int = 0
    bases: tuple[Base, ...] = ()
    works: dict[Base, Works] = {}

    @property
    def is_contested(self) -> bool:
        return len(self.troops) > 1

    def is_secure(self, side: str) -> bool:
        return self.holder == side and not self.is_contested

    def reinforce(self, side: str, troops: int) -> None:
        if (total := self.troops.pop(side, 0) + troops) > 0:
            self.troops[side] = total


class Loss(msgspec.Struct, frozen=True, array_like=True):
    turn: int
    side: str
    card: str
    name: str
    """Empty for an unlimited type: its serial number would tell how many had been bought."""


class Contact(msgspec.Struct, frozen=True):
    """All that is public about a surface force at sea (SO-14, SO-15)."""

    name: str
    hex: Hex
    kind: Kind
    run: Hex


class State(msgspec.Struct):
    turn: int
    """The next to be played."""
    commands: dict[str, Command]
    islands: dict[str, Island]
    sunk: list[Loss] = []
    foothold_turns: int = 0
    outcome: Outcome | None = None
    score: dict[str, int] | UnsetType = UNSET
    """Unset unless the scenario gives islands a worth (SO-V1)."""
    stop: Stop | UnsetType = UNSET
