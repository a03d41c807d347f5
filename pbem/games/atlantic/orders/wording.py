"""Places, powers and units in words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from pbem.engine.prose import capitalised, counted, listed
from pbem.games.atlantic.model import events
from pbem.games.atlantic.model.events import Hindrance
from pbem.games.atlantic.model.state import Arrival, Seen, Stage
from pbem.games.atlantic.model.terms import (
    COMPLETE,
    CONVOY_POINT,
    PILOT,
    REPAIR,
    Alliance,
    Kind,
    Power,
)
from pbem.games.atlantic.model.theatre import Theatre

ALLIANCES = {Alliance.ALLIES: "the Allies", Alliance.AXIS: "the Axis"}

# Each cause, and its rule.
HINDRANCES = {
    Hindrance.NEUTRAL: ("a neutral Italy must pass", "AT-47"),
    Hindrance.SPENT: ("spent units cannot move", "AT-83"),
    Hindrance.OUT_OF_REACH: ("it is out of reach", "AT-83"),
    Hindrance.NO_MOVE: ("no naval move was left", "AT-77"),
    Hindrance.NO_MISSION: ("no air mission was left", "AT-50"),
    Hindrance.STORM: ("nothing flies in a storm", "AT-82"),
    Hindrance.SHORT_TURN: ("the turn ended before its round", "AT-81"),
    Hindrance.AIRBORNE: ("aircraft must land before they fly elsewhere", "AT-84"),
    Hindrance.PORT_CLOSED: ("that port is not open to it", "AT-88"),
}

_MOST_NAMED = 3
_MIXES_REMEMBERED = 256


class Words:
    def __init__(self, theatre: Theatre) -> None:
        self.theatre = theatre

    def power(self, power: Power) -> str:
        sheet = self.theatre.scenario.powers[power]
        return f"{sheet.article} {sheet.name}".strip()

    def subject(self, power: Power) -> str:
        return capitalised(self.power(power))

    def adjective(self, power: Power) -> str:
        return self.theatre.scenario.powers[power].adjective

    def at(self, place: str) -> str:
        """Such as `in the North Sea`, `off Cape St Vincent` or `at Kiel`."""
        area = self.theatre.areas.get(place)
        return f"{area.where} {place}" if area else f"at {place}"

    def the(self, place: str) -> str:
        return self.at(place).partition(" ")[2]

    def places(self, places: Iterable[str], joiner: str = "and") -> str:
        return listed(map(self.the, places), joiner)

    def kinds(self, kinds: Iterable[Kind]) -> str:
        return _kinds(tuple(kinds))

    def units(self, names: Sequence[str]) -> str:
        """A few by name, and more by type."""
        if len(names) <= _MOST_NAMED:
            return listed(names)
        return self.kinds(self.theatre.rating(name).kind for name in names)

    def kind_of(self, unit: Seen) -> Kind:
        return self.theatre.classes[unit.unit_class].kind

    def roll_call(self, units: Sequence[Seen]) -> str:
        nameless = Counter(unit.unit_class for unit in units if not unit.name)
        parts = [unit.name for unit in units if unit.name]
        parts += [f"{n} submarine{'s' * (n > 1)} ({_model(c)})" for c, n in nameless.items()]
        return listed(parts)

    def arrivals(self, arrivals: Iterable[Arrival]) -> str:
        tally: Counter[tuple[Stage, str]] = Counter()
        for arrival in arrivals:
            tally[arrival.stage, arrival.name] += arrival.count
        return listed(_arrival(stage, name, number) for (stage, name), number in tally.items())


@lru_cache(maxsize=_MIXES_REMEMBERED)
def _kinds(kinds: tuple[Kind, ...]) -> str:
    """Every form asks this of every force."""
    tally = Counter(kinds)
    return listed(counted(tally[kind], kind) for kind in Kind if tally[kind])


def _model(unit_class: str) -> str:
    return unit_class.removesuffix(" submarine") + " class"


def _arrival(stage: Stage, name: str, number: int) -> str:
    return {
        Stage.HULL: f"the hull of {name}",
        Stage.UNIT: name,
        Stage.TRANSFER: f"{name} (for the Transfer Pool)",
        Stage.CONVOY_POINTS: counted(number, CONVOY_POINT),
        Stage.PILOT: counted(number, PILOT),
        Stage.CARRIER_PLANE: counted(number, name),
    }[stage]


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def purchases(theatre: Theatre, bought: Sequence[events.Bought], *, name_planes: bool) -> str:
    tally = Counter((_thing(theatre, each, name_planes), each.cost, each.due) for each in bought)
    return listed(
        f"{thing if is_named else counted(number, thing)} ({number * cost} BP, {theatre.date(due)})"
        for ((thing, is_named), cost, due), number in tally.items()
    )


def _thing(theatre: Theatre, bought: events.Bought, name_planes: bool) -> tuple[str, bool]:
    if bought.item in (COMPLETE, REPAIR):
        return f"the {'repair' if bought.item == REPAIR else 'completion'} of {bought.unit}", True
    if bought.item == bought.unit and bought.unit in theatre.roster:
        return bought.unit, True
    if name_planes and theatre.is_plane(bought.unit):
        return bought.unit, True
    is_hull = bought.unit in theatre.roster and len(theatre.rating(bought.unit).cost) > 1
    return f"{bought.item} hull" if is_hull else bought.item, False


def not_bought(skipped: Sequence[events.Skipped], cannot: str) -> str:
    def thing(each: events.Skipped) -> str:
        if each.item in (COMPLETE, REPAIR):
            return f"to {each.item} {each.unit}"
        return each.item if each.item[0].isupper() else f"the next {each.item}"

    dear = dict.fromkeys(thing(each) for each in skipped if each.cost is not None)
    sold_out = dict.fromkeys(each.item for each in skipped if each.cost is None and not each.unit)
    awaited = dict.fromkeys(each.unit for each in skipped if each.cost is None and each.unit)
    sentences = [f"It {cannot} afford {listed(dear, 'or')}."] if dear else []
    sentences += [f"Its pool has no {listed(sold_out, 'or')} left."] if sold_out else []
    sentences += [f"{listed(awaited)} must first join its Transfer Pool."] if awaited else []
    return " ".join(sentences)
