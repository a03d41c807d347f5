"""Telling a player whose keys were revoked, who is owed that notice and nothing later."""

from pathlib import Path

from pbem.engine.view import Power, Ruling
from pbem.errors import Refusal
from pbem.host.outgoing import notices_alone
from pbem.host.store import HostStore
from pbem.record.entries import Notice, Party
from pbem.record.signed import Signed, parse

REVOCATION = "revocation"
"""The outbox's name for that bulletin, as it shares a folder with the next player's files."""


class KeyRevoked(Refusal):
    def __init__(self, side: str, player: Party) -> None:
        super().__init__(
            f"It is signed with a key that no longer holds {side}.", "Only the new seat can play."
        )
        self.side, self.player = side, player


def send_revocation_again(store: HostStore, side: str, player: Party) -> Path | None:
    """To the address that the first went to, and never in a mail with the next player's files."""
    if not (notices := _notices_until_revoked(store, side, player)):
        return None
    exchange: int = parse(notices[-1].text, Notice).exchange
    address, posted = store.first_address(side, REVOCATION, exchange), store.mail.last_posted()
    store.close_bundles()
    file = store.post(side, REVOCATION, exchange, notices_alone(store, side, player, notices))
    if address:
        store.address_last_file(address)
    elif side in store.addresses() or side in store.links.sides():
        store.queue.hold_back(side, after=posted)
    store.close_bundles()
    return file


def _notices_until_revoked(store: HostStore, side: str, player: Party) -> list[Signed]:
    """Those of the exchange in which it happened, ending with the vacancy."""
    entries = store.records()
    seated = next((each.number for each in entries if each.roster.get(side) == player), 0)
    for notices in (*(each.notices for each in entries if each.number > seated), store.notices()):
        for index, document in enumerate(notices):
            ruling: Ruling = parse(document.text, Notice).ruling
            if (ruling.power, ruling.side) == (Power.VACANCY, side):
                return list(notices[: index + 1])
    return []
