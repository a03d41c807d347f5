"""Two members in two browsers, with no game master's step once they are let in."""

import pytest
from playwright.sync_api import expect

from tests.club.member import member_link
from tests.desk.player import PHONE
from tests.page.club_member import Member, club_with_page

pytestmark = pytest.mark.long


def test_members_challenge_play_finish_and_have_a_rematch(browsers, built, tmp_path):
    with club_with_page(tmp_path, built) as served:
        link = member_link(served, uses=2)
        ann = Member.let_in(browsers, link, "<b>Ann</b>")
        bob = Member.let_in(browsers, link, "Bob", viewport=PHONE)
        assert "member=" not in ann.page.url

        ann.challenge(Your_side="Japan", The_result="Rated, and published")
        terms = bob.read_challenge("Coral Sea 1942")
        expect(terms).to_contain_text("From <b>Ann</b> (Japan) to anyone")
        expect(terms).to_contain_text("It counts for the ladder")
        bob.accept()
        ann.open_game()

        for member in (ann, bob):
            member.give_orders()
        for member in (ann, bob):
            expect(member.masthead).to_contain_text("phase 1 of")

        bob.resign()
        ann.rematch()
        first = bob.game
        bob.rematch()
        bob.page.wait_for_url(lambda url: not url.endswith(first))
        expect(bob.masthead).to_contain_text("Japan · Before the first phase")
        ann.open_game()
        expect(ann.masthead).to_contain_text("Allies · Before the first phase")
        assert bob.page.evaluate("() => document.documentElement.scrollWidth") == PHONE["width"]
        assert len(served.club.games.paths()) == 2
        assert [note for note in served.log if note.is_trouble] == []
