import os
from pathlib import Path

import pytest

from pbem import build_page
from pbem.storage.store import exclusive_lock
from tests.page.browser import Browser


@pytest.fixture(scope="session")
def built(program, tmp_path_factory):
    """A folder with pbem.html and site, built once for all the processes of a test run."""
    program("node")
    folder = tmp_path_factory.getbasetemp()
    folder = folder.parent if os.environ.get("PYTEST_XDIST_WORKER") else folder
    with exclusive_lock(folder / "page.lock", 600, TimeoutError()):
        if not (folder / "site" / "service-worker.js").exists():
            build_page(folder / "pbem.html", site=folder / "site")
    return folder


@pytest.fixture(scope="module")
def playwright():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=Browser.PATIENCE)
    with sync_playwright() as started:
        yield started


@pytest.fixture
def browsers(playwright, program, built, tmp_path):
    """Makes a Chromium with a profile of its own, on the single file unless told otherwise."""
    made = []

    def make(address=None, **how):
        profile = tmp_path / f"profile-{len(made)}"
        address = address or Path(built / "pbem.html").as_uri()
        made.append(Browser(playwright, program("chromium"), profile, address, how))
        return made[-1]

    yield make
    for each in made:
        each.quit()
    assert [fault for each in made for fault in each.faults] == []


@pytest.fixture
def browser(browsers):
    return browsers()
