"""The normal and easy players. Each reads one side's view, as a person would."""

from random import Random

from pbem.engine.canonical import plain
from pbem.engine.orders.fields import Orders
from pbem.games.samar.computer.allies import AlliedStyle, allied_orders, usual_style
from pbem.games.samar.computer.japan import Approach, JapaneseStyle, japanese_orders
from pbem.games.samar.model.orders import CANCELLED, Answer, SideOrders, Stragglers, Verb
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.state import groups
from pbem.games.samar.model.tables import ALLIES, Kind
from pbem.games.samar.orders.form import keys_for
from pbem.games.samar.rules import setup
from pbem.games.samar.rules.view import Known

Style = AlliedStyle | JapaneseStyle

_SET_UPS_CONSIDERED = 12
_ALLIED_MISTAKES = (
    AlliedStyle(chargers=(Kind.DESTROYER, Kind.ESCORT), air_favours=Kind.DESTROYER),
    AlliedStyle(smoke=Answer.NO),
    AlliedStyle(veer=1),
)
_JAPANESE_MISTAKES = (
    JapaneseStyle(stragglers=Stragglers.WAIT),
    JapaneseStyle(patience=3),
    JapaneseStyle(cruisers=(Approach(Verb.CHASE, 4),), light_ships=(Approach(Verb.CHASE, 4),)),
)


def advise(roster: Roster, known: Known, rng: Random) -> Orders:
    if known.round == 0:
        return {setup.SET_UP: _set_up(roster, known.side, rng)}
    style = usual_style(roster, known, rng) if known.side == ALLIES else JapaneseStyle()
    return orders_in(roster, known, style)


def misjudge(roster: Roster, known: Known, rng: Random) -> Orders:
    """Any set-up, and then one beginner's mistake in each round."""
    if known.round == 0:
        return {setup.SET_UP: dict(rng.choice(setup.legal_set_ups(roster, known.side)))}
    if known.side == ALLIES:
        return orders_in(roster, known, rng.choice(_ALLIED_MISTAKES))
    return orders_in(roster, known, rng.choice(_JAPANESE_MISTAKES))


def orders_in(roster: Roster, known: Known, style: Style) -> Orders:
    if isinstance(style, AlliedStyle):
        return _written(roster, known, allied_orders(roster, known, style))
    return _written(roster, known, japanese_orders(roster, known, style))


def _written(roster: Roster, known: Known, orders: SideOrders) -> Orders:
    """As on the form, with every order that stood before either replaced or cancelled."""
    written: Orders = {"air": orders.air} if orders.air else {}
    written["groups"] = {}
    for name, ships in groups(known.ours).items():
        signal = plain(orders.groups[name].over(CANCELLED))
        written["groups"][name] = {key: signal[key] for key in keys_for(roster, ships)}
    written["ships"] = {s.name: None for s in known.ours if s.name in known.command.signals}
    for ship in (ship for ship in known.ours if ship.name in orders.ships):
        signal = plain(orders.ships[ship.name])
        keys = (key for key in keys_for(roster, [ship]) if key != "stragglers")
        written["ships"][ship.name] = {key: signal[key] for key in keys}
    return written


def _set_up(roster: Roster, side: str, rng: Random) -> dict[str, str]:
    """The nearest to the enemy of a few drawn at random, so that it cannot be foreseen."""
    starts = roster.scenario.start_hexes
    enemy = next(starts[group.starts[0]] for group in roster.scenario.groups if group.side != side)
    gaps = {name: start.distance(enemy) for name, start in starts.items()}
    drawn = rng.choices(setup.legal_set_ups(roster, side), k=_SET_UPS_CONSIDERED)
    return dict(min(drawn, key=lambda each: sum(gaps[start] for start in each.values())))
