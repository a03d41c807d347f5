"""One round of air, submarine or surface combat (AT-100 to AT-104)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import UNSET
from msgspec.structs import replace

from pbem.engine.dice import Dice, Roll
from pbem.games.atlantic.model.events import Blow, Combat, Dogfight, Fate, Share
from pbem.games.atlantic.model.orders import Spend, Victim
from pbem.games.atlantic.model.state import Seen, Sighting
from pbem.games.atlantic.model.terms import DIE, Alliance, Arm, CombatType, Kind, Result
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules import combat_table, losses
from pbem.games.atlantic.rules.parties import Member, Party
from pbem.games.atlantic.rules.surprise import Terms, has_fighters
from pbem.games.atlantic.rules.turn import Turn, seen

_USUAL_AIM = (Victim.CONVOYS, Victim.CARRIERS, Victim.DAMAGED)


@dataclass
class _Fire:
    """One side's attack. Both are worked out before either lands."""

    own: Party
    enemy: Party
    factors: int = 0
    column: int = 0
    pack: int = 0
    screened: int = 0
    targets: int = 0
    results: list[Result] = field(default_factory=list)
    dogfights: list[tuple[Member, Dogfight]] = field(default_factory=list)
    blows: list[Blow] = field(default_factory=list)


def fight(
    turn: Turn,
    parties: Mapping[Alliance, Party],
    searches: Mapping[Alliance, Roll],
    terms: Terms,
    dice: Dice,
) -> None:
    area = parties[Alliance.AXIS].area
    units = {s: [seen(turn.theatre, m.unit, s) for m in p.members] for s, p in parties.items()}
    convoys = {side: party.convoy_points for side, party in parties.items()}
    boats, sunk_before = parties[Alliance.AXIS].of_arm(Arm.SUBMARINES), turn.submarines_sunk
    fires = {s: _work_out_fire(parties[s], parties[s.enemy], terms, dice) for s in Alliance}
    for fire in fires.values():
        for member, dogfight in fire.dogfights:
            losses.lose_dogfight(turn, member, dogfight.fate)
    for fire in fires.values():
        _apply_results(fire, terms, dice)
    if boats:
        met = Sighting(area, turn.number, len(boats), turn.submarines_sunk - sunk_before)
        turn.state.sightings = with_sighting(turn.theatre, turn.state.sightings, met)
    shares = [
        Share(
            side,
            tuple(units[side]),
            convoys[side],
            searches[side].faces[0],
            searches[side].success,
            terms.points[side],
            terms.bought(side),
            tuple(dogfight for _, dogfight in fire.dogfights),
            fire.factors,
            fire.column,
            fire.targets,
            "".join(fire.results),
            tuple(fire.blows),
            fire.pack or UNSET,
            fire.screened or UNSET,
        )
        for side, fire in fires.items()
    ]
    for side in Alliance:
        told = tuple(_hide_submarine_names(turn, share, side) for share in shares)
        turn.tell(side, Combat(area, turn.round, terms.type, turn.weather_in(area), told))


def _work_out_fire(own: Party, enemy: Party, terms: Terms, dice: Dice) -> _Fire:
    table = own.turn.scenario.combat
    fire = _Fire(own, enemy, own.factors(terms.type, enemy), targets=enemy.ships)
    if terms.type is CombatType.AIR:
        _air_attack(fire, terms, dice)
    elif terms.type is CombatType.SUBMARINE and own.fleets:
        fire.targets = len(enemy.of_arm(Arm.SUBMARINES))
    elif terms.type is CombatType.SUBMARINE:
        fire.pack, fire.screened = own.pack, enemy.screen
    else:
        fire.screened = enemy.screen
    shift = terms.bought(own.alliance).count(Spend.ATTACK) + fire.pack - fire.screened
    shift -= terms.bought(enemy.alliance).count(Spend.DEFENCE)
    fire.column = combat_table.column(table, fire.factors, shift)
    fire.results = combat_table.results(table, fire.column, fire.targets)
    return fire


def _air_attack(fire: _Fire, terms: Terms, dice: Dice) -> None:
    """Bombers face any fighters, and then the guns of the ships (AT-102)."""
    own, enemy, table = fire.own, fire.enemy, fire.own.turn.scenario.combat
    strike = 0
    for member, plane in own.planes():
        fate = Fate.UNHARMED
        if plane.strike and has_fighters(enemy):
            edge = _air_rating(enemy, terms) - _air_rating(own, terms)
            roll = dice.roll("air combat", member.unit.name, sides=DIE).plus(edge)
            roll = roll.needing(at_least=table.bomber_aborted_on)
            if roll.success:
                fate = Fate.SUNK if roll.total >= table.bomber_destroyed_on else Fate.ABORTED
            bomber = seen(own.turn.theatre, member.unit, own.alliance)
            fire.dogfights.append((member, Dogfight(bomber, roll, fate)))
        strike += plane.strike if fate is Fate.UNHARMED else 0
    flak = sum(m.halved_if_damaged(m.rating.anti_aircraft) for m in enemy.of_arm(Arm.SHIPS))
    through = own.in_this_weather(strike) - flak // table.anti_aircraft_per_factor
    fire.factors = max(0, through) if enemy.ships else 0


def _air_rating(party: Party, terms: Terms) -> int:
    best = max(plane.rating.air for plane in party.planes())
    return best + terms.bought(party.alliance).count(Spend.AIR_COMBAT)


def _apply_results(fire: _Fire, terms: Terms, dice: Dice) -> None:
    own, enemy = fire.own, fire.enemy
    ships = enemy.of_arm(Arm.SHIPS, Arm.SUBMARINES)
    is_torpedo_attack = terms.type is CombatType.SUBMARINE and bool(enemy.fleets)
    if is_torpedo_attack:
        ships = [ship for ship in ships if ship.box == 0]
    elif terms.type is CombatType.SUBMARINE:
        ships = enemy.of_arm(Arm.SUBMARINES)
    chosen = terms.bought(own.alliance).count(Spend.TARGET)
    for number, result in enumerate(fire.results):
        # None stands for the convoy.
        targets: list[Member | None] = [None] if enemy.convoy_points else []
        is_first_of_pair = number % 2 == 0
        attacker_picks = number < chosen or (terms.type is CombatType.AIR and is_first_of_pair)
        if attacker_picks or not (is_torpedo_attack and is_first_of_pair and targets):
            targets += ships
        if not targets:
            return
        if attacker_picks:
            ranking = (*own.doctrine.aim_at, *_USUAL_AIM)
            target = min(targets, key=lambda t: (_rank(t, ranking), -_cost_to_build(enemy, t)))
        else:
            target = min(targets, key=lambda t: _owners_choice(enemy, t))
        if target is None:
            fire.blows.append(losses.hit_convoy(enemy, result))
            continue
        save = dice.roll("save", enemy.alliance, number, sides=DIE)
        fire.blows.append(losses.hit_ship(enemy.turn, target, result, save))
        if fire.blows[-1].fate in (Fate.SUNK, Fate.ABORTED):
            ships.remove(target)


def _owners_choice(party: Party, target: Member | None) -> tuple[int, bool, int, bool]:
    """By doctrine, and then the cheapest, with carriers last."""
    is_carrier = target is not None and target.rating.kind is Kind.CARRIER
    is_damaged = target is not None and target.unit.damaged
    return (
        _rank(target, party.doctrine.losses),
        is_carrier,
        _cost_to_build(party, target),
        is_damaged,
    )


def _rank(target: Member | None, ranking: Sequence[Victim]) -> int:
    names = [f"{target.rating.kind}s" if target else Victim.CONVOYS]
    names += [Victim.DAMAGED] if target and target.unit.damaged else []
    return next((place for place, each in enumerate(ranking) if each in names), len(ranking))


def _cost_to_build(party: Party, target: Member | None) -> int:
    scenario = party.turn.scenario
    if target is None:
        return scenario.combat.convoy_ship * scenario.production.convoy_point.cost
    return sum(target.rating.cost)


def with_sighting(theatre: Theatre, sightings: Sequence[Sighting], met: Sighting) -> list[Sighting]:
    """The latest in each area, newest first. A turn's combats in one area make one."""
    earlier = (each for each in sightings if (each.area, each.turn) == (met.area, met.turn))
    so_far = next(earlier, Sighting(met.area, met.turn, 0))
    gone = so_far.sunk or 0
    latest = replace(so_far, submarines=max(so_far.submarines, met.submarines + gone))
    if theatre.edition > 1:
        latest = replace(latest, sunk=gone + (met.sunk or 0))
    return [latest, *(each for each in sightings if each.area != met.area)]


def _hide_submarine_names(turn: Turn, share: Share, reader: Alliance) -> Share:
    """Blank the names of the enemy's submarines, and sort so that the order gives no clue."""

    def masked(unit: Seen) -> Seen:
        is_secret = unit.power.alliance is not reader and turn.theatre.is_hidden(unit.name)
        return replace(unit, name="") if is_secret else unit

    blows = (replace(blow, ship=blow.ship and masked(blow.ship)) for blow in share.blows)
    return replace(share, units=tuple(sorted(map(masked, share.units))), blows=tuple(blows))
