"""The archive: one zip of the record with its secrets opened. docs/formats.md describes it."""

import io
import zipfile
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import msgspec

from pbem.engine.canonical import readable
from pbem.engine.scenario import Slug
from pbem.errors import Refusal
from pbem.record.entries import Exchange, Umpire
from pbem.record.signed import GameName, Signed, parse

LARGEST_PACKED = 128 * 2**20
LARGEST_UNPACKED = 512 * 2**20
MOST_FILES = 100_000

_MANIFEST = "manifest.json"
_AGAIN = "Ask for the archive again."


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    """The one part that is not signed."""

    format: int = 1
    game: GameName
    release: str
    dates: tuple[str, ...] = ()
    """When each entry was made, in UTC."""
    releases: dict[str, str] = {}
    """For each edition of the rules that the game used, a release of pbem that has it."""
    partial: Slug | None = None
    """The side whose own record this is, if it is not the host's whole one."""


@dataclass(frozen=True)
class OpenedExchange:
    entry: Signed
    umpire: str
    """Empty in a partial archive."""
    shares: dict[str, str]
    letters: dict[str, Signed] = field(default_factory=dict)
    keys: dict[str, Signed] = field(default_factory=dict)

    @cached_property
    def record(self) -> Exchange:
        record: Exchange = parse(self.entry.text, Exchange)
        return record

    @cached_property
    def secrets(self) -> Umpire:
        secrets: Umpire = parse(self.umpire, Umpire)
        return secrets


@dataclass(frozen=True)
class Archive:
    manifest: Manifest
    terms: Signed
    exchanges: dict[int, OpenedExchange]
    """By exchange, in order."""
    papers: list[Signed] = field(default_factory=list)
    """In a partial archive, the letters that the seat sent and the receipts that it was given."""

    def as_zip(self) -> bytes:
        files = {_MANIFEST: readable(self.manifest), **_with_signature("terms.json", self.terms)}
        for exchange, each in self.exchanges.items():
            folder = f"exchanges/{exchange:04}"
            files |= _with_signature(f"{folder}/entry.json", each.entry)
            files |= {f"{folder}/umpire.json": each.umpire} if each.umpire else {}
            files |= {f"{folder}/shares/{side}.json": text for side, text in each.shares.items()}
            for kind, documents in (("letters", each.letters), ("keys", each.keys)):
                for side, document in documents.items():
                    files |= _with_signature(f"{folder}/{kind}/{side}.json", document)
        for number, paper in enumerate(self.papers):
            files |= _with_signature(f"papers/{number:05}.json", paper)
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, text in files.items():
                info = zipfile.ZipInfo(name)
                info.create_system, info.external_attr = 3, 0o644 << 16
                archive.writestr(info, text, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()


def is_archive(content: bytes) -> bool:
    return content.startswith(b"PK") and _MANIFEST.encode() in content


def read_archive(source: Path | bytes) -> Archive:
    path = str(source) if isinstance(source, Path) else "The file"
    files = _unzip(path, _opened(source) if isinstance(source, Path) else io.BytesIO(source))
    folders: dict[str, dict[str, str]] = defaultdict(dict)
    for name in sorted(files):
        folder, _, file = name.rpartition("/")
        if file.endswith(".json"):
            folders[folder][file.removesuffix(".json")] = name

    def signed(name: str) -> Signed:
        return Signed(files[name], files[f"{name}.sig"])

    def opened(folder: str) -> OpenedExchange:
        return OpenedExchange(
            signed(f"{folder}/entry.json"),
            "" if manifest.partial else files[f"{folder}/umpire.json"],
            {side: files[name] for side, name in folders[f"{folder}/shares"].items()},
            {side: signed(name) for side, name in folders[f"{folder}/letters"].items()},
            {side: signed(name) for side, name in folders[f"{folder}/keys"].items()},
        )

    numbers = (folder.removeprefix("exchanges/") for folder in list(folders))
    try:
        manifest: Manifest = parse(files[_MANIFEST], Manifest)
        exchanges = {
            int(number): opened(f"exchanges/{number}")
            for number in numbers
            if len(number) == 4 and number.isascii() and number.isdigit()
        }
        papers = [signed(name) for name in folders["papers"].values()]
        return Archive(manifest, signed("terms.json"), dict(sorted(exchanges.items())), papers)
    except KeyError as missing:
        cause = f"{path} is not a whole pbem archive: it lacks {missing.args[0]!a}."
        raise Refusal(cause, _AGAIN) from None
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal.cause}", refusal.remedy) from None


def _opened(path: Path) -> BinaryIO:
    try:
        # The zip's own index is read whole, so its size is bounded first.
        if path.stat().st_size > LARGEST_PACKED:
            raise Refusal(f"{path} is over {LARGEST_PACKED // 2**20} MB.", "No pbem archive is.")
        return path.open("rb")
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.", "Check its name.") from None


def _unzip(path: str, stream: BinaryIO) -> dict[str, str]:
    try:
        with stream, zipfile.ZipFile(stream) as archive:
            members = archive.infolist()
            if _MANIFEST not in archive.namelist():
                raise Refusal(f"{path} is a zip, but not a pbem archive.", "It has no manifest.")
            size = sum(each.file_size for each in members)
            if size > LARGEST_UNPACKED or len(members) > MOST_FILES:
                limits = f"{LARGEST_UNPACKED // 2**20} MB or {MOST_FILES:,} files"
                raise Refusal(f"{path} unpacks to over {limits}.", "No pbem archive does.")
            members = [each for each in members if _is_document(each.filename)]
            if any(
                m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members
            ):
                raise Refusal(f"{path} was packed again in a way that pbem does not read.", _AGAIN)
            files = {m.filename: archive.open(m).read(m.file_size + 1).decode() for m in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Refusal(f"{path} is not a pbem archive, or is damaged.", _AGAIN) from None
    if len(files) < len(members):
        raise Refusal(f"{path} holds two files of one name.", _AGAIN)
    return files


def _is_document(name: str) -> bool:
    """A desktop that zips a folder again adds files of its own, such as `._terms.json`."""
    return name.endswith((".json", ".json.sig")) and not name.rpartition("/")[2].startswith(".")


def _with_signature(name: str, document: Signed) -> dict[str, str]:
    return {name: document.text, f"{name}.sig": document.signature}
