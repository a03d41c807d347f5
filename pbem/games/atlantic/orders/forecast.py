"""What orders will do in fine weather if the enemy does nothing. It plays the turn to find out."""

from collections.abc import Iterator
from typing import TypeVar

from pbem.engine.orders.fields import Orders
from pbem.engine.orders.review import Fix, Forecast
from pbem.engine.prose import counted, listed
from pbem.games.atlantic.model import events
from pbem.games.atlantic.model.orders import ForceOrders, When
from pbem.games.atlantic.model.state import Navy
from pbem.games.atlantic.model.terms import Alliance, Arm, Power
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.orders.cautions import cautions
from pbem.games.atlantic.orders.line_forecast import LineForecaster
from pbem.games.atlantic.orders.policy_forecast import PolicyForecaster
from pbem.games.atlantic.orders.rehearsal import rehearse
from pbem.games.atlantic.orders.remedies import Remedies, Remedy, return_to_nearest
from pbem.games.atlantic.orders.wording import HINDRANCES, Words, signed
from pbem.games.atlantic.rules import convoys, politics, sequence, shipping
from pbem.games.atlantic.rules.parties import Party
from pbem.games.atlantic.rules.view import AtlanticView

EventT = TypeVar("EventT")


class Forecaster:
    def __init__(self, theatre: Theatre, view: AtlanticView, orders: Orders) -> None:
        self.theatre, self.known, self.words = theatre, view.known, Words(theatre)
        self.turn = turn = rehearse(theatre, view, orders)
        self.state, self.remedies = turn.state, Remedies(view, orders, turn)
        self.policies = {navy.power: navy.orders.policy for navy in self.state.of()}
        self.places = {unit.name: unit.place for navy in self.state.of() for unit in navy.units}
        self.trade = shipping.Trade.of(theatre, self.state)
        self.stakes = self.trade.stakes()
        self.exposed = list(filter(self.trade.is_exposed, self.stakes))
        self.escorts = {
            area: Party.present(turn, area, Alliance.ALLIES).only([0]).asw for area in self.stakes
        }
        self.cautions = list(cautions(theatre, view.known, orders))
        self.patrol_lines = LineForecaster(turn, view.known)
        sequence.end(turn)
        self.told = turn.journal.heard_by(view.side)

    def _events(self, kind: type[EventT]) -> list[EventT]:
        return [event for event in self.told if isinstance(event, kind)]

    def lines(self) -> Iterator[Forecast]:
        navies = [self.state.navies[power] for power in self.known.powers]
        for war in self._events(events.WarDeclared):
            text = f"{self.words.subject(war.by)} declares war on {self.words.power(war.against)}."
            points = politics.convoy_points_mobilised(self.theatre.scenario, self.turn.number)
            if war.against is Power.USA and points:
                text += f" That gives the USA {counted(points, 'convoy point')} next turn (AT-113)."
            yield Forecast((war.by.value,), text)
        yield from self._deliveries()
        yield from self.patrol_lines.threats
        for navy in navies:
            yield from self._routes(navy)
        for navy in navies:
            for force in sorted(navy.orders.forces):
                yield from self._force(navy, force)
        yield from self.cautions
        for power in self.known.powers:
            yield from PolicyForecaster(
                self.remedies, self.told, power, self.policies[power]
            ).lines()
        for oil in self._events(events.Refuelled):
            if oil.left_spent and Power.COMMONWEALTH in self.known.powers:
                text = f"There will be no oil for {listed(oil.left_spent)} (AT-25)."
                advice = "Keep more units in port, or land more oil."
                yield Forecast(("forces",), f"{text} {advice}", warning=True)

    def _delivered_without_strays(self) -> int:
        """The end of the turn has sent them to port."""
        return shipping.delivered(shipping.Trade.of(self.theatre, self.state).ship())

    def _deliveries(self) -> Iterator[Forecast]:
        tally, is_allied = self.state.history[-1], self.known.alliance is Alliance.ALLIES
        path = ("routes",) if is_allied else ("forces",)
        oil = self.theatre.scenario.american_oil.count
        swing = tally.allied_points - tally.axis_points
        is_poor = is_allied and (swing <= 0 or tally.american_oil < oil)
        advice = " Put more convoy points on routes that have cargo, or build more." * is_poor
        yield Forecast(
            path,
            f"{'' if is_allied else 'As the convoys lie now, '}Britain receives "
            f"{counted(tally.delivered, 'resource')} and the USA {tally.american_oil} of its {oil} "
            f"oil, which moves the score by {signed(swing)} for the Allies.{advice}",
            {"delivered": tally.delivered, "american oil": tally.american_oil, "score": swing},
            warning=is_poor,
        )
        if is_allied and (by_strays := tally.delivered - self._delivered_without_strays()) > 0:
            text = (
                f"Convoy points that no route wants bring {by_strays} of those for the last "
                "time, and then go to port (AT-91). To keep that cargo coming, give it a route."
            )
            yield Forecast(path, text, {"for the last time": by_strays}, warning=True)
        if links := [area for area in self.exposed if self.stakes[area]]:
            guard = self.escorts if is_allied else self.known.enemy_guard(self.theatre)
            area = max(links, key=lambda each: self.stakes[each] / (1 + guard[each]))
            escort = f"a close escort of {guard[area]} ASW" if guard[area] else "no close escort"
            yield Forecast(
                path,
                f"The weakest link is {self.words.the(area)}: deliveries fall by "
                f"{self.stakes[area]} without it{f', and it has {escort}' * is_allied}.",
                {"weakest link": area, "at stake": self.stakes[area]},
            )

    def _routes(self, navy: Navy) -> Iterator[Forecast]:
        passages = self.state.passages[Alliance.ALLIES]
        for name, route in sorted(navy.orders.routes.items()):
            carried = sum(p.count for p in passages if (p.route, p.flag) == (name, navy.power))
            short = [area for area in route.sail if area in self.state.shortfalls]
            text, fix = f"{name} carries {carried} of {route.points}", None
            to_britain = convoys.is_for_britain(self.theatre, route)
            if warning := not self.trade.carries(route.flag, to_britain=to_britain):
                text = f"{name} is not manned, as its flag may not carry that cargo yet (AT-43)"
                if (other := route.flag.partner) in self.known.powers:
                    flag = f"the {self.words.adjective(other)} flag"
                    text += f". Sail it under {flag}"
                    fix = Fix(f"Use {flag}", ("routes", name, "flag"), other.value)
                else:
                    text += ". Leave that cargo to your partner"
            elif not convoys.cargoes_for(self.trade, route):
                text = f"{name} is not manned, as it has no cargo yet"
            elif warning := carried < route.points and bool(short):
                text += (
                    f", for want of points in {self.words.places(short)}. Build more convoy "
                    "points, or take some from another route"
                )
            elif carried < route.points:
                text += "; its other points are spare"
            figures = {"carried": carried}
            yield Forecast(("routes", name), f"{text}.", figures, warning, route.sail, fix=fix)
        if navy.power.alliance is Alliance.ALLIES:
            spare = navy.convoys.ready + navy.convoys.spent
            text = f"{self.words.subject(navy.power)} has {counted(spare, 'convoy point')} in port."
            yield Forecast(("routes",), text, {"in port": spare})

    def _force(self, navy: Navy, name: str) -> Iterator[Forecast]:
        orders, path, words = navy.orders.forces[name], ("forces", name), self.words
        mine = [
            event
            for event in self._events(events.ForceEvent)
            if (event.power, event.force) == (navy.power, name)
        ]
        forms_lines = self.theatre.forms_lines(orders.arm)
        for event in mine:
            who = (
                name if len(event.units) == len(orders.units) else f"{name} ({listed(event.units)})"
            )
            if isinstance(event, events.Sailed):
                yield self._move(who, event, mine, orders)
            elif isinstance(event, events.Held):
                cause, rule = HINDRANCES[event.cause]
                goal = words.the(orders.patrol or orders.then.port or orders.cover[0])
                text = f"{who} does not go to {goal}: {cause.replace(' was ', ' is ')} ({rule})."
                advice, fix = self.remedies.for_held(event)
                yield Forecast(path, f"{text} {advice}", warning=True, fix=fix)
            elif isinstance(event, events.Returned) and event.despite_orders:
                cause, rule = HINDRANCES[event.despite_orders]
                text = f"{who} cannot return to {orders.then.port}: {cause} ({rule})."
                advice = f"It puts in at {event.port} unless you choose another port."
                yield Forecast(path, f"{text} {advice}", warning=True, fix=return_to_nearest(name))
            elif isinstance(event, events.Returned) and event.could_not_stay and not forms_lines:
                text = f"{who} is in box 0, so it cannot stay, and returns to {event.port} (AT-88)."
                yield Forecast(path, text)
        of_lines = list(self.patrol_lines.of_force(name, mine)) if forms_lines else []
        yield from of_lines
        has_orders = any(isinstance(event, events.Sailed | events.Held) for event in mine)
        if orders.units and not (has_orders or of_lines):
            places = listed(dict.fromkeys(words.at(self.places[unit]) for unit in orders.units))
            if orders.patrol:
                yield Forecast(path, f"{name} is on station {places}.")
            elif orders.cover:
                yield Forecast(path, f"{name} stands by to cover {words.places(orders.cover)}.")
            else:
                is_idle = self.turn.is_at_war(navy.power)
                advice = " To use it, choose a sea area for it to patrol." * is_idle
                text = f"{name} has no patrol, and waits {places}.{advice}"
                yield Forecast(path, text, warning=is_idle)
        if orders.units and orders.patrol and (doubt := self._doubt(navy, name)):
            yield Forecast(path, f"{name} {doubt[0]}.", warning=True, fix=doubt[1])

    def _move(
        self, who: str, sailed: events.Sailed, mine: list[events.ForceEvent], orders: ForceOrders
    ) -> Forecast:
        """A change of base that is only a stage has the rest of the journey in its way."""
        text, way, stop = self._voyage(who, sailed, mine), sailed.way, None
        goal = orders.patrol or orders.then.port
        voyages = [e for e in mine if isinstance(e, events.Sailed) and sailed.units[0] in e.units]
        if goal and goal != way[-1] and voyages[-1] is sailed:
            onward = () if orders.arm is Arm.AIRCRAFT else self.theatre.way(way[-1], goal)
            way, stop = (*way, *dict.fromkeys((*onward, goal))), len(way) - 1
            text += f" It is still on its way to {self.words.the(goal)} when the turn ends."
        return Forecast(("forces", sailed.force), text, way=way, stop=stop)

    def _voyage(self, who: str, sailed: events.Sailed, mine: list[events.ForceEvent]) -> str:
        is_air = self.theatre.arm(sailed.units[0]) is Arm.AIRCRAFT
        start, end = self.words.the(sailed.way[0]), self.words.the(sailed.way[-1])
        text = (
            f"{who} {'flies' if is_air else 'sails'} from {start} to {end} in round {sailed.round}"
        )
        if sailed.box is None:
            return f"{text}, to change base."
        for event in mine:
            if sailed.units[0] in event.units and isinstance(event, events.Returned):
                return f"{text}, patrols in box {sailed.box} and returns to {event.port}."
        if self.theatre.forms_lines(self.theatre.arm(sailed.units[0])):
            return f"{text}, and stays on station."
        return f"{text}, patrols in box {sailed.box} and stays on station."

    def _doubt(self, navy: Navy, name: str) -> Remedy | None:
        """Why a patrol will see no action, and what to do about it."""
        orders, area = navy.orders.forces[name], navy.orders.forces[name].patrol or ""
        if navy.power is Power.USA and not self.turn.is_at_war(navy.power):
            escorts = self.theatre.scenario.us_entry.escorts
            first = escorts.get(area)
            rule = "is neutral, and can fight only as ships in box 0 where the USA escorts (AT-44)"
            if orders.arm is not Arm.SHIPS:
                return f"{rule}. Keep it at its base until the USA is at war", None
            if not first:
                return f"{rule}. Send it to {self.words.places(escorts, 'or')}", None
            if orders.box != 0:
                return f"{rule}. Put it in box 0", Fix("Use box 0", ("forces", name, "box"), "0")
            if self.turn.number < first:
                date = self.theatre.date(first)
                return f"is neutral, and cannot fight there until {date} (AT-41). Let it wait", None
        wants_convoys = navy.power.alliance is Alliance.AXIS and orders.hunt is When.CONVOYS
        if not wants_convoys or area in self.exposed:
            return None
        where, advice = self.words.at(area), "Choose an area that has British convoys"
        if area in self.stakes:
            return (
                f"hunts convoys, and those {where} are neutral and immune (AT-43). {advice}",
                None,
            )
        return f"hunts convoys, and there are none {where} now. {advice}", None
