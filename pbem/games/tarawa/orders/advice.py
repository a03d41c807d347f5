"""What the form tells a newcomer, under the rules that the scenario has."""

from pbem.games.tarawa.model.scenario import US, TarawaScenario

FOR_THE_PLACEMENT = (
    'Place each unit in the surf. Any "?" may be a dummy, and two guns are hidden. Put scouts '
    "beside the wire, vehicles off open beaches, and nobody under a cliff (TA-6)."
)
_SET_UP = (
    "This set-up was drawn in secret, and will do. Spread out in cover, since one shot strikes a "
    "whole hex, and sweep the beaches with the machine guns."
)
_ATTACK = (
    "Get out of the water and into cover: choose a hex, and a stack finds the way. One that stays "
    "put fires first, at full strength. Only an advance enters an enemy's hex."
)
_SHELL = "Give each ship a hex to shell in every turn (TA-B14)."
_DEFEND = (
    'Your stacks fire by themselves, but lose concealment when they do: "reveal at" and "hold '
    'fire" make them wait.'
)
_SLIP = 'Men who have been seen can "slip" to other cover, and be a "?" again (TA-B17).'
_CHARGE = "An advance into the enemy's hex is fought hand to hand, which favours you (TA-B10)."


def for_the_set_up(scenario: TarawaScenario) -> str:
    return f"{_SET_UP} {_aim(scenario)}"


def for_a_turn(scenario: TarawaScenario, side: str) -> str:
    if side == US:
        parts = [_ATTACK, _SHELL * bool(scenario.naval_gunfire.ships)]
    else:
        parts = [_DEFEND, _SLIP * bool(scenario.defences.slip_range), _CHARGE]
    return " ".join(filter(None, [*parts, _aim(scenario)]))


def _aim(scenario: TarawaScenario) -> str:
    if scenario.victory.points:
        return "The starred objectives score in every turn, and so do the enemy's losses (TA-B11)."
    return "Hold three of the four starred objectives at the end (TA-B11)."
