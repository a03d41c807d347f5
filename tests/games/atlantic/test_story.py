"""The draft chart, the head of a report, and the turn as the chart plays it."""

import math
from itertools import islice

import pytest

from pbem.engine.briefing import Account
from pbem.engine.orders.fields import in_force, standing
from pbem.games.atlantic.model.events import Combat
from pbem.games.atlantic.model.state import Tally
from pbem.report.layout import COUNTER_SIZE, lay_out
from tests.games.atlantic.board import ATLANTIC, BISCAY, CANADA, FAEROES, NORWAY, Board, patrol
from tests.games.storytelling import check_remedies, check_stories, views_of

NO_REFILL = {"commonwealth": {"refill": False}}


def drafted(board, side, orders):
    view = board.view(side)
    whole = in_force(board.rules.form(view), board.judge(side, orders).orders)
    (chart,) = board.rules.draft_charts(view, whole)
    return chart


def port_of(chart, name):
    (counter,) = (each for each in chart.counters if name in (each.name, *each.members))
    return next(site.name for site in chart.sites if site.at == counter.at)


def told(board, side):
    return board.rules.brief(board.position.views[side])


def losses(board, side):
    return [(each.ours, f"{each.name} {each.story}") for each in told(board, side).losses]


@pytest.fixture
def attack():
    """Two boats fall on the Faeroes convoy, and the escort sinks one of them."""
    board = Board()
    board.place(FAEROES, "U-boat 1", "U-boat 2", box=4, commit="always")
    board.place(FAEROES, "Escort 9", "Escort 10", box=0)
    return board.play({"axis search": [1], "allies search": [8]}, allies=NO_REFILL)


@pytest.mark.parametrize(
    ("scenario", "views"),
    [
        ("atlantic", 10),
        pytest.param("atlantic", None, marks=pytest.mark.long),
        pytest.param("atlantic-four", None, marks=pytest.mark.long),
    ],
)
def test_remedies_and_stories_hang_together(scenario, views):
    rules = Board(scenario=scenario).rules
    seen = list(islice(views_of(rules, [1942]), views))
    assert check_remedies(rules, seen) > 0
    assert min(check_stories(rules, seen).values()) > 0
    for view in seen:
        form, (chart,) = rules.form(view), rules.charts(view)
        assert list(rules.draft_charts(view, in_force(form, standing(form)))) == [chart]
        ends = {}
        for scene in rules.scenes(view):
            ends |= {(move.name, move.side): move.points[-1] for move in scene.moves}
            ends = {piece: at for piece, at in ends.items() if piece[0] not in scene.gone}
        assert ends.items() <= {((c.name, c.side), c.at) for c in chart.counters}
        assert len(rules.scenes(view)) in (range(3, 26) if view.exchange else [0])


def test_the_draft_shows_regrouping_and_set_up():
    forces = {
        "Hunters": {"units": ["Argus"], "start at": "Scapa Flow"},
        "Western Escorts": {"start at": "Halifax"},
    }
    chart = drafted(Board(), "allies", {"forces": forces})
    assert [port_of(chart, name) for name in forces] == ["Scapa Flow", "Halifax"]
    assert {c.name: c.figures for c in chart.counters}["Biscay Escorts"] == "3 CA"


def test_the_draft_shows_a_changed_route_even_beside_a_mistake():
    routes = {"Canada": {"sail": [CANADA, "Denmark Strait", FAEROES]}, "Half": {"sail": [CANADA]}}
    board = Board()
    chart = drafted(board, "allies", {"routes": routes})
    lanes = {lane.name: lane for lane in chart.shipping.lanes}
    assert lanes["Canada"].points[1] == board.theatre.areas["Denmark Strait"].at
    assert (lanes["Canada"].carried, "Half" in lanes) == (3, False)
    discs = {link.region: link.present for link in chart.shipping.links}
    assert (discs["Denmark Strait"], discs[ATLANTIC]) == (3, 4)


def test_a_survey_gives_the_areas_in_reach_of_the_port_that_is_ordered():
    board = Board()
    orders = board.judge(
        "allies", {"forces": {"Western Escorts": {"start at": "Cape Town"}}}
    ).orders
    survey = board.rules.survey(board.view("allies"), orders, ("forces", "Western Escorts"))
    assert survey.origin == "Cape Town"
    assert "Cape St Vincent" in survey.reaches
    assert BISCAY not in survey.reaches


def test_a_counter_stands_by_its_port_however_crowded_the_coast():
    board = Board(20)
    ports = ("Scapa Flow", "Liverpool", "Liverpool", "Plymouth", "Gibraltar")
    for port, ship in zip(ports, ("York", "Hood", "Fiji", "Exeter", "Kenya"), strict=True):
        board.place(port, ship)
    for port, ship in (("Brest", "Graf Spee"), ("Kiel", "Tirpitz"), ("Rotterdam", "Gneisenau")):
        board.place(port, ship)
    (chart,) = board.rules.charts(board.view("allies"))
    placed = lay_out(chart, board.rules.scenario.side_ids).counters
    assert len(placed) == 7
    reach = 1.25 * COUNTER_SIZE * chart.counter_scale
    assert [e.counter.name for e in placed if math.dist(e.at, e.leader_to) > reach] == []


def test_a_report_opens_with_each_sides_losses(attack):
    convoy = "4 convoy points sunk and 3 scattered by {} submarines in the Faeroes Gap"
    assert losses(attack, "axis") == [
        (True, "U-boat 1 sunk by enemy escorts in the Faeroes Gap, worth 2 BP"),
        (False, "Escort 9 sunk by our submarines in the Faeroes Gap, worth 2 BP"),
        (False, f"{convoy.format('our')}, worth 4 BP (6 points)"),
    ]
    assert losses(attack, "allies") == [
        (True, "Escort 9 sunk by enemy submarines in the Faeroes Gap, worth 2 BP"),
        (True, f"{convoy.format('enemy')}, worth 4 BP (6 points)"),
        (False, "1 German submarine sunk by our escorts in the Faeroes Gap, worth 2 BP"),
    ]
    assert "sunk" not in " ".join(told(attack, "allies").news)


def test_a_fighter_is_not_credited_with_a_submarine():
    board = Board()
    board.place(FAEROES, "U-boat 1", "U-boat 2", box=4, commit="always")
    board.place(FAEROES, "Escort 9", "Escort 10", box=0)
    board.place(FAEROES, "Blenheim 1939", box=0)
    board.play({"axis search": [1], "allies search": [8]}, allies=NO_REFILL)
    assert losses(board, "axis")[0][1].startswith("U-boat 1 sunk by enemy escorts in the")


def test_a_boat_that_is_damaged_and_then_sunk_is_listed_once():
    board = Board()
    board.place(NORWAY, "U-boat 1", box=1, commit="always", withdraw_at=100)
    board.place(NORWAY, "Escort 1", box=4)
    board.play({"allies search": [1], "save": [10, 1]})
    (combat,) = board.events(Combat, "allies")
    assert [blow.fate for blow in combat.share("allies").blows] == ["damaged", "sunk"]
    assert [text for ours, text in losses(board, "allies") if not ours] == [
        "1 German submarine sunk by our warships in the Norwegian Sea, worth 2 BP"
    ]


def test_a_bomber_that_is_shot_down_is_a_loss():
    board = Board()
    board.place(NORWAY, "Condor 1939", box=4, hunt="always")
    board.place(NORWAY, "Argus", box=0, plane="carrier plane")
    board.play({"axis search": [1], "allies search": [1]}, usual={"air combat": 10})
    assert (
        True,
        "Condor 1939 shot down by enemy fighters in the Norwegian Sea, worth 6 BP",
    ) in losses(board, "axis")


def test_a_broken_route_says_what_broke_it(attack):
    assert told(attack, "allies").setbacks == (
        "Canada carried 0 of 3 and West Indies carried 0 of 4: the "
        "enemy sank or scattered 7 convoy points in the Faeroes Gap, and the break stayed open "
        "(AT-93).",
        "British ships (Escort 10) put back to port, driven off by the enemy (AT-104).",
    )


def test_a_storm_is_a_setback_and_a_quiet_patrol_is_none():
    def setbacks(weather):
        board = Board(3)
        board.place("Scapa Flow", "Beaufort 1939", patrol=FAEROES)
        board.place("Scapa Flow", "York", patrol=FAEROES)
        return told(board.play(usual={"weather": weather}), "allies").setbacks

    assert setbacks(10) == (
        "British aircraft did not set out, as nothing flies in a storm (AT-82).",
    )
    assert setbacks(1) == ()


def test_a_boat_that_was_seen_to_sink_is_not_on_the_chart(attack):
    (chart,) = attack.rules.charts(attack.position.views["allies"])
    assert [each.figures for each in chart.counters if each.side == "axis"] == ["1 SUB"]


@pytest.mark.parametrize(
    ("turn", "lead", "ending"),
    [
        (2, 0, "lead of 50 wins, 0 or less loses, and the rest is a draw."),
        (2, -40, "an Axis one of 25 wins at once, and the lead is 35."),
        (36, 26, "the rest is a draw. The Allies' lead is 31."),
    ],
)
def test_the_score_is_explained_to_the_last(turn, lead, ending):
    board = Board(turn)
    board.state.history[0] = Tally(10, 3, max(lead, 0), max(-lead, 0), 0, 0)
    board.state.history.append(Tally(15, 3, 5, 0, 0, 0))
    assert board.rules.brief(board.view("axis")).score_note.endswith(ending)


def test_the_turn_plays_in_order_and_its_battle_opens_its_account():
    board = Board().play({"axis search": [1]}, axis=patrol("Wolf Pack", FAEROES))
    view = board.position.views["axis"]
    scenes, (chart,) = board.rules.scenes(view), board.rules.charts(view)
    assert [scene.text for scene in scenes] == [
        "Round 1 brings fine weather in the north. Our Wolf Pack sails to the Faeroes Gap.",
        "Our 2 submarines found the enemy's 7 convoy points with no escort in the Faeroes Gap. "
        "The enemy had 6 convoy points sunk and 1 scattered.",
        "Round 2 brings fine weather in the north.",
        "We search the Faeroes Gap, and make no contact.",
        "Round 3 brings fine weather in the north.",
        "Our Wolf Pack returns to base.",
        "14 resources reached Britain: 4 points to the Allies.",
    ]
    (battle,) = (scene for scene in scenes if scene.clash)
    accounts = {e.tag: e.title for e in told(board, "axis").sections if isinstance(e, Account)}
    assert accounts[battle.account] == "Action in the Faeroes Gap"
    assert battle.clash == chart.clashes[0].at


def test_the_earlier_turns_of_an_exchange_show_only_their_battles_and_results():
    board = Board(**{"turns per exchange": 2})
    board.play({"axis search": [1]}, axis=patrol("Wolf Pack", FAEROES))
    view = board.position.views["axis"]
    (battle, result, following, *_), (chart,) = board.rules.scenes(view), board.rules.charts(view)
    assert battle.text.startswith("Sep/Oct 1939. Our 2 submarines found")
    assert result.text == "14 resources reached Britain: 4 points to the Allies."
    assert following.text.startswith("Nov/Dec 1939. Round 1")
    kiel = next(site.at for site in chart.sites if site.name == "Kiel")
    out, home = (next(m.points for m in e.moves if m.name == "Wolf Pack") for e in (battle, result))
    assert (out[0], out[-1], home[-1]) == (kiel, home[0], kiel)


def test_the_points_of_the_losses_add_up_to_the_swing_and_a_mended_break_costs_none():
    def points(spare, **orders):
        board = Board(2)
        board.cw.convoys.ready = spare
        for area, boat in ((FAEROES, "U-boat 1"), ("Gulf of Guinea", "U-boat 2")):
            board.place(area, boat, box=4)
        board.play(usual={"axis search": 1}, **orders)
        lost = [each.points for each in told(board, "allies").losses]
        assert lost == [each.points for each in told(board, "axis").losses]
        assert sum(lost) == 5 - board.last.allied_points + board.last.axis_points
        return lost

    assert [each > 0 for each in points(0, allies=NO_REFILL)] == [True, True]
    assert points(40) == [0, 0]


def test_a_sighting_counts_the_boats_that_were_sunk_and_stays_as_it_was(attack):
    assert "Sep/Oct 1939 Faeroes Gap 2: 1 sunk, and 1 left" in attack.report("allies")
    assert "Sep/Oct 1939 Faeroes Gap 2: 1 sunk, and 1 left" in attack.play().report("allies")


def test_an_earlier_turns_patrols_cargo_and_broken_routes_are_told():
    board = Board(bare=False, **{"turns per exchange": 2})
    board.place(FAEROES, "U-boat 1", "U-boat 2", box=4)
    board.play({"axis search": [1]}, allies=NO_REFILL)
    (broken, *_) = told(board, "allies").setbacks
    assert broken.startswith("Sep/Oct 1939: Canada carried 0 of 3")
    scenes = board.rules.scenes(board.position.views["axis"])
    end = next(at for at, scene in enumerate(scenes) if "reached Britain" in scene.text)
    moved = {move.name for scene in scenes[: end + 1] for move in scene.moves}
    assert {"Enemy patrol, Biscay", "British Guiana to Biscay"} <= moved
