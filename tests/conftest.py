import gc
import io
import os
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import nullcontext, suppress
from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner

from pbem.cli import main
from tests.seeding import seeded
from tests.table import Table

FIRST_RELEASE = "14f7a61"


def pytest_addoption(parser):
    parser.addoption("--rewrite", action="store_true", help="rewrite stored and generated texts")


def pytest_collection_finish():
    """As the installed command does: looking for garbage less often saves much time."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef):
    """A game that several tests share must not depend on which of them comes first."""
    with nullcontext() if fixturedef.scope == "function" else seeded(fixturedef.argname):
        return (yield)


@pytest.fixture(autouse=True)
def _same_dice_every_time(request):
    with seeded(request.node.name):
        yield


@pytest.fixture(autouse=True)
def _games_of_its_own(monkeypatch, tmp_path_factory):
    """No test may touch the games and club secrets of whoever runs it."""
    monkeypatch.setenv("PBEM_GAMES", str(tmp_path_factory.getbasetemp() / "own-games"))


@pytest.fixture(scope="session", autouse=True)
def _no_waiting_for_the_disk():
    """Syncing matters only in a power cut, which no test stages, and takes most of their time."""
    connect = sqlite3.connect

    def unsynced(*words, **how):
        db = connect(*words, **how)
        with suppress(sqlite3.DatabaseError):
            db.execute("PRAGMA synchronous = OFF")
        return db

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite3, "connect", unsynced)
        patch.setattr("pbem.storage.store._DURABILITY", ())
        patch.setattr(os, "fsync", lambda descriptor: None)
        yield


@pytest.fixture(scope="session")
def program():
    """Find an outside program. Where it is missing the test skips, but in CI it fails."""

    def find(name):
        if path := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
            return path
        if os.environ.get("CI") == "true":
            pytest.fail(f"{name} is not installed, and CI must have it")
        pytest.skip(f"{name} is not installed")

    return find


@pytest.fixture(scope="session")
def servers(program):
    """Dovecot and an SMTP server, on loopback."""
    from tests.mail.servers import running_servers

    with running_servers(program("dovecot")) as servers:
        yield servers


@pytest.fixture(scope="session")
def started(tmp_path_factory):
    @cache
    def start(scenario):
        with seeded(scenario):
            return Table(tmp_path_factory.mktemp(scenario), scenario)

    return start


@pytest.fixture
def table(started, tmp_path):
    """The four-sided drill, waiting for its first orders."""
    return started("convoy-drill").copied_to(tmp_path)


@pytest.fixture
def coral_sea(started, tmp_path):
    return started("coral-sea").copied_to(tmp_path)


@pytest.fixture
def pbem(tmp_path, monkeypatch):
    """Run the command in the test's folder, expecting this exit status."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PBEM_DEBUG", "1")

    def run(*words, status=0, stdin=None):
        result = CliRunner().invoke(
            main, list(map(str, words)), input=stdin, catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def page(program):
    """A page in a real browser, which fails the test if a script errs or asks for the network."""
    from playwright.sync_api import sync_playwright

    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        page = browser.new_context(offline=True).new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
        yield page
        browser.close()
    assert faults == []


@pytest.fixture(scope="session")
def old_release(program, tmp_path_factory):
    """Runs a command under release 0.1.0's own code, out of the project's history."""
    folder, root = tmp_path_factory.mktemp("old"), Path(__file__).parents[1]
    command = [program("git"), "-C", root, "archive", "--format=zip", FIRST_RELEASE]
    command += ["pbem", "templates", "docs", "scenarios"]
    found = subprocess.run(command, capture_output=True, check=False)
    if found.returncode:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("git lacks release 0.1.0")
    with zipfile.ZipFile(io.BytesIO(found.stdout)) as packed:
        packed.extractall(folder)
    for name in ("templates", "docs", "scenarios"):
        (folder / name).rename(folder / "pbem" / name)

    def run(*words):
        command = [sys.executable, "-m", "pbem", *map(str, words)]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    assert "0.1.0" in run("--version")
    return run
