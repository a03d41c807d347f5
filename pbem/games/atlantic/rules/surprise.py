"""What surprise points buy, and which type of combat is fought (AT-98, AT-99)."""

from collections.abc import Mapping
from dataclasses import dataclass

from pbem.games.atlantic.model.orders import Spend
from pbem.games.atlantic.model.terms import Alliance, Arm, CombatType, Kind
from pbem.games.atlantic.rules import combat_table
from pbem.games.atlantic.rules.parties import Party

_SUBMARINERS_PREFER = (CombatType.SUBMARINE, CombatType.AIR, CombatType.SURFACE)
_HUNTERS_BUY = (Spend.AVOID, Spend.TYPE, Spend.ATTACK, Spend.DEFENCE)
_CONVOYS_BUY = (Spend.AVOID, Spend.TYPE, Spend.DEFENCE, Spend.ATTACK)


@dataclass(frozen=True)
class Terms:
    type: CombatType
    points: Mapping[Alliance, int]
    purchases: tuple[Spend, ...]

    def bought(self, side: Alliance) -> tuple[Spend, ...]:
        return self.purchases if self.points[side] else ()

    @property
    def avoided_by(self) -> Alliance | None:
        return next((side for side in Alliance if Spend.AVOID in self.bought(side)), None)


def spend_surprise(parties: Mapping[Alliance, Party], points: Mapping[Alliance, int]) -> Terms:
    wishes = {side: _preferred_type(party, parties[side.enemy]) for side, party in parties.items()}
    combat = CombatType.SURFACE
    if CombatType.AIR in wishes.values():
        combat = CombatType.AIR
    elif wishes[Alliance.AXIS] is CombatType.SUBMARINE:
        combat = CombatType.SUBMARINE

    side = max(Alliance, key=points.__getitem__)
    own, enemy, left = parties[side], parties[side.enemy], points[side]
    scenario = own.turn.scenario
    costs = scenario.surprise
    ranking = own.doctrine.surprise or (_CONVOYS_BUY if own.fleets else _HUNTERS_BUY)
    bought: list[Spend] = []
    for spend in ranking:
        ours, theirs = own.factors(combat, enemy), enemy.factors(combat, own)
        wanted, cost = 0, costs.column
        match spend:
            case Spend.AVOID:
                best = wishes[side] if Spend.TYPE in ranking and left >= costs.type else combat
                bearable = scenario.search.odds_against * own.factors(best, enemy)
                is_futile = theirs and not bearable
                if left >= costs.avoid and (is_futile or enemy.factors(best, own) > bearable):
                    return Terms(combat, points, (Spend.AVOID,))
            case Spend.TYPE:
                wanted, cost = wishes[side] is not combat, costs.type
                combat = wishes[side] if left >= cost else combat
            case Spend.TARGET:
                wanted, cost = ours > 0, costs.target
            case Spend.AIR_COMBAT:
                wanted, cost = left if combat is CombatType.AIR else 0, costs.air_combat
            case Spend.ATTACK if ours:
                wanted = len(scenario.combat.columns) - combat_table.column(scenario.combat, ours)
            case Spend.DEFENCE:
                wanted = combat_table.column(scenario.combat, theirs)
        times = min(wanted, left // cost)
        bought += [spend] * times
        left -= times * cost
    return Terms(combat, points, tuple(bought))


def has_fighters(party: Party) -> bool:
    return any(plane.kind in (Kind.FIGHTER, Kind.CARRIER_PLANE) for _, plane in party.planes())


def _preferred_type(own: Party, enemy: Party) -> CombatType:
    """The first type in a side's doctrine that the two sides could fight."""
    has_submarines = bool(own.of_arm(Arm.SUBMARINES))
    is_possible = {
        CombatType.AIR: (own.strike and enemy.ships) or (has_fighters(own) and enemy.strike),
        CombatType.SUBMARINE: (has_submarines and enemy.fleets)
        or (own.fleets and enemy.of_arm(Arm.SUBMARINES)),
        CombatType.SURFACE: True,
    }
    usual = _SUBMARINERS_PREFER if has_submarines else tuple(CombatType)
    return next(each for each in (*own.doctrine.combat, *usual) if is_possible[each])
