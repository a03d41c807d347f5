"""After `recover --abandon`: the players who still hold the history that the host gave up.

Their letters prove only what the game master has already decided to lose, so they start no new
recovery. Any sign of a loss that came *after* that decision still does.
"""

from pbem.host.store import HostStore
from pbem.record.entries import Exchange, Party
from pbem.record.letters import FromSeat

# A seat knows this refusal by its last sentence.
LEFT_BEHIND = (
    "It follows a report that this host has no record of, having gone on from an older copy. "
    "Ask the host to seat you again."
)
_HOLDS_A_LATER_REPORT = (
    "Their player holds a report that was given up with `pbem recover --abandon`. Use "
    "`pbem replace`. If you knew of no such report, use `pbem recover` before you play on."
)


def note_abandonment(store: HostStore) -> None:
    store.mail.is_first_sight(f"gave up in {store.open_exchange}")


def was_given_up(store: HostStore, entry: Exchange, side: str, author: Party | None) -> bool:
    """Whether an unknown entry comes from a player who has not been with the host since."""
    exchange = store.open_exchange
    if entry.previous == store.entry(exchange).digest:
        since = exchange
    elif author is None or author == store.reader(side):
        since = store.side(side)["quoted"] if side in store.sides else exchange
    else:
        since = 0
    return _gave_up_since(store, since)


def is_left_behind(store: HostStore, letter: FromSeat) -> bool:
    return store.entry_number(letter.opened_by) is None and _gave_up_since(store, 0)


def note_left_behind(store: HostStore, side: str) -> str:
    """It stays in `pbem status` until the side is replaced, or is heard from in this history."""
    store.mail.note_trouble(side, "left behind", _HOLDS_A_LATER_REPORT)
    return _HOLDS_A_LATER_REPORT


def forget_left_behind(store: HostStore, side: str) -> None:
    store.mail.clear_trouble(side, "left behind")


def newly_left_behind(store: HostStore) -> list[str]:
    """A sentence for each such player of whom an unattended pass has yet to tell."""
    troubles = (each for each in store.mail.troubles() if each.endswith(_HOLDS_A_LATER_REPORT))
    return [each for each in troubles if store.mail.is_first_sight(f"{store.open_exchange} {each}")]


def _gave_up_since(store: HostStore, exchange: int) -> bool:
    exchanges = range(exchange, store.open_exchange + 1)
    return any(store.mail.was_seen(f"gave up in {each}") for each in exchanges)
