"""A Samar report: the news, the position, the orders, the fighting and the damage sheets."""

from collections.abc import Iterator

from pbem.engine.briefing import Account, Briefing, Table
from pbem.engine.hexes import COMPASS
from pbem.engine.prose import capitalised, counted, listed
from pbem.games.samar.model.events import Deployed, Exited, TurnedAway
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.scenario import enemy_of
from pbem.games.samar.model.sea import INITIALS, bearing, hex_name
from pbem.games.samar.model.state import fleet, nearest, stacks
from pbem.games.samar.model.tables import ALLIES, JAPAN, Kind
from pbem.games.samar.orders.wording import hexes, kinds_of, period, the
from pbem.games.samar.report.actions import accounts
from pbem.games.samar.report.damage_sheets import damage_sheets
from pbem.games.samar.report.history import hits_in
from pbem.games.samar.report.losses import losses
from pbem.games.samar.report.order_results import orders_table
from pbem.games.samar.report.setbacks import setbacks
from pbem.games.samar.report.standing import kuritas_mind, score_note
from pbem.games.samar.report.voice import Voice
from pbem.games.samar.rules import victory
from pbem.games.samar.rules.view import Known, SamarView

_COURSES = {COMPASS.index(way): short for short, way in INITIALS.items() if way in COMPASS}


def brief(roster: Roster, view: SamarView) -> Briefing:
    known = view.known
    sections: list[Account | Table] = []
    if view.events:
        sections += accounts(roster, view)
        sections += [orders_table(roster, view)] if view.orders else []
    sides = (view.side, enemy_of(view.side)) if known.round else (view.side,)
    sections += [_position(known, side) for side in sides if fleet(known.ships, side)]
    sections += [damage_sheets(roster, known, side) for side in sides]
    return Briefing(
        moment=f"end of {period(roster, known)}" if known.round else "before the set-up",
        score=victory.score(roster, known.ships),
        news=tuple(_news(roster, view) if known.round else _opening(view.side)),
        ahead=() if view.outcome else tuple(_ahead(roster, known)),
        sections=tuple(sections),
        losses=tuple(losses(roster, view)),
        setbacks=tuple(setbacks(roster, view)),
        score_note=score_note(roster, known),
    )


def _opening(side: str) -> Iterator[str]:
    if side == ALLIES:
        yield "Dawn, 25 October. Pagoda masts are rising to the north-west of Taffy 3."
    else:
        yield "Dawn, 25 October. The Center Force has American carriers in sight to the south-east."
    yield "The battle lasts until Admiral Kurita breaks off the chase."


def _news(roster: Roster, view: SamarView) -> Iterator[str]:
    known = view.known
    if view.happened(Deployed):
        yield "Both fleets are on the chart."
    elif view.events:
        hits = [roster.group_of[hit.ship].side == view.side for hit in hits_in(view.events)]
        yield f"We scored {counted(hits.count(False), 'hit')} and took {hits.count(True)}."
    if turned := [name for event in view.happened(TurnedAway) for name in event.ships]:
        yield f"Torpedoes forced {Voice(roster, view.side).ships(turned)} to turn away."
    if exited := [event.ship for event in view.happened(Exited)]:
        yield f"{capitalised(Voice(roster, view.side).ships(exited))} got clean away."
    if known.end:
        yield f"The battle is over: {known.end}."
    carriers = [ship for ship in known.ships if ship.kind is Kind.CARRIER and ship.in_play]
    if carriers and not known.end:
        hunters = known.theirs if view.side == ALLIES else known.ours
        gap = min(ship.at.distance(carrier.at) for ship in hunters for carrier in carriers)
        japanese, allied = map(Voice(roster, view.side).whose, (JAPAN, ALLIES))
        where = f"{hexes(gap)} from" if gap else "in among"
        yield f"{capitalised(japanese)} nearest ship is {where} {allied} carriers."


def _ahead(roster: Roster, known: Known) -> Iterator[str]:
    if known.round == 0:
        yield "Choose your set-up in secret. The one shown was drawn at random."
        if known.side == ALLIES:
            yield "Put two escorts in each hex, and split the destroyers two and one (SA-6)."
        else:
            yield f"A hex holds {roster.scenario.sea.ships_in_a_hex} ships at most (SA-B3)."
            if roster.scenario.fire.turn_away_cycles:
                yield "One torpedo attack turns away all the heavy ships in a hex (SA-B14)."
        return
    cycle = f", cycle {known.cycle + 1}" if roster.by_cycle else ""
    yield f"Next is round {known.round}{cycle}."
    if known.initiative:
        yield f"{capitalised(the(known.initiative))} will move second."
    yield from kuritas_mind(roster, known)
    played = roster.cycles_by(known.round, known.cycle)
    if turning := [s.name for s in known.ships if s.in_play and s.cycles_still_turning(played)]:
        ships = capitalised(Voice(roster, known.side).ships(turning))
        yield f"{ships} will lose more moves in running from torpedoes (SA-B14)."
    if flights := [flight.aircraft for flight in known.command.flights]:
        kinds = (counted(flights.count(each), f"{each} flight") for each in dict.fromkeys(flights))
        yield f"We have {listed(kinds)} ready."


def _position(known: Known, side: str) -> Table:
    ships, others = fleet(known.ships, side), fleet(known.ships, enemy_of(side))
    rows = []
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
    title, foe = ("Our", "theirs") if side == known.side else ("Their", "ours")
    columns = ("Group", "Ships", "Hex", "Course", "Speed", f"Nearest of {foe}")
    return Table(f"{title} position", columns, tuple(rows))
