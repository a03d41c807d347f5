"""Signing in to the console, and keeping other sites from acting in it."""

import hashlib
import hmac

from flask import Blueprint, Response, abort, g, redirect, render_template, request
from werkzeug.wrappers import Response as AnyResponse

from pbem.club.club import SIGN_IN, Club
from pbem.club.limits import Limit
from pbem.record.schedule import DAY

SESSION = "session"
LIFETIME = 14 * DAY

_SIGNED_OUT = "You are not signed in. On the club's machine, `pbem console CLUB` prints a link."


class Sessions:
    def __init__(self, club: Club, strangers: Limit) -> None:
        self.club, self.strangers = club, strangers
        self._is_secure = club.url.startswith("https:")
        # The prefix keeps a neighbouring site from planting a session.
        self._cookie = "__Host-pbem-console" if self._is_secure else "pbem-console"

    def blueprint(self) -> Blueprint:
        routes = Blueprint("sessions", __name__, url_prefix="/console")
        routes.add_url_rule("/sign-in", "form", lambda: render_template("sign-in.html.j2"))
        routes.add_url_rule("/sign-in", view_func=self.sign_in, methods=["POST"])
        routes.add_url_rule("/sign-out", view_func=self.sign_out, methods=["POST"])
        return routes

    def sign_in(self) -> AnyResponse:
        """Only the button uses the link up, since mail scanners fetch links."""
        self.strangers.spend(request.remote_addr or "")
        self._refuse_other_sites()
        link, now = request.form.get("secret", ""), self.club.now()
        with self.club.store() as store:
            if not store.is_good(SIGN_IN, link, now):
                abort(403, f"This link has been used, or is over an hour old. {_SIGNED_OUT}")
            store.revoke(link)
            session = store.issue(SESSION, now, LIFETIME)
        response = redirect("/console/", 303)
        response.set_cookie(
            self._cookie, session, LIFETIME, secure=self._is_secure, httponly=True, samesite="Lax"
        )
        return response

    def sign_out(self) -> Response:
        self.admit()
        with self.club.store() as store:
            store.revoke(None if request.form.get("everywhere") else request.cookies[self._cookie])
        response = Response(render_template("message.html.j2", said="You are signed out."))
        response.delete_cookie(self._cookie, secure=self._is_secure)
        return response

    def admit(self) -> None:
        """Before every other request of the console."""
        session = request.cookies.get(self._cookie, "")
        with self.club.store() as store:
            is_good = store.is_good(SESSION, session, self.club.now())
        if not is_good:
            self.strangers.spend(request.remote_addr or "")
            abort(403, _SIGNED_OUT)
        g.proof = hashlib.sha256(f"form {session}".encode()).hexdigest()
        if request.method not in ("GET", "HEAD"):
            self._refuse_other_sites()
            if not hmac.compare_digest(request.form.get("proof", "").encode(), g.proof.encode()):
                abort(403, "That form is from an earlier session. Go back, and reload it.")

    def _refuse_other_sites(self) -> None:
        if request.headers.get("Origin") != self.club.url:
            abort(403, f"The console answers only its own pages, at {self.club.url}/console/")
