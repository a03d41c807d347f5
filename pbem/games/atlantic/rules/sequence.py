"""The sequence of play (AT-78)."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.orders.fields import Orders
from pbem.games.atlantic.model.events import (
    AtlanticEvent,
    ConvoysStruck,
    InitiativeWon,
    Scored,
    TurnBegan,
    TurnCutShort,
    TurnEnded,
    WeatherRolled,
)
from pbem.games.atlantic.model.state import Cargo, Passage, State, Tally
from pbem.games.atlantic.model.terms import DIE, Alliance, Arm, Impulse, Power, Weather
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules import (
    convoys,
    impulses,
    movement,
    patrol_lines,
    production,
    search,
    shipping,
    victory,
)
from pbem.games.atlantic.rules.fuel import recover
from pbem.games.atlantic.rules.politics import declare_wars
from pbem.games.atlantic.rules.reinforcements import advance_calendar
from pbem.games.atlantic.rules.standing_orders import adopt
from pbem.games.atlantic.rules.turn import Turn, seen

Actions = Mapping[Power, Sequence[Impulse]]


def resolve(
    theatre: Theatre,
    state: State,
    orders: Mapping[str, Orders],
    dice: Dice,
    journal: Journal[AtlanticEvent],
) -> None:
    for side in theatre.scenario.side_ids:
        adopt(theatre, state.situation.turn, state.navies, side, orders[side])
    for _ in range(theatre.scenario.options["turns per exchange"]):
        if victory.outcome(theatre, state.history) is None:
            play_turn(Turn(theatre, state, dice.within("turn", state.situation.turn), journal))


def play_turn(turn: Turn) -> None:
    actions = begin(turn)
    _roll_initiative(turn)
    storms = 0
    for number in range(1, turn.scenario.calendar.rounds + 1):
        if number == turn.scenario.calendar.rounds and _is_cut_short(turn, storms):
            for navy in turn.state.of() if turn.theatre.edition > 1 else ():
                movement.note_lost_round(turn, navy, actions[navy.power][-1])
            break
        turn.round = number
        _roll_weather(turn)
        storms += turn.weather is Weather.STORM
        move(turn, actions)
        for area in search.contested(turn):
            search.search(turn, area)
    end(turn)
    if victory.outcome(turn.theatre, turn.state.history) is None:
        advance_calendar(turn)


def begin(turn: Turn, *alliances: Alliance) -> Actions:
    """Start a turn. A forecast passes the one alliance whose orders it knows."""
    turn.announce(TurnBegan(turn.number))
    declare_wars(turn)
    for navy in turn.state.of(*alliances):
        if turn.number == 1:
            convoys.lay_down(turn.theatre, turn.state, navy)
        turn.sailed.update(unit.name for unit in navy.units if unit.at_sea and not unit.spent)
        for unit in navy.units:
            if unit.at_sea and turn.theatre.forms_lines(turn.theatre.arm(unit.name)):
                turn.in_line[unit.name] = unit.place
    return {navy.power: impulses.choose_actions(turn, navy) for navy in turn.state.of()}


def move(turn: Turn, actions: Actions) -> None:
    """Both sides move together, so only what was already at sea can intercept."""
    pickets = {
        side: search.pickets(turn, side) for side in Alliance if _has_ships(turn, side.enemy)
    }
    for navy in turn.state.of():
        planned = actions[navy.power]
        action = impulses.take_action(turn, navy, planned[turn.round - 1])
        movement.fly(turn, navy, action)
        moves_left = movement.sail(turn, navy, action, pickets.get(navy.power.alliance.enemy, {}))
        has_acted = {Impulse.NAVAL, Impulse.COMBINED} & set(planned[: turn.round - 1])
        if navy.orders.routes and (navy.orders.policy.refill or not has_acted):
            convoys.man_routes(turn, navy, moves_left)
        for unit in navy.units:
            if unit.at_sea and not turn.theatre.is_hidden(unit.name):
                turn.stations[unit.name] = seen(turn.theatre, unit, navy.power.alliance.enemy)


def _has_ships(turn: Turn, alliance: Alliance) -> bool:
    """Nothing else can be intercepted."""
    units = (unit for navy in turn.state.of(alliance) for unit in navy.units)
    return any(turn.theatre.arm(unit.name) is Arm.SHIPS for unit in units)


def end(turn: Turn) -> None:
    """Return to base, ship, score, recover and build."""
    state = turn.state
    state.stations = sorted(turn.stations.values())
    lines = patrol_lines.forming(turn)
    for navy in state.of():
        movement.explain_delays(turn, navy)
        movement.return_to_base(turn, navy, lines)
    patrol_lines.locate(turn, lines)
    passages = _ship(turn)
    if turn.theatre.edition > 1:
        _tell_of_shipping(turn)
    delivered = shipping.delivered(passages)
    american_oil = shipping.count(passages, Cargo.AMERICAN_OIL)
    points = victory.points(turn.scenario, delivered, american_oil)
    state.history.append(
        Tally(delivered, american_oil, *points, turn.convoys_sunk, turn.submarines_sunk)
    )
    turn.announce(Scored(state.history[-1]))
    for navy in state.of():
        convoys.call_in_strays(turn.theatre, state, navy)
        recover(turn, navy, shipping.count(passages, Cargo.OIL))
    production.produce(turn, delivered, shipping.count(passages, Cargo.BUILD_POINTS))
    _expire_actions(turn)


def _ship(turn: Turn) -> list[Passage]:
    state, trade = turn.state, shipping.Trade.of(turn.theatre, turn.state)
    passages = trade.ship(shipping.routes_of(state), production.american_loan(turn))
    # The Axis can work out a flow from the convoy points, but not the Allies' routes or loans.
    state.passages = {Alliance.ALLIES: tuple(passages), Alliance.AXIS: tuple(trade.ship())}
    state.shortfalls = convoys.shortfalls(turn.theatre, state)
    return passages


def _tell_of_shipping(turn: Turn) -> None:
    state = turn.state
    if turn.unstruck:
        turn.announce(ConvoysStruck(state.situation, turn.unstruck, turn.convoys_at_sea()))
    for side in Alliance if turn.scenario.options["turns per exchange"] > 1 else ():
        shortfalls = state.shortfalls if side is Alliance.ALLIES else {}
        turn.tell(side, TurnEnded(tuple(state.stations), state.passages[side], dict(shortfalls)))


def _expire_actions(turn: Turn) -> None:
    """Actions hold, unless they draw on a yearly allowance or war has made them illegal."""
    for navy in turn.state.of():
        sheet, policy = turn.scenario.powers[navy.power], navy.orders.policy
        allowed = impulses.allowance(sheet, navy, at_war=turn.is_at_war(navy.power))
        is_rationed = sheet.naval_a_year and Impulse.NAVAL in policy.actions
        if is_rationed or not impulses.fits(policy.actions, allowed):
            navy.orders.policy = replace(policy, actions=())


def _roll_initiative(turn: Turn) -> None:
    """AT-59 and AT-79."""
    marker, farthest = turn.state.marker, turn.scenario.initiative.farthest
    favoured = Alliance.ALLIES if marker > 0 else Alliance.AXIS
    rolls = {side: turn.dice.roll("initiative", side, sides=DIE) for side in Alliance}
    rolls[favoured] = rolls[favoured].plus(abs(marker))
    winner = turn.initiative = max(Alliance, key=lambda s: (rolls[s].total, s is favoured))
    step = 1 if winner is Alliance.AXIS else -1
    turn.state.marker = max(-farthest, min(farthest, marker + step))
    turn.announce(InitiativeWon(winner, rolls[winner], rolls[winner.enemy]))


def _roll_weather(turn: Turn) -> None:
    fine, poor = turn.scenario.weather.seasons[turn.scenario.season(turn.number)]
    roll = turn.dice.roll("weather", turn.round, sides=DIE)
    if roll.total <= fine:
        turn.weather, roll = Weather.FINE, roll.needing(at_most=fine)
    elif roll.total <= poor:
        turn.weather, roll = Weather.POOR, roll.needing(at_least=fine + 1, at_most=poor)
    else:
        turn.weather, roll = Weather.STORM, roll.needing(at_least=poor + 1)
    turn.announce(WeatherRolled(turn.round, turn.weather, roll))


def _is_cut_short(turn: Turn, storms: int) -> bool:
    if not storms:
        return False
    roll = turn.dice.roll("short turn", sides=DIE)
    roll = roll.needing(at_most=storms * turn.scenario.weather.short_turn_per_storm)
    turn.announce(TurnCutShort(roll))
    return roll.success
