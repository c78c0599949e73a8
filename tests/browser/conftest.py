"""Each worker has one browser and one server. They end with this folder's tests, because
Playwright holds the thread's event loop for as long as it runs.
"""

import os

import pytest

from tests.browser.lab import CHROMIUM, launch, open_notebook, serve


@pytest.fixture(scope="package")
def browser():
    if CHROMIUM is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Browser tests need chromium on the PATH: apt-get install chromium")
    with launch() as browser:
        yield browser


@pytest.fixture(scope="package")
def context(browser):
    """Shared, so that JupyterLab's scripts are fetched and compiled once."""
    return browser.new_context()


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="module")
def running_lab(server, context):
    with open_notebook(server, context) as lab:
        yield lab


@pytest.fixture
def lab(running_lab):
    """JupyterLab, where any complaint on the browser's console fails the test."""
    running_lab.page.set_viewport_size({"width": 1280, "height": 1100})
    yield running_lab
    errors, running_lab.errors[:] = running_lab.errors[:], []
    assert errors == []
