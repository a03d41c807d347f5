import math
from random import Random
from statistics import fmean, pstdev

import pytest

from pbem.library.ladder import Ladder, mark_forks
from pbem.library.members import members_of
from tests.library.games import summary


def means(*games):
    return {member: rating.mean for member, rating in Ladder(games).members.items()}


def test_a_first_win_is_worth_what_the_model_says():
    """Weng and Lin's update for two teams, each of a newcomer and a side, worked by hand."""
    player, side = 250**2 + 2.5**2, 125**2 + 2.5**2
    c = math.sqrt(2 * (player + side) + 2 * 125**2)
    shrinking = player / c**2 / 4
    ladder = Ladder([summary("Ann won", "Bo lost")])
    ann, bo = ladder.members["Ann"], ladder.members["Bo"]
    assert (ann.mean, bo.mean) == pytest.approx((player / c / 2, -player / c / 2))
    assert ann.deviation == bo.deviation == pytest.approx(math.sqrt(player * (1 - shrinking)))
    assert [team.mean for team in ladder.teams.values()] == pytest.approx(
        [side / c / 2, -side / c / 2]
    )


def test_a_draw_moves_the_favourite_down_and_leaves_equals_level():
    win = summary("Ann won", "Bo lost")
    before, after = means(win), means(win, summary("Ann drew", "Bo drew"))
    assert before["Bo"] < after["Bo"] < 0 < after["Ann"] < before["Ann"]
    level = Ladder([summary("Ann drew", "Bo drew")]).members["Ann"]
    assert level.mean == pytest.approx(0)
    assert level.deviation < 250


def test_a_win_on_the_side_that_usually_wins_is_worth_less():
    usual = [summary(f"a{n} won", f"b{n} lost") for n in range(20)]
    easy = means(*usual, summary("Ann won", "Bo lost"))["Ann"]
    hard = means(*usual, summary("Bo lost", "Ann won"))["Ann"]
    assert hard > 2 * easy > 0
    for elsewhere in ({"scenario": "other"}, {"edition": 2}):
        assert easy < means(*usual, summary("Ann won", "Bo lost", **elsewhere))["Ann"] < hard


def test_the_ratings_find_true_strengths_within_their_stated_uncertainty():
    rng, advantage = Random(8), 150
    true = {f"m{number}": rng.gauss(0, 250) for number in range(40)}
    games = []
    for _ in range(1000):
        a, b = rng.sample(list(true), 2)
        has_won = rng.random() < 1 / (1 + math.exp((true[b] - true[a] - advantage) / 177))
        games.append(
            summary(*((f"{a} won", f"{b} lost") if has_won else (f"{a} lost", f"{b} won")))
        )
    ladder, average = Ladder(games), fmean(true.values())
    errors = [
        (each.mean - true[who] + average) / each.deviation for who, each in ladder.members.items()
    ]
    assert 0.7 < pstdev(errors) < 1.3
    easier, harder = ladder.teams.values()
    assert easier.mean - harder.mean == pytest.approx(advantage, abs=60)


def test_partners_share_a_result_and_a_strong_one_makes_it_worth_less():
    def four():
        return summary("Ann won", "Bo won", "Cy lost", "Di lost", teams=["ab", "cd"], scenario="4")

    level = means(four())
    assert level["Ann"] == level["Bo"] == pytest.approx(-level["Cy"])
    assert Ladder([four()]).places == {"Ann": 1, "Bo": 1, "Cy": 3, "Di": 3}
    carried = means(*(summary("Bo won", f"x{n} lost") for n in range(5)), four())
    assert 0 < carried["Ann"] < level["Ann"]


def test_whoever_resigns_loses_though_their_partner_wins():
    after = means(summary("Ann won", "Bo resigned", "Cy lost", "Di lost", teams=["ab", "cd"]))
    assert after["Bo"] == after["Cy"] < 0 < after["Ann"]


def test_a_game_of_all_against_all_weighs_as_one_game():
    after = means(summary("Ann won", "Bo lost", "Cy lost", "Di lost"))
    assert after["Ann"] == pytest.approx(means(summary("Ann won", "Bo lost"))["Ann"])
    assert after["Bo"] == pytest.approx(-after["Ann"] / 3)


def test_games_go_in_their_signed_order_whatever_their_dates():
    first = summary("Ann won", "Bo lost", date="2030-01-01")
    second = summary("Ann lost", "Bo won", date="2020-01-01")
    assert means(first, second) == means(second, first)
    assert means(second, first)["Bo"] > 0


def test_one_lucky_win_does_not_top_the_ladder():
    results = ["Ann won", "Bo lost"], ["Bo lost", "Ann won"], ["Ann drew", "Bo drew"]
    games = [summary(*results[n % 3 if n < 6 else 2]) for n in range(60)]
    ladder = Ladder([*games, summary("Cy won", "Di lost")])
    assert ladder.members["Cy"].mean > ladder.members["Ann"].mean
    assert ladder.places["Ann"] < ladder.places["Cy"]


def test_a_game_with_two_histories_counts_for_nobody():
    forked = [summary("Ann won", "Bo lost", terms_digest="one") for _ in range(2)]
    games = mark_forks([*forked, summary("Cy won", "Di lost")])
    assert set(means(*games)) == {"Cy", "Di"}
    assert "two different histories" in games[0].unrated[0]


def test_a_tag_is_as_long_as_it_takes_to_tell_members_apart():
    games = [summary("abcdef01 won", "abcdef99 lost"), summary("abc00000 won", "ffffffff lost")]
    tags = [member.tag for member in members_of(games).values()]
    assert tags == ["abcdef0", "abcdef9", "abc0", "ffff"]
