"""A real game takes no seed, so tests fix the keys and names that its dice come from."""

from contextlib import contextmanager
from random import Random

import bech32
import pytest

from pbem.envelope.keys import Keys


def age_identity(rng):
    words = [*(rng.randrange(32) for _ in range(51)), 16 * rng.randrange(2)]
    return bech32.bech32_encode("age-secret-key-", words).upper()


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
