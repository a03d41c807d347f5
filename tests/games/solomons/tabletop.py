"""Staged battles in a game with `battles=table`, played through their stops."""

from pbem.engine.canonical import canonical
from pbem.engine.dice import Dice
from pbem.engine.orders.fields import standing
from pbem.engine.tabletop.battles import DAMAGE
from pbem.games.solomons.model.events import Deed, Fought
from pbem.games.solomons.model.orders import BattleKind
from pbem.games.solomons.model.sheets import GUNS, TORPEDOES, WITHDREW, force_line
from pbem.referee.exchange import Position, Submission, play
from tests.games.solomons.board import DAY, NIGHT, OPEN_SEA, Board, FaceDice

SIDES = ("allies", "japan")
EVERY_BATTLE = [kind.value for kind in BattleKind]
DICE = {"answer": "dice"}
ELSEWHERE = "1020"


class Tabletop(Board):
    """Its dice are scripted unless it has a seed, which then serves for every exchange."""

    def __init__(self, turn=DAY, seed=None):
        super().__init__(turn, battles="table")
        self.seed, self.rolls = seed, {"submarine contact": 6}

    def begin(self, allies=EVERY_BATTLE, japan=EVERY_BATTLE, turns=1):
        self.position = Position(0, self.state, {side: self.view(side) for side in SIDES})
        last = {"sleep until": self.state.turn + turns - 1}
        return self.send(last | {"by hand": allies}, last | {"by hand": japan})

    def send(self, allies=None, japan=None):
        """The next exchange, from the position as it is stored."""
        views = {s: self.rules.read_view(canonical(v)) for s, v in self.position.views.items()}
        state = self.rules.read_state(canonical(self.position.state))
        dice = FaceDice(self.rolls) if self.seed is None else Dice(str(self.seed).encode())
        sent = {"allies": Submission(allies or {}), "japan": Submission(japan or {})}
        self.position = play(self.rules, Position(self.position.exchange, state, views), sent, dice)
        assert [view.dropped for view in self.position.views.values()] == [(), ()]
        self.state = self.position.state
        self.allies, self.japan = (self.state.commands[side] for side in SIDES)
        return self

    def agree(self, *answers):
        """Both sides send the same for each battle in turn."""
        both = {f"Battle {number}": each for number, each in enumerate(answers, 1)}
        return self.send(both, both)

    def seen(self, side="allies"):
        return self.position.views[side]

    def offered(self, side="allies"):
        return [battle.situation.facts["kind"] for battle in self.seen(side).battles or ()]

    def units(self, side="allies", battle=0):
        return {unit.name: unit for unit in self.seen(side).battles[battle].situation.units}

    def blank(self, side="allies"):
        return standing(self.rules.form(self.seen(side)))

    def fights(self, side="allies"):
        return self.seen(side).happened(Fought)


def surface_action(board, place=OPEN_SEA, names=("Line", "Express"), ships=("Astoria", "Chokai")):
    board.put("allies", names[0], [ships[0], "Fletcher", "Fletcher"], place)
    express = board.put("japan", names[1], [ships[1], "Fubuki", "Transport"], place, heading=3)
    express.ships[-1].cargo = 7


def night_action(board):
    board.state.turn = NIGHT
    surface_action(board)


def carrier_action(board):
    board.put("allies", "Fleet", ["Hornet", "Astoria", "Benson"], attack=[])
    board.put("japan", "Kido", ["Shokaku", "Kongo", "Kagero"], heading=3, attack=[])
    board.base("allies", "Hornet", "Wildcat", "Dauntless", "Avenger")
    board.base("japan", "Shokaku", "Zero", "Val", "Kate")


def air_strike(board):
    board.put("allies", "Fleet", ["Hornet", "Astoria", "Benson"], "1520")
    board.base("allies", "Hornet", "Dauntless", "Dauntless", "Avenger")
    board.put("japan", "Kido", ["Zuiho", "Kagero", "Troop transport"], heading=5).ships[
        -1
    ].troops = 5
    board.base("japan", "Zuiho", "Zero")


def air_raid(board):
    board.put("japan", "Kido", ["Shokaku"], "2922", attack=[{"do": "New Hebrides"}])
    board.base("japan", "Shokaku", "Val", "Val", "Kate")
    board.put("allies", "Harbour", ["Astoria", "Transport"], "New Hebrides")
    board.base("allies", "New Hebrides", "Wildcat", "Hudson")
    board.allies.squadrons[-1].ready = 99


def submarine_attack(board, place=OPEN_SEA):
    board.put("japan", "Pack", ["Kaidai", "Junsen"], place)
    board.put("allies", "Convoy", ["Benson", "Transport", "Transport"], place)


def port_raid(board):
    board.put("japan", "Raid", ["Kongo", "Fubuki"], "3022", plan=[{"do": "sail", "to": "3122"}])
    board.put("allies", "Harbour", ["Astoria", "Transport"], "New Hebrides")
    board.base("allies", "New Hebrides", "Dauntless")
    board.allies.squadrons[0].ready = 99


def fleet_action(board):
    """Larger than either side's points would often allow."""
    allied = ["Enterprise", "Hornet", "Saratoga", "North Carolina", "South Dakota"]
    allied += ["San Francisco", "Salt Lake City", "Northampton", "Atlanta", "Canberra"]
    japanese = ["Shokaku", "Zuikaku", "Junyo", "Yamato", "Kirishima"]
    japanese += ["Chokai", "Kinugasa", "Chikuma", "Sendai", "Chitose"]
    board.put("allies", "Task Force 61", allied + ["Fletcher"] * 8, heading=1, attack=[])
    board.put("allies", "Reinforcement", ["Transport"] * 6, heading=1, cargo=7)
    board.put("japan", "Kido Butai", japanese + ["Kagero"] * 8, heading=4, attack=[])
    board.put("japan", "Tokyo Express", ["Troop transport"] * 6, heading=5, troops=5)
    for ship in allied[:3]:
        board.base("allies", ship, "Wildcat", "Dauntless", "Avenger")
    for ship in japanese[:3]:
        board.base("japan", ship, "Zero", "Val", "Kate")
    for ship in (*board.allies.ships, *board.japan.ships):
        if board.theatre.card(ship).guns:
            ship.damage, ship.gun_actions = len(ship.name) % 2, len(ship.name) % 4


STAGES = (
    *(surface_action, night_action, carrier_action),
    *(air_strike, air_raid, submarine_attack, port_raid),
)


def staged(stage, seed=None):
    board = Tabletop(seed=seed)
    stage(board)
    return board


def as_the_dice_fought_it(rules, views, number):
    """The result to enter, read from each side's account of the other in its nth battle."""
    result = {"answer": "enter"}
    for reader, view in views.items():
        fought = [each for each in view.happened(Fought) if not each.unnoticed][number]
        for place, unit in enumerate(fought.units):
            if unit.side == reader:
                continue
            lines = result.setdefault(rules.scenario.side_name(unit.side), {})
            deeds = [blow.deed for blow in fought.blows if blow.by == place]
            if rules.theatre.cards[unit.card].flies:
                lines[unit.name] = {"lost": unit.lost}
                continue
            marks = lines[unit.name] = {DAMAGE: unit.damage}
            if Deed.TORPEDOES in deeds:
                marks[TORPEDOES] = deeds.count(Deed.TORPEDOES)
            if {Deed.GUNS, Deed.SECONDARY} & {*deeds}:
                marks[GUNS] = True
            if Deed.LEAVE in deeds and fought.forces[place]:
                lines[force_line(fought.forces[place])] = {WITHDREW: True}
    return result
