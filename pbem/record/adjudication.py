"""From the letters that count to the next position. The host does this, and the audit again."""

from collections.abc import Mapping

from pbem.engine.dice import Dice
from pbem.engine.referee import Position, Submission, has_orders_to_give, play, set_up
from pbem.engine.rules import AnyRules
from pbem.record.letters import FromSeat, Orders


def seeding_links(
    rules: AnyRules, before: Position | None, letters: Mapping[str, FromSeat]
) -> dict[str, str | None]:
    """A side that is not waited for has no part in the dice, or it could pick between two sets."""
    return {
        side: letters[side].link
        if side in letters and (before is None or has_orders_to_give(rules, before.views[side]))
        else None
        for side in rules.scenario.side_ids
    }


def adjudicate(
    rules: AnyRules, before: Position | None, letters: Mapping[str, FromSeat], seed: bytes
) -> Position:
    if before is None:
        return set_up(rules, Dice(seed))
    sent = {
        side: Submission(letter.orders, letter.messages)
        for side, letter in letters.items()
        if isinstance(letter, Orders)
    }
    return play(rules, before, sent, Dice(seed))
