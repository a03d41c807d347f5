"""The log of an exchange, with quiet turns folded, and its land battles."""

from collections.abc import Iterator, Sequence

from pbem.engine.briefing import Account, Line
from pbem.engine.prose import counted
from pbem.games.solomons.model.events import Accounts, Fought, LandBattle, Topic
from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.model.signals import Surrendered
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders.log_lines import AnyLine, worded
from pbem.games.solomons.orders.wording import span
from pbem.games.solomons.report.actions import Story
from pbem.games.solomons.rules.view import SolomonsView

_TELLING = (Topic.HITCH, Topic.LOSS, Topic.ISLAND)


def entries(view: SolomonsView) -> list[AnyLine]:
    return [event for event in view.events if isinstance(event, AnyLine)]


def log(theatre: Theatre, view: SolomonsView, first_turn: int) -> Account:
    by_turn: dict[int, list[Line]] = {}
    hitches: set[str] = set()
    for event in view.events:
        if isinstance(event, Fought):
            line = Line(Story(theatre, view.side, event).headline(), telling=True)
            by_turn.setdefault(event.turn, []).append(line)
        elif isinstance(event, AnyLine) and (said := worded(event, view.side)).text not in hitches:
            if said.topic is Topic.HITCH:
                hitches.add(said.text)
            line = Line(said.text, said.rule, telling=said.topic in _TELLING)
            if said.roll:
                line = Line.rolled(said.text, said.roll, said.rule)
            by_turn.setdefault(event.turn, []).append(line)
    accounts = view.happened(Accounts)[0]
    lines = list(_headed("At once", by_turn.get(first_turn - 1, [])))
    turn, last = first_turn, view.known.turn - 1
    while turn <= last:
        end = turn
        if turn in by_turn:
            lines += _headed(f"Turn {turn}, {theatre.clock.date(turn)}", by_turn[turn])
        else:
            while end < last and end + 1 not in by_turn:
                end += 1
            fuel = sum(accounts.fuel[turn - first_turn : end - first_turn + 1])
            points = accounts.points[end - first_turn]
            text = f"{span(turn, end).capitalize()}: nothing new. Fuel {fuel}, balance {points}."
            lines.append(Line(text))
        turn = end + 1
    lines.append(Line(f"In all, fuel cost {counted(sum(accounts.fuel), 'point')}.", "SO-20"))
    return Account("Log", tuple(lines))


def _headed(heading: str, lines: Sequence[Line]) -> Iterator[Line]:
    for line in lines:
        yield Line(f"{heading}: {line.text}", line.rule, line.dice, line.odds, line.telling)
        heading = heading.partition(",")[0]


def by_island(view: SolomonsView) -> dict[str, list[LandBattle]]:
    battles: dict[str, list[LandBattle]] = {}
    for event in view.happened(LandBattle):
        battles.setdefault(event.island, []).append(event)
    return battles


def land_battles(view: SolomonsView) -> Iterator[Account]:
    sides = view.side, ENEMY[view.side]
    for number, (island, battles) in enumerate(by_island(view).items(), 1):
        ours, theirs = (sum(troops_lost(battle, side) for battle in battles) for side in sides)
        left = [battles[-1].sides[side].troops - troops_lost(battles[-1], side) for side in sides]
        lost = counted(ours, "troop") if ours else "no troops"
        story = (
            f"In {counted(len(battles), 'turn')} of fighting we lost {lost} "
            f"and the enemy {theirs or 'none'}, leaving {left[0]} of ours against {left[1]}."
        )
        for end in view.happened(Surrendered):
            if end.island == island:
                whose = "Our" if end.side == view.side else "The enemy's"
                story += f" {whose} position was overrun in turn {end.turn}."
        lines = tuple(_assault(battle, side, view.side) for battle in battles for side in sides)
        title = f"Ashore on {island}, {span(battles[0].turn, battles[-1].turn)}"
        yield Account(title, lines, story, appendix=True, tag=f"ashore-{number}")


def troops_lost(battle: LandBattle, side: str) -> int:
    return min(battle.sides[side].troops, battle.sides[ENEMY[side]].pool.successes)


def _assault(battle: LandBattle, side: str, reader: str) -> Line:
    assault = battle.sides[side]
    who = f"{'our' if side == reader else 'their'} {counted(assault.troops, 'troop')}"
    support = f", with {assault.support} support," if assault.support else ""
    killed = troops_lost(battle, ENEMY[side]) or "none"
    text = f"Turn {battle.turn}: the fire of {who}{support} kills {killed}."
    return Line.pooled(text, assault.pool, "SO-L3")
