"""Hash chains, from which the parties seed each exchange's dice together.

A party publishes its chain's tip on joining. Exchange N takes the link N + 1 steps before the tip:
only one value fits, so there is nothing to choose, and nobody else can work it out in advance.
"""

import hashlib
import hmac
from collections.abc import Mapping
from functools import lru_cache

import msgspec

from pbem.engine.canonical import canonical
from pbem.errors import Refusal

MOST_EXCHANGES = 4096
TIP = -1


class Chain(msgspec.Struct, frozen=True):
    game: str
    party: str

    def link(self, secret: bytes, exchange: int) -> str:
        if exchange >= MOST_EXCHANGES:
            raise Refusal(f"The dice chains end after {MOST_EXCHANGES} exchanges.")
        return _links(self, secret)[exchange - TIP].hex()

    def tip(self, secret: bytes) -> str:
        return self.link(secret, TIP)

    def leads_to(self, link: str, exchange: int, known: str, known_exchange: int = TIP) -> bool:
        """Whether a link is the one for its exchange, given an earlier link or the tip."""
        value = bytes.fromhex(link)
        for index in range(exchange, known_exchange, -1):
            value = self.step(value, index)
        return hmac.compare_digest(value.hex(), known)

    def step(self, link: bytes, exchange: int) -> bytes:
        """The link before this exchange's."""
        return hashlib.sha256(
            f"pbem link {self.game} {self.party} {exchange} ".encode() + link
        ).digest()


@lru_cache(maxsize=8)
def _links(chain: Chain, secret: bytes) -> list[bytes]:
    links = [hmac.digest(secret, b"pbem chain", "sha256")]
    for exchange in range(MOST_EXCHANGES - 1, TIP, -1):
        links.append(chain.step(links[-1], exchange))
    return links[::-1]


def seed(terms: str, exchange: int, links: Mapping[str, str | None]) -> bytes:
    """From the hash of the terms and each party's link, which is None for a side with no part."""
    return hashlib.sha256(canonical(["pbem seed", terms, exchange, dict(links)])).digest()


def salt(secret: bytes, exchange: int, holder: str) -> str:
    """Derived and not drawn, so that a restored host writes the same entries again."""
    return hmac.digest(secret, canonical(["pbem salt", exchange, holder]), "sha256").hex()
