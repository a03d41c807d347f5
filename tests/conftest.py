import os
import shutil

import pytest
from click.testing import CliRunner

from pbem.cli import main
from tests.table import Table


def pytest_addoption(parser):
    parser.addoption("--rewrite", action="store_true", help="rewrite stored and generated texts")


@pytest.fixture
def program():
    """Find an outside program. Where it is missing the test skips, but in CI it fails."""

    def find(name):
        if path := shutil.which(name):
            return path
        if os.environ.get("CI") == "true":
            pytest.fail(f"{name} is not installed, and CI must have it")
        pytest.skip(f"{name} is not installed")

    return find


@pytest.fixture
def table(tmp_path):
    """The four-sided drill, waiting for its first orders."""
    return Table(tmp_path)


@pytest.fixture
def coral_sea(tmp_path):
    return Table(tmp_path, "coral-sea")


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
