"""Places, powers and units in words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pbem.engine.prose import capitalised, counted, listed
from pbem.games.atlantic.model.events import Hindrance
from pbem.games.atlantic.model.state import Arrival, Seen, Stage
from pbem.games.atlantic.model.terms import CONVOY_POINT, PILOT, Alliance, Kind, Power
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
        tally = Counter(kinds)
        return listed(counted(tally[kind], kind) for kind in Kind if tally[kind])

    def units(self, names: Sequence[str]) -> str:
        """A few by name, and more by type."""
        if len(names) <= _MOST_NAMED:
            return listed(names)
        return self.kinds(self.theatre.rating(name).kind for name in names)

    def kind_of(self, unit: Seen) -> Kind:
        return self.theatre.classes[unit.unit_class].kind

    def seen(self, unit: Seen) -> str:
        return unit.name or indefinite(f"{self.adjective(unit.power)} submarine")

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


def indefinite(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"
