"""The order of battle, placed in its ports (CS-5, CS-58 to CS-65)."""

from collections.abc import Iterator

from pbem.engine.dice import Dice
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.orders import RETURN, AirOrders, ForceOrders, Then
from pbem.games.coral_sea.model.scenario import CoralSeaScenario
from pbem.games.coral_sea.model.state import ABOARD, Command, Reinforcement, State, Troops
from pbem.games.coral_sea.model.tables import Arrival, StartingForce
from pbem.games.coral_sea.model.units import AirUnit, Force, Ship


def set_up(theatre: Theatre, dice: Dice) -> State:
    scenario = theatre.scenario
    ships = {ship.name: ship for ship in _ships(scenario)}
    forces = [Reinforcement(each.arrives, _force(theatre, each, ships)) for each in scenario.forces]
    land_air = [
        AirUnit(
            name=each.name,
            side=theatre.bases[each.base].side,
            base=each.base,
            counter=scenario.air_classes[each.type],
        )
        for each in scenario.land_air
    ]
    landing = scenario.landing
    lander = ships[landing.transport].side
    state = State(
        phase=1,
        initiative=scenario.first_to_move,
        commands={
            side: Command({unit.name: AirOrders() for unit in land_air if unit.side == side})
            for side in scenario.side_ids
        },
        forces=[each.force for each in forces if each.arrives is Arrival.AT_START],
        reinforcements=[each for each in forces if each.arrives is not Arrival.AT_START],
        land_air=land_air,
        troops=[
            *(Troops(g.name, theatre.bases[g.base].side, g.base) for g in scenario.garrisons),
            *(Troops(name, lander, ABOARD) for name in landing.always_ashore + landing.at_risk),
        ],
        wild_card_is_real=dice.one("wild card").total <= scenario.wild_card.real_up_to,
    )
    if scenario.blind:
        state.weather = scenario.blind.fronts
        for command in state.commands.values():
            command.reports, command.delayed = (), ()
        for unit in (each for each in scenario.land_air if each.search):
            orders = state.commands[theatre.bases[unit.base].side].air_orders
            orders[unit.name] = AirOrders(search=unit.search)
    return state


def _ships(scenario: CoralSeaScenario) -> Iterator[Ship]:
    named = [(name, each) for each in scenario.ship_classes for name in each.ships]
    for rank, (name, design) in enumerate(named):
        yield Ship(
            name=name,
            side=design.side,
            kind=design.kind,
            rank=rank,
            full=design.full,
            reduced=design.reduced,
            loss=design.loss,
            air=[
                AirUnit(
                    name=f"{name} Air {number}",
                    side=design.side,
                    base=name,
                    counter=scenario.air_classes[design.air],
                )
                for number in range(1, scenario.air_units(design) + 1)
            ],
        )


def _force(theatre: Theatre, start: StartingForce, ships: dict[str, Ship]) -> Force:
    then = Then(RETURN, start.return_to) if start.return_to else Then()
    return Force(
        name=start.name,
        side=theatre.bases[start.port].side,
        role=start.role,
        ships=sorted((ships[name] for name in start.ships), key=lambda ship: ship.rank),
        place=start.port,
        home=start.port,
        orders=ForceOrders(sail=start.sail, then=then),
    )
