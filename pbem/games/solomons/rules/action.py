"""The pieces in one action on the tactical board, and how fire is resolved (SO-B2, SO-B3)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from msgspec import UNSET, UnsetType

from pbem.engine.dice import Roll
from pbem.engine.hexes import Hex
from pbem.engine.pools import Pool
from pbem.engine.tabletop.battles import Settled
from pbem.games.solomons.model.cards import KINDS, Ability, Card, Kind
from pbem.games.solomons.model.events import ActionKind, Blow, Deed, Modifier, Result
from pbem.games.solomons.model.orders import SHIP_TARGETS, Tactics
from pbem.games.solomons.model.state import Command, Force, Ship, Squadron
from pbem.games.solomons.rules.turn import Turn

NOBODY = -1

_TORPEDO_DAMAGE = 2
_STRAFING_EXPOSURE = 2


@dataclass(slots=True, eq=False)
class Piece:
    number: int
    side: str
    unit: Ship | Squadron
    card: Card
    at: Hex
    tactics: Tactics
    force: Force | None = None
    deck: Card | None = None
    """The ship that a squadron flies from."""
    track: list[Hex] = field(default_factory=list)
    seen_at: Hex | None = None
    """In an ambush, where it was when the alarm was raised."""
    damage_before: int = 0
    damage: int = 0
    lost: bool = False
    left: bool = False
    hidden: bool = False
    grounded: bool = False
    aborted: bool = False
    pressing: bool = False
    strafing: bool = False
    rearming: int = 0
    torpedoes: int = 0
    fired_guns: bool = False
    used_once: bool = False
    """Its Night Fighter reroll or Alternate Payload is spent."""

    @property
    def is_in_play(self) -> bool:
        return not (self.lost or self.left)

    @property
    def is_crippled(self) -> bool:
        return self.card.is_crippled(self.damage)

    @property
    def is_sound(self) -> bool:
        """Undamaged, or patched since it was last hit (SO-46)."""
        return not self.damage or (isinstance(self.unit, Ship) and self.unit.patched)

    @property
    def armor(self) -> tuple[int, int]:
        less = self.is_crippled + _STRAFING_EXPOSURE * self.strafing
        return max(1, self.card.armor[0] - less), max(1, self.card.armor[1] - less)

    def move_to(self, sector: Hex) -> None:
        if sector != self.at:
            self.at = sector
            self.track.append(sector)

    def preference(self, target: "Piece") -> int:
        """Types that its orders rank, then the rest with the most valuable first."""
        ranked = [SHIP_TARGETS[name] for name in self.tactics.targets]
        kind = target.card.kind
        return ranked.index(kind) if kind in ranked else len(ranked) + _WORTH.index(kind)


_WORTH = tuple(dict.fromkeys((Kind.CARRIER, Kind.AUXILIARY, *KINDS)))


@dataclass(frozen=True, slots=True)
class Shot:
    deed: Deed
    by: Piece
    target: Piece
    pool: Pool
    vital: int
    modifiers: tuple[Modifier, ...]


class Action:
    def __init__(
        self, turn: Turn, kind: ActionKind, place: Hex, attacker: str, *label: str
    ) -> None:
        self.turn, self.kind, self.place, self.attacker = turn, kind, place, attacker
        self.theatre, self.values = turn.theatre, turn.scenario.battle
        self.label: tuple[str | int, ...] = (kind, *place, attacker, *label)
        self.dice = turn.dice.within(*self.label)
        self.is_dark = not turn.is_day
        self.round = 1
        self.bearing = self.turned = 0
        self.pieces: list[Piece] = []
        self.blows: list[Blow] = []
        self.secret: set[int] = set()
        """The blows that only the attacker knows of."""
        self.shots_fired = 0
        self.withdrew: set[str] = set()
        self.flown_from: Hex | None = None
        self.settled: Settled | UnsetType = UNSET

    def goes_to_the_table(self, firing: Sequence[Piece] = ()) -> bool:
        """Ask once, before any shot. If so, it is over or put off, and no die is to be thrown."""
        if (table := self.turn.journal.table) is None:
            return False
        from pbem.games.solomons.rules.by_hand import Encounter

        return Encounter(self, firing).is_taken_over(table)

    def add_ship(self, command: Command, force: Force, ship: Ship, at: Hex) -> Piece:
        piece = self._add(command, ship, at, force.orders)
        piece.force, piece.torpedoes = force, self.theatre.torpedoes_left(ship)
        piece.damage = piece.damage_before = ship.damage
        return piece

    def add_squadron(self, command: Command, squadron: Squadron, at: Hex) -> Piece:
        force = command.force_with(squadron.base)
        tactics = force.orders if force else command.bases.get(squadron.base, Tactics())
        piece = self._add(command, squadron, at, tactics)
        piece.force, piece.torpedoes = force, int(bool(piece.card.torpedoes))
        piece.deck = self.theatre.catalogue[command.side].get(squadron.base)
        return piece

    def _add(self, command: Command, unit: Ship | Squadron, at: Hex, tactics: Tactics) -> Piece:
        piece = Piece(len(self.pieces), command.side, unit, self.theatre.card(unit), at, tactics)
        piece.track.append(at)
        self.pieces.append(piece)
        return piece

    def ships(self, side: str) -> list[Piece]:
        return [p for p in self.pieces if p.side == side and p.is_in_play and not p.card.flies]

    def squadrons(self, side: str) -> list[Piece]:
        return [p for p in self.pieces if p.side == side and p.is_in_play and p.card.flies]

    def roll(self, kind: str, by: Piece, *parts: str | int, dice: int = 1) -> Roll:
        return self.dice.roll(kind, self.round, by.side, by.unit.name, *parts, dice=dice)

    def note(
        self,
        deed: Deed,
        by: Piece,
        roll: Roll | None = None,
        *,
        target: Piece | None = None,
        result: Result | None = None,
        amount: int = 0,
    ) -> None:
        if result is None:
            result = Result.SUCCESS if roll is None or roll.success else Result.NOTHING
        aimed_at = target.number if target else NOBODY
        self.blows.append(Blow(self.round, deed, by.number, aimed_at, result, amount, roll=roll))

    def aim(
        self,
        deed: Deed,
        by: Piece,
        target: Piece,
        dice: int,
        penalties: Sequence[Modifier] = (),
        notes: Sequence[Modifier] = (),
        attempt: int = 0,
    ) -> Shot:
        """Roll an attack. Each penalty raises the face that scores by one, to 6 at most."""
        roll = self.roll(deed, by, target.unit.name, attempt, dice=dice)
        armor, vital = target.armor
        if deed is Deed.TORPEDOES:
            pool = Pool.of(roll, needed=1, scores_from=6)
        else:
            needed = vital if target.grounded else armor
            pool = Pool.of(
                roll, needed=needed, scores_from=min(6, 4 + len(penalties)), six_scores=2
            )
        return Shot(deed, by, target, pool, vital, tuple(dict.fromkeys([*penalties, *notes])))

    def land(self, shots: Iterable[Shot]) -> None:
        """Apply a phase's fire, all of which was aimed before any of it fell."""
        for shot in list(shots):
            by, target = shot.by, shot.target
            result = self._strike(shot) if shot.pool.success else Result.NOTHING
            distance = by.at.distance(target.at)
            blow = Blow(
                self.round,
                shot.deed,
                by.number,
                target.number,
                result,
                distance,
                shot.pool,
                shot.modifiers,
            )
            self.blows.append(blow)
            self.shots_fired += 1

    def _strike(self, shot: Shot) -> Result:
        target = shot.target
        is_vital = shot.deed is not Deed.TORPEDOES and shot.pool.successes >= shot.vital
        if target.lost:
            return Result.HIT
        if target.card.flies:
            target.lost, target.aborted = is_vital, True
            return Result.DESTROYED if is_vital else Result.ABORTED
        damage = target.card.hull if is_vital else 1
        if shot.deed is Deed.TORPEDOES:
            each = _TORPEDO_DAMAGE + shot.by.card.rating(Ability.LONG_LANCE)
            damage = shot.pool.successes * (each - target.card.rating(Ability.TORPEDO_DEFENSE))
        target.damage = min(target.card.hull, target.damage + damage)
        target.lost = target.damage == target.card.hull
        if isinstance(target.unit, Ship):
            target.unit.patched = False
        if target.lost:
            return Result.DESTROYED
        return Result.CRIPPLED if target.is_crippled else Result.HIT
