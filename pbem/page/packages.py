"""The Python that goes into the page: pbem, its libraries, and every game that is pure Python."""

import re
import shutil
from collections.abc import Iterable, Iterator
from importlib import metadata
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path

from pbem.installed import ENTRY_POINT_GROUP, game

_OWN = ("pbem", "pbem.docs", "pbem.scenario_files", "pbem.templates")
_ONLY_MANUAL = "formats.md"
"""Beside the rulebooks. A replay encloses it."""
_OWN_LEFT_OUT = ("cli", "club", "conformance", "library", "mail", "page", "static", "*.png")
# What a seat imports. Those with a compiled half work without it.
_LIBRARIES = (
    "bech32",
    "segno",
    "charset-normalizer",
    "jinja2",
    "markdown-it-py",
    "pyyaml",
    "sqlite-utils",
    "tzdata",
)
_LIBRARIES_LEFT_OUT = ("cli", "cli.py", "*.tar.gz", "*.tab", "*.zi")
_NEVER_IMPORTED = {"colorama", "pip", "setuptools", "importlib-metadata"}
_NOT_SOURCE = ("__pycache__", "*.so", "*.pyd", "*.c", "*.pyi", ".*")


def gather(folder: Path, wheels: Path) -> tuple[set[str], list[str]]:
    """Copy it all. Returns the distributions taken, and a word on each game left out."""
    shutil.copytree(wheels, folder, ignore=shutil.ignore_patterns("*.dist-info", "*.pyi"))
    for name in _OWN:
        _copy(name, folder, _OWN_LEFT_OUT)
    for manual in list(folder.glob("pbem/docs/*.md")):
        if manual.name != _ONLY_MANUAL:
            manual.unlink()
    taken, left_out, entries = _with_requirements(_LIBRARIES), [], []
    for entry in metadata.entry_points(group=ENTRY_POINT_GROUP):
        if entry.dist and not entry.module.startswith("pbem."):
            needs = _with_requirements([entry.dist.name], known={*taken, "msgspec", "pbem"})
            modules = {*_modules_of(needs), *_packages_of_game(entry)}
            if compiled := sorted(filter(_is_compiled, modules)):
                left_out.append(f"{entry.name} is left out: {compiled[0]} is not pure Python.")
                continue
            taken |= needs
            for module in modules - {"pbem"}:
                _copy(module, folder)
        entries.append(f"{entry.name} = {entry.value}\n")
    for module in _modules_of(_with_requirements(_LIBRARIES)):
        _copy(module, folder, _LIBRARIES_LEFT_OUT)
    (listing := folder / "pbem.dist-info").mkdir()
    (listing / "METADATA").write_text("Name: pbem\nVersion: 0\n", "utf-8")
    (listing / "entry_points.txt").write_text(f"[{ENTRY_POINT_GROUP}]\n{''.join(entries)}", "utf-8")
    return taken, left_out


def _with_requirements(names: Iterable[str], known: Iterable[str] = ()) -> set[str]:
    """Those that are installed. Any other is for another system or another Python."""
    found, waiting, passed = set[str](), list(names), {*known, *_NEVER_IMPORTED}
    while waiting:
        name = _normal(waiting.pop())
        if name not in found | passed:
            for installed in list(metadata.distributions(name=name))[:1]:
                found.add(name)
                needs = (
                    each
                    for each in installed.requires or ()
                    if "extra" not in each.partition(";")[2]
                )
                waiting += (re.split(r"[^\w.-]", each)[0] for each in needs)
    return found


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _modules_of(distributions: set[str]) -> Iterator[str]:
    for module, owners in metadata.packages_distributions().items():
        if distributions & set(map(_normal, owners)) and module.isidentifier() and _places(module):
            yield module


def _packages_of_game(entry: metadata.EntryPoint) -> set[str]:
    """An editable install does not list its modules."""
    found = game(entry.name)
    named = (entry.module, found.scenario_package, found.template_package)
    return {name.partition(".")[0] for name in named if name}


def _places(module: str) -> list[Path]:
    spec = None if module == "__pycache__" else find_spec(module)
    places = spec and (spec.submodule_search_locations or [spec.origin or ""])
    return [Path(place) for place in places or () if place and Path(place).exists()]


def _is_compiled(module: str) -> bool:
    files = (file for place in _places(module) for file in (place, *place.glob("**/*")))
    return any(file.name.endswith(tuple(EXTENSION_SUFFIXES)) for file in files)


def _copy(module: str, folder: Path, left_out: Iterable[str] = ()) -> None:
    unwanted = shutil.ignore_patterns(*_NOT_SOURCE, *left_out)
    for place in _places(module):
        if place.is_dir():
            target = folder.joinpath(*module.split("."))
            shutil.copytree(place, target, ignore=unwanted, dirs_exist_ok=True)
        elif place.suffix == ".py":
            shutil.copy(place, folder)
