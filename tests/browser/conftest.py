import os

import pytest

from tests.browser.lab import CHROMIUM, open_lab


@pytest.fixture(scope="session")
def chromium():
    if CHROMIUM is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Browser tests need chromium on the PATH: apt-get install chromium")


@pytest.fixture(scope="module")
def running_lab(chromium, tmp_path_factory):
    with open_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(running_lab):
    """JupyterLab, where any complaint on the browser's console fails the test."""
    running_lab.page.set_viewport_size({"width": 1280, "height": 1100})
    yield running_lab
    errors, running_lab.errors[:] = running_lab.errors[:], []
    assert errors == []
