"""Battles that are fought on the table: which stop play, and what their results do."""

from random import Random

import pytest

from pbem.catalog import bind
from pbem.computer.levels import Level, decide
from pbem.engine.canonical import canonical
from pbem.games.solomons.model.events import Deed
from pbem.games.solomons.model.signals import DeckLost, LoadLost, LoadSunk
from pbem.reading.document import from_data
from pbem.referee.judging import judge
from tests.games.solomons.board import Board
from tests.games.solomons.tabletop import (
    DICE,
    ELSEWHERE,
    EVERY_BATTLE,
    SIDES,
    STAGES,
    Tabletop,
    air_raid,
    air_strike,
    as_the_dice_fought_it,
    carrier_action,
    port_raid,
    staged,
    submarine_attack,
    surface_action,
)

NOTHING = {"answer": "enter"}


@pytest.mark.rule("SO-H1")
def test_a_stop_shows_nothing_but_the_battle_and_takes_no_other_orders():
    board = staged(surface_action)
    before = board.view("japan").known
    stopped = board.begin(turns=3).seen("japan")
    assert (stopped.known, stopped.events) == (before, ())
    assert list(board.blank("japan")) == ["Battle 1"]
    after = board.agree(NOTHING | {"Allies": {"Force Contact Line": {"withdrew": True}}}).seen()
    assert not after.is_stopped
    assert after.known.turn > 1
    assert after.orders["sleep until"] == 3


@pytest.mark.rule("SO-H1")
def test_without_the_option_and_in_the_first_edition_there_is_no_such_order():
    first = Board(scenario=canonical(Tabletop().rules.scenario), edition=1)
    for board in (Board(), first):
        surface_action(board)
        assert "by hand" not in board.rules.form(board.view("allies")).fields
        assert board.play().fight().blows
        assert b"by_hand" not in canonical(board.state)


def test_a_game_begun_before_the_option_does_not_list_it():
    scenario = canonical(Board().rules.scenario).replace(b'"battles":"dice",', b"")
    assert bind("solomons", scenario, 1).stated_options == {"turn limit": 240}


@pytest.mark.rule("SO-H2")
@pytest.mark.parametrize(
    ("stage", "kind"),
    [
        (surface_action, "surface actions"),
        (air_strike, "air strikes"),
        (submarine_attack, "submarine attacks"),
        (port_raid, "port raids"),
        (air_raid, "port raids"),
    ],
)
def test_only_a_battle_that_both_want_stops_play(stage, kind):
    others = [each for each in EVERY_BATTLE if each != kind]
    stopped = staged(stage).begin([kind], [kind])
    stations = stopped.seen().battles[0].situation.facts["stations"]
    size = sum(stopped.theatre.cards[each["card"]].cost for each in stations)
    assert staged(stage).begin(japan=[f"{kind} from {size} points"]).offered()
    for wishes in (others, [f"{kind} from {size + 1} points"]):
        assert staged(stage).begin(allies=wishes).fights()[0].blows
        assert staged(stage).begin(japan=wishes).fights()[0].blows


@pytest.mark.rule("SO-H2")
def test_a_raid_on_parked_aircraft_alone_is_an_air_strike():
    board = staged(air_raid)
    board.allies.forces.clear()
    assert board.begin(["air strikes"], ["air strikes"]).offered() == ["air raid"]


@pytest.mark.rule("SO-H2")
def test_the_order_stands_until_the_computer_takes_over():
    board = Tabletop()
    assert len(board.check("allies", {}).orders["by hand"]) == 4
    view = board.begin(["port raids"]).seen()
    assert board.blank()["by hand"] == [{"do": "port raids"}]
    for level in (Level.EASY, Level.NORMAL):
        assert decide(board.rules, [view], level, Random(0))["by hand"] == []
    assert {len(plan["by hand"]) for plan in board.rules.plans(view, Random(0))} == {0}
    (warning,) = (e for e in board.check("allies", {"by hand": "none"}).forecast if e.warning)
    assert warning.fix.typed == "by hand: [port raids]"


@pytest.mark.rule("SO-H3")
def test_battles_in_different_hexes_come_together_and_after_submarine_attacks():
    board = staged(surface_action)
    surface_action(board, ELSEWHERE, ("Second", "Other"), ("Quincy", "Aoba"))
    submarine_attack(board, "1022")
    assert board.begin().offered() == ["submarine attack"]
    assert board.agree(NOTHING).offered() == ["surface action"] * 2
    first = 1 if "Quincy" in board.units() else 2
    answers = {
        f"Battle {first}": {"Allies": {"Quincy": {"sunk": True}}},
        f"Battle {3 - first}": DICE,
    }
    board.send(answers, answers)
    assert sorted(each.settled for each in board.fights()) == [
        "agreed",
        "agreed",
        "dice by consent",
    ]
    assert "Quincy" in [loss.name for loss in board.state.sunk]


@pytest.mark.rule("SO-H3")
def test_a_second_strike_on_one_force_waits_and_finds_what_the_first_left():
    board = staged(air_strike)
    board.put("allies", "Second", ["Saratoga"], "1320")
    board.base("allies", "Saratoga", "Avenger")
    assert board.begin().offered() == ["air strike"]
    board.agree({"Japan": {"Zuiho": {"damage": 2}, "Kagero": {"sunk": True}}})
    assert board.offered() == ["air strike"]
    assert board.units()["Zuiho"].damage == 2
    assert "Kagero" not in board.units()


@pytest.mark.rule("SO-H3")
def test_one_sides_submarine_attacks_come_in_order_and_the_others_beside_them():
    board = staged(submarine_attack)
    board.put("japan", "Loner", ["Junsen"], ELSEWHERE)
    board.put("allies", "Stray", ["Transport"], ELSEWHERE)
    board.put("allies", "Boat", ["Gato"], "1022")
    board.put("japan", "Barge", ["Transport"], "1022")
    battles = board.begin().seen().battles
    assert sorted(each.situation.facts["attacker"] for each in battles) == list(SIDES)
    assert board.agree(NOTHING, NOTHING).offered() == ["submarine attack"]


@pytest.mark.rule("SO-H4")
def test_each_side_has_only_its_own_stocks_under_the_shared_names():
    board = staged(surface_action)
    board.ship("Chokai").torpedo_attacks, board.ship("Transport 1").cargo = 1, 4
    ours, theirs = board.begin().units("japan"), board.units("allies")
    assert list(ours) == list(theirs)
    assert {"Fletcher A", "Fletcher B", "Fubuki"} < ours.keys()
    assert [each["Chokai"].counts["torpedo attacks"] for each in (ours, theirs)] == [1, 2]
    assert ours["Transport"].counts == {"cargo lost": 4, "troops lost": 0}
    assert theirs["Transport"].counts == {"cargo lost": 7, "troops lost": 7}


@pytest.mark.rule("SO-H4")
def test_a_strike_that_finds_nothing_stops_nothing():
    board = staged(air_strike)
    board.rolls["search"] = 1
    assert not board.begin().seen().is_stopped


@pytest.mark.rule("SO-H5")
def test_a_boat_stops_play_before_its_torpedoes_are_rolled():
    board = staged(submarine_attack).begin()
    assert board.offered() == ["submarine attack"]
    assert not [throw for throw in board.position.throws if Deed.TORPEDOES in throw.label]


def lurking(detection):
    board = Tabletop()
    board.put("japan", "Pack", ["Junsen"], torpedo_range=0)
    board.put("allies", "Convoy", ["Benson"])
    board.rolls["detection"] = detection
    return board


@pytest.mark.rule("SO-H5")
def test_a_boat_that_is_detected_stops_play_and_one_that_stays_unseen_does_not():
    (battle,) = lurking(6).begin().seen().battles
    assert [each.get("detected") for each in battle.situation.facts["stations"]] == [None, True]
    board = Tabletop()
    board.put("japan", "Pack", ["Kaidai"], torpedo_range=0)
    board.put("allies", "Convoy", ["Transport"], heading=0, plan=[{"do": "sail", "to": "2218"}])
    board.rolls["station"] = 1
    assert not board.begin().seen().is_stopped
    assert (board.fights("japan")[0].unnoticed, board.fights()) == (True, [])


def with_a_boat_out_of_range():
    board = Tabletop()
    board.put("japan", "Pack", ["Junsen", "Kaidai"], torpedo_range=1)
    board.rolls["station"] = ["1", "2"]
    board.put("allies", "Convoy", ["Transport", "Transport"])
    return board


@pytest.mark.rule("SO-H6")
@pytest.mark.parametrize("answer", [NOTHING, DICE])
def test_an_unseen_boat_takes_no_part(answer):
    assert len(with_a_boat_out_of_range().begin(japan=[]).fights()[0].units) == 4
    assert not with_a_boat_out_of_range().begin(japan=["submarine attacks from 23"]).offered()
    board = with_a_boat_out_of_range().begin()
    assert list(board.units("japan")) == ["Transport A", "Transport B", "Junsen"]
    assert b"Kaidai" not in canonical(board.seen())
    assert board.seen("japan").battles[0].situation.facts["unseen"] == ["Kaidai 1"]
    assert b"Kaidai" not in canonical(board.agree(answer).seen())
    assert board.ship("Kaidai 1").torpedo_attacks == 0


@pytest.mark.rule("SO-H7")
def test_a_result_is_carried_into_the_campaign():
    board = staged(surface_action)
    board.ship("Astoria").damage, board.ship("Astoria").patched = 1, True
    allies = {"Astoria": {"damage": 2, "fired guns": True}, "Fletcher B": {"sunk": True}}
    japan = {
        "Chokai": {"torpedo attacks": 2},
        "Transport": {"cargo lost": 3},
        "Force Contact Express": {"withdrew": True},
    }
    board.begin().agree({"Allies": allies, "Japan": japan})
    astoria = board.ship("Astoria")
    assert (astoria.damage, astoria.gun_actions, astoria.patched) == (2, 1, False)
    assert board.fleet("allies") == {"Line": ["Astoria", "Fletcher 1"]}
    assert (board.ship("Chokai").torpedo_attacks, board.ship("Transport 1").cargo) == (2, 4)
    assert board.seen("japan").happened(LoadLost) == [LoadLost(1, "Transport 1", 0, 3)]
    assert (board.where("Line"), board.where("Express")) == ("1518", "1617")


@pytest.mark.rule("SO-H7")
def test_the_host_deals_with_what_a_sunken_ship_carried():
    sunk = {"Zuiho": {"sunk": True}, "Troop transport": {"sunk": True, "troops lost": 1}}
    board = staged(air_strike).begin().agree({"Allies": {"Avenger": {"lost": True}}, "Japan": sunk})
    assert [each.troops for each in board.seen("japan").happened(LoadSunk)] == [5]
    assert [each.squadron for each in board.seen("japan").happened(DeckLost)] == ["Zero 1"]
    assert list(board.squadrons("allies")) == ["Dauntless 1", "Dauntless 2"]


@pytest.mark.rule("SO-H7")
def test_no_ship_spends_more_than_she_had_even_by_a_result_that_goes_unanswered():
    board = staged(surface_action)
    board.ship("Chokai").torpedo_attacks, board.ship("Transport 1").cargo = 1, 0
    claim = {"Chokai": {"torpedo attacks": 2}, "Transport": {"cargo lost": 7}}
    board.begin().send({"Battle 1": {"Japan": claim}})
    confirmed = judge(
        board.rules, board.seen("japan"), from_data({"Battle 1": {"answer": "confirm"}})
    )
    assert "1 is the most that there could be" in confirmed.problems[0].text
    board.send()
    assert (board.ship("Chokai").torpedo_attacks, board.ship("Transport 1").cargo) == (2, 0)


@pytest.mark.rule("SO-H8")
def test_a_loser_cannot_get_dice_or_stall():
    won = {"Battle 1": {"Japan": {"Chokai": {"sunk": True}}}}
    silent = staged(surface_action).begin().send(won, {"Battle 1": DICE}).send()
    assert (silent.fights()[0].settled, silent.ship("Chokai")) == ("unanswered", None)
    sore = staged(surface_action).begin().send(won).send(japan={"Battle 1": DICE})
    assert sore.send().seen().battles[0].needs_a_ruling


@pytest.mark.rule("SO-H8")
def test_no_die_of_a_battle_falls_before_it_is_left_to_them():
    board = staged(carrier_action)
    # Too small to stop for, and after the other in the turn.
    board.put("allies", "Picket", ["Benson"], "2218")
    board.put("japan", "Scout", ["Fubuki"], "2218")
    board.begin(["surface actions from 50"])
    assert (board.offered(), board.position.throws) == (["surface action"], ())
    assert len(board.agree(DICE).fights()) == 2


def dice_and_hand_agree(stage, seed):
    """Returns how many battles were compared."""
    by_dice, by_hand = staged(stage, seed).begin(), staged(stage, seed).begin()
    while by_dice.seen().is_stopped:
        by_dice.agree(*[DICE] * len(by_dice.offered()))
    fought = 0
    while by_hand.seen().is_stopped:
        numbers = range(fought, fought := fought + len(by_hand.offered()))
        views = by_dice.position.views
        by_hand.agree(*(as_the_dice_fought_it(by_dice.rules, views, each) for each in numbers))
    assert canonical(by_hand.state) == canonical(by_dice.state), f"seed {seed}"
    assert [each.settled for each in by_hand.fights() if not each.unnoticed] == ["agreed"] * fought
    return fought


@pytest.mark.rule("SO-H7")
@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize(
    "seeds", [range(6), pytest.param(range(6, 66), marks=pytest.mark.long)], ids=["few", "many"]
)
def test_the_result_that_the_dice_would_have_given_leads_to_the_same_position(stage, seeds):
    assert sum(dice_and_hand_agree(stage, seed) for seed in seeds) >= len(seeds) // 6


@pytest.mark.parametrize("stage", STAGES)
def test_a_battle_left_to_the_dice_goes_as_one_that_never_stopped(stage):
    stopped, straight = staged(stage), staged(stage)
    for board in (stopped, straight):
        board.rolls |= dict.fromkeys(("guns", "torpedoes", "bombs"), 6)
    stopped.begin().agree(DICE)
    straight.begin(japan=[]).state.commands["japan"].by_hand = stopped.japan.by_hand
    assert stopped.state.sunk
    assert canonical(stopped.state) == canonical(straight.state)
