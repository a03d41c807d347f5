"""`pbem library`: a static site from any archives."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from pbem.errors import Refusal, describe_error, explain
from pbem.library.collection import Collection
from pbem.library.pages import Verifier, write_pages
from pbem.library.sources import Source, sources
from pbem.page.build import build_page, is_current_file

_PAGE = "pbem.html"


@dataclass
class BuiltLibrary:
    """Archives are named as they were given."""

    index: Path
    games: int = 0
    """In the site, with those of earlier runs."""
    added: list[str] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)
    """Their games were there already."""
    left_out: dict[str, str] = field(default_factory=dict)
    """Each with the reason."""
    unpromised: list[str] = field(default_factory=list)
    """In the site, though their terms did not say that they would be published."""
    checked_in_part: dict[str, str] = field(default_factory=dict)
    """In the site, each with what could not be checked."""
    page_trouble: str | None = None
    """Why the page that verifies in a browser could not be built."""


def build_library(
    archives: Iterable[str | Path] | str | Path,
    site: str | Path,
    *,
    page: bool = True,
    on_step: Callable[[str], object] = str,
) -> BuiltLibrary:
    """Add archives to a site, or make one. A bad archive is left out, and the rest go on."""
    paths = [archives] if isinstance(archives, str | Path) else archives
    collection = Collection(Path(site))
    built = BuiltLibrary(collection.folder / "index.html")
    for name, read in _given_and_unchecked(map(Path, paths), collection):
        try:
            game, is_new = collection.add(read())
        except OSError:
            # The site cannot be written, which is no fault of the archive's.
            raise
        except Exception as error:
            built.left_out[name] = _why_unfit(error)
            continue
        if is_new:
            on_step(f"Added {name}")
        (built.added if is_new else built.repeated).append(name)
        if not game.is_promised:
            built.unpromised.append(name)
        if game.omissions:
            built.checked_in_part[name] = " ".join(game.omissions)
    built.games, file = len(collection.games), collection.folder / _PAGE
    if page and built.games and not is_current_file(file):
        try:
            build_page(file, on_step=on_step)
        except (Refusal, OSError) as error:
            built.page_trouble = explain(error)
    write_pages(collection, Verifier(f"../{_PAGE}", "") if file.is_file() else None)
    return built


def _given_and_unchecked(paths: Iterable[Path], collection: Collection) -> Iterator[Source]:
    yield from sources(dict.fromkeys(paths), collection.folder)
    yield from sources(collection.unchecked(), collection.folder)


def _why_unfit(error: Exception) -> str:
    """A stranger's scenario can make the rules fail in any way."""
    if isinstance(error, Refusal):
        return str(error)
    return f"The rules cannot work with it ({describe_error(error)[:200]})."
