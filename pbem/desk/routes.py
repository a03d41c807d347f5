"""What the page may ask for. These routes are private to it, and may change in any release."""

import mimetypes
import os
from importlib.resources import files
from threading import Lock
from typing import Any, TypeVar

import msgspec
from flask import Blueprint, Flask, Response, current_app, g, request
from werkzeug.exceptions import HTTPException

from pbem.desk import post, reports
from pbem.desk.desk import Desk
from pbem.desk.guard import Guard
from pbem.desk.rulebook import rulebook_page
from pbem.desk.worksheet import ChangedOutside, Draft
from pbem.envelope.armour import LARGEST_FILE
from pbem.errors import Refusal, explain

# The replay is one file with its script inside. The sandbox keeps that script from the desk.
_REPLAY_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; "
    "frame-ancestors 'none'; sandbox allow-scripts allow-downloads"
)
_T = TypeVar("_T")

page = Blueprint("page", __name__)


class _Stamped(msgspec.Struct):
    version: str
    draft: bool = False


class _Choice(msgspec.Struct):
    scenario: str
    side: str | None = None


class _Named(msgspec.Struct):
    game: str


def make_app(desk: Desk, guard: Guard) -> Flask:
    # Windows can have scripts registered as plain text, which no browser will run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__, static_url_path=f"/{guard.token}/static")
    app.extensions["desk"], app.extensions["request_lock"] = desk, Lock()
    guard.protect(app)
    app.register_blueprint(page, url_prefix=f"/{guard.token}")
    app.register_error_handler(Exception, _explained)
    return app


@page.before_request
def _one_at_a_time() -> None:
    g.request_lock = current_app.extensions["request_lock"]
    g.request_lock.acquire()


@page.teardown_request
def _let_the_next_in(error: BaseException | None) -> None:
    if request_lock := g.pop("request_lock", None):
        request_lock.release()


def _explained(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        text, status = error.description, error.code
    elif isinstance(error, Refusal):
        text, status = str(error), 409 if isinstance(error, ChangedOutside) else 400
    else:
        text, status = explain(error), 500
        if os.environ.get("PBEM_DEBUG"):
            current_app.logger.error("The desk failed", exc_info=error)
    return Response(text, status, mimetype="text/plain")


def _desk() -> Desk:
    desk: Desk = current_app.extensions["desk"]
    return desk


def _json(value: Any) -> Response:
    """Flask's own encoder would sort the form's fields."""
    return Response(msgspec.json.encode(value), mimetype="application/json")


def _sent(kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except msgspec.DecodeError as error:
        raise Refusal(f"The page sent something unreadable: {error}.", "Reload it.") from None


def _sent_file() -> bytes:
    request.max_content_length = LARGEST_FILE
    return request.get_data()


def _download(name: str, content: str | bytes) -> Response:
    response = Response(content, mimetype="application/octet-stream")
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@page.get("/")
def index() -> Response:
    return current_app.send_static_file("index.html")


@page.get("/report.css")
def report_style() -> Response:
    sheets = (files("pbem.templates") / name for name in ("report.css", "chart.css"))
    return Response("".join(sheet.read_text("utf-8") for sheet in sheets), mimetype="text/css")


@page.get("/state")
def state() -> Response:
    return _json(_desk().state())


@page.get("/reports/<int:exchange>")
def report(exchange: int) -> Response:
    with _desk().store() as store:
        return _json(reports.report(store, exchange))


@page.get("/rules")
def rules() -> str:
    with _desk().store() as store:
        return rulebook_page(store.rules)


@page.get("/orders")
def orders() -> Response:
    with _desk().store() as store:
        return _json(_desk().worksheet.read(store))


@page.put("/orders")
def write_orders() -> Response:
    draft = _sent(Draft)
    with _desk().store() as store:
        return _json(_desk().worksheet.write(store, draft))


@page.get("/suggestion")
def suggestion() -> Response:
    with _desk().store() as store:
        return _json(_desk().worksheet.suggestion(store))


@page.post("/seal")
def seal() -> Response:
    asked = _sent(_Stamped)
    _desk().seal(asked.version, draft=asked.draft)
    return state()


@page.post("/resign")
def resign() -> Response:
    _desk().resign(_sent(_Named).game)
    return state()


@page.post("/join")
def join() -> Response:
    _desk().join(_sent_file(), request.args.get("name", "").strip() or None)
    return state()


@page.post("/open")
def open_file() -> Response:
    return _json(post.take_in(_desk().posted_seat(), _sent_file()))


@page.post("/mail")
def mail() -> Response:
    return _json(post.send_and_fetch(_desk().posted_seat()))


@page.post("/ask")
def ask() -> Response:
    _desk().posted_seat().ask()
    return state()


@page.get("/letters/<int:number>")
def letter(number: int) -> Response:
    with _desk().store() as store:
        found = post.letter(store, number)
    return _download(found.name, found.text)


@page.get("/archive")
def archive() -> Response:
    with _desk().store() as store:
        return _download(f"{store.terms.game}.zip", reports.archive(store))


@page.get("/replay")
def replay() -> Response:
    with _desk().store() as store:
        archive = reports.archive(store)
    policy = {"Content-Security-Policy": _REPLAY_POLICY}
    return Response(reports.replay_page(archive), headers=policy)


@page.get("/games")
def games() -> Response:
    return _json(_desk().solo_games().offers())


@page.post("/games")
def start_game() -> Response:
    choice = _sent(_Choice)
    _desk().start(choice.scenario, choice.side)
    return state()


@page.post("/resume")
def resume_game() -> Response:
    _desk().take_up(_desk().solo_games().named(_sent(_Named).game))
    return state()
