"""What the letter routes and the members' room share: JSON, signed requests, and strangers."""

import time
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

import msgspec
from flask import Blueprint, Response, request

from pbem.club.club import Club
from pbem.club.limits import Limit
from pbem.club.store import ClubStore
from pbem.errors import Refusal
from pbem.record.club import ROUTES, Request, read_json
from pbem.record.signed import Signed

Asked = TypeVar("Asked", bound=Request)


class PublicRoutes:
    def __init__(self, club: Club, strangers: Limit) -> None:
        self.club, self.strangers = club, strangers

    def _read(self, kind: type[Asked]) -> Asked:
        try:
            return kind.read(self._body(), time.time())
        except Refusal:
            self._stranger()
            raise

    def _body(self) -> bytes:
        return request.get_data()

    def _stranger(self) -> None:
        self.strangers.spend(request.remote_addr or "")


def json_routes(name: str, *views: Callable[[], object]) -> Blueprint:
    """Each is posted to under its own name."""
    routes = Blueprint(name, __name__, url_prefix=ROUTES)
    for view in views:
        routes.add_url_rule(view.__name__, view_func=_in_json(view), methods=["POST"])
    return routes


def signed_request() -> Signed:
    return read_json(request.get_data(), Signed)


def is_new_request(store: ClubStore) -> bool:
    """It is noted before it is tried, so that not even a refused one can be replayed."""
    return store.note_request(signed_request().digest, int(time.time()))


def _in_json(view: Callable[[], object]) -> Callable[[], Response]:
    @wraps(view)
    def reply() -> Response:
        return Response(msgspec.json.encode(view()), mimetype="application/json")

    return reply
