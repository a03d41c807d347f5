"""Speed, fuel, debt, routes and meeting the enemy."""

import pytest

from pbem.games.solomons.model.events import Fought, Sailed
from tests.games.solomons.board import DAY, NIGHT, OPEN_SEA, Board, plans

FORCE_X = ["Shokaku", "Kongo", "Naka", "Kagero"]


def run_east(board, knots=28):
    start = board.force("J").hex
    after = board.play(japan=plans(J=[f"sail to 2518 at {knots} knots"] if knots else []))
    return start.distance(board.force("J").hex), after.fuel("japan")[0]


@pytest.mark.rule("SO-19", "SO-20", "SO-21", "SO-T2", "SO-T3")
@pytest.mark.parametrize(
    ("turn", "aircraft", "bills"),
    [
        (DAY, ["Zero"], [6, 6, 8, 19, 36]),
        (NIGHT, ["Zero"], [5, 5, 7, 18, 35]),
        (DAY, [], [5, 5, 7, 18, 35]),
    ],
)
def test_force_x_pays_by_the_speed_table(turn, aircraft, bills):
    runs = []
    for knots in (0, 7, 14, 21, 28):
        board = Board(turn)
        board.put("japan", "J", FORCE_X)
        board.base("japan", "Shokaku", *aircraft)
        runs.append(run_east(board, knots))
    assert runs == list(enumerate(bills))


@pytest.mark.rule("SO-16", "SO-17", "SO-18", "SO-T5")
@pytest.mark.parametrize(
    ("ships", "damage", "hexes"),
    [
        (["Kongo"], 3, 4),
        (["Kongo", "Nagato"], 0, 3),
        (["Kongo", "Nagato"], 4, 2),
        (["Fuso"], 0, 3),
        (["Kongo", "Transport"], 0, 2),
        (["Fubuki"], 1, 2),
        (["Kagero"], 1, 4),
    ],
)
def test_a_force_keeps_to_its_slowest_ship(ships, damage, hexes):
    board = Board()
    force = board.put("japan", "J", ships)
    next(ship for ship in force.ships if ship.name.startswith(ships[0])).damage = damage
    assert run_east(board)[0] == hexes


@pytest.mark.rule("SO-17", "SO-F5")
def test_forces_split_and_merge_at_sea():
    board = Board()
    board.put("japan", "J", ["Kongo", "Transport"])
    fast = {"ships": ["Kongo"], "plan": ["sail to 1918 at 28"]}
    known = board.play(japan={"forces": {"Fast": fast}}).known()
    assert (board.where("Fast"), board.where("J")) == ("1918", OPEN_SEA)
    assert [(c.name, c.kind) for c in known.contacts] == [
        ("Able", "auxiliary"),
        ("Contact J", "battleship"),
    ]
    assert (
        "has ships at 1518 and 1918"
        in board.problems("japan", {"forces": {"J": {"ships": ["Kongo", "Transport 1"]}}})[0]
    )
    board.play(2, japan=plans(J=["join Fast"]))
    assert [len(force.ships) for force in board.japan.forces] == [2]


@pytest.mark.rule("SO-14", "SO-15", "SO-T4", "SO-F1")
@pytest.mark.parametrize(
    ("ships", "kind"),
    [
        (FORCE_X, "carrier"),
        (FORCE_X[1:], "battleship"),
        (["Naka", "Chitose"], "cruiser"),
        (["Chitose", "Kagero"], "seaplane tender"),
        (["Kagero", "Transport"], "destroyer"),
        (["Transport"], "auxiliary"),
    ],
)
def test_a_force_at_sea_shows_its_track_and_top_type(ships, kind):
    board = Board()
    board.put("japan", "J", ships, "Rabaul")
    assert board.play().known().contacts == ()
    after = board.play(japan=plans(J=["sail to Bougainville"]))
    force = board.force("J")
    assert [(c.hex, c.kind) for c in after.known().contacts] == [(force.hex, kind)]
    assert after.events(Sailed)[0].track[-1] == force.hex


@pytest.mark.rule("SO-42")
def test_a_ship_starts_from_the_ports_own_hex_and_pays_nothing_until_then():
    board = Board()
    force = board.put("japan", "J", ["Kongo"], "Rabaul")
    assert board.play().fuel("japan") == [0]
    board.play(japan=plans(J=["sail to Guadalcanal"]))
    assert force.hex.distance(board.force("J").hex) == 2


@pytest.mark.rule("SO-M1")
def test_routes_go_round_papua_and_land_is_refused():
    board = Board()
    places, sea = board.theatre.places, board.theatre.sea
    to_guadalcanal = ("Rabaul", "New Hebrides", "Bougainville", "New Georgia", "Port Moresby")
    assert [places[name].distance(places["Guadalcanal"]) for name in to_guadalcanal] == [
        15,
        15,
        8,
        5,
        18,
    ]
    route = sea.route(places["Rabaul"], places["Port Moresby"])
    assert len(route) > places["Rabaul"].distance(places["Port Moresby"]) + 4
    assert not sea.land.intersection(route)
    board.put("japan", "J", ["Kongo"])
    assert "hex 0410 is land (SO-M1)" in board.problems("japan", plans(J=["sail to 0410"]))[0]


@pytest.mark.rule("SO-10")
@pytest.mark.parametrize(
    ("start", "goal", "battles"),
    [("1618", "1218", 1), ("1918", "1218", 1), ("1919", "1219", 0), ("1718", "2218", 0)],
)
def test_forces_fight_where_their_paths_cross(start, goal, battles):
    board = Board()
    board.put("allies", "A", ["Quincy"])
    board.put("japan", "J", ["Aoba"], start)
    after = board.play(allies=plans(A=["sail to 2218"]), japan=plans(J=[f"sail to {goal}"]))
    assert len(after.events(Fought)) == battles
    assert (board.where("A") == board.where("J")) is bool(battles)


@pytest.mark.rule("SO-22")
def test_the_forecast_warns_before_the_fleet_cannot_get_home():
    board = Board()
    board.put("japan", "J", FORCE_X, "Rabaul")

    def warnings(knots):
        forecast = board.check(
            "japan", plans(J=[f"sail to Guadalcanal at {knots}", "come home"])
        ).forecast
        return [each.text for each in forecast if each.warning]

    assert warnings(14) == []
    board.japan.points = 80
    assert any("without debt (SO-22)" in text for text in warnings(28))


@pytest.mark.rule("SO-23")
def test_debt_recalls_the_fleet_and_keeps_it_in_port():
    board = Board()
    board.put("japan", "J", ["Yamato", "Kongo", "Hiei", "Haruna"], "1404")
    board.put("japan", "K", ["Naka"], "Rabaul")
    board.japan.points = 20
    board.play(japan=plans(J=["sail to 2504 at 28"]))
    assert board.japan.points < 0
    board.run(4, japan=plans(J=["sail to 2504"], K=["sail to 2504"]))
    assert (board.where("J"), board.where("K")) == ("Rabaul", "Rabaul")
    while board.japan.points <= 0:
        assert board.where("K") == "Rabaul"
        board.play()
    board.play()
    assert board.where("K") != "Rabaul"


@pytest.mark.rule("SO-F6")
def test_patrol_intercept_and_shadow_are_replotted_each_turn():
    board = Board()
    board.put("japan", "J", ["Aoba"], "1018")
    board.put("allies", "A", ["Quincy"], "1014")
    board.play(
        japan=plans(J=["patrol 3018 and 1018"]), allies=plans(A=["shadow Contact J within 4 at 21"])
    )
    board.play(4)
    assert board.force("A").hex.distance(board.force("J").hex) == 4
    after = board.play(6, allies=plans(A=["intercept cruiser force at 28", "come home"]))
    assert after.events(Fought)[0].kind == "surface action"
    assert board.force("A").step.do == "come home"


@pytest.mark.rule("SO-F6")
def test_a_patrol_turns_about_and_a_repeating_plan_goes_round():
    board = Board()
    board.put("japan", "J", ["Aoba"])
    board.put("japan", "K", ["Kako"])
    board.play(
        japan=plans(
            J=["patrol 1718 and 1518"], K=["sail to 1718", "wait", "sail to 1518", "repeat"]
        )
    )
    seen = []
    for _ in range(4):
        board.play()
        seen.append((board.where("J"), board.where("K")))
    assert seen == [("1518", "1718"), ("1718", "1518"), ("1518", "1718"), ("1718", "1718")]
