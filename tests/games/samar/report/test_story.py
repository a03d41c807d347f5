"""The report's first screen, and the round as the chart plays it."""

import pytest

from pbem.engine.overlays import Cover
from pbem.games.samar.model.tables import Box
from pbem.games.samar.report.history import ships_at_start
from tests.games.samar.board import Board, changed, orders, rules_with
from tests.games.storytelling import check_remedies, check_stories, views_of

EAST = {"move": "steer east"}


@pytest.fixture(scope="module")
def views():
    return list(views_of(rules_with(), [0, 3]))


def brief(board, side="allies"):
    return board.rules.brief(board.views[side])


def losses(board, side="allies"):
    return [(loss.ours, f"{loss.name} {loss.story}") for loss in brief(board, side).losses]


def test_stories_and_remedies_hang_together(views):
    seen = check_stories(rules_with(), views)
    assert min(seen[each] for each in ("scenes", "losses", "setbacks")) > 0
    assert check_remedies(rules_with(), views) > 0


def test_pieces_end_on_their_counters(views):
    rules = rules_with()
    for view in views:
        scenes, ends = rules.scenes(view), {}
        assert len(scenes) <= 25
        assert bool(scenes) == bool(view.events)
        for scene in scenes:
            ends |= {move.name: move.points[-1] for move in scene.moves if not move.by_air}
            ends = {name: at for name, at in ends.items() if name not in scene.gone}
        counters = rules.charts(view)[0].counters if scenes else ()
        assert set(ends.values()) == {counter.at for counter in counters}
        assert set(ends) >= {counter.name for counter in counters}


def test_the_start_of_a_round_is_recovered_from_its_events(views):
    def facts(ships):
        return [(ship.at, ship.fate, ship.boxes, ship.speed, ship.has_torpedoes) for ship in ships]

    rounds = [(a, b) for a, b in zip(views, views[2:], strict=False) if b.exchange > 1]
    assert rounds
    for before, after in rounds:
        assert facts(ships_at_start(after)) == facts(before.known.ships)


def test_losses_have_name_cause_place_and_points_and_are_not_repeated():
    board = Board({"Hoel": 0, "Tone": 2}, flights=[1])
    board["Hoel"].boxes[Box.HULL] = 1
    rolls = {"flak": ["66"], "Tone": ["6"], "damage": [9]}
    board.play(orders(Hoel=EAST), rolls=rolls)
    told = [
        "Destroyer Hoel sunk by Tone's gunfire in 5150, already damaged (5 points)",
        "Flight 1 shot down by flak from Tone over 5250",
    ]
    assert losses(board) == [(True, text) for text in told]
    assert losses(board, "japan") == [(False, text) for text in told]
    assert "Hoel" not in " ".join(brief(board).news)
    assert brief(board).setbacks == (
        "Flak stopped our Flight 1 from attacking their Tone (SA-G2).",
        "Our Hoel sank before finishing the move.",
    )
    [wreck] = board.rules.charts(board.views["japan"])[0].sites
    assert (wreck.name, wreck.is_new) == ("Hoel", True)
    *_, firing, sinking = board.rules.scenes(board.views["japan"])
    assert "hit their Hoel once" in firing.text
    assert (sinking.text, sinking.gone) == ("Their Hoel sank in 5150.", ("Hoel",))
    [wreck] = board.rules.charts(board.views["japan"])[0].clashes
    assert (sinking.clash, sinking.account) == (wreck.at, "cycle 1")


@pytest.mark.parametrize(
    ("signal", "evasion", "told"),
    [
        (EAST, 1, []),
        ({"move": "stop"}, 4, []),
        ({"move": "make for 6050"}, 4, []),
        (
            EAST,
            4,
            [
                "Our Kumano fell behind the forecast, under orders to wait for slower ships "
                "(SA-B2).",
                "Our Tone fell behind the forecast, slowed by dodging aircraft (SA-12).",
            ],
        ),
    ],
)
def test_only_a_move_that_fell_short_is_a_setback(signal, evasion, told):
    board = Board({"Hoel": 0, "Tone": 9, "Kumano": 9}, flights=[4])
    sent = orders(CruDiv_7={**signal, "stragglers": "wait"})
    board.play({"air": {"Flight 1": "Tone"}}, sent, {"evasion": [evasion]})
    assert list(brief(board, "japan").setbacks) == told


def test_a_launch_that_was_forecast_and_never_came_is_a_setback():
    board = Board({"Dennis": 0, "Nowaki": 5})
    board.play(orders(Escorts={**EAST, "torpedoes": "within 2"}), orders(DesRon_10=EAST))
    assert brief(board).setbacks == (
        "Our Dennis launched no torpedoes, as no target came within the range ordered.",
    )


@pytest.mark.parametrize(
    ("die", "words"),
    [
        (4, "Japan needed a lead of 50 after 3 rounds. It leads by 59, so Japan wins."),
        (
            5,
            "Japan needed a lead of 75 as after 4 rounds, since Kurita's loss of nerve threw away "
            "time. It leads by 59, so the Allies win.",
        ),
    ],
)
def test_the_score_is_explained_to_the_end(die, words):
    leads = changed("ending", lead_to_win=(15, 30, 50, 75))
    board = Board({"Hoel": 0, "Tone": 9}, changes=leads).sink("St. Lo", "Kitkun Bay", "Gambier Bay")
    board["Tone"].boxes[Box.HULL] -= 1
    before = brief(board.play().play())
    assert before.score_note.endswith(
        "50 if the battle ends with round 3, 75 with round 4. It leads by 59."
    )
    assert "Shaken by 1 blow, he takes 1 from his roll after round 3 (SA-B16)." in before.ahead
    assert brief(board.play(rolls={"break-off": [die]})).score_note.startswith(words)


@pytest.mark.parametrize(
    ("sunk", "words"),
    [
        (2, "Japan has more points, but it had to sink 3 carriers and sank 2, so the Allies win."),
        (3, "Japan wins: it had to sink 3 carriers and sank 3, and it has more points."),
    ],
)
def test_an_old_scenarios_score_is_explained_by_its_carriers(sunk, words):
    board = Board(
        {"Hoel": 0, "Tone": 9}, changes=changed("ending", carriers_to_sink=3, lead_to_win=())
    )
    board.sink(*["St. Lo", "Kitkun Bay", "Gambier Bay"][:sunk])
    assert brief(board.play()).score_note.endswith(f"also sink 3 carriers: it has sunk {sunk}.")
    assert brief(board.play(rolls={"break-off": [1]})).score_note.startswith(words)


def test_each_cycles_scenes_have_its_own_smoke_and_squalls():
    board = Board({"St. Lo": 0, "Hoel": 3, "Tone": -9})
    board.play(orders(Hoel={"move": "steer east", "smoke": "yes"}), rolls={"squall": [1, 6]})
    first, second, third, *_ = board.rules.scenes(board.views["japan"])
    assert [(veil.at[0], veil.cover) for veil in first.veils] == [
        (3, Cover.SMOKE),
        (4, Cover.SMOKE),
    ]
    assert (0, Cover.SQUALL) in [(veil.at[0], veil.cover) for veil in second.veils]
    assert [veil.at[0] for veil in third.veils] == [5, 6]
