import time

import pytest

from tests.mail.hosted_game import Game
from tests.mail.servers import PASSWORD, FaultyImap
from tests.mail.timed_game import START, TimedGame


@pytest.fixture(autouse=True)
def password(monkeypatch):
    monkeypatch.setenv("PBEM_PASSWORD", PASSWORD)
    monkeypatch.setenv("PBEM_DEBUG", "1")


@pytest.fixture
def game(servers, tmp_path):
    return Game(servers, tmp_path)


@pytest.fixture
def imap(game, servers):
    """The game's mailbox, reached through a relay that can misbehave."""
    relay = FaultyImap(servers)
    game.configure(imap_port=relay.port)
    yield relay
    relay.listener.close()


@pytest.fixture
def timed(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: START)
    timed = TimedGame(tmp_path)
    timed.poll(START)
    return timed
