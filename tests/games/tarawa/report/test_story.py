"""Losses, setbacks, sightings and scenes."""

import math
from functools import cache

import pytest
from msgspec.structs import replace

from pbem.games.tarawa.model.events import Befell, Fate, Phase, Who
from pbem.games.tarawa.model.state import Going
from pbem.games.tarawa.report import story
from pbem.games.tarawa.rules.view import sighting
from tests.games.storytelling import check_remedies, check_stories, views_of
from tests.games.tarawa.board import Board, first_scenario, rules_with


@cache
def short_game():
    rules = rules_with(**{"turn limit": 3})
    return rules, list(views_of(rules, [1]))


def told(board, side):
    return board.rules.brief(board.views[side])


def losses(board, side):
    return [(each.ours, f"{each.name} {each.story}") for each in told(board, side).losses]


def test_every_remark_has_a_remedy_that_works():
    rules, views = short_game()
    assert check_remedies(rules, views[:6]) > 0


def test_the_stories_hang_together():
    seen = check_stories(*short_game())
    assert min(seen[each] for each in ("scenes", "losses", "setbacks")) > 0


def test_pieces_go_on_from_where_they_stood_and_end_on_their_counters():
    rules, views = short_game()
    ended = 0
    for view in views:
        standing = {}
        for scene in rules.scenes(view):
            for move in scene.moves:
                assert standing.get(move.name, move.points[0]) == move.points[0]
                standing[move.name] = move.points[-1]
            for name in scene.gone:
                del standing[name]
        counters = {counter.name: counter.at for counter in rules.charts(view)[0].counters}
        assert all(counters[name.split(" (")[0]] == at for name, at in standing.items())
        ended += len(standing)
    assert ended > 0


def test_a_turn_is_played_in_order_and_a_hidden_gun_appears_when_it_fires():
    board = Board({"Sherman": "E3", "West gun": "I6"}, alert=["West gun"]).hide("West gun")
    board.state.turn = 0
    orders = {"Sherman": {"move": "E4, E5"}, "West gun": {"watch": ["E4"]}}
    [scene] = board.rules.scenes(board.play(orders, to_hit=[(1, 1)], kill=[5]).views["us"])
    assert scene.text == (
        "Movement. Our Sherman moved to E4. The enemy came into view in I6. "
        "The enemy fired from I6. Our Sherman burned."
    )
    assert [(m.name, m.appears) for m in scene.moves] == [("Sherman", False), ("Enemy in I6", True)]
    assert (scene.gone, scene.account) == (("Sherman",), "movement")
    assert scene.fire[0].end == scene.moves[0].points[-1]
    # Within the hex, and clear of the counters in its middle.
    assert 0.4 < math.dist(scene.clash, scene.fire[0].end) < 0.5


def test_a_unit_that_is_hit_twice_is_one_loss_to_both_sides():
    board = Board({"Baker 1": "E3", "Rifle 3": "E4", "Rifle 4": "F4"})
    orders = {"Rifle 3": {"fire": "E3"}, "Rifle 4": {"fire": "E3"}, "Baker 1": {"move": "D3"}}
    board.play(orders, fire=[(2, 3), (2, 3)], morale_check=[10, 10])
    assert losses(board, "us") == [(True, "Baker 1 killed by fire (from F4) in E3 (2 points)")]
    assert losses(board, "japan") == [
        (False, "A Marine squad killed by fire (from F4) in E3 (2 points)")
    ]
    assert told(board, "us").setbacks == ("Our Baker 1 was lost before it could move.",)


def test_two_enemies_who_look_alike_are_two_losses():
    board = Board({"Baker 1": "E4", "Rifle 3": "E5", "Rifle 4": "E5"})
    board.set("Rifle 4", type="worn Japanese squad")
    board.play({"Baker 1": {"fire": "E5"}}, fire=[(4, 3)], morale_check=[10, 10])
    entry = (
        "A Japanese squad and a worn Japanese squad worn down by fire (from E4) in E5 (2 points)"
    )
    assert losses(board, "us") == [(False, entry)]


def test_many_losses_are_joined_only_where_the_cause_was_the_same():
    rules, views = short_game()
    view = views[-1]
    deaths = [
        Befell(phase=phase, who=Who(view.side, name, "Marine squad", at), fate=Fate.KILLED)
        for phase, name, at in (
            *((Phase.ROUT, f"Able {number}", f"B{number}") for number in (1, 2, 3)),
            *((Phase.CLOSE_COMBAT, f"Baker {number}", f"C{number}") for number in (4, 5)),
        )
    ]
    assert [f"{e.name} {e.story}" for e in rules.brief(replace(view, events=deaths)).losses] == [
        "Able 1, Able 2 and Able 3 killed by fire while fleeing in B1, B2 and B3 (6 points)",
        "Baker 4 and Baker 5 killed by close combat in C4 and C5 (4 points)",
    ]


def test_an_enemy_leader_who_dies_of_his_wound_is_one_man():
    leader = Who("japan", "", "9-0 leader", "C5")
    fates = (Fate.WOUNDED, Fate.KILLED)
    events = [Befell(phase=Phase.PREP_FIRE, who=leader, fate=fate) for fate in fates]
    assert list(story.fates(events)) == ["In C5, an enemy 9-0 leader was lost."]


def test_orders_that_failed_for_one_cause_are_one_setback():
    board = Board({"Baker 1": "C3"}, wire="C4")
    board.play({"Baker 1": {"move": "C4, C5, C6", "advance": "C7"}}, wire=[2])
    assert told(board, "us").setbacks == (
        "Our Baker 1 could not move or advance as ordered: the wire in C4 held it up (TA-B9).",
    )


def test_a_bogged_tank_that_does_as_forecast_is_no_setback():
    board = Board({"Sherman": "E4"}).set("Sherman", going=Going.BOGGED)
    orders = {"Sherman": {"move": "E5"}}
    assert "will try to get free" in board.forecast(orders)[0].text
    assert told(board.play(orders), "us").setbacks == ()


def test_a_tank_that_is_in_sight_or_wrecked_is_not_also_an_old_sighting():
    board = Board({"Sherman": "E4", "Rifle 3": "E5"})

    def tanks():
        rows = board.rules.brief(board.view("japan")).sections[-1].rows
        return [row[0] for row in rows if "Sherman" in row[2]]

    board.state.memory["japan"]["N9"] = sighting("N9", 1, [board["Sherman"]])
    assert tanks() == ["E4"]
    board.set("Sherman", at="M6")
    assert tanks() == ["N9"]
    board.set("Sherman", lost=True)
    assert tanks() == []


def test_a_first_edition_sighting_of_a_squad_says_that_it_may_be_one_in_sight():
    board = Board({"Baker 1": "E4", "Rifle 3": "E5"}, rules=first_scenario())

    def seen():
        return {row[0]: row[-1] for row in board.rules.brief(board.view("japan")).sections[-1].rows}

    board.state.memory["japan"]["N9"] = sighting("N9", 1, [board["Baker 1"]])
    assert seen() == {"E4": "now", "N9": "turn 1, and perhaps elsewhere since"}
    board.set("Baker 1", at="M6")
    assert seen() == {"N9": "turn 1"}


@pytest.mark.parametrize("note", ["need 3 to win and 2 to draw", "scores 1 a turn"])
def test_the_score_is_explained_even_when_it_did_not_decide(note):
    board = Board({}, rules=first_scenario() if "draw" in note else None).play()
    assert note in told(board, "us").score_note
    assert "did not decide" in told(board.set("Ensign", lost=True).play(), "us").score_note


def test_each_battle_has_a_mark_on_the_chart_that_opens_its_account():
    board = Board({"Baker 1": "E4", "Rifle 3": "E5", "Rifle 4": "G4"})
    board.play({"Baker 1": {"fire": "E5"}, "Ringgold": {"shell": "G4"}}, salvo=[7])
    view = board.views["us"]
    [chart] = board.rules.charts(view)
    opened = {scene.clash: scene.account for scene in board.rules.scenes(view) if scene.clash}
    marks = {clash.name: opened[clash.at] for clash in chart.clashes}
    assert marks == {"E5": "prep fire", "G4": "naval gunfire"}


def test_units_that_share_a_loss_are_named_in_the_order_of_their_places():
    places = {f"Baker {n}": f"{column}7" for n, column in enumerate("KIGEC", 1)}
    board = Board(places)
    fell = (Who("us", name, "Marine squad", at) for name, at in reversed(places.items()))
    events = tuple(Befell(Phase.CLOSE_COMBAT, who, Fate.KILLED) for who in fell)
    [loss] = board.rules.brief(replace(board.view("us"), events=events)).losses
    assert loss.name.startswith("Baker 1, Baker 2")
    assert loss.place == "in K7, I7, G7, E7 and C7"
