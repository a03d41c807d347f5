"""A position to arrange by hand, and play on through the real referee."""

import json
import lzma
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace

from pbem import catalog
from pbem.conformance.play import MASTHEAD
from pbem.engine.canonical import canonical
from pbem.engine.dice import Roll
from pbem.engine.events import Journal
from pbem.games.atlantic.model.events import Combat
from pbem.games.atlantic.model.orders import ForceOrders, Spend
from pbem.games.atlantic.model.state import Convoys, Tally, Unit
from pbem.games.atlantic.model.terms import Alliance, CombatType, Power, Weather
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules.combat import fight
from pbem.games.atlantic.rules.forces import create_force, enlist, remove_from_map
from pbem.games.atlantic.rules.parties import Party
from pbem.games.atlantic.rules.reinforcements import advance_calendar
from pbem.games.atlantic.rules.search import search
from pbem.games.atlantic.rules.surprise import Terms
from pbem.games.atlantic.rules.turn import Turn
from pbem.reading.document import from_data
from pbem.referee.exchange import Submission, play, position_of, set_up
from pbem.referee.judging import judge
from pbem.report.rendering import text_report
from tests.scripted_dice import ScriptedDice

# The best weather of the season, no contact, no surprise from the initiative for the Axis.
QUIET = {"weather": 1, "allies search": 10, "axis search": 10, "short turn": 10, "save": 1}
FAEROES, BISCAY, EAST_COAST = "Faeroes Gap", "Bay of Biscay", "US East Coast"
NORWAY, ATLANTIC, CANADA = "Norwegian Sea", "North Atlantic", "Canadian Coast"
# May/Jun, when a low die gives fine weather.
MAY_1940, MAY_1941, MAY_1942, MAY_1943 = 5, 11, 17, 23


@cache
def _rules(name, options):
    return catalog.load_scenario(name, dict(options))


@cache
def first_scenario(edition):
    """The scenario file of release 0.1.0, under the rules of an edition."""
    frozen = Path(__file__).parents[2] / "frozen" / "atlantic-edition-1-games.json.xz"
    with TemporaryDirectory() as folder:
        file = Path(folder) / "copied.yaml"
        file.write_text(json.loads(lzma.decompress(frozen.read_bytes()))["scenario"], "utf-8")
        scenario = catalog.load_scenario(file).scenario
    return catalog.bind(scenario.rules, canonical(scenario), edition)


def buy(*items):
    return {"build": list(items)}


def patrol(force, area, **orders):
    return {"forces": {force: {"patrol": area, **orders}}}


class Board:
    """No force has a patrol and nobody builds, unless `bare` is off."""

    def __init__(self, turn=1, scenario="atlantic", bare=True, rules=None, **options):
        self.rules = rules or _rules(scenario, tuple(options.items()))
        self.theatre = self.rules.theatre
        self.state = set_up(self.rules, ScriptedDice()).state
        self.cw, self.usa, self.germany, self.italy = (self.state.navies[each] for each in Power)
        for navy in self.state.of() if bare else ():
            navy.orders.policy = replace(navy.orders.policy, build=(), declare={})
            for name, force in navy.orders.forces.items():
                navy.orders.forces[name] = replace(force, patrol=None)
        for _ in range(turn - 1):
            self.state.history.append(Tally(10, 3, 0, 0, 0, 0))
            advance_calendar(Turn(self.theatre, self.state, ScriptedDice(), Journal()))
        self.position, self.dice, self.told = None, None, ()

    def with_tables(self, **tables):
        """Replace parts of the scenario. Only direct calls of the rules see the change."""
        self.theatre = Theatre(replace(self.theatre.scenario, **tables), self.theatre.edition)
        return self

    def convoys(self, british=(), american=()):
        """These convoy points and no others, with no routes for the staff to move them to."""
        for navy, points in ((self.cw, british), (self.usa, american)):
            navy.convoys, navy.orders.routes = Convoys(dict(points)), {}
        return self

    def at_war(self, *powers):
        everyone = (*self.state.situation.at_war, *map(Power, powers))
        self.state.situation = replace(self.state.situation, at_war=everyone)
        return self

    def place(self, where, *names, box=None, plane="", spent=False, damaged=False, **orders):
        """Put units, from wherever they are, in a new force. One at sea patrols there."""
        navy = self.state.navies[self.theatre.roster[names[0]].power]
        force = create_force(self.theatre, navy, self.theatre.arm(names[0]), navy.orders.forces)
        for name in names:
            for unit in [each for each in navy.units if each.name == name]:
                remove_from_map(navy, unit)
            yards = navy.yards
            for pool in (yards.pool, yards.transfer_pool, yards.reserve, yards.hulls):
                pool[:] = [each for each in pool if each != name]
            yards.spiral = [each for each in yards.spiral if each.name != name]
            navy.units.append(Unit(name, where, box, spent, damaged, plane))
            enlist(self.theatre, navy, force, name)
        orders = {"patrol": None if box is None else where, **orders}
        written = msgspec.to_builtins(replace(navy.orders.forces[force], **orders))
        navy.orders.forces[force] = msgspec.convert(written, ForceOrders)
        return force

    def unit(self, name):
        return next((u for navy in self.state.of() for u in navy.units if u.name == name), None)

    def view(self, side):
        return position_of(self.rules, 0, self.state, Journal()).views[side]

    def judge(self, side, orders):
        return judge(self.rules, self.view(side), from_data(orders))

    def problems(self, side, orders):
        return " ".join(map(str, self.judge(side, orders).problems))

    def forecast(self, side, orders):
        return " ".join(line.text for line in self.judge(side, orders).forecast)

    def play(self, rolls=None, usual=None, **orders):
        dice = ScriptedDice({"initiative": [10, 1], **(rolls or {})}, QUIET | (usual or {}))
        sent = {side: Submission(given) for side, given in orders.items()}
        self.position = play(
            self.rules, position_of(self.rules, 0, self.state, Journal()), sent, dice
        )
        assert [view.dropped for view in self.position.views.values() if view.dropped] == []
        self.told = self.position.events
        return self

    def turn(self, rolls=None, weather="fine", round=2, initiative=None):
        """A turn in progress, on which to call one rule. `events` gives what that tells."""
        journal, self.dice = Journal(), ScriptedDice(rolls, QUIET)
        self.told = journal.told
        winner = initiative and Alliance(initiative)
        return Turn(self.theatre, self.state, self.dice, journal, round, Weather(weather), winner)

    def parties(self, rolls=None, area=NORWAY, **when):
        turn = self.turn(rolls, **when)
        return {side: Party.present(turn, area, side) for side in Alliance}

    def search(self, allies=10, axis=10, rolls=None, area=NORWAY, **when):
        """One area's search with these first dice, and any combat that comes of it."""
        dice = {"allies search": [allies], "axis search": [axis], **(rolls or {})}
        search(self.turn(dice, **when), area)
        return self

    def fight(self, kind, rolls=None, bought=(), by="axis", **where):
        """One combat of everything in an area, in which one side has spent surprise points."""
        parties = self.parties(rolls, **where)
        points = {side: 9 * (side == by) for side in Alliance}
        terms = Terms(CombatType(kind), points, tuple(map(Spend, bought)))
        searches = dict.fromkeys(Alliance, Roll((1,), sides=10))
        fight(parties[Alliance.AXIS].turn, parties, searches, terms, self.dice)
        return self

    def share(self, side):
        """A side's part in the first combat, as it was told to that side."""
        return self.events(Combat, side)[0].share(side)

    def report(self, side):
        """On one line."""
        return " ".join(text_report(self.rules, self.position.views[side], MASTHEAD).split())

    def events(self, kind, side=None, **having):
        told = [t.event for t in self.told if side is None or side in t.audience]
        return [
            event
            for event in told
            if isinstance(event, kind) and all(getattr(event, k) == v for k, v in having.items())
        ]

    @property
    def last(self):
        return self.state.history[-1]

    def deliver(self, resources, **orders):
        """Play a turn in which exactly so many reach Britain."""
        ways = {
            "Canada": (3, ["Canadian Coast", "North Atlantic", FAEROES]),
            "Oil": (4, ["Caribbean", EAST_COAST, "North Atlantic", FAEROES]),
            "Cape": (
                9,
                ["Cape Basin", "Gulf of Guinea", "Cape Verde Basin", "Cape St Vincent", BISCAY],
            ),
        }
        self.cw.orders.routes, self.cw.convoys.at_sea, self.cw.convoys.ready = {}, {}, 99
        routes = {}
        for name, (most, sail) in ways.items():
            routes[name] = {"sail": sail, "points": min(most, resources)}
            resources -= min(most, resources)
        return self.play(allies={"routes": routes, **orders})
