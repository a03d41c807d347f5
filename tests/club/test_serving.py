"""`pbem serve`: where it listens, the address that it remembers, and what it prints."""

import socket

import pytest

from pbem import Host
from pbem.club.server import Server


@pytest.fixture(autouse=True)
def listened(monkeypatch):
    addresses = []

    def close_at_once(server):
        addresses.append(server._http.socket.getsockname()[0])
        server._http.close()

    monkeypatch.setattr(Server, "serve", close_at_once)
    monkeypatch.delenv("JOURNAL_STREAM", raising=False)
    return addresses


def test_it_listens_on_loopback_and_remembers_its_public_address(pbem, listened):
    assert "open at http://127.0.0.1:" in pbem("serve", "club", "--port", 0).stdout
    pbem("serve", "club", "--port", 0, "--url", "https://Club.example.org/")
    assert "https://club.example.org/console/sign-in#" in pbem("serve", "club", "--port", 0).stdout
    assert set(listened) == {"127.0.0.1"}
    said = pbem("new", "club/game", "--scenario", "samar").stdout
    assert Host("club/game").links()["japan"] in said


def test_no_sign_in_link_goes_to_the_journal(pbem, monkeypatch):
    monkeypatch.setenv("JOURNAL_STREAM", "8:1")
    said = pbem("serve", "club", "--port", 0).stdout
    assert ("#" in said, "pbem console club" in said) == (False, True)


def test_each_refusal_names_its_cause(pbem, table):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "is in use" in pbem("serve", "club", "--port", port, status=1).stderr
    assert "needs HTTPS" in pbem("serve", "club", "--url", "http://a.org", status=1).stderr
    assert "not a folder of games" in pbem("serve", "host", status=1).stderr
    assert "is not in a club" in pbem("links", "host", status=1).stderr
    assert "is not a club" in pbem("console", "host", status=1).stderr
