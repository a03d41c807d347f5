"""Checks that every game must pass. Each raises `AssertionError`, naming the seed that failed."""

from collections.abc import Mapping
from pathlib import Path

from pbem.catalog import load_scenario
from pbem.conformance.fog import check_twins
from pbem.conformance.play import check_order_of_arrival, check_play, fingerprint, playthrough
from pbem.conformance.processes import check_hash_seeds
from pbem.conformance.search import check_search

__all__ = [
    "check_game",
    "check_hash_seeds",
    "check_order_of_arrival",
    "check_play",
    "check_search",
    "check_twins",
    "fingerprint",
    "playthrough",
]


def check_game(
    scenario: str | Path, seeds: int = 8, options: Mapping[str, object] | None = None
) -> None:
    """The whole suite, over this many seeded games of an installed scenario or a scenario file."""
    rules = load_scenario(scenario, options)
    for check in (check_play, check_twins, check_search, check_order_of_arrival, check_hash_seeds):
        check(rules, range(seeds))
