import os
import shutil

import pytest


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
