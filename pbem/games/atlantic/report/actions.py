"""Weather, searches and combats in words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbem.engine.briefing import Account, Line
from pbem.engine.prose import capitalised, counted, listed
from pbem.games.atlantic.model import events
from pbem.games.atlantic.model.events import AtlanticEvent, Blow, Combat, Fate, Share
from pbem.games.atlantic.model.orders import Spend
from pbem.games.atlantic.model.terms import Alliance, Result, Weather
from pbem.games.atlantic.orders.wording import ALLIANCES, Words
from pbem.games.atlantic.report import losses

WEATHER = {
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
    Spend.ATTACK: "{} more on the attack's column",
    Spend.DEFENCE: "{} less on the reply's column",
}
_RESULTS = {Result.DESTROY: "to sink", Result.DAMAGE: "to damage", Result.ABORT: "to drive off"}


def combats_by_area(told: Sequence[AtlanticEvent]) -> dict[str, list[Combat]]:
    """The bloodiest first."""
    areas: dict[str, list[Combat]] = defaultdict(list)
    for event in told:
        if isinstance(event, Combat):
            areas[event.area].append(event)
    return dict(sorted(areas.items(), key=lambda each: -_convoys_sunk(each[1])))


def _blows(combats: Sequence[Combat], by: Alliance) -> list[Blow]:
    return [blow for combat in combats for blow in combat.share(by).blows]


def _convoys_sunk(combats: Sequence[Combat]) -> int:
    return sum(blow.sunk for blow in _blows(combats, Alliance.AXIS))


def _we(side: Alliance, reader: Alliance) -> str:
    return "We" if side is reader else "The enemy"


def _our(side: Alliance, reader: Alliance) -> str:
    return "our" if side is reader else "the enemy's"


def tag_of(turn: int, area: str) -> str:
    return f"{area} {turn}"


def battle(
    words: Words, combats: Sequence[Combat], reader: Alliance, turn: int, date: str
) -> Account:
    first = combats[0]
    story = [f"{meeting(words, first, reader)} in round {first.round}."]
    if later := list(dict.fromkeys(str(combat.round) for combat in combats[1:])):
        when = f"round{'s' * (len(later) > 1)} {listed(later)}"
        story.append(f"{counted(len(combats) - 1, 'more combat')} followed in {when}.")
    return Account(
        f"Action {words.at(first.area)}{date}",
        tuple(line for combat in combats for line in _steps(words, combat, reader)),
        " ".join([*story, *toll(words, combats, reader)]),
        appendix=True,
        tag=tag_of(turn, first.area),
    )


def meeting(words: Words, combat: Combat, reader: Alliance) -> str:
    finders = [share.alliance for share in combat.shares if share.found]
    first = finders[0] if len(finders) == 1 else reader
    hunter, quarry = (
        f"{_our(side, reader)} {_strength(words, combat.share(side))}"
        for side in (first, first.enemy)
    )
    return f"{capitalised(hunter)} {'found' if len(finders) == 1 else 'met'} {quarry}"


def toll(words: Words, combats: Sequence[Combat], reader: Alliance) -> list[str]:
    """A sentence for each side that came to harm."""
    found, sentences = losses.harms(words, combats), []
    for side in (reader, reader.enemy):
        own = [harm for harm in found if harm.victim is side]
        on_convoy = [harm for harm in own if not harm.unit]
        parts = [" ".join(losses.convoy_toll(on_convoy))] if on_convoy else []
        for fate in (losses.SUNK, losses.SHOT_DOWN, losses.DAMAGED):
            if alike := [harm for harm in own if harm.fate == fate]:
                parts.append(f"{losses.victims(words, alike)} {fate}")
        driven = [
            b.ship
            for b in _blows(combats, side.enemy)
            if b.ship and b.fate is Fate.ABORTED and not losses.was_damaged(words, b)
        ]
        if driven:
            parts.append(f"{words.kinds(map(words.kind_of, driven))} driven off")
        if parts:
            sentences.append(f"{_we(side, reader)} had {', and '.join(parts)}.")
    return sentences or ["Nothing was lost."]


def _strength(words: Words, share: Share) -> str:
    units = words.kinds(map(words.kind_of, share.units))
    if not share.convoy_points:
        return units
    convoy = counted(share.convoy_points, "convoy point")
    return f"{convoy} with {units}" if units else f"{convoy} with no escort"


def _steps(words: Words, combat: Combat, reader: Alliance) -> Iterator[Line]:
    heading = f"Round {combat.round}: {combat.type} combat in {WEATHER[combat.weather]}."
    yield Line(heading, "AT-99", telling=True)
    for share in combat.shares:
        convoy = [counted(share.convoy_points, "convoy point")] * bool(share.convoy_points)
        present = listed(filter(None, [words.roll_call(share.units), *convoy]), "guarding")
        found = f"{'found' if share.found else 'did not find'} "
        found += "the enemy" if share.alliance is reader else "us"
        dice = f"rolled {share.search_roll}, {'low enough' if share.found else 'too high'}"
        yield Line(f"{_we(share.alliance, reader)}, with {present}, {found}.", "AT-97", dice)
    for share in combat.shares:
        if share.surprise:
            bought = Counter(_PURCHASES[each] for each in share.bought)
            spent = listed(thing.format(number) for thing, number in bought.items())
            points, who = counted(share.surprise, "surprise point"), _we(share.alliance, reader)
            yield Line(f"{who} had {points}, and bought {spent or 'nothing'}.", "AT-98")
    for share in reversed(combat.shares):
        yield from _fire(words, share, reader)


def _fire(words: Words, share: Share, reader: Alliance) -> Iterator[Line]:
    own, target = (_our(side, reader) for side in (share.alliance, share.alliance.enemy))
    for each in share.dogfights:
        text = f"{capitalised(own)} bomber, {losses.plane_of(each)}, {_AIR_FATES[each.fate]}."
        line = Line.rolled(text, each.roll, "AT-102")
        yield replace(line, dice=f"{line.dice} to stop it")
    if share.pack:
        columns = counted(share.pack, "column")
        yield Line(f"{capitalised(own)} patrol line attacked as a pack: {columns} up.", "AT-110")
    if share.screened:
        columns = counted(share.screened, "column")
        yield Line(f"{capitalised(target)} escort held the attack off: {columns} down.", "AT-112")
    if share.factors:
        results = listed(
            f"{counted(share.results.count(result), 'hit')} {aim}"
            for result, aim in _RESULTS.items()
            if result in share.results
        )
        yield Line(
            f"{_we(share.alliance, reader)} attacked {counted(share.targets, 'ship')} with "
            f"{counted(share.factors, 'factor')}, on column {share.column}: "
            f"{results or 'no hits'}.",
            "AT-103",
        )
    if on_convoy := [blow for blow in share.blows if not blow.ship]:
        sunk, scattered = sum(b.sunk for b in on_convoy), sum(b.aborted for b in on_convoy)
        yield Line(
            f"{capitalised(target)} convoy took {counted(len(on_convoy), 'hit')}: "
            f"{counted(sunk, 'point')} sunk and {scattered} scattered.",
            "AT-104",
            telling=True,
        )
    for blow in share.blows:
        if blow.ship and blow.save:
            ship = blow.ship.name or f"{words.adjective(blow.ship.power)} submarine"
            text = f"A hit {_RESULTS[blow.result]}: {target} {ship} {_FATES[blow.fate]}."
            line = Line.rolled(text, blow.save, "AT-104")
            yield replace(line, dice=f"{line.dice} for full effect")


def interception(words: Words, event: events.Intercepted, reader: Alliance) -> str:
    ships = f"{_our(event.by.enemy, reader)} {words.units(event.units)}"
    deed = "intercepted" if event.roll.success else "failed to intercept"
    return f"{_we(event.by, reader)} {deed} {ships} {words.at(event.area)}."


def line_located(words: Words, event: events.LineLocated) -> str:
    boats = counted(event.submarines, "enemy submarine")
    return f"Direction finding located a patrol line of {boats} {words.at(event.area)}."


def log_lines(words: Words, told: Sequence[AtlanticEvent], reader: Alliance) -> Iterator[Line]:
    """The turn's other rolls, in order."""
    for event in told:
        match event:
            case events.InitiativeWon():
                text = f"{capitalised(ALLIANCES[event.winner])} won the initiative."
                yield Line(
                    text, "AT-79", f"rolled {event.winning.total} against {event.losing.total}"
                )
            case events.WeatherRolled():
                text = f"Round {event.round} brought {WEATHER[event.weather]} in the north."
                yield Line.drawn(text, event.roll, "AT-82")
            case events.TurnCutShort():
                verb = "ended" if event.roll.success else "did not end"
                yield Line.rolled(f"The storms {verb} the turn early.", event.roll, "AT-81")
            case events.Intercepted():
                yield Line.rolled(interception(words, event, reader), event.roll, "AT-87")
            case events.Searched():
                text = f"Our search {words.at(event.area)} made no contact."
                line = Line.rolled(text, event.roll, "AT-95")
                yield Line(line.text, line.rule, line.dice, line.odds)
            case events.LineLocated():
                yield Line.rolled(line_located(words, event), event.roll, "AT-111")
            case events.Avoided():
                who = _we(event.by, reader)
                yield Line(f"{who} avoided combat {words.at(event.area)}.", "AT-98", telling=True)
