"""Signing in through MSAL itself, against a mock of Microsoft's service on loopback."""

import base64
import json
import stat
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl

import pytest

from tests.mail.hosted_game import troubles
from tests.mail.servers import LOOPBACK, PASSWORD


def encoded(value):
    return base64.urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")


class Microsoft(BaseHTTPRequestHandler):
    def do_GET(self):
        root = self.server.authority
        ends = {"authorization": "authorize", "token": "token", "device_authorization": "device"}
        urls = {f"{name}_endpoint": f"{root}/{path}" for name, path in ends.items()}
        self.reply({"issuer": f"{root}/v2.0", **urls})

    def do_POST(self):
        asked = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.server.requests.append(asked)
        if self.server.refusal:
            self.reply({"error": "invalid_grant", "error_description": self.server.refusal}, 400)
        elif self.path.endswith("device"):
            message = "Open the sign-in page and enter the code ABCD."
            self.reply(
                {"device_code": "d", "user_code": "ABCD", "expires_in": 9, "message": message}
            )
        else:
            claims = {"sub": "s", "aud": "app", "exp": time.time() + 99, "preferred_username": "gm"}
            self.reply(
                {
                    # It has run out at once, so that every use must renew it.
                    "expires_in": 1,
                    "access_token": PASSWORD,
                    "refresh_token": f"refresh {len(self.server.requests)}",
                    "client_info": encoded({"uid": "u", "utid": "t"}),
                    "id_token": f"{encoded({})}.{encoded(claims)}.",
                }
            )

    def reply(self, value, status=200):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def log_message(self, *words):
        pass


@pytest.fixture
def microsoft(game, servers, monkeypatch):
    for name in ("PBEM_PASSWORD", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("no_proxy", LOOPBACK)
    server = HTTPServer((LOOPBACK, 0), Microsoft)
    server.socket = servers.tls.wrap_socket(server.socket, server_side=True)
    server.authority = f"https://{LOOPBACK}:{server.server_port}/common"
    server.requests, server.refusal = [], None
    game.configure(more=f"microsoft: {{client id: app, authority: '{server.authority}'}}")
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def test_one_sign_in_serves_imap_and_smtp_and_renews_itself(pbem, game, servers, microsoft):
    assert "--sign-in" in troubles(game.poll())
    said = pbem("mail", "host", "--sign-in").stdout
    assert ("enter the code ABCD" in said, "Signed in as gm" in said) == (True, True)
    assert set(microsoft.requests[0]["scope"].split()) >= {
        "https://outlook.office.com/IMAP.AccessAsUser.All",
        "https://outlook.office.com/SMTP.Send",
        "offline_access",
    }
    assert stat.S_IMODE((game.host.folder / "mail.token").stat().st_mode) == 0o600
    game.write_to_host()
    assert (troubles(game.poll()), len(servers.sent_to(game.north))) == ("", 1)
    assert [each["refresh_token"] for each in microsoft.requests[2:]] == ["refresh 2", "refresh 3"]


def test_a_refusal_is_quoted(pbem, game, microsoft):
    pbem("mail", "host", "--sign-in")
    microsoft.refusal = "AADSTS70000: The grant has expired.\r\nTrace ID: 1"
    assert '"AADSTS70000: The grant has expired." Run `pbem mail' in troubles(game.poll())
    assert "Check the client id" in pbem("mail", "host", "--sign-in", status=1).stderr


def test_it_says_what_is_missing(pbem, game, microsoft, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "msal", None)
        assert "`microsoft` extra" in pbem("mail", "host", "--sign-in", status=1).stderr
    game.configure()
    assert "client id" in pbem("mail", "host", "--sign-in", status=1).stderr
