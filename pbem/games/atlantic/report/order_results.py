"""What came of a side's orders in one turn, in words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from pbem.engine.briefing import Line
from pbem.engine.prose import counted, listed
from pbem.games.atlantic.model import events
from pbem.games.atlantic.model.events import AtlanticEvent
from pbem.games.atlantic.model.terms import Power
from pbem.games.atlantic.orders.wording import HINDRANCES, Words, not_bought, purchases
from pbem.games.atlantic.rules.view import Known


def patrol_lines(words: Words, known: Known, told: Sequence[AtlanticEvent]) -> Iterator[Line]:
    """A paragraph for each force, and one for the convoys."""
    by_force: dict[tuple[Power, str], list[events.ForceEvent]] = defaultdict(list)
    for event in told:
        if isinstance(event, events.ActionChanged):
            cause = "for want of gas" if event.for_want_of_gas else "since it is now at war"
            text = f"{words.subject(event.power)}'s action in round {event.round} became "
            rule = "AT-26" if event.for_want_of_gas else "AT-48"
            yield Line(f"{text}{event.taken}, {cause}.", rule, telling=True)
        elif isinstance(event, events.ForceEvent) and not isinstance(event, events.Joined):
            by_force[event.power, event.force].append(event)
    for (power, force), happenings in sorted(by_force.items()):
        yield _patrol(words, known.title(words.theatre, power, force), happenings)
    yield from _convoy_moves(words, [e for e in told if isinstance(e, events.ConvoysMoved)])


def _patrol(words: Words, force: str, happenings: Sequence[events.ForceEvent]) -> Line:
    everyone = {unit for event in happenings for unit in event.units}
    rule, thwarted, sentences = "AT-83", False, list[str]()
    deeds: dict[tuple[str, str], list[str]] = defaultdict(list)
    for event in happenings:
        deeds[_deed(words, event)] += event.units
    subject = ""
    for (deed, cause), units in deeds.items():
        who = force if set(units) == everyone else words.units(list(dict.fromkeys(units)))
        said = re.sub("^was ", "were ", deed) if who != force and len(set(units)) > 1 else deed
        rule, thwarted = cause or rule, thwarted or bool(cause)
        if who == subject:
            sentences[-1] += f", then {said}"
        else:
            sentences.append(f"{who} {said}")
        subject = who
    text = f"{'. '.join(sentences)}."
    return Line(text if text.startswith(force) else f"{force}: {text}", rule, telling=thwarted)


def _deed(words: Words, event: events.ForceEvent) -> tuple[str, str]:
    """What a force did, and the rule if that was not what it was told to do."""
    match event:
        case events.Sailed():
            verb = "flew" if words.theatre.is_plane(event.units[0]) else "sailed"
            start, end = words.the(event.way[0]), event.way[-1]
            if event.intercepted:
                return f"left {start} and was intercepted {words.at(end)}", "AT-87"
            box = "" if event.box is None else f" (box {event.box})"
            return f"{verb} to {words.the(end)}{box} in round {event.round}", ""
        case events.Covered():
            return f"flew out to a convoy {words.at(event.area)}", ""
        case events.Held():
            cause, rule = HINDRANCES[event.cause]
            return f"could not go where it was sent, as {cause}", rule
        case events.LayLow() if event.asw is None:
            return "lay low with no convoy to attack", "AT-96"
        case events.LayLow():
            return f"lay low before an escort of {event.asw} ASW", "AT-96"
        case events.Withdrew():
            return "broke off for port", "AT-105"
        case events.Casualty(fate=events.Fate.ABORTED):
            return f"was driven off to {event.place}", "AT-104"
        case events.Casualty(fate=events.Fate.DAMAGED):
            return "went for repair", "AT-104"
        case events.Casualty():
            is_plane = words.theatre.is_plane(event.units[0])
            return "was shot down" if is_plane else "was sunk", "AT-104"
        case events.Stayed() if words.theatre.forms_lines(words.theatre.arm(event.units[0])):
            line = f"a patrol line {words.at(event.area)} in box {event.box}"
            return f"hid, and formed {line}", "AT-109"
        case events.Stayed():
            return f"stayed {words.at(event.area)}, now in box {event.box}", ""
        case events.Returned() if event.despite_orders:
            cause, rule = HINDRANCES[event.despite_orders]
            return f"put in at {event.port} and not as ordered, as {cause}", rule
        case events.Returned() if words.theatre.forms_lines(words.theatre.arm(event.units[0])):
            return f"returned to {event.port} to refit", ""
        case events.Returned() if event.could_not_stay:
            return f"returned to {event.port}, as nothing can stay in box 0", "AT-88"
        case events.Returned():
            return f"returned to {event.port}", ""
    raise TypeError(event)


def _convoy_moves(words: Words, moves: Sequence[events.ConvoysMoved]) -> Iterator[Line]:
    rounds: dict[int, Counter[str]] = defaultdict(Counter)
    for move in moves:
        rounds[move.round][move.area] += move.points
    for number, areas in rounds.items():
        sent = listed(f"{points} to {words.the(area)}" for area, points in areas.items())
        yield Line(f"Convoy points were sent in round {number}: {sent}.", "AT-91")


def production_lines(words: Words, told: Sequence[AtlanticEvent]) -> Iterator[Line]:
    for earned in (event for event in told if isinstance(event, events.Earned)):
        yield from _accounts(words, earned, told)
    for event in told:
        if isinstance(event, events.Refuelled):
            left = [*event.left_spent]
            left += [counted(event.convoys_left_spent, "convoy point")] * bool(
                event.convoys_left_spent
            )
            short = f" There was none for {listed(left)}." if left else ""
            yield Line(f"The fleet used {event.oil} oil.{short}", "AT-25", telling=bool(left))
        elif isinstance(event, events.Evacuated):
            text = f"{words.units(event.units)} fell back to {event.port}, and will miss a turn."
            yield Line(text, "AT-13", telling=True)


def _accounts(words: Words, earned: events.Earned, told: Sequence[AtlanticEvent]) -> Iterator[Line]:
    power, subject = earned.power, words.subject(earned.power)
    own = [event for event in told if getattr(event, "power", None) is power]
    capped = f" of a possible {earned.allowance}" * (earned.points < earned.allowance)
    deeds = [f"earned {counted(earned.points, 'build point')}{capped}"]
    for loan in (event for event in own if isinstance(event, events.Lent)):
        lack = "points or convoys" if power is Power.USA else "points"
        short = f" of {loan.ordered} (for want of {lack})" * (loan.points < loan.ordered)
        deeds.append(f"lent {loan.points}{short}")
    bought = [event for event in own if isinstance(event, events.Bought)]
    text = f"{subject} {listed(deeds)}."
    if bought:
        text += f" It bought {purchases(words.theatre, bought, name_planes=True)}."
    if scrapped := [plane for each in bought for plane in each.scrapped]:
        text += f" It scrapped {listed(scrapped)}."
    skipped = [event for event in own if isinstance(event, events.Skipped)]
    yield Line(
        f"{text} {not_bought(skipped, 'could not')}".strip(), "AT-16" if capped else "AT-106"
    )
    arrivals = [event.arrival for event in own if isinstance(event, events.Arrived)]
    postings: dict[str, list[str]] = defaultdict(list)
    for event in own:
        if isinstance(event, events.Joined):
            postings[f"{event.force} at {event.port}"] += event.units
    joined = [f" {listed(units)} joined {force}." for force, units in postings.items()]
    if arrivals:
        yield Line(f"{subject} received {words.arrivals(arrivals)}.{''.join(joined)}", "AT-107")
