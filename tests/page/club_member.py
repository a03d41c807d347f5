"""A member of a club in a browser of their own, who uses the page as a person would."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.club.served import Served
from tests.page.browser import PagePlayer


@contextmanager
def club_with_page(folder, built):
    served = Served(folder)
    shutil.copytree(built / "site", served.folder / "page")
    try:
        yield served
    finally:
        served.stop()


class Member(PagePlayer):
    @classmethod
    def let_in(cls, browsers, link, name, **how):
        address, _, secret = link.partition("#")
        member = cls(browsers(address, service_workers="block", **how).tab(secret, wait=False).page)
        member.page.get_by_label("Your name").fill(name)
        member.answer("Join")
        member.room.wait_for()
        member.wait()
        return member

    @property
    def room(self):
        return self.page.get_by_role("region", name="Members' room")

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    @property
    def masthead(self):
        return self.page.locator("#masthead")

    def answer(self, label):
        self.dialog.get_by_role("button", name=label, exact=True).click()

    def go_home(self):
        self.wait()
        if self.game:
            self.press("Games")

    def challenge(self, **choices):
        """By the form's labels, as `Your_side="Japan"`."""
        self.go_home()
        self.press("Post a challenge")
        for label, choice in choices.items():
            self.dialog.get_by_label(label.replace("_", " ")).select_option(label=choice)
        self.answer("Post it")
        self.room.get_by_role("button", name="Withdraw").wait_for()

    def read_challenge(self, title):
        """Gives the dialog with its terms."""
        self.go_home()
        self.room.get_by_role("group", name=title).get_by_role("button").last.click()
        return self.dialog

    def accept(self):
        """The challenge that is being read. The page turns to its game."""
        self.answer("Take it")
        expect(self.masthead).to_be_visible()
        self.wait()

    def open_game(self, task="Give orders"):
        """The one that the home page shows with this task, once it does."""
        self.go_home()
        self.press(task, self.page.get_by_role("region", name="Your games"))

    def next_is(self, label):
        self.next_step.get_by_role("button", name=label, exact=True).wait_for()
        self.wait()

    def give_orders(self):
        """Seal the form as it stands, once the game asks for orders."""
        self.next_is("Give orders")
        self.go_on("Give orders")
        self.go_on("Seal orders")

    def propose(self, label, value=None):
        """By the label of a choice, or of its field."""
        self.wait()
        self.press("Propose…", self.masthead)
        control = self.dialog.get_by_label(label, exact=True)
        control.fill(value) if value else control.check()
        self.answer("Send")

    def accept_offer(self, words):
        offer = self.page.locator("#alerts .offer", has_text=words)
        offer.wait_for()
        self.wait()
        offer.get_by_role("button", name="Accept").click()

    def rematch(self):
        self.next_is("Rematch")
        self.go_on("Rematch")
