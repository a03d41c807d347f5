"""The desk's web server, on loopback only."""

import socket
from typing import Any

from werkzeug.serving import WSGIRequestHandler, make_server

from pbem.desk.desk import Desk
from pbem.desk.guard import LOOPBACK, Guard
from pbem.desk.routes import make_app
from pbem.errors import Refusal


class _Quiet(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: Any) -> None:
        """A log of requests would hold the token."""


class Server:
    def __init__(self, desk: Desk, port: int = 0) -> None:
        """Listen at once, on any free port unless one is named."""
        guard = Guard()
        try:
            listener = socket.create_server((LOOPBACK, port))
        except OSError:
            cause = f"Port {port} is in use, or not yours to use."
            raise Refusal(cause, "Name another, or leave --port out.") from None
        with listener:
            port = listener.getsockname()[1]
            self._http = make_server(
                LOOPBACK,
                port,
                make_app(desk, guard),
                threaded=True,
                request_handler=_Quiet,
                fd=listener.fileno(),
            )
        self.address = f"http://{LOOPBACK}:{port}/{guard.token}/"
        self.one_time_address = f"http://{LOOPBACK}:{port}/{guard.ticket}"

    def serve(self) -> None:
        """Until Ctrl-C, or `stop` from another thread."""
        self._http.serve_forever()

    def stop(self) -> None:
        self._http.shutdown()
