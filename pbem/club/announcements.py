"""Mail that tells a player of news at the club. It holds no letter, so no clock waits for it."""

from collections.abc import Iterator

from pbem.club.club import Club
from pbem.club.member_store import News
from pbem.club.store import Address
from pbem.errors import Refusal
from pbem.host.disputes import BATTLE_WAITS
from pbem.mail.games import settings_for, settings_in
from pbem.mail.outgoing import Undeliverable
from pbem.mail.smtp import SmtpOutlet
from pbem.record.notes import Note
from pbem.record.schedule import HOUR

_NEWS = {
    "report": "Your report is ready",
    "call": "The orders are locked: open the page, so that your key can go",
    "reminder": "The game is waiting for you",
    "offer": "Another player has made an offer for you to answer",
}


class Announcer:
    def __init__(self, club: Club) -> None:
        self.club = club
        self._retry_at: dict[str, int] = {}
        """By address, or by the empty one for the whole account."""

    def announce(self) -> Iterator[Note]:
        settings = settings_in({}, settings_for(self.club.folder))
        if settings.smtp is None:
            return
        with self.club.store() as store:
            addresses, announced = store.addresses(), store.announced()
            news = store.members.news(self.club.now())
        outlet = SmtpOutlet(settings, settings.smtp)
        try:
            for each in (each for each in addresses.values() if each.state == "new"):
                yield from self._ask_to_confirm(outlet, each)
            for item in news:
                if (to := addresses.get(item.key)) and to.state == "confirmed":
                    yield from self._pass_on(outlet, to, item)
            for game, box in self.club.games.letterboxes():
                to = addresses.get(box.seat.member)
                is_news = box.news and box.news[0] != announced.get(box.seat.key)
                if box.news and is_news and to and to.state == "confirmed":
                    place, kind = box.news
                    said = BATTLE_WAITS if box.has_battle and kind == "report" else _NEWS[kind]
                    yield from self._tell(outlet, to, game.name, box.seat.key, place, said)
        finally:
            outlet.close()

    def _ask_to_confirm(self, outlet: SmtpOutlet, to: Address) -> list[Note]:
        lines = [
            f"A player at {self.club.url} asked to be told of their games at this address.",
            f"If that was you, confirm it here: {self._mail_link(to)}",
            "If not, do nothing, and you will get no more mail.",
        ]
        if (trouble := self._write(outlet, to, "Confirm your address for pbem", lines)) is None:
            with self.club.store() as store:
                store.set_state(to.token, "asked")
        return trouble or []

    def _tell(
        self, outlet: SmtpOutlet, to: Address, game: str, key: str, place: int, said: str
    ) -> list[Note]:
        lines = [f"{game}: {said}.", *self._closing(to)]
        if (trouble := self._write(outlet, to, f"[{game}] {said}", lines)) is None:
            with self.club.store() as store:
                store.set_announced(key, place)
        return trouble or []

    def _pass_on(self, outlet: SmtpOutlet, to: Address, news: News) -> list[Note]:
        lines = [news.text, *self._closing(to)]
        if (trouble := self._write(outlet, to, news.subject, lines)) is None:
            with self.club.store() as store:
                store.members.forget_news(news.number)
        return trouble or []

    def _closing(self, to: Address) -> list[str]:
        return [
            f"Open your games at {self.club.url}/ in the browser that you play in.",
            f"To stop these mails: {self._mail_link(to)}",
        ]

    def _write(
        self, outlet: SmtpOutlet, to: Address, subject: str, lines: list[str]
    ) -> list[Note] | None:
        """None if it went. Otherwise it waits an hour, and this is what there is to log."""
        now = self.club.now()
        if any(now < self._retry_at.get(each, 0) for each in ("", to.address)):
            return []
        try:
            outlet.write(to.address, subject, lines, now)
        except Refusal as refusal:
            is_own = isinstance(refusal, Undeliverable) and refusal.is_about_address
            self._retry_at[to.address if is_own else ""] = now + (HOUR if is_own else HOUR // 4)
            return [Note("mail", str(refusal), is_trouble=True)]
        return None

    def _mail_link(self, to: Address) -> str:
        return f"{self.club.url}/mail#{to.token}"
