"""The first screen of a report, the turn on the chart, and the draft."""

from pbem.engine.orders.fields import standing
from pbem.games.coral_sea.model.events import Dogfight, Harm
from tests.games.coral_sea.board import Board, air, force
from tests.games.storytelling import check_remedies, check_stories, views_of


def briefing(after, side="allies"):
    return after.rules.brief(after.views[side])


def losses(after, side="allies"):
    return [(loss.ours, loss.name, loss.story) for loss in briefing(after, side).losses]


def canberra_is_bombed():
    return Board.quiet().play(
        allies=force("Canberra", sail=["Coral Sea", "Brisbane"]),
        japan=air("Rabaul Bomber 1", intercept="anything"),
        rolls={"bomb run": [4, 9, 6]},
    )


def test_random_games_tell_their_stories_and_offer_remedies():
    rules = Board().rules
    views = list(views_of(rules, range(4)))
    assert min(check_stories(rules, views).values()) > 10
    assert check_remedies(rules, views) > 30


def test_a_loss_has_its_name_cause_place_and_points_and_is_ours_or_theirs():
    after, story = canberra_is_bombed(), "sunk by bombs in the Coral Sea (2 points)"
    assert losses(after) == [(True, "Cruiser Canberra", story)]
    assert losses(after, "japan") == [(False, "Cruiser Canberra", story)]
    assert briefing(after).setbacks == ("Canberra was sunk in the Coral Sea.",)


def test_aircraft_that_go_down_with_their_carrier_are_counted():
    board = Board.duel(["Yorktown"], ["Shoho"])
    after = board.play(
        japan=force("Red", attack=["New Caledonia"]),
        allies=force("Blue", withdraw="at once", fighters=0),
        rolls={"bomb run": [12, 12]},
    )
    assert losses(after) == [
        (True, "Carrier Yorktown", "sunk by bombs off New Caledonia (3 points)"),
        (True, "3 carrier air units", "lost with Yorktown off New Caledonia (3 points)"),
    ]


def test_an_air_unit_that_is_damaged_and_then_lost_with_its_carrier_is_listed_once():
    board = Board.duel(["Yorktown"], ["Zuikaku"])
    after = board.play(
        japan=force("Red", attack=["New Caledonia"], fighters=1, withdraw="at once"),
        allies=force("Blue", withdraw="at once"),
        rolls={"dogfight": [1, 6, 6]},
        usual={"bomb run": 12},
    )
    assert ("Yorktown Air 1", Harm.DAMAGED) in [(e.victim, e.harm) for e in after.events(Dogfight)]
    for side in ("allies", "japan"):
        assert [name for ours, name, _ in losses(after, side) if ours == (side == "allies")] == [
            "Carrier Yorktown",
            "3 carrier air units",
        ]


def test_a_battle_says_whose_each_sunken_ship_was():
    after = Board.duel(["Astoria"], ["Aoba"]).play(
        japan=force("Red", attack=["New Caledonia"]), usual={"gunnery": 12}
    )
    story = next(each.story for each in briefing(after).sections if getattr(each, "tag", ""))
    assert "Our Astoria was sunk by gunfire." in story
    assert "The enemy's Aoba was sunk by gunfire." in story


def test_a_claim_that_fails_says_why():
    board = Board.quiet()
    board.put("Red", ["Aoba"], "Brisbane")
    board.put("Blue", ["Yorktown"], "Townsville")
    after = board.play(
        allies=force("Blue", sail=["Brisbane"]), japan=force("Red", intercept="never")
    )
    why = "not claim Brisbane, since enemy ships were there too (CS-43)."
    assert briefing(after).setbacks == (f"Blue did {why}",)
    assert after.outcomes()["Blue"].endswith(f"Stayed on station. Did {why}")


def test_a_claim_that_was_never_forecast_is_explained_but_is_no_setback():
    after = Board.quiet().play(allies=force("Chicago", sail=["Brisbane"]))
    assert briefing(after).setbacks == ()
    assert after.outcomes()["Chicago"].endswith("since that takes a carrier (CS-44).")


def test_a_force_sails_as_far_as_its_interception_before_the_battle_flares():
    after = Board.quiet().play(
        allies=force("Canberra", sail=["Coral Sea", "Brisbane"]),
        japan=air("Rabaul Bomber 1", intercept="anything"),
    )
    scenes = after.rules.scenes(after.views["allies"])[:3]
    assert [scene.text for scene in scenes] == [
        "Our Canberra sailed to the Coral Sea.",
        "The enemy's Rabaul Bomber 1 attacked our Canberra. No ship was hit.",
        "Our Canberra sailed to Brisbane.",
    ]
    assert [bool(scene.clash) for scene in scenes] == [False, True, False]


def test_a_sunken_force_leaves_the_chart():
    after = canberra_is_bombed()
    assert after.rules.scenes(after.views["allies"])[1].gone == ("Canberra",)


def test_the_draft_chart_shows_a_new_force():
    board = Board()
    rules, view = board.rules, board.view("allies")
    assert list(rules.draft_charts(view, standing(rules.form(view)))) == rules.charts(view)
    orders = board.check("allies", force("Picket", ships=["Sims"])).orders
    faces = {each.name: each.figures for each in rules.draft_charts(view, orders)[0].counters}
    assert faces["Picket"] == "1 DD"


def test_a_fix_is_spelt_out_for_the_file():
    (problem,) = Board().check("allies", force("Chicago", sail=["Fiji"])).problems
    assert problem.fix.typed == "sail: [Brisbane, New Caledonia, Fiji]"
