"""What to do about a force that will not go where it is sent."""

import copy
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pbem.engine.orders.fields import Orders
from pbem.engine.orders.review import Fix
from pbem.engine.prose import counted, listed
from pbem.games.atlantic.model.events import Held, Hindrance, Sailed
from pbem.games.atlantic.model.orders import RETURN
from pbem.games.atlantic.model.terms import Alliance, Impulse, Power
from pbem.games.atlantic.orders.rehearsal import rehearse
from pbem.games.atlantic.orders.wording import Words
from pbem.games.atlantic.rules import impulses
from pbem.games.atlantic.rules.standing_orders import NOW, declaration_key
from pbem.games.atlantic.rules.turn import Turn
from pbem.games.atlantic.rules.view import AtlanticView

Remedy = tuple[str, Fix | None]
"""Advice, and the change that follows it if there is just one."""


def return_to_nearest(force: str) -> Fix:
    return Fix(
        "Return to the nearest port", ("forces", force, "then"), {"do": RETURN, "with": None}
    )


def take_actions(power: Power, actions: Iterable[Impulse]) -> Fix:
    words = [action.value for action in actions]
    return Fix(f"Make it {', '.join(words)}", (power.value, "actions"), words)


def filled_out(actions: Sequence[Impulse], allowed: Counter[Impulse], rounds: int) -> list[Impulse]:
    """A legal action for every round. One that is missing or too many is Combined if it may be."""
    left, kept = allowed + Counter({Impulse.IDLE: rounds}), list[Impulse | None]()
    for action in actions[:rounds]:
        kept.append(action if left[action] > 0 else None)
        left[action] -= 1
    kept += [None] * (rounds - len(kept))
    spare = iter([Impulse.COMBINED] * left[Impulse.COMBINED])
    return [action or next(spare, Impulse.IDLE) for action in kept]


class Remedies:
    """`turn` is the rehearsal of `orders`."""

    def __init__(self, view: AtlanticView, orders: Orders, turn: Turn) -> None:
        self.view, self.orders, self.turn = view, orders, turn
        self.theatre, self.words = turn.theatre, Words(turn.theatre)

    def allowance(self, power: Power) -> Counter[Impulse]:
        navy = next(each for each in self.view.known.navies if each.power is power)
        sheet = self.theatre.scenario.powers[power]
        return impulses.allowance(sheet, navy, at_war=self.turn.is_at_war(power))

    def for_held(self, held: Held) -> Remedy:
        match held.cause:
            case Hindrance.NEUTRAL:
                return "Declare war, or let it wait.", self._declaration(held.power)
            case Hindrance.NO_MOVE:
                return self._for_want_of_a_move(held)
            case Hindrance.NO_MISSION:
                cover = " Cover needs none." * (held.power.alliance is Alliance.ALLIES)
                advice = f"Send fewer planes, or take more combined actions.{cover}"
                return advice, self._first_that_frees(held, self._more_actions(held))
            case Hindrance.PORT_CLOSED:
                return "Choose another port.", return_to_nearest(held.force)
            case Hindrance.AIRBORNE:
                return "Let it return to base, and it can go next turn.", None
            case Hindrance.SPENT:
                return "It can go once it has recovered.", None
        return "Choose somewhere nearer to a friendly port.", None

    def _declaration(self, power: Power) -> Fix | None:
        for each in self.theatre.scenario.declarations:
            if each.by is power and each.first_turn <= self.turn.number:
                key = declaration_key(self.theatre, each)
                return Fix(
                    f"Declare war on {self.words.power(each.against)}", (power.value, key), NOW
                )
        return None

    def _for_want_of_a_move(self, held: Held) -> Remedy:
        sheet, allowed = self.theatre.scenario.powers[held.power], self.allowance(held.power)
        if fix := self._first_that_frees(held, self._more_actions(held)):
            if sheet.naval_a_year and Impulse.NAVAL in fix.value:
                return (
                    f"A naval action moves every force, and {self.words.power(held.power)} has "
                    f"{allowed[Impulse.NAVAL]} left this year.",
                    fix,
                )
            return "Take an action that leaves it a move.", fix
        rivals = dict.fromkeys(
            event.force
            for event in self.turn.journal.heard_by(self.view.side)
            if isinstance(event, Sailed)
            and event.power is held.power
            and event.force != held.force
            and not self.theatre.is_plane(event.units[0])
        )
        sooner = Fix("Set out in round 1", ("forces", held.force, "from round"), 1)
        is_late = self.orders["forces"].get(held.force, {}).get("from round", 1) > 1
        if is_late and self._first_that_frees(held, [sooner]):
            return "Let it set out sooner.", sooner
        moves = counted(sheet.combined_moves, "move")
        advice = f"A combined action allows {moves}"
        if not rivals:
            return f"{advice}. Gather its ships in one port, or let it wait.", None
        stay = [Fix(f"Keep {n} in port", ("forces", n, "patrol"), None) for n in rivals]
        fix = self._first_that_frees(held, stay) if len(stay) == 1 else None
        return f"{advice}. To free one, keep {listed(rivals)} in port or on station.", fix

    def _more_actions(self, held: Held) -> Iterator[Fix]:
        """Those that spend none of a yearly allowance come first."""
        sheet, navy = self.theatre.scenario.powers[held.power], self.turn.state.navies[held.power]
        usual = list(impulses.usual_actions(sheet, at_war=self.turn.is_at_war(held.power)))
        first = navy.orders.forces[held.force].from_round - 1
        now = [*navy.orders.policy.actions, *[Impulse.IDLE] * len(usual)][: len(usual)]
        now = now if navy.orders.policy.actions else usual
        if now != usual:
            yield take_actions(held.power, usual)
        if held.cause is Hindrance.NO_MOVE and self.allowance(held.power)[Impulse.NAVAL]:
            rounds = range(first, len(now))
            chosen = next((at for at in rounds if now[at] is not Impulse.IDLE), first)
            actions = [now[chosen] if each is Impulse.NAVAL else each for each in now]
            actions[chosen] = Impulse.NAVAL
            if impulses.fits(actions, self.allowance(held.power)):
                fix = take_actions(held.power, actions)
                yield Fix(f"Take a naval action in round {chosen + 1}", fix.path, fix.value)

    def _first_that_frees(self, held: Held, fixes: Iterable[Fix]) -> Fix | None:
        for fix in fixes:
            holder = mended = copy.deepcopy(self.orders)
            for key in fix.path[:-1]:
                holder = holder[key]
            holder[fix.path[-1]] = fix.value
            if not rehearse(self.theatre, self.view, mended).held.keys() & held.units:
                return fix
        return None
