"""A position laid out by hand, and played through the real referee with scripted dice."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from pbem import catalog
from pbem.engine.canonical import canonical
from pbem.engine.events import Journal
from pbem.engine.view import View
from pbem.games.tarawa.model.events import Aimed, Befell, Fired, Moved, Phase
from pbem.games.tarawa.model.ground import Facing, Map
from pbem.games.tarawa.model.orders import SideOrders, StackOrders
from pbem.games.tarawa.model.state import Stage, Works
from pbem.games.tarawa.report.setbacks import hindrances
from pbem.games.tarawa.rules import setup
from pbem.games.tarawa.rules.battle import Battle
from pbem.referee.exchange import Submission, play, position_of
from pbem.referee.judging import salvage
from tests.record.test_frozen import read_frozen
from tests.scripted_dice import ScriptedDice

# Unless a test says otherwise: shots do little, men hold but do not rally, and nothing bogs.
USUAL = {
    **dict.fromkeys(("fire", "to hit", "charge", "close combat", "assault"), (6, 4)),
    **dict.fromkeys(
        ("morale check", "pin check", "interdiction", "sniper", "bog", "survival"), (1, 1)
    ),
    **dict.fromkeys(("wire", "wound", "selection", "freeing"), 1),
    **{"rally": 11, "kill": 11, "repair": 3, "ambush": 3},
}
# Each side keeps one leader, far off and silent, so that the game goes on.
RESERVES = {"Gunny": "N1", "Ensign": "A9"}


class BoardDice(ScriptedDice):
    """Two dice may be scripted as their faces, the coloured one first."""

    def _throw(self, kind, label, dice, sides):
        queue = self.script.get(kind)
        if isinstance(queue[0] if queue else self.usual.get(kind), tuple):
            return queue.popleft() if queue else self.usual[kind]
        return super()._throw(kind, label, dice, sides)


@cache
def rules_with(**options):
    return catalog.load_scenario("tarawa", options)


@cache
def first_scenario(edition=1):
    """Release 0.1.0's scenario file, played under either edition."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "copied.yaml")
        file.write_text(read_frozen("tarawa-edition-1-games")["scenario"], "utf-8")
        scenario = catalog.load_scenario(file).scenario
    return catalog.bind(scenario.rules, canonical(scenario), edition)


@cache
def rules_on(land):
    """The same game on flat open ground below three rows of ocean, but for such as "C6=j1"."""
    rules, codes = rules_with(), dict(each.split("=") for each in land.split())
    rows = tuple(
        " ".join(codes.get(f"{each}{row}", "~~" if row < 4 else "o0") for each in "ABCDEFGHIJKLMN")
        for row in range(1, 10)
    )
    # The scenario's checks want enough cover for the garrison, and count trenches towards it.
    defences = replace(rules.scenario.defences, trenches=9)
    return type(rules)(replace(rules.scenario, map=Map(rows), defences=defences))


def dice_of(rolls):
    """Rolls go by their kind, with underscores for spaces."""
    return BoardDice({kind.replace("_", " "): each for kind, each in rolls.items()}, USUAL)


class Board:
    """Only the units that are named are in play, each a stack in plain view that holds its fire.

    A unit's place is a hex, an LVT, or the unit whose stack it is in. Those in `alert` fire freely.
    The map is the scenario's, unless `land` is given: see `rules_on`.
    """

    def __init__(
        self,
        units=None,
        *,
        land=None,
        wire="",
        trenches="",
        alert=(),
        facing=None,
        rules=None,
        **options,
    ):
        self.rules = rules or (rules_with(**options) if land is None else rules_on(land))
        self.exchange, self.views = 0, {}
        if units is None:
            self.state = self.rules.setup(BoardDice(), Journal())
            return
        # Drawing a set-up is slow, and every unit is about to be put somewhere else.
        anywhere = {each.name: "A9" for each in self.rules.scenario.garrison}
        guns = dict.fromkeys(("West gun", "East gun"), Facing(facing or "north-west"))
        self.state = setup.first_state(self.rules.theatre, SideOrders(anywhere, facing=guns))
        self.state.stage, self.state.turn = Stage.BATTLE, 1
        self.state.works = Works(tuple(wire.split()), tuple(trenches.split()))
        places = {**RESERVES, **units}
        for unit in self.state.units:
            unit.lost, unit.stack, unit.aboard = unit.name not in places, unit.name, None
            unit.concealed, unit.hidden = unit.name.startswith("Dummy"), False
            unit.orders = StackOrders(hold_fire=unit.name not in alert)
        for name, place in places.items():
            unit = self[name]
            unit.at = self[place].at if place in places else place
            if place in places and self[place].is_vehicle:
                unit.aboard = place
            elif place in places:
                unit.stack, unit.orders, unit.aboard = place, self[place].orders, self[place].aboard

    def __getitem__(self, name):
        return next(unit for unit in self.state.units if unit.name == name)

    def set(self, *names, **fields):
        for name in names:
            for field, value in fields.items():
                setattr(self[name], field, value)
        return self

    @property
    def island(self):
        return self.rules.theatre.with_works(self.state.works)

    def battle(self, **rolls):
        self.dice = dice_of(rolls)
        return Battle(self.rules.theatre, self.state, self.dice, Journal())

    def order(self, name, **fields):
        """Give a unit orders directly, past the form and its checks."""
        return self.set(name, orders=replace(self[name].orders, **fields))

    def hide(self, *names):
        return self.set(*names, hidden=True, concealed=True)

    def view(self, side):
        return position_of(self.rules, self.exchange, self.state, Journal()).views[side]

    def _sides(self, orders):
        sent = {"us": {}, "japan": {}}
        for name, given in orders.items():
            if name in self.rules.scenario.naval_gunfire.ships:
                sent["us"].setdefault("ships", {})[name] = given
            elif "rebuild" in given:
                sent["japan"].setdefault("rebuild", {})[name] = given["rebuild"]
            else:
                sent[self[name].side].setdefault("stacks", {})[name] = given
        return sent

    def problems(self, orders):
        sent = self._sides(orders).items()
        judged = (salvage(self.rules, self.view(side), given) for side, given in sent if given)
        return " ".join(str(problem) for each in judged for problem in each.problems)

    def set_up_problems(self, side, orders):
        return " ".join(map(str, salvage(self.rules, self.view(side), orders).problems))

    def forecast(self, orders):
        [(side, given)] = [each for each in self._sides(orders).items() if each[1]]
        judged = salvage(self.rules, self.view(side), given)
        assert judged.problems == ()
        lines = self.rules.forecast(self.view(side), judged.orders)
        return [each for each in lines if each.path[0] in given]

    def play(self, orders=None, **rolls):
        return self.send(self._sides(orders or {}), **rolls)

    def send(self, sent, **rolls):
        before = position_of(self.rules, self.exchange, self.state, Journal())
        dice = dice_of(rolls)
        submitted = {side: Submission(given) for side, given in sent.items()}
        self.views = play(self.rules, before, submitted, dice).views
        self.exchange += 1
        assert [each for view in self.views.values() for each in view.dropped] == []
        assert dice.unused() == {}
        return self

    def run(self, rule, phase="prep fire", **rolls):
        """Apply one function of the rules by itself, in place of the whole of turn 2."""
        self.state.turn = 2
        battle = self.battle(**rolls)
        battle.phase = Phase(phase)
        rule(battle)
        for side in ("us", "japan"):
            known = self.rules.observe(self.state, side)
            self.views[side] = View(side, 0, known, battle.journal.heard_by(side), None)
        assert self.dice.unused() == {}
        return self

    def as_it_stands(self, side):
        return setup.as_it_stands(self.state.force(side), self.state.works)

    def events(self, kind, name):
        return [event for event in self.views[self[name].side].events if isinstance(event, kind)]

    def shots(self, name):
        return [e for e in self.events(Fired, name) if name in [who.name for who in e.firers]]

    def shells(self, name):
        return [event for event in self.events(Aimed, name) if event.firer.name == name]

    def befell(self, name):
        return [event for event in self.events(Befell, name) if event.who.name == name]

    def fates(self, name):
        return [event.fate for event in self.befell(name) if event.fate != "unchanged"]

    def rolls(self, name, trial):
        return [event.roll for event in self.befell(name) if event.trial == trial]

    def track(self, name):
        return [e.end for e in self.events(Moved, name) if name in [who.name for who in e.units]]

    def excuses(self, name):
        events = (e for e in hindrances(self.views[self[name].side]) if e.stack == name)
        return " ".join(f"{event.unit} {event.cause}".strip() for event in events)


def flat(units, land="", **more):
    return Board(units, land=land, **more)


def cost(board, name, move, **more):
    """What each step of a move costs in this turn, by the forecast."""
    [first, *_] = [each for each in board.forecast({name: {"move": move, **more}}) if each.way]
    return [int(part.split(")")[0]) for part in first.text.split(";")[0].split("(")[1:]]
