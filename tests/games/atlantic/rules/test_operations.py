"""War, actions and movement."""

import pytest

from pbem.games.atlantic.model.events import Combat, Held, Sailed, WarDeclared, WeatherRolled
from pbem.games.atlantic.model.orders import STAY, Then
from pbem.games.atlantic.model.terms import Power
from tests.games.atlantic.board import BISCAY, EAST_COAST, FAEROES, Board

ON_BRITAIN, ON_ITALY = "declare war on Commonwealth", "declare war on Italy"
ON_GERMANY, ON_USA = "declare war on Germany", "declare war on USA"


def patrol(force, area, **orders):
    return {"forces": {force: {"patrol": area, **orders}}}


@pytest.mark.rule("AT-36", "AT-37", "AT-38", "AT-39")
@pytest.mark.parametrize(
    ("turn", "side", "power", "order", "joins"),
    [
        (1, "axis", "italy", ON_BRITAIN, "italy"),
        (6, "allies", "commonwealth", ON_ITALY, "italy"),
        (1, "axis", "germany", ON_USA, "usa"),
        (16, "allies", "usa", ON_GERMANY, "usa"),
    ],
)
def test_a_declaration_brings_a_neutral_into_the_war(turn, side, power, order, joins):
    board = Board(turn).play(**{side: {power: {order: "now"}}})
    assert set(board.state.situation.at_war) == {"commonwealth", "germany", joins}


@pytest.mark.rule("AT-T12", "AT-37", "AT-39")
def test_early_declarations_are_refused():
    assert "Mar/Apr 1942 or later" in Board(15).problems("allies", {"usa": {ON_GERMANY: "now"}})
    assert "Jul/Aug 1940 or later" in Board(5).problems(
        "allies", {"commonwealth": {ON_ITALY: "now"}}
    )


def test_italy_and_the_usa_join_on_their_usual_dates():
    wars = [Board(turn, bare=False).play().events(WarDeclared) for turn in (5, 6, 16)]
    assert [[war.by for war in each] for each in wars] == [[], ["italy"], ["italy", "usa"]]


@pytest.mark.rule("AT-45")
def test_only_a_usa_at_war_aligns_and_only_two_countries():
    assert Board(16).play().state.situation.aligned == ()
    board = Board(16).at_war("usa").play(allies={"usa": {"align": ["Brazil"]}})
    assert {"Recife", "Panama"} & {*board.theatre.bases(Power.USA, board.state.situation)} == {
        "Recife"
    }
    assert "no country" in board.problems("allies", {"usa": {"align": ["Mexico"]}})


@pytest.mark.rule("AT-46", "AT-T12")
def test_germany_has_one_combined_action_a_turn_and_two_naval_a_year():
    def actions(*names):
        return {"germany": {"actions": list(names)}}

    board = Board(7)
    assert "AT-46" in board.problems("axis", actions("combined", "combined"))
    board.play(axis=actions("naval", "naval", "combined"))
    assert "AT-46" in board.problems("axis", actions("naval"))
    assert board.play().problems("axis", actions("naval")) == ""


@pytest.mark.rule("AT-47", "AT-48", "AT-49")
@pytest.mark.parametrize(
    ("power", "at_war", "legal", "illegal"),
    [
        ("italy", True, "naval, combined, combined", "naval, naval"),
        ("italy", False, "none", "combined"),
        ("commonwealth", False, "combined, naval, combined", "combined, combined, combined"),
        ("usa", True, "naval, combined, combined", "naval, naval"),
        ("usa", False, "combined, combined, combined", "naval"),
    ],
)
def test_the_other_powers_allowances(power, at_war, legal, illegal):
    board, side = Board().at_war(*[power] * at_war), Power(power).alliance.value
    assert board.problems(side, {power: {"actions": legal}}) == ""
    assert "may take" in board.problems(side, {power: {"actions": illegal}})


@pytest.mark.rule("AT-47", "AT-86")
def test_italian_boats_leave_by_cape_st_vincent_but_only_at_war():
    board = Board().play(axis=patrol("Betasom", BISCAY))
    assert board.events(Held)[0].cause == "neutral"
    (sailed,) = board.play(axis={"italy": {ON_BRITAIN: "now"}}).events(Sailed)
    assert sailed.way == ("La Spezia", "Cape St Vincent", BISCAY)
    assert board.unit("Marconi 1").place == "Kiel"


@pytest.mark.rule("AT-77", "AT-83")
def test_one_move_takes_every_submarine_but_no_raider_besides():
    board = Board()
    board.place("Kiel", "U-boat 5", patrol="North Atlantic")
    board.place("Kiel", "Graf Spee", patrol=BISCAY)
    board.play(axis=patrol("Wolf Pack", FAEROES))
    assert {each.way[-1]: each.box for each in board.events(Sailed)} == {
        FAEROES: 3,
        "North Atlantic": 2,
    }
    assert [(each.units, each.cause) for each in board.events(Held)] == [
        (("Graf Spee",), "no move")
    ]


@pytest.mark.rule("AT-50", "AT-51", "AT-84")
def test_halved_air_missions_take_planes_to_sea_or_to_another_base():
    board = Board(15)
    planes = [f"Sunderland {year}" for year in range(1939, 1943)] + ["Warwick 1939", "Warwick 1940"]
    board.place("Liverpool", *planes[:5], patrol="North Atlantic")
    board.place("Liverpool", planes[5], then=Then("return to", "Halifax"))
    flights = [(e.round, len(e.units), e.box) for e in board.play().events(Sailed)]
    assert flights == [(1, 1, 1), (2, 2, 1), (3, 1, 1), (3, 1, 2)]
    assert board.events(Held)[0].cause == "no mission"
    board.play(allies=patrol("British aircraft", None))
    assert board.unit("Warwick 1940").place == "Halifax"


@pytest.mark.rule("AT-85")
def test_a_ship_changes_base_to_reach_a_distant_patrol():
    board = Board().play(allies=patrol("Western Escorts", "Cape Basin"))
    assert (board.events(Sailed)[0].box, board.unit("Fiji").place) == (None, "Freetown")
    assert board.play().events(Sailed)[0].way[-1] == "Cape Basin"


@pytest.mark.rule("AT-88")
def test_a_unit_that_stays_drops_a_box_until_it_must_go_home():
    board = Board()
    board.place(FAEROES, "U-boat 1", box=1, then=Then(STAY))
    assert board.play().unit("U-boat 1").box == 0
    assert board.play().unit("U-boat 1").place == "Kiel"


@pytest.mark.rule("AT-88")
def test_a_force_whose_patrol_is_cancelled_does_not_stay_on_station():
    board = Board()
    force = board.place(FAEROES, "U-boat 1", box=3, then=Then(STAY))
    assert board.play(axis=patrol(force, None)).unit("U-boat 1").place == "Kiel"


@pytest.mark.rule("AT-87")
def test_a_picket_stops_a_passing_raider():
    board = Board()
    board.place("North Sea", "Hood", box=4)
    board.place("Kiel", "Graf Spee", patrol=BISCAY)
    (sailed,) = board.play({"interception": [4]}).events(Sailed)
    assert (sailed.way[-1], sailed.box, sailed.intercepted) == ("North Sea", 0, True)


@pytest.mark.rule("AT-81", "AT-82", "AT-78")
@pytest.mark.parametrize(("roll", "rounds"), [(3, 2), (4, 3)])
def test_a_storm_can_cut_the_turn_short(roll, rounds):
    board = Board().play({"weather": [10, 6, 5], "short turn": [roll]})
    assert [e.weather for e in board.events(WeatherRolled)] == ["storm", "poor", "fine"][:rounds]


def attacked(turn, area):
    board = Board(turn)
    board.place(area, "Augusta", "Quincy", "Tuscaloosa", "Vincennes", "Wichita", "Texas", box=0)
    board.place(area, "US Escort 1", box=0)
    board.place(area, "U-boat 1", box=4, commit="always", surprise=("attack",))
    return board.play({"axis search": [1]}).events(Combat)[0].share("allies")


@pytest.mark.rule("AT-41", "AT-42", "AT-44")
@pytest.mark.parametrize(("area", "first"), [(EAST_COAST, 10), ("North Atlantic", 12)])
def test_up_to_five_neutral_americans_escort_from_the_due_date(area, first):
    assert attacked(first - 1, area).units == ()
    escorts = [unit.name for unit in attacked(first, area).units]
    assert (len(escorts), "US Escort 1" in escorts) == (5, True)


@pytest.mark.rule("AT-43")
def test_neutral_convoy_points_are_immune_until_merchantmen_are_armed():
    assert [attacked(turn, "Caribbean").convoy_points for turn in (13, 14)] == [4, 7]


@pytest.mark.rule("AT-83")
@pytest.mark.parametrize(("typed", "box"), [("highest", 4), ("none", 4), (2, 2), (0, 0)])
def test_a_force_takes_the_box_that_it_is_given(typed, box):
    board = Board().play(allies=patrol("Western Escorts", FAEROES, box=typed))
    assert board.events(Sailed)[0].box == box


@pytest.mark.parametrize(
    ("typed", "turn"), [("JA '40", 6), ("ja 1940", 6), ("Nov/Dec 1939", 2), ("never", None)]
)
def test_a_declaration_can_be_dated_as_the_board_game_does(typed, turn):
    board = Board().play(axis={"italy": {ON_BRITAIN: typed}})
    assert board.italy.orders.policy.declare.get(Power.COMMONWEALTH) == turn


@pytest.mark.parametrize("side", ["allies", "axis"])
def test_the_form_tells_a_newcomer_how_to_begin(side):
    board = Board()
    assert "patrol" in board.rules.form(board.view(side)).help


def test_the_axis_is_warned_off_neutral_convoys():
    board = Board(6)
    board.cw.convoys.at_sea.pop(EAST_COAST)
    orders = {"forces": {"Wolf Pack": {"patrol": EAST_COAST}}}
    assert "are neutral and immune" in board.forecast("axis", orders)
    orders["germany"] = {"declare war on USA": "now"}
    assert "neutral" not in board.forecast("axis", orders)
    assert "Caribbean 7 (3 neutral)" in board.play().report("axis")


def test_the_axis_is_pointed_to_the_link_that_had_no_escort():
    board = Board(bare=False).play()
    assert "The weakest link is Cape St Vincent" in board.forecast("axis", {})


def test_partners_forces_of_one_name_are_told_apart():
    pack = {"Wolf Pack": {"patrol": "Cape St Vincent"}}
    italian = {"Wolf Pack": pack["Wolf Pack"] | {"units": ["Marconi 1"]}}
    board = Board(scenario="atlantic-four").at_war("italy")
    report = board.play(germany={"forces": pack}, italy={"forces": italian}).report("italy")
    assert "Wolf Pack (Germany) sailed to Cape St Vincent (box 2)" in report
    assert "Wolf Pack sailed to Cape St Vincent (box 4)" in report
