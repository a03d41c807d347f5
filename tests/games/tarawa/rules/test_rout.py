import pytest

from pbem.games.tarawa.model.events import Moved
from pbem.games.tarawa.model.orders import Interdict
from pbem.games.tarawa.rules.rout import rout
from tests.games.tarawa.board import flat


def broken(place, others, land="", **board):
    return flat({"Baker 1": place, **others}, land, **board).set("Baker 1", broken=True)


def flight(board, **rolls):
    return " ".join(board.run(rout, **rolls).track("Baker 1"))


@pytest.mark.rule("TA-B6")
@pytest.mark.parametrize(
    ("enemy", "land", "state", "runs"),
    [
        ({"Rifle 3": "C8"}, "", {}, True),
        ({"Rifle 3": "C9"}, "", {}, False),
        ({"Rifle 1": "C9"}, "", {}, True),
        ({"West gun": "C7"}, "", {}, False),
        ({"Rifle 3": "C8"}, "C6=j0", {}, False),
        ({"Rifle 3": "C6"}, "C4=j0", {}, False),
        ({"Rifle 3": "C5"}, "C4=j0", {}, True),
        ({"Rifle 3": "C8"}, "", {"pinned": True}, True),
        ({"Rifle 3": "C5"}, "", {"concealed": True}, False),
        ({"Rifle 3": "C5"}, "", {"stunned": 1}, False),
        ({"Rifle 3": "C5", "Baker 2": "C5"}, "", {}, False),
        ({"Rifle 3": "C4", "Rifle 4": "C6"}, "", {}, False),
    ],
)
def test_the_broken_run_from_an_armed_enemy_who_is_beside_them_or_has_them_in_the_open(
    enemy, land, state, runs
):
    board = broken("C4", enemy, land).set(next(iter(enemy)), **state)
    assert bool(flight(board)) == runs
    assert not board["Baker 1"].lost


def test_a_jammed_weapon_does_not_lengthen_the_enemys_range():
    board = broken("C4", {"Rifle 1": "C9"})
    board["Rifle 1"].weapons[0].jammed = True
    assert flight(board) == ""


def test_broken_passengers_stay_aboard():
    board = flat({"LVT 1": "C5", "Baker 1": "LVT 1", "Rifle 3": "C6"}).set("Baker 1", broken=True)
    assert flight(board) == ""


@pytest.mark.parametrize(("enemy", "desperate"), [("C6", True), ("C7", False)])
def test_an_enemy_next_door_makes_the_broken_desperate(enemy, desperate):
    assert broken("C5", {"Rifle 3": enemy}).run(rout)["Baker 1"].desperate is desperate


@pytest.mark.rule("TA-B6")
@pytest.mark.parametrize(
    ("land", "rally_point", "way"),
    [
        ("", None, "B4"),
        ("E4=j0", None, "D4 E4"),
        ("E4=j0 A4=j1", None, "D4 E4"),
        ("H4=j0", None, "D4 E4 F4 G4 H4"),
        ("I4=j0", None, "B4"),
        ("A4=j0", "F4", "D4 E4 F4"),
        ("", "C6", "B4"),
    ],
)
def test_a_rout_has_6_mf_to_reach_the_rally_point_or_cover_or_safety(land, rally_point, way):
    board = broken("C5", {"Rifle 3": "C9"}, land).order("Baker 1", rally_point=rally_point)
    assert flight(board) == way
    assert {each.gait for each in board.events(Moved, "Baker 1")} == {"rout"}


@pytest.mark.parametrize(("land", "way"), [("", "B4"), ("E5=j0", "D4")])
def test_a_rout_closes_only_on_an_enemy_that_it_cannot_see(land, way):
    board = broken("C5", {"Rifle 3": "C9", "West gun": "I5", "Gunny": "I3"}, land)
    assert flight(board.order("Baker 1", rally_point="D4")) == way


def test_a_rout_goes_round_a_question_mark():
    assert flight(broken("C5", {"Rifle 3": "C9", "Dummy 1": "B4"})) == "C4"


def test_a_rout_stops_short_of_hidden_men_and_uncovers_them():
    board = broken("C5", {"Rifle 3": "C9", "Rifle 4": "D4"}, "E4=j0").hide("Rifle 4")
    assert (flight(board), board.fates("Rifle 4")) == ("", ["revealed"])


def test_a_rout_may_leave_wire_but_not_pass_through_it():
    assert flight(broken("B4", {"Rifle 3": "B8"}, "C4=j0", wire="B4")) == "C4"
    assert flight(broken("A5", {"Rifle 3": "A9"}, "C4=j0", wire="A4 B4")) == "B5"


@pytest.mark.parametrize(
    ("land", "rally_point", "crawl"), [("", "E5", "D5"), ("", "A7", "B5"), ("D5=j0", "A7", "D5")]
)
def test_a_crawl_takes_the_first_hex_of_the_way_or_else_the_safest(land, rally_point, crawl):
    board = broken("C6", {"Rifle 3": "C7"}, land).order("Baker 1", rally_point=rally_point)
    assert flight(board) == crawl
    assert [each.gait for each in board.events(Moved, "Baker 1")] == ["crawl"]


@pytest.mark.rule("TA-B6")
@pytest.mark.parametrize(
    ("rolls", "way", "fates"),
    [([7, 7], "B4 A4", []), ([9, 2], "B4 A4", ["reduced"]), ([8], "B4", ["pinned", "cut off"])],
)
def test_each_open_hex_under_the_enemys_guns_costs_a_morale_check(rolls, way, fates):
    board = broken("C4", {"Rifle 3": "C5"}).order("Baker 1", rally_point="A4")
    assert (flight(board, interdiction=rolls), board.fates("Baker 1")) == (way, fates)
    assert board["Baker 1"].lost == ("cut off" in fates)


def test_men_who_die_on_the_way_go_no_farther():
    board = flat({"Scout 1": "C4", "Rifle 3": "C5"}).set("Scout 1", broken=True)
    board.order("Scout 1", rally_point="A4").run(rout, interdiction=[8])
    assert (board.track("Scout 1"), board.fates("Scout 1")) == (["B4"], ["killed"])


@pytest.mark.parametrize(("pinned", "order"), [(True, "yes"), (False, "no")])
def test_the_pinned_and_the_unwilling_do_not_interdict(pinned, order):
    board = (
        broken("C4", {"Rifle 3": "C5"})
        .order("Baker 1", rally_point="A4")
        .set("Rifle 3", pinned=pinned)
    )
    board.order("Rifle 3", interdict=Interdict(order))
    assert (flight(board), board.befell("Baker 1")) == ("B4 A4", [])


@pytest.mark.parametrize(
    ("order", "concealed", "checks", "revealed"),
    [
        ("unless concealed", ["Rifle 4", "Rifle 5"], 0, []),
        ("yes", ["Rifle 4", "Rifle 5"], 1, ["Rifle 4"]),
    ],
)
def test_concealed_men_interdict_only_by_order_and_one_shows_himself_if_he_must(
    order, concealed, checks, revealed
):
    board = broken("C5", {"Rifle 3": "C9", "Rifle 4": "E4", "Rifle 5": "E4"})
    board.set(*concealed, concealed=True)
    for name in ("Rifle 4", "Rifle 5"):
        board.order(name, interdict=Interdict(order))
    board.run(rout)
    assert len(board.rolls("Baker 1", "interdiction")) == checks
    assert [name for name in concealed if not board[name].concealed] == revealed


def test_concealed_men_stay_so_while_others_in_plain_view_interdict():
    board = broken("C4", {"Rifle 3": "E6", "Rifle 4": "C5"}).set("Rifle 3", concealed=True)
    board.order("Baker 1", rally_point="A4")
    assert board.order("Rifle 3", interdict=Interdict.YES).run(rout)["Rifle 3"].concealed


def test_men_who_are_driven_into_the_sea_go_one_hex():
    assert flight(broken("A4", {"West gun": "A5", "East gun": "B4"})) == "A3"


def test_a_crew_that_runs_loses_its_gun():
    board = flat({"West gun": "C7", "Baker 1": "C6"}).set("West gun", broken=True).run(rout)
    assert (board["West gun"].weapons, board["West gun"].facing) == ([], None)


@pytest.mark.rule("TA-G14")
@pytest.mark.parametrize(
    ("start", "enemy", "land", "way"),
    [
        ("E3", {"Rifle 3": "A4"}, "", "F2"),
        ("E3", {"HMG": "A4"}, "", "E2 D1"),
        ("E1", {"HMG": "A4"}, "", ""),
        ("A4", {"HMG": "A6"}, "A4=~~", "A3 A2"),
    ],
)
def test_a_broken_wader_makes_out_to_sea_and_away_from_the_enemy(start, enemy, land, way):
    assert flight(broken(start, enemy, land)) == way
