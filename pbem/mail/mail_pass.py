"""The unattended pass over any number of hosts and seats."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path

from pbem.errors import Refusal, explain
from pbem.host.correspondence import HostCorrespondence
from pbem.mail import folders as local
from pbem.mail.game_pass import Correspondence, GamePass, Note
from pbem.mail.games import games_in, one_pass_at_a_time, settings_file, settings_in
from pbem.mail.idle import Stop
from pbem.mail.incoming import Fetched, Inbox
from pbem.mail.outgoing import Outlet
from pbem.mail.settings import SETTINGS_FILE, Settings
from pbem.mail.transports import can_send, inboxes_of, outlet_of
from pbem.seat.correspondence import SeatCorrespondence
from pbem.storage.layout import is_host


def mail_pass(
    folders: Iterable[str | Path],
    *,
    settings: str | Path | None = None,
    paths: Mapping[str, str | Path] | None = None,
    message: bytes | None = None,
    check: bool = False,
    clock: Callable[[], float] = time.time,
) -> list[Note]:
    """Make one pass, or with `check` only test the settings. Trouble is noted, never raised.

    Each folder is a host, a seat, or a folder of them. `paths` sets `maildir`, `mbox`, `drafts` or
    `shared_folder` over the settings, and `message` is one more mail to take in.
    """
    notes: list[Note] = []
    groups: dict[Settings, dict[Path, None]] = {}
    read = cache(partial(settings_in, paths or {}))
    with ExitStack() as locks:
        locked: set[Path] = set()
        for named in map(Path, folders):
            with _noting_trouble(notes, named):
                root, games = games_in(named)
                if root.resolve() not in locked:
                    locks.enter_context(one_pass_at_a_time(root, wait=message is not None))
                    locked.add(root.resolve())
                for game in games:
                    with _noting_trouble(notes, game):
                        chosen = read(Path(settings) if settings else settings_file(game, root))
                        groups.setdefault(chosen, {})[game] = None
        for chosen, members in groups.items():
            if check:
                _check(notes, chosen, list(members))
            else:
                _serve(notes, chosen, list(members), message, clock)
    return notes


def _correspondence(folder: Path) -> Correspondence:
    return HostCorrespondence(folder) if is_host(folder) else SeatCorrespondence(folder)


def _serve(
    notes: list[Note],
    settings: Settings,
    games: Sequence[Path],
    message: bytes | None,
    clock: Callable[[], float],
) -> None:
    inboxes = [
        *inboxes_of(settings),
        *([local.GivenMessage(message)] if message is not None else []),
    ]
    # The time is read first, so that no deadline falls on a mail that came while we fetched.
    outlet, now = outlet_of(settings), int(clock())
    stops: list[tuple[Stop, GamePass | None]] = []
    for game in games:
        with _noting_trouble(notes, game):
            stop = Stop.at(game)
            if inboxes and stop.is_idle(now):
                stops.append((stop, None))
                continue
            party = _correspondence(game)
            if not (inboxes or can_send(outlet) or getattr(party, "own_side", None)):
                raise _no_settings(game)
            stops.append((stop, GamePass(party, settings, clock)))
    if not stops:
        return
    since = min(
        game_pass.party.created if game_pass else stop.seen.created for stop, game_pass in stops
    )
    fetched, is_complete = _fetch(notes, inboxes, [stop.seen.bookmarks for stop, _ in stops], since)
    all_read = is_complete and (settings.piped or len(inboxes) > (message is not None))
    for stop, awake in stops:
        with _noting_trouble(notes, stop.folder.path):
            if awake or stop.may_have(fetched.mails):
                game_pass = awake or GamePass(_correspondence(stop.folder.path), settings, clock)
                _visit(notes, stop, game_pass, fetched, outlet, now, all_read=all_read)
            else:
                _move_bookmarks(stop, fetched)
    outlet.close()


def _visit(
    notes: list[Note],
    stop: Stop,
    game_pass: GamePass,
    fetched: Fetched,
    outlet: Outlet,
    now: int,
    *,
    all_read: bool,
) -> None:
    is_done = False
    with _noting_trouble(notes, stop.folder.path):
        _collect(notes, game_pass.take_in(fetched.mails, now, all_read=all_read))
        _move_bookmarks(stop, fetched)
        _collect(notes, game_pass.run(now, all_read=all_read))
        is_done = all_read
    _collect(notes, game_pass.send(outlet))
    if is_done and not stop.seen.has_unsent:
        game_pass.set_idle(stop.seen, now)


def _move_bookmarks(stop: Stop, fetched: Fetched) -> None:
    if not fetched.bookmarks.items() <= stop.seen.bookmarks.items():
        with stop.folder.mail(stay_idle=True) as store:
            store.move_bookmarks(fetched.bookmarks)


def _fetch(
    notes: list[Note], inboxes: Sequence[Inbox], bookmarks: list[dict[str, str]], since: str
) -> tuple[Fetched, bool]:
    everything, failures = Fetched([], {}), len(inboxes)
    for inbox in inboxes:
        with _noting_trouble(notes, "mail"):
            fetched = inbox.fetch(bookmarks, since)
            everything.mails.extend(fetched.mails)
            everything.bookmarks.update(fetched.bookmarks)
            failures -= 1
    for each in everything.mails:
        notes += [
            Note("mail", f"A file from {each.sender} is damaged. {cause}") for cause in each.damage
        ]
    return everything, not failures


def _check(notes: list[Note], settings: Settings, games: Sequence[Path]) -> None:
    outlet, inboxes = outlet_of(settings), list(inboxes_of(settings))
    transports: list[Inbox | Outlet] = [*inboxes, outlet]
    for transport in transports:
        with _noting_trouble(notes, "mail"):
            notes.append(Note("mail", transport.check()))
    outlet.close()
    for game in games:
        with _noting_trouble(notes, game):
            if not (inboxes or can_send(outlet)):
                raise _no_settings(game)
            if not (inboxes or settings.piped):
                text = "No mailbox is set, so no mail will be read and no deadline will fall."
                notes.append(Note(str(game), text))
            unaddressed = _correspondence(game).unaddressed()
            if unaddressed and settings.smtp and not settings.host_address:
                remedy = (
                    "Use `pbem address` for a side, or `host address:` in mail.yaml for the host."
                )
                raise Refusal(f"There is no address for {', '.join(unaddressed)}.", remedy)


def _no_settings(game: Path) -> Refusal:
    return Refusal(
        f"There is no {SETTINGS_FILE} for {game} that says where its mail is.",
        "Write one as `pbem mail --help` shows, or name a --maildir, --mbox or --shared folder.",
    )


def _collect(notes: list[Note], made: Iterable[Note]) -> None:
    """One at a time, so that what was done is told even if the next step fails."""
    for note in made:
        notes.append(note)


@contextmanager
def _noting_trouble(notes: list[Note], subject: object) -> Iterator[None]:
    """One broken game or server does not stop the rest."""
    try:
        yield
    except Exception as error:
        if not isinstance(error, Refusal | OSError) and os.environ.get("PBEM_DEBUG"):
            raise
        note = Note(str(subject), explain(error), is_trouble=True)
        notes += [] if note in notes else [note]
