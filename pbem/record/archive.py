"""The archive: one zip of the record with its secrets opened. docs/formats.md describes it."""

import io
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

import msgspec

from pbem.engine.canonical import readable
from pbem.errors import Refusal
from pbem.record.signed import FORMAT, GameName, Signed, parse

LARGEST_UNPACKED = 2**30

_MANIFEST = "manifest.json"


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    """The one part that is not signed."""

    format: int = FORMAT
    game: GameName
    release: str
    dates: tuple[str, ...]
    """When each entry was made, in UTC."""


@dataclass(frozen=True)
class OpenedExchange:
    entry: Signed
    umpire: str
    shares: dict[str, str]
    letters: dict[str, Signed]


@dataclass(frozen=True)
class Archive:
    manifest: Manifest
    terms: Signed
    exchanges: list[OpenedExchange]

    def as_zip(self) -> bytes:
        files = {_MANIFEST: readable(self.manifest), **_with_signature("terms.json", self.terms)}
        for number, each in enumerate(self.exchanges, 1):
            folder = _folder(number)
            files |= _with_signature(f"{folder}entry.json", each.entry)
            files[f"{folder}umpire.json"] = each.umpire
            files |= {f"{folder}shares/{side}.json": text for side, text in each.shares.items()}
            for side, letter in each.letters.items():
                files |= _with_signature(f"{folder}letters/{side}.json", letter)
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, text in files.items():
                info = zipfile.ZipInfo(name)
                info.external_attr = 0o644 << 16
                archive.writestr(info, text, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()


def read_archive(path: Path) -> Archive:
    files = _unzip(path)
    grouped: dict[str, list[str]] = {}
    for name in files:
        grouped.setdefault(name.rpartition("/")[0], []).append(name)

    def signed(name: str) -> Signed:
        return Signed(files[name], files[f"{name}.sig"])

    def by_side(folder: str) -> dict[str, str]:
        return {Path(name).stem: name for name in grouped.get(folder, ()) if name.endswith(".json")}

    try:
        manifest: Manifest = parse(files[_MANIFEST], Manifest)
        exchanges: list[OpenedExchange] = []
        while f"{(folder := _folder(len(exchanges) + 1))}entry.json" in files:
            shares = {side: files[name] for side, name in by_side(f"{folder}shares").items()}
            letters = {side: signed(name) for side, name in by_side(f"{folder}letters").items()}
            entry, umpire = signed(f"{folder}entry.json"), files[f"{folder}umpire.json"]
            exchanges.append(OpenedExchange(entry, umpire, shares, letters))
        return Archive(manifest, signed("terms.json"), exchanges)
    except KeyError as missing:
        raise Refusal(
            f"{path} is not a whole pbem archive: it lacks {missing.args[0]!a}.",
            "Ask the host to export it again.",
        ) from None


def _unzip(path: Path) -> dict[str, str]:
    try:
        with zipfile.ZipFile(path) as archive:
            members = [each for each in archive.infolist() if not each.is_dir()]
            if sum(each.file_size for each in members) > LARGEST_UNPACKED:
                raise Refusal(f"{path} unpacks to over 1 GB.", "No pbem archive does.")
            files = {each.filename: archive.read(each).decode() for each in members}
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.", "Check its name.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Refusal(
            f"{path} is not a pbem archive, or is damaged.", "Ask the host to export it again."
        ) from None
    if len(files) < len(members):
        raise Refusal(f"{path} holds two files of one name.", "Ask the host to export it again.")
    return files


def _folder(number: int) -> str:
    return f"entries/{number:04}/"


def _with_signature(name: str, document: Signed) -> dict[str, str]:
    return {name: document.text, f"{name}.sig": document.signature}
