"""Flask as the carrier of the desk's calls, and the server of its front end."""

import mimetypes
from threading import Lock

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from pbem.desk import front_end
from pbem.desk.calls import answer
from pbem.desk.desk import Desk
from pbem.desk.guard import Guard
from pbem.envelope.armour import LARGEST_FILE

_HEAD = (
    '<link rel="stylesheet" href="desk.css">\n'
    '<script type="module" src="static/loopback.js"></script>'
)


def make_app(desk: Desk, guard: Guard) -> Flask:
    # Windows can have scripts registered as plain text, which no browser will run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app, one_at_a_time = Flask(__name__, static_url_path=f"/{guard.token}/static"), Lock()
    guard.protect(app)

    @app.get(f"/{guard.token}/")
    def index() -> str:
        return front_end.document(_HEAD)

    @app.get(f"/{guard.token}/desk.css")
    def style() -> Response:
        return Response(front_end.style(), mimetype="text/css")

    @app.post(f"/{guard.token}/calls/<name>")
    def call(name: str) -> Response:
        if name in ("take_in", "join", "club_reply", "follow_link"):
            request.max_content_length = 2 * LARGEST_FILE
        arguments = request.get_data()
        with one_at_a_time:
            return Response(answer(desk, name, arguments), mimetype="application/json")

    @app.errorhandler(HTTPException)
    def in_plain_text(error: HTTPException) -> Response:
        return Response(error.description, error.code, mimetype="text/plain")

    return app
