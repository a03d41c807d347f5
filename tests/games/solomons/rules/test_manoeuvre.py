"""The course of a surface battle: moving, breaking off, flying, and how it ends."""

import pytest

from pbem.games.solomons.model.events import Fought
from pbem.games.solomons.rules.battle import fight_battles
from tests.games.solomons.board import DAY, NIGHT, OPEN_SEA, Board, plans

ALLIES_FIRST = {"initiative": ("11", "66")}
CLOSE, WITHDRAW = ({"do": stance, "with": None} for stance in ("close", "withdraw"))


def meeting(allied, japanese, turn=DAY, place=OPEN_SEA, japan=None, **orders):
    board = Board(turn)
    board.put("allies", "A", allied, place, attack=[], **orders)
    board.put("japan", "J", japanese, place, heading=3, attack=[], **(japan or {}))
    return board


def fight(board, **rolls):
    return board.play(rolls=ALLIES_FIRST | rolls)


def columns(after):
    return [[sector.column for sector in unit.track] for unit in after.fight().units]


def turns(after, deed, by=None):
    return [blow.turn for blow in after.blows(deed, by)]


@pytest.mark.rule("SO-B7")
@pytest.mark.parametrize(("turn", "starts"), [(DAY, [(2, 4), (8, 4)]), (NIGHT, [(4, 4), (7, 4)])])
def test_the_allies_start_in_the_west_of_the_middle_row(turn, starts):
    fought = fight(meeting(["Boise"], ["Kako"], turn)).fight()
    assert [(unit.track[0].column, unit.track[0].r) for unit in fought.units] == starts
    assert (fought.attacker, fought.bearing) == ("allies", 0)


@pytest.mark.parametrize(
    ("plan", "screens"), [(["sail to 1518"], [(1, 4), (6, 5)]), ([], [(0, 3), (5, 4)])]
)
def test_the_board_is_turned_to_the_allied_course_or_else_to_face_the_japanese(plan, screens):
    board = Board()
    board.put("allies", "A", ["Benson"], "1519" if plan else OPEN_SEA, heading=5)
    board.put("japan", "J", ["Fubuki"], heading=0)
    fought = board.play(allies=plans(A=plan)).fight()
    assert [unit.track[0] for unit in fought.units] == screens


@pytest.mark.rule("SO-B7")
@pytest.mark.parametrize(
    ("order", "ranges"), [(CLOSE, 0), ({"do": "hold range", "with": 1}, 1), ({}, 2)]
)
def test_warships_close_or_hold_the_range_ordered(order, ranges):
    board = meeting(["Boise"], ["Kako"], battle=order, japan={"battle": order})
    assert fight(board).blows("guns")[-1].amount == ranges


def test_a_warship_keeps_its_range_from_the_nearest_enemy():
    board = meeting(["Boise"], ["Zuiho", "Kako"], NIGHT, japan={"formation": {"Kako": [2, 1]}})
    boise, _, _ = fight(board).fight().units
    assert boise.track == ((2, 4),)


@pytest.mark.rule("SO-B7")
def test_carriers_keep_back_at_their_own_edge_as_far_from_the_enemy_as_they_can():
    cells = {"Kako": [4, 2], "Zuiho": [2, 4]}
    fought = fight(
        meeting(["Hornet", "Boise"], ["Zuiho", "Kako"], japan={"formation": cells})
    ).fight()
    hornet, _, zuiho, kako = fought.units
    assert (hornet.track[1].column, zuiho.track[1].column, fought.withdrew) == (0, 10, ())
    assert hornet.track[1].distance(kako.track[0]) == 9


@pytest.mark.rule("SO-B1")
def test_only_two_ships_of_a_side_share_a_sector():
    board = meeting(["Boise", "Helena", "Quincy"], ["Kako"], battle=CLOSE, japan={"battle": CLOSE})
    after = board.play(rolls={"initiative": ("66", "11")})
    point_blank = [blow.turn for blow in after.blows("guns") if blow.amount == 0]
    # Two Allied cruisers and Kako herself.
    assert [point_blank.count(turn) for turn in range(2, 13)] == [3] * 11


@pytest.mark.rule("SO-B8")
@pytest.mark.parametrize(
    ("turn", "side", "track", "leaves"),
    [(DAY, 0, [2, 0], 2), (NIGHT, 0, [4, 2, 0], 3), (DAY, 1, [8, 10], 2), (NIGHT, 1, [7, 9], 2)],
)
def test_a_ship_leaves_when_its_speed_takes_it_past_its_own_edge(turn, side, track, leaves):
    orders = {"japan": {"battle": WITHDRAW}} if side else {"battle": WITHDRAW}
    after = fight(meeting(["Boise"], ["Kako"], turn, **orders))
    assert (columns(after)[side], turns(after, "break off")) == (track, [1])
    assert [(b.turn, b.target, b.result) for b in after.blows("leave")] == [(leaves, -1, "success")]
    assert turns(after, "initiative")[-1] == leaves


@pytest.mark.rule("SO-B7")
@pytest.mark.parametrize(
    ("ships", "before", "hits", "share", "breaks"),
    [
        (["Indiana"], 0, 1, 20, [2]),
        (["Indiana"], 0, 1, 21, []),
        (["Indiana"], 1, 1, 25, [2]),
        (["Indiana"], 1, 1, 26, []),
        (["Indiana"], 2, 0, 1, []),
        (["Indiana"], 2, 2, 66, [3]),
        (["Indiana"], 2, 2, 67, []),
        (["Indiana", "Alabama"], 0, 1, 10, [2]),
        (["Indiana", "Alabama"], 0, 1, 11, []),
    ],
)
def test_a_force_breaks_off_on_losing_its_share_of_the_hull_that_it_brought(
    ships, before, hits, share, breaks
):
    board = meeting(ships, ["Kako"], break_off=share)
    board.ship("Indiana").damage = before
    after = fight(board, guns=(["1"] * len(ships) + ["6666"]) * hits)
    assert turns(after, "break off") == breaks


def test_squadrons_and_other_forces_are_no_part_of_the_hull_that_a_force_brought():
    board = meeting(["Hornet", "Boise"], ["Kako"], NIGHT, break_off=14, night_flying=True)
    board.base("allies", "Hornet", "Wildcat")
    board.put("allies", "B", ["Benson"], break_off=1)
    after = fight(board, guns=["1", "1", "66"])
    assert (turns(after, "break off", "Hornet"), turns(after, "break off")) == ([2], [2])
    assert board.where("B") == OPEN_SEA != board.where("A")


@pytest.mark.rule("SO-B7")
@pytest.mark.parametrize(
    ("allied", "japanese", "withdrew"),
    [
        (["Hornet"], ["Kako", "Transport"], ("allies",)),
        (["Hornet", "Benson"], ["Kako"], ()),
        (["Hornet"], ["Transport"], ("japan",)),
        (["Transport"], ["Transport"], ()),
    ],
)
def test_a_side_with_no_warship_to_face_enemy_guns_breaks_off(allied, japanese, withdrew):
    assert fight(meeting(allied, japanese)).fight().withdrew == withdrew


@pytest.mark.rule("SO-B8")
@pytest.mark.parametrize(
    ("allied", "japanese", "rolls", "last"),
    [
        ("Transport", "Transport", {}, 3),
        ("Boise", "Kako", {}, 12),
        ("Boise", "Kako", {"guns": ["6666"]}, 1),
    ],
)
def test_a_battle_ends_after_three_quiet_turns_or_twelve_or_a_sinking(
    allied, japanese, rolls, last
):
    assert turns(fight(meeting([allied], [japanese]), **rolls), "initiative")[-1] == last


@pytest.mark.rule("SO-B8")
def test_a_shot_restarts_the_count_of_quiet_turns():
    board = meeting(["Transport"], ["Transport"], place="Bougainville")
    board.base("japan", "Bougainville", "Kate")
    after = board.play(japan={"bases": {"Bougainville": {"attack": "none"}}}, rolls=ALLIES_FIRST)
    assert (turns(after, "torpedoes"), turns(after, "initiative")[-1]) == ([1], 4)


@pytest.mark.rule("SO-47")
def test_ships_at_anchor_cannot_move_for_two_turns():
    stand_off = {"do": "hold range", "with": 4}
    board = meeting(
        ["Boise"], ["Kako"], place="New Hebrides", battle=CLOSE, japan={"battle": stand_off}
    )
    after = board.play(rolls={"initiative": ("66", "11")})
    assert (after.fight().attacker, turns(after, "guns", "Boise")[0]) == ("japan", 3)


def test_an_interception_is_finished_only_by_a_battle_with_its_quarry():
    board = meeting(["Boise"], ["Kako"], place="1618")
    board.force("A").hex = board.theatre.places[OPEN_SEA]
    board.put("japan", "K", ["Kongo"], "2018")
    after = board.play(allies=plans(A=["intercept Contact K"]))
    assert (len(after.events(Fought)), board.steps("A")) == (1, ["intercept"])


@pytest.mark.rule("SO-B6")
@pytest.mark.parametrize(
    ("flying", "face", "searches", "attacks"),
    [(False, 6, [], []), (True, 5, [1, 5, 9], [1, 5, 9]), (True, 4, list(range(1, 13)), [])],
)
def test_carrier_aircraft_fly_at_night_only_if_ordered_and_must_search(
    flying, face, searches, attacks
):
    board = meeting(["Hornet", "Boise"], ["Kako"], NIGHT, night_flying=flying)
    board.base("allies", "Hornet", "Dauntless")
    after = fight(board, search=face)
    assert (turns(after, "search"), turns(after, "bombs")) == (searches, attacks)


@pytest.mark.rule("SO-B6")
def test_by_night_only_night_specialists_join_a_battle_from_the_island():
    board = meeting(["Boise"], ["Kako"], NIGHT, "Port Moresby")
    board.base("allies", "Port Moresby", "Hudson", "Catalina")
    after = board.play(allies={"bases": {"Port Moresby": {"attack": "none"}}})
    assert [unit.name for unit in after.fight().units] == ["Boise", "Kako", "Catalina 1"]


@pytest.mark.parametrize(
    ("plane", "attacks", "counters"),
    [("Flying Fortress", [1, 3, 5, 7, 9, 11], [1] * 6), ("Catalina", list(range(1, 13)), [])],
)
def test_a_land_plane_takes_one_rearming_counter_and_a_seaplane_none(plane, attacks, counters):
    board = meeting(["Boise"], ["Yubari"], place="New Hebrides")
    board.base("allies", "New Hebrides", plane)
    after = board.play(allies={"bases": {"New Hebrides": {"attack": "none"}}})
    assert turns(after, "bombs") == attacks
    assert [blow.amount for blow in after.blows("rearm")] == counters


@pytest.mark.rule("SO-31")
@pytest.mark.parametrize(("flak", "rearms"), [("664", [2, 6, 10]), ("6666", [])])
def test_a_carrier_squadron_that_made_no_attack_takes_no_counters(flak, rearms):
    board = meeting(["Hornet", "Boise"], ["Kako"], press_attacks=False)
    board.base("allies", "Hornet", "Dauntless")
    assert turns(fight(board, antiair=[flak]), "rearm") == rearms


def test_each_force_keeps_its_own_cover_and_the_other_fighters_go_with_the_bombers():
    board = meeting(["Hornet", "Boise"], ["Kako"], strafe=True)
    board.put("allies", "B", ["Wasp"], attack=[], strafe=True, cover=2)
    board.base("allies", "Hornet", "Wildcat", "Wildcat")
    board.base("allies", "Wasp", "Wildcat", "Wildcat", "Wildcat")
    after = fight(board)
    names = [unit.name for unit in after.fight().units]
    assert [names[b.by] for b in after.blows("strafe") if b.turn == 1] == ["Wildcat 2", "Wildcat 5"]


def test_squadrons_fly_no_more_once_their_carrier_has_left():
    board = meeting(["Hornet"], ["Kako"], battle=WITHDRAW, press_attacks=False)
    board.put("allies", "B", ["Boise"])
    board.base("allies", "Hornet", "Dauntless")
    after = fight(board)
    assert turns(after, "bombs") == [1]
    hornet, *_, dauntless = after.fight().units
    assert dauntless.track[0] == hornet.track[1]


def test_an_allied_force_that_sailed_due_east_leaves_the_board_unturned():
    board = Board()
    board.put("allies", "A", ["Benson"], "1418")
    board.put("japan", "J", ["Fubuki"], heading=0)
    fought = board.play(allies=plans(A=["sail to 1518"])).fight()
    assert [unit.track[0] for unit in fought.units] == [(1, 4), (7, 4)]


def test_nothing_flies_once_the_enemy_has_left():
    board = meeting(
        ["Hornet", "Boise"], ["Kako"], NIGHT, night_flying=True, japan={"battle": WITHDRAW}
    )
    board.base("allies", "Hornet", "Dauntless")
    after = fight(board, search=1)
    assert (turns(after, "search"), turns(after, "leave")) == ([1], [2])


def test_there_is_no_battle_where_one_side_is_already_gone():
    board = Board()
    force, turn = board.put("allies", "A", ["Boise"]), board.turn()
    fight_battles(turn, [force.hex], [])
    assert turn.journal.told == []
