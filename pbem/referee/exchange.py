"""Play an exchange. The host, the audit and every simulation do it here, and so alike."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from pbem.engine.dice import Dice, Throw
from pbem.engine.events import Journal, Told
from pbem.engine.orders.fields import Orders, in_force
from pbem.engine.orders.review import Problem, first_of
from pbem.engine.rules import AnyRules, AnyView
from pbem.engine.scenario import EVERYONE
from pbem.engine.view import Message, Outcome, View
from pbem.reading.messages import message_fault
from pbem.referee.judging import salvage


class Submission(msgspec.Struct, frozen=True):
    """What one side sent for an exchange."""

    orders: Orders
    messages: Mapping[str, str] = {}


class Admitted(msgspec.Struct, frozen=True):
    """The part of a submission that stands, and the problems with the rest."""

    orders: Orders
    messages: tuple[Message, ...]
    dropped: tuple[Problem, ...]


class Position(msgspec.Struct, frozen=True):
    """A game between two exchanges."""

    exchange: int
    """The last that was played."""
    state: Any
    views: dict[str, AnyView]
    events: tuple[Told[Any], ...] = ()
    throws: tuple[Throw, ...] = ()

    @property
    def outcome(self) -> Outcome | None:
        return next(iter(self.views.values())).outcome


class ImpossibleState(Exception):
    """A game's rules broke one of their own invariants. The message may hold secrets."""


def has_orders_to_give(rules: AnyRules, view: AnyView) -> bool:
    return view.outcome is None and bool(rules.form_for(view).fields)


def admit(rules: AnyRules, view: AnyView, sent: Submission) -> Admitted:
    judged = salvage(rules, view, sent.orders)
    messages, dropped = [], list(judged.problems)
    for to, text in sorted(sent.messages.items()):
        if fault := message_fault(to, text, view.side, rules.scenario.side_ids):
            dropped.append(Problem(("message",), fault))
        else:
            messages.append(Message(view.side, to, text))
    orders = in_force(rules.form_for(view), judged.orders)
    return Admitted(orders, tuple(messages), first_of(dropped))


def set_up(rules: AnyRules, dice: Dice) -> Position:
    journal: Journal[Any] = Journal()
    return position_of(rules, 0, rules.setup(dice, journal), journal, dice.thrown())


def play(rules: AnyRules, before: Position, sent: Mapping[str, Submission], dice: Dice) -> Position:
    """Resolve the next exchange, using up `before`. A silent side plays its standing orders."""
    sides = rules.scenario.side_ids
    admitted = {
        side: admit(rules, before.views[side], sent.get(side, Submission({}))) for side in sides
    }
    journal: Journal[Any] = Journal()
    interrupted = rules.interrupted_orders(before.state)
    rules.resolve(before.state, {side: admitted[side].orders for side in sides}, dice, journal)
    after = position_of(rules, before.exchange + 1, before.state, journal, dice.thrown())
    post = [message for side in sides for message in admitted[side].messages]
    for side, view in after.views.items():
        after.views[side] = replace(
            view,
            orders=interrupted[side]
            if interrupted and not view.is_stopped
            else admitted[side].orders,
            dropped=admitted[side].dropped,
            messages=tuple(
                each for each in post if each.to in (EVERYONE, side) or each.sender == side
            ),
        )
    return after


def position_of(
    rules: AnyRules,
    exchange: int,
    state: Any,
    journal: Journal[Any],
    throws: tuple[Throw, ...] = (),
) -> Position:
    if broken := list(rules.validate(state)):
        raise ImpossibleState("; ".join(broken))
    outcome = rules.outcome(state)
    views = {
        side: View(
            side,
            exchange,
            rules.observe(state, side),
            journal.heard_by(side),
            outcome,
            battles=rules.stopped_for(state, side),
        )
        for side in rules.scenario.side_ids
    }
    return Position(exchange, state, views, tuple(journal.told), throws)
