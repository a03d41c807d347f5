"""The sequence of play (TA-B12)."""

from collections.abc import Mapping

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.games.tarawa.model.events import Phase, TarawaEvent
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.orders import SideOrders
from pbem.games.tarawa.model.scenario import JAPAN, SIDES, US
from pbem.games.tarawa.model.state import Stage, State
from pbem.games.tarawa.rules import (
    advance,
    close_combat,
    command,
    firing,
    infiltration,
    movement,
    naval_gunfire,
    rally,
    rout,
    scouting,
    setup,
    victory,
)
from pbem.games.tarawa.rules.battle import Battle


def resolve(
    island: Island,
    state: State,
    orders: Mapping[str, SideOrders],
    dice: Dice,
    journal: Journal[TarawaEvent],
) -> None:
    battle = Battle(island, state, dice, journal)
    if state.stage is Stage.JAPANESE_SET_UP:
        state.works = setup.deploy_garrison(battle.island, state.force(JAPAN), orders[JAPAN])
        state.stage = Stage.US_PLACEMENT
    elif state.stage is Stage.US_PLACEMENT:
        setup.place_marines(battle.island, state.force(US), orders[US])
        state.stage = Stage.BATTLE
        battle.look()
    else:
        state.turn += 1
        battle.island.is_first_turn = state.turn == 1
        _take_orders(battle, orders)
        _play_turn(battle, orders)


def _play_turn(battle: Battle, orders: Mapping[str, SideOrders]) -> None:
    defence = firing.DefensiveFire(battle)
    _begin(battle, Phase.RALLY)
    rally.rally(battle)
    rally.repair(battle)
    _begin(battle, Phase.SLIPPING)
    infiltration.infiltrate(battle, orders[JAPAN].rebuild)
    _begin(battle, Phase.SCOUTING)
    scouting.scout(battle)
    _begin(battle, Phase.PREP_FIRE)
    firing.turn_guns(battle)
    firing.offensive_fire(battle)
    _begin(battle, Phase.MOVEMENT)
    movement.move(battle, defence)
    _begin(battle, Phase.DEFENSIVE_FIRE)
    defence.final_fire()
    _begin(battle, Phase.NAVAL_GUNFIRE)
    naval_gunfire.shell(battle, orders[US].ships)
    _begin(battle, Phase.ADVANCING_FIRE)
    firing.offensive_fire(battle)
    _begin(battle, Phase.ROUT)
    rout.rout(battle)
    _begin(battle, Phase.ADVANCE)
    old_melees = battle.melees()
    advance.advance(battle)
    _begin(battle, Phase.CLOSE_COMBAT)
    close_combat.fight(battle, old_melees)
    _begin(battle, Phase.END)
    _end_turn(battle)


def _take_orders(battle: Battle, orders: Mapping[str, SideOrders]) -> None:
    for side in SIDES:
        force, enemy = battle.state.force(side), battle.picture(side)
        command.issue(force, orders[side].stacks)
        battle.state.self_rally[side] = orders[side].self_rally
        battle.expected_a_target.update(unit.name for unit in force if unit.orders.fire in enemy)


def _begin(battle: Battle, phase: Phase) -> None:
    battle.phase = phase
    for side in SIDES:
        command.regroup(battle.state.force(side))


def _end_turn(battle: Battle) -> None:
    state = battle.state
    for unit in state.units:
        unit.pinned = unit.moved = unit.waded = False
        unit.stunned = max(0, unit.stunned - 1)
    rally.rally(battle)
    victory.take_objectives(battle)
    victory.score_objectives(battle)
    for side in SIDES:
        force = state.force(side)
        for unit in force:
            may_hide = unit.can_act and unit.is_on_foot and battle.island.is_cover(unit.at)
            if may_hide and not unit.concealed and not battle.is_watched(unit):
                unit.concealed = True
        command.regroup(force)
        command.lapse(force)
        names = {unit.name for unit in force}
        state.self_rally[side] = tuple(name for name in state.self_rally[side] if name in names)
    if state.turn == battle.scenario.turns or victory.wiped_out(state):
        state.stage = Stage.OVER
