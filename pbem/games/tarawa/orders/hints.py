"""What a player is told who types an order that the form does not have there."""

from pbem.games.tarawa.model.scenario import US, Kind, TarawaScenario
from pbem.games.tarawa.rules.view import Known

FOR_MEN_ON_FOOT = frozenset(
    ("pace", "advance", "join", "fire group", "stragglers", "rally point", "min odds")
)
FOR_CHARGES = frozenset(("throw", "place", "charges"))
AT_SET_UP = dict.fromkeys(
    ("stacks", "ships"), "nothing moves or fires yet. Put each unit's hex under `set up:`."
)

_SHELLING = "write it under `ships:`, after a ship's name, as in `{ship}: {{shell: G4}}`."
_AFTER_SET_UP = {
    order: f"the set-up is over, so `{order}:` cannot be changed. Give orders under `stacks:`."
    for order in ("set up", "facing", "hidden", "wire", "trenches", "aboard")
}
_UNSUITED = {
    **{order: f"only men on foot can be given `{order}`. Remove it." for order in FOR_MEN_ON_FOOT},
    **dict.fromkeys(FOR_CHARGES, "nobody in this stack has a charge. Remove that order."),
    "face": "only a gun or a tank's turret is turned with `face`. Remove it.",
    "unload": "only an LVT can `unload`. Remove that order.",
    "hatch": "only a tank has a `hatch`. Remove that order.",
    "pivot": "only a gun or a tank's turret can `pivot`. Remove that order.",
}
_MARINES = _UNSUITED | {
    "scout": "only men on foot can scout, and not a leader alone (TA-B16). Send a squad.",
    **dict.fromkeys(("slip", "slip away"), "only the Japanese can slip away (TA-B17). Use `move`."),
    "shell": "only the ships can `shell`. Use `fire` for this stack.",
}
_JAPANESE = _UNSUITED | {
    "scout": "only the Marines can scout (TA-B16). Remove that order.",
    "slip away": "to slip away, write `slip:` and the hex.",
    "lie low": "to lie low, write `slip: here`.",
    "counter-attack": "to counter-attack, write `advance:` and the enemy's hex.",
    "rebuild": "only a dummy that has been found out is rebuilt, under `rebuild:` (TA-B18).",
}
_JAPANESE_GUN = _JAPANESE | dict.fromkeys(
    ("slip", "slip away", "lie low", "counter-attack"),
    "a gun cannot slip away or leave its place (TA-B17). Remove that order.",
)


def for_a_stack(scenario: TarawaScenario, side: str, *, is_gun: bool) -> dict[str, str]:
    if not scenario.defences.slip_range:
        return _UNSUITED
    return _MARINES if side == US else _JAPANESE_GUN if is_gun else _JAPANESE


def for_the_ships(scenario: TarawaScenario) -> dict[str, str]:
    ships = scenario.naval_gunfire.ships
    return {"shell": f"to shell a hex, {_SHELLING.format(ship=ships[0])}"} if ships else {}


def for_a_turn(scenario: TarawaScenario, side: str) -> dict[str, str]:
    if side == US:
        return _AFTER_SET_UP | for_the_ships(scenario)
    if not scenario.defences.dummies_rebuilt:
        return _AFTER_SET_UP
    return _AFTER_SET_UP | {
        "rebuild": "no dummy has been found out, so there is none to rebuild. Remove it."
    }


def for_rebuilding(known: Known) -> dict[str, str]:
    return {
        unit.name: f"{unit.name} has not been found out, so it needs no rebuilding. "
        "To move it, give it `slip:` under `stacks:`."
        if unit.kind is Kind.DUMMY
        else f"{unit.name} is no dummy, and only dummies are rebuilt (TA-B18). Remove it."
        for unit in known.ours
    }
