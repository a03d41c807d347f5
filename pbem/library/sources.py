"""Finding the archives that a command names: files, folders of them, and zips of them."""

import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple, NoReturn

from pbem.errors import Refusal
from pbem.record.archive import LARGEST_PACKED


class Source(NamedTuple):
    name: str
    read: Callable[[], bytes]
    """To be called before the next source is asked for."""


def sources(paths: Iterable[Path], site: Path) -> Iterator[Source]:
    for path in paths:
        files = _zips_in(path, site) if path.is_dir() else [path]
        if not files:
            yield Source(str(path), _refuse_empty_folder)
        for file in files:
            yield from _sources_in(file)


def _zips_in(folder: Path, site: Path) -> list[Path]:
    """The site may lie in the folder that it is made from."""
    found = (f for f in folder.rglob("*") if _is_zip(f.relative_to(folder).parts) and f.is_file())
    if folder.resolve().is_relative_to(site := site.resolve()):
        return sorted(found)
    return sorted(file for file in found if not file.resolve().is_relative_to(site))


def _sources_in(file: Path) -> Iterator[Source]:
    with ExitStack() as stack:
        inner = None
        # Whatever is no zip of archives is tried as an archive, and refused in those words.
        with suppress(OSError, zipfile.BadZipFile, ValueError, NotImplementedError):
            packed = stack.enter_context(zipfile.ZipFile(file))
            names = packed.namelist()
            zips = [name for name in names if _is_zip(PurePosixPath(name).parts)]
            if "manifest.json" not in names and (zips or not names):
                inner = sorted(zips)
        if inner is None:
            yield Source(str(file), partial(_read, lambda: file.open("rb")))
        for name in inner or ():
            yield Source(f"{file}/{name}", partial(_read, partial(packed.open, name)))


def _is_zip(parts: tuple[str, ...]) -> bool:
    """A desktop adds hidden files of its own, such as `._game.zip`."""
    return "".join(parts).lower().endswith(".zip") and not any(p.startswith(".") for p in parts)


def _read(opening: Callable[[], IO[bytes]]) -> bytes:
    try:
        with opening() as stream:
            content = stream.read(LARGEST_PACKED + 1)
    except OSError as error:
        raise Refusal(f"It cannot be read: {error.strerror}.", "Check its name.") from None
    except Exception:
        # Each way of packing a zip fails with an error of its own.
        raise Refusal("It cannot be unpacked.", "Get the zip that holds it again.") from None
    if len(content) > LARGEST_PACKED:
        raise Refusal(f"It is over {LARGEST_PACKED // 2**20} MB.", "No pbem archive is.")
    return content


def _refuse_empty_folder() -> NoReturn:
    raise Refusal("This folder holds no zip.", "`pbem export` writes a game's archive.")
