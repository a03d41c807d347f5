"""How often anyone may ask. Each seat has its own allowance, so no other can use it up."""

import math
import time
from collections import OrderedDict
from threading import Lock

from pbem.errors import Refusal

_MOST_REMEMBERED = 20_000


class TooOften(Refusal):
    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(f"That is too many {what}.", f"Try again in {seconds} seconds.")
        self.seconds = seconds


class Limit:
    """So many at once, and then as many again in each period."""

    def __init__(self, what: str, most: int, period: int) -> None:
        self._what, self._most, self._each = what, most, period / most
        self._clear_at, self._lock = OrderedDict[str, float](), Lock()

    def spend(self, who: str, count: int = 1) -> None:
        with self._lock:
            now = time.monotonic()
            clear_at = max(self._clear_at.get(who, now), now) + count * self._each
            if (wait := clear_at - now - self._most * self._each) > 1e-6:
                raise TooOften(self._what, math.ceil(wait))
            self._clear_at[who] = clear_at
            self._clear_at.move_to_end(who)
            if len(self._clear_at) > _MOST_REMEMBERED:
                self._clear_at.popitem(last=False)
