import hmac
from collections import Counter
from fractions import Fraction

import pytest

from pbem.engine.briefing import Line
from pbem.engine.dice import Dice, LabelReused, Roll
from pbem.record.chain import Chain, seed
from tests.scripted_dice import ScriptedDice

CHI_SQUARE_FOR_5_DEGREES_AT_ONE_IN_A_THOUSAND = 20.5


def test_a_roll_depends_on_its_label_and_not_on_the_rolls_before_it():
    busy, idle = Dice(b"seed"), Dice(b"seed")
    for number in range(10):
        busy.two("secret search", number)
    assert busy.roll("shot", dice=20) == idle.roll("shot", dice=20)


def test_a_die_is_the_first_fair_sample_of_its_labels_hmacs():
    sides = 2**63 + 1  # Half of all samples are unfair to such a die.
    expected = []
    for index in range(8):
        labels = (f'[["turn",3,"shot"],{index},{attempt}]'.encode() for attempt in range(30))
        samples = (int.from_bytes(hmac.digest(b"seed", each, "sha256")[:8]) for each in labels)
        expected.append(next(sample for sample in samples if sample < sides) + 1)
    roll = Dice(b"seed").within("turn").within(3).roll("shot", dice=8, sides=sides)
    assert list(roll.faces) == expected


def test_the_seed_the_scope_and_each_part_of_the_label_all_matter():
    rolls = [
        Dice(b"seed").roll("shot", "a", "b", dice=20),
        Dice(b"other").roll("shot", "a", "b", dice=20),
        Dice(b"seed").within(1).roll("shot", "a", "b", dice=20),
        Dice(b"seed").roll("shot", "ab", dice=20),
    ]
    assert len(set(rolls)) == len(rolls)


def test_a_label_used_twice_raises_even_from_another_handle_on_the_scope():
    dice = Dice(b"seed")
    dice.within("battle").one("shot", 1)
    with pytest.raises(LabelReused):
        dice.within("battle").two("shot", 1)


def test_the_faces_are_even():
    faces = Counter(Dice(b"seed").roll("many", dice=12_000).faces)
    chi_square = sum((faces[face] - 2000) ** 2 / 2000 for face in range(1, 7))
    assert chi_square < CHI_SQUARE_FOR_5_DEGREES_AT_ONE_IN_A_THOUSAND


@pytest.mark.parametrize(
    ("armor", "bonus", "in_36"), [(8, 0, 15), (10, 0, 6), (8, 2, 26), (10, 2, 15)]
)
def test_the_odds_of_a_roll_count_its_modifier(armor, bonus, in_36):
    assert Roll((1, 1)).plus(bonus).needing(at_least=armor).odds == Fraction(in_36, 36)


def test_a_line_shows_the_roll_what_it_needed_and_its_odds():
    line = Line.rolled("Hit.", Roll((4, 5)).plus(2).needing(at_least=10), "CS-27")
    assert (line.dice, line.odds, line.rule) == ("rolled 9+2, needed 10 or more", "42%", "CS-27")


def test_a_contest_is_rolled_again_after_a_tie():
    contest = ScriptedDice({"toss": [3, 3, 2, 5]}).contest("toss", "red", "blue")
    assert (contest.winner, contest.winning_face, contest.losing_face) == ("blue", 5, 2)


def test_only_the_chains_own_link_fits_an_exchange():
    chain, secret = Chain("game", "red"), b"secret"
    tip, link = chain.tip(secret), chain.link(secret, 5)
    assert chain.leads_to(link, 5, tip)
    assert chain.leads_to(link, 5, chain.link(secret, 3), 3)
    assert not chain.leads_to(link, 4, tip)
    assert not chain.leads_to(chain.link(b"another secret", 5), 5, tip)
    assert not Chain("game", "blue").leads_to(link, 5, tip)


def test_every_party_has_a_part_in_the_seed():
    links = {"host": "aa", "red": "bb", "blue": "cc"}
    seeds = {
        seed("terms", 1, links),
        *(seed("terms", 1, {**links, party: None}) for party in links),
    }
    assert len(seeds) == 4
    assert seed("terms", 1, dict(reversed(links.items()))) == seed("terms", 1, links)
