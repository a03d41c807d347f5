"""What an exchange was made from, sealed by the host for itself and left with every player.

Any one seat can then give a restored host all that it lost, and none can read it.
"""

import base64
import binascii
from collections.abc import Mapping

from msgspec import UNSET, UnsetType

from pbem.engine.canonical import canonical
from pbem.engine.orders.fields import Orders
from pbem.envelope import parcel
from pbem.errors import Refusal
from pbem.host.store import HostStore
from pbem.record.signed import Digest, Document, Signed, Whole, parse, signed
from pbem.referee.amendment import Change

_PADDING = 8 * 2**10
_FILE = "keepsake.json"


class RecoveryRecord(Document, frozen=True, kw_only=True, tag="keepsake"):
    exchange: Whole
    of: Digest
    """The hash of the entry or lock that these went into."""
    letters: dict[str, Signed]
    keys: dict[str, Signed] = {}
    changes: tuple[Change, ...] = ()
    computer: dict[str, Orders] | UnsetType = UNSET
    """The orders that it gave, if any, which a later release might not give again."""


def of_entry(store: HostStore, number: int) -> str:
    opened = store.opened(number - 1)
    changes = opened.secrets.changes if opened.record.ruling else ()
    return _sealed(
        store,
        opened.entry,
        number - 1,
        opened.letters,
        opened.keys,
        changes,
        opened.secrets.computer,
    )


def of_lock(store: HostStore, lock: Signed) -> str:
    letters = {side: each.document for side, each in store.all_counting("orders").items()}
    return _sealed(store, lock, store.open_exchange, letters, {}, (), {})


def unsealed(store: HostStore, sealed: str) -> Signed | None:
    """Its signature has still to be checked."""
    try:
        packed = parcel.decrypt(base64.b64decode(sealed), store.folder.keys, "this host")
        document: Signed = parse(parcel.unpack(packed).get(_FILE, b""), Signed)
    except (Refusal, binascii.Error, ValueError):
        return None
    return document


def _sealed(
    store: HostStore,
    paper: Signed,
    exchange: int,
    letters: Mapping[str, Signed],
    keys: Mapping[str, Signed],
    changes: tuple[Change, ...],
    computer: dict[str, Orders],
) -> str:
    record = RecoveryRecord(
        format=store.terms.format,
        game=store.terms.game,
        exchange=exchange,
        of=paper.digest,
        letters=dict(letters),
        keys=dict(keys),
        changes=changes,
        computer=computer or UNSET,
    )
    packed = parcel.pack({_FILE: canonical(signed(record, store.folder.keys))}, _PADDING)
    return base64.b64encode(parcel.encrypt(packed, store.terms.host.keys)).decode()
