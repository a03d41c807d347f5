"""Purchases, class limits, the reserve, release, repair and ammunition."""

import pytest

from tests.games.solomons.board import Board, plans

# Each rule's ships at the start, then those with a later first turn.
LIMITS = {
    "SO-60": (
        "allies",
        3,
        {"Wasp": 108, "Sangamon": 228, "Suwannee": 228, "Chenango": 228, "Santee": 228},
    ),
    "SO-61": ("allies", 9, {"Alabama": 108, "Nevada": 108}),
    "SO-62": ("allies", 12, {"Chester": 352, "Louisville": 472}),
    "SO-63": ("allies", 23, {"Cleveland": 472, "Columbia": 472, "Montpelier": 596, "Denver": 720}),
    "SO-64": ("allies", 6, {}),
    "SO-67": ("japan", 9, {"Ryuho": 472}),
    "SO-68": ("japan", 11, {"Musashi": 228}),
    "SO-69": ("japan", 17, {}),
    "SO-70": ("japan", 17, {"Agano": 472}),
}
RESERVE = {
    "Ranger",
    "Victorious",
    "Illustrious",
    "Formidable",
    "Indomitable",
    "Massachusetts",
    "New York",
    "Texas",
    "Arkansas",
    "Wichita",
    "Tuscaloosa",
    "Augusta",
}


def for_sale(board, side, names):
    return {
        name
        for name in names
        if not board.problems(side, {"buy": [name], "sleep until": board.state.turn})
    }


def check_limits(rule):
    side, at_the_start, dated = LIMITS[rule]
    board = Board(**{"turn limit": 1000})
    names = [name for name, card in board.theatre.catalogue[side].items() if card.rule == rule]
    assert len(for_sale(board, side, names)) == at_the_start
    assert f"only one {names[0]} ({rule})" in board.problems(side, {"buy": [f"2 {names[0]}"]})[0]
    for name, turn in dated.items():
        board.state.turn = turn - 1
        assert f"turn {turn} ({rule})" in board.problems(side, {"buy": [name]})[0]
        board.state.turn = turn
        assert for_sale(board, side, [name])


@pytest.mark.rule("SO-60", "SO-61", "SO-62", "SO-63", "SO-64")
@pytest.mark.parametrize("rule", list(LIMITS)[:5])
def test_allied_class_limits_and_dates(rule):
    check_limits(rule)


@pytest.mark.rule("SO-67", "SO-68", "SO-69", "SO-70")
@pytest.mark.parametrize("rule", list(LIMITS)[5:])
def test_japanese_class_limits_and_dates(rule):
    check_limits(rule)


@pytest.mark.rule("SO-65", "SO-66")
@pytest.mark.parametrize(
    ("sunk", "in_dock", "opened"),
    [
        (["Enterprise", "Hornet"], [], set()),
        (
            ["Enterprise", "Hornet"],
            ["Saratoga"],
            {"Ranger", "Victorious", "Illustrious", "Formidable", "Indomitable"},
        ),
        (["Washington"], ["North Carolina", "South Dakota", "Indiana"], {"Massachusetts"}),
        (["Colorado"], ["New Mexico", "Idaho", "Mississippi", "Pennsylvania"], set()),
        (["Enterprise", "Hornet", "Idaho", "Indiana"], [], RESERVE),
    ],
)
def test_the_reserve_opens_by_category_or_after_four_capital_losses(sunk, in_dock, opened):
    board = Board()
    board.sink("allies", *sunk)
    board.allies.dockyard = dict.fromkeys(in_dock, 99)
    assert for_sale(board, "allies", RESERVE) == opened
    assert "has been sunk" in board.problems("allies", {"buy": sunk[:1]})[0]


@pytest.mark.rule("SO-12", "SO-13", "SO-F2")
def test_purchases_cost_their_price_and_appear_unseen_in_port():
    board = Board()
    after = board.play(japan={"buy": ["Kongo", "2 Fubuki", "Zero"]}, allies={"buy": ["Quincy"]})
    assert board.japan.points == 200 - 35 - 22 - 7 + 10
    assert [
        board.theatre.place_name(f.hex) for f in (*board.japan.forces, *board.allies.forces)
    ] == ["Rabaul", "New Hebrides"]
    assert after.views["allies"] == Board().play(allies={"buy": ["Quincy"]}).views["allies"]


@pytest.mark.rule("SO-F6")
def test_the_list_buys_in_order_and_its_force_waits_for_it():
    board = Board()
    board.japan.points = 45
    orders = {"buy": ["Naka for J", "Kongo for J", "Transport"], "keep": 20} | plans(
        J=["sail to 1504"]
    )
    board.play(2, japan=orders)
    assert ([ship.name for ship in board.japan.ships], board.where("J")) == (["Naka"], "Rabaul")
    board.play(2)
    assert board.ship("Kongo")
    assert board.where("J") != "Rabaul"


@pytest.mark.rule("SO-43", "SO-44", "SO-45", "SO-T6")
@pytest.mark.parametrize(
    ("damage", "refund", "wait"), [(0, 35, 0), (1, 25, 40), (2, 25, 80), (3, 25, 140), (4, 25, 220)]
)
def test_releasing_kongo(damage, refund, wait):
    board = Board()
    board.put("japan", "J", ["Kongo"], "Rabaul").ships[0].damage = damage
    board.play(japan={"release": ["Kongo"]})
    assert board.japan.points == 200 + refund + 10
    if wait:
        board.state.turn = wait
        assert "(SO-45)" in board.problems("japan", {"buy": ["Kongo"]})[0]
        board.state.turn += 1
    board.play(japan={"buy": ["Kongo"]})
    assert board.ship("Kongo").damage == 0


@pytest.mark.rule("SO-49", "SO-43")
def test_port_moresby_is_only_an_anchorage():
    board = Board()
    board.put("allies", "A", ["Quincy"], "Port Moresby")
    assert "(SO-49)" in board.problems("allies", {"buy": ["Astoria for Port Moresby"]})[0]
    assert "(SO-43)" in board.problems("allies", {"release": ["Quincy"]})[0]
    after = board.play()
    assert (after.fuel(), after.known("japan").contacts) == ([0], ())


@pytest.mark.rule("SO-41")
def test_two_full_turns_in_port_restore_ammunition():
    board = Board()
    ship = board.put("japan", "J", ["Aoba"], "1204").ships[0]
    ship.gun_actions, ship.torpedo_attacks = 3, 2
    board.play(2, japan=plans(J=["come home"]))
    assert (ship.gun_actions, ship.torpedo_attacks) == (3, 2)
    board.play()
    assert (ship.gun_actions, ship.torpedo_attacks) == (0, 0)


@pytest.mark.rule("SO-46")
@pytest.mark.parametrize(("turns", "dice"), [(3, 8), (4, 9)])
def test_a_four_turn_patch_restores_radar_but_no_hull(turns, dice):
    board = Board()
    board.put("allies", "A", ["Helena"], "New Hebrides").ships[0].damage = 1
    board.play(turns, allies=plans(A=["patch"]))
    board.put("japan", "J", ["Aoba"], "3121", battle={"do": "close", "with": None})
    after = board.play(
        japan=plans(J=["sail to New Hebrides"]), allies={"forces": {"A": {"battle": "close"}}}
    )
    assert max(len(blow.pool.faces) for blow in after.blows("guns", "Helena")) == dice
    assert board.ship("Helena").damage == 1
