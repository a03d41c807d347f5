"""What a loss was worth: in build points, and for a convoy in victory points."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise

from pbem.games.atlantic.model.events import Combat, ConvoysStruck
from pbem.games.atlantic.model.state import Cargo, Seen
from pbem.games.atlantic.model.terms import Alliance, Arm, Power
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.report.turns import Told
from pbem.games.atlantic.rules import shipping, victory
from pbem.games.atlantic.rules.view import Known

AtSea = Mapping[Power, Mapping[str, int]]


def to_replace(theatre: Theatre, unit: Seen, *, plane_only: bool = False) -> int:
    """A plane is lost with its pilot, and a carrier with both."""
    rating, pilot = theatre.classes[unit.unit_class], theatre.scenario.production.pilot.cost
    if rating.kind.arm is Arm.AIRCRAFT:
        return sum(rating.cost) + pilot
    plane = sum(theatre.classes[unit.plane].cost) + pilot if unit.plane else 0
    return plane if plane_only else plane + sum(rating.cost)


def points_lost(theatre: Theatre, known: Known, turns: Iterable[Told]) -> Counter[str]:
    """What the attacks on each area's convoys took off the Allies' lead."""
    lost: Counter[str] = Counter()
    for told in turns:
        for struck in (event for event in told if isinstance(event, ConvoysStruck)):
            before, after = (
                _swing(theatre, known, struck, at_sea) for at_sea in (struck.before, struck.after)
            )
            lost.update(_shared_out(max(0, before - after), _blame(struck, told)))
    return lost


def _swing(theatre: Theatre, known: Known, struck: ConvoysStruck, at_sea: AtSea) -> int:
    british, american = (at_sea[power] for power in Alliance.ALLIES.powers)
    lent = known.trade(theatre).resources_lent
    passages = shipping.Trade(theatre, struck.situation, british, american, lent).ship()
    oil = shipping.count(passages, Cargo.AMERICAN_OIL)
    allied, axis = victory.points(theatre.scenario, shipping.delivered(passages), oil)
    return allied - axis


def _blame(struck: ConvoysStruck, told: Told) -> Counter[str]:
    """The points still missing where there were hits, or if all were made good, those hit."""
    hit = convoy_points_hit(told)
    missing = Counter(
        {
            area: sum(
                at.get(area, 0) - struck.after[p].get(area, 0) for p, at in struck.before.items()
            )
            for area in hit
        }
    )
    return +missing or hit


def convoy_points_hit(told: Told) -> Counter[str]:
    hit: Counter[str] = Counter()
    for combat in (event for event in told if isinstance(event, Combat)):
        hit[combat.area] += sum(b.sunk + b.aborted for b in combat.share(Alliance.AXIS).blows)
    return +hit


def _shared_out(points: int, weights: Counter[str]) -> dict[str, int]:
    """In whole points that add up."""
    areas, sizes = zip(*weights.most_common(), strict=True)
    marks = [round(points * size / weights.total()) for size in accumulate(sizes, initial=0)]
    return {area: end - start for area, (start, end) in zip(areas, pairwise(marks), strict=True)}
