"""Which real games count, and what is read from their archives."""

import time

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from pbem import Schedule
from pbem.library.eligibility import reasons_not_to_rate
from pbem.library.summary import summarise
from pbem.record.archive import read_archive
from pbem.record.audit import audit
from pbem.record.entries import Terms
from pbem.record.letters import Answer
from pbem.record.signed import parse
from tests.library.games import Members, id_of

FOUR = ("Ann", "Bo", "Cy", "Di")
OTHERS = ("east", "south", "west")


def read(file):
    archive = read_archive(file)
    return summarise(archive, audit(archive))


@pytest.fixture(scope="module")
def begun(tmp_path_factory):
    daily = Schedule.read("1 day")
    root = tmp_path_factory.mktemp("members")
    terms = {"schedule": daily, "missed_turn": "computer", "forfeit_after": 2}
    return Members(root, *FOUR, scenario="convoy-drill", **terms)


@pytest.fixture
def drill(begun, tmp_path):
    return begun.copied_to(tmp_path)


def test_misses_forfeits_and_looks_count_and_deadlines_are_tallied(drill):
    drill.announce(drill.host.look("Curious").step)
    for _ in range(2):
        for side in OTHERS:
            if drill.seats[side].status().orders_due:
                drill.order(side)
        drill.run(force=True)
    game = read(drill.resigned_by("east", "south"))
    assert game.unrated == ()
    assert [(p.member, p.result, p.deadlines, p.missed) for p in game.players] == [
        (id_of("Ann"), "lost", 2, 2),
        (id_of("Bo"), "lost", 2, 0),
        (id_of("Cy"), "lost", 2, 0),
        (id_of("Di"), "won", 1, 0),  # West rests in the second round.
    ]


def test_an_agreed_draw_counts_and_is_a_loss_for_one_who_had_resigned(drill):
    drill.send("west", drill.seats["west"].resign())
    for side in ("north", "east", "south"):
        drill.send(side, drill.seats[side].draw())
    game = read(drill.resigned_by())
    assert (game.result, game.unrated) == ("A draw by agreement", ())
    assert [player.result for player in game.players] == ["drew", "drew", "drew", "lost"]


def test_a_claim_counts_and_is_no_miss_itself(tmp_path):
    table = Members(tmp_path, "Ann", "Bo", schedule=Schedule.read("1 day"), claim_after=1)
    table.order("allies")
    table.run(force=True)
    table.send("allies", table.seats["allies"].claim())
    game = read(table.resigned_by())
    assert (game.result, game.unrated) == ("Allies won by forfeit", ())
    assert [(player.deadlines, player.missed) for player in game.players] == [(1, 0), (1, 1)]


def test_no_one_player_can_move_a_game_later(drill, monkeypatch):
    now = int(time.time())
    for side, clock in zip(drill.seats, (now + 10**6, now + 7, now + 5, now + 9), strict=True):
        monkeypatch.setattr(time, "time", lambda clock=clock: clock)
        drill.order(side)
    drill.run()
    assert read(drill.resigned_by(*OTHERS)).signed_time == now + 5


@pytest.mark.parametrize(
    ("ruling", "reason"),
    [
        (lambda host: host.amend("Fix", {"round": 3}), "amended"),
        (lambda host: host.rerun("Again"), "played a turn again"),
        (lambda host: host.hand_over("north", "Gone"), "computer was given North"),
        (lambda host: host.end("Enough", ["north"]), "ended it"),
    ],
)
def test_a_ruling_spoils_it(drill, ruling, reason):
    drill.play()
    drill.announce(ruling(drill.host))
    (found,) = read(drill.export() if drill.host.status().over else drill.finish()).unrated
    assert reason in found


def test_a_seat_that_changed_hands_spoils_it_and_both_players_are_listed(drill):
    drill.host.replace("north", "Gone")
    drill.seat("north", "Ed", max((drill.root / "host/outbox/north").glob("*invitation*")))
    drill.run()
    game = read(drill.resigned_by(*OTHERS))
    assert game.unrated == ("The seat of North was taken from its player.",)
    assert [(p.name, p.result) for p in game.players[:2]] == [("Ann", None), ("Ed", "won")]


def test_a_guest_or_one_member_on_two_sides_spoils_it(tmp_path):
    table = Members(tmp_path, "Ann", "Bo", "Ann", None, scenario="convoy-drill")
    game = read(table.resigned_by(*OTHERS))
    assert game.unrated == ("One player held North and South.", "No member signed for West.")
    assert [player.deadlines for player in game.players] == [0] * 4


def test_terms_and_keys_that_an_honest_host_would_not_allow_spoil_it(drill):
    archive = read_archive(drill.resigned_by(*OTHERS))
    terms = parse(archive.terms.text, Terms)
    answers = [parse(each.text, Answer) for each in archive.exchanges[0].letters.values()]
    names = {answer.sender: answer.sender for answer in answers}

    def reasons(terms=terms, answers=answers, teams=tuple(names)):
        return " ".join(reasons_not_to_rate(terms, answers, [], names, teams))

    assert reasons() == ""
    assert "terms do not say" in reasons(replace(terms, rated=UNSET))
    assert "host played" in reasons(replace(terms, host_plays="north"))
    assert "runs the club" in reasons(replace(terms, operator_plays=("north",)))
    assert "partners" in reasons(teams=[tuple(names)])
    first, second, *rest = answers
    by_the_host = replace(first, party=terms.host)
    assert "host's own keys held east" in reasons(answers=[by_the_host, second, *rest])
    one_key = replace(first, party=second.party)
    assert "One player held east and north" in reasons(answers=[one_key, second, *rest])


def test_partners_win_together_but_one_who_resigned_has_lost(tmp_path):
    table = Members(tmp_path, *FOUR, scenario="atlantic-four")
    (ours, theirs) = parse(table.seats["germany"].evidence().terms.text, Terms).partnerships
    game = read(table.resigned_by(ours[0], *theirs))
    assert (game.unrated, set(map(frozenset, game.teams))) == (
        (),
        {frozenset(ours), frozenset(theirs)},
    )
    assert game.winners == [ours[1]]
