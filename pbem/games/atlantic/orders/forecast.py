"""What orders will do in fine weather if the enemy does nothing. It plays the turn to find out."""

from collections.abc import Iterator
from typing import TypeVar

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.orders.fields import Orders
from pbem.engine.orders.review import Forecast
from pbem.engine.prose import counted, listed
from pbem.games.atlantic.model import events
from pbem.games.atlantic.model.orders import When
from pbem.games.atlantic.model.state import Navy, Stage
from pbem.games.atlantic.model.terms import Alliance, Arm, Power
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.orders.wording import HINDRANCES, Words, not_bought, purchases, signed
from pbem.games.atlantic.rules import convoys, sequence, shipping
from pbem.games.atlantic.rules.parties import Party
from pbem.games.atlantic.rules.standing_orders import adopt
from pbem.games.atlantic.rules.turn import Turn
from pbem.games.atlantic.rules.view import AtlanticView, supposed_state

EventT = TypeVar("EventT")


class Forecaster:
    def __init__(self, theatre: Theatre, view: AtlanticView, orders: Orders) -> None:
        self.theatre, self.known, self.words = theatre, view.known, Words(theatre)
        self.state = supposed_state(theatre, view.known)
        adopt(theatre, self.state.situation.turn, self.state.navies, view.side, orders)
        self.turn = turn = Turn(theatre, self.state, Dice(b"forecast"), Journal())
        actions = sequence.begin(turn, view.known.alliance)
        for number in range(1, theatre.scenario.calendar.rounds + 1):
            turn.round = number
            sequence.move(turn, actions)
        self.trade = shipping.Trade.of(theatre, self.state)
        self.stakes = self.trade.stakes()
        self.exposed = list(filter(self.trade.is_exposed, self.stakes))
        self.escorts = {
            area: Party.present(turn, area, Alliance.ALLIES).only([0]).asw for area in self.stakes
        }
        sequence.end(turn)
        self.told = turn.journal.heard_by(view.side)

    def _events(self, kind: type[EventT]) -> list[EventT]:
        return [event for event in self.told if isinstance(event, kind)]

    def lines(self) -> Iterator[Forecast]:
        navies = [self.state.navies[power] for power in self.known.powers]
        for war in self._events(events.WarDeclared):
            text = f"{self.words.subject(war.by)} declares war on {self.words.power(war.against)}."
            yield Forecast((war.by.value,), text)
        yield from self._deliveries()
        for navy in navies:
            yield from self._routes(navy)
        for navy in navies:
            for force in sorted(navy.orders.forces):
                yield from self._force(navy, force)
        for navy in navies:
            yield from self._power(navy)

    def _delivered_without_strays(self) -> int:
        """The end of the turn has sent them to port."""
        return shipping.delivered(shipping.Trade.of(self.theatre, self.state).ship())

    def _deliveries(self) -> Iterator[Forecast]:
        tally, is_allied = self.state.history[-1], self.known.alliance is Alliance.ALLIES
        path = ("routes",) if is_allied else ("forces",)
        oil = self.theatre.scenario.american_oil.count
        swing = tally.allied_points - tally.axis_points
        yield Forecast(
            path,
            f"{'' if is_allied else 'As the convoys lie now, '}Britain receives "
            f"{counted(tally.delivered, 'resource')} and the USA {tally.american_oil} of its {oil} "
            f"oil, which moves the score by {signed(swing)} for the Allies.",
            {"delivered": tally.delivered, "american oil": tally.american_oil, "score": swing},
            warning=is_allied and (swing <= 0 or tally.american_oil < oil),
        )
        if is_allied and (by_strays := tally.delivered - self._delivered_without_strays()) > 0:
            text = (
                f"Convoy points that no route wants bring {by_strays} of those for the last "
                "time, and then go to port (AT-91)."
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
            text, warning = f"{name} carries {carried} of {route.points}", False
            if not convoys.cargoes_for(self.trade, route):
                to_britain = convoys.is_for_britain(self.theatre, route)
                warning = not self.trade.carries(route.flag, to_britain=to_britain)
                cause = (
                    "its flag may not carry that cargo yet" if warning else "it has no cargo yet"
                )
                text = f"{name} is not manned, as {cause}"
            elif carried < route.points and short:
                text, warning = f"{text}, for want of points in {self.words.places(short)}", True
            elif carried < route.points:
                text += "; its other points are spare"
            figures = {"carried": carried}
            yield Forecast(("routes", name), f"{text}.", figures, warning, route.sail)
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
        for event in mine:
            who = (
                name if len(event.units) == len(orders.units) else f"{name} ({listed(event.units)})"
            )
            if isinstance(event, events.Sailed):
                yield Forecast(path, self._voyage(who, event, mine), way=event.way)
            elif isinstance(event, events.Held):
                cause, rule = HINDRANCES[event.cause]
                goal = words.the(orders.patrol or orders.then.port or orders.cover[0])
                text = f"{who} does not go to {goal}: {cause.replace(' was ', ' is ')} ({rule})."
                yield Forecast(path, text, warning=True)
            elif isinstance(event, events.Returned) and event.despite_orders:
                cause, rule = HINDRANCES[event.despite_orders]
                text = f"{who} cannot return to {orders.then.port}: {cause} ({rule})."
                yield Forecast(path, text, warning=True)
            elif isinstance(event, events.Returned) and event.could_not_stay:
                text = f"{who} is in box 0, so it cannot stay, and returns to {event.port} (AT-88)."
                yield Forecast(path, text)
        if orders.units and not any(isinstance(e, events.Sailed | events.Held) for e in mine):
            places = listed(dict.fromkeys(map(words.at, self._places(navy.power, orders.units))))
            if orders.patrol:
                yield Forecast(path, f"{name} is on station {places}.")
            elif orders.cover:
                yield Forecast(path, f"{name} stands by to cover {words.places(orders.cover)}.")
            else:
                is_idle = self.turn.is_at_war(navy.power)
                yield Forecast(path, f"{name} has no patrol, and waits {places}.", warning=is_idle)
        if orders.units and orders.patrol and (doubt := self._doubt(navy, name)):
            yield Forecast(path, f"{name} {doubt}.", warning=True)

    def _places(self, power: Power, units: tuple[str, ...]) -> list[str]:
        before = next(navy for navy in self.known.navies if navy.power is power)
        return [unit.place for unit in before.units if unit.name in units]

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
        return f"{text}, patrols in box {sailed.box} and stays on station."

    def _doubt(self, navy: Navy, name: str) -> str | None:
        """Why a patrol will see no action."""
        orders, area = navy.orders.forces[name], navy.orders.forces[name].patrol or ""
        if navy.power is Power.USA and not self.turn.is_at_war(navy.power):
            first = self.theatre.scenario.us_entry.escorts.get(area)
            if orders.arm is not Arm.SHIPS or orders.box != 0 or not first:
                return (
                    "is neutral, and can fight only as ships in box 0 where the USA escorts (AT-44)"
                )
            if self.turn.number < first:
                return (
                    f"is neutral, and cannot fight there until {self.theatre.date(first)} (AT-41)"
                )
        wants_convoys = navy.power.alliance is Alliance.AXIS and orders.hunt is When.CONVOYS
        if wants_convoys and area not in self.stakes:
            return f"hunts convoys, and there are none {self.words.at(area)} now"
        if wants_convoys and area not in self.exposed:
            return f"hunts convoys, and those {self.words.at(area)} are neutral and immune (AT-43)"
        return None

    def _power(self, navy: Navy) -> Iterator[Forecast]:
        power, subject = navy.power, self.words.subject(navy.power)
        for change in self._events(events.ActionChanged):
            if change.power is power:
                cause = "for want of gas" if change.for_want_of_gas else "now that it is at war"
                text = f"{subject}'s action in round {change.round} is {change.taken}, {cause}."
                yield Forecast((power.value, "actions"), text, warning=True)
        for loan in self._events(events.Lent):
            if loan.power is power:
                lack = "convoy points" if power is Power.USA else "points"
                short = f" of {loan.ordered}, for want of spare {lack}" * (
                    loan.points < loan.ordered
                )
                text = f"{subject} lends {counted(loan.points, 'build point')}{short}."
                yield Forecast((power.value, "lend"), text, warning=bool(short))
        first = self.theatre.scenario.us_entry.build_points_from
        if power is Power.USA and navy.orders.policy.lend and self.turn.number < first:
            text = f"{subject} lends no build points until {self.theatre.date(first)} (AT-19)."
            yield Forecast((power.value, "lend"), text)
        bought = [event for event in self._events(events.Bought) if event.power is power]
        skipped = [event for event in self._events(events.Skipped) if event.power is power]
        path, saved = (power.value, "build"), navy.yards.build_points
        what = purchases(self.theatre, bought, name_planes=False) or "nothing"
        text = f"{subject} buys {what}, and saves {saved}. {not_bought(skipped, 'cannot')}"
        yield Forecast(path, text.strip(), {"spent": sum(e.cost for e in bought), "saved": saved})
        coming = navy.yards.spiral
        planes = len(navy.yards.reserve) + sum(self.theatre.is_plane(each.name) for each in coming)
        planes += sum(each.stage is Stage.CARRIER_PLANE for each in coming)
        pilots = navy.yards.pilots + sum(each.stage is Stage.PILOT for each in coming)
        if planes > pilots and any(self.theatre.is_plane(each.unit) for each in bought):
            text = f"{subject} will be {counted(planes - pilots, 'pilot')} short (AT-107)."
            yield Forecast(path, text, warning=True)
        for oil in self._events(events.Refuelled) if power is Power.COMMONWEALTH else ():
            if oil.left_spent:
                text = f"There will be no oil for {listed(oil.left_spent)} (AT-25)."
                yield Forecast(("forces",), text, warning=True)
