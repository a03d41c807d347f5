"""Seeded games of wild, mostly faulty orders mixed with sensible ones, under every option."""

from functools import cache
from random import Random

from pbem import catalog
from pbem.engine.canonical import plain
from pbem.local.simulation import dice_for
from pbem.referee.exchange import Submission, play, set_up
from pbem.referee.random_player import sample

GAMES = 40
CHANCE_OF_WILD_ORDERS = 0.6


@cache
def random_games():
    """For each game its rules, and each side's view after every phase."""
    return [_game(seed) for seed in range(GAMES)]


def _game(seed):
    options = {
        "air units": ("three", "one")[seed % 2],
        "scoring": ("majority", "strict")[seed // 2 % 2],
    }
    rules, rng = catalog.load_scenario("coral-sea", options), Random(seed)
    position, phases = set_up(rules, dice_for(seed, 0)), []
    while position.outcome is None:
        sent = {
            side: Submission(plain(_orders(rules, view, rng)))
            for side, view in position.views.items()
        }
        position = play(rules, position, sent, dice_for(seed, position.exchange + 1))
        phases.append(position.views)
    return rules, phases


def _orders(rules, view, rng):
    is_wild = rng.random() < CHANCE_OF_WILD_ORDERS
    return sample(rules.form(view), rng) if is_wild else rules.advise(view, rng)
