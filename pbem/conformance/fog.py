"""The twin test: change a secret, and the side that must not know it gets the very same bytes."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Any

from msgspec.structs import replace

from pbem.conformance.play import MASTHEAD, mixed_players, require, through_storage
from pbem.engine.canonical import canonical
from pbem.engine.orders.fields import standing
from pbem.engine.referee import Position, Submission, play
from pbem.engine.rules import AnyRules, AnyView, Twin
from pbem.report.rendering import html_report, order_form, text_report
from pbem.table.simulation import dice_for, play_out


def check_twins(rules: AnyRules, seeds: Iterable[int]) -> Counter[str]:
    """Try each of a game's twins on every position. Returns how often each one applied."""
    twins = rules.twins()
    applied = Counter({twin.name: 0 for twin in twins})
    for seed in seeds:
        for position in play_out(rules, mixed_players(rules, seed), seed):
            for side in rules.scenario.side_ids if position.outcome is None else ():
                applied.update(_check_position(rules, position, side, seed))
    never = [name for name, times in applied.items() if not times]
    require(not never, f"no position suited these twins: {', '.join(never)}")
    return applied


def _check_position(rules: AnyRules, position: Position, side: str, seed: int) -> list[str]:
    applied: list[str] = []
    rng = Random(f"{seed} {position.exchange} {side}")
    state, view = canonical(position.state), canonical(position.views[side])
    expected_papers, expected_next = _made_from(rules, position.views[side]), None
    twin: Twin[Any]
    for twin in rules.twins():
        changed = rules.read_state(state)
        if not twin.change(changed, side, rng):
            continue
        where = f'"{twin.name}" (seed {seed}, exchange {position.exchange}, {side})'
        require(canonical(changed) != state, f"{where} changed nothing")
        views = {s: replace(v, known=rules.observe(changed, s)) for s, v in position.views.items()}
        require(canonical(views[side]) == view, f"{where} shows in the view")
        # What is made from equal views can differ only through a side door, so one twin will do.
        if not applied:
            same = _made_from(rules, views[side]) == expected_papers
            require(same, f"{where} shows in what is made from the view")
        if twin.quiet:
            expected_next = expected_next or _next_view(
                rules, through_storage(rules, position), side, seed
            )
            actual = _next_view(rules, Position(position.exchange, changed, views), side, seed)
            require(actual == expected_next, f"{where} shows in the next view")
        applied.append(twin.name)
    return applied


def _made_from(rules: AnyRules, view: AnyView) -> tuple[object, ...]:
    return (
        text_report(rules, view, MASTHEAD),
        html_report(rules, view, MASTHEAD),
        order_form(rules, view, MASTHEAD.game),
        rules.check(view, standing(rules.form(view))),
        rules.advise(view, Random(0)),
    )


def _next_view(rules: AnyRules, position: Position, side: str, seed: int) -> bytes:
    """After the side plays as the computer would, and the others leave their forms untouched."""
    sent = {each: Submission({}) for each in position.views}
    sent[side] = Submission(rules.advise(position.views[side], Random(seed)))
    after = play(rules, position, sent, dice_for(seed, position.exchange + 1))
    return canonical(after.views[side])
