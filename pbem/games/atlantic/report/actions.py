"""Weather, searches and combats in words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from pbem.engine.briefing import Account, Line
from pbem.engine.prose import capitalised, counted, listed
from pbem.games.atlantic.model import events
from pbem.games.atlantic.model.events import AtlanticEvent, Blow, Combat, Fate, Share
from pbem.games.atlantic.model.orders import Spend
from pbem.games.atlantic.model.terms import Alliance, Weather
from pbem.games.atlantic.orders.wording import ALLIANCES, Words

_WEATHER = {
    Weather.FINE: "fine weather",
    Weather.POOR: "poor weather",
    Weather.STORM: "a storm",
}
_FATES = {
    Fate.SUNK: "was sunk",
    Fate.DAMAGED: "was damaged",
    Fate.ABORTED: "was driven off",
    Fate.UNHARMED: "came through",
}
_AIR_FATES = {
    Fate.SUNK: "was shot down",
    Fate.ABORTED: "was turned back",
    Fate.UNHARMED: "got through",
}
_PURCHASES = {
    Spend.TYPE: "the choice of combat",
    Spend.TARGET: "the choice of a target",
    Spend.AIR_COMBAT: "+{} in the air",
    Spend.ATTACK: "+{} to their column",
    Spend.DEFENCE: "-{} to the enemy's column",
}


def combats_by_area(told: Sequence[AtlanticEvent]) -> dict[str, list[Combat]]:
    """The bloodiest first."""
    areas: dict[str, list[Combat]] = defaultdict(list)
    for event in told:
        if isinstance(event, Combat):
            areas[event.area].append(event)
    return dict(sorted(areas.items(), key=lambda each: -_convoy_losses(each[1])[0]))


def _blows(combats: Sequence[Combat], by: Alliance) -> list[Blow]:
    return [blow for combat in combats for blow in combat.share(by).blows]


def _convoy_losses(combats: Sequence[Combat]) -> tuple[int, int]:
    blows = _blows(combats, Alliance.AXIS)
    return sum(blow.sunk for blow in blows), sum(blow.aborted for blow in blows)


def convoy_news(words: Words, areas: dict[str, list[Combat]]) -> Iterator[str]:
    losses = {area: _convoy_losses(combats) for area, combats in areas.items()}
    sunk, scattered = (sum(each[part] for each in losses.values()) for part in (0, 1))
    if places := [words.at(area) for area, loss in losses.items() if any(loss)]:
        yield f"{capitalised(_convoy_toll(sunk, scattered))} {listed(places)}."
    elif areas:
        yield f"There was fighting {listed(map(words.at, areas))}, and no convoy was harmed."
    yield from ship_news(words, [combat for combats in areas.values() for combat in combats])


def _convoy_toll(sunk: int, scattered: int) -> str:
    first = sunk or scattered
    subject = f"{counted(first, 'convoy point')} {'was' if first == 1 else 'were'}"
    if not sunk:
        return f"{subject} scattered"
    return f"{subject} sunk{f' and {scattered} scattered' * bool(scattered)}"


def ship_news(words: Words, combats: Sequence[Combat]) -> Iterator[str]:
    blows = [blow for side in Alliance for blow in _blows(combats, side)]
    sunk = {blow.ship.name for blow in blows if blow.ship and blow.fate is Fate.SUNK} - {""}
    for fate in (Fate.SUNK, Fate.DAMAGED):
        ships = [blow.ship for blow in blows if blow.ship and blow.fate is fate]
        ships = [ship for ship in ships if fate is Fate.SUNK or ship.name not in sunk]
        nameless = Counter(words.adjective(ship.power) for ship in ships if not ship.name)
        names = [ship.name for ship in ships if ship.name]
        names += [counted(number, f"{flag} submarine") for flag, number in nameless.items()]
        if ships:
            yield f"{listed(names)} {'was' if len(ships) == 1 else 'were'} {fate}."
    fights = [each for combat in combats for share in combat.shares for each in share.dogfights]
    if downed := [_plane(each) for each in fights if each.fate is Fate.SUNK]:
        yield f"{listed(downed)} {'was' if len(downed) == 1 else 'were'} shot down."


def _plane(dogfight: events.Dogfight) -> str:
    bomber = dogfight.bomber
    return f"{bomber.name}'s plane" if bomber.plane else bomber.name


def battle(words: Words, area: str, combats: Sequence[Combat], date: str) -> Account:
    first = combats[0]
    allies, axis = (_strength(words, first.share(side)) for side in Alliance)
    finders = [share.alliance for share in first.shares if share.found]
    if len(finders) > 1:
        opening = f"{capitalised(axis)} met {allies}"
    else:
        hunter, quarry = (axis, allies) if finders == [Alliance.AXIS] else (allies, axis)
        opening = f"{capitalised(hunter)} found {quarry}"
    story = [f"{opening} in round {first.round}."]
    if later := list(dict.fromkeys(str(combat.round) for combat in combats[1:])):
        when = f"round{'s' * (len(later) > 1)} {listed(later)}"
        story.append(f"{counted(len(combats) - 1, 'more combat')} followed in {when}.")
    quiet = len(story)
    if any(toll := _convoy_losses(combats)):
        story.append(f"{capitalised(_convoy_toll(*toll))}.")
    story += ship_news(words, combats)
    blows = [blow for side in Alliance for blow in _blows(combats, side)]
    if driven := [blow.ship for blow in blows if blow.ship and blow.fate is Fate.ABORTED]:
        were = "was" if len(driven) == 1 else "were"
        story.append(f"{words.kinds(map(words.kind_of, driven))} {were} driven off to port.")
    story += ["Nothing was lost."] * (len(story) == quiet)
    lines = tuple(line for combat in combats for line in _steps(words, combat))
    return Account(f"Action {words.at(area)}{date}", lines, " ".join(story), appendix=True)


def _strength(words: Words, share: Share) -> str:
    units = words.kinds(map(words.kind_of, share.units))
    if not share.convoy_points:
        return units
    convoy = counted(share.convoy_points, "convoy point")
    return f"{convoy} with {units}" if units else f"{convoy} with no escort"


def _steps(words: Words, combat: Combat) -> Iterator[Line]:
    heading = f"Round {combat.round}: {combat.type} combat in {_WEATHER[combat.weather]}."
    yield Line(heading, "AT-99", telling=True)
    for share in combat.shares:
        side = capitalised(ALLIANCES[share.alliance])
        convoy = [counted(share.convoy_points, "convoy point")] * bool(share.convoy_points)
        present = listed(filter(None, [words.roll_call(share.units), *convoy]), "guarding")
        found = "found the enemy" if share.found else "did not find the enemy"
        yield Line(f"{side}, with {present}, {found}.", "AT-97", f"rolled {share.search_roll}")
    for share in combat.shares:
        if share.surprise:
            bought = Counter(_PURCHASES[each] for each in share.bought)
            spent = listed(thing.format(number) for thing, number in bought.items())
            points = counted(share.surprise, "surprise point")
            side = capitalised(ALLIANCES[share.alliance])
            yield Line(f"{side} had {points}, and bought {spent or 'nothing'}.", "AT-98")
    for share in reversed(combat.shares):
        yield from _fire(words, share)


def _fire(words: Words, share: Share) -> Iterator[Line]:
    for each in share.dogfights:
        yield Line.rolled(f"{_plane(each)} {_AIR_FATES[each.fate]}.", each.roll, "AT-102")
    if share.factors:
        yield Line(
            f"{capitalised(ALLIANCES[share.alliance])} attacked {counted(share.targets, 'ship')} "
            f"with {counted(share.factors, 'factor')}, on column {share.column}: "
            f"{' '.join(share.results) or 'no result'}.",
            "AT-103",
        )
    on_convoy = [blow for blow in share.blows if not blow.ship]
    if on_convoy:
        toll = _convoy_toll(sum(b.sunk for b in on_convoy), sum(b.aborted for b in on_convoy))
        results = " ".join(blow.result for blow in on_convoy)
        yield Line(f"{results}: {toll}.", "AT-104", telling=True)
    for blow in share.blows:
        if blow.ship and blow.save:
            text = f"{blow.result}: {words.seen(blow.ship)} {_FATES[blow.fate]}."
            yield Line.rolled(text, blow.save, "AT-104")


def log_lines(words: Words, told: Sequence[AtlanticEvent], reader: Alliance) -> Iterator[Line]:
    """The turn's other rolls, in order."""
    for event in told:
        match event:
            case events.InitiativeWon():
                text = f"{capitalised(ALLIANCES[event.winner])} won the initiative."
                yield Line(text, "AT-79", f"{event.winning.total} against {event.losing.total}")
            case events.WeatherRolled():
                text = f"Round {event.round} brought {_WEATHER[event.weather]} in the north."
                yield Line.drawn(text, event.roll, "AT-82")
            case events.TurnCutShort():
                verb = "ended" if event.roll.success else "did not end"
                yield Line.rolled(f"The storms {verb} the turn early.", event.roll, "AT-81")
            case events.Intercepted():
                fate = "was intercepted" if event.roll.success else "slipped past our patrol"
                text = f"A group of {words.units(event.units)} {fate} {words.at(event.area)}."
                yield Line.rolled(text, event.roll, "AT-87")
            case events.Searched():
                text = f"Our search {words.at(event.area)} made no contact."
                line = Line.rolled(text, event.roll, "AT-95")
                yield Line(line.text, line.rule, line.dice, line.odds)
            case events.Avoided():
                who = "We" if event.by is reader else "The enemy"
                yield Line(f"{who} avoided combat {words.at(event.area)}.", "AT-98", telling=True)
