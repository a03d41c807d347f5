"""A turn step by step, with every roll that the side witnessed."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbem.engine.briefing import Line
from pbem.engine.prose import capitalised, listed
from pbem.games.tarawa.model.events import (
    Against,
    Aimed,
    Befell,
    Fate,
    Fired,
    Fought,
    Gait,
    Moved,
    Scouted,
    Shelled,
    Strike,
    TarawaEvent,
    Trial,
)
from pbem.games.tarawa.model.tables import Result
from pbem.games.tarawa.orders.wording import called, itemised, tally
from pbem.games.tarawa.rules.demolition import CHARGE

FATES = {
    Fate.PINNED: "was pinned",
    Fate.BROKEN: "broke",
    Fate.STEPPED_DOWN: "lost a step",
    Fate.REDUCED: "was cut to a half-squad",
    Fate.WOUNDED: "was wounded",
    Fate.KILLED: "was lost",
    Fate.CUT_OFF: "could not get away, and was lost",
    Fate.RALLIED: "rallied",
    Fate.REVEALED: "came into view",
    Fate.DUMMY: "was found out",
    Fate.JAMMED: "jammed its {weapon}",
    Fate.MENDED: "mended its {weapon}",
    Fate.RUINED: "lost its {weapon} for good",
    Fate.STUNNED: "had its crew stunned",
    Fate.SILENCED: "lost its machine-gunners",
    Fate.SHOCKED: "had its crew shocked",
    Fate.IMMOBILISED: "was immobilised",
    Fate.DESTROYED: "was knocked out",
    Fate.BURNED: "burned",
    Fate.BOGGED: "bogged down",
    Fate.MIRED: "sank deeper",
    Fate.FREED: "got free",
    Fate.THROUGH: "got through the wire",
    Fate.CAUGHT: "was caught in the wire",
    Fate.UNLOADED: "let its passengers out",
    Fate.AMBUSHED: "was ambushed",
    Fate.VANISHED: "slipped out of sight",
    Fate.REBUILT: "was rebuilt",
}
_WITHSTOOD = {
    Trial.MORALE: ("held", "TA-B6"),
    Trial.PIN: ("was not pinned", "TA-B6"),
    Trial.INTERDICTION: ("ran the gauntlet", "TA-50"),
    Trial.SNIPER: ("was missed by the sniper", "TA-B16"),
    Trial.WOUND: ("stayed on his feet", "TA-B6"),
    Trial.RALLY: ("did not rally", "TA-B6"),
    Trial.REPAIR: ("could not mend its {weapon}", "TA-B4"),
    Trial.BOG: ("did not bog", "TA-B9"),
    Trial.FREEING: ("", "TA-B9"),
    Trial.WIRE: ("", "TA-B9"),
    Trial.KILL: ("shrugged off the hit", "TA-B8"),
    Trial.SURVIVAL: ("got out of the wreck", "TA-B8"),
    Trial.ASSAULT: ("beat off the attack", "TA-B10"),
}
_RESULTS = {
    Result.NONE: "no effect",
    Result.PIN_CHECK: "a pin check",
    Result.CHECK: "a morale check",
    Result.CHECK_1: "a morale check at +1",
    Result.CHECK_2: "a morale check at +2",
    Result.CHECK_3: "a morale check at +3",
    Result.CASUALTY: "casualties, and a check at +3",
    Result.KILL: "men killed, and the rest shaken",
}
_STRIKES = {
    Strike.MISS: "missed",
    Strike.WATER: "hit only the water over its hull",
    Strike.HIT: "hit",
    Strike.HULL: "hit the hull",
    Strike.TURRET: "hit the upper works",
    Strike.CRITICAL: "scored a critical hit",
}
_TARGETS = {
    Against.TROOPS: "{}",
    Against.UNSEEN: "whatever was in {}",
    Against.GUN_CREW: "the gun crew in {}",
    Against.RIDERS: "the men in the vehicles in {}",
    Against.WIRE: "the wire in {}",
}
_GAITS = {
    Gait.MOVE: "moved",
    Gait.ROUT: "fled",
    Gait.CRAWL: "crawled",
    Gait.ADVANCE: "advanced",
    Gait.SLIP: "slipped",
}


def lines(events: Sequence[TarawaEvent], side: str) -> Iterator[Line]:
    for event in events:
        match event:
            case Moved():
                text = (
                    f"{called(event.units)} {_GAITS[event.gait]} from {event.start} to {event.end}."
                )
                yield Line(capitalised(text))
            case Fired() if not _is_idle_blast(event):
                yield _fired(event)
            case Aimed():
                yield _aimed(event)
            case Shelled():
                text = f"{event.ship} shelled {event.target} ({event.firepower} FP)"
                yield Line.rolled(f"{text}: {_RESULTS[event.result]}.", event.roll, "TA-B14")
            case Scouted():
                scout = f"{capitalised(called([event.scout]))} in {event.scout.at}"
                yield Line(f"{scout} scouted {event.target}.", "TA-B16")
            case Befell():
                yield _befell(event)
            case Fought():
                yield _fought(event, side)


def _is_idle_blast(event: Fired) -> bool:
    """A charge at wire is also read against whoever may hide there, which is seldom news."""
    is_spare = event.follows_on and event.against is Against.UNSEEN and CHARGE in event.weapons
    return is_spare and not event.roll.success


def _fired(event: Fired) -> Line:
    target = _TARGETS[event.against].format(event.target)
    places = listed(dict.fromkeys(firer.at for firer in event.firers))
    who = f"{capitalised(called(event.firers))} in {places}"
    if event.follows_on:
        start = f"That fell on {target}"
    elif CHARGE in event.weapons:
        start = f"{who} used {tally(event.weapons)} on {target}"
    else:
        start = f"{who} fired on {target}"
    outcome = _RESULTS[event.result]
    if event.against is Against.WIRE:
        outcome = "a gap is blown" if event.roll.success else "it stands"
    terms = [f"{event.firepower:g} FP", "cowered" * event.cowered, itemised(event.modifiers)]
    text = f"{start} ({', '.join(filter(None, terms))}): {outcome}."
    if not event.column:
        return Line(text, "TA-B4")
    return Line.rolled(text, event.roll, "TA-G16" if event.against is Against.WIRE else "TA-B4")


def _aimed(event: Aimed) -> Line:
    gun = f"Our {event.firer.name}'s" if event.firer.name else "An enemy"
    target = f"{called([event.vehicle])} in {event.target}" if event.vehicle else event.target
    terms = f" ({itemised(event.modifiers)})" if event.modifiers else ""
    text = f"{gun} {event.weapon} in {event.firer.at} fired at {target}{terms}, and "
    rule = "TA-38" if event.strike is Strike.WATER else "TA-B8"
    line = Line.rolled(f"{text}{_STRIKES[event.strike]}.", event.roll, rule)
    return replace(line, telling=event.strike not in (Strike.MISS, Strike.WATER))


def _befell(event: Befell) -> Line:
    withstood, rule = _WITHSTOOD[event.trial] if event.trial else ("", "")
    deed = FATES.get(event.fate, withstood).format(weapon=event.weapon)
    text = f"{capitalised(called([event.who]))} in {event.who.at} {deed}."
    line = Line.rolled(text, event.roll, rule or "TA-B10") if event.roll else Line(text, rule)
    return replace(line, telling=event.fate not in (Fate.UNCHANGED, Fate.REVEALED, Fate.UNLOADED))


def _fought(event: Fought, side: str) -> Line:
    who = "We" if event.side == side else "The enemy"
    how = " hand to hand" * event.hand_to_hand
    terms = ", ".join(
        filter(None, [f"{event.attack:g} to {event.defence:g}", itemised(event.modifiers)])
    )
    outcome = "no effect"
    if event.roll.success:
        outcome = "casualties" if event.roll.total == event.roll.at_most else "no survivors"
    return Line.rolled(
        f"{who} attacked{how} in {event.at} ({terms}): {outcome}.", event.roll, "TA-B10"
    )
