"""Telling a host's folder from a seat's."""

from pathlib import Path

from pbem.errors import Refusal

HOST_FILE = "game.db"
SEAT_FILE = "seat.db"


def is_host(folder: Path) -> bool:
    """True for a host's folder and False for a seat's. Any other is refused."""
    is_game = (folder / HOST_FILE).is_file()
    if not (is_game or (folder / SEAT_FILE).is_file()):
        raise Refusal(
            f"{folder} is not a pbem folder.",
            "Name the one that `pbem new` or `pbem join` made.",
        )
    return is_game
