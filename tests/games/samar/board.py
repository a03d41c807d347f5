"""A battle laid out by hand, and played through the real referee with scripted dice."""

import pickle
from functools import cache

from msgspec.structs import fields, replace

from pbem import catalog
from pbem.engine.events import Journal
from pbem.engine.hexes import Hex
from pbem.games.samar.game import Samar
from pbem.games.samar.model.events import Hindered, Moved, Salvo
from pbem.games.samar.model.orders import CANCELLED
from pbem.games.samar.model.state import Fate
from pbem.games.samar.model.tables import Box
from pbem.referee.exchange import Submission, play, position_of
from pbem.referee.judging import salvage
from tests.scripted_dice import ScriptedDice

# Unless a test says otherwise: no squall, no evasion, no flight, and Kurita presses on.
USUAL = {"squall": 1, "evasion": 1, "make-up": 1, "nerve": 6, "break-off": 6, "restart": 3}
POOLS = ("guns", "torpedoes", "flak", "bombs")


class BoardDice(ScriptedDice):
    """A pool is scripted as a string of faces, and padded with ones, which always miss."""

    def _throw(self, kind, label, dice, sides):
        if kind == "initiative" and not self.script.get(kind):
            return (6 if "japan" in label else 1,)
        if kind not in POOLS:
            return super()._throw(kind, label, dice, sides)
        own = next((part for part in label if part in self.script), kind)
        faces = self.script[own].popleft() if self.script.get(own) else ""
        return tuple(map(int, faces.ljust(dice, "1")[:dice]))


@cache
def rules_with(**options):
    return catalog.load_scenario("samar", options)


@cache
def _deployed(flights, **options):
    """The state once both sides have set up, pickled so that each board gets its own."""
    return pickle.dumps(Board(**options).play(rolls={"make-up": flights}).state)


class Board:
    """With `ships`, only those are in play, all stopped. A number is so many hexes due east."""

    def __init__(self, ships=None, *, flights=(), changes=None, **options):
        self.rules = rules_with(**options)
        if changes:
            self.rules = Samar(replace(self.rules.scenario, **changes(self.rules.scenario)))
        self.views, self.throws = {}, ()
        if ships is None:
            self.exchange, self.state = 0, self.rules.setup(BoardDice(), Journal())
        else:
            self.exchange, self.state = 1, pickle.loads(_deployed(tuple(flights), **options))
            self._lay_out(ships, len(flights))

    def _lay_out(self, places, flights):
        for ship in self.state.ships:
            if (at := places.get(ship.name)) is None:
                ship.fate = Fate.EXITED
            else:
                ship.at, ship.heading = Hex(at, 0) if isinstance(at, int) else Hex(*at), 0
        for command in self.state.commands.values():
            command.signals = dict.fromkeys(command.signals, CANCELLED)
            command.flights = command.flights[:flights]

    def __getitem__(self, name):
        return next(ship for ship in self.state.ships if ship.name == name)

    def sink(self, *names):
        for name in names:
            self[name].fate, self[name].boxes[Box.HULL] = Fate.SUNK, 0
        return self

    def view(self, side):
        return position_of(self.rules, self.exchange, self.state, Journal()).views[side]

    def problems(self, side, orders):
        return [str(each) for each in salvage(self.rules, self.view(side), orders).problems]

    def forecast(self, side, orders):
        view = self.view(side)
        legal = salvage(self.rules, view, orders).orders
        return [each.text for each in self.rules.forecast(view, legal)]

    def play(self, allies=None, japan=None, rolls=None):
        """Rolls are by kind. A pool's may be under the name of the ship that throws it."""
        before = position_of(self.rules, self.exchange, self.state, Journal())
        sent = {"allies": Submission(allies or {}), "japan": Submission(japan or {})}
        dice = BoardDice(rolls, USUAL)
        after = play(self.rules, before, sent, dice)
        self.views, self.throws = after.views, after.throws
        self.exchange += 1
        assert [each for view in self.views.values() for each in view.dropped] == []
        assert dice.unused() == {}
        return self

    @property
    def outcome(self):
        return self.rules.outcome(self.state)

    def events(self, kind, side="allies"):
        return [event for event in self.views[side].events if isinstance(event, kind)]

    def salvoes(self, ship, weapon=None):
        return [s for s in self.events(Salvo) if s.ship == ship and weapon in (None, s.weapon)]

    def dice(self, ship, weapon=Box.PRIMARY):
        """How many it threw in each impulse."""
        return {s.impulse: len(s.dice.faces) for s in self.salvoes(ship, weapon)}

    def moves(self, ship):
        return [move.impulse for move in self.events(Moved) if ship in move.ships]

    def hindrances(self, ship):
        return {cause for _, cause in self.hindered(ship)}

    def hindered(self, ship):
        """What her own side is told, with the impulse."""
        told = self.events(Hindered, self[ship].side)
        return [(event.impulse, event.cause) for event in told if event.ship == ship]


def orders(**by_name):
    """Orders to groups and ships, whose names are written with underscores for spaces."""
    groups = {group.name for group in rules_with().scenario.groups}
    sent = {"groups": {}, "ships": {}}
    for key, signal in by_name.items():
        name = key.replace("_", " ")
        sent["groups" if name in groups else "ships"][name] = signal
    return sent


def as_before(part, *settings):
    """`changes` for a board whose scenario leaves these settings out, as an old file does."""

    def changes(scenario):
        today = getattr(scenario, part)
        old = {each.name: each.default for each in fields(today) if each.name in settings}
        return {part: replace(today, **old)}

    return changes


def changed(part, **numbers):
    """`changes` for a board whose scenario has other numbers in one of its parts."""
    return lambda scenario: {part: replace(getattr(scenario, part), **numbers)}
