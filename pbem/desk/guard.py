"""Who may speak to the desk, and what a browser may do with its answers."""

import secrets

from flask import Flask, abort, redirect, request
from werkzeug.wrappers import Response

from pbem.desk.front_end import policy

LOOPBACK = "127.0.0.1"
LARGEST_REQUEST = 2**20

_HEADERS = {
    "Content-Security-Policy": policy("'self'", "'self'") + "; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """The token starts every path. A cookie would be sent to this machine's other ports too."""

    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(24)
        self.ticket: str | None = secrets.token_urlsafe(24)
        """Leads to the token once. Other users can read the command that starts a browser."""

    def protect(self, app: Flask) -> None:
        app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
        app.before_request(self._admit)
        app.after_request(_restrict)

    def _admit(self) -> Response | None:
        port = request.environ["SERVER_PORT"]
        host = request.headers.get("Host")
        if host not in (f"{LOOPBACK}:{port}", f"localhost:{port}"):
            abort(403, "The desk answers only at the address that pbem printed.")
        origin, is_reading = request.headers.get("Origin"), request.method in ("GET", "HEAD")
        if origin != f"http://{host}" and not (origin is None and is_reading):
            abort(403, "The desk answers only its own page.")
        given = request.path.split("/")[1].encode()
        if self.ticket and secrets.compare_digest(given, self.ticket.encode()):
            self.ticket = None
            return redirect(f"/{self.token}/")
        if not secrets.compare_digest(given, self.token.encode()):
            abort(403, "This address is out of date. Open the one that pbem printed last.")
        return None


def _restrict(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
