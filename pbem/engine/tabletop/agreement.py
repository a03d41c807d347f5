"""From each side's answers to one result. Nobody can stall, and no loser gets a second roll."""

from collections.abc import Mapping

from pbem.engine.tabletop.battles import Battle, Settled, Settlement, Word

MOST_CALLS = 4
"""Enough for a late entry, a correction, and the answer to that."""
_CALLS_FOR_A_FIRST_RESULT = 2
"""Each side may have left the entry to the other, so both are asked once more."""


def take_answers(battle: Battle, answers: Mapping[str, Word | None]) -> None:
    """Each side that was asked has an answer, which is None if it gave none."""
    before = battle.words
    words = battle.words = before | {side: word for side, word in answers.items() if word}
    battle.calls += 1
    first, second = sorted(battle.situations)
    other = {first: second, second: first}
    entered = [side for side, word in words.items() if word.result is not None]
    # A result that a side has been shown, that is still maintained, and that it did not answer.
    unanswered = [
        other[side]
        for side, word in answers.items()
        if word is None and other[side] in entered and before.get(other[side]) == words[other[side]]
    ]
    if first in words and words[first] == words.get(second):
        how = Settled.AGREED if entered else Settled.DICE_BY_CONSENT
        battle.settled = Settlement(how, words[first].result)
    elif battle.is_disputed:
        return
    elif len(unanswered) == 1:
        battle.settled = Settlement(Settled.UNANSWERED, words[unanswered[0]].result)
    elif entered:
        news = tuple(sorted(other[side] for side in entered if words[side] != before.get(side)))
        battle.is_disputed = not news or battle.calls >= MOST_CALLS
        battle.asked = (first, second) if battle.is_disputed else news
    elif battle.calls < _CALLS_FOR_A_FIRST_RESULT:
        battle.asked = tuple(side for side in (first, second) if side not in words)
    else:
        battle.settled = Settlement(Settled.NONE_ENTERED, None)
