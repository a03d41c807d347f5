"""A side's orders tried out in fine weather against an idle enemy, as far as the last move."""

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.orders.fields import Orders
from pbem.games.atlantic.model.state import State
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.rules import sequence
from pbem.games.atlantic.rules.standing_orders import adopt
from pbem.games.atlantic.rules.turn import Turn
from pbem.games.atlantic.rules.view import AtlanticView, supposed_state


def as_ordered(theatre: Theatre, view: AtlanticView, orders: Orders) -> State:
    """The position once forces are regrouped and set up, and before anything moves."""
    state = supposed_state(theatre, view.known)
    adopt(theatre, state.situation.turn, state.navies, view.side, orders)
    return state


def rehearse(theatre: Theatre, view: AtlanticView, orders: Orders) -> Turn:
    """`sequence.end` finishes the turn that this gives."""
    turn = Turn(theatre, as_ordered(theatre, view, orders), Dice(b"forecast"), Journal())
    actions = sequence.begin(turn, view.known.alliance)
    for number in range(1, theatre.scenario.calendar.rounds + 1):
        turn.round = number
        sequence.move(turn, actions)
    return turn
