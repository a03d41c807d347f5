"""Why orders did not go as they were forecast, which was in fine weather with no enemy."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from pbem.engine.prose import counted, listed
from pbem.games.atlantic.model import events
from pbem.games.atlantic.model.events import Fate, Hindrance
from pbem.games.atlantic.model.terms import CONVOY_POINT, Weather
from pbem.games.atlantic.orders.wording import HINDRANCES, Words
from pbem.games.atlantic.report.turns import Told, ending
from pbem.games.atlantic.report.worth import convoy_points_hit
from pbem.games.atlantic.rules.convoys import cargoes_for
from pbem.games.atlantic.rules.shipping import Trade
from pbem.games.atlantic.rules.view import Known, supposed_state

_MOST_DATES = 2


def setbacks(words: Words, known: Known, turns: Mapping[int, Told]) -> Iterator[str]:
    """Each kind is told once, however many turns the exchange played."""
    theatre, first = words.theatre, min(turns, default=0)
    by_date = {
        theatre.date(number): _Turn(words, known, told, was_forecast=number == first)
        for number, told in turns.items()
    }

    def dated(text: str, dates: Sequence[str]) -> str:
        when = listed(dates) if len(dates) <= _MOST_DATES else f"In {len(dates)} turns"
        return f"{when}: {text}" if len(turns) > 1 else text

    for number, (date, turn) in zip(turns, by_date.items(), strict=True):
        if broken := list(turn.routes(number)):
            yield from [dated(" ".join(broken), [date])] if len(turns) > 1 else broken
    fates: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for date, turn in by_date.items():
        for fate, forces in turn.forces(name_units=len(turns) == 1):
            fates[fate][date] = forces
    for fate, times in fates.items():
        names = dict.fromkeys(name for forces in times.values() for name in forces)
        yield dated(f"{listed(names)} {fate}.", list(times))
    for date, turn in by_date.items():
        yield from (dated(text, [date]) for text in turn.powers())


class _Turn:
    def __init__(self, words: Words, known: Known, told: Told, *, was_forecast: bool) -> None:
        self.words, self.known, self.told, self.was_forecast = words, known, told, was_forecast
        self.own = [event for event in told if getattr(event, "power", None) in known.powers]
        self.was_cut_short = any(
            isinstance(event, events.TurnCutShort) and event.roll.success for event in told
        )
        self.was_stormy = any(
            isinstance(event, events.WeatherRolled) and event.weather is Weather.STORM
            for event in told
        )
        self.struck = convoy_points_hit(told)

    def routes(self, number: int) -> Iterator[str]:
        known, by_cause = self.known, defaultdict[str, list[str]](list)
        ended = ending(known, number, self.told)
        if not (self.struck and ended and ended.shortfalls):
            return
        then = replace(known, situation=replace(known.situation, turn=number))
        trade = Trade.of(self.words.theatre, supposed_state(self.words.theatre, then))
        for navy in known.own:
            for name, route in sorted(navy.orders.routes.items()):
                if not cargoes_for(trade, route):
                    continue
                loads = [p for p in ended.passages if (p.route, p.flag) == (name, navy.power)]
                carried = sum(load.count for load in loads)
                short = [area for area in route.sail if area in ended.shortfalls]
                if carried < route.points and short and (cause := self._break(route.sail, short)):
                    by_cause[cause].append(f"{name} carried {carried} of {route.points}")
        for cause, routes in by_cause.items():
            yield f"{listed(routes)}: {cause}."

    def _break(self, sail: Sequence[str], short: Sequence[str]) -> str:
        if hit := [area for area in sail if self.struck[area]]:
            points = counted(sum(self.struck[area] for area in hit), CONVOY_POINT)
            where = listed(map(self.words.at, hit))
            return (
                f"the enemy sank or scattered {points} {where}, and the break stayed open (AT-93)"
            )
        moves = [event for event in self.told if isinstance(event, events.ConvoysMoved)]
        if any(move.origin in short and move.round > 1 for move in moves):
            return "the staff took convoy points away to mend a break elsewhere (AT-92)"
        return ""

    def forces(self, *, name_units: bool) -> Iterator[tuple[str, list[str]]]:
        """Each mishap, and the forces that had it."""
        fates: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        everyone: dict[str, set[str]] = defaultdict(set)
        for event in self.own:
            if isinstance(event, events.ForceEvent) and not isinstance(event, events.Joined):
                everyone[event.force].update(event.units)
                if fate := self._fate(event):
                    fates[fate][event.force] += event.units
        for fate, forces in fates.items():
            names = (
                name
                if set(units) == everyone[name] or not name_units
                else f"{name} ({self.words.units(list(dict.fromkeys(units)))})"
                for name, units in forces.items()
            )
            yield fate, list(names)

    def _fate(self, event: events.ForceEvent) -> str:
        words = self.words
        match event:
            case events.Held():
                return self._delay(event.cause)
            case events.Sailed(intercepted=True):
                return f"stopped {words.at(event.way[-1])}, intercepted by an enemy patrol (AT-87)"
            case events.LayLow() if event.asw is not None:
                escort = f"an enemy escort of {event.asw} ASW"
                return f"lay low {words.at(event.area)}, deterred by {escort} (AT-96)"
            case events.LayLow() if not self.struck[event.area]:
                return f"lay low {words.at(event.area)}, with no convoy there to attack (AT-96)"
            case events.Casualty(fate=Fate.ABORTED):
                return "put back to port, driven off by the enemy (AT-104)"
            case events.Withdrew():
                return "broke off early, after losses in combat (AT-105)"
        return ""

    def _delay(self, cause: Hindrance) -> str:
        """A want of moves was in the forecast, unless the weather brought it about."""
        why, rule = HINDRANCES[cause]
        is_rationed = cause in (Hindrance.NO_MOVE, Hindrance.NO_MISSION)
        if cause is Hindrance.SHORT_TURN or (is_rationed and self.was_cut_short):
            return "did not set out before storms ended the turn early (AT-81)"
        is_backlog = cause is Hindrance.NO_MISSION and self.was_stormy
        is_new = not self.was_forecast and cause is not Hindrance.NEUTRAL
        if cause is Hindrance.STORM or is_backlog or is_new:
            return f"did not set out, as {why}{' between storms' * is_backlog} ({rule})"
        return ""

    def powers(self) -> Iterator[str]:
        was_attacked = any(
            isinstance(event, events.WarDeclared) and event.by.alliance is not self.known.alliance
            for event in self.told
        )
        for event in self.own:
            match event:
                case events.ActionChanged(for_want_of_gas=False) if was_attacked:
                    yield (
                        f"{self.words.subject(event.power)} took its usual actions, as the enemy's "
                        "declaration of war changed its allowance (AT-48)."
                    )
                    was_attacked = False
                case events.Earned() if event.points < event.allowance and self.struck:
                    yield (
                        f"{self.words.subject(event.power)} earned {event.points} of "
                        f"{event.allowance} build points, as only so many resources landed (AT-16)."
                    )
