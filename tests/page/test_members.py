"""Two members in two browsers, with no game master's step once they are let in."""

import json
import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.club.member import member_link
from tests.desk.player import PHONE
from tests.page.club_member import Member, club_with_page

pytestmark = pytest.mark.long


def test_members_challenge_pause_play_draw_are_rated_and_have_a_rematch(
    browsers, built, tmp_path, pbem
):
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

        ann.next_is("Give orders")
        ann.propose("The day on which the pause ends", str(date.today() + timedelta(days=9)))
        bob.accept_offer("Japan offers a pause until")
        for member in (ann, bob):
            expect(member.masthead).to_contain_text("The game is paused until")
            member.give_orders()
        for member in (ann, bob):
            expect(member.masthead).to_contain_text("phase 1 of")

        bob.propose("A draw")
        ann.accept_offer("Allies offers a draw")
        ann.answer("Agree the draw")
        for member in (ann, bob):
            expect(member.page.locator(".verdict")).to_contain_text("a draw by agreement")

        served.server.librarian.update()
        visitor, library = bob.page.context.new_page(), f"{served.club.url}/library/"
        visitor.goto(library)
        expect(visitor.get_by_role("main")).to_contain_text(re.compile("<b>Ann</b>.*[Dd]raw", re.S))
        (tmp_path / "archives.zip").write_bytes(
            visitor.request.get(f"{library}archives.zip").body()
        )
        ratings = visitor.request.get(f"{library}ratings.json").body()
        visitor.close()
        pbem("library", "archives.zip", "--site", "rebuilt", "--no-page")
        assert (tmp_path / "rebuilt" / "ratings.json").read_bytes() == ratings
        rated = json.loads(ratings)["overall"]
        assert {each["name"] for each in rated["members"]} == {"<b>Ann</b>", "Bob"}
        assert len(rated["games"]) == 1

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
