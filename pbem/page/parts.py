"""The parts of the page: its scripts, Python and packages, for either form of it."""

import gzip
import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from pbem.page.packages import gather
from pbem.page.toolchain import Toolchain

SCRIPTS = Path(__file__).with_name("scripts")
_BUNDLED = ("pyodide", "@noble/ciphers", "@noble/curves", "@noble/hashes", "@scure/base")
_LICENCE_FILES = ("LICEN", "COPYING")


@dataclass(frozen=True)
class Parts:
    script: str
    """The front end, which stands in the document."""
    packed: dict[str, bytes]
    """What the worker is made from, each gzipped."""
    licences: str

    @cached_property
    def build(self) -> str:
        """Differs whenever any of the code does."""
        return hashlib.sha256(b"".join([self.script.encode(), *self.packed.values()])).hexdigest()[
            :16
        ]


def make_parts(tools: Toolchain, on_step: Callable[[str], object]) -> Parts:
    with TemporaryDirectory(prefix="pbem-page-") as scratch:
        root = Path(scratch, "root")
        distributions, left_out = gather(root / "packages", tools.wheels)
        for note in left_out:
            on_step(note)
        on_step("Compiling pbem for the browser")
        tools.run_in_pyodide(Path(__file__).with_name("precompile.py"), Path(scratch))
        plain = {
            "worker": tools.bundle(SCRIPTS / "worker.js").encode(),
            "python": (tools.libraries / "pyodide" / "pyodide.asm.wasm").read_bytes(),
            "stdlib": Path(scratch, "stdlib.zip").read_bytes(),
            "packages": _joined(root),
        }
    packed = {name: gzip.compress(content, mtime=0) for name, content in plain.items()}
    licences = "\n\n".join(_licences(tools, distributions))
    return Parts(tools.bundle(SCRIPTS / "page.js"), packed, licences)


def _joined(root: Path) -> bytes:
    """A line of JSON with each file's path and size, and then all their contents."""
    files = sorted(filter(Path.is_file, root.glob("**/*")))
    index = [(f"/{file.relative_to(root).as_posix()}", file.stat().st_size) for file in files]
    return b"".join([json.dumps(index).encode(), b"\n", *map(Path.read_bytes, files)])


def _licences(tools: Toolchain, distributions: Iterable[str]) -> Iterator[str]:
    yield "This page holds the following software. Pyodide holds CPython, under the PSF licence."
    for folder in (tools.libraries / name for name in _BUNDLED):
        about = json.loads((folder / "package.json").read_text("utf-8"))
        yield f"# {about['name']} {about['version']}: {about['license']}, {about['homepage']}"
        yield from (file.read_text("utf-8") for file in folder.glob("LICENSE*"))
    installed = map(metadata.distribution, ["pbem", *sorted(distributions)])
    for each in (*installed, *metadata.distributions(path=[str(tools.wheels)])):
        yield f"# {each.name} {each.version}"
        texts = (file for file in each.files or () if file.name.upper().startswith(_LICENCE_FILES))
        yield from (file.read_text("utf-8") for file in texts if Path(str(file.locate())).is_file())
