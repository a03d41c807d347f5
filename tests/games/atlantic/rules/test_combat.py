"""Search, surprise, combat, and who hears of them."""

from collections import Counter

import pytest

from pbem.conformance import check_twins
from pbem.engine.canonical import canonical
from pbem.games.atlantic.model.events import Avoided, Combat, LayLow, Searched, Withdrew
from pbem.games.atlantic.rules import combat_table
from pbem.referee.exchange import Submission, play
from tests.games.atlantic.board import FAEROES, Board
from tests.scripted_dice import ScriptedDice

NORWAY = "Norwegian Sea"


def convoy_battle(boats=None, scenario="atlantic", **options):
    """Two boats in box 3, and 7 convoy points with a cruiser, in the summer of 1940."""
    board = Board(5, scenario, **options)
    board.place(FAEROES, "York", box=0)
    board.place(FAEROES, "U-boat 1", "U-boat 2", box=3, **(boats or {}))
    return board


IN_ROUND_TWO = {"axis search": [10, 4], "allies search": [10, 5]}


@pytest.mark.rule("AT-95", "AT-98", "AT-100", "AT-103", "AT-104")
def test_the_rulebooks_convoy_battle():
    board = convoy_battle().play(IN_ROUND_TWO | {"save": [10, 8]})
    (combat,) = board.events(Combat, "axis")
    axis, allies = combat.share("axis"), combat.share("allies")
    assert (combat.type, axis.surprise, axis.column, axis.results) == ("submarine", 4, 8, "XXAA")
    assert (allies.factors, allies.results) == (1, "A")
    struck = [blow.ship.name if blow.ship else (blow.sunk, blow.aborted) for blow in axis.blows]
    assert struck == [(3, 0), "York", (0, 3), "York"]
    assert (allies.blows[0].fate, axis.blows[1].fate) == ("unharmed", "damaged")


@pytest.mark.rule("AT-103")
@pytest.mark.parametrize(
    ("factors", "shift", "ships", "results"),
    [(0, 3, 4, ""), (1, -2, 1, ""), (3, 0, 1, "D"), (9, 0, 5, "XDAAA"), (50, 2, 8, "XXXXXAAAAA")],
)
def test_the_combat_table(factors, shift, ships, results):
    table = Board().rules.scenario.combat
    column = combat_table.column(table, factors, shift)
    assert "".join(combat_table.results(table, column, ships)) == results


@pytest.mark.rule("AT-94")
def test_each_search_spends_one_hunter():
    assert [each.round for each in convoy_battle().play().events(Searched, "axis")] == [1, 2]


@pytest.mark.rule("AT-96", "AT-101")
@pytest.mark.parametrize(("limit", "lies_low"), [(0, True), (1, False)])
def test_submarines_shun_too_strong_an_escort(limit, lies_low):
    board = convoy_battle({"asw_limit": limit}).play(IN_ROUND_TWO)
    assert (bool(board.events(LayLow)), bool(board.events(Combat))) == (lies_low, not lies_low)


@pytest.mark.rule("AT-89", "AT-99", "AT-102")
@pytest.mark.parametrize(("roll", "combat"), [(4, "air"), (5, "submarine")])
def test_air_cover_forces_an_air_combat_unless_surprise_buys_another(roll, combat):
    board = convoy_battle()
    board.place("Liverpool", "Sunderland 1939", cover=(FAEROES,))
    board.play({"axis search": [10, 4], "allies search": [10, roll]})
    (fought,) = board.events(Combat, "allies")
    assert (fought.type, fought.share("allies").factors) == (combat, 3 + (combat != "air"))


@pytest.mark.rule("AT-102")
def test_a_fighter_shoots_down_a_bomber():
    board = Board(5)
    board.place(NORWAY, "Blenheim 1939", box=1)
    board.place(NORWAY, "Condor 1939", box=1)
    board.play({"axis search": [1], "allies search": [1], "air combat": [7]})
    assert "Condor 1939" in board.germany.yards.pool


@pytest.mark.rule("AT-97", "AT-104", "AT-105")
def test_a_surface_action_takes_in_the_boxes_that_found_and_the_loser_withdraws():
    board = Board(5)
    board.place(NORWAY, "Hood", box=4)
    board.place(NORWAY, "Valiant", box=1)
    board.place(NORWAY, "Graf Spee", "Deutschland", box=3)
    board.play({"allies search": [3], "axis search": [3], "save": [1, 10, 10, 10, 10]})
    assert [u.name for u in board.events(Combat, "axis")[0].share("allies").units] == ["Hood"]
    assert len(board.germany.yards.gone) == len(board.events(Withdrew, power="germany")) == 1


def hunted(commit, present=True):
    board = Board(5)
    board.place(NORWAY, "Escort 1", "Escort 2", "Escort 3", "Escort 4", box=2)
    if present:
        board.place(NORWAY, "U-boat 1", box=4, commit=commit, hunt="always")
    return board


@pytest.mark.rule("AT-F3", "AT-F4")
@pytest.mark.parametrize(
    ("commit", "ours", "theirs"), [("never", 1, 1), ("always", 10, 10), ("always", 9, 1)]
)
def test_hunters_report_alike_unless_there_is_a_combat(commit, ours, theirs):
    rolls = {"allies search": [ours], "axis search": [theirs]}
    board, empty = hunted(commit).play(rolls), hunted(commit, present=False).play(rolls)
    assert canonical(board.position.views["allies"]) == canonical(empty.position.views["allies"])
    assert len(board.events(Searched, "allies")) == 3
    assert bool(board.events(Avoided, "axis")) is (ours == 9)


@pytest.mark.rule("AT-F3")
def test_a_combat_leaves_a_sighting_but_never_a_name():
    board = convoy_battle().play(IN_ROUND_TWO)
    assert b"U-boat" not in canonical(board.position.views["allies"])
    (sighting,) = board.play().view("allies").known.sightings
    assert (sighting.area, sighting.turn, sighting.submarines) == (FAEROES, 5, 2)


@pytest.mark.rule("AT-F1", "AT-F2")
@pytest.mark.parametrize("fog", [True, False])
def test_ships_and_convoys_are_public_and_only_the_fog_hides_boats_and_yards(fog):
    board = convoy_battle(fog=fog)
    germany, british = board.view("allies").known.enemies[0], board.view("axis").known.enemies[0]
    assert ("York", FAEROES) in [(unit.name, unit.place) for unit in british.units]
    assert british.convoys.at_sea[FAEROES] == 7
    assert (len(germany.units), germany.yards is None) == (0 if fog else 2, fog)
    assert b"Wolf Pack" not in canonical(board.view("allies"))


@pytest.mark.rule("AT-F5")
def test_partners_see_alike_but_order_only_their_own():
    board = convoy_battle(scenario="atlantic-four").play(IN_ROUND_TWO)
    germany, italy = (board.position.views[side] for side in ("germany", "italy"))
    assert (germany.events, germany.known.navies) == (italy.events, italy.known.navies)
    assert "no unit" in board.problems("italy", {"forces": {"Betasom": {"units": ["U-boat 1"]}}})
    assert board.problems("italy", {"germany": {"lend": 1}})


def test_partners_write_to_each_other_in_private():
    board = Board(scenario="atlantic-four").play()
    sent = {"italy": Submission({}, {"germany": "Biscay next."})}
    views = play(board.rules, board.position, sent, ScriptedDice()).views
    assert [side for side, view in views.items() if view.messages] == ["germany", "italy"]


@pytest.mark.rule("AT-82")
@pytest.mark.parametrize(("weather", "is_found"), [(6, True), (10, False)])
def test_a_plane_in_a_storm_finds_nothing(weather, is_found):
    board = Board()
    board.place(FAEROES, "Warwick 1939", box=4)
    board.place(FAEROES, "U-boat 1", box=4)
    board.play(usual={"weather": weather, "allies search": 3})
    assert bool(board.events(Combat)) is is_found


@pytest.mark.rule("AT-102")
def test_a_plane_shot_down_does_not_go_home_with_its_damaged_carrier():
    board = Board(5)
    board.place(NORWAY, "Graf Zeppelin", box=4, plane="carrier plane")
    board.place(NORWAY, "Warwick 1939", "Sunderland 1939", "Blenheim 1939", box=4)
    rolls = {"allies search": [4], "axis search": [4], "save": [1, 1]}
    board.play(rolls | {"air combat": [1, 1, 10]})
    assert board.germany.yards.repairs == ["Graf Zeppelin"]
    assert (board.germany.yards.carrier_planes, board.germany.yards.pilots) == ([], 0)


@pytest.mark.rule("AT-F3")
@pytest.mark.parametrize("box", [2, 4])
def test_a_raider_that_slips_away_does_not_betray_the_boat_beside_it(box):
    def allied_view(*boats):
        board = Board(5)
        board.place(NORWAY, "Hood", "Howe", "Anson", "Valiant", box=2)
        board.place(NORWAY, "Graf Spee", box=4)
        for boat in boats:
            board.place(NORWAY, boat, box=box, commit="always")
        board.play({"allies search": [9], "axis search": [1]})
        assert board.events(Avoided, "axis", by="axis")
        return canonical(board.position.views["allies"])

    assert allied_view("U-boat 1") == allied_view()


@pytest.mark.rule("AT-98", "AT-F3")
def test_a_plane_that_avoids_combat_does_not_betray_the_boats_that_it_guides():
    """A Condor alone has nothing to fear from a flying boat."""
    board = Board(5)
    board.place(NORWAY, "Sunderland 1939", box=2)
    board.place(NORWAY, "Condor 1939", box=3)
    board.place(NORWAY, "U-boat 1", box=3, commit="always", hunt="always")
    board.play({"allies search": [9], "axis search": [1]})
    assert board.events(Avoided, "axis")
    assert not board.events(Avoided, "allies")


@pytest.mark.parametrize(
    ("saves", "ours", "theirs"),
    [
        ([10, 8], "went for repair", "returned to Kiel"),
        ([1, 1], "was sunk", "was driven off to Kiel"),
    ],
)
def test_a_patrol_is_told_to_its_end(saves, ours, theirs):
    board = convoy_battle().play(IN_ROUND_TWO | {"save": saves})
    assert ours in board.report("allies")
    assert theirs in board.report("axis")


@pytest.mark.rule("AT-F1")
def test_losses_are_public_and_outlast_a_boats_return_to_the_pool():
    board = convoy_battle()
    board.place(FAEROES, "Escort 1", "Escort 2", "Escort 3", box=0)
    board.place(FAEROES, "U-boat 1", "U-boat 2", box=3, commit="always")
    board.play(IN_ROUND_TWO)
    assert "U-boat 1" in board.germany.yards.pool
    assert "U-boat 1 was sunk" in board.report("axis")
    lost = Counter(board.rules.losses(board.play().state))
    assert lost == {
        ("allies", "convoy point"): 3,
        ("axis", "submarine"): 1,
    }
    for side in ("allies", "axis"):
        british, german = ("our side", "enemy")[:: 1 if side == "allies" else -1]
        assert f"Commonwealth ({british}) 3 convoy points" in board.report(side)
        assert f"Germany ({german}) 1 submarine" in board.report(side)


def test_the_twin_test_catches_a_submarine_that_is_named_in_combat(monkeypatch):
    monkeypatch.setattr(
        "pbem.games.atlantic.rules.combat._hide_submarine_names", lambda turn, share, reader: share
    )
    with pytest.raises(AssertionError, match="the number of a submarine in combat"):
        check_twins(Board(**{"turns per exchange": 6}).rules, [0])
