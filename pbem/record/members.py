"""A club member's word that a seat is theirs. Without it a game counts for nobody."""

from typing import Self

import msgspec

from pbem.engine.canonical import canonical
from pbem.envelope.keys import Keys, PublicKeys
from pbem.envelope.signatures import is_signed_by, sign
from pbem.record.signed import digest

_NAMESPACE = "pbem-member"


class MemberSignature(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Over the hash of the terms, the side and the seat's signing key."""

    keys: PublicKeys
    signature: str

    @classmethod
    def make(cls, member: Keys, terms_digest: str, side: str, seat: PublicKeys) -> Self:
        return cls(member.public, sign(member, _NAMESPACE, _text(terms_digest, side, seat)))

    def is_for(self, terms_digest: str, side: str, seat: PublicKeys) -> bool:
        return is_signed_by(self.keys, _NAMESPACE, _text(terms_digest, side, seat), self.signature)


def member_id(signing_key: str) -> str:
    """What a member is known by in addresses and on the ladder."""
    return digest(signing_key)[:16]


def _text(terms_digest: str, side: str, seat: PublicKeys) -> bytes:
    return canonical([terms_digest, side, seat.signing])
