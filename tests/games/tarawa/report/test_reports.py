from pbem.conformance.play import MASTHEAD
from pbem.games.tarawa.model.scenario import Kind
from pbem.report.layout import lay_out
from pbem.report.rendering import html_report, text_report
from tests.games.tarawa.board import Board


def words(board, side):
    return " ".join(text_report(board.rules, board.views[side], MASTHEAD).split())


def test_the_news_comes_first_and_each_side_reads_it_in_its_own_terms():
    board = Board(
        {"Baker 1": "G3", "Scout 1": "C3", "Sherman": "E3", "West gun": "I6"},
        wire="C4",
        alert=["West gun"],
    )
    orders = {"Baker 1": {"move": "G4"}, "Scout 1": {"throw": "C4"}, "Sherman": {"move": "E4, E5"}}
    board.state.turn = 0
    orders["West gun"] = {"watch": ["E4"]}
    board.hide("West gun").play(orders, charge=[5], to_hit=[(1, 1)], kill=[5])
    assert board.rules.brief(board.views["us"]).news[:4] == (
        "We have taken G4.",
        "We came ashore at E4 and G4.",
        "The wire is blown at C4.",
        "An enemy 75mm gun has opened fire from I6.",
    )
    assert "Our Sherman could not move as ordered: it was destroyed in E4" in words(board, "us")
    fate = "Sherman burned out by a 75mm gun (from I6) in E4"
    assert f"OUR LOSSES - {fate}" in words(board, "us")
    assert f"THEIR LOSSES - An M4 {fate}" in words(board, "japan")
    assert "West gun" not in words(board, "us")


def test_the_chart_shows_works_arcs_fire_and_blind_ground():
    board = Board({"Baker 1": "C3", "Baker 2": "C3", "West gun": "D4"}, wire="B4", trenches="D4")
    view = board.play({"Baker 1": {"fire": "D4"}}).views["us"]
    [chart] = board.rules.charts(view)
    plots = {plot.name: plot for plot in chart.relief.plots}
    assert (plots["B4"].wire, plots["D4"].trench, plots["K4"].level) == (True, True, 2)
    assert (plots["D6"].unseen, plots["C6"].unseen) == (True, False)
    assert ("D4", "D3") in chart.relief.cliffs
    assert [counter.arc for counter in chart.counters if counter.side == "japan"] == [330]
    assert [(line.start, line.end) for line in chart.fire] == [(plots["C3"].at, plots["D4"].at)]
    page = html_report(board.rules, view, MASTHEAD)
    assert all(mark in page for mark in ('href="#wire"', 'class="arc side1"', ">Baker 2</text>"))


def test_counters_bear_the_forms_names_and_never_overlap():
    board = Board().send({}).send({})
    view = board.views["us"]
    [chart] = board.rules.charts(view)
    entries = board.rules.form(view).fields["stacks"].fields
    ours = [counter.name for counter in chart.counters if counter.side == "us"]
    assert ours == [name for name, entry in entries.items() if entry.listed] + [
        "Ringgold",
        "Dashiell",
    ]
    placed = lay_out(chart, ("us", "japan")).counters
    for number, one in enumerate(placed):
        for other in placed[:number]:
            gap = max(abs(a - b) for a, b in zip(one.at, other.at, strict=True))
            assert gap >= 21 * (one.scale + other.scale)


def test_a_forecast_gives_the_whole_way_of_a_move():
    [move] = Board({"Baker 1": "C2"}).forecast({"Baker 1": {"move": "C5"}})
    assert (move.way, move.figures["reaches"]) == (("C2", "C3", "C4", "C5"), "C3")


def test_the_forecast_warns_of_a_move_that_shows_a_concealed_stack():
    board = Board({"Baker 1": "E4", "Dummy 1": "E6", "Rifle 3": "E6"})
    board.set("Rifle 3", concealed=True)
    dummy, squad = (board.forecast({name: {"move": "E5"}})[1] for name in ("Dummy 1", "Rifle 3"))
    assert dummy.text.startswith("Dummy 1 will be seen in E5, and will vanish (TA-B10). To stay")
    assert squad.text == "Rifle 3 will be seen in E5, and will lose concealment (TA-B10)."
    assert (dummy.warning, squad.warning) == (True, False)
    assert len(board.forecast({"Dummy 1": {"move": "F6", "pace": "assault"}})) == 1


def test_the_forecast_warns_of_a_shot_that_is_hopeless_or_blocked_by_friends():
    board = Board({"Baker 1": "J3", "Baker 2": "J4", "Baker 3": "I4", "Rifle 3": "K4"})
    board.set("Rifle 3", concealed=True)
    [hopeless], [fair] = (board.forecast({name: {"fire": "K4"}}) for name in ("Baker 1", "Baker 3"))
    assert (hopeless.figures["odds"], hopeless.warning, fair.warning) == (0, True, False)
    [blocked] = board.forecast({"Baker 1": {"fire": "J4"}})
    assert "our own men are in the way" in blocked.text


def test_the_story_says_who_fired_where_and_who_was_hit():
    board = Board({"Scout 1": "C3", "Baker 1": "E4", "Rifle 3": "E5"}, wire="C4")
    orders = {"Scout 1": {"throw": "C4"}, "Baker 1": {"fire": "E5"}}
    board.play(orders, charge=[9], fire=[(4, 3)], morale_check=[9])
    assert (
        "Scout 1 failed to blow the wire in C4. We fired on E5. "
        "In E5, a Japanese squad lost a step."
    ) in words(board, "us")
    assert "Our Rifle 3 lost a step." in words(board, "japan")
    assert "The enemy fired from E4." in words(board, "japan")


def test_a_simulation_counts_game_turns_and_losses_by_their_first_kind():
    board = Board().send({}).send({}).send({})
    assert (board.views["us"].exchange, board.rules.turns(board.views["us"])) == (3, 1)
    board.set(*(unit.name for unit in board.state.units), lost=False)
    board.set("Baker 1", lost=True, kind=Kind.HALF_SQUAD)
    assert list(board.rules.losses(board.state)) == [("us", "squad")]


def test_the_desk_is_offered_only_legal_hexes_to_set_up_in():
    board = Board()
    wire = board.rules.form(board.view("japan")).fields["wire"].fields["Wire 1"]
    assert set(wire.names) - set(wire.short_forms) == set(board.rules.theatre.ground.beach)
    tank = board.rules.form(board.send({}).views["us"]).fields["set up"].fields["Sherman"]
    assert {place[1] for place in tank.names if place not in tank.short_forms} == {"3"}


def test_those_of_a_stack_who_are_stopped_alike_share_a_line():
    board = Board({"Baker 1": "E3", "Baker 2": "Baker 1", "Rifle 3": "F6"}, alert=["Rifle 3"])
    board.state.turn = 0
    board.play({"Baker 1": {"move": "E4, E5"}}, fire=[(4, 3)], morale_check=[10, 10])
    assert board.rules.brief(board.views["us"]).setbacks == (
        "Our Baker 1 and Baker 2 could not move as ordered: they were broken in E4 (TA-B6).",
    )


def test_a_counter_says_how_much_of_its_stack_is_broken():
    board = Board({"Baker 1": "A7", "Baker 2": "Baker 1", "Baker 3": "C7"})
    [chart] = board.rules.charts(board.set("Baker 2", "Baker 3", broken=True).view("us"))
    badges = {counter.name: counter.badge for counter in chart.counters}
    assert (badges["Baker 1"], badges["Baker 3"]) == ("1 broken", "broken")


def test_a_fire_group_is_placed_in_each_of_its_hexes():
    board = Board({"MMG": "G4", "Rifle 1": "H4", "Baker 1": "H3"})
    board.play({name: {"fire": "H3", "fire group": 1} for name in ("MMG", "Rifle 1")})
    assert "A Japanese crew and a Japanese squad in G4 and H4" in words(board, "us")
