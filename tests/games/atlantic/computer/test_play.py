"""The computer's plans and judgement, and the odds."""

from itertools import islice, product
from random import Random

import pytest

from pbem.computer.odds import odds
from pbem.computer.search import finish, search
from pbem.computer.trial import legal
from pbem.engine.canonical import plain
from pbem.engine.orders.fields import Groups, in_force
from pbem.games.atlantic.model.state import Convoys, Tally
from pbem.games.atlantic.rules.forces import remove_from_map
from pbem.local.simulation import Searcher, computer, play_out
from pbem.referee.judging import salvage
from tests.games.atlantic.board import BISCAY, FAEROES, MAY_1941, Board, patrol


def kinds(sections):
    """The names of the orders, with every declaration of war as one."""
    return {key.partition(" war on")[0] for section in sections for key in section}


def test_between_them_the_plans_give_every_kind_of_order():
    offered, given = set(), set()
    boards = Board(), Board(bare=False).play(), Board(16)
    boards[1].convoys({BISCAY: 9})
    boards[2].place("Liverpool", "Beaufort 1939")
    boards[2].place("Kiel", "Graf Spee")
    for board, side in product(boards, ("allies", "axis")):
        view = board.view(side)
        parts = board.rules.form_for(view).fields
        offered |= kinds(getattr(part, "new", part).fields for part in parts.values())
        for plan in islice(board.rules.plans(view, Random(0)), 24):
            assert salvage(board.rules, view, plain(plan)).problems == ()
            for key, part in plan.items():
                groups = filter(None, part.values()) if isinstance(parts[key], Groups) else [part]
                given |= kinds({k for k, v in each.items() if v is not None} for each in groups)
    assert offered - given == set()


def test_an_order_from_an_earlier_plan_is_cancelled():
    board = Board()
    board.play(axis={"forces": {"Faeroes Pack": {"units": ["U-boat 1"], "commit": "never"}}})
    view = board.convoys({FAEROES: 9}).view("axis")
    orders = legal(board.rules, view, board.rules.advise(view, Random(0)))
    assert orders["forces"]["Faeroes Pack"]["commit"] == "convoys"


def test_hard_sends_its_boats_at_the_convoy_that_has_no_escort():
    board = Board(MAY_1941)
    for ships in (["Escort 1", "Escort 2", "Escort 3"], ["Escort 4", "Escort 5", "Escort 6"]):
        board.place(BISCAY, *ships, box=0)
    view = board.play().convoys({FAEROES: 9, BISCAY: 9}).view("axis")
    orders = finish(search(board.rules, [view], Random(0), effort=0.05))
    forces = [force for force in orders["forces"].values() if force]
    assert {force["patrol"] for force in forces if "U-boat 1" in force["units"]} == {FAEROES}


def hard_forces(board, side, view=None):
    plan = next(board.rules.plans(view or board.view(side), Random(0)))
    return [force for force in plan["forces"].values() if force]


def test_hard_spreads_its_bombers_over_both_sides_of_the_ocean():
    board = Board(MAY_1941, bare=False)
    board.place("Liverpool", *(f"Sunderland {year}" for year in (1939, 1940, 1941)))
    wings = [force for force in hard_forces(board, "allies") if force.get("cover")]
    assert len({wing["then"]["with"] for wing in wings}) > 1
    assert {BISCAY, "US East Coast"} <= {area for wing in wings for area in wing["cover"]}


@pytest.mark.parametrize(("box", "then"), [(3, "stay on station"), (2, None)])
def test_hard_keeps_a_raider_at_sea_while_it_can_find_convoys(box, then):
    board = Board(MAY_1941).convoys({BISCAY: 9})
    board.place(BISCAY, "Graf Spee", box=box)
    (raider,) = (force for force in hard_forces(board, "axis") if "Graf Spee" in force["units"])
    assert (raider["patrol"], raider.get("then")) == (BISCAY, then)


def bombers_target(board, view=None):
    forces = hard_forces(board, "axis", view)
    return next(force["patrol"] for force in forces if force["units"] == ["Condor 1939"])


def test_hards_bombers_shun_a_fighter():
    board = Board(MAY_1941).convoys({BISCAY: 9, "North Atlantic": 9, "Canadian Coast": 9})
    board.place("Brest", "Condor 1939")
    assert bombers_target(board) == BISCAY
    board.place("Plymouth", "Blenheim 1939")
    assert bombers_target(board) != BISCAY


def test_hards_bombers_expect_a_long_line_to_be_dodged_unless_shown_that_it_is_not_located():
    board = Board(MAY_1941).convoys({BISCAY: 20, "North Atlantic": 20, "Canadian Coast": 9})
    board.place("Brest", "Condor 1939")
    board.place(BISCAY, "U-boat 1", "U-boat 2", "U-boat 5", box=4)
    assert bombers_target(board) != BISCAY
    assert bombers_target(board, board.rules.unveil(board.view("axis"), board.state)) == BISCAY
    board.state.fixes = {BISCAY: 3}
    assert bombers_target(board, board.rules.unveil(board.view("axis"), board.state)) != BISCAY


def test_the_normal_players_planes_do_not_give_its_boats_away():
    board = Board(MAY_1941).convoys({FAEROES: 9, BISCAY: 9})
    board.place("Brest", "Dornier 1939")
    view, apart = board.view("axis"), 0
    for seed in range(40):
        forces = filter(None, board.rules.advise(view, Random(seed))["forces"].values())
        patrols = {force["units"][0]: force.get("patrol") for force in forces}
        apart += patrols.pop("Dornier 1939") not in patrols.values()
    assert apart >= 5


def test_points_and_an_enemys_losses_raise_the_value_of_a_position():
    board = Board(MAY_1941)
    values = [board.rules.evaluate(board.state, "allies")]
    remove_from_map(board.germany, board.unit("U-boat 1"))
    values.append(board.rules.evaluate(board.state, "allies"))
    board.state.history[-1] = Tally(15, 3, 5, 0, 0, 0)
    values.append(board.rules.evaluate(board.state, "allies"))
    assert values[0] < values[1] < values[2] == -board.rules.evaluate(board.state, "axis")


def test_the_odds_tell_a_patrol_among_convoys_from_one_in_an_empty_sea():
    board = Board(bare=False)
    rules, view = board.rules, board.view("axis")

    def chance_of_a_fight(area):
        orders = in_force(rules.form_for(view), legal(rules, view, patrol("Wolf Pack", area)))
        found = finish(odds(rules, [view], orders, effort=0.06))
        return next(each.share for each in found.chances if each.text == "Wolf Pack fights")

    assert chance_of_a_fight(BISCAY) > 0.3
    assert chance_of_a_fight("Baltic") == 0


def test_a_broken_route_shows_in_the_prospects():
    board = Board()
    board.place(FAEROES, "U-boat 1", "U-boat 2", "U-boat 5", "U-boat 6", box=4)
    board.cw.convoys.ready = 0
    before = board.view("allies")
    after = board.play({"axis search": [1]}).position.views["allies"]
    came = {each.text: each.happened for each in board.rules.prospects(before, after)}
    assert (came["Canada is hit on its way"], came["Cape is hit on its way"]) == (True, False)
    assert (came["Lend-Lease gets cargo through"], came["Cape gets cargo through"]) == (False, True)


@pytest.mark.long
@pytest.mark.parametrize("side", ["allies", "axis"])
def test_hard_beats_normal(side):
    rules = Board().rules
    players = dict.fromkeys(rules.scenario.side_ids, computer) | {side: Searcher(effort=0.02)}
    *_, last = play_out(rules, players, seed=1)
    assert last.outcome.winners == (side,)


def test_britain_carries_the_oil_that_the_usa_has_lost_the_ships_for():
    board = Board(2).at_war("usa")
    board.usa.convoys = Convoys(ready=2)
    board.play(allies=board.rules.advise(board.view("allies"), Random(0)))
    assert board.last.american_oil == 3
