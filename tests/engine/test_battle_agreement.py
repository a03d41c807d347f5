"""How two sides' answers settle a battle on the table."""

from itertools import product

import pytest

from pbem.engine.tabletop.agreement import MOST_CALLS, take_answers
from pbem.engine.tabletop.battles import Battle, Situation, Word

WORDS = {
    "win": Word({"b": {"Ship": {"damage": 3}}}),
    "tie": Word({"b": {"Ship": {"damage": 1}}}),
    "nil": Word({}),
    "dice": Word(None),
    "-": None,
}


def after(*calls):
    """Each call is `a`'s answer and then `b`'s, with `.` for a side that must not be asked."""
    battle = Battle(key="", situations=dict.fromkeys("ab", Situation(())), asked=("a", "b"))
    for call in calls:
        given = {side: word for side, word in zip("ab", call.split(), strict=True) if word != "."}
        assert tuple(given) == battle.asked
        assert not battle.settlement
        take_answers(battle, {side: WORDS[word] for side, word in given.items()})
    return battle


@pytest.mark.parametrize(
    ("calls", "how", "word"),
    [
        (["win win"], "agreed", "win"),
        (["win -", ". win"], "agreed", "win"),
        (["nil -", ". nil"], "agreed", "nil"),
        (["win -", ". tie", "tie ."], "agreed", "tie"),
        (["win tie", "win win"], "agreed", "win"),
        (["- -", "- tie", "win .", ". win"], "agreed", "win"),
        (["win -", ". -"], "unanswered", "win"),
        (["win dice", ". -"], "unanswered", "win"),
        (["win -", ". tie", "- ."], "unanswered", "tie"),
        (["win tie", "win -"], "unanswered", "win"),
        (["- dice", "win .", ". -"], "unanswered", "win"),
        (["dice dice"], "dice by consent", "dice"),
        (["dice -", ". dice"], "dice by consent", "dice"),
        (["win -", ". dice", "dice dice"], "dice by consent", "dice"),
        (["dice -", ". -"], "none entered", "dice"),
        (["- -", "- -"], "none entered", "dice"),
    ],
)
def test_a_battle_is_settled(calls, how, word):
    settlement = after(*calls).settlement
    assert (settlement.how, settlement.result) == (how, WORDS[word].result)


@pytest.mark.parametrize(
    "calls",
    [
        ["win -", ". dice"],
        ["win -", ". tie", "win ."],
        ["win tie", "win tie"],
        ["win tie", "- -"],
        ["win -", ". tie", "nil .", ". win"],
        ["win tie", "win tie", "win -", "- -"],
    ],
)
def test_a_battle_is_left_for_a_ruling(calls):
    battle = after(*calls)
    assert (battle.is_disputed, battle.settlement) == (True, None)
    battle.ruled_for = "a"
    assert (battle.settlement.how, battle.settlement.result) == ("ruled", battle.words["a"].result)


def test_no_ruling_sends_a_battle_to_the_dice():
    battle = after("win -", ". dice")
    battle.ruled_for = "b"
    assert battle.settlement is None


def test_whatever_a_loser_answers_the_dice_never_decide_and_the_calls_run_out():
    for answers in product(WORDS.values(), repeat=MOST_CALLS):
        battle = after()
        for answer in answers:
            if not (battle.settlement or battle.is_disputed):
                given = {"a": WORDS["win"], "b": answer}
                take_answers(battle, {side: given[side] for side in battle.asked})
        assert battle.is_disputed or battle.settlement.result == WORDS["win"].result
