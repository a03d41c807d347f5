"""Orders as a signed letter."""

import time
from typing import TYPE_CHECKING

from pbem.engine.canonical import canonical
from pbem.envelope import lockbox
from pbem.errors import Refusal
from pbem.record.chain import Chain
from pbem.record.letters import Contents, Orders, new_salt
from pbem.record.signed import parse
from pbem.seat.store import SeatStore

if TYPE_CHECKING:
    from pbem.referee.order_file import Sheet


_PLAY_ON = "Ask the host for a new invitation if you want to play on."


def refuse_if_revoked(store: SeatStore) -> None:
    if store.revocation():
        raise Refusal("The host has revoked this seat's keys, and takes nothing from it.", _PLAY_ON)


def refuse_unless_open(store: SeatStore) -> None:
    if retired := store.why_retired():
        raise Refusal(retired, _PLAY_ON)
    if store.latest("received", "lock", store.open_exchange):
        cause = f"The orders for exchange {store.open_exchange} are locked."
        raise Refusal(cause, "Wait for its report.")


def orders_letter(store: SeatStore, sheet: "Sheet", *, draft: bool) -> Orders:
    secret, salt = store.folder.keys.dice_secret, new_salt()
    link = Chain(store.terms.game, store.side).link(secret, store.open_exchange)
    contents = Contents(sheet.orders, sheet.messages, link)
    heading = {**store.heading(), "revision": _next_revision(store), "salt": salt, "draft": draft}
    if not store.terms.two_step:
        return Orders(**heading, contents=contents)
    key = lockbox.one_time_key(secret, salt)
    return Orders(
        **heading, box=lockbox.lock(canonical(contents), key), key_hash=lockbox.key_hash(key)
    )


def own_contents(store: SeatStore, letter: Orders) -> Contents:
    if letter.contents:
        return letter.contents
    key = lockbox.one_time_key(store.folder.keys.dice_secret, letter.salt)
    contents: Contents = parse(lockbox.unlock(letter.box or "", key) or b"", Contents)
    return contents


def _next_revision(store: SeatStore) -> int:
    """The clock lets two copies of a seat agree on which of their revisions is the later."""
    sent = store.latest("sent", "orders", store.open_exchange)
    known = [receipt.counts or 0 for receipt in store.receipts(store.open_exchange)]
    return max(int(time.time()), max([sent.revision if sent else 0, *known]) + 1)
