"""The front end's document, styles and content policy, whichever way its calls are carried."""

from importlib.resources import files
from urllib.parse import quote

from pbem.report.scripts import script_hash

STATIC = files("pbem.desk") / "static"
_SHEETS = ("desk.css", "home.css", "map.css", "notes.css", "orders.css", "rulebook.css")
# A policy is fixed before the player joins any club, so it can only say what one looks like.
_CLUBS = "https: http://127.0.0.1:* http://localhost:*"


def document(head: str, foot: str = "") -> str:
    """`head` brings the styles and the script. Both it and `foot` are markup."""
    icon = f"data:image/svg+xml,{quote((STATIC / 'icon.svg').read_bytes())}"
    frame = (STATIC / "index.html").read_text("utf-8")
    playback = f"<script>{_script('playback.js')}</script>"
    return frame.format(head=head, foot=playback + foot, icon=icon)


def style() -> str:
    shared = [files("pbem.templates") / name for name in ("report.css", "chart.css")]
    return "".join(each.read_text("utf-8") for each in (*shared, *map(STATIC.joinpath, _SHEETS)))


def policy(scripts: str, connections: str) -> str:
    """A replay is shown in a frame, which inherits this, so its scripts and styles are allowed."""
    shared = " ".join(script_hash(_script(name)) for name in ("playback.js", "replay.js"))
    return (
        f"default-src 'none'; script-src {scripts} {shared}; "
        f"connect-src {connections} {_CLUBS}; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; base-uri 'none'; form-action 'none'"
    )


def _script(name: str) -> str:
    """As it stands between the tags of a replay."""
    return "\n" + (files("pbem.templates") / name).read_text("utf-8")
