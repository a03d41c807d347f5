import pytest

from pbem.games.tarawa.model.ground import Facing
from tests.games.tarawa.board import Board, cost


@pytest.mark.rule("TA-13")
def test_a_squad_wades_one_hex_a_turn_and_its_order_stands_until_it_arrives():
    board = Board({"Baker 1": "C1"})
    assert cost(board, "Baker 1", "C3") == [3]
    assert board.play({"Baker 1": {"move": "C3"}}).track("Baker 1") == ["C2"]
    assert board.play().track("Baker 1") == ["C3"]
    assert board["Baker 1"].orders.move == ()


@pytest.mark.rule("TA-11", "TA-15", "TA-T9")
@pytest.mark.parametrize(
    ("start", "end", "price"), [("C3", "C4", 2), ("G3", "G4", 4), ("A3", "A4", 4)]
)
def test_leaving_the_ocean_costs_double(start, end, price):
    board = Board({"Baker 1": start})
    assert cost(board, "Baker 1", end) == [price]
    assert board.play({"Baker 1": {"move": end}})["Baker 1"].at == end


@pytest.mark.rule("TA-16", "TA-17", "TA-T7")
def test_a_squad_with_a_leader_climbs_into_the_jungle_and_arrives_spent():
    board = Board({"Baker 1": "H3", "Captain": "Baker 1"})
    assert cost(board, "Baker 1", "H4") == [8]
    board.play({"Baker 1": {"move": "H4", "advance": "H5"}})
    assert (board["Baker 1"].at, board["Baker 1"].exhausted) == ("H4", True)
    assert board.fates("Baker 1") == ["pinned"]
    assert "Baker 1 was pinned" in board.excuses("Baker 1")


@pytest.mark.rule("TA-18", "TA-T8")
def test_a_squad_alone_must_leave_the_water_at_level_0():
    board = Board({"Baker 1": "H3"})
    assert "8 MF from the ocean, and it can find 6 at most (TA-18)" in board.problems(
        {"Baker 1": {"move": "H4"}}
    )
    assert board.play({"Baker 1": {"move": "H5"}}).track("Baker 1")[0] == "I4"


@pytest.mark.rule("TA-19", "TA-T10")
def test_nobody_climbs_a_cliff():
    board = Board({"Baker 1": "D3", "Captain": "Baker 1"})
    assert "(TA-19). Go round by C4." in board.problems({"Baker 1": {"move": "D4"}})
    assert "(TA-19)" in board.problems({"Baker 1": {"advance": "D4"}})
    assert board.play({"Baker 1": {"move": "C4, D4"}}).track("Baker 1") == ["C4", "D4"]


@pytest.mark.rule("TA-14")
def test_a_wader_makes_no_assault_move():
    orders = {"Baker 1": {"move": "C4", "pace": "assault"}}
    assert "(TA-14)" in Board({"Baker 1": "C3"}).problems(orders)
    assert Board({"Baker 1": "C5"}).problems(orders) == ""


def test_double_time_adds_2_and_cannot_be_kept_up():
    board = Board({"Baker 1": "A8"}).play({"Baker 1": {"move": "N8", "pace": "double"}})
    assert (len(board.track("Baker 1")), board["Baker 1"].exhausted) == (6, True)
    board.play({"Baker 1": {"pace": "double"}})
    assert (len(board.track("Baker 1")), board["Baker 1"].exhausted) == (4, False)
    assert "could not keep the double pace" in board.excuses("Baker 1")


def test_a_route_may_start_with_the_stacks_own_hex():
    board = Board({"Baker 1": "C5"}).play({"Baker 1": {"move": "C5, C6"}}).play()
    assert (board["Baker 1"].at, board.track("Baker 1")) == ("C6", [])


@pytest.mark.rule("TA-21")
def test_the_sherman_has_13_points_less_one_to_start_and_one_to_stop():
    board = Board({"Sherman": "A8"}).set("Sherman", facing=Facing.EAST)
    way = [f"{column}8" for column in "BCDEFGHIJKLMN"]
    assert board.play({"Sherman": {"move": way}}).track("Sherman") == way[:11]


@pytest.mark.rule("TA-22", "TA-23", "TA-T1")
def test_the_dd_sherman_swims_two_hexes_a_turn():
    board = Board({"Sherman": "A1"}, **{"dd sherman": "yes"})
    assert cost(board, "Sherman", "H1") == [1, 1]
    assert len(board.play({"Sherman": {"move": "H1"}}).track("Sherman")) == 2


@pytest.mark.rule("TA-24", "TA-T2")
def test_the_sherman_does_not_enter_wire():
    board = Board({"Sherman": "E3"}, wire="E4")
    assert "(TA-24)" in board.problems({"Sherman": {"move": "E4"}})
    board.play({"Sherman": {"move": "E4", "wire": "wait"}})
    assert (board["Sherman"].at, "waits for the wire" in board.excuses("Sherman")) == ("E3", True)
    assert "E4" not in board.play({"Sherman": {"move": "E5", "wire": "cross"}}).track("Sherman")


@pytest.mark.rule("TA-25", "TA-26", "TA-28")
@pytest.mark.parametrize(("low_tide", "price"), [("yes", 3), ("no", 2)])
def test_the_sherman_wades_unharmed_and_more_slowly_at_low_tide(low_tide, price):
    board = Board({"Sherman": "C1"}, **{"low tide": low_tide})
    assert cost(board, "Sherman", "C3") == [price, price]
    board.play({"Sherman": {"move": "C3"}})
    assert (board["Sherman"].at, board.befell("Sherman")) == ("C3", [])


@pytest.mark.rule("TA-27")
def test_the_sherman_lands_for_5_and_bogs_on_10():
    assert cost(Board({"Sherman": "C3"}), "Sherman", "C4") == [5]
    drive = {"Sherman": {"move": "C4, C5"}}
    assert Board({"Sherman": "C3"}).play(drive, bog=[9])["Sherman"].at == "C5"
    board = Board({"Sherman": "C3"}).play(drive, bog=[10])
    assert (board["Sherman"].at, board.excuses("Sherman")) == ("C4", "it bogged in C4")
    assert board.play(freeing=[5]).fates("Sherman") == ["mired"]
    assert board.play(freeing=[5]).fates("Sherman") == ["immobilised"]


@pytest.mark.rule("TA-30")
def test_an_lvt_swims_three_hexes():
    board = Board({"LVT 1": "A1"}).play({"LVT 1": {"move": "H1"}})
    assert len(board.track("LVT 1")) == 3


@pytest.mark.rule("TA-31", "TA-T3")
def test_an_lvt_enters_wire_checks_for_bog_and_stops():
    board = Board({"LVT 1": "B2", "Able 1": "LVT 1"}, wire="B4")
    assert cost(board, "LVT 1", "B3, B4, B5") == [1, 2]
    board.play({"LVT 1": {"move": "B3, B4, B5, C5"}})
    assert board.track("Able 1") == ["B3", "B4"]
    assert [roll.modifier for roll in board.rolls("LVT 1", "bog check")] == [2]
    assert (board["Able 1"].aboard, "B4" in board.state.works.wire) == ("LVT 1", True)


@pytest.mark.rule("TA-31")
@pytest.mark.parametrize("start", ["B3", "C5"])
def test_wire_ends_an_lvts_move_though_it_has_points_left(start):
    board = Board({"LVT 1": start}, wire="B4").play({"LVT 1": {"move": "B4, B5"}})
    assert board.track("LVT 1") == ["B4"]


def test_passengers_get_down_on_landing_and_may_advance():
    board = Board({"LVT 1": "B3", "Able 1": "LVT 1"}, wire="B4")
    board.play({"LVT 1": {"move": "B4"}, "Able 1": {"advance": "B5"}})
    assert (board["Able 1"].at, board["Able 1"].aboard) == ("B5", None)


def test_passengers_who_get_down_at_once_move_with_a_point_less():
    board = Board({"LVT 1": "A8", "Able 1": "LVT 1"}).play({"Able 1": {"move": "N8"}})
    assert len(board.track("Able 1")) == 3


def test_passengers_stay_aboard_as_ordered():
    board = Board({"LVT 1": "C3", "Able 1": "LVT 1"})
    board.play({"LVT 1": {"move": "C4, C5", "unload": "at C5"}})
    assert (board["Able 1"].at, board["Able 1"].aboard) == ("C4", "LVT 1")
    assert (board.play()["Able 1"].at, board["Able 1"].aboard) == ("C5", None)


def test_infantry_pay_a_die_to_get_through_wire():
    board = Board({"Baker 1": "C3"}, wire="C4").play({"Baker 1": {"move": "C4, C5"}}, wire=[3])
    assert (board["Baker 1"].at, board["Baker 1"].caught) == ("C4", True)
    assert (board.play(wire=[3])["Baker 1"].at, board["Baker 1"].caught) == ("C5", False)


def test_enemies_who_make_for_one_hex_both_halt():
    board = Board({"Baker 1": "C8", "Rifle 3": "E8"})
    board.play({"Baker 1": {"move": "D8"}, "Rifle 3": {"move": "D8"}})
    assert (board["Baker 1"].at, board["Rifle 3"].at) == ("C8", "E8")
    assert board.excuses("Baker 1") == board.excuses("Rifle 3") == "it ran into the enemy at D8"


def test_a_full_hex_turns_a_stack_back():
    board = Board({"Baker 1": "C5", "Baker 2": "C5", "Baker 3": "C5", "Baker 4": "C6"})
    assert any(each.warning for each in board.forecast({"Baker 4": {"move": "C5"}}))
    assert board.play({"Baker 4": {"move": "C5"}}).excuses("Baker 4") == "C5 was full"


def test_an_order_of_its_own_detaches_a_unit_and_join_brings_it_back():
    board = Board({"Baker 1": "C5", "Baker 2": "Baker 1"}).play({"Baker 2": {"move": "C6"}})
    assert (board["Baker 1"].at, board["Baker 2"].at) == ("C5", "C6")
    assert "Bring them together" in board.problems({"Baker 2": {"join": "Baker 1"}})
    board.play({"Baker 1": {"move": "C6"}})
    board.play({"Baker 2": {"join": "Baker 1"}, "Baker 1": {"move": "B7"}})
    assert (board["Baker 2"].at, board["Baker 2"].stack) == ("B7", "Baker 1")


@pytest.mark.parametrize(("stragglers", "end"), [("press on", "D8"), ("halt", "B8")])
def test_a_stack_leaves_the_pinned_behind_unless_told_to_halt(stragglers, end):
    board = Board({"Baker 1": "A8", "Baker 2": "Baker 1", "Rifle 3": "E8"}, alert=["Rifle 3"])
    orders = {"move": "B8, C8, D8", "stragglers": stragglers}
    board.play({"Baker 1": orders}, fire=[(6, 4), (5, 4)], pin_check=[8, 2])
    assert (board["Baker 1"].at, board["Baker 2"].at) == ("B8", end)


def test_an_lvt_swims_to_its_beach_though_the_next_one_is_as_near():
    board = Board({"LVT 3": "I3", "Able 5": "LVT 3"}).play({"LVT 3": {"move": "J4"}})
    assert board.track("LVT 3") == ["J3", "J4"]


def test_a_squad_that_follows_a_dummy_must_still_cross_the_wire():
    board = Board({"Dummy 1": "E5", "Rifle 3": "Dummy 1", "Baker 1": "E2"}, wire="E4")
    board.set("Rifle 3", concealed=True).play({"Dummy 1": {"move": "E4"}}, wire=[6])
    assert (board.fates("Dummy 1"), board["Rifle 3"].caught) == (["dummy"], True)
