"""Battles on the table, as far as they concern the host. Both sides know all that it tells."""

from collections.abc import Iterator

from pbem.engine.tabletop.battles import Battle, BattleView
from pbem.engine.tabletop.results import differences
from pbem.errors import Refusal
from pbem.host.store import HostStore
from pbem.referee.amendment import Change

BATTLE_WAITS = "A battle on the table waits for its result"
HOW_TO_SETTLE = "Hear both players, and then rule with `pbem settle`."


def open_battles(store: HostStore) -> list[BattleView]:
    """Each is there once for each of its sides."""
    if not (store.open_exchange and store.rules.stops_for_battles) or store.outcome:
        return []
    seen = (battle for side in store.sides for battle in store.view(side).battles or ())
    return [battle for battle in seen if not battle.settled]


def unsettled_battles(store: HostStore) -> dict[int, Battle]:
    """By their numbers."""
    if not open_battles(store):
        return {}
    state = store.rules.read_state(bytes(store.opened(store.open_exchange - 1).secrets.state))
    numbered = enumerate(state.stop.battles, 1)
    return {number: each for number, each in numbered if not each.settlement}


def uphold(store: HostStore, side: str, number: int | None) -> tuple[str, tuple[Change, ...]]:
    """A ruling for a side, in words and as changes. One with no result gets a fresh battle."""
    disputed = {n: each for n, each in unsettled_battles(store).items() if each.is_disputed}
    if not (chosen := [n for n in disputed if number in (None, n)]):
        which = "No battle is" if number is None else f"Battle {number} is not"
        raise Refusal(f"{which} in dispute.", "See `pbem status`.")
    if len(chosen) > 1:
        raise Refusal("Several battles are in dispute.", "Give the number of one with --battle.")
    battle, name = disputed[chosen[0]], f"Battle {chosen[0]}"
    values: dict[str, object] = {"ruled_for": side}
    said = f"{name} goes as {store.rules.scenario.side_name(side)} says."
    if (word := battle.words.get(side)) is None or word.result is None:
        values = {"words": {}, "asked": sorted(battle.situations), "calls": 0, "is_disputed": False}
        said = f"The result entered for {name} is struck out, and the battle is offered afresh."
    place = ("stop", "battles", str(chosen[0] - 1))
    return said, tuple(Change((*place, key), value) for key, value in values.items())


def describe_disputes(store: HostStore) -> Iterator[str]:
    """A line for each disputed battle, followed by one for each difference."""
    for number, battle in unsettled_battles(store).items():
        if not battle.is_disputed:
            continue
        yield f"Battle {number} is in dispute."
        results = {s: word.result for s, word in battle.words.items() if word.result is not None}
        if len(results) == 1:
            yield f"  Only {next(iter(results))} has entered a result."
            continue
        first, second = sorted(results)
        units = battle.situations[first].units
        for unit, what, one, other in differences(units, results[first], results[second]):
            said = f"{first} says {one}, and {second} says {other}"
            yield f"  {unit.name} ({unit.side}), {what}: {said}."
