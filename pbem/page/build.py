"""Writing the page: as one file that works from disk, or as a site that can be installed."""

import base64
import hashlib
import html
import json
from collections.abc import Callable
from pathlib import Path

import msgspec

from pbem.desk import front_end
from pbem.desk.state import scenarios
from pbem.errors import Refusal
from pbem.page.parts import SCRIPTS, Parts, make_parts
from pbem.page.toolchain import fetch_toolchain
from pbem.release import RELEASE
from pbem.report.scripts import script_hash
from pbem.storage.files import replace_public_file

_MARK = '<meta name="generator" content="pbem'
_PART = '<script type="application/gzip" data-part="{}"{}>{}</script>'
_INSTALLABLE = (
    '<link rel="manifest" href="manifest.webmanifest">\n'
    '<link rel="apple-touch-icon" href="icon.png">\n'
)
_MANIFEST = {
    "name": "pbem",
    "start_url": ".",
    "display": "standalone",
    "background_color": "#1b2630",
    "theme_color": "#1b2630",
    "icons": [{"src": "icon.png", "sizes": "512x512", "type": "image/png"}],
}


def build_page(
    file: str | Path | None = None,
    *,
    site: str | Path | None = None,
    on_step: Callable[[str], object] = str,
) -> list[Path]:
    """Write the single file, the site or both. Only an earlier page is ever replaced."""
    single, folder = (Path(each) if each else None for each in (file, site))
    for page in filter(None, (single, folder and folder / "index.html")):
        if page.exists() and not (page.is_file() and _is_ours(page)):
            raise Refusal(f"{page} already exists, and is not pbem's page.", "Name another.")
    parts = make_parts(fetch_toolchain(on_step), on_step)
    if single:
        replace_public_file(single, single_file(parts).encode())
    if folder:
        files = site_files(parts)
        for name, content in files.items():
            replace_public_file(folder / name, content)
        for outdated in (each for each in folder.glob("pbem-*.part") if each.name not in files):
            outdated.unlink()
    return list(filter(None, (single, folder)))


def is_current(site: Path) -> bool:
    """Whether a folder holds the site as this release writes it."""
    return (site / "service-worker.js").is_file() and is_current_file(site / "index.html")


def is_current_file(page: Path) -> bool:
    return page.is_file() and _is_ours(page, f' {RELEASE}"')


def single_file(parts: Parts) -> str:
    inline = (_PART.format(name, "", _base64(content)) for name, content in parts.packed.items())
    return _document(parts, "\n".join(inline), is_site=False)


def site_files(parts: Parts) -> dict[str, bytes]:
    """In an order that is safe to write them in while the site is being served."""
    files, tags = {}, []
    for name, content in parts.packed.items():
        digest = hashlib.sha256(content).digest()
        # Not .gz, which some servers would have the browser unpack.
        files[address := f"pbem-{name}-{digest.hex()[:12]}.part"] = content
        where = f' data-address="{address}" data-integrity="sha256-{_base64(digest)}"'
        tags.append(_PART.format(name, where, ""))
    files["icon.png"] = Path(__file__).with_name("icon.png").read_bytes()
    files["manifest.webmanifest"] = json.dumps(_MANIFEST).encode()
    files["index.html"] = _document(parts, "\n".join(tags), is_site=True).encode()
    kept = {"version": hashlib.sha256(files["index.html"]).hexdigest()[:16], "files": [*files]}
    script = (SCRIPTS / "service-worker.js").read_text("utf-8")
    return files | {"service-worker.js": f"self.SITE = {json.dumps(kept)};\n{script}".encode()}


def _document(parts: Parts, part_tags: str, *, is_site: bool) -> str:
    scripts = [(SCRIPTS / "support.js").read_text("utf-8"), parts.script]
    allowed = " ".join([*map(script_hash, scripts), "'wasm-unsafe-eval'"])
    policy = front_end.policy(allowed, "'self'" if is_site else "")
    policy += "; worker-src blob: 'self'; manifest-src 'self'" if is_site else "; worker-src blob:"
    facts = {"build": parts.build, "is_site": is_site, "scenarios": scenarios()}
    about = html.escape(msgspec.json.encode(facts).decode())
    head = (
        f'{_MARK} {RELEASE}">\n<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f'<meta name="referrer" content="no-referrer">\n{_INSTALLABLE * is_site}'
        f"<style>{front_end.style()}{(SCRIPTS / 'page.css').read_text('utf-8')}</style>"
    )
    # The scripts come before the parts, so that the page is drawn while those are still being read.
    foot = (
        f'<div id="loading" role="status" data-about="{about}">'
        "<span>Loading</span><progress></progress></div>\n"
        + "".join(f"<script>{script}</script>\n" for script in scripts)
        + f'<template id="licences">{html.escape(parts.licences)}</template>\n{part_tags}\n'
        + _PART.format("end", "", "")
    )
    return front_end.document(head, foot)


def _is_ours(page: Path, ending: str = "") -> bool:
    with page.open("rb") as stream:
        return (_MARK + ending).encode() in stream.read(1000)


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
