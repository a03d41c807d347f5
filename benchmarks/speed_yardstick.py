"""Print how many phases a second the `diplomacy` package plays, choosing its orders at random."""

import time
from random import Random

from diplomacy import Game

PHASES = 100


def seconds_to_play(seed, phases):
    game, rng = Game(), Random(seed)
    started = time.perf_counter()
    for _ in range(phases):
        legal = game.get_all_possible_orders()
        for power, places in sorted(game.get_orderable_locations().items()):
            menus = (sorted(legal[place]) for place in sorted(places))
            game.set_orders(power, [rng.choice(menu) for menu in menus if menu])
        game.process()
    assert not game.is_game_done
    return time.perf_counter() - started


if __name__ == "__main__":
    seconds_to_play(0, 10)
    print(2 * PHASES / (seconds_to_play(0, PHASES) + seconds_to_play(1, PHASES)))
