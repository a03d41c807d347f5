"""The ticks of a move: who comes first, who is stopped, and what a move gives away."""

import pytest

from pbem.games.tarawa.model.events import Moved
from pbem.games.tarawa.model.orders import Pace
from pbem.games.tarawa.model.state import Going
from pbem.games.tarawa.rules.movement import Mover
from pbem.games.tarawa.rules.paths import Step
from pbem.games.tarawa.rules.plans import Plan
from tests.games.tarawa.board import flat


@pytest.mark.rule("TA-B12")
@pytest.mark.parametrize(
    ("points", "spent", "price", "pace", "tick"),
    [
        (4, 0, 1, "normal", 3),
        (6, 0, 1, "normal", 2),
        (4, 1, 2, "normal", 9),
        (4, 0, 1, "assault", 6),
    ],
)
def test_a_stack_steps_once_that_share_of_its_points_is_spent(points, spent, price, pace, tick):
    mover = Mover([], Plan("C5", points, pace=Pace(pace)), [Step("C6", price)], spent)
    assert (mover.is_due(tick - 1, 12), mover.is_due(tick, 12)) == (False, True)


def test_the_quicker_of_two_enemies_gets_the_hex():
    board = flat({"Baker 1": "C5", "HMG": "C7"})
    board.play({"Baker 1": {"move": "C6"}, "HMG": {"move": "C6, D6"}})
    assert (board["Baker 1"].at, board["HMG"].at) == ("C6", "C7")
    assert (board.excuses("Baker 1"), board.excuses("HMG")) == ("", "it ran into the enemy at C6")


def test_a_step_that_takes_more_than_every_point_comes_in_the_last_tick():
    board = flat({"Sherman": "C5", "Rifle 3": "B5"}, "C6=j1")
    board.set("Sherman", facing=board["Sherman"].facing.turned(2))
    board.play({"Sherman": {"move": "C6"}, "Rifle 3": {"move": "C6"}})
    assert (board["Sherman"].at, board["Rifle 3"].at) == ("C5", "B5")


def test_friends_may_make_for_one_hex_and_enemies_for_two():
    board = flat({"Baker 1": "C5", "Baker 2": "C7", "Rifle 3": "E5"})
    board.play({"Baker 1": {"move": "C6"}, "Baker 2": {"move": "C6"}, "Rifle 3": {"move": "E6"}})
    assert [board[name].at for name in ("Baker 1", "Baker 2", "Rifle 3")] == ["C6", "C6", "E6"]


@pytest.mark.parametrize(
    ("name", "state", "why"),
    [
        ("Baker 1", {"broken": True}, "Baker 1 was broken"),
        ("Baker 1", {"pinned": True}, "Baker 1 was pinned"),
        ("LVT 1", {"stunned": 1}, "LVT 1 was stunned"),
        ("LVT 1", {"going": Going.IMMOBILISED}, "LVT 1 was immobilised"),
    ],
)
def test_a_unit_that_is_unfit_to_move_says_why(name, state, why):
    board = flat({name: "C5"}).order(name, move=("C6",)).set(name, **state).play()
    assert (board.excuses(name), board[name].at) == (why, "C5")


def test_a_vehicle_may_drive_out_of_a_melee():
    board = flat({"Sherman": "C5", "Rifle 3": "C5"}).play({"Sherman": {"move": "C6"}})
    assert board["Sherman"].at == "C6"


@pytest.mark.parametrize(("stragglers", "end"), [("press on", "C6"), ("halt", "C5")])
def test_a_stack_sets_out_without_its_pinned_unless_told_to_halt(stragglers, end):
    board = flat({"Baker 1": "C5", "Baker 2": "Baker 1"}).set("Baker 2", pinned=True)
    board.play({"Baker 1": {"move": "C6", "stragglers": stragglers}})
    assert (board["Baker 1"].at, board["Baker 2"].at) == (end, "C5")
    assert board.excuses("Baker 1") == "Baker 2 was pinned"


def test_a_stack_that_would_halt_for_stragglers_goes_on_while_it_has_none():
    board = flat({"Baker 1": "C5", "Baker 2": "Baker 1"})
    board.play({"Baker 1": {"move": "C8", "stragglers": "halt"}})
    assert (board["Baker 2"].at, board.excuses("Baker 1")) == ("C8", "")


def test_men_whose_leader_is_pinned_on_the_way_lose_his_points():
    board = flat({"Baker 1": "C4", "Captain": "Baker 1", "Rifle 3": "E6"}, alert=["Rifle 3"])
    orders = {"Baker 1": {"move": "C9"}, "Rifle 3": {"watch": ["C8"]}}
    board.play(orders, fire=[(6, 5), (5, 4)], pin_check=[10, 2])
    assert (board["Captain"].at, board["Baker 1"].at) == ("C8", "C8")
    assert board.excuses("Baker 1") == (
        "Captain was pinned in C8 it stopped in C8: it had lost its leader's help"
    )


@pytest.mark.rule("TA-B9")
@pytest.mark.parametrize(
    ("die", "move", "end", "fate", "why"),
    [
        (1, "C4, C5", "C5", "through", ""),
        (2, "C4, C5", "C4", "through", "the wire in C4 held it up"),
        (2, "C4", "C4", "through", ""),
        (3, "C4", "C4", "caught", ""),
        (1, "C4, C5, C6", "C5", "through", "it stopped in C5: the wire had slowed it"),
    ],
)
def test_wire_costs_a_die_more_of_the_points_that_are_left(die, move, end, fate, why):
    board = flat({"Baker 1": "C3"}, wire="C4").play({"Baker 1": {"move": move}}, wire=[die])
    assert (board["Baker 1"].at, board.fates("Baker 1")) == (end, [fate])
    assert (board.excuses("Baker 1"), board["Baker 1"].caught) == (why, fate == "caught")


@pytest.mark.parametrize(("die", "caught"), [(4, False), (5, True)])
def test_men_caught_in_wire_try_again_without_orders(die, caught):
    board = flat({"Baker 1": "C4", "Baker 2": "Baker 1"}, wire="C4").set("Baker 2", caught=True)
    assert board.play(wire=[die])["Baker 2"].caught is caught


def test_pinned_men_in_wire_who_had_no_move_make_no_excuse():
    board = flat({"Baker 1": "C4"}, wire="C4").set("Baker 1", caught=True, pinned=True).play()
    assert (board.excuses("Baker 1"), board["Baker 1"].caught) == ("", True)


def test_a_minimum_move_ends_pinned_and_cx():
    board = flat({"Baker 1": "C5", "Baker 2": "Baker 1"}, "C6=j2")
    board.play({"Baker 1": {"move": "C6", "advance": "C7"}})
    assert [board.fates(name) for name in ("Baker 1", "Baker 2")] == [["pinned"], ["pinned"]]
    assert (board["Baker 2"].at, board["Baker 2"].exhausted) == ("C6", True)


@pytest.mark.parametrize(("check", "fates"), [(12, ["broken", "reduced"]), (7, ["pinned"])])
def test_men_who_are_stopped_by_fire_on_a_minimum_move_are_not_pinned_again(check, fates):
    board = flat({"Baker 1": "C5", "Rifle 3": "C9"}, "C6=j2", alert=["Rifle 3"])
    board.play({"Baker 1": {"move": "C6"}}, fire=[(4, 2)], morale_check=[check])
    assert board.fates("Baker 1") == fates


def test_cx_from_double_time_wears_off_in_the_next_move_phase():
    assert not flat({"Baker 1": "C5"}).set("Baker 1", exhausted=True).play()["Baker 1"].exhausted


@pytest.mark.parametrize("pace", ["normal", "assault", "double"])
def test_a_pace_that_is_kept_needs_no_excuse(pace):
    board = flat({"Baker 1": "C5"}).play({"Baker 1": {"move": "C6", "pace": pace}})
    assert (board.excuses("Baker 1"), board["Baker 1"].exhausted) == ("", pace == "double")


def test_a_move_may_pass_through_a_full_hex():
    units = {"Baker 1": "C6", "Baker 2": "C6", "Baker 3": "C6", "Baker 4": "C5"}
    assert flat(units).play({"Baker 4": {"move": "C6, C7"}})["Baker 4"].at == "C7"


def test_those_who_are_about_to_leave_a_hex_do_not_fill_it():
    board = flat({"Baker 1": "C6", "Baker 2": "C6", "Baker 3": "C6", "Baker 4": "C5"}, "C7=j0")
    assert board.play({"Baker 3": {"move": "C7"}, "Baker 4": {"move": "C6"}})["Baker 4"].at == "C6"


def test_a_stack_that_is_turned_back_draws_no_first_fire():
    units = {"Baker 1": "C6", "Baker 2": "C6", "Baker 3": "C6", "Baker 4": "C5", "Rifle 3": "E5"}
    board = flat(units, alert=["Rifle 3"]).play({"Baker 4": {"move": "C6"}})
    assert "movement" not in [each.phase for each in board.shots("Rifle 3")]


def test_a_vehicle_and_its_turret_face_the_way_that_it_drives():
    board = flat({"Sherman": "C6", "LVT 1": "E6"})
    board.play({"Sherman": {"move": "C5"}, "LVT 1": {"move": "E5"}})
    assert (board["Sherman"].facing, board["Sherman"].turret) == ("north-west", "north-west")
    assert (board["LVT 1"].facing, board["LVT 1"].turret) == ("north-west", None)


@pytest.mark.rule("TA-B10")
@pytest.mark.parametrize(
    ("land", "pace", "concealed"),
    [("C7=j0", "assault", True), ("C7=j0", "normal", False), ("", "assault", False)],
)
def test_only_an_assault_move_into_cover_keeps_concealment_in_sight(land, pace, concealed):
    board = flat({"Rifle 3": "C8", "Commander": "Rifle 3", "Baker 1": "C5"}, land)
    board.hide("Rifle 3").play({"Rifle 3": {"move": "C7", "pace": pace}})
    assert (board["Rifle 3"].concealed, board["Rifle 3"].hidden) == (concealed, False)


def test_a_move_out_of_the_enemys_sight_keeps_concealment():
    board = flat({"Rifle 3": "C8", "Gunny": "C2"}, "C5=j0").set("Rifle 3", concealed=True)
    assert board.play({"Rifle 3": {"move": "C7"}})["Rifle 3"].concealed


def test_a_dummy_that_walks_into_the_enemy_vanishes_and_uncovers_nobody():
    board = flat({"Dummy 1": "C7", "Baker 1": "C6"}).set("Baker 1", concealed=True)
    board.play({"Dummy 1": {"move": "C6"}})
    assert (board.fates("Dummy 1"), board["Baker 1"].concealed) == (["dummy"], True)
    assert board.track("Dummy 1") == []


def test_men_behind_a_dummy_that_walks_into_the_enemy_uncover_him_and_stop():
    board = flat({"Dummy 1": "C7", "Rifle 3": "Dummy 1", "Baker 1": "C6"})
    board.set("Baker 1", "Rifle 3", concealed=True).play({"Dummy 1": {"move": "C6"}})
    assert (board["Rifle 3"].at, board.fates("Baker 1")) == ("C7", ["revealed"])


def test_a_dummy_does_not_hide_that_real_men_hold_its_hex():
    board = flat({"Dummy 1": "C7", "Rifle 3": "C7", "Baker 1": "C6"}).hide("Rifle 3")
    board.play({"Baker 1": {"move": "C7, C8"}})
    assert (board["Baker 1"].at, board.excuses("Baker 1")) == ("C6", "it ran into the enemy at C7")


def test_a_dummy_that_makes_for_a_hex_does_not_stop_a_real_enemy():
    board = flat({"Dummy 1": "C7", "Baker 1": "C5"})
    board.play({"Dummy 1": {"move": "C6"}, "Baker 1": {"move": "C6"}})
    assert (board["Baker 1"].at, board["Dummy 1"].lost) == ("C6", True)


@pytest.mark.parametrize(
    ("other", "shoots"), [({}, True), ({"move": "E9"}, False), ({"move": "E7"}, False)]
)
def test_a_stack_on_the_move_takes_no_first_fire(other, shoots):
    board = flat({"Baker 1": "C5", "Rifle 3": "E6"}, alert=["Rifle 3"])
    board.play({"Baker 1": {"move": "C6"}, "Rifle 3": other})
    assert ("movement" in [each.phase for each in board.shots("Rifle 3")]) == shoots


def test_a_stack_that_has_ended_its_move_takes_first_fire():
    board = flat({"Baker 1": "C5", "Rifle 3": "E6"}, alert=["Rifle 3"])
    board.play({"Baker 1": {"move": "C7"}, "Rifle 3": {"move": "E7"}})
    first = board.shots("Rifle 3")[0]
    assert (first.phase, first.target) == ("movement", "C7")


@pytest.mark.parametrize(("pace", "modifier"), [("normal", -2), ("assault", -1)])
def test_an_assault_move_escapes_the_penalty_for_moving(pace, modifier):
    board = flat({"Baker 1": "C5", "Rifle 3": "E6"}, alert=["Rifle 3"])
    board.play({"Baker 1": {"move": "C6", "pace": pace}})
    assert board.shots("Rifle 3")[1].roll.modifier == modifier


def test_the_enemy_is_told_of_a_move_without_its_names():
    board = flat({"Baker 1": "C5"}).play({"Baker 1": {"move": "C6"}})
    [moved] = board.events(Moved, "Ensign")
    assert [(who.name, who.type, who.at) for who in moved.units] == [("", "Marine squad", "C6")]


@pytest.mark.rule("TA-F3")
def test_a_concealed_stack_is_seen_to_move_as_one_question_mark():
    board = flat({"Rifle 3": "C8", "Rifle 4": "Rifle 3"}, "C7=j0")
    board.set("Rifle 3", "Rifle 4", concealed=True)
    [moved] = board.play({"Rifle 3": {"move": "C7", "pace": "assault"}}).events(Moved, "Gunny")
    assert [(who.name, who.type) for who in moved.units] == [("", "")]


def test_a_vehicle_that_has_moved_fires_at_half_again():
    board = flat({"LVT 1": "C5", "Rifle 3": "C8"}).play({"LVT 1": {"move": "C6", "fire": "C8"}})
    assert [each.firepower for each in board.shots("LVT 1")] == [14 / 2 / 2]


def test_a_dummy_in_the_way_costs_a_stack_no_time():
    board = flat({"Baker 1": "C5", "Dummy 1": "C6", "HMG": "C7"})
    board.play({"Baker 1": {"move": "C6"}, "HMG": {"move": "C6"}})
    assert (board["Baker 1"].at, board["HMG"].at) == ("C6", "C7")
