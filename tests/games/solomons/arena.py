"""Pieces placed by hand on the tactical board, for tests of one phase of a battle turn."""

from msgspec.structs import replace

from pbem.engine.hexes import Hex
from pbem.games.solomons.model.events import ActionKind
from pbem.games.solomons.rules.action import Action
from tests.games.solomons.board import DAY, OPEN_SEA, Board


class Arena:
    """Sectors are axial coordinates, so (3, 0) is three to the east of (0, 0)."""

    def __init__(self, turn=DAY, **rolls):
        self.board = Board(turn)
        self.turn = self.board.turn({k.replace("_", " "): v for k, v in rolls.items()})
        place = self.board.theatre.places[OPEN_SEA]
        self.action = Action(self.turn, ActionKind.BATTLE, place, "allies")

    def _command(self, name):
        is_allied = name in self.board.theatre.catalogue["allies"]
        return self.board.allies if is_allied else self.board.japan

    def ship(self, name, at=(0, 0), *, damage=0, **orders):
        """Transports are Allied."""
        command = self._command(name)
        force = self.board.put(command.side, str(len(self.action.pieces)), [name], **orders)
        force.ships[0].damage = damage
        return self.action.add_ship(command, force, force.ships[0], Hex(*at))

    def plane(self, name, at=(0, 0), *, base="Rennell", **tactics):
        command = self._command(name)
        self.board.base(command.side, base, name)
        squadron = [each for each in command.squadrons if each.card == name][-1]
        piece = self.action.add_squadron(command, squadron, Hex(*at))
        piece.tactics = replace(piece.tactics, **tactics)
        return piece

    def blows(self, deed=None, by=None):
        return [
            blow
            for blow in self.action.blows
            if deed in (None, blow.deed) and (by is None or blow.by == by.number)
        ]

    def targets(self, deed=None, by=None):
        return [self.action.pieces[blow.target].unit.name for blow in self.blows(deed, by)]

    def dice(self, deed=None, by=None):
        return [len(blow.pool.faces) for blow in self.blows(deed, by)]
