"""Run under Pyodide while the page is built, so that no visit has to compile anything.

It turns /build/root/packages into bytecode, adds the compiled templates under /build/root, and
writes /build/stdlib.zip. It loads every game, so one that cannot run there fails the build.
"""

import importlib.util
import marshal
import os
import re
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

BUILD, PACKAGES = Path("/build"), Path("/packages")
# Large parts of the standard library that are of no use without a terminal, threads or sockets.
UNUSED = re.compile(
    r"(_pyrepl|multiprocessing|unittest|xml/(dom|etree)|xmlrpc|ctypes|http/(server|cookiejar)|wsgiref|dbm|concurrent/(interpreters|futures/interpreter)|"
    r"pdb|bdb|pydoc|doctest|pickletools|optparse|mailbox|imaplib|poplib|smtplib|ftplib|_pyio|"
    r"modulefinder|plistlib|wave|_pydatetime|_pydecimal|profile|cProfile|pstats|"
    r"trace|socketserver|"
    r"encodings/(cp(?!1252|437)\w+|mac\w+|iso\w+|euc\w+|koi\w+|shift\w+))(/|\.py)"
)
STRIPPED = (
    *("charset_normalizer/", "click/", "dateutil/", "jinja2/", "markdown_it/", "msgspec/"),
    *("pbem/", "pluggy/", "segno/", "sqlite_utils/", "tabulate/"),
)


def bytecode(source: bytes, name: str, optimize: int) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def compile_standard_library() -> None:
    with (
        zipfile.ZipFile(next(each for each in sys.path if each.endswith(".zip"))) as sources,
        zipfile.ZipFile(BUILD / "stdlib.zip", "w") as compiled,
    ):
        for name in sources.namelist():
            if name.endswith(".py") and not UNUSED.match(name):
                # Pyodide reads its own docstrings.
                code = bytecode(sources.read(name), name, 0 if "pyodide" in name else 2)
                compiled.writestr(zipfile.ZipInfo(f"{name}c"), code)


def compile_packages() -> None:
    folder = BUILD / "root" / PACKAGES.name
    for file in sorted(folder.glob("**/*.py")):
        name = str(file.relative_to(folder))
        # Another package's game may depend on its assertions and docstrings. These do not.
        optimize = 2 if name.startswith(STRIPPED) else 0
        file.with_suffix(".pyc").write_bytes(bytecode(file.read_bytes(), name, optimize))
        file.unlink()
    shutil.copytree(folder, PACKAGES, copy_function=shutil.copyfile)


def compile_templates() -> None:
    sys.path.insert(0, str(PACKAGES))
    from pbem import installed
    from pbem.report.rendering import compile_all_templates

    for name in installed.installed_rules():
        compile_all_templates(installed.game(name).template_package)
    (cache,) = Path(tempfile.gettempdir()).glob("_jinja2-cache-*")
    (kept := BUILD / "root" / os.path.relpath(cache, "/")).mkdir(parents=True)
    for file in cache.iterdir():
        (kept / file.name).write_bytes(file.read_bytes())


def check_imports() -> None:
    """Those that a seat makes late, which something left out above could otherwise break unseen."""
    for name in ("desk.calls", "desk.rulebook", "host.host", "local.replay", "storage.migrations"):
        importlib.import_module(f"pbem.{name}")
    for name in ("bech32", "segno", "charset_normalizer", "email.parser"):
        importlib.import_module(name)


if __name__ == "__main__":
    compile_standard_library()
    compile_packages()
    compile_templates()
    check_imports()
