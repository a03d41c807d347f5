"""A game begun under the first edition still plays, and is reported as well as a new one."""

from pbem import catalog
from pbem.conformance import check_play, check_search, check_twins
from pbem.games.solomons.model.events import Signal
from tests.games.solomons.board import first_scenario
from tests.games.storytelling import check_stories, views_of


def old_rules(edition, turns):
    return catalog.bind("solomons", first_scenario(turns), edition)


def test_it_conforms():
    for check in (check_play, check_twins, check_search):
        check(old_rules(1, 16), [3])


def test_its_log_and_losses_read_as_those_of_the_same_game_with_typed_events():
    first, second = old_rules(1, 60), old_rules(2, 60)
    old, new = list(views_of(first, [3])), list(views_of(second, [3]))
    assert min(check_stories(first, old).values()) > 0
    assert any(view.happened(Signal) for view in old)
    assert not any(view.happened(Signal) for view in new)
    for was, now in zip(map(first.brief, old), map(second.brief, new), strict=True):
        assert (was.news, was.losses) == (now.news, now.losses)
        logs = [[each for each in e.sections if each.title == "Log"] for e in (was, now)]
        assert logs[0] == logs[1]
