"""Firefox and WebKit as Debian ships them, which Playwright cannot drive."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

LOOPBACK = "127.0.0.1"
SECONDS = 180
TIMEOUTS = {"script": 1000 * SECONDS}


@contextmanager
def firefox(program, profile):
    """Through Marionette, whose messages are each a length, a colon and JSON."""
    profile.mkdir(exist_ok=True)
    port = free_port()
    # Marionette would otherwise let a file do more than a player's Firefox does.
    settings = {"marionette.port": port, "security.fileuri.strict_origin_policy": True}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
    (profile / "user.js").write_text("".join(lines), "utf-8")
    command = [program("firefox-esr"), "--headless", "--marionette", "--profile", profile]
    with running(command), connection(port) as line, line.makefile("rb") as replies:

        def receive():
            return json.loads(replies.read(int(b"".join(iter(lambda: replies.read(1), b":")))))

        def send(name, **values):
            message = json.dumps([0, 1, name, values]).encode()
            line.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = receive()
            assert not error, error
            return result.get("value") if result else None

        receive()
        send("WebDriver:NewSession", timeouts=TIMEOUTS)
        yield (
            lambda address: send("WebDriver:Navigate", url=address),
            lambda script, *args: send("WebDriver:ExecuteScript", script=script, args=args),
        )
        send("Marionette:Quit")
        replies.read()


@contextmanager
def webkit(program, profile):
    """Through WebDriver, which gives every session storage that is thrown away."""
    port, browser = free_port(), next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    command = [program("WebKitWebDriver"), f"--port={port}"]

    def send(path, method="POST", **values):
        http = HTTPConnection(LOOPBACK, port, timeout=SECONDS)
        http.request(method, path, json.dumps(values))
        reply = http.getresponse()
        assert reply.status == 200, reply.read()
        return json.load(reply)["value"]

    with _screen(program) as display, running(["env", f"DISPLAY=:{display}", *command]):
        connection(port).close()
        options = {"webkitgtk:browserOptions": {"binary": str(browser), "args": ["--automation"]}}
        made = send("/session", capabilities={"alwaysMatch": {**options, "timeouts": TIMEOUTS}})
        session = f"/session/{made['sessionId']}"
        try:
            yield (
                lambda address: send(f"{session}/url", url=address),
                lambda script, *args: send(f"{session}/execute/sync", script=script, args=args),
            )
        finally:
            send(session, "DELETE")


@contextmanager
def _screen(program):
    with running([program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE) as screen:
        yield int(screen.stdout.readline())


@contextmanager
def running(command, stdout=subprocess.DEVNULL):
    with subprocess.Popen(command, stdout=stdout, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def free_port():
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


def connection(port):
    for _ in range(10 * SECONDS):
        with suppress(ConnectionRefusedError):
            return socket.create_connection((LOOPBACK, port), SECONDS)
        time.sleep(0.1)
    raise TimeoutError(f"Nothing listens on port {port}")
