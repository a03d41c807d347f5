"""The unattended pass over any number of hosts and seats."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from datetime import datetime
from functools import cache, partial
from pathlib import Path

from pbem.errors import Refusal
from pbem.host.correspondence import HostCorrespondence
from pbem.mail import folders as local
from pbem.mail.alerts import tell_game_master
from pbem.mail.game_pass import Correspondence, GamePass
from pbem.mail.games import no_settings, one_pass_at_a_time, served_by, settings_file, settings_in
from pbem.mail.idle import GameFolder
from pbem.mail.inbox import Fetched, Inbox, Reader
from pbem.mail.outgoing import Outlet
from pbem.mail.settings import Settings
from pbem.mail.transports import can_send, inboxes_of, outlet_of
from pbem.record.notes import Alert, Note, is_new, noting_trouble
from pbem.record.schedule import roughly
from pbem.seat.correspondence import SeatCorrespondence
from pbem.seat.seat import Seat
from pbem.storage.layout import HOST_FILE, is_host
from pbem.storage.mail_store import Bookmark


def mail_pass(
    folders: Iterable[str | Path],
    *,
    settings: str | Path | None = None,
    paths: Mapping[str, str | Path] | None = None,
    message: bytes | None = None,
    check: bool = False,
    clock: Callable[[], float] = time.time,
    club_games: Sequence[Path] | None = None,
) -> list[Note]:
    """Make one pass, or with `check` only test the settings. Trouble is noted, never raised.

    Each folder is a host, a seat, or a folder of them. `paths` sets `maildir`, `mbox`, `drafts` or
    `shared_folder` over the settings, and `message` is one more mail to take in.

    `club_games` is for a club's own pass, which alone lets a deadline fall on a side that plays by
    link, since it knows that it is up.
    """
    notes: list[Note] = []
    groups: dict[Settings, dict[Path, Path]] = {}
    read = cache(partial(settings_in, paths or {}))
    with ExitStack() as locks:
        locked: set[Path] = set()
        for named in map(Path, folders):
            with noting_trouble(notes, named):
                root, games = served_by(named)
                if root.resolve() not in locked:
                    locks.enter_context(one_pass_at_a_time(root, wait=message is not None))
                    locked.add(root.resolve())
                for game in games if club_games is None else club_games:
                    with noting_trouble(notes, game):
                        if not is_host(game) and Seat(game).club:
                            notes += [] if check else _visit_club(game)
                            continue
                        chosen = read(Path(settings) if settings else settings_file(game, root))
                        groups.setdefault(chosen, {})[game] = root
        for chosen, roots in groups.items():
            account = _Account(chosen, roots, message, clock, club_games is not None)
            notes += [
                n for n in (account.check() if check else account.serve()) if is_new(n, notes)
            ]
    return notes


class _Account:
    """One pass over the games that share their settings, and so their mail."""

    def __init__(
        self,
        settings: Settings,
        roots: Mapping[Path, Path],
        message: bytes | None,
        clock: Callable[[], float],
        is_the_club: bool,
    ) -> None:
        self.is_the_club = is_the_club
        self.settings, self.roots, self.clock = settings, roots, clock
        self.mailboxes, self.outlet = list(inboxes_of(settings)), outlet_of(settings)
        given = [] if message is None else [local.GivenMessage(message)]
        self.inboxes: list[Inbox] = [*self.mailboxes, *given]
        # The time is read first, so that no deadline falls on a mail that came while we fetched.
        self.now = int(clock())
        self.notes: list[Note] = []

    def serve(self) -> list[Note]:
        games: list[tuple[GameFolder, Correspondence | None]] = []
        for path in self.roots:
            with noting_trouble(self.notes, path):
                game = GameFolder.at(path)
                is_idle = (self.inboxes or self.is_the_club) and game.is_idle(self.now)
                games.append((game, None if is_idle else self._open(path)))
        if games:
            start = len(self.notes)
            fetched, all_read = self._fetch(games)
            of_fetching = self.notes[start:]
            for game, party in games:
                before = len(self.notes)
                with noting_trouble(self.notes, game.folder.path):
                    if party or game.may_have(fetched.mails):
                        self._visit(game, party or self._open(game.folder.path), fetched, all_read)
                    else:
                        game.move_bookmarks(fetched.bookmarks)
                own = self.notes[before:]
                is_good = all_read and not (fetched.pending or any(n.is_trouble for n in own))
                game.note_pass(self.now, _lasting_troubles(of_fetching + own), is_good=is_good)
        self._alert()
        self.outlet.close()
        return self.notes

    def _open(self, path: Path) -> Correspondence:
        party = _correspondence(path)
        needs_no_mail = self.is_the_club or getattr(party, "own_side", None)
        if not (self.inboxes or can_send(self.outlet) or needs_no_mail):
            raise no_settings(path)
        return party

    def _fetch(self, games: list[tuple[GameFolder, Correspondence | None]]) -> tuple[Fetched, bool]:
        """Also says whether every mailbox could be listed, so that silence means something."""

        def save(bookmarks: dict[str, Bookmark]) -> None:
            for game, _ in games:
                with noting_trouble(self.notes, game.folder.path):
                    game.move_bookmarks(bookmarks)

        readers = [
            Reader(
                dict(game.seen.bookmarks), _seconds((party or game.seen).created), game.seen.made_at
            )
            for game, party in games
        ]
        believed = min(game.believed(self.now) for game, _ in games)
        fetched, failures = Fetched(readers, believed, save), len(self.inboxes)
        for inbox in self.inboxes:
            with noting_trouble(self.notes, "mail", kind=type(inbox).__name__):
                inbox.fetch(fetched)
                failures -= 1
        self.notes += [
            Note("mail", text, True, Alert.IF_IT_LASTS, text.partition(" cannot")[0])
            for text in fetched.pending
        ]
        self.notes += [Note("mail", text, True, Alert.AT_ONCE) for text in fetched.refused]
        for mail in fetched.mails:
            self.notes += [
                Note("mail", f"A file from {mail.sender} is damaged. {why}") for why in mail.damage
            ]
        return fetched, not failures and bool(
            self.settings.piped or self.mailboxes or self.is_the_club
        )

    def _visit(
        self, game: GameFolder, party: Correspondence, fetched: Fetched, all_read: bool
    ) -> None:
        steps, is_done = GamePass(party, self.settings, self.outlet, self.clock), False
        with noting_trouble(self.notes, game.folder.path):
            self._collect(party.undo_clock_jump(self.now, game.log.last))
            if gap := game.unlikely_gap(self.now):
                self.notes.append(_clock_warning(game, gap))
                all_read = False
            all_read &= self.is_the_club or not getattr(party, "has_links", False)
            delay = None
            if all_read and fetched.may_lack_orders and isinstance(party, HostCorrespondence):
                delay = party.delay_deadline(self.now)
                self._collect(filter(None, [delay]))
            late = all_read and not delay
            self._collect(steps.take_in(fetched.mails, self.now, late=late))
            game.move_bookmarks(fetched.bookmarks)
            self._collect(steps.run(game.believed(self.now), all_read=all_read, late=late))
            is_done = late
        self._collect(steps.send())
        if is_done and not game.seen.has_unsent:
            steps.set_idle(game.seen, self.now)

    def _collect(self, made: Iterable[Note]) -> None:
        """One at a time, so that what was done is told even if the next step fails."""
        for note in made:
            self.notes.append(note)

    def _alert(self) -> None:
        address = self.settings.alerts or self.settings.address
        root = next((r for game, r in self.roots.items() if (game / HOST_FILE).is_file()), None)
        if address and root:
            served = {game.absolute().name for game in self.roots}
            with noting_trouble(self.notes, "mail"):
                if tell_game_master(root, served, self.notes, self.outlet, address, self.now):
                    self.notes.append(
                        Note("mail", f"Wrote to {address} about what needs seeing to.")
                    )

    def check(self) -> list[Note]:
        transports: list[Inbox | Outlet] = [*self.mailboxes, self.outlet]
        for transport in transports:
            with noting_trouble(self.notes, "mail"):
                self.notes.append(Note("mail", transport.check()))
        self.outlet.close()
        for game in self.roots:
            with noting_trouble(self.notes, game):
                self._check_game(game)
        return self.notes

    def _check_game(self, game: Path) -> None:
        if not (self.mailboxes or can_send(self.outlet)):
            raise no_settings(game)
        if not (self.mailboxes or self.settings.piped):
            text = "No mailbox is set, so no mail will be read and no deadline will fall."
            self.notes.append(Note(str(game), text))
        unaddressed = _correspondence(game).unaddressed()
        if unaddressed and self.settings.smtp and not self.settings.host_address:
            remedy = "Use `pbem address` for a side, or `host address:` in mail.yaml for the host."
            raise Refusal(f"There is no address for {', '.join(unaddressed)}.", remedy)


def _visit_club(seat: Path) -> Iterator[Note]:
    from pbem.mail.club import visit_club  # Slow to import, and most passes have no use for it.

    return visit_club(seat)


def _correspondence(folder: Path) -> Correspondence:
    return HostCorrespondence(folder) if is_host(folder) else SeatCorrespondence(folder)


def _seconds(date: str) -> int:
    return int(datetime.fromisoformat(date).timestamp())


def _clock_warning(game: GameFolder, gap: int) -> Note:
    text = (
        f"This machine's clock says that the last pass was {roughly(gap)} ago. Check the clock. "
        "In case it is wrong, no deadline falls for a day."
    )
    return Note(str(game.folder.path), text, True, Alert.AT_ONCE, "clock")


def _lasting_troubles(notes: list[Note]) -> list[str]:
    """For `status`, which has a refused mail from the queue already."""
    lasting = (note for note in notes if note.alert is Alert.IF_IT_LASTS)
    return [note.text for note in lasting if not note.kind.startswith("refused")]
