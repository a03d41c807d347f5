"""Flask as the carrier of the desk's calls, and the server of its front end."""

import mimetypes
import time
from threading import Lock, Thread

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
_PAUSE_BETWEEN_STEPS = 0.0002


def make_app(desk: Desk, guard: Guard) -> Flask:
    # Windows can have scripts registered as plain text, which no browser will run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app, one_at_a_time = Flask(__name__, static_url_path=f"/{guard.token}/static"), Lock()
    is_thinking = Lock()
    guard.protect(app)

    def think() -> None:
        while True:
            # A call that is waiting gets the lock in this pause.
            time.sleep(_PAUSE_BETWEEN_STEPS)
            with one_at_a_time:
                if not desk.background.step():
                    return is_thinking.release()

    @app.get(f"/{guard.token}/")
    def index() -> str:
        return front_end.document(_HEAD)

    @app.get(f"/{guard.token}/desk.css")
    def style() -> Response:
        return Response(front_end.style(), mimetype="text/css")

    @app.post(f"/{guard.token}/calls/<name>")
    def call(name: str) -> Response:
        if name in ("take_in", "join", "club_reply", "follow_link", "room_reply"):
            request.max_content_length = 2 * LARGEST_FILE
        arguments = request.get_data()
        with one_at_a_time:
            reply = answer(desk, name, arguments)
            if desk.background.has_work and is_thinking.acquire(blocking=False):
                Thread(target=think, daemon=True).start()
        return Response(reply, mimetype="application/json")

    @app.errorhandler(HTTPException)
    def in_plain_text(error: HTTPException) -> Response:
        return Response(error.description, error.code, mimetype="text/plain")

    return app
