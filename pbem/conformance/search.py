"""The searching player's methods, for a game that has them."""

from collections.abc import Iterable
from itertools import islice
from random import Random

from pbem.computer.odds import odds
from pbem.computer.search import finish, search
from pbem.conformance.play import mixed_players, require
from pbem.engine.canonical import canonical, plain
from pbem.engine.orders.fields import in_force
from pbem.engine.rules import AnyRules, AnyView
from pbem.local.simulation import play_out
from pbem.referee.exchange import has_orders_to_give
from pbem.referee.judging import salvage

LEAST_EFFORT = 0.001

_PLANS_CHECKED = 3
_EXCHANGES_BETWEEN_SEARCHES = 7


def check_search(rules: AnyRules, seeds: Iterable[int]) -> int:
    """Imagined states are valid and fit the view, and plans are legal. Returns how many were."""
    imagined = 0
    for seed in seeds:
        views: dict[str, list[AnyView]] = {side: [] for side in rules.scenario.side_ids}
        for position in play_out(rules, mixed_players(rules, seed), seed):
            for side, view in position.views.items():
                views[side].append(view)
                if has_orders_to_give(rules, view):
                    where = f"seed {seed}, exchange {view.exchange}, {side}"
                    imagined += _check_position(rules, views[side], Random(where), where)
    return imagined


def _check_position(rules: AnyRules, views: list[AnyView], rng: Random, where: str) -> bool:
    view, before = views[-1], canonical(views[-1])
    # A seat that has lost its earlier reports must be able to think too.
    for held in (views, views[-1:]):
        if (state := rules.imagine(held, rng)) is None:
            return False
        broken = "; ".join(rules.validate(state))
        require(not broken, f"{where}: an imagined state is not valid: {broken}")
        fits = canonical(rules.observe(state, view.side)) == canonical(view.known)
        require(fits, f"{where}: an imagined state would give another view")
    if view.exchange % _EXCHANGES_BETWEEN_SEARCHES < 2:
        for plan in islice(rules.plans(view, rng), _PLANS_CHECKED):
            dropped = salvage(rules, view, plain(plan)).problems
            require(not dropped, f"{where}: a plan is not legal: {dropped}")
        chosen = finish(search(rules, views, rng, LEAST_EFFORT))
        finish(odds(rules, views, in_force(rules.form_for(view), chosen), LEAST_EFFORT))
    require(canonical(view) == before, f"{where}: thinking changed the view")
    return True
