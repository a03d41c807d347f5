"""Surprise points, what they buy, and the type of a combat."""

import pytest

from pbem.games.atlantic.model.terms import Alliance
from pbem.games.atlantic.rules.surprise import spend_surprise
from tests.games.atlantic.board import MAY_1940, NORWAY, Board

BOATS = ["U-boat 1", "U-boat 2"]


def terms(allies, axis, points=0, by="axis", convoy=0, **doctrine):
    """Each unit is a force, and those of the side that has the points follow this doctrine."""
    board = Board(MAY_1940).convoys({NORWAY: convoy} if convoy else {})
    for side, units in {"allies": allies, "axis": axis}.items():
        for unit in units:
            board.place(NORWAY, unit, box=0, **(doctrine if side == by else {}))
    return spend_surprise(board.parties(), {side: points * (side == by) for side in Alliance})


@pytest.mark.rule("AT-79", "AT-98")
@pytest.mark.parametrize(
    ("dice", "round", "initiative", "points"),
    [
        ((3, 1), 2, "axis", (0, 0)),
        ((3, 1), 1, "axis", (0, 1)),
        ((3, 1), 1, "allies", (1, 0)),
        ((1, 4), 2, "allies", (5, 0)),
        ((9, 1), 3, "allies", (0, 6)),
    ],
)
def test_surprise_is_a_sides_search_number_and_the_enemys_die(dice, round, initiative, points):
    board = Board(MAY_1940)
    board.place(NORWAY, "York", box=4)
    board.place(NORWAY, "Admiral Hipper", box=2)
    board.search(*dice, round=round, initiative=initiative)
    assert (board.share("allies").surprise, board.share("axis").surprise) == points


@pytest.mark.rule("AT-99")
@pytest.mark.parametrize(
    ("allies", "convoy", "axis", "kind"),
    [
        (["York"], 3, BOATS, "submarine"),
        (["York"], 0, BOATS, "surface"),
        (["York"], 3, ["Graf Spee"], "surface"),
        (["Beaufort 1939"], 3, BOATS, "air"),
        (["Blenheim 1939"], 3, BOATS, "submarine"),
        ([], 3, ["Condor 1939"], "air"),
        ([], 3, ["Condor 1939", *BOATS], "submarine"),
        (["Blenheim 1939"], 0, ["Condor 1939"], "air"),
        (["Beaufort 1939"], 0, ["Condor 1939"], "surface"),
        (["Blenheim 1939"], 0, ["Messerschmitt 1939"], "surface"),
    ],
)
def test_the_usual_type_of_combat(allies, convoy, axis, kind):
    assert terms(allies, axis, convoy=convoy).type == kind


@pytest.mark.rule("AT-99")
@pytest.mark.parametrize(
    ("by", "points", "wish", "kind"),
    [
        ("axis", 0, "surface", "surface"),
        ("allies", 0, "surface", "submarine"),
        ("allies", 4, "surface", "surface"),
        ("axis", 0, "air", "submarine"),
    ],
)
def test_a_side_may_want_any_type_that_could_be_fought(by, points, wish, kind):
    assert (
        terms(["York"], BOATS, points, by, convoy=3, combat=(wish,), surprise=("type",)).type
        == kind
    )


@pytest.mark.rule("AT-99")
@pytest.mark.parametrize(("axis", "convoy"), [(["Graf Spee"], 3), (BOATS, 0)])
def test_submarine_combat_cannot_be_bought_without_both_boats_and_a_convoy(axis, convoy):
    agreed = terms(["Hood"], axis, 4, "allies", convoy, combat=("submarine",), surprise=("type",))
    assert (agreed.type, agreed.purchases) == ("surface", ())


@pytest.mark.rule("AT-98")
@pytest.mark.parametrize(
    ("allies", "points", "avoids"),
    [(["York", "Fiji"], 4, False), (["Hood"], 4, True), (["Hood"], 3, False)],
)
def test_four_points_avoid_odds_of_worse_than_two_to_one(allies, points, avoids):
    assert terms(allies, ["Admiral Hipper"], points).avoided_by == ("axis" if avoids else None)


@pytest.mark.rule("AT-98")
def test_a_side_avoids_an_attack_that_it_could_not_answer():
    assert terms([], BOATS, 4, "allies", convoy=3).avoided_by == "allies"
    assert terms(["Beaufort 1939"], ["Condor 1939"], 4).avoided_by is None


@pytest.mark.rule("AT-98")
@pytest.mark.parametrize(
    ("points", "ranking", "kind", "bought"),
    [
        (3, (), "air", ["defence"]),
        (4, (), "submarine", ["type"]),
        (7, (), "submarine", ["type", "attack"]),
        (4, ("avoid", "attack"), "air", ["avoid"]),
        (4, ("attack", "target"), "air", []),
    ],
)
def test_boats_under_air_attack_buy_their_own_type_if_they_can(points, ranking, kind, bought):
    agreed = terms(["Beaufort 1939"], BOATS, points, convoy=3, surprise=ranking)
    assert (agreed.type, list(agreed.purchases)) == (kind, bought)


@pytest.mark.rule("AT-98")
@pytest.mark.parametrize(
    ("by", "points", "ranking", "bought"),
    [
        ("axis", 1, (), []),
        ("axis", 5, (), ["attack"] * 2),
        ("axis", 22, (), ["attack"] * 8 + ["defence"] * 3),
        ("allies", 5, (), ["defence"] * 2),
        ("allies", 12, (), ["defence"] * 4 + ["attack"] * 2),
        ("axis", 2, ("target", "defence"), ["defence"]),
        ("axis", 3, ("target", "defence"), ["target"]),
        ("axis", 5, ("target", "defence"), ["target", "defence"]),
        ("axis", 4, ("air combat",), []),
    ],
)
def test_points_are_spent_in_order_and_never_on_a_column_off_the_table(by, points, ranking, bought):
    agreed = terms(["York", "Escort 1"], BOATS, points, by, convoy=3, surprise=ranking)
    assert (list(agreed.bought(by)), agreed.bought(Alliance(by).enemy)) == (bought, ())


@pytest.mark.rule("AT-98")
@pytest.mark.parametrize(
    ("purchase", "points", "times"), [("air combat", 5, 2), ("air combat", 1, 0), ("target", 3, 1)]
)
def test_what_a_lone_land_bomber_can_buy(purchase, points, times):
    agreed = terms(["York"], ["Junkers 1939"], points, surprise=(purchase,))
    assert agreed.purchases == (purchase,) * times


@pytest.mark.rule("AT-98")
@pytest.mark.parametrize(
    ("forces", "leader"),
    [
        ([["U-boat 1"], ["U-boat 2", "U-boat 5"]], 1),
        ([["Graf Spee", "Deutschland"], ["U-boat 1"]], 1),
        ([["Graf Spee"], ["Condor 1939", "Dornier 1939"]], 0),
    ],
)
def test_a_side_follows_its_largest_force_of_boats_or_else_of_ships(forces, leader):
    board = Board(MAY_1940)
    for number, units in enumerate(forces):
        board.place(NORWAY, *units, box=1, withdraw_at=number)
    assert board.parties()["axis"].doctrine.withdraw_at == leader
