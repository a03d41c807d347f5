"""Each roll of an action as a line, with its odds and its rule."""

from pbem.engine.briefing import Line
from pbem.engine.prose import capitalised, counted
from pbem.games.solomons.model.events import Blow, Combatant, Deed, Fought, Modifier, Result

_SHOTS = {
    Deed.SCREEN: ("{by}, in the screen, fires at {target}", "SO-28"),
    Deed.ANTIAIR: ("{by} fires at {target}", "SO-30"),
    Deed.BOMBS: ("{by} bombs {target}", "SO-B5"),
    Deed.STRAFE: ("{by} strafes {target}", "SO-B5"),
    Deed.GUNS: ("{by} fires on {target} at range {range}", "SO-B2"),
    Deed.SECONDARY: ("{by}'s secondaries fire on {target} at range {range}", "SO-B2"),
    Deed.TORPEDOES: ("{by} aims torpedoes at {target} at range {range}", "SO-B3"),
    Deed.DEPTH_CHARGES: ("{by} depth-charges {target}", "SO-B10"),
}
_RESULTS = {
    Result.NOTHING: "no effect",
    Result.ABORTED: "turned back",
    Result.HIT: "hit",
    Result.CRIPPLED: "crippled",
    Result.DESTROYED: "destroyed",
}
_MODIFIERS = {
    Modifier.CRIPPLED: "crippled",
    Modifier.RADAR: "radar",
    Modifier.REROLL: "Night Fighter reroll",
    Modifier.LOW_ON_AMMUNITION: "low on ammunition",
    Modifier.SMALL_TARGET: "small target",
    Modifier.DARKNESS: "darkness",
    Modifier.HARRIED: "harried",
    Modifier.LONG_LANCE: "Long Lance",
    Modifier.ESCORTED: "escorted",
    Modifier.PRESSED_HOME: "pressed home",
    Modifier.ALTERNATE_PAYLOAD: "Alternate Payload",
    Modifier.HIGH_LEVEL: "high level",
    Modifier.EXPERT_BOMBER: "Expert Bomber",
    Modifier.EXPERT_DOGFIGHTER: "Expert Dogfighter",
    Modifier.EXPERT_TORPEDOES: "Expert Torpedoes",
    Modifier.NO_DESTROYER: "no destroyer",
}
# What is said on success, what on failure, and the rule.
_TESTS = {
    Deed.SLOW: ("{by} loses a sector of speed.", "{by} keeps her speed.", "SO-B1"),
    Deed.SEARCH: ("{by} finds the ships in the dark.", "{by} finds nothing.", "SO-B6"),
    Deed.PRESS: ("{by} presses on.", "{by} cannot press on.", "SO-29"),
    Deed.NIGHT_LANDING: ("{by} lands in the dark.", "{by} crashes in the dark.", "SO-B6"),
    Deed.DETECT: ("{by} detects {target}.", "{by} passes over {target}.", "SO-37"),
    Deed.BREAK_OFF: ("{by} leads her force away.", "", "SO-B7"),
    Deed.LEAVE: ("{by} gets clear.", "", "SO-B8"),
    Deed.REARM: ("{by} takes {counters}.", "", "SO-31"),
}


def called(unit: Combatant, reader: str) -> str:
    return f"{'our' if unit.side == reader else 'enemy'} {unit.name}"


def _modifiers(blow: Blow) -> str:
    if isinstance(blow.modifiers, str):
        return blow.modifiers
    return ", ".join(_MODIFIERS[each] for each in blow.modifiers)


def told(fought: Fought, blow: Blow, reader: str) -> Line:
    by = fought.units[blow.by]
    words = {
        "by": capitalised(called(by, reader)),
        "target": called(fought.units[blow.target], reader),
        "range": blow.amount,
        "counters": counted(blow.amount, "rearming counter"),
    }
    if blow.pool:
        text, rule = _SHOTS[blow.deed]
        note = f" ({_modifiers(blow)})" if blow.modifiers else ""
        return Line.pooled(
            f"{text.format_map(words)}{note}: {_RESULTS[blow.result]}.", blow.pool, rule
        )
    if blow.deed is Deed.INITIATIVE and blow.roll:
        chance = blow.roll.needing(at_least=blow.roll.total, at_most=blow.roll.total)
        whose = "Our" if by.side == reader else "The enemy's"
        return Line.drawn(f"{whose} initiative.", chance, "SO-B1")
    if blow.deed is Deed.STATION and blow.roll:
        return Line.drawn(f"{words['by']} takes station ahead of the ships.", blow.roll, "SO-35")
    success, failure, rule = _TESTS[blow.deed]
    if blow.roll is None:
        return Line(success.format_map(words), rule)
    if blow.deed is Deed.PRESS and blow.result is Result.DESTROYED:
        failure = "{by} tries to press on, and is shot down."
    return Line.rolled(
        (success if blow.roll.success else failure).format_map(words), blow.roll, rule
    )
