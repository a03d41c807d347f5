"""From what closes an exchange to the next position. The host does this, and the audit again."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.rules import AnyRules
from pbem.engine.view import Outcome, Power, Ruling
from pbem.envelope import lockbox
from pbem.errors import Refusal
from pbem.record.archive import OpenedExchange
from pbem.record.chain import Chain
from pbem.record.entries import Party, Share
from pbem.record.letters import Answer, Contents, Key, Orders
from pbem.record.signed import Signed, parse
from pbem.referee.amendment import Change, amended
from pbem.referee.exchange import (
    Position,
    Submission,
    has_orders_to_give,
    play,
    position_of,
    set_up,
)

History = Callable[[int], OpenedExchange]
"""An earlier exchange, by its number."""


class ExchangeInputs(msgspec.Struct, frozen=True):
    """All that closes one exchange, apart from its dice."""

    exchange: int
    sent: dict[str, Contents] = {}
    computer: dict[str, dict[str, Any]] = {}
    absent: tuple[str, ...] = ()
    notices: tuple[Ruling, ...] = ()
    ruling: Ruling | None = None
    changes: tuple[Change, ...] = ()
    outcome: Outcome | None = None
    """One that a ruling imposes."""


def reveal(
    letters: Mapping[str, Signed], keys: Mapping[str, Signed], players: Mapping[str, Party]
) -> dict[str, Contents]:
    """What each letter says. A box with no key, or with nonsense in it, says nothing."""
    sent = {}
    for side, document in letters.items():
        letter: Answer | Orders = parse(document.text, Answer | Orders)
        if isinstance(letter, Answer):
            sent[side] = Contents({}, {}, letter.link)
        elif letter.contents:
            sent[side] = letter.contents
        elif side in keys and (contents := _unlocked(letter, parse(keys[side].text, Key))):
            chain = Chain(letter.game, side)
            if chain.leads_to(contents.link, letter.exchange, players[side].dice_tip):
                sent[side] = contents
    return sent


def _unlocked(letter: Orders, key: Key) -> Contents | None:
    try:
        contents: Contents = parse(lockbox.unlock(letter.box or "", key.key) or b"", Contents)
    except Refusal:
        return None
    return contents


def with_orders_to_give(rules: AnyRules, before: Position | None) -> list[str]:
    sides = rules.scenario.side_ids
    return [
        side for side in sides if before is None or has_orders_to_give(rules, before.views[side])
    ]


def seeding_links(
    sides: Collection[str], ordering: Collection[str], sent: Mapping[str, Contents]
) -> dict[str, str | None]:
    """A side with nothing to order has no part in the dice, or it could pick between two sets."""
    return {side: sent[side].link if side in sent and side in ordering else None for side in sides}


def position_after(rules: AnyRules, opened: OpenedExchange) -> Position:
    shares: dict[str, Share] = {side: parse(text, Share) for side, text in opened.shares.items()}
    views = {side: rules.read_view(bytes(shares[side].view)) for side in rules.scenario.side_ids}
    return Position(opened.secrets.exchange, rules.read_state(bytes(opened.secrets.state)), views)


def last_played(history: History, before: int) -> int:
    """The latest exchange that no ruling closed. The set-up is 0."""
    return next(n for n in reversed(range(before)) if history(n).record.ruling is None)


def adjudicate(rules: AnyRules, history: History, inputs: ExchangeInputs, seed: bytes) -> Position:
    after = _resolve(rules, history, inputs, seed)
    views = {
        side: replace(
            view,
            exchange=inputs.exchange,
            outcome=inputs.outcome or view.outcome,
            absent=inputs.absent,
            computer=tuple(sorted(inputs.computer)),
            rulings=(*inputs.notices, *([inputs.ruling] if inputs.ruling else [])),
        )
        for side, view in after.views.items()
    }
    return Position(inputs.exchange, after.state, views, after.events, after.throws)


def _resolve(rules: AnyRules, history: History, inputs: ExchangeInputs, seed: bytes) -> Position:
    if inputs.exchange == 0:
        return set_up(rules, Dice(seed))
    latest = history(inputs.exchange - 1)
    if inputs.ruling is None:
        return _play(rules, position_after(rules, latest), inputs.sent, inputs.computer, seed)
    if inputs.ruling.power is Power.RERUN:
        return _rerun(rules, history, inputs)
    stored = bytes(latest.secrets.state)
    state = amended(rules, stored, inputs.changes) if inputs.changes else rules.read_state(stored)
    return position_of(rules, inputs.exchange, state, Journal())


def _play(
    rules: AnyRules,
    before: Position,
    sent: Mapping[str, Contents],
    computer: Mapping[str, dict[str, Any]],
    seed: bytes,
) -> Position:
    submissions = {side: Submission(orders) for side, orders in computer.items()}
    submissions |= {side: Submission(each.orders, each.messages) for side, each in sent.items()}
    return play(rules, before, submissions, Dice(seed))


def _rerun(rules: AnyRules, history: History, inputs: ExchangeInputs) -> Position:
    """The last played exchange again, from its starting state with the ruling's changes."""
    number = last_played(history, inputs.exchange)
    if number == 0:
        raise Refusal("No exchange has been played yet.", "Amend the state instead.")
    played, start = history(number), history(number - 1)
    state = amended(rules, bytes(start.secrets.state), inputs.changes)
    views = {
        side: replace(
            view, known=rules.observe(state, side), battles=rules.stopped_for(state, side)
        )
        for side, view in position_after(rules, start).views.items()
    }
    players = {s: party for n in range(number) for s, party in history(n).record.roster.items()}
    sent = reveal(played.letters, played.keys, players)
    seed = bytes.fromhex(played.secrets.seed)
    return _play(rules, Position(number - 1, state, views), sent, played.secrets.computer, seed)
