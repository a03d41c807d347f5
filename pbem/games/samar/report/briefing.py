"""A Samar report: the news, the position, the orders, the fighting and the damage sheets."""

from collections.abc import Iterator

from pbem.engine.briefing import Account, Briefing, Table
from pbem.engine.hexes import COMPASS
from pbem.engine.prose import capitalised, counted, listed
from pbem.games.samar.model.events import Deployed, Exited, NerveTested
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.scenario import enemy_of
from pbem.games.samar.model.sea import INITIALS, bearing, hex_name
from pbem.games.samar.model.state import nearest, stacks
from pbem.games.samar.model.tables import ALLIES, Kind
from pbem.games.samar.orders.wording import called, hexes, kinds_of, period, the
from pbem.games.samar.report.actions import accounts, hits_in
from pbem.games.samar.report.damage_sheets import damage_sheets
from pbem.games.samar.report.order_results import orders_table
from pbem.games.samar.rules import ending
from pbem.games.samar.rules.view import Known, SamarView

_COURSES = {COMPASS.index(way): short for short, way in INITIALS.items() if way in COMPASS}


def brief(roster: Roster, view: SamarView) -> Briefing:
    known = view.known
    sections: list[Account | Table] = []
    if view.events:
        sections += accounts(roster, view)
        sections += [orders_table(roster, view)] if view.orders else []
    sections.append(_position(known))
    sides = (view.side, enemy_of(view.side)) if known.round else (view.side,)
    sections += [damage_sheets(roster, known, side) for side in sides]
    return Briefing(
        moment=f"end of {period(roster, known)}" if known.round else "before the set-up",
        score=ending.score(roster, known.ships),
        news=tuple(_news(roster, view) if known.round else _opening(roster, view.side)),
        ahead=() if view.outcome else tuple(_ahead(roster, known)),
        sections=tuple(sections),
    )


def _opening(roster: Roster, side: str) -> Iterator[str]:
    if side == ALLIES:
        yield "Dawn, 25 October. Pagoda masts are rising to the north-west of Taffy 3."
    else:
        yield "Dawn, 25 October. The Center Force has American carriers in sight to the south-east."
    carriers = counted(roster.scenario.ending.carriers_to_sink, "carrier")
    yield f"Japan wins by sinking {carriers} and scoring more points, before Kurita breaks off."


def _news(roster: Roster, view: SamarView) -> Iterator[str]:
    known = view.known
    if view.happened(Deployed):
        yield "Both fleets are on the chart."
    sunk = {each.ship for hit in hits_in(view.events) for each in hit.with_critical() if each.sank}
    for side in (view.side, enemy_of(view.side)):
        if lost := [ship.name for ship in known.ships if ship.side == side and ship.name in sunk]:
            yield f"We lost {listed(lost)}." if side == view.side else f"We sank {listed(lost)}."
    if view.events and not sunk and not view.happened(Deployed):
        hits = [roster.group_of[hit.ship].side == view.side for hit in hits_in(view.events)]
        scored = counted(hits.count(False), "hit")
        yield f"No ship sank. We scored {scored} and took {hits.count(True)}."
    for test in view.happened(NerveTested):
        if test.roll.success:
            yield f"{test.ship} fled from {test.attacker}'s torpedoes, and is out of the battle."
    if exited := [event.ship for event in view.happened(Exited)]:
        yield f"{called(roster, exited)} got clean away."
    if known.end:
        yield f"The battle is over: {known.end}."
    needed, count = roster.scenario.ending.carriers_to_sink, ending.carriers_sunk(known.ships)
    needs = "needed" if known.end else "needs"
    yield f"Japan {needs} {counted(needed, 'carrier')}, and has sunk {count or 'none'}."
    carriers = [ship for ship in known.ships if ship.kind is Kind.CARRIER and ship.in_play]
    if carriers and not known.end:
        hunters = known.theirs if view.side == ALLIES else known.ours
        gap = min(ship.at.distance(carrier.at) for ship in hunters for carrier in carriers)
        yield f"The range to the carriers is {hexes(gap)}."


def _ahead(roster: Roster, known: Known) -> Iterator[str]:
    if known.round == 0:
        yield "Choose your set-up in secret. The form holds one that was drawn at random."
        if known.side == ALLIES:
            yield "Put two escorts in each hex, and split the destroyers two and one (SA-6)."
        else:
            yield f"A hex holds {roster.scenario.sea.ships_in_a_hex} ships at most (SA-B3)."
        return
    rules = roster.scenario.ending
    cycle = f", cycle {known.cycle + 1}" if roster.by_cycle else ""
    yield f"Next is round {known.round}{cycle}."
    if known.initiative:
        yield f"{capitalised(the(known.initiative))} will move second."
    if known.round == rules.last_round:
        yield "This round is the last."
    elif quits := ending.break_off_up_to(rules, known.round):
        yield f"When it ends, Kurita breaks off on a roll of {quits} or less."
    else:
        yield "Kurita will not break off yet."
    if flights := [flight.aircraft for flight in known.command.flights]:
        kinds = (counted(flights.count(each), f"{each} flight") for each in dict.fromkeys(flights))
        yield f"We have {listed(kinds)} ready."


def _position(known: Known) -> Table:
    rows = []
    for ships, others in ((known.ours, known.theirs), (known.theirs, known.ours)):
        for stack in stacks(ships):
            at, closest = stack[0].at, "not yet seen" if known.round == 0 else "none"
            if others:
                other = nearest(others, at)
                way = f"{at.distance(other.at)} {bearing(at, other.at)}"
                closest = f"{other.name}, {'same hex' if other.at == at else way}"
            whole = len(stack) > 2 and len(stack) == sum(s.group == stack[0].group for s in ships)
            names = kinds_of(stack) if whole else ", ".join(ship.name for ship in stack)
            speed = str(min(ship.speed for ship in stack))
            course = "/".join(dict.fromkeys(_COURSES[ship.heading] for ship in stack))
            rows.append((stack[0].group, names, hex_name(at), course, speed, closest))
    columns = ("Group", "Ships", "Hex", "Course", "Speed", "Nearest foe")
    return Table("The position", columns, tuple(rows))
