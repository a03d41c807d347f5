"""What `check` says of faulty orders, and what it forecasts for sound ones."""

import pytest

from pbem.referee.judging import salvage
from tests.games.coral_sea.board import OPEN_SEA, Board, air, force

FIVE_AREAS = ["Brisbane", OPEN_SEA, "Guadalcanal", "Coral Sea", "Brisbane"]

ALLIED_MISTAKES = [
    (force("Chicago", sail=["Brisbane", "Brisbane"]), "Chicago is already at Brisbane."),
    (force("Chicago", sail=["Fiji"]), "Fiji is not next to Townsville. Go by way of Brisbane and"),
    (
        force("TF 17", sail=["Fiji", OPEN_SEA, "Brisbane", "Coral Sea"]),
        "40 MP, and this route costs 45",
    ),
    (force("Chicago", attack=["Coral Sea"]), "Chicago stays in port, so it cannot attack."),
    (force("TF 17", attack=[OPEN_SEA]), "spends 30 of its 40 MP, so it cannot attack."),
    (force("Chicago", sail=["Coral Sea"], attack=["Buna port"]), "has no aircraft to bomb"),
    (force("Chicago", sail=["Brisbane"], attack=["Gilberts"]), "cannot reach Gilberts from"),
    (force("Chicago", then="return to Cairns"), "does not leave Townsville, so it cannot return"),
    (force("Chicago", sail=FIVE_AREAS), "spends 25 of its 48 MP, so it cannot stay on station"),
    (force("Chicago", sail=["Brisbane", OPEN_SEA, "Fiji"]), "Fiji, which is not a scoring area"),
    (force("Scouts", sail=["Brisbane"]), "Scouts is a new force with no ships."),
    (force("Scouts", ships=["Chicago", "Canberra"]), "Scouts: its ships are apart"),
    (force("Scouts", ships=["Chicago", "S-42"]), "submarines sail apart from other ships"),
    (force("Dummy", ships=["Australia"]), "a dummy has no ships"),
    (force("Cairns Bomber", ships=["Australia"]), "is the name of an air unit"),
    (force("Chicago", ships=[]), "Chicago is left in no force"),
    ({"forces": {"Dummy": None}}, "the dummy marker cannot be given up"),
    ({"forces": {name: {"ships": ["Sims"]} for name in "AB"}}, "Sims cannot join both A and B"),
    (
        {"forces": {"A": {"ships": ["Chicago"]}, "Chicago": {"sail": ["Brisbane"]}}},
        "Chicago has orders, but all its ships join other forces",
    ),
    (
        {"forces": {"A": {"ships": ["Chicago"]}, "Chicago": {"attack": ["Brisbane"]}}},
        "Chicago has orders, but all its ships join other forces",
    ),
    (air("Cairns Bomber", strike=["Rabaul port"]), "has a range of 7 hexes, and Rabaul port is 9"),
    (
        force("S-42", sail=["Brisbane"]) | {"sailing order": ["TF 17", "S-42"]},
        "S-42 is a submarine, and behind TF 17",
    ),
]
JAPANESE_MISTAKES = [
    (force("Landing Group", sail=[]), "must sail straight to Guadalcanal"),
    (force("Landing Group", sail=["Solomon Sea", "Coral Sea", "Guadalcanal"]), "sail straight"),
    (force("Landing Group", attack=["Coral Sea"]), "is landing troops, and cannot attack"),
    (force("Landing Group", then="return to Rabaul"), "must stay on station after the landing"),
    (force("Scouts", ships=["Yuzuki"]), "Scouts: Yuzuki must sail with the landing"),
]


def sole_problem(board, side, orders):
    """The one problem with the orders. A host that is sent them drops the order and says so."""
    (problem,) = board.check(side, orders).problems
    salvaged = salvage(board.rules, board.view(side), orders)
    assert problem.text in [each.text for each in salvaged.problems]
    assert not board.check(side, salvaged.orders).problems
    return problem.text


@pytest.mark.parametrize(("orders", "message"), ALLIED_MISTAKES)
def test_an_allied_mistake_is_named(orders, message):
    assert message in sole_problem(Board(), "allies", orders)


@pytest.mark.rule("CS-53")
@pytest.mark.parametrize(("orders", "message"), JAPANESE_MISTAKES)
def test_the_landing_cannot_be_shirked(orders, message):
    assert message in sole_problem(Board(), "japan", orders)


@pytest.mark.rule("CS-56")
def test_the_wild_card_sails_with_two_destroyers():
    orders = force("Wild Card", ships=["Mutsuki", "Yayoi", "Oite"], sail=["Solomon Sea"])
    assert "sails with 2 destroyers and nothing else" in sole_problem(Board(), "japan", orders)


@pytest.fixture
def battered():
    board = Board.quiet()
    board.state.wrecked = ["Cairns port", "Cairns airfield"]
    board.air("Moresby Bomber").steps = 0
    return board


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        (air("Moresby Bomber", strike=["Buna port"]), "is destroyed. Replace it first"),
        (air("Cairns Bomber", strike=["Buna port"]), "has no working airfield"),
        (force("Chicago", sail=["Brisbane"], then="return to Cairns"), "Cairns is wrecked"),
    ],
)
def test_what_is_wrecked_cannot_be_used_unless_it_is_made_good(battered, orders, message):
    assert message in sole_problem(battered, "allies", orders | {"repair": []})
    assert not battered.check("allies", orders | {"replace": ["Moresby Bomber"]}).problems


def test_the_night_action_cannot_be_used_twice():
    board = Board.quiet()
    board.state.commands["allies"].night_used = True
    assert "used it already" in sole_problem(board, "allies", {"night action": True})


def test_dropping_a_faulty_order_keeps_the_sound_ones():
    board = Board()
    forces = {"Chicago": {"sail": ["Brisbane"], "attack": ["Gilberts"], "withdraw": "never"}}
    chicago = salvage(board.rules, board.view("allies"), {"forces": forces}).orders["forces"]
    kept = [chicago["Chicago"][order] for order in ("sail", "attack", "withdraw")]
    assert kept == [["Brisbane"], [], "never"]


def forecasts(board, side, orders):
    judged = board.check(side, orders)
    assert not judged.problems
    return {each.text: each.warning for each in judged.forecast}


@pytest.mark.parametrize(
    ("orders", "text", "warning"),
    [
        ({}, "Chicago stays in port at Townsville.", False),
        (
            {},
            "TF 17 sails to Fiji for 30 of 40 MP, is past half its MP and returns to Townsville.",
            False,
        ),
        (
            force("Chicago", sail=["Brisbane"], attack=[OPEN_SEA]),
            "Chicago attacks New Caledonia only if in reach by then.",
            False,
        ),
        (
            force("Canberra", sail=["Coral Sea"]),
            "Canberra comes within range of 2 enemy bombers, with no fighters of its own. "
            "Go round, or send a dummy first.",
            True,
        ),
        (force("Scouts", ships=["Chicago"]), "Scouts takes Chicago from Chicago.", False),
        (
            air("Moresby Bomber", strike=["Buna port", "Rabaul port"]),
            "Moresby Bomber strikes Buna port, and does not intercept.",
            False,
        ),
        ({"night action": True}, "Your ships move by night, which they can do only once.", False),
    ],
)
def test_the_forecast_says_what_an_order_will_do(orders, text, warning):
    assert forecasts(Board(), "allies", orders)[text] == warning


def test_the_forecast_tells_of_the_landing_and_the_wild_card():
    said = " ".join(forecasts(Board(), "japan", force("Wild Card", sail=["Solomon Sea"])))
    assert "for 13 of 30 MP, goes on Standby, lands its troops" in said
    assert "Wild Card holds no area, and is withdrawn, unless contact" in said


def test_the_forecast_counts_the_cost_of_repairs_made_and_left(battered):
    said = forecasts(battered, "allies", {"repair": ["Cairns port"], "replace": ["Moresby Bomber"]})
    assert not said["Cairns port is repaired, for -1."]
    assert not said["Moresby Bomber is replaced, for -1."]
    assert said[
        "Leaving Cairns airfield wrecked gives the enemy 2 points (CS-45). Repairing it costs 1."
    ]


def test_the_forecast_warns_of_what_the_mission_will_change():
    board = Board.quiet()
    board.state.commands["allies"].mission = board.rules.scenario.missions["allies"][1]
    assert "No order carries out your mission, to defend" in " ".join(
        forecasts(board, "allies", {})
    )
    board.put("Blue", ["Chicago"], "Brisbane")
    board.state.control = {"Brisbane": "allies"}
    said = " ".join(forecasts(board, "allies", force("Blue", attack=[OPEN_SEA])))
    assert "Blue waits off Brisbane" in said
    assert "holds the area" in said
    assert "Blue is on the defend mission, and attacks only in its own area" in said


def test_the_forecast_follows_an_attack_on_a_contact_where_it_now_is():
    board = Board.quiet()
    board.put("Blue", ["Chicago"], OPEN_SEA)
    contact = board.put("Red", ["Myoko"], "Guadalcanal").contact
    board.state.control = {OPEN_SEA: "allies"}
    orders = force("Blue", attack=[contact]) | air("Townsville Bomber", strike=[contact])
    said = forecasts(board, "allies", orders)
    assert f"moves on to Guadalcanal, attacks {contact} and stays" in " ".join(said)
    assert [text for text, is_warning in said.items() if is_warning] == [
        "Blue comes within range of 2 enemy bombers, with no fighters of its own. "
        "Go round, or send a dummy first.",
        f"Blue can be intercepted by {contact}, striking first (CS-18). "
        "Go round, or send a dummy first.",
        "Blue gives up New Caledonia by leaving it to attack (CS-42). "
        "Leave a ship there in a force of its own to keep it.",
        "Townsville Bomber has no target in range as things stand, yet does not intercept (CS-19). "
        "Cancel the strike, unless you expect one.",
    ]


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        (force("Austrlia", sail=["Brisbane"]), "Did you mean Australia?"),
        (force("Yorktown", sail=["Fiji"]), "Yorktown is a ship in TF 17"),
        (air("Chicago", sail=["Brisbane"]), "Chicago belongs under `forces:`"),
        (force("Canberra", sail=["Coral See"], attack=["Guadalcanal"]), "Did you mean Coral Sea?"),
    ],
)
def test_a_slip_gets_one_message_that_leads_to_the_mend(orders, message):
    (problem,) = Board().check("allies", orders).problems
    assert message in problem.text


def test_a_route_that_the_mission_takes_the_place_of_is_said_to_be_set_aside():
    board = Board.quiet()
    board.put("Blue", ["Yorktown", "Lexington"], "Brisbane")
    board.state.commands["allies"].mission = board.rules.scenario.missions["allies"][2]
    board.state.control = {"Coral Sea": "japan"}
    said = board.check("allies", force("Blue", sail=["Coral Sea"])).forecast
    assert any("in place of the route that you gave it" in line.text for line in said)
