"""Standing orders, typed. `orders/form.py` declares how they are written."""

from enum import StrEnum

import msgspec

from pbem.engine.scenario import Data
from pbem.games.atlantic.model.terms import Arm, CombatType, Impulse, Power

RETURN = "return"
RETURN_TO = "return to"
STAY = "stay on station"
HIGHEST = "highest"


class When(StrEnum):
    ALWAYS = "always"
    CONVOYS = "convoys"
    NEVER = "never"


class Target(StrEnum):
    CONVOYS = "convoys"
    WEAKEST = "weakest"
    ALL = "all"


class Spend(StrEnum):
    """What surprise points buy."""

    AVOID = "avoid"
    TYPE = "type"
    TARGET = "target"
    AIR_COMBAT = "air combat"
    ATTACK = "attack"
    DEFENCE = "defence"


class Victim(StrEnum):
    CONVOYS = "convoys"
    CARRIERS = "carriers"
    BATTLESHIPS = "battleships"
    CRUISERS = "cruisers"
    ESCORTS = "escorts"
    TRANSPORTS = "transports"
    SUBMARINES = "submarines"
    DAMAGED = "damaged"


class Keep(StrEnum):
    NEWER = "newer"
    OLDER = "older"


class Spare(StrEnum):
    RETURN = "return"
    SCRAP = "scrap"


class Then(Data, frozen=True):
    do: str = RETURN
    port: str | None = msgspec.field(default=None, name="with")

    @property
    def stays(self) -> bool:
        return self.do == STAY


class ForceOrders(Data, frozen=True, omit_defaults=True):
    units: tuple[str, ...] = ()
    start_at: str | None = None
    patrol: str | None = None
    box: int | None = None
    from_round: int = 1
    then: Then = Then()
    cover: tuple[str, ...] = ()
    hunt: When = When.ALWAYS
    commit: When = When.CONVOYS
    asw_limit: int | None = None
    target: Target = Target.ALL
    combat: tuple[CombatType, ...] = ()
    surprise: tuple[Spend, ...] = ()
    losses: tuple[Victim, ...] = ()
    aim_at: tuple[Victim, ...] = ()
    withdraw_at: int = 50
    reinforce: bool = True
    arm: Arm = Arm.SHIPS
    """Not ordered, but remembered, so that a force which has lost every unit can be refilled."""


class RouteOrders(Data, frozen=True):
    sail: tuple[str, ...] = ()
    points: int = 1
    flag: Power = Power.COMMONWEALTH


class Purchase(Data, frozen=True, omit_defaults=True):
    item: str = msgspec.field(name="do")
    count: int = 1
    unit: str | None = msgspec.field(default=None, name="with")


class Policy(Data, frozen=True, omit_defaults=True):
    """A power's orders, other than those for its forces and routes."""

    actions: tuple[Impulse, ...] = ()
    build: tuple[Purchase, ...] = ()
    lend: int = 0
    lend_resources: int = 0
    refill: bool = True
    align: tuple[str, ...] = ()
    carrier_planes: str = ""
    scrap_old: bool = True
    keep_bomber: Keep = Keep.NEWER
    other_bomber: Spare = Spare.RETURN
    declare: dict[Power, int] = {}
    """The turn in which to declare war on each power."""


class Standing(msgspec.Struct):
    """All of one power's orders. They hold until they are changed."""

    policy: Policy
    forces: dict[str, ForceOrders] = {}
    routes: dict[str, RouteOrders] = {}

    def force_of(self, unit: str) -> str:
        for name, force in self.forces.items():
            if unit in force.units:
                return name
        raise KeyError(unit)
