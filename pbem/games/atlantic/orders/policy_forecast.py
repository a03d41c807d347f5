"""What a power's actions, loans and build list will do."""

from collections.abc import Iterator, Sequence

from pbem.engine.orders.fields import untyped
from pbem.engine.orders.review import Fix, Forecast
from pbem.engine.prose import counted, listed
from pbem.games.atlantic.model import events
from pbem.games.atlantic.model.orders import Policy, Purchase
from pbem.games.atlantic.model.state import Stage
from pbem.games.atlantic.model.terms import COMPLETE, PILOT, REPAIR, Power
from pbem.games.atlantic.orders.remedies import Remedies, filled_out, take_actions
from pbem.games.atlantic.orders.wording import not_bought, purchases


class PolicyForecaster:
    """`policy` is as it was ordered, before the end of the turn struck anything off it."""

    def __init__(
        self, remedies: Remedies, told: Sequence[events.AtlanticEvent], power: Power, policy: Policy
    ) -> None:
        self.remedies, self.turn, self.theatre = remedies, remedies.turn, remedies.theatre
        self.power, self.policy, self.subject = power, policy, remedies.words.subject(power)
        self.yards = self.turn.state.navies[power].yards
        self.told = [event for event in told if getattr(event, "power", None) is power]
        self.bought = [event for event in self.told if isinstance(event, events.Bought)]
        self.skipped = [event for event in self.told if isinstance(event, events.Skipped)]
        self.spent = sum(each.cost for each in self.bought)
        self.build_path = (power.value, "build")

    def lines(self) -> Iterator[Forecast]:
        yield from self._actions()
        yield from self._loans()
        yield self._total()
        yield from self._crowded_out()
        yield from self._pilots()

    def _actions(self) -> Iterator[Forecast]:
        path, rounds = (self.power.value, "actions"), self.theatre.scenario.calendar.rounds
        changes = [event for event in self.told if isinstance(event, events.ActionChanged)]
        for change in changes:
            text = f"{self.subject}'s action in round {change.round} is {change.taken}"
            if change.for_want_of_gas:
                advice = "Take lesser actions before it, or land more oil."
                yield Forecast(path, f"{text}, for want of gas. {advice}", warning=True)
            else:
                fix = Fix("Take the usual actions", path, [])
                text += ", now that it is at war. Choose again from its new allowance."
                yield Forecast(path, text, warning=True, fix=fix)
        given, allowed = self.policy.actions, self.remedies.allowance(self.power)
        if allowed and 0 < len(given) < rounds and all(c.for_want_of_gas for c in changes):
            rest = [str(number) for number in range(len(given) + 1, rounds + 1)]
            text = (
                f"{self.subject} has no action for round{'s' * (len(rest) > 1)} {listed(rest)}, "
                "and will be idle then (AT-77). Give one for each round."
            )
            fix = take_actions(self.power, filled_out(given, allowed, rounds))
            yield Forecast(path, text, warning=True, fix=fix)

    def _loans(self) -> Iterator[Forecast]:
        path, is_american = (self.power.value, "lend"), self.power is Power.USA
        for loan in (event for event in self.told if isinstance(event, events.Lent)):
            text = f"{self.subject} lends {counted(loan.points, 'build point')}"
            if loan.points == loan.ordered:
                yield Forecast(path, f"{text}.")
                continue
            lack = "convoy points" if is_american else "points"
            more = ", or add points to a route from America" * is_american
            text += f" of {loan.ordered}, for want of spare {lack}. Lend less{more}."
            fix = Fix(f"Lend {loan.points or 'nothing'}", path, loan.points)
            yield Forecast(path, text, warning=True, fix=fix)
        first = self.theatre.scenario.us_entry.build_points_from
        if is_american and self.policy.lend and self.turn.number < first:
            date = self.theatre.date(first)
            yield Forecast(path, f"{self.subject} lends no build points until {date} (AT-19).")

    def _total(self) -> Forecast:
        spent, saved = self.spent, self.yards.build_points
        what = purchases(self.theatre, self.bought, name_planes=False) or "nothing"
        text = (
            f"{self.subject} buys {what}. It spends {spent} of {spent + saved} BP, and saves "
            f"{saved}. {not_bought(self.skipped, 'cannot')}"
        )
        figures = {"spent": spent, "saved": saved, "total": spent}
        return Forecast(self.build_path, text.strip(), figures)

    def _crowded_out(self) -> Iterator[Forecast]:
        """A ship just put on the list can wait for ever behind what is bought every turn."""
        before = next(n for n in self.remedies.view.known.navies if n.power is self.power)
        listed_before = {purchase.item for purchase in before.orders.policy.build}
        waiting = [
            each
            for each in self.skipped
            if each.cost and each.item in self.theatre.roster and each.item not in listed_before
        ]
        lasting = (COMPLETE, REPAIR, *self.theatre.roster)
        rivals = dict.fromkeys(b.item for b in self.bought if b.cost and b.item not in lasting)
        if not (waiting and rivals):
            return
        ship, build = waiting[0].item, self.policy.build
        text = f"{ship} must wait while other purchases take the build points (AT-106)."
        if (waiting[0].cost or 0) <= self.spent + self.yards.build_points:
            advice, label = "Put her first on the list.", f"Buy {ship} first"
            mended = sorted(build, key=lambda purchase: purchase.item != ship)
        else:
            advice, label = "To save up for her, take them off the list.", f"Save up for {ship}"
            mended = [purchase for purchase in build if purchase.item in lasting]
        fix = Fix(label, self.build_path, untyped(mended))
        yield Forecast(self.build_path, f"{text} {advice}", warning=True, fix=fix)

    def _pilots(self) -> Iterator[Forecast]:
        coming, is_plane = self.yards.spiral, self.theatre.is_plane
        planes = len(self.yards.reserve) + sum(is_plane(each.name) for each in coming)
        planes += sum(each.stage is Stage.CARRIER_PLANE for each in coming)
        pilots = self.yards.pilots + sum(each.stage is Stage.PILOT for each in coming)
        if planes > pilots and any(is_plane(each.unit) for each in self.bought):
            text = (
                f"{self.subject} will be {counted(planes - pilots, 'pilot')} short (AT-107). "
                "A plane cannot fly without one, so buy pilots before more planes."
            )
            build = sorted((Purchase(PILOT), *self.policy.build), key=lambda p: p.item != PILOT)
            fix = Fix("Buy a pilot first", self.build_path, untyped(build))
            yield Forecast(self.build_path, text, warning=True, fix=fix)
