"""The first screen of a report, and the exchange played back on the chart."""

import pytest

from pbem.engine.briefing import Account
from pbem.games.solomons.model.state import Loss, Sighting
from tests.games.solomons.board import Board, plans
from tests.games.storytelling import check_remedies, check_stories, views_of


def brief(board, after, side="allies"):
    return board.rules.brief(after.views[side])


def losses(briefing, *, ours):
    return [f"{each.name} {each.story}" for each in briefing.losses_of(ours=ours)]


def bombed(ships, bombers=1, rolls=None, **orders):
    board = Board()
    board.put("allies", "Convoy", ships, "Choiseul", **orders)
    board.base("japan", "Bougainville", *["Val"] * bombers)
    return board, board.play(rolls=rolls or {"bombs": 6})


def test_both_sides_are_told_what_sank_where_and_what_it_cost():
    board, after = bombed(["Transport"], troops=5, plan=[{"do": "wait", "with": 3}])
    ours, theirs = brief(board, after), brief(board, after, "japan")
    assert losses(ours, ours=True) == [
        "5 troops lost with Transport 1 off Choiseul (50 points)",
        "Transport 1 sunk by bombs off Choiseul (4 points)",
    ]
    assert losses(theirs, ours=False) == ["A transport sunk by bombs off Choiseul (4 points)"]
    assert ours.news[0] == "Turn 1 saw an enemy air strike off Choiseul."
    assert ours.setbacks == (
        "Convoy was destroyed in an enemy air strike off Choiseul, and its plan went with it.",
    )
    strike = next(scene for scene in board.rules.scenes(after.views["allies"]) if scene.clash)
    assert (strike.gone, strike.account, strike.moves[0].by_air) == (("Convoy",), "action-1", True)


def test_squadrons_are_losses_whether_shot_down_or_sunk_with_their_carrier():
    board, after = bombed(["Quincy"], rolls={"antiair": 6, "screen": 6})
    assert losses(brief(board, after, "japan"), ours=True) == [
        "Val 1 destroyed by antiaircraft fire off Choiseul (12 points)"
    ]
    board = Board()
    board.put("allies", "Fleet", ["Hornet"], "Choiseul", attack=[])
    board.base("allies", "Hornet", "Dauntless", "Avenger")
    board.base("japan", "Bougainville", "Val")
    assert losses(brief(board, board.play(rolls={"bombs": 6})), ours=True) == [
        "Dauntless 1 and Avenger 1 lost with Hornet off Choiseul (24 points)",
        "Hornet sunk by bombs off Choiseul (23 points)",
    ]


def test_troops_killed_and_aircraft_overrun_are_losses():
    board = Board()
    board.islands["Bougainville"].troops = {"allies": 8, "japan": 1}
    board.base("japan", "Bougainville", "Zero", "Zero")
    briefing = brief(board, board.play(rolls={"land battle": ["6", "1"]}), "japan")
    assert losses(briefing, ours=True) == [
        "Zero 1 and Zero 2 lost when the enemy took the base on Bougainville (14 points)",
        "1 troop killed in battle on Bougainville (10 points)",
    ]


def test_a_ship_that_is_hit_and_then_sunk_is_listed_once():
    board = Board()
    board.put("allies", "Fleet", ["Benson"], "1405")
    board.base("japan", "Bougainville", "Val")
    board.base("japan", "Rabaul", "Val")
    after = board.play(rolls={"bombs": ["6", "666666666"]})
    assert [each.fate for each in brief(board, after).losses] == ["sunk"]
    assert [each.fate for each in brief(board, after, "japan").losses] == ["sunk"]


def test_every_unit_in_an_account_is_ours_or_the_enemys():
    board = Board()
    board.put("allies", "Fleet", ["Astoria"], "Tulagi")
    board.put("japan", "Raiders", ["Aoba"], "Tulagi")
    sections = brief(board, board.play(rolls={"guns": 6})).sections
    (account,) = [each for each in sections if isinstance(each, Account) and each.tag]
    assert "Our Astoria opened fire on enemy Aoba" in account.story
    assert any(e.text.startswith("Enemy Aoba fires on our Astoria") for e in account.lines)


def test_a_voyage_that_goes_as_forecast_is_no_setback():
    board = Board()
    board.put("allies", "Fleet", ["Quincy"])
    assert brief(board, board.play(9, allies=plans(Fleet=["sail to Rennell"]))).setbacks == ()


def test_a_force_says_what_stopped_it_or_drove_it_back():
    def setbacks(battle):
        board = Board()
        board.put("allies", "Fleet", ["Quincy"], "1518", speed=28, battle={"do": battle})
        board.put("japan", "Picket", ["Aoba"], "1718")
        return brief(board, board.play(allies=plans(Fleet=["sail to 2318"]))).setbacks

    assert setbacks("close") == (
        "Fleet was stopped after 2 of its 4 hexes by a day surface action in hex 1718.",
    )
    assert setbacks("withdraw") == (
        "Fleet broke off a day surface action in hex 1718. It falls back to 1618.",
    )


def test_a_cripple_and_a_failed_search_are_setbacks():
    board, after = bombed(
        ["Benson"], rolls={"bombs": ["6"]}, speed=28, plan=[{"do": "sail", "to": "Rennell"}]
    )
    assert brief(board, after).setbacks == (
        "Convoy is down to 14 knots, with our Benson 1 crippled.",
    )
    board, after = bombed(["Benson"], rolls={"search": 1})
    assert brief(board, after, "japan").setbacks == (
        "Turn 1: Our strike on enemy Contact Convoy by Val 1 fails to find it.",
    )


@pytest.mark.parametrize(
    ("score", "sunk", "note"),
    [
        (0, (), "The higher won at the turn limit."),
        (4, ("Aoba",), "so the points of ships sunk decided."),
        (4, (), "and so were the points of ships sunk."),
    ],
)
def test_the_last_report_says_how_the_score_decided_the_game(score, sunk, note):
    board = Board(12, **{"turn limit": 12})
    assert board.rules.brief(board.view("allies")).score_note.endswith("wins after turn 12.")
    board.state.score["allies"] = score
    board.sink("japan", *sunk)
    assert brief(board, board.play()).score_note.endswith(note)


def test_an_old_sighting_keeps_its_count_but_names_no_ship_twice_or_after_it_sank():
    board = Board(9)
    board.put("japan", "A", ["Tone"], "Tulagi")
    board.put("japan", "B", ["Aoba"], "Malaita")
    ships = [(name, board.theatre.catalogue["japan"][name].name, 0) for name in ("Aoba", "Kako")]
    place = board.theatre.places["Tulagi"]
    board.allies.sightings = [
        Sighting(8, place, "Contact B", (ships[0],)),
        Sighting(4, place, "Contact A", (*ships, ("Tone", "Tone class", 0))),
        Sighting(3, place, "", (ships[1],)),
    ]
    board.sink("japan", "Kako")
    assert [row[-1] for row in board.rules.brief(board.view("allies")).sections[0].rows] == [
        "cruiser force: in turn 4 we saw Tone, 1 ship since sunk and 1 ship seen again since",
        "cruiser force: in turn 8 we saw Aoba",
    ]


def test_a_submarine_is_sighted_once_at_a_place_and_may_be_the_one_that_sank():
    board = Board(9)
    place, boat = board.theatre.places["Tulagi"], ("", "Kaidai", 0)
    board.allies.sightings = [Sighting(turn, place, "", (boat,)) for turn in (6, 5)]
    board.state.sunk.append(Loss(7, "japan", "Kaidai", ""))
    assert [row[-1] for row in board.rules.brief(board.view("allies")).sections[0].rows] == [
        "in turn 6 we saw a Kaidai submarine; one of that type has since been sunk"
    ]


def test_a_boat_that_is_sunk_on_its_way_goes_no_further():
    board = Board()
    board.put("allies", "Boat", ["Gato"], "1518", plan=[{"do": "sail", "to": "1918"}])
    board.put("japan", "Screen", ["Fubuki"] * 8, "1618")
    rolls = {"submarine contact": 6, "detection": 6, "depth charges": 6}
    scenes = board.rules.scenes(board.play(rolls=rolls).views["allies"])
    (fight,) = (number for number, scene in enumerate(scenes) if scene.clash)
    assert (scenes[fight].gone, scenes[fight].moves[0].points) == (
        ("Boat",),
        (scenes[fight].clash,),
    )
    assert [move for scene in scenes[fight + 1 :] for move in scene.moves] == []


def test_a_long_exchange_is_grouped_into_a_few_scenes():
    board = Board()
    board.put("allies", "Ferry", ["Transport"], "Rennell")
    shuttle = plans(Ferry=["sail to Tulagi", "sail to Rennell", "repeat"])
    scenes = board.rules.scenes(board.play(100, allies=shuttle).views["allies"])
    assert len(board.rules.scenes(board.view("allies"))) == 0
    assert 5 <= len(scenes) <= 10
    assert scenes[0].text.startswith("Turns 2 to ")


def test_whole_games_tell_their_story_and_offer_their_remedies():
    rules = Board(**{"turn limit": 60}).rules
    views = list(views_of(rules, [0, 3]))
    assert min(check_stories(rules, views).values()) > 0
    assert check_remedies(rules, views[::3]) > 0
    for view in views:
        places = {}
        for scene in rules.scenes(view):
            for move in (move for move in scene.moves if not move.by_air):
                assert places.get(move.name, move.points[0]) == move.points[0]
                places[move.name] = move.points[-1]
            places = {name: at for name, at in places.items() if name not in scene.gone}
        assert places.items() <= {(e.name, e.at) for e in rules.charts(view)[0].counters}


def test_a_landing_that_fails_for_want_of_its_transport_says_where_and_why():
    board = Board()
    plan = [{"do": "wait"}, {"do": "unload"}]
    board.put("allies", "Convoy", ["Transport", "Quincy"], "Choiseul", plan=plan)
    board.ship("Transport 1").troops = 5
    board.base("japan", "Bougainville", "Val")
    assert brief(board, board.play(2, rolls={"bombs": 6})).setbacks == (
        "Turn 2: Convoy has nothing to unload at Choiseul. It lost a transport in an enemy air "
        "strike off Choiseul, in turn 1.",
    )
