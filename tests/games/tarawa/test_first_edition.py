"""Release 0.1.0's scenario still plays, under its own edition and under today's."""

import pytest

from pbem.conformance import check_play, check_search, check_twins
from pbem.games.tarawa.model.events import Hindered, Thwarted
from pbem.games.tarawa.model.hindrances import Barred, Why
from tests.games.tarawa.board import Board, first_scenario


@pytest.mark.parametrize(
    "check", [check_play, check_search, pytest.param(check_twins, marks=pytest.mark.long)]
)
def test_a_first_edition_game_conforms(check):
    check(first_scenario(), [1])


@pytest.mark.parametrize("edition", [1, 2])
def test_the_old_scenario_has_none_of_the_new_rules(edition):
    board = Board({"Baker 1": "F4", "Rifle 3": "G4"}, rules=first_scenario(edition))
    for side, name in (("us", "Baker 1"), ("japan", "Rifle 3")):
        form = board.rules.form(board.view(side)).fields
        assert list(form) == ["stacks", "self rally"]
        assert {"scout", "slip"}.isdisjoint(form["stacks"].fields[name].fields)
    board.set("Rifle 3", concealed=True)
    board.play({"Baker 1": {"fire": "G4"}, "Rifle 3": {"fire": "F4"}})
    assert board.shots("Baker 1")[0].modifiers == (("cover", 2),)
    assert board.shots("Rifle 3")[0].modifiers == ()
    assert board.rules.brief(board.views["us"]).score == {"us": 0, "japan": 4}


def test_a_thwarted_order_is_stored_as_facts_but_in_the_first_edition():
    old, new = (
        Board({"Baker 1": "C5", "Rifle 3": "C6"}, rules=first_scenario(edition))
        .hide("Rifle 3")
        .play({"Baker 1": {"move": "C6"}})
        for edition in (1, 2)
    )
    [facts] = new.events(Thwarted, "Baker 1")
    assert facts.barred == Barred(Why.MET_THE_ENEMY, "TA-B10", at="C6")
    assert old.events(Hindered, "Baker 1") == [facts.in_words()]
    assert new.events(Hindered, "Baker 1") == old.events(Thwarted, "Baker 1") == []
