"""The same games in other processes, where sets and hashes come out in another order."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable

from pbem.conformance.play import fingerprint, require
from pbem.engine.canonical import canonical
from pbem.engine.rules import AnyRules
from pbem.installed import bind

_HASH_SEEDS = ("1", "4242")


def check_hash_seeds(rules: AnyRules, seeds: Iterable[int]) -> None:
    """The rules must be installed, since each process finds them by their entry point."""
    seeds = list(seeds)
    expected = fingerprint(rules, seeds)
    game = rules.scenario.rules, canonical(rules.scenario).decode(), rules.edition
    for hash_seed in _HASH_SEEDS:
        found = subprocess.run(
            [sys.executable, "-c", f"import {__name__} as check; check.print_fingerprint()"],
            input=json.dumps([*game, seeds]),
            env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)},
            stdout=subprocess.PIPE,
            encoding="ascii",
            check=True,
        )
        fault = f"with PYTHONHASHSEED={hash_seed} the games differ: sort whatever comes from a set"
        require(found.stdout.strip() == expected, fault)


def print_fingerprint() -> None:
    rules_name, scenario, edition, seeds = json.load(sys.stdin)
    print(fingerprint(bind(rules_name, scenario.encode(), edition), seeds))
