"""Telling a host's folder from a seat's."""

from pathlib import Path

from pbem.errors import Refusal

HOST_FILE = "game.db"
SEAT_FILE = "seat.db"
SETTINGS_FILE = "mail.yaml"
CLUB_FILE = "club.db"
CLUB_URL_FILE = "club.url"
LIBRARY_FOLDER = "library"
LIBRARY_MARK = "pbem-library.txt"


def is_host(folder: Path) -> bool:
    """True for a host's folder and False for a seat's. Any other is refused."""
    is_game = (folder / HOST_FILE).is_file()
    if not (is_game or (folder / SEAT_FILE).is_file()):
        raise Refusal(
            f"{folder} is not a pbem folder.",
            "Name the one that `pbem new` or `pbem join` made.",
        )
    return is_game


def database_of(folder: Path) -> str:
    return HOST_FILE if is_host(folder) else SEAT_FILE


def is_game(folder: Path) -> bool:
    """Whether it is a host's folder or a seat."""
    return (folder / HOST_FILE).is_file() or (folder / SEAT_FILE).is_file()


def url_of_club(folder: Path) -> str | None:
    """The public address of a folder of games that `pbem serve` has served."""
    file = folder / CLUB_URL_FILE
    return file.read_text("utf-8").strip() if file.is_file() else None


def games_in(named: Path) -> list[Path]:
    """The host or seat itself, or else those directly inside it."""
    if is_game(named):
        return [named]
    if games := sorted(filter(is_game, named.iterdir())) if named.is_dir() else []:
        return games
    if (named / CLUB_FILE).is_file():
        raise Refusal(f"The club {named} has no games yet.", "Make one in it with `pbem new`.")
    raise Refusal(
        f"{named} is not a pbem folder, and holds no game or seat.",
        "Name one that `pbem new` or `pbem join` made, or a folder of them.",
    )
