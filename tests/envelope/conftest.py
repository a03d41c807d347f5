import pytest

from pbem.envelope import native, primitives
from tests.envelope.in_node import library_in_node


@pytest.fixture(scope="session")
def in_node(program, tmp_path_factory):
    program("node")
    with library_in_node(tmp_path_factory.mktemp("node")) as library:
        yield library


@pytest.fixture(params=["native", "browser"])
def library(request, monkeypatch):
    """Has the test run once on each library of primitives."""
    chosen = native if request.param == "native" else request.getfixturevalue("in_node")
    monkeypatch.setattr(primitives, "library", chosen)
    return chosen
