"""A whole game for pbem in one file. Its rules are in blockade-runner.md."""

from collections.abc import Iterator, Mapping
from random import Random

import msgspec

from pbem.engine.briefing import Account, Briefing, Line
from pbem.engine.chart import Chart, Counter, Frame, Point, Site, Symbol
from pbem.engine.checklist import Checklist
from pbem.engine.dice import Dice, Roll
from pbem.engine.events import Event, Journal
from pbem.engine.orders.fields import Orders, Place, Section
from pbem.engine.orders.review import Forecast, Problem
from pbem.engine.rules import Game, Rules, Twin
from pbem.engine.scenario import Data, Scenario
from pbem.engine.view import Outcome, View

RUNNER, PATROL = "runner", "patrol"
SHIPS = {RUNNER: ("Runner", Symbol.TRANSPORT), PATROL: ("Cruiser", Symbol.CRUISER)}


class Sea(Data, frozen=True):
    name: str
    at: Point
    next_to: tuple[str, ...]


class Blockade(Scenario, frozen=True):
    days: int
    caught_on: int
    starts: tuple[str, ...]
    goal: str
    station: str
    seas: tuple[Sea, ...]

    def cross_check(self, check: Checklist) -> None:
        seas = [sea.name for sea in self.seas]
        ways = [name for sea in self.seas for name in sea.next_to]
        check.sides_are((RUNNER, PATROL), self.side_ids)
        check.each_once("sea", seas)
        check.all_known("sea", [*self.starts, self.goal, self.station, *ways], seas)


class State(msgspec.Struct):
    day: int
    places: dict[str, str]
    sighted: bool = False
    caught: bool = False


class Known(msgspec.Struct, frozen=True):
    day: int
    places: dict[str, str]
    """Of the ships that this side can see."""


class Sighted(Event, frozen=True):
    sea: str
    chase: Roll


SideView = View[Known, Sighted]


class BlockadeRunner(Rules[Blockade, State, Known, Sighted]):
    edition = 1
    scenario_type, state_type, known_type, event_type = Blockade, State, Known, Sighted

    def __init__(self, scenario: Blockade) -> None:
        super().__init__(scenario)
        self.seas = {sea.name: sea for sea in scenario.seas}

    # These see everything.

    def setup(self, dice: Dice, journal: Journal[Sighted]) -> State:
        start, _ = dice.pick(self.scenario.starts, "start")
        return State(1, {RUNNER: start, PATROL: self.scenario.station})

    def resolve(
        self, state: State, orders: Mapping[str, Orders], dice: Dice, journal: Journal[Sighted]
    ) -> None:
        for side in SHIPS:
            state.places[side] = orders[side]["sail to"] or state.places[side]
        state.sighted = state.places[RUNNER] == state.places[PATROL]
        if state.sighted:
            self.chase(state, dice, journal)
        state.day += 1

    def chase(self, state: State, dice: Dice, journal: Journal[Sighted]) -> None:
        roll = dice.one("chase", state.day).needing(at_least=self.scenario.caught_on)
        journal.tell(SHIPS, Sighted(state.places[RUNNER], roll))
        state.caught = roll.success

    def observe(self, state: State, side: str) -> Known:
        seen = SHIPS if side == RUNNER or state.sighted else [PATROL]
        return Known(state.day, {each: state.places[each] for each in seen})

    def outcome(self, state: State) -> Outcome | None:
        if state.places[RUNNER] == self.scenario.goal:
            return Outcome((RUNNER,), "by reaching port")
        if state.caught or state.day > self.scenario.days:
            return Outcome((PATROL,), "by a capture" if state.caught else "by keeping her out")
        return None

    def validate(self, state: State) -> list[str]:
        return [f"{sea} is not a sea" for sea in state.places.values() if sea not in self.seas]

    def census(self, state: State) -> list[str]:
        return list(state.places)

    def twins(self) -> list[Twin[State]]:
        def move_the_runner(state: State, side: str, rng: Random) -> bool:
            if side == RUNNER or state.sighted:
                return False
            taken = (*state.places.values(), self.scenario.goal)
            state.places[RUNNER] = rng.choice([sea for sea in self.seas if sea not in taken])
            return True

        return [Twin("the runner is elsewhere", move_the_runner)]

    # These see one side's view, and run on its player's machine too.

    def form(self, view: SideView) -> Section:
        here = view.known.places[view.side]
        onward = Place(self.seas[here].next_to, "sea", help="Where to sail today.", rule="BR-2")
        return Section({"sail to": onward})

    def check(self, view: SideView, orders: Orders) -> list[Problem]:
        if view.side == PATROL and orders["sail to"] == self.scenario.goal:
            text = "sail to: shore batteries guard that sea. Choose another."
            return [Problem(("sail to",), text, "BR-3")]
        return []

    def forecast(self, view: SideView, orders: Orders) -> list[Forecast]:
        here, there = view.known.places[view.side], orders["sail to"]
        if there is None:
            return [Forecast(("sail to",), f"You stay off {here}.")]
        return [Forecast(("sail to",), f"You sail from {here} to {there}.", way=(here, there))]

    def brief(self, view: SideView) -> Briefing:
        day = view.known.day
        return Briefing(
            moment=f"morning of day {day}",
            score={},
            news=tuple(self._positions(view)),
            ahead=(f"This is day {day} of {self.scenario.days}.",),
            sections=tuple(
                Account(
                    f"Chase off {each.sea}",
                    (Line.rolled("The cruiser gave chase.", each.chase, "BR-4"),),
                )
                for each in view.events
            ),
        )

    def charts(self, view: SideView) -> list[Chart]:
        counters = tuple(
            Counter(name, self.seas[view.known.places[side]].at, side, symbol)
            for side, (name, symbol) in SHIPS.items()
            if side in view.known.places
        )
        sites = tuple(Site(sea.name, sea.at, None) for sea in self.scenario.seas)
        return [Chart("The Bay of Biscay", Frame(-30, 2, 32, 51), sites=sites, counters=counters)]

    def advise(self, view: SideView, rng: Random) -> Orders:
        onward, goal = self.seas[view.known.places[view.side]].next_to, self.scenario.goal
        if view.side == PATROL:
            return {"sail to": rng.choice([None, *(sea for sea in onward if sea != goal)])}
        return {"sail to": goal if goal in onward else rng.choice(onward[:2])}

    def _positions(self, view: SideView) -> Iterator[str]:
        for side, (name, _) in SHIPS.items():
            place = view.known.places.get(side)
            yield f"The {name.lower()} is {f'off {place}' if place else 'nowhere to be seen'}."


GAME = Game(BlockadeRunner, scenario_package=__name__, scenarios=("blockade-runner",))
