"""A side's orders, typed. `form.py` declares how they are written."""

from enum import StrEnum

import msgspec

from pbem.engine.scenario import Data
from pbem.games.solomons.model.cards import AIRCRAFT, SURFACE, Kind

TROOPS = "troops"
BY_HAND = "by hand"
ANY_FORCE = "any force"
FORCE_TYPES: dict[str, Kind | None] = {f"{kind} force": kind for kind in SURFACE}
FORCE_TYPES[ANY_FORCE] = None
SHIP_TARGETS = {"auxiliaries" if kind is Kind.AUXILIARY else f"{kind}s": kind for kind in SURFACE}
AIR_TARGETS = {f"{kind}s": kind for kind in AIRCRAFT}


class Verb(StrEnum):
    SAIL = "sail"
    HOME = "come home"
    PATROL = "patrol"
    INTERCEPT = "intercept"
    SHADOW = "shadow"
    JOIN = "join"
    WAIT = "wait"
    WAIT_UNTIL = "wait until turn"
    LOAD_CARGO = "load cargo"
    LOAD_TROOPS = "load troops"
    EMBARK = "embark"
    UNLOAD = "unload"
    REARM = "rearm"
    PATCH = "patch"
    RELEASE = "release"
    REPEAT = "repeat"


class Stance(StrEnum):
    CLOSE = "close"
    HOLD = "hold range"
    WITHDRAW = "withdraw"


class Phrase(Data, frozen=True, omit_defaults=True):
    """A step of a plan, a target, a purchase, a transfer or a wake-up condition."""

    do: str
    value: str | int | None = msgspec.field(default=None, name="with")
    count: int = 1
    to: str = ""
    at: int | None = None
    by_night: bool = False
    within: int | None = None
    of: str = ""
    sails: bool = False
    purpose: str = msgspec.field(default="", name="for")
    other_end: str = msgspec.field(default="", name="and")

    @property
    def name(self) -> str:
        return self.value if isinstance(self.value, str) else ""

    @property
    def number(self) -> int:
        return self.value if isinstance(self.value, int) else 0


class BattleKind(StrEnum):
    SURFACE = "surface actions"
    AIR = "air strikes"
    SUBMARINE = "submarine attacks"
    PORT = "port raids"


class Wish(Data, frozen=True, omit_defaults=True):
    """To fight battles of a kind by hand, from so many points (SO-H2)."""

    do: BattleKind
    least: int = msgspec.field(default=0, name="from")


class BattleOrder(Data, frozen=True):
    do: Stance = Stance.HOLD
    range: int | None = msgspec.field(default=2, name="with")


class Tactics(Data, frozen=True, omit_defaults=True):
    """The standing orders that a base has as well as a force."""

    attack: tuple[Phrase, ...] = (Phrase("carrier force"), Phrase(ANY_FORCE), Phrase(TROOPS))
    cover: int = 1
    search_together: bool = True
    targets: tuple[str, ...] = ()
    antiair: tuple[str, ...] = ()
    press_attacks: bool = True
    strafe: bool = False


class ForceOrders(Tactics, frozen=True, omit_defaults=True):
    ships: tuple[str, ...] = ()
    """Emptied when the orders are adopted. From then on, read `Force.ships`."""
    plan: tuple[Phrase, ...] = ()
    speed: int = 14
    battle: BattleOrder = BattleOrder()
    break_off: int = 50
    torpedo_range: int = 2
    night_flying: bool = False
    formation: dict[str, tuple[int, int]] = {}


class SideOrders(Data, frozen=True):
    sleep_until: int
    wake_if: tuple[Phrase, ...]
    buy: tuple[Phrase, ...]
    keep: int
    release: tuple[str, ...]
    transfer: tuple[Phrase, ...]
    forces: dict[str, ForceOrders]
    bases: dict[str, Tactics]
    by_hand: tuple[Wish, ...] | msgspec.UnsetType = msgspec.UNSET
