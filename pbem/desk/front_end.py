"""The front end's document, styles and content policy, whichever way its calls are carried."""

import base64
import hashlib
from importlib.resources import files
from urllib.parse import quote

STATIC = files("pbem.desk") / "static"
_SHEETS = ("desk.css", "home.css", "map.css", "orders.css", "rulebook.css")
# A policy is fixed before the player joins any club, so it can only say what one looks like.
_CLUBS = "https: http://127.0.0.1:* http://localhost:*"


def document(head: str, foot: str = "") -> str:
    """`head` brings the styles and the script. Both it and `foot` are markup."""
    icon = f"data:image/svg+xml,{quote((STATIC / 'icon.svg').read_bytes())}"
    frame = (STATIC / "index.html").read_text("utf-8")
    return frame.format(head=head, foot=foot, icon=icon)


def style() -> str:
    shared = [files("pbem.templates") / name for name in ("report.css", "chart.css")]
    return "".join(each.read_text("utf-8") for each in (*shared, *map(STATIC.joinpath, _SHEETS)))


def policy(scripts: str, connections: str) -> str:
    """A replay is shown in a frame, which inherits this, so its script and styles are allowed."""
    replay = (files("pbem.templates") / "replay.js").read_text("utf-8")
    replay_hash = script_hash(f"\n{replay}")
    return (
        f"default-src 'none'; script-src {scripts} {replay_hash}; "
        f"connect-src {connections} {_CLUBS}; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; base-uri 'none'; form-action 'none'"
    )


def script_hash(text: str) -> str:
    """As a content policy names a script that stands in the page."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
