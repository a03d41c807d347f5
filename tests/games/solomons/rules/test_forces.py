"""Regrouping forces, the names that the enemy has for them, and orders that go stale."""

import pytest

from pbem.engine.hexes import Hex
from pbem.games.solomons.model.orders import Phrase, Tactics
from pbem.games.solomons.rules.contacts import announce_mergers
from pbem.games.solomons.rules.organisation import disband_empty_forces, drop_stale_orders
from tests.games.solomons.board import Board, plans, told


@pytest.mark.rule("SO-F5")
@pytest.mark.parametrize(
    ("named", "name"), [(0, "Able"), (15, "Zebra"), (16, "Able 2"), (33, "Baker 3")]
)
def test_contact_names_go_out_in_turn_and_then_round_again(named, name):
    board = Board()
    board.japan.contacts_named = named
    board.put("japan", "J", ["Aoba"], "Rabaul")
    after = board.play(japan=plans(J=["sail to 1504"]))
    assert after.lines() == [f"Enemy cruiser force {name} sails from Rabaul."]
    assert (board.japan.contacts_named, after.rolled("lot")) == (named + 1, [])


@pytest.mark.rule("SO-F5")
@pytest.mark.parametrize(("lots", "first"), [(["1", "2"], "J"), (["2", "1"], "K")])
def test_like_forces_that_sail_together_draw_lots_for_their_names(lots, first):
    board = Board()
    board.put("japan", "J", ["Aoba", "Fubuki"], "Rabaul")
    board.put("japan", "K", ["Kako"], "Rabaul")
    after = board.play(japan=plans(J=["sail to 1504"], K=["sail to 1504"]), rolls={"lot": lots})
    assert board.force(first).contact == "Able"
    assert [(t.label[-1], t.sides) for t in after.rolled("lot")] == [("Aoba", 1000), ("Kako", 1000)]


@pytest.mark.rule("SO-14")
def test_the_enemy_is_told_of_a_force_that_splits_off_and_of_one_that_enters_port():
    board = Board()
    board.put("japan", "J", ["Aoba", "Fubuki"], "1104")
    after = board.play(
        japan={"forces": {"J": {"plan": ["come home"]}, "K": {"ships": ["Fubuki 1"]}}}
    )
    assert after.lines() == [
        "Enemy destroyer force Able is on the plot at 1104.",
        "Enemy Contact J enters Rabaul.",
    ]


@pytest.mark.rule("SO-F5")
@pytest.mark.parametrize(("lot", "heir"), [("1", "X"), ("6", "Y")])
def test_a_name_goes_by_lot_when_two_new_forces_could_bear_it(lot, heir):
    board = Board()
    board.put("japan", "J", ["Aoba", "Kako"])
    split = {"X": {"ships": ["Aoba"]}, "Y": {"ships": ["Kako"]}}
    board.play(japan={"forces": split}, rolls={"heir": [lot]})
    assert board.force(heir).contact == "Contact J"


@pytest.mark.rule("SO-F5")
def test_a_chain_of_mergers_is_told_in_order_of_name_and_redirects_only_the_right_orders():
    board = Board()
    plan = [{"do": "shadow", "with": "Dog"}, {"do": "shadow", "with": "Fox"}]
    force = board.put("allies", "A", ["Quincy"], plan=[*plan, {"do": "join", "with": "Dog"}])
    board.allies.bases["Port Moresby"] = Tactics(attack=(Phrase("Dog"), Phrase("Fox")))
    turn = board.turn()
    turn.mergers += [(board.japan, "Dog", "Baker"), (board.japan, "Baker", "Easy")]
    announce_mergers(turn)
    assert told(turn) == ["Enemy Baker merges with Easy.", "Enemy Dog merges with Easy."]
    assert [step.name for step in force.orders.plan] == ["Easy", "Fox", "Dog"]
    assert [each.do for each in board.allies.bases["Port Moresby"].attack] == ["Easy", "Fox"]


def test_a_contact_that_an_amendment_has_doubled_does_not_merge_for_ever():
    board = Board()
    turn = board.turn()
    turn.mergers.append((board.japan, "Dog", "Dog"))
    announce_mergers(turn)
    assert told(turn) == ["Enemy Dog merges with Dog."]


@pytest.mark.parametrize(("rest", "more"), [([], " It now has no target."), (["troops"], "")])
def test_a_base_drops_a_target_that_has_left_the_plot(rest, more):
    board = Board()
    board.base("allies", "New Hebrides", "Hudson")
    board.put("japan", "J", ["Aoba"], "1104")
    hunt = {"bases": {"New Hebrides": {"attack": ["Contact J", *rest]}}}
    lines = board.play(allies=hunt, japan=plans(J=["come home"])).lines(topic="hitch")
    assert lines == [f"New Hebrides no longer hunts Contact J, gone from the plot.{more}"]
    assert [each.do for each in board.allies.bases["New Hebrides"].attack] == rest


def test_a_merged_force_keeps_its_own_heading_and_a_new_one_takes_its_parents():
    board = Board()
    board.put("japan", "J", ["Kongo", "Fubuki"], heading=2)
    board.put("japan", "K", ["Aoba"], heading=4)
    board.play(japan={"forces": {"K": {"ships": ["Kongo", "Aoba"]}, "L": {"ships": ["Fubuki 1"]}}})
    assert {force.name: force.heading for force in board.japan.forces} == {"K": 4, "L": 2}


@pytest.mark.parametrize(
    ("name", "step", "progress"), [("J", "wait 5", 3), ("J", "wait 6", 1), ("K", "wait 5", 1)]
)
def test_progress_carries_over_only_for_the_same_force_and_step(name, step, progress):
    board = Board()
    board.put("japan", "J", ["Aoba"])
    board.play(2, japan=plans(J=["wait 5"]))
    board.play(japan={"forces": {name: {"ships": ["Aoba"], "plan": [step]}}})
    assert board.force(name).progress == progress


@pytest.mark.rule("SO-23")
def test_a_recall_is_not_escaped_by_merging():
    board = Board()
    board.put("japan", "J", ["Aoba"], "1404").recalled = True
    board.put("japan", "K", ["Kako"], "1404")
    board.play(japan={"forces": {"K": {"ships": ["Aoba", "Kako"], "plan": ["wait"]}}})
    assert (board.where("K"), board.force("K").run, board.steps("K")) == (
        "1204",
        Hex(-2, 0),
        ["wait"],
    )


def test_a_ship_in_port_that_no_force_lists_goes_to_the_harbour():
    board = Board()
    board.put("allies", "A", ["Quincy", "Boise"], "Port Moresby")
    board.play(allies={"forces": {"A": {"ships": ["Quincy"]}}})
    assert board.fleet("allies") == {"A": ["Quincy"], "Harbour": ["Boise"]}
    assert board.where("Harbour") == "Port Moresby"


@pytest.mark.parametrize(
    ("place", "item", "kept"),
    [("Rabaul", "Aoba", 1), ("1518", "Aoba", 0), ("Rabaul", "Zero", 0), ("Rabaul", "troops", 0)],
)
def test_an_empty_force_lasts_only_while_it_waits_at_home_for_a_ship(place, item, kept):
    board = Board()
    board.put("japan", "J", [], place)
    board.japan.shopping = [Phrase(item, purpose="J")]
    disband_empty_forces(board.turn(), board.japan)
    assert len(board.japan.forces) == kept


@pytest.mark.rule("SO-13")
@pytest.mark.parametrize(
    ("items", "dropped"),
    [
        (["Aoba/"], False),
        (["Aoba/Gone"], True),
        (["Aoba/Cruisers"], False),
        (["troops/Cruisers"], False),
        (["Betty/Bougainville"], False),
        (["Zero/Cruisers"], True),
        (["Zero/Full"], True),
        (["Zero/Zuiho"], True),
        (["Zero/Spare"], False),
        (["Zero/Ryujo"], False),
        (["Betty/Spare"], True),
        (["troops/", "Aoba/", "Shokaku/Full", "Zero/Full"], False),
        (["Shokaku/", "Zero/Shokaku"], False),
        (["Shokaku/Spare", "Zero/Full"], True),
        (["Aoba/Full", "Zero/Full"], True),
    ],
)
def test_a_purchase_is_dropped_when_what_it_was_for_cannot_take_it(items, dropped):
    board = Board()
    board.put("japan", "Cruisers", ["Kako"], "Rabaul")
    board.put("japan", "Full", ["Zuiho"], "Rabaul")
    board.put("japan", "Spare", ["Ryujo", "Tone"], "Rabaul")
    board.base("japan", "Zuiho", "Zero", "Zero")
    board.base("japan", "Ryujo", "Zero")
    wanted = [item.split("/") for item in items]
    board.japan.shopping = [Phrase(unit, purpose=purpose) for unit, purpose in wanted]
    turn, (unit, purpose) = board.turn(), wanted[-1]
    drop_stale_orders(turn, board.japan)
    line = f"{unit} is off the shopping list: {purpose} can no longer take it."
    assert (told(turn, "japan"), len(board.japan.shopping)) == (
        [line] * dropped,
        len(items) - dropped,
    )


@pytest.mark.parametrize(
    ("squadron", "goal", "dropped"),
    [("Zero 1", "Tulagi", False), ("Zero 2", "Tulagi", True), ("Zero 1", "Zuiho", True)],
)
def test_a_transfer_is_dropped_when_either_end_is_gone(squadron, goal, dropped):
    board = Board()
    board.base("japan", "Rabaul", "Zero")
    board.japan.transfers = [Phrase(squadron, to=goal)]
    turn = board.turn()
    drop_stale_orders(turn, board.japan)
    line = f"The transfer of {squadron} to {goal} is off: one of them is gone."
    assert (told(turn, "japan"), len(board.japan.transfers)) == ([line] * dropped, 1 - dropped)


def test_a_formation_keeps_places_only_for_ships_present_or_on_order():
    board = Board()
    cells = {"Aoba": [2, 2], "Kako": [2, 1], "Tone": [2, 0]}
    force = board.put("japan", "J", ["Aoba"], "Rabaul", formation=cells)
    board.japan.shopping = [Phrase("Tone", purpose="J")]
    drop_stale_orders(board.turn(), board.japan)
    assert list(force.orders.formation) == ["Aoba", "Tone"]


def test_a_purchase_for_a_force_that_is_sunk_is_dropped_before_it_is_made():
    board = Board()
    board.put("japan", "J", ["Aoba"], "1104")
    board.put("allies", "S", ["Gato"], "1104")
    after = board.play(
        japan={"buy": ["Kako for J"]}, rolls={"submarine contact": 6, "torpedoes": 6}
    )
    assert "Kako is off the shopping list: J can no longer take it." in after.lines("japan")
    assert board.japan.forces == []


def test_a_force_that_splits_in_port_has_no_name_to_hand_down():
    board = Board()
    board.put("japan", "J", ["Aoba", "Kako"], "Rabaul")
    after = board.play(japan={"forces": {"X": {"ships": ["Aoba"]}, "Y": {"ships": ["Kako"]}}})
    assert (after.lines(), after.rolled("heir")) == ([], [])
