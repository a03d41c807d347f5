"""A real game takes no seed, so tests fix the keys and names that its dice come from."""

from contextlib import contextmanager
from random import Random

import pytest

from pbem.envelope.keys import Keys

BECH32 = "qpzry9x8gf2tvdw0s3jn54khce6mua7l"
GENERATOR = (0x3B6A57B2, 0x26508E6D, 0x1EA119FA, 0x3D4233DD, 0x2A1462B3)
PREFIX = "age-secret-key-"


def age_identity(rng):
    """pyrage takes a given key only as age spells it, with a Bech32 checksum."""
    words = [*(rng.randrange(32) for _ in range(51)), 16 * rng.randrange(2)]
    check = 1
    for word in [
        *(ord(c) >> 5 for c in PREFIX),
        0,
        *(ord(c) & 31 for c in PREFIX),
        *words,
        *[0] * 6,
    ]:
        top, check = check >> 25, (check & 0x1FFFFFF) << 5 ^ word
        for bit, term in enumerate(GENERATOR):
            check ^= term * (top >> bit & 1)
    words += [(check ^ 1) >> 5 * place & 31 for place in reversed(range(6))]
    return f"{PREFIX}1{''.join(BECH32[w] for w in words)}".upper()


@contextmanager
def seeded(name):
    rng = Random(name)

    def keys():
        return Keys(rng.randbytes(32), age_identity(rng), rng.randbytes(32))

    def advice(seed=None):
        return Random(rng.random() if seed is None else seed)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Keys, "generate", keys)
        patch.setattr("pbem.host.new_game.secrets.choice", rng.choice)
        patch.setattr("pbem.seat.seat.Random", advice)
        patch.setattr("pbem.desk.worksheet.Random", advice)
        yield
