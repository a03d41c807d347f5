"""Set up a position, play turns of it through the real rules, and read what came of it."""

import json
import lzma
from collections import deque
from dataclasses import dataclass
from functools import cache
from itertools import cycle
from pathlib import Path

import msgspec
import yaml

from pbem import catalog
from pbem.engine.canonical import canonical
from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.view import View
from pbem.games.solomons.model.events import Accounts, Fought
from pbem.games.solomons.model.orders import ForceOrders
from pbem.games.solomons.model.scenario import SolomonsScenario
from pbem.games.solomons.model.signals import AnyEntry, PlayStopped
from pbem.games.solomons.model.state import Force, Loss, Ship, Squadron
from pbem.games.solomons.orders.log_lines import because, worded
from pbem.games.solomons.rules.turn import Turn
from pbem.reading.document import from_data
from pbem.referee.exchange import Position, Submission, play, set_up
from pbem.referee.judging import judge

WEAPONS = ("guns", "secondary", "torpedoes", "bombs", "strafe", "screen", "antiair")
# Unless a test says otherwise every shot misses, every search succeeds and no boat makes contact.
USUAL = {
    **dict.fromkeys(
        (*WEAPONS, "depth charges", "land battle", "submarine contact", "detection"), 1
    ),
    **dict.fromkeys(("search", "slow", "night landing", "abandon ship"), 6),
}
OPEN_SEA = "1518"
DAY, NIGHT = 1, 3
SHIPPED = canonical(catalog.load_scenario("solomons").scenario)


@cache
def _stored_scenario(options):
    if not options:
        return SHIPPED
    return canonical(catalog.load_scenario("solomons", dict(options)).scenario)


@cache
def first_scenario(turn_limit=240):
    """The scenario file of release 0.1.0, which has every setting at its default."""
    frozen = Path(__file__).parents[2] / "frozen" / "solomons-edition-1-games.json.xz"
    data = yaml.safe_load(json.loads(lzma.decompress(frozen.read_bytes()))["scenario"])
    return canonical(
        msgspec.convert(data | {"options": {"turn limit": turn_limit}}, SolomonsScenario)
    )


class FaceDice(Dice):
    """A kind of roll is given one face for every die, or a list of throws such as "66411".

    A throw that is too short is filled out with ones. A tuple of throws goes round and round.
    """

    def __init__(self, rolls):
        super().__init__(b"scripted")
        self.script = {k: deque(v) for k, v in rolls.items() if isinstance(v, list)}
        self.rounds = {k: cycle(v) for k, v in rolls.items() if isinstance(v, tuple)}
        self.usual = USUAL | {k: v for k, v in rolls.items() if isinstance(v, int)}

    def _throw(self, kind, label, dice, sides):
        if self.script.get(kind) or kind in self.rounds:
            throw = next(self.rounds[kind]) if kind in self.rounds else self.script[kind].popleft()
            return tuple(map(int, throw.ljust(dice, "1")[:dice]))
        if kind in self.usual:
            return (self.usual[kind],) * dice
        return super()._throw(kind, label, dice, sides)


class Board:
    def __init__(self, turn=DAY, scenario=None, edition=2, **options):
        """The opening position, with no wake-ups and no reserve of points."""
        self.rules = catalog.bind(
            "solomons", scenario or _stored_scenario(tuple(options.items())), edition
        )
        self.theatre = self.rules.theatre
        self.state = set_up(self.rules, FaceDice({})).state
        self.state.turn = turn
        self.allies, self.japan = self.state.commands["allies"], self.state.commands["japan"]
        self.islands = self.state.islands
        for command in (self.allies, self.japan):
            command.wake_if, command.keep = (), 0

    def _unit(self, command, name):
        card = self.theatre.cards.get(name) or self.theatre.catalogue[command.side][name]
        if not card.is_named:
            command.serials[name] = command.serials.get(name, 0) + 1
            name = f"{name} {command.serials[name]}"
        return name, card.name

    def put(self, side, name, ships, place=OPEN_SEA, *, heading=0, troops=0, cargo=0, **orders):
        command, at = self.state.commands[side], self.theatre.places[place]
        given = msgspec.convert({k.replace("_", " "): v for k, v in orders.items()}, ForceOrders)
        made = [Ship(*self._unit(command, ship), troops=troops, cargo=cargo) for ship in ships]
        force = Force(name, at, made, given, heading)
        if not (
            self.theatre.is_submarine(force) or self.theatre.is_port_of(side, at, self.islands)
        ):
            force.contact = f"Contact {name}"
        command.forces.append(force)
        self.theatre.sort_units(command)
        return force

    def base(self, side, base, *types):
        command = self.state.commands[side]
        command.squadrons += [Squadron(*self._unit(command, each), base) for each in types]
        self.theatre.sort_units(command)

    def hold(self, side, *names, troops=1):
        for name in names:
            self.islands[name].holder = side
            self.islands[name].troops = {side: troops} if troops else {}

    def sink(self, side, *names):
        cards = self.theatre.catalogue[side]
        self.state.sunk += [Loss(0, side, cards[name].name, name) for name in names]

    def force(self, name):
        return self.allies.force(name) or self.japan.force(name)

    def ship(self, name):
        return next((s for s in (*self.allies.ships, *self.japan.ships) if s.name == name), None)

    def where(self, name):
        return self.theatre.place_name(self.force(name).hex)

    def steps(self, name):
        return [step.do for step in self.force(name).orders.plan]

    def fleet(self, side):
        return {f.name: [ship.name for ship in f.ships] for f in self.state.commands[side].forces}

    def squadrons(self, side):
        return {each.name: each.base for each in self.state.commands[side].squadrons}

    def turn(self, rolls=None):
        """The turn that comes next, for a test that calls one step of the rules."""
        return Turn(self.theatre, self.state, FaceDice(rolls or {}), Journal(), self.state.turn)

    def view(self, side):
        return View(side, 0, self.rules.observe(self.state, side), ())

    def check(self, side, orders):
        return judge(self.rules, self.view(side), from_data(orders))

    def problems(self, side, orders):
        return [str(problem) for problem in self.check(side, orders).problems]

    def play(self, turns=1, *, allies=None, japan=None, rolls=None):
        """One exchange. Every order must stand, and every scripted throw must be made."""
        dice, last = FaceDice(rolls or {}), {"sleep until": self.state.turn + turns - 1}
        sent = {
            "allies": Submission(last | (allies or {})),
            "japan": Submission(last | (japan or {})),
        }
        after = play(
            self.rules, Position(0, self.state, {s: self.view(s) for s in sent}), sent, dice
        )
        assert [view.dropped for view in after.views.values()] == [(), ()]
        assert not any(dice.script.values())
        return After(after.views, after.throws)

    def run(self, turns, **given):
        """So many turns, through however many exchanges that takes."""
        end = self.state.turn + turns
        after = self.play(turns, **given)
        while self.state.turn < end:
            after = self.play(end - self.state.turn, rolls=given.get("rolls"))
        return after


def plans(**steps):
    return {"forces": {name: {"plan": plan} for name, plan in steps.items()}}


def told(turn, side="allies"):
    return [worded(e, side).text for e in turn.journal.heard_by(side) if isinstance(e, AnyEntry)]


@dataclass
class After:
    views: dict
    throws: tuple

    def events(self, kind, side="allies"):
        return [event for event in self.views[side].events if isinstance(event, kind)]

    def known(self, side="allies"):
        return self.views[side].known

    def lines(self, side="allies", topic=None):
        lines = (worded(each, side) for each in self.events(AnyEntry, side))
        return [line.text for line in lines if topic in (None, line.topic)]

    def log(self, side="allies"):
        return " ".join(self.lines(side))

    def rules_cited(self, side="allies"):
        return [worded(each, side).rule for each in self.events(AnyEntry, side)]

    def rolled(self, kind):
        return [throw for throw in self.throws if kind in throw.label]

    def fuel(self, side="allies"):
        return list(self.events(Accounts, side)[0].fuel)

    def reason(self, side="allies"):
        return because(self.events(PlayStopped, side)[0].reason)

    def fight(self, side="allies"):
        (fought,) = self.events(Fought, side)
        return fought

    def blows(self, deed, by=None, side="allies"):
        return [
            blow
            for fought in self.events(Fought, side)
            for blow in fought.blows
            if blow.deed == deed and by in (None, fought.units[blow.by].name)
        ]

    @property
    def outcome(self):
        return self.views["allies"].outcome
