import pytest

from tests.club.member import let_in
from tests.club.served import Served


@pytest.fixture
def served(tmp_path):
    served = Served(tmp_path)
    yield served
    served.stop()


@pytest.fixture
def trio(served):
    return let_in(served, "Ann", "Bob", "Cy")
