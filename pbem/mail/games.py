"""The games that a folder's name stands for, their settings, and the lock on a pass over them."""

import sys
from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path

from msgspec.structs import replace

from pbem.errors import Refusal
from pbem.mail.settings import Settings, read_settings
from pbem.storage.layout import HOST_FILE, SEAT_FILE, SETTINGS_FILE, games_in, is_game
from pbem.storage.store import exclusive_lock

LOCK_FILE = "mail.lock"

_LONGEST_WAIT = 900


def served_by(named: Path) -> tuple[Path, list[Path]]:
    """The folder whose settings and lock they share, and the games that a name stands for."""
    if (named / SEAT_FILE).is_file() and (_above(named) / HOST_FILE).is_file():
        named = _above(named)  # A host's own seat is served through its host.
    is_shared = is_game(named) and _is_ours(_above(named) / SETTINGS_FILE, named)
    return (_above(named) if is_shared else named), games_in(named)


def _is_ours(settings: Path, game: Path) -> bool:
    """Settings can name a command to run, so someone else's are never picked up unasked."""
    if not settings.is_file():
        return False
    if sys.platform == "win32":
        # Windows gives every file the same owner here, but nobody else can write in a profile.
        return settings.resolve().is_relative_to(Path.home().resolve())
    return settings.stat().st_uid == game.stat().st_uid


def no_settings(game: Path) -> Refusal:
    cause = f"There is no {SETTINGS_FILE} for {game} that says where its mail is."
    if (above := _above(game) / SETTINGS_FILE).is_file() and not _is_ours(above, game):
        remedy = "may be someone else's. If it is yours, give it with --settings."
        return Refusal(cause, f"{above} {remedy}")
    remedy = (
        "Write one as `pbem mail --help` shows, or name a --maildir, --mbox or --shared folder."
    )
    return Refusal(cause, remedy)


def _above(folder: Path) -> Path:
    return folder.parent if folder.name not in ("", "..") else folder.resolve().parent


def settings_file(game: Path, root: Path) -> Path | None:
    return next((f for folder in (game, root) if (f := folder / SETTINGS_FILE).is_file()), None)


def settings_for(named: Path) -> Path | None:
    """The file that serves a game, or a folder of games even if it has none yet."""
    root = served_by(named)[0] if is_game(named) else named
    return settings_file(named, root)


def settings_in(paths: Mapping[str, str | Path], file: Path | None) -> Settings:
    settings = read_settings(file) if file else Settings()
    return replace(settings, **{name: str(path) for name, path in paths.items()})


def one_pass_at_a_time(root: Path, *, wait: bool) -> AbstractContextManager[None]:
    """A pass that was handed a message waits its turn, since nothing would bring it again."""
    busy = Refusal("Another pass is at work on this folder.", "Let it finish.")
    return exclusive_lock(root / LOCK_FILE, _LONGEST_WAIT * wait, busy)
