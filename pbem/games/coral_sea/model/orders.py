"""A side's orders, typed. `form.py` declares how they are written."""

from enum import StrEnum

import msgspec
from msgspec import UNSET, UnsetType

from pbem.engine.scenario import Data
from pbem.games.coral_sea.model.tables import Kind

STAY = "stay on station"
RETURN = "return to"
PREFERABLE = {"cruisers": Kind.CRUISER, "transports": Kind.TRANSPORT, "destroyers": Kind.DESTROYER}


class Intercept(StrEnum):
    ANYTHING = "anything"
    TASK_FORCES = "task forces"
    SECOND_TASK_FORCE = "second task force"
    SMALL_GROUPS = "small groups"
    NEVER = "never"

    def goes_for(self, *, marker: bool, is_first: bool = True) -> bool:
        if self is Intercept.SECOND_TASK_FORCE:
            return marker and not is_first
        size = Intercept.TASK_FORCES if marker else Intercept.SMALL_GROUPS
        return self in (Intercept.ANYTHING, size)


class Withdraw(StrEnum):
    AT_ONCE = "at once"
    WHEN_HIT = "when hit"
    WHEN_OUTMATCHED = "when outmatched"
    NEVER = "never"


class Then(Data, frozen=True):
    do: str = STAY
    port: str | None = msgspec.field(default=None, name="with")


class ForceOrders(Data, frozen=True):
    ships: tuple[str, ...] = ()
    sail: tuple[str, ...] = ()
    attack: tuple[str, ...] = ()
    then: Then = Then()
    intercept: Intercept = Intercept.ANYTHING
    fighters: int = 2
    withdraw: Withdraw = Withdraw.WHEN_OUTMATCHED
    prefer: tuple[str, ...] = ()
    close: bool | UnsetType = UNSET
    # In a blind game, as in `AirOrders`.
    target: str | UnsetType | None = UNSET
    search: tuple[str, ...] | UnsetType = UNSET


class AirOrders(Data, frozen=True):
    intercept: Intercept = Intercept.ANYTHING
    strike: tuple[str, ...] = ()
    prefer: tuple[str, ...] = ()
    target: str | UnsetType | None = UNSET
    search: str | UnsetType | None = UNSET


class SideOrders(Data, frozen=True):
    forces: dict[str, ForceOrders]
    air: dict[str, AirOrders] = {}
    sailing_order: tuple[str, ...] = ()
    night_action: bool = False
    repair: tuple[str, ...] = ()
    replace: tuple[str, ...] = ()
    radio_deception: str | None = None


def area_named(order: str | UnsetType | None) -> str:
    """Empty if there is no such order, or the game has none."""
    return order if isinstance(order, str) else ""
