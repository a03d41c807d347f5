"""Where results fall, what they do, and when the fighting stops."""

import pytest
from msgspec.structs import replace

from pbem.engine.dice import Roll
from pbem.games.atlantic.model.events import Casualty, Combat, Searched, Withdrew
from pbem.games.atlantic.model.orders import RETURN_TO, Then
from pbem.games.atlantic.model.state import Convoys
from pbem.games.atlantic.model.tables import Price
from pbem.games.atlantic.model.terms import Result
from pbem.games.atlantic.rules import losses
from tests.games.atlantic.board import FAEROES, MAY_1940, NORWAY, Board

BOATS = ("U-boat 1", "U-boat 2")
SAVED = {"save": [10] * 20}


def convoy(points, *escorts, **how):
    board = Board(MAY_1940).convoys({NORWAY: points} if points else {})
    for escort in escorts:
        board.place(NORWAY, escort, box=0, **how)
    return board


def struck(board, by="axis"):
    return [blow.ship.name if blow.ship else "convoy" for blow in board.share(by).blows]


def hit(board, result, die, side="allies"):
    party = board.parties()[side]
    return losses.hit_ship(party.turn, party.members[0], Result(result), Roll((die,), sides=10))


@pytest.mark.rule("AT-104")
@pytest.mark.parametrize(
    ("result", "points", "sunk", "scattered"),
    [("X", 4, 3, 0), ("D", 4, 1, 2), ("A", 4, 0, 3), ("X", 1, 1, 0), ("D", 2, 1, 1)],
)
def test_a_result_on_a_convoy_hits_three_points(result, points, sunk, scattered):
    board = convoy(points)
    party = board.parties()["allies"]
    blow = losses.hit_convoy(party, Result(result))
    assert (blow.sunk, blow.aborted, party.turn.convoys_sunk) == (sunk, scattered, sunk)
    assert board.cw.convoys == Convoys({NORWAY: 1} if points == 4 else {}, spent=scattered)
    assert board.state.losses == ({"commonwealth": {"convoy point": sunk}} if sunk else {})


@pytest.mark.parametrize(
    ("british", "american", "left"), [(2, 4, (1, 2)), (1, 2, (0, 0)), (5, 1, (2, 1))]
)
def test_each_point_that_is_hit_comes_from_the_ally_with_most(british, american, left):
    board = Board().at_war("usa").convoys({NORWAY: british}, {NORWAY: american})
    losses.hit_convoy(board.parties()["allies"], Result.ABORT)
    assert (board.cw.convoys.spent, board.usa.convoys.spent) == (
        british - left[0],
        american - left[1],
    )


@pytest.mark.rule("AT-104")
@pytest.mark.parametrize(
    ("result", "die", "damaged", "fate", "place", "told"),
    [
        ("X", 7, False, "sunk", None, ["sunk"]),
        ("X", 8, False, "damaged", NORWAY, []),
        ("D", 7, False, "damaged", NORWAY, []),
        ("D", 8, False, "aborted", "Scapa Flow", ["aborted"]),
        ("A", 7, False, "aborted", "Scapa Flow", ["aborted"]),
        ("A", 8, False, "unharmed", NORWAY, []),
        ("X", 10, True, "sunk", None, ["sunk"]),
        ("D", 8, True, "sunk", None, ["sunk"]),
        ("D", 9, True, "aborted", None, ["damaged"]),
    ],
)
def test_a_cruiser_takes_a_result_on_its_defence_or_less(result, die, damaged, fate, place, told):
    board = convoy(0, "York", damaged=damaged)
    assert hit(board, result, die).fate == fate
    york = board.unit("York")
    assert (york and york.place, bool(york and york.damaged)) == (place, fate == "damaged")
    assert [each.fate for each in board.events(Casualty, "allies")] == told
    assert board.events(Casualty, "axis") == []


@pytest.mark.rule("AT-107")
@pytest.mark.parametrize(
    ("ship", "plane", "is_rebuilt", "lost"),
    [
        ("Escort 1", "", True, {"escort": 1}),
        ("Eagle", "carrier plane", False, {"carrier": 1, "carrier plane": 1}),
    ],
)
def test_what_is_sunk_can_be_built_again_but_for_named_ships(ship, plane, is_rebuilt, lost):
    board = convoy(0, ship, plane=plane)
    hit(board, "X", 1)
    assert (ship in board.cw.yards.pool, ship in board.cw.yards.gone) == (
        is_rebuilt,
        not is_rebuilt,
    )
    assert board.state.losses == {"commonwealth": lost}


def test_a_carrier_that_goes_for_repair_lands_its_plane_and_pilot():
    board = convoy(0, "Eagle", plane="carrier plane", damaged=True)
    hit(board, "A", 1)
    yards = board.cw.yards
    assert (yards.repairs, yards.carrier_planes, yards.pilots) == (["Eagle"], ["carrier plane"], 1)


def test_a_ship_is_driven_off_to_the_port_in_its_orders():
    board = convoy(0, "York", then=Then(RETURN_TO, "Halifax"))
    hit(board, "A", 1)
    assert (board.unit("York").place, board.unit("York").spent) == ("Halifax", True)


def test_the_turns_tally_counts_convoy_points_and_submarines_sunk():
    board = convoy(7, "Escort 1", "Escort 2", "Escort 3", "York", losses=("convoys",))
    board.place(NORWAY, *BOATS, box=3)
    board.play({"axis search": [10, 4], "allies search": [10, 5]})
    assert (board.last.convoys_sunk, board.last.submarines_sunk) == (4, 1)
    assert (board.play().last.convoys_sunk, board.last.submarines_sunk) == (0, 0)


@pytest.mark.rule("AT-100")
@pytest.mark.parametrize(
    ("escort_box", "targets"),
    [(0, ["convoy", "York", "convoy", "convoy"]), (1, ["convoy"] * 3)],
)
def test_every_other_torpedo_hits_the_convoy_and_the_rest_may_hit_box_zero(escort_box, targets):
    board = convoy(9)
    board.place(NORWAY, "York", box=escort_box)
    board.place(NORWAY, *BOATS, box=3)
    assert struck(board.fight("submarine", SAVED, bought=["attack"] * 2)) == targets


@pytest.mark.rule("AT-100")
def test_once_the_convoy_is_gone_torpedoes_fall_on_the_escorts():
    board = convoy(1, "York", "Fiji", "Sussex")
    board.place(NORWAY, *BOATS, box=3)
    board.fight("submarine", bought=["attack"] * 3)
    assert struck(board) == ["convoy", "York", "Fiji", "Sussex"]


@pytest.mark.rule("AT-100")
def test_depth_charges_fall_only_on_submarines():
    board = convoy(3, "Escort 1")
    board.place(NORWAY, "Admiral Hipper", box=3)
    board.place(NORWAY, "U-boat 1", box=3)
    blows = board.fight("submarine", SAVED).share("allies").blows
    assert [blow.ship.unit_class for blow in blows] == ["1939 submarine"] * 2


@pytest.mark.rule("AT-104")
@pytest.mark.parametrize(
    ("points", "ships", "doctrine", "first"),
    [
        (0, ["Hood", "York"], (), "York"),
        (0, ["Eagle", "Anson"], (), "Anson"),
        (3, ["York"], (), "York"),
        (3, ["Hood"], (), "convoy"),
        (3, ["York"], ("convoys",), "convoy"),
        (3, ["York", "Hood"], ("battleships", "cruisers"), "Hood"),
        (3, ["York", "Hood"], ("damaged",), "York"),
    ],
)
def test_the_owner_gives_up_the_cheapest_target_and_carriers_last(points, ships, doctrine, first):
    board = convoy(points, *ships, losses=doctrine)
    board.place(NORWAY, "Graf Spee", box=3)
    assert struck(board.fight("surface"))[0] == first


def test_a_convoy_is_worth_what_its_three_points_cost():
    board = convoy(3, "Anson")
    prices = board.rules.scenario.production
    board.with_tables(production=replace(prices, convoy_point=Price(cost=2, turns=2)))
    board.place(NORWAY, "Graf Spee", box=3)
    assert struck(board.fight("surface"))[0] == "Anson"


@pytest.mark.rule("AT-104")
@pytest.mark.parametrize(("doctrine", "first"), [((), "Fiji"), (("damaged",), "York")])
def test_the_owner_spares_a_damaged_ship_unless_ordered_otherwise(doctrine, first):
    board = convoy(0, "York", "Fiji", losses=doctrine)
    board.unit("York").damaged = True
    board.place(NORWAY, "Graf Spee", box=3)
    assert struck(board.fight("surface"))[0] == first


@pytest.mark.rule("AT-98", "AT-104")
@pytest.mark.parametrize(
    ("kind", "points", "ships", "aim", "targets"),
    [
        ("surface", 0, ["York", "Hood"], (), ["Hood", "York"]),
        ("surface", 0, ["Hood", "Eagle"], (), ["Eagle", "Hood"]),
        ("surface", 3, ["York", "Eagle"], (), ["convoy", "York"]),
        ("submarine", 3, ["York", "Hood"], ("battleships",), ["Hood", "York"]),
    ],
)
def test_three_surprise_points_pick_the_first_target(kind, points, ships, aim, targets):
    board = convoy(points, *ships)
    board.place(NORWAY, *BOATS, box=3, aim_at=aim)
    assert struck(board.fight(kind, SAVED, bought=["target"])) == targets


@pytest.mark.rule("AT-102")
def test_bombers_pick_every_other_target():
    board = convoy(0, "York", "Fiji", "Valiant")
    board.place(NORWAY, "Condor 1939", box=3)
    board.fight("air", SAVED, bought=["attack"] * 3)
    assert struck(board) == ["Valiant", "York", "Valiant", "Fiji"]


def cruiser_duel():
    board = convoy(0)
    board.place(NORWAY, "York", box=3)
    board.place(NORWAY, "Admiral Hipper", box=3)
    return board


@pytest.mark.rule("AT-105")
def test_the_sides_search_again_at_no_cost_for_up_to_three_combats():
    board = cruiser_duel()
    board.search(rolls={"allies search": [1] * 4, "axis search": [1] * 4} | SAVED)
    assert len(board.events(Combat, "axis")) == 3
    searches = [each.label for each in board.dice.thrown() if each.label[-1] == "axis search"]
    assert searches == [(2, NORWAY, number, "axis search") for number in (1, 2, 3)]


@pytest.mark.rule("AT-105")
def test_the_fighting_stops_without_a_word_when_a_later_search_fails():
    board = cruiser_duel().search(rolls={"allies search": [1, 10, 1], "axis search": [1]} | SAVED)
    assert (len(board.events(Combat, "axis")), board.events(Searched)) == (1, [])


@pytest.mark.rule("AT-105")
def test_nobody_searches_again_once_one_side_has_gone():
    board = cruiser_duel().search(
        rolls={"allies search": [1, 2], "axis search": [1], "save": [1, 10, 10]}
    )
    assert (board.unit("York").place, board.dice.unused()) == (NORWAY, {"allies search": [2]})


@pytest.mark.rule("AT-105")
@pytest.mark.parametrize(
    ("others", "withdraw_at", "withdrawn"),
    [
        (["Hood"], 66, ["Hood"]),
        (["Hood"], 67, []),
        (["Hood", "Valiant"], 50, ["Hood", "Valiant"]),
        (["Hood", "Valiant", "Anson"], 50, []),
    ],
)
def test_a_force_goes_home_when_it_has_lost_its_share(others, withdraw_at, withdrawn):
    """The enemy's two results put both cruisers out of the fight."""
    board = convoy(0)
    board.place(NORWAY, "York", "Fiji", *others, box=3, withdraw_at=withdraw_at)
    board.place(NORWAY, "Graf Spee", box=3)
    board.search(1, 1, {"save": [1] * 20})
    assert sorted(u for each in board.events(Withdrew, "allies") for u in each.units) == withdrawn
    assert board.unit("Hood").place == ("Scapa Flow" if withdrawn else NORWAY)


@pytest.mark.rule("AT-104")
def test_a_damaged_ship_goes_for_repair_after_the_fighting_though_its_force_stays():
    board = convoy(0)
    force = board.place(NORWAY, "York", "Hood", "Valiant", box=3)
    board.place(FAEROES, "Fiji", box=3, damaged=True)
    board.place(NORWAY, "Admiral Hipper", box=3)
    board.search(1, 1)
    assert (board.cw.yards.repairs, board.unit("Hood").place) == (["York"], NORWAY)
    assert board.events(Casualty, "allies") == [
        Casualty("commonwealth", force, ("York",), "damaged", NORWAY)
    ]
