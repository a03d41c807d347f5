"""The games that a folder's name stands for, their settings, and the lock on a pass over them."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path

from msgspec.structs import replace

from pbem.errors import Refusal
from pbem.mail.settings import SETTINGS_FILE, Settings, read_settings
from pbem.storage.layout import HOST_FILE, SEAT_FILE
from pbem.storage.store import exclusive_lock

LOCK_FILE = "mail.lock"

_LONGEST_WAIT = 900


def games_in(named: Path) -> tuple[Path, list[Path]]:
    """The folder whose settings and lock they share, and the games that a name stands for."""

    def is_game(folder: Path) -> bool:
        return (folder / HOST_FILE).is_file() or (folder / SEAT_FILE).is_file()

    if (named / SEAT_FILE).is_file() and (_above(named) / HOST_FILE).is_file():
        named = _above(named)  # A host's own seat is served through its host.
    if is_game(named):
        shared = _above(named) / SETTINGS_FILE
        # Settings can name a command to run, so someone else's are never picked up unasked.
        is_ours = shared.is_file() and shared.stat().st_uid == named.stat().st_uid
        return (_above(named) if is_ours else named), [named]
    if games := sorted(filter(is_game, named.iterdir())) if named.is_dir() else []:
        return named, games
    raise Refusal(f"{named} holds no game or seat.", "Name one, or a folder of them.")


def _above(folder: Path) -> Path:
    return folder.parent if folder.name not in ("", "..") else folder.resolve().parent


def settings_file(game: Path, root: Path) -> Path | None:
    return next((f for folder in (game, root) if (f := folder / SETTINGS_FILE).is_file()), None)


def settings_in(paths: Mapping[str, str | Path], file: Path | None) -> Settings:
    settings = read_settings(file) if file else Settings()
    return replace(settings, **{name: str(path) for name, path in paths.items()})


def one_pass_at_a_time(root: Path, *, wait: bool) -> AbstractContextManager[None]:
    """A pass that was handed a message waits its turn, since nothing would bring it again."""
    busy = Refusal("Another pass is at work on this folder.", "Let it finish.")
    return exclusive_lock(root / LOCK_FILE, _LONGEST_WAIT * wait, busy)
