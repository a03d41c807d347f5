"""pbem: a play-by-email umpire for wargames with hidden information. See docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pbem.catalog import scenarios
    from pbem.errors import Refusal
    from pbem.host.host import Host
    from pbem.record.delivery import Delivery, Fate
    from pbem.seat.seat import FaultyOrders, Seat
    from pbem.table.demo import demo
    from pbem.table.verification import verify

__all__ = [
    "Delivery",
    "Fate",
    "FaultyOrders",
    "Host",
    "Refusal",
    "Seat",
    "demo",
    "scenarios",
    "verify",
]

# Imported on first use, so that `pbem --help` loads no library that it does not need.
_HOMES = {
    "Delivery": "record.delivery",
    "Fate": "record.delivery",
    "FaultyOrders": "seat.seat",
    "Host": "host.host",
    "Refusal": "errors",
    "Seat": "seat.seat",
    "demo": "table.demo",
    "scenarios": "catalog",
    "verify": "table.verification",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pbem' has no attribute {name!r}")
    return getattr(import_module(f"pbem.{_HOMES[name]}"), name)
