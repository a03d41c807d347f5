"""Mailing the game master once about each trouble that needs a person."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from pbem.mail.outgoing import Outlet
from pbem.record.notes import Alert, Note
from pbem.record.schedule import DAY, HOUR
from pbem.storage.files import write_file

ALERTS_FILE = "mail.alerts"

_LASTING = HOUR
# Trouble that comes and goes within this time is the same trouble.
_REMEMBERED = 2 * DAY


class _Trouble(msgspec.Struct):
    line: str
    first_seen: int
    last_seen: int
    is_due: bool = False
    is_told: bool = False
    last_tried: int = 0
    game: str = ""
    """One of those in the pass that met it. Only a pass over that game can find it gone."""


def tell_game_master(
    root: Path, games: set[str], notes: Iterable[Note], outlet: Outlet, to: str, now: int
) -> bool:
    """Send one mail with whatever is newly due, and say whether any went."""
    file, known = root / ALERTS_FILE, dict[str, _Trouble]()
    with suppress(OSError, msgspec.DecodeError):
        known = msgspec.json.decode(file.read_bytes(), type=dict[str, _Trouble])
    before, current = msgspec.json.encode(known), set()
    for note in (each for each in notes if each.alert):
        line = f"{note.subject}: {note.text}"
        current.add(key := f"{note.subject}: {note.kind or note.text}")
        trouble = known.setdefault(key, _Trouble(line, now, now))
        trouble.line, trouble.last_seen, trouble.game = line, now, min(games)
        trouble.is_due |= note.alert is Alert.AT_ONCE or now >= trouble.first_seen + _LASTING
    known = {
        key: each for key, each in known.items() if key in current or _is_kept(each, games, now)
    }
    due = [each for each in known.values() if each.is_due and not each.is_told]
    is_sent = False
    try:
        # The trouble may be the server itself, which is not to be pressed on every pass.
        if any(abs(now - each.last_tried) >= _LASTING for each in due):
            for each in due:
                each.last_tried = now
            is_sent = outlet.alert(to, [each.line for each in due], now)
            for each in due:
                each.is_told = True
    finally:
        if (after := msgspec.json.encode(known)) != before:
            write_file(file, after)
    return is_sent


def _is_kept(trouble: _Trouble, games: set[str], now: int) -> bool:
    """For a trouble that this pass did not meet."""
    if trouble.is_due and not trouble.is_told:
        return True
    is_recent = abs(now - trouble.last_seen) < _REMEMBERED
    return is_recent and (trouble.is_told or trouble.game not in games)
