"""The games in a site's folder. Each is audited and drawn once, when it is added."""

import hashlib
import io
import zipfile
from contextlib import suppress
from pathlib import Path

import msgspec

from pbem.errors import Refusal
from pbem.installed import installed_rules, playable_editions
from pbem.library.summary import Summary, game_id, summarise
from pbem.local.replay import page_of
from pbem.record.archive import Archive, read_archive
from pbem.record.audit import Verdict, audit
from pbem.release import RELEASE
from pbem.storage.files import replace_public_file
from pbem.storage.layout import LIBRARY_MARK

BUNDLE = "archives.zip"
_ABOUT = "`pbem library` writes this folder. Its games are those in archives/.\n"


class _Kept(msgspec.Struct):
    summary: Summary
    checked_by: str
    copies: list[str]
    """The SHA-256 of each file that was found to be this game."""
    has_replay: bool


class Collection:
    """A game is in it for as long as its archive is in `archives`."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.archives = folder, folder / "archives"
        self._installed = installed_rules()
        self._claim_folder()
        self._kept = {kept.summary.id: kept for kept in map(self._read, self._notes()) if kept}
        self._by_copy = {copy: kept for kept in self._kept.values() for copy in kept.copies}

    @property
    def games(self) -> list[Summary]:
        return [kept.summary for kept in self._kept.values()]

    def has_replay(self, game: Summary) -> bool:
        return self._kept[game.id].has_replay

    def unchecked(self) -> list[Path]:
        """Its own archives that must be added again, as after an upgrade of pbem."""
        return [file for file in sorted(self.archives.glob("*.zip")) if file.stem not in self._kept]

    def add(self, content: bytes) -> tuple[Summary, bool]:
        """The game, and whether it is new here. An archive that is unfit is a refusal."""
        copy = _hash(content)
        if copy in self._by_copy:
            return self._by_copy[copy].summary, False
        archive = read_archive(content)
        if archive.manifest.partial:
            cause = "It is one side's partial record, and may hold the secrets of a running game."
            raise Refusal(cause, "Give the archive of the finished game.")
        verdict = audit(archive)
        kept = self._kept.get(name := game_id(archive))
        is_new = kept is None
        kept = kept or self._write_game(content, archive, verdict)
        kept.copies = sorted({*kept.copies, copy})
        # Last, so that a run that is cut short leaves no game half added.
        self.write(f"games/{name}.json", msgspec.json.encode(kept))
        self._kept[name] = kept
        self._by_copy |= dict.fromkeys(kept.copies, kept)
        return kept.summary, is_new

    def write(self, name: str, content: str | bytes) -> None:
        """A file that has not changed is left alone, so that only the others need uploading."""
        file, data = self.folder / name, content.encode() if isinstance(content, str) else content
        if not (file.is_file() and file.read_bytes() == data):
            replace_public_file(file, data)

    def remove_all_but(self, pattern: str, stems: set[str]) -> None:
        for file in self.folder.glob(pattern):
            if file.stem not in stems:
                file.unlink()

    def write_bundle(self) -> None:
        """Every archive in one download."""
        bundle, names = self.folder / BUNDLE, [f"{name}.zip" for name in sorted(self._kept)]
        with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(bundle) as earlier:
            if earlier.namelist() == names:
                return
        with zipfile.ZipFile(draft := self.folder / f".{BUNDLE}.part", "w") as packed:
            for name in names:
                packed.writestr(zipfile.ZipInfo(name), (self.archives / name).read_bytes())
        draft.chmod(0o644)
        draft.replace(bundle)

    def _write_game(self, content: bytes, archive: Archive, verdict: Verdict) -> _Kept:
        game, replay = summarise(archive, verdict), None
        try:
            replay = page_of(archive, f"../games/{game.id}.html")
        except Refusal:
            # Without its own rules, a game is listed with no replay.
            if verdict.replayed:
                raise
        if replay:
            self.write(f"replays/{game.id}.html", replay)
        self.write(f"archives/{game.id}.zip", packed := _without_extras(content, archive))
        return _Kept(game, self._checker(game), [_hash(packed)], has_replay=bool(replay))

    def _claim_folder(self) -> None:
        """Hidden files may be there already, such as those of git."""
        if not (self.folder / LIBRARY_MARK).is_file():
            if self.folder.is_file() or any(self.folder.glob("[!.]*")):
                cause = f"{self.folder} is in use, and is not a library."
                raise Refusal(cause, "Move it away, or name a new or empty folder.")
            self.write(LIBRARY_MARK, _ABOUT)

    def _notes(self) -> list[Path]:
        return sorted(self.folder.glob("games/*.json"))

    def _read(self, file: Path) -> _Kept | None:
        """None if it is damaged or out of date, or the game's other files have gone."""
        try:
            kept = msgspec.json.decode(file.read_bytes(), type=_Kept)
        except msgspec.DecodeError:
            return None
        name = kept.summary.id
        is_whole = (self.archives / f"{name}.zip").is_file() and (
            not kept.has_replay or (self.folder / f"replays/{name}.html").is_file()
        )
        return kept if is_whole and kept.checked_by == self._checker(kept.summary) else None

    def _checker(self, game: Summary) -> str:
        """A new release or newly installed rules may find more in an archive."""
        editions = playable_editions(game.rules) if game.rules in self._installed else ()
        return f"pbem {RELEASE}, editions {list(editions)}"


def _without_extras(content: bytes, archive: Archive) -> bytes:
    """Whatever was merely zipped in beside an archive is not audited, and may be private."""
    packed = archive.as_zip()
    given, own = (set(zipfile.ZipFile(io.BytesIO(each)).namelist()) for each in (content, packed))
    return content if given == own else packed


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
