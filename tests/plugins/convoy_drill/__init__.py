"""A tiny game in a package of its own: four sides, every kind of field, and a side that rests."""

import msgspec

from pbem.engine.briefing import Account, Briefing, Line
from pbem.engine.chart import Chart, Counter, Frame, Site, Symbol
from pbem.engine.dice import Roll
from pbem.engine.events import NOBODY, Event
from pbem.engine.orders import fields
from pbem.engine.orders.review import Forecast, Problem
from pbem.engine.rules import Game, Luck, Rules, Twin
from pbem.engine.scenario import Scenario
from pbem.engine.view import Outcome


class DrillScenario(Scenario, frozen=True):
    rounds: int
    resting_in_round_2: str
    buoys: tuple[str, ...]
    boats: tuple[str, ...]


class Flotilla(msgspec.Struct):
    boats: list[str]
    mine: str
    at: str
    orders: dict = {}
    score: int = 0


class State(msgspec.Struct):
    round: int
    flotillas: dict[str, Flotilla]


class Known(msgspec.Struct, frozen=True):
    round: int
    score: dict[str, int]
    places: dict[str, str]
    mine: str
    orders: dict


class Raced(Event, frozen=True):
    side: str
    roll: Roll


class Mined(Event, frozen=True):
    side: str


class ConvoyDrill(Rules):
    edition = 1
    options = fields.Section({"par": fields.Number(2, 12, default=7)}, noun="option")
    scenario_type = DrillScenario
    state_type = State
    known_type = Known
    event_type = Raced | Mined

    def setup(self, dice, journal):
        buoys = self.scenario.buoys
        flotillas = {
            side: Flotilla(list(self.scenario.boats), dice.pick(buoys, "mine", side)[0], buoys[0])
            for side in self.scenario.side_ids
        }
        return State(1, flotillas)

    def resolve(self, state, orders, dice, journal):
        sides = self.scenario.side_ids
        for side in filter(orders.get, sides):
            flotilla, given = state.flotillas[side], orders[side]
            flotilla.orders = {key: value for key, value in given.items() if key != "route"}
            flotilla.at = given["route"][-1]["to"] if given["route"] else flotilla.at
            roll = dice.two("race", state.round, side).plus(len(given["route"]))
            roll = roll.needing(at_least=self.scenario.options["par"])
            flotilla.score += roll.success
            journal.tell(sides, Raced(side, roll))
            if any(each.mine == flotilla.at for each in state.flotillas.values()):
                journal.tell(NOBODY, Mined(side))
        state.round += 1

    def observe(self, state, side):
        everyone, own = state.flotillas.items(), state.flotillas[side]
        score, places = {s: f.score for s, f in everyone}, {s: f.at for s, f in everyone}
        return Known(state.round, score, places, own.mine, msgspec.to_builtins(own.orders))

    def validate(self, state):
        return [
            f"{s} is adrift" for s, f in state.flotillas.items() if f.at not in self.scenario.buoys
        ]

    def outcome(self, state):
        if state.round <= self.scenario.rounds:
            return None
        best = max(flotilla.score for flotilla in state.flotillas.values())
        sides = self.scenario.side_ids
        return Outcome(tuple(s for s in sides if state.flotillas[s].score == best), "on points")

    def form(self, view):
        if view.known.round == 2 and view.side == self.scenario.resting_in_round_2:
            return fields.Section()
        buoys, boats, was = self.scenario.buoys, self.scenario.boats, view.known.orders
        speed = fields.Number(7, 28, unit="kn", default=14)
        leg = fields.Section({"speed": speed, "do": fields.Action({"wait": fields.Number(1, 3)})})

        def team(crew=None):
            return fields.Section({"boats": fields.Units(boats, "boat", standing=crew)})

        verbs = {"rest": None, "patrol": fields.Place(buoys, "buoy"), "escort": fields.Units(boats)}
        teams = {name: team(each["boats"]) for name, each in sorted(was.get("teams", {}).items())}
        return fields.Section(
            {
                "flag": fields.Choice(("red", "green"), default="red", standing=was.get("flag")),
                "fuel": fields.Number(0, 9, default=5, standing=was.get("fuel")),
                "lights": fields.Flag(standing=was.get("lights")),
                "rally": fields.Place(buoys, "buoy", standing=was.get("rally")),
                "route": fields.Route(buoys, "buoy", leg=leg),
                "lookouts": fields.Units(boats, "boat", standing=was.get("lookouts")),
                "teams": fields.Groups(teams, team(), "team"),
                "buy": fields.Ranking(("oil", "rope"), repeats=True, standing=was.get("buy")),
                "task": fields.Action(verbs, standing=was.get("task")),
                "screen": fields.Formation(boats, 3, 2, stack=2, standing=was.get("screen")),
            }
        )

    def check(self, view, orders):
        legs = len(orders.get("route", ()))
        if orders and legs > orders["fuel"]:
            text = f"route: {legs} legs need as much fuel. Shorten it."
            return [Problem(("route",), text, "CD-1")]
        return []

    def forecast(self, view, orders):
        legs = len(orders.get("route", ()))
        return [Forecast(("route",), f"It sails {legs} legs.", {"legs": legs})]

    def brief(self, view):
        lines = tuple(Line.rolled(f"{e.side} raced.", e.roll, "CD-2") for e in view.events)
        news = (f"Our mine lies at {view.known.mine}.",)
        return Briefing(
            f"round {view.known.round}", view.known.score, news, (), (Account("Race", lines),)
        )

    def charts(self, view):
        points = {buoy: (number + 1, 1) for number, buoy in enumerate(self.scenario.buoys)}
        places = sorted(view.known.places.items())
        chart = Chart(
            "The course",
            Frame(0, len(points) + 1, 0, 2, on_globe=False),
            sites=tuple(Site(buoy, at, None) for buoy, at in points.items()),
            counters=tuple(Counter(s, points[at], s, Symbol.DESTROYER, "3 DD") for s, at in places),
        )
        return [chart]

    def advise(self, view, rng):
        legs = [{"to": buoy} for buoy in rng.sample(self.scenario.buoys, 2)]
        return {"fuel": 5, "route": legs} if self.form(view).fields else {}

    def luck(self, view):
        own = (event.roll for event in view.events if event.side == view.side)
        return [Luck("race", roll.odds, roll.success) for roll in own]

    def census(self, state):
        return [f"{side} {boat}" for side, each in state.flotillas.items() for boat in each.boats]

    def twins(self):
        def move_mine(state, side, rng):
            other = state.flotillas[rng.choice([s for s in self.scenario.side_ids if s != side])]
            other.mine = rng.choice([buoy for buoy in self.scenario.buoys if buoy != other.mine])
            return True

        return [Twin("another side's mine is elsewhere", move_mine, quiet=True)]


GAME = Game(ConvoyDrill, __name__, ("convoy-drill",), template_package=__name__)
