"""The club as a Flask application: the page, the letter routes, the console, and their headers."""

import secrets

from flask import Flask, Response, abort, render_template, request, send_from_directory
from werkzeug.exceptions import HTTPException

from pbem.club.club import Club
from pbem.club.console import Console
from pbem.club.letters import Letters
from pbem.club.library import library_routes
from pbem.club.limits import Limit, TooOften
from pbem.club.members_page import MembersPage
from pbem.club.room_routes import RoomRoutes
from pbem.club.sessions import Sessions
from pbem.errors import Refusal, UnusableFolder, explain
from pbem.record.club import LARGEST_REQUEST, ROUTES
from pbem.record.notes import Note
from pbem.record.schedule import DAY, MINUTE, roughly

PAGE_FOLDER = "page"

_OWN_PAGES = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# On top of the policy that the page carries in itself.
_THE_PAGE = "connect-src 'self'; frame-ancestors 'none'"
_NO_PAGE = (
    "The club's page is not ready. If it has just started, try again in a minute. Otherwise its "
    "game master must build the page, and you can use your own copy meanwhile."
)
_UNAVAILABLE = "The club cannot do this just now. Nothing is lost: try again later."


def make_app(club: Club) -> Flask:
    app = Flask(__name__, static_url_path="/console/static")
    app.config.update(
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        # Flask's own cookie carries only the sentence that follows a form.
        SECRET_KEY=secrets.token_bytes(32),
        SESSION_COOKIE_NAME="pbem-said",
        SESSION_COOKIE_PATH="/console",
        SESSION_COOKIE_SAMESITE="Strict",
    )
    app.jinja_env.autoescape = True
    app.jinja_env.filters["roughly"] = roughly
    strangers = Limit("requests from this address", 120, MINUTE)
    sessions = Sessions(club, strangers)
    routes = Letters(club, strangers), RoomRoutes(club, strangers)
    for part in (*routes, sessions, Console(club, sessions), MembersPage(club, sessions)):
        app.register_blueprint(part.blueprint())
    app.register_blueprint(library_routes(club))

    @app.get("/")
    @app.get("/<name>")
    def page(name: str = "index.html") -> Response:
        folder = club.folder.absolute() / PAGE_FOLDER
        if not (folder / "index.html").is_file():
            abort(503, _NO_PAGE)
        return send_from_directory(folder, name, max_age=365 * DAY if name.endswith(".part") else 0)

    @app.route("/mail", methods=["GET", "POST"])
    def mail() -> str:
        """Confirm an address or stop its mail, by a button, since scanners fetch links."""
        if request.method != "POST":
            return render_template("mail.html.j2")
        strangers.spend(request.remote_addr or "")
        token, is_wanted = request.form.get("secret", ""), "confirm" in request.form
        with club.store() as store:
            if not (members := store.members_with(token)):
                abort(404, "This link is out of date. Give your address again, on the page.")
            if is_wanted:
                store.set_state(token, "confirmed")
            else:
                for member in members:
                    store.set_address(member, None)
        club.stirred.put(None)
        said = "You will be told of each report." if is_wanted else "You will get no more mail."
        return render_template("message.html.j2", said=said)

    @app.errorhandler(Exception)
    def refuse(error: Exception) -> Response:
        status, text = _explained(error)
        if status == 503 and not isinstance(error, HTTPException):
            club.log(Note("club", explain(error), is_trouble=True))
        if request.path.startswith(ROUTES):
            response = Response(text, status, mimetype="text/plain")
        else:
            response = Response(render_template("message.html.j2", trouble=text), status)
        if isinstance(error, TooOften):
            response.headers["Retry-After"] = str(error.seconds)
        return response

    app.after_request(_add_headers)
    return app


def _explained(error: Exception) -> tuple[int, str]:
    """A failure of the club's own names its files, so that goes only to its log."""
    if isinstance(error, HTTPException):
        too_large = f"That is over {LARGEST_REQUEST // 2**20} MB, too large for the club."
        return error.code or 500, too_large if error.code == 413 else error.description or ""
    if isinstance(error, Refusal) and not isinstance(error, UnusableFolder):
        return 429 if isinstance(error, TooOften) else 400, str(error)
    return 503, _UNAVAILABLE


def _add_headers(response: Response) -> Response:
    headers = response.headers
    headers["X-Content-Type-Options"] = "nosniff"
    if request.path.startswith(ROUTES):
        headers["Access-Control-Allow-Origin"], headers["Cache-Control"] = "*", "no-store"
        headers["Access-Control-Allow-Headers"] = "Content-Type"
    elif request.endpoint == "page" and response.status_code < 400:
        headers["Content-Security-Policy"] = _THE_PAGE
    else:
        headers.setdefault("Content-Security-Policy", _OWN_PAGES)
        headers["Cache-Control"] = "no-store"
        headers["Referrer-Policy"] = "same-origin"
    return response
