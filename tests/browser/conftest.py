"""Each worker has one browser and one server. They end with this folder's tests, because
Playwright holds the thread's event loop for as long as it runs.
"""

import os

import pytest
from bs4 import BeautifulSoup

from tests.browser import site
from tests.browser.lab import CHROMIUM, launch, open_notebook, serve
from tests.browser.site import Visitor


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


@pytest.fixture(scope="package")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="package")
def pages(root):
    folder = site.build(root)
    paths = (path for path in sorted(folder.rglob("*.html")) if "_static" not in path.parts)
    return {
        path.relative_to(folder).with_suffix("").as_posix(): BeautifulSoup(
            path.read_bytes(), "html.parser"
        )
        for path in paths
    }


@pytest.fixture(scope="package")
def address(root, pages):
    with site.serve(root) as address:
        yield address


@pytest.fixture
def visit(browser, address):
    """Each visitor has a browser profile of their own."""
    visitors = []

    def visit(**options):
        visitors.append(Visitor(browser.new_context(**options), address))
        return visitors[-1]

    yield visit
    for each in visitors:
        each.page.context.close()
    assert [fault for each in visitors for fault in each.faults] == []
