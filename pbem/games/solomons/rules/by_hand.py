"""Battles that the players fight on their own table (SO-H1 to SO-H8)."""

from collections.abc import Collection

from pbem.engine.canonical import plain
from pbem.engine.hexes import Hex
from pbem.engine.tabletop.battles import DAMAGE, Participant, Result, Situation
from pbem.engine.tabletop.table import Table
from pbem.games.solomons.model.cards import Ability
from pbem.games.solomons.model.events import ActionKind
from pbem.games.solomons.model.orders import BattleKind
from pbem.games.solomons.model.scenario import ENEMY, SIDES
from pbem.games.solomons.model.sheets import (
    CARGO_LOST,
    GUNS,
    TORPEDOES,
    TROOPS_LOST,
    WITHDREW,
    Course,
    Facts,
    Secrets,
    Station,
    force_line,
)
from pbem.games.solomons.model.signals import LoadLost
from pbem.games.solomons.model.state import Command, Force, Ship
from pbem.games.solomons.rules.action import Action, Piece
from pbem.games.solomons.rules.aftermath import names_for, settle

_KINDS = {
    ActionKind.BATTLE: BattleKind.SURFACE,
    ActionKind.STRIKE: BattleKind.AIR,
    ActionKind.AIR_RAID: BattleKind.AIR,
    ActionKind.AMBUSH: BattleKind.SUBMARINE,
    ActionKind.PORT_RAID: BattleKind.PORT,
}


class Encounter:
    """An action with its pieces in place, before any shot. `firing` are boats about to be seen."""

    def __init__(self, action: Action, firing: Collection[Piece]) -> None:
        self.action, self.turn, self.firing = action, action.turn, firing
        seen = [piece for piece in action.pieces if not piece.hidden or piece in firing]
        self.unseen = [piece for piece in action.pieces if piece not in seen]
        by_enemy = {side: names_for(seen, ENEMY[side]) for side in SIDES}
        self.names = {piece: by_enemy[piece.side][piece] for piece in seen}
        """Both sides call a unit what its enemy would after a battle by dice (SO-F5)."""
        self.is_on_the_surface = action.kind in (ActionKind.BATTLE, ActionKind.PORT_RAID)
        self.is_in_port = action.kind in (ActionKind.PORT_RAID, ActionKind.AIR_RAID)
        self.forces = {
            (piece.side, piece.force.contact): piece.force
            for piece in seen
            if piece.force and self._contact(piece)
        }

    def is_taken_over(self, table: Table) -> bool:
        """Whether the dice are to leave it alone: it was fought by hand, or must wait for that."""
        action = self.action
        key = " ".join(map(str, (self.turn.number, *action.label)))
        situations = {side: self._situation(side) for side in SIDES}
        if (settlement := table.settlement(key, situations)) is None:
            if not all(map(self._is_wanted, self.turn.commands)):
                return table.puts_off(self._uses())
            table.offer(key, situations, self._uses())
            return True
        action.settled = settlement.how
        # However it is settled, so that to ask for the dice says nothing of them (SO-H6).
        for boat in self.unseen:
            boat.left = True
        if settlement.result is not None:
            self._take(settlement.result)
        return settlement.result is not None

    def _is_wanted(self, command: Command) -> bool:
        """Its size counts only what both sheets show (SO-H2)."""
        at_anchor = self.is_in_port and self.action.ships(ENEMY[self.action.attacker])
        kind = BattleKind.PORT if at_anchor else _KINDS[self.action.kind]
        points = sum(piece.card.cost for piece in self.names)
        return any(wish.do is kind and points >= wish.least for wish in command.by_hand or ())

    def _uses(self) -> list[object]:
        """By public facts alone. Whether two attacks are by the same boats is a secret (SO-H3)."""
        action = self.action
        return [action.attacker if action.kind is ActionKind.AMBUSH else action.place]

    def _contact(self, piece: Piece) -> str:
        is_anchored = self.is_in_port and piece.side != self.action.attacker
        return piece.force.contact if piece.force and not (piece.card.flies or is_anchored) else ""

    def _situation(self, reader: str) -> Situation:
        action = self.action
        facts = Facts(
            self.turn.number,
            action.kind,
            action.place,
            action.attacker,
            tuple(self._station(piece, reader) for piece in self.names),
            tuple(
                Course(side, contact, force.heading, force.name * (side == reader))
                for (side, contact), force in self.forces.items()
            ),
            action.bearing,
            action.turned,
            tuple(boat.unit.name for boat in self.unseen if boat.side == reader),
        )
        forces = (
            Participant(side, force_line(contact), ticks=(WITHDREW,))
            for side, contact in (self.forces if self.is_on_the_surface else ())
        )
        units = (self._participant(piece, reader) for piece in self.names)
        return Situation((*forces, *units), plain(facts))

    def _station(self, piece: Piece, reader: str) -> Station:
        unit, at = piece.unit, piece.at
        if self.action.kind is ActionKind.AMBUSH:
            # True positions would show how long the boat had stalked.
            at = Hex(0, 0) if piece.card.flies else at.plus(self.action.pieces[0].at, -1)
        secrets = (
            Secrets(unit.name, "", unit.gun_actions, unit.patched)
            if isinstance(unit, Ship)
            else Secrets(unit.name, unit.base)
        )
        return Station(
            piece.side,
            self.names[piece],
            piece.card.name,
            at,
            self._contact(piece),
            parked=piece.grounded,
            detected=piece.seen_at is not None and piece.side == self.action.attacker,
            secrets=secrets if piece.side == reader else None,
        )

    def _participant(self, piece: Piece, reader: str) -> Participant:
        ship, card, name = piece.unit, piece.card, self.names[piece]
        if not isinstance(ship, Ship):
            return Participant(piece.side, name, hull=1, flies=True)
        cargo_room = card.rating(Ability.VITAL_CARGO)
        if piece.side != reader:
            # For all that the reader knows, she has a full load of everything.
            ship = Ship(name, card.name, troops=card.troop_room, cargo=cargo_room)
        attacks = self.is_on_the_surface or piece.side == self.action.attacker
        counts = {
            TORPEDOES: (attacks and card.torpedoes, self.turn.theatre.torpedoes_left(ship)),
            TROOPS_LOST: (card.troop_room, ship.troops),
            CARGO_LOST: (cargo_room, ship.cargo),
        }
        return Participant(
            piece.side,
            name,
            card.hull,
            piece.damage,
            counts={key: most for key, (applies, most) in counts.items() if applies},
            ticks=(GUNS,) * bool(self.is_on_the_surface and (card.guns or card.secondary)),
        )

    def _take(self, result: Result) -> None:
        """Leave the pieces as the dice might have, for the same aftermath (SO-H7)."""
        action = self.action
        for boat in self.firing:
            boat.hidden = False
        for piece, name in self.names.items():
            marks = result.get(piece.side, {}).get(name, {})
            piece.track = piece.track or [piece.at]
            if isinstance(piece.unit, Ship):
                self._mark_ship(piece, piece.unit, marks)
            else:
                piece.lost = DAMAGE in marks
        for (side, contact), force in self.forces.items():
            if WITHDREW in result.get(side, {}).get(force_line(contact), {}):
                self._withdraw(side, force)
        settle(action)

    def _mark_ship(self, piece: Piece, ship: Ship, marks: dict[str, int]) -> None:
        piece.damage = marks.get(DAMAGE, piece.damage)
        piece.lost, piece.fired_guns = piece.damage == piece.card.hull, GUNS in marks
        piece.torpedoes -= marks.get(TORPEDOES, 0)
        ship.patched = ship.patched and DAMAGE not in marks
        troops, cargo = marks.get(TROOPS_LOST, 0), marks.get(CARGO_LOST, 0)
        if (troops or cargo) and not piece.lost:
            ship.troops, ship.cargo = ship.troops - troops, ship.cargo - cargo
            lost = LoadLost(self.turn.number, ship.name, troops, cargo)
            self.turn.journal.tell(piece.side, lost)

    def _withdraw(self, side: str, force: Force) -> None:
        for ship in self.action.ships(side):
            if ship.force is force:
                ship.left = True
                self.action.withdrew.add(side)
