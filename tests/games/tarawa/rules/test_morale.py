import pytest

from tests.games.tarawa.board import Board


def broken_wader(**rolls):
    board = Board({"Rifle 3": "C4", "Baker 1": "C3"})
    return board.play({"Rifle 3": {"fire": "C3"}}, fire=[(4, 3)], morale_check=[9], **rolls)


@pytest.mark.rule("TA-49", "TA-T20")
def test_a_wader_that_breaks_is_reduced_once_and_flees_to_sea():
    board = broken_wader()
    assert board.fates("Baker 1") == ["broken", "reduced"]
    assert (board["Baker 1"].type, board.track("Baker 1")[-1][1]) == ("Marine half-squad", "1")
    ashore = Board({"Rifle 3": "C6", "Baker 1": "C4"})
    ashore.play({"Rifle 3": {"fire": "C4"}}, fire=[(4, 2)], morale_check=[9])
    assert ashore.fates("Baker 1") == ["broken"]


@pytest.mark.rule("TA-14", "TA-50")
def test_a_broken_wader_cannot_crawl_and_so_is_interdicted():
    board = broken_wader(interdiction=[2, 8])
    assert board.fates("Baker 1")[-1] == "killed"


@pytest.mark.rule("TA-51", "TA-52")
@pytest.mark.parametrize(("enemy", "rows"), [("C4", ["2", "1"]), ("C6", ["2"]), ("C8", [])])
def test_a_broken_wader_routs_seaward_from_an_enemy_in_sight_and_range(enemy, rows):
    board = Board({"Rifle 3": enemy, "Baker 1": "C3"}).set("Baker 1", broken=True).play()
    assert [place[1] for place in board.track("Baker 1")] == rows


def test_ashore_the_broken_crawl_if_running_would_be_interdicted():
    board = Board({"Rifle 3": "H8", "Baker 1": "E8"}).set("Baker 1", broken=True).play()
    assert (len(board.track("Baker 1")), board.rolls("Baker 1", "interdiction")) == (1, [])
    assert board["Baker 1"].at == "D7"


def test_a_broken_unit_that_cannot_get_away_is_lost():
    board = Board(
        {"Ensign": "N4", "Rifle 3": "B8", "Rifle 4": "A8", "Rifle 5": "B9", "Baker 1": "A9"}
    )
    assert board.set("Baker 1", broken=True).play().fates("Baker 1") == ["cut off"]


def test_a_japanese_squad_steps_down_twice_before_it_breaks():
    board, seen = Board({"Baker 1": "C4", "Rifle 3": "C6"}), []
    for _ in range(3):
        board.play({"Baker 1": {"fire": "C6"}}, fire=[(4, 3)], morale_check=[9])
        seen.append((board["Rifle 3"].type, board["Rifle 3"].broken))
    assert seen == [
        ("worn Japanese squad", False),
        ("Japanese half-squad", False),
        ("Japanese half-squad", True),
    ]


def test_a_japanese_leader_is_wounded_instead_and_then_dies():
    board = Board({"Baker 1": "C4", "Commander": "C6"})
    for fate in ("wounded", "killed"):
        board.play({"Baker 1": {"fire": "C6"}}, fire=[(4, 3)], morale_check=[11])
        assert board.fates("Commander") == [fate]


def test_passing_exactly_pins():
    board = Board({"Baker 1": "C4", "Rifle 3": "C6"})
    board.play({"Baker 1": {"fire": "C6"}}, fire=[(4, 3)], morale_check=[8])
    assert board.fates("Rifle 3") == ["pinned"]


def test_the_death_of_a_leader_shakes_his_men():
    board = Board({"Baker 1": "C4", "Major": "Baker 1", "Rifle 3": "C5"})
    board.play({"Rifle 3": {"fire": "C4"}}, fire=[(1, 2)], morale_check=[12, 2, 2], wound=[6])
    assert board["Major"].lost
    assert [roll.modifier for roll in board.rolls("Baker 1", "morale check")] == [3, 2]


def test_a_rally_is_helped_by_a_leader_and_cover_and_hindered_by_desperation():
    board = Board({"Baker 1": "G7", "Major": "Baker 1"}).set("Baker 1", broken=True, desperate=True)
    board.play(rally=[8, 11])
    assert [roll.modifier for roll in board.rolls("Baker 1", "rally")] == [-2 - 1 + 4, -2 - 1]
    assert not board["Baker 1"].broken


def test_only_the_chosen_squad_rallies_by_itself():
    board = Board({"Baker 1": "G7", "Baker 2": "K7"}).set("Baker 1", "Baker 2", broken=True)
    board.send({"us": {"self rally": ["Baker 2"]}})
    assert [len(board.rolls(name, "rally")) for name in ("Baker 1", "Baker 2")] == [0, 2]


def test_the_broken_crawl_aside_rather_than_run_past_the_enemy_to_cover():
    board = Board({"Rifle 3": "D4", "Baker 1": "C4"}, wire="B4").set("Baker 1", broken=True).play()
    assert (board.track("Baker 1"), board.rolls("Baker 1", "interdiction")) == (["B4"], [])


def test_a_unit_is_pinned_only_once():
    board = Board({"Rifle 3": "E5", "Baker 1": "E4", "Baker 2": "F4"})
    orders = {"Baker 1": {"fire": "E5"}, "Baker 2": {"fire": "E5"}}
    board.play(orders, fire=[(5, 4), (5, 4)], morale_check=[8, 8])
    assert board.fates("Rifle 3") == ["pinned"]
