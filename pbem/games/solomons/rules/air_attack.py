"""Aircraft over the tactical board: the screen, the target's defence, and the attack."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pbem.engine.hexes import Hex, ray
from pbem.games.solomons.model.cards import Ability, Kind
from pbem.games.solomons.model.events import Deed, Modifier, Result
from pbem.games.solomons.model.orders import AIR_TARGETS
from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.rules.action import Action, Piece, Shot
from pbem.games.solomons.rules.gunnery import crippled

_LENGTH_OF_APPROACH = 5
_PRESSES_ON = 4
_BOMBERS = (Kind.TORPEDO_BOMBER, Kind.DIVE_BOMBER, Kind.PATROL_BOMBER, Kind.FLOATPLANE)
_EXPERTS = {
    Kind.FIGHTER: Ability.EXPERT_DOGFIGHTER,
    Kind.DIVE_BOMBER: Ability.EXPERT_BOMBER,
    Kind.TORPEDO_BOMBER: Ability.EXPERT_TORPEDOES,
}


@dataclass
class Wave:
    sector: Hex
    squadrons: list[Piece]


class AirPhase:
    """One battle turn's flying."""

    def __init__(self, action: Action) -> None:
        self.action = action
        self.cover: list[Piece] = []
        """Fighters that stay over their own side."""
        self.waves: list[Wave] = []
        self.fired_at: dict[Piece, list[Piece]] = {}
        self.experts_used: set[tuple[str, Ability]] = set()
        self.attacked: list[Piece] = []

    def send(self, squadrons: Sequence[Piece]) -> None:
        """Share squadrons among the best target sectors, as many to each as may stack there."""
        bombers = [each for each in squadrons if each.card.kind is not Kind.FIGHTER]
        fighters = [each for each in squadrons if each.card.kind is Kind.FIGHTER]
        for fighter in fighters:
            fighter.strafing = fighter.tactics.strafe
        leader = next(
            (each for each in (*bombers, *fighters) if each in bombers or each.strafing), None
        )
        if leader is None:
            return
        targets = sorted(self._targets(leader), key=leader.preference)
        limit = self.action.values.aircraft_a_sector
        for sector in dict.fromkeys(target.at for target in targets):
            if not (bombers or any(each.strafing for each in fighters)):
                break
            taken = limit - bool(fighters and limit > 1)
            wave, bombers = bombers[:taken], bombers[taken:]
            room = limit - len(wave)
            self.waves.append(Wave(sector, [*wave, *fighters[:room]]))
            fighters = fighters[room:]

    def _targets(self, attacker: Piece) -> list[Piece]:
        return [
            piece
            for piece in self.action.pieces
            if piece.side != attacker.side and piece.is_in_play
            if (piece.grounded or not piece.card.flies) and _can_harm(attacker, piece)
        ]

    def run_the_screen(self, bearing: Hex) -> None:
        """Each wave flies in from its origin's direction, past all that is in the way (SO-28)."""
        for wave in self.waves:
            approach = ray(wave.sector, bearing, _LENGTH_OF_APPROACH)[::-1]
            for squadron in wave.squadrons:
                squadron.at, squadron.track = approach[0], [approach[0]]
            for sector in approach:
                self._defend(wave, sector, Deed.SCREEN)

    def defend(self) -> None:
        """SO-30."""
        for wave in self.waves:
            self._defend(wave, wave.sector, Deed.ANTIAIR)

    def _defend(self, wave: Wave, sector: Hex, deed: Deed) -> None:
        action = self.action
        flying = [each for each in wave.squadrons if not (each.aborted or each.lost)]
        if not flying:
            return
        for squadron in flying:
            squadron.move_to(sector)
        side = ENEMY[flying[0].side]
        fighters = [f for f in self.cover if (f.side, f.at, f.aborted) == (side, sector, False)]
        ships = [ship for ship in action.ships(side) if ship.at == sector]
        shots = list(self._volley([*ships, *fighters], flying, deed))
        escorts = [each for each in flying if each.card.kind is Kind.FIGHTER and not each.strafing]
        shots += self._volley(escorts, fighters, deed)
        action.land(shots)
        # A squadron may press on only if ships, and no fighter, turned it back (SO-29).
        for squadron in flying:
            hits = [shot.by for shot in shots if shot.target is squadron and shot.pool.success]
            if hits and not (squadron.lost or any(by.card.flies for by in hits)):
                self._press(squadron)

    def _volley(self, guns: list[Piece], flying: list[Piece], deed: Deed) -> Iterator[Shot]:
        """Each unit fires once a turn, at the ranked types in rotation (SO-G27)."""
        aimed_at: Counter[Piece] = Counter()
        types: Counter[Kind] = Counter()
        escorted = any(each.card.rating(Ability.ESCORT) and not each.strafing for each in flying)
        for gun in guns:
            fired = self.fired_at.setdefault(gun, [])
            while gun.card.antiair and len(fired) <= gun.card.rating(Ability.ANTIAIR_SPECIALIST):
                ranked = [AIR_TARGETS[name] for name in gun.tactics.antiair] or list(_BOMBERS)
                choices = [each for each in flying if each not in fired]
                choices = [e for e in choices if e.card.kind in ranked or e.strafing] or choices
                if not choices:
                    break
                ranked += [each.card.kind for each in choices]
                target = min(
                    choices,
                    key=lambda e: (aimed_at[e], types[e.card.kind], ranked.index(e.card.kind)),
                )
                aimed_at[target] += 1
                types[target.card.kind] += 1
                fired.append(target)
                penalties = crippled(gun) + darkness(self.action, gun)
                if escorted and gun.card.flies and target.card.kind is not Kind.FIGHTER:
                    penalties.append(Modifier.ESCORTED)
                extra, notes = self._expert(gun)
                yield self.action.aim(deed, gun, target, gun.card.antiair + extra, penalties, notes)

    def _press(self, squadron: Piece) -> None:
        able = any(map(squadron.card.rating, (Ability.PRESS_THE_ATTACK, Ability.DETERMINED_ATTACK)))
        if able and squadron.tactics.press_attacks:
            roll = self.action.roll("press", squadron, *squadron.at).needing(at_least=_PRESSES_ON)
            squadron.lost = roll.total == 1
            squadron.aborted, squadron.pressing = not roll.success, True
            result = Result.DESTROYED if squadron.lost else None
            self.action.note(Deed.PRESS, squadron, roll, result=result)

    def _expert(self, squadron: Piece) -> tuple[int, list[Modifier]]:
        """Each turn a carrier helps one of its own squadrons of each kind (SO-27)."""
        ability, deck = _EXPERTS.get(squadron.card.kind), squadron.deck
        if not (ability and deck and deck.rating(ability)):
            return 0, []
        key = getattr(squadron.unit, "base", ""), ability
        if key in self.experts_used:
            return 0, []
        self.experts_used.add(key)
        return deck.rating(ability), [Modifier[ability.name]]

    def attack(self) -> None:
        shots, aimed_at = [], Counter[Piece]()
        for wave in self.waves:
            for squadron in wave.squadrons:
                targets = [each for each in self._targets(squadron) if each.at == wave.sector]
                armed = squadron.strafing or squadron.card.kind is not Kind.FIGHTER
                if targets and armed and not (squadron.aborted or squadron.lost):
                    target = min(targets, key=lambda t: (squadron.preference(t), aimed_at[t]))
                    aimed_at[target] += 1
                    self.attacked.append(squadron)
                    shots.append(self._attack(squadron, target))
        self.action.land(shots)

    def _attack(self, squadron: Piece, target: Piece) -> Shot:
        action, card = self.action, squadron.card
        penalties = darkness(action, squadron) + [Modifier.PRESSED_HOME] * squadron.pressing
        if squadron.strafing:
            return action.aim(Deed.STRAFE, squadron, target, card.guns[0], penalties)
        bombs = _bomb_dice(squadron)
        # Bombs are for targets that they can be expected to hurt.
        if squadron.torpedoes and not target.grounded and bombs <= 2 * target.armor[0]:
            squadron.torpedoes = 0
            extra, notes = self._expert(squadron)
            dice = max(1, card.torpedoes[0] + extra - len(penalties))
            return action.aim(Deed.TORPEDOES, squadron, target, dice, notes=[*penalties, *notes])
        extra, notes = self._expert(squadron) if card.bombs else (0, [Modifier.ALTERNATE_PAYLOAD])
        squadron.used_once = True
        penalties += [Modifier.HIGH_LEVEL] * 2 * card.rating(Ability.HI_LEVEL_BOMBER)
        return action.aim(Deed.BOMBS, squadron, target, bombs + extra, penalties, notes)

    def go_home(self) -> None:
        for squadron in (*self.cover, *(each for wave in self.waves for each in wave.squadrons)):
            squadron.aborted = squadron.pressing = squadron.strafing = False
            land_in_darkness(self.action, squadron)


def darkness(action: Action, piece: Piece) -> list[Modifier]:
    return [Modifier.DARKNESS] * (
        action.is_dark and not piece.card.rating(Ability.NIGHT_SPECIALIST)
    )


def land_in_darkness(action: Action, squadron: Piece) -> None:
    if action.is_dark and not squadron.lost and squadron.card.kind is not Kind.PATROL_BOMBER:
        roll = action.roll("night landing", squadron).needing(at_least=2)
        squadron.lost = not roll.success
        result = Result.DESTROYED if squadron.lost else None
        action.note(Deed.NIGHT_LANDING, squadron, roll, result=result)


def _bomb_dice(squadron: Piece) -> int:
    spare = 0 if squadron.used_once else squadron.card.rating(Ability.ALTERNATE_PAYLOAD)
    return squadron.card.bombs or spare


def _can_harm(squadron: Piece, target: Piece) -> bool:
    if squadron.card.rating(Ability.HI_LEVEL_BOMBER) and target.card.kind is Kind.DESTROYER:
        return False
    if squadron.card.kind is Kind.FIGHTER:
        return not target.grounded
    return bool(_bomb_dice(squadron) or (squadron.torpedoes and not target.grounded))
