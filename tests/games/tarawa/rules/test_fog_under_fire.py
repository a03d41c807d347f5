"""The twin test in the thick of a battle: a secret that outlasts a turn must not have shown."""

from collections import Counter
from random import Random

import pytest

from pbem.engine.canonical import canonical
from pbem.engine.events import Journal
from pbem.games.tarawa.model.events import Against
from pbem.games.tarawa.model.orders import StackOrders
from pbem.games.tarawa.rules import shots
from pbem.local.simulation import computer, dice_for, play_out, untouched_form
from pbem.referee.exchange import Submission, play, position_of
from tests.games.tarawa.board import rules_with


def silenced(state, names):
    units = [unit for unit in state.units if unit.name in names]
    for unit in units:
        unit.stack, unit.orders = unit.name, StackOrders(hold_fire=True)
    return units


def hide_in_the_line_of_fire(state, rng):
    """A hidden unit is beside the enemy, or in another's hex, instead of where it was."""
    ground = rules_with().theatre.ground
    marines = {unit.at for unit in state.force("us")}
    near = {at for place in marines for at in ground.neighbours[place]} - marines - ground.ocean
    shared = {unit.at for unit in state.force("japan") if not unit.hidden} - marines
    hidden = [unit.name for unit in state.force("japan") if unit.hidden]
    return {rng.choice(hidden): {"at": rng.choice(sorted(near | shared))}} if hidden else {}


def swap_a_dummy(state, rng):
    masked = [unit for unit in state.force("japan") if unit.concealed and not unit.hidden]
    alone = [u for u in masked if [each.stack for each in masked].count(u.stack) == 1]
    dummies, men = ([u for u in alone if (u.kind == "dummy") == each] for each in (True, False))
    if not (dummies and men):
        return {}
    dummy, real = rng.choice(dummies), rng.choice(men)
    return {dummy.name: {"at": real.at}, real.name: {"at": dummy.at}}


def next_view(saved, orders, changes, *, changed):
    """What the Marines learn, or None if the secret came out by the rules."""
    rules = rules_with()
    state = rules.read_state(saved)
    units = silenced(state, changes)
    for unit in units if changed else ():
        unit.at = changes[unit.name]["at"]
    before = position_of(rules, 0, state, Journal())
    after = play(rules, before, {"us": Submission(orders)}, dice_for(0, 0))
    return canonical(after.views["us"]) if all(unit.concealed for unit in units) else None


def secrets_kept(seeds):
    rules, kept = rules_with(), Counter()
    for seed in seeds:
        rng = Random(seed)
        for position in play_out(rules, {"us": computer, "japan": untouched_form}, seed):
            if position.state.turn == 3 or position.outcome:
                break
            if position.state.stage != "battle":
                continue
            saved, orders = canonical(position.state), computer(rules, position.views["us"], rng)
            for twin in (hide_in_the_line_of_fire, swap_a_dummy):
                changes = twin(position.state, rng)
                target = next((each["at"] for each in changes.values()), None)
                aimed = {"LVT 2": {"move": [], "fire": target}}
                given = {**orders, "stacks": orders["stacks"] | aimed}
                views = [next_view(saved, given, changes, changed=each) for each in (0, 1)]
                if changes and all(views):
                    assert views[0] == views[1], f"{changes} shows (seed {seed})"
                    kept[twin.__name__] += 1
    return kept


@pytest.mark.rule("TA-F3", "TA-F4", "TA-F5")
def test_a_secret_that_outlasts_a_turn_of_battle_leaves_no_trace():
    kept = secrets_kept(range(7))
    assert min(kept["hide_in_the_line_of_fire"], kept["swap_a_dummy"]) >= 3


def test_it_catches_fire_that_treats_concealed_men_as_seen(monkeypatch):
    def class_of(island, unit, honest=shots.class_of):
        return Against.TROOPS if unit.concealed and unit.is_infantry else honest(island, unit)

    monkeypatch.setattr(shots, "class_of", class_of)
    with pytest.raises(AssertionError, match="shows"):
        secrets_kept(range(7))
