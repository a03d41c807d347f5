"""Fetching what the page is built with, once, into a cache, and running Node on it."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from pbem.errors import Refusal

_OLDEST_NODE = 20
_WHEELS_FOR = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_PINNED = ("package.json", "package-lock.json", "wheels.txt", "build.mjs")
_INSTALL_NODE = (
    f"Install Node.js {_OLDEST_NODE} or later, with npm: from https://nodejs.org, or with "
    "`sudo apt install nodejs npm` (Debian 13 on), `brew install node` or "
    "`winget install OpenJS.NodeJS.LTS`. Players need none of it."
)


@dataclass(frozen=True)
class Toolchain:
    folder: Path
    node: str

    @property
    def libraries(self) -> Path:
        return self.folder / "node_modules"

    @property
    def wheels(self) -> Path:
        """Their contents, unpacked."""
        return self.folder / "wheels"

    def bundle(self, script: Path) -> str:
        with TemporaryDirectory() as scratch:
            self._step("bundle", script, output := Path(scratch, "bundle.js"))
            return output.read_text("utf-8")

    def run_in_pyodide(self, script: Path, folder: Path) -> None:
        """The script finds the folder at /build."""
        self._step("python", script, folder)

    def _step(self, *words: object) -> None:
        _run([self.node, self.folder / "build.mjs", *words], "The page could not be built", "")


def fetch_toolchain(on_step: Callable[[str], object] = str) -> Toolchain:
    node, npm = _find_node()
    pinned = {name: (files("pbem.page") / "tools" / name).read_bytes() for name in _PINNED}
    cache = Path(os.environ.get("PBEM_CACHE") or Path(click.get_app_dir("pbem"), "cache"))
    folder = cache.absolute() / f"page-{hashlib.sha256(b''.join(pinned.values())).hexdigest()[:12]}"
    if not folder.is_dir():
        on_step(f"Fetching Pyodide and the libraries, once, into {folder}")
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
            (draft := Path(scratch, "tools")).mkdir()
            for name, content in pinned.items():
                (draft / name).write_bytes(content)
            _fetch(draft, npm)
            # Another build may have got there first.
            if not folder.is_dir():
                draft.rename(folder)
    return Toolchain(folder, node)


def _find_node() -> tuple[str, str]:
    node, npm = shutil.which("node"), shutil.which("npm")
    if not (node and npm):
        missing = "npm" if node else "Node.js"
        raise Refusal(f"Building the page needs {missing}, which is not installed.", _INSTALL_NODE)
    version = _run([node, "--version"], "Node.js does not run", _INSTALL_NODE).strip()
    if int(re.findall(r"\d+|$", version)[0] or 0) < _OLDEST_NODE:
        raise Refusal(f"Node.js {version} is too old to build the page.", _INSTALL_NODE)
    return node, npm


def _fetch(folder: Path, npm: str) -> None:
    """Both clients check every download against its pinned hash."""
    remedy = "Check the network, and try again."
    _run([npm, "ci", "--ignore-scripts"], "npm could not fetch Pyodide", remedy, folder)
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", *_WHEELS_FOR]
    pinned = ["--only-binary=:all:", "--require-hashes", "--requirement", "wheels.txt"]
    remedy = f"If this Python has no pip, run `{sys.executable} -m ensurepip`. {remedy}"
    _run([*download, *pinned], "pip could not fetch the wheels", remedy, folder)
    for wheel in folder.glob("*.whl"):
        with zipfile.ZipFile(wheel) as packed:
            packed.extractall(folder / "wheels")


def _run(command: list[object], failure: str, remedy: str, folder: Path | None = None) -> str:
    done = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        capture_output=True,
        check=False,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-8:])
        raise Refusal(f"{failure}:\n{said}\n", remedy)
    return done.stdout
