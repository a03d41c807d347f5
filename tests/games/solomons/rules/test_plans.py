"""Working through a plan: voyages, waiting, pursuit and joining."""

import pytest

from pbem.engine.hexes import Hex
from pbem.games.solomons.model.orders import Phrase
from pbem.games.solomons.rules.plans import Navigator, matching
from tests.games.solomons.board import OPEN_SEA, Board, plans, told


def cruiser(place=OPEN_SEA, turn=1, **orders):
    board = Board(turn)
    board.put("allies", "A", ["Quincy"], place, **orders)
    return board


@pytest.mark.rule("SO-F6")
@pytest.mark.parametrize(
    ("plan", "ends_at", "reached", "left"),
    [
        (["sail to 1618", "sail to 2018"], "1718", ["1618"], ["sail"]),
        (["sail to 1618", "sail to 1718", "wait"], "1718", ["1618", "1718"], ["wait"]),
        (["sail to 1718", "sail to 1718"], "1718", ["1718"], ["sail"]),
        (["sail to 1618", "sail to 2018 at 21"], "1618", ["1618"], ["sail"]),
        (["sail to 1618", "sail to 2018 by night"], "1618", ["1618"], ["sail"]),
        (["sail to 1618", "wait", "sail to 2018"], "1618", ["1618"], ["wait", "sail"]),
        (["sail to 1518", "sail to 2018 at 21"], "1818", [], ["sail"]),
        (["sail to 1818", "sail to 1518"], "1718", [], ["sail", "sail"]),
        (["patrol 1618 and 1018"], "1618", [], ["patrol"]),
        (["wait until turn 1", "sail to 2018"], "1718", [], ["sail"]),
        (["wait until turn 2", "sail to 2018"], "1518", [], ["wait until turn", "sail"]),
        (["sail to 1618", "wait", "repeat"], "1618", ["1618"], ["wait", "sail", "repeat"]),
    ],
)
def test_one_turn_of_a_plan(plan, ends_at, reached, left):
    board = cruiser()
    after = board.play(allies=plans(A=plan))
    assert (board.where("A"), board.steps("A")) == (ends_at, left)
    assert after.lines() == [f"A reaches {place}." for place in reached]


@pytest.mark.rule("SO-F6")
@pytest.mark.parametrize(
    ("goal", "start"), [("1618", 3), ("1718", 3), ("1818", 2), ("1918", 2), ("2018", 1)]
)
def test_sailing_by_night_holds_the_start_so_as_to_arrive_at_nightfall(goal, start):
    board = cruiser()
    sailed = []
    for turn in (1, 2, 3):
        board.play(allies=plans(A=[f"sail to {goal} by night"]))
        sailed += [turn] * (board.where("A") != OPEN_SEA)
    assert (sailed[0], board.where("A")) == (start, goal)


@pytest.mark.parametrize(("step", "turns"), [("wait", 1), ("wait 2", 2), ("wait 3", 3)])
def test_each_wait_is_counted_from_nothing(step, turns):
    board = cruiser()
    board.play(2 * turns, allies=plans(A=[step, step, "sail to 2018"]))
    assert (board.where("A"), board.steps("A")) == (OPEN_SEA, ["sail"])


def test_a_repeat_with_nothing_before_it_stays_in_the_plan():
    board = cruiser(plan=[{"do": "repeat"}])
    Navigator(board.turn(), board.allies, board.force("A")).lay_course()
    assert board.steps("A") == ["repeat"]


@pytest.mark.rule("SO-43")
def test_a_force_is_released_when_its_plan_brings_it_home():
    board = cruiser("3022")
    after = board.play(2, allies=plans(A=["come home", "wait until turn 2", "release"]))
    assert (board.allies.forces, after.lines()[-1]) == ([], "Released Quincy for 15 points.")


@pytest.mark.rule("SO-43")
def test_a_release_at_sea_is_skipped():
    board = cruiser()
    after = board.play(allies=plans(A=["release", "sail to 2018"]))
    assert after.lines() == ["A cannot be released away from its home port."]
    assert board.where("A") == "1718"


@pytest.mark.parametrize(
    ("wanted", "reach", "found"),
    [
        ("any force", None, "KJ"),
        ("any force", 5, "KJ"),
        ("any force", 4, "K"),
        ("cruiser force", None, "J"),
        ("carrier force", None, ""),
        ("Contact J", None, "J"),
    ],
)
def test_contacts_are_picked_by_name_type_and_distance_the_nearest_first(wanted, reach, found):
    board = Board()
    board.put("japan", "J", ["Aoba"], "2018")
    board.put("japan", "K", ["Kongo"], "1718")
    contacts, here = board.theatre.contacts(board.japan), board.theatre.places[OPEN_SEA]
    assert "".join(c.name[-1] for c in matching(contacts, wanted, here, reach)) == found


@pytest.mark.rule("SO-F6")
@pytest.mark.parametrize(
    ("step", "ends_at"),
    [
        ("intercept any force", "1318"),
        ("intercept Contact J within 5", "1718"),
        ("intercept Contact J within 4", "1518"),
        ("intercept carrier force", "1518"),
        ("shadow Contact J within 2", "1718"),
    ],
)
def test_a_hunter_steers_for_the_nearest_match_or_lies_in_wait(step, ends_at):
    board = cruiser()
    board.put("japan", "J", ["Aoba"], "2018")
    board.put("japan", "K", ["Kako"], "1118")
    assert board.play(allies=plans(A=[step, "come home"])).lines() == []
    assert (board.where("A"), len(board.steps("A"))) == (ends_at, 2)


@pytest.mark.rule("SO-F6")
def test_a_hunter_gives_up_on_a_contact_that_has_entered_port():
    board = cruiser("1002")
    board.put("japan", "J", ["Aoba"], "1104")
    board.put("japan", "K", ["Kako"])
    after = board.play(
        2,
        allies=plans(A=["wait", "intercept Contact J", "sail to 0802"]),
        japan=plans(J=["come home"]),
    )
    assert after.lines(topic="hitch") == [
        "A gives up on Contact J, which is no longer on the plot."
    ]
    assert board.where("A") == "0802"


def test_a_pursuit_stops_short_of_an_enemy_port():
    board = cruiser("1304", plan=[{"do": "intercept", "with": "Contact J", "at": 21}])
    board.put("japan", "J", ["Aoba"], "1204").run = Hex(-1, -1)  # On course for Rabaul.
    turn = board.turn()
    turn.plotted_against["allies"] = board.theatre.contacts(board.japan)
    plot = Navigator(turn, board.allies, board.force("A")).lay_course()
    assert [board.theatre.place_name(place) for place in plot.path] == ["1204", "1104"]


@pytest.mark.parametrize(
    ("hunter", "quarry", "run", "speed", "aim"),
    [
        pytest.param("1018", "1218", (1, 0), 2, "1418", id="overhauled in two turns"),
        pytest.param("1018", "1218", (1, 0), 3, "1318", id="overhauled in one turn"),
        pytest.param("1018", "1218", (2, 0), 2, "2418", id="six turns ahead at most"),
        pytest.param("1018", "1418", (-1, 0), 2, "1418", id="near and closing"),
        pytest.param("1018", "1518", (-1, 0), 2, "1318", id="far and closing"),
        pytest.param("1018", "1218", (0, -1), 2, "1217", id="crossing"),
        pytest.param("1012", "1912", (1, 0), 1, "2112", id="bound for an island"),
        pytest.param("2018", "3218", (1, 0), 1, "3418", id="bound off the map"),
    ],
)
def test_an_interceptor_aims_ahead_of_its_quarry(hunter, quarry, run, speed, aim):
    board = cruiser(hunter)
    board.put("japan", "J", ["Aoba"], quarry).run = Hex(*run)
    (contact,) = board.theatre.contacts(board.japan)
    navigator = Navigator(board.turn(), board.allies, board.force("A"))
    assert navigator._aim_point(contact, speed) == board.theatre.places[aim]


@pytest.mark.parametrize(
    ("quarry", "run", "ends_at"),
    [
        pytest.param("1318", (0, 0), "1018", id="on station"),
        pytest.param("1418", (0, 0), "1118", id="closes"),
        pytest.param("1318", (1, 0), "1118", id="keeps pace"),
        pytest.param("1218", (0, 0), "0918", id="backs off"),
        pytest.param("1514", (-2, 4), "1218", id="can just take station"),
        pytest.param("1614", (-2, 4), "1217", id="too far, so makes straight for it"),
    ],
)
def test_a_shadow_keeps_three_hexes_from_where_it_expects_its_quarry(quarry, run, ends_at):
    board = cruiser("1018")
    board.put("japan", "J", ["Aoba"], quarry).run = Hex(*run)
    board.play(allies=plans(A=["shadow Contact J"]))
    assert board.where("A") == ends_at


@pytest.mark.rule("SO-17")
def test_a_force_sails_to_the_one_that_it_joins_and_merges_only_on_arrival():
    board = cruiser()
    board.put("allies", "B", ["Idaho"], "1818")
    board.play(allies=plans(A=["join B"]))
    assert (board.where("A"), board.where("B")) == ("1718", "1818")
    after = board.play()
    assert (after.lines(), board.fleet("allies")) == (["A joins B."], {"B": ["Idaho", "Quincy"]})
    assert after.lines("japan") == ["Enemy Contact A merges with Contact B."]


@pytest.mark.rule("SO-17")
def test_of_two_that_join_each_other_the_senior_waits():
    board = cruiser()
    board.put("allies", "B", ["Idaho"], "2018")
    board.put("allies", "C", ["Hornet"], "1018")
    board.play(allies=plans(A=["join B"], B=["join A"], C=["join A"]))
    assert [board.where(name) for name in "ABC"] == ["1718", "2018", "1218"]


def test_an_order_to_join_passes_to_the_force_that_absorbs_its_object():
    board = cruiser()
    board.put("allies", "B", ["Idaho"])
    board.put("allies", "C", ["Boise"], "2518")
    board.play(allies=plans(A=["join B"], C=["wait 2", "join A"]))
    assert board.force("C").orders.plan == (Phrase("wait", 2), Phrase("join", "B"))


@pytest.mark.parametrize(
    ("other", "hitch"),
    [
        ("Gone", "A cannot join Gone, which is gone."),
        ("A", "A cannot join A, which is gone."),
        ("S", "A cannot join S: submarines keep to forces of their own."),
    ],
)
def test_a_join_that_cannot_be_done_is_skipped(other, hitch):
    board = cruiser(plan=[{"do": "join", "with": other}, {"do": "wait"}])
    board.put("allies", "S", ["Gato"])
    turn = board.turn()
    Navigator(turn, board.allies, board.force("A")).lay_course()
    assert (told(turn), board.steps("A")) == ([hitch], ["wait"])


def test_a_force_makes_for_one_whose_own_rendezvous_is_gone():
    board = cruiser(plan=[{"do": "join", "with": "B"}])
    board.put("allies", "B", ["Boise"], "1618", plan=[{"do": "join", "with": "Gone"}])
    plot = Navigator(board.turn(), board.allies, board.force("A")).lay_course()
    assert plot.path == (board.force("B").hex,)


def test_submarines_merge_unannounced():
    board = Board()
    board.put("allies", "A", ["Gato"])
    board.put("allies", "B", ["Gato"])
    after = board.play(allies=plans(A=["join B"]))
    assert (board.fleet("allies"), after.lines("japan")) == ({"B": ["Gato 1", "Gato 2"]}, [])


@pytest.mark.parametrize("waiting", ["A", "B"])
def test_no_merger_takes_place_while_a_force_waits_for_its_purchases(waiting):
    board = cruiser("New Hebrides")
    board.allies.points = 0
    if waiting == "A":
        board.put("allies", "B", ["Boise"], "New Hebrides")
    board.play(allies=plans(A=["join B"], B=[]) | {"buy": [f"Idaho for {waiting}"]})
    assert (board.fleet("allies")["A"], board.steps("A")) == (["Quincy"], ["join"])
