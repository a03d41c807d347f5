"""The order in which many games are listed."""

import time
from typing import Any


def gravity(status: Any) -> tuple[object, ...]:
    """Of a host's status or a seat's. The greatest is in the worst trouble."""
    is_stuck, overdue = bool(getattr(status, "way_out", None)), getattr(status, "overdue", 0)
    since = getattr(status, "waiting_since", time.time())
    needs_help = is_stuck or bool(status.mail_trouble)
    return needs_help, not status.over, overdue, getattr(status, "orders_due", False), -since
