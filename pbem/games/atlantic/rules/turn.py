"""A turn in progress: the state, its dice, and who is told what."""

from dataclasses import dataclass, field

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.games.atlantic.model.events import AtlanticEvent, Hindrance
from pbem.games.atlantic.model.scenario import AtlanticScenario
from pbem.games.atlantic.model.state import Seen, State, Unit
from pbem.games.atlantic.model.terms import Alliance, Power, Weather
from pbem.games.atlantic.model.theatre import Theatre


@dataclass
class Turn:
    theatre: Theatre
    state: State
    dice: Dice
    journal: Journal[AtlanticEvent]
    round: int = 0
    weather: Weather = Weather.FINE
    """In the north."""
    initiative: Alliance | None = None
    sailed: set[str] = field(default_factory=set)
    """Units that have made a move or been at sea."""
    in_line: dict[str, str] = field(default_factory=dict)
    """Where each submarine began the turn in a patrol line. It must end it in port."""
    unstruck: dict[Power, dict[str, int]] | None = None
    """The convoy points at sea just before the first of them were hit."""
    held: dict[str, Hindrance] = field(default_factory=dict)
    """Why each unit that has somewhere to go has not gone."""
    stations: dict[str, Seen] = field(default_factory=dict)
    convoys_sunk: int = 0
    submarines_sunk: int = 0

    @property
    def scenario(self) -> AtlanticScenario:
        return self.theatre.scenario

    @property
    def number(self) -> int:
        return self.state.situation.turn

    @property
    def year(self) -> int:
        return self.scenario.year(self.number)

    def convoys_at_sea(self) -> dict[Power, dict[str, int]]:
        return {navy.power: dict(navy.convoys.at_sea) for navy in self.state.of(Alliance.ALLIES)}

    def is_at_war(self, power: Power) -> bool:
        return power in self.state.situation.at_war

    def weather_in(self, area: str) -> Weather:
        """The south is fine, or poor while there is a storm in the north (AT-82)."""
        if not self.theatre.areas[area].south:
            return self.weather
        return Weather.POOR if self.weather is Weather.STORM else Weather.FINE

    def tell(self, audience: Alliance | Power, event: AtlanticEvent) -> None:
        """Whatever a power learns, its partner learns too (AT-F5)."""
        alliance = audience.alliance if isinstance(audience, Power) else audience
        self.journal.tell(self.theatre.sides_of(alliance), event)

    def announce(self, event: AtlanticEvent) -> None:
        self.journal.tell(self.scenario.side_ids, event)


def seen(theatre: Theatre, unit: Unit, by: Alliance) -> Seen:
    """Submarines are numbered as they are built, so the enemy never learns their names."""
    entry = theatre.roster[unit.name]
    is_nameless = theatre.is_hidden(unit.name) and entry.power.alliance is not by
    name = "" if is_nameless else unit.name
    return Seen(entry.power, unit.place, unit.box or 0, entry.rating.name, name, unit.plane)
