import pytest

from pbem.engine.canonical import canonical
from pbem.games.samar.model.events import AirAttack, Evaded, Hindrance, Moved, Scattered
from pbem.games.samar.model.tables import Box
from tests.games.samar.board import Board, as_before, orders

FIGHTER, UNARMED, ARMED = 1, 4, 5
EAST = {"move": "steer east"}


def attack(target, flights, rolls, japan=None, others=(), hoel=20):
    ships = {**dict.fromkeys((target, *others), 0), "Hoel": hoel}
    air = {f"Flight {number + 1}": target for number in range(len(flights))}
    return Board(ships, flights=flights).play({"air": air}, japan, rolls)


def evasion(target, flight, flak, die):
    [event] = attack(target, [flight], {"flak": [flak], "evasion": [die]}).events(Evaded)
    return event.result and (event.result.slowed, event.result.silent_until)


@pytest.mark.rule("SA-8", "SA-9")
def test_six_fresh_flights_attack_before_anyone_moves_in_every_round():
    board = Board().play(rolls={"make-up": [1, 2, 3, 4, 5, 6]})
    board.play(rolls={"flak": ["66"] * 6, "make-up": [6] * 6})
    kinds = ["FM-2", "FM-2", "FM-2", "unarmed TBM", "armed TBM", "armed TBM"]
    assert [run.aircraft for run in board.events(AirAttack)] == kinds
    board.play()
    runs = board.events(AirAttack)
    assert [(run.aircraft, run.steps_left) for run in runs] == [("armed TBM", 2)] * 6
    assert board.events(AirAttack | Moved)[:6] == runs
    assert len({run.target for run in runs}) == 6


@pytest.mark.rule("SA-F2")
def test_only_the_allies_know_the_flights_until_they_attack():
    board = Board().play(rolls={"make-up": [5] * 6})
    assert (
        board.rules.form(board.view("allies")).fields["air"].fields["Flight 1"].note == "armed TBM"
    )
    assert b"TBM" not in canonical(board.views["japan"])
    assert len(board.play().events(AirAttack, "japan")) == 6


@pytest.mark.rule("SA-10")
@pytest.mark.parametrize(
    ("flight", "flak", "bombs"),
    [(ARMED, "", "65"), (ARMED, "6", "6"), (ARMED, "66", None), (UNARMED, "", None)],
)
def test_an_armed_flight_throws_a_die_a_step_and_needs_sixes(flight, flak, bombs):
    board = attack("Noshiro", [flight], {"flak": [flak], "bombs": ["65"] if bombs else []})
    [run] = board.events(AirAttack)
    assert (run.bombs and run.bombs.faces, len(run.hits)) == (bombs, 1 if bombs else 0)
    assert len(board.events(Evaded)) == (flak != "66")


@pytest.mark.rule("SA-11")
def test_bombs_pierce_no_armor():
    board = attack("Kumano", [ARMED], {"bombs": ["66"], "damage": [10, 8]})
    assert (board["Kumano"].hull_lost, board["Kumano"].boxes[Box.TERTIARY]) == (0, 1)


@pytest.mark.rule("SA-T1", "SA-12", "SA-15")
def test_a_reduced_fighter_against_a_battleship():
    assert [evasion("Kongo", FIGHTER, "6", die) for die in (3, 4, 6)] == [None, (1, 8), (1, 8)]


@pytest.mark.rule("SA-T2", "SA-12", "SA-15")
def test_a_bomber_against_a_destroyer():
    results = [evasion("Nowaki", ARMED, "", die) for die in (1, 2, 4, 5)]
    assert results == [None, (1, 8), (1, 8), (2, 12)]


@pytest.mark.rule("SA-T3", "SA-12")
def test_a_reduced_bomber_against_a_cruiser():
    assert [evasion("Tone", ARMED, "6", die) for die in (2, 3, 6)] == [None, (1, 8), (2, 12)]


@pytest.mark.rule("SA-13", "SA-14")
@pytest.mark.parametrize(
    ("target", "flight", "flak", "modifier"),
    [
        ("Tone", FIGHTER, "", -1),
        ("Tone", UNARMED, "6", -1),
        ("Kongo", UNARMED, "", -1),
        ("Nowaki", UNARMED, "", 1),
        ("Tone", ARMED, "", 1),
        ("Yahagi", UNARMED, "", 0),
    ],
)
def test_each_evasion_modifier(target, flight, flak, modifier):
    [event] = attack(target, [flight], {"flak": [flak]}).events(Evaded)
    assert event.roll.modifier == modifier


@pytest.mark.rule("SA-12")
@pytest.mark.parametrize(("dice", "first_shot"), [([2], 4), ([3], 8), ([6], 12), ([6, 3], 12)])
def test_a_ship_is_silent_until_the_worst_result_allows(dice, first_shot):
    board = attack("Tone", [UNARMED] * len(dice), {"evasion": dice}, hoel=3)
    assert min(board.dice("Tone", Box.SECONDARY)) == first_shot


@pytest.mark.rule("SA-T4", "SA-16")
def test_evasion_leaves_a_speed_of_one_and_ends_with_the_round():
    board = attack("Nagato", [ARMED], {"evasion": [6]}, orders(BatDiv_1=EAST))
    assert board.events(Evaded)[0].result.slowed == 2
    assert board.moves("Nagato") == [7, 15]
    assert board.play().moves("Nagato") == [3, 7, 15]


@pytest.mark.rule("SA-17")
def test_a_ship_slowed_by_aircraft_drops_out_without_losing_a_move():
    board = attack("Tone", [UNARMED], {"evasion": [3]}, orders(CruDiv_7=EAST), ["Kumano"])
    assert (board.moves("Tone"), board.moves("Kumano")) == ([3, 7, 15], [3, 7, 11, 15])


def test_a_group_may_wait_for_its_stragglers():
    waiting = orders(CruDiv_7={**EAST, "stragglers": "wait"})
    board = attack("Tone", [UNARMED], {"evasion": [3]}, waiting, ["Kumano"])
    assert board.moves("Kumano") == [3, 7, 15]
    assert board.hindrances("Kumano") == {Hindrance.WAITED}


@pytest.mark.rule("SA-18")
def test_speed_lost_to_a_bomb_outlasts_the_round():
    board = attack("Noshiro", [ARMED], {"bombs": ["6"], "damage": [11]})
    assert board.play()["Noshiro"].speed == 3


@pytest.mark.rule("SA-12", "SA-16")
def test_a_ship_silenced_in_one_round_fires_from_the_start_of_the_next():
    board = attack("Tone", [UNARMED], {"evasion": [6]}, hoel=3)
    assert min(board.dice("Tone", Box.SECONDARY)) == 12
    assert min(board.play().dice("Tone", Box.SECONDARY)) == 4


@pytest.mark.rule("SA-12")
@pytest.mark.parametrize(("die", "impulse"), [(2, 5), (3, 9), (6, 13)])
def test_a_silenced_ship_holds_her_torpedoes(die, impulse):
    launch = orders(Tone={"torpedoes": "within 2"})
    board = attack("Tone", [UNARMED], {"evasion": [die]}, launch, hoel=2)
    assert list(board.dice("Tone", Box.TORPEDO)) == [impulse]


@pytest.mark.rule("SA-17")
def test_a_dodging_ship_that_leaves_after_the_first_cycle_loses_the_move():
    board = Board({"Tone": 0, "Kumano": 0, "Hoel": 20}, flights=[UNARMED], orders="every cycle")
    waiting = orders(CruDiv_7={**EAST, "stragglers": "wait"})
    board.play({"air": {"Flight 1": "Tone"}}, waiting, {"evasion": [3]})
    board.play(japan=orders(CruDiv_7={"stragglers": "leave"}))
    assert (board.moves("Tone"), board.moves("Kumano")) == ([], [7])
    assert board.hindrances("Tone") == {Hindrance.LOST_MOVE}


def test_an_air_order_inside_a_round_is_told_when_aircraft_attack():
    board = Board({"Tone": 0, "Hoel": 20}, orders="every cycle").play()
    [problem] = board.problems("allies", {"air": {"Flight 1": "Tone"}})
    assert "only before cycle 1" in problem


@pytest.mark.parametrize(
    ("air", "targets"),
    [
        ({}, ["Tone", "Nowaki", "Kongo", "Tone"]),
        ({"Flight 4": "Tone"}, ["Nowaki", "Kongo", "Tone", "Tone"]),
    ],
)
def test_a_flight_with_no_orders_takes_the_nearest_ship_that_the_fewest_others_have(air, targets):
    ships = {"Hoel": -10, "St. Lo": 10, "Tone": -17, "Nowaki": 18, "Kongo": 0}
    board = Board(ships, flights=[FIGHTER] * 4).play({"air": air})
    assert [run.target for run in board.events(AirAttack)] == targets


@pytest.mark.rule("SA-9")
def test_the_flights_are_numbered_from_one_and_keep_their_dice():
    board = Board().play(rolls={"make-up": [6, 5, 4, 3, 2, 1]})
    flights = board.view("allies").known.command.flights
    assert [flight.name for flight in flights] == [f"Flight {number}" for number in "123456"]
    assert [flight.roll for flight in flights] == [6, 5, 4, 3, 2, 1]


@pytest.mark.rule("SA-G2")
@pytest.mark.parametrize(("flak", "steps"), [("5555", 2), ("6555", 1), ("6655", 0), ("6665", 0)])
def test_each_six_of_flak_removes_a_step(flak, steps):
    [run] = attack("Kongo", [FIGHTER], {"flak": [flak]}).events(AirAttack)
    assert (run.flak.faces, run.steps_left) == (flak, steps)


@pytest.mark.rule("SA-12")
def test_a_ship_sunk_by_a_later_flight_evades_none():
    board = attack("Nowaki", [FIGHTER, ARMED], {"bombs": ["66"], "damage": [9, 9]})
    assert (board["Nowaki"].in_play, board.events(Evaded)) == (False, [])


@pytest.mark.rule("SA-12")
@pytest.mark.parametrize(
    ("dice", "moves"), [([2, 2], 5), ([3, 3], 4), ([6, 3], 3), ([3, 6], 3), ([6, 6], 3)]
)
def test_only_the_worst_evasion_slows_a_ship(dice, moves):
    board = attack("Yahagi", [UNARMED] * 2, {"evasion": dice}, orders(DesRon_10=EAST))
    assert len(board.moves("Yahagi")) == moves


@pytest.mark.rule("SA-12")
@pytest.mark.parametrize(("die", "success"), [(2, False), (3, True)])
def test_an_evasion_roll_succeeds_from_three(die, success):
    [event] = attack("Tone", [UNARMED], {"evasion": [die]}).events(Evaded)
    assert event.roll.success is success


@pytest.mark.rule("SA-16")
def test_nothing_of_an_evasion_is_left_after_the_round():
    board = attack("Tone", [UNARMED], {"evasion": [6]}, hoel=3)
    assert board.hindered("Tone") == [(4, Hindrance.SILENT), (8, Hindrance.SILENT)]
    assert (board["Tone"].evading, board["Tone"].silent_until) == (0, 0)


def massed(dice, **how):
    ships = {"Tone": 0, "Kumano": 0, "Nowaki": 0, "Haguro": (0, 1), "Hoel": 20}
    board = Board(ships, flights=[UNARMED] * 3, **how)
    air = {"air": dict.fromkeys(("Flight 1", "Flight 2", "Flight 3"), "Tone")}
    japan = orders(CruDiv_7=EAST, CruDiv_5=EAST, DesRon_10=EAST)
    return board.play(air, japan, {"evasion": dice})


@pytest.mark.rule("SA-B15")
@pytest.mark.parametrize(
    ("dice", "moves"), [([6, 2, 2], [4, 5, 4]), ([3, 2, 3], [3, 4, 4]), ([6, 6, 6], [3, 4, 4])]
)
def test_a_ship_that_evades_twice_makes_all_in_her_hex_evade(dice, moves):
    board = massed(dice)
    assert [len(board.moves(ship)) for ship in ("Kumano", "Nowaki", "Haguro")] == moves
    assert len(board.events(Scattered)) == (moves[0] == 3)


def test_without_the_setting_only_the_target_evades():
    board = massed([6, 6, 6], changes=as_before("air", "evasions_that_scatter"))
    assert len(board.moves("Kumano")) == 4


def test_a_massed_strike_is_forecast_and_reported():
    board = massed([3, 3, 1])
    [setback] = board.rules.brief(board.views["japan"]).setbacks
    assert setback.startswith(
        "Our Kumano, Tone and Nowaki fell behind the forecast, slowed by dodg"
    )
    board = Board({"Tone": 0, "Kumano": 0, "Hoel": 20}, flights=[UNARMED] * 2)
    told = board.forecast("allies", {"air": {"Flight 1": "Tone", "Flight 2": "Tone"}})
    assert ["Kumano must evade too" in text for text in told[:2]] == [False, True]


@pytest.mark.rule("SA-G2")
@pytest.mark.parametrize(
    ("changes", "throws"), [(None, False), (as_before("air", "sunk_ships_throw_flak"), True)]
)
def test_a_ship_that_has_just_sunk_throws_no_flak(changes, throws):
    board = Board({"Nowaki": 0, "Tone": 0, "Hoel": 20}, flights=[ARMED, FIGHTER], changes=changes)
    air = {"air": {"Flight 1": "Nowaki", "Flight 2": "Nowaki"}}
    board.play(air, rolls={"bombs": ["66"], "damage": [9, 9]})
    assert [run.flak is not None for run in board.events(AirAttack)] == [True, throws]


@pytest.mark.rule("SA-8")
def test_a_flight_may_be_sent_at_a_group_a_kind_or_the_nearest():
    ships = {"Hoel": 0, "Tone": 7, "Kumano": 8, "Kongo": 9, "Nowaki": 9}
    orders = ("nearest", "CruDiv 7", "CruDiv 7", "battleships")
    air = {f"Flight {number}": order for number, order in enumerate(orders, 1)}
    board = Board(ships, flights=[FIGHTER] * 4).play({"air": air})
    assert [run.target for run in board.events(AirAttack)] == ["Nowaki", "Tone", "Kumano", "Kongo"]
