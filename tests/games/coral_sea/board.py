"""Set up a position, play a phase of it through the real rules, and read what came of it."""

import pickle
from dataclasses import dataclass
from functools import cache

from msgspec.structs import replace

from pbem import catalog
from pbem.engine.canonical import canonical
from pbem.engine.view import View
from pbem.games.coral_sea.model.events import ActionBegan, Dogfight, OrderResult, Shot
from pbem.games.coral_sea.model.orders import AirOrders, ForceOrders, Intercept
from pbem.games.coral_sea.model.tables import Role
from pbem.games.coral_sea.model.units import Force
from pbem.reading.document import from_data
from pbem.referee.exchange import Position, Submission, play, set_up
from pbem.referee.judging import judge
from tests.scripted_dice import ScriptedDice

# Unless a test scripts them, shots, fighters and searches miss.
MISSES = {
    "bomb run": 2,
    "torpedo": 2,
    "depth charge": 2,
    "gunnery": 2,
    "base bombing": 7,
    "dogfight": 6,
    "naval search": 1,
    "air search": 1,
    "landing": 6,
}

# Beyond the range of every land air unit.
OPEN_SEA = "New Caledonia"


def force(name, **orders):
    return {"forces": {name: orders}}


def air(name, **orders):
    return {"air": {name: orders}}


def in_turn(orders):
    """Orders for several forces, which sail in the order given."""
    return {"forces": orders, "sailing order": list(orders)}


@cache
def _rules(scenario="coral-sea", **options):
    return catalog.load_scenario(scenario, options)


@cache
def _state_after_phase_1(**options):
    board = Board(**options)
    board.play()
    return pickle.dumps(board.state)


class Board:
    def __init__(self, *, wild_card=6, **options):
        """The scenario's opening position. `wild_card` is the die that draws it."""
        self.rules = _rules(**options)
        self.state = set_up(self.rules, ScriptedDice({"wild card": [wild_card]})).state
        self.keeps_missions = True

    @classmethod
    def quiet(cls, phase=2, first="japan", **options):
        """A later phase with every ship in port, no missions, and nothing on watch."""
        board = cls(**options)
        board.keeps_missions = False
        state = board.state = pickle.loads(_state_after_phase_1(**options))
        state.phase, state.initiative, state.control = phase, first, {}
        for force in state.forces:
            force.place, force.contact, force.standby = force.home, "", False
            force.orders = replace(force.orders, intercept=Intercept.NEVER)
        for command in state.commands.values():
            command.score, command.mission, command.missions_used = 0, None, []
            command.sightings = {}
            command.air_orders = dict.fromkeys(command.air_orders, AirOrders(Intercept.NEVER))
        return board

    @classmethod
    def duel(cls, blue, red, area=OPEN_SEA, **options):
        """A quiet board with the Allies' Blue and Japan's Red on station in one area."""
        board = cls.quiet(**options)
        board.put("Blue", blue, area)
        board.put("Red", red, area)
        return board

    def vary(self, table, **values):
        """Play with other numbers in one of the scenario's tables."""
        self.set(**{table: replace(getattr(self.rules.scenario, table), **values)})

    def set(self, **settings):
        self.rules = type(self.rules)(replace(self.rules.scenario, **settings))

    def put(self, name, ships, place, *, home=None):
        """Make a force of these ships, in a port or on station in a sea area."""
        ships = sorted(map(self.ship, ships), key=lambda ship: ship.rank)
        for force in self.state.forces:
            force.ships = [ship for ship in force.ships if ship not in ships]
        self.state.forces = [f for f in self.state.forces if f.ships or f.role is Role.DUMMY]
        side = ships[0].side
        home = home or self.rules.theatre.ports(side)[0]
        force = Force(
            name=name,
            side=side,
            role=Role.REAL,
            ships=ships,
            place=home,
            home=home,
            orders=ForceOrders(),
        )
        self.state.forces.append(force)
        return self.station(force, place)

    def station(self, force, place):
        at_sea = place in self.rules.theatre.areas
        force.place, force.standby = place, at_sea
        force.home = force.home if at_sea else place
        on_surface = at_sea and not force.is_submarine
        force.contact = f"Contact {force.key.title()}" if on_surface else ""
        return force

    def force(self, side, name):
        return next(force for force in self.state.forces_of(side) if force.name == name)

    def ship(self, name):
        afloat = [ship for force in self.state.forces for ship in force.ships]
        return next(ship for ship in afloat + self.state.sunk if ship.name == name)

    def air(self, name):
        aboard = [unit for force in self.state.forces for ship in force.ships for unit in ship.air]
        return next(unit for unit in self.state.land_air + aboard if unit.name == name)

    def view(self, side):
        return View(side, self.state.phase - 1, self.rules.observe(self.state, side), ())

    def check(self, side, orders):
        return judge(self.rules, self.view(side), from_data(orders))

    def play(self, *, allies=None, japan=None, rolls=None, usual=None):
        """Play one phase. Every order must stand, and every scripted roll must be made."""
        dice = ScriptedDice(rolls, MISSES | (usual or {}))
        sent = {"allies": Submission(allies or {}), "japan": Submission(japan or {})}
        before = Position(
            self.state.phase - 1, self.state, {side: self.view(side) for side in sent}
        )
        after = play(self.rules, before, sent, dice)
        assert [view.dropped for view in after.views.values()] == [(), ()]
        assert dice.unused() == {}
        if not self.keeps_missions:
            for command in self.state.commands.values():
                command.mission = None
        return After(self.rules, after.views, after.throws)


@dataclass
class After:
    rules: object
    views: dict
    throws: tuple = ()

    def events(self, kind, side="allies"):
        return [event for event in self.views[side].events if isinstance(event, kind)]

    def actions(self):
        return [(each.kind, each.place) for each in self.events(ActionBegan)]

    def shots(self, weapon):
        return [shot for shot in self.events(Shot) if shot.weapon is weapon]

    def dogfights(self, side="allies"):
        return [(each.fighter, each.victim) for each in self.events(Dogfight, side)]

    def known(self, side="allies"):
        return self.views[side].known

    def seen_by(self, side):
        return canonical(self.views[side])

    def results(self, unit, side="allies"):
        return [event.result for event in self.events(OrderResult, side) if event.unit == unit]

    def outcomes(self, side="allies"):
        """The report's words for what came of each unit's orders."""
        sections = self.rules.brief(self.views[side]).sections
        table = next(each for each in sections if each.title == "Your orders")
        return {unit: outcome for unit, _, outcome in table.rows}

    @property
    def score(self):
        return self.known().score

    @property
    def control(self):
        return self.known().control

    @property
    def outcome(self):
        return self.views["allies"].outcome
