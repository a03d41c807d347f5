"""Starting a club: its folder, its address, its page, and waitress."""

import logging
import socket
from collections.abc import Callable
from pathlib import Path
from threading import Thread

from waitress.server import create_server

from pbem.club.app import PAGE_FOLDER, make_app
from pbem.club.club import Club
from pbem.club.library import Librarian
from pbem.club.rounds import Rounds
from pbem.club.store import club_store
from pbem.errors import Refusal, explain
from pbem.page.build import build_page, is_current
from pbem.record.club import LARGEST_REQUEST, club_url
from pbem.record.notes import Note
from pbem.storage.files import OWNER_ONLY_FOLDER, write_file
from pbem.storage.layout import CLUB_URL_FILE, is_game, url_of_club

LOOPBACK = "127.0.0.1"


class Server:
    def __init__(
        self,
        folder: Path,
        port: int,
        *,
        url: str | None = None,
        listen: str = LOOPBACK,
        every: int = 60,
        log: Callable[[Note], object] = str,
    ) -> None:
        """Listens at once. Port 0 takes any that is free."""
        if is_game(folder) or folder.is_file():
            raise Refusal(f"{folder} is not a folder of games.", "Name the folder above it.")
        url = url and club_url(url)
        try:
            family = socket.AF_INET6 if ":" in listen else socket.AF_INET
            listener = socket.create_server((listen, port), family=family)
        except OSError:
            cause = f"Port {port} of {listen} is in use, or not yours to use."
            raise Refusal(cause, "Name another with --port.") from None
        self.port = listener.getsockname()[1]
        folder.mkdir(OWNER_ONLY_FOLDER, parents=True, exist_ok=True)
        with club_store(folder):
            write_file(folder / CLUB_URL_FILE, f"{url or self._remembered_url(folder)}\n")
        self.club = Club(folder, log)
        self.app, self.rounds = make_app(self.club), Rounds(self.club, every)
        self.librarian = Librarian(self.club)
        # It warns of every request that has to wait for a thread.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._http = create_server(
            self.app,
            sockets=[listener],
            threads=8,
            connection_limit=1000,
            asyncore_use_poll=True,
            channel_timeout=30,
            max_request_body_size=2 * LARGEST_REQUEST,
            trusted_proxy=LOOPBACK,
            trusted_proxy_headers={"x-forwarded-for"},
            ident="pbem",
        )

    def _remembered_url(self, folder: Path) -> str:
        """One that was never given follows the port."""
        url = url_of_club(folder)
        is_default = not url or url.startswith(f"http://{LOOPBACK}:")
        return url if url and not is_default else f"http://{LOOPBACK}:{self.port}"

    def serve(self) -> None:
        """Until Ctrl-C."""
        for work in (self.rounds.run, self.librarian.run, self._build_page):
            Thread(target=work, daemon=True).start()
        self._http.run()

    def _build_page(self) -> None:
        site = self.club.folder / PAGE_FOLDER
        if is_current(site):
            return
        try:
            build_page(site=site, on_step=lambda said: self.club.log(Note("page", said)))
            self.club.log(Note("page", "The page is ready."))
        except (Refusal, OSError) as error:
            elsewhere = (
                f"Or run `pbem page --site {PAGE_FOLDER}` elsewhere, and copy that to {site}."
            )
            self.club.log(Note("page", f"{explain(error)} {elsewhere}", is_trouble=True))
