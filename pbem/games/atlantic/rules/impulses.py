"""Each power's action in a round, and the moves that it allows (AT-46 to AT-50)."""

from collections import Counter
from collections.abc import Sequence

from pbem.engine.prose import counted, listed
from pbem.games.atlantic.model.events import ActionChanged
from pbem.games.atlantic.model.state import Navy
from pbem.games.atlantic.model.tables import PowerSheet
from pbem.games.atlantic.model.terms import Impulse, Power
from pbem.games.atlantic.rules.turn import Turn

_LESSER = {Impulse.NAVAL: Impulse.COMBINED, Impulse.COMBINED: Impulse.IDLE}


def usual_actions(sheet: PowerSheet, *, at_war: bool) -> tuple[Impulse, ...]:
    return sheet.actions if at_war else sheet.neutral_actions


def allowance(sheet: PowerSheet, navy: Navy, *, at_war: bool) -> Counter[Impulse]:
    """The Naval and Combined actions that a power may take in the coming turn."""
    allowed = Counter(each for each in usual_actions(sheet, at_war=at_war) if each in _LESSER)
    allowed[Impulse.NAVAL] += sheet.naval_a_year - navy.naval_actions
    return +allowed


def fits(actions: Sequence[Impulse], allowed: Counter[Impulse]) -> bool:
    return not Counter(each for each in actions if each in _LESSER) - allowed


def describe(allowed: Counter[Impulse]) -> str:
    parts = [counted(allowed[each], f"{each} action") for each in _LESSER if allowed[each]]
    return listed(parts) or "no action"


def choose_actions(turn: Turn, navy: Navy) -> list[Impulse]:
    """As ordered, unless a declaration of war has just changed the allowance."""
    sheet, at_war = turn.scenario.powers[navy.power], turn.is_at_war(navy.power)
    usual, ordered = usual_actions(sheet, at_war=at_war), navy.orders.policy.actions
    if not ordered or Impulse.PASS in usual:
        return list(usual)
    actions = [*ordered, *[Impulse.IDLE] * (len(usual) - len(ordered))]
    if fits(actions, allowance(sheet, navy, at_war=at_war)):
        return actions
    for number, (wanted, taken) in enumerate(zip(actions, usual, strict=True), 1):
        if wanted is not taken:
            turn.tell(navy.power, ActionChanged(navy.power, number, taken, for_want_of_gas=False))
    return list(usual)


def take_action(turn: Turn, navy: Navy, action: Impulse) -> Impulse:
    """Pay for an action, falling back on a lesser one if there is not the gas (AT-26)."""
    if turn.scenario.options["gas"] and navy.power is Power.COMMONWEALTH:
        costs, wanted = turn.scenario.fuel.gas_costs, action
        while action in _LESSER and costs.get(action, 0) > navy.yards.gas:
            action = _LESSER[action]
        navy.yards.gas -= min(navy.yards.gas, costs.get(action, 0))
        if action is not wanted:
            changed = ActionChanged(navy.power, turn.round, action, for_want_of_gas=True)
            turn.tell(navy.power, changed)
    sheet = turn.scenario.powers[navy.power]
    if action is Impulse.NAVAL and sheet.naval_a_year:
        navy.naval_actions += 1
    return action


def naval_moves(sheet: PowerSheet, action: Impulse) -> int | None:
    """None is no limit."""
    if action is Impulse.NAVAL:
        return None
    return sheet.combined_moves if action is Impulse.COMBINED else 0


def air_missions(turn: Turn, action: Impulse) -> int:
    return (turn.scenario.air_missions[action] + 1) // 2
