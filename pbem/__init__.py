"""pbem: a play-by-email umpire for wargames with hidden information. See docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pbem.catalog import scenarios
    from pbem.errors import Refusal
    from pbem.host.host import Host
    from pbem.library.build import build_library
    from pbem.local.backup import backup
    from pbem.local.balance import simulate
    from pbem.local.demo import demo
    from pbem.local.replay import replay
    from pbem.local.scenarios import check_scenario, new_scenario
    from pbem.local.verify import verify
    from pbem.mail.club import join_by_link
    from pbem.mail.mail_pass import mail_pass
    from pbem.mail.queue import mail_queue
    from pbem.page.build import build_page
    from pbem.record.delivery import Delivery, Fate
    from pbem.record.schedule import Schedule
    from pbem.seat.seat import FaultyOrders, Seat

__all__ = [
    "Delivery",
    "Fate",
    "FaultyOrders",
    "Host",
    "Refusal",
    "Schedule",
    "Seat",
    "backup",
    "build_library",
    "build_page",
    "check_scenario",
    "demo",
    "join_by_link",
    "mail_pass",
    "mail_queue",
    "new_scenario",
    "replay",
    "scenarios",
    "simulate",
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
    "Schedule": "record.schedule",
    "join_by_link": "mail.club",
    "mail_pass": "mail.mail_pass",
    "mail_queue": "mail.queue",
    "replay": "local.replay",
    "backup": "local.backup",
    "build_library": "library.build",
    "build_page": "page.build",
    "check_scenario": "local.scenarios",
    "new_scenario": "local.scenarios",
    "simulate": "local.balance",
    "demo": "local.demo",
    "scenarios": "catalog",
    "verify": "local.verify",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pbem' has no attribute {name!r}")
    return getattr(import_module(f"pbem.{_HOMES[name]}"), name)
