import pytest

from tests.club.served import Served


@pytest.fixture
def served(tmp_path):
    served = Served(tmp_path)
    yield served
    served.stop()
