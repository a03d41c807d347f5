"""Patrol lines in the forecast, the report, the chart and the computer's play."""

from random import Random

import pytest

from pbem.conformance.fog import check_twins
from pbem.conformance.play import check_play
from pbem.conformance.search import check_search
from pbem.games.atlantic.model.orders import STAY
from tests.games.atlantic.board import BISCAY, FAEROES, MAY_1941, Board, first_scenario, patrol

AMBUSH = patrol("Wolf Pack", FAEROES, then=STAY)


def laid(die, turn=1):
    return Board(turn).play(usual={"direction finding": die}, axis=AMBUSH)


def test_the_forecast_tells_of_a_line_and_warns_before_it_is_given_up():
    assert (
        "in Nov/Dec 1939 attacks from box 3 in a patrol line of 2 boats (AT-109). The chance that "
        "the Allies locate it first is 2 in 10"
    ) in Board().forecast("axis", AMBUSH)
    board = laid(10)
    assert "as a patrol line in the Faeroes Gap, 2 columns up" in board.forecast("axis", {})
    lines = board.judge("axis", patrol("Wolf Pack", BISCAY)).forecast
    (warning,) = (line for line in lines if "gives up its patrol line" in line.text)
    assert (warning.warning, warning.fix.value) == (True, FAEROES)
    assert "hides until the war is over" in Board(36).forecast("axis", AMBUSH)


def test_a_located_line_is_in_the_news_the_scenes_the_chart_and_the_forecast():
    board = laid(1)
    view = board.position.views["allies"]
    assert "lying in wait for the coming turn: 2 in the Faeroes Gap" in board.report("allies")
    assert any("Direction finding" in scene.text for scene in board.rules.scenes(view))
    (chart,) = board.rules.charts(view)
    assert [(c.name, c.figures) for c in chart.counters if c.side == "axis"] == [
        ("Faeroes line", "2 SUB")
    ]
    assert "Route round it" in board.forecast("allies", {})
    escorts = {name: {"patrol": FAEROES} for name in board.cw.orders.forces}
    guarded = board.forecast("allies", {"forces": escorts})
    assert "takes 3 columns off its attack" in guarded
    assert "Route round it" not in guarded


def test_imagined_lines_keep_to_the_fixes_and_the_axis_guesses_at_those():
    board = laid(1, MAY_1941)
    allied, axis = (
        [board.rules.imagine([board.position.views[side]], Random(seed)) for seed in range(12)]
        for side in ("allies", "axis")
    )
    lines = [[u.place for navy in s.of() for u in navy.units if u.at_sea] for s in allied]
    assert {places.count(FAEROES) for places in lines} == {2}
    assert len({place for places in lines for place in places}) > 2
    assert {tuple(state.fixes) for state in axis} == {(), (FAEROES,)}


@pytest.mark.parametrize(("die", "is_unveiled"), [(1, False), (10, True)])
def test_hard_meets_a_line_that_it_has_located_or_is_shown(die, is_unveiled):
    def at_risk(board):
        """The convoy points that it sends through the line, less the escorts that it adds."""
        view = board.position.views["allies"]
        view = board.rules.unveil(view, board.state) if is_unveiled else view
        plan = next(board.rules.plans(view, Random(0)))
        routes, forces = (filter(None, plan[key].values()) for key in ("routes", "forces"))
        points = sum(route["points"] for route in routes if "Cape St Vincent" in route["sail"])
        return points - sum(len(f["units"]) for f in forces if f["patrol"] == "Cape St Vincent")

    orders = patrol("Wolf Pack", "Cape St Vincent", then=STAY)
    ambushed = Board().play(usual={"direction finding": die}, axis=orders)
    assert at_risk(ambushed) < at_risk(Board().play())


def test_the_computer_buys_and_flies_a_fighter_against_bombers():
    board = Board(MAY_1941)
    board.place("Brest", "Condor 1939")
    board.cw.yards.reserve.clear()
    build = board.rules.advise(board.view("allies"), Random(0))["commonwealth"]["build"]
    assert {"fighter", "pilot"} <= {purchase["do"] for purchase in build}
    board.place("Liverpool", "Blenheim 1940")
    forces = board.rules.advise(board.view("allies"), Random(0))["forces"].values()
    assert BISCAY in next(f["cover"] for f in forces if f and f["units"] == ["Blenheim 1940"])


@pytest.mark.long
@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("check", [check_play, check_twins, check_search])
def test_the_first_editions_scenario_still_conforms(check, edition):
    check(first_scenario(edition), [1])
